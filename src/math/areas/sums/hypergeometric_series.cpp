// Past its first terms such a series is that of R(k)*u(k), where R is rational, and u(k) is z^k times a ratio of rising
// factorials. It is reduced to the Taylor series of familiar functions, whose sums on the circle of convergence are
// given by Abel's theorem.
#include "math/areas/sums/hypergeometric_series.h"

#include <numeric>

#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/summation_theorems.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/methods/contiguity.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kSteepestGamma = 12;      // A slope gives as many parameters.
constexpr long kMostLeadingTerms = 300;  // They are added one by one.

// The series is head + first*(the sum of rational(k)*u(k)), and u(0) is 1.
struct RisingSeries {
  Expr head;
  Expr first;
  Expr rational;
  Exprs upper;
  Exprs lower;
  Spiral z;

  Expr order() const { return add(upper) - add(lower); }  // With as many of each, u(k) behaves as z^k*k^order.
};

// Its arguments, each with its power.
std::vector<std::pair<Expr, long>> gammas_of_kernel(const Expr& kernel) {
  std::vector<std::pair<Expr, long>> gammas;
  for (const Expr& factor : kernel == 1 ? Exprs() : factors_of(kernel)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long n = exponent.small_integer().value_or(0);
    if (n == 0 || std::abs(n) > kSteepestGamma || !base.is_among("gamma factorial binomial beta")) no_closed_series();
    if (base.is_call("binomial")) {
      gammas.insert(gammas.end(), {{base[0] + 1, n}, {base[1] + 1, -n}, {base[0] - base[1] + 1, -n}});
    } else if (base.is_call("beta")) {
      gammas.insert(gammas.end(), {{base[0], n}, {base[1], n}, {base[0] + base[1], -n}});
    } else {
      gammas.emplace_back(base.is_call("gamma") ? base[0] : base[0] + 1, n);
    }
  }
  return gammas;
}

long slope_of_gamma(const Expr& argument, const Expr& k) {
  const Expr slope = derivative(expand(argument), k);
  const std::optional<long> whole = slope.small_integer();
  if (!whole || std::abs(*whole) > kSteepestGamma) no_closed_series();
  return *whole;
}

void cancel_shared_parameters(RisingSeries& series) {
  for (const Expr& a : Exprs(series.upper)) {
    const auto twin = std::ranges::find(series.lower, a);
    if (twin == series.lower.end()) continue;
    series.lower.erase(twin);
    series.upper.erase(std::ranges::find(series.upper, a));
  }
}

// After them no factor of the ratio of terms vanishes, unless it holds a symbol.
long count_of_leading_terms(Exprs parameters, const Expr& rational, const Expr& k) {
  for (const auto& [factor, power] : factorization(rational).factors) {
    if (const auto line = slope_and_offset(factor, k)) parameters.push_back(line->second / line->first);
  }
  Integer count = 0;
  for (const Expr& a : parameters) {
    if (a.is_integer()) count = std::max(count, Integer(1 - a.integer()));
  }
  if (count > kMostLeadingTerms) no_closed_series();
  return count.get_si();
}

RisingSeries rising_series_of(const SeriesPart& part, const Expr& k, Premises& premises) {
  Exprs upper;
  Exprs lower;
  Expr growth = part.ratio.growth();
  for (const auto& [argument, power] : gammas_of_kernel(part.kernel)) {
    const long slope = slope_of_gamma(argument, k);
    Exprs& side = (slope > 0) == (power > 0) ? upper : lower;
    for (long i = std::min(slope, 0L); i < std::max(slope, 0L); ++i)
      side.insert(side.end(), std::abs(power), expand((substitute(argument, k, 0) + i) / slope));
    growth = growth * pow(slope, slope * power);
  }
  Exprs all = upper;
  all.insert(all.end(), lower.begin(), lower.end());
  const long skipped = count_of_leading_terms(all, part.rational, k);
  const Expr rational = cancel(part.rational);
  Exprs head;
  for (long j = 0; j < skipped; ++j) head.push_back(substitute(rational * part.kernel, k, j) * part.ratio.to_the(j));
  const auto moved = [skipped](const Expr& a) { return a + skipped; };
  RisingSeries series{add(head),
                      substitute(part.kernel, k, skipped) * part.ratio.to_the(skipped),
                      substitute(rational, k, k + skipped),
                      mapped(upper, moved),
                      mapped(lower, moved),
                      {growth, part.ratio.angle()}};
  for (const Expr& b : series.lower) {
    if (b.has_symbols()) premises.need(relation(">", call("re", {b}), 0));
  }
  cancel_shared_parameters(series);
  return series;
}

bool ends_by_itself(const RisingSeries& series, const Premises& premises) {
  return std::ranges::any_of(
      series.upper, [&premises](const Expr& a) { return a.known(kInteger) && premises.imply(relation("<=", a, 0)); });
}

