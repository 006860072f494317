// ndsolve. The method prints the first of two solutions to the digits that both share, and the check holds any
// candidate to the second.
#include "math/areas/numerical/ops.h"

#include <cmath>
#include "base/text.h"
#include "math/areas/numerical/course.h"
#include "math/areas/numerical/deferred_solution.h"
#include "math/arith/decimal.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kDigitsOfSolution = 12;  // Unless more are asked for. Stiff problems reach so many too.
constexpr long kPromisedDigits = 10;
constexpr size_t kMostPlaces = 10'000;
constexpr long kBitsOfEstimates = 128;

struct NumericalOde : Question {
  using Question::Question;
  Expr equations = required("equations", takes::any);
  Exprs functions = required("functions", takes::functions);
  std::optional<Expr> at = optional("at", takes::any, {.takes_solutions = true});

  Exprs places() const {
    Exprs all = at->is_list() ? at->args() : Exprs{*at};
    if (all.empty() || !std::ranges::all_of(all, is_scalar) || at->has_symbols())
      fail(Fault::bad_input,
           "'at' is a number or a list of numbers, not {}. For a curve, leave it out and plot the result.", quote(*at));
    if (all.size() > kMostPlaces) fail(Fault::too_large, "'at' may hold {} places.", kMostPlaces);
    return all;
  }

  const ode::Course& course() const {
    return course_ ? *course_ : course_.emplace(ode::course_at(equations, functions, places()));
  }

 private:
  mutable std::optional<ode::Course> course_;
};

// A place with rounded decimals stands as its text, or the reply would try to round y of it.
Expr value_at(const Expr& function, const Expr& place) {
  return Expr::node(Kind::call, {place.has_decimals() ? Expr::symbol(to_text(place)) : canonical(place)},
                    function.name());
}

// A value that cannot be told from 0, on the scale of its function, is a decimal 0 with its error as the radius.
Expr agreed_digits(const ode::Estimate& estimate, ode::Real peak, const Expr& name, long digits, Remarks& remarks) {
  constexpr ode::Real kNextToNothing = 1e-9L;
  const Ball ball = ode::to_ball(estimate.value).widened(ode::to_ball(estimate.error));
  if (const std::optional<Expr> decimal = complex_decimal(ball, digits, true); decimal && decimal->is(Kind::decimal))
    return *decimal;
  const ode::Real bound = std::abs(estimate.value) + estimate.error;
  if (peak > 0 && bound > kNextToNothing * peak)
    fail(Fault::unable, "The two methods agree on no digit of {}: it is {:.2g} or {:.2g}.", quote(name),
         static_cast<double>(estimate.value), static_cast<double>(estimate.second));
  constexpr size_t kMostNotes = 4;
  if (remarks.notes.size() < kMostNotes && bound > 0)
    remarks.note(fmt::format("{} is 0 to within 1e{}.", quote(name), std::lround(std::ceil(std::log10(bound)))));
  return Expr::decimal(0, ode::to_ball(bound).to_rational(), digits);
}

Candidate by_two_methods(const NumericalOde& q) {
  if (!q.at) {
    Expr deferred = ode::deferred_solution(q.equations, q.functions);
    ode::system_of(deferred);  // A problem of the wrong shape is refused now.
    return deferred;
  }
  const ode::Course& course = q.course();
  for (const ode::Ending& ending : course.endings) {
    if (ending.blows_up) return Candidate::no_value(ending.reason + " " + ending.advice);
    fail(Fault::unable, "{} {}", ending.reason, ending.advice);
  }
  const long digits = q.scope.digits == kUsualDigits ? kDigitsOfSolution : q.scope.digits;
  const Precision working(kBitsOfEstimates);
  Remarks remarks{.notes = course.notes};
  long fewest = digits;
  const Exprs rows = mapped(q.places(), [&](const Expr& place) {
    const std::vector<ode::Estimate>& estimates = course.values.at(ode::place_on_line(place));
    Exprs row;
    for (size_t i = 0; i < estimates.size(); ++i) {
      const Expr name = value_at(q.functions[i], place);
      const Expr value = agreed_digits(estimates[i], course.peaks[i], name, digits, remarks);
      fewest = std::min(fewest, value.digits());
      row.push_back(Expr::node(Kind::call, {name, value}, "="));
    }
    return row.size() == 1 ? row[0] : list(row);
  });
  if (fewest < std::min(digits, kPromisedDigits)) {
    remarks.note(
        fmt::format("A value has only {} digit{}: the problem amplifies errors, as chaos does, or the value is small "
                    "beside its function.",
                    fewest, fewest == 1 ? "" : "s"));
  } else if (fewest < digits && digits > kUsualDigits) {
    remarks.note("ndsolve works in hardware arithmetic, so it gives fewer digits than were asked for.");
  }
  Candidate answer = q.at->is_list() ? list(rows) : rows[0];
  answer.remarks = std::move(remarks);
  if (course.may_have_others) answer.complete = false;
  return answer;
}

