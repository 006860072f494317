// Both libraries are given the change of y as the unknown, and the time since the start of the step. So their rounding
// is in proportion to that change, and not to y.
#include "math/oracles/ode_steps.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include <algorithm>
#include <boost/numeric/odeint/stepper/extrapolation_stepper.hpp>
#include <cmath>
#include <exception>
#include <memory>

namespace reckon::ode {
namespace {

// GSL would abort at a singular matrix.
class QuietGsl {
 public:
  QuietGsl() : handler_(gsl_set_error_handler_off()) {}
  ~QuietGsl() { gsl_set_error_handler(handler_); }
  QuietGsl(const QuietGsl&) = delete;
  QuietGsl& operator=(const QuietGsl&) = delete;

 private:
  gsl_error_handler_t* handler_;
};

struct StiffStep {
  const Slopes& f;
  const Footing& from;
  Real unit;  // Of the change. GSL gives up on a step in which an unknown that starts at 0 passes 100.
  Vector y;
  Vector slopes;
  std::exception_ptr thrown;  // Nothing may unwind through GSL.
};

int give_slopes(double time, const double* change, double* slopes, void* context) {
  StiffStep& step = *static_cast<StiffStep*>(context);
  for (size_t i = 0; i < step.y.size(); ++i) step.y[i] = step.from.y[i] + step.unit * change[i];
  try {
    step.f(step.from.t + time, step.y, step.slopes);
  } catch (...) {
    step.thrown = std::current_exception();
    return GSL_EBADFUNC;
  }
  for (size_t i = 0; i < step.y.size(); ++i) slopes[i] = static_cast<double>(step.slopes[i] / step.unit);
  return GSL_SUCCESS;
}

// It is asked for only at the start.
int give_jacobian(double /*time*/, const double* /*change*/, double* jacobian, double* drift, void* context) {
  const StiffStep& step = *static_cast<StiffStep*>(context);
  std::ranges::copy(step.from.jacobian, jacobian);
  for (size_t i = 0; i < step.y.size(); ++i) drift[i] = static_cast<double>(step.from.drift[i] / step.unit);
  return GSL_SUCCESS;
}

}  // namespace

Step step_by_extrapolation(const Slopes& f, const Footing& from, Real h) {
  const size_t n = from.y.size();
  Vector y(n);
  const auto system = [&](const Vector& change, Vector& slopes, Real time) {
    for (size_t i = 0; i < n; ++i) y[i] = from.y[i] + change[i];
    f(from.t + time, y, slopes);
  };
  Step step{Vector(n), Vector(n)};
  boost::numeric::odeint::extrapolation_stepper<kOrderOfExtrapolation, Vector, Real> stepper;
  stepper.do_step(system, Vector(n), from.slopes, Real{0}, step.change, h, step.error);
  return step;
}

std::optional<Step> step_by_stiff_extrapolation(const Slopes& f, const Footing& from, Real h) {
  const size_t n = from.y.size();
  Real unit = 0;
  for (size_t i = 0; i < n; ++i)
    unit = std::max(unit, std::abs(from.y[i]) + std::abs(h * from.slopes[i]) + std::abs(h * h * from.drift[i]));
  StiffStep context{f, from, unit > 0 ? unit : 1, Vector(n), Vector(n), nullptr};
  const gsl_odeiv2_system system{give_slopes, give_jacobian, n, &context};
  const QuietGsl quiet;
  const std::unique_ptr<gsl_odeiv2_step, decltype(&gsl_odeiv2_step_free)> stepper(
      gsl_odeiv2_step_alloc(gsl_odeiv2_step_bsimp, n), gsl_odeiv2_step_free);
  if (!stepper) throw std::bad_alloc();
  std::vector<double> change(n);
  std::vector<double> error(n);
  const auto length = static_cast<double>(h);
  const int status =
      gsl_odeiv2_step_apply(stepper.get(), 0, length, change.data(), error.data(), nullptr, nullptr, &system);
  if (context.thrown) std::rethrow_exception(context.thrown);
  if (status != GSL_SUCCESS) return std::nullopt;
  Step step;
  for (size_t i = 0; i < n; ++i) {
    step.change.push_back(context.unit * change[i]);
    step.error.push_back(context.unit * error[i]);
  }
  return step;
}

std::optional<Spectrum> spectrum_of(std::vector<double> matrix, size_t size, bool with_vectors) {
  if (!std::ranges::all_of(matrix, [](double entry) { return std::isfinite(entry); })) return std::nullopt;
  const QuietGsl quiet;
  Spectrum spectrum;
  spectrum.values.resize(size);
  gsl_matrix_view entries = gsl_matrix_view_array(matrix.data(), size, size);
  gsl_vector_complex_view values =
      gsl_vector_complex_view_array(reinterpret_cast<double*>(spectrum.values.data()), size);
  const std::unique_ptr<gsl_eigen_nonsymmv_workspace, decltype(&gsl_eigen_nonsymmv_free)> space(
      gsl_eigen_nonsymmv_alloc(size), gsl_eigen_nonsymmv_free);
  if (!space) throw std::bad_alloc();
  int status = GSL_SUCCESS;
  if (with_vectors) {
    spectrum.vectors.resize(size * size);
    gsl_matrix_complex_view vectors =
        gsl_matrix_complex_view_array(reinterpret_cast<double*>(spectrum.vectors.data()), size, size);
    status = gsl_eigen_nonsymmv(&entries.matrix, &values.vector, &vectors.matrix, space.get());
  } else {
    gsl_eigen_nonsymm_params(/*compute_t=*/0, /*balance=*/1, space->nonsymm_workspace_p);
    status = gsl_eigen_nonsymm(&entries.matrix, &values.vector, space->nonsymm_workspace_p);
  }
  return status == GSL_SUCCESS ? std::optional(std::move(spectrum)) : std::nullopt;
}

}  // namespace reckon::ode
