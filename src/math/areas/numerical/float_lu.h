// Gaussian elimination with row pivoting, in floating point. It skips zeros, so a banded matrix is cheap.
#pragma once

#include <complex>
#include <numeric>
#include <vector>

namespace reckon::ode {

template <typename Number>
class FloatLu {
 public:
  // The matrix is given row by row. If it is singular, the solutions are not finite.
  FloatLu(std::vector<Number> matrix, size_t size) : n_(size), entries_(std::move(matrix)), swaps_(size), ends_(size) {
    for (size_t k = 0; k < n_; ++k) {
      size_t pivot = k;
      for (size_t i = k + 1; i < n_; ++i) pivot = size_of(at(i, k)) > size_of(at(pivot, k)) ? i : pivot;
      swaps_[k] = pivot;
      for (size_t j = k; j < n_ && pivot != k; ++j) std::swap(at(k, j), at(pivot, j));
      size_t& end = ends_[k] = n_;
      while (end > k + 1 && at(k, end - 1) == Number(0)) --end;
      at(k, k) = Number(1) / at(k, k);
      for (size_t i = k + 1; i < n_; ++i) {
        if (at(i, k) == Number(0)) continue;
        const Number factor = at(i, k) *= at(k, k);
        for (size_t j = k + 1; j < end; ++j) at(i, j) -= factor * at(k, j);
        multipliers_.push_back({k, i});
        operations_ += end - k;
      }
    }
  }

  void solve(Number* x) const {
    auto multiplier = multipliers_.begin();
    for (size_t k = 0; k < n_; ++k) {
      std::swap(x[k], x[swaps_[k]]);
      for (; multiplier != multipliers_.end() && multiplier->first == k; ++multiplier)
        x[multiplier->second] -= entries_[multiplier->second * n_ + k] * x[k];
    }
    for (size_t k = n_; k-- > 0;) {
      Number rest = x[k];
      for (size_t j = k + 1; j < ends_[k]; ++j) rest -= entries_[k * n_ + j] * x[j];
      x[k] = rest * entries_[k * n_ + k];
    }
  }

  size_t operations() const { return operations_ + n_ * n_; }  // That the elimination took.

 private:
  static auto size_of(const Number& x) { return std::abs(std::real(x)) + std::abs(std::imag(x)); }
  Number& at(size_t row, size_t column) { return entries_[row * n_ + column]; }

  size_t n_;
  std::vector<Number> entries_;  // The factors, with the reciprocals of the pivots.
  std::vector<size_t> swaps_;
  std::vector<size_t> ends_;                            // Of the rows of the upper factor, before their last zeros.
  std::vector<std::pair<size_t, size_t>> multipliers_;  // The column and the row of each that is not 0.
  size_t operations_ = 0;
};

}  // namespace reckon::ode
