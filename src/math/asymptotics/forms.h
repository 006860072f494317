// The elementary operations on forms, which expander.h defines. Each takes forms and gives one.
#pragma once

#include "math/asymptotics/expander.h"

namespace reckon {

// Thrown where a wave in a whole variable repeats only after so many steps.
struct NeedsPeriod {
  Integer steps;
};

class Forms {
 public:
  Forms(const Approach& approach, Branch& own) : branch(own), scale(approach, own), oscillations(own) {}
  Forms(const Forms&) = delete;
  Forms& operator=(const Forms&) = delete;

  Expr exponential(const Expr& form);
  Expr logarithm(const Expr& form);
  Expr power(const Expr& base, const Expr& exponent);
  Expr wave(std::string_view name, const Expr& form);  // sin or cos.
  Expr floor(const Expr& form);
  Expr absolute(const Expr& form);
  Expr signum(const Expr& form);

  Expr conjugate(const Expr& form);
  Expr real_part(const Expr& form);
  bool is_real(const Expr& form);
  std::optional<int> sign(const Expr& form);  // Of a real form. Nothing if it may keep changing.

  Branch& branch;
  Scale scale;
  Oscillations oscillations;
  Expander expander{branch, scale, oscillations};

  // Two ways to keep to a subsequence, along which some waves stand still.
  bool has_whole_steps = false;              // 1/base is a whole number.
  std::optional<std::pair<Expr, Expr>> pin;  // An angle, and what it equals apart from whole turns.
  Exprs angles;                              // The unbounded ones that were met, which could be pinned.

 private:
  std::optional<AsymptoticTerm> unbounded_lead(const Expr& form);
  Scale::Growth growth_for(const Expr& form, const AsymptoticTerm& lead);
  std::optional<Expr> unwound(Expr angle);
  Expr phase_part(const Expr& rate, const Scale::Growth& growth);
  Expr in_units_of(const Expr& form, const Expr& size);
  std::optional<Expr> constant_to_take_out(const Expr& form, const AsymptoticTerm& lead);
  std::optional<int> side_of_cut(const Expr& form, const AsymptoticTerm& lead);
  Expr bounded_floor(const Expr& form);
  bool has_real_parts(const Expr& form);
};

}  // namespace reckon
