// FLINT's init and clear pairs as values, and their conversions to GMP's.
#pragma once

#include <gmpxx.h>
// GMP's header comes first: FLINT 3 declares its GMP conversions only then.
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

#include "math/term/expr.h"

namespace reckon {

// Owns one FLINT object, and converts to the pointer that FLINT's functions take.
template <typename T, void (*Clear)(T*)>
class Owned {
 public:
  template <typename Init, typename... Args>
  explicit Owned(Init init, Args... args) {
    init(&value_, args...);
  }
  ~Owned() { Clear(&value_); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  operator T*() { return &value_; }
  operator const T*() const { return &value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  T value_;
};

inline Integer to_integer(const fmpz* value) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), value);
  return result;
}

inline Rational to_rational(const fmpq* value) {
  Rational result;
  fmpq_get_mpq(result.get_mpq_t(), value);
  return result;
}

struct Fmpz : Owned<fmpz, fmpz_clear> {
  Fmpz() : Owned(fmpz_init) {}
  explicit Fmpz(const Integer& value) : Fmpz() { fmpz_set_mpz(*this, value.get_mpz_t()); }
};

struct Fmpq : Owned<fmpq, fmpq_clear> {
  Fmpq() : Owned(fmpq_init) {}
  explicit Fmpq(const Rational& value) : Fmpq() { fmpq_set_mpq(*this, value.get_mpq_t()); }
};

struct FmpzPoly : Owned<fmpz_poly_struct, fmpz_poly_clear> {
  FmpzPoly() : Owned(fmpz_poly_init) {}
  // From rational coefficients, lowest first, with their denominators cleared.
  explicit FmpzPoly(const Exprs& coefficients) : FmpzPoly() {
    Integer scale = 1;
    for (const Expr& c : coefficients) scale = lcm(scale, c.value().get_den());
    for (size_t k = 0; k < coefficients.size(); ++k) {
      fmpz_poly_set_coeff_fmpz(*this, static_cast<slong>(k), Fmpz(Rational(coefficients[k].value() * scale).get_num()));
    }
  }
};

}  // namespace reckon
