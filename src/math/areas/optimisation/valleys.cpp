#include "math/areas/optimisation/valleys.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr size_t kMostCasesSearched = 32;
constexpr size_t kMostPiecesSearched = 8;  // Of the cost, over all cases. Each takes as many descents as a smooth cost.
constexpr size_t kSamplesPerDescent = 40;
constexpr size_t kMostRoundedBothWays = 4;  // Of the whole variables. The others go to the nearest whole number.
constexpr double kSameValley = 1e-4;        // A flat minimum is found to no more than a few digits.
constexpr double kSameValue = 1e-7;

std::vector<Exprs> cases_of(const Expr& condition) {
  if (!condition.is_among("and or")) return {condition.is_among("= < <= > >=") ? Exprs{condition} : Exprs()};
  std::vector<Exprs> all(condition.is_call("and") ? 1 : 0);
  for (const Expr& part : condition.args()) {
    const std::vector<Exprs> own = cases_of(part);
    if (condition.is_call("or")) all.insert(all.end(), own.begin(), own.end());
    for (const Exprs& so_far : condition.is_call("and") ? std::exchange(all, {}) : std::vector<Exprs>()) {
      for (const Exprs& more : own) std::ranges::copy(more, std::back_inserter(all.emplace_back(so_far)));
    }
    if (all.size() > kMostCasesSearched) fail(Fault::unable, "The constraints have too many cases. Split the problem.");
  }
  return all;
}

// Newton's method stalls on a crease of the graph, so each side of an abs gets its own descent, with the crease as a
// wall.
std::vector<std::pair<Expr, Exprs>> smooth_pieces(const Expr& cost, size_t most) {
  const auto is_innermost = [](const Expr& e) {
    return e.is_call("abs") && e.has_symbols() && e[0].known(kReal) && !has_call(e[0], "abs");
  };
  std::vector<std::pair<Expr, Exprs>> pieces = {{by_absolute_values(cost), {}}};
  for (size_t k = 0; k < pieces.size();) {
    const Exprs creases = parts_where(pieces[k].first, is_innermost);
    if (creases.empty()) {
      ++k;
      continue;
    }
    if (pieces.size() >= most) return {{cost, {}}};
    pieces.push_back(pieces[k]);
    for (const auto& [place, inside] : {std::pair(k, creases[0][0]), std::pair(pieces.size() - 1, -creases[0][0])}) {
      pieces[place].first = substitute(pieces[place].first, creases[0], inside);
      pieces[place].second.push_back(call(">=", {inside, 0}));
    }
  }
  return pieces;
}

}  // namespace

bool is_clearly_below(double a, double b) { return a < b - kSameValue * std::max({std::abs(a), std::abs(b), 1e-3}); }

Doubles in_doubles(const Exprs& constants) {
  Doubles values;
  for (const Expr& constant : constants) values.push_back(to_double(constant));
  return values;
}

ValleySearch::ValleySearch(const CostProblem& p) : p_(p), scales_({1, 4, 16}) {
  const std::vector<Exprs> cases = cases_of(call("and", p.constraints));
  for (const auto& [cost, walls] : smooth_pieces(p.cost, kMostPiecesSearched / std::max<size_t>(cases.size(), 1))) {
    for (Exprs relations : cases) {
      for (const Expr& wall : walls) {
        if (!contains(list(p.constraints), wall)) creases_.insert(wall);
        relations.push_back(wall);
      }
      cases_.emplace_back(cost, p.variables, std::move(relations));
    }
  }
  for (const Expr& x : p.variables) {
    const auto [low, high] = stated_bounds(p.constraints, x);
    bounds_.emplace_back(to_double(low), to_double(high));
    repeats_.push_back(p.repeats_in(x));
  }
  // The numbers in a problem hint at the size of its answer.
  double greatest = 1;
  for (const Expr& number : parts_where(list({p.cost, list(p.constraints)}), &Expr::is_number))
    greatest = std::max(greatest, std::abs(number.value().get_d()));
  if (greatest > scales_.back() && std::isfinite(greatest))
    scales_.insert(scales_.end(), {std::sqrt(greatest), greatest});
}

Doubles ValleySearch::next_sample() {
  std::minstd_rand random(++samples_ * 0x9E3779B9U);  // The multiplier only spreads the seeds.
  const double scale = scales_[samples_ % scales_.size()];
  const bool is_positive = samples_ / scales_.size() % 2 == 0;  // So that some meet all the signs that are implied.
  Doubles place;
  for (const auto& [low, high] : bounds_) {
    random.discard(1);
    const double u = static_cast<double>(random()) / std::minstd_rand::modulus;
    place.push_back(std::isfinite(high - low) ? low + u * (high - low)
                    : std::isfinite(low)      ? low + u * scale
                    : std::isfinite(high)     ? high - u * scale
                                              : (is_positive ? u : 2 * u - 1) * scale);
  }
  return place;
}

