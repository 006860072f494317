// The value of the flows at the end is a polynomial in 1 + rate. By Descartes' rule it has one positive root if the
// flows change sign once, and none if they never do. Otherwise its roots are isolated exactly.
#include "math/areas/finance/yields.h"

#include <cmath>

#include "base/text.h"
#include "math/areas/finance/cash_flows.h"
#include "math/arith/enclose.h"
#include "math/arith/isolation.h"
#include "math/arith/polynomial.h"
#include "math/kernel/decimals.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kGuardDigitsOfYield = 10;  // So that both ends of the bracket round alike.
constexpr long kBitsOfFirstYield = 50;    // From here Newton's method doubles them at each step.
constexpr long kDigitsOfOtherYields = 6;

long sign_changes(const Exprs& flows) {
  long changes = 0;
  int last = 0;
  for (const Expr& flow : flows) {
    const int sign = sgn(flow.value());
    changes += static_cast<long>(sign * last < 0);
    if (sign != 0) last = sign;
  }
  return changes;
}

// The value and the slope of a polynomial whose highest coefficient comes first.
template <typename Number>
std::pair<Number, Number> value_and_slope(const std::vector<Number>& coefficients, const Number& x) {
  Number value(0);
  Number slope(0);
  for (const Number& c : coefficients) {
    slope = slope * x + value;
    value = value * x + c;
  }
  return {value, slope};
}

// By bisection of its logarithm. Past the root the polynomial has the sign of the first flow, even if it overflows.
Rational only_positive_root(const Exprs& flows) {
  constexpr double kLargestLogarithm = 700;  // Of a double.
  std::vector<double> coefficients;
  for (const Expr& flow : flows) {
    if (flow != 0 || !coefficients.empty()) coefficients.push_back(flow.value().get_d());
  }
  while (coefficients.back() == 0) coefficients.pop_back();
  double low = -kLargestLogarithm;
  double high = kLargestLogarithm;
  while (high - low > std::ldexp(std::max(1.0, std::abs(high)), -kBitsOfFirstYield)) {
    const double middle = (low + high) / 2;
    ((value_and_slope(coefficients, std::exp(middle)).first > 0) == (coefficients[0] > 0) ? high : low) = middle;
  }
  return std::exp(high);
}

std::vector<Rational> positive_roots(const Exprs& flows) {
  const long changes = sign_changes(flows);
  if (changes <= 1) return changes == 0 ? std::vector<Rational>() : std::vector{only_positive_root(flows)};
  const Expr x = fresh_symbol();
  std::vector<Rational> roots;
  for (const auto& [factor, multiplicity] :
       factorization(from_coefficients({flows.rbegin(), flows.rend()}, x)).factors) {
    const Exprs own = coefficients(factor, x).value();
    if (own.size() == 2) roots.push_back((-own[0] / own[1]).value());
    for (IsolatedRoot& root : own.size() > 2 ? isolate_real_roots(own) : std::vector<IsolatedRoot>()) {
      while (root.high() > 0 && (root.high() - root.low()) << kBitsOfFirstYield > root.high()) root.halve();
      roots.push_back(root.high());
    }
  }
  std::erase_if(roots, [](const Rational& root) { return root <= 0; });
  std::ranges::sort(roots);
  return roots;
}

Rational polished_rate(const Exprs& flows, const Rational& root, long digits) {
  const Precision working(3 * bits_for(digits));
  std::vector<Ball> coefficients;
  for (const Expr& flow : flows) coefficients.emplace_back(flow.value());
  Ball x(root);
  for (long bits = kBitsOfFirstYield / 4; bits < precision(); bits *= 2) {
    check_effort();
    const auto [value, slope] = value_and_slope(coefficients, x);
    if (slope.may_be_zero()) break;
    x = (x - value / slope).middle();
  }
  return (x - 1).to_rational();
}

// To so many significant digits.
Rational rounded_rate(const Rational& rate, long digits) {
  const Rational scale = pow(10, digits - static_cast<long>(Ball(rate).log_size() * std::log10(2.0))).value();
  return floor_of(rate * scale + Rational(1, 2)) / scale;
}

}  // namespace

Candidate yield_of(const Exprs& flows, const Expr& guess, const Scope& scope) {
  if (!std::ranges::all_of(flows, &Expr::is_number) || guess.has_symbols())
    fail(Fault::bad_input,
         "A rate is found only for flows that are whole numbers, fractions or exact decimals. Round them, or try "
         "nsolve.");
  if (std::ranges::count(flows, Expr(0)) == std::ssize(flows))
    fail(Fault::bad_input, "All flows are 0, so any rate will do.");
  const std::vector<Rational> roots = positive_roots(flows);
  if (roots.empty() && sign_changes(flows) > 0)
    fail(Fault::unable, "No rate above -1 was found at which these flows are worth 0. Check their signs.");
  if (roots.empty())
    return Candidate::no_value(
        "There is no rate, since all flows have one sign. What is paid is negative, and what is received positive.");
  const Rational near(1 + to_double(guess));
  const Rational root = std::ranges::min(roots, {}, [&near](const Rational& r) -> Rational { return abs(r - near); });
  const bool is_zero_rate = add(flows) == 0 && abs(root - 1) << (kBitsOfFirstYield / 2) < 1;
  const long digits = scope.digits + kGuardDigitsOfYield;
  const Rational rate = is_zero_rate ? 0 : rounded_rate(polished_rate(flows, root, digits), digits);
  const Rational reach = abs(rate) * pow(10, 2 - digits).value();
  Candidate answer(is_zero_rate ? 0 : Expr::decimal(rate, reach, scope.digits));
  answer.witnesses = {Rational(rate - reach), Rational(rate + reach)};
  if (!is_zero_rate && rounded_rate(rate, scope.digits / 2) == rate && value_at_end(flows, rate) == 0) {
    answer.value = Expr::decimal(rate, 0, scope.digits);
    answer.witnesses = {rate, rate};
  }
  std::vector<std::string> others;
  for (const Rational& other : roots) {
    if (other != root) others.push_back(to_text(certified(Rational(other - 1), kDigitsOfOtherYields)));
  }
  if (!others.empty())
    answer.remarks.note(fmt::format("It is not the only rate: there is also {}. The one nearest to 'guess' is given.",
                                    join(others, ", ")));
  return answer;
}

std::optional<Statement> is_yield(const Exprs& flows, const std::function<Expr(const Expr&)>& value_at,
                                  const Candidate& answer) {
  if (!answer.has_value()) {
    const Expr total = add(flows);
    if (total == 0) return std::nullopt;
    return Statement{call("and", mapped(flows, [&total](const Expr& flow) { return relation(">=", flow * total, 0); })),
                     "the flows have one sign"};
  }
  if (answer.witnesses.size() != 2) return std::nullopt;
  Exprs claims;
  for (const Expr& end : answer.witnesses)
    claims.insert(claims.end(), {relation(">", end, -1), rounds_to(end, answer.value)});
  const Expr signs = call("sign", {value_at(answer.witnesses[0])}) * call("sign", {value_at(answer.witnesses[1])});
  claims.push_back(relation("<=", signs, 0));
  return Statement{call("and", claims), "the value of the flows is 0, or changes sign, within these digits"};
}

}  // namespace reckon
