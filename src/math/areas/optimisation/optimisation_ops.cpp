// The least and greatest values of a function. One variable with no parameter is left to areas/extrema.
#include "math/areas/claims/proof.h"
#include "math/areas/extrema/real_range.h"
#include "math/areas/optimisation/methods.h"
#include "math/areas/optimisation/ops.h"
#include "math/areas/optimisation/question.h"
#include "math/arith/attempt.h"
#include "math/kernel/optima.h"
#include "math/language/binders.h"

namespace reckon {
namespace {

template <int Sign>
struct SignedOptimum : Optimum {
  explicit SignedOptimum(Call& call) : Optimum(call, Sign) {}
};

using OptimumMethod = std::function<std::optional<Candidate>(const Optimum&)>;

OptimumMethod of_one_variable(std::optional<Candidate> (*method)(int, const Extremum&)) {
  return [method](const Optimum& q) {
    const std::optional<Extremum> own = q.in_one_variable();
    return own ? method(q.problem().sign, *own) : std::nullopt;
  };
}

OptimumMethod of_any_other(std::optional<Candidate> (*method)(const CostProblem&)) {
  return [method](const Optimum& q) { return q.in_one_variable() ? std::nullopt : method(q.problem()); };
}

std::optional<Candidate> as_linear_program(const Optimum& q) {
  return q.in_one_variable() && !q.has_constraints() ? std::nullopt : by_linear_program(q.problem());
}

std::optional<Candidate> on_real_range(int sign, const Extremum& q) {
  require_real_on_range(q);
  return by_critical_places(sign, q);
}

// The methods of one variable bring no proof.
std::optional<Extremum> as_extremum(const Optimum& q, const Candidate& answer) {
  const bool brings_proof = !answer.proof.parts.empty() || !answer.proof.certificate.empty();
  return brings_proof ? std::nullopt : q.in_one_variable();
}

std::optional<Statement> is_optimum(const Optimum& q, const Candidate& answer) {
  const CostProblem& p = q.problem();
  if (const std::optional<Extremum> own = as_extremum(q, answer)) return is_attained_bound(p.sign, *own, answer);
  if (!answer.has_value())
    return Statement{has_no_point(p.variables, p.constraints), "the constraints cannot all hold"};
  const std::optional<Placed> claim = p.read(answer);
  if (!claim || answer.complete == false) return std::nullopt;
  if (!answer.witnesses.empty()) {
    return Statement{is_infimum(p.cost, p.variables, p.constraints, claim->place, claim->value),
                     is_infinite(claim->value)
                         ? "it has that limit on a way that keeps to the constraints"
                         : "it has that limit on a way that keeps to the constraints, and never reaches it"};
  }
  const bool is_by_duality = !answer.proof.parts.empty() && answer.proof.parts.back().rule == "linear duality";
  const bool has_branches = is_by_duality && answer.proof.parts.back().certificate.size() > 1;
  return Statement{is_least_value(p.cost, p.variables, p.constraints, claim->place, claim->value),
                   fmt::format("it meets the constraints and has that value there, and {}",
                               has_branches    ? "an exact dual for each branch shows that none is better"
                               : is_by_duality ? "an exact dual shows that none is better"
                                               : "keeps to that bound wherever they hold")};
}

std::optional<Proof> proof_of_extremum(const Optimum& q, const Candidate& /*answer*/, const Statement& statement) {
  if (!q.in_one_variable()) return std::nullopt;
  return within(kBrief, [&] { return find_proof(statement.proposition, q.scope); });
}

Check test_any_optimum(const Optimum& q, const Candidate& answer) {
  const std::optional<Extremum> own = as_extremum(q, answer);
  return own ? test_extremum(q.problem().sign, *own, answer) : test_optimum(q.problem(), answer);
}

Fate fate_in_region(const Optimum& q, const Expr& condition) {
  if (const std::optional<Extremum> own = q.in_one_variable()) {
    const auto [low, high] = own->range();
    return fate_throughout(condition, own->var, low, high, own->scope);
  }
  const Scope region = q.problem().scope.assuming(q.problem().constraints);
  const std::optional<Proof> proof = within(kBrief, [&] { return find_proof(condition, region); });
  return proof && prove(condition, region.assumptions, *proof) ? Fate::discharged : Fate::unmet;
}

template <int Sign>
Op seeking(Declaration<SignedOptimum<Sign>> op) {
  op.methods = {as_linear_program,
                of_one_variable(on_real_range),
                of_one_variable(by_each_whole_number),
                of_one_variable(by_growth_without_bound),
                of_any_other(by_convex_quadratic),
                of_any_other(by_local_search)};
  op.statement = is_optimum;
  op.certify = proof_of_extremum;
  op.test = test_any_optimum;
  op.fate = fate_in_region;
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> optimisation_ops() {
  return {
      seeking<-1>(
          {.name = "minimize",
           .doc =
               "The least value, as [value, x = where, ...]. var is a name or a list. After it come two bounds, or a "
               "list of constraints; 'assume' constrains too, and makes a variable an integer. No variable is taken "
               "to be nonnegative. The optimum is global, or complete is false.",
           .examples = {{"minimize(x^2 - 4*x, x, 0, 5)", "[-4, x = 2]"},
                        {"minimize(x^2 + y^2, [x, y], [x + 2*y >= 5])", "[5, x = 1, y = 2]"}},
           .keywords = "minimum optimize optimization optimisation minimise smallest extremum extrema argmin linprog "
                       "milp fmin nminimize findminimum simplex lp ; global local absolute critical point cost linear "
                       "integer quadratic program programming simplex constrained constraint lagrange multiplier diet "
                       "transport assignment portfolio infimum",
           .methods = {}}),
      seeking<1>(
          {.name = "maximize",
           .doc =
               "The greatest value, as [value, x = where, ...]. var is a name or a list. After it come two bounds, or "
               "a list of constraints; 'assume' constrains too, and makes a variable an integer. No variable is "
               "taken to be nonnegative. The optimum is global, or complete is false.",
           .examples = {{"maximize(x*exp(-x), x, 0, inf)", "[exp(-1), x = 1]"},
                        {"maximize(2*x + 3*y, [x, y], [x + y <= 4, x + 3*y <= 6, x >= 0, y >= 0])",
                         "[9, x = 3, y = 1]"}},
           .keywords = "maximum optimize optimization optimisation maximise largest extremum extrema argmax nmaximize "
                       "findmaximum knapsack ; global local absolute critical point profit utility linear integer "
                       "program programming constrained constraint lagrange multiplier supremum",
           .methods = {}}),
  };
}

}  // namespace reckon
