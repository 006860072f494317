#include "math/integrands/elliptic/sheet.h"

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

std::pair<Expr, Expr> halves_of_polynomial(const Expr& polynomial, const Expr& z, const Expr& square) {
  const Exprs all = coefficients(polynomial, z).value_or(Exprs());
  Exprs even;
  Exprs odd;
  for (size_t k = 0; k < all.size(); ++k) (k % 2 == 0 ? even : odd).push_back(all[k]);
  return {from_coefficients(even, square), from_coefficients(odd, square)};
}

}  // namespace

std::optional<RootSheet> sheet_of(const Expr& product, const Exprs& variables) {
  RootSheet sheet{variables[0], variables[0], 1};
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const auto is_in_base = [&base = base](const Expr& x) { return contains(base, x); };
    const bool is_root =
        exponent.is_number() && exponent.value().get_den() == 2 && std::ranges::any_of(variables, is_in_base);
    const Expr whole = is_root ? base : factor;
    if (!std::ranges::all_of(variables, [&whole](const Expr& x) { return is_rational_function(whole, x); }))
      return std::nullopt;
    sheet.rational = sheet.rational * (is_root ? pow(base, floor_of(exponent.value())) : factor);
    if (is_root) sheet.roots.push_back({sqrt(base), base});
  }
  return sheet.roots.empty() ? std::nullopt : std::optional(sheet);
}

std::pair<Expr, Expr> even_and_odd(const Expr& e, const Expr& z, const Expr& square) {
  const auto [free, bound] = split_free_factor(e, z);
  if (bound == 1) return {e, 0};
  const auto [above, below] = numerator_and_denominator(bound);
  const auto [a0, a1] = halves_of_polynomial(above, z, square);
  const auto [b0, b1] = halves_of_polynomial(below, z, square);
  if (b1 == 0) return {free * cancel(a0 / b0), free * cancel(a1 / b0)};
  const Expr norm = cancel(b0 * b0 - square * b1 * b1);
  return {free * cancel((a0 * b0 - square * a1 * b1) / norm), free * cancel((a1 * b0 - a0 * b1) / norm)};
}

RootSheet in_variable(const RootSheet& sheet, const Expr& u, const Expr& old, const Expr& place) {
  RootSheet changed{u, place, substitute(sheet.rational, sheet.t, old) * derivative(old, u), sheet.roots};
  for (SquareRoot& root : changed.roots) root.square = cancel(substitute(root.square, sheet.t, old));
  return changed;
}

std::vector<RootSheet> in_square_of_variable(const RootSheet& sheet) {
  const Expr u = fresh_symbol();
  const auto [even, odd] = even_and_odd(sheet.rational, sheet.t, u);
  RootSheet of_odd{u, sheet.place * sheet.place, odd / 2, sheet.roots};
  for (SquareRoot& root : of_odd.roots) root.square = even_and_odd(root.square, sheet.t, u).first;
  RootSheet of_even = of_odd;
  of_even.rational = even / (2 * u);
  of_even.roots.push_back({sheet.place, u, true});
  for (const Amplitude& amplitude : sheet.amplitudes) {
    const auto [square, rest] = even_and_odd(amplitude.sine_square, sheet.t, u);
    if (rest == 0) of_even.amplitudes.push_back({amplitude.angle, square, 2 * sheet.place * amplitude.pace});
  }
  return {of_even, of_odd};
}

}  // namespace reckon
