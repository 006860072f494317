// Writes the integrand in each chart that suits its divisors and roots, and takes the one in which it is simplest.
#include "math/integrands/waves/methods.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/waves/frequencies.h"
#include "math/integrands/waves/monomials.h"
#include "math/integrands/waves/reciprocals.h"
#include "math/integrands/waves/routes.h"
#include "math/integrands/waves/short_sums.h"
#include "math/integrands/waves/zeros.h"

namespace reckon::wave_family {
namespace {

// The best come first.
enum class Route : std::uint8_t {
  linear_poles,
  higher_poles,
  linear_poles_over_w,
  no_true_root,
  square_roots,
  one_power,
  powers,
  none
};

constexpr size_t kMostChartsTried = 2;  // What fails in two is the same problem in a third.

bool has_linear_square_roots(const Piece& piece) {
  const Exprs bases = branching_bases(piece);
  return piece.is_square_root && !bases.empty() && bases.size() <= 2 &&
         std::ranges::all_of(bases, [&piece](const Expr& base) { return piece.degree(base) == 1; });
}

// Whether the roots are a rational function of s and c, up to a factor that is constant on each interval.
bool has_no_true_root(const Piece& piece) {
  const Exprs bases = branching_bases(piece);
  return bases.empty() ||
         (bases.size() == piece.square.powers.size() && std::ranges::all_of(bases, [&piece](const Expr& base) {
            return piece.square.powers.contains(base) && (2 * piece.roots.exponent_of(base)).is_integer();
          }));
}

Route route_of(const Piece& piece, bool has_radicals) {
  const bool is_rational = is_rational_function(piece.whole.without_scale(), piece.chart.t);
  if (is_rational && !has_radicals) {
    if (has_linear_poles(piece.over_w(), piece, true))
      return piece.radical == 1 ? Route::linear_poles : Route::linear_poles_over_w;
    return piece.radical == 1 ? Route::higher_poles : Route::none;
  }
  if (is_rational && has_no_true_root(piece)) return Route::no_true_root;
  const Exprs bases = branching_bases(piece);
  if (is_rational && has_linear_square_roots(piece) &&
      (bases.size() == 1 || has_linear_poles(piece.whole, piece, false)))
    return Route::square_roots;
  return bases.empty() || (bases.size() == 1 && piece.degree(bases[0]) == 1) ? Route::one_power : Route::powers;
}

// Real forms of the poles at t^2 = -1 have nested roots, which are short only for one root with a numeric zero.
bool is_shorter_with_i(const Piece& piece) {
  if (!has_linear_square_roots(piece) || has_linear_poles(piece.whole, piece, false) ||
      !has_linear_poles(piece.whole, piece, true))
    return false;
  const Exprs bases = branching_bases(piece);
  const auto [slope, offset] = line_in(bases[0], piece.chart.t);
  return bases.size() == 2 || cancel(offset / slope).has_symbols();
}

// A root that had to be taken apart is worse than one more root. So is that of w^2 in a secant, since Gauss's function
// would then be on its cut. A factor in front only breaks ties.
long cost_of_roots(const Piece& piece, Route route) {
  constexpr long kRoot = 4;
  constexpr long kMisfit = 5;
  constexpr long kRootInSecant = 6;
  const bool has_factor = contains(piece.spelled(piece.radical / piece.roots.without_scale()), piece.problem.x);
  long cost = kMisfit * piece.misfits + (has_factor ? 1 : 0);
  if (route == Route::square_roots) return cost;
  const PowerProduct roots = piece.with_square(piece.roots);
  for (const auto& [base, exponent] : roots.powers) {
    if (!exponent.is_integer()) cost += piece.chart.is_secant && base == piece.chart.square ? kRootInSecant : kRoot;
  }
  return cost;
}

struct Plan {
  std::vector<std::pair<Piece, Route>> pieces;
  Route worst = Route::linear_poles;
  long roots = 0;   // How many there are, and how badly they fit the chart.
  long degree = 0;  // Of the rational part.