void ValleySearch::from_samples(size_t descents) {
  within(kThorough, [&] {
    for (Descent& descent : cases_) {
      std::vector<std::pair<std::pair<double, double>, Doubles>> samples;
      for (size_t k = 0; k < descents * kSamplesPerDescent; ++k) {
        Doubles place = next_sample();
        const std::pair<double, double> rank = descent.breach_and_cost(place);
        if (rank.first == 0 && inner_place_.empty()) inner_place_ = place;
        if (std::isfinite(rank.first)) samples.emplace_back(rank, std::move(place));
      }
      // The best samples may all lie in one valley, so half of the descents start from any.
      if (samples.size() > descents)
        std::partial_sort(samples.begin() + descents / 2, samples.begin() + descents, samples.end());
      for (size_t k = std::min(descents, samples.size()); k-- > 0;) descend(descent, samples[k].second);
    }
    return true;
  });
}

void ValleySearch::from(const Doubles& place) {
  for (Descent& descent : cases_) {
    descend(descent, place);
    if (!p_.has_whole_variable()) continue;
    std::vector<bool> pinned;
    for (const Expr& x : p_.variables) pinned.push_back(x.known(kInteger));
    if (std::optional<Valley> valley = descent.from(place, pinned)) keep(*std::move(valley));
  }
}

void ValleySearch::descend(Descent& descent, const Doubles& place) {
  std::vector<bool> pinned(place.size());
  std::optional<Valley> relaxed = descent.from(place, pinned);
  if (!relaxed) return;
  if (!p_.has_whole_variable()) return keep(*std::move(relaxed));
  std::vector<Doubles> roundings = {relaxed->place};
  for (size_t j = 0, both = 0; j < place.size(); ++j) {
    pinned[j] = p_.variables[j].known(kInteger);
    if (!pinned[j]) continue;
    const double nearest = std::round(relaxed->place[j]);
    for (Doubles& each : roundings) each[j] = nearest;
    if (std::abs(relaxed->place[j] - nearest) < kSameValley || ++both > kMostRoundedBothWays) continue;
    for (size_t k = roundings.size(); k-- > 0;) {
      Doubles other = roundings[k];
      other[j] += relaxed->place[j] > nearest ? 1 : -1;
      roundings.push_back(std::move(other));
    }
  }
  for (const Doubles& each : roundings) {
    if (std::optional<Valley> valley = descent.from(each, pinned)) keep(*std::move(valley));
  }
}

void ValleySearch::keep(Valley valley) {
  std::erase_if(valley.tight, [this](const Expr& c) { return creases_.contains(c); });
  Substitution whole;
  for (size_t j = 0; j < valley.place.size(); ++j) {
    const Expr& x = p_.variables[j];
    if (repeats_[j]) valley.place[j] = std::remainder(valley.place[j], 2 * std::numbers::pi);
    if (!x.known(kInteger)) continue;
    if (valley.place[j] != std::round(valley.place[j])) return;
    whole[x] = Rational(valley.place[j]);
    valley.tight.insert(valley.tight.begin(), equation(x, whole[x]));
  }
  // Whole numbers cannot come close to the boundary of a strict constraint, or to a value that is excluded.
  const auto is_failed = [&](const Expr& c) { return holds(c, to_point(whole)) == Truth::no; };
  if (!whole.empty() && std::ranges::any_of(p_.constraints, is_failed)) return;
  const auto same = std::ranges::find_if(valleys_, [&valley](const Valley& other) {
    return std::ranges::equal(valley.place, other.place,
                              [](double a, double b) { return std::abs(a - b) <= kSameValley * (1 + std::abs(a)); });
  });
  if (same != valleys_.end() && !is_clearly_below(valley.value, same->value)) return;
  if (same != valleys_.end()) valleys_.erase(same);
  valleys_.insert(std::ranges::upper_bound(valleys_, valley.value, {}, &Valley::value), std::move(valley));
}

std::vector<Valley> ValleySearch::lowest() const {
  std::vector<Valley> best = valleys_;
  std::erase_if(best, [this](const Valley& valley) { return is_clearly_below(valleys_[0].value, valley.value); });
  return best;
}

}  // namespace reckon
