// A shift or a reflection keeps the mean, so it is 0 if the function and some such images add up to 0. A function that
// is a polynomial between the jumps of its sawteeth is integrated exactly.
#include "math/asymptotics/periodic_means.h"

#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

constexpr long kMostCellsOfPeriod = 64;  // Each takes an expansion.

// Of a function of s with the period 1.
std::optional<Expr> mean_by_cells(Expr p, const Expr& s) {
  const auto is_saw = [&s](const Expr& e) { return e.is_call("mod") && contains(e, s); };
  const auto line_of = [&s](const Expr& saw) { return slope_and_offset(expand(saw[0] / saw[1]), s); };
  const Exprs saws = parts_where(p, is_saw);
  const auto first = saws.empty() ? std::nullopt : line_of(saws[0]);
  if (!first || !first->second.known(kReal) || !first->first.known(kReal | kNonzero)) return std::nullopt;
  p = substitute(p, s, s - first->second / first->first);  // So that one jump is at 0.
  Integer cells = 1;
  for (const Expr& saw : parts_where(p, is_saw)) {
    const auto line = contains(saw[1], s) ? std::nullopt : line_of(saw);
    if (!line || !line->first.is_integer() || !line->second.is_number()) return std::nullopt;
    cells = lcm(cells, line->first.integer() * line->second.value().get_den());
  }
  if (cells == 0 || cells > kMostCellsOfPeriod) return std::nullopt;
  const long count = cells.get_si();
  Exprs areas;
  for (long j = 0; j < count; ++j) {
    const Expr inside = rewrite_up(p, [&](const Expr& e) {
      if (!is_saw(e)) return e;
      return e[0] - e[1] * call("floor", {expand(substitute(e[0] / e[1], s, rational(2 * j + 1, 2 * count)))});
    });
    const std::optional<Exprs> polynomial = coefficients(expand_deep(inside), s);
    if (!polynomial) return std::nullopt;
    long n = 0;
    for (const Expr& c : *polynomial) {
      ++n;
      areas.push_back(c * (pow(rational(j + 1, count), n) - pow(rational(j, count), n)) / n);
    }
  }
  return add(areas);
}

}  // namespace

Exprs frequencies(const Expr& c, const Expr& phase) {
  Exprs found;
  for (const Expr& wave : parts_where(c, [](const Expr& e) { return e.is_exp() || e.is_among("sin cos mod"); })) {
    const Expr period = wave.is_call("mod") ? wave[1] : wave.is_exp() ? 2 * pi() * imaginary_unit() : 2 * pi();
    for (const Expr& term : terms_of(expand(wave[wave.is_exp() ? 1 : 0]))) {
      if (std::ranges::count(factors_of(term), phase) > 0) found.push_back(term / (phase * period));
    }
  }
  return found;
}

std::optional<Expr> period_of_phase(const Expr& c, const Expr& phase) {
  const Exprs rates = frequencies(c, phase);
  Integer turns = 1;
  for (const Expr& rate : rates) {
    const Expr ratio = rate / rates[0];
    if (!ratio.is_number()) return std::nullopt;
    turns = lcm(turns, ratio.value().get_den());
  }
  return rates.empty() ? std::nullopt : std::optional(turns / rates[0]);
}

bool has_mean_zero(const Expr& factor, const Expr& variable, const Expr& period) {
  const Expr s = fresh_symbol();  // Of either sign.
  const Expr p = substitute(factor, variable, period * s);
  if (const std::optional<Expr> mean = mean_by_cells(p, s)) return is_zero(*mean, {}) == Truth::yes;
  const Expr half = rational(1, 2);
  const Exprs images =
      mapped(Exprs{s, s + half, -s, half - s}, [&](const Expr& place) { return expand_deep(substitute(p, s, place)); });
  return std::ranges::any_of(Exprs{images[0] + images[1], images[0] + images[2], add(images)},
                             [](const Expr& total) { return is_zero(total, {}) == Truth::yes; });
}

}  // namespace reckon
