// What a call of `solve` asks: which unknowns, over which numbers, and under which constraints.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Solve;

struct Problem {
  explicit Problem(const Solve& q);

  bool depends(const Expr& e) const;
  bool is_over_integers() const { return whole.size() == unknowns.size(); }
  // All that a solution must meet, except to be real or whole.
  Exprs constraints() const;

  // These carry no facts, which would prejudge the conditions. The conditions say all that was known of them.
  Exprs unknowns;
  std::set<Expr> real;
  std::set<Expr> whole;
  Exprs equations;  // Each must vanish.
  Exprs conditions;
  Exprs denominators;
  Exprs definedness;          // The input as written has a value, and is real unless it is a complex problem.
  bool algebraic = false;     // The equations are rational in the unknowns.
  bool asks_complex = false;  // By the domain or by 'assume', and not by default.
  bool asks_real = false;     // By the domain.
  Scope scope;                // With what is assumed of the parameters alone.
};

Facts facts_of_unknown(Facts assumed, const Arguments& others);

// An argument was simplified for real unknowns, as max(x^2, 0) is to x^2. This reads it again for complex ones. Gives
// nothing if an inner op then declines, or needs further conditions.
std::optional<Expr> for_complex_values(const Question& q, std::string_view argument, const Exprs& unknowns);

struct Solve : Question {
  explicit Solve(Call& call);
  Expr equations = required("equations", takes::any);
  Exprs unknowns = required("unknowns", takes::unknowns, {.facts = facts_of_unknown, .one_unless_list = true});
  std::optional<std::string> domain = optional("domain", takes::word);

  const Problem& problem() const { return problem_ ? *problem_ : problem_.emplace(*this); }

 private:
  mutable std::optional<Problem> problem_;
};

// An answer such as [x = 1, x = 2*n1] or [[x = 1, y = y]], as lists of values.
struct SolutionRows {
  Exprs rows;
  Exprs counts;  // The symbols that are new in the answer. Each stands for any whole number.
};
std::optional<SolutionRows> read_rows(const Problem& problem, const Expr& answer);  // Nothing for another shape.

}  // namespace reckon
