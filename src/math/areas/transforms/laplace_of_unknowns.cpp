// The transforms of unknown functions, by the rules for derivatives, scales, delays, exponentials and powers of t. They
// hold where the function and its derivatives grow at most exponentially, and s is large.
#include "base/text.h"
#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/integrals/premises.h"
#include "math/areas/transforms/laplace.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/calculus.h"
#include "math/term/derivative.h"
#include "math/term/print.h"
#include "math/term/transformed.h"

namespace reckon {
namespace {

// An unknown function or a derivative of it, with scale*t as one argument.
struct UnknownInTime {
  UnknownInTime(const Expr& use, const Expr& t) {
    const auto holds_time = [&t](const Expr& arg) { return contains(arg, t); };
    const bool is_function =
        is_unknown(use) && !is_indexed_name(use) && std::ranges::count_if(use.args(), holds_time) == 1;
    place = is_function ? std::ranges::find_if(use.args(), holds_time) - use.args().begin() : 0;
    const auto line = is_function ? slope_and_offset(use[place], t) : std::nullopt;
    if (!line || line->second != 0 || has_opaque_part(list(use.args()))) decline(use);
    scale = line->first;
    Exprs args = use.args();
    args[place] = transformed_time();
    function = call(unknown_name(use), args);
    for (const size_t each : derived_places(use)) {
      order += each == place ? 1 : 0;
      if (each != place) function = derivative_by_place(function, each);
    }
  }

  [[noreturn]] static void decline(const Expr& term) {
    fail(Fault::unable,
         "No rule transforms {}. An unknown function may be scaled, be delayed as f(t - a)*heaviside(t - a), and be "
         "multiplied by powers and exponentials. The unit step is heaviside, and the impulse dirac.",
         quote(term));
  }

  Expr derivative_at(long k, const Expr& time) const {
    return substitute(derivative(function, transformed_time(), k), transformed_time(), time);
  }

  Expr function;  // With no derivative by the time.
  size_t place;
  Expr scale;
  long order = 0;
};

void need_of_parameters(const Expr& condition, const Laplace& q, Exprs& conditions) {
  if (is_plainly_implied(call("not", {condition}), q.scope)) UnknownInTime::decline(q.expr);
  if (!is_plainly_implied(condition, q.scope)) conditions.push_back(condition);
}

Expr transform_of_unknowns(const Expr& f, const Laplace& q, Exprs& conditions) {
  const Expr& t = q.t;
  Exprs terms;
  for (const ExponentialTerm& term : exponential_terms(f, t)) {
    const Exprs factors = factors_of(term.rest);
    const auto step = std::ranges::find_if(factors, [](const Expr& e) { return e.is_call("heaviside"); });
    if (const auto line = step != factors.end() ? slope_and_offset((*step)[0], t) : std::nullopt) {
      const Expr delay = -line->second / line->first;
      need_of_parameters(relation(">", line->first, 0), q, conditions);
      need_of_parameters(relation(">=", delay, 0), q, conditions);
      const Expr rest = term.coefficient * pow(t, term.power) * exp(term.rate * t) * term.rest / *step;
      terms.push_back(exp(-delay * q.s) *
                      transform_of_unknowns(expand_deep(substitute(rest, t, t + delay)), q, conditions));
      continue;
    }
    const long n = term.power.small_integer().value_or(-1);
    if (n < 0) UnknownInTime::decline(pow(t, term.power) * term.rest);
    const UnknownInTime use(term.rest, t);
    need_of_parameters(relation(">", use.scale, 0), q, conditions);
    const Expr u = fresh_symbol();
    Expr value = transformed(use.function, u / use.scale);
    for (long k = 0; k < use.order; ++k) value = expand(u / use.scale * value) - use.derivative_at(k, 0);
    value = substitute(derivative(value, u, n), u, q.s - term.rate);
    for (const Expr& part : terms_of(value)) terms.push_back(pow(-1, n) * term.coefficient * part / use.scale);
  }
  return add(terms);
}

// What integration by parts leaves outside the integral. Each term is exp(-s*t) times what grows at most exponentially,
// and so goes to 0.
Expr boundary_terms(const Laplace& q) {
  Exprs terms;
  for (const ExponentialTerm& term : exponential_terms(q.expr, q.t)) {
    const UnknownInTime use(term.rest, q.t);
    if (term.power.small_integer().value_or(-1) < 0) UnknownInTime::decline(q.expr);
    Expr weight = term.coefficient * pow(q.t, term.power) * exp(expand((term.rate - q.s) * q.t));
    for (long k = use.order - 1; k >= 0; --k, weight = -derivative(weight, q.t))
      terms.push_back(weight * use.derivative_at(k, q.t));
  }
  return add(terms);
}

}  // namespace

std::optional<Candidate> forward_of_unknowns(const Laplace& q) {
  Candidate answer(0);
  answer.value = transform_of_unknowns(q.expr, q, answer.conditions);
  answer.remarks.note(fmt::format(
      "It holds for large {}, if the unknown functions and their derivatives grow at most exponentially.", quote(q.s)));
  for (const Expr& use : parts_where(q.expr, is_unknown)) {
    if (use.size() == 1 && is_word_of(use.name(), "u H theta delta"))
      answer.remarks.note(fmt::format(
          "{} was read as an unknown function. The unit step is heaviside, and the impulse dirac.", use.name()));
  }
  return answer;
}

// Each transform that stays is an integral. What is left of the integrand without theirs is the slope of the boundary
// terms, and what is left of the answer is their change.
std::optional<Statement> is_transform_of_unknowns(const Laplace& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value) || contains(answer.value, q.t)) return std::nullopt;
  const Exprs stayed = parts_where(answer.value, is_transformed);
  Expr integrand = q.expr * exp(-q.s * q.t);
  Expr rest;
  for (const auto& [part, weight] : collect_terms(expand(answer.value), stayed)) {
    if (part == 1) {
      rest = weight;
      continue;
    }
    if (!is_transformed(part)) return std::nullopt;
    integrand = integrand - weight * pow(-q.t, part[2]) * exp(expand(-part[1] * q.t)) *
                                substitute(part[0], transformed_time(), q.t);
  }
  const Expr boundary = boundary_terms(q);
  return Statement{call("and", {has_derivative(boundary, q.t, expand(integrand)),
                                Placeholders().hide(equation(rest, -substitute(boundary, q.t, 0)))}),
                   "integration by parts gives it exactly"};
}

}  // namespace reckon
