// Cases that Z3 decides far sooner than the whole formula.
//
// Give each variable a weight, and multiply it by t to that power, for some t > 0. That keeps its sign. If the terms of
// each polynomial have one weight, it keeps their signs too. So a variable with a weight may be taken as 1, 0 or -1.
//
// Strict inequalities need only rational sample points. So p >= 0 is split into p > 0, and p = 0 with a dimension less.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/encoder.h"

namespace reckon {
namespace {

constexpr size_t kMostSplitEdges = 4;  // Each doubles the cases.

// The most general weights, as linear forms in unknowns. A whole variable has none, since it would not stay whole.
Substitution weights_in(const Expr& formula) {
  Substitution weights;
  for (const Expr& v : symbols_of(formula)) weights[v] = v.known(kInteger) ? 0 : fresh_symbol();
  const auto weight_of = [&weights](const Expr& term) {
    return add(mapped(factors_of(term), [&weights](const Expr& factor) {
      const auto [base, exponent] = base_and_exponent(factor);
      return factor.is_number() ? 0 : exponent * weights.at(base);
    }));
  };
  for (const Expr& atom : parts_where(formula, is_relation)) {
    const Exprs terms = terms_of(expand(atom[0] - atom[1]));
    for (const Expr& term : terms) {
      const Expr excess = expand(weight_of(term) - weight_of(terms[0]));
      if (excess == 0) continue;
      const auto [slope, unknown] = split_coefficient(terms_of(excess)[0]);
      for (auto& entry : weights) entry.second = expand(substitute(entry.second, unknown, unknown - excess / slope));
      if (std::ranges::all_of(weights, [](const auto& entry) { return entry.second == 0; })) return weights;
    }
  }
  return weights;
}

// A variable with a weight, and the values that it may be taken to have. There are none if no variable has a weight.
std::pair<Expr, Exprs> unit_of(const Expr& formula) {
  std::pair<Expr, Exprs> best;
  for (const auto& [v, weight] : weights_in(formula)) {
    Exprs values = {1, 0, -1};
    std::erase_if(values, [facts = v.facts()](const Expr& value) { return !value.known(facts); });
    if (weight != 0 && (best.second.empty() || values.size() < best.second.size())) best = {v, values};
  }
  return best;
}

// An equation that gives no variable's value stays in the formula, and then strictness elsewhere gains nothing.
bool has_lasting_equation(const Expr& formula) {
  return any_part(formula, [](const Expr& e) {
    return e.is_call("=") && std::ranges::none_of(symbols_of(e), [&e](const Expr& v) {
             const auto line = slope_and_offset(e[0] - e[1], v);
             return line && line->first.is_number();
           });
  });
}

}  // namespace

Expr in_easier_cases(const Expr& formula) {
  const auto [unit, values] = unit_of(formula);
  std::vector<Exprs> choices;
  Exprs rest;
  for (const Expr& part : conjuncts_of(formula)) {
    const bool is_edge = part.is_among("<= >=");
    if (is_edge) choices.push_back({relation(part.name().substr(0, 1), part[0], part[1]), equation(part[0], part[1])});
    if (!is_edge) rest.push_back(part);
  }
  for (const Expr& v : symbols_of(formula)) {
    if (v.facts() == kNonnegative && v != unit) choices.push_back({relation(">", v, 0), equation(v, 0)});
  }
  const bool has_whole_variable =
      std::ranges::any_of(symbols_of(formula), [](const Expr& v) { return v.known(kInteger); });
  if (choices.size() > kMostSplitEdges || has_whole_variable || has_lasting_equation(formula)) {
    choices.clear();
    rest = {formula};
  }
  if (!values.empty()) choices.push_back(mapped(values, [v = unit](const Expr& value) { return equation(v, value); }));
  Exprs cases = {call("and", rest)};
  for (const Exprs& choice : choices) {
    Exprs finer;
    for (const Expr& own : cases) {
      for (const Expr& one : choice) finer.push_back(call("and", {own, one}));
    }
    cases = finer;
  }
  return call("or", cases);
}

}  // namespace reckon
