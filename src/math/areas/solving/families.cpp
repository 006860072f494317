// A constraint on a family is a condition on its count. If the count stands only in waves and remainders, the condition
// is periodic, and one period decides it. Otherwise it is solved as an inequality. What neither settles stays as a
// condition for the reader: no member is judged by its neighbours.
#include "math/areas/solving/families.h"

#include <algorithm>
#include <numeric>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/domain.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kLongestPeriod = 2000;  // In members, each of which is substituted.
constexpr long kMostListed = 2000;     // Past this a family reads better than its members.
constexpr long kMostExcepted = 4;      // Past this several families read better than one with n != k for each gap.

struct Span {  // Of counts. The ends are whole or infinite.
  Expr least;
  Expr most;
};

Truth holds_for_member(const Expr& constraint, long count, const Scope& scope) {
  const Substitution values = {{period_count(), count}};
  return constraint.is_call("=") ? vanishes_at(constraint[0] - constraint[1], values, scope)
                                 : holds_exactly(constraint, values, scope);
}

// True or false where that does not depend on the count. An equation is taken apart at its kinks.
Expr settled(const Expr& constraint, const Scope& scope) {
  if (const std::optional<bool> known = decide(constraint)) return boolean(*known);
  if (!constraint.has_symbols()) {
    const Truth truth = holds_for_member(constraint, 0, scope);
    return truth == Truth::unknown ? constraint : boolean(truth == Truth::yes);
  }
  if (!constraint.is_call("=")) return constraint;
  const Expr gap = expand_deep(rewrite_up(constraint[0] - constraint[1], [](const Expr& e) {
    return e.is(Kind::pow) && e[1] == rational(1, 2) ? sqrt(factored(e[0])) : e;  // The root of a square is a kink.
  }));
  if (!gap.has_symbols()) return settled(equation(gap, 0), scope);
  const Exprs kinks =
      parts_where(gap, [](const Expr& e) { return e.is_call("abs") && e[0].known(kReal) && e.has_symbols(); });
  if (kinks.empty()) return is_zero(gap, scope) == Truth::yes ? boolean(true) : constraint;
  const Expr& inner = kinks[0][0];
  return call(
      "or", mapped({inner, -inner}, [&](const Expr& size) {
        return call("and", {relation(">=", size, 0), settled(equation(substitute(gap, kinks[0], size), 0), scope)});
      }));
}

std::optional<long> period_in_count(const Expr& constraint) {
  const Expr& n = period_count();
  Integer period = 1;
  const Expr rest = rewrite_down(constraint, [&](const Expr& part) -> std::optional<Expr> {
    const bool is_remainder = part.is_call("mod") && part[1].is_integer() && part[1] != 0;
    const auto c = is_remainder ? coefficients(part[0], n) : std::nullopt;
    if (c && std::ranges::all_of(*c, &Expr::is_integer)) {
      // It changes with n by multiples of the coefficients that n has.
      Integer common = part[1].integer();
      for (size_t k = 1; k < c->size(); ++k) common = gcd(common, (*c)[k].integer());
      period = lcm(period, Integer(part[1].integer() / common));
      return fresh_symbol();
    }
    const bool repeats = part.is_among(kCircular) || is_remainder;
    const auto line = repeats ? slope_and_offset(part[0], n) : std::nullopt;
    const Expr turns = line ? line->first / (part.is_call("mod") ? part[1] : 2 * pi()) : n;
    if (!turns.is_number()) return std::nullopt;
    period = lcm(period, turns.value().get_den());
    return fresh_symbol();
  });
  return contains(rest, n) || period > kLongestPeriod ? std::nullopt : std::optional(period.get_si());
}

// Which counts the periodic constraints keep, over the shortest period. It removes those constraints.
std::vector<bool> periodic_pattern(Exprs& constraints, const Scope& scope) {
  std::vector<bool> kept = {true};
  std::erase_if(constraints, [&](const Expr& constraint) {
    const std::optional<long> own = period_in_count(constraint);
    if (!own || std::lcm(*own, std::ssize(kept)) > kLongestPeriod) return false;
    std::vector<bool> both;
    for (long k = 0; k < std::lcm(*own, std::ssize(kept)); ++k) {
      const Truth truth = kept[k % kept.size()] ? holds_for_member(constraint, k, scope) : Truth::no;
      if (truth == Truth::unknown) return false;
      both.push_back(truth == Truth::yes);
    }
    kept = both;
    return true;
  });
  long period = 1;
  while (std::ssize(kept) % period != 0 || !std::equal(kept.begin() + period, kept.end(), kept.begin())) ++period;
  kept.resize(period);
  return kept;
}

// The whole numbers in each piece of a region, rising.
std::optional<std::vector<Span>> spans_in(const Expr& region, const Expr& t, const Scope& scope) {
  std::vector<Span> spans;
  for (const Expr& piece : region.is_call("or") ? region.args() : Exprs{region}) {
    if (piece == boolean(false)) continue;
    const auto [low, high] = piece.is_call("=") ? std::pair(piece[1], piece[1]) : stated_bounds({piece}, t);
    Span span{low, high};
    for (const auto& [end, inward] : {std::pair(&span.least, 1), std::pair(&span.most, -1)}) {
      if (is_infinite(*end)) continue;
      *end = round_constants(call(inward == 1 ? "floor" : "ceil", {*end}));
      const Truth inside = end->is_integer() ? holds_exactly(piece, {{t, *end}}, scope) : Truth::unknown;
      if (inside == Truth::unknown) return std::nullopt;
      if (inside == Truth::no) *end = *end + inward;
    }
    // A single whole end that is open leaves least > most, as does a piece between two whole numbers.
    if (decide(relation(">", span.least, span.most)) != true) spans.push_back(span);
  }
  return spans;
}

