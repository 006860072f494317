// Runs a derivation in each case of its parameters, and joins the cases into one answer with its conditions.
#pragma once

#include "math/areas/integrals/premises.h"
#include "math/language/op.h"
#include "math/term/effort.h"

namespace reckon {

struct Evaluated {
  Evaluated(Expr value, Exprs certificate = {}) : value(std::move(value)), certificate(std::move(certificate)) {}

  Expr value;  // It may be inf or -inf, or a text that says why there is none.
  Exprs certificate;
};

struct CaseWork {
  // It is given the question with the signs of the case as facts of its symbols, or with a value for a parameter.
  std::function<std::optional<Evaluated>(const Expr& question, CasePremises& premises)> derive;
  // For a special value of a parameter, which may change the question into one of another kind.
  std::function<std::optional<Evaluated>(const Expr& question, CasePremises& premises)> otherwise = nullptr;
  Exprs variables;                 // The other symbols are parameters.
  std::optional<Expr> large = {};  // As for CasePremises.
  bool keeps_infinities = false;   // Else they are an answer only if no case has another.
  bool takes_parameters_as_positive = false;
};

// Where the cases differ the value is a piecewise. A whole number at which the general formula fails gets a branch too.
std::optional<Candidate> in_all_cases(const Expr& question, const CaseWork& work, const Scope& scope);
// The same, as an attempt.
std::optional<Candidate> attempt_in_all_cases(Effort effort, const Expr& question, const CaseWork& work,
                                              const Scope& scope);

// For a formula that may change at some value of a variable, which is no parameter. It has a branch for each side.
std::optional<Expr> on_each_side(const Expr& variable, CasePremises& premises,
                                 const std::function<std::optional<Expr>(CasePremises&)>& derive);

}  // namespace reckon
