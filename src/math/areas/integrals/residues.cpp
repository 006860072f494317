// Integrals over the whole line, or half of it for an even function, of waves times a Gaussian or a rational function.
//
// The Gaussian integral holds for each complex quadratic that dies away or only turns, also in log(x). By the residue
// theorem and Jordan's lemma each exp(i*k*x) closes its contour on the side where it dies away. If the integral
// converges, the poles of its terms on the real line cancel, and so the path may pass below them.
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/mellin_kernels.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kHighestMoment = 40;  // Each is one more derivative.

// Of the integral over the whole line.
std::optional<Expr> share_of_line(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  if (high != infinity()) return std::nullopt;
  if (low == -infinity()) return 1;
  return low == 0 && substitute(f, x, -x) == f ? std::optional(rational(1, 2)) : std::nullopt;
}

Expr real_if_integrand_is(const Expr& value, const Integral& integral, CasePremises& premises) {
  premises.need_value(value, integral.f, integral.x);
  return tidy(integral.f.known(kReal) ? real_form(value) : value);
}

// 1 above the real line or on it, and -1 below.
int half_plane_of(const Expr& pole, CasePremises& premises) {
  return premises.is_real(pole) || premises.sign(call("im", {pole})) >= 0 ? 1 : -1;
}

}  // namespace

Expr residue_at(const Expr& above, const Expr& below, const std::vector<Root>& poles, const Root& pole, const Expr& x) {
  Expr regular = above / coefficients(below, x).value_or(Exprs{1}).back();
  for (const Root& other : poles)
    regular = &other == &pole ? regular : regular / pow(x - other.value, other.multiplicity);
  return substitute(derivative(regular, x, pole.multiplicity - 1), x, pole.value) /
         call("factorial", {pole.multiplicity - 1});
}

std::optional<Expr> by_gaussian_integral(const Integral& integral, CasePremises& premises) {
  const Expr& x = integral.x;
  if (integral.low == 0 && integral.high == infinity() && contains(integral.f, log(x))) {
    const Expr f = substitute(integral.f, {{log(x), x}, {x, exp(x)}}) * exp(x);
    return by_gaussian_integral({f, x, -infinity(), infinity()}, premises);
  }
  const std::optional<Expr> share = share_of_line(integral);
  if (!share || !any_part(integral.f, &Expr::is_exp)) return std::nullopt;
  const Expr slope = fresh_symbol();
  Exprs values;
  for (const auto& [part, coefficient] : collect_terms(expand(in_exponentials(integral.f, "sin cos sinh cosh")), {x})) {
    const Exprs factors = factors_of(part);
    const auto gaussian = std::ranges::find_if(factors, &Expr::is_exp);
    const auto c = gaussian != factors.end() ? coefficients((*gaussian)[1], x) : std::nullopt;
    if (!c || c->size() != 3) return std::nullopt;
    const auto [base, power] = base_and_exponent(part / *gaussian);
    const long moment = base == 1 ? 0 : base == x ? power.small_integer().value_or(-1) : -1;
    if (moment < 0 || moment > kHighestMoment) return std::nullopt;
    need_no_growth(-(*c)[2], premises);
    if (call("re", {(*c)[2]}) == 0 && (moment > 0 || call("re", {(*c)[1]}) != 0)) return std::nullopt;
    const Expr shifted = exp(-slope * slope / (4 * (*c)[2]));
    const Expr polynomial = substitute(expand(derivative(shifted, slope, moment) / shifted), slope, (*c)[1]);
    values.push_back(coefficient * polynomial * sqrt(-pi() / (*c)[2]) * exp(expand(formula("u - v^2/(4*w)", *c))));
  }
  return real_if_integrand_is(*share * add(values), integral, premises);
}

std::optional<Expr> by_residues(const Integral& integral, CasePremises& premises) {
  const Expr& x = integral.x;
  const std::optional<Expr> share = share_of_line(integral);
  if (!share || (!has_call(integral.f, "sin cos") && !contains(integral.f, imaginary_unit()))) return std::nullopt;
  Exprs divisors = factors_of(integral.f);
  std::erase_if(divisors, [&x](const Expr& factor) { return !is_rational_function(factor, x); });
  const Expr below = numerator_and_denominator(mul(divisors)).second;
  const Exprs c = coefficients(below, x).value_or(Exprs());
  if (c.size() < 2) return std::nullopt;
  const Expr above = expand(cancel(mul(divisors) * below) * in_exponentials(integral.f / mul(divisors), "sin cos"));
  std::vector<std::pair<Expr, Expr>> waves;  // Each term, and its frequency.
  for (const Expr& term : terms_of(above)) {
    const Exprs turning = parts_where(term, [&x](const Expr& e) { return e.is_exp() && contains(e, x); });
    const Expr frequency = turning.empty() ? 0 : expand(derivative(turning[0][1], x) / imaginary_unit());
    const auto amplitude = coefficients(turning.empty() ? term : term / turning[0], x);
    if (!amplitude || contains(frequency, x) || amplitude->size() + (frequency == 0 ? 1 : 0) >= c.size())
      return std::nullopt;
    waves.emplace_back(term, frequency);
  }
  premises.need_nonzero(c.back());
  const std::vector<Root> poles = polynomial_roots(below, x, premises.scope());
  Exprs residues;
  for (const auto& [term, frequency] : waves) {
    const int side = premises.sign(frequency) < 0 ? -1 : 1;
    for (const Root& pole : poles) {
      if (half_plane_of(pole.value, premises) == side)
        residues.push_back(side * residue_at(term, below, poles, pole, x));
    }
  }
  need_convergence(integral, premises);
  return real_if_integrand_is(expand_deep(2 * *share * pi() * imaginary_unit() * add(residues)), integral, premises);
}

}  // namespace reckon
