// What it means to have minimised a function. The variables range over what their facts and the constraints allow.
// Hypotheses that speak of a variable are not used, so the constraints must say all that is asked of it.
#pragma once

#include "math/kernel/rule.h"

namespace reckon {

// The place meets the constraints, f has the value there, and nowhere a lower one. The last goal that it leaves is that
// bound, with the constraints as its first hypotheses.
Expr is_least_value(const Expr& f, const Exprs& variables, const Exprs& constraints, const Exprs& place,
                    const Expr& value);

// f tends to the value, which may be -inf, on a way towards the place, and stays above it everywhere. The certificate
// is a symbol t and the way, as a ratio of polynomials in t for each variable. It is followed as t grows through the
// whole numbers. For a finite value, the one goal that it leaves is the strict bound.
Expr is_infimum(const Expr& f, const Exprs& variables, const Exprs& constraints, const Exprs& place, const Expr& value);

Expr has_no_point(const Exprs& variables, const Exprs& constraints);  // It leaves that some constraint fails.

// log(u) <= log(v) + u/v - 1, with log(v) taken factor by factor. The rule `tangent of log` has u and v as certificate.
Expr tangent_of_logarithm(const Expr& u, const Expr& v);

Exprs sign_conditions(const Expr& variable);  // What its facts say, but for being whole.
// As t grows through the whole numbers, of a ratio of polynomials in t, which may hold abs, min, max, floor, ceil and
// mod. Fails with `unable` for another term.
Expr limit_of_ratio(const Expr& e, const Expr& t);

// The rule `linear duality` refutes the hypotheses together with the negated goal, which a LinearSystem reads in that
// order. Its certificate is a tree, with each node before its children:
//   an inequality        has the children in which it holds and in which it fails;
//   a number             is the place of a choice, and has a child for each of its cases;
//   [places, weights]    is a leaf. The rows in those places, times those whole weights, add up to a contradiction.
// The places -1, -2, ... are the rows that the nodes above have added, from the root down.
Reduction by_linear_duality(const Goal& goal, const Exprs& certificate);

std::vector<Rule> optimum_rules();

}  // namespace reckon
