#include "math/areas/distributions/in_doubles.h"

#include <cfloat>
#include <cmath>

#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/term/functions.h"

namespace reckon::chance {
namespace {

using DoubleFunctions = std::vector<DoubleFunction>;

// 0.1 + 0.2 must equal 0.3, where a discrete variable gives that a probability.
double unless_rounding_error(double sum, double size) {
  constexpr double kRoundingError = 4 * DBL_EPSILON;
  return std::isfinite(size) && std::abs(sum) <= kRoundingError * size ? 0 : sum;
}

double whole_part(double x) {
  const double nearest = std::round(x);
  return unless_rounding_error(x - nearest, std::abs(x)) == 0 ? nearest : std::floor(x);
}

using Unary = double (*)(double);
Unary unary_named(std::string_view name) {
  static const std::map<std::string_view, Unary> functions = {
      {"abs", [](double x) { return std::abs(x); }},
      {"sign", [](double x) { return x == 0 ? 0 : x / std::abs(x); }},
      {"floor", whole_part},
      {"ceil", [](double x) { return -whole_part(-x); }},
      {"log", [](double x) { return std::log(x); }},
      {"sin", [](double x) { return std::sin(x); }},
      {"cos", [](double x) { return std::cos(x); }},
      {"atan", [](double x) { return std::atan(x); }},
      {"erf", [](double x) { return std::erf(x); }},
      {"erfc", [](double x) { return std::erfc(x); }},
      {"not", [](double x) { return 1 - x; }},
  };
  const auto found = functions.find(name);
  return found == functions.end() ? nullptr : found->second;
}

template <typename Join>
DoubleFunction folded(const DoubleFunctions& parts, Join join) {
  return [parts, join](const double* at) {
    double value = parts[0](at);
    for (size_t i = 1; i < parts.size(); ++i) value = join(value, parts[i](at));
    return value;
  };
}

DoubleFunction sum_of(const DoubleFunctions& terms) {
  return [terms](const double* at) {
    double sum = 0;
    double size = 0;
    for (const DoubleFunction& term : terms) {
      const double value = term(at);
      sum += value;
      size += std::abs(value);
    }
    return unless_rounding_error(sum, size);
  };
}

DoubleFunction comparison(const Expr& e, const DoubleFunctions& sides) {
  const bool if_below = e.is_among("< <= !=");
  const bool if_equal = e.is_among("= <= >=");
  const bool if_above = e.is_among("> >= !=");
  return [=](const double* at) -> double {
    const double left = sides[0](at);
    const double right = sides[1](at);
    const double gap = unless_rounding_error(left - right, std::abs(left));
    return (gap < 0 && if_below) || (gap == 0 && if_equal) || (gap > 0 && if_above) ? 1 : 0;
  };
}

DoubleFunction choice(const DoubleFunctions& parts) {
  return [parts](const double* at) {
    for (size_t i = 0; i + 1 < parts.size(); i += 2) {
      if (parts[i](at) == 1) return parts[i + 1](at);
    }
    return parts.back()(at);
  };
}

// Any other function is left to ball arithmetic, and an op to the evaluator.
DoubleFunction by_terms(const Expr& e, const Exprs& symbols, const Resolver& resolve) {
  return [=](const double* at) {
    Substitution values;
    for (size_t i = 0; i < symbols.size(); ++i) values[symbols[i]] = Rational(std::isfinite(at[i]) ? at[i] : 0);
    const auto value = unless_refused([&]() -> std::optional<double> {
      if (find_function(e) != nullptr)
        return to_double(Expr::raw(
            e.kind(), mapped(e.args(), [&values](const Expr& arg) { return substitute(arg, values); }), e.name()));
      const Expr result = resolve(substitute(e, values));
      return !is_condition(result) ? to_double(result) : result.is_constant("true") ? 1 : 0;
    });
    return value.value_or(NAN);
  };
}

}  // namespace

DoubleFunction in_doubles(const Expr& e, const Exprs& symbols, const Resolver& resolve) {
  if (!e.has_symbols() && (is_scalar(e) || e.is(Kind::constant))) {
    const double value = is_scalar(e) ? to_double(e) : e.is_constant("true") ? 1 : 0;
    return [value](const double* /*at*/) { return value; };
  }
  if (e.is(Kind::symbol))
    return [place = std::ranges::find(symbols, e) - symbols.begin()](const double* at) { return at[place]; };
  const Unary unary = e.is(Kind::call) ? unary_named(e.name()) : nullptr;
  if (e.is(Kind::call) && unary == nullptr && !is_relation(e) && !e.is_among("and or piecewise min max mod"))
    return by_terms(e, symbols, resolve);
  DoubleFunctions parts;
  for (const Expr& part : e.args()) parts.push_back(in_doubles(part, symbols, resolve));
  if (unary != nullptr) return [unary, inner = parts[0]](const double* at) { return unary(inner(at)); };
  if (is_relation(e)) return comparison(e, parts);
  if (e.is(Kind::add)) return sum_of(parts);
  if (e.is_exp()) return [exponent = parts[1]](const double* at) { return std::exp(exponent(at)); };
  if (e.is(Kind::pow)) return folded(parts, [](double a, double b) { return std::pow(a, b); });
  if (e.is(Kind::mul) || e.is_call("and")) return folded(parts, std::multiplies<>());
  if (e.is_among("max or")) return folded(parts, [](double a, double b) { return std::max(a, b); });
  if (e.is_call("min")) return folded(parts, [](double a, double b) { return std::min(a, b); });
  if (e.is_call("mod")) return folded(parts, [](double a, double b) { return a - b * whole_part(a / b); });
  return choice(parts);
}

}  // namespace reckon::chance
