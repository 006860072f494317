#include "math/integrands/rational/field.h"

#include "math/term/effort.h"

namespace reckon::fractions {
namespace {

constexpr size_t kMostAdjoinedRoots = 4;  // Each quadratic or trinomial denominator may need one.

Exprs spare_symbols() {
  Exprs symbols;
  for (size_t i = 0; i < kMostAdjoinedRoots; ++i) symbols.push_back(fresh_symbol(0));
  return symbols;
}

bool is_root_of_compound(const Expr& e) {
  return e.is(Kind::pow) && e[1].is_number() && !e[1].is_integer() && (e[0].is(Kind::add) || e[0].is_number());
}

Exprs with_radicands(Exprs expressions, const Expr& x, const Exprs& spares) {
  for (const Expr& root : parts_where(list(expressions), is_root_of_compound)) expressions.push_back(root[0]);
  expressions.push_back(x);
  expressions.insert(expressions.end(), spares.begin(), spares.end());
  return expressions;
}

// u*A + B, where A or B is a monomial and no generator divides the whole, has no factors.
bool is_plainly_irreducible(const Poly& poly, size_t generators) {
  std::vector<long> counts(generators);
  poly.for_each_term([&](const Rational& /*coefficient*/, const std::vector<ulong>& exponents) {
    for (size_t i = 0; i < generators; ++i) counts[i] += exponents[i] > 0 ? 1 : 0;
  });
  for (size_t i = 0; i < generators; ++i) {
    if ((counts[i] == 1 || counts[i] == poly.length() - 1) && poly.degree(i) == 1) return true;
  }
  return false;
}

}  // namespace

Field::Field(Exprs expressions, const Expr& x, const Scope& scope)
    : scope(scope), spare_symbols_(spare_symbols()), ring_(with_radicands(std::move(expressions), x, spare_symbols_)) {
  const std::optional<size_t> index = ring_.index_of(x);
  if (!index) fail(Fault::unable, "A rational function is needed here.");
  variable_index_ = *index;
  for (size_t i = 0; i < ring_.generators().size(); ++i) {
    Atom* atom = intern(generator(i));
    atom->factors = Scalar(1, {{atom, 1}});
    const Expr& g = ring_.generators()[i];
    if (g == imaginary_unit()) relations_.push_back({i, 2, Poly(ring_, -1)});
    if (!is_root_of_compound(g)) continue;
    const Ratio radicand = ring_.ratio(g[0]);
    const std::optional<long> degree = (1 / g[1]).small_integer();
    if (degree && radicand.below.is_one()) relations_.push_back({i, *degree, radicand.above});
  }
  variable_ = *atoms_[variable_index_].factors;
}

Poly Field::generator(size_t index) const {
  Poly poly(ring_);
  fmpq_mpoly_gen(poly, static_cast<slong>(index), ring_.ctx());
  return poly;
}

Atom* Field::intern(Poly poly) {
  if (const auto found = known_.find(&poly); found != known_.end()) return found->second;
  Atom& atom = atoms_.emplace_back(Atom{std::move(poly), this, atoms_.size()});
  known_[&atom.poly] = &atom;
  return &atom;
}

void Field::apply_relations(Poly& poly) const {
  const auto applies = [&poly](const Relation& relation) { return poly.degree(relation.generator) >= relation.degree; };
  for (auto relation = std::ranges::find_if(relations_, applies); relation != relations_.end();
       relation = std::ranges::find_if(relations_, applies)) {
    Poly quotient(ring_);
    Poly remainder(ring_);
    fmpq_mpoly_divrem(quotient, remainder, poly, generator(relation->generator).power(relation->degree), ring_.ctx());
    poly = quotient * relation->radicand + remainder;
  }
}

Scalar Field::from_poly(Poly poly, const Scalar::Powers& likely_factors) {
  apply_relations(poly);
  if (poly.is_zero()) return 0;
  Scalar value(to_rational(static_cast<fmpq_mpoly_struct*>(poly)->content));
  if (poly.is_constant()) return value;
  fmpq_one(static_cast<fmpq_mpoly_struct*>(poly)->content);
  Poly part(ring_);
  fmpq_mpoly_term_content(part, poly, ring_.ctx());
  if (!part.is_one()) {
    part.for_each_term([&](const Rational& /*coefficient*/, const std::vector<ulong>& exponents) {
      for (size_t i = 0; i < exponents.size(); ++i) {
        if (exponents[i] > 0) value.powers.emplace_back(&atoms_[i], exponents[i]);
      }
    });
    poly = poly / part;
  }
  for (const auto& [atom, exponent] : likely_factors) {
    if (exponent > 0 || atom->poly.length() == 1) continue;
    spend_steps(poly.length());
    while (poly.length() > 1 && fmpq_mpoly_divides(part, poly, atom->poly, ring_.ctx()) != 0) {
      poly = part;
      value = value * Scalar(1, {{atom, 1}});
    }
  }
  return poly.is_one() ? value : value * Scalar(1, {{intern(std::move(poly)), 1}});
}

const Scalar& Field::factors_of(Atom& atom) {
  if (atom.factors) return *atom.factors;
  if (is_plainly_irreducible(atom.poly, ring_.generators().size()))
    return atom.factors.emplace(Scalar(1, {{&atom, 1}}));
  Scalar product = 1;
  for (auto& [factor, exponent] : atom.poly.factors().second) {
    fmpq_one(static_cast<fmpq_mpoly_struct*>(factor)->content);
    Atom* part = intern(std::move(factor));
    part->factors = Scalar(1, {{part, 1}});
    product = product * Scalar(1, {{part, exponent}});
  }
  return atom.factors.emplace(std::move(product));
}

Scalar Field::read(const Expr& e) {
  if (e.is_number()) return Scalar(e.value());
  if (e.is(Kind::mul)) {
    Scalar product = 1;
    for (const Expr& factor : e.args()) product = product * read(factor);
    return product;
  }
  if (e.is(Kind::add)) {
    Scalars terms;
    for (const Expr& term : e.args()) terms.push_back(read(term));
    Scalar total = sum(terms);
    Atom* last = total.powers.empty() ? nullptr : total.powers.back().first;
    if (last != nullptr && last->poly.length() > 1 && !last->is_shown_negated)
      last->is_shown_negated = total.number < 0;
    return total;
  }
  if (const auto exponent = e.is(Kind::pow) && !e.is_exp() ? e[1].small_integer() : std::nullopt)
    return read(e[0]).unfactored_power(*exponent);
  if (const auto index = ring_.index_of(e)) return *atoms_[*index].factors;
  Ratio ratio = ring_.ratio(e);
  return from_poly(std::move(ratio.above)) / from_poly(std::move(ratio.below));
}

Scalars Field::coefficients(const Atom& atom) {
  if (degree(atom) > kHighestDegree) fail(Fault::too_large, "The degree is over {}.", kHighestDegree);
  std::vector<Poly> parts(degree(atom) + 1, Poly(ring_));
  atom.poly.for_each_term([&](const Rational& coefficient, std::vector<ulong> exponents) {
    Poly& part = parts[std::exchange(exponents[variable_index_], 0)];
    fmpq_mpoly_set_coeff_fmpq_ui(part, Fmpq(coefficient), exponents.data(), ring_.ctx());
  });
  Scalars found;
  for (Poly& part : parts) found.push_back(from_poly(std::move(part)));
  return found;
}

Scalar Field::square_root(const Scalar& radicand) {
  const Scalar apart = radicand.factored();
  const Rational size = split_coefficient(sqrt(Rational(abs(apart.number)))).first;
  Scalar whole(size);
  Poly rest(ring_, apart.number / (size * size));
  for (const auto& [atom, exponent] : apart.powers) {
    const long odd = std::abs(exponent % 2);
    whole = whole * Scalar(1, {{atom, 1}}).power((exponent - odd) / 2);
    if (odd != 0) rest = rest * atom->poly;
  }
  if (rest.is_one()) return whole;
  for (const Relation& relation : relations_) {
    if (relation.degree == 2 && (relation.radicand - rest).is_zero())
      return whole * *atoms_[relation.generator].factors;
  }
  if (adjoined_.size() == kMostAdjoinedRoots) fail(Fault::unable, "Too many square roots are needed.");
  const Expr& symbol = spare_symbols_[adjoined_.size()];
  adjoined_.emplace(symbol, sqrt(from_poly(rest).to_expr()));
  relations_.push_back({*ring_.index_of(symbol), 2, std::move(rest)});
  return whole * read(symbol);
}

Expr Field::to_expr(const Poly& poly) const {
  return adjoined_.empty() ? poly.to_expr() : substitute(poly.to_expr(), adjoined_);
}

}  // namespace reckon::fractions
