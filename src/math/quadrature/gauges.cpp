// The logarithm of a gauge is a sum of gauges with fewer nested exponentials, so order and bounds follow by recursion.
// If its largest part is c*g with c < 0, and each other part is at most r*g, then it is at most (c + sum of r)*inf(g).
#include "math/quadrature/gauges.h"

#include <acb_hypgeom.h>

#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kStepsOfAGammaFunction = 100;

// The integral of exp(rate*u)*u^degree from `least` to inf, if the caller knows that it converges.
Ball integral_of_gamma_kind(const Ball& rate, const Ball& degree, const Ball& least) {
  if (acb_is_zero(degree) != 0) return -Ball::of(acb_exp, rate * least) / rate;
  if (!least.positive()) return Ball::unknown();
  spend_steps(kStepsOfAGammaFunction);
  return Ball::of(acb_hypgeom_gamma_upper, degree + 1, -rate * least, 0) / Ball::of(acb_pow, -rate, degree + 1);
}

}  // namespace

Ball upper_end(const Ball& ball) {
  if (!ball.finite()) return Ball::unknown();
  Ball end;
  arb_get_ubound_arf(arb_midref(acb_real_ptr(end)), ball.re(), precision());
  return end;
}

Ball upper_size(const Ball& ball) {
  if (!ball.finite()) return Ball::unknown();
  Ball size;
  acb_get_abs_ubound_arf(arb_midref(acb_real_ptr(size)), ball, MAG_BITS);
  return size;
}

Ball complex_within(const Ball& size) {
  const Ball real = Ball(0).widened(size);
  return size.finite() ? real + real * Ball::imaginary_unit() : Ball::unknown();
}

Gauges::Gauges() {
  for (Gauge level = 0; level + 1 < kLevels; ++level) with_logarithm({{level + 1, 1}});
  logarithms_.emplace_back();  // The last level has none.
  with_logarithm({});
}

Gauge Gauges::with_logarithm(const Sum& sum) {
  if (const auto known = numbers_.find(sum); known != numbers_.end()) return known->second;
  Sum kept;
  std::vector<GaugePart> parts;
  for (const auto& [gauge, written] : sum) {
    const Expr times = written.is_number() ? written : expand(written);
    const Ball value = accurately([&times] { return enclose(times); }, precision()).real_part();
    if (times == 0 || (value.may_be_zero() && is_zero(times, {}) == Truth::yes)) continue;
    if (value.may_be_zero()) fail(Fault::unable, "The sign of an exponent is not known.");
    kept[gauge] = times;
    parts.push_back({gauge, times, value});
  }
  if (const auto known = numbers_.find(kept); known != numbers_.end()) return numbers_[sum] = known->second;
  std::ranges::sort(parts, [this](const GaugePart& a, const GaugePart& b) { return order(a.gauge, b.gauge) > 0; });
  logarithms_.push_back(std::move(parts));
  return numbers_[sum] = numbers_[kept] = static_cast<Gauge>(logarithms_.size()) - 1;
}

Gauge Gauges::exponential(Gauge growing, const Expr& times) { return with_logarithm({{growing, times}}); }

Gauge Gauges::product(Gauge a, Gauge b) {
  if (a == kOne || b == kOne) return a == kOne ? b : a;
  if (const auto known = products_.find({a, b}); known != products_.end()) return known->second;
  Sum sum;
  for (const Gauge factor : {a, b}) {
    for (const GaugePart& part : logarithm(factor)) sum[part.gauge] = sum[part.gauge] + part.times;
  }
  return products_[{a, b}] = with_logarithm(sum);
}

Gauge Gauges::quotient(Gauge a, Gauge b) {
  if (!inverses_.contains(b)) inverses_[b] = power(b, -1);
  return product(a, inverses_[b]);
}

Gauge Gauges::power(Gauge g, const Expr& exponent) {
  Sum sum;
  for (const GaugePart& part : logarithm(g)) sum[part.gauge] = part.times * exponent;
  return with_logarithm(sum);
}

const std::vector<GaugePart>& Gauges::logarithm(Gauge g) const {
  if (g == kLevels - 1) fail(Fault::unable, "The logarithms are nested too deeply.");
  return logarithms_[g];
}

std::map<Gauge, Ball> Gauges::logarithmic_derivative(Gauge g) {
  if (g < kLevels) {
    Gauge levels = kOne;
    for (Gauge level = 0; level <= g; ++level) levels = quotient(levels, level);
    return {{levels, 1}};
  }
  std::map<Gauge, Ball> sum;
  for (const GaugePart& part : logarithm(g)) {
    for (const auto& [inner, times] : logarithmic_derivative(part.gauge)) {
      Ball& total = sum[product(part.gauge, inner)];
      total = total + part.value * times;
    }
  }
  return sum;
}

bool Gauges::is_plain(Gauge g) const {
  return std::ranges::all_of(logarithm(g), [](const GaugePart& p) { return p.gauge > kVariable && p.gauge < kLevels; });
}

