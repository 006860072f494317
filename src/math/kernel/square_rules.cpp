// The rule `polynomial signs`. Its steps change variables, part the space into cones and take away squares, until the
// terms of each polynomial show its sign. A step is a list: its name, and then what the function of that name reads.
#include <algorithm>
#include "math/kernel/sign_problem.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

using SignProblems = std::vector<SignProblem>;

size_t place_below(size_t count, const Expr& given) {
  const long place = given.small_integer().value_or(-1);
  require_shape(place >= 0 && static_cast<size_t>(place) < count);
  return place;
}

// [x]. A real x is not negative, or is minus a positive one. Any other is positive or 0.
SignProblems sign_step(const SignProblem& problem, const Expr& step) {
  const size_t x = place_below(problem.facts.size(), step[1]);
  const Ring& ring = *problem.ring;
  const bool is_real = problem.facts[x] == kReal;
  SignProblem positive = problem;
  positive.facts[x] = kPositive;
  const Ratio other{is_real ? Poly(ring, -1) * variable_of(ring, x) : Poly(ring), Poly(ring, 1)};
  SignProblem rest = with_polynomials(positive, [&](const Poly& p) { return at_ratio(ring, p, x, other); });
  if (is_real) positive.facts[x] = kNonnegative;
  return {settled(std::move(positive)), std::move(rest)};
}

// [x, y, w]. Either x is w*y and something positive, or y is x/w and something that is not negative.
SignProblems cut_step(const SignProblem& problem, const Expr& step) {
  const size_t x = place_below(problem.facts.size(), step[1]);
  const size_t y = place_below(problem.facts.size(), step[2]);
  require_shape(x != y && step[3].is_number() && step[3].value() > 0);
  const auto side = [&problem](size_t larger, size_t smaller, const Rational& slope, Facts of_excess) {
    SignProblem part = problem;
    part.facts[larger] = of_excess;
    return with_polynomials(std::move(part),
                            [&](const Poly& p) { return sheared(*problem.ring, p, larger, smaller, slope); });
  };
  return {side(x, y, step[3].value(), kPositive), side(y, x, 1 / step[3].value(), kNonnegative)};
}

// [x, n]. See with_power_as_variable().
SignProblems power_step(const SignProblem& problem, const Expr& step) {
  const long index = step[2].small_integer().value_or(0);
  require_shape(index > 0);
  return {with_power_as_variable(problem, place_below(problem.facts.size(), step[1]), index)};
}

// [x, equation]. The equation is d*x = n or its opposite, with d > 0. So x is n/d, and n has the sign of x.
SignProblems solve_step(const SignProblem& problem, const Expr& step) {
  const size_t x = place_below(problem.facts.size(), step[1]);
  const Poly& equation = problem.equations[place_below(problem.equations.size(), step[2])];
  const Ring& ring = *problem.ring;
  require_shape(equation.degree(x) == 1);
  const std::vector<Poly> parts = by_residues_of(ring, equation, x, 2);
  const int sign = sign_of_term(parts[1], 0);
  const Ratio value{Poly(ring, -sign) * parts[0], Poly(ring, sign) * parts[1]};
  require_shape(
      is_evidently(kNonnegative, value.below, problem.facts) &&
      (is_evidently(kNonzero, value.below, problem.facts) || is_evidently(kNonzero, value.above, problem.facts)));
  SignProblem solved = with_polynomials(problem, [&](const Poly& p) { return at_ratio(ring, p, x, value); });
  if (problem.facts[x] != kReal)
    solved.claim = any_signs({solved.claim, sign_atom(Poly(ring, -1) * value.above, problem.facts[x] != kPositive)});
  return {settled(std::move(solved))};
}

// [s, alternative, m]. Where the alternative fails, it does so by s*m, for a new variable s and a positive m.
SignProblems slack_step(const SignProblem& problem, const Expr& step) {
  const size_t s = place_below(problem.facts.size(), step[1]);
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  const SignClaim& failing = alternatives[place_below(alternatives.size(), step[2])];
  const Poly scale = from_numbers(*problem.ring, step[3]);
  require_shape(!has_variable(problem, s) && scale.degree(s) == 0 && is_evidently(kPositive, scale, problem.facts));
  SignProblem named = problem;
  named.facts[s] = failing.is_strict ? kNonnegative : kPositive;
  named.equations.push_back(signed_polynomial(problem, failing) + variable_of(*problem.ring, s) * scale);
  return {std::move(named)};
}

