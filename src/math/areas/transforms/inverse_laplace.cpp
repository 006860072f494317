// For each delay, the sum of the residues of F(s)*exp(s*t), and an impulse for each power in the polynomial part of F.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/transforms/branch_cuts.h"
#include "math/areas/transforms/laplace.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/language/evaluator.h"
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

constexpr Heads kLogarithms = "log atan acot atanh acoth";
constexpr Heads kDyingFunctions = "erfc Ei expint uppergamma besselk";

// Where the parameters decide whether a pair of poles oscillates, it is written as if it did. That only swaps the two
// values of a root, so the formula holds either way. A root such as sqrt(a) is more likely meant to be real.
std::vector<Root> poles_as_oscillating(const Expr& below, const Expr& s, const Scope& scope) {
  const auto is_radical = [](const Expr& e) { return e.is(Kind::pow) && e[1] == rational(1, 2) && e.has_symbols(); };
  std::vector<Root> poles = roots_showing_i(below, s, scope);
  Exprs values;
  for (const Root& pole : poles) values.push_back(pole.value);
  Exprs oscillates;
  for (const Expr& radical : parts_where(list(values), is_radical)) {
    const Expr& square = radical[0];
    if (!square.known(kReal) || contains(below, radical) || any_part(square, is_radical)) return poles;
    const auto shows_i = [&](const Root& r) {
      return contains(r.value, radical) && contains(r.value, imaginary_unit());
    };
    Substitution positive;
    for (const Expr& symbol : symbols_of(square)) positive[symbol] = fresh_symbol(kPositive);
    if (std::ranges::none_of(poles, shows_i) && !substitute(square, positive).known(kPositive) &&
        !is_implied(relation(">=", square, 0), scope))
      oscillates.push_back(relation("<", square, 0));
  }
  return oscillates.empty() ? poles : roots_showing_i(below, s, scope.assuming(oscillates));
}

// A simple pole of a real ratio stands for its conjugate too.
Expr share_of_unnamed_pole(const Expr& residue, const Expr& pole, const Expr& t) {
  const Expr frequency = call("im", {pole});
  if (frequency.known(kNegative)) return 0;
  if (!frequency.known(kPositive)) return residue * exp(pole * t);
  return formula("2*exp(re(v)*w)*(re(u)*cos(im(v)*w) - im(u)*sin(im(v)*w))", {residue, pole, t});
}

// The sum of the residues of ratio*exp(s*t).
Expr original_of_ratio(const Expr& ratio, const Expr& s, const Expr& t, CasePremises& premises) {
  const auto [above, below] = numerator_and_denominator(ratio);
  const bool is_real = !contains(ratio, imaginary_unit());
  const std::vector<Root> poles = poles_as_oscillating(below, s, premises.scope());
  Exprs named;
  Exprs unnamed;
  for (const Root& pole : poles) {
    if (pole.multiplicity == 1 && has_call(pole.value, "root_of") && above.known(kReal) && below.known(kReal)) {
      unnamed.push_back(share_of_unnamed_pole(substitute(above / derivative(below, s), s, pole.value), pole.value, t));
    } else {
      const Expr amplitude = residue_at(above * exp((s - pole.value) * t), below, poles, pole, s);
      named.push_back(rationalize(amplitude) * exp(expand(pole.value * t)));
    }
  }
  return by_waves(tidy(is_real ? real_form(add(named)) : add(named))) + add(unnamed);
}

// The original of a derivative is -t times that of the function less its limit, which goes to `rational`.
std::optional<Expr> original_of_logarithms(const Expr& f, const InverseLaplace& q, CasePremises& premises,
                                           Exprs& rational) {
  if (f == 0) return f;
  const Expr slope = cancel(derivative(f, q.s));
  if (!is_rational_function(slope, q.s)) return std::nullopt;
  const Judgement limit = q.judge(Expr::raw(Kind::call, {as_evaluated(f), q.s, as_evaluated(infinity())}, "limit"));
  const Expr far_value = canonical(limit.value);
  if (!is_scalar(far_value) || far_value.has_infinity()) return std::nullopt;
  for (const Expr& condition : limit.grounds.hypotheses.with({Role::stated})) {
    if (!premises.holds(condition)) return std::nullopt;
  }
  rational.push_back(far_value);
  return -original_of_ratio(slope, q.s, q.t, premises) / q.t;
}

std::optional<Expr> backward(const Expr& transform, const InverseLaplace& q, CasePremises& premises) {
  const Expr& s = q.s;
  const Expr& t = q.t;
  std::map<Expr, Exprs> by_delay;
  for (const Expr& whole : terms_of(expand(transform))) {
    const ExponentialTerm term(whole, s);
    Expr rate = term.rate;
    for (const Expr& factor : factors_of(term.rest)) {
      if (factor.is_exp()) rate = rate + collect_terms(expand(factor[1]), {s})[s];
    }
    // The exponential may only make up for a function that grows or dies away.
    const bool is_kept = has_call(whole, "besseli") || (has_call(whole, kDyingFunctions) && premises.sign(rate) > 0);
    by_delay[is_kept ? 0 : -rate].push_back(is_kept ? whole : whole * exp(-rate * s));
  }
  Exprs terms;
  for (const auto& [delay, parts] : by_delay) {
    if (premises.sign(delay) < 0) return std::nullopt;
    Exprs rational;
    Exprs logarithms;
    Exprs found;
    for (const Expr& part : parts) {
      if (is_rational_function(part, s) || (has_call(split_free_factor(part, s).second, kLogarithms) &&
                                            is_rational_function(cancel(derivative(part, s)), s))) {
        (is_rational_function(part, s) ? rational : logarithms).push_back(part);
        continue;
      }
      std::optional<Expr> original = any_part(part, is_transformed)
                                         ? original_of_unknown(part, s, t, rational)
                                         : unless_refused([&] { return original_of_root(part, s, t, premises); });
      if (!original) original = original_by_mellin(part, s, t, premises, rational);
      if (!original) return std::nullopt;
      found.push_back(*original);
    }
    const std::optional<Expr> of_logarithms = original_of_logarithms(add(logarithms), q, premises, rational);
    if (!of_logarithms) return std::nullopt;
    const Expr ratio = cancel(add(rational));
    const auto [above, below] = numerator_and_denominator(ratio);
    const Exprs polynomial = coefficients(divide(above, below, s).first, s).value_or(Exprs());
    for (long k = 0; k < std::ssize(polynomial); ++k) terms.push_back(tidy(polynomial[k]) * impulse(t - delay, k));
    const Expr of_ratio = original_of_ratio(ratio, s, t, premises);
    const Expr value = found.empty() ? of_ratio + *of_logarithms : tidy(add(found) + of_ratio + *of_logarithms);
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
    const std::optional<Expr> value = backward(transform, q, premises);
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
