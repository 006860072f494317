// Jacobi's rotations propose the vectors. They keep a real matrix real, and a basis orthogonal where values repeat.
//
// The bounds are rigorous. If X is the proposal, the unitary factor Q of its polar form is within |X'X - I| of it. With
// r = |GQ - QD|, each eigenvalue is within r of its place in D (Weyl), and the columns of a group are within 2r/gap of
// an orthonormal basis of its invariant subspace (Davis and Kahan).
#include "math/areas/linear_algebra/hermitian_enclosure.h"

#include <numeric>
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr int kMostSweeps = 100;        // The convergence is quadratic, so even a million digits take under 40.
constexpr double kBitsOfNoise = 8;      // Below the working precision, where rotating further would gain nothing.
constexpr long kLeastGapInErrors = 16;  // Of two groups. It keeps r/gap small enough for the bound above.

Ball size_of(const Ball& z) {
  Ball size;
  acb_abs(acb_realref(static_cast<acb_ptr>(size)), z, precision());
  return size;
}

Ball conjugate_of(Ball z) {
  acb_conj(z, z);
  return z;
}

// Columns p and q become their products with a 2 by 2 matrix, whose columns follow each other in `turn`.
void rotate_columns(EnclosedMatrix& m, slong p, slong q, const BallArray& turn) {
  Ball first;
  Ball second;
  for (slong k = 0; k < m->r; ++k) {
    acb_approx_dot(first, nullptr, 0, acb_mat_entry(m, k, p), q - p, turn.data(), 1, 2, precision());
    acb_approx_dot(second, nullptr, 0, acb_mat_entry(m, k, p), q - p, turn.data() + 2, 1, 2, precision());
    acb_swap(acb_mat_entry(m, k, p), first);
    acb_swap(acb_mat_entry(m, k, q), second);
  }
}

// Makes the entry at (p, q) zero, by the smaller of the two angles that do.
void rotate(EnclosedMatrix& g, EnclosedMatrix& vectors, slong p, slong q) {
  const Ball size = size_of(g.at(p, q)).middle();
  const Ball cotangent = ((g.at(q, q) - g.at(p, p)) / (size + size)).middle();
  const Ball hypotenuse = Ball::of(acb_sqrt, 1 + cotangent * cotangent);
  const Ball tangent = Ball(1) / (cotangent.negative() ? cotangent - hypotenuse : cotangent + hypotenuse);
  const Ball cosine = Ball::of(acb_rsqrt, 1 + tangent * tangent);
  const Ball sine = tangent * cosine * g.at(p, q) / size;
  const Ball first = (g.at(p, p) - tangent * size).middle();
  const Ball second = (g.at(q, q) + tangent * size).middle();
  const BallArray turn(4);
  acb_set(turn.data(), cosine);
  acb_set(turn.data() + 1, -conjugate_of(sine));
  acb_set(turn.data() + 2, sine);
  acb_set(turn.data() + 3, cosine);
  rotate_columns(vectors, p, q, turn);
  rotate_columns(g, p, q, turn);
  g.set(p, p, first);
  g.set(q, q, second);
  g.set(p, q, 0);
  g.set(q, p, 0);
  for (slong k = 0; k < g->r; ++k) {
    for (const slong row : {p, q}) acb_conj(acb_mat_entry(g, row, k), acb_mat_entry(g, k, row));
  }
}

void diagonalize_middles(EnclosedMatrix& g, EnclosedMatrix& vectors) {
  acb_mat_get_mid(g, g);
  for (slong k = 0; k < g->r; ++k) g.set(k, k, g.at(k, k).real_part());
  acb_mat_one(vectors);
  const double noise = g.size().log_size() - static_cast<double>(precision()) + kBitsOfNoise;
  bool has_turned = acb_mat_is_zero(g) == 0;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(has_turned, false); ++sweep) {
    for (slong p = 0; p < g->r; ++p) {
      for (slong q = p + 1; q < g->r; ++q) {
        if (g.at(p, q).log_size() <= noise) continue;
        check_effort();
        rotate(g, vectors, p, q);
        has_turned = true;
      }
    }
  }
}

// The factor of size 1 that makes the first clear entry of a column positive.
Ball phase_of_column(const EnclosedMatrix& m, slong column) {
  for (slong row = 0; row < m->r; ++row) {
    const Ball entry = m.at(row, column);
    if (entry.log_size() > -static_cast<double>(precision()) / 4) return conjugate_of(entry) / size_of(entry);
  }
  return 1;
}

}  // namespace

HermitianEnclosure::HermitianEnclosure(const EnclosedMatrix& hermitian) : vectors_(hermitian->r, hermitian->r) {
  const slong n = hermitian->r;
  const bool is_real = acb_mat_is_real(hermitian) != 0;
  EnclosedMatrix work(n, n);
  EnclosedMatrix turned(n, n);
  acb_mat_set(work, hermitian);
  diagonalize_middles(work, turned);
  std::vector<slong> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&work](slong a, slong b) { return (work.at(a, a) - work.at(b, b)).positive(); });
  for (slong j = 0; j < n; ++j) {
    values_.push_back(work.at(order[j], order[j]));
    const Ball phase = phase_of_column(turned, order[j]);
    for (slong i = 0; i < n; ++i) vectors_.set(i, j, (turned.at(i, order[j]) * phase).middle());
  }

  work.set_gram(vectors_);
  for (slong k = 0; k < n; ++k) work.set(k, k, work.at(k, k) - 1);
  vectors_.widen(work.size(), is_real);

  acb_mat_mul(work, hermitian, vectors_, precision());
  for (slong k = 0; k < n * n; ++k)
    work.set(k / n, k % n, work.at(k / n, k % n) - vectors_.at(k / n, k % n) * values_[k % n]);
  const Ball error = work.size();

  Ball drift;
  for (slong k = 1; k < n; ++k) {
    const Ball gap = values_[k - 1] - values_[k];
    if (!(gap - error * Ball(kLeastGapInErrors)).positive()) continue;
    ++groups_;
    drift = drift + (error + error) / (gap - error);  // The sum is above the largest, and is simpler to enclose.
  }
  vectors_.widen(drift, is_real);
  for (Ball& value : values_) value = value.widened(error);
}

Truth is_definite_in_balls(const EnclosedMatrix& hermitian, const Ball& shift) {
  const slong n = hermitian->r;
  EnclosedMatrix m(n, n);
  acb_mat_neg(m, hermitian);
  for (slong k = 0; k < n; ++k) m.set(k, k, m.at(k, k) + shift);
  for (slong k = 0; k < n; ++k) {
    check_effort();
    const Ball pivot = m.at(k, k).real_part();
    if (!pivot.positive()) return pivot.negative() ? Truth::no : Truth::unknown;
    for (slong i = k + 1; i < n; ++i) {
      const Ball factor = conjugate_of(m.at(k, i)) / pivot;
      for (slong j = i; j < n; ++j) acb_submul(acb_mat_entry(m, i, j), factor, acb_mat_entry(m, k, j), precision());
    }
  }
  return Truth::yes;
}

}  // namespace reckon