int Gauges::trend(Gauge g) const {
  if (g <= kOne) return g == kOne ? 0 : 1;
  return logarithms_[g][0].value.positive() ? 1 : -1;
}

int Gauges::order(Gauge a, Gauge b) {
  if (a == b) return 0;
  if (a < kLevels && b < kLevels) return a < b ? 1 : -1;
  return trend(quotient(a, b));
}

Ball Gauges::value(Gauge g, const Ball& z) const {
  if (g == kVariable) return z;
  count_steps(2);
  if (g < kLevels) {
    const Ball outer = value(g - 1, z);
    return outer.positive() ? Ball::of(acb_log, outer) : Ball::unknown();
  }
  Ball sum;
  for (const GaugePart& part : logarithms_[g]) sum = sum + part.value * value(part.gauge, z);
  return Ball::of(acb_exp, sum);
}

Expr Gauges::exponent_of(Gauge level, Gauge g) const {
  const std::vector<GaugePart>& parts = logarithm(g);
  const auto found = std::ranges::find(parts, level + 1, &GaugePart::gauge);
  return found == parts.end() ? 0 : found->times;
}

// The levels before `first_level` are left out. Each level is below the one before it, and rises.
Gauges::Majorant Gauges::majorant(Gauge plain, Gauge first_level, const Ball& from) const {
  Majorant bound{1, 0, 0, value(first_level + 1, from)};
  for (const GaugePart& part : logarithm(plain)) {
    const Gauge level = part.gauge - 1;
    if (level == first_level) bound.rate = part.value;
    if (level <= first_level) continue;
    const Ball least = value(level, from);
    if (!least.positive()) {
      bound.factor = Ball::unknown();
    } else if (level == first_level + 1 || part.value.positive()) {
      bound.degree = bound.degree + part.value;
    } else {
      bound.factor = bound.factor * Ball::of(acb_pow, least, part.value);
    }
  }
  return bound;
}

Ball Gauges::supremum(Gauge g, const Ball& from) {
  if (trend(g) >= 0) return g == kOne ? Ball(1) : Ball::unknown();
  const GaugePart& largest = logarithm(g)[0];
  if (is_plain(g)) {
    const auto [factor, rate, own_degree, least] = majorant(g, largest.gauge - 1, from);
    const Ball degree = upper_end(own_degree);
    const Ball peak = -degree / rate;
    const Ball u = degree.positive() && !(least - peak).positive() ? peak : least;
    return upper_end(factor * Ball::of(acb_exp, rate * u) * Ball::of(acb_pow, u, own_degree));
  }
  Ball rate = largest.value;
  for (const GaugePart& part : logarithm(g)) {
    const Ball least = part.gauge < kLevels ? value(part.gauge, from) : Ball(1);
    if (!least.finite() || (!least.positive() && part.value.negative())) return Ball::unknown();
    const Gauge most = least.positive() ? part.gauge : kVariable + 1;  // A level that starts below 0 is no gauge yet.
    if (part.value.positive()) rate = rate + part.value * supremum(quotient(most, largest.gauge), from);
  }
  if (!rate.negative()) return Ball::unknown();
  return upper_end(Ball::of(acb_exp, rate / supremum(quotient(kOne, largest.gauge), from)));
}

Ball Gauges::integral_bound(Gauge g, const Ball& from) {
  if (!is_plain(g)) {  // By comparison with 1/(z*log(z)^2).
    const Gauge weight = product(kVariable, product(kVariable + 1, kVariable + 1));
    return upper_end(supremum(product(g, weight), from) / value(kVariable + 1, from));
  }
  Gauge level = kVariable;
  while (level + 2 < kLevels && exponent_of(level, g) == -1) ++level;
  const auto [factor, rate, degree, least] = majorant(g, level, from);
  if (!(rate + 1).negative()) return Ball::unknown();
  // The integrand falls at least at the rate that it has at its start.
  const Ball slowest = rate + 1 + (degree.negative() ? Ball(0) : upper_size(degree) / least);
  if (slowest.negative())
    return upper_size(factor * Ball::of(acb_exp, (rate + 1) * least) * Ball::of(acb_pow, least, degree) / slowest);
  return upper_size(factor * integral_of_gamma_kind(rate + 1, degree, least));
}

Ball Gauges::integral(Gauge size, Gauge wave, const Ball& from) const {
  if (!is_plain(size) || !is_plain(wave)) return Ball::unknown();
  const auto exponent = [&](Gauge level) {
    return exponent_of(level, size) + imaginary_unit() * exponent_of(level, wave);
  };
  Gauge level = kVariable;
  while (level + 3 < kLevels && exponent(level) == -1) ++level;
  for (Gauge deeper = level + 2; deeper + 1 < kLevels; ++deeper) {
    if (exponent(deeper) != 0) return Ball::unknown();
  }
  const Ball rate = enclose(exponent(level) + 1);
  const Ball degree = enclose(exponent(level + 1));
  const bool converges = rate.negative() || (exponent_of(level, size) == -1 && degree.negative());
  return converges ? integral_of_gamma_kind(rate, degree, value(level + 1, from)) : Ball::unknown();
}

}  // namespace reckon
