// A constraint on a family is a condition on its count. If the count stands only in waves and remainders, the condition
// is periodic, and one period decides it. An equation with a long period or none is solved, and its whole solutions
// follow from a congruence or from irrationality. Any other is solved as an inequality. What none of these settles
// stays as a condition for the reader: no member is judged by its neighbours.
#include "math/areas/solving/families.h"

#include <algorithm>
#include <numeric>
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/extent.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/needs.h"
#include "math/arith/attempt.h"
#include "math/arith/calcium.h"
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

constexpr long kLongestPeriod = 2000;    // In members, each of which is substituted.
constexpr long kMostListed = 2000;       // Past this a family reads better than its members.
constexpr long kMostWholeListed = 100;   // The same for whole numbers, whose pattern is plainer.
constexpr long kMostWithParameters = 8;  // Each member has conditions of its own.
constexpr long kBitsOfCount = 1024;      // It may be huge, and is wanted to a unit.
constexpr long kMostExcepted = 4;        // Past this several families read better than one with n != k for each gap.

Truth holds_for_member(const Expr& constraint, long count, const Scope& scope) {
  return holds_at(constraint, period_count(), count, scope);
}

// True or false where that does not depend on the count. An equation is taken apart at its kinks.
Expr settled(const Expr& constraint, const Scope& scope) {
  if (const std::optional<bool> known = decide(constraint)) return boolean(*known);
  if (!constraint.has_symbols()) {
    const Truth truth = holds_for_member(constraint, 0, scope);
    return truth == Truth::unknown ? constraint : boolean(truth == Truth::yes);
  }
  if (!constraint.is_call("=")) return constraint;
  const Expr gap = expand_deep(with_kinks_shown(constraint[0] - constraint[1]));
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
      const Truth inside = end->is_integer() ? holds_at(piece, t, *end, scope) : Truth::unknown;
      if (inside == Truth::unknown) return std::nullopt;
      if (inside == Truth::no) *end = *end + inward;
    }
    // A single whole end that is open leaves least > most, as does a piece between two whole numbers.
    if (decide(relation(">", span.least, span.most)) != true) spans.push_back(span);
  }
  return spans;
}

std::optional<Exprs> whole_numbers_in(const std::optional<std::vector<Span>>& spans, long most_listed) {
  if (!spans) return std::nullopt;
  Exprs numbers;
  for (const auto& [least, most] : *spans) {
    if (is_infinite(least) || is_infinite(most) || most.integer() - least.integer() + numbers.size() > most_listed)
      return std::nullopt;
    for (Integer k = least.integer(); k <= most.integer(); ++k) numbers.emplace_back(k);
  }
  return numbers;
}

