// The conditions that the derivation of an infinite sum or product gathers on its way.
#pragma once

#include <set>
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

class Provisos {
 public:
  explicit Provisos(Scope scope) : scope_(std::move(scope)) {}

  const Scope& scope() const { return scope_; }  // With the conditions so far.
  bool grants(const Expr& condition) const;      // It follows from those.
  bool excludes(const Expr& condition) const;

  // Fails as `unable` if it cannot hold, or has no symbol and is not known to.
  void need(const Expr& condition);
  void assure_nonzero(const Expr& e);  // The conditions so far keep it from 0.

  // With those that the divisions in the value add, and without any that the others imply.
  Exprs for_value(const Expr& value, const Expr& term) const;

 private:
  Scope scope_;
  Exprs needed_;
  std::set<Expr> nonzero_;
};

[[noreturn]] void no_closed_series();  // Fails as `unable`.

}  // namespace reckon
