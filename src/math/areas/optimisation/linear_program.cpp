// Linear programs, with whole variables, strict inequalities, `or`, abs, min, max, floor, ceil and mod.
#include <algorithm>
#include "math/areas/optimisation/branching.h"
#include "math/areas/optimisation/methods.h"
#include "math/areas/optimisation/proofs.h"
#include "math/kernel/optima.h"

namespace reckon {
namespace {

struct LinearReading {
  explicit LinearReading(const CostProblem& p) : system(p.variables) {
    for (const Expr& constraint : p.constraints) is_whole_problem = system.add(constraint) && is_whole_problem;
  }
  LinearSystem system;
  bool is_whole_problem = true;
};

bool meets_strict_rows(const LinearSystem& system, const ScaledVector& point) {
  const auto holds = [&point](const LinearRow& row) { return row.sense != RowSense::strict || row.holds_at(point); };
  const auto is_met = [&point](const LinearRows& rows) {
    return std::ranges::all_of(rows, [&point](const LinearRow& row) { return row.holds_at(point); });
  };
  return std::ranges::all_of(system.rows, holds) &&
         std::ranges::all_of(system.choices, [&](const LinearChoice& c) { return std::ranges::any_of(c, is_met); });
}

// Seeks the point that keeps furthest inside the strict rows, up to 1. If none is inside, the multipliers that show it
// refute the strict rows themselves.
BranchOutcome strictly_inside(LinearSystem system) {
  const size_t margin = system.columns.size();
  const size_t shown = system.rows.size();
  system.columns.push_back(fresh_symbol());
  const auto keep_clear = [margin](LinearRows& rows) {
    for (LinearRow& row : rows) {
      if (row.sense == RowSense::strict) row.form.emplace_back(margin, -1);
    }
  };
  keep_clear(system.rows);
  for (LinearChoice& choice : system.choices) std::ranges::for_each(choice, keep_clear);
  system.rows.push_back({{{margin, -1}}, 1});
  BranchOutcome found = branch_and_bound(system, {{margin, -1}}, shown);
  if (found.point && found.point->above[margin] <= 0) found.point.reset();
  return found;
}

BranchOutcome any_point(const LinearSystem& system) {
  BranchOutcome found = branch_and_bound(system, {}, system.rows.size());
  return !found.point || meets_strict_rows(system, *found.point) ? found : strictly_inside(system);
}

[[noreturn]] void give_up_branching() {
  fail(Fault::unable, "Branch and bound ran out of effort. Give each whole variable tight bounds, or use fewer.");
}

Exprs place_of(const CostProblem& p, const ScaledVector& point) {
  Exprs place;
  for (size_t j = 0; j < p.variables.size(); ++j) place.emplace_back(point[j]);
  return place;
}

Proof by_duality(Exprs tree) { return {"linear duality", std::move(tree)}; }

std::optional<Candidate> unless_feasible(const CostProblem& p, const BranchOutcome& search) {
  if (search.point || !search.is_finished) return std::nullopt;
  Candidate none = p.no_point();
  none.proof = {.parts = {by_duality(search.tree)}};
  return none;
}

Candidate at_vertex(const CostProblem& p, const ScaledVector& point, BranchOutcome search) {
  const Exprs place = place_of(p, point);
  const Placed best{substitute(p.cost, p.at(place)), place};
  Candidate found = p.answer(best);
  if (search.is_finished) {
    // Only a term with cases leaves a goal at the place.
    const bool has_cases = has_call(list({p.cost, list(p.constraints)}), "abs min max floor ceil mod or !=");
    const Proof bound = by_duality(std::move(search.tree));
    found.proof = has_cases ? proof_of_least_value(p, best, [&bound](const Goal&) { return bound; }).value_or(Proof())
                            : Proof{.parts = {bound}};
  } else {
    p.mark_as_not_global(found, "This is the best point that branch and bound found before its effort ran out.");
  }
  return found;
}

// The best point lies on the boundary of a strict row. Another may be as good, or the value is only approached.
std::optional<Candidate> beside_strict_rows(const CostProblem& p, const LinearSystem& bare, LinearSystem system,
                                            LinearRow cheaper, const BranchOutcome& best) {
  const ScaledVector& edge = *best.point;
  cheaper.sense = RowSense::weak;
  cheaper.constant = Rational(-edge.dot(cheaper.form)) / edge.below;
  system.rows.push_back(cheaper);
  BranchOutcome as_good = strictly_inside(system);
  if (as_good.point) return at_vertex(p, *as_good.point, best);
  if (!as_good.is_finished || !best.is_finished) give_up_branching();
  if (auto none = unless_feasible(p, any_point(bare))) return none;
  // The way to the edge keeps its whole numbers and its cases.
  system.rows.pop_back();
  for (size_t j = 0; j < system.columns.size(); ++j) {
    if (system.is_whole(j)) system.rows.push_back({{{j, 1}}, -edge[j], RowSense::equal});
  }
  for (LinearChoice& choice : system.choices) {
    std::erase_if(choice, [&edge](const LinearRows& rows) {
      return !std::ranges::all_of(rows, [&edge](const LinearRow& row) { return row.closure_holds_at(edge); });
    });
  }
  const std::optional<ScaledVector> inside = strictly_inside(system).point;
  if (!inside) return std::nullopt;
  const Expr t = fresh_symbol(kPositive);
  Exprs way;
  for (size_t j = 0; j < p.variables.size(); ++j) way.push_back(edge[j] + Expr(Rational((*inside)[j] - edge[j])) / t);
  return along_ratios(p, t, way, {by_duality(std::move(as_good.tree))});
}

}  // namespace

std::optional<Candidate> by_linear_program(const CostProblem& p) {
  if (!p.parameters.empty()) return std::nullopt;
  LinearReading reading(p);
  LinearSystem& system = reading.system;
  const std::optional<LinearRow> cheaper =
      reading.is_whole_problem ? system.row_of(relation("<", p.cost, 0)) : std::nullopt;
  // A proof that there is no point cannot use what the cost has brought.
  const auto bare = [&p] { return LinearReading(p).system; };
  if (!cheaper) return system.rows.empty() ? std::nullopt : unless_feasible(p, any_point(bare()));
  const LinearForm cost = system.opposite(*cheaper).form;
  const bool brings_cases = has_call(p.cost, "abs min max floor ceil mod");
  BranchOutcome best = branch_and_bound(system, cost, system.rows.size() + 1);
  if (!best.point && !best.is_finished) give_up_branching();
  if (!best.point) return unless_feasible(p, brings_cases ? any_point(bare()) : best);
  const bool is_inside = meets_strict_rows(system, *best.point);
  if (best.ray.empty())
    return is_inside ? at_vertex(p, *best.point, best) : beside_strict_rows(p, bare(), system, *cheaper, best);
  const BranchOutcome start = is_inside ? best : any_point(bare());
  if (!start.point) return unless_feasible(p, start);
  Integer common = 0;
  for (const Integer& each : best.ray) common = gcd(common, each);
  const Expr t = fresh_symbol(kPositive);
  Exprs way = place_of(p, *start.point);
  for (size_t j = 0; j < way.size(); ++j) way[j] = way[j] + Integer(best.ray[j] / common) * t;
  return along_ratios(p, t, way, {});
}

std::optional<Exprs> some_vertex(const CostProblem& p) {
  const LinearReading reading(p);
  if (!reading.is_whole_problem || !p.parameters.empty()) return std::nullopt;
  const std::optional<ScaledVector> point = any_point(reading.system).point;
  return point ? std::optional(place_of(p, *point)) : std::nullopt;
}

}  // namespace reckon
