#include "math/areas/antiderivatives/real_inverses.h"

#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/vanishing.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// From 1/7 to 37, and none is a likely pole.
constexpr std::array<std::pair<long, long>, 5> kPlacesForReality = {{{1, 7}, {7, 11}, {17, 13}, {37, 11}, {260, 7}}};

std::vector<Point> places_where_real(const Expr& f, const Expr& x) {
  Point parameters;
  for (const Expr& symbol : symbols_except(f, x)) {
    const Expr size = sqrt(rational(2 * std::ssize(parameters) + 3, 2));
    parameters.emplace_back(symbol, enclose(symbol.known(kNonpositive) ? -size : size));
  }
  std::vector<Point> places;
  for (const long side : {1, -1}) {
    for (const auto& [above, below] : kPlacesForReality) {
      Point place = with(parameters, x, enclose(rational(side * above, below)));
      if (enclose(f, place).may_be_real()) places.push_back(std::move(place));
    }
    if (!places.empty()) break;
  }
  return places;
}

void note_weights(const Expr& e, const Expr& weight, const Expr& x, std::map<Expr, Expr>& weights) {
  for (const Expr& term : terms_of(e)) {
    const auto [coefficient, rest] = split_free_factor(term, x);
    if (rest.is(Kind::add)) {
      note_weights(rest, weight * coefficient, x, weights);
    } else {
      weights[rest] = weights[rest] + weight * coefficient;
    }
  }
}

// s*log(y + s*p) for s = 1 or -1, if atanh(p/y) + ratio*log(w) is that but for a constant.
std::optional<Expr> as_one_logarithm(const Expr& quotient, const Expr& ratio, const Expr& w, const Expr& x) {
  const Expr power = 2 * abs(ratio);
  if (power != 1 && power != 2) return std::nullopt;
  Exprs below = {split_coefficient(quotient).first.get_den()};
  for (const Expr& factor : factors_of(quotient)) {
    if (looks_negative(base_and_exponent(factor).second)) below.push_back(1 / factor);
  }
  const Expr y = mul(below);
  const Expr p = quotient * y;
  const Expr constant = cancel(expand(y * y - p * p) / pow(w, power));
  const int sign = looks_negative(ratio) ? -1 : 1;
  return constant == 0 || contains(constant, x) ? std::nullopt : std::optional(sign * log(y + sign * p));
}

// Apart, the two have a pole where the integrand has none, and past it the atanh is not real.
Expr with_false_poles_joined(const Expr& antiderivative, const Expr& x) {
  if (!has_call(antiderivative, "log")) return antiderivative;
  std::map<Expr, Expr> weights;
  note_weights(antiderivative, 1, x, weights);
  Exprs terms;
  for (auto& [inverse, weight] : weights) {
    for (auto& [logarithm, other] : weights) {
      if (!inverse.is_call("atanh") || !logarithm.is_call("log") || weight == 0 || other == 0) continue;
      const std::optional<Expr> joined = as_one_logarithm(inverse[0], cancel(other / weight), logarithm[0], x);
      if (!joined) continue;
      terms.push_back(weight * *joined);
      weight = other = 0;
    }
  }
  if (terms.empty()) return antiderivative;
  for (const auto& [part, weight] : weights) terms.push_back(weight * part);
  return add(terms);
}

}  // namespace

bool is_piecewise_constant(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return true;
  const auto is_root = [](const Expr& f) {
    return base_and_exponent(f).first.is_call("abs") || (f.is(Kind::pow) && !f[1].is_integer());
  };
  if (std::ranges::none_of(factors_of(e), is_root) || e.has_decimals()) return false;
  const auto without_sign = [](const Expr& part) { return part.is_call("sign") ? abs(part[0]) / part[0] : part; };
  return within(kGlance, [&] { return is_zero_by_algebra(rewrite_up(derivative(e, x), without_sign)); });
}

Expr with_real_inverses(const Expr& antiderivative, const Expr& f, const Expr& x) {
  if (!has_call(antiderivative, "atanh") || has_call(f, "atanh acoth")) return antiderivative;
  const std::vector<Point> places = places_where_real(f, x);
  const auto turned = [&](const Expr& factor) {
    if (places.empty()) return factor;
    const Expr& u = factor[0];
    const Expr excess = pow(u, 2) - 1;
    const bool is_outside = std::ranges::all_of(places, [&excess](const Point& place) {
      const Ball value = enclose(excess, place);
      return value.may_be_real() && value.positive();
    });
    if (!is_outside) return factor;
    return (1 / u).weight() <= u.weight() ? call("atanh", {1 / u}) : call("acoth", {u});
  };
  // The two differ by a constant, so only one with a coefficient whose slope is 0 can be changed.
  const std::function<Expr(const Expr&)> in_sum = [&](const Expr& e) {
    if (e.is(Kind::add)) return map_args(e, in_sum);
    const auto [coefficient, rest] = split_free_factor(e, x);
    if (rest.is(Kind::add)) return coefficient * in_sum(rest);
    for (const Expr& factor : factors_of(rest)) {
      if (!factor.is_call("atanh")) continue;
      const Expr other = turned(factor);
      if (other != factor && is_piecewise_constant(rest / factor, x)) return e / factor * other;
    }
    return e;
  };
  return in_sum(with_false_poles_joined(antiderivative, x));
}

}  // namespace reckon
