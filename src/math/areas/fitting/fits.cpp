#include "math/areas/fitting/fits.h"

#include "math/areas/fitting/linear.h"
#include "math/areas/fitting/minimum.h"
#include "math/areas/fitting/search.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

Solution solve_nonlinear(const Problem& problem, long digits) {
  if (const Exprs others = problem.other_symbols(); !others.empty()) {
    fail(Fault::bad_input,
         "{} has no value. A model that is not linear in its parameters needs numbers: give it one, or "
         "name it in 'params'.",
         quote(others[0]));
  }
  const Found found = search(problem);
  Solution solution = refine(problem, found.values, digits);
  solution.notes.push_back(
      fmt::format("It is a local minimum, the lowest reached from {} starts. That no other is lower is not proved.",
                  found.descents));
  if (!found.from_start.empty()) {
    solution.notes.push_back(
        fmt::format("The given start leads to a worse fit, near {}.",
                    settings_text(problem.parameters, {found.from_start.begin(), found.from_start.end()})));
  }
  return solution;
}

std::variant<Solution, Exprs> solve_problem(const Problem& problem, const Scope& scope) {
  if (!is_affine(problem.model, problem.parameters)) return solve_nonlinear(problem, scope.digits);
  if (const std::optional<Design> design = exact_design(problem)) return solve_exactly(*design, scope);
  return refine(problem, std::vector<double>(problem.parameters.size()), scope.digits);
}

Candidate with_no_single_fit(std::string why, const Exprs& combination) {
  Candidate none = Candidate::no_value(std::move(why));
  none.witnesses = combination;
  return none;
}

Candidate with_solution(Expr value, const Problem& problem, const Solution& solution, const Scope& scope) {
  Candidate answer(std::move(value));
  answer.witnesses = solution.values;
  if (!problem.other_symbols().empty()) {
    if (const MaybeClaims claims = claims_of_values(*exact_design(problem), solution.values))
      answer.conditions = conditions_for(claims->parts, scope);
  }
  return answer;
}

Expr settings_of(const Exprs& names, const Exprs& values) {
  Exprs settings(names.size());
  std::ranges::transform(names, values, settings.begin(), equation);
  return list(settings);
}

// A fit knows no bounds, so it can only be withheld if it breaks them.
void require_allowed(const Problem& problem, const Exprs& values, const Scope& scope) {
  if (list(values).has_symbols()) return;
  Substitution point;
  for (size_t j = 0; j < values.size(); ++j) point[problem.parameters[j]] = values[j].value();
  if (is_allowed(point, scope)) return;
  fail(Fault::unable,
       "The best fit, {}, is against what is assumed, and fit takes no bounds. Drop the assumption, or "
       "minimize the sum of squares.",
       to_text(settings_of(problem.parameters, values)));
}

// As in NumPy, the coefficients come highest first.
Expr polynomial_result(const PolynomialFit& q, const Exprs& coefficients) {
  return q.var ? polynomial_at(coefficients, place_of(q)) : list({coefficients.rbegin(), coefficients.rend()});
}

MaybeClaims exact_claims(const Proposal& proposal) {
  if (!is_affine(proposal.problem.model, proposal.problem.parameters)) return std::nullopt;
  if (!proposal.has_value) return claims_of_dependence(proposal.problem, proposal.values);
  const std::optional<Design> design = exact_design(proposal.problem);
  return design ? claims_of_values(*design, proposal.values) : std::nullopt;
}

}  // namespace

Candidate find_curve(const CurveFit& q) {
  const Problem problem = q.problem();
  const auto outcome = solve_problem(problem, q.scope);
  if (const Exprs* combination = std::get_if<Exprs>(&outcome)) {
    Exprs names;
    for (size_t j = 0; j < combination->size(); ++j) {
      if ((*combination)[j] != 0) names.push_back(problem.parameters[j]);
    }
    return with_no_single_fit(
        fmt::format("Many values fit equally well, since the data {}. Use fewer parameters, or more "
                    "data.",
                    names.size() == 1 ? "do not fix " + names_text(names)
                                      : fmt::format("cannot tell {} apart", names_text(names))),
        *combination);
  }
  const auto& solution = std::get<Solution>(outcome);
  if (problem.other_symbols().empty()) require_allowed(problem, solution.values, q.scope);
  Candidate answer = with_solution(settings_of(problem.parameters, solution.values), problem, solution, q.scope);
  note_standard_errors(problem, solution, answer.remarks);
  note_residuals(problem, solution, answer.remarks);
  return answer;
}

