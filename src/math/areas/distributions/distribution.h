// The table of distributions. The density and the distribution function are written separately, so that each can test
// the other.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct DistributionFamily;

class Distribution {
 public:
  // Fails with bad_input if a parameter is missing, or is known to be out of range.
  Distribution(const Expr& written, const Scope& scope);

  const Exprs& requirements() const { return requirements_; }  // What parameters with symbols must still meet.
  bool is_discrete() const;
  Expr low() const;
  Expr high() const;

  // The formulas, which hold between low() and high().
  Expr density_inside(const Expr& x) const;
  Expr cumulative_inside(const Expr& x) const;
  std::optional<Expr> closed_quantile(const Expr& p) const;

  // Anywhere on the line. The density of a discrete one is for whole x.
  Expr density(const Expr& x) const;
  Expr cumulative(const Expr& x) const;

 private:
  Expr at(std::string_view text, const Expr& x) const;
  Expr on_support(const Expr& x, std::string_view under, std::string_view over, const Expr& after,
                  std::string_view inside) const;

  const DistributionFamily* family_;
  Exprs parameters_;
  Exprs requirements_;
};

}  // namespace reckon
