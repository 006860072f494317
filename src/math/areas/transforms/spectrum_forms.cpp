#include "math/areas/transforms/spectrum_forms.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/simplify.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

Expr lightest(std::initializer_list<Expr> forms) { return std::ranges::min(forms, {}, &Expr::weight); }

Expr with_exponents(const Expr& e, Expr (*change)(const Expr&)) {
  return rewrite_up(e, [change](const Expr& part) { return part.is_exp() ? exp(change(part[1])) : part; });
}

Expr by_exponentials(const Expr& e, const Expr& w) {
  std::map<Expr, Exprs> amplitudes;
  for (const Expr& term : terms_of(e)) {
    Exprs moving = factors_of(term);
    std::erase_if(moving, [&w](const Expr& factor) { return !factor.is_exp() || !contains(factor, w); });
    amplitudes[mul(moving)].push_back(term / mul(moving));
  }
  Exprs terms;
  for (const auto& [wave, parts] : amplitudes) terms.push_back(wave * tidy(add(parts)));
  return add(terms);
}

std::optional<Expr> real_or_imaginary(const Expr& e, const Expr& w) {
  const auto parts = real_and_imaginary(e);
  if (!parts) return std::nullopt;
  for (const auto& [kept, other, unit] :
       {std::tuple(parts->first, parts->second, Expr(1)), std::tuple(parts->second, parts->first, imaginary_unit())}) {
    if (cancel(expand_deep(other)) != 0) continue;
    const Expr plain = expand_deep(kept);
    return unit * lightest({tidy(kept), by_exponentials(plain, w), factored(plain)});
  }
  return std::nullopt;
}

}  // namespace

Expr neat_spectrum(const Expr& e, const Expr& w) {
  const Expr& i = imaginary_unit();
  const Expr plain =
      substitute(with_exponents(e, expand), {{sqrt(i), (1 + i) / sqrt(2)}, {sqrt(-i), (1 - i) / sqrt(2)}});
  const std::optional<Expr> neat = within(kBrief, [&]() -> std::optional<Expr> {
    if (auto real = contains(plain, imaginary_unit()) ? real_or_imaginary(plain, w) : std::nullopt) return real;
    return lightest({plain, by_exponentials(plain, w), tidy(plain)});
  });
  return with_exponents(neat.value_or(plain), tidy);
}

Expr two_sided(const Expr& for_positive, const Expr& for_negative, const Expr& v, const Expr& place) {
  const Expr right = neat_spectrum(expand_deep(for_positive), v);
  const Expr left = neat_spectrum(expand_deep(for_negative), v);
  const Expr mirrored = substitute(left, v, -v);
  const auto vanishes = [](const Expr& e) { return cancel(expand_deep(e)) == 0; };
  if (vanishes(right - mirrored)) return substitute(right, v, abs(place));
  if (vanishes(right + left)) return call("sign", {place}) * substitute(right, v, place);
  if (const Expr ratio = left == 0 ? left : with_exponents(right / left, expand); ratio.is_exp()) {
    const Expr rate = cancel(ratio[1] / v);
    if (!contains(rate, v)) return substitute(with_exponents(right * exp(rate * (abs(v) - v) / 2), expand), v, place);
  }
  if (!vanishes(right + mirrored))
    return substitute(right * call("heaviside", {v}) + left * call("heaviside", {-v}), v, place);
  const Expr odd = std::ranges::count(factors_of(right), v) > 0 ? v : 1;
  return (odd == v ? place : call("sign", {place})) * substitute(right / odd, v, abs(place));
}

Expr with_plainest_steps(const Expr& e) {
  if (!has_call(e, "sign")) return e;
  const Expr stepped = expand(rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("sign")) return part;
    return 2 * call("heaviside", {part[0]}) - 1;
  }));
  return lightest({stepped, e, expand(e)});
}

}  // namespace reckon
