// The goals that a rule leaves. A goal says nothing where one of its terms has no value, so a rule that brings in a
// term of its own must also leave the goals that give that term a value.
#pragma once

#include <set>
#include "math/kernel/rule.h"
#include "math/term/walk.h"

namespace reckon {

void require_shape(bool fits);  // Otherwise the rule does not apply.
// Exact and finite, and with no part that binds a symbol, so that equals may be put for equals in it.
bool is_plain_term(const Expr& e);
// That the value has these facts, as far as its shape does not show them.
Exprs conditions_for(Facts facts, const Expr& value);

class Subgoals {
 public:
  explicit Subgoals(Goal goal);

  // Under the goal's hypotheses, the further ones, and that the goal's own denominators are not 0.
  void need(const Expr& statement, const Exprs& further = {});
  // These two refuse a term with a symbol that the goal lacks, or that has more facts than it has in the goal.
  void need_value(const Expr& term);
  void need_real(const Expr& term);
  bool is_new(const Expr& symbol) const { return symbol.is(Kind::symbol) && !facts_.contains(symbol); }

  Goals goals;

 private:
  void note_values(const Expr& e);
  void give_value(const Expr& e);
  void make_real(const Expr& e);

  Goal goal_;
  std::map<Expr, Facts> facts_;
  std::set<Expr> with_value_;
};

// These are among inequality_rules().
std::vector<Rule> reasoning_rules();
Reduction by_line(const Goal& goal, const Exprs& certificate);
Reduction by_residues(const Goal& goal, const Exprs& certificate);

}  // namespace reckon
