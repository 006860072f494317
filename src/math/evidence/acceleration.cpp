#include "math/evidence/acceleration.h"

#include <cmath>

namespace reckon {
namespace {

using Balls = std::vector<Ball>;

// Levin's u transform of the partial sums from `first` on, where terms[0] has the index `offset`.
Ball levin(const Balls& sums, const Balls& terms, size_t first, long offset) {
  const auto order = static_cast<long>(sums.size() - first) - 1;
  Ball above;
  Ball below;
  Ball choose = 1;
  for (long j = 0; j <= order; ++j) {
    const Ball index = offset + static_cast<long>(first) + j + 1;
    const Ball weight = choose * Ball::of(acb_pow_si, index, order - 2) / terms[first + j].middle();
    above = above + weight * sums[first + j].middle();
    below = below + weight;
    choose = -choose * (order - j) / (j + 1);
  }
  return above.middle() / below.middle();
}

// Wynn's epsilon algorithm, which copes with sums of several oscillations.
Ball wynn(const Balls& sums, size_t first) {
  Balls before(sums.size() + 1);
  Balls column(sums.begin() + static_cast<long>(first), sums.end());
  Ball best = column.back();
  for (size_t order = 1; column.size() > 1; ++order) {
    Balls next(column.size() - 1);
    for (size_t i = 0; i < next.size(); ++i) {
      next[i] = (before[i + 1] + 1 / (column[i + 1].middle() - column[i].middle())).middle();
      if (!next[i].finite()) return best;
    }
    before = std::exchange(column, std::move(next));
    if (order % 2 == 0) best = column.back();
  }
  return best;
}

struct Stretch {
  double log_size = -1e300;  // Of the largest term.
  int positive = 0;
  int negative = 0;
  bool finite = true;
};

Stretch stretch_at(const Terms& term, long power) {
  Stretch stretch;
  for (long step = 0; step < 6; ++step) {
    const Ball value = term((Integer(1) << power) + step);
    stretch.finite = stretch.finite && value.finite();
    stretch.log_size = std::max(stretch.log_size, value.log_size());
    stretch.positive += value.positive() || !value.may_be_real() ? 1 : 0;
    stretch.negative += value.negative() || !value.may_be_real() ? 1 : 0;
  }
  return stretch;
}

}  // namespace

Tail judge_tail(const Terms& term, long reach) {
  const Precision working(std::max(precision(), 8 * reach));
  const Stretch near = stretch_at(term, reach / 2);
  const Stretch far = stretch_at(term, reach);
  if (!near.finite || !far.finite) return Tail::unclear;
  // Terms fall like index^-decay. Each logarithm below the bar adds `per_logarithm`, and one is not enough.
  const double per_logarithm = 2.0 / static_cast<double>(reach);
  const double decay = (near.log_size - far.log_size) * per_logarithm;
  if (far.log_size < -1e200 || decay > 1 + 1.7 * per_logarithm) return Tail::converges;
  if (far.positive > 0 && far.negative > 0)
    return decay > 0.9 * per_logarithm   ? Tail::converges
           : decay < 0.2 * per_logarithm ? Tail::oscillates
                                         : Tail::unclear;
  if (decay > 1.0001 || far.positive + far.negative == 0) return Tail::unclear;
  return far.positive > 0 ? Tail::grows : Tail::falls;
}

std::optional<Estimate> extrapolated_sum(const Terms& term, long head, long digits) {
  Ball total;
  for (long k = 0; k < head; ++k) total = total + term(k);
  Balls terms;
  Balls sums;
  const long count = std::min(digits * 3 / 2 + 12, 600L);
  for (long k = 0; k < count; ++k) {
    terms.push_back(term(head + k));
    sums.push_back(total = total + terms.back());
  }
  if (!total.finite()) return std::nullopt;
  std::optional<Ball> best;
  const auto offer = [&best, &total](const Ball& one, const Ball& other) {
    const Ball estimate = one.middle().widened(16 * (one.middle() - other.middle())).widened(total - total.middle());
    if (estimate.finite() && (!best || estimate.log_radius() < best->log_radius())) best = estimate;
  };
  const Balls fewer(sums.begin(), sums.end() - 4);
  offer(levin(sums, terms, 2, head), levin(fewer, terms, 0, head));
  if (!best || best->accuracy() < bits_for(digits)) offer(wynn(sums, 2), wynn(fewer, 0));
  const double scale = std::max(best ? best->log_size() : 0, sums[0].log_size());
  // Wynn's estimates of a slow series agree with each other long before they are right, hence the wide margin.
  if (!best || best->log_radius() > scale - 33) return std::nullopt;
  return Estimate::guessed(*best);
}

}  // namespace reckon
