// A depth-first search from the goal down. A goal that fails at a sample is dropped at once, which keeps it narrow.
// What it leaves goes to the costlier strategies in turn, those that end soonest first.
#include "math/areas/claims/proof.h"

#include <algorithm>
#include "math/areas/claims/arithmetic.h"
#include "math/areas/claims/classical_steps.h"
#include "math/areas/claims/points.h"
#include "math/areas/claims/steps.h"
#include "math/areas/claims/strategies.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/cofactors.h"
#include "math/evidence/sampling.h"
#include "math/methods/conditions.h"
#include "math/methods/decide.h"
#include "math/methods/line_proof.h"

namespace reckon {
namespace {

constexpr Effort kForFirstStep{kBrief.steps / 2};   // So that a first step that leads nowhere leaves the others a turn.
constexpr int kDeepestProof = 9;                    // A quadratic form in four symbols needs two levels for each.
constexpr size_t kRoundsToSteer = 24;               // Enough for small values of both signs.
constexpr size_t kHeaviestSearched = 2000;          // A longer goal takes all the effort just to be factored.
constexpr Effort kForShortZ3{kStepsPerSecond / 4};  // Most of what Z3 can prove takes it far less.
constexpr Effort kForLongZ3{kStepsPerSecond};
constexpr long kLatestStart = 2 * kStepsPerSecond;  // Of a strategy, so that all end within about three seconds.

bool fails_at_sample(const Goal& goal) {
  return std::ranges::any_of(trial_points(goal), [&goal](const Substitution& point) {
    return holds(goal.statement, to_point(point)) == Truth::no;
  });
}

// It reaches slivers that samples miss, for far less than the strategies would spend on a false goal.
bool fails_on_line(const Goal& goal) {
  return within(kGlance, [&goal] {
    const Hunt hunt{call("not", {goal.statement}), symbols_of(list({goal.statement, list(goal.hypotheses)})),
                    goal.scope()};
    const Expr failure = call("and", hunt.scope.assuming({hunt.sought}).assumptions);
    return along_lines(hunt, [&failure](const Substitution& point) {
      return is_allowed(point, {}) && holds(failure, to_point(point)) != Truth::no &&
             unless_refused([&] { return holds_exactly(failure, point, {}) == Truth::yes; });
    });
  });
}

// A symbol in which an assumed equation is linear, and its value.
std::optional<Exprs> solvable_symbol(const Goal& goal) {
  for (const Expr& known : goal.hypotheses) {
    if (!known.is_call("=") || !is_scalar(known[0]) || !is_scalar(known[1]) || known.has_infinity()) continue;
    const Expr gap = numerator_and_denominator(known[0] - known[1]).first;
    for (const Expr& x : symbols_of(gap)) {
      const auto line = slope_and_offset(gap, x);
      // A whole symbol would lose its being whole, which its remainders need.
      if (!line || (x.known(kInteger) && has_call(goal.statement, "mod"))) continue;
      if (plainly(goal.with(relation("!=", line->first, 0)))) return Exprs{x, -line->second / line->first};
    }
  }
  return std::nullopt;
}

std::optional<Proof> by_solving(const Exprs& solved, const Goal& goal, const Tactic& deeper, const Tactic& then) {
  const Tactic by_equation = [&](const Goal& next) {
    return next.statement.is_call("=") ? modulo_equations(next, deeper) : deeper(next);
  };
  return by_rule("replace", solved, goal, by_equation, then);
}

std::optional<Proof> from_one_part(const Goal& goal, const Tactic& deeper) {
  const Exprs& parts = goal.statement.args();
  for (long i = 0; i < std::ssize(parts); ++i) {
    if (auto proof = by_rule("or", {i}, goal, deeper)) return proof;
  }
  if (!goal.statement.has_symbols()) return std::nullopt;
  const auto is_open = [&goal](const Expr& part) {
    return is_relation(part) && std::ranges::count(goal.hypotheses, call("not", {part})) == 0;
  };
  // Where one part fails, another must hold. The bounds of a whole symbol come first, since they may leave few values.
  const auto bound = std::ranges::find_if(parts, [&](const Expr& part) {
    return part.is_among("< <= > >=") && part[0].is(Kind::symbol) && part[0].known(kInteger) && part[1].is_number() &&
           is_open(part);
  });
  const Expr& first = bound != parts.end() ? *bound : parts[0];
  return is_open(first) ? by_rule("split", {first}, goal, deeper) : std::nullopt;
}

std::optional<Proof> from_assumed_cases(const Goal& goal, const Tactic& deeper) {
  const auto cases = std::ranges::find_if(goal.hypotheses, [](const Expr& known) { return known.is_call("or"); });
  return cases == goal.hypotheses.end() ? std::nullopt : by_rule("split", {*cases}, goal, deeper);
}

std::optional<Proof> from_line(const Goal& goal, const Tactic& /*deeper*/) {
  const Exprs symbols = symbols_of(goal.statement);
  return symbols.size() == 1 ? proof_on_line(goal.statement, goal.hypotheses, symbols[0]) : std::nullopt;
}

std::optional<Proof> search_proof(const Goal& goal, int depth) {
  const Expr& e = goal.statement;
  const Tactic level = [depth](const Goal& next) { return search_proof(next, depth); };
  const Tactic deeper = [depth](const Goal& next) { return search_proof(next, depth + 1); };
  const auto attempt_step = [&](const auto& step) { return unless_refused([&] { return step(goal, deeper); }); };
  if (e.is_call("and") || e.is_named("?outright")) return by_rule(e.name(), {}, goal, level);
  if (auto proof = plainly(goal)) return proof;
  if (!e.has_symbols()) return e.is_call("or") ? from_one_part(goal, level) : std::nullopt;
  if (depth > kDeepestProof || e.weight() > kHeaviestSearched || e.has_decimals() || e.has_infinity() ||
      fails_at_sample(goal))
    return std::nullopt;
  for (const auto step : {without_gcd, from_one_period, from_line, modulo_equations, from_each_value}) {
    if (auto proof = attempt_step(step)) return proof;
  }
  // Nothing is lost by this step, so no other is tried after it.
  if (const auto solved = unless_refused([&] { return solvable_symbol(goal); }))
    return by_solving(*solved, goal, deeper, level);
  if (e.is_call("or")) {
    if (auto proof = attempt_step(from_one_part)) return proof;
  } else if (is_relation(e) && is_scalar(e[0]) && is_scalar(e[1])) {
    for (const auto step : {from_factors, from_nonzero_multiple, without_roots, from_squares, from_bounds,
                            from_level_equation, without_waves, from_slopes}) {
      if (auto proof = depth == 0 ? within(kForFirstStep, [&] { return step(goal, deeper); }) : attempt_step(step))
        return proof;
    }
  }
  return attempt_step(from_assumed_cases);
}

std::optional<Proof> by_plain_search(const Goal& goal, Effort effort) {
  const std::optional<Expr> found = attempt(effort, [&goal]() -> std::optional<Expr> {
    const std::optional<Proof> proof = search_proof(goal, 0);
    return proof ? std::optional(as_term(*proof)) : std::nullopt;
  });
  return found ? std::optional(as_proof(*found)) : std::nullopt;
}

std::optional<Proof> as_side_goal(const Goal& goal) {
  if (auto proof = by_plain_search(goal, kGlance)) return proof;
  return goal.statement.has_symbols() ? by_z3(goal) : std::nullopt;
}

// Each symbol that an equation removes is a dimension less for Z3.
std::optional<Proof> by_z3_after_solving(const Goal& goal, Effort effort) {
  bool is_solved = false;
  const Tactic then = [&](const Goal& next) {
    is_solved = true;
    return by_z3_after_solving(next, effort);
  };
  const auto solved = within(kGlance, [&goal] { return solvable_symbol(goal); });
  const auto proof =
      solved ? unless_refused([&] { return by_solving(*solved, goal, as_side_goal, then); }) : std::nullopt;
  return is_solved ? proof : by_z3(goal, effort);
}

std::optional<Proof> by_strategies(const Goal& goal, long start) {
  const Tactic for_part = [start](const Goal& part) {
    const std::optional<Proof> plain = by_plain_search(part, kGlance);
    return plain ? plain : by_strategies(part, start);
  };
  const std::vector<Tactic> strategies = {
      by_few_cones,
      by_classical_steps,
      [](const Goal& own) { return by_z3_after_solving(own, kForShortZ3); },
      [](const Goal& own) { return by_z3(own, kForShortZ3); },
      [&](const Goal& own) { return by_rule("and", {}, own, for_part); },
      [](const Goal& own) { return by_induction(own, as_side_goal); },
      [](const Goal& own) { return by_remainders(own, as_side_goal); },
      [&](const Goal& own) { return within(kThorough, [&] { return without_gcd(own, for_part); }); },
      by_subdivision,
      by_sums_of_squares,
      [](const Goal& own) { return by_z3_after_solving(own, kForLongZ3); }};
  for (const Tactic& strategy : strategies) {
    if (steps_taken() - start > kLatestStart) break;
    if (auto proof = strategy(goal)) return proof;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Substitution> trial_points(const Goal& goal) {
  const Hunt hunt{boolean(true), symbols_of(list({goal.statement, list(goal.hypotheses)})), goal.scope()};
  std::vector<Substitution> points;
  at_simple_points(hunt, kRoundsToSteer, [&](const Substitution& point) {
    if (std::ranges::count(points, point) == 0 && is_allowed(point, hunt.scope)) points.push_back(point);
    return false;
  });
  return points;
}

std::optional<Proof> find_proof(const Expr& claim, const Scope& scope) {
  const Goal goal{claim, scope.assumptions};
  if (!claim.has_symbols()) return by_plain_search(goal, kExhaustive);
  const long start = steps_taken();
  // Only whole numbers have plain proofs with many cases.
  const bool has_cases = std::ranges::any_of(symbols_of(claim), [](const Expr& n) { return n.known(kInteger); });
  const std::optional<Proof> plain = by_plain_search(goal, has_cases ? kThorough : kBrief);
  return plain || (is_relation(claim) && fails_on_line(goal)) ? plain : by_strategies(goal, start);
}

std::string describe(const Proof& proof, const Expr& claim) {
  static const std::map<std::string, std::string> words = {
      {"and", "each part is proved"},
      {"or", "one part is proved"},
      {"split", "it holds in each case"},
      {"line", "it holds at and between the exact roots"},
      {"residues", "it is periodic, and holds for a whole period"},
      {"assumed equations", "the difference is a combination of the assumed equations"},
      {"subdivision", "interval arithmetic and slopes show it on each part of the range"},
      {"one period", "it is periodic, and interval arithmetic shows it on one period"},
      {"arithmetic", "no numbers meet the assumptions and fail the claim"},
      {"induction", "by induction"},
      {"Bezout", "by Bezout's identity"},
      {"each value", "it holds for each whole number in the range"},
      {"mean value", "the sign of the difference follows from its slope"}};
  const bool only_rewrites =
      proof.rule == "name" || proof.rule == "lemma" || proof.rule == "replace" || proof.rule == "known range";
  if (only_rewrites && !proof.parts.empty()) return describe(proof.parts.back(), claim);
  if (auto own = describe_polynomial_signs(proof)) return *std::move(own);
  if (const auto known = words.find(proof.rule); known != words.end()) return known->second;
  if (!claim.has_symbols()) return "exact arithmetic, or a rigorous enclosure";
  return claim.is_call("=") ? "the difference reduces to 0 exactly"
                            : "the sign of the difference follows from its factors, squares and bounds";
}

}  // namespace reckon
