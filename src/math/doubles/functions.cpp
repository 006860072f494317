#include "math/doubles/functions.h"

#include <algorithm>
#include <cmath>

#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace reckon::doubles {
namespace {

using Arguments = std::span<const double>;

template <double (*Apply)(double)>
Function unary(std::string_view name) {
  return {name, 1, 1, [](Arguments a) { return Apply(a[0]); }};
}
template <double (*Apply)(double)>
Function reciprocal_of(std::string_view name) {
  return {name, 1, 1, [](Arguments a) { return 1 / Apply(a[0]); }};
}
template <double (*Apply)(double)>
Function of_reciprocal(std::string_view name) {
  return {name, 1, 1, [](Arguments a) { return Apply(1 / a[0]); }};
}
template <typename Operator>
Function binary(std::string_view name) {
  return {name, 2, 2, [](Arguments a) { return static_cast<double>(Operator()(a[0], a[1])); }};
}
template <double (*Apply)(double, double)>
Function folded(std::string_view name) {
  return {name, 2, SIZE_MAX, [](Arguments a) { return std::accumulate(a.begin() + 1, a.end(), a[0], Apply); }};
}

double least(double a, double b) { return std::isnan(b) ? b : std::min(a, b); }
double greatest(double a, double b) { return std::isnan(b) ? b : std::max(a, b); }
double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
double round_half_up(double x) { return x - std::floor(x) >= 0.5 ? std::floor(x) + 1 : std::floor(x); }
double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double relu(double x) { return greatest(x, 0); }
double acot(double x) { return std::atan2(1, x); }

double gcd(double a, double b) {
  if (!std::isfinite(a) || !std::isfinite(b)) return NAN;
  while (b != 0) a = std::exchange(b, std::fmod(a, b));
  return std::abs(a);
}
double lcm(double a, double b) { return a * b == 0 ? 0 : std::abs(a / gcd(a, b) * b); }

double power(Arguments a) { return std::abs(a[0]) == 1 && !std::isfinite(a[1]) ? NAN : std::pow(a[0], a[1]); }

}  // namespace

const Function* find_function(std::string_view name) {
  static const std::vector<Function> functions = {
      binary<std::plus<>>("+"),
      binary<std::minus<>>("-"),
      binary<std::multiplies<>>("*"),
      binary<std::divides<>>("/"),
      binary<std::less<>>("<"),
      binary<std::less_equal<>>("<="),
      binary<std::greater<>>(">"),
      binary<std::greater_equal<>>(">="),
      binary<std::equal_to<>>("=="),
      binary<std::not_equal_to<>>("!="),
      {"^", 2, 2, power},
      {"neg", 1, 1, [](Arguments a) { return -a[0]; }},
      unary<std::sin>("sin"),
      unary<std::cos>("cos"),
      unary<std::tan>("tan"),
      reciprocal_of<std::sin>("csc"),
      reciprocal_of<std::cos>("sec"),
      reciprocal_of<std::tan>("cot"),
      unary<std::sinh>("sinh"),
      unary<std::cosh>("cosh"),
      unary<std::tanh>("tanh"),
      reciprocal_of<std::sinh>("csch"),
      reciprocal_of<std::cosh>("sech"),
      reciprocal_of<std::tanh>("coth"),
      unary<std::asin>("asin"),
      unary<std::acos>("acos"),
      unary<std::atan>("atan"),
      of_reciprocal<std::asin>("acsc"),
      of_reciprocal<std::acos>("asec"),
      unary<acot>("acot"),
      unary<std::asinh>("asinh"),
      unary<std::acosh>("acosh"),
      unary<std::atanh>("atanh"),
      of_reciprocal<std::asinh>("acsch"),
      of_reciprocal<std::acosh>("asech"),
      of_reciprocal<std::atanh>("acoth"),
      unary<std::exp>("exp"),
      unary<std::log>("ln"),
      unary<std::log10>("log10"),
      unary<std::log2>("log2"),
      unary<std::expm1>("expm1"),
      unary<std::log1p>("log1p"),
      unary<std::sqrt>("sqrt"),
      unary<std::cbrt>("cbrt"),
      unary<std::fabs>("abs"),
      unary<std::floor>("floor"),
      unary<std::ceil>("ceil"),
      unary<std::trunc>("trunc"),
      unary<round_half_up>("round"),
      unary<sign>("sign"),
      unary<sign>("sgn"),
      unary<std::erf>("erf"),
      unary<logistic>("sigmoid"),
      unary<logistic>("logistic"),
      unary<relu>("relu"),
      folded<std::hypot>("hypot"),
      folded<least>("min"),
      folded<greatest>("max"),
      folded<gcd>("gcd"),
      folded<lcm>("lcm"),
      {"log", 2, 2, [](Arguments a) { return std::log(a[1]) / std::log(a[0]); }},
      {"atan2", 2, 2, [](Arguments a) { return std::atan2(a[0], a[1]); }},
      {"clamp", 3, 3, [](Arguments a) { return least(greatest(a[0], a[1]), a[2]); }}};
  const std::string spelled = name.starts_with("arc") ? "a" + std::string(name.substr(3)) : std::string(name);
  const auto found = std::ranges::find(functions, spelled, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace reckon::doubles
