// A claim with logic in it. Each of its conditions is true or false at every point: it is false where one of its terms
// has no value, and an ordering is false where a side is not real. So negation is exact.
#pragma once

#include "math/areas/claims/single_claim.h"

namespace reckon {

struct Proposition {
  enum class Form : std::uint8_t { condition, negation, all, any, same, for_all };

  Form form = Form::condition;
  std::vector<Proposition> parts = {};
  Expr written = {};     // Of a condition or a quantifier.
  Exprs variables = {};  // Of a quantifier.

  // The rest is of a condition.
  Expr condition = boolean(true);
  Exprs guards = {};  // That its terms have values.
  Grounds grounds = {};
  bool is_truth_value = false;  // A name p that is true or false. Its condition is p > 0.
};
using Propositions = std::vector<Proposition>;

inline Proposition as_proposition(const Expr& condition) { return {.written = condition, .condition = condition}; }
inline Proposition denial(Proposition p) { return {Proposition::Form::negation, {std::move(p)}}; }
inline Proposition all_of(Propositions parts) { return {Proposition::Form::all, std::move(parts)}; }
inline Proposition one_of(Propositions parts) { return {Proposition::Form::any, std::move(parts)}; }

bool is_quantified(const Expr& raw);
bool is_logical(const Expr& raw);  // At its top it is a connective or a quantifier.
// Whether the written claim has a negation, a connective that hides one, a quantifier or a truth value.
bool has_logic(const Expr& raw);

// What is assumed of a bound name is the range of its quantifier. It leaves the scope, unless the name is also free.
Proposition read_proposition(ClaimSite& site, const Expr& raw);

Propositions conditions_in(const Proposition& p);
Exprs free_symbols(const Proposition& p);
Exprs truth_values_in(const Proposition& p);
// Fails with `unable` if the values are outside the conditions of a result that it uses.
Proposition with_values(const ClaimSite& site, const Proposition& p, const Substitution& values);
Proposition with_bound_names_apart(const ClaimSite& site, Proposition quantifier, const Exprs& taken);
Expr as_formula(const Proposition& p);  // As kernel/formulas.h has them.

}  // namespace reckon
