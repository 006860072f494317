// Formulas compiled to a list of operations in long double. A part that several of them share is computed once.
#pragma once

#include <limits>
#include <unordered_map>
#include "math/oracles/ode_steps.h"
#include "math/term/ball.h"
#include "math/term/walk.h"

namespace reckon::ode {

constexpr Real kRounding = std::numeric_limits<Real>::epsilon();

Real to_real(const Ball& value);     // NaN if it has no real value.
Real to_real(const Expr& constant);  // Likewise.
Ball to_ball(Real value);

class FloatFormulas {
 public:
  using Slot = unsigned;  // Holds an input, a constant or a result. The inputs come first.

  // Each jump and kink is written with switches: the sign of a term, or its whole part. While the switches are held,
  // the formulas go on smoothly past the places where they would change.
  struct Switch {
    Expr argument;
    Slot slot;  // Of the argument.
    bool takes_whole_part;
    Real held = 0;

    Real position_at(Real value) const;
  };
  enum class Switches : std::uint8_t { follow, follow_and_hold, stay };

  explicit FloatFormulas(const Exprs& inputs);

  Slot add(const Expr& e);
  void add_switch_at_zero_of(const Expr& e) { switched(e, false); }
  size_t length() const { return operations_.size(); }
  const std::vector<Switch>& switches() const { return switches_; }
  void hold(size_t which, Real position) { switches_[which].held = position; }

  Real& operator[](Slot slot) { return values_[slot]; }
  void run(size_t from, size_t to, Switches switches);  // Of the operations.
  // After a run: for each slot, how far the rounding of the inputs, the constants and the operations may move it.
  const Vector& rounding_errors(size_t length);

 private:
  enum class Code : std::uint8_t {
    sum,
    product,
    quotient,
    power,
    function,
    selection,
    below,
    side,
    whole_part,
    by_arb
  };
  struct Operation {
    Code code;
    Slot a = 0;  // The last is the place of a switch, or of a call that is left to Arb, where the code needs one.
    Slot b = 0;
    Slot c = 0;
    Slot result = 0;
    Real (*function)(Real) = nullptr;
  };
  struct Hash {
    size_t operator()(const Expr& e) const { return e.hash(); }
  };

  Slot new_slot(Real value, Real error);
  Slot emit(Operation operation);
  Slot compile(const Expr& e);
  Slot compile_power(const Expr& base, const Expr& exponent);
  Slot compile_condition(const Expr& condition);
  Slot compile_call(const Expr& e);
  Slot switched(const Expr& argument, bool takes_whole_part);
  Slot left_to_arb(const Expr& e);
  Real result_of(const Operation& operation, Real a, Real b) const;

  size_t inputs_;
  Vector values_;
  Vector errors_;
  std::vector<Operation> operations_;
  std::vector<Switch> switches_;
  std::unordered_map<Expr, Slot, Hash> slots_;
  std::vector<std::pair<Expr, std::vector<Slot>>> calls_;  // Each with a symbol in place of each of these slots.
  Exprs call_symbols_;
};

}  // namespace reckon::ode
