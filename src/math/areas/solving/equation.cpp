// Puts zeros in order. Two values are one only if that is proved. If they can be neither told apart nor proved equal,
// one is kept and the list is not complete.
#include "math/areas/solving/equation.h"

#include <cmath>

#include "math/areas/solving/candidates.h"
#include "math/areas/solving/families.h"
#include "math/areas/solving/needs.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

constexpr long kBitsToOrder = 256;          // Most pairs differ so far, and need no exact arithmetic.
constexpr size_t kMostCriticalParts = 500;  // The edges of ranges bring in further ones.

bool is_outside(const Expr& value, const Stretch& stretch, const Scope& scope) {
  return !contains(value, period_count()) &&
         (order_of(value, stretch.low, scope) == -1 || order_of(value, stretch.high, scope) == 1);
}

// Constants by size, and after them the rest as they came.
void sort_zeros(std::vector<RealZero>& zeros, const Scope& scope) {
  const auto rest = std::ranges::stable_partition(zeros, [](const RealZero& z) { return !z.value.has_symbols(); });
  std::stable_sort(zeros.begin(), rest.begin(),
                   [&scope](const RealZero& a, const RealZero& b) { return order_of(a.value, b.value, scope) == -1; });
}

Truth are_same(const RealZero& a, const RealZero& b, const Scope& scope) {
  if (a.value.has_symbols() || b.value.has_symbols())
    return truth_of(a.value == b.value || reduces_to_zero(a.value - b.value));
  const std::optional<int> order = order_of(a.value, b.value, scope);
  if (order) return truth_of(order == 0);
  return a.value.has_decimals() && b.value.has_decimals() && a.source == b.source ? Truth::yes : Truth::unknown;
}

// Of a sorted list. `on_merging` is told which value goes, and which stays.
void merge_equal_zeros(ZeroSet& set, const Scope& scope,
                       const std::function<void(const Expr&, const Expr&)>& on_merging = nullptr) {
  for (const RealZero& zero : std::exchange(set.zeros, {})) {
    auto same = zero.value.has_symbols() || set.zeros.empty() ? set.zeros.begin() : set.zeros.end() - 1;
    Truth truth = Truth::no;
    while (same != set.zeros.end() && (truth = are_same(*same, zero, scope)) == Truth::no) ++same;
    if (truth == Truth::no) {
      set.zeros.push_back(zero);
      continue;
    }
    set.complete = set.complete && truth == Truth::yes;
    if (same->needs != zero.needs)
      same->needs = needs_in(call("or", {call("and", same->needs), call("and", zero.needs)}));
    if (on_merging) on_merging(zero.value, same->value);
  }
}

// Neighbours that would look the same get the digits that tell them apart.
void show_apart(std::vector<RealZero>& zeros) {
  constexpr double kDigitsOfBit = 0.302;
  constexpr long kSpareDigits = 2;
  for (size_t i = 1; i < zeros.size() && !zeros[i].value.has_symbols(); ++i) {
    for (const auto& [own, other] : {std::pair(i - 1, i), std::pair(i, i - 1)}) {
      Expr& value = zeros[own].value;
      if (!value.is(Kind::decimal) || !zeros[other].value.is(Kind::decimal)) continue;
      const Precision working(kBitsToOrder + static_cast<long>(bits_of(value.value())));
      const Ball place = enclose(value);
      const double shared = place.log_size() - (place - enclose(zeros[other].value)).log_size();
      const long digits = std::lround(shared * kDigitsOfBit) + kSpareDigits;
      if (digits > value.digits()) value = to_decimal(place, digits);
    }
  }
}

