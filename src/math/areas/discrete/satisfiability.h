// Values for which a claim holds, or that there are none.
#pragma once

#include "math/areas/claims/proposition.h"

namespace reckon {

struct Satisfiability : Question {
  explicit Satisfiability(Call& call);
  Expr claim = required("claim", takes::held);

  // The claim and the assumptions, as kernel/formulas.h has them. A truth value p is true where p > 0.
  Expr formula;
  Exprs names;
  Exprs truth_values;
  Grounds grounds;  // Of the results that the claim uses.
};

std::optional<Candidate> satisfy_by_table(const Satisfiability& q);
std::optional<Candidate> satisfy_by_z3(const Satisfiability& q);
std::optional<Statement> settles_satisfiability(const Satisfiability& q, const Candidate& answer);

}  // namespace reckon
