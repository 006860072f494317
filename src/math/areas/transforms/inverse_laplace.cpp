// For each delay, the sum of the residues of F(s)*exp(s*t), and an impulse for each power in the polynomial part of F.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/transforms/laplace.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/transformed.h"

namespace reckon {
namespace {

// Of c*s^n*F(s - a), where F has stayed. It is an nth derivative, and the polynomial that makes it one goes to
// `rational`.
std::optional<Expr> original_of_unknown(const Expr& part, const Expr& s, const Expr& t, Exprs& rational) {
  const ExponentialTerm term(part, s);
  const long n = term.power.small_integer().value_or(-1);
  const Expr& stayed = term.rest;
  if (n < 0 || !is_transformed(stayed) || contains(list({stayed[0], stayed[1] - s}), s)) return std::nullopt;
  Expr f =
      term.coefficient * pow(-t, stayed[2]) * exp((s - stayed[1]) * t) * substitute(stayed[0], transformed_time(), t);
  for (long k = n - 1; k >= 0; --k, f = derivative(f, t)) rational.push_back(substitute(f, t, 0) * pow(s, k));
  return f;
}

std::optional<Expr> backward(const Expr& transform, const Expr& s, const Expr& t, CasePremises& premises) {
  std::map<Expr, Exprs> by_delay;
  for (const Expr& whole : terms_of(expand(transform))) {
    const Expr rate = ExponentialTerm(whole, s).rate;
    by_delay[-rate].push_back(whole * exp(-rate * s));
  }
  Exprs terms;
  for (const auto& [delay, parts] : by_delay) {
    if (premises.sign(delay) < 0) return std::nullopt;
    Exprs rational;
    Exprs found;
    for (const Expr& part : parts) {
      if (any_part(part, is_transformed)) {
        const std::optional<Expr> original = original_of_unknown(part, s, t, rational);
        if (!original) return std::nullopt;
        found.push_back(*original);
        continue;
      }
      const auto [coefficient, rest] = split_free_factor(part, s);
      const auto [base, power] = base_and_exponent(rest);
      const auto line = power.is_integer() ? std::nullopt : slope_and_offset(base, s);
      if (!line || contains(power, s)) {
        rational.push_back(part);
        continue;
      }
      premises.need_positive(-power);
      premises.need_positive(line->first);
      found.push_back(coefficient *
                      formula("v^u*w^(-u - 1)*exp(-p*w/v)/gamma(-u)", {power, line->first, t, line->second}));
    }
    const Expr ratio = cancel(add(rational));
    if (!is_rational_function(ratio, s)) return std::nullopt;
    const auto [above, below] = numerator_and_denominator(ratio);
    const Exprs polynomial = coefficients(divide(above, below, s).first, s).value_or(Exprs());
    for (long k = 0; k < std::ssize(polynomial); ++k) terms.push_back(tidy(polynomial[k]) * impulse(t - delay, k));
    // The sum of the residues of F(s)*exp(s*t).
    const std::vector<Root> poles = roots_showing_i(below, s, premises.scope());
    for (const Root& pole : poles) {
      const Expr residue = residue_at(above * exp(s * t), below, poles, pole, s);
      found.push_back(rationalize(residue * exp(-pole.value * t)) * exp(expand(pole.value * t)));
    }
    const Expr value = by_waves(tidy(contains(ratio, imaginary_unit()) ? add(found) : real_form(add(found))));
    terms.push_back(delay == 0 ? value : substitute(value, t, t - delay) * call("heaviside", {t - delay}));
  }
  return add(terms);
}

std::optional<Candidate> for_later_times(std::optional<Candidate> answer, const InverseLaplace& q) {
  const bool has_impulses = answer && has_impulse(answer->value);
  return holding_for(std::move(answer), q.t,
                     quote(q.t) + (has_impulses ? " >= 0, and an impulse at 0 counts whole" : " > 0"));
}

}  // namespace

std::optional<Candidate> backward_by_residues(const InverseLaplace& q) {
  refuse_shared_variable(q.expr, q.t);
  const auto derive = [&q](const Expr& transform, CasePremises& premises) -> std::optional<Evaluated> {
    const std::optional<Expr> value = backward(transform, q.s, q.t, premises);
    if (value) premises.need_value(*value, transform, q.t);
    return value;
  };
  return for_later_times(in_all_cases(q.expr, {.derive = derive, .variables = {q.s, q.t}}, q.scope), q);
}

std::optional<Candidate> backward_by_giac(const InverseLaplace& q) {
  const auto found = for_later_times(transform_by_giac("ilaplace", q.expr, q.s, q.t), q);
  return found && !has_opaque_part(found->value) && test_backward(q, *found).passed() ? found : std::nullopt;
}

}  // namespace reckon
