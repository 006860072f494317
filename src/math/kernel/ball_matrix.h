// A matrix of Arb's balls, at the precision in force.
#pragma once

#include "math/term/ball.h"
#include "math/term/effort.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {

class BallMatrix {
 public:
  BallMatrix(size_t rows, size_t columns) {
    acb_mat_init(&entries_, static_cast<slong>(rows), static_cast<slong>(columns));
  }
  BallMatrix(BallMatrix&& other) noexcept : BallMatrix(0, 0) { acb_mat_swap(&entries_, &other.entries_); }
  BallMatrix& operator=(BallMatrix&&) = delete;
  ~BallMatrix() { acb_mat_clear(&entries_); }

  static BallMatrix identity(size_t size) {
    BallMatrix one(size, size);
    acb_mat_one(&one.entries_);
    return one;
  }

  Ball operator()(size_t row, size_t column) const {
    Ball entry;
    acb_set(entry, acb_mat_entry(&entries_, row, column));
    return entry;
  }
  void set(size_t row, size_t column, const Ball& value) { acb_set(acb_mat_entry(&entries_, row, column), value); }

  // Of this*x = right, from the middles alone. Its entries are points, and enclose nothing.
  std::optional<BallMatrix> rough_solution(const BallMatrix& right) const {
    spend_steps(entries_.r * entries_.r * (entries_.r + right.entries_.c) / kOperationsInStep);
    BallMatrix x(right.entries_.r, right.entries_.c);
    if (acb_mat_approx_solve(&x.entries_, &entries_, &right.entries_, precision()) == 0) return std::nullopt;
    acb_mat_get_mid(&x.entries_, &x.entries_);
    return x;
  }

  friend BallMatrix operator*(const BallMatrix& a, const BallMatrix& b) {
    spend_steps(a.entries_.r * a.entries_.c * b.entries_.c / kOperationsInStep);
    BallMatrix product(a.entries_.r, b.entries_.c);
    acb_mat_mul(&product.entries_, &a.entries_, &b.entries_, precision());
    return product;
  }
  friend BallMatrix operator-(BallMatrix a, const BallMatrix& b) {
    acb_mat_sub(&a.entries_, &a.entries_, &b.entries_, precision());
    return a;
  }

 protected:
  acb_mat_struct entries_;

 private:
  static constexpr slong kOperationsInStep = 20;
};

}  // namespace reckon
