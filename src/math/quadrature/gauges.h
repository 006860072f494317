// The positive functions of z against which others are measured on the way to inf.
//
// The levels z, log(z), log(log(z)), ... are gauges, and so is exp(c1*g1 + c2*g2 + ...) for real constants c and gauges
// g that tend to inf. So z^2/log(z) is exp(2*log(z) - log(log(z))). Each bound here holds from a given place on.
#pragma once

#include <deque>
#include <map>
#include "math/arith/enclose.h"

namespace reckon {

using Gauge = int;  // Its number among the Gauges. Equal ones have the same number.

struct GaugePart {
  Gauge gauge;
  Expr times;
  Ball value;  // Of `times`. It has a sign.
};

class Gauges {
 public:
  static constexpr Gauge kVariable = 0;  // The other levels follow it.
  static constexpr Gauge kLevels = 6;    // The last is negative below 10^1656520, so more would be of no use.
  static constexpr Gauge kOne = kLevels;

  Gauges();

  Gauge exponential(Gauge growing, const Expr& times);
  Gauge product(Gauge a, Gauge b);
  Gauge quotient(Gauge a, Gauge b);
  Gauge power(Gauge g, const Expr& exponent);

  const std::vector<GaugePart>& logarithm(Gauge g) const;  // The largest part first.
  std::map<Gauge, Ball> logarithmic_derivative(Gauge g);   // A sum of multiples of gauges.
  bool is_plain(Gauge g) const;                            // A product of powers of the levels.
  int trend(Gauge g) const;                                // 1 if it tends to inf, and -1 if to 0.
  int order(Gauge a, Gauge b);                             // The trend of a/b.

  // Each of these is not finite where it is not known.
  Ball value(Gauge g, const Ball& z) const;
  Ball supremum(Gauge g, const Ball& from);
  Ball integral_bound(Gauge g, const Ball& from);
  // Of size*wave^i, where that is a power of a level, times a power of its logarithm, times its derivative.
  Ball integral(Gauge size, Gauge wave, const Ball& from) const;

 private:
  using Sum = std::map<Gauge, Expr>;
  // From some place on, a plain gauge is at most factor*exp(rate*u)*u^degree, where u is a level that starts at
  // `least`.
  struct Majorant {
    Ball factor;
    Ball rate;
    Ball degree;
    Ball least;
  };

  Gauge with_logarithm(const Sum& sum);
  Expr exponent_of(Gauge level, Gauge g) const;
  Majorant majorant(Gauge plain, Gauge first_level, const Ball& from) const;

  std::deque<std::vector<GaugePart>> logarithms_;
  std::map<Sum, Gauge> numbers_;
  std::map<std::pair<Gauge, Gauge>, Gauge> products_;
  std::map<Gauge, Gauge> inverses_;
};

Ball upper_end(const Ball& ball);  // An exact number that its real part does not exceed.
Ball upper_size(const Ball& ball);
Ball complex_within(const Ball& size);  // Holds each complex number of at most that size.

}  // namespace reckon
