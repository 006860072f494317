#include "math/kernel/unknowns.h"

#include <algorithm>
#include "math/kernel/fold_forms.h"
#include "math/kernel/subgoals.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

// What holds for all values of a symbol holds for those of any term that has its facts.
Reduction by_free_terms(const Goal& goal, bool normalizes) {
  const Expr all = list({goal.statement[0], list(goal.hypotheses)});
  const Expr free = Placeholders().hide(normalizes ? with_peeled_folds(all, goal.hypotheses) : all);
  return Goals{{free[0], free[1].args()}};
}

// A claim that holds only where it has a value could not pass that on from one count to the next.
bool has_value_at_each_count(const Expr& claim, const Expr& n) {
  const Exprs free = symbols_except(claim, n);
  const auto varies = [&free](const Expr& s) { return std::ranges::count(free, s) == 0; };
  const auto may_lack_value = [&](const Expr& part) {
    if (is_fold(part)) return opened(part).is_endless();
    if (!is_scalar(part) || is_unknown(part) || std::ranges::none_of(symbols_of(part), varies)) return false;
    if (part.is(Kind::pow)) return !part[1].known(kNonnegative) && !part[0].known(kNonzero);
    if (part.is_among("log factorial gamma"))
      return !part[0].known(part.is_call("factorial") ? kNonnegative : kPositive);
    return part.is(Kind::call) && !part.is_among("sin cos sinh cosh abs sign min max re im conj");
  };
  return parts_within(claim, may_lack_value).empty();
}

Reduction by_counting_up(const Goal& goal, const Expr& n, const Expr& start) {
  const Expr& claim = goal.statement[0];
  require_shape(n.is(Kind::symbol) && start.is_integer() && is_plain_term(claim));
  const Exprs symbols = symbols_of(claim);
  const auto own = std::ranges::find(symbols, n);
  require_shape(own != symbols.end());
  const bool is_whole =
      own->known(kInteger) || std::ranges::count(goal.hypotheses, equation(call("floor", {*own}), *own)) > 0;
  require_shape(is_whole && follows_from_bounds(*own - start, goal.hypotheses));
  // The name goes on as the number of steps taken, so no hypothesis on it can stay.
  Exprs others = goal.hypotheses;
  std::erase_if(others, [&n](const Expr& c) { return contains(c, n); });
  const Expr steps = Expr::symbol(n.name(), kInteger | kNonnegative);
  const Expr so_far = substitute(claim, n, start + steps);
  require_shape(has_value_at_each_count(so_far, steps));
  return Goals{{for_all_unknowns(substitute(claim, n, start)), others},
               {for_all_unknowns(substitute(claim, n, start + steps + 1)),
                Scope{others}.assuming(conjuncts_of(so_far)).assumptions}};
}

Reduction by_any_unknowns(const Goal& goal, const Exprs& certificate) {
  require_shape(goal.statement.size() == 1 && is_condition(goal.statement[0]) && !goal.statement.has_decimals());
  if (certificate.size() == 2) return by_counting_up(goal, certificate[0], certificate[1]);
  return by_free_terms(goal, certificate == Exprs{normal_folds()});
}

}  // namespace

Expr for_all_unknowns(const Expr& condition) { return predicate("all unknowns", {condition}); }

std::vector<Rule> unknown_rules() { return {{"?all unknowns", by_any_unknowns}}; }

}  // namespace reckon
