// A truth table is quick for the claims that people write by hand. Z3 takes larger ones, and those about numbers.
#include "math/areas/discrete/satisfiability.h"

#include "math/arith/attempt.h"
#include "math/kernel/formulas.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr is_true_name(const Expr& name) { return is_so(relation(">", name, 0)); }

bool is_truth_name(const Satisfiability& q, const Expr& name) {
  return std::ranges::binary_search(q.truth_values, name, std::less<>());
}

Candidate resting_on_claim(const Satisfiability& q, Expr value) {
  q.rest_on(q.grounds);
  return value;
}

bool has_facts_of(const Expr& value, const Expr& x) {
  return value.known(value == 0 ? x.facts() & kNonzero : x.facts());
}

// A symbol that the search had no need to fix is missing, or has a value that ignores its facts.
Expr value_in(const Substitution& model, const Expr& x) {
  if (model.contains(x) && has_facts_of(model.at(x), x)) return model.at(x);
  return !x.known(kNonzero) ? 0 : x.known(kNonpositive) ? -1 : 1;
}

}  // namespace

Satisfiability::Satisfiability(Call& call) : Question(call) {
  if (call.evaluator == nullptr) return;
  ClaimSite site{call.evaluator, call.frame, /*unfolds=*/true};
  Propositions parts = {read_proposition(site, claim)};
  for (const Expr& assumed : site.frame.scope.assumptions) parts.push_back(as_proposition(assumed));
  const Proposition whole = all_of(parts);
  for (const Proposition& own : conditions_in(whole)) grounds.add(own.grounds);
  if (!grounds.hypotheses.empty()) {
    fail(Fault::unable, "A result in the claim is known only for {}. Try exists(...).",
         quote(grounds.hypotheses.begin()->condition));
  }
  formula = as_formula(whole);
  names = free_symbols(whole);
  truth_values = truth_values_in(whole);
  // Z3 takes whole numbers or real ones, but not both, and is quicker with whole ones.
  const auto is_discrete = [this](const Expr& x) { return x.known(kInteger) || is_truth_name(*this, x); };
  if (!std::ranges::all_of(names, is_discrete) || any_part(formula, is_for_all)) return;
  Substitution whole_names;
  for (Expr& name : names) {
    if (is_truth_name(*this, name)) name = whole_names[name] = Expr::symbol(name.name(), kInteger);
  }
  formula = substitute(formula, whole_names);
}

std::optional<Candidate> satisfy_by_table(const Satisfiability& q) {
  return within(kGlance, [&q]() -> std::optional<Candidate> {
    const std::optional<Substitution> row = falsifying_values(call("not", {q.formula}));
    if (!row) return resting_on_claim(q, boolean(false));
    if (q.names != q.truth_values) return std::nullopt;
    return resting_on_claim(q, list(mapped(q.names, [&row](const Expr& name) {
                              const auto value = row->find(is_true_name(name));
                              return equation(name, value == row->end() ? boolean(false) : value->second);
                            })));
  });
}

std::optional<Candidate> satisfy_by_z3(const Satisfiability& q) {
  const auto exact = unless_refused([&q] { return std::optional(exact_negation(call("not", {q.formula}))); });
  if (!exact) {
    fail(Fault::unable,
         "It takes truth values with polynomial conditions on real numbers, or with linear ones on whole "
         "numbers. Try exists(...) or solve(...).");
  }
  const Truth can_hold = z3_can_meet(exact->formula, exact->procedure, kExhaustive);
  const auto model =
      can_hold == Truth::yes ? z3_model(exact->formula, q.names, exact->procedure, kExhaustive) : std::nullopt;
  if (can_hold != Truth::no && !model)
    fail(Fault::unable, "The search did not settle it. Fix some of the names, and try each case.");
  Candidate answer =
      resting_on_claim(q, !model ? boolean(false) : list(mapped(q.names, [&](const Expr& x) {
                         const Expr value = value_in(*model, x);
                         return equation(x, is_truth_name(q, x) ? boolean(value.known(kPositive)) : value);
                       })));
  if (has_call(answer.value, "root_of"))
    fail(Fault::unable, "The values that were found have no closed form. Try exists(...) or solve(...).");
  answer.proof.certificate = {kExhaustive.steps};
  return answer;
}

std::optional<Statement> settles_satisfiability(const Satisfiability& q, const Candidate& answer) {
  const bool is_by_table = answer.proof.certificate.empty();
  if (answer.has_value() && answer.value == boolean(false)) {
    const Expr denied = call("not", {q.formula});
    return is_by_table ? Statement{is_tautology(denied), "it is false in each row of its truth table"}
                       : Statement{is_valid(denied), "no values meet it"};
  }
  if (!answer.value.is_list() || answer.value.size() != q.names.size()) return std::nullopt;
  Exprs cases = {q.formula};  // Either it holds, or some name has another value.
  for (size_t i = 0; i < q.names.size(); ++i) {
    const Expr& x = q.names[i];
    if (!answer.value[i].is_call("=") || answer.value[i][0] != x) return std::nullopt;
    const Expr& value = answer.value[i][1];
    if (is_truth_name(q, x)) {
      if (value != boolean(true) && value != boolean(false)) return std::nullopt;
      cases.push_back(value == boolean(true) ? call("not", {is_true_name(x)}) : is_true_name(x));
    } else {
      if (!is_scalar(value) || value.has_symbols() || !has_facts_of(value, x)) return std::nullopt;
      cases.push_back(call("not", {is_so(equation(x, value))}));
    }
  }
  const Expr holds_there = call("or", cases);
  return Statement{is_by_table ? is_tautology(holds_there) : is_valid(holds_there), "it holds for these values"};
}

}  // namespace reckon
