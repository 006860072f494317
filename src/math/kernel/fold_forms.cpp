#include "math/kernel/fold_forms.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/functions.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr size_t kMostBoundsAdded = 3;    // As for a chain 0 <= j <= m <= n.
constexpr long kMostTermsSplitOff = 64;   // Each is a copy of the term.
constexpr long kSpanOfClass = 4099;       // Not round, so that the usual numbers lie well inside their classes.
constexpr long kHighestPowerSummed = 30;  // Faulhaber's formula has as many terms.
constexpr int kMostPassesOverFolds = 4;   // A term that is split off holds the folds that were one level deeper.

bool is_covered(const Expr& gap, const Exprs& bounds, size_t first, size_t left) {
  if (gap.known(kNonnegative)) return true;
  for (size_t i = first; left > 0 && i < bounds.size(); ++i) {
    if (is_covered(expand(gap - bounds[i]), bounds, i, left - 1)) return true;
  }
  return false;
}

// A bound as a small whole number and the rest. A large number is far from the others, as a symbol is.
std::pair<Expr, Integer> class_and_offset(const Expr& end) {
  const Expr first = terms_of(end).empty() ? end : terms_of(end)[0];
  const Integer whole = first.is_number() ? floor_of(first.value()) : 0;
  const Integer offset = whole - floor_of(Rational(whole + kSpanOfClass / 2) / kSpanOfClass) * kSpanOfClass;
  return {end - offset, offset};
}

// The sum of k^p for k from 0 up to, but not including, `end`.
Expr sum_of_powers_below(const Expr& end, long p) {
  Exprs terms;
  for (long j = 0; j <= p; ++j)
    terms.push_back(call("binomial", {p + 1, j}) * bernoulli_number(j) * pow(end, p + 1 - j));
  return add(terms) / (p + 1);
}

Expr with_expanded_arguments(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return is_unknown(part) ? map_args(part, [](const Expr& arg) { return is_scalar(arg) ? expand(arg) : arg; }) : part;
  });
}

class FoldNormalizer {
 public:
  FoldNormalizer(Exprs known, bool peels) : known_(std::move(known)), peels_(peels) {}

  Expr normal(Expr e) const {
    for (int pass = 0; pass < kMostPassesOverFolds; ++pass) {
      const Expr next = aligned(rewrite_down(with_expanded_arguments(e), [this](const Expr& part) {
        return is_fold(part) ? std::optional(taken_apart(opened(part))) : std::nullopt;
      }));
      if (next == e) break;
      e = next;
    }
    return e;
  }

 private:
  using Ends = std::map<Expr, std::set<Integer>>;  // The offsets that occur in each class.
  using Places = std::map<Expr, Integer>;

  bool is_ordered(const Expr& before, const Expr& last) const { return follows_from_bounds(last - before, known_); }

  bool is_whole(const Expr& e) const {
    Substitution whole;
    for (const Expr& s : symbols_of(e)) {
      if (std::ranges::count(known_, equation(call("floor", {s}), s)) > 0) whole[s] = fresh_symbol(kInteger);
    }
    return substitute(e, whole).known(kInteger);
  }

  bool is_plain(const OpenFold& fold) const { return !fold.is_endless() && is_whole(fold.low) && is_whole(fold.high); }

  Expr taken_apart(const OpenFold& written) const {
    if (!is_plain(written)) return sealed(written);
    Exprs inside = known_;
    inside.insert(inside.end(), {relation(">=", written.k, written.low), relation("<=", written.k, written.high)});
    const OpenFold fold = written.of(FoldNormalizer(inside, true).normal(written.term))
                              .between(expand(written.low), expand(written.high));
    return fold.is_sum() ? by_terms(fold, true) : by_factors(fold);
  }

  Expr by_terms(const OpenFold& sum, bool may_shift) const {
    return add(mapped(terms_of(expand(sum.term)), [&](const Expr& term) {
      const auto [factor, core] = split_free_factor(term, sum.k);
      const auto [base, exponent] = base_and_exponent(core);
      const long power = core == 1 ? 0 : base == sum.k ? exponent.small_integer().value_or(-1) : -1;
      if (power >= 0 && power <= kHighestPowerSummed && is_ordered(sum.low - 1, sum.high))
        return factor * expand(sum_of_powers_below(sum.high + 1, power) - sum_of_powers_below(sum.low, power));
      return factor * (may_shift ? by_terms(anchored(sum.of(core)), false) : in_least_order(sum.of(core)));
    }));
  }

