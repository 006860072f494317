#include "math/term/domain.h"

#include "math/term/algebra.h"

namespace reckon {

Exprs real_domain(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].is_number() && !e[1].is_integer() ? Exprs{relation(">=", e[0], 0)} : Exprs();
  if (e.is_call("log") && e.size() == 2) return {relation(">", e[0], 0), relation(">", e[1], 0)};
  if (!e.is(Kind::call) || e.size() != 1) return {};
  const auto among = [&e](const Heads& heads) { return e.is_among(heads); };
  const Expr& u = e[0];
  if (among("sqrt")) return {relation(">=", u, 0)};
  if (among("log")) return {relation(">", u, 0)};
  if (among("asin acos")) return {relation(">=", u, -1), relation("<=", u, 1)};
  if (among("atanh")) return {relation(">", u, -1), relation("<", u, 1)};
  if (among("acosh")) return {relation(">=", u, 1)};
  if (among("asec acsc")) return {relation(">=", abs(u), 1)};
  if (among("tan sec")) return {relation("!=", cos(u), 0)};
  if (among("cot csc")) return {relation("!=", sin(u), 0)};
  if (among("coth csch")) return {relation("!=", u, 0)};
  return {};
}

}  // namespace reckon
