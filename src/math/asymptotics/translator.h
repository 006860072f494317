// Turns a function of the variable into a form, which equals it close enough to the point.
#pragma once

#include "math/asymptotics/forms.h"

namespace reckon {

constexpr Heads kEntire = "sin cos sinh cosh erf erfc erfi Si Shi fresnels fresnelc airyai airybi";

class Translator {
 public:
  // `place` is the form of the variable.
  Translator(Forms& forms, Expr x, Expr place) : forms_(forms), x_(std::move(x)), place_(std::move(place)) {}

  Expr form_of(const Expr& e);
  // Whether it is a quotient of functions that are holomorphic all around the point, as its shape shows.
  bool is_meromorphic(const Expr& e);
  // Whether it is true, or false, from some place on. Fails as `unable` if neither is shown.
  bool holds_in_the_end(const Expr& condition);

 private:
  Expr of_call(const Expr& e);
  Expr of_steps(const Expr& e);
  Expr of_smooth(const Expr& e);
  Expr of_angle(const Expr& y, const Expr& x);
  int sure_sign(const Expr& form);
  bool is_holomorphic_at(const Expr& function, const Exprs& ends);

  Forms& forms_;
  Expr x_;
  Expr place_;
  ExprMap<Expr> known_;
  int rewrites_ = 0;  // How many the term at hand is inside.
};

}  // namespace reckon
