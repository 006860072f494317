// The first N terms are added in ball arithmetic. Terms that fall fast leave a tail that a far bound makes negligible.
//
// Otherwise the term is split into parts z^k*f(k) with |z| = 1 and a holomorphic f, whose tails follow from the
// differences D of f at N. For z = 1, Gregory's formula gives the integral of f from N on, plus the sum of
// G(j + 1)*D^j f, where G(j) are the coefficients of t/log(1 + t). For any other z, summing by parts m times gives z^N
// times the sum of z^j*D^j f/(1 - z)^(j + 1), if f goes to 0. Both leave at most the sum over k >= N of the largest
// m-th derivative between k and k + m, the second over |1 - z|^m. Cauchy's estimate bounds that derivative.
#include "math/areas/sums/series_enclosure.h"

#include <cmath>
#include <span>

#include "math/areas/sums/far_bounds.h"
#include "math/areas/sums/series_parts.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/germs.h"
#include "math/quadrature/integral.h"
#include "math/quadrature/tails.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kShortSeriesHead = 1L << 12;    // Cheaper than an integral.
constexpr long kLongestSeriesHead = 1L << 18;  // About a second's work.
constexpr long kMostDifferences = 1500;        // They take half the square of this in steps.
constexpr long kLongestEnclosedPeriod = 128;
constexpr long kLongestPeriodInWaves = 12;  // Each wave has its own head.
constexpr long kBitsOfFarBounds = 128;
constexpr long kSeriesGuardBits = 48;
constexpr long kMostSeriesBits = 100'000;

double log_error_of(const SeriesGoal& goal) { return goal.log_scale - static_cast<double>(goal.bits); }

struct SeriesCut {
  long head;
  long differences;
  Ball error;  // Around 0.
};

// Of the sum over the whole k from `start` on of the far term's largest size beyond k. That of 1/k^2 is below
// 1/(start - 1).
Ball far_sum_bound(const FarTerm& far, long start) {
  if (acb_is_zero(far.coefficient) != 0) return 0;
  return upper_size(far.coefficient) * scale_bound(far.scale * power_of_x(2), start) / (start - 1);
}

// The models of quadrature know more of the special functions, on the real line.
Ball modelled_sum_bound(const Expr& term, const Expr& k, long start) {
  if (!has_call(term, "besselj bessely besseli besselk airyai airybi Ei expint Si Ci uppergamma lambertw"))
    return Ball::unknown();
  const Expr x = fresh_symbol(kPositive);
  const auto size = within(kGlance, [&] { return far_size(substitute(term, k, x) * x * x, x, start); });
  return size ? size->supremum / (start - 1) : Ball::unknown();
}

std::optional<SeriesCut> negligible_tail(const Expr& term, const Expr& k, long first, long last,
                                         const SeriesGoal& goal) {
  const Precision working(kBitsOfFarBounds);
  for (long start = first; start <= last; start *= 2) {
    const std::optional<FarTerm> far = enclose_far(term, k, {start});
    const Ball bound = far ? far_sum_bound(*far, start) : modelled_sum_bound(term, k, start);
    if (bound.finite() && bound.log_size() < log_error_of(goal))
      return SeriesCut{start, 0, bound * unit_ball(far && far->coefficient.is_real())};
  }
  return std::nullopt;
}

