#include "math/evidence/stand_ins.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/folds.h"
#include "math/term/interpretation.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr long kFirstOfShortRange = 2;  // Not 0 or 1, which would hide a wrong lower end.
constexpr std::array kLengthsOfShortRanges = {0L, 3L, 8L};

Exprs symbols_in_bounds(const Expr& e, bool lower_only) {
  Exprs bounds;
  for (const Expr& part : parts_within(e, is_fold)) {
    const OpenFold fold = opened(part);
    bounds.push_back(lower_only ? fold.low : list({fold.low, fold.high}));
  }
  Exprs symbols = symbols_of(list(bounds));
  std::erase_if(symbols, [&e](const Expr& s) { return !contains(e, s); });  // The index of an outer fold.
  return symbols;
}

// 2 + exp(u/k), with another k for each name and each place.
std::pair<Expr, Expr> stand_in_for(const Expr& use) {
  constexpr long kRates = 5;
  const Exprs parameters = mapped(use.args(), [](const Expr&) { return fresh_symbol(); });
  const long first = 2 + static_cast<unsigned char>(use.name()[0]) % kRates;
  Exprs terms;
  for (const Expr& u : parameters) terms.push_back(u / (first + kRates * std::ssize(terms)));
  return {Expr::node(Kind::call, parameters, unknown_name(use)), 2 + exp(add(terms))};
}

}  // namespace

Exprs counts_in(const Expr& e) { return symbols_in_bounds(e, false); }

Substitution short_ranges(const Expr& e, long length) {
  Substitution counts;
  for (const Expr& n : counts_in(e)) counts[n] = kFirstOfShortRange + length;
  for (const Expr& m : symbols_in_bounds(e, true)) counts[m] = kFirstOfShortRange;
  return counts;
}

Expr with_stand_ins(const Expr& e, const Substitution& counts) {
  Interpretation meaning{counts};
  for (const Expr& use : parts_within(e, is_unknown)) {
    if (meaning.formula_for(use) == nullptr) meaning.formulas.insert(stand_in_for(use));
  }
  return counts.empty() && meaning.formulas.empty() ? e : meaning.of(e);
}

Check test_on_stand_ins(const Expr& a, const Expr& b, const Scope& scope) {
  const Expr both = list({a, canonical(b)});
  Check best = unchecked("no instance of its unknowns could be evaluated");
  for (const long length : kLengthsOfShortRanges) {
    const Substitution counts = short_ranges(both, length);
    const std::optional<Check> check = unless_refused([&]() -> std::optional<Check> {
      const Expr sides = with_stand_ins(both, counts);
      // An assumption on the unknowns need not hold for these formulas.
      if (!is_allowed(counts, scope) || has_opaque_part(list({sides, list(scope.assumptions)}))) return std::nullopt;
      const Scope there = scope.with_assumptions(substitute(list(scope.assumptions), counts).args());
      return is_scalar(sides[0]) && is_scalar(sides[1]) ? test_equal(sides[0], sides[1], there)
                                                        : check_same(sides[0], sides[1], "", there);
    });
    if (check && check->refuted()) return *check;
    if (check && check->passed()) best = tested("it agrees for sample functions and sequences, term by term");
    if (counts.empty()) break;
  }
  return best;
}

}  // namespace reckon
