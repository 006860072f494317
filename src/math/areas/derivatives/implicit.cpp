// Along F(x, y) = 0, where F_y is not 0, the implicit function theorem makes y a function of x with the slope -F_x/F_y.
// Each further derivative is the total one of the last. The formulas hold on every level curve of F.
#include "math/areas/derivatives/derivatives.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/stand_ins.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kHighestImplicitOrder = 10;  // The formula for a cubic curve then fills pages.
constexpr long kCurveStepBits = 110;        // The step is 2^-110, and each order cancels that many bits.
constexpr long kSpareSteps = 3;  // Times those bits: one for the slope, and two for the digits that are compared.
constexpr long kCurveDigits = 28;
constexpr double kLogOfCurveNoise = -95;  // Those digits, of a value near 1.

// The central difference quotient of y along the level curve through the point. The curve is followed by the chord
// method, each round of which gains as many bits as the step has.
Ball quotient_along_curve(const Expr& gap, const ImplicitDerivative& q, const Point& start) {
  const long order = q.order();
  const Ball step = Ball::power_of_two(-kCurveStepBits);
  const Ball x = enclose(q.x, start);
  const Ball y = enclose(q.y, start);
  const Ball level = enclose(gap, start);
  if (q.y.known(kReal) && !level.is_real()) return Ball::unknown();  // The curve would leave the line, across any cut.
  const Ball slope = (enclose(gap, with(start, q.y, y + step)) - level) / step;
  Ball total;
  for (long k = 0; k <= order; ++k) {
    const Point beside = with(start, q.x, x + step * Ball(order - 2 * k) / 2);
    Ball height = y;
    for (long round = 0; round < order + kSpareSteps; ++round) {
      const Ball guess = q.y.known(kReal) ? height.real_part().middle() : height.middle();
      height = guess - (enclose(gap, with(beside, q.y, guess)) - level) / slope;
    }
    total = total + enclose(pow(-1, k) * call("binomial", {order, k})) * height;
  }
  return total * Ball::power_of_two(kCurveStepBits * order);
}

}  // namespace

Expr ImplicitDerivative::gap() const {
  const Expr difference = equation.is_call("=") && is_scalar(equation[0]) ? equation[0] - equation[1] : equation;
  if (!is_scalar(difference) || x == y)
    fail(Fault::bad_input, "Give one equation and then two variables, as in implicit_diff(x^2 + y^2 = 1, y, x).");
  if (any_part(difference, [this](const Expr& e) { return is_unknown(e) && unknown_name(e) == y.name(); }))
    fail(Fault::bad_input, "Write the equation in plain {}, with no derivative or other value of it.", y.name());
  if (!contains(difference, y)) fail(Fault::bad_input, "The equation does not depend on {}.", y.name());
  if (!contains(difference, x) && symbols_of(difference).size() > 1)
    fail(Fault::bad_input,
         "The equation does not depend on {0}. Write each symbol that does as a function, as in u({0}).", x.name());
  return difference;
}

long ImplicitDerivative::order() const { return in_range(n, 1, kHighestImplicitOrder); }

Expr implicit_derivative(const ImplicitDerivative& q, const Differentiate& d) {
  const Expr gap = q.gap();
  const Expr by_y = d(gap, q.y, 1);  // The witnesses are in the order of the calls.
  const Expr slope = -d(gap, q.x, 1) / by_y;
  Expr last = slope;
  for (long k = 1; k < q.order(); ++k) {
    const Expr by_x = d(last, q.x, 1);
    last = factored(by_x + slope * d(last, q.y, 1));
  }
  return last;
}

Candidate by_implicit_rules(const ImplicitDerivative& q) {
  const Expr by_y = factored(derivative(q.gap(), q.y));
  if (by_y == 0) fail(Fault::bad_input, "The equation does not depend on {}.", q.y.name());
  Candidate answer = by_rules(std::bind_front(implicit_derivative, std::cref(q)), q.scope);
  for (const Expr& factor : factors_of(by_y)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!factor.has_symbols() || exponent.known(kNegative)) continue;
    const Expr condition = nonzero(base.is_among("abs sign") ? base[0] : base);
    if (std::ranges::count(answer.conditions, condition) == 0 && holds_exactly(condition, {}, q.scope) != Truth::yes)
      answer.conditions.push_back(condition);
  }
  return answer;
}

Check test_along_curve(const ImplicitDerivative& q, const Candidate& answer) {
  constexpr size_t kPoints = 5;
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  const Expr both = with_stand_ins(list({q.gap(), answer.value}), {});
  Check check = unchecked("it has no numerical value to compare");
  for (const Substitution& sample : sample_values(symbols_of(list({both, q.x, q.y})), kPoints, q.scope)) {
    const Precision working(kCurveStepBits * (q.order() + kSpareSteps));
    const Point point = to_point(sample);
    const Ball wanted = quotient_along_curve(both[0], q, point);
    const Ball given = enclose(both[1], point);
    if (!wanted.finite() || !given.finite()) continue;
    if (std::max(wanted.log_radius(), given.log_radius()) > std::max(given.log_size(), 0.0) - kCurveStepBits) continue;
    if (!is_close(wanted, given, kCurveDigits, kLogOfCurveNoise)) return refuted();
    check = tested(fmt::format("agrees to {} digits with difference quotients along level curves", kCurveDigits));
  }
  return check;
}

}  // namespace reckon
