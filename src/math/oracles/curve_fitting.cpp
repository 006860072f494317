#include "math/oracles/curve_fitting.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_fft_real.h>
#include <gsl/gsl_multifit_nlinear.h>

#include <algorithm>
#include <exception>
#include <memory>
#include "math/term/effort.h"

namespace reckon {
namespace {

// An exception cannot pass through GSL, so it waits here.
struct SquaresCallbacks {
  const SquaresProblem& problem;
  std::exception_ptr thrown = nullptr;

  bool fill(const decltype(SquaresProblem::residuals)& function, const gsl_vector* at, std::span<double> out) {
    try {
      return !thrown && function({at->data, at->size}, out);
    } catch (...) {
      thrown = std::current_exception();
      return false;
    }
  }
};

int squares_residuals(const gsl_vector* at, void* context, gsl_vector* out) {
  constexpr double kRepelling = 1e100;  // So the step is rejected, and a shorter one tried.
  auto& callbacks = *static_cast<SquaresCallbacks*>(context);
  if (!callbacks.fill(callbacks.problem.residuals, at, {out->data, out->size})) gsl_vector_set_all(out, kRepelling);
  return GSL_SUCCESS;
}

int squares_jacobian(const gsl_vector* at, void* context, gsl_matrix* out) {
  auto& callbacks = *static_cast<SquaresCallbacks*>(context);
  return callbacks.fill(callbacks.problem.jacobian, at, {out->data, out->size1 * out->size2}) ? GSL_SUCCESS : GSL_EDOM;
}

}  // namespace

std::vector<double> descend_squares(const SquaresProblem& problem, std::vector<double> start, int most_steps) {
  constexpr double kLeastGain = 1e-13;  // Of the residuals' length: a few hundred roundings.
  constexpr double kRoundingOfData = 1e-14;
  gsl_set_error_handler_off();  // The usual one aborts.
  SquaresCallbacks callbacks{problem};
  gsl_multifit_nlinear_fdf functions{squares_residuals, squares_jacobian, nullptr,
                                     problem.rows,      start.size(),     &callbacks};
  const gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
  const std::unique_ptr<gsl_multifit_nlinear_workspace, decltype(&gsl_multifit_nlinear_free)> work(
      gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, problem.rows, start.size()),
      gsl_multifit_nlinear_free);
  const gsl_vector_view first = gsl_vector_view_array(start.data(), start.size());
  if (work && gsl_multifit_nlinear_init(&first.vector, &functions, work.get()) == GSL_SUCCESS) {
    double length = gsl_blas_dnrm2(work->f);
    for (int step = 0; step < most_steps && length > kRoundingOfData; ++step) {
      check_effort();
      if (gsl_multifit_nlinear_iterate(work.get()) != GSL_SUCCESS) break;
      const double before = std::exchange(length, gsl_blas_dnrm2(work->f));
      if (before - length < kLeastGain * before) break;
    }
    std::copy_n(work->x->data, start.size(), start.begin());
  }
  if (callbacks.thrown) std::rethrow_exception(callbacks.thrown);
  return start;
}

std::vector<double> power_spectrum(std::vector<double> signal) {
  const size_t size = signal.size();
  gsl_fft_real_radix2_transform(signal.data(), 1, size);  // It leaves the imaginary parts at the end, backwards.
  signal[0] *= signal[0];
  for (size_t k = 1; k < size / 2; ++k) signal[k] = signal[k] * signal[k] + signal[size - k] * signal[size - k];
  signal.resize(size / 2);
  return signal;
}

}  // namespace reckon
