#include "math/areas/claims/blind_spots.h"

#include <span>
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/remote_points.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"

namespace reckon {

bool fails_between_whole_values(const Hunt& hunt) {
  Substitution as_real;
  Exprs bounds;
  for (const Expr& n : hunt.symbols) {
    if (!n.known(kInteger)) continue;
    const Expr x = as_real[n] = Expr::symbol(n.name(), (n.facts() & ~kInteger) | kReal);
    if (n.known(kPositive)) bounds.push_back(relation(">=", x, 1));
  }
  if (as_real.size() < 2 || !has_call(hunt.sought, "< <= > >=")) return false;
  const Hunt relaxed{substitute(hunt.sought, as_real), substitute(list(hunt.symbols), as_real).args(),
                     Scope{bounds}.assuming(substitute(list(hunt.scope.assumptions), as_real).args())};
  const Taker fails = [&relaxed](const Substitution& point) {
    return is_allowed(point, relaxed.scope) && holds(relaxed.sought, to_point(point)) == Truth::yes;
  };
  bool may_touch = false;
  return within(kBrief, [&] { return along_lines(relaxed, fails); }) || in_slivers(relaxed, fails, may_touch) ||
         within(kBrief, [&] { return at_solved_points(relaxed, fails); });
}

Exprs branch_choosers(const Expr& claim) {
  Exprs choosers;
  for (const Expr& e :
       parts_where(claim, [](const Expr& part) { return part.size() > 0 && symbols_of(part).size() > 1; })) {
    if (e.is_among("floor ceil sign heaviside")) choosers.push_back(e);
    if (e.is_call("abs") && e[0].known(kReal)) choosers.push_back(call("sign", {e[0]}));
    if (e.is_among("min max")) {
      for (const Expr& rival : std::span(e.args()).subspan(1)) choosers.push_back(call("sign", {e[0] - rival}));
    }
    if (e.is_call("piecewise") && is_plain_ordering(e[0])) choosers.push_back(call("sign", {margin_of(e[0])}));
  }
  std::erase_if(choosers, [](const Expr& step) { return step.size() == 0 || is_rational_in_symbols(step[0]); });
  return choosers;
}

}  // namespace reckon
