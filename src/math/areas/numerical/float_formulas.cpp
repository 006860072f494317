#include "math/areas/numerical/float_formulas.h"

#include <cmath>
#include "math/arith/enclose.h"
#include "math/term/functions.h"

namespace reckon::ode {
namespace {

constexpr long kBitsOfReal = std::numeric_limits<Real>::digits;
constexpr Real kNoValue = std::numeric_limits<Real>::quiet_NaN();

using RealFunction = Real (*)(Real);

RealFunction in_standard_library(const Expr& call) {
  static constexpr std::pair<std::string_view, RealFunction> kFunctions[] = {
      {"sin", sinl},     {"cos", cosl},   {"tan", tanl},   {"asin", asinl},   {"acos", acosl},   {"atan", atanl},
      {"sinh", sinhl},   {"cosh", coshl}, {"tanh", tanhl}, {"asinh", asinhl}, {"log", logl},     {"acosh", acoshl},
      {"atanh", atanhl}, {"cbrt", cbrtl}, {"erf", erfl},   {"erfc", erfcl},   {"gamma", tgammal}};
  const auto* found = std::ranges::find_if(kFunctions, [&call](const auto& each) { return each.first == call.name(); });
  return found == std::end(kFunctions) || call.size() != 1 ? nullptr : found->second;
}

}  // namespace

Real to_real(const Ball& value) {
  if (!value.may_be_real()) return kNoValue;
  constexpr double kWidestExponent = 1e5;  // Far past that of a long double.
  const auto exponent = static_cast<int>(std::clamp(value.log_size(), -kWidestExponent, kWidestExponent));
  const Precision working(2 * kBitsOfReal);
  const Ball scaled = value.middle() * Ball::power_of_two(-exponent);
  const double leading = scaled.to_double();
  return std::ldexp(Real{leading} + (scaled - Ball(leading)).to_double(), exponent);
}

Real to_real(const Expr& constant) {
  if (const std::optional<long> whole = constant.small_integer()) return static_cast<Real>(*whole);
  const Ball value = accurately([&constant] { return enclose(constant); }, kBitsOfReal + 2);
  if (value.finite() && value.may_be_zero()) return 0;
  // An exact 0 gets no noise, so nothing would show that it should have grown.
  const Real rounded = to_real(value);
  return rounded == 0 ? std::copysign(std::numeric_limits<Real>::min(), rounded) : rounded;
}

Ball to_ball(Real value) {
  if (!std::isfinite(value)) return Ball::unknown();
  int exponent = 0;
  const Real scaled = std::frexp(value, &exponent);
  const auto leading = static_cast<double>(scaled);
  const Precision working(2 * kBitsOfReal);
  return (Ball(leading) + Ball(static_cast<double>(scaled - leading))) * Ball::power_of_two(exponent);
}

Real FloatFormulas::Switch::position_at(Real value) const {
  if (takes_whole_part) return std::floor(value);
  return value > 0 ? 1 : value < 0 ? -1 : value;
}

FloatFormulas::FloatFormulas(const Exprs& inputs) : inputs_(inputs.size()) {
  for (const Expr& input : inputs) slots_[input] = new_slot(0, 0);
}

FloatFormulas::Slot FloatFormulas::new_slot(Real value, Real error) {
  values_.push_back(value);
  errors_.push_back(error);
  return static_cast<Slot>(values_.size() - 1);
}

FloatFormulas::Slot FloatFormulas::emit(Operation operation) {
  operation.result = new_slot(0, 0);
  operations_.push_back(operation);
  return operation.result;
}

FloatFormulas::Slot FloatFormulas::add(const Expr& e) {
  if (const auto known = slots_.find(e); known != slots_.end()) return known->second;
  const Slot slot = compile(e);
  return slots_[e] = slot;
}

FloatFormulas::Slot FloatFormulas::compile(const Expr& e) {
  if (is_condition(e)) return compile_condition(e);
  if (!e.has_symbols()) {
    const Real value = to_real(e);
    // A decimal is off in the same way at each step, so its error adds up faster than the noise that stands for it.
    constexpr Real kWeightOfRadius = 100;
    const Precision working(2 * kBitsOfReal);
    const Real radius = e.has_decimals() ? kWeightOfRadius * std::exp2(Real{enclose(e).log_radius()}) : 0;
    return new_slot(value, e.small_integer() ? 0 : radius + kRounding * std::abs(value));
  }
  if (e.is(Kind::pow)) return compile_power(e[0], e[1]);
  if (!e.is(Kind::add) && !e.is(Kind::mul)) return compile_call(e);
  Slot total = add(e[0]);
  for (size_t i = 1; i < e.size(); ++i) total = emit({e.is(Kind::add) ? Code::sum : Code::product, total, add(e[i])});
  // What heaviside switches off may overflow there, or not be real.
  for (const Expr& factor : e.is(Kind::mul) ? e.args() : Exprs()) {
    if (factor.is_call("heaviside")) total = emit({Code::selection, total, add(0), add(factor)});
  }
  return total;
}

FloatFormulas::Slot FloatFormulas::compile_power(const Expr& base, const Expr& exponent) {
  if (base.is_constant("e")) return emit({.code = Code::function, .a = add(exponent), .function = expl});
  const auto raised = [&](const Expr& other) {
    return other == 1 ? add(base) : add(Expr::node(Kind::pow, {base, other}));
  };
  const std::optional<long> halves = (2 * exponent).small_integer();
  if (!halves) return emit({Code::power, add(base), add(exponent)});
  if (*halves < 0) return emit({Code::quotient, add(1), raised(-exponent)});
  if (*halves == 1) return emit({.code = Code::function, .a = add(base), .function = sqrtl});
  const Expr part = *halves % 2 == 1 ? rational(1, 2) : Expr(*halves / 4);
  return emit({Code::product, raised(part), raised(exponent - part)});
}

FloatFormulas::Slot FloatFormulas::switched(const Expr& argument, bool takes_whole_part) {
  const Expr key = Expr::node(Kind::call, {argument}, takes_whole_part ? "#whole part" : "#side");
  if (const auto known = slots_.find(key); known != slots_.end()) return known->second;
  const Slot slot = add(argument);
  const auto place = static_cast<Slot>(switches_.size());
  switches_.push_back({argument, slot, takes_whole_part});
  return slots_[key] = emit({takes_whole_part ? Code::whole_part : Code::side, slot, 0, place});
}

// As 1 or 0.
FloatFormulas::Slot FloatFormulas::compile_condition(const Expr& condition) {
  if (condition.is(Kind::constant)) return add(condition.is_constant("true") ? 1 : 0);
  const auto negated = [this](Slot truth) { return emit({Code::below, truth, add(1)}); };
  if (condition.is_call("not")) return negated(add(condition[0]));
  if (condition.is_among("and or")) {
    Slot total = add(condition[0]);
    for (size_t i = 1; i < condition.size(); ++i)
      total = emit({condition.is_call("and") ? Code::product : Code::sum, total, add(condition[i])});
    return emit({Code::below, add(0), total});
  }
  if (!is_relation(condition)) fail(Fault::unable, "A condition in the equations must compare numbers.");
  const Slot side = switched(condition[0] - condition[1], false);
  const Slot holds = condition.is_among("< >=")   ? emit({Code::below, side, add(0)})
                     : condition.is_among("> <=") ? emit({Code::below, add(0), side})
                                                  : emit({Code::product, side, side});
  return condition.is_among(">= <= =") ? negated(holds) : holds;
}

FloatFormulas::Slot FloatFormulas::compile_call(const Expr& e) {
  if (const RealFunction function = in_standard_library(e))
    return emit({.code = Code::function, .a = add(e[0]), .function = function});
  if (e.is_call("sign")) return switched(e[0], false);
  if (e.is_call("floor")) return switched(e[0], true);
  if (e.is_call("ceil")) return emit({Code::product, add(-1), switched(-e[0], true)});
  if (e.is_call("abs")) return emit({Code::product, switched(e[0], false), add(e[0])});
  if (e.is_call("heaviside")) return emit({Code::quotient, emit({Code::sum, switched(e[0], false), add(1)}), add(2)});
  if (e.is_call("mod"))
    return emit({Code::sum, add(e[0]), emit({Code::product, add(-e[1]), switched(e[0] / e[1], true)})});
  if (e.is_among("min max")) {
    const Expr rest = call(e.name(), Exprs(e.args().begin() + 1, e.args().end()));
    const Slot is_less = emit({Code::below, switched(e[0] - rest, false), add(0)});
    return emit({Code::selection, add(e.is_call("min") ? e[0] : rest), add(e.is_call("min") ? rest : e[0]), is_less});
  }
  if (e.is_call("piecewise")) {
    Slot taken = add(e.args().back());
    for (size_t i = e.size() - 1; i >= 2; i -= 2) taken = emit({Code::selection, add(e[i - 1]), taken, add(e[i - 2])});
    return taken;
  }
  if (e.is_among("cot sec csc coth sech csch")) {
    const char* inverse = e.is_call("cot")    ? "tan"
                          : e.is_call("sec")  ? "cos"
                          : e.is_call("csc")  ? "sin"
                          : e.is_call("coth") ? "tanh"
                          : e.is_call("sech") ? "cosh"
                                              : "sinh";
    return emit({Code::quotient, add(1), add(Expr::node(Kind::call, e.args(), inverse))});
  }
  return left_to_arb(e);
}

FloatFormulas::Slot FloatFormulas::left_to_arb(const Expr& e) {
  if (find_function(e) == nullptr && !e.is_call("betainc"))
    fail(Fault::unable, "'{}' cannot be evaluated inside the equations. Write it as a formula.", e.name());
  std::vector<Slot> arguments;
  const Exprs plain = mapped(e.args(), [&](const Expr& argument) {
    if (!argument.has_symbols() || !is_scalar(argument)) return argument;
    arguments.push_back(add(argument));
    if (call_symbols_.size() < arguments.size()) call_symbols_.push_back(fresh_symbol());
    return call_symbols_[arguments.size() - 1];
  });
  const Slot last = arguments.empty() ? 0 : arguments.back();
  calls_.emplace_back(Expr::node(Kind::call, plain, e.name()), std::move(arguments));
  return emit({Code::by_arb, last, 0, static_cast<Slot>(calls_.size() - 1)});
}

Real FloatFormulas::result_of(const Operation& operation, Real a, Real b) const {
  switch (operation.code) {
    case Code::sum:
      return a + b;
    case Code::product:
      return a * b;
    case Code::quotient:
      return a / b;
    case Code::power:
      return std::pow(a, b);
    case Code::function:
      return operation.function(a);
    case Code::selection:
      return values_[operation.c] != 0 ? a : b;
    case Code::below:
      return a < b ? 1 : 0;
    case Code::side:
    case Code::whole_part:
      return switches_[operation.c].position_at(a);
    case Code::by_arb:
      break;
  }
  const auto& [call, arguments] = calls_[operation.c];
  Point point;
  for (const Slot slot : arguments)
    point.emplace_back(call_symbols_[point.size()], to_ball(slot == operation.a ? a : values_[slot]));
  const Expr& term = call;
  return to_real(accurately([&] { return enclose(term, point); }, kBitsOfReal));
}

void FloatFormulas::run(size_t from, size_t to, Switches switches) {
  for (size_t i = from; i < to; ++i) {
    const Operation& operation = operations_[i];
    const Real a = values_[operation.a];
    const Real b = values_[operation.b];
    Real& result = values_[operation.result];
    if (operation.code == Code::sum) {
      result = a + b;
    } else if (operation.code == Code::product) {
      result = a * b;
    } else if (operation.code != Code::side && operation.code != Code::whole_part) {
      result = result_of(operation, a, b);
    } else {
      Switch& own = switches_[operation.c];
      result = switches == Switches::stay ? own.held : own.position_at(a);
      if (switches == Switches::follow_and_hold) own.held = result;
    }
  }
}

// The effect of an operand's error is measured by a difference quotient, over a distance that rounding does not blur.
const Vector& FloatFormulas::rounding_errors(size_t length) {
  constexpr Real kStretch = 64;
  for (size_t i = 0; i < inputs_; ++i) errors_[i] = kRounding * std::abs(values_[i]);
  for (size_t i = 0; i < length; ++i) {
    const Operation& operation = operations_[i];
    if (operation.code == Code::below || operation.code == Code::side || operation.code == Code::whole_part) continue;
    const Real a = values_[operation.a];
    const Real b = values_[operation.b];
    const Real result = values_[operation.result];
    Real moved = std::abs(result_of(operation, a + kStretch * errors_[operation.a], b) - result);
    if (operation.code != Code::function && operation.code != Code::by_arb)
      moved += std::abs(result_of(operation, a, b + kStretch * errors_[operation.b]) - result);
    const Real error = moved / kStretch + kRounding * std::abs(result);
    errors_[operation.result] = std::isfinite(error) ? error : 0;
  }
  return errors_;
}

}  // namespace reckon::ode
