// Uses up hypotheses by changes of variable. With the number 1 as a variable u, an equation such as a + b + c = 3*u or
// a*b + b*c + c*a = u^2 gives a power of u, and to put that in is to homogenise. An inequality is an equation with
// slack.
#include <algorithm>
#include "math/positivity/steps.h"

namespace reckon {
namespace {

// below*x^index = above, where `below` is not negative and neither holds x.
struct Binomial {
  ulong index;
  Poly above;
  Poly below;
};

std::optional<Binomial> as_binomial(const SignProblem& problem, const Poly& p, size_t x) {
  const Ring& ring = *problem.ring;
  if (p.degree(x) < 1) return std::nullopt;
  const auto index = static_cast<ulong>(p.degree(x));
  const Poly top = with_exponents(ring, p, [&](Exponents& e) { return std::exchange(e[x], 0) == index; });
  const Poly bottom = with_exponents(ring, p, [x](Exponents& e) { return e[x] == 0; });
  const int sign = sign_of_term(top, 0);
  Binomial found{index, Poly(ring, -sign) * bottom, Poly(ring, sign) * top};
  if (top.length() + bottom.length() != p.length() || !is_evidently(kNonnegative, found.below, problem.facts) ||
      (index > 1 && problem.facts[x] == kReal))
    return std::nullopt;
  return found;
}

bool holds_only_powers(const SignProblem& problem, size_t x, ulong index) {
  return std::ranges::all_of(atoms_of(problem.claim), [&](const SignClaim& atom) {
    return with_exponents(*problem.ring, *atom.polynomial, [&](Exponents& e) { return e[x] % index != 0; }).is_zero();
  });
}

// The lower the better: whether the variable's sign is left as a hypothesis, by how much roots raise the degree, and by
// how much the denominator does.
using Drawbacks = std::tuple<bool, ulong, long>;

std::optional<Drawbacks> drawbacks_of(const SignProblem& problem, const Poly& equation, size_t x) {
  const auto binomial = as_binomial(problem, equation, x);
  if (!binomial || !(is_evidently(kNonzero, binomial->below, problem.facts) ||
                     is_evidently(kNonzero, binomial->above, problem.facts)))
    return std::nullopt;
  return Drawbacks{problem.facts[x] != kReal && !is_evidently(kNonnegative, binomial->above, problem.facts),
                   holds_only_powers(problem, x, binomial->index) ? 1 : binomial->index, total_degree(binomial->below)};
}

void solve_for(Derivation& derivation, size_t x, size_t equation) {
  const long index = derivation.problem.equations[equation].degree(x);
  if (index > 1) derivation.take(sign_step_of("power", {as_place(x), index}));
  derivation.take(sign_step_of("solve", {as_place(x), as_place(equation)}));
}

bool use_an_equation(Derivation& derivation) {
  const SignProblem& problem = derivation.problem;
  std::optional<std::tuple<Drawbacks, size_t, size_t>> best;
  for (size_t equation = 0; equation < problem.equations.size(); ++equation) {
    for (size_t x = 0; x < problem.facts.size(); ++x) {
      const auto drawbacks = drawbacks_of(problem, problem.equations[equation], x);
      if (drawbacks && (!best || *drawbacks < std::get<0>(*best))) best = {*drawbacks, x, equation};
    }
  }
  if (best) solve_for(derivation, std::get<1>(*best), std::get<2>(*best));
  return best.has_value();
}

// Gives the slack's variable.
size_t solve_with_slack(Derivation& derivation, size_t alternative, const Poly& scale, size_t x) {
  size_t slack = 1;
  while (has_variable(derivation.problem, slack)) slack = (slack + 1) % derivation.problem.facts.size();
  derivation.take(sign_step_of("slack", {as_place(slack), as_place(alternative), as_numbers(scale)}));
  solve_for(derivation, x, derivation.problem.equations.size() - 1);
  return slack;
}

// A linear bound on a variable that has no sign, or one that implies the variable's sign, as a >= b does if b >= 0.
bool use_a_linear_bound(Derivation& derivation) {
  const SignProblem& problem = derivation.problem;
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  for (size_t i = 0; i < alternatives.size(); ++i) {
    if (total_degree(*alternatives[i].polynomial) != 1) continue;
    const Poly excess = signed_polynomial(problem, alternatives[i]);
    if (is_evidently(kNonpositive, excess, problem.facts)) continue;
    for (size_t x = problem.facts.size(); x-- > 0;) {
      const auto line = as_binomial(problem, excess, x);
      if (!line) continue;
      const bool is_from_below = (excess + line->below * variable_of(*problem.ring, x)).degree(x) < 1;
      const bool implies_sign =
          is_from_below && !line->above.is_zero() && is_evidently(kNonnegative, line->above, problem.facts);
      if (problem.facts[x] != kReal && !implies_sign) continue;
      solve_with_slack(derivation, i, Poly(*problem.ring, 1), x);
      return true;
    }
  }
  return false;
}

}  // namespace

void use_equations_and_bounds(Derivation& derivation) {
  while (!derivation.problem.claim.is_true() && use_an_equation(derivation)) {
  }
  // A bound may give way to another, so the turns are counted.
  for (size_t turns = alternatives_of(derivation.problem.claim).size(); turns > 0 && use_a_linear_bound(derivation);)
    --turns;
}

// Bounded from below, d*u^k is n + s. Bounded from above, it is n/(1 + s).
std::optional<Derivation> with_curved_bound(const Derivation& derivation) {
  const SignProblem& problem = derivation.problem;
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  // The hypotheses come after the claim itself.
  for (size_t i = alternatives.size(); i-- > 0;) {
    const Poly excess = signed_polynomial(problem, alternatives[i]);
    const auto bound = as_binomial(problem, excess, SignProblem::kUnit);
    if (!bound || total_degree(excess) < 2 || !is_evidently(kPositive, bound->below, problem.facts) ||
        !is_evidently(kNonnegative, bound->above, problem.facts))
      continue;
    const Poly power = bound->below * variable_of(*problem.ring, SignProblem::kUnit).power(bound->index);
    const bool is_from_above = (excess - power).degree(SignProblem::kUnit) < 1;
    if (is_from_above && !is_evidently(kPositive, power, problem.facts)) continue;
    Derivation way = derivation;
    way.inert = solve_with_slack(way, i, is_from_above ? power : Poly(*problem.ring, 1), SignProblem::kUnit);
    return way;
  }
  return std::nullopt;
}

}  // namespace reckon
