// Independent random variables. The methods and tests of probability and expectation have a namespace of their own.
#pragma once

#include "math/areas/distributions/distribution.h"

namespace reckon::chance {

struct Variable {
  explicit Variable(Distribution distribution);  // With a fresh symbol, whose facts hold almost surely.

  Expr symbol;
  Distribution law;
};
using Variables = std::vector<Variable>;

bool depends_on(const Expr& e, const Variables& variables);
Variables occurring_in(const Expr& e, const Variables& variables);

// The part of a product that is constant, and its other factors in groups that share no variable.
std::pair<Expr, Exprs> independent_factors(const Expr& product, const Variables& variables);

// If there are finitely many, and the parameters tell how many.
std::optional<long> count_of_values(const Distribution& d);

inline Expr where(const Expr& condition, const Expr& value = 1) { return call("piecewise", {condition, value, 0}); }

// A mean is a value, inf, -inf or this: both the positive and the negative part have an infinite mean.
inline Expr no_mean() { return Expr::text("no mean"); }
inline bool is_finite(const Expr& mean) { return !mean.is(Kind::text) && !mean.has_infinity(); }
Expr sum_of_means(const Exprs& means);

}  // namespace reckon::chance
