// Integrals over (0, inf) from the Laplace transforms of the basic functions, with the rules for shifts, delays and
// powers of t. Each rule asks for the conditions under which its own integral converges.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/exponential_terms.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// Past these, the transform would be too long to read or to check.
constexpr long kHighestPowerOfTime = 50;
constexpr size_t kHeaviestSumOfWaves = 300;

// Of the function at v*t + w, or where no w is shown at v*t with v > 0. s is u, and the order is p.
struct BasicTransform {
  std::string_view formula;
  bool grows = false;  // As exp(abs(v)*t). The others grow more slowly than any exponential.
};

std::optional<BasicTransform> basic_transform(const Expr& g) {
  static const std::map<std::string, BasicTransform> known = {
      {"sin", {"(v*cos(w) + u*sin(w))/(u^2 + v^2)"}},
      {"cos", {"(u*cos(w) - v*sin(w))/(u^2 + v^2)"}},
      {"sinh", {"(v*cosh(w) + u*sinh(w))/(u^2 - v^2)", true}},
      {"cosh", {"(u*cosh(w) + v*sinh(w))/(u^2 - v^2)", true}},
      {"log", {"(log(v/u) - euler_gamma)/u"}},
      {"erf", {"exp(u^2/(4*v^2))*erfc(u/(2*v))/u"}},
      {"Si", {"atan(v/u)/u"}},
      {"Ci", {"-log(1 + u^2/v^2)/(2*u)"}},
      {"Shi", {"atanh(v/u)/u", true}},
      {"Chi", {"-log(u^2/v^2 - 1)/(2*u)", true}},
      {"besselj", {"v^p/((u + sqrt(u^2 + v^2))^p*sqrt(u^2 + v^2))"}},
      {"besseli", {"v^p/((u + sqrt(u^2 - v^2))^p*sqrt(u^2 - v^2))", true}}};
  const auto row = g.is(Kind::call) ? known.find(g.name()) : known.end();
  return row == known.end() ? std::nullopt : std::optional(row->second);
}

class ForwardRules {
 public:
  ForwardRules(Expr t, Expr s, CasePremises& premises) : t_(std::move(t)), s_(std::move(s)), premises_(premises) {}

  std::optional<Expr> of(const Expr& f) {
    Exprs terms;
    for (const Expr& term : terms_of(expand(f))) {
      auto found = of_term(term);
      const Expr summed = found ? term : products_to_sums(term);
      if (summed != term && summed.weight() < kHeaviestSumOfWaves && summed.is(Kind::add) &&
          std::ranges::all_of(summed.args(), [this](const Expr& part) { return of_term(part).has_value(); }))
        found = of(summed);
      if (!found) return std::nullopt;
      terms.push_back(*found);
    }
    return add(terms);
  }

 private:
  void need_positive_real_part(const Expr& e) { premises_.need_positive(premises_.is_real(e) ? e : call("re", {e})); }

  // A step at t = a delays what follows it.
  std::optional<Expr> after_step(const Expr& term, const Expr& step) {
    const auto line = slope_and_offset(step[0], t_);
    if (!line) return std::nullopt;
    const Expr start = -line->second / line->first;
    const Expr rest = term / step;
    if (premises_.sign(line->first) < 0) return of(rest - rest * call("heaviside", {t_ - start}));
    if (start.known(kNonpositive) || premises_.sign(start) <= 0) return of(rest);
    const auto later = of(substitute(rest, t_, t_ + start));
    return later ? std::optional(exp(-start * s_) * *later) : std::nullopt;
  }

  std::optional<Expr> of_term(const Expr& whole) {
    for (const Expr& factor : factors_of(whole)) {
      if (factor.is_call("heaviside") && contains(factor, t_)) return after_step(whole, factor);
    }
    const ExponentialTerm term(whole, t_);
    const Expr damping = s_ - term.rate;
    if (term.rest == 1) {
      need_positive_real_part(term.power + 1);
      if (!premises_.large()) need_positive_real_part(damping);
      return term.coefficient * formula("gamma(u + 1)/v^(u + 1)", {term.power, damping});
    }
    const std::optional<BasicTransform> basic = basic_transform(term.rest);
    const auto line = basic ? slope_and_offset(term.rest.args().back(), t_) : std::nullopt;
    const long n = term.power.small_integer().value_or(-1);
    if (!basic || !line || n < 0 || n > kHighestPowerOfTime) return std::nullopt;
    const auto& [speed, phase] = *line;
    const Expr order = term.rest.size() > 1 ? term.rest[0] : 0;
    if (!term.rest.is_among("sin cos sinh cosh")) {
      if (phase != 0 || contains(order, t_)) return std::nullopt;
      premises_.need_positive(order + 1);
      if (term.rest.size() == 1 || !order.known(kInteger)) premises_.need_positive(speed);
    }
    if (!premises_.large()) {
      if (!premises_.is_real(speed)) return std::nullopt;
      premises_.need_positive(damping - (basic->grows ? premises_.sign(speed) * speed : 0));
    }
    const Expr u = fresh_symbol();
    const Expr base = formula(basic->formula, {u, speed, phase, order});
    return term.coefficient * substitute(factored(pow(-1, n) * derivative(base, u, n)), u, damping);
  }

  Expr t_;
  Expr s_;
  CasePremises& premises_;
};

}  // namespace

std::optional<Expr> by_laplace_rules(const Integral& integral, CasePremises& premises) {
  if (integral.low != 0 || integral.high != infinity()) return std::nullopt;
  std::optional<Expr> value = ForwardRules(integral.x, 0, premises).of(integral.f);
  if (value) premises.need_value(*value, integral.f, integral.x);
  return value;
}

}  // namespace reckon
