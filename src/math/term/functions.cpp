#include "math/term/functions.h"

#include <unordered_map>

#include "base/text.h"
#include "math/term/effort.h"
#include "math/term/formula.h"
#include "math/term/print.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr size_t kAny = 1'000'000;

// "pole" marks an argument at which the function has no value.
const std::map<Expr, std::string>& table_of(const Function& function) {
  static std::unordered_map<const Function*, std::map<Expr, std::string>> tables;
  if (const auto known = tables.find(&function); known != tables.end()) return known->second;
  const Unmetered free;
  std::map<Expr, std::string> table;
  for (const std::string& row : split(function.values, ';')) {
    const std::vector<std::string> cells = split(row, ':');
    table.emplace(formula(cells[0]), cells[1]);
  }
  return tables[&function] = std::move(table);
}

std::optional<Expr> listed_value(const Function& function, const Expr& argument) {
  if (function.values.empty() || argument.has_symbols()) return std::nullopt;
  const auto& table = table_of(function);
  const auto row = table.find(argument);
  if (row == table.end()) return std::nullopt;
  if (row->second == "pole") {
    fail(Fault::undefined, "{}({}) has no value. For the behaviour nearby, try limit(...).", function.name,
         to_text(argument));
  }
  return formula(row->second);
}

void check_arguments(const Function& function, const Exprs& args) {
  if (args.size() < function.least || args.size() > function.most) {
    const std::string most = function.most == kAny ? " or more" : fmt::format(" to {}", function.most);
    fail(Fault::bad_input, "{} takes {}{} argument{}, not {}. Write * if a product is meant.", function.name,
         function.least, function.least == function.most ? "" : most, function.most == 1 ? "" : "s", args.size());
  }
  if (!is_word_of(function.name, "piecewise hyper min max") && !std::ranges::all_of(args, is_scalar)) {
    fail(Fault::bad_input, "{} takes numbers or formulas, not a list, a condition or text.", function.name);
  }
}

Expr connective(std::string_view name, const Exprs& parts) {
  const bool decisive = name == "or";
  Exprs kept;
  for (const Expr& part : parts) {
    if (!is_condition(part)) fail(Fault::bad_input, "'{}' joins conditions, and {} is not one.", name, quote(part));
    if (part == boolean(decisive)) return part;
    if (part.is_named(name)) {
      kept.insert(kept.end(), part.args().begin(), part.args().end());
    } else if (part != boolean(!decisive)) {
      kept.push_back(part);
    }
  }
  if (kept.size() <= 1) return kept.empty() ? boolean(!decisive) : kept[0];
  return Expr::node(Kind::call, std::move(kept), std::string(name));
}

Expr negation(const Expr& condition) {
  static const std::map<std::string, std::string> opposite = {{"=", "!="}, {"!=", "="}, {"<", ">="},   {">=", "<"},
                                                              {">", "<="}, {"<=", ">"}, {"and", "or"}, {"or", "and"}};
  if (!is_condition(condition)) fail(Fault::bad_input, "'not' takes a condition, and {} is not one.", quote(condition));
  if (condition.is(Kind::constant)) return boolean(condition.name() == "false");
  if (condition.is_call("not")) return condition[0];
  const auto found = opposite.find(condition.name());
  if (found == opposite.end()) return Expr::node(Kind::call, {condition}, "not");
  return call(found->second, is_relation(condition) ? condition.args() : mapped(condition.args(), negation));
}

}  // namespace

