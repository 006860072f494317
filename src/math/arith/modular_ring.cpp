#include "math/arith/modular_ring.h"

#include <algorithm>
#include "math/arith/modular.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// The limits of polynomials over the rationals.
constexpr long kHighestModularDegree = 1'000'000;
constexpr double kMostModularTerms = 500'000;
constexpr double kRoomForCancelling = 40;  // A product may lose most of its terms to the modulus.

[[noreturn]] void refuse_long_residue() {
  fail(Fault::too_large, "A polynomial has at most 500,000 terms, and degree at most a million.");
}

}  // namespace

long ModularRing::Member::degree(size_t symbol) const {
  return fmpz_mod_mpoly_degree_si(&value_, static_cast<slong>(symbol), ring_->ctx_);
}

Expr ModularRing::Member::term(long place) const {
  Fmpz coefficient;
  std::vector<ulong> exponents(ring_->symbols_.size());
  fmpz_mod_mpoly_get_term_coeff_fmpz(coefficient, &value_, place, ring_->ctx_);
  fmpz_mod_mpoly_get_term_exp_ui(exponents.data(), &value_, place, ring_->ctx_);
  Exprs factors = {to_integer(coefficient)};
  for (size_t i = 0; i < exponents.size(); ++i) factors.push_back(pow(ring_->symbols_[i], Integer(exponents[i])));
  return mul(factors);
}

Expr ModularRing::Member::to_expr() const {
  if (static_cast<double>(length()) > kMostModularTerms) refuse_long_residue();
  Exprs terms;
  for (long place = 0; place < length(); ++place) terms.push_back(term(place));
  return add(terms);
}

ModularRing::ModularRing(Exprs symbols, Integer modulus)
    : symbols_(symbols.empty() ? Exprs{fresh_symbol()} : std::move(symbols)),
      modulus_(std::move(modulus)),
      ctx_([this](fmpz_mod_mpoly_ctx_struct* ctx) {
        fmpz_mod_mpoly_ctx_init(ctx, std::ssize(symbols_), ORD_LEX, Fmpz(modulus_));
      }) {}

ModularRing::Member ModularRing::reduced(const Expr& e) const {
  if (e.is(Kind::add) || e.is(Kind::mul)) return joined(e, 0, e.size());
  if (e.is(Kind::pow) && e[1].is_integer() && e[1].value() > 0) return power(reduced(e[0]), e[1].integer());
  Member value(*this);
  if (const auto symbol = std::ranges::find(symbols_, e); symbol != symbols_.end()) {
    fmpz_mod_mpoly_gen(value, symbol - symbols_.begin(), ctx_);
    return value;
  }
  if (!e.is_number())
    fail(Fault::bad_input, "With a modulus, give polynomials with whole coefficients, not {}.", quote(e));
  const std::optional<Integer> inverse = modular_inverse(e.value().get_den(), modulus_);
  if (!inverse) fail(Fault::bad_input, "{} has no value modulo {}.", quote(e), quote(modulus_));
  fmpz_mod_mpoly_set_fmpz(value, Fmpz(least_residue(e.integer() * *inverse, modulus_)), ctx_);
  return value;
}

std::pair<ModularRing::Member, ModularRing::Member> ModularRing::divided(const Member& f, const Member& g) const {
  std::pair<Member, Member> parts(*this, *this);
  fmpz_mod_mpoly_divrem(parts.first, parts.second, f, g, ctx_);
  return parts;
}

// By halves, so that a long sum is not copied once for each term.
ModularRing::Member ModularRing::joined(const Expr& e, size_t from, size_t to) const {
  if (to - from == 1) return reduced(e[from]);
  Member left = joined(e, from, (from + to) / 2);
  const Member right = joined(e, (from + to) / 2, to);
  if (e.is(Kind::mul)) return times(left, right);
  fmpz_mod_mpoly_add(left, left, right, ctx_);
  return left;
}

ModularRing::Member ModularRing::times(const Member& a, const Member& b) const {
  double monomials = 1;
  for (size_t i = 0; i < symbols_.size(); ++i) {
    if (a.degree(i) + b.degree(i) > kHighestModularDegree) refuse_long_residue();
    monomials *= static_cast<double>(a.degree(i) + b.degree(i) + 1);
  }
  const double pairs = static_cast<double>(a.length()) * static_cast<double>(b.length());
  if (std::min(monomials, pairs) > kRoomForCancelling * kMostModularTerms) refuse_long_residue();
  Member product(*this);
  fmpz_mod_mpoly_mul(product, a, b, ctx_);
  spend_steps(product.length());
  return product;
}

ModularRing::Member ModularRing::power(const Member& base, const Integer& exponent) const {
  Member value = reduced(1);
  for (size_t bit = mpz_sizeinbase(exponent.get_mpz_t(), 2); bit-- > 0;) {
    value = times(value, value);
    if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0) value = times(value, base);
  }
  return value;
}

}  // namespace reckon
