// What functions do in the end, as a variable comes to a point. All of it is derived, by exact expansion, and what
// cannot be derived fails as `unable`.
#pragma once

#include <functional>
#include <memory>
#include "math/asymptotics/approach.h"
#include "math/term/scope.h"

namespace reckon {

class Asymptotics;

// Close to the point a function is a sum of such terms, each infinitely smaller than the one before.
struct AsymptoticTerm {
  Expr coefficient;  // A constant, perhaps complex, or a bounded function of phases. It is not known to be nonzero.
  Expr size;         // Positive and monotonic: a product of real powers of the distance, its logarithms, exponentials.
};

struct AsymptoticSeries {
  std::vector<AsymptoticTerm> terms;
  std::optional<Expr> remainder;  // A size that bounds a multiple of the rest. With none, the terms are all there is.
};

class Germs {
 public:
  explicit Germs(Asymptotics& asymptotics) : asymptotics_(asymptotics) {}

  // At most so many terms. It stops before the first that is infinitely smaller than `least_size`, if that is given.
  AsymptoticSeries expand(const Expr& f, size_t most_terms, const std::optional<Expr>& least_size = {});
  // A finite value, inf or -inf. Nothing if it is derived that there is none.
  std::optional<Expr> limit(const Expr& f);
  int sign(const Expr& f);  // That a real function has from some place on. It is 0 only if the function is.
  bool is_real(const Expr& f);

  // A phase is a real symbol in a coefficient, which stands for an angle: a function that tends to inf monotonically.
  Exprs phases_of(const Expr& coefficient) const;
  Expr angle_of(const Expr& phase) const;

  const Approach& approach() const;
  const Scope& scope() const;  // With the conditions of the case at hand.

 private:
  Asymptotics& asymptotics_;
};

struct Case {
  Exprs conditions;  // On the parameters, beyond what is assumed.
  Expr outcome;
};

// Wherever a step hangs on the sign of something with parameters, the work is done again for each sign. Cases with the
// same outcome are joined. One in which the work gives nothing, fails or uses up its effort is left out, so the cases
// exclude each other but need not cover all values. Those that fix a parameter's value come last.
std::vector<Case> in_each_case(const Approach& approach, const Scope& scope,
                               const std::function<std::optional<Expr>(Germs&)>& work);

// The cases of the limit from one side. The outcome no_limit() says that it does not exist.
std::vector<Case> limit_cases(const Expr& f, const Approach& approach, const Scope& scope);
Expr no_limit();

// The limit, if it exists and is the same for all values that the scope allows.
std::optional<Expr> plain_limit(const Expr& f, const Approach& approach, const Scope& scope);

}  // namespace reckon