// `gap` is |1 - z|, or 1 for Gregory's formula.
std::optional<SeriesCut> smooth_tail(const Expr& f, const Expr& k, const Ball& gap, const SeriesGoal& goal) {
  // A wide sector needs the fewest terms, and a narrow one keeps a high power from 0. A wave of sqrt(k) needs the last.
  // The widest suits few terms, and is tried only where the head grows long.
  const std::array<std::pair<Rational, Rational>, 4> regions = {{{{3, 4}, 1}, {{1, 4}, 1}, {{1, 32}, 1}, {4, {1, 2}}}};
  const Precision working(kBitsOfFarBounds);
  for (long start = 4 * kNearestFarStart; start <= kLongestSeriesHead; start *= 2) {
    for (const auto& [radius, widening] : std::span(regions).subspan(start < kShortSeriesHead / 4 ? 1 : 0)) {
      const Ball unit = Ball(radius) * gap;
      // Each difference up to this many gains something, and all of them 1.44 bits each.
      const double most = std::min<double>(unit.to_double() * std::pow(start, widening.get_d()), kMostDifferences);
      const auto far =
          2 * most > static_cast<double>(goal.bits) / 4 ? enclose_far(f, k, {start, radius, widening}) : std::nullopt;
      for (long m = 4; far && static_cast<double>(m) <= most; m += 1 + m / 4) {
        const FarTerm slope{far->coefficient * Ball::of(acb_gamma, Ball(m + 1)) / Ball::of(acb_pow_si, unit, m),
                            far->scale * power_of_x(-widening * m)};
        const Ball bound = far_sum_bound(slope, start);
        if (bound.finite() && bound.log_size() < log_error_of(goal))
          return SeriesCut{start, m, bound * unit_ball(false)};
      }
    }
  }
  return std::nullopt;
}

// The precision rises until rounding no longer matters.
Ball within_goal(const std::function<Ball()>& compute, const SeriesGoal& goal, long lost_bits) {
  for (long bits = goal.bits + kSeriesGuardBits + lost_bits;; bits *= 3) {
    const Precision working(bits);
    Ball value = compute();
    const double allowed = std::max(goal.log_scale, value.log_size()) - static_cast<double>(goal.bits);
    if ((value.finite() && value.log_radius() < allowed) ||
        3 * bits > (value.finite() ? kMostSeriesBits : 20 * goal.bits))
      return value;
  }
}

Ball turned_by(const Ball& angle, long times) { return Ball::of(acb_exp, Ball::imaginary_unit() * angle * times); }

// The turns are taken from a table for one block, since a running product of complex balls widens exponentially.
Ball head_of_series(const Expr& f, const Expr& k, const Expr& angle, long count) {
  const Ball turn = enclose(angle);
  const bool is_real_turn = angle == 0 || angle == pi();
  const auto power = [&](long j) {
    return is_real_turn ? Ball(angle == 0 || j % 2 == 0 ? 1 : -1) : turned_by(turn, j);
  };
  const long width = std::lround(std::ceil(std::sqrt(count)));
  std::vector<Ball> table;
  for (long j = 0; j < width; ++j) table.push_back(power(j));
  Ball total;
  for (long first = 0; first < count; first += width) {
    Ball block;
    for (long j = first; j < std::min(first + width, count); ++j) {
      check_effort();
      acb_addmul(block, enclose(f, {{k, j}}), table[j - first], precision());
    }
    total = total + block * power(first);
  }
  return total;
}

// D^j f at `start`, for j below the count.
std::vector<Ball> differences_at(const Expr& f, const Expr& k, long start, long count) {
  std::vector<Ball> values;
  for (long j = 0; j < count; ++j) values.push_back(enclose(f, {{k, start + j}}));
  for (long order = 1; order < count; ++order) {
    spend_steps(count / 4);
    for (long j = count - 1; j >= order; --j) acb_sub(values[j], values[j], values[j - 1], precision());
  }
  return values;
}

Ball gregory_correction(const std::vector<Ball>& differences) {
  std::vector<Ball> g = {1};
  Ball total;
  for (long n = 1; n < std::ssize(differences); ++n) {
    spend_steps(n / 2);
    Ball next;
    for (long j = 0; j < n; ++j) next = next + g[j] / ((n - j) % 2 == 0 ? j - n - 1 : n - j + 1);
    total = total + next * differences[n - 1];
    g.push_back(std::move(next));
  }
  return total;
}

Ball tail_by_parts(const std::vector<Ball>& differences, const Ball& angle, long start) {
  const Ball z = turned_by(angle, 1);
  Ball total;
  for (size_t j = differences.size(); j-- > 0;) total = (differences[j] + z * total) / (1 - z);
  return turned_by(angle, start) * total;
}

