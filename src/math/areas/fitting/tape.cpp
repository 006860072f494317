#include "math/areas/fitting/tape.h"

#include <arb_hypgeom.h>

#include <array>
#include <cmath>
#include "math/arith/enclose.h"
#include "math/term/effort.h"

namespace reckon::fitting {
namespace {

using Operation = Step::Operation;

struct QuickFunction {
  std::string_view name;
  double (*of_double)(double);
  void (*of_ball)(arb_ptr, arb_srcptr, slong);  // Null for one with a corner, which enclose() knows how to avoid.
};

// The first is for powers of e, which are no calls.
constexpr std::array<QuickFunction, 13> kQuickFunctions = {{
    {"exp", std::exp, arb_exp},
    {"log", std::log, arb_log},
    {"sin", std::sin, arb_sin},
    {"cos", std::cos, arb_cos},
    {"tan", std::tan, arb_tan},
    {"atan", std::atan, arb_atan},
    {"sinh", std::sinh, arb_sinh},
    {"cosh", std::cosh, arb_cosh},
    {"tanh", std::tanh, arb_tanh},
    {"erf", std::erf, arb_hypgeom_erf},
    {"erfc", std::erfc, arb_hypgeom_erfc},
    {"abs", std::fabs, nullptr},
    {"sign", [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }, nullptr},
}};

double whole_power(double base, long exponent) {
  return exponent == 2 ? base * base : exponent == -1 ? 1 / base : std::pow(base, exponent);
}

}  // namespace

Tape::Tape(const Problem& problem, const Exprs& derivatives) : problem(problem) {
  for (const auto& [names, operation] :
       {std::pair(&problem.parameters, Operation::parameter), std::pair(&problem.variables, Operation::variable)}) {
    for (long j = 0; j < std::ssize(*names); ++j) {
      const bool varies = operation == Operation::variable;
      places_[(*names)[j]] = steps.size();
      steps.push_back({operation, (*names)[j], {}, j, varies ? 0 : ParameterSet{1} << j, varies});
    }
  }
  outputs.push_back(place_of(problem.model));
  const size_t of_model = steps.size();
  for (const Expr& term : derivatives) outputs.push_back(place_of(term));
  for (size_t k = of_model; k < steps.size(); ++k) steps[k].zero_prevails = true;
}

size_t Tape::place_of(const Expr& term) {
  if (const auto known = places_.find(term); known != places_.end()) return known->second;
  Step step = step_for(term);
  for (const size_t operand : step.operands) {
    step.parameters |= steps[operand].parameters;
    step.varies |= steps[operand].varies;
  }
  if (step.operation != Operation::constant) (step.varies ? varying : fixed).push_back(steps.size());
  steps.push_back(std::move(step));
  return places_[term] = steps.size() - 1;
}

Step Tape::step_for(const Expr& term) {
  if (!term.has_symbols() && is_scalar(term)) return {Operation::constant, term};
  if (term.is_exp()) return {Operation::function, term, {place_of(term[1])}};
  if (const auto exponent = term.is(Kind::pow) ? term[1].small_integer() : std::nullopt)
    return {Operation::whole_power, term, {place_of(term[0])}, *exponent};
  if (is_relation(term)) return {Operation::other, term, {place_of(term[0] - term[1])}};
  Step step{term.is(Kind::add)   ? Operation::sum
            : term.is(Kind::mul) ? Operation::product
            : term.is(Kind::pow) ? Operation::power
                                 : Operation::other,
            term};
  for (const Expr& part : term.args()) step.operands.push_back(place_of(part));
  const auto* quick = std::ranges::find(kQuickFunctions, term.name(), &QuickFunction::name);
  if (term.is(Kind::call) && term.size() == 1 && quick != kQuickFunctions.end()) {
    step.operation = Operation::function;
    step.index = quick - kQuickFunctions.begin();
  }
  return step;
}

template <typename Number>
Run<Number>::Run(const Tape& tape) : tape_(tape), values_(tape.steps.size()) {
  for (size_t k = 0; k < values_.size(); ++k) {
    const Step& step = tape.steps[k];
    if (step.operation != Operation::constant) continue;
    if constexpr (std::is_same_v<Number, double>) {
      values_[k] = to_double(step.term);
    } else {
      values_[k] = enclosed(step);
    }
  }
}

template <typename Number>
Ball Run<Number>::enclosed(const Step& step) const {
  if (!is_scalar(step.term)) return Ball::unknown();
  Point point;
  const size_t inputs = tape_.problem.parameters.size() + tape_.problem.variables.size();
  for (size_t k = 0; k < inputs; ++k) point.emplace_back(tape_.steps[k].term, Ball(values_[k]));
  const Ball value = enclose(step.term, point, std::is_same_v<Number, Ball> && step.parameters != 0);
  return value.is_real() ? value : Ball::unknown();
}

template <>
void Run<double>::take(size_t place) {
  const Step& step = tape_.steps[place];
  const auto operand = [&](size_t k) { return values_[step.operands[k]]; };
  double& value = values_[place];
  switch (step.operation) {
    case Operation::sum:
      value = 0;
      for (const size_t k : step.operands) value += values_[k];
      return;
    case Operation::product:
      value = 1;
      for (const size_t k : step.operands) value *= values_[k];
      if (std::isnan(value) && step.zero_prevails &&
          std::ranges::any_of(step.operands, [this](size_t k) { return values_[k] == 0; }))
        value = 0;
      return;
    case Operation::whole_power:
      value = whole_power(operand(0), step.index);
      return;
    case Operation::power:
      value = std::pow(operand(0), operand(1));
      return;
    case Operation::function:
      value = kQuickFunctions[step.index].of_double(operand(0));
      return;
    default:
      constexpr long kBitsOfDouble = 64;
      const Precision working(kBitsOfDouble);
      const Ball ball = enclosed(step);
      value = ball.finite() ? ball.to_double() : NAN;
  }
}

template <>
void Run<Ball>::take(size_t place) {
  const Step& step = tape_.steps[place];
  const auto operand = [&](size_t k) { return values_[step.operands[k]].re(); };
  const auto is_zero_at = [this](size_t k) { return arb_is_zero(values_[k].re()) != 0; };
  arb_ptr value = acb_real_ptr(values_[place]);
  switch (step.operation) {
    case Operation::sum:
    case Operation::product:
      arb_set(value, operand(0));
      for (size_t k = 1; k < step.operands.size(); ++k)
        (step.operation == Operation::sum ? arb_add : arb_mul)(value, value, operand(k), precision());
      if (step.operation == Operation::product && step.zero_prevails && std::ranges::any_of(step.operands, is_zero_at))
        arb_zero(value);
      return;
    case Operation::whole_power:
      if (step.index == 2) return arb_sqr(value, operand(0), precision());
      return arb_pow_fmpz(value, operand(0), Fmpz(step.index), precision());
    case Operation::power:
      if (is_zero_at(step.operands[0]))
        return arb_is_positive(operand(1)) != 0 ? arb_zero(value) : arb_indeterminate(value);
      return arb_pow(value, operand(0), operand(1), precision());
    default:
      if (step.operation == Operation::function && kQuickFunctions[step.index].of_ball != nullptr)
        return kQuickFunctions[step.index].of_ball(value, operand(0), precision());
      arb_set(value, enclosed(step).re());
  }
}

template <typename Number>
void Run<Number>::set_parameters(std::span<const Number> values) {
  std::ranges::copy(values, values_.begin());
  for (const size_t step : tape_.fixed) take(step);
}

template <typename Number>
void Run<Number>::set_point(std::span<const Number> variables) {
  std::ranges::copy(variables, values_.begin() + std::ssize(tape_.problem.parameters));
  for (const size_t step : tape_.varying) take(step);
}

template class Run<double>;
template class Run<Ball>;

}  // namespace reckon::fitting
