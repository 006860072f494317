#include "math/language/solutions.h"

#include "math/term/transformed.h"
#include "math/term/walk.h"

namespace reckon {

bool is_solution(const Expr& e) {
  if (!e.is_call("=") || !is_scalar(e[0]) || !is_scalar(e[1])) return false;
  const bool is_function = e[0].is(Kind::call) && e[0].head() == Head() && e[0].size() == 1 &&
                           (e[0][0].is(Kind::symbol) || e[1].is(Kind::decimal));  // ndsolve gives y(2) = 0.135.
  return (e[0].is(Kind::symbol) || is_function || is_transformed(e[0])) && !contains(e[1], e[0]);
}

Expr as_numbers(const Expr& e) {
  if (!e.has_symbols() && !e.has_decimals()) return e;
  return e.is_list() ? map_args(e, as_numbers) : is_solution(e) ? e[1] : e;
}

bool looks_named(const Expr& raw) { return raw.is_call(":=") || (raw.is_call("=") && raw[0].is(Kind::symbol)); }

}  // namespace reckon
