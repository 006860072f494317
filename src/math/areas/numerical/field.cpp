#include "math/areas/numerical/field.h"

#include <cmath>
#include "math/areas/numerical/landmarks.h"
#include "math/arith/attempt.h"
#include "math/term/derivative.h"

namespace reckon::ode {
namespace {

Exprs inputs_of(const FirstOrderSystem& system) {
  Exprs inputs = system.states;
  inputs.push_back(system.t);
  return inputs;
}

// Where no rule gives the derivative, a difference quotient will do: it only guides the steps.
Expr slope_or_quotient(const Expr& f, const Expr& x) {
  if (const auto exact = unless_refused([&] { return std::optional(derivative(f, x)); })) return *exact;
  const Expr step = (1 + abs(x)) * pow(10, -7);
  return (substitute(f, x, x + step) - substitute(f, x, x - step)) / (2 * step);
}

bool is_root(const Expr& e) {
  return e.is_call("cbrt") || (e.is(Kind::pow) && e[1].known(kPositive) && (1 - e[1]).known(kPositive));
}

bool may_divide_by_zero(const Expr& e) { return e.is(Kind::pow) && e[1].known(kNegative) && !e[0].known(kNonzero); }

}  // namespace

Field::Field(const FirstOrderSystem& system) : system(system), formulas_(inputs_of(system)) {
  const auto has_states = [&system](const Expr& e) { return !symbols_except(e, system.t).empty(); };
  for (const Expr& slope : system.slopes) slopes_.push_back(formulas_.add(slope));
  for (const Expr& centre : centres_of_peaks(system)) formulas_.add_switch_at_zero_of(centre);
  for (const Expr& root : parts_where(list(system.slopes), is_root)) {
    if (has_states(root[0])) bases_.push_back(formulas_.add(root[0]));
  }
  roots_ = bases_.size();
  for (const Expr& power : parts_where(list(system.slopes), may_divide_by_zero)) {
    if (has_states(power[0])) bases_.push_back(formulas_.add(power[0]));
  }
  for (const FloatFormulas::Switch& each : formulas_.switches()) by_states_.push_back(has_states(each.argument));
  length_of_slopes_ = formulas_.length();
  for (size_t row = 0; row < size(); ++row) {
    for (const Expr& x : symbols_of(system.slopes[row])) {
      const auto column = static_cast<size_t>(std::ranges::find(system.states, x) - system.states.begin());
      derivatives_.push_back({row, column, formulas_.add(slope_or_quotient(system.slopes[row], x))});
    }
  }
}

void Field::evaluate(Real t, const Vector& y, Switches switches, Vector& slopes) {
  for (FloatFormulas::Slot i = 0; i < size(); ++i) formulas_[i] = y[i];
  formulas_[size()] = t;
  formulas_.run(0, length_of_slopes_, switches);
  slopes.resize(size());
  for (size_t i = 0; i < size(); ++i) slopes[i] = formulas_[slopes_[i]];
  operations_ += length_of_slopes_ + size();
  // A branch such as sqrt(abs(y)) has no value past its switch.
  if (switches == Switches::stay && switch_count() > 0 && !is_finite(slopes)) evaluate(t, y, Switches::follow, slopes);
}

template <typename Number>
bool Field::differentiate(std::vector<Number>& jacobian, std::vector<Number>& drift) {
  formulas_.run(length_of_slopes_, formulas_.length(), Switches::follow);
  operations_ += formulas_.length() - length_of_slopes_;
  jacobian.assign(size() * size(), 0);
  drift.assign(size(), 0);
  bool is_smooth = true;
  for (const auto& [row, column, slot] : derivatives_) {
    const auto value = static_cast<Number>(formulas_[slot]);
    if (std::isfinite(value)) (column < size() ? jacobian[row * size() + column] : drift[row]) = value;
    is_smooth = is_smooth && (std::isfinite(value) || column == size());
  }
  return is_smooth;
}
template bool Field::differentiate(std::vector<double>&, std::vector<double>&);
template bool Field::differentiate(Vector&, Vector&);

void Field::rounding_errors(Vector& errors) {
  const Vector& all = formulas_.rounding_errors(length_of_slopes_);
  errors.resize(size());
  for (size_t i = 0; i < size(); ++i) errors[i] = all[slopes_[i]];
}

Vector Field::switch_arguments() {
  Vector arguments(switch_count());
  for (size_t k = 0; k < arguments.size(); ++k) arguments[k] = formulas_[switch_at(k).slot];
  return arguments;
}

Vector Field::bases() {
  Vector values(bases_.size());
  for (size_t k = 0; k < values.size(); ++k) values[k] = formulas_[bases_[k]];
  return values;
}

Vector Field::jumps_at(Real t, const Vector& y) {
  const auto impulse = std::ranges::find(system.impulses, t, &Impulse::place);
  if (impulse == system.impulses.end()) return {};
  FloatFormulas formulas(system.states);
  for (FloatFormulas::Slot i = 0; i < size(); ++i) formulas[i] = y[i];
  Vector jumps;
  for (const Expr& jump : impulse->jumps) {
    const FloatFormulas::Slot slot = formulas.add(jump);
    formulas.run(0, formulas.length(), Switches::follow);
    jumps.push_back(formulas[slot]);
  }
  return jumps;
}

void Field::spend() {
  constexpr size_t kOperationsInStep = 200;
  spend_steps(static_cast<long>(std::exchange(operations_, 0) / kOperationsInStep) + 1);
}

double growth_rate(const std::vector<double>& matrix, size_t size, double factor, double enough) {
  double by_rows = -HUGE_VAL;  // Gershgorin's bounds.
  double by_columns = -HUGE_VAL;
  double norm = 0;
  for (size_t i = 0; i < size; ++i) {
    double row = 0;
    double column = 0;
    for (size_t j = 0; j < size; ++j) {
      row += j == i ? 0 : std::abs(factor * matrix[i * size + j]);
      column += j == i ? 0 : std::abs(factor * matrix[j * size + i]);
    }
    const double centre = factor * matrix[i * size + i];
    by_rows = std::max(by_rows, centre + row);
    by_columns = std::max(by_columns, centre + column);
    norm = std::max(norm, std::abs(centre) + row);
  }
  const double bound = std::min(by_rows, by_columns);
  const std::optional<Spectrum> spectrum = bound <= enough ? std::nullopt : spectrum_of(matrix, size, false);
  if (!spectrum) return bound;
  count_steps(static_cast<long>(size * size * size / 50));  // The QR method takes about ten times the cube.
  double rate = -HUGE_VAL;
  for (const std::complex<double>& value : spectrum->values) rate = std::max(rate, factor * value.real());
  constexpr double kErrorOfEigenvalue = 1e-15;
  return rate - kErrorOfEigenvalue * norm;
}

// Two steps of the power method on the sizes of the entries. One would take y'' = -10^6*y for a rate of 10^6.
double fastest_rate(const std::vector<double>& matrix, size_t size) {
  std::vector<double> sums(size);
  for (size_t k = 0; k < matrix.size(); ++k) sums[k / size] += std::abs(matrix[k]);
  double most = 0;
  for (size_t i = 0; i < size; ++i) {
    double total = 0;
    for (size_t j = 0; j < size; ++j) total += std::abs(matrix[i * size + j]) * sums[j];
    most = std::max(most, total);
  }
  return std::sqrt(most);
}

bool is_finite(const Vector& values) {
  return std::ranges::all_of(values, [](Real value) { return std::isfinite(value); });
}

Real largest(const Vector& values) {
  Real most = 0;
  for (const Real value : values) most = std::max(most, std::abs(value));
  return most;
}

}  // namespace reckon::ode
