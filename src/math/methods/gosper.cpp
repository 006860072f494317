// Gosper's algorithm, with Zeilberger's unknown weights. The ratio is written as a(k)/b(k) * c(k + 1)/c(k), where no
// root of a is a root of b less a natural number. An antidifference that is a rational multiple of the term then comes
// from a polynomial x with a(k)*x(k + 1) - b(k - 1)*x(k) = c(k), whose degree is bounded, so the system is linear.
#include "math/methods/gosper.h"

#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"

namespace reckon {
namespace {

constexpr long kHighestTelescoped = 60;  // The degree of x, and so the size of the system.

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

}  // namespace reckon
