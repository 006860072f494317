// Puts a problem to the averager, and settles what its formula needs in order to have a value.
#include "math/areas/distributions/random_values.h"

#include "math/areas/distributions/averager.h"
#include "math/areas/distributions/mean_tests.h"
#include "math/areas/distributions/parameters.h"
#include "math/areas/distributions/presentation.h"
#include "math/areas/solving/inequality.h"

#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon::chance {
namespace {

// With each comparison false where it has no real value, as in `solve`.
Expr where_defined(Expr condition, const Problem& problem) {
  if (problem.on_variables.empty()) return condition;
  for (const Variable& x : problem.variables) condition = where_real(condition, x.symbol);
  return condition;
}

Expr random_value(const Problem& problem) {
  return is_condition(problem.body) ? where(where_defined(problem.body, problem)) : problem.body;
}

// Each comparison as one of a difference with 0, so that like outcomes look alike.
Expr in_differences(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!is_relation(part)) return part;
    if (!is_scalar(part[0]) || !is_scalar(part[1])) fail(Fault::bad_input, "Compare numbers or formulas, not lists.");
    const auto is_complex = [](const Expr& s) {
      return s == imaginary_unit() || (s.is(Kind::symbol) && !s.known(kReal));
    };
    if (any_part(part, is_complex)) fail(Fault::bad_input, "Compare real values. Take re, im or abs of a complex one.");
    const std::optional<bool> known = decide(part);
    return known ? boolean(*known) : relation(part.name(), part[0] - part[1], 0);
  });
}

// The symbols that a discrete variable is said to equal. As for pdf, the answer is for their whole values.
Exprs whole_parameters(const Problem& problem) {
  Exprs conditions;
  for (const Expr& e :
       parts_where(list({problem.body, problem.given}), [](const Expr& part) { return part.is_among("= !="); })) {
    for (const size_t side : {0, 1}) {
      const Expr& s = e[side];
      if (s.is(Kind::symbol) && !s.known(kInteger) && !depends_on(s, problem.variables) &&
          e[1 - side].known(kInteger) && depends_on(e[1 - side], problem.variables))
        conditions.push_back(equation(call("floor", {s}), s));
    }
  }
  return conditions;
}

class Solver {
 public:
  Solver(const Problem& problem, const Question& q)
      : problem_(problem),
        whole_(whole_parameters(problem)),
        facts_(q.scope.assuming(problem.requirements).assuming(whole_).assumptions),
        scope_(q.scope.assuming(problem.requirements)
                   .assuming(problem.grounds.hypotheses.with({Role::stated, Role::tacit}))),
        variables_(problem.variables),
        given_(where_defined(problem.given, problem)),
        averager_(q, scope_) {
    for (Variable& x : variables_) x.law = Distribution(facts_.shown_in(x.law.written()), q.scope);
  }

  Candidate answer() {
    Remarks remarks;
    for (const Hypothesis& needed : problem_.on_variables) {
      if (is_almost_sure(needed.condition)) continue;
      const std::string text = quote(substitute(needed.condition, problem_.names));
      if (needed.role <= Role::tacit)
        fail(Fault::unable, "An op inside needs {}, which may fail. Write that part with comparisons.", text);
      if (is_condition(problem_.body)) {
        remarks.note(fmt::format(
            "A comparison has a real value only if {}. Elsewhere neither it nor its opposite holds.", text));
        continue;
      }
      Candidate none =
          Candidate::no_value(fmt::format("It has a real value only if {0}, which may fail. Add given=({0}).", text));
      none.witnesses = {needed.condition};
      none.tacit_conditions = problem_.requirements;
      return none;
    }
    Candidate answer = conditional_mean();
    answer.remarks = remarks;
    answer.tacit_conditions = problem_.requirements;
    return answer;
  }

 private:
  Expr mean(const Expr& f) { return averager_.mean(in_differences(facts_.shown_in(where(given_, f))), variables_); }

  bool is_almost_sure(const Expr& condition) {
    return decide(condition) == true || mean(where(call("not", {condition}))) == 0;
  }

  Candidate conditional_mean() {
    const Expr whole = mean(1);
    if (whole == 0)
      fail(Fault::bad_input, "'given' has probability 0. To fix a continuous variable, put its value in its place.");
    const Expr part = mean(random_value(problem_));
    if (part == no_mean())
      return Candidate::no_value("It has no mean: the means of its positive and its negative part are both infinite.");
    Exprs conditions = without_implied(averager_.conditions(), scope_);
    const std::optional<Quotient> quotient = presented_quotient(part, whole, scope_.assuming(conditions));
    if (!quotient) fail(Fault::unable, "'given' may have probability 0. Say more of the parameters with 'assume'.");
    conditions.insert(conditions.end(), quotient->conditions.begin(), quotient->conditions.end());
    const Scope known = scope_.assuming(conditions);
    const Expr& value = quotient->value;
    if (!value.is_call("piecewise"))
      std::ranges::copy(conditions_to_divide(value, problem_.body, known), std::back_inserter(conditions));
    Candidate answer(facts_.hidden_in(value));
    answer.conditions = facts_.hidden_in(list(conditions)).args();
    answer.conditions.insert(answer.conditions.end(), whole_.begin(), whole_.end());
    return answer;
  }

  const Problem& problem_;
  Exprs whole_;
  RequiredFacts facts_;
  Scope scope_;
  Variables variables_;
  Expr given_;
  Averager averager_;
};

}  // namespace

Candidate find_mean_of(const Problem& problem, const Question& q) {
  if (!is_scalar(problem.body) && !is_condition(problem.body))
    fail(Fault::bad_input, "Give one formula or condition, not {}. For several, make a list of calls.",
         quote(substitute(problem.body, problem.names)));
  q.rest_on(problem.grounds);
  return Solver(problem, q).answer();
}

Check test_mean_of(const Problem& problem, const Question& q, const Candidate& answer) {
  const Resolver resolve = [&q](const Expr& e) { return q.resolve(e).value; };
  const Scope scope = q.scope.assuming(problem.grounds.hypotheses.with({Role::stated, Role::tacit}));
  MeanClaim claim{random_value(problem), problem.variables, answer.has_value() ? canonical(answer.value) : no_mean(),
                  where_defined(problem.given, problem)};
  if (answer.has_value() || answer.witnesses.empty()) return test_mean(claim, answer, scope, resolve);
  // The witness is what the formula needs in order to have a value. That it fails with probability 0 must be refuted.
  const Expr& needed = answer.witnesses[0];
  if (std::ranges::count(problem.on_variables.with({Role::defined, Role::real}), needed) == 0) return refuted();
  claim.f = where(call("not", {needed}));
  claim.value = 0;
  return tested_if(test_mean(claim, answer, scope, resolve).refuted(),
                   "what it needs fails with a positive probability");
}

}  // namespace reckon::chance
