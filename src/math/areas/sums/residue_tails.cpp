// The partial sums that end in one residue class are those of a series that takes a whole period at a time. The sum has
// a limit just if all of these have the same one. They do if the terms go to 0.
#include "math/areas/sums/residue_tails.h"

#include "math/areas/sums/series_parts.h"
#include "math/arith/attempt.h"

namespace reckon {
namespace {

constexpr long kMostResidueClasses = 128;  // Each takes an expansion.

std::optional<Tail> tail_by_residues(const Expr& term, const Expr& k, long period, const Scope& scope) {
  Exprs classes = residue_classes(term, k, period);
  bool all_vanish = true;
  bool one_lasts = false;
  for (const Expr& own : classes) {
    const std::optional<Expr> end = plain_limit(own, to_infinity(k), scope);
    all_vanish = all_vanish && end == Expr(0);
    one_lasts = one_lasts || (end && end->known(kNonzero));
  }
  std::optional<Tail> shared;
  for (Expr& own : classes) {
    const std::vector<TailCase> cases = series_tail(add(classes), k, scope);
    if (cases.empty() || !cases[0].conditions.empty()) return std::nullopt;
    const Tail tail = converges(cases[0].tail) ? Tail::convergent : cases[0].tail;
    if (all_vanish) return tail;
    if (tail == Tail::no_value || tail != shared.value_or(tail)) return Tail::no_value;
    shared = tail;
    own = substitute(own, k, k + 1);  // The next period starts one term later.
  }
  if (shared != Tail::convergent) return shared;
  return one_lasts ? std::optional(Tail::no_value) : std::nullopt;
}

}  // namespace

std::vector<TailCase> tail_cases_of_series(const Expr& term, const Expr& k, const Scope& scope) {
  std::vector<TailCase> cases = series_tail(term, k, scope);
  if (const Integer period = cases.empty() ? period_in(term, k) : 1; period > 1 && period <= kMostResidueClasses) {
    if (const auto tail = within(kBrief, [&] { return tail_by_residues(term, k, period.get_si(), scope); }))
      cases.push_back({{}, *tail});
  }
  return cases;
}

}  // namespace reckon
