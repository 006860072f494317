#include "math/syntax/distribution_forms.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/failure.h"
#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

// The names of each parameter, ours first. One after ~ is its reciprocal, and one after ^ its square.
struct ParameterNames {
  std::string_view family;
  std::array<std::string_view, 3> places;
};

constexpr auto kParameterNames = std::to_array<ParameterNames>({
    {"normal", {"mu mean loc", "sigma sd std stdev scale ^variance ^var"}},
    {"lognormal", {"mu meanlog", "sigma sdlog"}},
    {"uniform", {"a low min", "b high max"}},
    {"discrete_uniform", {"a min", "b max"}},
    {"exponential", {"rate lambda lam ~mean ~scale"}},
    {"student_t", {"df nu"}},
    {"chi_squared", {"df k nu"}},
    {"f_distribution", {"d1 df1 dfn", "d2 df2 dfd"}},
    {"gamma_distribution", {"shape k alpha", "scale theta ~rate"}},
    {"beta_distribution", {"a alpha shape1", "b beta shape2"}},
    {"weibull", {"shape k", "scale lambda lam"}},
    {"cauchy", {"x0 loc location", "scale gamma"}},
    {"binomial_distribution", {"n size trials", "p prob"}},
    {"bernoulli_distribution", {"p prob"}},
    {"poisson", {"mean mu lambda lam rate"}},
    {"geometric", {"p"}},
    {"negative_binomial", {"r n size", "p prob"}},
    {"hypergeometric", {"population", "successes", "draws"}},
});

const ParameterNames* names_of_family(std::string_view family) {
  const auto* row = std::ranges::find(kParameterNames, family, &ParameterNames::family);
  return row == kParameterNames.end() ? nullptr : row;
}

bool has_name(const Expr& arg) { return arg.is_call(":="); }

Expr raw_power(const Expr& base, const Expr& exponent) { return Expr::raw(Kind::pow, {base, exponent}); }

std::optional<Expr> value_for(std::string_view names, const Expr& arg) {
  const std::string& name = arg[0].name();
  if (is_word_of(name, names)) return arg[1];
  if (is_word_of("~" + name, names)) return raw_power(arg[1], -1);
  return is_word_of("^" + name, names) ? std::optional(raw_call("sqrt", {arg[1]})) : std::nullopt;
}

Expr with_parameters_in_order(const ParameterNames& row, const Exprs& args) {
  std::vector<std::string> ours;
  Exprs values;
  for (const std::string_view names : row.places) {
    if (names.empty()) break;
    const size_t place = ours.size();
    ours.emplace_back(names.substr(0, names.find(' ')));
    std::optional<Expr> value =
        place < args.size() && !has_name(args[place]) ? std::optional(args[place]) : std::nullopt;
    for (const Expr& arg : args) {
      if (!value && has_name(arg)) value = value_for(names, arg);
    }
    if (value) values.push_back(*value);
  }
  if (values.size() != ours.size() || args.size() != ours.size())
    fail(Fault::bad_input, "Write {}({}), with each parameter once, in this order or by these names.", row.family,
         join(ours, ", "));
  return raw_call(std::string(row.family), values);
}

// The variance is the mean square about the mean, and so has no value where that has none.
Expr about_variables(const std::string& name, const Exprs& args) {
  const auto formulas = name == "covariance" ? 2 : 1;
  const Expr variables = raw_call("list", Exprs(args.begin() + formulas, args.end()));
  const auto mean = [&variables](const Expr& e) { return raw_call("expectation", {e, variables}); };
  const auto deviation = [&mean](const Expr& e) {
    return Expr::raw(Kind::add, {e, Expr::raw(Kind::mul, {-1, mean(e)})});
  };
  if (name == "probability") return raw_call(name, {args[0], variables});
  if (name == "covariance")
    return mean(Expr::raw(Kind::mul, {deviation(args[0]), raw_call("conj", {deviation(args[1])})}));
  if (!is_word_of(name, "variance stdev")) return mean(args[0]);
  const Expr variance = mean(raw_power(raw_call("abs", {deviation(args[0])}), 2));
  return name == "stdev" ? raw_call("sqrt", {variance}) : variance;
}

}  // namespace

std::optional<Expr> distribution_form(const std::string& name, const Exprs& args) {
  const auto is_variable = [](const Expr& e) { return e.is_named("distributed"); };
  if (const auto first = std::ranges::find_if(args, is_variable); first != args.end()) {
    const auto formulas = std::count_if(args.begin(), first, std::not_fn(has_name));
    const bool fits = name == "covariance"
                          ? formulas == 2
                          : formulas == 1 && is_word_of(name, "probability expectation mean variance stdev");
    return fits && !has_name(args[0]) ? std::optional(about_variables(name, args)) : std::nullopt;
  }
  if (std::ranges::none_of(args, has_name)) return std::nullopt;
  const ParameterNames* row = names_of_family(name);
  return row == nullptr ? std::nullopt : std::optional(with_parameters_in_order(*row, args));
}

bool is_named_in_distribution_form(std::string_view op, std::string_view name) {
  return names_of_family(op) != nullptr || (name == "given" && is_word_of(op, "mean variance stdev covariance"));
}

}  // namespace reckon
