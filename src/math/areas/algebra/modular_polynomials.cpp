// Division with remainder is unique wherever the divisor's leading coefficient has an inverse, so only gcd needs a
// prime. A monic polynomial that divides each value, and is a combination of them, is their gcd.
#include "math/areas/algebra/modular_polynomials.h"

#include <algorithm>
#include <deque>
#include "math/areas/integers/factors.h"
#include "math/arith/modular.h"
#include "math/arith/modular_ring.h"
#include "math/arith/polynomial.h"
#include "math/kernel/polynomials.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/fmpz_mod_poly.h>

namespace reckon {
namespace {

const Integer& checked_modulus(const std::optional<Integer>& modulus) {
  if (*modulus < 2) fail(Fault::bad_input, "The modulus must be 2 or more.");
  return *modulus;
}

struct ResidueContext : Owned<fmpz_mod_ctx_struct, fmpz_mod_ctx_clear> {
  explicit ResidueContext(const Integer& modulus)
      : Owned([&modulus](fmpz_mod_ctx_struct* ctx) { fmpz_mod_ctx_init(ctx, Fmpz(modulus)); }) {}
};

// In one variable.
class DenseResidues {
 public:
  explicit DenseResidues(const ResidueContext& ctx, const Exprs& whole_coefficients = {}) : ctx_(ctx) {
    fmpz_mod_poly_init(&value_, ctx_);
    fmpz_mod_poly_set_fmpz_poly(&value_, FmpzPoly(whole_coefficients), ctx_);
  }
  DenseResidues(DenseResidues&& other) noexcept : DenseResidues(other.ctx_) { std::swap(value_, other.value_); }
  DenseResidues& operator=(DenseResidues&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~DenseResidues() { fmpz_mod_poly_clear(&value_, ctx_); }

  operator fmpz_mod_poly_struct*() { return &value_; }
  operator const fmpz_mod_poly_struct*() const { return &value_; }
  bool is_zero() const { return value_.length == 0; }
  Expr to_expr(const Expr& x) const {
    Exprs c;
    for (slong k = 0; k < value_.length; ++k) c.emplace_back(to_integer(value_.coeffs + k));
    return from_coefficients(c, x);
  }

 private:
  const ResidueContext& ctx_;
  fmpz_mod_poly_struct value_;
};

// The numbers modulo m are too few to tell x^m from x. These are polynomials in t, modulo m and a monic one in t.
class ResidueExtension {
 public:
  explicit ResidueExtension(const Integer& modulus)
      : modulus_(modulus), ctx_(modulus), random_(gmp_randinit_default), monic_(arbitrary({1})) {}

  DenseResidues value(const Expr& e) {
    if (e.is(Kind::symbol)) {
      if (!places_.contains(e)) places_.emplace(e, arbitrary({}));
      DenseResidues copy(ctx_);
      fmpz_mod_poly_set(copy, places_.at(e), ctx_);
      return copy;
    }
    if (e.is_number())
      return DenseResidues(ctx_, {Integer(e.integer() * modular_inverse(e.value().get_den(), modulus_).value_or(0))});
    DenseResidues total = value(e[0]);
    if (e.is(Kind::pow)) fmpz_mod_poly_powmod_fmpz_binexp(total, total, Fmpz(e[1].integer()), monic_, ctx_);
    for (size_t i = 1; i < e.size() && !e.is(Kind::pow); ++i) {
      if (e.is(Kind::add)) fmpz_mod_poly_add(total, total, value(e[i]), ctx_);
      if (e.is(Kind::mul)) fmpz_mod_poly_mulmod(total, total, value(e[i]), monic_, ctx_);
    }
    return total;
  }

 private:
  DenseResidues arbitrary(const Exprs& top) {
    constexpr size_t kBitsOfMember = 32;  // So a wrong answer passes about once in a billion times.
    Exprs c(2 + kBitsOfMember / (mpz_sizeinbase(modulus_.get_mpz_t(), 2) - 1));
    for (Expr& each : c) each = Integer(random_.get_z_range(modulus_));
    c.insert(c.end(), top.begin(), top.end());
    return DenseResidues(ctx_, c);
  }