std::optional<std::vector<Span>> spans_where(const Exprs& constraints, const Scope& scope) {
  const Expr t = fresh_symbol();
  const Expr condition = substitute(call("and", constraints), period_count(), t);
  const std::optional<Expr> region = attempt(kBrief, [&]() -> std::optional<Expr> {
    const Region found = solve_condition(condition, t, scope);
    return found.complete ? std::optional(found.condition) : std::nullopt;
  });
  return region ? unless_refused([&] { return spans_in(*region, t, scope); }) : std::nullopt;
}

void add_spans(const Expr& value, const std::vector<Span>& spans, std::vector<Family>& families) {
  const Expr& n = period_count();
  for (size_t first = 0, last = 0; first < spans.size(); first = ++last) {
    Exprs excepted;
    for (; last + 1 < spans.size(); ++last) {
      const Integer from = spans[last].most.integer() + 1;
      const Integer& to = spans[last + 1].least.integer();
      if (to - from + std::ssize(excepted) > kMostExcepted) break;
      for (Integer k = from; k < to; ++k) excepted.push_back(relation("!=", n, k));
    }
    const Span hull{spans[first].least, spans[last].most};
    Family& family = families.emplace_back(Family{value, {}});
    if (hull.least == hull.most) {
      family.value = substitute(value, n, hull.least);
      continue;
    }
    if (!is_infinite(hull.least)) family.conditions.push_back(relation(">=", n, hull.least));
    if (!is_infinite(hull.most)) family.conditions.push_back(relation("<=", n, hull.most));
    std::ranges::copy(excepted, std::back_inserter(family.conditions));
  }
}

Exprs conditions_to_be_real(const Expr& value) {
  Exprs conditions;
  for (const Expr& part : parts_where(value, &Expr::has_symbols)) {
    std::ranges::copy(real_domain(part), std::back_inserter(conditions));
    if (part.is(Kind::pow) && part[1].known(kNegative)) conditions.push_back(relation("!=", part[0], 0));
  }
  return conditions;
}

}  // namespace

std::vector<Family> members_that_meet(const Expr& family, const Exprs& constraints, const Expr& x, const Scope& scope) {
  const Expr& n = period_count();
  Exprs open = conditions_to_be_real(family);
  for (const Expr& constraint : constraints) {
    try {
      std::ranges::copy(conjuncts_of(settled(substitute(constraint, x, family), scope)), std::back_inserter(open));
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::undefined) throw;
      return {};  // Each member is a pole.
    }
  }
  if (std::ranges::count(open, boolean(false)) > 0) return {};
  std::erase(open, boolean(true));
  const std::vector<bool> kept = periodic_pattern(open, scope);
  std::vector<Family> families;
  for (long k = 0; k < std::ssize(kept); ++k) {
    if (!kept[k]) continue;
    const Substitution thinned = {{n, std::ssize(kept) * n + k}};
    const Expr value = expand(substitute(family, thinned));
    const Exprs rest = substitute(list(open), thinned).args();
    const auto spans = rest.empty() ? std::nullopt : spans_where(rest, scope);
    spans ? add_spans(value, *spans, families) : families.push_back({value, rest});
  }
  return families;
}

std::optional<Exprs> members_between(const Expr& family, const Expr& low, const Expr& high, const Scope& scope) {
  const Expr& n = period_count();
  if (symbols_of(family) != Exprs{n} || is_infinite(low) || is_infinite(high)) return std::nullopt;
  std::optional<std::vector<Span>> spans;
  if (const auto line = slope_and_offset(family, n)) {
    const auto count_at = [&line](const Expr& end) {
      constexpr long kBitsOfCount = 256;  // It may be huge, and must be right to a unit.
      const Ball count = accurately([&] { return enclose((end - line->second) / line->first); }, kBitsOfCount);
      return count.finite() && count.log_radius() < -1 ? std::optional(floor_of(count.to_rational())) : std::nullopt;
    };
    const auto from = count_at(low);
    const auto to = count_at(high);
    if (from && to) spans = std::vector<Span>{{std::min(*from, *to), Integer(std::max(*from, *to) + 1)}};
  } else {
    Exprs within_range = conditions_to_be_real(family);
    within_range.insert(within_range.end(), {relation(">=", family, low), relation("<=", family, high)});
    spans = spans_where(within_range, scope);
  }
  if (!spans) return std::nullopt;
  Exprs members;
  for (const auto& [least, most] : *spans) {
    if (is_infinite(least) || is_infinite(most) || most.integer() - least.integer() > kMostListed) return std::nullopt;
    for (Integer k = least.integer(); k <= most.integer(); ++k) members.push_back(substitute(family, n, k));
  }
  return members;
}

}  // namespace reckon
