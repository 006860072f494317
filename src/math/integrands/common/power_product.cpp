#include "math/integrands/common/power_product.h"

#include "math/arith/polynomial.h"

namespace reckon {
namespace {

std::pair<Expr, Expr> as_plain_power(const Expr& factor, const Expr& x) {
  const auto [base, exponent] = base_and_exponent(factor);
  if (!contains(factor, x)) return {factor, 1};
  if (base.is_call("abs") && base[0].known(kReal)) return {pow(base[0], 2), exponent / 2};
  return {base, exponent};
}

Exprs bases_and_exponents(const Expr& f, const Expr& x) {
  Exprs parts;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = as_plain_power(factor, x);
    parts.push_back(base);
    if (!exponent.is_number()) parts.push_back(exponent);
  }
  return parts;
}

// Keeps the polynomials squarefree and without common factors, and makes p a product of them and a constant.
void refine_places(const AtomRing& ring, std::vector<Poly>& places, Poly p) {
  if (ring.degree(p) < 1) return;
  p = p / ring.content(p);
  const auto split_at = [&](const Poly& whole, const Poly& part) {
    refine_places(ring, places, whole / part);
    refine_places(ring, places, part);
  };
  if (ring.degree(p) > 1) {
    if (const Poly repeated = gcd(p, ring.slope(p)); ring.degree(repeated) > 0) return split_at(p, repeated);
  }
  for (size_t i = 0; i < places.size(); ++i) {
    if (const std::optional<Poly> rest = ring.quotient(p, places[i])) return refine_places(ring, places, *rest);
    if (ring.degree(places[i]) == 1) continue;
    const Poly common = ring.degree(p) > 1 ? gcd(p, places[i]) : ring.quotient(places[i], p) ? p : ring.number(1);
    if (ring.degree(common) < 1) continue;
    const Poly other = places[i];
    places.erase(places.begin() + static_cast<long>(i));
    split_at(other, common);
    return refine_places(ring, places, p / common);
  }
  places.push_back(std::move(p));
}

}  // namespace

bool PowerProduct::fits(const Expr& f, const Expr& x) {
  bool has_root = false;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = as_plain_power(factor, x);
    if (contains(exponent, x) || !is_rational_function(base, x)) return false;
    if (exponent.is_number() && !Expr(floor_of(exponent.value())).small_integer()) return false;
    has_root = has_root || !exponent.is_integer();
  }
  return has_root;
}

PowerProduct::PowerProduct(const Expr& f, const Expr& x, Places wanted) : ring(bases_and_exponents(f, x), x) {
  std::vector<std::tuple<Expr, Expr, Ratio>> powers;
  std::vector<Poly> found;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = as_plain_power(factor, x);
    const Ratio ratio = ring.ratio(base);
    for (const Poly* side : {&ratio.above, &ratio.below}) {
      if (wanted == Places::irreducible && ring.degree(*side) > 1) {
        for (const auto& [part, count] : side->factors().second) refine_places(ring, found, part);
      } else {
        refine_places(ring, found, *side);
      }
    }
    powers.emplace_back(base, exponent, ratio);
  }
  for (Poly& place : found) {
    ring.take_content(place);
    // It keeps the sign and the form in which it was given.
    const auto given = std::ranges::find_if(powers, [&place](const auto& power) {
      const auto& [base, exponent, ratio] = power;
      return base.is(Kind::add) && ratio.below.is_one() &&
             ((ratio.above - place).is_zero() || (ratio.above + place).is_zero());
    });
    places.push_back(ring.atom(given == powers.end() ? place : std::get<Ratio>(*given).above));
    if (given != powers.end()) ring.show_as(places.back(), std::get<0>(*given));
  }
  for (const auto& [base, exponent, ratio] : powers) {
    if (exponent.is_integer()) {
      rational_part = rational_part * in_places(ratio).to_the(exponent.integer().get_si());
    } else {
      roots.push_back({base, exponent, in_places(ratio)});
    }
  }
}

AtomProduct PowerProduct::in_places(const Ratio& ratio) {
  const auto of_side = [this](Poly side) {
    AtomProduct product;
    for (const size_t place : places) product.raise(place, ring.take_out(place, side));
    return side.is_one() ? product : product * ring.factored(side);
  };
  return ratio.below.is_one() ? of_side(ratio.above) : of_side(ratio.above) / of_side(ratio.below);
}

Expr PowerProduct::exponent_from_roots(size_t place) const {
  Exprs shares;
  for (const Root& root : roots) {
    if (const long times = root.factors.power_of(place); times != 0) shares.push_back(times * root.exponent);
  }
  return add(shares);
}

Expr PowerProduct::times_roots(AtomProduct product) {
  const auto weight_of = [this](const AtomProduct& rest) {
    size_t weight = 0;
    for (const size_t place : places) {
      if (const long power = rest.power_of(place); power != 0) weight += ring.shown(place).weight() + (power < 0);
    }
    return weight;
  };
  Exprs factors;
  for (const Root& root : roots) {
    std::optional<long> best;
    AtomProduct least = product;
    for (const size_t place : places) {
      const long times = root.factors.power_of(place);
      if (times == 0) continue;
      const long shift = product.power_of(place) / times;
      if (shift == best) continue;
      AtomProduct rest = product / root.factors.to_the(shift);
      if (best && weight_of(rest) >= weight_of(least)) continue;
      best = shift;
      least = std::move(rest);
    }
    product = std::move(least);
    factors.push_back(pow(root.base, root.exponent + best.value_or(0)));
  }
  factors.push_back(ring.shown(product));
  return mul(factors);
}

}  // namespace reckon
