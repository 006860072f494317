// A product of powers of x and its logarithms falls wherever its logarithmic derivative is negative. A scale with an
// exponential is bounded through its logarithm, in which each positive part is charged to the largest, negative, one.
#include "math/areas/sums/far_bounds.h"

namespace reckon {
namespace {

LogPowers quotient_of_powers(LogPowers a, const LogPowers& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] -= b[i];
  return a;
}

Ball plain_bound(const LogPowers& powers, const Ball& start) {
  if (powers >= LogPowers{}) return powers == LogPowers{} ? 1 : Ball::unknown();
  const Ball log_x = Ball::of(acb_log, start);
  const std::array<Ball, 3> at_start = {start, log_x, Ball::of(acb_log, log_x)};
  const size_t first = powers[0] != 0 ? 0 : powers[1] != 0 ? 1 : 2;
  Ball slope(powers[first]);
  Ball damping = 1;
  Ball value = 1;
  Rational rising = 0;
  for (size_t i = first; i < powers.size(); ++i) {
    if (powers[i] != 0) value = value * Ball::of(acb_pow, at_start[i], Ball(powers[i]));
    if (i == first) continue;
    damping = damping / at_start[i];
    if (powers[i] <= 0) continue;
    slope = slope + Ball(powers[i]) * damping;
    rising += powers[i];
  }
  if (slope.negative()) return upper_end(value);
  // The peak of log(t)^q/t^p is (q/(e*p))^q.
  const Ball peak = Ball(Rational(-rising / powers[first])) / Ball::of(acb_exp, Ball(1));
  return upper_end(Ball::of(acb_pow, peak, Ball(rising)));
}

// Of a function whose logarithm is at least that of the scale.
FarRates upper_rates_of(FarScale scale) {
  scale.plain[1] += std::max(scale.plain[2], Rational(0));
  FarRates rates = scale.rates();
  for (auto& entry : rates) entry.second = upper_end(entry.second);
  std::erase_if(rates, [](const auto& entry) { return acb_is_zero(entry.second) != 0; });
  return rates;
}

}  // namespace

FarRates FarScale::rates() const {
  FarRates all = {{{0, 1, 0}, Ball(plain[0])}, {{0, 0, 1}, Ball(plain[1])}};
  for (const auto& [own, power] : exponentials) {
    for (const auto& [powers, rate] : *own) all[powers] = all[powers] + rate * Ball(power);
  }
  std::erase_if(all, [](const auto& entry) { return acb_is_zero(entry.second) != 0; });
  return all;
}

FarScale exponential_scale(FarRates rates) {
  std::erase_if(rates, [](const auto& entry) { return acb_is_zero(entry.second) != 0; });
  return rates.empty() ? FarScale() : FarScale{{}, {{std::make_shared<const FarRates>(std::move(rates)), 1}}};
}

FarScale power_of_x(const Rational& exponent) { return {{exponent, 0, 0}}; }

FarScale operator*(FarScale a, const FarScale& b) {
  for (size_t i = 0; i < a.plain.size(); ++i) a.plain[i] += b.plain[i];
  for (const auto& factor : b.exponentials) {
    const auto own = std::ranges::find_if(a.exponentials, [&factor](const auto& e) { return e.first == factor.first; });
    if (own == a.exponentials.end()) {
      a.exponentials.push_back(factor);
    } else {
      own->second += factor.second;
      if (own->second == 0) a.exponentials.erase(own);
    }
  }
  return a;
}

FarScale raised(FarScale scale, const Rational& exponent) {
  for (Rational& power : scale.plain) power *= exponent;
  for (auto& factor : scale.exponentials) factor.second *= exponent;
  return scale;
}

Ball scale_bound(const FarScale& scale, const Ball& start) {
  if (scale.is_plain()) return plain_bound(scale.plain, start);
  const FarRates rates = upper_rates_of(scale);
  if (rates.empty()) return 1;
  const auto least = [&start](const LogPowers& powers) {
    return 1 / plain_bound(quotient_of_powers({}, powers), start);
  };
  const LogPowers& top = rates.rbegin()->first;
  Ball net;
  Ball exponent;
  for (const auto& [powers, rate] : rates) {
    if (powers != top && rate.negative()) {
      exponent = exponent + rate * least(powers);
    } else {
      net = net + rate * plain_bound(quotient_of_powers(powers, top), start);
    }
  }
  if (!net.negative()) return Ball::unknown();
  return upper_end(Ball::of(acb_exp, upper_end(exponent + net * least(top))));
}

bool tends_to_zero(const FarScale& scale) {
  if (scale.is_plain()) return scale.plain < LogPowers{};
  const FarRates rates = upper_rates_of(scale);
  return !rates.empty() && rates.rbegin()->second.negative();
}

}  // namespace reckon
