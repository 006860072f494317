// Polynomials in x and the parameters, beside products that stay factored. Each factor is kept once, as an atom, so a
// recurrence can carry (b*c - a*d)^7 along and never multiply it out or factor it again.
#pragma once

#include <deque>

#include "math/arith/ring.h"
#include "math/term/walk.h"

namespace reckon {

struct AtomProduct {
  Rational unit = 1;
  std::map<size_t, long> powers;  // Of each atom, and none is 0.

  long power_of(size_t atom) const;
  void raise(size_t atom, long by);
  AtomProduct to_the(long exponent) const;
  AtomProduct above() const;  // The atoms with positive powers, and the unit.
  AtomProduct below() const;
  friend AtomProduct operator*(AtomProduct a, const AtomProduct& b);
  friend AtomProduct operator/(const AtomProduct& a, const AtomProduct& b) { return a * b.to_the(-1); }
};

// Degrees, coefficients and contents are those of a polynomial in x.
class AtomRing {
 public:
  AtomRing(const Exprs& expressions, const Expr& x);

  Ratio ratio(const Expr& e) const { return ring_.ratio(e); }
  Poly number(const Rational& value) const { return Poly(ring_, value); }
  bool has_parameters() const { return ring_.generators().size() > 1; }

  long degree(const Poly& p) const { return p.degree(x_); }
  Poly coefficient(const Poly& p, long k) const;
  Poly leading(const Poly& p) const { return coefficient(p, degree(p)); }
  Poly slope(const Poly& p) const;
  Poly content(const Poly& p) const;
  Poly x_to_the(long k) const { return generator(x_).power(k); }
  std::optional<Poly> quotient(const Poly& p, const Poly& divisor) const;  // If it is exact.
  Poly with_relations(Poly p) const;                                       // Applies i^2 = -1 and sqrt(2)^2 = 2.

  size_t atom(const Poly& p);
  const Poly& poly(size_t atom) const { return atoms_[atom].poly; }
  void show_as(size_t atom, const Expr& e) { atoms_[atom].shown = e; }
  long take_out(size_t atom, Poly& p) const;  // Divides by it as often as it goes.
  AtomProduct factored(Poly constant);        // Fails for 0.
  AtomProduct take_content(Poly& p);
  Poly multiplied(const AtomProduct& product) const;  // With no negative power.

  const Expr& shown(size_t atom);
  Expr shown(const AtomProduct& product);
  Expr collected(const Poly& p);  // With its coefficients factored, where that is shorter.

 private:
  struct Atom {
    Poly poly;
    std::optional<Expr> shown;
  };
  Poly generator(size_t index) const;
  AtomProduct take_monomial(Poly& p);
  bool is_plainly_irreducible(const Poly& p) const;

  Ring ring_;
  size_t x_;
  std::vector<Poly> relations_;
  std::deque<Atom> atoms_;
};

inline const Expr& lighter(const Expr& a, const Expr& b) { return b.weight() < a.weight() ? b : a; }

}  // namespace reckon
