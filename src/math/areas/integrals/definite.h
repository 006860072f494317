// Definite integrals: closed forms by several methods, and their test.
#pragma once

#include "math/areas/integrals/cases.h"
#include "math/areas/integrals/zeros.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/check.h"

namespace reckon {

struct Integral {
  Expr f;
  Expr x;
  Expr low;
  Expr high;

  Exprs parameters() const { return symbols_except(list({f, low, high}), x); }
  OpenRange range() const { return {x, low, high}; }
};

bool is_proper(const Integral& integral);  // It has no parameters, and is holomorphic on its finite range.
bool is_reversed(const Integral& integral, const Scope& scope);
Integral reversed(const Integral& integral);  // With the same value.
// Between bounds that are not real, the path is the straight one.
Integral along_real_line(const Integral& integral);
// Cut wherever the integrand may change form. If not every such place was found, its formula is kept whole.
std::vector<Integral> smooth_pieces(const Integral& whole, const Scope& scope);

using ExactMethod = std::function<std::optional<Evaluated>(const Integral&, CasePremises&)>;
// For a question that is the list of the integrand and the bounds.
decltype(CaseWork::derive) on_integral(const Expr& x, ExactMethod method);

// Each of these gives a finite value, and only where it has derived that the integral converges.
using FiniteMethod = std::optional<Expr>(const Integral& integral, CasePremises& premises);
FiniteMethod by_mellin_transforms;  // Over (0, inf).
FiniteMethod by_euler_integrals;    // The same, after a change of variable.
FiniteMethod by_mellin_products;    // The same, for products of two functions. The value may hold hyper.
FiniteMethod by_gaussian_integral;
FiniteMethod by_residues;
FiniteMethod by_laplace_rules;
FiniteMethod by_cosine_series;
FiniteMethod by_clausen_function;
FiniteMethod by_periods;
FiniteMethod by_folding;
FiniteMethod by_parts_of_definite;
FiniteMethod by_linearity;
FiniteMethod finite_value;  // By the quick ones, for a method that reduces one integral to another.

// Powers and logarithms of products are split, as far as their factors are positive on the range.
Expr with_split_powers(const Expr& f, const OpenRange& range, const Scope& scope);
// Of above/below at one of the roots of the polynomial `below`, where `above` is entire.
Expr residue_at(const Expr& above, const Expr& below, const std::vector<Root>& poles, const Root& pole, const Expr& x);

// The scope holds the value's conditions.
Check check_definite(const Integral& integral, const Expr& value, const Scope& scope);
// Off the middle, where a symmetric integrand often has its one bad point.
Expr place_to_cut(const Expr& low, const Expr& high);
Check check_no_value(const Integral& integral, const Scope& scope);

}  // namespace reckon
