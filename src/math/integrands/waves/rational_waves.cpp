// R(t) or R(t)/w by t. The poles at 0, at infinity and at the zeros of w give monomials in the waves. Any other is
// lowered to a simple one, which gives a logarithm, or the reciprocal of a linear form in s and c.
#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/waves/monomials.h"
#include "math/integrands/waves/reciprocals.h"
#include "math/integrands/waves/routes.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

class RationalWaves {
 public:
  explicit RationalWaves(const Piece& piece)
      : piece_(piece),
        chart_(piece.chart),
        problem_(piece.problem),
        is_odd_(piece.radical != 1),
        to_angle_(is_odd_ ? chart_.slope / chart_.other : chart_.slope) {}

  Expr integral(const PowerProduct& f) const {
    PartialFractions fractions(f, chart_.t, is_odd_ ? piece_.square.value() : 1);
    TermSum sum(problem_.x);
    if (chart_.is_monomial) {
      for (const auto& [coefficient, part] : fractions.take_monomials())
        sum.add(f.scale * coefficient, of_monomial(part));
    }
    const Reduction reduction = fractions.reduced();
    Exprs forms;
    for (const bool is_cleared : {false, true}) {
      if (is_cleared && (is_odd_ || reduction.remainder.empty())) break;
      TermSum all = sum;
      for (const auto& [coefficient, part] : reduction.remainder)
        all.add(f.scale * coefficient, is_odd_ ? of_odd_pole(1 / part) : of_even_pole(1 / part, is_cleared));
      forms.push_back(all.total());
      const Expr of_tangent = log(problem_.wave("tan"));
      if (!is_cleared || !contains(forms.back(), of_tangent)) continue;
      TermSum apart(problem_.x);
      apart.add(1, substitute(forms.back(), of_tangent, log(problem_.wave("sin")) - log(problem_.wave("cos"))));
      forms.push_back(apart.total());
    }
    return shortest_of(forms) + algebraic_part(reduction, f.scale * piece_.radical, piece_);
  }

 private:
  Expr of_monomial(const Expr& part) const {
    const Expr form = substitute(part, {{chart_.square, pow(chart_.other, 2)}, {chart_.t, chart_.value}});
    return integral_of_monomial(form * to_angle_, problem_);
  }

  Expr of_odd_pole(const Expr& base) const {
    if (base == 1) return problem_.theta();
    const Expr below = expand(substitute(base, chart_.t, chart_.value) / to_angle_);
    return integral_of_reciprocal(as_linear_wave(below, problem_).value(), problem_);
  }

  Expr of_even_pole(const Expr& base, bool is_cleared) const {
    const auto [slope, offset] = line_in(base, chart_.t);
    if (!is_cleared || !chart_.is_monomial || !piece_.square.powers.contains(base))
      return piece_.logarithm(base, is_cleared) / slope;
    // Over w^2, the numerator is the other factor.
    const Expr leading = substitute(chart_.square, chart_.t, 1) - substitute(chart_.square, chart_.t, 0);
    return leading / slope * (of_monomial(chart_.t / chart_.square) - offset / slope * of_monomial(1 / chart_.square));
  }

  const Piece& piece_;
  const Chart& chart_;
  const Problem& problem_;
  bool is_odd_;
  Expr to_angle_;
};

Expr by_degrees(const Expr& polynomial, const Expr& t) {
  Exprs terms;
  for (const auto& [power, coefficient] : collect_terms(polynomial, {t}))
    terms.push_back(factored_times(coefficient, power));
  return add(terms);
}

}  // namespace

bool has_linear_poles(const PowerProduct& f, const Piece& piece, bool allows_square) {
  return std::ranges::all_of(f.powers, [&](const auto& power) {
    const long degree = piece.degree(power.first);
    return degree == 1 || (degree > 1 && power.second.known(kPositive)) ||
           (allows_square && piece.chart.is_monomial && power.first == piece.chart.square);
  });
}

Expr algebraic_part(const Reduction& reduction, const Expr& y, const Piece& piece) {
  const Expr& t = piece.chart.t;
  Exprs apart;
  Exprs inside;
  const auto [scale, varying] = split_free_factor(piece.spelled(y), piece.problem.x);
  for (const auto& [coefficient, part] : reduction.algebraic) {
    const auto [own, rest] = split_free_factor(piece.spelled(y * part), piece.problem.x);
    apart.push_back(factored_times(coefficient, own * rest));
    inside.push_back(factored_times(coefficient, piece.spelled(part)));
  }
  Exprs forms = {add(apart), mul({scale, varying, add(inside)})};
  if (reduction.joined) {
    Exprs factors = {y};
    for (const Expr& factor : *reduction.joined) {
      const auto [base, exponent] = base_and_exponent(factor);
      const bool may_be_known = piece.degree(base) == 1 && (base.size() == 2 || !base.is(Kind::add));
      const PowerProduct own = may_be_known ? piece.factors(base) : PowerProduct{1, {{by_degrees(base, t), 1}}};
      factors.insert(factors.end(), {pow(own.scale, exponent), pow(own.without_scale(), exponent)});
    }
    forms.push_back(piece.spelled(mul(factors)));
  }
  return shortest_of(forms);
}

Expr integral_of_rational_piece(const Piece& piece) {
  PowerProduct f = piece.over_w();
  const RationalWaves method(piece);
  if (!piece.chart.is_monomial || piece.square.powers.size() != 2) return method.integral(f);
  const Rational first = f.exponent_of(piece.square.powers.begin()->first).value();
  const Rational second = f.exponent_of(piece.square.powers.rbegin()->first).value();
  const Expr lowest = std::min(first, second);
  if (!lowest.known(kNegative)) return method.integral(f);
  Exprs forms;
  if (first != second) forms.push_back(method.integral(f));
  // Over w^2 there are poles at both its zeros, so the integrand should have them too, unless they are not real.
  if (std::max(first, second) < 0 || piece.chart.turn != 0 || contains(piece.square.value(), imaginary_unit())) {
    f.multiply(piece.square, -lowest);
    f.multiply(piece.chart.square, lowest);
    forms.push_back(method.integral(f));
  }
  return shortest_of(forms);
}

}  // namespace reckon::wave_family
