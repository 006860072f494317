#include "math/areas/claims/arithmetic.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"

namespace reckon {
namespace {

constexpr long kMostWholeCases = 5000;  // They take about the effort that a proof is given.
// One case before it serves most steps, and two a recurrence. More let the step start past the small cases.
constexpr std::array kInductionDepths = {1L, 2L, 6L};
constexpr long kLatestFirstCase = 100;
constexpr Effort kForInduction{3 * kBrief.steps};
// Those modulo which squares, cubes and other low powers have fewest values.
constexpr std::array kTellingModuli = {2L, 3L, 4L, 5L, 7L, 8L, 9L, 11L, 13L, 16L};
constexpr long kMostRemainderCases = 1000;

// The least whole value of sign*n that its facts and stated bounds allow, times the sign.
std::optional<Expr> whole_bound(const Goal& goal, const Expr& n, int sign) {
  const auto [low, high] = stated_bounds(goal.hypotheses, n);
  Expr bound = sign > 0 ? low : -high;
  if (is_infinite(bound) && !(sign * n).known(kNonnegative)) return std::nullopt;
  bound = is_infinite(bound) ? 0 : round_constants(call("ceil", {bound}));
  if (!bound.is_integer()) return std::nullopt;
  if ((sign * n).known(kNonnegative) && bound.value() < 0) bound = 0;
  return sign * (plainly(goal.with(relation(">", sign * n, bound))) ? bound + 1 : bound);
}

Exprs whole_symbols(const Expr& e) {
  Exprs symbols = symbols_of(e);
  std::erase_if(symbols, [](const Expr& n) { return !n.known(kInteger); });
  return symbols;
}

// Whether it counts the factors or the terms of something.
bool is_a_count(const Expr& n, const Expr& statement) {
  return any_part(statement, [&n](const Expr& e) {
    if (e.is(Kind::pow)) return contains(e[1], n);
    return e.is_among("factorial gamma binomial harmonic digamma polygamma fibonacci") && contains(e, n);
  });
}

bool has_multiple_of(const Expr& polynomial, std::span<const Expr> symbols, long modulus) {
  if (symbols.empty()) return !polynomial.is_integer() || polynomial.integer() % modulus == 0;
  for (long value = 0; value < modulus; ++value) {
    if (has_multiple_of(substitute(polynomial, symbols[0], value), symbols.subspan(1), modulus)) return true;
  }
  return false;
}

}  // namespace

std::optional<Proof> from_each_value(const Goal& goal, const Tactic& deeper) {
  for (const Expr& n : whole_symbols(goal.statement)) {
    const std::optional<Expr> first = whole_bound(goal, n, 1);
    const std::optional<Expr> last = first ? whole_bound(goal, n, -1) : std::nullopt;
    if (last && (*last - *first).value() < kMostWholeCases)
      return by_rule("each value", {n, *first, *last}, goal, deeper);
  }
  return std::nullopt;
}

std::optional<Proof> by_induction(const Goal& goal, const Tactic& deeper) {
  return within(kForInduction, [&]() -> std::optional<Proof> {
    for (const Expr& n : whole_symbols(goal.statement)) {
      std::optional<Expr> first = is_a_count(n, goal.statement) ? whole_bound(goal, n, 1) : std::nullopt;
      if (!first) continue;
      // An identity seldom starts late, and its first cases would be huge there.
      if (goal.statement.is_call("=") && first->value() > kLatestFirstCase) first = 1;
      for (const long depth : kInductionDepths) {
        if (auto proof = by_rule("induction", {n, *first, fresh_symbol(kInteger | kNonnegative), depth}, goal, deeper))
          return proof;
      }
    }
    return std::nullopt;
  });
}

std::optional<Proof> by_remainders(const Goal& goal, const Tactic& deeper) {
  const Expr& e = goal.statement;
  if (!e.is_call("!=") || !is_scalar(e[0]) || !is_scalar(e[1]) || e.has_infinity()) return std::nullopt;
  return within(kBrief, [&]() -> std::optional<Proof> {
    const Expr gap = expand(e[0] - e[1]);
    const Exprs symbols = symbols_of(gap);
    if (!gap.known(kInteger) || !is_rational_in_symbols(gap)) return std::nullopt;
    for (const long modulus : kTellingModuli) {
      if (pow(modulus, std::ssize(symbols)).value() > kMostRemainderCases) break;
      if (!has_multiple_of(gap, symbols, modulus))
        return by_rule("lemma", {relation("!=", call("mod", {gap, modulus}), 0)}, goal, deeper);
    }
    return std::nullopt;
  });
}

}  // namespace reckon
