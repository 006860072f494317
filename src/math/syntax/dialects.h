// What the reader asks about names. One of another system means what the table of spellings says, or is refused.
#pragma once

#include "math/term/expr.h"

namespace reckon {

bool is_module_name(std::string_view name);  // Then a point and the next word are part of the name, as in np.sinc.

// `wolfram`: the call was written with square brackets.
std::string own_name(std::string_view name, bool wolfram);
// `before`: the arguments so far. In series(1/n, n=inf), n is the variable and not SymPy's order.
std::string own_parameter_name(const std::string& op, const std::string& name, const Exprs& before);
inline Expr raw_call(std::string name, Exprs args) { return Expr::raw(Kind::call, std::move(args), std::move(name)); }
Expr symbol_named(const std::string& written);
Expr make_call(const std::string& written, Exprs args, bool wolfram);  // Gives a raw tree.

std::string_view long_distribution_name(std::string_view name);  // student_t for t. Any other name stays.

bool is_foreign_form(std::string_view name);     // Not in the catalog, but make_call rewrites it into what is.
bool is_prefix_function(std::string_view name);  // May be written without brackets, as in sin x.

}  // namespace reckon
