#include "math/oracles/buchberger.h"

#include "math/arith/polynomial.h"
#include "math/term/flint_values.h"
// After FLINT's own.
#include "math/arith/calcium_native.h"

namespace reckon {
namespace {

class Ideal {
 public:
  Ideal(const Exprs& variables, ordering_t order)
      : variables_(variables), ring_(fmpz_mpoly_ctx_init, std::ssize(variables), order) {}
  ~Ideal() {
    for (fmpz_mpoly_struct& generator : generators_) fmpz_mpoly_clear(&generator, ring_);
  }
  Ideal(const Ideal&) = delete;
  Ideal& operator=(const Ideal&) = delete;

  bool add(const Expr& polynomial) {
    const std::map<Expr, Expr> terms = collect_terms(expand(polynomial), variables_);
    Integer scale = 1;
    for (const auto& term : terms) {
      if (!term.second.is_number()) return false;
      scale = lcm(scale, term.second.value().get_den());
    }
    fmpz_mpoly_struct* generator = &generators_.emplace_back();
    fmpz_mpoly_init(generator, ring_);
    for (const auto& [monomial, coefficient] : terms) {
      std::vector<ulong> exponents(variables_.size());
      for (const Expr& factor : monomial == 1 ? Exprs() : factors_of(monomial)) {
        const auto [base, exponent] = base_and_exponent(factor);
        const auto place = static_cast<size_t>(std::ranges::find(variables_, base) - variables_.begin());
        const long power = exponent.small_integer().value_or(-1);
        if (place == variables_.size() || power < 0) return false;
        exponents[place] = power;
      }
      fmpz_mpoly_set_coeff_fmpz_ui(generator, Fmpz((coefficient * scale).integer()), exponents.data(), ring_);
    }
    return true;
  }

  std::optional<Expr> basis() {
    const auto take = [](const fmpz_mpoly_struct* member, void* self) { static_cast<Ideal*>(self)->take(member); };
    const int done = reckon_buchberger(generators_.data(), std::ssize(generators_), ring_, take, this);
    return done != 0 ? std::optional(list(basis_)) : std::nullopt;
  }

 private:
  void take(const fmpz_mpoly_struct* member) {
    Exprs terms;
    for (slong k = 0; k < member->length; ++k) {
      Exprs factors = {to_integer(member->coeffs + k)};
      for (slong i = 0; i < std::ssize(variables_); ++i)
        factors.push_back(pow(variables_[i], fmpz_mpoly_get_term_var_exp_si(member, k, i, ring_)));
      terms.push_back(mul(factors));
    }
    basis_.push_back(reckon::add(terms));
  }

  const Exprs& variables_;
  Owned<fmpz_mpoly_ctx_struct, fmpz_mpoly_ctx_clear> ring_;
  std::vector<fmpz_mpoly_struct> generators_;
  Exprs basis_;
};

}  // namespace

std::optional<Expr> small_groebner_basis(const Exprs& polynomials, const Exprs& variables, std::string_view order) {
  Ideal ideal(variables, order == "lex" ? ORD_LEX : order == "grlex" ? ORD_DEGLEX : ORD_DEGREVLEX);
  if (!std::ranges::all_of(polynomials, [&ideal](const Expr& f) { return f == 0 || ideal.add(f); })) return {};
  return ideal.basis();
}

}  // namespace reckon
