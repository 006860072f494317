// The right side of y' = f(t, y), compiled with its derivatives.
#pragma once

#include "math/areas/numerical/first_order_system.h"

namespace reckon::ode {

class Field {
 public:
  using Switches = FloatFormulas::Switches;

  explicit Field(const FirstOrderSystem& system);

  size_t size() const { return slopes_.size(); }
  void evaluate(Real t, const Vector& y, Switches switches, Vector& slopes);

  // These are at the point that was last evaluated.
  // An entry that is not finite is given as 0, and then the result is false.
  template <typename Number>
  bool differentiate(std::vector<Number>& jacobian, std::vector<Number>& drift);
  void rounding_errors(Vector& errors);  // Of the slopes.
  Vector switch_arguments();
  Vector bases();  // The terms in the states under a root or in a divisor. Where one is 0, solutions may branch.
  bool is_divisor(size_t base) const { return base >= roots_; }

  const FloatFormulas::Switch& switch_at(size_t which) const { return formulas_.switches()[which]; }
  bool is_switched_by_states(size_t which) const { return by_states_[which]; }
  size_t switch_count() const { return by_states_.size(); }
  void hold(size_t which, Real position) { formulas_.hold(which, position); }

  Vector jumps_at(Real t, const Vector& y);  // Empty if there is no impulse.

  // Counts work against the effort of the request.
  void count_operations(size_t operations) { operations_ += operations; }
  void spend();

  const FirstOrderSystem& system;

 private:
  struct Entry {
    size_t row;
    size_t column;  // One past the states is t.
    FloatFormulas::Slot slot;
  };

  FloatFormulas formulas_;
  std::vector<FloatFormulas::Slot> slopes_;
  std::vector<FloatFormulas::Slot> bases_;
  size_t roots_;  // Their bases come first.
  std::vector<bool> by_states_;
  std::vector<Entry> derivatives_;
  size_t length_of_slopes_;
  size_t operations_ = 0;
};

// The largest real part of an eigenvalue of `factor` times the matrix. Any bound below `enough` may stand for it.
double growth_rate(const std::vector<double>& matrix, size_t size, double factor, double enough);
double fastest_rate(const std::vector<double>& matrix, size_t size);  // Roughly the largest size of an eigenvalue.

bool is_finite(const Vector& values);
Real largest(const Vector& values);  // In size.

}  // namespace reckon::ode
