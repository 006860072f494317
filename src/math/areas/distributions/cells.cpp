#include "math/areas/distributions/cells.h"

#include "math/areas/distributions/bounds.h"
#include "math/arith/polynomial.h"
#include "math/methods/rounding.h"

namespace reckon::chance {
namespace {

constexpr int kMostSolvingSteps = 60;  // For one variable. More would mean that the steps go round in a circle.

// Rough costs of taking a variable before the others.
constexpr int kCostOfIntegrand = 2;     // It takes an integral, where a distribution function would do.
constexpr int kCostOfCurve = 3;         // An inequality is not linear in it.
constexpr int kCostOfBetaFunction = 4;  // The next integral cannot take it.
constexpr int kCostOfDiscrete = 1000;   // Its bounds would be whole parts of the others.

struct Partial {
  std::vector<Span> spans;
  std::vector<const Variable*> left;
  Expr integrand;  // Only its symbols matter.
};

int cost_of_taking(const Variable& variable, const Partial& partial, const Region& region) {
  const Expr& x = variable.symbol;
  int cost =
      (variable.law.is_discrete() ? kCostOfDiscrete : 0) + (contains(partial.integrand, x) ? kCostOfIntegrand : 0);
  const std::string_view cumulative = variable.law.family().cumulative;
  cost += cumulative.find("betainc") != std::string_view::npos ? kCostOfBetaFunction
          : cumulative.find("erfc") != std::string_view::npos || cumulative.find("gamma") != std::string_view::npos ? 1
                                                                                                                    : 0;
  for (const Inequality& each : region.inequalities()) {
    if (contains(each.gap, x)) cost += slope_and_offset(each.gap, x) ? 1 : kCostOfCurve;
  }
  return cost;
}

void add_cells(const Partial& partial, const Region& region, std::vector<Cell>& cells);

// The upper bounds are negated, so that on each side the greatest is the tightest. The support's own come first.
void choose_bounds(const Variable& variable, std::array<Exprs, 2> bounds, const Partial& partial, const Region& region,
                   std::vector<Cell>& cells) {
  auto& [lower, upper] = bounds;
  // An equation leaves one value, and so one choice.
  const auto is_also_upper = [&bounds](const Expr& bound) { return std::ranges::count(bounds[1], -bound) > 0; };
  const auto only = std::ranges::find_if(lower, is_also_upper);
  const auto choices = [is_fixed = only != lower.end()](const Exprs& side) {
    return is_fixed || side.empty() ? 1 : side.size();
  };
  if (only != lower.end()) {
    std::iter_swap(upper.begin(), std::ranges::find(upper, -*only));
    std::iter_swap(lower.begin(), only);
  }
  for (size_t i = 0; i < choices(lower); ++i) {
    for (size_t j = 0; j < choices(upper); ++j) {
      Region rest = region;
      const Span span{&variable, lower.empty() ? -infinity() : lower[i], upper.empty() ? infinity() : -upper[j]};
      const bool is_support = span.low == variable.law.low() && span.high == variable.law.high();
      const bool needs_room = !lower.empty() && !upper.empty() && !is_support;
      if (!rest.add_greatest(lower, i) || !rest.add_greatest(upper, j) ||
          (needs_room && !rest.add({span.high - span.low, !variable.law.is_discrete()})))
        continue;
      Partial next = partial;
      next.spans.push_back(span);
      std::erase(next.left, &variable);
      next.integrand = list({partial.integrand, span.low, span.high});
      add_cells(next, rest, cells);
    }
  }
}

void eliminate(const Variable& variable, const Partial& partial, const Region& region, int steps,
               std::vector<Cell>& cells) {
  if (steps == kMostSolvingSteps) fail(Fault::unable, "The condition could not be solved. Try a simpler form of it.");
  const Distribution& law = variable.law;
  Region rest = region;
  const std::vector<Inequality> own = rest.take_those_on(variable.symbol);
  std::array<Exprs, 2> bounds;
  if (!is_infinite(law.low())) bounds[0].push_back(law.low());
  if (!is_infinite(law.high())) bounds[1].push_back(-law.high());
  for (const Inequality& each : own) {
    const auto line = slope_and_offset(each.gap, variable.symbol);
    if (const std::optional<int> sign = line ? rest.sign_of(line->first) : std::nullopt) {
      const Expr bound = expand(-line->second / (*sign * line->first));
      const Expr up_to = *sign * call(each.is_strict == (*sign > 0) ? "floor" : "ceil", {*sign * bound});
      const Expr whole = each.is_strict ? up_to + 1 : up_to;
      bounds[*sign > 0 ? 0 : 1].push_back(law.is_discrete() ? round_constants(whole) : bound);
      continue;
    }
    for (const Inequality& other : own) {
      if (&other != &each && !rest.add(other)) return;
    }
    for (const Piece& piece : pieces_of(where(towards_bounds(each, variable, rest)), rest)) {
      if (piece.value != 0) eliminate(variable, partial, piece.region, steps + 1, cells);
    }
    return;
  }
  choose_bounds(variable, bounds, partial, rest, cells);
}

void add_cells(const Partial& partial, const Region& region, std::vector<Cell>& cells) {
  if (partial.left.empty()) return cells.push_back({partial.spans, region});
  std::multimap<int, const Variable*> by_cost;
  for (const Variable* each : partial.left) by_cost.emplace(cost_of_taking(*each, partial, region), each);
  const size_t before = cells.size();
  for (auto choice = by_cost.begin();; ++choice) {
    try {
      return eliminate(*choice->second, partial, region, 0, cells);
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::unable || std::next(choice) == by_cost.end()) throw;
      cells.erase(cells.begin() + static_cast<long>(before), cells.end());
    }
  }
}

}  // namespace

std::vector<Cell> cells_of(const Piece& piece) {
  Partial start{.integrand = list({piece.value, piece.filter})};
  for (const Variable& each : piece.region.variables()) start.left.push_back(&each);
  std::vector<Cell> cells;
  add_cells(start, piece.region, cells);
  return cells;
}

}  // namespace reckon::chance
