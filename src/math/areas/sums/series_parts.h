// The term of a series, taken apart. Here and in what builds on it, the index k runs over 0, 1, 2, ...
#pragma once

#include "math/areas/sums/premises.h"

namespace reckon {

// The number growth*exp(i*angle). The angle is real, and its constant part lies in (-pi, pi]. With a growth of modulus
// 1, that growth is 1, unless the number is -1.
class Spiral {
 public:
  Spiral(Expr growth, Expr angle);

  const Expr& growth() const { return growth_; }
  const Expr& angle() const { return angle_; }
  Expr to_the(const Expr& n) const;  // For a whole n.
  bool is(long number) const { return growth_ == number && angle_ == 0; }
  bool is_on_circle() const { return growth_ == 1 || is(-1); }
  Spiral root(long degree, long which) const;

  friend bool operator==(const Spiral&, const Spiral&) = default;

 private:
  Expr growth_;
  Expr angle_;
};

// rational*ratio^k*kernel. The first is a rational function of k, and the last holds what is neither.
struct SeriesPart {
  Expr rational;
  Spiral ratio;
  Expr kernel;
};

// Their sum is the term, and no two have the same ratio and kernel. Waves of a linear argument become ratios.
std::vector<SeriesPart> series_parts(const Expr& term, const Expr& k);

// The least period of the waves, signs and steps in the term that repeat over whole numbers: 1 if there are none.
Integer period_in(const Expr& term, const Expr& k);
// The term at period*k + r, for each r below the period, with what repeats worked out.
Exprs residue_classes(const Expr& term, const Expr& k, long period);

bool has_huge_power(const Expr& e, const Expr& k);  // Multiplying it out or factoring it might take seconds.
long degree_of_ratio(const Expr& rational, const Expr& k);

[[noreturn]] void no_closed_series();  // Fails as `unable`.

// For the series of ratio^k times something that behaves as k^order and varies smoothly.
void need_convergence(const Spiral& ratio, const Expr& order, Premises& premises);

}  // namespace reckon
