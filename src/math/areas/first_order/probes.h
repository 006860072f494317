// Values at a few fixed points, with each symbol positive. They only steer the search, and cost far less than algebra.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon::first_order {

bool seems_zero(const Expr& e);
bool seems_nowhere_zero(const Expr& e);

// Functions of x and y, of which some combination with constant weights may be 0.
struct Ansatz {
  Exprs columns;
  Substitution definitions;  // Of symbols that stand for long parts, which are then evaluated once at each point.
  Expr x;
  Expr y;
};
// Offers `use` the weights by which each column in turn depends on those before it, until it gives something.
using UseOfWeights = std::function<std::optional<Expr>(const Exprs& weights)>;
std::optional<Expr> from_dependence(const Ansatz& ansatz, const Scope& scope, const UseOfWeights& use);

Expr combination(const Exprs& weights, const Exprs& items);

}  // namespace reckon::first_order
