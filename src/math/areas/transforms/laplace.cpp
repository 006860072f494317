// A formula is transformed by the methods for a definite integral, with s as large as they need.
#include "math/areas/transforms/laplace.h"

#include "math/areas/integrals/antiderivative_limits.h"
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/integrals/impulses.h"
#include "math/areas/transforms/named_signals.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/evaluator.h"
#include "math/oracles/giac.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct PartsOfOriginal {
  Expr formula;
  Expr impulses;
  Expr unknowns;
};

PartsOfOriginal parts_of_original(const Expr& f, const Expr& t) {
  if (!has_opaque_part(f)) return {.formula = f};
  const Signal signal(f, t);
  PartsOfOriginal parts;
  for (const ImpulsiveTerm& term : signal.impulsive)
    parts.impulses = parts.impulses + term.factor * impulse(term.argument, term.order);
  for (const Expr& term : terms_of(has_opaque_part(signal.regular) ? expand(signal.regular) : signal.regular)) {
    Expr& part = has_opaque_part(term) ? parts.unknowns : parts.formula;
    part = part + term;
  }
  return parts;
}

bool has_named_signal(const Expr& f, const Expr& t) {
  Remarks unused;
  return with_named_signals(f, t, ShortNames::are_steps_if_used_so, unused) != f;
}

// An r such that f is at most a power of t times exp(r*t), far out.
std::optional<Expr> rate_of_growth(const Expr& f, const Expr& t) {
  const auto is_slow = [&t](const Expr& factor) {
    const Expr base = base_and_exponent(factor).first;
    if (factor == 1 || base.is_call("heaviside")) return true;
    return factor.is_among("log erf Si Ci besselj abs sign") && factor.args().back().known(kReal) &&
           slope_and_offset(factor.args().back(), t);
  };
  Exprs rates;
  for (const ExponentialTerm& term : exponential_terms(f, t)) {
    const auto parts = real_and_imaginary(term.rate);
    if (!parts || !std::ranges::all_of(factors_of(term.rest), is_slow)) return std::nullopt;
    rates.push_back(parts->first);
  }
  return rates.empty() ? std::nullopt : std::optional(call("max", rates));
}

std::optional<Candidate> holding_far_out(std::optional<Candidate> answer, const Laplace& q) {
  return holding_for(std::move(answer), q.s, quote(q.s) + " large enough that the integral converges");
}

std::optional<Candidate> for_large_s(const Laplace& q, Effort effort, const ExactMethod& method) {
  const Expr s = Expr::symbol(q.s.name(), kPositive);
  const Expr t = Expr::symbol(q.t.name());
  const CaseWork work{.derive = on_integral(t, method), .variables = {t, s}, .large = s};
  return attempt_in_all_cases(effort, list({substitute(q.expr, t, t) * exp(-s * t), 0, infinity()}), work,
                              scope_without(q.scope, {s, t}));
}

}  // namespace

Original kind_of_original(const Laplace& q) {
  refuse_shared_variable(q.expr, q.s);
  if (!is_scalar(q.expr) || has_named_signal(q.expr, q.t)) return Original::mixed;
  const auto [formula, impulses, unknowns] = parts_of_original(q.expr, q.t);
  if (!has_opaque_part(q.expr)) return Original::formula;
  if (formula != 0 || (impulses == 0) == (unknowns == 0)) return Original::mixed;
  return impulses != 0 ? Original::impulses : Original::unknowns;
}

std::optional<Candidate> holding_for(std::optional<Candidate> answer, const Expr& variable, std::string_view where) {
  if (!answer || !is_scalar(answer->value) || answer->value.has_infinity() || !answer->has_value() ||
      contains(answer->value, Expr::constant("undefined")))
    return std::nullopt;
  answer->value = substitute(answer->value, variable, variable);
  answer->remarks.note(fmt::format("It holds for {}.", where));
  return answer;
}

