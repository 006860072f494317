// cos(u) is sin(2*u)/(2*sin(u)), so the product telescopes. As u is halved without end, 2^n*sin(u/2^n) comes to u.
#include "math/areas/sums/doubling.h"

#include "math/areas/sums/telescopers.h"
#include "math/arith/polynomial.h"

namespace reckon {

std::optional<Expr> product_by_doubling(const Range& product) {
  const auto& [term, k, low, high] = product;
  const auto [scale, moving] = split_free_factor(term, k);
  const auto [wave, power] = base_and_exponent(moving);
  if (!wave.is_among("cos cosh") || !power.is_integer()) return std::nullopt;
  const std::optional<Expr> step = shift_ratio(wave[0], k);
  const auto sine = [name = wave.is_call("cos") ? "sin" : "sinh"](const Expr& u) { return call(name, {u}); };
  const Expr first = substitute(wave[0], k, low);
  const bool halves = step == rational(1, 2);
  if (high == infinity())
    return halves && scale == 1 ? std::optional(pow(sine(2 * first) / (2 * first), power)) : std::nullopt;
  if (!halves && step != Expr(2)) return std::nullopt;
  const Expr last = substitute(wave[0], k, high);
  const Expr count = expand(high - low + 1);
  const Expr above = sine(2 * (halves ? first : last));
  if (above == 0) return std::nullopt;  // That would hide the divisor.
  return pow(scale, count) * pow(above / sine(halves ? last : first) / pow(2, count), power);
}

}  // namespace reckon
