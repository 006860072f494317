// Each step is an equivalence over the real numbers: a value comes with the range of the function that was inverted,
// the sign of a discriminant, or the sign under an even root.
#include "math/areas/solving/inversion.h"

#include <numeric>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/families.h"
#include "math/areas/solving/needs.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/zero.h"
#include "math/term/domain.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kBitsToMatchAngle = 256;

// Of the functions that are inverses themselves. For the others it is the domain of the inverse.
Exprs range_conditions(const Expr& call, const Expr& value) {
  const auto between = [&value](std::string_view head, const Expr& low, const Expr& high) {
    return Exprs{relation(head, low, value), relation(head, value, high)};
  };
  if (call.is_among("asin acsc")) return between("<=", -pi() / 2, pi() / 2);
  if (call.is_among("acos asec")) return between("<=", 0, pi());
  if (call.is_call("atan")) return between("<", -pi() / 2, pi() / 2);
  if (call.is_call("acot"))
    return {relation(">", value, -pi() / 2), relation("<=", value, pi() / 2), relation("!=", value, 0)};
  if (call.is_among("acosh lambertw")) return {relation(">=", value, call.is_call("acosh") ? 0 : -1)};
  const std::string& name = call.name();
  return call.is_among("sin cos sec csc cosh tanh") ? real_domain(Expr::node(Kind::call, {value}, "a" + name))
                                                    : Exprs();
}

// With a positive discriminant just one root is real, and with any other all are.
ZeroSet cubic_zeros(const Expr& f, const Exprs& depressed, const Expr& shift, const Expr& x, const Scope& scope) {
  const Expr p = depressed[1] / depressed[3];
  const Expr q = depressed[0] / depressed[3];
  const Expr discriminant = expand(q * q / 4 + pow(p, 3) / 27);
  const Expr has_one = plainer(relation(">", q * q / 4 + pow(p, 3) / 27, 0), scope);
  if (has_count(has_one)) return {.complete = false};  // Each count would be a case of its own.
  const Expr root = formula("cbrt(sqrt(v) - u/2) - cbrt(sqrt(v) + u/2)", {q, discriminant});
  if (has_one != boolean(false)) return {.zeros = {{root + shift}}, .conditions = needs_in(has_one)};
  ZeroSet found{.divisors = {p}};
  for (const Root& each : polynomial_roots(f, x, scope)) found.zeros.push_back({each.value});
  return found;
}

// As a polynomial of degree 1 or 2 in a power of x - shift.
std::optional<ZeroSet> zeros_by_composition(const Exprs& c, const Expr& shift, const Expr& x, const Scope& scope) {
  size_t step = 0;
  for (size_t k = 1; k < c.size(); ++k) step = c[k] == 0 ? step : std::gcd(step, k);
  if (step < 2 || (c.size() - 1) / step > 2) return std::nullopt;
  Exprs outer;
  for (size_t k = 0; k < c.size(); k += step) outer.push_back(c[k]);
  ZeroSet found = real_polynomial_zeros(from_coefficients(outer, x), x, scope);
  for (const RealZero& power : std::exchange(found.zeros, {})) {
    for (RealZero& root : real_roots_of(power.value, static_cast<long>(step)).zeros) {
      root.needs.insert(root.needs.end(), power.needs.begin(), power.needs.end());
      found.zeros.push_back({root.value + shift, root.needs});
    }
  }
  return found;
}

std::optional<ZeroSet> zeros_of_higher_degree(const Expr& f, const Exprs& c, const Expr& x, const Scope& scope) {
  constexpr size_t kHighestShifted = 6;  // As for complex roots.
  const size_t degree = c.size() - 1;
  if (auto found = zeros_by_composition(c, 0, x, scope); found || degree > kHighestShifted) return found;
  const Expr shift = -c[degree - 1] / (static_cast<long>(degree) * c[degree]);
  const Exprs depressed = mapped(coefficients(from_coefficients(c, x + shift), x).value_or(c), cancel);
  if (auto found = zeros_by_composition(depressed, shift, x, scope); found || degree != 3) return found;
  return cubic_zeros(f, depressed, shift, x, scope);
}

}  // namespace

Expr as_falling_product(const Expr& e) {
  constexpr long kMostFactors = 50;  // The roots of a longer product are seldom more than root_of.
  const long count = e.is_call("binomial") ? e[1].small_integer().value_or(0) : 0;
  if (count < 1 || count > kMostFactors) return e;
  Exprs factors;
  for (long k = 0; k < count; ++k) factors.push_back((e[0] - k) / (k + 1));
  return mul(factors);
}

Expr as_part_of_pi(const Expr& angle, const Scope& scope) {
  if (angle.has_symbols() || !has_call(angle, "atan asin acos")) return angle;
  const Precision working(kBitsToMatchAngle);
  const auto turn = recognize_rational(enclose(angle / pi()));
  return turn && is_zero(angle - *turn * pi(), scope) == Truth::yes ? *turn * pi() : angle;
}

