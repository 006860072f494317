// Rules for one equation or inequality that need no certificate, and what keeps an identity from being empty.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Each factor that `answer` divides by is one that `question` divides by, holds one of the `variables`, or is not 0.
// An identity says nothing where a side has no value, so this is what makes a dropped condition a gap in the proof.
Expr divides_safely(const Expr& answer, const Expr& question, const Exprs& variables);

Expr is_finite_value(const Expr& constant);  // It has a value, and not an infinite one.
// The statement holds with no hypothesis. Under hypotheses that cannot all hold, anything else would follow.
Expr outright(const Expr& statement);

}  // namespace reckon
