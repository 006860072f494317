// The rates above -1 at which flows of money are worth nothing.
#pragma once

#include "math/language/op.h"

namespace reckon {

// The one that is nearest to the guess, with any others in a note. Its witnesses are a rate on each side of it.
Candidate yield_of(const Exprs& flows, const Expr& guess, const Scope& scope);

// `value_at` gives what the flows are worth at a rate.
std::optional<Statement> is_yield(const Exprs& flows, const std::function<Expr(const Expr&)>& value_at,
                                  const Candidate& answer);

}  // namespace reckon
