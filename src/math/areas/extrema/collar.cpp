#include "math/areas/extrema/collar.h"

#include "math/areas/claims/boxed_steps.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"

namespace reckon {

Exprs Collar::bounds() const {
  Exprs both = {relation(direction > 0 ? ">=" : "<=", x, from)};
  if (!is_infinite(end)) both.push_back(relation(direction > 0 ? "<" : ">", x, end));
  return both;
}

int Collar::sign_on(const Expr& e) const {
  const Ball start = enclose(e, to_point({{x, from}}));
  const int sign = !start.finite() ? 0 : start.positive() ? 1 : start.negative() ? -1 : 0;
  return sign != 0 && without_cuts({relation(">", sign * e, 0), bounds()}, 0) ? sign : 0;
}

std::optional<Expr> Collar::smooth_form(const Expr& e) const {
  const auto keeps_sign = [this](const Expr& part) { return sign_on(part) != 0; };
  if (!std::ranges::all_of(critical_parts(e, x), keeps_sign)) return std::nullopt;
  return unless_refused([&] { return std::optional(smooth_around(e, x, {{x, from}})); });
}

}  // namespace reckon
