// F is the transform of f if, for each Gaussian g, the integral of F*g is that of f times the transform of g. That is
// Parseval's formula, and it holds for generalised functions too. One Gaussian with no special place or width tests it.
#include "math/areas/integrals/impulses.h"
#include "math/areas/integrals/instances.h"
#include "math/areas/transforms/fourier.h"
#include "math/areas/transforms/pairing.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kWidthsOfProbe = 11;  // There a Gaussian is below 1e-26, and the rest of the line is left out.
constexpr double kWidestView = 25;   // Of time by frequency. One Gaussian cannot see features that lie farther apart.
constexpr double kFarPlace = 1e40;   // Here any exponential has outgrown each power.
constexpr double kBitsOfGrowth = 1e6;

struct Features {
  Features(const Expr& f, const Expr& x) {
    const auto keep_larger = [](double& kept, double value) { kept = std::abs(value) > std::abs(kept) ? value : kept; };
    for (const Expr& place : rough_places({Signal(f, x).regular, x, -infinity(), infinity()}))
      keep_larger(place_of_farthest, to_double(place));
    for (const Expr& e :
         parts_where(f, [](const Expr& e) { return is_impulse(e) || e.is_exp() || e.is_among("sin cos"); })) {
      const Exprs c = coefficients(e.is_exp() ? e[1] : e[0], x).value_or(Exprs());
      if (c.size() > 1 && is_impulse(e)) keep_larger(place_of_farthest, enclose(-c[0] / c[1]).to_double());
      if (c.size() > 1 && !is_impulse(e))
        keep_larger(fastest_wave, enclose(e.is_exp() ? call("im", {c[1]}) : c[1]).to_double());
    }
  }

  double place_of_farthest = 0;
  double fastest_wave = 0;
};

Expr short_rational(double value) {
  constexpr int kBitsKept = 12;
  int exponent = 0;
  const long digits = std::lround(std::ldexp(std::frexp(value, &exponent), kBitsKept));
  return digits * pow(2, exponent - kBitsKept);
}

Check check_on_gaussian(const Expr& f, const Expr& t, const Expr& transform, const Expr& w, const Expr& width,
                        const Expr& time, const Expr& frequency) {
  const Expr t0 = time + width * rational(3, 8);
  const Expr w0 = frequency + rational(5, 8) / width;
  const auto side = [](const Expr& g, const Expr& x, const Expr& middle, const Expr& reach, const Expr& probe) {
    const Ball value = paired_with({g, x, middle - reach, middle + reach}, probe);
    // What is left out is about as large as the probe is there.
    const Expr regular = Signal(g, x).regular * probe * reach;
    return value.widened(enclose(regular, to_point({{x, middle - reach}})))
        .widened(enclose(regular, to_point({{x, middle + reach}})));
  };
  const Precision working(2 * kBitsOfPairing);
  const Ball in_time =
      side(f, t, t0, kWidthsOfProbe * width, formula("sqrt(2*pi)/u*exp(-v^2/(2*u^2) - i*w*v)", {width, t - t0, w0}));
  const Ball in_frequency =
      side(transform, w, w0, kWidthsOfProbe / width, formula("exp(-u^2*(v - w)^2/2 + i*v*p)", {width, w, w0, t0}));
  return compare_routes(in_time, in_frequency,
                        "Parseval's formula holds against a Gaussian to 12 digits, by quadrature");
}

Check check_fourier_pair(const Expr& f, const Expr& t, const Expr& transform, const Expr& w) {
  const Features in_time(f, t);
  const Features in_frequency(transform, w);
  const auto farthest = [](const Features& own, const Features& other) {
    return std::abs(own.place_of_farthest) >= std::abs(other.fastest_wave) ? own.place_of_farthest : other.fastest_wave;
  };
  const double time = farthest(in_time, in_frequency);
  const double frequency = farthest(in_frequency, in_time);
  const double duration = time != 0 ? std::abs(time) : 1 / std::max(std::abs(frequency), 1.0);
  const double band = frequency != 0 ? std::abs(frequency) : 1 / std::max(duration, 1.0);
  const Expr width = short_rational(std::sqrt(duration / band));
  Check check = check_on_gaussian(f, t, transform, w, width, 0, 0);
  // The rate of a wave does not show on which side its feature lies.
  for (const int side : duration* band > kWidestView ? std::vector{1, -1} : std::vector<int>()) {
    if (check.refuted()) break;
    const Check far =
        check_on_gaussian(f, t, transform, w, width, short_rational(side * time), short_rational(frequency));
    if (far.refuted() || far.passed()) check = far;
  }
  return check;
}

Check check_growth(const Expr& f, const Expr& x) {
  const Precision working(256);
  const Expr regular = Signal(f, x).regular;
  const auto is_huge_at = [&](double place) {
    const Ball value = enclose(regular, {{x, Ball(place)}});
    return value.finite() && !value.may_be_zero() && value.log_size() > kBitsOfGrowth;
  };
  return tested_if(is_huge_at(kFarPlace) || is_huge_at(-kFarPlace), "it is huge far out");
}

}  // namespace

Check test_fourier_transform(const FourierProblem& problem, const Candidate& answer) {
  const Expr& from = problem.from;
  const Expr& to = problem.to;
  const Scope scope = problem.scope.assuming(answer.conditions);
  if (!answer.has_value())
    return test_instances(problem.given, 0, {from}, scope,
                          [&](const Expr& f, const Expr&) { return check_growth(f, from); });
  if (!is_scalar(answer.value) || contains(answer.value, from)) return refuted();
  return test_instances(problem.given, answer.value, {from, to}, scope, [&](const Expr& given, const Expr& value) {
    const std::optional<Check> check = within(kThorough, [&] {
      return std::optional(problem.is_inverse ? check_fourier_pair(value, to, given, from)
                                              : check_fourier_pair(given, from, value, to));
    });
    return check.value_or(unchecked("quadrature did not settle"));
  });
}

}  // namespace reckon
