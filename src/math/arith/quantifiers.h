// The quantifier in a formula, for the kernel and for z3.h. "There is an x" is "not for all x, not".
//
// Z3 decides a formula that has one by `cells` if all of its symbols are real, and by `simplex` if all are whole and it
// is linear in them. It is told no facts of a bound symbol but which of the two it is.
#pragma once

#include "math/term/expr.h"

namespace reckon {

inline Expr for_all(const Exprs& variables, const Expr& body) { return predicate("for all", {list(variables), body}); }
inline bool is_for_all(const Expr& e) { return e.is_named("?for all") && e.size() == 2 && e[0].is_list(); }

}  // namespace reckon
