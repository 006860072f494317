// Descartes: (1 + t)^n q(1/(1 + t)) has at least as many changes of sign as q has roots in (0, 1), and just as many if
// that is 0 or 1. For a polynomial with no repeated root, halving comes to such ranges. No root is rational, so none
// lies on an end.
#include "math/arith/isolation.h"

#include <algorithm>
#include <limits>
#include "math/arith/polynomial.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

using WholeCoefficients = std::vector<Integer>;

constexpr size_t kLimbsInAStep = 100;  // Of additions.

WholeCoefficients without_denominators(const Exprs& coefficients) {
  Integer scale = 1;
  for (const Expr& c : coefficients) scale = lcm(scale, c.value().get_den());
  WholeCoefficients whole;
  for (const Expr& c : coefficients) whole.push_back(c.integer() * (scale / c.value().get_den()));
  return whole;
}

WholeCoefficients shifted_by_one(WholeCoefficients q) {
  for (size_t i = 0; i + 1 < q.size(); ++i) {
    for (size_t k = q.size() - 1; k > i; --k) q[k - 1] += q[k];
  }
  spend_steps(1 + static_cast<long>(q.size() * q.size() * (1 + mpz_size(q[0].get_mpz_t())) / kLimbsInAStep));
  return q;
}

int most_roots_in_unit_range(const WholeCoefficients& q) {
  int changes = 0;
  int last = 0;
  for (const Integer& c : shifted_by_one({q.rbegin(), q.rend()})) {
    changes += last * sgn(c) < 0 ? 1 : 0;
    if (c != 0) last = sgn(c);
  }
  return changes;
}

// A power of two beyond each root, by Fujiwara's bound.
Rational root_radius(const WholeCoefficients& c) {
  const auto bits = [](const Integer& n) { return static_cast<long>(mpz_sizeinbase(n.get_mpz_t(), 2)); };
  const long degree = std::ssize(c) - 1;
  long exponent = std::numeric_limits<long>::min();
  for (long k = 0; k < degree; ++k) {
    if (c[k] != 0) exponent = std::max(exponent, (bits(c[k]) - bits(c.back()) + 1) / (degree - k) + 2);
  }
  return pow(2, exponent).value();
}

}  // namespace

IsolatedRoot::IsolatedRoot(std::vector<Integer> coefficients, Rational low, Rational high)
    : coefficients_(std::move(coefficients)),
      low_(std::move(low)),
      high_(std::move(high)),
      sign_below_(sign_at(low_)) {}

int IsolatedRoot::sign_at(const Rational& point) const {
  Integer value = 0;
  Integer scale = 1;
  for (auto c = coefficients_.rbegin(); c != coefficients_.rend(); ++c, scale *= point.get_den())
    value = value * point.get_num() + *c * scale;
  spend_steps(1 + static_cast<long>(mpz_size(value.get_mpz_t()) * mpz_size(scale.get_mpz_t()) / kLimbsInAStep));
  return sgn(value);
}

bool IsolatedRoot::is_below(const Rational& point) const {
  return point >= high_ || (point > low_ && sign_at(point) != sign_below_);
}

void IsolatedRoot::halve() {
  const Rational middle = (low_ + high_) / 2;
  (is_below(middle) ? high_ : low_) = middle;
}

std::vector<IsolatedRoot> isolate_real_roots(const Exprs& coefficients) {
  const Expr t = Expr::symbol("t");
  const auto moved = [&](const Expr& argument) {
    const Expr polynomial = substitute(from_coefficients(coefficients, t), t, argument);
    return without_denominators(reckon::coefficients(polynomial, t).value_or(Exprs()));
  };
  const long degree = std::ssize(coefficients) - 1;
  const Rational mean = -coefficients.at(degree - 1).value() / (coefficients.back().value() * degree);
  const Rational radius = root_radius(moved(t + Expr(mean)));
  struct Range {
    WholeCoefficients on_unit_range;
    Rational low;
    Rational width;
  };
  const Rational first = mean - radius;
  const Rational span = 2 * radius;
  std::vector<Range> pending = {{moved(Expr(first) + Expr(span) * t), first, span}};
  std::vector<IsolatedRoot> roots;
  while (!pending.empty()) {
    Range range = std::move(pending.back());
    pending.pop_back();
    const int most = most_roots_in_unit_range(range.on_unit_range);
    if (most == 1) roots.emplace_back(without_denominators(coefficients), range.low, range.low + range.width);
    if (most <= 1) continue;
    for (long k = 0; k < degree; ++k) range.on_unit_range[k] <<= degree - k;
    range.width /= 2;
    pending.push_back({shifted_by_one(range.on_unit_range), range.low + range.width, range.width});
    pending.push_back(std::move(range));
  }
  return roots;
}

}  // namespace reckon
