// Polynomials in one variable modulo a prime below 2^64.
#pragma once

#include "math/term/flint_values.h"
#include "math/term/walk.h"
// After FLINT's own.
#include <flint/nmod_poly.h>
#include <flint/nmod_poly_factor.h>

namespace reckon {

struct NmodPoly : Owned<nmod_poly_struct, nmod_poly_clear> {
  explicit NmodPoly(ulong prime) : Owned(nmod_poly_init, prime) {}
  // From whole coefficients, lowest first.
  NmodPoly(const Exprs& coefficients, ulong prime) : NmodPoly(prime) {
    for (size_t k = 0; k < coefficients.size(); ++k)
      nmod_poly_set_coeff_ui(*this, static_cast<slong>(k), mpz_fdiv_ui(coefficients[k].integer().get_mpz_t(), prime));
  }
};

struct NmodFactors : Owned<nmod_poly_factor_struct, nmod_poly_factor_clear> {
  explicit NmodFactors(const NmodPoly& nonzero)
      : Owned(nmod_poly_factor_init), unit(nmod_poly_factor(*this, nonzero)) {}
  ulong unit;
};

// Lowest first. Nothing unless it is a polynomial in at most one symbol, and they are whole.
std::optional<Exprs> whole_coefficients(const Expr& polynomial);

}  // namespace reckon
