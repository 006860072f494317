// The places are the zeros of the critical parts that are linear, or sines and cosines of something linear.
#include "math/quadrature/pieces.h"

#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

constexpr long kMostPlacesOfAFamily = 2000;  // Each piece takes some dozens of nodes.

// At least all zeros in the range, or nothing.
std::optional<Exprs> zeros_of_part(const Expr& part, const Expr& x, const Expr& low, const Expr& high) {
  const bool is_wave = part.is_among("sin cos");
  const Expr& inner = is_wave ? part[0] : part;
  const bool is_curved = any_part(inner, [](const Expr& e) { return e.is(Kind::pow) && e.has_symbols(); });
  const auto line = inner.known(kReal) && !is_curved ? slope_and_offset(inner, x) : std::nullopt;
  if (!line || inner.has_decimals()) return std::nullopt;
  const auto& [slope, offset] = *line;
  if (!is_wave) return Exprs{-offset / slope};
  const auto turns_at = [&](const Expr& end) { return enclose(inner / pi(), {{x, enclose(end)}}); };
  const Ball turns = Ball::between(turns_at(low), turns_at(high));
  if (!turns.finite() || turns.log_radius() > std::log2(kMostPlacesOfAFamily / 2)) return std::nullopt;
  const Integer middle = floor_of(turns.to_rational());
  const auto reach = static_cast<long>(std::exp2(turns.log_radius())) + 2;
  Exprs zeros;
  for (long k = -reach; k <= reach; ++k)
    zeros.push_back(expand(((Expr(middle) + k + (part.is_call("cos") ? rational(1, 2) : 0)) * pi() - offset) / slope));
  return zeros;
}

}  // namespace

int order_of_places(const Expr& a, const Expr& b) {
  if (a == b) return 0;
  if (is_infinite(a) || is_infinite(b)) return a == infinity() || b == -infinity() ? 1 : -1;
  const Ball gap = enclose(a) - enclose(b);
  if (gap.positive() || gap.negative()) return gap.positive() ? 1 : -1;
  if (const std::optional<int> sign = sign_of(a - b, {})) return *sign;
  fail(Fault::unable, "Two places in the range could not be told apart.");
}

std::vector<RangePiece> pieces_of_range(const Expr& f, const Expr& x, const Expr& low, const Expr& high, Exprs places) {
  std::set<Expr> solved;
  for (const Expr& part : critical_parts(f, x)) {
    const std::optional<Exprs> zeros = zeros_of_part(part, x, low, high);
    if (!zeros) continue;
    solved.insert(part);
    places.insert(places.end(), zeros->begin(), zeros->end());
  }
  if (is_infinite(low) && is_infinite(high) && places.empty()) places = {0};
  std::erase_if(places, [&](const Expr& p) { return order_of_places(p, low) <= 0 || order_of_places(p, high) >= 0; });
  std::ranges::sort(places, [](const Expr& a, const Expr& b) { return order_of_places(a, b) < 0; });
  places.push_back(high);
  const Exprs kinks = parts_where(f, [&](const Expr& e) {
    if (!e.is_among(kKinks) || !e.has_symbols()) return false;
    const bool is_real = !any_part(e, [](const Expr& p) {
      const bool switches = is_relation(p) || (p.is_among(kKinks) && !p.is_call("piecewise"));
      return switches && !std::ranges::all_of(p.args(), [](const Expr& u) { return u.known(kReal); });
    });
    return is_real && std::ranges::all_of(critical_parts(e, x), [&](const Expr& p) { return solved.contains(p); });
  });
  std::vector<RangePiece> pieces;
  Expr from = low;
  for (const Expr& to : places) {
    if (order_of_places(from, to) == 0) continue;
    const Expr inside = is_infinite(from) ? to - 1 : is_infinite(to) ? from + 1 : (from + to) / 2;
    Substitution formulas;
    for (const Expr& kink : kinks) formulas[kink] = smooth_around(kink, x, {{x, inside}});
    pieces.push_back({substitute(f, formulas), from, to});
    from = to;
  }
  return pieces;
}

}  // namespace reckon
