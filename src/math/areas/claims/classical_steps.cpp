// Inequalities between algebraic terms, by the kernel's rule `polynomial signs`, alone or after a bound on each term.
#include "math/areas/claims/classical_steps.h"

#include <algorithm>
#include "math/areas/claims/strategies.h"
#include "math/arith/attempt.h"
#include "math/kernel/subgoals.h"
#include "math/positivity/search.h"

namespace reckon {
namespace {

// Each part of the search has a smaller ration of its own, and gets at most half of what is left of this.
constexpr Effort kForPolynomialSigns{5 * kStepsPerSecond};
constexpr Effort kForReading = kBrief;  // A problem that takes longer to be rid of its roots is too large to settle.
constexpr Effort kForQuickReading{2 * kGlance.steps};

using SignSearch = std::optional<Exprs> (*)(SignProblem);

bool is_made_of_real_relations(const Expr& e) {
  return e.is_among("and or") ? std::ranges::all_of(e.args(), is_made_of_real_relations) : is_real_relation(e);
}

// The places of the hypotheses that can be read and bear on the statement, if only through others.
Exprs hypotheses_for_signs(const Goal& goal, bool with_doubtful_roots) {
  const auto has_sign = [](const Expr& radicand) { return radicand.known(kNonnegative); };
  Exprs used = {goal.statement};
  Exprs places;
  for (size_t before = 0; before != used.size();) {
    before = used.size();
    for (long i = 0; i < std::ssize(goal.hypotheses); ++i) {
      const Expr& known = goal.hypotheses[i];
      const auto is_shared = [all = list(used)](const Expr& x) { return contains(all, x); };
      if (std::ranges::count(used, known) > 0 || !is_real_relation(known) ||
          std::ranges::none_of(symbols_of(known), is_shared) ||
          !(with_doubtful_roots || std::ranges::all_of(radicands_of(known), has_sign)))
        continue;
      used.push_back(known);
      places.emplace_back(i);
    }
  }
  return places;
}

std::optional<Proof> from_polynomial_signs(const Goal& goal, SignSearch search, bool with_doubtful_roots = true) {
  if (!is_made_of_real_relations(goal.statement)) return std::nullopt;
  const Exprs places = hypotheses_for_signs(goal, with_doubtful_roots);
  const Exprs used = mapped(places, [&goal](const Expr& place) { return goal.hypotheses[*place.small_integer()]; });
  Proof proof{"polynomial signs", {list(places)}};
  // A radicand's sign cannot rest on a hypothesis that needs it.
  for (const Goal& radicand : goals_of_radicands(goal, used)) {
    std::optional<Proof> part = plainly(radicand);
    if (!part) part = from_polynomial_signs(radicand, search, false);
    if (!part) return std::nullopt;
    proof.parts.push_back(*std::move(part));
  }
  std::optional<SignProblem> problem = within(search == steps_by_few_cones ? kForQuickReading : kForReading,
                                              [&] { return std::optional(read_sign_problem(goal.statement, used)); });
  const std::optional<Exprs> steps = problem ? search(*std::move(problem)) : std::nullopt;
  if (!steps) return std::nullopt;
  proof.certificate.insert(proof.certificate.end(), steps->begin(), steps->end());
  return proof;
}

std::optional<Proof> attempt_proof(Effort effort, const Goal& goal, const Tactic& tactic) {
  if (!goal.statement.has_symbols()) return std::nullopt;
  const std::optional<Expr> found = attempt(effort, [&]() -> std::optional<Expr> {
    const std::optional<Proof> proof = tactic(goal);
    return proof ? std::optional(as_term(*proof)) : std::nullopt;
  });
  return found ? std::optional(as_proof(*found)) : std::nullopt;
}

std::optional<Proof> from_few_cones(const Goal& goal) {
  return unless_refused([&goal] { return from_polynomial_signs(goal, steps_by_few_cones); });
}

std::optional<Proof> from_bounds_on_terms(const Goal& goal) {
  if (!goal.statement.is_among("< <= > >=") || !is_scalar(goal.statement[0]) || !is_scalar(goal.statement[1]) ||
      !is_plain_term(goal.statement))
    return std::nullopt;
  const Tactic deeper = [](const Goal& part) {
    std::optional<Proof> proof = part.statement.is_call("=") ? std::nullopt : from_few_cones(part);
    return proof ? proof : plainly(part);
  };
  if (auto proof = within(kThorough, [&] { return from_weighted_means(goal, deeper); })) return proof;
  return within(kThorough, [&] { return from_tangent_lines(goal, deeper); });
}

}  // namespace

std::optional<Proof> by_few_cones(const Goal& goal) { return attempt_proof(kThorough, goal, from_few_cones); }

std::optional<Proof> by_classical_steps(const Goal& goal) {
  return attempt_proof(kThorough, goal, from_bounds_on_terms);
}

std::optional<Proof> by_sums_of_squares(const Goal& goal) {
  return attempt_proof(kForPolynomialSigns, goal,
                       [](const Goal& own) { return from_polynomial_signs(own, steps_by_all_means); });
}

std::optional<std::string> describe_polynomial_signs(const Proof& proof) {
  if (proof.rule == "signed terms" && std::ranges::count(proof.parts, "polynomial signs", &Proof::rule) > 0)
    return "each term is bounded by a simpler one, and the bounds add up to the claim";
  if (proof.rule != "polynomial signs") return std::nullopt;
  const auto has_step = [&proof](std::string_view name) {
    return std::ranges::any_of(proof.certificate,
                               [name](const Expr& step) { return step.size() > 0 && step[0].name() == name; });
  };
  return fmt::format("cleared of roots and denominators, it is {}{}",
                     has_step("squares") ? "a sum of squares, with weights that are not negative"
                                         : "plain from the signs of its terms",
                     has_step("cut") ? ", in each case of an ordering of the variables and their differences" : "");
}

}  // namespace reckon