Candidate find_polynomial(const PolynomialFit& q) {
  const Problem problem = q.problem();
  const auto outcome = solve_problem(problem, q.scope);
  if (const Exprs* combination = std::get_if<Exprs>(&outcome)) {
    return with_no_single_fit(fmt::format("Many polynomials fit equally well, since this degree needs {} different xs. "
                                          "Lower it.",
                                          combination->size()),
                              *combination);
  }
  const auto& solution = std::get<Solution>(outcome);
  Candidate answer = with_solution(polynomial_result(q, solution.values), problem, solution, q.scope);
  note_decimals(answer.value, list({list(q.xs), list(q.ys)}), q.scope.digits, answer.remarks);
  note_residuals(problem, solution, answer.remarks);
  return answer;
}

Proposal proposal_of(const CurveFit& q, const Candidate& answer) {
  Proposal proposal{q.problem(), answer.witnesses, answer.has_value()};
  if (!answer.has_value()) return proposal;
  proposal.values = mapped(answer.value.args(), [](const Expr& e) { return e.is_call("=") ? e[1] : e; });
  const Exprs& names = proposal.problem.parameters;
  if (proposal.values.size() != names.size() || answer.value != settings_of(names, proposal.values))
    proposal.values = {};
  return proposal;
}

Proposal proposal_of(const PolynomialFit& q, const Candidate& answer) {
  const bool is_made_of_them = !answer.has_value() || answer.value == polynomial_result(q, answer.witnesses);
  return {q.problem(), is_made_of_them ? answer.witnesses : Exprs(), answer.has_value()};
}

std::optional<Statement> statement_of_fit(const Proposal& proposal) {
  const Problem& problem = proposal.problem;
  if (proposal.has_value && list(proposal.values).has_decimals() && problem.other_symbols().empty()) {
    if (!is_affine(problem.model, problem.parameters)) return std::nullopt;
    return statement_of_decimals(problem, proposal.values);
  }
  const MaybeClaims claims = exact_claims(proposal);
  return claims ? statement_of(*claims) : std::nullopt;
}

Check test_fit(const Proposal& proposal, const Scope& scope) {
  if (const MaybeClaims claims = exact_claims(proposal)) return test_claims(*claims, scope);
  if (!proposal.has_value || !proposal.problem.other_symbols().empty()) return refuted();
  return test_minimum(proposal.problem, proposal.values, scope.digits);
}

Expr polynomial_at(const Exprs& coefficients, const Expr& place) {
  Exprs terms;
  for (long k = 0; k < std::ssize(coefficients); ++k)
    terms.push_back(k == 0 ? coefficients[0] : coefficients[k] * pow(place, k));
  return add(terms);
}

void note_decimals(const Expr& polynomial, const Expr& data, long digits, Remarks& remarks) {
  constexpr long kPlainDenominator = 100;  // A fraction with a larger one cannot be sized up at a glance.
  constexpr long kMostTermsNoted = 12;
  constexpr size_t kLongestUnrounded = 60;  // As for any result of decimal input.
  const auto is_obscure = [digits](const Expr& e) {
    if (!e.is_number()) return false;
    const Integer& below = e.value().get_den();
    return below > kPlainDenominator && !(e * pow(10, digits)).is_integer();
  };
  if (!is_scalar(polynomial) || !polynomial.has_symbols() || polynomial.size() > kMostTermsNoted ||
      !any_part(polynomial, is_obscure))
    return;
  const auto is_fraction = [](const Expr& e) { return e.is_number() && !e.is_integer(); };
  if (any_part(data, is_fraction) && to_text(polynomial).size() > kLongestUnrounded) return;
  const Expr rounded = with_decimals(polynomial, digits, [](const Expr& e) { return !e.is_integer(); });
  remarks.note(fmt::format("In decimals it is {}.", to_text(rounded)));
}

}  // namespace reckon::fitting
