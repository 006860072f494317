// R(t)/y by t, where y is a product of roots and waves whose square Q is a polynomial in t of degree 1 or 2. No step
// uses more than y^2 = Q, so the answer holds whatever the signs under the roots. It is also smooth where w changes
// sign.
//
// If Q = L*M and v = y/M, then v^2 = L/M, and 1/((t - r)*y) by t is 2/(M(r)*(v^2 - L(r)/M(r))) by v. That covers M = 1,
// and r at infinity.
#include "math/arith/polynomial.h"
#include "math/integrands/waves/reciprocals.h"
#include "math/integrands/waves/routes.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

Expr of_simple_pole(const Expr& base, const Expr& v, const Expr& above, const Expr& below, const Expr& t) {
  if (base == 1) {
    const Expr leading = line_in(below, t).first;
    return -2 * inverse_tangent(v, -line_in(above, t).first / leading) / leading;
  }
  const auto [slope, offset] = line_in(base, t);
  const Expr there = factored(substitute(below, t, -offset / slope));
  return 2 * inverse_tangent(v, -substitute(above, t, -offset / slope) / there) / (slope * there);
}

// If Q is linear, y itself makes the integrand rational.
std::optional<Expr> by_root_as_variable(const PowerProduct& f, const Expr& y, const Expr& radicand,
                                        const Piece& piece) {
  const Expr& t = piece.chart.t;
  const auto [slope, offset] = line_in(radicand, t);
  const Expr scale = either_square_root(looks_negative(slope) ? -slope : slope);
  const Expr u = fresh_symbol();
  const Expr moved = substitute(f.without_scale(), t, expand((pow(scale * u, 2) - offset) / slope));
  const std::optional<Expr> found =
      piece.problem.integrator.substituting(moved, u, piece.in_sine_and_cosine(y) / scale);
  if (!found) return std::nullopt;
  TermSum sum(piece.problem.x);
  sum.add(2 * f.scale * scale / slope, piece.problem.in_waves(*found));
  return sum.total();
}

}  // namespace

Exprs branching_bases(const Piece& piece) {
  Exprs bases;
  for (const auto& [base, exponent] : piece.roots.powers) {
    if (!exponent.is_integer()) bases.push_back(base);
  }
  return bases;
}

std::optional<Expr> integral_of_square_roots(const Piece& piece) {
  const Expr& t = piece.chart.t;
  Exprs bases = branching_bases(piece);
  // v is to vanish where w does, and not to have a pole there.
  if (piece.square.powers.contains(bases.back())) std::swap(bases.front(), bases.back());
  const Expr above = factored(pow(piece.roots.scale, 2)) * bases[0];
  const Expr below = bases.size() == 2 ? bases[1] : 1;
  const PowerProduct taken_out = piece.roots.whole_part();
  const Expr y = piece.radical / taken_out.without_scale();
  PowerProduct f = piece.whole;
  f.multiply(taken_out);
  f.scale = f.scale * pow(piece.roots.scale, 2);
  for (const Expr& base : bases) f.multiply(base, 1);
  if (!has_linear_poles(f, piece, false)) return by_root_as_variable(f, y, above, piece);

  // The scale of y is left out of the ring, and so its square divides the algebraic part.
  const Reduction reduction = PartialFractions(f, t, bases[0] * below).reduced();
  const Expr v = piece.spelled(y / below);
  TermSum sum(piece.problem.x);
  for (const auto& [coefficient, part] : reduction.remainder)
    sum.add(f.scale * coefficient, of_simple_pole(1 / part, v, above, below, t));
  return sum.total() + algebraic_part(reduction, piece.whole.scale * y, piece);
}

}  // namespace reckon::wave_family
