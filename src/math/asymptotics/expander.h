// Expands a *form*: a term in the levels of a scale, in which each function has arguments that tend to a point where it
// is holomorphic, and each base of a fractional power is off the cut. translator.h makes them.
//
// This is the method of multiseries (Richardson, Salvy, Shackell and van der Hoeven, 1996), a variant of Gruntz's. A
// form is expanded in its highest level, with exact coefficients in the lower ones, and those are expanded in turn.
// Nothing is divided by until its leading constant is shown not to be 0, so a 0 in disguise can only cost an answer.
#pragma once

#include "math/asymptotics/oscillation.h"
#include "math/asymptotics/power_sum.h"
#include "math/asymptotics/scale.h"

namespace reckon {

// Close to the point a function is a sum of such terms, each infinitely smaller than the one before.
struct AsymptoticTerm {
  Expr coefficient;  // A constant, perhaps complex, or a bounded function of phases. It is not known to be nonzero.
  Expr size;         // Positive and monotonic: a product of real powers of the distance, its logarithms, exponentials.
};

struct AsymptoticSeries {
  std::vector<AsymptoticTerm> terms;
  std::optional<Expr> remainder;  // A size that bounds a multiple of the rest. With none, the terms are all there is.
};

class Expander {
 public:
  Expander(Branch& branch, Scale& scale, Oscillations& oscillations)
      : branch_(branch), scale_(scale), oscillations_(oscillations) {}

  // Hands over the terms, the largest first, until `take` gives false or they are infinitely smaller than `least`. The
  // remainder is then the size of the term that was not taken. It may also stop early, where terms keep cancelling.
  using Take = std::function<bool(const AsymptoticTerm&)>;
  std::optional<Expr> each_term(const Expr& form, const std::optional<Expr>& least, const Take& take);
  AsymptoticSeries expand(const Expr& form, size_t most_terms, const std::optional<Expr>& least);

  std::optional<AsymptoticTerm> lead(const Expr& form);  // Nothing if the form is 0.
  // Nothing if it tends to 0. Unlike lead(), it is not held up by a small part that is 0 in disguise.
  std::optional<AsymptoticTerm> lasting_lead(const Expr& form);
  // The terms below base^order, with exact coefficients in the lower levels. No level above the base may be large in
  // it.
  std::vector<PowerTerm> powers_of_base(const Expr& form, long order);
  Expr without_levels_above(Expr form, const Expr& size);  // Of a form of that size. What it drops tends to 0.

 private:
  struct Walk {
    const std::optional<Expr>& least;
    const Take& take;
    size_t taken = 0;
  };
  std::optional<Expr> walk(const Expr& form, const Expr& prefix, Walk& state);
  std::optional<Expr> bound_if_negligible(const Expr& size, const Expr& level, const Walk& state);

  PowerSums arithmetic(size_t length);
  PowerSum series(const Expr& form, const Expr& level, size_t length);
  PowerSum new_series(const Expr& form, const Expr& level, size_t length);
  PowerSum with_true_lead(const Expr& form, const Expr& level, size_t length);
  std::pair<Expr, PowerSum> start_and_rest(const Expr& form, const Expr& level, size_t length);
  PowerSum of_power(const Expr& form, const Expr& level, size_t length);
  PowerSum of_wave(const Expr& form, const Expr& level, size_t length);
  PowerSum of_function(const Expr& form, const Expr& level, size_t length);

  Branch& branch_;
  Scale& scale_;
  Oscillations& oscillations_;
  ExprMap<std::pair<size_t, PowerSum>> series_;  // In the form's own highest level, with the length asked for.
  ExprMap<size_t> pending_;
  ExprMap<std::optional<AsymptoticTerm>> leads_;
};

}  // namespace reckon
