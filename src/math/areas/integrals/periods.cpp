// If f(x + k*P) is r^k times a polynomial in the whole number k, then the integrals over the periods have a sum in
// closed form. The integral from 0 to y is that sum up to n = floor(y/P), and one over the rest, y - n*P. This holds
// for negative y too, since the sum telescopes.
#include "math/areas/integrals/periods.h"

#include "math/areas/mellin/laurent.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kFewPeriods = 16;  // So many are taken one by one, which the kernel can follow.

// f(x + k*period) is exp(rate*k*period) times the sum of parts[j]*k^j.
struct Repetition {
  Expr period;
  Expr rate;
  Exprs parts;
};

// Without one of these an antiderivative has no jumps, and does as well.
bool has_repeating_breaks(const Expr& f, const Expr& x) {
  return any_part(f, [&x](const Expr& e) {
    if (!contains(e, x)) return false;
    if (e.is_among("floor ceil mod")) return true;
    const bool may_break = e.is_among("abs sign heaviside min max piecewise") ||
                           (e.is(Kind::pow) && e[0].has_symbols() && !e[1].known(kInteger | kPositive));
    return may_break && any_part(e, [&x](const Expr& part) { return part.is_among(kCircular) && contains(part, x); });
  });
}

Expr with_whole_terms_outside(std::string_view rounding, const Expr& u) {
  Exprs whole;
  Exprs others;
  for (const Expr& term : terms_of(expand(u))) (term.known(kInteger) ? whole : others).push_back(term);
  return add(whole) + call(rounding, {add(others)});
}

Expr moved_by(const Expr& f, const Expr& x, const Expr& shift) {
  return rewrite_up(substitute(f, x, x + shift), [](const Expr& e) {
    if (e.is_call("mod")) return e[0] - e[1] * with_whole_terms_outside("floor", e[0] / e[1]);
    if (e.is_call("abs")) {
      const auto is_unit = [](const Expr& factor) { return factor.is(Kind::pow) && factor[0] == -1; };
      Exprs factors = factors_of(e[0]);
      std::erase_if(factors, [&](const Expr& factor) { return is_unit(factor) && factor[1].known(kInteger); });
      return abs(mul(factors));
    }
    if (e.is_among("floor ceil")) return with_whole_terms_outside(e.name(), e[0]);
    return e.is_among(kCircular) ? call(e.name(), {expand(e[0])}) : e;
  });
}

std::optional<Repetition> repetition_of(const Expr& f, const Expr& x, CasePremises& premises) {
  const std::optional<Expr> period = common_period(f, x, premises);
  if (!period) return std::nullopt;
  Expr growth = 1;
  Expr rate = 0;
  for (const Expr& factor : factors_of(f)) {
    const auto line = factor.is_exp() ? slope_and_offset(factor[1], x) : std::nullopt;
    if (line) std::tie(growth, rate) = std::pair(factor, line->first);
  }
  const Expr k = fresh_symbol(kInteger);
  // abs(sin(x)) repeats sooner than its wave, and (-1)^floor(x) later than its step.
  for (const Expr& length : {*period / 2, *period, 2 * *period}) {
    if (const auto parts = coefficients(moved_by(f / growth, x, k * length), k))
      return Repetition{length, rate, mapped(*parts, [&growth](const Expr& part) { return growth * part; })};
  }
  return std::nullopt;
}

// The sum of k^power*ratio^k for k from 0 to below `count`.
Expr sum_over_periods(long power, const Repetition& repeats, const Expr& count, CasePremises& premises) {
  if (is_infinite(count)) premises.need_positive(-repeats.rate * premises.sign(count));
  if (repeats.rate == 0)
    return (bernoulli_polynomial(power + 1, count) - Expr(bernoulli_number(power + 1))) / (power + 1);
  const Expr step = fresh_symbol();
  const Expr geometric = (1 - (is_infinite(count) ? 0 : exp(step * count))) / (1 - exp(step));
  if (!premises.is_real(repeats.rate)) decline_case();
  premises.need_nonzero(repeats.rate);
  return substitute(derivative(geometric, step, power), step, repeats.rate * repeats.period);
}

// From 0 to `rest`, which is somewhere in the first period.
std::optional<Expr> over_part_of_period(const Integral& part, const Expr& period, CasePremises& premises) {
  const Expr& rest = part.high;
  if (!has_call(rest, "floor")) return finite_value(part, premises);
  const Expr end = fresh_symbol(kNonnegative);
  const CaseWork work{.derive = on_integral(part.x, finite_value), .variables = {part.x}, .large = premises.large()};
  const auto found =
      in_all_cases(list({part.f, 0, end}), work, premises.scope().assuming({relation("<", end, period)}));
  if (!found || !found->has_value()) return std::nullopt;
  for (const Expr& condition : found->conditions) {
    if (!condition.is_call("!=") || !premises.holds(substitute(condition, end, rest))) return std::nullopt;
  }
  return substitute(found->value, end, rest);
}

}  // namespace

std::optional<Expr> common_period(const Expr& f, const Expr& x, CasePremises& premises) {
  std::optional<Expr> common;
  for (const Expr& e : parts_where(f, [](const Expr& part) { return part.is_among(kCircular | "floor ceil mod"); })) {
    const auto line = slope_and_offset(e.is_call("mod") ? e[0] / e[1] : e[0], x);
    if (!line) continue;
    const Expr own = premises.sign(line->first) * (e.is_among(kCircular) ? 2 * pi() : 1) / line->first;
    const Expr ratio = cancel(own / common.value_or(own));
    if (!ratio.is_number()) return std::nullopt;
    common = common.value_or(own) * ratio.value().get_num();
  }
  return common;
}

std::optional<Expr> by_periods(const Integral& integral, CasePremises& premises) {
  const auto& [f, x, low, high] = integral;
  const auto repeats = has_repeating_breaks(f, x) ? repetition_of(f, x, premises) : std::nullopt;
  if (!repeats) return std::nullopt;
  const Expr& period = repeats->period;
  const Expr span = integral.range().is_finite() ? cancel((high - low) / period) : infinity();
  if ((kFewPeriods - abs(span)).known(kPositive) && !(low / period).has_symbols()) return std::nullopt;
  Exprs terms;
  for (long power = 0; power < std::ssize(repeats->parts); ++power) {
    const Expr& part = repeats->parts[power];
    const std::optional<Expr> once = finite_value({part, x, 0, period}, premises);
    if (!once) return std::nullopt;
    for (const auto& [end, sign] : {std::pair(high, 1), {low, -1}}) {
      if (!premises.is_real(end)) return std::nullopt;
      const Expr count = is_infinite(end) ? end : round_constants(call("floor", {expand(end / period)}));
      terms.push_back(sign * *once * sum_over_periods(power, *repeats, count, premises));
      const auto rest = is_infinite(end)
                            ? Expr(0)
                            : over_part_of_period({part, x, 0, expand(end - count * period)}, period, premises);
      if (!rest) return std::nullopt;
      if (*rest != 0) terms.push_back(sign * pow(count, power) * exp(repeats->rate * period * count) * *rest);
    }
  }
  return tidy(add(terms));
}

}  // namespace reckon
