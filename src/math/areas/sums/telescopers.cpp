// Gosper's algorithm, with Zeilberger's unknown weights. The ratio is written as a(k)/b(k) * c(k + 1)/c(k), where no
// root of a is a root of b less a natural number. An antidifference that is a rational multiple of the term then comes
// from a polynomial x with a(k)*x(k + 1) - b(k - 1)*x(k) = c(k), whose degree is bounded, so the system is linear.
#include "math/areas/sums/telescopers.h"

#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"

namespace reckon {
namespace {

constexpr long kSteepestShifted = 24;    // Each unit of its argument's slope adds a factor to the ratio.
constexpr long kHighestTelescoped = 60;  // The degree of x, and so the size of the system.
constexpr long kMostPeeled = 4;          // Terms that are added one by one at an end.

std::optional<Expr> gamma_ratio(const Expr& u, const Expr& x) {
  const std::optional<long> slope = expand(substitute(u, x, x + 1) - u).small_integer();
  if (!slope || std::abs(*slope) > kSteepestShifted || !is_polynomial(u, x)) return std::nullopt;
  Exprs factors;
  for (long j = std::min(*slope, 0L); j < std::max(*slope, 0L); ++j) factors.push_back(pow(u + j, *slope > 0 ? 1 : -1));
  return mul(factors);
}

std::optional<Expr> factor_ratio(const Expr& factor, const Expr& x) {
  if (!contains(factor, x)) return 1;
  if (is_rational_function(factor, x)) return substitute(factor, x, x + 1) / factor;
  const auto [base, exponent] = base_and_exponent(factor);
  if (!contains(base, x)) {
    const auto line = slope_and_offset(exponent, x);
    return line && base != 0 ? std::optional(pow(base, line->first)) : std::nullopt;
  }
  if (!exponent.is_integer() || !base.is_among("gamma factorial binomial")) return std::nullopt;
  std::optional<Expr> ratio = gamma_ratio(base.is_call("gamma") ? base[0] : base[0] + 1, x);
  for (const Expr& u : base.is_call("binomial") ? Exprs{base[1], base[0] - base[1]} : Exprs()) {
    const std::optional<Expr> below = gamma_ratio(u + 1, x);
    ratio = ratio && below ? std::optional(*ratio / *below) : std::nullopt;
  }
  return ratio ? std::optional(pow(*ratio, exponent)) : std::nullopt;
}

Exprs coefficients_in(const Expr& polynomial, const Expr& k) { return coefficients(polynomial, k).value_or(Exprs()); }

// The natural number h for which g(k + h) is a multiple of f(k).
std::optional<long> shift_onto(const Expr& f, const Expr& g, const Expr& k) {
  const Exprs u = coefficients_in(f, k);
  const Exprs v = coefficients_in(g, k);
  if (u.size() != v.size() || u.size() < 2) return std::nullopt;
  const size_t next = u.size() - 2;
  const auto h = cancel((u[next] / u.back() - v[next] / v.back()) / (std::ssize(u) - 1)).small_integer();
  return h && *h >= 0 && *h <= kHighestTelescoped && !contains(cancel(f / substitute(g, k, k + *h)), k) ? h
                                                                                                        : std::nullopt;
}

struct GosperForm {
  Expr a = 1;
  Expr b = 1;
  Expr c = 1;
};

GosperForm gosper_form(const Expr& ratio, const Expr& k) {
  const Factorization parts = factorization(ratio);
  Exprs above = {parts.unit};
  Exprs below;
  for (const auto& [factor, power] : parts.factors) {
    Exprs& side = power > 0 ? above : below;
    side.insert(side.end(), std::abs(power), factor);
  }
  GosperForm form;
  for (Expr& f : above) {
    for (Expr& g : below) {
      const std::optional<long> h = shift_onto(f, g, k);
      if (!h) continue;
      for (long j = 1; j <= *h; ++j) form.c = form.c * substitute(f, k, k - j);
      f = cancel(f / substitute(g, k, k + *h));
      g = 1;
    }
  }
  form.a = mul(above);
  form.b = mul(below);
  return form;
}

// Of an x for which a*x(k + 1) - b*x(k) has the wanted degree at most.
long degree_bound(const Exprs& a, const Exprs& b, long wanted) {
  const long degree = std::max(std::ssize(a), std::ssize(b)) - 1;
  if (a.size() != b.size() || cancel(a.back() - b.back()) != 0) return wanted - degree;
  const long special = degree == 0 ? 0 : cancel((b[degree - 1] - a[degree - 1]) / a.back()).small_integer().value_or(0);
  return std::max(wanted - degree + 1, special <= kHighestTelescoped ? special : 0);
}

}  // namespace

std::optional<Expr> shift_ratio(const Expr& term, const Expr& x) {
  Exprs ratios;
  for (const Expr& factor : factors_of(term)) {
    const std::optional<Expr> ratio = factor_ratio(factor, x);
    if (!ratio) return std::nullopt;
    ratios.push_back(*ratio);
  }
  return mul(ratios);
}

std::optional<Telescoper> find_telescoper(const Expr& ratio, const Exprs& multipliers, const Expr& k) {
  Expr common = 1;
  for (const Expr& m : multipliers) common = common * numerator_and_denominator(m * common).second;
  const auto [a, b, c] = gosper_form(ratio * common / substitute(common, k, k + 1), k);
  const Expr earlier_b = substitute(b, k, k - 1);
  std::vector<Exprs> columns;
  long wanted = 0;
  for (const Expr& m : multipliers) {
    columns.push_back(coefficients_in(-c * cancel(m * common), k));
    wanted = std::max(wanted, std::ssize(columns.back()) - 1);
  }
  const long degree = std::max(degree_bound(coefficients_in(a, k), coefficients_in(earlier_b, k), wanted), -1L);
  if (degree > kHighestTelescoped) return std::nullopt;
  for (long j = degree; j >= 0; --j)
    columns.insert(columns.begin(), coefficients_in(a * pow(k + 1, j) - earlier_b * pow(k, j), k));
  Matrix system(std::ranges::max(columns, {}, &Exprs::size).size(), columns.size());
  for (size_t j = 0; j < columns.size(); ++j) {
    for (size_t i = 0; i < columns[j].size(); ++i) system(i, j) = columns[j][i];
  }
  for (const Exprs& solution : null_space(system, {})) {
    const auto weights = solution.begin() + degree + 1;
    if (std::all_of(weights, solution.end(), [](const Expr& w) { return w == 0; })) continue;
    return Telescoper{{weights, solution.end()},
                      factored(earlier_b * from_coefficients({solution.begin(), weights}, k) / (c * common))};
  }
  return std::nullopt;
}

// With a whole bottom, a binomial is a polynomial in its top. So it is enough that a parameter can move the top alone.
void need_continuous_terms(const Range& sum, Premises& premises) {
  const Exprs binomials = parts_where(sum.term, [](const Expr& e) { return e.is_call("binomial"); });
  const Expr fixed = list({sum.k, sum.low, sum.high, list(mapped(binomials, [](const Expr& e) { return e[1]; }))});
  const Premises inside = premises.assuming({relation(">=", sum.high, sum.low)});
  for (const Expr& binomial : binomials) {
    const Expr& top = binomial[0];
    const auto moves_top = [&](const Expr& s) {
      const auto line = contains(fixed, s) ? std::nullopt : slope_and_offset(top, s);
      return line && line->first.is_number();
    };
    if (std::ranges::any_of(symbols_of(top), moves_top) || is_never_zero(top + fresh_symbol(kInteger))) continue;
    if (!top.known(kReal) || coefficients_in(top, sum.k).size() > 2)
      fail(Fault::unable, "A binomial's top may be a negative whole number.");
    for (const Expr& end : {sum.low, sum.high}) {
      const Expr condition = relation(">=", expand(substitute(top, sum.k, end)), 0);
      if (!inside.imply(condition)) premises.need(condition);
    }
  }
}

std::optional<long> steps_off_pole(const Expr& ratio, const Expr& k, const Expr& end, int direction) {
  const Expr below = numerator_and_denominator(ratio).second;
  for (long steps = 0; steps <= kMostPeeled; ++steps) {
    if (cancel(substitute(below, k, end + direction * steps)) != 0) return steps;
  }
  return std::nullopt;
}

Expr falling_binomial(const Expr& top, long bottom) {
  Exprs factors;
  for (long j = 0; j < bottom; ++j) factors.push_back((top - j) / (j + 1));
  return bottom < 0 ? 0 : mul(factors);
}

}  // namespace reckon
