// The least and greatest values of a function of one variable on a range.
#include "math/areas/extrema/ops.h"
#include "math/areas/limits/limit.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct Candidate {
  Expr value;
  Expr place;
  bool attained;
};

// The ends, the breaks and the stationary points of each smooth piece, and the limits towards each break.
std::vector<Candidate> candidates_of(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                     const Expr& domain, const Scope& scope) {
  Solutions edges = break_points(list({f, domain}), x, low, high, scope);
  if (!edges.complete) fail(Fault::unable, "Not every break could be listed. Give a finite, smaller range.");
  const auto is_outside = [&](const Expr& place) { return holds_exactly(domain, {{x, place}}, scope) == Truth::no; };
  edges.values.insert(edges.values.begin(), low);
  edges.values.push_back(high);
  std::vector<Candidate> found;
  const auto add_point = [&](const Expr& place) {
    const auto value =
        is_infinite(place) ? std::nullopt : unless_refused([&] { return std::optional(substitute(f, x, place)); });
    if (value && enclose(*value).may_be_real() && !is_outside(place)) found.push_back({tidy(*value), place, true});
  };
  std::ranges::for_each(edges.values, add_point);
  for (size_t i = 0; i + 1 < edges.values.size() && low != high; ++i) {
    const Expr& from = edges.values[i];
    const Expr& to = edges.values[i + 1];
    const Expr inside = point_between(from, to);
    if (!enclose(f, to_point({{x, inside}})).may_be_real() || is_outside(inside)) continue;
    const Expr piece = smooth_around(f, x, {{x, inside}});
    const Expr slope = derivative(piece, x);
    const Solutions flat =
        is_zero(slope, scope) == Truth::yes ? Solutions{{inside}} : real_zeros(slope, x, from, to, scope);
    edges.complete = edges.complete && flat.complete && !contains(list(flat.values), period_count());
    if (!edges.complete)
      fail(Fault::unable, "Not every stationary point could be listed. Give a finite, smaller range.");
    std::ranges::for_each(flat.values, add_point);
    for (const Approach& end : {Approach{x, from, 1}, Approach{x, to, -1}}) {
      const bool smooth = !is_infinite(end.point) &&
                          enclose(f, {{x, enclose(end.point).widened(Ball::power_of_two(-50))}}, true).finite();
      if (!smooth || is_outside(end.point))
        found.push_back({one_sided_limit(piece, end, scope).value, end.point, false});
    }
  }
  return found;
}

// A bound that is left out comes from `assume`.
std::pair<Expr, Expr> range_of(const Args& a) {
  const auto [low, high] = stated_bounds(a.scope.assumptions, a[1]);
  return {a.has(2) ? a[2] : low, a.has(3) ? a[3] : high};
}

std::optional<Expr> period_of(const Expr& f, const Expr& x) {
  const auto one = x.known(kInteger) ? std::nullopt : in_one_angle(f, x);
  return one && !contains(one->form, x) ? std::optional(abs(2 * pi() / derivative(one->angle, x))) : std::nullopt;
}

// Between two places f is monotonic, so its best whole numbers are next to them.
std::vector<Candidate> at_whole_numbers(const Args& a, const std::vector<Candidate>& real) {
  const auto [low, high] = range_of(a);
  std::vector<Candidate> found;
  for (const Candidate& candidate : real) {
    if (is_infinite(candidate.place)) found.push_back(candidate);
    for (long step = -1; step <= 1 && !is_infinite(candidate.place); ++step) {
      const Expr place = round_constants(call("floor", {candidate.place})) + step;
      const auto value = unless_refused([&] { return std::optional(substitute(a[0], a[1], place)); });
      const bool inside = to_double(low) <= to_double(place) && to_double(place) <= to_double(high);
      const bool is_new = std::ranges::count(found, place, &Candidate::place) == 0;
      if (value && inside && is_new && is_allowed({{a[1], place}}, a.scope) && enclose(*value).may_be_real())
        found.push_back({tidy(*value), place, true});
    }
  }
  return found;
}

// What is assumed of the variable, on a symbol with no facts of its own.
Expr domain_of(const Expr& variable, const Expr& plain, const Scope& scope) {
  Exprs conditions = scope.assumptions;
  std::erase_if(conditions, [&variable](const Expr& c) { return !contains(c, variable); });
  conditions = substitute(list(conditions), variable, plain).args();
  if (variable.known(kNonzero)) conditions.push_back(relation("!=", plain, 0));
  return call("and", conditions);
}

