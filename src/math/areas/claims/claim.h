// The question that verify answers, and what it means for a choice of values to bear on it.
#pragma once

#include "math/language/op.h"

namespace reckon {

// What came of trying a claim at many points.
struct Trial {
  std::optional<Substitution> counterexample;  // One that the kernel confirms.
  bool seemed_to_fail = false;                 // At a point where the kernel could not confirm it.
  bool fails_at_end = false;                   // By its asymptotics, close to an end or a break.
  bool has_unseen_end = false;     // Close to an end, a wave without a short period drives it across a jump or a cut.
  bool has_unseen_branch = false;  // An equation has a step or a kink, and all points lay on one side of it.
  int held = 0;                    // At how many points it held, or nearly.
};

struct Assertion : Question {
  using Question::Question;
  Expr claim = required("claim", takes::any);
  // "supposed" if the premises are those of an implication, which holds also if nothing meets them.
  std::string premises_are = defaulted("premises", takes::word, "met", {.choices = "met supposed"});

  // With each equation between lists as those between their members. Fails as bad_input if it is no condition.
  Expr condition() const;
  Exprs premises() const;  // The assumptions, and the conditions of the results that the claim uses.
  Exprs counts() const;    // That the symbols in the upper bounds of its sums and products are not negative.

  mutable std::optional<Trial> full_trial;  // See trial_of().
};

Expr by_scalars(const Expr& condition);  // With each equation between lists as those between their members.
// That the input as written has a value, although a denominator or a logarithm of it may have cancelled.
Exprs off_poles(const Hypotheses& hypotheses);

// These two are statements with no symbols, in which the ops that waited for numbers have been run. They fail as
// `unable` or `undefined` if there is none to make.
//
// The values have their symbols' facts, give each term of the conditions a value, and meet them.
Expr are_met_at(const Assertion& q, const Exprs& conditions, const Substitution& point);
// The values meet the assumptions and give each term of the claim a value, and the claim fails there. An op in it that
// answered only under conditions which the point is outside is asked again, with numbers. One of the values may be a
// decimal. It stands for a zero, within its radius, of the part of the claim that vanishing_part() gives.
Expr is_counterexample(const Assertion& q, const Substitution& point);
std::optional<Expr> vanishing_part(const Assertion& q, const Substitution& point);
bool is_outside_conditions(const Assertion& q, const Substitution& point);

}  // namespace reckon
