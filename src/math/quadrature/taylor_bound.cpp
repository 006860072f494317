// If |f| <= M on a disc of radius R, then by Cauchy's inequality its coefficient a[k] is at most M/R^k. That bounds the
// rest, and also the error of taking a[k] from n values on a far smaller circle, which gives a[k] + a[k + n]*r^n + ...
// So a function needs no series of its own. The first few coefficients are also found exactly, by differentiating.
#include "math/quadrature/taylor_bound.h"

#include "math/arith/attempt.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kSmallestDiscBits = 40;  // A singularity nearer than 2^-40 counts as being at the point.
constexpr long kExactCoefficients = 6;  // Derivatives swell.
constexpr size_t kHeaviestDifferentiated = 100;

std::vector<ModelFactor> coefficients_from_circle(const Expr& f, const Expr& x, const Ball& point, const Ball& radius,
                                                  const Ball& most, long n) {
  const long shrinking = precision() / n + 1;
  const Precision doubled(2 * n * shrinking);
  const Ball small = radius * Ball::power_of_two(-shrinking);
  std::vector<Ball> turns;
  std::vector<Ball> values;
  for (long j = 0; j < n; ++j) {
    turns.push_back(Ball::of(acb_exp_pi_i, Ball(2 * j) / n));
    values.push_back(enclose(f, {{x, point.middle() + small * turns.back()}}));
  }
  const Ball offset = upper_size(point - point.middle()) / radius;
  std::vector<ModelFactor> coefficients;
  for (long k = 0; k < n; ++k) {
    spend_steps(n);
    Ball sum;
    for (long j = 0; j < n; ++j) sum = sum + values[j] * turns[(n - j) * k % n];
    const Ball error = Ball::power_of_two(1 - n * shrinking) + offset * (k + 1) * Ball::power_of_two(k + 1);
    coefficients.push_back(
        {sum / (n * Ball::of(acb_pow_si, small, k)) + complex_within(most * error / Ball::of(acb_pow_si, radius, k))});
  }
  return coefficients;
}

void make_first_exact(Expr f, const Expr& x, const Expr& point, std::vector<ModelFactor>& coefficients) {
  for (long k = 0; k < std::min(kExactCoefficients, std::ssize(coefficients)); ++k) {
    ModelFactor exact = unless_refused([&] {
      if (k > 0) f = derivative(f, x) / k;
      return exact_factor(substitute(f, x, point));
    });
    if (!exact.exact || !exact.value.finite()) return;
    coefficients[k] = std::move(exact);
    if (f.weight() > kHeaviestDifferentiated) return;
  }
}

}  // namespace

std::optional<BoundedTaylor> bounded_taylor(const Expr& f, const Expr& x, const ModelFactor& point, long length) {
  if (!enclose(f, {{x, point.value}}, true).finite()) return std::nullopt;
  for (long bits = 0; bits <= kSmallestDiscBits; ++bits) {
    const Ball radius = Ball::power_of_two(-bits);
    const Ball most = upper_size(enclose(f, {{x, point.value + complex_within(radius)}}, true));
    if (!most.finite() || point.value.log_radius() > -kSmallestDiscBits - 2) continue;
    BoundedTaylor series{coefficients_from_circle(f, x, point.value, radius, most, length),
                         complex_within(2 * most * Ball::power_of_two(bits * length)), radius / 2};
    // What is real along a stretch of the real line has a real series.
    series.is_real = point.value.is_real() && enclose(f, {{x, point.value.widened(series.reach)}}).is_real();
    if (series.is_real) {
      for (ModelFactor& each : series.coefficients) each.value = each.value.real_part();
    }
    if (point.exact) make_first_exact(f, x, *point.exact, series.coefficients);
    return series;
  }
  return std::nullopt;
}

ModelFactor value_at(const Expr& f, const Expr& x, const ModelFactor& point) {
  const auto exact =
      point.exact ? unless_refused([&] { return std::optional(substitute(f, x, *point.exact)); }) : std::nullopt;
  return exact ? exact_factor(*exact) : ModelFactor{enclose(f, {{x, point.value}})};
}

}  // namespace reckon
