#include "math/areas/sequences/series_checks.h"

#include <cmath>
#include "math/areas/sequences/exact_series.h"
#include "math/areas/sequences/rational_terms.h"
#include "math/arith/attempt.h"
#include "math/arith/modular_polynomial.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/kernel/identity.h"
#include "math/kernel/sums.h"

namespace reckon {
namespace {

constexpr long kAgreedBits = 100;  // Thirty digits.
constexpr long kGuardBits = 64;

// The base-2 logarithm of the error that a coefficient may have: too small to hide a unit of a whole number, or a
// true value as small as 1/index! behind a 0.
double allowed_error(const Expr& value, long index) {
  const Ball ball = accurately([&value] { return enclose(value); }, kGuardBits);
  const double order = std::abs(static_cast<double>(index)) + 1;
  if (ball.may_be_zero()) return -kAgreedBits - order * std::log2(order);
  return (value.is_integer() ? 0 : ball.log_size()) - kAgreedBits;
}

// cbrt takes real numbers alone. This continues it from 0 into the plane.
Expr with_complex_roots(const Expr& f, const Expr& x) {
  return rewrite_up(f, [&x](const Expr& e) {
    const Expr sign = e.is_call("cbrt") ? call("sign", {substitute(e[0], x, 0)}) : 0;
    return sign == 1 || sign == -1 ? sign * pow(sign * e[0], rational(1, 3)) : e;
  });
}

// The mean of f(x)/x^k over N points of a circle is the sum of the coefficients at k, k + N, k - N, ..., each times a
// power of the radius. With N past the order of the pole, and a small radius, the first of them is all that shows.
class CauchyTest {
 public:
  CauchyTest(Expr f, Expr x, std::map<long, Expr> values)
      : f_(std::move(f)), x_(std::move(x)), values_(std::move(values)) {}

  Check run() {
    constexpr long kSparePoints = 8;
    constexpr int kCircles = 4;  // The last has a radius below 2^-256.
    const Ball near = accurately([this] { return enclose(f_, {{x_, Ball::power_of_two(-kGuardBits)}}); }, kGuardBits);
    const double pole = std::max(near.log_size(), 0.0) / kGuardBits;
    if (!near.finite() || pole > kHighestSeriesIndex) return unchecked("the function has no value close to 0");
    points_ =
        std::max(values_.rbegin()->first, 0L) - std::min(values_.begin()->first, 0L) + std::lround(pole) + kSparePoints;
    double finest = 0;
    double largest = 0;
    for (const auto& [index, value] : values_) {
      const Ball ball = accurately([&value = value] { return enclose(value); }, kGuardBits);
      if (!ball.finite()) return refuted();
      finest = std::max(finest, -(errors_[index] = allowed_error(value, index)));
      largest = std::max(largest, ball.log_size());
    }
    bool differs = false;
    long depth = 4 + std::lround((finest + 2 * largest) / static_cast<double>(points_));
    for (int circle = 0; circle < kCircles; ++circle, depth *= 4) {
      const Precision working(depth * points_ + std::lround(finest + largest) + kGuardBits);
      const Truth same = agrees_on_circle(depth);
      if (same == Truth::yes) return tested("Cauchy's integral gives it to 30 digits");
      differs = same == Truth::no;
    }
    return differs ? refuted() : unchecked("Cauchy's integral could not be evaluated");
  }

 private:
  // Of radius 2^-depth.
  Truth agrees_on_circle(long depth) const {
    const BallArray roots(points_);
    _acb_vec_unit_roots(roots.data(), points_, points_, precision());
    const std::vector<Ball> turns = roots.to_vector();
    std::vector<Ball> heights;
    for (const Ball& turn : turns) {
      check_effort();
      if (!heights.emplace_back(enclose(f_, {{x_, turn * Ball::power_of_two(-depth)}})).finite()) return Truth::unknown;
    }
    for (const auto& [index, value] : values_) {
      Ball total;
      for (long j = 0; j < points_; ++j)
        acb_addmul(total, heights[j], turns[((-j * index) % points_ + points_) % points_], precision());
      const Ball gap = total * Ball::power_of_two(depth * index) / Ball(points_) - enclose(value);
      if (!gap.finite() || gap.log_size() > errors_.at(index)) return gap.may_be_zero() ? Truth::unknown : Truth::no;
    }
    return Truth::yes;
  }