bool goes_to_zero(const Expr& f, const Expr& k, const Scope& scope) {
  const Precision working(kBitsOfFarBounds);
  const std::optional<FarTerm> far = enclose_far(f, k, {kLongestSeriesHead});
  return (far && tends_to_zero(far->scale)) || plain_limit(f, to_infinity(k), scope) == Expr(0);
}

std::optional<Ball> by_negligible_tail(const Expr& f, const Expr& k, const Expr& angle, long first, long last,
                                       const SeriesGoal& goal) {
  const std::optional<SeriesCut> cut = negligible_tail(f, k, first, last, goal);
  if (!cut) return std::nullopt;
  const Ball head = within_goal([&] { return head_of_series(f, k, angle, cut->head); }, goal, 0);
  return head + (angle == 0 ? cut->error : upper_size(cut->error) * unit_ball(false));
}

std::optional<Ball> by_differences(const Expr& f, const Expr& k, const Expr& angle, const SeriesGoal& goal,
                                   const Scope& scope) {
  const Ball gap = angle == 0 ? 1 : enclose(abs(2 * sin(angle / 2)));
  const std::optional<SeriesCut> cut = gap.positive() ? smooth_tail(f, k, gap, goal) : std::nullopt;
  if (!cut || (angle != 0 && !goes_to_zero(f, k, scope))) return std::nullopt;
  const Expr x = fresh_symbol(kPositive);
  const std::optional<Ball> integral =
      angle == 0 ? enclose_integral(substitute(f, k, x), x, cut->head, infinity(), goal.bits * 3 / 10) : Ball();
  if (!integral) return std::nullopt;
  const long lost = cut->differences * (2 + std::lround(std::max(-gap.log_size(), 0.0)));
  const Ball tail = within_goal(
      [&] {
        const std::vector<Ball> differences = differences_at(f, k, cut->head, cut->differences);
        return angle == 0 ? gregory_correction(differences) : tail_by_parts(differences, enclose(angle), cut->head);
      },
      goal, lost);
  return within_goal([&] { return head_of_series(f, k, angle, cut->head); }, goal, 0) + tail + *integral + cut->error;
}

// The f of each angle.
std::map<Expr, Expr> parts_by_angle(const Expr& term, const Expr& k) {
  std::map<Expr, Expr> parts;
  for (const SeriesPart& part : series_parts(term, k)) {
    const Expr& growth = part.ratio.growth();
    const Spiral turn(1, part.ratio.angle() + call("arg", {growth}));
    Expr& f = parts[turn.is(-1) ? pi() : turn.angle()];
    f = f + part.rational * pow(abs(growth), k) * part.kernel;
  }
  if (parts.size() == 1 && parts.contains(0)) parts[0] = term;
  return parts;
}

std::optional<Ball> by_angles(const Expr& term, const Expr& k, const SeriesGoal& goal, const Scope& scope) {
  const std::map<Expr, Expr> parts = parts_by_angle(term, k);
  Ball total;
  for (const auto& [angle, f] : parts) {
    const auto twin = angle == 0 ? parts.end() : parts.find(-angle);
    const bool has_conjugate = twin != parts.end() && expand(f + twin->second).known(kReal) &&
                               expand(imaginary_unit() * (f - twin->second)).known(kReal);
    if (has_conjugate && twin->first < angle) continue;
    std::optional<Ball> own =
        parts.size() > 1 ? by_negligible_tail(f, k, angle, kNearestFarStart, kShortSeriesHead, goal) : std::nullopt;
    if (!own) own = by_differences(f, k, angle, goal, scope);
    if (!own || !own->finite()) return std::nullopt;
    total = total + (has_conjugate ? 2 * own->real_part() : *own);
  }
  return total;
}

// binomial(a, k) alternates in the end, and log(gamma(k)) has jumps off the line. These forms are smooth.
Expr in_smooth_gammas(const Expr& term, const Expr& k) {
  return rewrite_up(term, [&k](const Expr& e) {
    if (e.is_call("log") && e[0].is_among("gamma factorial") && e[0].known(kPositive))
      return call("loggamma", {e[0].is_call("gamma") ? e[0][0] : e[0][0] + 1});
    const bool turns = e.is_call("binomial") && !contains(e[0], k) && contains(e[1], k) &&
                       e[1].known(kInteger | kNonnegative) && e[0].is_number() && !e[0].known(kInteger | kNonnegative);
    return turns ? formula("(-1)^v*gamma(v - u)/(gamma(-u)*gamma(v + 1))", e.args()) : e;
  });
}

