// A cheap estimate of a definite integral. It sees only its nodes, so it serves as a second route and never as an
// answer.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

// A value whose error may be only a guess. It is no Ball, so that it cannot be taken for an enclosure.
class Estimate {
 public:
  static Estimate enclosed_by(Ball ball) { return {std::move(ball), true}; }
  static Estimate guessed(Ball range) { return {std::move(range), false}; }

  bool is_rigorous() const { return is_rigorous_; }
  // Unless it is rigorous, the radius is the gap between two approximations, and the true value may lie outside.
  const Ball& likely_range() const { return range_; }

  friend Estimate operator+(const Estimate& a, const Estimate& b) {
    return {a.range_ + b.range_, a.is_rigorous_ && b.is_rigorous_};
  }

 private:
  Estimate(Ball range, bool is_rigorous) : range_(std::move(range)), is_rigorous_(is_rigorous) {}

  Ball range_;
  bool is_rigorous_;
};

// By the double-exponential rule, for `low` below `high`. Nothing if it does not settle, as for a tail that oscillates.
std::optional<Estimate> estimate_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long digits);

}  // namespace reckon
