// Values of a function on the way to a point, and what they suggest. They can agree with a limit, but derive none.
#pragma once

#include "math/areas/limits/limit.h"
#include "math/arith/enclose.h"

namespace reckon {

// Distances from the point, as for near_point().
constexpr long kCloseBits = 48;
constexpr long kCloserBits = 100;
constexpr long kClosestBits = 200;  // For a single value that stands for the limit.
constexpr long kValueBits = 256;    // The precision of what is compared with such values.

class Path {
 public:
  Path(const Expr& f, const Approach& approach, const Substitution& parameters)
      : f_(f), approach_(approach), parameters_(parameters) {}

  Ball at(long bits) const;  // Not finite if it could not be evaluated.
  Check leads_to(const Expr& value) const;
  int unbounded_sign() const;  // 1 if the values grow without bound, -1 if they fall so, and otherwise 0.
  bool keeps_turning() const;
  std::optional<Expr> guessed_limit() const;

 private:
  using Enough = std::function<bool(const std::vector<Ball>&)>;
  std::vector<Ball> values(const Enough& enough) const;
  Check settles_at(const Ball& wanted) const;
  Check grows_towards(int sign) const;

  const Expr& f_;
  const Approach& approach_;
  const Substitution& parameters_;
};

}  // namespace reckon
