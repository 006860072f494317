#include "math/areas/claims/points.h"

#include <algorithm>
#include <random>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/evidence/constraints.h"
#include "math/evidence/sampling.h"
#include "math/kernel/subgoals.h"
#include "math/methods/conditions.h"
#include "math/methods/line_proof.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kWholeNumbersTried = 1200;     // Past the first failure of the well-known false patterns in primes.
constexpr size_t kRoundsForEachValue = 3;     // With several symbols, one more simple value comes into play so often.
constexpr size_t kBranchesOfLine = 3;         // Values tried for a symbol that is not the last.
constexpr size_t kMostOrders = 4;             // Symbols that get a turn as the last.
constexpr int kMostLines = 24;                // For each order. The branches multiply with the symbols.
constexpr size_t kMostOwnNumbers = 8;         // Of the claim's numbers, around which values are tried.
constexpr size_t kScatteredSamples = 30;      // A claim that fails on a tenth of the space seldom passes them all.
constexpr long kReachOfZeros = 50;            // A search by bisection must stop somewhere, and most claims turn near 0.
constexpr long kHighestSolvedPower = 10'000;  // Exact roots and values of higher ones take seconds.

bool has_huge_power(const Expr& e) {
  return any_part(e, [](const Expr& part) {
    return part.is(Kind::pow) && part[0].has_symbols() && part[1].is_number() &&
           abs(part[1].value()) > kHighestSolvedPower;
  });
}

Exprs simple_values(const Expr& symbol) {
  Exprs values = {1, 2, -1, 0, 3, -2, 4, 5, -3, 7, 10, -10};
  const Exprs of_other_sizes = {rational(1, 2), rational(-1, 2), rational(1, 10), 100, rational(1, 1000)};
  const Expr& i = imaginary_unit();
  if (!symbol.known(kInteger))
    values.insert(std::ranges::find(values, Expr(-2)), of_other_sizes.begin(), of_other_sizes.end());
  if (!symbol.known(kReal)) values.insert(values.begin() + 1, {i, 1 + i, 7 * i, -2 - i});
  std::erase_if(values, [&symbol](const Expr& value) { return !value.known(symbol.facts()); });
  return values.empty() ? Exprs{0} : values;
}

// Most functions turn, touch a bound or end where their argument is 0.
Exprs with_turning_points(Exprs conditions) {
  const auto is_applied = [](const Expr& e) {
    return e.has_symbols() && ((e.is(Kind::pow) && e[1].has_symbols()) ||
                               (e.is(Kind::call) && is_scalar(e) && is_scalar(e.args().back())));
  };
  for (const Expr& applied : parts_where(list(conditions), is_applied))
    conditions.push_back(equation(applied.args().back(), 0));
  return conditions;
}

class Descent {
 public:
  Descent(const Substitution& solved, Exprs order, const Taker& take)
      : solved_(solved), order_(std::move(order)), take_(take) {}

  bool from(const Exprs& conditions, Substitution point) {
    if (point.size() == order_.size()) {
      for (const auto& [symbol, formula] : solved_) point[symbol] = substitute(formula, point);
      return take_(point);
    }
    if (--lines_left_ < 0) return false;
    const Expr& x = order_[point.size()];
    const bool is_last = point.size() + 1 == order_.size();
    Exprs values = places_on_line(with_turning_points(conditions), x);
    const Exprs simple = simple_values(x);
    std::copy_n(simple.begin(), std::min(simple.size(), kBranchesOfLine), std::back_inserter(values));
    size_t branches = 0;
    for (const Expr& value : values) {
      point[x] = value;
      const bool is_found = value.known(x.facts()) && unless_refused([&] {
                              const Expr left = substitute(list(conditions), x, value);
                              if (decide(call("and", left.args())) == false) return false;
                              ++branches;
                              return from(left.args(), point);
                            });
      if (is_found) return true;
      if (!is_last && branches == kBranchesOfLine) break;
    }
    return false;
  }

 private:
  const Substitution& solved_;
  Exprs order_;
  const Taker& take_;
  int lines_left_ = kMostLines;
};

bool descend(const Hunt& hunt, const Substitution& solved, const Taker& take) {
  Exprs conditions = substitute(list(hunt.scope.assuming({hunt.sought}).assumptions), solved).args();
  Exprs order;
  for (const Expr& x : hunt.symbols) {
    if (!solved.contains(x)) order.push_back(x);
    if (solved.contains(x)) std::ranges::copy(conditions_for(x.facts(), solved.at(x)), std::back_inserter(conditions));
  }
  for (size_t turn = 0; turn < std::clamp<size_t>(order.size(), 1, kMostOrders); ++turn) {
    if (turn > 0) std::ranges::rotate(order, order.begin() + 1);
    if (Descent(solved, order, take).from(conditions, {})) return true;
  }
  return false;
}