std::optional<Candidate> transform_by_giac(const std::string& function, const Expr& input, const Expr& from,
                                           const Expr& to) {
  if (!symbols_except(input, from).empty() || has_opaque_part(input)) return std::nullopt;
  const std::optional<Expr> value = ask_giac(kBrief, function, {input, from, to}, {from, to});
  return value ? std::optional(Candidate(*value)) : std::nullopt;
}

std::optional<Candidate> forward_by_rules(const Laplace& q) {
  const std::optional<Candidate> found = for_large_s(q, kThorough, by_laplace_rules);
  // The formulas of these rules have no branch cut where the integral converges.
  const std::optional<Expr> rate = found ? within(kGlance, [&q] { return rate_of_growth(q.expr, q.t); }) : std::nullopt;
  if (!rate) return holding_far_out(found, q);
  return holding_for(found, q.s, fmt::format("re({}) > {}, where the integral converges", quote(q.s), to_text(*rate)));
}

std::optional<Candidate> forward_by_integration(const Laplace& q) {
  for (const ExactMethod& method : std::vector<ExactMethod>{by_mellin_transforms, by_periods}) {
    if (auto found = holding_far_out(for_large_s(q, kThorough, method), q)) return found;
  }
  return std::nullopt;
}

std::optional<Candidate> forward_by_divergence(const Laplace& q) {
  if (!for_large_s(q, kThorough, [](const Integral& integral, CasePremises& premises) {
        const bool diverges = outcome_if_divergent(integral, premises).has_value();
        return diverges ? std::optional(Evaluated(Expr::text("diverges"))) : std::nullopt;
      }))
    return std::nullopt;
  return Candidate::no_value("There is no Laplace transform: the integral diverges however large s is.");
}

std::optional<Candidate> forward_by_products(const Laplace& q) {
  return holding_far_out(for_large_s(q, kThorough, by_mellin_products), q);
}

std::optional<Candidate> forward_by_antiderivative(const Laplace& q) {
  return holding_far_out(for_large_s(q, kExhaustive, FundamentalTheorem(FundamentalTheorem::Reach::full_search)), q);
}

std::optional<Candidate> forward_by_giac(const Laplace& q) {
  const auto found = holding_far_out(transform_by_giac("laplace", q.expr, q.t, q.s), q);
  return found && test_forward(q, *found).passed() ? found : std::nullopt;
}

std::optional<Candidate> forward_of_impulses(const Laplace& q) {
  const Expr t = Expr::symbol(q.t.name());
  const Scope scope = scope_without(q.scope, {q.s, t});
  Candidate answer(0);
  for (const auto& [weight, place, order] :
       impulses_of({substitute(q.expr, t, t), t, 0, infinity()}, scope, answer.conditions)) {
    const Expr is_reached = relation(">=", place, 0);
    if (sign_of(place, scope) == 0)
      answer.remarks.note("The integral starts just before 0, so an impulse there counts whole.");
    if (!is_plainly_implied(is_reached, scope)) answer.conditions.push_back(is_reached);
    answer.value = answer.value + weight * pow(q.s, order) * exp(-place * q.s);
  }
  return answer;
}

Candidate forward_part_by_part(const Laplace& q) {
  const auto of = [&q](const Expr& f) {
    if (has_named_signal(f, q.t))
      fail(Fault::bad_input, "{} may hold a step or an impulse. Write heaviside or dirac, or rename the function.",
           quote(f));
    return f == 0 ? f : canonical(q.evaluate(Expr::raw(Kind::call, {as_evaluated(f), q.t, q.s}, "laplace")));
  };
  Candidate answer(0);
  const Expr read = with_named_signals(q.expr, q.t, ShortNames::are_steps_if_used_so, answer.remarks);
  if (read != q.expr) {
    answer.value = of(read);
  } else if (q.expr.is_among("list =")) {
    answer.value = map_args(q.expr, of);
  } else {
    if (!is_scalar(q.expr)) fail(Fault::bad_input, "laplace takes a formula, an equation or a list of them.");
    const auto [formula, impulses, unknowns] = parts_of_original(q.expr, q.t);
    answer.value = of(formula) + of(impulses) + of(unknowns);
  }
  return answer;
}

}  // namespace reckon
