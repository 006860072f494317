#include "math/arith/modular_polynomial.h"

#include <algorithm>
#include "math/arith/polynomial.h"

namespace reckon {

std::optional<Exprs> whole_coefficients(const Expr& polynomial) {
  const auto c = coefficients(polynomial, polynomial.has_symbols() ? symbols_of(polynomial)[0] : fresh_symbol());
  return c && std::ranges::all_of(*c, &Expr::is_integer) ? c : std::nullopt;
}

}  // namespace reckon
