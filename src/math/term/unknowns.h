// Unknown functions, as f(x), and indexed names, as x_(k + 1): calls of names that the engine does not know. They are
// real at real arguments, and a function is smooth. The name of a derivative has a prime for each order, and with
// several arguments the place of one after each prime: f'0'1 is the mixed partial of f(x, y).
#pragma once

#include <string_view>
#include "math/term/walk.h"

namespace reckon {

void reserve_name(std::string_view name);  // Of an op, whose call may wait in a term for numbers.

bool is_unknown(const Expr& e);
bool is_indexed_name(const Expr& e);
bool is_partial_derivative(const Expr& e);
std::string unknown_name(const Expr& use);            // f, of f''(0).
std::vector<size_t> derived_places(const Expr& use);  // Of the arguments by which it is differentiated, in order.
Expr derivative_by_place(const Expr& use, size_t place);

// An unknown, or a sum or product that has stayed one. Nothing is known of its value but its facts.
bool is_opaque(const Expr& e);
inline bool has_opaque_part(const Expr& e) { return any_part(e, is_opaque); }

std::optional<Expr> member_symbol(std::string_view family, const Exprs& indices);  // x_1, for x_ at 1.
// The other way, as a call that is left as it is. An index may also be a letter, as in x_n.
std::optional<Expr> as_member(const Expr& symbol);
bool uses_family_of(const Expr& e, const Expr& symbol);  // As x_(k + 1) or sum(x_i, i, 1, n) does for x_1.

// Puts symbols in place of opaque terms, the same one for each use. Each is named as its term prints, for messages.
class Placeholders {
 public:
  // The outermost ones that hold none of the variables.
  Expr hide(const Expr& e, const Exprs& variables = {});
  Expr restore(const Expr& e) const;  // A raw form keeps its shape.

 private:
  Substitution symbols_;
  Substitution terms_;
};

}  // namespace reckon