const std::vector<Function>& all_functions() {
  static const std::vector<Function> functions = {
      {"sqrt"},
      {"exp"},
      {"cbrt", 1, 1, -1, "1/(3*cbrt(u)^2)"},
      {"log", 1, 2, 0, "1/u", "0: pole; 1: 0; inf: inf"},
      {"abs", 1, 1, 1, "sign(u)"},
      {"sign", 1, 1, -1, "0", "0: 0"},
      {"floor", 1, 1, 0, "0", "inf: inf; -inf: -inf"},
      {"ceil", 1, 1, 0, "0", "inf: inf; -inf: -inf"},
      {"heaviside", 1, 1, 0, "0", "0: 1/2"},
      {"min", 1, kAny},
      {"max", 1, kAny},
      {"re"},
      {"im"},
      {"arg"},
      {"conj"},
      {"sin", 1, 1, -1, "cos(u)", "inf: pole"},
      {"cos", 1, 1, 1, "-sin(u)", "inf: pole"},
      {"tan", 1, 1, -1, "sec(u)^2", "inf: pole"},
      {"cot", 1, 1, -1, "-csc(u)^2", "inf: pole"},
      {"sec", 1, 1, 1, "sec(u)*tan(u)", "inf: pole"},
      {"csc", 1, 1, -1, "-csc(u)*cot(u)", "inf: pole"},
      {"asin", 1, 1, -1, "1/sqrt(1 - u^2)"},
      {"acos", 1, 1, 0, "-1/sqrt(1 - u^2)"},
      {"atan", 1, 1, -1, "1/(1 + u^2)", "inf: pi/2; i: pole"},
      {"acot", 1, 1, -1, "-1/(1 + u^2)", "0: pi/2; inf: 0; i: pole"},
      {"asec", 1, 1, 0, "1/(u^2*sqrt(1 - 1/u^2))", "0: pole; inf: pi/2; -inf: pi/2"},
      {"acsc", 1, 1, -1, "-1/(u^2*sqrt(1 - 1/u^2))", "0: pole; inf: 0"},
      {"atan2", 2, 2, 0, "v/(u^2 + v^2); -u/(u^2 + v^2)"},
      {"sinh", 1, 1, -1, "cosh(u)", "0: 0; inf: inf"},
      {"cosh", 1, 1, 1, "sinh(u)", "0: 1; inf: inf"},
      {"tanh", 1, 1, -1, "sech(u)^2", "0: 0; inf: 1"},
      {"coth", 1, 1, -1, "-csch(u)^2", "0: pole; inf: 1"},
      {"sech", 1, 1, 1, "-sech(u)*tanh(u)", "0: 1; inf: 0"},
      {"csch", 1, 1, -1, "-csch(u)*coth(u)", "0: pole; inf: 0"},
      {"asinh", 1, 1, -1, "1/sqrt(u^2 + 1)", "0: 0; inf: inf"},
      {"acosh", 1, 1, 0, "1/(sqrt(u - 1)*sqrt(u + 1))", "1: 0; inf: inf"},
      {"atanh", 1, 1, -1, "1/(1 - u^2)", "0: 0; 1: pole"},
      {"acoth", 1, 1, -1, "1/(1 - u^2)", "1: pole; inf: 0"},
      {"asech", 1, 1, 0, "-1/(u^2*sqrt(1/u - 1)*sqrt(1/u + 1))", "0: pole; 1: 0"},
      {"acsch", 1, 1, -1, "-1/(u^2*sqrt(1 + 1/u^2))", "0: pole; inf: 0"},
      {"factorial", 1, 1, 0, "factorial(u)*digamma(u + 1)", "inf: inf"},
      {"binomial", 2, 2, 0,
       "binomial(u, v)*(digamma(u + 1) - digamma(u - v + 1)); binomial(u, v)*(digamma(u - v + 1) - digamma(v + 1))"},
      {"harmonic", 1, 1, 0, "polygamma(1, u + 1)", "inf: inf"},
      {"fibonacci"},
      {"gamma", 1, 1, 0, "gamma(u)*digamma(u)", "inf: inf"},
      {"loggamma", 1, 1, 0, "digamma(u)", "0: pole; 1: 0; 2: 0; inf: inf"},
      {"digamma", 1, 1, 0, "polygamma(1, u)", "inf: inf"},
      {"polygamma", 2, 2, 0, "?; polygamma(u + 1, v)"},
      {"beta", 2, 2, 0, "beta(u, v)*(digamma(u) - digamma(u + v)); beta(u, v)*(digamma(v) - digamma(u + v))"},
      {"uppergamma", 2, 2, 0, "?; -v^(u - 1)*exp(-v)"},
      {"lowergamma", 2, 2, 0, "?; v^(u - 1)*exp(-v)"},
      {"zeta", 1, 2, 0, "?; -u*zeta(u + 1, v)", "1: pole; inf: 1"},
      {"polylog", 2, 2, 0, "?; polylog(u - 1, v)/v"},
      {"erf", 1, 1, -1, "2*exp(-u^2)/sqrt(pi)", "0: 0; inf: 1"},
      {"erfc", 1, 1, 0, "-2*exp(-u^2)/sqrt(pi)", "0: 1; inf: 0; -inf: 2"},
      {"erfi", 1, 1, -1, "2*exp(u^2)/sqrt(pi)", "0: 0; inf: inf"},
      {"Ei", 1, 1, 0, "exp(u)/u", "0: pole; inf: inf; -inf: 0"},
      {"expint", 2, 2, 0, "?; -expint(u - 1, v)"},
      {"li", 1, 1, 0, "1/log(u)", "0: 0; 1: pole; inf: inf"},
      {"Si", 1, 1, -1, "sin(u)/u", "0: 0; inf: pi/2"},
      {"Ci", 1, 1, 0, "cos(u)/u", "0: pole; inf: 0"},
      {"Shi", 1, 1, -1, "sinh(u)/u", "0: 0; inf: inf"},
      {"Chi", 1, 1, 0, "cosh(u)/u", "0: pole; inf: inf"},
      {"fresnels", 1, 1, -1, "sin(pi*u^2/2)", "0: 0; inf: 1/2"},
      {"fresnelc", 1, 1, -1, "cos(pi*u^2/2)", "0: 0; inf: 1/2"},
      {"lambertw", 1, 2, 0, "exp(-lambertw(u))/(1 + lambertw(u))", "0: 0; e: 1; -1/e: -1; inf: inf"},
      {"besselj", 2, 2, 0, "?; (besselj(u - 1, v) - besselj(u + 1, v))/2"},
      {"bessely", 2, 2, 0, "?; (bessely(u - 1, v) - bessely(u + 1, v))/2"},
      {"besseli", 2, 2, 0, "?; (besseli(u - 1, v) + besseli(u + 1, v))/2"},
      {"besselk", 2, 2, 0, "?; -(besselk(u - 1, v) + besselk(u + 1, v))/2"},
      {"airyai", 1, 1, 0,
       "u^2*hyper([], [5/3], u^3/9)/(2*3^(2/3)*gamma(2/3)) - hyper([], [1/3], u^3/9)/(3^(1/3)*gamma(1/3))",
       "0: 1/(3^(2/3)*gamma(2/3)); inf: 0; -inf: 0"},
      {"airybi", 1, 1, 0,
       "u^2*hyper([], [5/3], u^3/9)/(2*3^(1/6)*gamma(2/3)) + 3^(1/6)*hyper([], [1/3], u^3/9)/gamma(1/3)",
       "0: 1/(3^(1/6)*gamma(2/3)); inf: inf; -inf: 0"},
      {"elliptic_k", 1, 1, 0, "(elliptic_e(u) - (1 - u)*elliptic_k(u))/(2*u*(1 - u))", "0: pi/2; 1: pole"},
      {"elliptic_e", 1, 2, 0, "(elliptic_e(u) - elliptic_k(u))/(2*u)", "0: pi/2; 1: 1"},
      {"elliptic_f", 2, 2, 0, "1/sqrt(1 - v*sin(u)^2)"},
      {"elliptic_pi", 2, 3, 0, "?; 1/((1 - u*sin(v)^2)*sqrt(1 - w*sin(v)^2))"},
      {"hyper", 3, 3},
      {"piecewise", 1, kAny},
      {"O"},
      {"root_of", 2, 2},
  };
  return functions;
}

const Function* find_function(std::string_view name) {
  static const auto index = [] {
    std::unordered_map<std::string_view, const Function*> by_name;
    for (const Function& function : all_functions()) by_name[function.name] = &function;
    return by_name;
  }();
  const auto found = index.find(name);
  return found == index.end() ? nullptr : found->second;
}

Expr call(std::string_view name, Exprs args) {
  if (name == "and" || name == "or") return connective(name, args);
  if (name == "not" && args.size() == 1) return negation(args[0]);
  if (const Function* function = find_function(name)) {
    check_arguments(*function, args);
    if (function->parity != 0 && looks_negative(args[0])) return function->parity * call(name, {-args[0]});
    std::optional<Expr> value;
    if (args.size() == 1) value = listed_value(*function, args[0]);
    if (!value) value = circular_value(name, args[0]);
    if (!value) value = inverse_circular_value(name, args);
    if (!value) value = elementary_value(name, args);
    if (!value) value = special_value(name, args);
    if (value) return *value;
  }
  return Expr::node(Kind::call, std::move(args), std::string(name));
}

}  // namespace reckon
