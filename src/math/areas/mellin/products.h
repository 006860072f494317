// Mellin transforms of one function of hypergeometric type or of two, and inverse Laplace transforms of one.
//
// In each, g is a product whose factors all hold x, which is positive. A transform is meromorphic in s: the parts near
// the two ends are each continued from where they converge. So the caller must see to it that its integral converges.
#pragma once

#include "math/areas/mellin/pairs.h"

namespace reckon {

constexpr long kHighestPowerOfLogarithm = 8;  // The derivatives of a product of gammas grow quickly.

// A product as g*x^power*log(x)^logarithms.
struct PowersApart {
  PowersApart(const Expr& product, const Expr& x);

  Expr g = 1;
  Expr power = 0;
  long logarithms = 0;
};

std::optional<Expr> mellin_of_one(const Expr& g, const Expr& x, const Expr& s, const SignOf& sign);

struct MellinQuestion {
  Expr g;
  Expr x;
  bool is_cut_off;  // The range is (0, 1).
  Expr s;
  Expr h;                  // s holds it, and it will go to 0.
  bool needs_derivatives;  // By h. If not, only the poles and the constant term in h need be right.
};
// The result may hold hyper.
std::optional<Expr> mellin_of_two(const MellinQuestion& question, const SignOf& sign);

// Of s^power*g(s), for a positive t. The part of it that is a polynomial in s goes to `polynomial`.
std::optional<Expr> inverse_laplace_of_one(const Expr& g, const Expr& s, const Expr& power, const Expr& t,
                                           const SignOf& sign, Expr& polynomial);

}  // namespace reckon
