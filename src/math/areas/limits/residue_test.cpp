// The second route for a residue: the integral round a circle that holds no other pole.
#include "math/areas/limits/questions.h"

#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr long kContourBits = 2048;  // A pole of order 15 cancels most of them on the smallest circle.

// The trapezoid rule, which converges as fast as the next singularity is far.
Ball mean_on_circle(const Residue& q, const Point& parameters, const Ball& radius, long nodes) {
  const Ball centre = enclose(q.point, parameters);
  Ball total;
  for (long k = 0; k < nodes; ++k) {
    const Ball offset = Ball::of(acb_exp_pi_i, Ball(2 * k + 1) / nodes) * radius;
    total = total + offset * enclose(q.f, with(parameters, q.z, centre + offset));
  }
  return total / nodes;
}

Check check_on_circles(const Residue& q, const Candidate& answer, const Substitution& sample) {
  constexpr long kFewestNodes = 24;
  constexpr long kMostNodes = 1536;  // For a function as wild as exp(500/z) on the unit circle.
  constexpr long kDigits = 30;
  constexpr double kLogOfNoise = -120;  // For a residue of 0.
  const Precision working(kContourBits);
  const Point point = to_point(sample);
  // Tiny circles round a pole. Round an essential singularity, half of the way to the next one.
  std::vector<long> radius_bits = {100, 24, 5};
  if (!answer.witnesses.empty()) radius_bits = {0};
  for (const Expr& pole : answer.witnesses)
    radius_bits[0] = std::max(radius_bits[0], 2 - std::lround(enclose(pole - q.point, point).log_size()));
  for (const long bits : radius_bits) {
    for (long nodes = kFewestNodes; nodes <= kMostNodes; nodes *= 2) {
      const Ball mean = mean_on_circle(q, point, Ball::power_of_two(-bits), nodes);
      if (mean.log_radius() > std::max(mean.log_size(), 0.0) + kLogOfNoise) break;
      if (is_close(mean, enclose(answer.value, point), kDigits, kLogOfNoise))
        return tested("agrees with a contour integral to 30 digits");
      if (is_close(mean, mean_on_circle(q, point, Ball::power_of_two(-bits), nodes + 1), kDigits, kLogOfNoise))
        return refuted();
    }
  }
  return unchecked("it is derived by expansion, and could not be evaluated around the point");
}

}  // namespace

Check test_residue(const Residue& q, const Candidate& answer) {
  const std::optional<Candidate> derived = by_laurent_series(q);
  if (!derived || !is_as_derived(answer, *derived, q.scope)) return refuted();
  if (!answer.has_value()) return exactly("its expansions along two rays are not those of one Laurent series");
  const auto samples = sample_values(symbols_except(list({q.f, q.point}), q.z), 1, q.scope.assuming(answer.conditions));
  return samples.empty()
             ? unchecked("it is derived by expansion, and no values of the parameters were found to test it")
             : check_on_circles(q, *derived, samples[0]);
}

}  // namespace reckon
