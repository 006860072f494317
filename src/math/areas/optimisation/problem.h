// A problem in its standard form: the least value of a cost under constraints.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Survey;

// What an answer says, in terms of the cost.
struct Placed {
  Expr value;
  Exprs place;
};

struct CostProblem {
  int sign;  // The cost is the function, times minus this.
  Expr cost = {};
  Exprs variables = {};
  // All that is asked of the variables, except to be whole. After the first `asked`, they only keep the terms real.
  Exprs constraints = {};
  size_t asked = 0;
  Exprs parameters = {};
  Exprs conditions = {};                        // Those of the call's constraints that speak of parameters alone.
  Scope scope = {};                             // Of the parameters.
  mutable std::shared_ptr<Survey> survey = {};  // The last that was finished, so that the check need not wait again.

  bool has_whole_variable() const;
  bool varies(const Expr& e) const;
  bool is_algebraic() const;             // It has only + - * / and rational powers of the variables, abs, min and max.
  bool repeats_in(const Expr& x) const;  // With the period 2*pi, since x stands only in waves.
  CostProblem with_parameters(const Substitution& values) const;
  Substitution at(const Exprs& place) const;

  std::optional<Placed> read(const Candidate& answer) const;  // Nothing for another shape.
  Candidate answer(const Placed& best) const;
  Candidate approached(const Placed& limit, const Expr& t, const Exprs& way) const;
  Candidate no_point() const;
  void mark_as_not_global(Candidate& answer, std::string_view why) const;
};

}  // namespace reckon
