// A rational function of x times square roots of others is one sheet as it stands.
#include "math/integrands/elliptic/methods.h"
#include "math/integrands/elliptic/reduction.h"

namespace reckon {

std::optional<Expr> by_elliptic_reduction(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<RootSheet> sheet = sheet_of(f, {x});
  if (!sheet) return std::nullopt;
  const Expr t = fresh_symbol();  // It has no sign, so no root of it is taken apart.
  return integral_over_sheets({in_variable(*sheet, t, t, x)}, integrator);
}

}  // namespace reckon
