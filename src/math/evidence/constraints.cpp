#include "math/evidence/constraints.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {
namespace {

constexpr size_t kLongestForRoots = 64;  // Bits. Beyond the quadratic formula, longer coefficients make roots slow.

Exprs roots_of_factor(const Expr& factor, const Expr& x) {
  const Exprs c = coefficients(factor, x).value_or(Exprs());
  if (c.size() < 2) return {};
  if (c.size() == 2) return {-c[0] / c[1]};
  if (c.size() == 3) {
    const Expr root = sqrt(expand(c[1] * c[1] - 4 * c[0] * c[2]));
    return {expand((root - c[1]) / (2 * c[2])), expand((-root - c[1]) / (2 * c[2]))};
  }
  const auto is_short = [](const Expr& e) { return e.is_number() && bits_of(e.value()) <= kLongestForRoots; };
  if (!std::ranges::all_of(c, is_short)) return {};
  const std::optional<Expr> roots = attempt(kGlance, [&] {
    Exprs values;
    for (const Root& root : polynomial_roots(factor, x, {})) values.push_back(root.value);
    return list(values);
  });
  return roots ? roots->args() : Exprs();
}

}  // namespace

Exprs exact_roots_in(const Expr& polynomial, const Expr& x) {
  Exprs values;
  for (const auto& [factor, exponent] : factorization(polynomial).factors)
    std::ranges::copy(exponent > 0 ? roots_of_factor(factor, x) : Exprs(), std::back_inserter(values));
  std::erase_if(values, [&x](const Expr& value) { return value.has_decimals() || !value.known(x.facts()); });
  return values;
}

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
    const Exprs roots = unless_refused([&] { return exact_roots_in(substitute(gap, others), x); });
    if (!roots.empty()) values[x] = roots[turn % roots.size()];
  }
  for (const auto& entry : solved_) {
    const auto value = unless_refused([&] { return std::optional(expand(substitute(entry.second, values))); });
    if (value) values[entry.first] = *value;
  }
  return values;
}

}  // namespace reckon
