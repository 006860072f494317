// A family of distributions with values for its parameters.
#pragma once

#include "math/areas/distributions/families.h"
#include "math/oracles/gsl_distributions.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

bool is_plainly_complex(const Expr& scalar);  // It holds i, or is a constant that is not real, as asin(2) is.

class Distribution {
 public:
  // Fails with bad_input if a parameter is missing, or is known to be out of range.
  Distribution(const Expr& written, const Scope& scope);

  const Expr& written() const { return written_; }
  const DistributionFamily& family() const { return *family_; }
  const Exprs& requirements() const { return requirements_; }  // What parameters with symbols must still meet.
  bool is_discrete() const { return family_->discrete; }
  const Expr& low() const { return low_; }
  const Expr& high() const { return high_; }

  Expr at(std::string_view formula, const Expr& x = 0) const;  // One of the family's.

  // The formulas, which hold between low() and high().
  Expr density_inside(const Expr& x) const { return at(family_->density, x); }
  Expr cumulative_inside(const Expr& x) const { return at(family_->cumulative, x); }
  Expr tail_inside(const Expr& x, bool is_upper) const;  // The probability of more than x, or of the rest.
  std::optional<Expr> closed_quantile(const Expr& p) const;

  // The same as raw trees, with no arithmetic done. They can be enclosed where the exact value would be huge.
  Expr raw_density(const Expr& x) const { return raw_at(family_->density, x); }
  Expr raw_tail(const Expr& x, bool is_upper) const;

  // Anywhere on the line. The density of a discrete one is for whole x.
  Expr density(const Expr& x) const;
  Expr cumulative(const Expr& x) const;
  // For the same with other forms of the formulas, which are asked for only if x may be in the support.
  using Inside = std::function<Expr(const Expr& x)>;
  Expr density(const Expr& x, const Inside& inside) const;
  Expr cumulative(const Expr& x, const Inside& inside) const;

  std::optional<GslDistribution> in_doubles() const;  // If its parameters are numbers.

 private:
  Expr raw_at(std::string_view formula, const Expr& x) const;
  bool can_meet(const Expr& condition, const Scope& scope);
  Expr on_support(const Expr& x, std::string_view under, std::string_view over, const Expr& after,
                  const Inside& inside) const;

  Expr written_;
  const DistributionFamily* family_;
  Exprs requirements_;
  Expr low_;
  Expr high_;
};

}  // namespace reckon
