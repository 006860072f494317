// What dsolve and rsolve are asked: equations in unknown functions of one variable, and conditions at single points.
#pragma once

#include "math/areas/function_equations/differential.h"
#include "math/language/op.h"

namespace reckon {

struct FunctionProblem {
  // A recurrence is `stepwise`. Its equation is then shifted so that the earliest term is the one at x.
  FunctionProblem(const Expr& given, Exprs functions, bool stepwise);

  Exprs uses_in(const Expr& e) const;    // Such as y(x), y''(0) and a(n + 1).
  long index_of(const Expr& use) const;  // Which derivative or which step it is, for a use in an equation.
  long order_of(const Expr& function) const;
  long order() const;                                       // How many constants a general solution has.
  bool is_linear() const;                                   // In the conditions too.
  std::optional<Expr> start() const;                        // The first place of the conditions.
  Expr first_index() const { return start().value_or(1); }  // From which a recurrence is solved.
  Exprs places() const;                                     // Of the conditions, each once.
  FunctionEquation single() const;

  // A solution is a formula for each function.
  Exprs rows_of(const Exprs& solution) const;
  Expr with_solution(const Expr& e, const Exprs& solution) const;
  Expr as_answer(const std::vector<Exprs>& solutions) const;
  std::vector<Exprs> solutions_in(const Expr& answer) const;  // None if it has not that form.
  Exprs constants_in(const Exprs& solution) const;
  // The values that fix a solution: its derivatives below the order, or its first terms.
  Exprs state_of(const Exprs& solution) const;
  bool may_step(const Exprs& solution) const;  // Inside the interval on which it is claimed, to judge by its shape.

  Exprs functions;
  Expr x;
  bool stepwise;
  long shift = 0;   // The earliest term was written at x + shift.
  Exprs equations;  // Each is 0.
  Exprs conditions;
  Exprs constants;  // The names that are free for them.
};

struct DifferentialEquation : Question {
  using Question::Question;
  Expr equations = required("equations", takes::any);
  Exprs functions = required("function", takes::functions);

  FunctionProblem problem() const { return {equations, functions, false}; }
};

struct Recurrence : Question {
  using Question::Question;
  Expr equations = required("equations", takes::any);
  Exprs functions =
      required("function", takes::functions,
               {.facts = [](Facts assumed, const Arguments&) { return assumed | kInteger; }, .usual_variable = "n"});

  FunctionProblem problem() const { return {equations, functions, true}; }
};

// Methods. A candidate's witnesses are the general solution from which it was fitted.
using Solver = std::function<Exprs(const FunctionEquation&, const Scope&)>;
std::optional<Candidate> dsolve_at_rest(const DifferentialEquation& q);
std::optional<Candidate> dsolve_by(Solver solver, const DifferentialEquation& q);
std::optional<Candidate> dsolve_for_positive_parameters(Solver solver, const DifferentialEquation& q);
std::optional<Candidate> dsolve_system(const DifferentialEquation& q);
std::optional<Candidate> rsolve(const Recurrence& q);
// Of a nonlinear equation, whose answer is not shown to hold each solution.
void mark_as_partial(Candidate& answer, const FunctionProblem& problem);

// Fails if the start is outside what is assumed, or outside what an inner op's result needs.
void require_allowed_start(const FunctionProblem& problem, const Question& q);
// Values for x and for those derivatives below the order that the conditions give, if they are all at one place.
Substitution starting_state(const FunctionProblem& problem, const FunctionEquation& equation);
// With the form that abs(y) and its kin have next to the start.
FunctionEquation on_starting_branch(const FunctionProblem& problem, FunctionEquation equation, const Scope& scope);
// False says nothing. The `divisors` are those of the input as written, which may have cancelled.
bool has_one_solution(const FunctionProblem& problem, const Exprs& divisors, const Scope& scope);

struct Reach {
  std::optional<Expr> gap;  // The first index at which the recurrence has no value, or does not fix the next term.
  bool is_known = true;     // Else there may be another such index.
};
Reach reach_of_recurrence(const FunctionProblem& problem, const Exprs& divisors, const Scope& scope);

// That the derivatives of some terms by some constants have this rank.
struct RankClaim {
  Exprs terms;
  Exprs constants;
  long rank;
};
// What makes one of the solutions in an answer no special case. Nothing if it plainly is one. A singular solution of
// a nonlinear equation may stand beside a general one. `general` must solve the equations too, if it is not empty.
struct Generality {
  std::vector<RankClaim> ranks;
  Exprs general;
};
std::optional<Generality> generality_of(const FunctionProblem& problem, const Exprs& solution, const Candidate& answer);
Exprs variables_of(const FunctionProblem& problem, const RankClaim& claim);
// As the kernel's certificate, found by elimination on enclosures at sample values.
std::optional<Exprs> nonzero_minor(const FunctionProblem& problem, const RankClaim& claim, const Scope& scope);

// What the parameters must avoid, for a general solution to stay general and for the answer to have a value.
Exprs generic_conditions(const FunctionProblem& problem, const Expr& answer, const Exprs& divisors, const Scope& scope);
bool is_assumed(const Expr& condition, const Scope& scope);  // It follows from 'assume', and so goes without saying.
Check check_solution(const FunctionProblem& problem, const Exprs& solution, const Scope& scope);  // By putting it in.
// Of what is left of an equation: it is seen not to be 0 everywhere, or has a branch past which it need not be.
bool vanishes_only_in_part(const Expr& residue, const Expr& x, const Scope& scope);
// Its conditions bound the interval, on which `state` must not jump. Nothing if the critical points cannot be listed.
std::optional<Check> check_by_stretches(const FunctionProblem& problem, const Exprs& residues, const Exprs& state,
                                        const Scope& scope);
// Bessel's functions do not count: they keep their recurrences on each branch.
bool may_change_branch(const Expr& e, const Expr& x);
// Whether it takes a logarithm or a root of something complex, which may cross the cut where nothing vanishes.
bool may_cross_cut(const Expr& e);
Check test_solutions(const FunctionProblem& problem, const Candidate& answer, const Scope& scope);

}  // namespace reckon
