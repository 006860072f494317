// Past its first terms such a series is that of R(k)*u(k), where R is rational, and u(k) is z^k times a ratio of rising
// factorials. The Taylor series of a familiar function, and those of its derivatives, have this form with the same u if
// their parameters differ from its own by whole numbers. Gosper's algorithm then finds the combination of them that
// differs from the series by a telescoping one. On the circle of convergence, Abel's theorem gives their sums.
#include "math/areas/sums/hypergeometric_series.h"

#include <numeric>

#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kSteepestGamma = 12;       // A slope gives as many parameters.
constexpr long kMostLeadingTerms = 300;   // They are added one by one.
constexpr long kWidestParameterGap = 30;  // It is the degree of a polynomial in the linear system.

// The coefficient of z^k is the ratio of the rising factorials of `upper` and `lower`. In these, u is any number, and z
// is w^2 or -w^2. Each sum is even in w.
struct TaylorSeries {
  std::string_view upper;
  std::string_view lower;
  long order;  // Of its differential equation: so many derivatives are independent.
  std::string_view at_square;
  std::string_view at_negated_square;
  bool needs_real_z = false;
};

constexpr std::array kTaylorSeries = {
    TaylorSeries{"[]", "[1]", 1, "exp(w^2)", "exp(-w^2)"},
    TaylorSeries{"[u]", "[1]", 1, "(1 - w^2)^(-u)", "(1 + w^2)^(-u)"},
    TaylorSeries{"[]", "[1, 1/2]", 2, "cosh(2*w)", "cos(2*w)"},
    TaylorSeries{"[1/2, 1/2]", "[1, 3/2]", 1, "asin(w)/w", "asinh(w)/w"},
    TaylorSeries{"[1, 3/2]", "[2, 2]", 1, "4*log(2/(1 + sqrt(1 - w^2)))/w^2", "4*log((1 + sqrt(1 + w^2))/2)/w^2"},
    TaylorSeries{"[1, 1]", "[3/2, 2]", 2, "asin(w)^2/w^2", "asinh(w)^2/w^2"},
    TaylorSeries{"[1/2]", "[1, 3/2]", 1, "sqrt(pi)*erfi(w)/(2*w)", "sqrt(pi)*erf(w)/(2*w)"},
    TaylorSeries{"[]", "[3/2]", 1, "sqrt(pi)*exp(w^2)*erf(w)/(2*w)", "sqrt(pi)*exp(-w^2)*erfi(w)/(2*w)"},
    TaylorSeries{"[1]", "[2, 2]", 1, "(Ei(w^2) - log(abs(w^2)) - euler_gamma)/w^2",
                 "(log(abs(w^2)) + euler_gamma - Ei(-w^2))/w^2", true},
    TaylorSeries{"[1/2]", "[1, 3/2, 3/2]", 1, "Shi(2*w)/(2*w)", "Si(2*w)/(2*w)"},
    TaylorSeries{"[1/2, 1/2]", "[1, 1]", 2, "2*elliptic_k(w^2)/pi", "2*elliptic_k(-w^2)/pi"},
    TaylorSeries{"[]", "[1, u]", 2, "gamma(u)*w^(1 - u)*besseli(u - 1, 2*w)", "gamma(u)*w^(1 - u)*besselj(u - 1, 2*w)"},
};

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

// The ratio of the rising factorials of `top` and `bottom`, if it is a rational function of k.
std::optional<Expr> ratio_of_risings(const Exprs& top, Exprs bottom, const Expr& k) {
  if (top.size() != bottom.size()) return std::nullopt;
  Exprs factors;
  for (const Expr& a : top) {
    const auto b = std::ranges::find_if(bottom, [&a](const Expr& other) { return (a - other).is_integer(); });
    const auto gap = b == bottom.end() ? std::nullopt : (a - *b).small_integer();
    if (!gap || std::abs(*gap) > kWidestParameterGap) return std::nullopt;
    for (long i = std::min(*gap, 0L); i < std::max(*gap, 0L); ++i)
      factors.push_back(pow((k + *b + i) / (*b + i), *gap < 0 ? -1 : 1));
    bottom.erase(b);
  }
  return mul(factors);
}

