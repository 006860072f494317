// Turns a call of a foreign name into our language, by the first of its spellings that fits the arguments.
#pragma once

#include "math/syntax/spellings.h"
#include "math/term/expr.h"

namespace reckon {

// Gives a raw tree. Fails with bad_input if none fits. `square`: the call was written with square brackets.
Expr foreign_call(const std::string& name, SpellingRows spellings, const Exprs& args, bool square);
// Nothing if none fits. One that fits and is a refusal still fails.
std::optional<Expr> foreign_call_if_listed(const std::string& name, SpellingRows spellings, const Exprs& args);
Expr foreign_constant(const Spelling& spelling);
std::string callee_of(const Spelling& spelling);  // Of the one call that it means, or "".

// The value of plain arithmetic on numbers, such as -5/2 or 10^9 + 7.
std::optional<Expr> written_number(const Expr& raw);

}  // namespace reckon
