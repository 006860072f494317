#include "math/integrands/common/atom_ring.h"

#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kLongestFactoredConstant = 24;  // A longer one seldom has a new factor, and costs milliseconds.

Poly coefficient_in(const Ring& ring, const Poly& p, size_t generator, long k) {
  Poly found(ring);
  const auto index = static_cast<slong>(generator);
  const auto exponent = static_cast<ulong>(k);
  fmpq_mpoly_get_coeff_vars_ui(found, p, &index, &exponent, 1, ring.ctx());
  return found;
}

// What is left has whole coefficients with no common divisor, and the first is positive.
Rational take_unit(Poly& p) {
  fmpq_mpoly_struct* value = p;
  Rational unit = to_rational(value->content);
  fmpq_one(value->content);
  return unit;
}

}  // namespace

long AtomProduct::power_of(size_t atom) const {
  const auto found = powers.find(atom);
  return found == powers.end() ? 0 : found->second;
}

void AtomProduct::raise(size_t atom, long by) {
  long& power = powers[atom];
  power += by;
  if (power == 0) powers.erase(atom);
}

AtomProduct AtomProduct::to_the(long exponent) const {
  if (exponent == 0) return {};
  AtomProduct result = *this;
  if (unit != 1) result.unit = exponent == -1 ? Rational(1 / unit) : pow(Expr(unit), exponent).value();
  for (auto& [atom, power] : result.powers) power *= exponent;
  return result;
}

AtomProduct AtomProduct::above() const {
  AtomProduct result = *this;
  std::erase_if(result.powers, [](const auto& entry) { return entry.second < 0; });
  return result;
}

AtomProduct AtomProduct::below() const {
  AtomProduct result;
  for (const auto& [atom, power] : powers) {
    if (power < 0) result.powers[atom] = -power;
  }
  return result;
}

AtomProduct operator*(AtomProduct a, const AtomProduct& b) {
  a.unit *= b.unit;
  for (const auto& [atom, power] : b.powers) a.raise(atom, power);
  return a;
}

AtomRing::AtomRing(const Exprs& expressions, const Expr& x) : ring_(expressions), x_(ring_.index_of(x).value_or(0)) {
  if (!ring_.index_of(x)) fail(Fault::unable, "This is not a rational function.");
  for (size_t i = 0; i < ring_.generators().size(); ++i) {
    const Expr& g = ring_.generators()[i];
    if (g == imaginary_unit()) relations_.push_back(generator(i).power(2) + number(1));
    if (g.is(Kind::pow) && g[0].is_number() && g[1].is_number() && g[1].value().get_num() == 1)
      relations_.push_back(generator(i).power(g[1].value().get_den()) - number(g[0].value()));
  }
}

Poly AtomRing::generator(size_t index) const {
  Poly found(ring_);
  fmpq_mpoly_gen(found, static_cast<slong>(index), ring_.ctx());
  return found;
}

Poly AtomRing::coefficient(const Poly& p, long k) const { return coefficient_in(ring_, p, x_, k); }

Poly AtomRing::slope(const Poly& p) const {
  Poly found(ring_);
  fmpq_mpoly_derivative(found, p, static_cast<slong>(x_), ring_.ctx());
  return found;
}

Poly AtomRing::content(const Poly& p) const {
  if (degree(p) <= 0) return p;
  if (!has_parameters()) return number(1);
  Poly found(ring_);
  auto index = static_cast<slong>(x_);
  spend_steps(p.length());
  if (fmpq_mpoly_content_vars(found, p, &index, 1, ring_.ctx()) == 0) fail(Fault::too_large, "A degree is too high.");
  return found;
}

std::optional<Poly> AtomRing::quotient(const Poly& p, const Poly& divisor) const {
  Poly found(ring_);
  if (fmpq_mpoly_divides(found, p, divisor, ring_.ctx()) == 0) return std::nullopt;
  return found;
}

