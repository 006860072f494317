// A residue is read off a Laurent series, and tested by an integral round the point. There is one only if the function
// is analytic all round the point. Branch cuts run along the axes, so that is where it is examined.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

constexpr long kContourBits = 2048;  // A pole of order 15 cancels most of them on the smallest circle.

struct Circle {
  long radius_bits;
  long nodes;
};

Expr matched_to_contour() { return Expr::text("matched"); }  // The witness of a value that has no other ground.

// Whether `is_flawed` holds of a place close to the point on one of the axes.
bool on_some_axis(const Residue& q, const std::function<bool(const Point&, const Ball& place)>& is_flawed) {
  constexpr long kDistanceBits = 20;  // Closer in, an essential singularity is beyond reach.
  const Precision working(kContourBits / 2);
  for (const Substitution& sample : sample_values(symbols_except(list({q.f, q.point}), q.z), 1, q.scope)) {
    const Point point = to_point(sample);
    for (const long quarters : {0, 1, 2, 3}) {
      if (is_flawed(point, enclose(q.point + pow(imaginary_unit(), quarters) / pow(2, kDistanceBits), point)))
        return true;
    }
  }
  return false;
}

// The slopes along the two axes differ across a cut, and for a function such as conj(z).
bool has_unequal_slopes(const Residue& q) {
  constexpr long kStepBits = 300;  // The error of a central difference is its square.
  constexpr long kDigits = 10;
  return on_some_axis(q, [&q](const Point& point, const Ball& place) {
    const auto slope = [&](const Ball& step) {
      return (enclose(q.f, with(point, q.z, place + step)) - enclose(q.f, with(point, q.z, place - step))) / step;
    };
    const Ball along = slope(Ball::power_of_two(-kStepBits));
    const Ball across = slope(Ball::power_of_two(-kStepBits) * enclose(imaginary_unit()));
    return (along - across).finite() && !(along - across).may_be_zero() && !is_close(along, across, kDigits);
  });
}

// The trapezoid rule, which converges as fast as the next singularity is far.
Ball mean_on_circle(const Residue& q, const Point& parameters, Circle circle) {
  const Ball centre = enclose(q.point, parameters);
  Ball total;
  for (long k = 0; k < circle.nodes; ++k) {
    const Ball offset =
        Ball::of(acb_exp_pi_i, Ball(2 * k + 1) / circle.nodes) * Ball::power_of_two(-circle.radius_bits);
    total = total + offset * enclose(q.f, with(parameters, q.z, centre + offset));
  }
  return total / circle.nodes;
}

// For some parameters, another pole may fall on the point.
Exprs conditions_for_one_pole(const Residue& q) {
  Exprs reciprocals;
  for (const Expr& part : critical_parts(q.f, q.z)) {
    for (const Expr& factor : unless_refused([&] { return factors_of(factored(part)); })) {
      const Expr there = unless_refused([&] { return substitute(base_and_exponent(factor).first, q.z, q.point); });
      if (there.has_symbols() && is_zero(there, q.scope) != Truth::yes) reciprocals.push_back(1 / there);
    }
  }
  return nonzero_conditions(list(reciprocals), q.f, {q.z}, q.scope);
}

// The smallest circle on which the rule has converged decides, since a wider one may hold other poles.
Check check_on_circles(const Residue& q, const Expr& value, const Substitution& sample) {
  constexpr std::array<Circle, 3> kCircles = {{{100, 24}, {24, 48}, {5, 320}}};
  constexpr long kDigits = 30;
  constexpr double kLogOfNoise = -120;  // For a residue of 0.
  const Precision working(kContourBits);
  const Point point = to_point(sample);
  bool has_values = false;
  for (const Circle& circle : kCircles) {
    const Ball mean = mean_on_circle(q, point, circle);
    has_values |= mean.finite();
    if (mean.log_radius() > std::max(mean.log_size(), 0.0) + kLogOfNoise) continue;
    if (is_close(mean, enclose(value, point), kDigits, kLogOfNoise))
      return tested("agrees with a contour integral to 30 digits");
    if (is_close(mean, mean_on_circle(q, point, {circle.radius_bits, circle.nodes + 1}), kDigits, kLogOfNoise))
      return refuted();
  }
  return has_values ? refuted() : unchecked("it could not be evaluated around the point");
}

}  // namespace

std::optional<Candidate> by_branch_cut(const Residue& q) {
  constexpr long kWidthBits = 150;  // Of a ball that reaches across the axis.
  if (is_infinite(q.point)) fail(Fault::bad_input, "For the residue at infinity, take that of -f(1/w)/w^2 at 0.");
  const bool is_cut = on_some_axis(q, [&q](const Point& point, const Ball& place) {
    const Ball error = Ball::power_of_two(-kWidthBits);
    const Ball around = place + Ball().widened(error) * (1 + enclose(imaginary_unit()));
    return !enclose(q.f, with(point, q.z, around), true).finite();
  });
  if (!is_cut) return std::nullopt;
  return Candidate::no_value("It is not analytic all around that point, and so has no residue there.");
}

std::optional<Candidate> by_laurent_series(const Residue& q) {
  const Local local(q.f, q.z, q.point);
  std::optional<Expansion> expansion = power_series(local.f, local.t, 0);
  if (!expansion) expansion = giac_expansion(local.f, local.t, 0);
  if (!expansion) fail(Fault::unable, "No Laurent series was found there.");
  for (const auto& [exponent, coefficient] : *expansion) {
    if (exponent.get_den() != 1 || contains(coefficient, local.t))
      return Candidate::no_value("It has a branch point there, and so no residue.");
  }
  return expansion->contains(-1) ? expansion->at(-1) : Expr(0);
}

// At an essential singularity there is no Laurent series to read off.
std::optional<Candidate> by_contour(const Residue& q) {
  constexpr Circle kOuter{5, 256};  // Wide, since the function is wild close to the point.
  constexpr Circle kInner{6, 256};
  constexpr long kMatchedBits = 80;  // Fewer than the test compares.
  if (!symbols_except(list({q.f, q.point}), q.z).empty()) return std::nullopt;
  const Precision working(kContourBits / 2);
  const Ball value = mean_on_circle(q, {}, kOuter);
  const std::optional<Expr> guess =
      recognize(value.widened(value - mean_on_circle(q, {}, kInner)).widened(Ball::power_of_two(-kMatchedBits)));
  if (!guess) return std::nullopt;
  Candidate answer(*guess);
  answer.witnesses = {matched_to_contour()};
  return answer;
}

Check test_residue(const Residue& q, const Candidate& answer) {
  constexpr size_t kSamples = 3;
  // On a cut, the errors of its two sides would cancel in the integral.
  const bool is_flawed = has_unequal_slopes(q);
  if (!answer.has_value()) return tested_if(is_flawed, "its slopes next to the point depend on their direction");
  if (is_flawed) return refuted();
  Check check = for_samples(symbols_except(list({q.f, q.point, answer.value}), q.z), kSamples, q.scope,
                            [&](const Substitution& sample) { return check_on_circles(q, answer.value, sample); });
  if (!check.refuted() && answer.witnesses == Exprs{matched_to_contour()})
    return unchecked("it was matched to a contour integral, not derived");
  std::ranges::copy(conditions_for_one_pole(q), std::back_inserter(check.conditions));
  return check;
}

}  // namespace reckon