bool agrees_with_second(const Expr& row, const Expr& name, const ode::Estimate& estimate) {
  if (!row.is_call("=") || row[0] != name || row[1].has_symbols()) return false;
  const Ball second = ode::to_ball(estimate.second).widened(ode::to_ball(estimate.error));
  const Ball gap = enclose(row[1]) - second;
  return gap.finite() && gap.may_be_zero();
}

Check test_by_second_method(const NumericalOde& q, const Candidate& answer) {
  if (!q.at) {
    const bool is_own_call = answer.has_value() && answer.value == ode::deferred_solution(q.equations, q.functions);
    return is_own_call ? unchecked("it is solved only when it is plotted, or 'at' is given") : refuted();
  }
  const ode::Course& course = q.course();
  if (!answer.has_value())
    return tested_if(std::ranges::any_of(course.endings, &ode::Ending::blows_up),
                     "two integrators blow up at one place");
  const Exprs places = q.places();
  const Expr rows = q.at->is_list() ? answer.value : list({answer.value});
  if (!course.endings.empty() || !rows.is_list() || rows.size() != places.size()) return refuted();
  if (course.may_have_others && answer.complete == true) return refuted();
  const Precision working(kBitsOfEstimates);
  for (size_t k = 0; k < places.size(); ++k) {
    const std::vector<ode::Estimate>& estimates = course.values.at(ode::place_on_line(places[k]));
    const Expr row = estimates.size() == 1 ? list({rows[k]}) : rows[k];
    if (!row.is_list() || row.size() != estimates.size()) return refuted();
    for (size_t i = 0; i < estimates.size(); ++i) {
      if (!agrees_with_second(row[i], value_at(q.functions[i], places[k]), estimates[i])) return refuted();
    }
  }
  return tested(course.methods);
}

}  // namespace

std::vector<Op> numerical_solution_ops() {
  return {
      declare<NumericalOde>({
          .name = "ndsolve",
          .doc = "Decimal values of the solution of ordinary differential equations with initial or boundary "
                 "conditions, stiff ones too, at a place or a list of places. It shows the digits on which two methods "
                 "agree, usually 12. List y'(t) among the functions to get it too. Without `at`, plot the result.",
          .examples = {{"ndsolve([y'' + sin(y) = 0, y(0) = 1, y'(0) = 0], y(t), 10)", "y(10) = -0.998949814624"},
                       {"ndsolve([x' = x - x*y, y' = x*y - y, x(0) = 2, y(0) = 1], [x(t), y(t)], 5)",
                        "[x(5) = 1.00512930889, y(5) = 0.406384714868]"},
                       {"ndsolve([y'' = x*y, y(0) = 1, y(1) = 2], y(x), [1/4, 1/2])",
                        "[y(1/4) = 1.19350847401, y(1/2) = 1.40621331885]"}},
          .keywords = "odeint ivp bvp ode45 ode15s bvp4c rk4 runge kutta stiff simulate pendulum lorenz "
                      "shooting ; numerical solve ode differential equation initial boundary value problem "
                      "nonlinear system integrate trajectory chaos predator prey epidemic kinetics",
          .methods = {by_two_methods},
          .test = test_by_second_method,
          .stays_symbolic = true,
      }),
  };
}

}  // namespace reckon