// []. A square factor does not change a sign, except to 0.
SignProblems factor_step(const SignProblem& problem, const Expr& /*step*/) {
  std::map<SharedPoly, std::pair<SharedPoly, SharedPoly>> known;
  SignProblem reduced = problem;
  reduced.claim = with_atoms(problem.claim, [&](const SignClaim& atom) {
    auto& [root, rest] = known[atom.polynomial];
    if (!root) {
      root = std::make_shared<const Poly>(root_of_square_factor(*problem.ring, *atom.polynomial));
      rest = std::make_shared<const Poly>(*atom.polynomial / root->power(2));
    }
    const SignClaim own{rest, atom.sign, atom.is_strict};
    return atom.is_strict ? all_signs({own, any_signs({{root, 1, true}, {root, -1, true}})})
                          : any_signs({own, all_signs({{root, 1}, {root, -1}})});
  });
  return {settled(std::move(reduced))};
}

// [atom, m, squares]. The atom's polynomial p has its sign if m > 0 and m*p has it even after the squares are taken
// away. Each is [w, q] for w*q^2 with w >= 0, or [w, q, alternative] for that times the amount by which it fails.
SignProblems squares_step(const SignProblem& problem, const Expr& step) {
  const Ring& ring = *problem.ring;
  const std::vector<SignClaim> atoms = atoms_of(problem.claim);
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  const SignClaim& target = atoms[place_below(atoms.size(), step[1])];
  const Poly multiplier = from_numbers(ring, step[2]);
  Poly rest = multiplier * signed_polynomial(problem, target);
  require_shape(step[3].is_list());
  for (const Expr& square : step[3].args()) {
    require_shape(square.is_list() && (square.size() == 2 || square.size() == 3));
    Poly weight = from_numbers(ring, square[0]);
    require_shape(is_evidently(kNonnegative, weight, problem.facts));
    if (square.size() == 3) {
      const SignClaim& failing = alternatives[place_below(alternatives.size(), square[2])];
      weight = Poly(ring, -1) * weight * signed_polynomial(problem, failing);
    }
    rest = rest - weight * from_numbers(ring, square[1]).power(2);
  }
  const SignClaim enough = all_signs({sign_atom(multiplier, true), sign_atom(std::move(rest), target.is_strict)});
  SignProblem eased = problem;
  eased.claim = with_atoms(problem.claim, [&](const SignClaim& atom) {
    const bool is_target =
        atom.polynomial == target.polynomial && atom.sign == target.sign && (target.is_strict || !atom.is_strict);
    return is_target ? any_signs({enough, atom}) : atom;
  });
  return {settled(std::move(eased))};
}

// The certificate is a list of the hypotheses that are used, and then the steps, each for the first problem still open.
// It leaves the goals that no radicand is negative.
Reduction by_polynomial_signs(const Goal& goal, const Exprs& certificate) {
  require_shape(!certificate.empty() && certificate[0].is_list());
  Exprs used;
  for (const Expr& place : certificate[0].args())
    used.push_back(goal.hypotheses[place_below(goal.hypotheses.size(), place)]);
  SignProblems open = {read_sign_problem(goal.statement, used)};
  for (auto step = certificate.begin() + 1; !open.empty();) {
    const SignProblem next = std::move(open.back());
    open.pop_back();
    if (next.claim.is_true()) continue;
    require_shape(step != certificate.end());
    SignProblems parts = after_step(next, *step++);
    std::move(parts.rbegin(), parts.rend(), std::back_inserter(open));
  }
  return goals_of_radicands(goal, used);
}

}  // namespace

std::vector<SignProblem> after_step(const SignProblem& problem, const Expr& step) {
  struct StepKind {
    std::string_view name;
    size_t arguments;
    SignProblems (*take)(const SignProblem&, const Expr&);
  };
  static constexpr std::array<StepKind, 7> kKinds = {{{"sign", 1, sign_step},
                                                      {"cut", 3, cut_step},
                                                      {"power", 2, power_step},
                                                      {"solve", 2, solve_step},
                                                      {"slack", 3, slack_step},
                                                      {"factor", 0, factor_step},
                                                      {"squares", 3, squares_step}}};
  require_shape(step.is_list() && step.size() > 0);
  const auto kind = std::ranges::find(kKinds, step[0].name(), &StepKind::name);
  require_shape(kind != kKinds.end() && step.size() == kind->arguments + 1);
  return kind->take(problem, step);
}

std::vector<Rule> square_rules() { return {{"polynomial signs", by_polynomial_signs}}; }

}  // namespace reckon
