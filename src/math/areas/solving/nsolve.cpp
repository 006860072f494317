#include "math/areas/solving/nsolve.h"

#include <cmath>

#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/real_roots.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr vanishing_side(const Expr& equation) {
  if (!equation.is_call("=") && !is_scalar(equation))
    fail(Fault::bad_input, "nsolve takes one equation. For a system, try solve.");
  return equation.is_call("=") ? equation[0] - equation[1] : equation;
}

}  // namespace

Answer nsolve(const Args& a) {
  const Expr f = vanishing_side(a[0]);
  const Expr& x = a[1];
  if (!symbols_except(list({f, a[2]}), x).empty())
    fail(Fault::bad_input, "nsolve needs numbers for all other symbols. Give them with 'vars'.");
  const Precision working(2 * bits_for(a.scope.digits) + 100);
  const Ball guess = enclose(a[2]);
  std::optional<Ball> root = newton_root(f, x, guess);
  // Newton's method may jump far, so a real guess also gets a search of its surroundings.
  const double near = guess.to_double();
  const double jump = root ? std::abs(root->to_double() - near) : HUGE_VAL;
  for (double reach = 0.25 * (1 + std::abs(near)); guess.is_real() && reach < std::min(4 * jump, 1e7); reach *= 4) {
    const std::vector<Ball> found =
        find_real_roots(f, x, near - std::min(reach, jump), near + std::min(reach, jump), 3000).simple;
    if (found.empty()) continue;
    root = refine_root(f, x,
                       std::ranges::min(found, {}, [near](const Ball& r) { return std::abs(r.to_double() - near); }));
    break;
  }
  if (!root)
    fail(Fault::unable, "No simple root was found near {}. Try another start, a complex one, or solve.", quote(a[2]));
  const auto is_broken = [&](const Expr& c) { return holds(c, {{x, *root}}) == Truth::no; };
  if ((x.known(kNonnegative) && root->negative()) || (x.known(kNonpositive) && root->positive()) ||
      std::ranges::any_of(a.scope.assumptions, is_broken) ||
      std::ranges::any_of(a.evaluator.findings.conditions, is_broken)) {
    fail(Fault::unable, "The root near {} breaks the assumptions or conditions. Try another start.", quote(a[2]));
  }
  if (root->may_be_zero() && unless_refused([&] { return substitute(f, x, 0) == 0; })) return Expr(0);
  return to_decimal(*root, a.scope.digits);
}

Check check_nsolve(const Args& a, const Expr& answer) {
  const Precision working(2 * bits_for(a.scope.digits) + 200);
  const Expr f = vanishing_side(a[0]);
  const Ball place = enclose(answer);
  const auto again = newton_root(f, a[1], place);
  if (again)
    return exactly_if(acb_overlaps(*again, place) != 0, "an interval Newton step proves a root within these digits");
  return enclose(f, {{a[1], place}}).may_be_zero() ? tested("the equation holds within these digits") : refuted();
}

}  // namespace reckon