// A wave of a ratio or a square root that rises as a line does becomes waves of that line and of a bounded rest. The
// rest is written so that nothing large cancels in it.
Expr with_lines_out_of_waves(const Expr& term, const Expr& k, const Scope& scope) {
  return rewrite_up(term, [&](const Expr& e) {
    if (!e.is_among("sin cos") || !contains(e, k)) return e;
    const auto [rate, u] = split_free_factor(e[0], k);
    const bool is_root = u.is(Kind::pow) && u[1] == rational(1, 2);
    const Expr inner = is_root ? u[0] : u;
    if (has_huge_power(inner, k) || !is_rational_function(inner, k) || is_polynomial(u, k) ||
        degree_of_ratio(inner, k) != (is_root ? 2 : 1))
      return e;
    const std::optional<Expr> slope = plain_limit(u / k, to_infinity(k), scope);
    if (!slope || !slope->known(kReal)) return e;
    const Expr line = *slope * (k + 1);
    const Expr rest = is_root ? cancel(inner - line * line) / (u + line) : cancel(u - line);
    return formula(e.is_call("sin") ? "sin(u)*cos(v) + cos(u)*sin(v)" : "cos(u)*cos(v) - sin(u)*sin(v)",
                   {expand(rate * line), rate * rest});
  });
}

// Steps that repeat become their discrete Fourier series, of which only the mean needs an integral.
Expr with_cycles_as_waves(const Expr& term, const Expr& k) {
  return rewrite_down(term, [&k](const Expr& e) -> std::optional<Expr> {
    const Integer period = has_call(e, "mod floor ceil") ? period_in(e, k) : 1;
    if (period == 1 || period > kLongestPeriodInWaves) return e;
    const long count = period.get_si();
    const Exprs values = residue_classes(e, k, count);
    if (contains(list(values), k)) return std::nullopt;
    Exprs waves;
    for (long j = 0; j < count; ++j) {
      const Expr rate = 2 * pi() * imaginary_unit() * rational(j, count);
      Exprs shares;
      for (long r = 0; r < count; ++r) shares.push_back(values[r] * exp(-rate * r) / count);
      waves.push_back(add(shares) * exp(rate * k));
    }
    return add(waves);
  });
}

}  // namespace

std::optional<Ball> enclose_series(const Expr& written, const Expr& k, const SeriesGoal& goal, const Scope& scope) {
  const Precision working(2 * goal.bits + kSeriesGuardBits);
  const Expr term = in_smooth_gammas(written, k);
  std::optional<Ball> total = by_negligible_tail(term, k, 0, kNearestFarStart, kShortSeriesHead, goal);
  if (!total)
    total = unless_refused(
        [&] { return by_angles(with_lines_out_of_waves(with_cycles_as_waves(term, k), k, scope), k, goal, scope); });
  if (const Integer period = period_in(term, k); !total && period > 1 && period <= kLongestEnclosedPeriod) {
    if (goes_to_zero(term, k, scope))
      total = enclose_series(add(residue_classes(term, k, period.get_si())), k, goal, scope);
  }
  if (!total) total = by_negligible_tail(term, k, 0, 2 * kShortSeriesHead, kLongestSeriesHead, goal);
  if (!total || !total->finite()) return std::nullopt;
  return term.known(kReal) ? total->real_part() : *total;
}

double log_size_of_terms(const Expr& term, const Expr& k) {
  const Precision working(kBitsOfFarBounds);
  std::optional<double> largest;
  for (long index = 0; index <= kShortSeriesHead; index += 1 + index / 2) {
    const Ball value = enclose(term, {{k, index}});
    if (value.finite() && !value.may_be_zero()) largest = std::max(largest.value_or(-HUGE_VAL), value.log_size());
  }
  return largest.value_or(0);
}

}  // namespace reckon
