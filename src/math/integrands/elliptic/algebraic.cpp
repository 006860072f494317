// A rational function of x times square roots of others is one sheet as it stands.
#include "math/arith/polynomial.h"
#include "math/integrands/elliptic/curve.h"
#include "math/integrands/elliptic/methods.h"
#include "math/integrands/elliptic/reduction.h"

namespace reckon {
namespace {

// Powers of x and of one binomial have a Gauss function as their integral. Legendre's form is several times as long
// once it needs roots of parameters, or a change of variable.
bool is_shorter_by_gauss(const RootCurve& curve) {
  const Expr& t = curve.sheet.t;
  const Exprs c = coefficients(curve.polynomial, t).value();
  if (c.size() - std::ranges::count(c, Expr(0)) != 2) return false;
  const auto is_of_sum = [&t](const SquareRoot& root) {
    return any_part(root.square, [&t](const Expr& e) { return e.is(Kind::add) && contains(e, t); });
  };
  if (std::ranges::count_if(curve.sheet.roots, is_of_sum) > 1) return false;
  const Expr& lowest = c[0] == 0 ? c[1] : c[0];
  if (!cancel(lowest / c.back()).has_symbols() && curve.degree <= kQuartic) return false;
  return std::ranges::all_of(factorization(curve.numerator()).factors, [&](const auto& factor) {
    const auto& [base, exponent] = factor;
    return exponent > 0 || base == t || !contains(base, t) || std::ranges::count(curve.factors, base) > 0;
  });
}

}  // namespace

std::optional<Expr> by_elliptic_reduction(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<RootSheet> given = sheet_of(f, {x});
  if (!given) return std::nullopt;
  const Expr t = fresh_symbol();  // It has no sign, so no root of it is taken apart.
  const RootCurve curve(in_variable(*given, t, t, x));
  if (curve.degree < kCubic || is_shorter_by_gauss(curve)) return std::nullopt;
  return integral_over_sheets({curve.sheet}, integrator);
}

}  // namespace reckon