  auto cost() const { return std::tuple(worst, roots, pieces.size(), degree); }
};

Plan plan_for(const Charted& charted, const Chart& chart, const Problem& problem, bool has_i) {
  Plan plan;
  for (const Graded& part : charted.parts) {
    std::optional<Piece> piece(std::in_place, problem, chart, charted.radicals, part, has_i);
    if (!charted.radicals.empty() && is_shorter_with_i(*piece))
      piece.emplace(problem, chart, charted.radicals, part, true);
    const Route route = route_of(*piece, !charted.radicals.empty());
    plan.worst = std::max(plan.worst, route);
    for (const auto& [base, exponent] : piece->whole.powers)
      plan.degree += std::abs(piece->degree(base) * exponent.small_integer().value_or(1));
    if (route >= Route::square_roots) plan.roots += cost_of_roots(*piece, route);
    plan.pieces.emplace_back(*std::move(piece), route);
  }
  return plan;
}

Expr form_of(const PowerProduct& f, const Expr& odd_part, const Piece& piece) {
  const Chart& chart = piece.chart;
  const Substitution back = {{chart.square, pow(chart.other, 2)}, {chart.t, chart.value}};
  return substitute(piece.with_square(f).value(), back) * odd_part * chart.slope;
}

// abs(sin(u))^3*csc(u)^3 is sign(sin(u)).
Expr with_signs_for_bars(const Expr& product) {
  Exprs signs;
  Exprs rest = factors_of(product);
  for (Expr& factor : rest) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!base.is_call("abs") || !exponent.is_integer() || !base[0].known(kReal)) continue;
    signs.push_back(call("sign", base.args()));  // An even power would have lost its bars.
    factor = pow(base[0], exponent);
  }
  return signs.empty() ? product : mul(signs) * with_tangents(in_sines_and_cosines(mul(rest)));
}

std::optional<Expr> without_roots(const Piece& piece) {
  PowerProduct taken_out = piece.roots.whole_part();
  const Expr odd_part = branching_bases(piece).empty() ? 1 : piece.chart.other;
  const Expr constant = with_signs_for_bars(piece.spelled(piece.radical / (taken_out.without_scale() * odd_part)));
  taken_out.multiply(piece.whole);
  const Expr scale = std::exchange(taken_out.scale, 1);
  const std::optional<Expr> found = integral_by_angle(form_of(taken_out, odd_part, piece), piece.problem);
  return found ? std::optional(mul({scale, constant, *found})) : std::nullopt;
}

// It is better not to multiply out a high power.
bool has_power_of_sum(const PowerProduct& f) {
  return std::ranges::any_of(
      f.powers, [](const auto& power) { return power.first.is(Kind::add) && (power.second - 1).known(kPositive); });
}

std::optional<Expr> integral_of_piece(const Piece& piece, Route route) {
  switch (route) {
    case Route::linear_poles_over_w:
      return integral_of_rational_piece(piece);
    case Route::linear_poles: {
      const auto by_powers = has_power_of_sum(piece.whole) ? integral_by_substitution(piece) : std::nullopt;
      const Expr by_poles = integral_of_rational_piece(piece);
      return shortest_of({by_poles, by_powers.value_or(by_poles)});
    }
    case Route::no_true_root:
      return without_roots(piece);
    case Route::square_roots:
      return integral_of_square_roots(piece);
    case Route::none:  // Alone it has one more symmetry than the whole had.
      return integral_by_angle(form_of(piece.whole, piece.radical, piece), piece.problem);
    default:
      return integral_by_substitution(piece);
  }
}

std::optional<Expr> carried_out(const Plan& plan) {
  Exprs parts;
  for (const auto& [piece, route] : plan.pieces) {
    const std::optional<Expr> found = integral_of_piece(piece, route);
    if (!found) return std::nullopt;
    parts.push_back(*found);
  }
  return add(parts);
}

