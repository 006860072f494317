#include "math/evidence/constraints.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {
namespace {

constexpr size_t kHighestSolved = 4;  // The roots of higher degrees cost more than a sample is worth.

Exprs exact_roots(const Expr& polynomial, const Expr& x) {
  const Exprs c = coefficients(polynomial, x).value_or(Exprs());
  Exprs values;
  if (c.size() < 2 || c.size() > kHighestSolved + 1) return values;
  if (c.size() == 3 && (c[1] * c[1] - 4 * c[0] * c[2]).known(kNegative) && x.known(kReal)) return values;
  for (const Root& root : polynomial_roots(polynomial, x, {})) {
    if (root.value.known(x.facts()) && !root.value.has_decimals()) values.push_back(root.value);
  }
  return values;
}

}  // namespace

Constraints::Constraints(Exprs symbols, const Scope& scope) : symbols_(std::move(symbols)) {
  Exprs apart = scope.assumptions;
  Exprs equations;
  for (size_t i = 0; i < symbols_.size(); ++i) {
    std::erase_if(apart, [&, x = symbols_[i]](const Expr& assumption) {
      if (!contains(assumption, x)) return false;
      for (const Expr& other : symbols_of(assumption)) {
        if (std::ranges::count(symbols_, other) == 0) symbols_.push_back(other);
      }
      if (assumption.is_call("=") && is_scalar(assumption[0]) && is_scalar(assumption[1]))
        equations.push_back(assumption);
      return true;
    });
  }
  const auto numerator = [this](const Expr& gap) {
    return unless_refused([&] { return numerator_and_denominator(substitute(gap, solved_)).first; });
  };
  for (const Expr& each : equations) eliminate(numerator(each[0] - each[1]));
  unsolved_ = mapped(unsolved_, numerator);
  // Such as a remainder, which whole draws meet by chance.
  std::erase_if(unsolved_, [](const Expr& gap) {
    return std::ranges::none_of(symbols_of(gap), [&gap](const Expr& x) { return is_polynomial(gap, x); });
  });
}

// A slope that cannot vanish loses no solution, and a symbol that need not be whole fits more values. The last symbols
// go first, so that those that were asked for keep their plain values.
void Constraints::eliminate(const Expr& gap) {
  std::optional<std::pair<Expr, Expr>> best;
  int best_merit = -1;
  for (const Expr& x : symbols_) {
    const auto line = contains(gap, x) ? unless_refused([&] { return slope_and_offset(gap, x); }) : std::nullopt;
    if (!line) continue;
    const int merit = (line->first.known(kNonzero) ? 2 : 0) + (x.known(kInteger) ? 0 : 1);
    if (merit < best_merit) continue;
    best_merit = merit;
    best = {x, -line->second / line->first};
  }
  const auto earlier = !best ? std::nullopt : unless_refused([&] {
    Substitution changed = solved_;
    for (auto& entry : changed) entry.second = substitute(entry.second, best->first, best->second);
    changed.insert(*best);
    return std::optional(changed);
  });
  if (earlier) {
    solved_ = *earlier;
  } else {
    unsolved_.push_back(gap);
  }
}

Substitution Constraints::settled(Substitution values, size_t turn) const {
  std::set<Expr> fixed;
  for (const Expr& gap : unsolved_) {
    Exprs free = symbols_of(gap);
    std::erase_if(free, [&fixed](const Expr& x) { return !fixed.insert(x).second; });
    if (free.empty()) continue;
    const Expr& x = free[turn % free.size()];
    turn /= free.size();
    Substitution others = values;
    others.erase(x);
    const Exprs roots = unless_refused([&] { return exact_roots(substitute(gap, others), x); });
    if (!roots.empty()) values[x] = roots[turn % roots.size()];
  }
  for (const auto& entry : solved_) {
    const auto value = unless_refused([&] { return std::optional(expand(substitute(entry.second, values))); });
    if (value) values[entry.first] = *value;
  }
  return values;
}

}  // namespace reckon
