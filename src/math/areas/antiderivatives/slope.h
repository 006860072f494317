// The slope of a candidate at one point, beside the integrand.
#pragma once

#include <set>

#include "math/arith/enclose.h"

namespace reckon {

constexpr long kSlopeDigits = 25;

enum class Slope : std::uint8_t { right, off_by_a_unit, wrong };

// A difference quotient decides at the first point of each pattern of branches, and wherever the formal slope fails or
// cannot be trusted. Elsewhere the formal slope saves the values of special functions, which are most of the work.
class SlopeTest {
 public:
  SlopeTest(Expr f, Expr x, Expr candidate);

  const Expr f;
  const Expr x;
  const Expr candidate;

  // Its hinges are those that matter: a logarithm that is only added changes the constant, and not the slope.
  const Expr& formal() const { return formal_; }
  bool is_right_by_algebra() const;
  bool agrees_on_known_branch(const Point& point) const;
  Slope at(const Substitution& parameters, const Expr& place);

 private:
  std::vector<int> branches_at(const Point& point) const;

  Expr formal_;
  bool is_trusted_ = false;
  Expr switches_;  // A list of what stands under a cut.
  std::set<std::vector<int>> seen_;
};

Expr without_bars(const Expr& e);  // With log(u) for each log(abs(u)), which has the same slope if u is real.

}  // namespace reckon
