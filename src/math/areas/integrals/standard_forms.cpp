#include "math/areas/integrals/standard_forms.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"

namespace reckon {
namespace {

Expr in_powers_of_e(const Expr& f) { return in_exponentials(in_sines_and_cosines(f), "sinh cosh sin cos"); }

std::optional<Integral> narrowed_once(const Integral& integral, CasePremises& premises) {
  const auto& [f, x, low, high] = integral;
  for (const Expr& factor : low == 0 && high == infinity() ? factors_of(f) : Exprs()) {
    const auto line = factor.is_call("heaviside") ? slope_and_offset(factor[0], x) : std::nullopt;
    if (!line || premises.sign(line->second / line->first) >= 0) continue;
    const Expr edge = -line->second / line->first;
    return premises.sign(line->first) > 0 ? Integral{f / factor, x, edge, high} : Integral{f / factor, x, low, edge};
  }
  if (high == 0 && low != 0 && !is_infinite(low)) return reversed(integral);
  if (low == -high && low != 0 && !is_infinite(high)) {
    const Expr even = expand(f + substitute(f, x, -x));
    return Integral{rewrite_up(even,
                               [&x](const Expr& e) {
                                 return e.is_exp() && substitute(e[1], x, -x) == -e[1]
                                            ? call("cosh", {e[1]}) + call("sinh", {e[1]})
                                            : e;
                               }),
                    x, 0, high};
  }
  if (low != 0 || (high != pi() && high != 2 * pi()) || !has_call(f, kCircular)) return std::nullopt;
  return Integral{substitute(f, x, x + high / 2), x, -high / 2, high / 2};
}

}  // namespace

std::vector<Integral> standard_forms(const Integral& integral, CasePremises& premises) {
  const auto& [f, x, low, high] = integral;
  const Expr t = Expr::symbol(x.name(), kPositive);
  std::vector<Integral> forms;
  const auto change = [&](const Expr& g, const Expr& place, const Expr& slope, const Expr& end) {
    forms.push_back({substitute(g, integral.x, place) * slope, t, 0, end});
  };
  const auto has_exponentials = has_call(f, kHyperbolic) || any_part(f, &Expr::is_exp);
  if (is_infinite(low) && is_infinite(high)) {
    const int sign = premises.sign(high);
    if (has_exponentials) change(in_powers_of_e(f), log(t), sign / t, infinity());
    change(f + substitute(f, x, -x), t, sign, infinity());
  } else if (is_infinite(low)) {
    return standard_forms(reversed(integral), premises);
  } else if (is_infinite(high)) {
    const int sign = premises.sign(high);
    if (low == 0 && has_exponentials && substitute(f, x, -x) == f)
      change(in_powers_of_e(f), log(t), sign / (2 * t), infinity());
    change(f, low + sign * t, sign, infinity());
    if (has_exponentials) change(f, low - sign * log(t), sign / t, 1);
    if (!(sign * low).known(kPositive)) return forms;
    change(f, low / t, low / (t * t), 1);
    change(f, low * exp(t), low * exp(t), infinity());
  } else if (low == 0 && high == pi() / 2 && has_call(f, kCircular)) {
    const Expr angle = fresh_symbol();
    const Expr plain = expand_angles(in_sines_and_cosines(f));
    for (const auto& [own, other] : {std::pair(sin(x), cos(x)), std::pair(cos(x), sin(x))}) {
      const Expr g = substitute(plain, {{own, t}, {other, sqrt(1 - t * t)}, {x, angle}});
      if (!contains(g, angle)) forms.push_back({g / sqrt(1 - t * t), t, 0, 1});
    }
  } else {
    if (!premises.is_real(low) || !premises.is_real(high)) return forms;
    change(f, low + (high - low) * t, high - low, 1);
    if (low == 0) change(f, high * exp(-t), high * exp(-t), infinity());
  }
  return forms;
}

Integral narrowed(const Integral& integral, CasePremises& premises) {
  const std::optional<Integral> next = narrowed_once(integral, premises);
  return next ? narrowed({expand(next->f), next->x, next->low, next->high}, premises) : integral;
}

}  // namespace reckon
