// An optimum makes two claims: the function takes the value at a place that meets the constraints; and nothing is
// better, anywhere or, if it is not complete, close by.
#include <algorithm>
#include <cmath>
#include "math/areas/optimisation/escapes.h"
#include "math/areas/optimisation/methods.h"
#include "math/areas/optimisation/survey.h"
#include "math/evidence/zero.h"
#include "math/kernel/decimals.h"
#include "math/kernel/linear_system.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr double kNudge = 1e-3;     // Relative. From so far off, a descent leaves a saddle and returns to a minimum.
constexpr double kSameLevel = -90;  // In bits, between the value that a survey was made for and the one at hand.

bool is_shown_by(const Ball& value, const Expr& shown) {
  return shown.has_decimals() ? has_digits(value, shown) : (value - enclose(shown)).may_be_zero();
}

bool is_reached_exactly(const CostProblem& p, const Placed& claim) {
  for (size_t j = 0; j < claim.place.size(); ++j) {
    if (p.variables[j].known(kInteger) ? !claim.place[j].is_integer() : !enclose(claim.place[j]).may_be_real())
      return false;
  }
  const auto is_met = [&](const Expr& c) {
    return holds_exactly(c, p.at(claim.place), {}) == Truth::yes || holds(c, to_point(p.at(claim.place))) == Truth::yes;
  };
  return std::ranges::all_of(p.constraints, is_met) && is_met(equation(p.cost, claim.value));
}

bool is_linear_program(const CostProblem& p) {
  LinearSystem system;
  return system.add(call("and", p.constraints)) && system.add(relation("<", p.cost, 0));
}

bool has_lower_neighbour(const CostProblem& p, const Valley& own) {
  ValleySearch search(p);
  for (const int side : {1, -1}) {
    Doubles start = own.place;
    for (size_t j = 0; j < start.size(); ++j) {
      if (!p.variables[j].known(kInteger))
        start[j] += side * kNudge * (1 + std::abs(start[j])) / static_cast<double>(j + 1);
    }
    search.from(start);
  }
  return !search.valleys().empty() && is_clearly_below(search.valleys()[0].value, own.value);
}

bool is_clear_below(const CostProblem& p, const std::optional<Ball>& value, const std::vector<StationaryPoint>& known) {
  if (p.survey && p.survey->value.has_value() == value.has_value() &&
      (!value || (*value - Ball(*p.survey->value)).log_size() < std::max(value->log_size(), kSameLevel) + kSameLevel))
    return true;
  return survey_region(p, value, known, kBrief).is_clear;
}

}  // namespace

Check test_optimum(const CostProblem& p, const Candidate& answer) {
  if (!p.parameters.empty()) return refuted();
  const Precision working(bits_of_stationary(p));
  if (!answer.has_value())
    return tested_if(is_clear_below(p, std::nullopt, {}), "interval arithmetic rules out the whole region");
  const std::optional<Placed> claim = p.read(answer);
  if (!claim || claim->value.has_symbols() || list(claim->place).has_symbols()) return refuted();
  if (!answer.witnesses.empty() || answer.value.has_infinity()) return test_escape(p, *claim, answer.witnesses);
  const bool is_rounded = answer.value.has_decimals();
  if (!is_rounded && !is_reached_exactly(p, *claim)) return refuted();
  const std::string reached = "it meets the constraints and has that value there";
  if (answer.complete == false && p.has_whole_variable() && !is_rounded && is_linear_program(p)) return tested(reached);
  if (p.variables.size() > kMostSearchedVariables) return refuted();
  // A decimal stands for any number that rounds to it.
  const Valley valley = valley_around(
      p, mapped(claim->place, [](const Expr& x) {
        if (!x.is(Kind::decimal)) return x;
        return Expr::decimal(x.value(), x.radius() + abs(x.value()) * pow(10, 1 - x.digits()).value(), x.digits());
      }));
  std::vector<StationaryPoint> known;
  if (std::optional<StationaryPoint> point = enclose_stationary(p, valley)) known.push_back(*std::move(point));
  if (is_rounded && (known.empty() || !is_shown_by(known[0].value, claim->value) ||
                     !std::ranges::equal(known[0].place, claim->place, is_shown_by)))
    return refuted();
  if (answer.complete == false)
    return tested_if(!has_lower_neighbour(p, valley), reached + ", and descents from close by find none better");
  return tested_if(is_clear_below(p, is_rounded ? known[0].value : enclose(claim->value), known),
                   reached + ", and interval arithmetic over the whole region finds none better, to 20 digits");
}

}  // namespace reckon
