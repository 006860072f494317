// exp(i*a) + exp(i*b) is 2*cos((a - b)/2)*exp(i*(a + b)/2), and a whole power multiplies the angle.
#include "math/areas/sums/polar.h"

#include "math/arith/polynomial.h"

namespace reckon {

PolarProduct::PolarProduct(const Expr& e) {
  const Expr& i = imaginary_unit();
  if (e.is(Kind::mul)) {
    for (const Expr& factor : e.args()) multiply(PolarProduct(factor));
  } else if (e.is_exp() && !contains(expand(e[1] / i), i)) {
    angle = expand(e[1] / i);
  } else if (e.is(Kind::pow) && e[1].known(kInteger)) {
    multiply(PolarProduct(e[0]), e[1]);
  } else if (!e.has_symbols() && e.known(kNegative)) {
    size = -e;
    angle = pi();
  } else if (!e.has_symbols() && contains(e, i) && (call("arg", {e}) / pi()).is_number()) {
    size = abs(e);
    angle = call("arg", {e});
  } else {
    size = e;
    if (!e.is(Kind::add) || e.size() != 2) return;
    const PolarProduct a(e[0]);
    const PolarProduct b(e[1]);
    if (a.size != b.size) return;
    size = 2 * a.size * cos(expand((a.angle - b.angle) / 2));
    angle = (a.angle + b.angle) / 2;
  }
}

void PolarProduct::multiply(const PolarProduct& factor, const Expr& whole_power) {
  const auto [number, rest] = split_coefficient(factor.size);
  size = size * pow(Expr(number.get_num()), whole_power) / pow(Expr(number.get_den()), whole_power);
  for (const Expr& piece : factors_of(rest)) size = size * pow(piece, whole_power);
  angle = angle + factor.angle * whole_power;
}

Expr PolarProduct::value() const { return size * exp(expand(imaginary_unit() * cancel(angle))); }

}  // namespace reckon