// Whether its convergence hangs on the order of its terms.
bool need_convergence_of(const RisingSeries& series, const Expr& k, Premises& premises) {
  if (series.upper.size() < series.lower.size() || ends_by_itself(series, premises)) return false;
  if (series.upper.size() > series.lower.size()) no_closed_series();
  const Expr order = series.order() + degree_of_ratio(series.rational, k);
  need_convergence(series.z, order, premises);
  if (series.z.is_on_circle() && series.z.angle().has_symbols())
    premises.need(relation("!=", sin(series.z.angle() / 2), 0));
  return series.z.is_on_circle();
}

// Each linear factor k + c of the rational function is c times a ratio of rising factorials.
RisingSeries with_rational_absorbed(RisingSeries series, const Expr& k, Premises& premises) {
  for (const auto& [factor, power] : factorization(series.rational).factors) {
    for (const Expr& root : contains(factor, k) ? radical_roots(factor, k, premises.scope()) : Exprs()) {
      if (root.has_symbols()) premises.need(relation(">", call("re", {-root}), 0));
      series.upper.insert(series.upper.end(), std::abs(power), (power > 0 ? 1 : 0) - root);
      series.lower.insert(series.lower.end(), std::abs(power), (power > 0 ? 0 : 1) - root);
    }
  }
  series.first = series.first * substitute(series.rational, k, 0);
  series.rational = 1;
  series.upper.emplace_back(1);  // hyper has a factorial of its own.
  cancel_shared_parameters(series);
  return series;
}

}  // namespace

Expr sum_by_contiguity(const SeriesPart& part, const Expr& k, Premises& premises) {
  const RisingSeries series = rising_series_of(part, k, premises);
  if (series.first == 0) return series.head;
  const bool is_on_edge = need_convergence_of(series, k, premises);
  const auto falls_below = [&](const Expr& rational, long order) {
    return !is_on_edge || rational == 0 ||
           premises.imply(relation("<", call("re", {series.order()}), order - degree_of_ratio(rational, k)));
  };
  const Expr z = series.z.to_the(1);
  std::vector<KnownSum> known = sums_akin_to(series.upper, series.lower, z, looks_negative(z), k);
  std::erase_if(known, [&](const KnownSum& own) { return !falls_below(own.rational, series.z.is(1) ? -1 : 0); });
  const auto reduced = reduced_to_known(series.rational, rising_ratio(series.upper, series.lower, k), z, known, k);
  if (!reduced) no_closed_series();
  const auto& [g, weights, sums] = *reduced;
  // Where it ends by itself, its sum need not be continuous in the parameters, so no division may cancel.
  if (ends_by_itself(series, premises)) {
    for (const Expr& divisor : denominator_factors(list({g, list(weights)}))) {
      if (contains(divisor, k) && !divisor.known(kNonzero)) no_closed_series();
      if (!contains(divisor, k)) premises.need(nonzero(divisor));
    }
  }
  Exprs terms = {-substitute(g, k, 0)};
  if (!falls_below(g, 0)) {
    // u(k) comes to k^order times a ratio of gammas.
    if (!series.z.is(1) || series.order() + degree_of_ratio(g, k) != 0) no_closed_series();
    const auto gammas = [](const Exprs& side) {
      return mul(mapped(side, [](const Expr& a) { return call("gamma", {a}); }));
    };
    const auto top = [&k](const Expr& polynomial) { return coefficients(polynomial, k).value_or(Exprs{1}).back(); };
    const auto [above, below] = numerator_and_denominator(g);
    terms.push_back(top(above) / top(below) * gammas(series.lower) / gammas(series.upper));
  }
  for (size_t i = 0; i < sums.size(); ++i) terms.push_back(weights[i] * sums[i]);
  return series.head + series.first * add(terms);
}

Expr sum_as_hyper(const SeriesPart& part, const Expr& k, Premises& premises) {
  const RisingSeries whole = rising_series_of(part, k, premises);
  need_convergence_of(whole, k, premises);
  const RisingSeries series = with_rational_absorbed(whole, k, premises);
  const Exprs& upper = series.upper;
  const Exprs& lower = series.lower;
  const Expr z = series.z.to_the(1);
  // Where it ends by itself, it need not converge, and only Gauss's sum keeps clear of the poles of gamma.
  const bool has_theorems =
      !ends_by_itself(whole, premises) ||
      (z == 1 && upper.size() == 2 && premises.imply(relation(">", call("re", {-series.order()}), 0)));
  const std::optional<Expr> closed = has_theorems ? sum_by_classical_theorem(upper, lower, z) : std::nullopt;
  return series.head + series.first * (closed ? *closed : call("hyper", {list(upper), list(lower), z}));
}

long shared_slope(const Expr& kernel, const Expr& k) {
  long shared = 0;
  for (const auto& [argument, power] : gammas_of_kernel(kernel)) shared = std::gcd(shared, slope_of_gamma(argument, k));
  return shared;
}

}  // namespace reckon
