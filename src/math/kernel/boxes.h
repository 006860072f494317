// A goal, as a claim about each point of a box: the one that the bounds among its hypotheses mark out.
#pragma once

#include "math/arith/range_finder.h"
#include "math/kernel/rule.h"

namespace reckon {

constexpr long kBitsOfBoxes = 128;  // Sides that differ by less than about 2^-120 of their size are not told apart.

struct BoxEnd {
  Expr place;  // A real constant, or an infinity.
  bool is_open = true;
};

struct BoxSide {
  BoxEnd low;
  BoxEnd high;

  bool is_point() const { return low.place == high.place; }
  bool surrounds(const Expr& place) const;  // It is known to lie strictly between the ends.
};

// A side for each real symbol. A whole one stands here as a real one of the same name.
using ExactBox = std::map<Expr, BoxSide>;

class BoxedGoal {
 public:
  explicit BoxedGoal(const Goal& goal);

  const ExactBox& whole() const { return whole_; }
  const Expr& statement() const { return statement_; }  // In the symbols of the box.
  bool is_whole(const Expr& x) const { return whole_symbols_.contains(x); }
  RangeFinder& finder() { return finder_; }

  // Two boxes that hold all the points of this one that count. Refuses a place that is not inside.
  std::pair<ExactBox, ExactBox> halves(const ExactBox& box, const Expr& x, const Expr& place) const;
  RangeBox ranges(const ExactBox& box);  // They hold it, and may be a little wider.

  Truth hypotheses_on(const RangeBox& box);
  Truth statement_on(const RangeBox& box) { return finder_.holds(statement_, box); }
  bool is_settled_on(const RangeBox& box) { return hypotheses_on(box) == Truth::no || statement_on(box) == Truth::yes; }

  // The statement for the box alone, with each side that is a point put in.
  Goal goal_on(const ExactBox& box) const;

 private:
  bool take_as_bound(const Expr& hypothesis);
  void trim(const Expr& x, BoxSide& side) const;

  Expr statement_;
  Exprs others_;  // The hypotheses that are not bounds.
  ExactBox whole_;
  std::set<Expr> whole_symbols_;
  std::set<std::pair<Expr, Expr>> holes_;  // A symbol, and a value that it does not have.
  RangeFinder finder_;
};

Exprs bounds_of(const ExactBox& box);

// The term is real and continuous from `low` to `high`, and has opposite signs there. So it has a zero between them.
Expr changes_sign(const Expr& e, const Expr& x, const Expr& low, const Expr& high);

// The limit at one end of x's side, for a term that is smooth on the box. It refuses an indeterminate form.
Expr limit_by_continuity(const Expr& e, const Expr& x, const Expr& end, const RangeBox& box);

}  // namespace reckon
