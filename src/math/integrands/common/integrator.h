// What the method for a family of integrands is given, and what it must give.
//
// A method looks at the shape of its integrand, and either declines at once or reduces it to simpler integrals with no
// search. Nothing checks its steps, only the final answer. So each step should be an identity of derivatives that holds
// for all complex values: a root that is taken apart leaves a factor such as sqrt(u*v)/(sqrt(u)*sqrt(v)), whose
// derivative is 0.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

class Integrator {
 public:
  explicit Integrator(const Scope& scope) : scope(scope) {}
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;
  virtual ~Integrator() = default;

  const Scope& scope;

  // Of any family. It takes constant factors out and remembers its answers. It gives nothing for an integral that it is
  // still working on, so reductions cannot go round in a circle.
  virtual std::optional<Expr> integral(const Expr& f, const Expr& x) = 0;
  // Integrates g in t, and puts `value` for t.
  std::optional<Expr> substituting(const Expr& g, const Expr& t, const Expr& value);
};

// The integrand holds x, and has no constant factor.
using FamilyMethod = std::optional<Expr>(const Expr& f, const Expr& x, Integrator& integrator);

}  // namespace reckon
