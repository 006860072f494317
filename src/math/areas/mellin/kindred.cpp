// Two Mellin-Barnes integrands are kindred if their ratio is rational. A power of s under the integral is a derivative
// by log(z) outside it, and the integral of a difference H(s + 1) - H(s) is the sum of the residues between two paths.
// So Gosper's algorithm writes an integral as derivatives of a known one that is kindred, plus a few residues. This
// holds for poles of any order, and so covers the cases in which Slater's series have logarithms.
#include "math/areas/mellin/barnes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/contiguity.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostMatchesOfPair = 4;  // Further ones mostly differ only by the sign of an order.

// The gammas of one side, as a ratio of polynomials times those that have no partner a whole step away.
struct PairedOff {
  PairedOff(GammaSide side, const Expr& s, int slope) : rest{{}, std::move(side.below)} {
    for (const Expr& top : side.above) {
      const auto distance = [&top](const Expr& bottom) { return std::abs(whole_gap(bottom - top).value_or(INT_MAX)); };
      const auto bottom = std::ranges::min_element(rest.below, {}, distance);
      const std::optional<long> gap = bottom == rest.below.end() ? std::nullopt : whole_gap(*bottom - top);
      if (!gap) {
        rest.above.push_back(top);
        continue;
      }
      for (long k = std::min(*gap, 0L); k < std::max(*gap, 0L); ++k)
        ratio = ratio * pow(top + k + slope * s, *gap > 0 ? -1 : 1);
      if (*gap > 0) poles.push_back(slope * top);
      rest.below.erase(bottom);
    }
  }

  GammaSide rest;
  Expr ratio = 1;
  Exprs poles;  // Their places, negated.
};

// The offsets of each sort of gamma that is left over, and then the poles of the ratio.
using Kinship = std::array<Exprs, 5>;

Kinship kinship_of(const Barnes& integral) {
  const PairedOff left(integral.left, integral.s, 1);
  PairedOff right(integral.right, integral.s, -1);
  right.poles.insert(right.poles.end(), left.poles.begin(), left.poles.end());
  return {left.rest.above, left.rest.below, right.rest.above, right.rest.below, right.poles};
}

long count_of_gammas(const Kinship& kinship) {
  return std::ssize(kinship[0]) + std::ssize(kinship[1]) + std::ssize(kinship[2]) + std::ssize(kinship[3]);
}

// Finds the values of the unknowns at which each offset of a pattern is a whole step from one of the target's.
class OffsetMatcher {
 public:
  OffsetMatcher(const Kinship& pattern, Kinship target, Exprs unknowns)
      : free_(std::move(target)), unknowns_(std::move(unknowns)) {
    for (size_t sort = 0; sort < pattern.size(); ++sort) {
      for (const Expr& offset : pattern.at(sort)) wanted_.emplace_back(sort, offset);
    }
    // An offset with one unknown fixes it up to whole steps. Two of them together would leave half steps open.
    std::ranges::stable_sort(wanted_, {}, [](const auto& each) { return symbols_of(each.second).size(); });
    extend(0, list(unknowns_));
  }

  Exprs matches;  // Each is the list of the values.

 private:
  void extend(size_t done, const Expr& values) {
    if (done == wanted_.size()) {
      if (matches.size() < kMostMatchesOfPair && std::ranges::count(matches, values) == 0) matches.push_back(values);
      return;
    }
    Substitution known;
    for (size_t i = 0; i < unknowns_.size(); ++i) known[unknowns_[i]] = values[i];
    const Expr offset = substitute(wanted_[done].second, known);
    const auto unknown = std::ranges::find_if(unknowns_, [&offset](const Expr& u) { return contains(offset, u); });
    Exprs& choices = free_.at(wanted_[done].first);
    for (long i = 0; i < std::ssize(choices); ++i) {
      const Expr choice = choices[i];
      const auto line = unknown == unknowns_.end() ? std::nullopt : slope_and_offset(offset - choice, *unknown);
      if (!line && !(offset - choice).is_integer()) continue;
      choices.erase(choices.begin() + i);
      extend(done + 1, line ? substitute(values, *unknown, -line->second / line->first) : values);
      choices.insert(choices.begin() + i, choice);
    }
  }

  Kinship free_;
  Exprs unknowns_;
  std::vector<std::pair<size_t, Expr>> wanted_;
};

std::optional<Expr> rational_ratio(const GammaSide& target, const GammaSide& known, const Expr& s, int slope) {
  GammaSide both = target;
  both.above.insert(both.above.end(), known.below.begin(), known.below.end());
  both.below.insert(both.below.end(), known.above.begin(), known.above.end());
  const PairedOff paired(both, s, slope);
  return paired.rest.above.empty() && paired.rest.below.empty() ? std::optional(paired.ratio) : std::nullopt;
}

