// Intervals of real numbers. Unlike a ball, one may be unbounded or leave out an end. So it can reach a pole, and can
// keep tanh(x) below 1 at any precision. Arithmetic rounds outwards, at the precision in force.
#pragma once

#include <functional>
#include "math/term/ball.h"

namespace reckon {

class RangeEdge {
 public:
  RangeEdge(double value = 0, bool open = false);
  RangeEdge(const RangeEdge& other) : RangeEdge(0, other.is_open) { arf_set(&value_, other); }
  RangeEdge(RangeEdge&& other) noexcept : RangeEdge(0, other.is_open) { arf_swap(&value_, other); }
  RangeEdge& operator=(RangeEdge other) noexcept;
  ~RangeEdge() { arf_clear(&value_); }

  operator arf_ptr() { return &value_; }
  operator arf_srcptr() const { return &value_; }
  bool is_finite() const { return arf_is_finite(&value_) != 0; }
  int sign() const { return arf_sgn(&value_); }
  Ball ball() const;

  bool is_open;  // An infinite one always is.

 private:
  arf_struct value_;
};

struct RealRange {
  RangeEdge low;
  RangeEdge high;
  // Of a term's range on a box: it has a value all over the box, and is differentiable there.
  bool is_smooth = true;

  static RealRange of(const Ball& real);
  static RealRange any_value();  // It is not smooth.

  bool is_bounded() const { return low.is_finite() && high.is_finite(); }
  bool is_point() const { return arf_equal(low, high) != 0; }
  bool is_positive() const { return low.sign() > 0 || (low.sign() == 0 && low.is_open); }
  bool is_negative() const { return high.sign() < 0 || (high.sign() == 0 && high.is_open); }
  bool excludes_zero() const { return is_positive() || is_negative(); }
  int weak_sign() const { return low.sign() >= 0 ? 1 : high.sign() <= 0 ? -1 : 0; }
  Ball ball() const;
  // One of its members: the end on that side if it has one, and otherwise or for side 0 one further in.
  RealRange member(int side) const;
};

RealRange operator-(const RealRange& a);
RealRange operator+(const RealRange& a, const RealRange& b);
RealRange operator*(const RealRange& a, const RealRange& b);
RealRange reciprocals(const RealRange& a);  // Of its members other than 0.
RealRange magnitudes(const RealRange& a);
RealRange greater_of(const RealRange& a, const RealRange& b);
RealRange common_part(const RealRange& a, const RealRange& b);  // As smooth as the first.
RealRange hull_of(const RealRange& a, const RealRange& b);

// A function that is smooth and strictly monotonic from one place to another, and there lies strictly between two
// bounds, of which `first` is on the side of `from`. At the places themselves it is continuous, or has no value.
struct MonotonicPiece {
  double from;
  double to;
  double first;
  double last;

  bool covers(const RealRange& a) const { return arf_cmp_d(a.low, from) >= 0 && arf_cmp_d(a.high, to) <= 0; }
  RealRange image(const RealRange& covered, const std::function<Ball(const Ball&)>& function) const;
};

}  // namespace reckon
