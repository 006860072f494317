#include "math/areas/solving/stretches.h"

#include <set>

#include "math/areas/solving/equation.h"
#include "math/areas/solving/zero_set.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/kernel/signs.h"
#include "math/methods/conditions.h"
#include "math/methods/decide.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kMostSamplesCrossed = 32;  // Each further symbol multiplies them. Past it, only their signs count.
constexpr size_t kMostTermsOfHinge = 9;     // The discriminant of a longer polynomial is out of reach.
constexpr long kBitsOfHingeZero = 2048;
// As a power of 2, up or down. A difference quotient cannot be taken at a zero that is further out.
constexpr double kFurthestHingeZero = 1000;

// A complex term reaches a cut only where it is real.
Expr as_real_hinge(const Expr& hinge) {
  const auto parts = contains(hinge, imaginary_unit()) ? real_and_imaginary(hinge) : std::nullopt;
  return !parts ? hinge : parts->second == 0 ? parts->first : parts->second;
}

bool is_within_reach(const Expr& zero) {
  const Precision working(kBitsOfHingeZero);
  const Ball place = enclose(zero);
  return place.finite() && (place.may_be_zero() || std::abs(place.log_size()) < kFurthestHingeZero);
}

// Each periodic family gives way to a few of its members: those next to 0, and next to each single zero.
Exprs with_members(const Exprs& zeros) {
  const Expr& n = period_count();
  Exprs singles = zeros;
  std::erase_if(singles, [&n](const Expr& zero) { return contains(zero, n); });
  Exprs all = singles;
  for (const Expr& family : zeros) {
    if (!contains(family, n)) continue;
    const auto line = slope_and_offset(family, n);
    std::set<Integer> counts = {0};
    for (const Expr& single : line ? singles : Exprs()) {
      const Precision working(kBitsOfHingeZero);
      const Ball turns = enclose((single - line->second) / line->first);
      if (turns.finite()) counts.insert(floor_of(turns.to_rational()));
    }
    for (const Integer& count : counts) {
      for (const long step : {-1, 0, 1, 2}) {
        const auto member = unless_refused([&] { return std::optional(substitute(family, n, Expr(count) + step)); });
        if (member) all.push_back(*member);
      }
    }
  }
  return all;
}

// With `values` put into the zeros that are found.
std::optional<Expr> listed_zeros(const Expr& hinge, const Expr& x, const Substitution& values, const Scope& scope) {
  if (keeps_its_sign(hinge, scope)) return list({});
  if (contains(hinge, imaginary_unit())) return std::nullopt;
  const auto [low, high] = stated_bounds(scope.assumptions, x);
  const Expr t = fresh_symbol();  // A whole x lies between real zeros too.
  const ZeroSet found =
      zeros_of(substitute(hinge, x, t), t, {x.known(kNonnegative) ? call("max", {low, 0}) : low, high}, {});
  Exprs zeros;
  for (const RealZero& zero : found.zeros) {
    if (const auto member = unless_refused([&] { return std::optional(substitute(zero.value, values)); }))
      zeros.push_back(*member);
  }
  // The members of any other family cannot be found next to a far zero.
  const auto is_evenly_spaced = [](const Expr& zero) {
    return !contains(zero, period_count()) || slope_and_offset(zero, period_count()).has_value();
  };
  const bool is_listed =
      found.complete && std::ranges::all_of(zeros, is_evenly_spaced) && is_allowed(values, {found.conditions});
  return is_listed && std::ranges::all_of(with_members(zeros), is_within_reach) ? std::optional(list(zeros))
                                                                                : std::nullopt;
}

// A sample in an exponent would make a polynomial of huge degree, so there the parameters stay symbols.
std::optional<Expr> zeros_at_sample(const Expr& hinge, const Expr& x, const Substitution& others, const Scope& scope) {
  const auto instance = unless_refused([&] { return std::optional(substitute(hinge, others)); });
  if (!instance || !contains(*instance, x)) return list({});
  const bool stays_general =
      any_part(hinge, [&x](const Expr& e) { return e.is(Kind::pow) && !symbols_except(e[1], x).empty(); });
  return attempt(kGlance, [&] {
    return stays_general ? listed_zeros(hinge, x, others, scope) : listed_zeros(as_real_hinge(*instance), x, {}, scope);
  });
}

