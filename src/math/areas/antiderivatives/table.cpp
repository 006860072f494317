// Sums of constant multiples of the textbook's basic integrals, with a linear inside.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

std::optional<Expr> of_function(const std::string& name, const Expr& power, const Expr& u) {
  static const std::map<std::string, std::string_view> integrals = {{"sin", "-cos(u)"},
                                                                    {"cos", "sin(u)"},
                                                                    {"tan", "-log(cos(u))"},
                                                                    {"cot", "log(sin(u))"},
                                                                    {"sec", "log(sec(u) + tan(u))"},
                                                                    {"csc", "-log(csc(u) + cot(u))"},
                                                                    {"sec^2", "tan(u)"},
                                                                    {"csc^2", "-cot(u)"},
                                                                    {"cos^-2", "tan(u)"},
                                                                    {"sin^-2", "-cot(u)"},
                                                                    {"sinh", "cosh(u)"},
                                                                    {"cosh", "sinh(u)"},
                                                                    {"tanh", "log(cosh(u))"},
                                                                    {"coth", "log(sinh(u))"},
                                                                    {"sech^2", "tanh(u)"},
                                                                    {"csch^2", "-coth(u)"},
                                                                    {"log", "u*log(u) - u"},
                                                                    {"log^-1", "li(u)"},
                                                                    {"abs", "u*abs(u)/2"},
                                                                    {"sign", "abs(u)"},
                                                                    {"heaviside", "u*heaviside(u)"},
                                                                    {"floor", "floor(u)*(2*u - floor(u) - 1)/2"},
                                                                    {"ceil", "ceil(u)*(2*u - ceil(u) + 1)/2"},
                                                                    {"cbrt", "3*u*cbrt(u)/4"},
                                                                    {"digamma", "loggamma(u)"}};
  const auto found = integrals.find(power == 1 ? name : name + "^" + power.value().get_str());
  return found == integrals.end() ? std::nullopt : std::optional(formula(found->second, {u}));
}

std::optional<Expr> of_gaussian(const Expr& exponent, const Expr& x) {
  const std::optional<Exprs> c = coefficients(exponent, x);
  if (!c || c->size() != 3 || !(*c)[2].known(kNegative)) return std::nullopt;
  const Expr root = sqrt(-(*c)[2]);
  return formula("sqrt(pi)*exp(u)*erf(v)/(2*w)",
                 {expand(formula("u - v^2/(4*w)", *c)), expand(root * x - (*c)[1] / (2 * root)), root});
}

std::optional<Expr> of_factor(const Expr& g, const Expr& x) {
  if (g == 1) return x;
  const auto [base, exponent] = base_and_exponent(g);
  if (!contains(base, x)) {
    const auto line = slope_and_offset(exponent, x);
    if (line) return g / (line->first * log(base));
    return g.is_exp() ? of_gaussian(exponent, x) : std::nullopt;
  }
  const bool is_function = base.is(Kind::call) && base.size() == 1 && exponent.is_integer();
  const auto line = contains(exponent, x) ? std::nullopt : slope_and_offset(is_function ? base[0] : base, x);
  if (!line) return std::nullopt;
  if (!is_function) return (exponent == -1 ? log(base) : pow(base, exponent + 1) / (exponent + 1)) / line->first;
  const auto found = of_function(base.name(), exponent, base[0]);
  return found ? std::optional(*found / line->first) : std::nullopt;
}

std::optional<Expr> of_sum(const Expr& f, const Expr& x) {
  Exprs terms;
  for (const Expr& term : terms_of(f)) {
    const auto [coefficient, g] = split_free_factor(term, x);
    const auto found = g.is(Kind::add) ? of_sum(g, x) : of_factor(g, x);
    if (!found) return std::nullopt;
    terms.push_back(coefficient * *found);
  }
  return add(terms);
}

// What is left when all else is multiplied out should be powers of x, or exponentials with a parameter as their base.
bool resists_expansion(const Expr& e, const Expr& x) {
  constexpr long kHighestPowerOfSum = 8;  // A higher one reads better after a substitution.
  if (!e.is(Kind::pow)) return e.is(Kind::call);
  if (e[0] == x || (e[0].has_symbols() && !contains(e[0], x))) return false;
  return !e[1].is_integer() || e[1].value() < 1 || e[1].value() > kHighestPowerOfSum;
}

}  // namespace

std::optional<Expr> from_table(const Expr& f, const Expr& x) { return of_sum(f, x); }

std::optional<Expr> by_table(const Expr& f, const Expr& x, Search& search) {
  std::optional<Expr> found = of_sum(f, x);
  if (!found && !any_part(f, [&x](const Expr& e) { return contains(e, x) && resists_expansion(e, x); }))
    found = of_sum(expand(f), x);
  return search.offer(f, x, found);
}

}  // namespace reckon
