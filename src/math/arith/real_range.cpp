#include "math/arith/real_range.h"

#include <cmath>

namespace reckon {
namespace {

// In these, `side` is -1 for a lower edge and 1 for an upper one.
arf_rnd_t outwards(int side) { return side < 0 ? ARF_RND_FLOOR : ARF_RND_CEIL; }

bool reaches_further(const RangeEdge& a, const RangeEdge& b, int side) {
  const int order = side * arf_cmp(a, b);
  return order > 0 || (order == 0 && !a.is_open && b.is_open);
}

RangeEdge outer_edge(const RangeEdge& a, const RangeEdge& b, int side) { return reaches_further(a, b, side) ? a : b; }
RangeEdge inner_edge(const RangeEdge& a, const RangeEdge& b, int side) { return reaches_further(a, b, side) ? b : a; }

RangeEdge opposite_edge(RangeEdge edge) {
  arf_neg(edge, edge);
  return edge;
}

// A result that had to be rounded is not reached.
RangeEdge sum_of_edges(const RangeEdge& a, const RangeEdge& b, int side) {
  RangeEdge sum;
  sum.is_open = arf_add(sum, a, b, precision(), outwards(side)) != 0 || a.is_open || b.is_open;
  return sum;
}

// 0 times an infinite edge is 0 here. The products that grow show at another corner.
RangeEdge product_of_edges(const RangeEdge& a, const RangeEdge& b, int side) {
  const auto is_zero = [](const RangeEdge& edge) { return edge.sign() == 0 && !edge.is_open; };
  if (a.sign() == 0 || b.sign() == 0) return {0, !is_zero(a) && !is_zero(b)};
  RangeEdge product;
  product.is_open = arf_mul(product, a, b, precision(), outwards(side)) != 0 || a.is_open || b.is_open;
  return product;
}

RangeEdge reciprocal_edge(const RangeEdge& edge, int side) {
  if (!edge.is_finite()) return {0, true};
  if (edge.sign() == 0) return side * HUGE_VAL;
  RangeEdge result;
  result.is_open = arf_ui_div(result, 1, edge, precision(), outwards(side)) != 0 || edge.is_open;
  return result;
}

}  // namespace

RangeEdge::RangeEdge(double value, bool open) : is_open(open || std::isinf(value)) {
  arf_init(&value_);
  if (value != 0) arf_set_d(&value_, value);
}

RangeEdge& RangeEdge::operator=(RangeEdge other) noexcept {
  arf_swap(&value_, other);
  is_open = other.is_open;
  return *this;
}

Ball RangeEdge::ball() const {
  Ball result;
  arb_set_arf(acb_real_ptr(result), &value_);
  return result;
}

RealRange RealRange::of(const Ball& real) {
  if (!real.finite()) return any_value();
  RealRange range;
  arb_get_lbound_arf(range.low, real.re(), precision());
  arb_get_ubound_arf(range.high, real.re(), precision());
  return range;
}

RealRange RealRange::any_value() { return {-HUGE_VAL, HUGE_VAL, false}; }

Ball RealRange::ball() const { return is_bounded() ? Ball::between(low.ball(), high.ball()) : Ball::unknown(); }

RealRange RealRange::member(int side) const {
  if (side == 0 && !is_bounded()) side = low.is_finite() ? -1 : 1;
  const RangeEdge& end = side < 0 ? low : high;
  if (side != 0 && !end.is_open) return {end, end};
  RangeEdge inner;
  if (is_bounded()) {
    arf_add(inner, low, high, ARF_PREC_EXACT, ARF_RND_DOWN);
    arf_mul_2exp_si(inner, inner, -1);
  } else if (low.is_finite() || high.is_finite()) {
    arf_add_si(inner, low.is_finite() ? low : high, low.is_finite() ? 1 : -1, ARF_PREC_EXACT, ARF_RND_DOWN);
    if (!low.is_open || !high.is_open) inner = low.is_open ? high : low;
  }
  return {inner, inner};
}

RealRange operator-(const RealRange& a) { return {opposite_edge(a.high), opposite_edge(a.low), a.is_smooth}; }

RealRange operator+(const RealRange& a, const RealRange& b) {
  return {sum_of_edges(a.low, b.low, -1), sum_of_edges(a.high, b.high, 1), a.is_smooth && b.is_smooth};
}

RealRange operator*(const RealRange& a, const RealRange& b) {
  const auto furthest = [&](int side) {
    const auto with = [&](const RangeEdge& edge) {
      return outer_edge(product_of_edges(edge, b.low, side), product_of_edges(edge, b.high, side), side);
    };
    return outer_edge(with(a.low), with(a.high), side);
  };
  return {furthest(-1), furthest(1), a.is_smooth && b.is_smooth};
}

RealRange reciprocals(const RealRange& a) {
  if (a.weak_sign() == 0) return RealRange::any_value();
  return {reciprocal_edge(a.high, -1), reciprocal_edge(a.low, 1), a.is_smooth && a.excludes_zero()};
}

RealRange magnitudes(const RealRange& a) {
  RealRange result = a.weak_sign() < 0 ? -a : a;
  if (a.weak_sign() == 0) result = {0, outer_edge(opposite_edge(a.low), a.high, 1)};
  result.is_smooth = a.is_smooth && a.excludes_zero();
  return result;
}

RealRange greater_of(const RealRange& a, const RealRange& b) {
  return {inner_edge(a.low, b.low, -1), outer_edge(a.high, b.high, 1), false};
}

RealRange common_part(const RealRange& a, const RealRange& b) {
  const RealRange both{inner_edge(a.low, b.low, -1), inner_edge(a.high, b.high, 1), a.is_smooth};
  // They are apart only for a term with no value, of which any range is true.
  return arf_cmp(both.low, both.high) <= 0 ? both : a;
}

RealRange hull_of(const RealRange& a, const RealRange& b) {
  return {outer_edge(a.low, b.low, -1), outer_edge(a.high, b.high, 1), false};
}

RealRange MonotonicPiece::image(const RealRange& covered, const std::function<Ball(const Ball&)>& function) const {
  const auto is_inside = [](const RangeEdge& edge, double place) {
    return edge.is_open || arf_cmp_d(edge, place) != 0;
  };
  const bool is_interior = is_inside(covered.low, from) && is_inside(covered.high, to);
  const auto value_at = [&](const RangeEdge& edge) {
    return edge.is_finite() ? RealRange::of(function(edge.ball())) : RealRange::any_value();
  };
  const RealRange at_low = value_at(covered.low);
  const RealRange at_high = covered.is_point() ? at_low : value_at(covered.high);
  const auto reached = [](const RealRange& value, bool is_open, const RangeEdge& bound, int side) {
    RangeEdge edge = side < 0 ? value.low : value.high;
    edge.is_open = edge.is_open || is_open;
    return inner_edge(edge, bound, side);
  };
  const int rise = first < last ? 1 : -1;
  const RangeEdge start = reached(at_low, covered.low.is_open, {first, is_inside(covered.low, from)}, -rise);
  const RangeEdge end = reached(at_high, covered.high.is_open, {last, is_inside(covered.high, to)}, rise);
  return {rise > 0 ? start : end, rise > 0 ? end : start, covered.is_smooth && is_interior};
}

}  // namespace reckon
