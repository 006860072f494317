// What a derivation needs of the parameters. A step that hangs on a sign asks for it here, and if both signs can occur
// the whole derivation is run again for each. So its conditions are just those that its steps have used.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Thrown to whoever runs the derivation, with a condition for each sign. It must not cross an attempt().
struct OpenSign {
  Exprs alternatives;
};

// Each need_ adds a condition, or fails as `unable` if it cannot be met in the case at hand.
class CasePremises {
 public:
  // `large` is a symbol of which only the values from some place on matter. It gets no conditions.
  explicit CasePremises(Scope scope, std::optional<Expr> large = {})
      : scope_(std::move(scope)), large_(std::move(large)) {}

  const Scope& scope() const { return scope_; }
  const std::optional<Expr>& large() const { return large_; }

  int sign(const Expr& e);  // It is 0 only for what is 0 throughout. Fails if e is not real.
  std::function<int(const Expr&)> signs() {
    return [this](const Expr& e) { return sign(e); };
  }
  bool is_real(const Expr& e);
  bool holds(const Expr& condition);  // An equation that does not always hold is taken as false.
  void need_positive(const Expr& e);
  void need_nonzero(const Expr& e);
  // That the parts of e without x have values, and that nothing with x vanishes throughout, if that is so for `given`.
  void need_value(const Expr& e, const Expr& given, const Expr& x);

  // The one whose conditions hold, among cases as the asymptotics give them.
  template <typename AnyCase>
  AnyCase pick(const std::vector<AnyCase>& cases) {
    for (const AnyCase& each : cases) {
      if (holds(call("and", each.conditions))) return each;
    }
    fail(Fault::unable, "The behaviour at an end of the range could not be derived. Try 'assume', or 'vars'.");
  }

 private:
  int sign_of_factor(const Expr& factor);
  void need_no_pole_of_gamma(const Expr& u, bool may_be_left_open);

  Scope scope_;
  std::optional<Expr> large_;
};

[[noreturn]] void decline_case();

bool is_plainly_implied(const Expr& condition, const Scope& scope);  // By signs alone, and so quickly.
bool is_implied(const Expr& condition, const Scope& scope);

// For a term whose parts each keep one sign, which `sign_of_part` gives.
bool is_real_by_signs(const Expr& e, const std::function<int(const Expr&)>& sign_of_part);

}  // namespace reckon
