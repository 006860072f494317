// The coefficients of an expansion are constants, or bounded functions of two kinds of symbol. A phase stands for an
// angle that tends to infinity, and appears only inside a periodic function. A blur stands for something of which
// nothing is known but that it is bounded.
#pragma once

#include <set>
#include "math/asymptotics/branch.h"
#include "math/term/ball.h"

namespace reckon {

class Oscillations {
 public:
  explicit Oscillations(Branch& branch) : branch_(branch) {}

  // Angles of different sizes are independent: together they come close to each choice of values, again and again.
  Expr phase_of(const Expr& angle, bool is_independent);
  Expr blur(bool is_real);

  bool varies(const Expr& c) const;
  bool has_blur(const Expr& c) const;
  Exprs phases_in(const Expr& c) const;
  const Expr& angle_of(const Expr& phase) const { return phases_.at(phase).angle; }
  bool are_independent(const Exprs& phases) const;

  bool is_known_zero(const Expr& c);
  Expr constant_if_it_is(const Expr& c) const;  // 1 for sin(a)^2 + cos(a)^2.

  // These say whether it is bounded, stays away from 0, or has a sign and stays away from 0.
  Ball range(const Expr& c) const;
  bool is_firm(const Expr& c);
  std::optional<int> firm_sign(const Expr& c);

  Ball mean(const Expr& c) const;  // Not finite unless it is periodic in one phase.
  // Enclosures of its values around some choices of the phases. None if it has other symbols.
  std::vector<Ball> some_values(const Expr& c) const;

 private:
  struct Phase {
    Expr angle;
    bool is_independent;
  };
  std::vector<Ball> over_period(const Expr& c) const;
  std::pair<Expr, Expr> constant_factor_and_rest(const Expr& c) const;

  Branch& branch_;
  std::map<Expr, Phase> phases_;
  std::set<Expr> blurs_;
};

}  // namespace reckon
