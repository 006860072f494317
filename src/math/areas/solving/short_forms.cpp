#include "math/areas/solving/short_forms.h"

#include "math/arith/attempt.h"
#include "math/evidence/recognize.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {

Exprs short_forms_in(const Ball& place) {
  if (!place.finite()) return {};
  if (place.may_be_zero()) return {0};
  for (const Expr& unit : {Expr(1), pi(), euler_e()}) {
    if (const auto count = recognize_rational(place / enclose(unit))) return {*count * unit};
  }
  const auto square = recognize_rational(place * place);
  return square ? Exprs{(place.positive() ? 1 : -1) * sqrt(*square)} : Exprs();
}

bool vanishes_exactly(const Expr& f, const Expr& x, const Expr& place, const Scope& scope) {
  return unless_refused([&] { return is_zero(substitute(f, x, place), scope) == Truth::yes; });
}

std::optional<Expr> short_zero_at(const Ball& place, const Expr& f, const Expr& x, const Scope& scope) {
  for (const Expr& guess : short_forms_in(place)) {
    const Ball slope = unless_refused([&] {
      const Point around = {{x, Ball::between(place, enclose(guess))}};
      return enclose(f, around, true).finite() ? enclose(derivative(f, x), around) : Ball(0);
    });
    if (slope.finite() && !slope.may_be_zero() && vanishes_exactly(f, x, guess, scope)) return guess;
  }
  return std::nullopt;
}

}  // namespace reckon
