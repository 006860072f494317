// What a rule is. It reduces a goal to goals that together imply it, or to none if the goal is plain from the
// certificate. It searches for nothing, and it trusts no part of the certificate, not even its shape.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>
#include "math/term/scope.h"

namespace reckon {

struct Goal {
  Expr statement;
  Exprs hypotheses;

  Goal with(Expr other) const { return {std::move(other), hypotheses}; }
  Scope scope() const { return {hypotheses}; }
};
using Goals = std::vector<Goal>;
using Reduction = std::optional<Goals>;  // Nothing if the rule does not apply.

inline Reduction closed_if(bool holds) { return holds ? Reduction(Goals()) : std::nullopt; }

struct Rule {
  // A rule that is named like a predicate is given only statements of that predicate, and is the one that they call
  // for.
  std::string_view name;
  Reduction (*reduce)(const Goal& goal, const Exprs& certificate);
  std::string_view trusts = {};  // A library's procedure that it takes at its word, for the reply to name.
};

std::span<const Rule> all_rules();

// The rules of each file. theorem.cpp lists them, and nothing can add to that list from outside.
std::vector<Rule> logic_rules();
std::vector<Rule> identity_rules();
std::vector<Rule> decimal_rules();
std::vector<Rule> sum_rules();
std::vector<Rule> calculus_rules();
std::vector<Rule> inequality_rules();
std::vector<Rule> solution_rules();
std::vector<Rule> polynomial_rules();
std::vector<Rule> graph_rules();
std::vector<Rule> matrix_rules();
std::vector<Rule> integer_rules();
std::vector<Rule> counting_rules();
std::vector<Rule> interval_rules();
std::vector<Rule> square_rules();
std::vector<Rule> arithmetic_rules();

}  // namespace reckon