// The edges of what is assumed cut stretches too, or the one point of a stretch might be ruled out.
Exprs edges_of_scope(const Expr& x, const Scope& scope) {
  Exprs edges = x.known(kNonnegative) || x.known(kNonpositive) ? Exprs{0} : Exprs();
  const auto is_ordering = [&x](const Expr& e) { return e.is_among("< <= > >=") && contains(e, x); };
  for (const Expr& ordering : parts_where(list(scope.assumptions), is_ordering)) {
    const auto zeros = attempt(kGlance, [&] { return listed_zeros(ordering[0] - ordering[1], x, {}, {}); });
    if (zeros) std::ranges::copy(zeros->args(), std::back_inserter(edges));
  }
  return edges;
}

Exprs points_between(const Exprs& zeros) {
  constexpr long kWidthOutside = 2;
  const Precision working(kBitsOfHingeZero);
  std::vector<Ball> places;
  for (const Expr& zero : zeros) {
    const Ball place = enclose(zero);
    if (place.may_be_real()) places.push_back(place.may_be_zero() ? Ball(0) : place.real_part());
  }
  if (places.empty()) places.emplace_back(0);
  std::ranges::sort(places, {}, &Ball::to_rational);
  places.insert(places.begin(), places.front() - kWidthOutside);
  places.push_back(places.back() + kWidthOutside);
  Exprs points;
  for (size_t i = 1; i < places.size(); ++i) {
    if (!(places[i] - places[i - 1]).positive()) continue;
    const Expr low = places[i - 1].to_rational();
    const Expr width = places[i].to_rational() - low;
    // Off the middle, so that it is special to no formula.
    points.push_back(point_between(low + rational(435, 1000) * width, low + rational(437, 1000) * width));
  }
  return points;
}

std::vector<Substitution> one_for_each_pattern(std::vector<Substitution> samples, const Exprs& hinges) {
  std::set<std::vector<bool>> seen;
  std::erase_if(samples, [&](const Substitution& sample) {
    const Point point = to_point(sample);
    std::vector<bool> signs;
    for (const Expr& hinge : hinges) signs.push_back(enclose(hinge, point).positive());
    return !seen.insert(signs).second;
  });
  return samples;
}

// A side of a hinge in several symbols may lie where no line along one of them leads, as in a corner of a box.
bool has_side_out_of_reach(const Expr& hinge, const std::vector<Substitution>& samples, const Scope& scope) {
  if (symbols_of(hinge).size() < 2) return false;
  const std::optional<Expr> side = only_side_seen(hinge, samples);
  return side && follows(relation(">=", *side, 0), scope) != Truth::yes;
}

}  // namespace

bool keeps_its_sign(const Expr& hinge, const Scope& scope) {
  const Facts facts = proved_facts(hinge, scope);
  return (facts & kPositive) == kPositive || (facts & kNegative) == kNegative;
}

std::optional<Expr> only_side_seen(const Expr& hinge, const std::vector<Substitution>& points) {
  const Precision working(kBitsOfHingeZero);
  std::set<bool> signs;
  for (const Substitution& point : points) {
    const Ball value = enclose(hinge, to_point(point));
    if (value.may_be_real() && !value.may_be_zero()) signs.insert(value.positive());
  }
  return signs.size() == 1 ? std::optional(signs.contains(true) ? hinge : -hinge) : std::nullopt;
}

Exprs branch_hinges(const Expr& e) {
  Exprs branching = parts_where(e, has_branches);
  for (const Expr& part :
       parts_where(e, [](const Expr& p) { return p.is_among("elliptic_e elliptic_f elliptic_pi"); })) {
    if (part.size() >= (part.is_call("elliptic_pi") ? 3 : 2))
      branching.push_back(log(1 - part.args().back() * pow(sin(part[part.size() - 2]), 2)));
  }
  std::set<Expr> hinges;
  for (const Expr& symbol : symbols_of(list(branching))) {
    for (const Expr& hinge : symbol.known(kReal) ? critical_parts(list(branching), symbol) : Exprs())
      hinges.insert(as_real_hinge(hinge));
    for (const Expr& side : sides_of_cuts(e, symbol)) hinges.insert(side);
    if (symbol.known(kReal | kNonzero) && !keeps_its_sign(symbol, {})) hinges.insert(symbol);
  }
  return {hinges.begin(), hinges.end()};
}

