// An integrand as a rational function times roots, which are powers of rational functions with exponents that are
// constant and not whole. All of it is written in *places*: squarefree polynomials, no two with a common factor.
#pragma once

#include "math/integrands/common/atom_ring.h"

namespace reckon {

class PowerProduct {
 public:
  struct Root {
    Expr base;  // abs(u) is a root of u^2.
    Expr exponent;
    AtomProduct factors;  // Of the base.
  };
  enum class Places : std::uint8_t { fewest, irreducible };

  static bool fits(const Expr& f, const Expr& x);
  PowerProduct(const Expr& f, const Expr& x, Places wanted = Places::fewest);

  Expr exponent_from_roots(size_t place) const;
  Expr exponent_at(size_t place) const { return exponent_from_roots(place) + rational_part.power_of(place); }
  long degree(size_t place) const { return ring.degree(ring.poly(place)); }
  Expr times_roots(AtomProduct product);  // Each root takes in the power of its base that leaves least.

  AtomRing ring;
  std::vector<size_t> places;
  std::vector<Root> roots;
  AtomProduct rational_part;

 private:
  AtomProduct in_places(const Ratio& ratio);
};

}  // namespace reckon
