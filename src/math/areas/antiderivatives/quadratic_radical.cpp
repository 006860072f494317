// Ostrogradsky's method for r(x)/sqrt(q), where q is quadratic and r has no poles but 0 and the roots of q:
// the integral is s(x)*sqrt(q) plus a multiple of that of 1/sqrt(q). It gives the forms that a textbook prints.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostCoefficients = 16;

// Of 1/sqrt(q), by completing the square.
std::optional<Expr> basic_integral(const Expr& q, const Exprs& c, const Expr& x) {
  const Expr u = x + c[1] / (2 * c[2]);
  const Expr rest = factored(c[0] - c[1] * c[1] / (4 * c[2]));
  if (rest == 0) return std::nullopt;
  if (looks_negative(c[2])) return call("asin", {factored(u * sqrt(-c[2] / rest))}) / sqrt(-c[2]);
  if (rest.known(kNonnegative)) return call("asinh", {factored(u * sqrt(c[2] / rest))}) / sqrt(c[2]);
  return log(expand(u * sqrt(c[2])) + sqrt(q)) / sqrt(c[2]);
}

}  // namespace

std::optional<Expr> by_quadratic_radical(const Expr& f, const Expr& x, Search& search) {
  const Exprs radicals = radicals_of(f, x);
  if (radicals.size() != 1 || radicals[0][1].value().get_den() != 2 || f.weight() > 60) return std::nullopt;
  const Expr& q = radicals[0][0];
  const Expr r = f * sqrt(q);
  const auto c = coefficients(q, x);
  if (!c || c->size() != 3 || !is_rational_function(r, x)) return std::nullopt;
  const auto basic = basic_integral(q, *c, x);
  const auto [above, below] = numerator_and_denominator(r);
  const auto degree = [&x](const Expr& p) { return coefficients(p, x).value_or(Exprs()).size(); };
  const size_t count = std::max(degree(above), degree(below)) - 1;
  if (!basic || count > kMostCoefficients) return std::nullopt;

  // Each candidate term, and sqrt(q) times its derivative.
  Exprs terms = {*basic};
  Exprs slopes = {1};
  for (long k = 0; k < static_cast<long>(count); ++k) {
    terms.push_back(pow(x, k) / below);
    slopes.push_back(derivative(terms.back(), x) * q + terms.back() * derivative(q, x) / 2);
  }
  slopes.push_back(r);
  Matrix system(count + degree(below) + 2, slopes.size());
  for (size_t j = 0; j < slopes.size(); ++j) {
    const Exprs column = coefficients(cancel(slopes[j] * below * below), x).value_or(Exprs());
    for (size_t i = 0; i < std::min(column.size(), system.rows()); ++i) system(i, j) = column[i];
  }
  const Echelon echelon = row_reduce(system, search.scope);
  if (echelon.pivots.empty() || echelon.pivots.back() == terms.size()) return std::nullopt;
  std::array<Exprs, 2> parts;
  for (size_t i = 0; i < echelon.pivots.size(); ++i)
    parts.at(echelon.pivots[i] == 0 ? 0 : 1).push_back(echelon.reduced(i, terms.size()) * terms[echelon.pivots[i]]);
  const Expr s = add(parts[1]);
  const Expr algebraic = std::ranges::min(
      {factored(s) * sqrt(q), factored(s * q) / sqrt(q), factored(s / q) * pow(q, rational(3, 2))}, {}, &Expr::weight);
  return search.offer(f, x, add(parts[0]) + algebraic);
}

}  // namespace reckon
