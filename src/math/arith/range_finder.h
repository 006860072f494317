// The range of a term over a box of real values. It says: wherever in the box the term has a value, that is real and
// lies in the range. There is none if the term may not be real.
#pragma once

#include <set>
#include "math/arith/real_range.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

// It keeps to the signs of its symbols. None may be whole, since derivatives are taken.
using RangeBox = std::map<Expr, RealRange>;

// It keeps the derivatives and constants that it has needed, for the next box.
class RangeFinder {
 public:
  RangeFinder() = default;
  // Only the points at which these terms are not negative count.
  explicit RangeFinder(std::set<Expr> nonnegative) : nonnegative_(std::move(nonnegative)) {}

  std::optional<RealRange> plain(const Expr& e, const RangeBox& box);  // Operation by operation.
  std::optional<RealRange> tight(const Expr& e, const RangeBox& box);  // Narrowed by the mean value theorem.
  // Of the points at which its terms have values: `yes` if it holds at all of them, and `no` if at none.
  Truth holds(const Expr& condition, const RangeBox& box);

 private:
  friend class RangePass;
  RealRange by_slopes(const Expr& e, RealRange range, const RangeBox& box, int order);
  std::optional<RealRange> unless_signed(const Expr& e, const RangeBox& box, int order);
  const std::optional<Expr>& slope_of(const Expr& e, const Expr& x, bool in_factors);

  std::set<Expr> nonnegative_;
  std::map<Expr, std::optional<RealRange>> constants_;
  std::map<Expr, Expr> rewritten_;  // A function by its definition, and a relation as the difference of its sides.
  std::map<std::tuple<Expr, Expr, bool>, std::optional<Expr>> slopes_;
};

}  // namespace reckon