void add_members(const RealZero& family, const Stretch& stretch, const Scope& scope, ZeroSet& found) {
  const std::optional<Exprs> counts = counts_between(family.value, stretch.low, stretch.high, scope);
  if (!counts) return found.zeros.push_back(family);
  for (const Expr& count : *counts) {
    const auto value = unless_refused([&] { return std::optional(substitute(family.value, period_count(), count)); });
    if (!value || is_outside(*value, stretch, scope)) continue;
    const Expr need = plainer(condition_at(call("and", family.needs), {{period_count(), count}}), scope);
    if (need == boolean(true) || need.has_symbols()) found.zeros.push_back({*value, needs_in(need), family.value});
    if (is_condition(need) && !need.is(Kind::constant) && !need.has_symbols()) found.complete = false;
  }
}

ZeroSet unsorted_zeros(const Expr& f, const Expr& x, const Stretch& stretch, const Scope& scope) {
  const bool has_constant_ends = !list({stretch.low, stretch.high}).has_symbols();
  ZeroSet found = reduced_zeros(f, x, has_constant_ends ? stretch : Stretch(), scope);
  for (const RealZero& zero : std::exchange(found.zeros, {})) {
    if (contains(zero.value, period_count()) && has_constant_ends) {
      add_members(zero, stretch, scope, found);
    } else if (!is_outside(zero.value, stretch, scope)) {
      found.zeros.push_back(zero);
    }
  }
  return found;
}

bool has_no_member(const RealZero& zero, const Scope& scope) {
  const bool is_family = symbols_of(list({zero.value, list(zero.needs)})) == Exprs{period_count()};
  return is_family && !zero.needs.empty() && members_that_meet(zero.value, zero.needs, scope).empty();
}

// Whether it needs an equation between the parameters, which it then adds to the divisors.
bool is_special_case(const RealZero& zero, const Scope& scope, Exprs& divisors) {
  const auto thin =
      std::ranges::find_if(zero.needs, [&scope](const Expr& c) { return c.is_call("=") && seldom_holds(c, scope); });
  if (thin != zero.needs.end()) divisors.push_back((*thin)[0] - (*thin)[1]);
  return thin != zero.needs.end();
}

Solutions without_needs(const ZeroSet& set, const Scope& scope) {
  Solutions found{{}, set.complete && set.ranges.empty() && set.conditions.empty(), set.divisors};
  for (const RealZero& zero : set.zeros) {
    if (!is_special_case(zero, scope, found.divisors) && !has_no_member(zero, scope))
      found.values.push_back(zero.value);
  }
  return found;
}

}  // namespace

const Expr& period_count() {
  static const Expr count = Expr::symbol("~n", kInteger);
  return count;
}

Expr with_symbol(const Expr& f, const Expr& kernel, const Expr& t) {
  const Ring ring({f});
  Exprs terms;
  ring.ratio(f).above.for_each_term([&](const Rational& coefficient, const std::vector<ulong>& exponents) {
    Exprs factors = {coefficient};
    for (size_t i = 0; i < ring.generators().size(); ++i) {
      factors.push_back(ring.generators()[i] == kernel ? pow(t, Integer(exponents[i]))
                                                       : ring.generator_power(i, exponents[i]));
    }
    terms.push_back(mul(factors));
  });
  return add(terms);
}

std::optional<int> order_of(const Expr& a, const Expr& b, const Scope& scope) {
  if (is_infinite(a) || is_infinite(b)) return a == b ? 0 : a == infinity() || b == -infinity() ? 1 : -1;
  if (!a.has_symbols() && !b.has_symbols()) {
    const Precision working(kBitsToOrder);
    const Ball gap = enclose(a) - enclose(b);
    if (gap.finite() && (gap.positive() || gap.negative())) return gap.positive() ? 1 : -1;
  }
  if (a == b && a.has_decimals()) return std::nullopt;
  if (!a.has_decimals() && !b.has_decimals()) return sign_of(a - b, scope);
  const Expr x = fresh_symbol();
  const Truth is_above = holds_at(relation(">", x, b), x, a, scope);
  return is_above == Truth::unknown ? std::nullopt : std::optional(is_above == Truth::yes ? 1 : -1);
}

