#include "math/areas/optimisation/proofs.h"

#include <algorithm>
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/proof.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/optima.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Expr lagrangian(const Goal& bound, const Exprs& multipliers) {
  Exprs terms = {margin_of(bound.statement)};
  for (const Expr& pair : multipliers) terms.push_back(-pair[0] * margin_of(pair[1]));
  return add(terms);
}

Expr in_lowest_terms(const Expr& e, const Scope& scope) {
  if (e.is_number()) return e;
  const Expr plain = e.has_symbols() ? cancel(e) : rationalize(expand(e));
  return plain.is_number() || is_zero(plain, scope) != Truth::yes ? plain : 0;
}

std::optional<Proof> plainly_or_by_search(const Goal& goal) {
  const std::optional<Proof> plain = plainly(goal);
  return plain ? plain : within(kBrief, [&goal] { return by_any_search(goal); });
}

std::optional<Proof> by_tangents_of_logarithms(const CostProblem& p, const Exprs& place, const Goal& goal) {
  CostProblem own = p;
  own.cost = margin_of(goal.statement);
  std::optional<Exprs> parts = multipliers_at(own, place);
  if (!parts) return std::nullopt;
  std::map<Expr, Exprs> tangents;
  for (const Expr& logarithm : parts_where(own.cost, [&p](const Expr& e) { return e.is_call("log") && p.varies(e); })) {
    const Expr unknown = fresh_symbol();
    const Expr weight = -derivative(substitute(own.cost, logarithm, unknown), unknown);
    if (p.varies(weight) || contains(weight, unknown)) return std::nullopt;
    const Exprs places = {logarithm[0], substitute(logarithm[0], p.at(place))};
    const Expr tangent = tangent_of_logarithm(places[0], places[1]);
    tangents[tangent] = places;
    parts->push_back(list({weight, tangent}));
  }
  return by_rule("weighted sum", *parts, goal, [&tangents](const Goal& each) {
    const auto tangent = tangents.find(each.statement);
    return tangent == tangents.end() ? plainly_or_by_search(each)
                                     : by_rule("tangent of log", tangent->second, each, plainly_or_by_search);
  });
}

}  // namespace

std::optional<Proof> by_any_search(const Goal& goal) { return find_proof(goal.statement, goal.scope()); }

std::optional<Proof> proof_of_least_value(const CostProblem& p, const Placed& best, const Tactic& for_bound) {
  const Goal goal{is_least_value(p.cost, p.variables, p.constraints, best.place, best.value), p.scope.assumptions};
  return by_rule(goal.statement.name(), {}, goal, plainly_or_by_search, for_bound);
}

Candidate along_ratios(const CostProblem& p, const Expr& t, const Exprs& way, std::vector<Proof> bound) {
  const Placed limit{limit_of_ratio(substitute(p.cost, p.at(way)), t),
                     mapped(way, [&t](const Expr& e) { return limit_of_ratio(e, t); })};
  Candidate found = p.approached(limit, t, way);
  found.proof = {.certificate = found.witnesses, .parts = std::move(bound)};
  return found;
}

std::optional<Matrix> quadratic_matrix(const Expr& e, const Exprs& variables) {
  const size_t n = variables.size();
  std::map<Expr, size_t> places;
  for (size_t j = 0; j < n; ++j) places.emplace(variables[j], j);
  const auto varies = [&places](const Expr& u) {
    return any_part(u, [&places](const Expr& part) { return part.is(Kind::symbol) && places.contains(part); });
  };
  const auto is_beyond = [&](const Expr& u) {
    return (u.is(Kind::call) || (u.is(Kind::pow) && u[1] != 2)) && varies(u);
  };
  if (any_part(e, is_beyond)) return std::nullopt;
  Matrix form(n + 1, n + 1);
  for (const Expr& term : terms_of(expand(e))) {
    std::vector<size_t> own;
    Exprs rest;
    for (const Expr& factor : factors_of(term)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const auto place = places.find(base);
      if (place == places.end()) rest.push_back(factor);
      if (place == places.end()) continue;
      if (exponent != 1 && exponent != 2) return std::nullopt;
      own.insert(own.end(), exponent == 1 ? 1 : 2, place->second);
    }
    if (own.size() > 2) return std::nullopt;
    own.resize(2, n);
    const Expr half = mul(rest) / 2;
    form(own[0], own[1]) = form(own[0], own[1]) + half;
    form(own[1], own[0]) = form(own[1], own[0]) + half;
  }
  return form;
}

