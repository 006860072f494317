// What functions do in the end, as a variable comes to a point. All of it is derived, by exact expansion, and what
// cannot be derived fails as `unable`.
#pragma once

#include "math/asymptotics/cases.h"
#include "math/asymptotics/forms.h"

namespace reckon {

class Germs {
 public:
  Germs(const Approach& approach, Branch& branch);

  // At most so many terms. It stops before the first that is infinitely smaller than `least_size`, if that is given.
  AsymptoticSeries expand(const Expr& f, size_t most_terms, const std::optional<Expr>& least_size = {});
  // A finite value, inf or -inf. Nothing if it is derived that there is none.
  std::optional<Expr> limit(const Expr& f);
  int sign(const Expr& f);  // That a real function has from some place on. It is 0 only if the function is.
  bool is_real(const Expr& f);

  // A phase is a real symbol in a coefficient, which stands for an angle: a function that tends to inf monotonically.
  Exprs phases_of(const Expr& coefficient) const;
  Expr angle_of(const Expr& phase) const;

  const Approach& approach() const { return approach_; }
  const Scope& scope() const { return forms_.branch.scope(); }  // With the conditions of the case at hand.

  Forms& forms() { return forms_; }
  // With x = stride*X + offset on the way to infinity, where X is 1/base or its negative.
  Expr form_of(const Expr& f, const Integer& stride = 1, const Integer& offset = 0);
  // Whether the condition is true or false from some place on. Nothing if neither is shown.
  std::optional<bool> holds(const Expr& condition, const Integer& stride = 1, const Integer& offset = 0);

 private:
  Expr place(const Integer& stride, const Integer& offset) const;
  Expr as_it_is_here(const Expr& e) const;

  Approach approach_;
  Forms forms_;
};

// Wherever a step hangs on the sign of something with parameters, the work is done again for each sign. These are the
// cases_of() it that have an outcome, so they need not cover all values.
std::vector<Case> in_each_case(const Approach& approach, const Scope& scope,
                               const std::function<std::optional<Expr>(Germs&)>& work);

// The cases of the limit from one side. The outcome no_limit() says that it does not exist.
std::vector<Case> limit_cases(const Expr& f, const Approach& approach, const Scope& scope);
Expr no_limit();

// The limit, if it exists and is the same for all values that the scope allows.
std::optional<Expr> plain_limit(const Expr& f, const Approach& approach, const Scope& scope);

}  // namespace reckon