  Expr by_factors(const OpenFold& product) const {
    const bool ordered = is_ordered(product.low - 1, product.high);
    Exprs left = factors_of(product.term);
    Exprs parts;
    while (!left.empty()) {
      const Expr factor = left.back();
      left.pop_back();
      const auto telescopes = [&](const Expr& other) { return ordered && telescoped(product, factor, other); };
      if (const auto partner = std::ranges::find_if(left, telescopes); partner != left.end()) {
        parts.push_back(*telescoped(product, factor, *partner));
        left.erase(partner);
      } else {
        parts.push_back(of_one_factor(product.of(factor), ordered));
      }
    }
    return mul(parts);
  }

  // Of G(k + 1)/G(k), where 1/G is one of the two factors.
  static std::optional<Expr> telescoped(const OpenFold& product, const Expr& a, const Expr& b) {
    for (const auto& [above, below] : {std::pair(a, b), std::pair(b, a)}) {
      const OpenFold g = product.of(1 / below);
      if (contains(below, g.k) && with_expanded_arguments(g.at(g.k + 1)) == above)
        return unless_refused([&] { return std::optional(g.at(g.high + 1) / g.at(g.low)); });
    }
    return std::nullopt;
  }

  Expr of_one_factor(const OpenFold& product, bool ordered) const {
    const auto [base, exponent] = base_and_exponent(product.term);
    if (!contains(product.term, product.k) && ordered) return pow(product.term, product.high - product.low + 1);
    if (!contains(base, product.k) && base.known(kNonzero)) {
      OpenFold sum = product.of(exponent);
      sum.kind = Kind::add;
      return pow(base, by_terms(sum, true));
    }
    const bool comes_out = !contains(exponent, product.k) && (exponent.is_integer() || base.known(kPositive));
    return comes_out ? pow(sealed(anchored(product.of(base))), exponent) : sealed(anchored(product));
  }

  // Moves the index, and perhaps turns it, so that an unknown has it with no whole offset. The choice among those moves
  // hangs on the unknowns alone, and so is the same from each start.
  OpenFold anchored(const OpenFold& fold) const {
    const Expr& k = fold.k;
    const Expr uses = list(parts_where(fold.term, [&k](const Expr& e) { return is_unknown(e) && contains(e, k); }));
    const Expr moved = fresh_symbol(kInteger);
    const auto key_for = [&](const Expr& index) {
      Exprs key = with_expanded_arguments(substitute(uses, k, index)).args();
      std::sort(key.begin(), key.end());
      return list(key);
    };
    std::optional<std::tuple<Expr, int, Expr>> best;  // The key, and the old index as sign*moved + shift.
    for (const Expr& use : uses.args()) {
      for (const Expr& argument : use.args()) {
        const auto line = is_scalar(argument) ? slope_and_offset(argument, k) : std::nullopt;
        if (!line) continue;
        const int sign = looks_negative(line->first) ? -1 : 1;
        const Expr shift = -sign * whole_part(expand(sign * line->second / line->first));
        const Expr key = key_for(sign * moved + shift);
        const bool stays = sign == 1 && shift == 0;
        if (!best || key < std::get<0>(*best) || (stays && key == std::get<0>(*best))) best = {key, sign, shift};
      }
    }
    if (!best) return fold;
    const auto& [key, sign, shift] = *best;
    const Expr from = expand(sign * (fold.low - shift));
    const Expr to = expand(sign * (fold.high - shift));
    const Expr term = with_expanded_arguments(fold.at(sign * moved + shift));
    return {fold.kind, term, moved, sign == 1 ? from : to, sign == 1 ? to : from, fold.shown};
  }

  Expr whole_part(const Expr& e) const {
    return add(mapped(terms_of(e), [this](const Expr& term) {
      return term.is_number() ? Expr(floor_of(term.value())) : is_whole(term) ? term : 0;
    }));
  }

  // Two finite sums whose ranges do not hang on each other may be taken in either order.
  Expr in_least_order(const OpenFold& outer) const {
    Expr least = sealed(outer);
    for (const Expr& factor : factors_of(outer.term)) {
      if (!is_fold(factor)) continue;
      const OpenFold inner = opened(factor);
      if (!inner.is_sum() || !is_plain(inner) || contains(list({inner.low, inner.high}), outer.k)) continue;
      const auto [free, core] = split_free_factor(outer.term / factor * inner.term, outer.k);
      least = std::min(least, sealed(inner.of(free * sealed(outer.of(core)))));
    }
    return least;
  }