ZeroSet zeros_of(const Expr& f, const Expr& x, const Stretch& stretch, const Scope& scope) {
  ZeroSet found = unsorted_zeros(f, x, stretch, scope);
  sort_zeros(found.zeros, scope);
  merge_equal_zeros(found, scope);
  show_apart(found.zeros);
  return found;
}

Places places_of(const Expr& f, const Expr& x, const Stretch& stretch, const Scope& scope) {
  Places found;
  Exprs parts = critical_parts(f, x);
  for (size_t i = 0; i < parts.size() && i < kMostCriticalParts; ++i) {
    const Expr part = parts[i];
    const ZeroSet own = zeros_of(part, x, stretch, scope);
    found.complete = found.complete && own.complete && own.conditions.empty();
    std::ranges::copy_if(own.divisors, std::back_inserter(found.divisors), &Expr::has_symbols);
    for (const Expr& edge : critical_parts(list(own.ranges), x)) {
      if (std::ranges::count(parts, edge) == 0) parts.push_back(edge);
    }
    for (const RealZero& zero : own.zeros) {
      if (has_no_member(zero, scope) || is_special_case(zero, scope, found.divisors)) continue;
      const std::optional<int> above = order_of(zero.value, stretch.low, scope);
      const std::optional<int> below = order_of(stretch.high, zero.value, scope);
      if (above == 1 && below == 1 && !contains(zero.value, period_count())) {
        found.zeros.push_back(zero);
      } else if (above != 0 && below != 0) {
        found.complete = false;
      }
      found.parts_at[zero.value].push_back(part);
    }
  }
  std::ranges::stable_sort(
      found.zeros, [&scope](const RealZero& a, const RealZero& b) { return order_of(a.value, b.value, scope) == -1; });
  merge_equal_zeros(found, scope, [&found](const Expr& gone, const Expr& kept) {
    if (gone != kept) std::ranges::copy(found.parts_at[gone], std::back_inserter(found.parts_at[kept]));
  });
  const auto is_unordered = [&scope](const RealZero& a, const RealZero& b) {
    return order_of(a.value, b.value, scope) != -1;
  };
  found.complete = found.complete && parts.size() <= kMostCriticalParts &&
                   std::ranges::adjacent_find(found.zeros, is_unordered) == found.zeros.end();
  return found;
}

Solutions candidate_solutions(const Expr& f, const Expr& x, const Scope& scope) {
  ZeroSet found = reduced_zeros(f, x, std::nullopt, scope);
  std::set<Expr> seen;
  std::erase_if(found.zeros, [&seen](const RealZero& zero) { return !seen.insert(zero.value).second; });
  return without_needs(found, scope);
}

Solutions real_zeros(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  return without_needs(zeros_of(f, x, {low, high}, scope), scope);
}

Solutions break_points(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  return without_needs(places_of(f, x, {low, high}, scope), scope);
}

Expr point_between(const Expr& low, const Expr& high) {
  constexpr long kBitsOfWidth = 30;         // Only the middle half is used.
  constexpr long kMostCancelled = 200'000;  // Bits that the two ends may share.
  if (is_infinite(low) && is_infinite(high)) return 0;
  if (is_infinite(low)) return point_between(high - 2, high);
  if (is_infinite(high)) return point_between(low, low + 2);
  if (low.has_symbols() || high.has_symbols()) return (low + high) / 2;
  const Ball width = accurately([&] { return enclose(high - low); }, kBitsOfWidth, kMostCancelled);
  const double shared = std::clamp(enclose(low).log_size() - width.log_size(), 0.0, double{kMostCancelled});
  const Precision working(kBitsToOrder + static_cast<long>(shared));
  const Ball start = enclose(low);
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq((start + width / 4).to_rational()), Fmpq((start + 3 * width / 4).to_rational()));
  return to_rational(simplest);
}

}  // namespace reckon
