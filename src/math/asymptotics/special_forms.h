// What a function equals close to a place where it is not holomorphic, in terms that are simpler there.
#pragma once

#include "math/asymptotics/oscillation.h"

namespace reckon {

// Where the last argument goes. The others are constants.
struct Destination {
  bool is_far;
  Expr place;  // The point, or on the way to infinity the direction.
  bool is_real;
};

std::optional<Expr> special_form(const Expr& function, const Destination& to, Branch& branch,
                                 Oscillations& oscillations);

}  // namespace reckon
