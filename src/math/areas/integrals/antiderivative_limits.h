// The fundamental theorem, on each piece of the range where the integrand and its antiderivative are both analytic.
#pragma once

#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/pieces.h"

namespace reckon {

// It remembers its antiderivatives, since the cases of one question mostly need the same.
class FundamentalTheorem {
 public:
  enum class Reach : std::uint8_t { textbook, full_search };
  explicit FundamentalTheorem(Reach reach) : reach_(reach) {}

  // The certificate is for has_integral().
  std::optional<Evaluated> operator()(const Integral& integral, CasePremises& premises);
  std::optional<Expr> antiderivative_on(const AnalyticPiece& piece, const Scope& scope);

 private:
  struct Known {
    Expr f;
    Facts of_variable;
    Exprs assumptions;
    std::optional<Expr> antiderivative;
  };

  std::optional<Expr> search(const Expr& f, const Expr& x, const Scope& scope) const;

  Reach reach_;
  std::vector<Known> known_;
};

}  // namespace reckon