Method extremum(int sign) {
  return [sign](const Args& a) {
    auto [low, high] = range_of(a);
    const Expr x = Expr::symbol(a[1].name());
    const Expr domain = domain_of(a[1], x, a.scope);
    if (!symbols_except(list({a[0], low, high, domain}), x).empty())
      fail(Fault::unable, "It needs numbers for all other symbols. Give them with 'vars', or solve diff(f, x) = 0.");
    if (!(to_double(low) <= to_double(high)))
      fail(Fault::bad_input, "The lower bound must not be above the upper one.");
    if (low == high && is_infinite(low)) fail(Fault::bad_input, "No number lies from {0} to {0}.", quote(low));
    const bool repeats = high == infinity() && (domain == boolean(true) || domain == relation("!=", x, 0));
    const auto period = repeats ? period_of(a[0], a[1]) : std::nullopt;
    if (period && is_infinite(low)) low = 0;
    if (period) high = low + *period;
    std::vector<Candidate> candidates = candidates_of(substitute(a[0], a[1], x), x, low, high, domain, a.scope);
    if (a[1].known(kInteger)) candidates = at_whole_numbers(a, candidates);
    if (candidates.empty()) fail(Fault::undefined, "The function has no real value on this range.");
    const auto order = [sign, &a](const Candidate& p, const Candidate& q) {
      if (p.value == q.value) return 0;
      return is_infinite(p.value) || is_infinite(q.value) ? (to_double(p.value) < to_double(q.value) ? -sign : sign)
                                                          : sign * sign_of(p.value - q.value, a.scope).value_or(0);
    };
    const Candidate best = std::ranges::max(candidates, [&](const Candidate& p, const Candidate& q) {
      return std::pair(order(p, q), p.attained) < std::pair(0, q.attained);
    });
    const Expr value =
        has_call(best.value, "atan asin acos") ? simplified(expand_angles(best.value), a.scope) : best.value;
    Answer answer(
        list({std::min(best.value, value, [](const Expr& p, const Expr& q) { return p.weight() < q.weight(); }),
              equation(a[1], best.place)}));
    if (period) answer.notes.push_back(fmt::format("It repeats every {}.", quote(*period)));
    if (!best.attained) answer.notes.emplace_back("This value is approached there, and never reached.");
    for (const Candidate& other : candidates) {
      if (other.attained && other.place != best.place && !other.place.has_decimals() && order(other, best) == 0) {
        answer.notes.push_back(fmt::format("It is also reached at {} = {}.", quote(a[1]), quote(other.place)));
      }
    }
    return answer;
  };
}

Checker check_extremum(int sign) {
  return [sign](const Args& a, const Expr& answer) {
    const Expr& x = a[1];
    const Expr& place = answer[1][1];
    const bool reached = !answer.has_infinity() && vanishes_at(a[0] - answer[0], {{x, place}}, a.scope) == Truth::yes;
    const auto approached = [&](int side) {
      return !(is_infinite(place) && (place == infinity()) == (side > 0)) &&
             check_limit(a[0], {x, place, side}, answer[0], a.scope).passed();
    };
    if (!reached && !approached(1) && !approached(-1)) return refuted();
    if (is_infinite(answer[0])) return tested("values on the way there grow without bound");
    constexpr int kPoints = 400;
    const auto [low, high] = range_of(a);
    const double from = std::atan(to_double(low) / 10);
    const double to = std::atan(to_double(high) / 10);
    const Ball best = enclose(answer[0]);
    for (int k = 1; k < kPoints; ++k) {
      const double real = 10 * std::tan(from + (to - from) * k / kPoints);
      const double at = x.known(kInteger) ? std::round(real) : real;
      if (at < to_double(low) || at > to_double(high) || !is_allowed({{x, Rational(at)}}, a.scope)) continue;
      const Ball value = enclose(a[0], {{x, Ball(at)}});
      if (value.is_real() && (sign * (value - best)).positive() && !is_close(value, best, 12)) return refuted();
    }
    return tested("it has that value there, and none of 400 points across the range does better");
  };
}

}  // namespace

std::vector<Op> extremum_ops() {
  return from_legacy({
      {"minimize",
       "expr, var:variable, lower?, upper?",
       "The least value on the range, by default all that 'assume' allows, as [value, x = where].",
       {{"minimize(x^2 - 4*x, x, 0, 5)", "[-4, x = 2]"}},
       {extremum(-1)},
       check_extremum(-1),
       "minimum optimize smallest extremum"},
      {"maximize",
       "expr, var:variable, lower?, upper?",
       "The greatest value on the range, by default all that 'assume' allows, as [value, x = where].",
       {{"maximize(x*exp(-x), x, 0, inf)", "[exp(-1), x = 1]"}},
       {extremum(1)},
       check_extremum(1),
       "maximum optimize largest extremum"},
  });
}

}  // namespace reckon