// A strict inequality may fail only where its sides touch: at a stationary point, under any equations assumed.
Expr touching_points(const Hunt& hunt) {
  Expr lagrangian = hunt.sought[0] - hunt.sought[1];
  Exprs unknowns = hunt.symbols;
  for (const Expr& assumption : hunt.scope.assumptions) {
    if (!assumption.is_call("=")) continue;
    unknowns.push_back(fresh_symbol());
    lagrangian = lagrangian - unknowns.back() * (assumption[0] - assumption[1]);
  }
  const Exprs slopes = mapped(unknowns, [&lagrangian](const Expr& x) { return derivative(lagrangian, x); });
  Substitution free;
  for (const Expr& x : unknowns) free[x] = 1;
  Exprs rows;
  for (const Substitution& found : solve_system(slopes, unknowns, hunt.scope.with_assumptions({})).solutions)
    rows.push_back(substitute(substitute(list(hunt.symbols), found), free));
  return list(rows);
}

// For one symbol: the set where the condition holds, or else the places where its gap vanishes or turns.
Expr narrow_places(const Hunt& hunt) {
  const Expr& x = hunt.symbols[0];
  const Expr plain = Expr::symbol(x.name());
  const Expr own = substitute(hunt.sought, x, plain);
  const Scope inner = hunt.scope.with_assumptions({});
  Exprs places = unless_refused([&] { return solve_condition(own, plain, inner).inside; });
  if (is_relation(own) && places.empty()) {
    const auto [low, high] = stated_bounds(hunt.scope.assumptions, x);
    const Expr gap = own[0] - own[1];
    places = real_zeros(own.is_call("=") ? gap : derivative(gap, plain), plain, call("max", {low, -kReachOfZeros}),
                        call("min", {high, kReachOfZeros}), inner)
                 .values;
  }
  return list(mapped(places, [&x](const Expr& place) {
    const Expr exact = place.is(Kind::decimal) ? Expr(place.value()) : place;
    return list({x.known(kInteger) ? Expr(floor_of(enclose(exact).to_rational())) : exact});
  }));
}

}  // namespace

bool at_simple_points(const Hunt& hunt, size_t rounds, const Taker& take) {
  const Constraints constraints(hunt.symbols, hunt.scope);
  std::map<Expr, Exprs> choices;
  for (const Expr& x : hunt.symbols) choices[x] = simple_values(x);
  if (choices.size() <= 1) rounds = std::min(rounds, choices.empty() ? 1 : choices.begin()->second.size());
  std::minstd_rand random(1);
  for (size_t round = 0; round < rounds; ++round) {
    Substitution point;
    for (const auto& [x, values] : choices)
      point[x] = values[(choices.size() == 1 ? round : random() % (1 + round / kRoundsForEachValue)) % values.size()];
    if (take(constraints.settled(point, round))) return true;
  }
  return false;
}

bool along_lines(const Hunt& hunt, const Taker& take) {
  if (has_huge_power(hunt.sought)) return false;
  const Constraints constraints(hunt.symbols, hunt.scope);
  // Solving x*y = 0 for y loses the points with x = 0, so the equations are also tried as they are.
  return unless_refused([&] { return descend(hunt, constraints.solved(), take); }) ||
         (!constraints.solved().empty() && descend(hunt, {}, take));
}

bool at_scattered_points(const Hunt& hunt, const Taker& take) {
  const auto take_for_all = [&](const Expr& value) {
    Substitution point;
    for (const Expr& x : hunt.symbols) point[x] = value;
    return take(point);
  };
  const bool is_slow_far_out = has_call(hunt.sought, "is_prime mod factorial");
  // Those up to 3 are among the simple values.
  Exprs numbers = parts_where(hunt.sought, [](const Expr& e) { return e.is_number() && abs(e.value()) > 3; });
  numbers.resize(is_slow_far_out ? 0 : std::min(numbers.size(), kMostOwnNumbers));
  Exprs values = {0};
  for (const Expr& n : numbers) values.insert(values.end(), {n, n + 1, 2 * n + 1, -2 * n - 1});
  if (std::ranges::any_of(values, take_for_all) ||
      std::ranges::any_of(sample_values(hunt.symbols, kScatteredSamples, hunt.scope), take))
    return true;
  if (hunt.symbols.size() != 1) return false;
  const Expr& x = hunt.symbols[0];
  values.clear();
  for (long k = 1; k < kWholeNumbersTried && x.known(kInteger); ++k)
    values.emplace_back(x.known(kNonpositive) ? -k : k);
  std::ranges::copy(spread_over_line({hunt.sought}, x, {}, hunt.scope), std::back_inserter(values));
  return std::ranges::any_of(values, take_for_all);
}

bool at_solved_points(const Hunt& hunt, const Taker& take) {
  if (hunt.symbols.empty() || hunt.sought.is_call("!=") || (hunt.symbols.size() > 1 && !is_relation(hunt.sought)) ||
      has_huge_power(hunt.sought))
    return false;
  const std::optional<Expr> rows =
      attempt(kBrief, [&hunt] { return hunt.symbols.size() == 1 ? narrow_places(hunt) : touching_points(hunt); });
  return rows && std::ranges::any_of(rows->args(), [&](const Expr& row) {
           Substitution point;
           for (size_t i = 0; i < row.size(); ++i) point[hunt.symbols[i]] = row[i];
           return take(point);
         });
}

}  // namespace reckon
