// Equations and bounds are used up first. Cones then settle most problems in a few cuts. Sums of squares come next,
// since they reach what cones cannot: many variables, curves of zeros, irrational zeros and curved bounds.
#include "math/positivity/search.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/positivity/steps.h"

namespace reckon {
namespace {

constexpr Effort kForFewCones{2 * kGlance.steps};
constexpr Effort kForManyCones = kBrief;
constexpr Effort kForSquares{kStepsPerSecond};
constexpr size_t kMostAtomsForSquares = 4;  // As many as one square root leaves.
constexpr long kHighestMultiplier = 2;      // In degree. Each degree more multiplies the solver's work.

Subdivision subdivide_within(Effort effort, const Derivation& derivation) {
  return within(effort, [&] { return subdivide_orthant(derivation); });
}

std::optional<Derivation> prepared(Effort effort, SignProblem problem) {
  return within(effort, [&problem] {
    Derivation derivation{std::move(problem)};
    use_equations_and_bounds(derivation);
    derivation.take(sign_step_of("factor", {}));
    return std::optional(std::move(derivation));
  });
}

Subdivision by_cones(Effort effort, const Derivation& derivation) {
  Subdivision found = within(effort, [&derivation] {
    const std::optional<Derivation> bounded = with_curved_bound(derivation);
    return bounded ? subdivide_orthant(*bounded) : Subdivision();
  });
  return found.steps ? found : subdivide_within(effort, derivation);
}

// The sets of alternatives whose failing may help. An equation is two opposite ones, which together would leave the
// solver's problem unbounded, so each is tried without the other.
std::vector<std::vector<size_t>> helpers_for(const SignProblem& problem, const SignClaim& target) {
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  std::vector<std::vector<size_t>> sets(2);
  for (size_t i = 0; i < alternatives.size(); ++i) {
    const Poly own = signed_polynomial(problem, alternatives[i]);
    if (alternatives[i].polynomial == target.polynomial || is_evidently(kNonpositive, own, problem.facts)) continue;
    const auto is_opposite = [&](size_t other) {
      return (own + signed_polynomial(problem, alternatives[other])).is_zero();
    };
    if (std::ranges::none_of(sets[0], is_opposite)) sets[0].push_back(i);
    std::erase_if(sets[1], is_opposite);
    sets[1].push_back(i);
  }
  if (sets[0] == sets[1]) sets.pop_back();
  return sets;
}

// The sum of the variables or of their squares, as in Polya's and Reznick's theorems. The first takes only those with
// signs.
Poly multiplier_of_degree(const SignProblem& problem, long degree) {
  Poly sum(*problem.ring, degree == 0 ? 1 : 0);
  for (const size_t x : variables_in(problem)) {
    if (degree == 2 || (degree == 1 && problem.facts[x] != kReal))
      sum = sum + variable_of(*problem.ring, x).power(degree);
  }
  return sum;
}

std::optional<Expr> squares_step_for(const SignProblem& problem, size_t place) {
  const SignClaim target = atoms_of(problem.claim)[place];
  for (long degree = 0; degree <= kHighestMultiplier; ++degree) {
    const Poly multiplier = multiplier_of_degree(problem, degree);
    if (multiplier.is_zero()) continue;
    const Poly form = multiplier * signed_polynomial(problem, target);
    for (const std::vector<size_t>& failing : helpers_for(problem, target)) {
      if (const auto squares = unless_refused([&] { return squares_by_gram(problem, form, failing); }))
        return sign_step_of("squares", {as_place(place), as_numbers(multiplier), *squares});
    }
  }
  return std::nullopt;
}

std::optional<Exprs> steps_with_squares(Derivation derivation) {
  std::vector<SignClaim> targets = atoms_of(derivation.problem.claim);
  targets.resize(std::min(targets.size(), kMostAtomsForSquares));
  for (const SignClaim& target : targets) {
    const std::optional<size_t> place = place_of_atom(derivation.problem, target);
    const std::optional<Expr> step = place ? squares_step_for(derivation.problem, *place) : std::nullopt;
    if (!step) continue;
    derivation.take(*step);
    if (auto steps = subdivide_within(kForFewCones, derivation).steps) return steps;
  }
  return std::nullopt;
}

}  // namespace

void Derivation::take(const Expr& step) {
  if (problem.claim.is_true()) return;
  problem = std::move(after_step(problem, step).at(0));
  steps.push_back(step);
}

Expr sign_step_of(std::string_view name, Exprs arguments) {
  arguments.insert(arguments.begin(), Expr::text(std::string(name)));
  return list(std::move(arguments));
}

std::vector<size_t> variables_in(const SignProblem& problem) {
  std::vector<slong> degrees(problem.facts.size());
  std::vector<bool> is_used(degrees.size());
  for (const SignClaim& atom : atoms_of(problem.claim)) {
    fmpq_mpoly_degrees_si(degrees.data(), *atom.polynomial, atom.polynomial->ctx());
    for (size_t x = 0; x < degrees.size(); ++x) is_used[x] = is_used[x] || degrees[x] > 0;
  }
  std::vector<size_t> variables;
  for (size_t x = 0; x < degrees.size(); ++x) {
    if (is_used[x]) variables.push_back(x);
  }
  return variables;
}

std::optional<size_t> place_of_atom(const SignProblem& problem, const SignClaim& atom) {
  const std::vector<SignClaim> atoms = atoms_of(problem.claim);
  const auto found = std::ranges::find_if(atoms, [&atom](const SignClaim& each) {
    return each.polynomial == atom.polynomial && each.sign == atom.sign && each.is_strict == atom.is_strict;
  });
  return found == atoms.end() ? std::nullopt : std::optional<size_t>(found - atoms.begin());
}

std::optional<Exprs> steps_by_few_cones(SignProblem problem) {
  const std::optional<Derivation> derivation = prepared(kForFewCones, std::move(problem));
  return derivation ? by_cones(kForFewCones, *derivation).steps : std::nullopt;
}

std::optional<Exprs> steps_by_all_means(SignProblem problem) {
  const std::optional<Derivation> derivation = prepared(kBrief, std::move(problem));
  if (!derivation) return std::nullopt;
  const Subdivision found = by_cones(kForFewCones, *derivation);
  if (found.steps || found.is_false) return found.steps;
  if (auto steps = within(kForSquares, [&] { return steps_with_squares(*derivation); })) return steps;
  return by_cones(kForManyCones, *derivation).steps;
}

}  // namespace reckon
