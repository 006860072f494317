#include "math/areas/antiderivatives/real_inverses.h"

#include "math/arith/enclose.h"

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

}  // namespace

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
  // The two differ by a constant, so only one with a constant coefficient can be changed.
  const std::function<Expr(const Expr&)> in_sum = [&](const Expr& e) {
    if (e.is(Kind::add)) return map_args(e, in_sum);
    const auto [coefficient, rest] = split_free_factor(e, x);
    return rest.is(Kind::add) ? coefficient * in_sum(rest) : rest.is_call("atanh") ? coefficient * turned(rest) : e;
  };
  return in_sum(antiderivative);
}

}  // namespace reckon