  // A sum over an ordered range is P(high) - P(low - 1), with one P for each term. Ends that differ by numbers form a
  // class, and P goes from one chosen place in each to the others by single terms. P is 0 in the lowest class.
  Expr aligned(const Expr& e) const {
    const Expr k = fresh_symbol(kInteger);
    std::map<std::pair<Kind, Expr>, Exprs> kin;
    for (const Expr& part : parts_where(e, is_fold)) {
      const OpenFold fold = opened(part);
      if (is_plain(fold) && is_ordered(fold.low - 1, fold.high)) kin[{fold.kind, fold.at(k)}].push_back(part);
    }
    Substitution forms;
    for (const auto& entry : kin) forms.merge(unless_refused([&] { return aligned_kin(entry.second); }));
    return substitute(e, forms);
  }

  Substitution aligned_kin(const Exprs& folds) const {
    Ends ends;
    for (const Expr& each : folds) {
      const OpenFold fold = opened(each);
      for (const Expr& end : {fold.low - 1, fold.high})
        ends[class_and_offset(end).first].insert(class_and_offset(end).second);
    }
    // A product cannot give up factors, which may be 0.
    const bool may_widen = opened(folds[0]).is_sum();
    for (const bool widens : {false, true}) {
      for (const auto& entry : ends) {
        const std::optional<Places> places = widens && !may_widen ? std::nullopt : chosen(ends, entry.first, widens);
        if (places) return from_places(folds, *places, entry.first);
      }
    }
    return {};
  }

  std::optional<Places> chosen(const Ends& ends, const Expr& lowest, bool widens) const {
    const Integer start = widens ? *ends.at(lowest).begin() : *ends.at(lowest).rbegin();
    Places places = {{lowest, start}};
    for (const auto& [rest, offsets] : ends) {
      if (rest == lowest) continue;
      Integer place = widens ? *offsets.rbegin() : *offsets.begin();
      // Ranges whose terms are not yet alike, or that lie inside two folds, must come to one place by themselves.
      if (peels_ && !widens && place > 0 && is_ordered(lowest + start, rest)) place = 0;
      if (!is_ordered(lowest + start, rest + place)) return std::nullopt;
      places[rest] = place;
    }
    return places;
  }

  static Substitution from_places(const Exprs& folds, const Places& places, const Expr& lowest) {
    Substitution forms;
    for (const Expr& each : folds) {
      const OpenFold fold = opened(each);
      const auto terms = [&fold](const Expr& rest, const Integer& after, const Integer& last) {
        if (last - after > kMostTermsSplitOff) fail(Fault::unable, "The ranges are too far apart.");
        return sealed(fold.between(rest + after + 1, rest + last));
      };
      const auto from_lowest = [&](const Expr& rest) {
        return sealed(fold.between(lowest + places.at(lowest) + 1, rest + places.at(rest)));
      };
      const auto [below, first] = class_and_offset(fold.low - 1);
      const auto [above, last] = class_and_offset(fold.high);
      const Expr gained = fold.joined(
          {from_lowest(above), terms(above, places.at(above), last), terms(below, first, places.at(below))});
      const Expr lost = fold.joined(
          {from_lowest(below), terms(above, last, places.at(above)), terms(below, places.at(below), first)});
      if (fold.is_sum() || lost == 1) forms[each] = fold.is_sum() ? gained - lost : gained;
    }
    return forms;
  }

  Exprs known_;
  bool peels_;
};

}  // namespace

bool follows_from_bounds(const Expr& gap, const Exprs& known) {
  Exprs bounds;
  for (const Expr& c : known) {
    if (!c.is_among("< <= > >=") || !is_scalar(c[0]) || !is_scalar(c[1]) || c.has_infinity() || c.has_decimals())
      continue;
    const Expr own = c.is_among("> >=") ? c[0] - c[1] : c[1] - c[0];
    bounds.push_back(c.is_among("< >") && own.known(kInteger) ? own - 1 : own);
  }
  for (const Expr& s : symbols_of(gap)) {
    if (s.known(kInteger | kPositive)) bounds.push_back(s - 1);
  }
  return is_covered(expand(gap), bounds, 0, kMostBoundsAdded);
}

Expr with_normal_folds(const Expr& e, const Exprs& known) { return FoldNormalizer(known, false).normal(e); }

Expr with_peeled_folds(const Expr& e, const Exprs& known) { return FoldNormalizer(known, true).normal(e); }

Expr in_free_terms(const Expr& e, const Exprs& known) {
  return has_opaque_part(e) ? Placeholders().hide(with_normal_folds(canonical(e), known)) : e;
}

}  // namespace reckon
