// Searching and rewriting trees. None of these looks inside root_of, whose variable is bound.
#pragma once

#include "math/term/algebra.h"

namespace reckon {

using Predicate = std::function<bool(const Expr&)>;
using Substitution = std::map<Expr, Expr>;

bool contains(const Expr& e, const Expr& part);
bool any_part(const Expr& e, const Predicate& wanted);
bool has_call(const Expr& e, const Heads& heads);
Exprs parts_where(const Expr& e, const Predicate& wanted);  // Distinct, inner ones first.
Exprs symbols_of(const Expr& e);                            // Sorted by name.
Exprs symbols_except(const Expr& e, const Expr& x);

Expr rebuild(const Expr& e, Exprs args);  // The canonical node of the same kind on other arguments.
Expr canonical(const Expr& e);
Expr map_args(const Expr& e, const std::function<Expr(const Expr&)>& change);
Expr map_scalars(const Expr& e, const std::function<Expr(const Expr&)>& change);  // Through lists and conditions.
Expr rewrite_up(const Expr& e, const std::function<Expr(const Expr&)>& change);   // Arguments before their node.
// Replaces the outermost parts for which `change` gives something.
Expr rewrite_down(const Expr& e, const std::function<std::optional<Expr>(const Expr&)>& change);
Expr substitute(const Expr& e, const Substitution& values);  // All at once.
Expr substitute(const Expr& e, const Expr& part, const Expr& value);

// The factors of a product that are free of x, and those that are not.
std::pair<Expr, Expr> split_free_factor(const Expr& e, const Expr& x);

template <typename Function>
Exprs mapped(const Exprs& items, Function&& change) {
  Exprs changed;
  changed.reserve(items.size());
  for (const Expr& item : items) changed.push_back(change(item));
  return changed;
}

}  // namespace reckon
