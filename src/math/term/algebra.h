// The canonical constructors. They fail with `undefined` for 1/0 or inf - inf, and `too_large` for a huge power.
#pragma once

#include "math/term/expr.h"

namespace reckon {

constexpr size_t kMaxNumberBits = 33'300'000;  // Ten million digits.

Expr add(const Exprs& terms);
Expr mul(const Exprs& factors);
Expr pow(const Expr& base, const Expr& exponent);
Expr call(std::string_view name, Exprs args);  // Applies the function's special values and symmetries.

inline Expr operator+(const Expr& a, const Expr& b) { return add({a, b}); }
inline Expr operator*(const Expr& a, const Expr& b) { return mul({a, b}); }
inline Expr operator-(const Expr& a) { return mul({-1, a}); }
inline Expr operator-(const Expr& a, const Expr& b) { return add({a, -b}); }
inline Expr operator/(const Expr& a, const Expr& b) { return mul({a, pow(b, -1)}); }
inline Expr sqrt(const Expr& x) { return pow(x, rational(1, 2)); }
inline Expr exp(const Expr& x) { return pow(euler_e(), x); }
inline Expr log(const Expr& x) { return call("log", {x}); }
inline Expr abs(const Expr& x) { return call("abs", {x}); }
inline Expr sin(const Expr& x) { return call("sin", {x}); }
inline Expr cos(const Expr& x) { return call("cos", {x}); }
inline Expr relation(std::string_view head, const Expr& a, const Expr& b) { return call(head, {a, b}); }
inline Expr equation(const Expr& a, const Expr& b) { return relation("=", a, b); }

// Views that treat any expression as a sum, a product or a power.
Exprs terms_of(const Expr& e);
Exprs factors_of(const Expr& e);
inline Exprs conjuncts_of(const Expr& e) { return e.is_call("and") ? e.args() : Exprs{e}; }
std::pair<Expr, Expr> base_and_exponent(const Expr& e);
std::pair<Rational, Expr> split_coefficient(const Expr& e);  // 3*x/2 is 3/2 and x.
bool looks_negative(const Expr& e);                          // True of exactly one of e and -e, unless e is 0.

Integer floor_of(const Rational& value);
size_t bits_of(const Rational& value);
// Prime powers found by trial division, then the rest as a perfect power. The number is positive.
std::vector<std::pair<Integer, long>> small_factors(Integer number);

}  // namespace reckon
