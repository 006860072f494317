// Polynomials in any symbols, with coefficients modulo a whole number that need not be prime.
#pragma once

#include "math/term/flint_values.h"
#include "math/term/walk.h"
// After FLINT's own.
#include <flint/fmpz_mod_mpoly.h>

namespace reckon {

class ModularRing {
 public:
  class Member {
   public:
    explicit Member(const ModularRing& ring) : ring_(&ring) { fmpz_mod_mpoly_init(&value_, ring.ctx_); }
    Member(Member&& other) noexcept : Member(*other.ring_) { std::swap(value_, other.value_); }
    Member& operator=(Member&& other) noexcept {
      std::swap(value_, other.value_);
      return *this;
    }
    ~Member() { fmpz_mod_mpoly_clear(&value_, ring_->ctx_); }

    operator fmpz_mod_mpoly_struct*() { return &value_; }
    operator const fmpz_mod_mpoly_struct*() const { return &value_; }
    long length() const { return value_.length; }
    long degree(size_t symbol) const;  // -1 for 0.
    Expr term(long place) const;       // The leading one is at 0. Its coefficient is the least positive one.
    Expr to_expr() const;

   private:
    const ModularRing* ring_;
    fmpz_mod_mpoly_struct value_;
  };

  // Terms are ordered by the powers of the first symbol, then of the second. The modulus is at least 2.
  ModularRing(Exprs symbols, Integer modulus);

  // Fails with bad_input unless it is a polynomial in the symbols, and each denominator has an inverse.
  Member reduced(const Expr& e) const;
  // The quotient and the remainder. The leading coefficient of g has an inverse.
  std::pair<Member, Member> divided(const Member& f, const Member& g) const;

 private:
  Member joined(const Expr& e, size_t from, size_t to) const;
  Member times(const Member& a, const Member& b) const;
  Member power(const Member& base, const Integer& exponent) const;

  Exprs symbols_;
  Integer modulus_;
  Owned<fmpz_mod_mpoly_ctx_struct, fmpz_mod_mpoly_ctx_clear> ctx_;
};

}  // namespace reckon