  Expr f_;
  Expr x_;
  std::map<long, Expr> values_;
  std::map<long, double> errors_;
  long points_ = 0;
};

struct ResidueRatio {
  explicit ResidueRatio(ulong prime) : above(prime), below(prime) {}
  NmodPoly above;
  NmodPoly below;
};

void reduce_ratio(ResidueRatio& ratio, const Expr& e);

// By halves, so that the factors of a long product are of like degree.
void reduce_parts(ResidueRatio& ratio, const Expr& e, size_t from, size_t to) {
  if (to - from == 1) return reduce_ratio(ratio, e[from]);
  ResidueRatio other(ratio.above->mod.n);
  reduce_parts(ratio, e, from, (from + to) / 2);
  reduce_parts(other, e, (from + to) / 2, to);
  nmod_poly_mul(ratio.above, ratio.above, e.is(Kind::add) ? other.below : other.above);
  if (e.is(Kind::add)) {
    nmod_poly_mul(other.above, other.above, ratio.below);
    nmod_poly_add(ratio.above, ratio.above, other.above);
  }
  nmod_poly_mul(ratio.below, ratio.below, other.below);
  check_effort();
}

void reduce_ratio(ResidueRatio& ratio, const Expr& e) {
  if (e.is(Kind::add) || e.is(Kind::mul)) return reduce_parts(ratio, e, 0, e.size());
  if (e.is(Kind::pow)) {
    reduce_ratio(ratio, e[0]);
    if (e[1].value() < 0) nmod_poly_swap(ratio.above, ratio.below);
    for (NmodPoly* part : {&ratio.above, &ratio.below}) {
      const ulong count = Integer(::abs(e[1].integer())).get_ui();
      const long zeros = e[0].is(Kind::symbol) ? nmod_poly_degree(*part) : 0;
      if (zeros > 0) nmod_poly_shift_left(*part, *part, static_cast<slong>(count) - 1);
      if (zeros == 0) nmod_poly_pow(*part, *part, count);
    }
    return;
  }
  const ulong prime = ratio.above->mod.n;
  nmod_poly_set(ratio.above, NmodPoly(e.is_number() ? Exprs{e.integer()} : Exprs{0, 1}, prime));
  nmod_poly_set(ratio.below, NmodPoly({e.is_number() ? e.value().get_den() : 1}, prime));
}

long drop_low_zeros(NmodPoly& p) {
  long zeros = 0;
  while (zeros < p->length && p->coeffs[zeros] == 0) ++zeros;
  nmod_poly_shift_right(p, p, zeros);
  return zeros;
}

// Past the numerator the terms follow a recurrence, and x^k modulo its polynomial gives the kth of them (Fiduccia).
std::optional<ulong> coefficient_modulo(const Expr& f, Integer index, ulong prime) {
  ResidueRatio ratio(prime);
  reduce_ratio(ratio, f);
  if (ratio.below->length == 0) return std::nullopt;
  index += drop_low_zeros(ratio.below);
  const long order = nmod_poly_degree(ratio.below);
  const long start = ratio.above->length;
  if (index < 0 || start == 0) return 0;
  const long count = std::min(Integer(index + 1), Integer(start + order)).get_si();
  NmodPoly terms(prime);
  nmod_poly_div_series(terms, ratio.above, ratio.below, count);
  if (index < count) return nmod_poly_get_coeff_ui(terms, index.get_si());
  if (order == 0) return 0;
  NmodPoly characteristic(prime);
  NmodPoly weights(Exprs{0, 1}, prime);
  nmod_poly_reverse(characteristic, ratio.below, order + 1);
  nmod_poly_rem(weights, weights, characteristic);
  Fmpz steps(index - start);
  nmod_poly_powmod_fmpz_binexp(weights, weights, steps, characteristic);
  ulong total = 0;
  for (long j = 0; j < weights->length; ++j)
    total =
        nmod_add(total, nmod_mul(weights->coeffs[j], nmod_poly_get_coeff_ui(terms, start + j), terms->mod), terms->mod);
  return total;
}

// The formula that holds in the end, and the index from which on it does.
std::pair<Expr, long> last_branch(const SeriesClaim& claim) {
  long first = claim.from;
  for (size_t i = 0; claim.value.is_call("piecewise") && i + 1 < claim.value.size(); i += 2) {
    const Expr& condition = claim.value[i];
    if (!condition.is_among("= <") || condition[0] != claim.n || !condition[1].small_integer())
      return {claim.value, claim.from};
    first = std::max(first, *condition[1].small_integer() + (condition.is_call("=") ? 1 : 0));
  }
  return {claim.value.is_call("piecewise") ? claim.value.args().back() : claim.value, first};
}

// By this index each part of f has had its say. For a ratio, that is twice its order past its numerator.
long telling_terms(const Expr& f, const Expr& x) {
  constexpr double kMostTellingTerms = 100;  // Their test takes the square of their count.
  if (!is_rational_function(f, x) || is_power_of_two_terms(f, x))
    return std::lround(std::min(degree_bound_in(f, x), kMostTellingTerms));
  const SeriesRatio ratio(f, x);
  return std::max(ratio.first_recurrent(), 0L) + 2 * ratio.order();
}

}  // namespace

Check test_by_cauchy(const Expr& f, const Expr& x, const std::map<long, Expr>& values, const Scope& scope) {
  constexpr size_t kSamples = 3;
  Exprs all = {f};
  for (const auto& entry : values) all.push_back(entry.second);
  if (list(all).has_decimals()) return unchecked("it holds a rounded decimal");
  if (values.rbegin()->first > 2 * kHighestSeriesIndex || values.begin()->first < -kHighestSeriesIndex)
    return unchecked("its index is too far out for Cauchy's integral");
  return for_samples(symbols_except(list(all), x), kSamples, scope, [&](const Substitution& sample) {
    const std::optional<Check> check = unless_refused([&] {
      std::map<long, Expr> own = values;
      for (auto& entry : own) entry.second = substitute(entry.second, sample);
      return std::optional(CauchyTest(with_complex_roots(substitute(f, sample), x), x, std::move(own)).run());
    });
    return check.value_or(unchecked("it has no value at the samples"));
  });
}

Check test_by_residues(const Expr& f, const Expr& x, const Integer& index, const Rational& value) {
  constexpr double kHighestReducedDegree = 2e6;  // Its products take about a second.
  if (degree_bound_in(f, x) > kHighestReducedDegree) return unchecked("its degree is too high");
  ulong prime = ulong{1} << 62U;
  for (int round = 0; round < 2; ++round) {
    prime = n_nextprime(prime, 0);
    const std::optional<ulong> residue = coefficient_modulo(f, index, prime);
    if (!residue) return unchecked("its denominator is a multiple of a prime of the test");
    if ((value.get_den() * *residue - value.get_num()) % prime != 0) return refuted();
  }
  return tested("the recurrence of the power series gives it modulo two primes of 19 digits");
}

// Terms are the series of p/q just if their convolution with q is p. That is stated term by term up to where both p
// and the branches have ended, and then for all later terms at once.
std::optional<Statement> is_series_of_ratio(const SeriesClaim& claim) {
  constexpr size_t kHeaviestProved = 300;  // Such a formula has radicals that the identities do not reach.
  const auto& [f, x, value, n, from, is_whole] = claim;
  const auto [formula, first] = last_branch(claim);
  if (!is_rational_function(f, x) || contains(value, x) || formula.weight() > kHeaviestProved ||
      has_call(formula, "root_of binomial"))
    return std::nullopt;
  const SeriesRatio ratio(f, x);
  if (is_whole && ratio.shift < from) return std::nullopt;
  const long end = std::max(first, ratio.first_recurrent()) + ratio.order();
  const Exprs unclaimed = ratio.leading_terms(from - ratio.shift);
  Exprs claims = {
      equation(f, pow(x, ratio.shift) * from_coefficients(ratio.above, x) / from_coefficients(ratio.below, x))};
  const Expr& lead = ratio.below[0];
  claims.push_back(lead.has_symbols() ? divides_safely(1 / lead, f, {}) : relation("!=", lead, 0));
  const auto convolved = [&ratio](const std::function<Expr(long)>& back) {
    Exprs terms;
    for (long j = 0; j <= ratio.order(); ++j) terms.push_back(ratio.below[j] == 0 ? 0 : ratio.below[j] * back(j));
    return add(terms);
  };
  Exprs terms;
  for (long k = std::min(from, ratio.shift); k < end; ++k) {
    const long place = k - ratio.shift;
    terms.push_back(k < from ? unclaimed[place] : value_at_index(value, n, k));
    const Expr total = convolved([&terms](long j) { return j < std::ssize(terms) ? terms.rbegin()[j] : 0; });
    claims.push_back(equation(total, place >= 0 && place < std::ssize(ratio.above) ? ratio.above[place] : 0));
  }
  const Expr k = fresh_symbol(kInteger);
  const Expr general = substitute(formula, n, k);
  const Expr later = end + fresh_symbol(kInteger | kNonnegative);
  claims.push_back(equation(convolved([&](long j) { return substitute(general, k, later - j); }), 0));
  claims.insert(claims.end(), {has_values_from({general}, k, first), divides_safely(value, f, {n})});
  return Statement{call("and", claims), "it has the first terms of the series, and follows its recurrence"};
}

Check test_first_terms(const SeriesClaim& claim, const Scope& scope) {
  constexpr long kFurtherTerms = 20;
  if (!is_scalar(claim.value) || contains(claim.value, claim.x)) return refuted();
  const long end = std::max(last_branch(claim).second, telling_terms(claim.f, claim.x)) + kFurtherTerms;
  if (end > 2 * kHighestSeriesIndex) return unchecked("its terms start too far out for Cauchy's integral");
  std::map<long, Expr> values;
  for (long k = claim.from; k < end; ++k) values[k] = value_at_index(claim.value, claim.n, k);
  if (claim.is_whole) values[claim.from - 1] = 0;
  Check check = test_by_cauchy(claim.f, claim.x, values, scope);
  if (check.passed()) check.method = fmt::format("it is derived, and for {} terms {}", end - claim.from, check.method);
  return check;
}

}  // namespace reckon