Exprs hinges_of_parameters(const Exprs& hinges, const Expr& x) {
  std::set<Expr> found;
  for (const Expr& hinge : hinges) {
    // Two stretches swap where another hinge vanishes at the root of a linear one.
    const auto line = slope_and_offset(hinge, x);
    for (const Expr& other : line ? hinges : Exprs()) {
      if (contains(other, hinge)) continue;
      found.insert(unless_refused([&] { return expand(substitute(other, x, -line->second / line->first)); }));
    }
    for (const auto& [part, coefficient] : collect_terms(hinge, {x})) found.insert(coefficient);
    const Exprs c = is_polynomial(hinge, x) ? coefficients(hinge, x).value_or(Exprs()) : Exprs();
    found.insert(c.begin(), c.end());
    if (c.size() < 3 || c.size() > kMostTermsOfHinge || !list(c).has_symbols()) continue;
    const auto discriminant = attempt(kGlance, [&] { return factored(resultant(hinge, derivative(hinge, x), x)); });
    for (const Expr& factor : discriminant ? factors_of(*discriminant) : Exprs())
      found.insert(base_and_exponent(factor).first);
  }
  std::erase_if(found, [](const Expr& e) { return !e.has_symbols(); });
  return {found.begin(), found.end()};
}

StretchSamples samples_on_stretches(const Exprs& hinges, const Expr& x, const Substitution& others,
                                    const Scope& scope) {
  const auto left = unless_refused([&] { return std::optional(substitute(list(scope.assumptions), others)); });
  const Scope rest = scope.with_assumptions(left ? left->args() : Exprs());
  StretchSamples samples;
  Exprs zeros = edges_of_scope(x, rest);
  for (const Expr& hinge : hinges) {
    if (const std::optional<Expr> own = zeros_at_sample(hinge, x, others, rest)) {
      std::ranges::copy(own->args(), std::back_inserter(zeros));
    } else {
      samples.unlisted.push_back(hinge);
    }
  }
  for (const Expr& point : points_between(with_members(zeros))) {
    const Expr below = floor_of(point.value());
    for (const Expr& value : x.known(kInteger) ? Exprs{below, below + 1} : Exprs{point}) {
      Substitution sample = others;
      sample[x] = value;
      if (is_allowed(sample, scope)) samples.points.push_back(std::move(sample));
    }
  }
  return samples;
}

StretchSamples samples_across_hinges(const Exprs& hinges, const Exprs& symbols, const Scope& scope) {
  if (hinges.empty()) return {};
  StretchSamples samples{sample_values(symbols, 1, scope), {}};
  for (const Expr& symbol : symbols) {
    if (!symbol.known(kReal) || !contains(list(hinges), symbol)) continue;
    if (samples.points.size() > kMostSamplesCrossed) samples.points = one_for_each_pattern(samples.points, hinges);
    if (samples.points.size() > kMostSamplesCrossed) return {std::move(samples.points), hinges};
    std::vector<Substitution> crossed;
    for (const Substitution& sample : samples.points) {
      Substitution others = sample;
      others.erase(symbol);
      StretchSamples own = samples_on_stretches(hinges, symbol, others, scope);
      if (own.points.empty()) own.points = {sample};
      std::ranges::copy(own.points, std::back_inserter(crossed));
      std::ranges::copy(own.unlisted, std::back_inserter(samples.unlisted));
    }
    samples.points = std::move(crossed);
  }
  if (samples.points.size() > kMostSamplesCrossed) samples.points = one_for_each_pattern(samples.points, hinges);
  std::ranges::copy_if(hinges, std::back_inserter(samples.unlisted),
                       [&](const Expr& hinge) { return has_side_out_of_reach(hinge, samples.points, scope); });
  return samples;
}

StretchSamples samples_of_parameters_at(const Expr& e, const Expr& x, const Expr& place, const Scope& scope) {
  Exprs hinges = branch_hinges(e);
  for (const Expr& hinge : Exprs(hinges)) hinges.push_back(unless_refused([&] { return substitute(hinge, x, place); }));
  return samples_across_hinges(hinges_of_parameters(hinges, x), symbols_except(list({e, place}), x), scope);
}

}  // namespace reckon