Poly AtomRing::with_relations(Poly p) const {
  for (const Poly& relation : relations_) {
    Poly times(ring_);
    Poly rest(ring_);
    fmpq_mpoly_divrem(times, rest, p, relation, ring_.ctx());
    p = std::move(rest);
  }
  return p;
}

size_t AtomRing::atom(const Poly& p) {
  for (size_t i = 0; i < atoms_.size(); ++i) {
    if (fmpq_mpoly_equal(atoms_[i].poly, p, ring_.ctx()) != 0) return i;
  }
  atoms_.push_back({p, std::nullopt});
  return atoms_.size() - 1;
}

long AtomRing::take_out(size_t atom, Poly& p) const {
  long count = 0;
  for (; !p.is_constant() && degree(p) >= degree(poly(atom)); ++count) {
    std::optional<Poly> rest = quotient(p, poly(atom));
    if (!rest) break;
    spend_steps(p.length());
    p = *std::move(rest);
  }
  return count;
}

AtomProduct AtomRing::take_monomial(Poly& p) {
  AtomProduct product{take_unit(p)};
  if (p.is_one()) return product;
  Poly monomial(ring_);
  fmpq_mpoly_term_content(monomial, p, ring_.ctx());
  if (monomial.is_one()) return product;
  p = p / monomial;
  for (size_t i = 0; i < ring_.generators().size(); ++i) {
    if (const long power = monomial.degree(i); power > 0) product.raise(atom(generator(i)), power);
  }
  return product;
}

// A factor of u*g + v that lacks the generator g divides both u and v. No monomial divides p.
bool AtomRing::is_plainly_irreducible(const Poly& p) const {
  for (size_t i = 0; i < ring_.generators().size(); ++i) {
    if (p.degree(i) != 1) continue;
    const long with_it = coefficient_in(ring_, p, i, 1).length();
    if (with_it == 1 || with_it == p.length() - 1) return true;
  }
  return false;
}

AtomProduct AtomRing::factored(Poly constant) {
  if (constant.is_zero() || (!relations_.empty() && with_relations(constant).is_zero()))
    fail(Fault::unable, "A divisor is 0.");
  AtomProduct product = take_monomial(constant);
  for (size_t i = 0; i < atoms_.size() && !constant.is_constant(); ++i) {
    if (poly(i).length() > 1) product.raise(i, take_out(i, constant));
  }
  product.unit *= take_unit(constant);
  if (constant.is_one()) return product;
  if (constant.length() > kLongestFactoredConstant || is_plainly_irreducible(constant)) {
    product.raise(atom(constant), 1);
    return product;
  }
  const auto [unit, factors] = constant.factors();
  product.unit *= unit;
  for (const auto& [factor, power] : factors) product.raise(atom(factor), power);
  return product;
}

AtomProduct AtomRing::take_content(Poly& p) {
  const Poly common = content(p);
  AtomProduct product;
  if (!common.is_one()) {
    p = p / common;
    product = factored(common);
  }
  product.unit *= take_unit(p);
  return product;
}

Poly AtomRing::multiplied(const AtomProduct& product) const {
  Poly result = number(product.unit);
  for (const auto& [atom, power] : product.powers) result = result * poly(atom).power(power);
  return result;
}

const Expr& AtomRing::shown(size_t atom) {
  if (!atoms_[atom].shown) atoms_[atom].shown = poly(atom).to_expr();
  return *atoms_[atom].shown;
}

Expr AtomRing::shown(const AtomProduct& product) {
  Exprs factors = {product.unit};
  for (const auto& [atom, power] : product.powers) factors.push_back(pow(shown(atom), power));
  return mul(factors);
}

Expr AtomRing::collected(const Poly& p) {
  if (!has_parameters() || p.length() < 3) return p.to_expr();
  Exprs terms;
  for (long k = degree(p); k >= 0; --k) {
    const Poly c = coefficient(p, k);
    if (with_relations(c).is_zero()) continue;
    const Expr power = ring_.generator_power(x_, k);
    terms.push_back(power * (c.length() == 1 ? c.to_expr() : shown(factored(c))));
  }
  return add(terms);
}

}  // namespace reckon
