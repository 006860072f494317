#include "math/areas/distributions/bounds.h"

#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/facts.h"

namespace reckon::chance {
namespace {

// `given_sign` is asked only for the signs that the term may have.
Expr by_sign(const Expr& term, const Region& region, const std::function<Expr(int)>& given_sign) {
  if (const std::optional<int> sign = region.sign_of(term)) return given_sign(*sign);
  Exprs cases;
  for (const int sign : {1, -1}) cases.push_back(call("and", {relation(">", sign * term, 0), given_sign(sign)}));
  cases.push_back(call("and", {equation(term, 0), given_sign(0)}));
  return call("or", cases);
}

// The condition that sign*gap is in order, from those that gap is, strictly and not.
Expr with_sign(int sign, bool is_strict, const std::function<Expr(bool)>& exceeds) {
  return sign > 0 ? exceeds(is_strict) : call("not", {exceeds(!is_strict)});
}

// Of degree 1 or 2.
Expr solve_polynomial(const Exprs& c, bool is_strict, const Expr& x, const Region& region) {
  const auto monic_exceeds = [&](bool strictly) {
    if (c.size() == 2) return Inequality{x + c[0] / c[1], strictly}.condition();
    const Expr middle = -c[1] / (2 * c[2]);
    const Expr square = expand(middle * middle - c[0] / c[2]);
    if (square.known(kNegative)) return boolean(true);
    return call("or", {relation("<", square, 0), Inequality{x - middle - sqrt(square), strictly}.condition(),
                       Inequality{middle - sqrt(square) - x, strictly}.condition()});
  };
  return by_sign(c.back(), region, [&](int sign) {
    if (sign != 0) return with_sign(sign, is_strict, monic_exceeds);
    return Inequality{from_coefficients(Exprs(c.begin(), c.end() - 1), x), is_strict}.condition();
  });
}

// For a term that rises with its one part that holds x.
std::optional<Expr> rising_exceeds(const Expr& term, const Expr& level, bool is_strict, const Expr& x) {
  const auto beyond = [is_strict](const Expr& a, const Expr& b) { return Inequality{a - b, is_strict}.condition(); };
  if (term.is_call("log")) return beyond(term[0], exp(level));
  if (!term.is(Kind::pow)) return std::nullopt;
  if (!contains(term[0], x) && term[0].known(kPositive)) {
    if (level.known(kNonpositive)) return boolean(true);
    return call("or", {relation("<=", level, 0), beyond(term[1] * log(term[0]), log(level))});
  }
  const bool has_no_negative_base = term[0].known(kNonnegative) || (term[1].is_number() && !term[1].is_integer());
  if (contains(term[1], x) || !term[1].known(kPositive) || !has_no_negative_base) return std::nullopt;
  if (level.known(kNegative)) return boolean(true);
  return call("or", {relation("<", level, 0), beyond(term[0], pow(level, 1 / term[1]))});
}

std::optional<Expr> by_inversion(const Inequality& inequality, const Expr& x, const Region& region) {
  std::map<Expr, Expr> terms = collect_terms(inequality.gap, {x});
  const Expr rest = terms.contains(1) ? terms.extract(1).mapped() : 0;
  if (terms.size() != 1) return std::nullopt;
  const Expr term = terms.begin()->first;
  const Expr scale = terms.begin()->second;
  if (!rising_exceeds(term, 1, true, x)) return std::nullopt;
  return by_sign(scale, region, [&](int sign) {
    if (sign == 0) return Inequality{rest, inequality.is_strict}.condition();
    return with_sign(sign, inequality.is_strict,
                     [&](bool strictly) { return *rising_exceeds(term, -rest / scale, strictly, x); });
  });
}

std::optional<Expr> by_factors(const Inequality& inequality, const Expr& x, const Region& region) {
  const Factorization all = factorization(inequality.gap);
  const auto holds_x = [&x](const auto& factor) { return contains(factor.first, x); };
  const auto first = std::ranges::find_if(all.factors, holds_x);
  if (first == all.factors.end() || (std::ranges::count_if(all.factors, holds_x) == 1 && first->second == 1))
    return std::nullopt;
  const auto divisor =
      std::ranges::find_if(all.factors, [&](const auto& factor) { return holds_x(factor) && factor.second < 0; });
  const Expr base = (divisor != all.factors.end() ? divisor : first)->first;
  const long exponent = (divisor != all.factors.end() ? divisor : first)->second;
  const Expr others = all.product() / pow(base, exponent);
  return by_sign(base, region, [&](int sign) {
    if (sign == 0) return boolean(exponent > 0 && !inequality.is_strict);
    return Inequality{exponent % 2 == 0 ? others : sign * others, inequality.is_strict}.condition();
  });
}

std::optional<Expr> by_solver(const Inequality& inequality, const Variable& variable, const Region& region) {
  if (occurring_in(inequality.gap, region.variables()).size() > 1) return std::nullopt;
  const Expr x = fresh_symbol();
  Exprs parts = {substitute(inequality.condition(), variable.symbol, x)};
  if (!is_infinite(variable.law.low())) parts.push_back(relation(">=", x, variable.law.low()));
  if (!is_infinite(variable.law.high())) parts.push_back(relation("<=", x, variable.law.high()));
  const reckon::Region solved = solve_condition(call("and", parts), x, region.scope());
  if (!solved.complete || !solved.divisors.empty()) return std::nullopt;
  return substitute(solved.condition, x, variable.symbol);
}

}  // namespace

Expr towards_bounds(const Inequality& inequality, const Variable& variable, const Region& region) {
  const Expr& x = variable.symbol;
  const std::optional<Exprs> c = coefficients(inequality.gap, x);
  if (c && (c->size() == 2 || c->size() == 3)) return solve_polynomial(*c, inequality.is_strict, x, region);
  if (auto step = by_inversion(inequality, x, region)) return *step;
  if (auto step = by_factors(inequality, x, region)) return *step;
  if (auto step = unless_refused([&] { return by_solver(inequality, variable, region); })) return *step;
  fail(Fault::unable,
       "The places where a condition holds, or where the formula is positive, could not be found. Try a simpler form, "
       "or a variable with a bounded range.");
}

}  // namespace reckon::chance
