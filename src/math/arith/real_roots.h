// Finds the real zeros of any function on a range, by bisection in ball arithmetic.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

struct RealRoots {
  std::vector<Ball> simple;    // Rising. Each holds exactly one zero.
  std::vector<Ball> doubtful;  // Tiny ranges that may hold a multiple zero, a pole or the edge of the domain.
  bool searched_all = true;    // Else it ran out of steps, or the range was cut to a billion.
};

RealRoots find_real_roots(const Expr& f, const Expr& x, double low, double high, size_t most_steps = 20'000);

// Narrows a ball that holds one simple zero, by interval Newton steps, to the precision in force.
Ball refine_root(const Expr& f, const Expr& x, Ball root);

// Newton's method from a guess, real or complex. The ball that it gives is proved to hold a zero.
std::optional<Ball> newton_root(const Expr& f, const Expr& x, const Ball& guess);

}  // namespace reckon
