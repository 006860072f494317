#include <random>

#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/claims/proof.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kWholeNumbersTried = 1200;

Exprs simple_values(const Expr& symbol) {
  Exprs values = {1, 2, -1, 0, 3, -2, 4, 5, -3, 7, 10, -10};
  if (!symbol.known(kInteger))
    values.insert(values.begin() + 5, {rational(1, 2), rational(-1, 2), rational(1, 10), 100, rational(1, 1000)});
  if (!symbol.known(kReal))
    values.insert(values.begin() + 1,
                  {imaginary_unit(), 1 + imaginary_unit(), 7 * imaginary_unit(), -2 - imaginary_unit()});
  std::erase_if(values, [&symbol](const Expr& value) { return !value.known(symbol.facts()); });
  return values;
}

// Small values first, since they make the best counterexamples.
std::vector<Substitution> points_for(const Expr& claim, bool briefly, const Scope& scope) {
  const Exprs symbols = symbols_of(list({claim, list(scope.assumptions)}));
  std::vector<Substitution> points;
  std::minstd_rand random(1);
  for (size_t round = 0; round < (briefly ? 8 : symbols.size() == 1 ? 22 : 250); ++round) {
    Substitution& point = points.emplace_back();
    for (const Expr& symbol : symbols) {
      const Exprs values = simple_values(symbol);
      point[symbol] =
          values.empty() ? 0 : values[(symbols.size() == 1 ? round : random() % (1 + round / 3)) % values.size()];
    }
  }
  if (briefly) return points;
  // The same value for all symbols: 0, and values around the claim's own numbers.
  Exprs shared = {0};
  for (const Expr& number : parts_where(claim, [](const Expr& e) { return e.is_number() && abs(e.value()) > 3; })) {
    if (shared.size() < 30 && !has_call(claim, "is_prime mod factorial"))
      shared.insert(shared.end(), {number, number + 1, 2 * number + 1, -2 * number - 1});
  }
  for (const Expr& value : shared) {
    Substitution& point = points.emplace_back();
    for (const Expr& symbol : symbols) point[symbol] = value;
  }
  for (Substitution& sample : sample_values(symbols, 30, scope)) points.push_back(std::move(sample));
  if (symbols.size() != 1) return points;
  const Expr& x = symbols[0];
  for (long k = 6; k < kWholeNumbersTried && x.known(kInteger); ++k)
    points.push_back({{x, x.known(kNonpositive) ? -k : k}});
  for (const Expr& value : spread_over_line({claim}, x, {}, scope)) points.push_back({{x, value}});
  for (const long far : {1'000L, -1'000L, 1'000'000L, -1'000'000L}) {
    if (!x.known(kInteger) || !has_call(claim, "is_prime mod factorial")) points.push_back({{x, far}});
  }
  return points;
}

// A strict inequality may fail only where its sides touch: at a stationary point, under any equations assumed.
Expr touching_points(const Expr& claim, const Exprs& symbols, const Scope& scope) {
  Expr lagrangian = claim[0] - claim[1];
  Exprs unknowns = symbols;
  for (const Expr& assumption : scope.assumptions) {
    if (!assumption.is_call("=")) continue;
    unknowns.push_back(fresh_symbol());
    lagrangian = lagrangian - unknowns.back() * (assumption[0] - assumption[1]);
  }
  const Scope inner = scope.with_assumptions({});
  Exprs rows;
  for (const Substitution& found :
       solve_system(mapped(unknowns, [&](const Expr& x) { return derivative(lagrangian, x); }), unknowns, inner)
           .solutions) {
    Substitution free;
    for (const Expr& x : unknowns) free[x] = 1;
    rows.push_back(substitute(substitute(list(symbols), found), free));
  }
  return list(rows);
}

// Where a claim in one symbol fails only on a sliver, the exact failing set or a stationary point finds it.
Exprs narrow_places(const Expr& claim, const Expr& x, const Scope& scope) {
  const Expr plain = Expr::symbol(x.name());
  const Expr own = substitute(claim, x, plain);
  const auto [low, high] = stated_bounds(scope.assumptions, x);
  const Scope inner = scope.with_assumptions({});
  Exprs places = unless_refused([&] { return solve_condition(call("not", {own}), plain, inner).inside; });
  if (!is_relation(own) || !places.empty()) return places;
  const Expr from = call("max", {low, -50});
  const Expr to = call("min", {high, 50});
  for (const Expr& place :
       real_zeros(own.is_call("!=") ? own[0] - own[1] : derivative(own[0] - own[1], plain), plain, from, to, inner)
           .values) {
    places.push_back(place.is(Kind::decimal) ? Expr(place.value()) : place);
  }
  return places;
}

}  // namespace

