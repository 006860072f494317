// The bridge to GSL's nonlinear least squares and its Fourier transform, in doubles.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace reckon {

struct SquaresProblem {
  size_t rows;  // No fewer than the parameters.
  // Each says whether it could be evaluated at these parameters.
  std::function<bool(std::span<const double> at, std::span<double> residuals)> residuals;
  std::function<bool(std::span<const double> at, std::span<double> by_rows)> jacobian;
};

// Where the steps of Levenberg and Marquardt stop lowering the sum of squares. The data should be of a size near 1.
std::vector<double> descend_squares(const SquaresProblem& problem, std::vector<double> start, int most_steps);

// The squared size of each frequency from 0 to below half the length, which is a power of two.
std::vector<double> power_spectrum(std::vector<double> signal);

}  // namespace reckon