// Only a row with poles on both sides has any between the paths. Each is given by its first and last place of note.
std::vector<std::pair<Expr, Expr>> crossed_rows(const Barnes& target, const Barnes& known) {
  Exprs starts = target.right.above;
  starts.insert(starts.end(), known.right.above.begin(), known.right.above.end());
  Exprs ends = target.left.above;
  ends.insert(ends.end(), known.left.above.begin(), known.left.above.end());
  ends = mapped(ends, [](const Expr& b) { return -b; });
  std::vector<std::pair<Expr, Expr>> rows;
  for (const Expr& end : ends) {
    const auto is_in_row = [&end](const Expr& place) { return (place - end).is_integer(); };
    if (std::ranges::none_of(starts, is_in_row) || std::ranges::any_of(rows, is_in_row, &std::pair<Expr, Expr>::first))
      continue;
    std::vector<long> steps;
    for (const Exprs* places : {&starts, &ends}) {
      for (const Expr& place : *places) steps.push_back(whole_gap(place - end).value_or(0));
    }
    rows.emplace_back(end + std::ranges::min(steps), end + std::ranges::max(steps));
  }
  return rows;
}

// The first of the values moves the variable of the pair's transform, and the others are its parameters.
std::optional<Expr> in_terms_of(const MellinPair& pair, const Exprs& values, long fineness, const Barnes& target) {
  const Expr& s = target.s;
  const Expr x = fresh_symbol(kPositive);
  const Expr moved = s + values[0];
  const Exprs parameters(values.begin() + 1, values.end());
  const Barnes known(pair.transform(moved, parameters).times({pow(x, -moved)}), s, fineness);
  const auto on_left = rational_ratio(target.left, known.left, s, 1);
  const auto on_right = rational_ratio(target.right, known.right, s, -1);
  if (!on_left || !on_right || !known.pinched_poles().empty()) return std::nullopt;
  const Expr ratio = *on_left * *on_right;
  const size_t order =
      std::max(known.left.above.size() + known.right.below.size(), known.right.above.size() + known.left.below.size());
  std::vector<KnownSum> derivatives = {{1, pair.value(x, parameters)}};
  while (derivatives.size() < order) {
    const KnownSum& last = derivatives.back();
    derivatives.push_back({last.rational * (known.step * s + values[0]), -x * derivative(last.sum, x)});
  }
  const std::optional<Contiguity> found = reduced_to_known(ratio, known.step_ratio(), 1 / target.z, derivatives, s);
  if (!found) return std::nullopt;
  Exprs terms;
  Expr polynomial = 0;
  for (size_t i = 0; i < found->sums.size(); ++i) {
    terms.push_back(found->weights[i] * found->sums[i]);
    polynomial =
        polynomial + found->weights[i] * std::ranges::find(derivatives, found->sums[i], &KnownSum::sum)->rational;
  }
  // The residues of a row are all moved to its first place, where they share their gammas.
  for (const auto& [first, last] : crossed_rows(target, known)) {
    Expr total = found->g;
    Expr growth = 1;
    for (long k = 0; k <= (last - first).value(); ++k) {
      const Expr own =
          (target.is_left_of_path(first + k) ? ratio : 0) - (known.is_left_of_path(first + k) ? polynomial : 0);
      total = total + growth * substitute(own, s, s + k);
      growth = growth * substitute(known.step_ratio(), s, s + k) / target.z;
    }
    terms.push_back(known.residue(first, factored(total)));
  }
  const Expr place = spread_power(target.z / substitute(known.z, x, 1), 1 / known.step);
  return rewrite_down(target.constant * add(terms) / known.constant, [&](const Expr& e) {
    const auto [base, exponent] = base_and_exponent(e);
    return base == x ? std::optional(spread_power(place, exponent)) : std::nullopt;
  });
}

}  // namespace

std::optional<Expr> by_kindred_pair(const Barnes& integral) {
  const Expr& s = integral.s;
  const Exprs unknowns = {fresh_symbol(), fresh_symbol(), fresh_symbol(), fresh_symbol()};
  const std::array targets = {integral, integral.mirrored()};
  const std::array kinships = {kinship_of(targets[0]), kinship_of(targets[1])};
  const long count = count_of_gammas(kinships[0]);
  for (const MellinPair& pair : mellin_pairs()) {
    if (pair.sort != MellinPair::Sort::plain || count == 0) continue;
    // With equal orders, some gammas of a product of two functions cancel.
    for (const bool has_equal_orders : {true, false}) {
      if (has_equal_orders && pair.function.find("(w, u)") == std::string_view::npos) continue;
      const Exprs values = {unknowns[0], unknowns[1], unknowns[has_equal_orders ? 1 : 2], unknowns[3]};
      const MellinForm form = pair.transform(s + values[0], {values.begin() + 1, values.end()});
      Kinship pattern = kinship_of(Barnes(form, s));
      const long fineness = count / count_of_gammas(pattern);
      if (count % count_of_gammas(pattern) != 0) continue;
      if (fineness > 1) pattern = within(kGlance, [&] { return kinship_of(Barnes(form, s, fineness)); });
      Exprs found;
      for (size_t i = 0; i < targets.size() && count_of_gammas(pattern) == count; ++i) {
        for (const Expr& match : OffsetMatcher(pattern, kinships.at(i), unknowns).matches) {
          const Exprs own = {match[0], match[1], match[has_equal_orders ? 1 : 2], match[3]};
          if (const auto value = unless_refused([&] { return in_terms_of(pair, own, fineness, targets.at(i)); }))
            found.push_back(*value);
        }
      }
      if (!found.empty()) return std::ranges::min(found, {}, &Expr::weight);
    }
  }
  return std::nullopt;
}

}  // namespace reckon
