// Rational functions of several symbols that are kept as products of powers of polynomials.
//
// Partial fractions and reductions multiply and divide by the same few polynomials, such as a*d - b*c. Here that only
// changes an exponent, and a sum multiplies out only what its terms do not share. So no gcd is taken, and results come
// out factored. Roots obey root^n = radicand, but no other relation: a value that is said to be 0 is 0.
#pragma once

#include <deque>

#include "math/arith/ring.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon::fractions {

constexpr long kHighestDegree = 10'000;  // Of a polynomial or a series that is listed with all its coefficients.

class Field;
struct Atom;

class Scalar {
 public:
  using Powers = std::vector<std::pair<Atom*, long>>;  // In the order in which the atoms were made.

  Scalar(long whole = 0) : number(whole) {}
  explicit Scalar(Rational number, Powers powers = {}) : number(std::move(number)), powers(std::move(powers)) {}

  bool is_zero() const { return sgn(number) == 0; }
  Scalar power(long exponent) const;  // A divisor is factored, so that it can cancel.
  Scalar unfactored_power(long exponent) const;
  Scalar factored() const;  // Its atoms are irreducible.
  size_t length() const;    // Roughly, in names and numbers.
  Expr times(Exprs factors) const;
  Expr to_expr() const { return times({}); }

  friend Scalar operator*(const Scalar& a, const Scalar& b);
  friend Scalar operator/(const Scalar& a, const Scalar& b) { return a * b.power(-1); }
  friend Scalar operator-(const Scalar& a) { return Scalar(-a.number, a.powers); }
  friend Scalar operator+(const Scalar& a, const Scalar& b);
  friend Scalar operator-(const Scalar& a, const Scalar& b) { return a + -b; }

  Rational number;
  Powers powers;
};
using Scalars = std::vector<Scalar>;

Scalar sum(const Scalars& terms);
Scalar common_factor(const Scalars& terms);  // Its number is positive.

// (whole*rest)^n is the radicand, or its opposite if that looks negative. No more is known of the branch.
struct Radical {
  bool is_of_opposite = false;
  Scalar whole;
  Expr rest;
  Expr to_expr() const { return whole.times({rest}); }
};
Radical radical(const Scalar& radicand, long n);

// A polynomial with coprime whole coefficients, of which the first is positive. It is a generator, or none divides it.
struct Atom {
  Poly poly;
  Field* field;
  size_t index;
  std::optional<Scalar> factors;
  std::optional<bool> is_shown_negated;
  std::optional<Expr> shown;

  const Expr& expr();  // Of itself or of its opposite.
  bool is_negated();   // Which of them.
};

class Field {
 public:
  Field(Exprs expressions, const Expr& x, const Scope& scope);

  const Scope& scope;

  Scalar read(const Expr& e);  // Of something built from parts of the field's expressions.
  const Scalar& variable() const { return variable_; }
  long degree(const Atom& atom) const { return atom.poly.degree(variable_index_); }
  Scalars coefficients(const Atom& atom);      // In the variable, lowest first.
  Scalar square_root(const Scalar& radicand);  // One of the two. The field grows by it.

  Scalar from_poly(Poly poly, const Scalar::Powers& likely_factors = {});
  const Scalar& factors_of(Atom& atom);
  Expr to_expr(const Poly& poly) const;
  const Ring& ring() const { return ring_; }
  bool has_roots() const { return !relations_.empty(); }

 private:
  struct Relation {
    size_t generator;
    long degree;
    Poly radicand;
  };
  struct PolyOrder {
    bool operator()(const Poly* a, const Poly* b) const { return fmpq_mpoly_cmp(*a, *b, a->ctx()) < 0; }
  };
  Atom* intern(Poly poly);
  Poly generator(size_t index) const;
  void apply_relations(Poly& poly) const;

  Exprs spare_symbols_;
  Ring ring_;
  size_t variable_index_;
  std::deque<Atom> atoms_;  // The generators come first.
  std::map<const Poly*, Atom*, PolyOrder> known_;
  std::vector<Relation> relations_;
  Substitution adjoined_;
  Scalar variable_;
};

size_t length_of(const Expr& e);  // In names and numbers.
Expr shortest(const Exprs& forms);

}  // namespace reckon::fractions