void add_spans(const Expr& value, const std::vector<Span>& spans, std::vector<Family>& families) {
  const Expr& n = period_count();
  if (const std::optional<Exprs> counts = whole_numbers_in(spans, kMostWholeListed)) {
    for (const Expr& count : *counts) families.push_back({substitute(value, n, count), {}});
    return;
  }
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

bool is_irrational(const Expr& value) {
  const Expr t = fresh_symbol();
  const Expr in_pi = substitute(value, pi(), t);
  if (is_rational_in_symbols(in_pi)) return cancel(in_pi).has_symbols();
  const auto polynomial = attempt(kGlance, [&value]() -> std::optional<Expr> {
    const std::optional<Exprs> c = minimal_polynomial(value);
    return c ? std::optional(list(*c)) : std::nullopt;
  });
  return polynomial && polynomial->size() > 2;
}

// Formulas for the whole numbers among a + b*n.
std::optional<Exprs> whole_values_of(const Expr& zero) {
  const auto [b, a] = slope_and_offset(zero, period_count()).value_or(std::pair(Expr(0), zero));
  if (a.has_symbols() || b.has_symbols()) return std::nullopt;
  if (!b.is_number()) {
    Exprs numbers = terms_of(a);
    std::erase_if(numbers, [](const Expr& term) { return !term.is_number(); });
    const Expr rational_part = add(numbers);
    const Expr count = cancel((a - rational_part) / b);
    if (!count.is_number() || !is_irrational(b)) return std::nullopt;
    return count.is_integer() && rational_part.is_integer() ? Exprs{rational_part} : Exprs();
  }
  if (!a.is_number()) return is_irrational(a) ? std::optional(Exprs()) : std::nullopt;
  const Integer& period = b.value().get_den();
  const Expr shift = a * period;
  if (!shift.is_integer()) return Exprs();
  Integer inverse = 0;
  if (period > 1) mpz_invert(inverse.get_mpz_t(), b.integer().get_mpz_t(), period.get_mpz_t());
  const Expr first = a + b * Integer(-shift.integer() * inverse % period);
  const Integer step = ::abs(b.integer());
  return Exprs{step == 0 ? first : first - Expr(step) * floor_of(first.value() / step) + Expr(step) * period_count()};
}

// Formulas that hold each count at which an equation does.
std::optional<Exprs> counts_that_solve(const Expr& constraint, const Scope& scope) {
  const Expr t = fresh_symbol();
  const Solutions zeros = candidate_solutions(substitute(constraint[0] - constraint[1], period_count(), t), t, scope);
  if (!zeros.complete) return std::nullopt;
  Exprs counts;
  for (const Expr& zero : zeros.values) {
    const std::optional<Exprs> own = whole_values_of(zero);
    if (!own) return std::nullopt;
    counts.insert(counts.end(), own->begin(), own->end());
  }
  return counts;
}

std::vector<Family> narrowed_family(const Expr& family, const Exprs& needs, bool may_solve, const Scope& scope) {
  const Expr& n = period_count();
  Exprs open = conditions_to_be_real(family);
  for (const Expr& need : needs) std::ranges::copy(conjuncts_of(settled(need, scope)), std::back_inserter(open));
  if (std::ranges::count(open, boolean(false)) > 0) return {};
  std::erase(open, boolean(true));
  std::vector<Family> families;
  for (const Expr& need : may_solve ? open : Exprs()) {
    const auto counts = need.is_call("=") && !period_in_count(need) ? counts_that_solve(need, scope) : std::nullopt;
    if (!counts) continue;
    for (const Expr& count : *counts) {
      const Expr rest = condition_at(call("and", open), {{n, count}});
      if (holds_exactly(rest, {}, scope) == Truth::no) continue;
      std::ranges::copy(narrowed_family(expand(substitute(family, n, count)), needs_in(rest), false, scope),
                        std::back_inserter(families));
    }
    return families;
  }
  const std::vector<bool> kept = periodic_pattern(open, scope);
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

}  // namespace

std::optional<std::vector<Span>> spans_where(const Exprs& constraints, const Scope& scope) {
  const Expr t = fresh_symbol();
  const Expr condition = substitute(call("and", constraints), period_count(), t);
  const std::optional<Expr> region = attempt(kBrief, [&]() -> std::optional<Expr> {
    const Region found = solve_condition(condition, t, scope);
    return found.complete ? std::optional(found.condition) : std::nullopt;
  });
  return region ? unless_refused([&] { return spans_in(*region, t, scope); }) : std::nullopt;
}

std::vector<Family> members_that_meet(const Expr& family, const Exprs& needs, const Scope& scope) {
  return narrowed_family(family, needs, true, scope);
}

std::optional<Exprs> few_whole_numbers_in(const Expr& region, const Expr& x, const Scope& scope) {
  if (!symbols_except(region, x).empty()) return std::nullopt;
  return whole_numbers_in(unless_refused([&] { return spans_in(region, x, scope); }), kMostWholeListed);
}

std::optional<Exprs> counts_between(const Expr& family, const Expr& low, const Expr& high, const Scope& scope) {
  const Expr& n = period_count();
  if (is_infinite(low) || is_infinite(high)) return std::nullopt;
  // An angle with parameters lies within half a turn of 0, whatever they are.
  const Precision working(kBitsOfCount);
  Point angles;
  const Expr bounded = rewrite_down(family, [&](const Expr& e) -> std::optional<Expr> {
    if (!e.is_among("asin acos atan acot asec acsc") || !e.has_symbols() || contains(e, n)) return std::nullopt;
    return angles.emplace_back(fresh_symbol(), Ball(0).widened(enclose(pi()))).first;
  });
  if (symbols_of(bounded).size() != 1 + angles.size()) return std::nullopt;
  std::optional<std::vector<Span>> spans;
  if (const auto line = slope_and_offset(bounded, n)) {
    const auto count_at = [&](const Expr& end) { return enclose((end - line->second) / line->first, angles); };
    const Ball counts = Ball::between(count_at(low), count_at(high));
    if (!counts.finite()) return std::nullopt;
    spans = std::vector<Span>{{floor_of(bottom_end(counts).to_rational()), floor_of(top_end(counts).to_rational())}};
  } else if (!angles.empty()) {
    return std::nullopt;
  } else {
    Exprs within_range = conditions_to_be_real(family);
    within_range.insert(within_range.end(), {relation(">=", family, low), relation("<=", family, high)});
    spans = spans_where(within_range, scope);
  }
  return whole_numbers_in(spans, angles.empty() ? kMostListed : kMostWithParameters);
}

}  // namespace reckon
