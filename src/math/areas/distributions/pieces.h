// Cuts a formula with conditions, abs, min and max in it into smooth pieces. Strict and loose inequalities are kept
// apart throughout, since a boundary has a probability where the variables are discrete.
#pragma once

#include "math/areas/distributions/variables.h"

namespace reckon::chance {

// gap > 0, or gap >= 0.
struct Inequality {
  Expr gap;
  bool is_strict = true;

  Inequality negated() const { return {-gap, !is_strict}; }
  Expr condition() const { return relation(is_strict ? ">" : ">=", gap, 0); }
};

// Inequalities that all hold.
class Region {
 public:
  Region(const Variables& variables, const Scope& scope) : variables_(&variables), scope_(&scope) {}

  // False if the region is then seen to be empty. An empty one need not be seen.
  [[nodiscard]] bool add(const Inequality& inequality);
  // That this term is the greatest, and the first such.
  [[nodiscard]] bool add_greatest(const Exprs& terms, size_t chosen);
  std::vector<Inequality> take_those_on(const Expr& x);
  const std::vector<Inequality>& inequalities() const { return inequalities_; }

  std::optional<int> sign_of(const Expr& e) const;  // If it is plainly never 0.
  const Variables& variables() const { return *variables_; }
  const Scope& scope() const { return *scope_; }

 private:
  std::optional<bool> settles(const Inequality& inequality) const;

  const Variables* variables_;
  const Scope* scope_;
  std::vector<Inequality> inequalities_;
};

struct Piece {
  Expr value;
  Region region;
  Expr filter = 1;  // Of whole variables: 1 in one class of remainders, and 0 in the others.
};

// They do not overlap, and make up the region. Fails with `unable` at a condition that is no comparison.
std::vector<Piece> pieces_of(const Expr& f, const Region& region);

bool is_true(const Expr& relation_of_constants, const Scope& scope);  // Fails with `unable` if that cannot be told.

}  // namespace reckon::chance