  Integer modulus_;
  ResidueContext ctx_;
  gmp_randclass random_;  // Its seed is fixed.
  DenseResidues monic_;
  std::map<Expr, DenseResidues> places_;
};

bool has_least_residues(const Expr& e, const Integer& modulus) {
  const auto is_power_of_symbol = [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return factor == 1 || (base.is(Kind::symbol) && exponent.is_integer() && exponent.value() > 0);
  };
  return is_scalar(e) && std::ranges::all_of(terms_of(e), [&](const Expr& term) {
           const auto [c, monomial] = split_coefficient(term);
           return c.get_den() == 1 && c >= 0 && c < modulus &&
                  std::ranges::all_of(factors_of(monomial), is_power_of_symbol);
         });
}

// Of each scalar and the one in its place, if they have one shape and the latter are reduced.
std::optional<Exprs> gaps_to_residues(const Expr& before, const Expr& after, const Integer& modulus) {
  if (is_scalar(before))
    return has_least_residues(after, modulus) ? std::optional(Exprs{before - after}) : std::nullopt;
  if (is_scalar(after) || before.name() != after.name() || before.size() != after.size()) return std::nullopt;
  Exprs gaps;
  for (size_t i = 0; i < before.size(); ++i) {
    const std::optional<Exprs> own = gaps_to_residues(before[i], after[i], modulus);
    if (!own) return std::nullopt;
    gaps.insert(gaps.end(), own->begin(), own->end());
  }
  return gaps;
}

Expr all_vanish_modulo(const Exprs& gaps, const Integer& modulus) {
  return call("and", mapped(gaps, [&modulus](const Expr& gap) { return vanishes_modulo(gap, modulus); }));
}

Exprs variable_first(const Expr& x, const Exprs& polynomials) {
  Exprs symbols = symbols_except(list(polynomials), x);
  symbols.insert(symbols.begin(), x);
  return symbols;
}

bool leads_with_unit(const ModularRing::Member& g, const Expr& x, const Integer& modulus) {
  const Expr lead = g.length() == 0 ? 0 : split_free_factor(g.term(0), x).first;
  return lead.is_integer() && modular_inverse(lead.integer(), modulus).has_value();
}

std::optional<Statement> is_division_modulo(const WithModulus<TwoPolynomials>& q, const Expr& quotient,
                                            const Expr& remainder) {
  const Integer& modulus = checked_modulus(q.modulus);
  if (!has_least_residues(quotient, modulus) || !has_least_residues(remainder, modulus)) return std::nullopt;
  const ModularRing ring(variable_first(q.var, {q.f, q.g}), modulus);
  const ModularRing::Member divisor = ring.reduced(q.g);
  if (!leads_with_unit(divisor, q.var, modulus) || ring.reduced(remainder).degree(0) >= divisor.degree(0))
    return std::nullopt;
  return Statement{
      vanishes_modulo(quotient * q.g + remainder - q.f, modulus),
      fmt::format("the remainder has lower degree, and quotient*g + remainder is f modulo {}", quote(modulus))};
}

}  // namespace

Candidate expansion_modulo(const WithModulus<DeepForm>& q) {
  const ModularRing ring(symbols_of(q.expr), checked_modulus(q.modulus));
  if (is_condition(q.expr)) fail(Fault::bad_input, "With a modulus, expand each side by itself.");
  return map_scalars(q.expr, [&ring](const Expr& e) { return ring.reduced(e).to_expr(); });
}

std::optional<Statement> is_expansion_modulo(const WithModulus<DeepForm>& q, const Candidate& answer) {
  const auto gaps = gaps_to_residues(q.expr, answer.value, checked_modulus(q.modulus));
  if (!gaps || !answer.has_value()) return std::nullopt;
  return Statement{all_vanish_modulo(*gaps, *q.modulus),
                   fmt::format("it equals the input modulo {}", quote(*q.modulus))};
}

// The kernel multiplies out as the method does, so the two sides are also evaluated.
Check test_expansion_modulo(const WithModulus<DeepForm>& q, const Candidate& answer) {
  constexpr size_t kHeaviestExtended = 20'000;  // Each term costs a power, so this takes about a second.
  const auto gaps = gaps_to_residues(q.expr, answer.value, checked_modulus(q.modulus));
  if (!gaps || !answer.has_value()) return refuted();
  if (list(*gaps).weight() > kHeaviestExtended) return unchecked("it is too long to evaluate");
  ResidueExtension extension(*q.modulus);
  return tested_if(std::ranges::all_of(*gaps, [&](const Expr& gap) { return extension.value(gap).is_zero(); }),
                   "it has the input's value at a point of an extension ring");
}

Candidate quotient_modulo(const WithModulus<TwoPolynomials>& q) {
  const Integer& modulus = checked_modulus(q.modulus);
  const ModularRing ring(variable_first(q.var, {q.f, q.g}), modulus);
  const ModularRing::Member divisor = ring.reduced(q.g);
  if (divisor.length() == 0) return Candidate::no_value(fmt::format("The divisor is 0 modulo {}.", quote(modulus)));
  if (!leads_with_unit(divisor, q.var, modulus)) {
    fail(Fault::bad_input,
         "The divisor leads with {}, whose coefficient has no inverse modulo {}. Give a monic divisor, or a prime "
         "modulus and numbers as coefficients.",
         quote(divisor.term(0)), quote(modulus));
  }
  const auto [quotient, remainder] = ring.divided(ring.reduced(q.f), divisor);
  Candidate answer(quotient.to_expr());
  answer.witnesses = {remainder.to_expr()};
  return answer;
}

Candidate remainder_modulo(const WithModulus<TwoPolynomials>& q) {
  Candidate answer = quotient_modulo(q);
  if (answer.has_value()) std::swap(answer.value, answer.witnesses[0]);
  return answer;
}

std::optional<Statement> is_quotient_modulo(const WithModulus<TwoPolynomials>& q, const Candidate& answer) {
  if (!answer.has_value()) return Statement{vanishes_modulo(q.g, *q.modulus), "the divisor is 0"};
  return answer.witnesses.size() == 1 ? is_division_modulo(q, answer.value, answer.witnesses[0]) : std::nullopt;
}

std::optional<Statement> is_remainder_modulo(const WithModulus<TwoPolynomials>& q, const Candidate& answer) {
  if (!answer.has_value()) return is_quotient_modulo(q, answer);
  return answer.witnesses.size() == 1 ? is_division_modulo(q, answer.witnesses[0], answer.value) : std::nullopt;
}

Candidate gcd_modulo(const WithModulus<Values>& q) {
  const Integer& modulus = checked_modulus(q.modulus);
  if (!test_prime(modulus).passed())
    fail(Fault::bad_input, "gcd needs a prime modulus, and {} is not prime.", quote(modulus));
  const Exprs symbols = symbols_of(list(q.values));
  if (symbols.size() != 1) fail(Fault::bad_input, "With a modulus, gcd takes polynomials in one variable.");
  const Expr& x = symbols[0];
  if (q.values.size() > 2 && q.values.back() == x)
    fail(Fault::bad_input, "gcd takes no variable. Leave the last {} out, or put it first if it is a value.", quote(x));
  const ModularRing ring(symbols, modulus);
  const ResidueContext ctx(modulus);
  DenseResidues common(ctx);
  std::deque<DenseResidues> values;
  std::deque<DenseResidues> multipliers;
  for (const Expr& value : q.values) {
    values.emplace_back(ctx, coefficients(ring.reduced(value).to_expr(), x).value_or(Exprs()));
    DenseResidues next(ctx);
    DenseResidues scale(ctx);
    DenseResidues own(ctx);
    fmpz_mod_poly_xgcd(next, scale, own, common, values.back(), ctx);
    for (DenseResidues& earlier : multipliers) fmpz_mod_poly_mul(earlier, earlier, scale, ctx);
    multipliers.push_back(std::move(own));
    common = std::move(next);
  }
  Candidate answer(common.to_expr(x));
  for (size_t i = 0; i < values.size(); ++i) {
    DenseResidues quotient(ctx);
    DenseResidues rest(ctx);
    if (!common.is_zero()) fmpz_mod_poly_divrem(quotient, rest, values[i], common, ctx);
    answer.witnesses.insert(answer.witnesses.end(), {quotient.to_expr(x), multipliers[i].to_expr(x)});
  }
  return answer;
}

std::optional<Statement> is_gcd_modulo(const WithModulus<Values>& q, const Candidate& answer) {
  const Integer& modulus = checked_modulus(q.modulus);
  if (!answer.has_value() || !has_least_residues(answer.value, modulus) ||
      answer.witnesses.size() != 2 * q.values.size())
    return std::nullopt;
  const ModularRing ring(symbols_of(list(q.values)), modulus);
  if (answer.value != 0 && split_coefficient(ring.reduced(answer.value).term(0)).first != 1) return std::nullopt;
  Exprs gaps;
  Exprs combination = {-answer.value};
  for (size_t i = 0; i < q.values.size(); ++i) {
    gaps.push_back(answer.witnesses[2 * i] * answer.value - q.values[i]);
    combination.push_back(answer.witnesses[2 * i + 1] * q.values[i]);
  }
  gaps.push_back(add(combination));
  const auto is_reduced = [&modulus](const Expr& e) { return has_least_residues(e, modulus); };
  if (!std::ranges::all_of(answer.witnesses, is_reduced)) return std::nullopt;
  return Statement{all_vanish_modulo(gaps, modulus),
                   fmt::format("modulo {}, it is monic, divides each, and is a combination of them", quote(modulus))};
}

}  // namespace reckon
