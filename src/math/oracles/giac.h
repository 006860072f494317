// The one way to Giac. Users' names never reach it, no text is parsed, and each question has a context of its own.
// Whatever it says is a proposal, to be checked.
//
// Giac runs only in forks. It keeps a random generator and tables of algebraic numbers outside its contexts, where they
// would carry over from one question to the next, and it crashes on some questions.
#pragma once

#include "math/term/effort.h"
#include "math/term/expr.h"

namespace reckon {

// Calls one Giac function with this much effort. Functions that Giac lacks are hidden behind
// symbols, unless they hold one of the `variables`. Gives nothing if Giac fails or answers in terms that we lack.
//
// "No value" comes back as the constant `undefined`, Giac's order term as the call order_size, and constants of
// integration as symbols named c_0, c_1.
std::optional<Expr> ask_giac(Effort effort, const std::string& function, const Exprs& args, const Exprs& variables);

}  // namespace reckon
