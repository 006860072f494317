// Single steps of a system y' = f(t, y), by Boost.Odeint and by GSL. The caller chooses their sizes.
#pragma once

#include <complex>
#include <functional>
#include <optional>
#include <vector>

namespace reckon::ode {

using Real = long double;
using Vector = std::vector<Real>;
using Slopes = std::function<void(Real t, const Vector& y, Vector& slopes)>;

// Where a step starts, and what is known there.
struct Footing {
  Real t = 0;
  Vector y;
  Vector slopes;
  std::vector<double> jacobian;  // Row by row.
  std::vector<double> drift;     // The derivative of f by t.
};

struct Step {
  Vector change;  // Of y.
  Vector error;   // An estimate.
};

constexpr int kOrderOfExtrapolation = 12;

// Gragg, Bulirsch and Stoer's extrapolation of the explicit midpoint rule, in long double.
Step step_by_extrapolation(const Slopes& f, const Footing& from, Real h);
// Bader and Deuflhard's extrapolation of the linearly implicit midpoint rule, for stiff systems. It works in double.
std::optional<Step> step_by_stiff_extrapolation(const Slopes& f, const Footing& from, Real h);

struct Spectrum {
  std::vector<std::complex<double>> values;
  std::vector<std::complex<double>> vectors;  // Row by row, with one in each column.
};
std::optional<Spectrum> spectrum_of(std::vector<double> matrix, size_t size, bool with_vectors);

}  // namespace reckon::ode
