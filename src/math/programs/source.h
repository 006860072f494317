// All that a request has written. What a name means can depend on any of it.
#pragma once

#include "math/language/evaluator.h"
#include "math/programs/names.h"

namespace reckon::programs {

struct Clause {
  Expr target;  // A name, or a call whose arguments are names and the values that it is for.
  Expr body;
  bool is_var = false;  // It is from `vars`, and so is read anew wherever it is used.
};

struct Source {
  // Takes the tree of `expr`, the functions of `vars`, and the evaluator's definitions.
  Source(const Expr& tree, const Exprs& functions, Evaluator& evaluator);

  Evaluator& evaluator;
  std::vector<Clause> clauses;
  Expr result;

  const Clause* find(const std::string& name) const;
  Names locals() const;  // Parameters, and the names that follow `for`.
  // The free names of the tree, and those of each definition that it uses, the defined ones among them.
  Names reach(const Expr& raw) const;
  Names reach(const std::string& defined) const { return reach(Expr::symbol(defined)); }
  Names symbols_in(const Expr& raw) const;  // Those of them that are neither defined nor constants.

  void visit(const std::function<void(const Expr&)>& look) const;  // Each part of each body, and of the result.
  void rewrite(const std::function<std::optional<Expr>(const Expr&)>& change);

 private:
  void define(const Expr& target, const Expr& body);
};

// Each of these gives notation its meaning in the request, or fails as bad_input where it has two.
void read_listed_variables(Source& source);  // v = [x, y]; solve(..., v)
void read_indices(Source& source);           // x_i and x[i]
void read_derivatives(Source& source);       // y', f'(2), and unknown functions
void read_foreign_objects(Source& source);   // M[1] of SymPy's Matrix, v*w of Sage's vectors
void read_remaining_names(Source& source);

bool lists_own_members(const Clause& clause);  // x = [x_i for i in range(n)], where x_1 is still a symbol.
Expr read_assumption(const Expr& raw, Evaluator& evaluator);  // With its indices and its functions.

}  // namespace reckon::programs
