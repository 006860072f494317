// The rises Z to the nodes solve Z = h*A*f(y + Z). The residual of that is in long double. Newton's corrections need
// only be rough, so they are in double, and in the eigenvectors of A, where they split into systems of the size of y.
#include "math/areas/numerical/radau.h"

#include <cmath>
#include "math/areas/numerical/collocation_rule.h"
#include "math/areas/numerical/float_lu.h"

namespace reckon::ode {
namespace {

using Complex = std::complex<double>;

struct RadauTables {
  // Of two conjugate eigenvalues one is kept, and counts twice.
  struct Mode {
    Complex value;
    std::vector<Complex> from_stages;
    std::vector<Complex> to_stages;
  };
  CollocationRule rule = CollocationRule::radau(kRadauStages);
  std::vector<Mode> modes;  // The real one comes first.
  Vector slope_at_start;    // The weights of the rises in it.

  RadauTables() {
    constexpr size_t s = kRadauStages;
    std::vector<double> a;
    Vector transposed(s * s);
    for (size_t k = 0; k < s * s; ++k) {
      a.push_back(static_cast<double>(rule.rises[k / s][k % s]));
      transposed[k] = rule.rises[k % s][k / s];
    }
    slope_at_start = rule.slope_at(0);
    FloatLu(transposed, s).solve(slope_at_start.data());
    const Spectrum spectrum = spectrum_of(a, s, true).value();
    const FloatLu vectors(spectrum.vectors, s);
    for (size_t m = 0; m < s; ++m) {
      const Complex value = spectrum.values[m];
      if (value.imag() < 0) continue;
      Mode& mode = *modes.insert(value.imag() == 0 ? modes.begin() : modes.end(), {value, {}, {}});
      for (size_t j = 0; j < s; ++j) {
        std::vector<Complex> column(s);
        column[j] = 1;
        vectors.solve(column.data());
        mode.from_stages.push_back(column[m]);
        mode.to_stages.push_back(spectrum.vectors[j * s + m] * (value.imag() == 0 ? 1.0 : 2.0));
      }
    }
  }
};

const RadauTables& radau_tables() {
  static const RadauTables tables;
  return tables;
}

class RadauStep {
 public:
  RadauStep(Field& field, const Footing& from, Real h)
      : field_(field),
        from_(from),
        h_(h),
        n_(from.y.size()),
        rises_(kRadauStages * n_),
        slopes_(rises_.size()),
        residuals_(rises_.size()),
        corrections_(rises_.size()),
        point_(n_),
        in_mode_(n_) {
    for (const RadauTables::Mode& mode : tables_.modes) {
      std::vector<Complex> matrix(n_ * n_);
      const Complex factor = -static_cast<double>(h) * mode.value;
      for (size_t k = 0; k < matrix.size(); ++k) matrix[k] = factor * from.jacobian[k];
      for (size_t i = 0; i < n_; ++i) matrix[i * n_ + i] += 1;
      field.count_operations(factors_.emplace_back(std::move(matrix), n_).operations());
    }
  }

  // Gives the size of the correction, in units of the error that is allowed.
  Real correct(const Vector& allowed, Real tolerance) {
    find_residuals();
    std::ranges::fill(corrections_, 0);
    for (size_t m = 0; m < factors_.size(); ++m) {
      const RadauTables::Mode& mode = tables_.modes[m];
      for (size_t i = 0; i < n_; ++i) {
        Complex total = 0;
        for (size_t j = 0; j < kRadauStages; ++j) total += mode.from_stages[j] * residuals_[j * n_ + i];
        in_mode_[i] = total;
      }
      factors_[m].solve(in_mode_.data());
      for (size_t j = 0; j < kRadauStages; ++j) {
        const Complex weight = mode.to_stages[j];
        for (size_t i = 0; i < n_; ++i)
          corrections_[j * n_ + i] += weight.real() * in_mode_[i].real() - weight.imag() * in_mode_[i].imag();
      }
    }
    field_.count_operations(rises_.size() * (2 * kRadauStages + n_ / 4));
    Real size = 0;
    for (size_t i = 0; i < n_; ++i) {
      double most = 0;
      for (size_t k = i; k < rises_.size(); k += n_) {
        if (!std::isfinite(corrections_[k])) return HUGE_VALL;
        rises_[k] += corrections_[k];
        most = std::max(most, std::abs(corrections_[k]));
      }
      size = std::max(size, most / (allowed[i] + tolerance * std::abs(rises_[rises_.size() - n_ + i])));
    }
    return size;
  }

