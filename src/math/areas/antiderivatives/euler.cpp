// Euler's substitutions, which make x and the square root of a quadratic both rational in t.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/term/derivative.h"

namespace reckon {

std::optional<Expr> by_euler_substitution(const Expr& f, const Expr& x, Search& search) {
  for (const Expr& radical : radicals_of(f, x)) {
    const Expr& base = radical[0];
    const auto c = radical[1].value().get_den() == 2 ? coefficients(base, x) : std::nullopt;
    if (!c || c->size() != 3) continue;
    const Expr y = sqrt(base);
    const bool opens_upward = !looks_negative((*c)[2]);
    const Expr t = fresh_symbol(opens_upward && (*c)[1] == 0 && (*c)[0].known(kPositive) ? kPositive : kReal);
    // y is a line in x, whose equation with the quadratic leaves one new root.
    Expr line;
    Expr value;
    if (opens_upward) {
      line = t - square_root_up_to_sign((*c)[2]) * x;
      value = y + t - line;
    } else if ((*c)[0] != 0 && !looks_negative((*c)[0])) {
      line = t * x - square_root_up_to_sign((*c)[0]);
      value = (y + t * x - line) / x;
    } else {
      const std::vector<Root> roots = polynomial_roots(base, x, search.scope);
      if (roots.empty()) continue;
      const Expr& root = roots[0].value;
      line = t * (x - root);
      value = y / (x - root);
    }
    const Expr known_root = opens_upward ? Expr(1) : expand(derivative(line, t));
    const auto rest = slope_and_offset(divide(expand(line * line - base), known_root, x).first, x);
    if (!rest) continue;
    const Expr x_of_t = cancel(-rest->second / rest->first);
    const Expr y_of_t = cancel(substitute(line, x, x_of_t));
    const Expr g = rewrite_down(f, [&](const Expr& e) -> std::optional<Expr> {
      if (e.is(Kind::pow) && e[0] == base && (2 * e[1]).is_integer()) return pow(y_of_t, 2 * e[1]);
      return e == x ? std::optional(x_of_t) : std::nullopt;
    });
    return search.through(f, x, cancel_everywhere(g * derivative(x_of_t, t)), t, value);
  }
  return std::nullopt;
}

}  // namespace reckon
