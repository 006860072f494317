// The arithmetic of factored values, and how they are written.
#include <set>

#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/sampling.h"
#include "math/integrands/rational/field.h"
#include "math/term/effort.h"

namespace reckon::fractions {
namespace {

template <typename Combine>
Scalar::Powers merged(const Scalar::Powers& a, const Scalar::Powers& b, Combine combine) {
  Scalar::Powers powers;
  for (auto i = a.begin(), j = b.begin(); i != a.end() || j != b.end();) {
    const bool in_a = j == b.end() || (i != a.end() && i->first->index <= j->first->index);
    const bool in_b = i == a.end() || (j != b.end() && j->first->index <= i->first->index);
    Atom* atom = in_a ? i->first : j->first;
    const long exponent = combine(in_a ? (i++)->second : 0, in_b ? (j++)->second : 0);
    if (exponent != 0) powers.emplace_back(atom, exponent);
  }
  return powers;
}

Scalar::Powers lowest_powers(const Scalars& terms) {
  std::optional<Scalar::Powers> lowest;
  for (const Scalar& term : terms) {
    if (term.is_zero()) continue;
    lowest = lowest ? merged(*lowest, term.powers, [](long a, long b) { return std::min(a, b); }) : term.powers;
  }
  return lowest.value_or(Scalar::Powers());
}

Expr written(const Scalar& value, Exprs factors) {
  Rational number = value.number;
  for (const auto& [atom, exponent] : value.powers) {
    factors.push_back(pow(atom->expr(), exponent));
    if (exponent % 2 != 0 && atom->is_negated()) number = -number;
  }
  factors.emplace_back(number);
  return mul(factors);
}

bool is_algebraic_number(const Scalar& value) {
  return !value.powers.empty() && value.powers[0].first->field->has_roots() &&
         std::ranges::none_of(value.powers, [](const auto& power) { return power.first->expr().has_symbols(); });
}

bool is_negative_number(const Expr& e) {
  if (e.has_symbols()) return false;
  const Ball value = enclose(e);
  return value.may_be_real() && value.real_part().negative();
}

// It only chooses between two forms of an answer, so samples are evidence enough. They are taken where the look of the
// terms may mislead.
std::optional<bool> seems_negative(Atom& atom, const Expr& e) {
  if (e.known(kNegative) || e.known(kPositive)) return e.known(kNegative);
  if (!e.has_symbols()) return is_negative_number(e);
  const Scope& scope = atom.field->scope;
  if (!e.is(Kind::add) || atom.field->degree(atom) > 0 || (scope.assumptions.empty() && !has_call(e, "sin cos tanh")))
    return std::nullopt;
  constexpr size_t kSamplesForSign = 6;
  std::set<bool> signs;
  for (const Substitution& sample : sample_values(symbols_of(e), kSamplesForSign, scope))
    signs.insert(enclose(e, to_point(sample)).negative());
  return signs.size() == 1 ? std::optional(*signs.begin()) : std::nullopt;
}

}  // namespace

const Expr& Atom::expr() {
  if (shown) return *shown;
  const Expr own = field->to_expr(poly);
  is_shown_negated = seems_negative(*this, own).value_or(is_shown_negated.value_or(false));
  return shown.emplace(*is_shown_negated ? -own : own);
}

bool Atom::is_negated() {
  expr();
  return *is_shown_negated;
}

Scalar operator*(const Scalar& a, const Scalar& b) {
  if (a.is_zero() || b.is_zero()) return 0;
  constexpr size_t kBitsInAStep = 512;
  spend_steps(1 + static_cast<long>((bits_of(a.number) + bits_of(b.number)) / kBitsInAStep));
  return Scalar(a.number * b.number, merged(a.powers, b.powers, std::plus<>()));
}

Scalar operator+(const Scalar& a, const Scalar& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  if (a.powers != b.powers) return sum({a, b});
  Rational total = a.number + b.number;
  return sgn(total) == 0 ? Scalar() : Scalar(std::move(total), a.powers);
}

Scalar sum(const Scalars& terms) {
  const Scalar::Powers shared = lowest_powers(terms);
  const auto unlike =
      std::ranges::find_if(terms, [&shared](const Scalar& term) { return !term.is_zero() && term.powers != shared; });
  if (unlike == terms.end()) {
    Rational total;
    for (const Scalar& term : terms) total += term.number;
    return sgn(total) == 0 ? Scalar() : Scalar(total, shared);
  }
  Field& field = *(shared.empty() ? unlike->powers : shared)[0].first->field;
  Poly total(field.ring());
  for (const Scalar& term : terms) {
    if (term.is_zero()) continue;
    Poly product(field.ring(), term.number);
    for (const auto& [atom, exponent] : merged(term.powers, shared, std::minus<>()))
      product = exponent == 1 ? product * atom->poly : product * atom->poly.power(exponent);
    fmpq_mpoly_add(total, total, product, total.ctx());
  }
  return field.from_poly(std::move(total), shared) * Scalar(1, shared);
}

Scalar common_factor(const Scalars& terms) {
  Integer above = 0;
  Integer below = 1;
  for (const Scalar& term : terms) {
    above = gcd(above, term.number.get_num());
    below = lcm(below, term.number.get_den());
  }
  return Scalar(Rational(above, below), lowest_powers(terms));
}

Scalar Scalar::power(long exponent) const {
  return exponent < 0 ? factored().unfactored_power(exponent) : unfactored_power(exponent);
}

Scalar Scalar::unfactored_power(long exponent) const {
  if (exponent == 0) return 1;
  if (exponent == 1) return *this;
  if (is_zero() && exponent < 0) fail(Fault::unable, "Two factors share a root. Simplify the input first.");
  Scalar raised = *this;
  raised.number = exponent == -1 ? Rational(1 / raised.number) : pow(Expr(raised.number), exponent).value();
  for (auto& [atom, own] : raised.powers) {
    if (std::abs(own) > INT32_MAX / std::abs(exponent)) fail(Fault::too_large, "An exponent is too large.");
    own *= exponent;
  }
  return raised;
}

Scalar Scalar::factored() const {
  Scalar product(number);
  for (const auto& [atom, exponent] : powers) {
    Scalar part = atom->field->factors_of(*atom);
    for (auto& power : part.powers) power.second *= exponent;
    if (exponent % 2 == 0) part.number = 1;
    product = product * part;
  }
  return product;
}

size_t Scalar::length() const {
  size_t count = (abs(number.get_num()) == 1 ? 0 : 1) + (number.get_den() == 1 ? 0 : 1);
  for (const auto& [atom, exponent] : powers) {
    constexpr long kNamesInATerm = 3;  // As in 2*a*b.
    count += (atom->poly.length() == 1 ? 1 : kNamesInATerm * atom->poly.length()) + (std::abs(exponent) == 1 ? 0 : 1);
  }
  return count;
}

Expr Scalar::times(Exprs factors) const {
  const Scalar apart = factored();
  if (!powers.empty() && powers[0].first->field->has_roots()) {
    Scalar numeric(apart.number);
    Scalar rest = 1;
    for (const auto& power : apart.powers) (power.first->expr().has_symbols() ? rest : numeric).powers.push_back(power);
    const Expr plain = written(numeric, {});
    if (any_part(plain, [](const Expr& e) { return e.is(Kind::add); })) {
      factors.push_back(shortest({rationalize(plain), plain}));
      return written(rest, std::move(factors));
    }
  }
  if (apart.powers == powers) return written(apart, std::move(factors));
  return shortest({written(apart, factors), written(*this, factors)});
}

Radical radical(const Scalar& radicand, long n) {
  const Scalar apart = radicand.factored();
  if (is_algebraic_number(apart)) {
    const Expr value = apart.to_expr();
    const bool is_negative = is_negative_number(value);
    return {is_negative, 1, denest(pow(is_negative ? -value : value, rational(1, n)))};
  }
  Radical root{apart.number < 0, 1, 1};
  Exprs rest = {pow(Rational(abs(apart.number)), rational(1, n))};
  for (const auto& [atom, exponent] : apart.powers) {
    const long sign = atom->is_negated() ? -1 : 1;
    if (exponent % 2 != 0 && sign < 0) root.is_of_opposite = !root.is_of_opposite;
    root.whole = root.whole * Scalar(sign, {{atom, 1}}).power(exponent / n);
    rest.push_back(pow(atom->expr(), rational(exponent % n, n)));
  }
  const auto [number, others] = split_coefficient(mul(rest));
  root.whole = root.whole * Scalar(number);
  root.rest = others;
  return root;
}

size_t length_of(const Expr& e) {
  if (e.is_number()) return e.is_integer() ? 1 : 2;
  size_t count = e.size() == 0 || e.is(Kind::call) ? 1 : 0;
  for (const Expr& part : e.args()) count += part == -1 && !e.is(Kind::add) ? 0 : length_of(part);
  return count;
}

Expr shortest(const Exprs& forms) { return std::ranges::min(forms, {}, length_of); }

}  // namespace reckon::fractions
