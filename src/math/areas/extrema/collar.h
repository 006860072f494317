// Signs on a collar: the stretch from a number to an end that it does not include, which may be infinite or a pole.
// Each is proved, by ranges and slopes.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct Collar {
  Expr x;
  Expr from;
  Expr end;
  int direction;  // 1 if the end is the higher.

  Exprs bounds() const;
  int sign_on(const Expr& e) const;  // 1 or -1 if it is real and has that sign throughout; 0 if that is not known.
  // The one smooth formula that it has throughout, if it is known to have no break.
  std::optional<Expr> smooth_form(const Expr& e) const;
};

}  // namespace reckon