std::optional<Exprs> completed_squares(Matrix form, const Exprs& variables, const Scope& scope) {
  const size_t n = variables.size();
  Exprs squares;
  for (size_t k = 0; k < n; ++k) {
    for (size_t j = k; j <= n; ++j) form(k, j) = in_lowest_terms(form(k, j), scope);
    const Expr pivot = form(k, k);
    if (pivot.known(kNegative)) return std::nullopt;
    Exprs terms = {variables[k]};
    for (size_t i = k + 1; i <= n; ++i) {
      if (form(k, i) == 0) continue;
      if (pivot == 0 && i < n) return std::nullopt;
      if (pivot == 0) continue;
      const Expr ratio = in_lowest_terms(form(k, i) / pivot, scope);
      terms.push_back(i < n ? ratio * variables[i] : ratio);
      for (size_t j = i; j <= n; ++j) form(i, j) = form(i, j) - ratio * form(k, j);
    }
    if (pivot != 0) squares.push_back(list({pivot, relation(">=", pow(add(terms), 2), 0)}));
  }
  return squares;
}

std::optional<Exprs> multipliers_at(const CostProblem& p, const Exprs& place) {
  return unless_refused([&]() -> std::optional<Exprs> {
    const Substitution there = p.at(place);
    const auto slopes = [&](const Expr& e) {
      return mapped(p.variables, [&](const Expr& x) { return substitute(derivative(e, x), there); });
    };
    Exprs tight;
    std::ranges::copy_if(p.constraints, std::back_inserter(tight), [&](const Expr& c) {
      return c.is_call("=") || (c.is_among("<= >=") && is_zero(substitute(margin_of(c), there), p.scope) == Truth::yes);
    });
    const Exprs wanted = slopes(p.cost);
    if (tight.empty()) {
      const auto vanishes = [&p](const Expr& e) { return is_zero(e, p.scope) == Truth::yes; };
      return std::ranges::all_of(wanted, vanishes) ? std::optional(Exprs()) : std::nullopt;
    }
    const Matrix normals(list(mapped(tight, [&](const Expr& c) { return list(slopes(margin_of(c))); })));
    const std::optional<Exprs> weights = solve_linear(normals.transposed(), wanted, p.scope);
    if (!weights) return std::nullopt;
    Exprs multipliers;
    for (size_t i = 0; i < tight.size(); ++i) {
      if ((*weights)[i] != 0) multipliers.push_back(list({tidy((*weights)[i]), tight[i]}));
    }
    return multipliers;
  });
}

std::optional<Proof> bound_by_squares(const CostProblem& p, const Exprs& multipliers, const Goal& bound) {
  const std::optional<Matrix> form = quadratic_matrix(lagrangian(bound, multipliers), p.variables);
  std::optional<Exprs> parts = form ? completed_squares(*form, p.variables, p.scope) : std::nullopt;
  if (!parts) return std::nullopt;
  parts->insert(parts->end(), multipliers.begin(), multipliers.end());
  return by_rule("weighted sum", *parts, bound, plainly_or_by_search);
}

std::optional<Proof> bound_by_separation(const CostProblem& p, const Exprs& multipliers, const Exprs& place,
                                         const Goal& bound) {
  if (p.variables.size() == 1) return std::nullopt;
  const auto variables_in = [&p](const Expr& e) {
    return std::ranges::count_if(p.variables, [&e](const Expr& x) { return contains(e, x); });
  };
  // A constraint on one variable stays a hypothesis of its part.
  Exprs parts = multipliers;
  std::erase_if(parts, [&](const Expr& pair) { return variables_in(pair[1]) == 1; });
  const Exprs terms = terms_of(expand(lagrangian(bound, parts)));
  if (std::ranges::any_of(terms, [&](const Expr& term) { return variables_in(term) > 1; })) return std::nullopt;
  for (size_t j = 0; j < place.size(); ++j) {
    Exprs own = terms;
    std::erase_if(own, [&](const Expr& term) { return !contains(term, p.variables[j]); });
    if (!own.empty())
      parts.push_back(list({1, relation(">=", add(own), substitute(add(own), p.variables[j], place[j]))}));
  }
  return by_rule("weighted sum", parts, bound, plainly_or_by_search);
}

std::optional<Proof> bound_by_logarithms(const CostProblem& p, const Exprs& place, const Goal& bound) {
  const Tactic by_tangents = [&](const Goal& goal) { return by_tangents_of_logarithms(p, place, goal); };
  if (has_call(p.cost, "log")) return by_tangents(bound);
  const auto is_root = [&p](const Expr& e) { return e.is(Kind::pow) && !e[1].is_integer() && p.varies(e[0]); };
  if (split_coefficient(p.cost).first >= 0 || std::ranges::none_of(factors_of(p.cost), is_root)) return std::nullopt;
  const Expr turned = relation("<=", -p.cost, -bound.statement[1]);
  return by_rule(
      "lemma", {turned}, bound,
      [&](const Goal& goal) {
        return goal.statement == turned ? by_rule("logarithms", {}, goal, plainly_or_by_search, by_tangents)
                                        : plainly_or_by_search(goal);
      },
      [&](const Goal& goal) {
        return by_rule("weighted sum", {list({1, turned})}, goal, plainly_or_by_search);
      });
}

}  // namespace reckon