struct KnownSum {
  Expr rational;  // Its term is this times u(k).
  Expr sum;
};

std::vector<KnownSum> sums_akin_to(const RisingSeries& series, const TaylorSeries& known, const Expr& k) {
  const Expr z = series.z.to_the(1);
  if (known.needs_real_z && !z.known(kReal)) return {};
  Exprs choices = series.upper.empty() ? series.lower : series.upper;
  std::sort(choices.begin(), choices.end());
  for (const Expr& u : choices) {
    Exprs top = formula(known.upper, {u}).args();
    Exprs bottom = formula(known.lower, {u}).args();
    top.insert(top.end(), series.lower.begin(), series.lower.end());
    bottom.insert(bottom.end(), series.upper.begin(), series.upper.end());
    const std::optional<Expr> ratio = ratio_of_risings(top, bottom, k);
    if (!ratio) continue;
    const Expr w = fresh_symbol(0);
    const bool flips = looks_negative(z);
    const Expr root = square_root_up_to_sign(flips ? -z : z);
    const auto at_z = [&](const Expr& f) { return substitute(substitute(f, w * w, flips ? -z : z), w, root); };
    Expr sum = formula(flips ? known.at_negated_square : known.at_square, {u, 0, w});
    std::vector<KnownSum> sums;
    for (long n = 0; n < known.order; ++n) {
      if (n > 0) sum = w * derivative(sum, w) / 2;
      if (const auto value = unless_refused([&] { return std::optional(at_z(sum)); }))
        sums.push_back({*ratio * pow(k, n), *value});
    }
    return sums;
  }
  return {};
}

// The series' term is the step of g*u, plus each of the weights times the term of a known sum.
struct Contiguity {
  Expr g;
  Exprs weights;
  Exprs sums;
};

// The known sums are taken on one at a time, so that the plainest are used.
Contiguity reduced_to_known(const RisingSeries& series, const std::vector<KnownSum>& known, const Expr& k) {
  const Expr z = series.z.growth().is_number() && series.z.angle() == 0 ? series.z.growth() : fresh_symbol(0);
  const auto rising = [&k](const Exprs& side) { return mul(mapped(side, [&k](const Expr& a) { return k + a; })); };
  const Expr ratio = z * rising(series.upper) / rising(series.lower);
  Exprs multipliers = {series.rational};
  Exprs sums;
  for (auto next = known.begin();; ++next) {
    const std::optional<Telescoper> found = find_telescoper(ratio, multipliers, k);
    if (found && found->weights[0] != 0) {
      const auto scaled = [&](const Expr& e) {
        const Expr share = cancel(-e / found->weights[0]);
        return z.is_number() ? share : substitute(share, z, series.z.to_the(1));
      };
      return {scaled(-found->certificate), mapped({found->weights.begin() + 1, found->weights.end()}, scaled), sums};
    }
    if (found) {  // The last adds nothing to those before it.
      multipliers.pop_back();
      sums.pop_back();
    }
    if (next == known.end()) no_closed_series();
    multipliers.push_back(next->rational);
    sums.push_back(next->sum);
  }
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
  std::vector<KnownSum> known;
  for (const TaylorSeries& taylor : kTaylorSeries) {
    for (KnownSum& own : sums_akin_to(series, taylor, k)) {
      if (falls_below(own.rational, series.z.is(1) ? -1 : 0)) known.push_back(std::move(own));
    }
  }
  const auto [g, weights, sums] = reduced_to_known(series, known, k);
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
  // Gauss's sum. Where the series ends by itself, that need not converge.
  if (series.z.is(1) && upper.size() == 2 && lower.size() == 1 &&
      premises.imply(relation(">", call("re", {-series.order()}), 0))) {
    return series.head + series.first * formula("gamma(w)*gamma(w - u - v)/(gamma(w - u)*gamma(w - v))",
                                                {upper[0], upper[1], lower[0]});
  }
  return series.head + series.first * call("hyper", {list(upper), list(lower), series.z.to_the(1)});
}

long shared_slope(const Expr& kernel, const Expr& k) {
  long shared = 0;
  for (const auto& [argument, power] : gammas_of_kernel(kernel)) shared = std::gcd(shared, slope_of_gamma(argument, k));
  return shared;
}

}  // namespace reckon
