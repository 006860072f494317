// Treats expressions as rational functions in FLINT. Whatever is not a sum, product or whole power is a generator;
// powers of one base share one, so x and sqrt(x), or exp(x) and exp(2*x), are related.
//
// The ring knows no other relation. Converting back applies i^2 = -1 and sqrt(u)^2 = u, so callers go round again.
#pragma once

#include "math/term/flint_values.h"
// After FLINT's own.
#include <flint/fmpq_mpoly.h>

namespace reckon {

class Ring;

class Poly {
 public:
  explicit Poly(const Ring& ring, const Rational& constant = 0);
  Poly(const Poly& other);
  Poly(Poly&& other) noexcept;
  Poly& operator=(Poly other) noexcept;
  ~Poly();

  operator fmpq_mpoly_struct*() { return &value_; }
  operator const fmpq_mpoly_struct*() const { return &value_; }
  const fmpq_mpoly_ctx_struct* ctx() const;
  long length() const { return fmpq_mpoly_length(&value_, ctx()); }
  bool is_zero() const { return length() == 0; }
  bool is_one() const { return fmpq_mpoly_is_one(&value_, ctx()) != 0; }
  bool is_constant() const { return fmpq_mpoly_is_fmpq(&value_, ctx()) != 0; }
  long degree(size_t generator) const { return fmpq_mpoly_degree_si(&value_, static_cast<slong>(generator), ctx()); }

  friend Poly operator+(const Poly& a, const Poly& b);
  friend Poly operator-(const Poly& a, const Poly& b);
  friend Poly operator*(const Poly& a, const Poly& b);
  friend Poly operator/(const Poly& a, const Poly& b);  // The division is exact.
  friend Poly gcd(const Poly& a, const Poly& b);
  Poly power(const Integer& exponent) const;
  Expr to_expr() const;
  // A constant, and irreducible factors with whole coefficients.
  std::pair<Rational, std::vector<std::pair<Poly, long>>> factors() const;
  void for_each_term(const std::function<void(const Rational&, const std::vector<ulong>& exponents)>& visit) const;

 private:
  const Ring* ring_;
  fmpq_mpoly_struct value_;
};

struct Ratio {  // In lowest terms.
  Poly above;
  Poly below;
};
Ratio operator+(const Ratio& a, const Ratio& b);
Ratio operator*(const Ratio& a, const Ratio& b);

class Ring {
 public:
  // With `keep_denominators`, 1/(a + b) is a generator, and every denominator is a monomial.
  explicit Ring(const Exprs& expressions, bool keep_denominators = false);
  ~Ring() { fmpq_mpoly_ctx_clear(&ctx_); }
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  Ratio ratio(const Expr& e) const;  // Of something built from parts of the ring's expressions.
  const Exprs& generators() const { return generators_; }
  std::optional<size_t> index_of(const Expr& generator) const;
  Expr generator_power(size_t index, const Integer& exponent) const;
  const fmpq_mpoly_ctx_struct* ctx() const { return &ctx_; }

 private:
  using Key = std::pair<Expr, Expr>;  // A base, and the unit of its exponents.
  struct Power {
    Key key;
    Rational count;
  };
  struct Pieces {
    std::vector<Power> powers;
    std::optional<std::pair<Expr, Integer>> whole;  // A whole power of a compound base.
  };
  Pieces pieces_of(const Expr& e) const;
  void collect(const Expr& e);
  std::optional<Poly> monomial(const Expr& product) const;
  Ratio fold(const Expr& e, size_t from, size_t to) const;

  bool keep_denominators_;
  std::map<Key, Integer> denominators_;
  std::map<Key, size_t> indices_;
  std::vector<Key> steps_;  // Each generator as a base and its exponent.
  Exprs generators_;
  fmpq_mpoly_ctx_struct ctx_;
};

}  // namespace reckon