ZeroSet real_polynomial_zeros(const Expr& f, const Expr& x, const Scope& scope) {
  const Exprs c = coefficients(f, x).value_or(Exprs());
  if (c.size() < 2) return {.complete = false};
  const Expr all = list(c);
  const auto is_complex = [](const Expr& e) {
    return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
  };
  const bool by_formula = all.has_symbols() && !any_part(all, is_complex);
  std::optional<ZeroSet> found = by_formula && c.size() > 3 ? zeros_of_higher_degree(f, c, x, scope) : std::nullopt;
  if (!found) {
    found.emplace();
    for (const Root& root : polynomial_roots(f, x, scope)) {
      const Expr need = !by_formula || c.size() > 3 ? need_to_be_real(root.value)
                        : c.size() == 3             ? relation(">=", expand(c[1] * c[1] - 4 * c[0] * c[2]), 0)
                                                    : boolean(true);
      if (need != boolean(false)) found->zeros.push_back({root.value, needs_in(need), f});
    }
  }
  // Where the top coefficient of an irreducible line vanishes, the line has no zero, and the formula no value.
  if (!has_count(c.back())) found->divisors.push_back(c.back());
  if (has_count(c.back()) && c.size() > 2 && !c.back().known(kNonzero)) found->complete = false;
  return *found;
}

std::optional<ZeroSet> preimages(const Expr& call, const Expr& value, const Scope& scope) {
  if (call.is_call("mod") && call[1].known(kPositive) && !call[1].has_symbols() && !has_count(value)) {
    return ZeroSet{{{value + call[1] * period_count(), {relation(">=", value, 0), relation("<", value, call[1])}}}};
  }
  const Function* function = find_function(call);
  if (function == nullptr || function->inverses.empty() || call.size() != 1) return std::nullopt;
  const bool periodic = call.is_among(kCircular);
  if (periodic && contains(value, period_count())) return std::nullopt;
  const auto at = [&](const Expr& count) { return formula(function->inverses, {value, count}).args(); };
  const Exprs principal = unless_refused([&] { return at(0); });  // A pole of the inverse: the value is not taken.
  ZeroSet found;
  for (size_t i = 0; i < principal.size(); ++i) {
    if (i == 1 && periodic && ((principal[1] - principal[0]) / (2 * pi())).is_integer()) continue;
    found.zeros.push_back(
        {as_part_of_pi(principal[i], scope) + at(period_count())[i] - principal[i], range_conditions(call, value)});
  }
  return found;
}

std::vector<RealZero> within_unit_range(const std::vector<RealZero>& values, const Scope& scope) {
  std::vector<RealZero> members;
  for (const RealZero& each : values) {
    const auto counts = has_count(each.value) ? counts_between(each.value, -1, 1, scope) : std::nullopt;
    if (!counts) members.push_back(each);
    for (const Expr& count : counts.value_or(Exprs())) {
      const Substitution chosen = {{period_count(), count}};
      members.push_back({substitute(each.value, chosen), needs_in(condition_at(call("and", each.needs), chosen))});
    }
  }
  return members;
}

ZeroSet real_roots_of(const Expr& value, const Expr& exponent) {
  if (value == 0) return {.zeros = {{0, {relation(">", exponent, 0)}}}};
  const Expr root = 1 / exponent;
  if (exponent.is_integer() && exponent.integer() % 2 != 0) {
    if (value.known(kNonnegative) || exponent == 1) return {.zeros = {{pow(value, root)}}};
    if (value.known(kNonpositive)) return {.zeros = {{-pow(-value, root)}}};
    return {.zeros = {{exponent == 3 ? call("cbrt", {value}) : call("sign", {value}) * pow(abs(value), root)}}};
  }
  const Exprs needs = {relation(exponent.known(kPositive) ? ">=" : ">", value, 0)};
  if (exponent.is_integer()) return {.zeros = {{-pow(value, root), needs}, {pow(value, root), needs}}};
  ZeroSet found{.zeros = {{pow(value, root), needs}}, .divisors = {exponent}};
  if (!exponent.known(kPositive) && !exponent.known(kNegative)) found.divisors.push_back(value);
  if (exponent.known(kInteger)) {
    const Expr size = pow(abs(value), root);
    found.zeros.insert(found.zeros.begin(), {-size, {equation(pow(-1, exponent) * abs(value), value)}});
  }
  return found;
}

// A value that may have either sign is taken as it looks, since the second branch is for negative ones only.
ZeroSet lambert_branches(const Expr& value, const Scope& scope) {
  const auto branch = [&value](int which) { return call("lambertw", {value, which}); };
  const Expr has_one = plainer(relation(">=", value, 0), scope);
  if (has_one == boolean(true) || (has_one.has_symbols() && !looks_negative(value) && !has_count(value)))
    return {.zeros = {{branch(0)}}, .conditions = needs_in(has_one)};
  const Expr reached = relation(">=", value, -exp(-1));
  return {.zeros = {{branch(0), {reached}}, {branch(-1), {reached, relation("<", value, 0)}}}};
}

}  // namespace reckon
