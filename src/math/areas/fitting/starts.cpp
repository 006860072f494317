// The shares and the ranges of the draws only affect how soon a good start comes up.
#include "math/areas/fitting/starts.h"

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include "math/oracles/curve_fitting.h"

namespace reckon::fitting {
namespace {

constexpr double kMostly = 0.75;
constexpr double kEvenly = 0.5;
constexpr double kSeldom = 0.1;
constexpr double kAboutOne = 4;  // A value is about 1 if it is within this factor of it.
constexpr double kRoughlyOne = 20;

// The peaks of the spectrum of the data less their trend, up to half the mean rate of sampling, the highest first.
// Each point goes to the nearest place on a finer grid, so uneven data do as well as even ones.
std::vector<double> strongest_frequencies(const Samples& samples) {
  constexpr size_t kPeaks = 6;
  constexpr size_t kFineness = 4;  // Of the grid beside the data, and of the frequencies beside one turn in all.
  const size_t n = samples.size();
  const double first = samples.point(0)[0];
  const double span = samples.point(n - 1)[0] - first;
  if (!(span > 0) || !std::isfinite(span)) return {1};
  std::vector<double> places(n);
  for (size_t i = 0; i < n; ++i) places[i] = (samples.point(i)[0] - first) / span;
  const double middle = std::reduce(places.begin(), places.end()) / n;
  const double mean = std::reduce(samples.ys.begin(), samples.ys.end()) / n;
  double across = 0;
  double along = 0;
  for (size_t i = 0; i < n; ++i) {
    across += (places[i] - middle) * (places[i] - middle);
    along += (places[i] - middle) * samples.ys[i];
  }
  std::vector<double> grid(std::bit_ceil(kFineness * kFineness * n));
  for (size_t i = 0; i < n; ++i)
    grid[std::lround(places[i] * grid.size() / kFineness)] +=
        samples.ys[i] - mean - along / across * (places[i] - middle);
  const std::vector<double> power = power_spectrum(std::move(grid));
  std::vector<size_t> peaks;
  for (size_t k = 1; k < kFineness * (n - 1) / 2; ++k) {
    if (power[k] > power[k - 1] && power[k] >= power[k + 1]) peaks.push_back(k);
  }
  std::ranges::stable_sort(peaks, std::greater(), [&power](size_t k) { return power[k]; });
  std::vector<double> frequencies;
  for (size_t k = 0; k < std::min(kPeaks, peaks.size()); ++k)
    frequencies.push_back(2 * std::numbers::pi * peaks[k] / (kFineness * span));
  return frequencies.empty() ? std::vector{std::numbers::pi / span} : frequencies;
}

}  // namespace

Starts::Starts(const Tape& tape, const Samples& samples) : tape_(tape), samples_(samples), run_(tape) {
  const std::vector<double>& ys = samples.ys;
  const auto [low, high] = std::ranges::minmax_element(ys);
  const auto half =
      std::ranges::min_element(ys, {}, [middle = (*low + *high) / 2](double y) { return std::abs(y - middle); });
  for (const auto landmark : {ys.begin(), ys.end() - 1, low, high, high, half})
    landmarks_.push_back(landmark - ys.begin());
}

std::vector<double> Starts::draw(std::vector<double> values, ParameterSet given) {
  values_ = std::move(values);
  open_ = ~given;
  Aim aim = new_points();
  aim.size = samples_.ys[aim.here] != 0 ? samples_.ys[aim.here] : samples_.ys[aim.there];
  aim.is_change = false;
  settle(tape_.outputs[0], aim);
  return values_;
}

void Starts::settle(size_t place, const Aim& aim) {
  if (!is_open(place)) return;
  const Step& step = tape_.steps[place];
  switch (step.operation) {
    case Step::Operation::parameter:
      values_[step.index] = aim.size && std::isfinite(*aim.size) ? *aim.size : between(1 / kAboutOne, kAboutOne);
      open_ &= ~step.parameters;
      return;
    case Step::Operation::sum:
      return settle_sum(step, aim);
    case Step::Operation::product:
      return settle_product(place, aim);
    case Step::Operation::whole_power:
    case Step::Operation::power:
      return settle_power(step, aim);
    default:
      for (const size_t operand : step.operands) settle_argument(operand, step, aim);
  }
}

// What to add to a term with these two values: it moves the term's zero to a point or near one, or rivals the term.
double Starts::balancing(double here, double there, const Aim& aim) {
  if (aim.is_phase) return either_sign(std::numbers::pi * uniform());
  if (chance(aim.is_centred ? kMostly : kSeldom)) return aim.level - here;
  if (here != there && chance(aim.is_centred ? kEvenly : 1 - kMostly))
    return aim.level - here + either_sign(between(1 / kRoughlyOne, kAboutOne) * (there - here));
  return (chance(kMostly) ? 1 : -1) * between(1 / kAboutOne, kAboutOne) * (here != 0 ? here : there);
}

void Starts::settle_sum(const Step& sum, const Aim& aim) {
  std::vector<size_t> terms = sum.operands;
  std::ranges::stable_partition(terms, [this](size_t k) { return tape_.steps[k].varies; });
  for (const size_t term : terms) {
    if (!is_open(term)) continue;
    const auto known_at = [&](size_t row) {
      evaluate(row);
      double total = 0;
      for (const size_t other : terms) total += is_open(other) ? 0 : run_.at(other);
      return total;
    };
    const double here = known_at(aim.here);
    const double there = known_at(aim.there);
    if ((here == 0 && there == 0) || (tape_.steps[term].varies && aim.is_centred && aim.size)) {
      settle(term, aim.of_size(aim.size));
    } else {
      settle(term,
             aim.of_size(!sum.varies && aim.size && chance(kMostly) ? *aim.size - here : balancing(here, there, aim)));
    }
  }
}

// One factor takes on the size of the product. It is one that is the same at each point, if there is such a one.
void Starts::settle_product(size_t place, const Aim& aim) {
  std::vector<size_t> factors = tape_.steps[place].operands;
  std::rotate(factors.begin(), factors.begin() + static_cast<long>(below(factors.size())), factors.end());
  std::ranges::stable_partition(factors, [this](size_t k) { return tape_.steps[k].varies; });
  // A height may appear in the shape too, as a capacity does in logistic growth.
  if (!tape_.steps[factors.back()].varies && !aim.is_centred && aim.size && chance(kSeldom * 2))
    settle(factors.back(), aim.of_size(*aim.size * between(1, kAboutOne)));
  for (const size_t factor : factors) {
    if (!is_open(factor)) continue;
    const bool is_last = std::ranges::none_of(factors, [&](size_t k) { return k != factor && is_open(k); });
    Aim own = aim.of_size(std::nullopt);
    own.is_centred = aim.is_centred;
    if (is_last && aim.size) {
      own.size = *aim.size / measure(aim, [&] {
        double rest = 1;
        for (const size_t other : factors) rest *= other == factor ? 1 : run_.at(other);
        return rest;
      });
    }
    settle(factor, own);
  }
}

void Starts::settle_power(const Step& power, const Aim& aim) {
  const size_t base = power.operands[0];
  double exponent = power.index;
  if (power.operation == Step::Operation::power) {
    const size_t above = power.operands[1];
    if (tape_.steps[above].varies) {
      settle_argument(above, power, aim);
      const Aim change{aim.here, aim.there, {}, true};
      const double rate =
          either_sign(between(1 / kAboutOne, kAboutOne)) / measure(change, [&] { return run_.at(above); });
      return settle(base, aim.of_size(std::exp(rate)));
    }
    settle(above, aim.of_size((chance(kMostly) ? 1 : -1) * between(1 / kAboutOne, kAboutOne)));
    evaluate(aim.here);
    exponent = run_.at(above);
  }
  Aim own = aim.of_size(std::nullopt);
  const bool is_odd = power.index % 2 != 0;
  if (aim.size) own.size = std::copysign(std::pow(std::abs(*aim.size), 1 / exponent), is_odd ? *aim.size : 1);
  own.is_centred = power.index != 0 && power.index != -1;
  settle(base, own);
}

void Starts::settle_argument(size_t place, const Step& function, const Aim& aim) {
  Aim own = new_points();
  own.size = either_sign(between(1 / kAboutOne, kRoughlyOne));
  own.is_centred = !function.term.is_call("log");
  if (function.term.is_call("log")) own.size = std::abs(*own.size);
  if (function.term.is_exp() && aim.size && *aim.size != 0) own.level = std::log(std::abs(*aim.size));
  own.is_phase = function.term.is_among("sin cos");
  if (own.is_phase && is_open(place) && chance(kMostly)) {
    own.size = frequency() * (samples_.point(own.there)[0] - samples_.point(own.here)[0]);
    own.is_change = true;
  }
  settle(place, own);
}

void Starts::evaluate(size_t row) {
  run_.set_parameters(values_);
  run_.set_point(samples_.point(row));
}

double Starts::measure(const Aim& aim, const std::function<double()>& value) {
  evaluate(aim.here);
  const double here = value();
  evaluate(aim.there);
  const double change = value() - here;
  return change != 0 && (aim.is_change || here == 0) ? change : here;
}

// The second point may be a neighbour of the first or far from it, since a feature may be of any width.
Starts::Aim Starts::new_points() {
  const size_t n = samples_.size();
  const size_t here = chance(kEvenly) ? landmarks_[below(landmarks_.size())] : below(n);
  const bool goes_right = below(std::max<size_t>(n - 1, 1)) >= here;
  const size_t room = goes_right ? n - 1 - here : here;
  const size_t gap = chance(kEvenly) ? room : std::min(room, static_cast<size_t>(between(1, room + 1)));
  return {here, goes_right ? here + gap : here - gap, {}, chance(kMostly)};
}

// A wave that is squared shows twice its own frequency.
double Starts::frequency() {
  if (frequencies_.empty()) frequencies_ = strongest_frequencies(samples_);
  return frequencies_[chance(kEvenly) ? 0 : below(frequencies_.size())] / (chance(kSeldom) ? 2 : 1);
}

double Starts::uniform() { return static_cast<double>(random_()) / std::minstd_rand::modulus; }

double Starts::between(double low, double high) { return low * std::pow(high / low, uniform()); }

}  // namespace reckon::fitting