std::vector<Substitution> simple_points(const Exprs& symbols) {
  std::vector<Substitution> points;
  std::minstd_rand random(1);
  for (size_t round = 0; round < 60; ++round) {
    Substitution point;
    for (const Expr& symbol : symbols) {
      const Exprs values = simple_values(symbol);
      point[symbol] = values.empty() ? 0 : values[(round < 6 ? round : random() % (round / 2)) % values.size()];
    }
    if (std::ranges::count(points, point) == 0) points.push_back(point);
  }
  return points;
}

Trial look_for_counterexample(const Expr& claim, const Exprs& denominators, LegacyEvaluator& evaluator, bool briefly,
                              const Scope& scope) {
  Trial trial;
  long bits = 256;  // Enough to see the smallest number in the claim.
  for (const Expr& number : parts_where(claim, &Expr::is_number))
    bits = std::max(bits, 256 + 2 * static_cast<long>(bits_of(number.value())));
  const bool exact_only = any_part(claim, [](const Expr& e) {
    return e.is(Kind::call) && catalog().find(e.name()) != nullptr &&
           !e.is_among("factorial binomial harmonic fibonacci");
  });
  const auto try_point = [&](const Substitution& point) {
    if (!is_allowed(point, scope)) return false;
    if (!std::ranges::all_of(denominators, [&](const Expr& below) {
          return unless_refused([&] { return substitute(below, point) != 0; });
        }))
      return false;
    // Ball arithmetic is quick, so the exact route is taken only where it suspects a failure.
    const Precision working(!briefly && trial.held < 4 ? 4 * bits : bits);
    const Point balls = to_point(point);
    const Truth quick = exact_only ? Truth::no : holds(claim, balls);
    if (quick == Truth::yes || (quick == Truth::unknown && is_relation(claim) && claim.name().back() == '=' &&
                                claim.name() != "!=" && is_scalar(claim[0]))) {
      trial.held += quick == Truth::yes || enclose(claim[0] - claim[1], balls).log_size() <
                                               -100 + std::max(enclose(claim[0], balls).log_size(), 0.0)
                        ? 1
                        : 0;
      return false;
    }
    const Truth truth = truth_at(claim, point, evaluator.question, scope);
    trial.held += truth == Truth::yes ? 1 : 0;
    if (truth == Truth::no) trial.counterexample = point;
    return truth == Truth::no;
  };
  if (std::ranges::any_of(points_for(claim, briefly, scope), try_point) || briefly) return trial;
  const Exprs symbols = symbols_of(claim);
  if (exact_only || claim.is_call("=")) return trial;
  if (symbols.size() > 1 && is_relation(claim)) {
    const auto rows = attempt(kExhaustive, [&] { return touching_points(claim, symbols, scope); });
    for (const Expr& row : rows ? rows->args() : Exprs()) {
      Substitution point;
      for (const Expr& symbol : symbols) point.emplace(symbol, row[point.size()]);
      const auto is_met = [&point, &scope](const Expr& assumption) {
        return holds_exactly(assumption, point, scope) == Truth::yes;
      };
      const auto fits = [](const auto& entry) { return entry.second.known(entry.first.facts()); };
      if (!std::ranges::all_of(point, fits) || !std::ranges::all_of(scope.assumptions, is_met)) continue;
      if (try_point(point)) break;
    }
  }
  if (symbols.size() != 1) return trial;
  const auto places = attempt(kExhaustive, [&] { return list(narrow_places(claim, symbols[0], scope)); });
  for (const Expr& place : places ? places->args() : Exprs()) {
    if (try_point({{symbols[0], symbols[0].known(kInteger) ? Expr(floor_of(enclose(place).to_rational())) : place}}))
      break;
  }
  return trial;
}

}  // namespace reckon
