// Euclid's algorithm on pseudo-remainders, one unknown after another. It never divides, so each remainder is
// a polynomial combination of the equations, whatever the parameters are.
#include "math/areas/solving/eliminant.h"

#include <algorithm>
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

Exprs coefficients_in(const Eliminant& e, const Expr& x) { return coefficients(e.polynomial, x).value_or(Exprs()); }

// Cancels the leading term of `high` in x.
Eliminant reduced_once(const Eliminant& high, const Eliminant& low, const Expr& x) {
  const Exprs a = coefficients_in(high, x);
  const Exprs b = coefficients_in(low, x);
  const auto [above, below] = numerator_and_denominator(a.back() / b.back());
  const Expr shift = above * pow(x, std::ssize(a) - std::ssize(b));
  const Expr scale = below;
  Eliminant rest{expand(scale * high.polynomial - shift * low.polynomial), {}};
  for (size_t i = 0; i < high.cofactors.size(); ++i)
    rest.cofactors.push_back(expand(scale * high.cofactors[i] - shift * low.cofactors[i]));
  return rest;
}

}  // namespace

std::optional<Eliminant> find_eliminant(const Exprs& equations, const Exprs& unknowns, long most_left) {
  std::vector<Eliminant> rows;
  for (size_t i = 0; i < equations.size(); ++i) {
    const auto [above, below] = numerator_and_denominator(equations[i]);
    if (!std::ranges::all_of(unknowns, [&above = above](const Expr& x) { return is_polynomial(above, x); })) continue;
    rows.push_back({above, Exprs(equations.size())});
    rows.back().cofactors[i] = below;
  }
  const auto is_final = [&](const Eliminant& e) {
    return std::ranges::count_if(unknowns, [&e](const Expr& x) { return contains(e.polynomial, x); }) <= most_left;
  };
  for (const Expr& x : unknowns) {
    const auto size = [&x](const Eliminant& e) { return coefficients_in(e, x).size(); };
    std::optional<Eliminant> pivot;
    std::vector<Eliminant> free;
    for (Eliminant row : rows) {
      while (pivot && size(row) > 1) {
        if (size(row) < size(*pivot)) std::swap(row, *pivot);
        row = reduced_once(row, *pivot, x);
      }
      if (row.polynomial == 0) continue;
      if (is_final(row)) return row;
      if (size(row) > 1) {
        pivot = row;
      } else {
        free.push_back(row);
      }
    }
    rows = free;
  }
  return std::nullopt;
}

}  // namespace reckon
