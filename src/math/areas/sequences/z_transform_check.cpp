// The defining sum is taken in ball arithmetic at points of the stated region. Far terms must not outgrow its radius.
#include "math/areas/sequences/z_transform.h"

#include <cmath>
#include "math/areas/sequences/signals.h"
#include "math/areas/sequences/term_formula.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr long kDigitsOfSum = 30;
constexpr long kQuietTerms = 64;         // So many negligible terms in a row end the sum. A period is shorter.
constexpr long kMostSummedTerms = 4000;  // Beyond those that a late step calls for.

Ball term_of_signal(const Expr& f, const Expr& n, long k) {
  const Ball value = enclose(f, {{n, Ball(k)}});
  if (value.finite()) return value;
  const auto exact = unless_refused([&] { return std::optional(value_at_index(f, n, k)); });
  return exact ? enclose(*exact) : value;
}

bool outgrows(const Expr& f, const Expr& n, double radius) {
  constexpr long kFarIndex = 1L << 40;  // A power of it is lost beside any exponential growth.
  constexpr double kSlack = 1e-6;
  constexpr double kLeastRadius = 1e-4;  // What decays faster than any power has passed below that by then.
  const Precision working(bits_for(2 * kDigitsOfSum));
  for (long k = kFarIndex; k < kFarIndex + 4; ++k) {
    const Ball far = enclose(f, {{n, Ball(k)}});
    if (far.may_be_zero() || !far.finite()) continue;
    if (far.log_size() / static_cast<double>(k) > std::log2(std::max(radius, kLeastRadius)) + kSlack) return true;
  }
  return false;
}

Check test_sums(const Expr& f, const Expr& n, const Expr& transform, const Expr& z, double radius) {
  if (outgrows(f, n, radius)) return refuted();
  const long settled = settled_signal(f, n).first;
  // With each term a quarter of the last, one just before a late step needs two more bits for each index.
  const long wanted = bits_for(kDigitsOfSum) + 2 * settled;
  const Precision working(2 * wanted);
  const Ball size(radius > 0 ? 4 * radius : 2);
  const Ball slant = (Ball(3) + Ball(4) * Ball::imaginary_unit()) / Ball(5);
  const std::array<Ball, 3> places = {size, -size, size * slant};
  std::array<Ball, 3> powers = {1, 1, 1};
  std::array<Ball, 3> totals;
  double largest = -HUGE_VAL;
  for (long k = 0, quiet = 0; quiet < kQuietTerms; ++k) {
    check_effort();
    const Ball term = term_of_signal(f, n, k);
    if (!term.finite() || k > 2 * settled + kMostSummedTerms) return unchecked("its terms could not be summed");
    const double own = (term * powers[0]).log_size();
    largest = std::max(largest, own);
    quiet = k > settled && (term.may_be_zero() || own < largest - static_cast<double>(wanted)) ? quiet + 1 : 0;
    for (size_t i = 0; i < places.size(); ++i) {
      totals[i] = totals[i] + term * powers[i];
      powers[i] = powers[i] / places[i];
    }
  }
  for (size_t i = 0; i < places.size(); ++i) {
    const Ball value = enclose(transform, {{z, places[i]}});
    if (!value.finite()) return unchecked("it could not be evaluated");
    const Ball gap = value - totals[i];
    if (!gap.may_be_zero() && gap.log_size() > largest - static_cast<double>(wanted)) return refuted();
  }
  return tested("it agrees with the defining sum to 30 digits at 3 points, and far terms keep within the radius");
}

}  // namespace

Check test_z_transform(const ZTransform& q, const Candidate& answer) {
  constexpr size_t kSamples = 3;
  const Expr z = q.image();
  if (!answer.has_value() || !is_scalar(answer.value) || contains(answer.value, q.n)) return refuted();
  Remarks unsaid;
  const Expr f = with_unit_signals(q.expr, q.n, unsaid);
  Exprs radii;
  Exprs others = q.scope.assumptions;
  Substitution counts;
  for (const Exprs& conditions : {answer.conditions, answer.tacit_conditions}) {
    for (const Expr& c : conditions) {
      if (c.is_call(">") && c[0] == abs(z)) {
        radii.push_back(c[1]);
      } else if (c.is_call("=") && c[0].is_call("floor")) {
        for (const Expr& s : symbols_of(c)) counts[s] = Expr::symbol(s.name(), s.facts() | kInteger);
      } else if (!contains(c, z)) {
        others.push_back(c);
      }
    }
  }
  Exprs parameters = symbols_except(substitute(list({f, answer.value, list(radii)}), counts), z);
  std::erase(parameters, q.n);
  return for_samples(parameters, kSamples, q.scope.with_assumptions(others), [&](const Substitution& sample) {
    const std::optional<Check> check = unless_refused([&] {
      double radius = 0;
      for (const Expr& each : radii) radius = std::max(radius, to_double(substitute(each, sample)));
      return std::optional(test_sums(substitute(f, sample), q.n, substitute(answer.value, sample), z, radius));
    });
    return check.value_or(unchecked("it has no value at the samples"));
  });
}

}  // namespace reckon
