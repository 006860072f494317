#include "math/areas/integrals/ops.h"

#include "math/areas/integrals/impulse_integrals.h"
#include "math/areas/integrals/integration.h"
#include "math/areas/integrals/unknown_functions.h"
#include "math/kernel/calculus.h"
#include "math/kernel/identity.h"
#include "math/language/binders.h"

namespace reckon {
namespace {

bool has_special_values(const Expr& value) { return value.is_call("piecewise") && value[0].is_call("="); }

// For piecewise(n = 1, u, n = 3, v, w), whose branches may be of that kind too.
std::optional<Expr> has_integral_in_each_branch(const Integral& integral, const Expr& value) {
  const auto& [f, x, low, high] = integral;
  if (!has_special_values(value)) return has_integral(f, x, low, high, value);
  Exprs parts;
  Exprs choices;
  for (size_t i = 0; i + 1 < value.size(); i += 2) {
    const Expr& special = value[i];
    if (!special.is_call("=") || !special[0].is(Kind::symbol) || contains(special, x)) return std::nullopt;
    const Expr at = substitute(list({f, low, high, value[i + 1]}), special[0], special[1]);
    const std::optional<Expr> part = has_integral_in_each_branch({at[0], x, at[1], at[2]}, at[3]);
    if (!part) return std::nullopt;
    parts.push_back(*part);
    choices.push_back(special);
  }
  choices.push_back(has_integral(f, x, low, high, value.args().back()));
  parts.push_back(call("or", choices));
  return call("and", parts);
}

std::optional<Statement> is_integral(const Integration& q, const Candidate& answer) {
  if (has_impulse(q.expr)) return std::nullopt;
  if (has_unknown_functions(q)) return is_integral_of_unknowns(q, answer);
  if (q.is_definite() && has_special_values(answer.value)) {
    const std::optional<Expr> claim = has_integral_in_each_branch(q.integral(), answer.value);
    if (!claim) return std::nullopt;
    return Statement{*claim, "in each branch the antiderivative is exact and smooth on the range"};
  }
  if (q.is_definite()) return is_definite_integral(q.integral(), answer);
  if (!answer.has_value()) return std::nullopt;
  const Expr is_safe =
      divides_safely(with_hidden_divisors(answer.value, q.var), with_hidden_divisors(q.expr, q.var), {q.var});
  return Statement{call("and", {is_antiderivative(answer.value, q.var, q.expr), is_safe}),
                   "its derivative is the integrand exactly"};
}

// Without it, the integral of the derivative of a step would pass for the height of the step.
std::optional<Candidate> noting_jumps(std::optional<Candidate> answer, const Integration& q) {
  if (!answer || !q.is_definite() || !q.given.warrants.contains("diff")) return answer;
  for (const Expr& condition : q.argument("expr").grounds.hypotheses.with({Role::stated})) {
    if (condition.is_call("!=") && contains(condition, q.var) &&
        fate_throughout(condition, q.var, *q.lower, *q.upper, q.scope) != Fate::discharged)
      answer->remarks.note("diff makes no impulse from a jump, so no jump counts here. For one that does, use dirac.");
  }
  return answer;
}

Declaration<Integration> integration_declared() {
  Declaration<Integration> op = {
      .name = "integrate",
      .doc =
          "An antiderivative, with no + C, or a definite integral. Nest it for several variables. With no closed "
          "form in reach, a definite integral gives a decimal.",
      .examples = {{"integrate(x*exp(x), x)", "(x - 1)*exp(x)"},
                   {"integrate(exp(-x^2), x, -inf, inf)", "sqrt(pi)"},
                   {"integrate(integrate(x*y, y, 0, x), x, 0, 1)", "1/8"}},
      .keywords =
          "integral antiderivative area ; under curve improper double triple indefinite parts arc length volume "
          "revolution line surface",
      .methods = {by_family_methods, by_full_search},
      .statement = is_integral,
      .certify = certify_integration,
      .test =
          [](const Integration& q, const Candidate& answer) {
            return (has_impulse(q.expr) ? test_with_impulses : test_integration)(q, answer);
          },
      .fate =
          [](const Integration& q, const Expr& condition) {
            // To an impulse, a single point matters.
            const auto fate = has_impulse(q.expr) ? fate_throughout : fate_almost_everywhere;
            return q.lower && q.upper ? fate(condition, q.var, *q.lower, *q.upper, q.scope) : Fate::kept;
          },
  };
  for (const DefiniteMethod& method : exact_methods()) {
    op.methods.emplace_back([method](const Integration& q) {
      return q.is_definite() ? method(q.integral(), q.scope_of_parameters()) : std::nullopt;
    });
  }
  for (auto& method : op.methods)
    method = [method](const Integration& q) {
      return has_unknown_functions(q) ? std::nullopt : noting_jumps(method(q), q);
    };
  op.methods.emplace_back([](const Integration& q) {
    if (has_impulse(q.expr)) return by_sifting(q);
    return has_unknown_functions(q) ? by_total_derivative(q) : std::nullopt;
  });
  return op;
}

}  // namespace

std::optional<Statement> is_definite_integral(const Integral& integral, const Candidate& answer) {
  const auto& [f, x, low, high] = integral;
  if (!answer.has_value()) return std::nullopt;
  if (answer.value.has_decimals())
    return Statement{integral_rounds_to(f, x, low, high, answer.value), "each digit is fixed by rigorous quadrature"};
  return Statement{has_integral(f, x, low, high, answer.value),
                   low == high ? "the bounds are equal" : "the antiderivative is exact and smooth on the range"};
}

std::vector<Op> integral_ops() { return {declare(integration_declared())}; }

}  // namespace reckon