  // The error is estimated from how far the polynomial's slope at the start is from the true one, as Hairer and Wanner
  // do. The real factor damps that where the system is stiff.
  Step result() {
    const double weight = tables_.modes[0].value.real();
    for (size_t i = 0; i < n_; ++i) {
      Real defect = h_ * from_.slopes[i];
      for (size_t j = 0; j < kRadauStages; ++j) defect -= tables_.slope_at_start[j] * rises_[j * n_ + i];
      in_mode_[i] = weight * static_cast<double>(defect);
    }
    factors_[0].solve(in_mode_.data());
    Step step{Vector(rises_.end() - static_cast<long>(n_), rises_.end()), Vector(n_)};
    for (size_t i = 0; i < n_; ++i) step.error[i] = in_mode_[i].real();
    return step;
  }

 private:
  void find_residuals() {
    for (size_t j = 0; j < kRadauStages; ++j) {
      for (size_t i = 0; i < n_; ++i) point_[i] = from_.y[i] + rises_[j * n_ + i];
      field_.evaluate(from_.t + h_ * tables_.rule.nodes[j], point_, Field::Switches::stay, slope_);
      std::ranges::copy(slope_, slopes_.begin() + static_cast<long>(j * n_));
    }
    for (size_t j = 0; j < kRadauStages; ++j) {
      const Vector& weights = tables_.rule.rises[j];
      for (size_t i = 0; i < n_; ++i) {
        Real rise = 0;
        for (size_t k = 0; k < kRadauStages; ++k) rise += weights[k] * slopes_[k * n_ + i];
        residuals_[j * n_ + i] = static_cast<double>(h_ * rise - rises_[j * n_ + i]);
      }
    }
  }

  const RadauTables& tables_ = radau_tables();
  Field& field_;
  const Footing& from_;
  Real h_;
  size_t n_;
  std::vector<FloatLu<Complex>> factors_;
  Vector rises_;  // Stage by stage, as the next three.
  Vector slopes_;
  std::vector<double> residuals_;
  std::vector<double> corrections_;
  Vector point_;
  Vector slope_;
  std::vector<Complex> in_mode_;
};

}  // namespace

std::optional<Step> step_by_radau(Field& field, const Footing& from, Real h, const Vector& allowed, Real tolerance) {
  constexpr int kMostRounds = 25;
  constexpr int kRoundsOfGrace = 3;  // A state that starts at 0 may first move after so many.
  constexpr Real kSlowest = 0.5;     // Of the ratios between corrections that count as convergence.
  // As shares of what is allowed: what is left at convergence, and what rounding may leave where that stops.
  constexpr Real kConverged = 1e-5;
  constexpr Real kRounded = 0.3;
  RadauStep step(field, from, h);
  Real last = HUGE_VALL;
  for (int round = 0; round < kMostRounds; ++round) {
    const Real size = step.correct(allowed, tolerance);
    if (!std::isfinite(size)) break;
    const Real ratio = size / last;
    if (size < kConverged || (round > 1 && size < 1 && size * ratio < kConverged) ||
        (ratio > kSlowest && size < kRounded))
      return step.result();
    if (ratio > kSlowest && round > kRoundsOfGrace) break;
    last = size;
  }
  return std::nullopt;
}

}  // namespace reckon::ode