std::optional<Expr> by_charts(const Expr& form, const Problem& problem, bool has_roots, bool may_split) {
  const std::vector<Chart> charts = charts_for(form, problem, has_roots);
  std::vector<Plan> plans;
  for (const Chart& chart : charts) {
    const std::optional<Charted> charted = in_chart(form, chart, problem);
    if (!charted || (!may_split && charted->parts.size() > 1)) continue;
    Plan plan = plan_for(*charted, chart, problem, contains(form, imaginary_unit()));
    const bool is_stuck =
        std::ranges::all_of(plan.pieces, [](const auto& piece) { return piece.second == Route::none; });
    if (!is_stuck) plans.push_back(std::move(plan));
  }
  std::ranges::stable_sort(plans, {}, &Plan::cost);
  for (size_t i = 0; i < std::min(plans.size(), kMostChartsTried); ++i) {
    if (auto found = carried_out(plans[i])) return found;
  }
  return std::nullopt;
}

std::optional<Expr> by_half_angle(const Expr& form, const Problem& problem) {
  const Chart chart = half_angle_chart(problem);
  const Charted charted = in_chart(form, chart, problem).value();
  return integral_by_substitution(Piece(problem, chart, {}, charted.parts[0], false));
}

// abs(u) is the root of u^2, and stays so while u is in s and c.
Expr with_roots_for_bars(const Expr& f, const WaveForm& waves) {
  return rewrite_up(f, [&waves](const Expr& e) {
    return e.is_call("abs") && (contains(e, waves.s) || contains(e, waves.c)) && waves.in_waves(e[0]).known(kReal)
               ? sqrt(pow(e[0], 2))
               : e;
  });
}

std::optional<Expr> by_one_angle(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<WaveForm> waves = wave_form(f, x);
  if (!waves || contains(waves->form, x)) return std::nullopt;
  const Expr form = with_roots_for_bars(waves->form, *waves);
  const auto is_foreign = [&waves](const Expr& e) {
    const auto varies = [&waves](const Expr& part) { return contains(part, waves->s) || contains(part, waves->c); };
    if (!e.is(Kind::pow)) return e.is(Kind::call) && varies(e);
    return e[1].is_number() ? ::abs(e[1].value()) > kHighestWavePower && varies(e) : varies(e[1]);
  };
  if (any_part(form, is_foreign)) return std::nullopt;
  const std::optional<Expr> found = integral_by_angle(form, {*waves, x, integrator});
  if (!found || waves->rate.is_number()) return found ? std::optional(*found / waves->rate) : std::nullopt;
  Exprs straight;
  Exprs periodic;
  for (const Expr& term : terms_of(*found))
    (split_free_factor(term, x).second == x ? straight : periodic).push_back(term);
  return add(straight) / waves->rate + add(periodic) / waves->rate;
}

}  // namespace

std::optional<Expr> integral_by_angle(const Expr& form, const Problem& problem) {
  if (is_polynomial_in_waves(form, problem)) {
    const Expr by_terms = integral_of_polynomial(form, problem);
    const bool has_sum_as_factor = !form.is(Kind::add) && any_part(form, [](const Expr& e) { return e.is(Kind::add); });
    return shortest_of(
        {by_terms, (has_sum_as_factor ? by_charts(form, problem, false, false) : std::nullopt).value_or(by_terms)});
  }
  const auto below = form.is(Kind::pow) && form[1] == -1 ? as_linear_wave(form[0], problem) : std::nullopt;
  if (below && below->gap(problem.sign) != 0) return integral_of_reciprocal(*below, problem);
  const bool has_roots = !is_rational_function(form, problem.s) || !is_rational_function(form, problem.c);
  if (auto found = by_charts(form, problem, has_roots, true)) return found;
  if (has_roots) return std::nullopt;
  if (auto found = integral_by_zeros(form, problem)) return found;
  return by_half_angle(form, problem);
}

}  // namespace reckon::wave_family

namespace reckon {

std::optional<Expr> by_wave_family(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<Expr> by_sums = wave_family::integral_of_frequencies(f, x);
  // About one wave for each in the integrand is what a table gives.
  if (by_sums && printed_size(*by_sums) <= 2 * printed_size(f)) return by_sums;
  const std::optional<Expr> by_powers = wave_family::by_one_angle(f, x, integrator);
  return by_sums && by_powers ? shortest_of({*by_sums, *by_powers}) : by_sums ? by_sums : by_powers;
}

}  // namespace reckon
