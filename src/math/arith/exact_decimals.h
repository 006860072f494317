// Fractions whose decimals end.
#pragma once

#include "math/term/walk.h"

namespace reckon {

inline bool terminates(const Rational& value) {
  Integer rest = value.get_den() >> mpz_scan1(value.get_den_mpz_t(), 0);
  mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), Integer(5).get_mpz_t());
  return rest == 1;
}

// For printing: each fraction as a decimal, where that is exact. Exponents stay fractions.
inline Expr with_exact_decimals(const Expr& e) {
  if (e.is_number()) return !e.is_integer() && terminates(e.value()) ? Expr::decimal(e.value(), 0, 0) : e;
  if (e.size() == 0 || e.is_call("root_of")) return e;
  Exprs args = mapped(e.args(), with_exact_decimals);
  if (e.is(Kind::pow) && e[1].is_number() && !e.is_exp()) args[1] = e[1];
  return e.is_raw() ? Expr::raw(e.kind(), args, e.name()) : Expr::node(e.kind(), args, e.name());
}

}  // namespace reckon
