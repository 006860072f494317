// The method of singular.cpp in ball arithmetic, at a rising precision until every digit is fixed. No ball shows that
// two values are equal or that one is 0, so those two facts come from exact arithmetic.
#include "math/areas/linear_algebra/hermitian_enclosure.h"
#include "math/areas/linear_algebra/singular.h"
#include "math/areas/linear_algebra/spectra.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostRotatedRows = 150;        // Of the square matrices. The time grows as the cube.
constexpr long kSpareBits = 64;                 // For a usual condition number, and for the sizes in the bounds.
constexpr long kMostConditionBits = 30'000;     // Singular values may be 10^4000 apart.
constexpr long kTestBitsForEachRow = 4;         // Elimination in balls loses about so many.
constexpr double kLogOfLargestRoughZero = -20;  // Where the entries themselves are only decimals.

// An entry of a unit vector that is within 2^-this of 0 is shown as 0.
long bits_of_zero(long digits) { return 2 * bits_for(digits) + kSpareBits / 4; }

std::vector<long> rising_precisions(long digits) {
  std::vector<long> all = {bits_of_zero(digits) + kSpareBits};
  while (all.back() < all.front() + kMostConditionBits) all.push_back(2 * all.back());
  return all;
}

void require_numbers(const Matrix& m, size_t side) {
  if (m.to_expr().has_infinity()) fail(Fault::bad_input, "The entries must be finite.");
  if (m.to_expr().has_symbols())
    fail(Fault::unable, "With these symbols it has no short form. Give them values with 'vars'.");
  if (side > kMostRotatedRows)
    fail(Fault::too_large,
         "Singular values are given in decimals for up to 150 rows or up to 150 columns, and "
         "full=true needs both.");
}

// Turns balls into decimals, and remembers whether all had their digits.
class BallRounder {
 public:
  // From rough entries, fewer digits will do.
  BallRounder(long digits, bool is_rough)
      : digits_(digits),
        is_rough_(is_rough),
        log_of_zero_(is_rough ? kLogOfLargestRoughZero : -static_cast<double>(bits_of_zero(digits))) {}

  Expr digits_of(const Ball& real) {
    const std::optional<Expr> decimal =
        real.finite() && !real.may_be_zero() ? complex_decimal(real, digits_, is_rough_) : std::nullopt;
    is_sharp = is_sharp && decimal;
    return decimal.value_or(0);
  }

  Matrix unit_columns(const EnclosedMatrix& m) {
    Matrix rounded(m->r, m->c);
    for (size_t k = 0; k < rounded.entries().size() && is_sharp; ++k) {
      const Ball entry = m.at(k / m->c, k % m->c);
      rounded(k / m->c, k % m->c) = part_of(entry.real_part()) + part_of(entry.imaginary_part()) * imaginary_unit();
    }
    return rounded;
  }

  bool is_sharp = true;
  std::optional<double> log_of_dropped;

 private:
  Expr part_of(const Ball& real) {
    if (acb_is_zero(real) != 0) return 0;
    if (!real.may_be_zero() || real.log_size() > log_of_zero_) return digits_of(real);
    log_of_dropped = std::max(real.log_size(), log_of_dropped.value_or(real.log_size()));
    return 0;
  }

  long digits_;
  bool is_rough_;
  double log_of_zero_;
};

// Each new column is the unit vector that the others cover least, less its projection on them.
void complete_columns(EnclosedMatrix& u, slong known) {
  for (slong column = known; column < u->c; ++column) {
    check_effort();
    std::vector<double> covered(u->r);
    for (slong k = 0; k < u->r * column; ++k)
      covered[k / column] += std::exp2(2 * u.at(k / column, k % column).log_size());
    const slong place = std::ranges::min_element(covered) - covered.begin();
    const BallArray shares(column);
    for (slong k = 0; k < column; ++k) acb_conj(shares.data() + k, acb_mat_entry(u, place, k));
    for (slong i = 0; i < u->r; ++i) {
      acb_dot(acb_mat_entry(u, i, column), Ball(i == place ? 1 : 0), 1, acb_mat_entry(u, i, 0), 1, shares.data(), 1,
              column, precision());
    }
    const Ball scale = Ball::of(acb_rsqrt, u.at(place, column).real_part());  // A projector's diagonal is that square.
    for (slong i = 0; i < u->r; ++i) u.set(i, column, u.at(i, column) * scale);
  }
}

struct ExactCounts {
  size_t rank;
  size_t most_values;  // No fewer than the different singular values.
};

ExactCounts exact_counts(const Matrix& tall, const Scope& scope) {
  const size_t n = tall.columns();
  const auto rank = within(kExhaustive, [&] { return std::optional(row_reduce(tall, scope).pivots.size()); });
  ExactCounts counts{rank.value_or(n), std::min(n, rank.value_or(n) + 1)};
  const Exprs c = within(kThorough, [&tall] { return characteristic_coefficients(gram_matrix(tall)); });
  if (c.empty() || !std::ranges::all_of(c, &Expr::is_number)) return counts;
  const Expr x = fresh_symbol(0);
  const Expr polynomial = from_coefficients(c, x);
  counts.most_values = c.size() - coefficients(polynomial_gcd(polynomial, derivative(polynomial, x)), x).value().size();
  return counts;
}

class DecimalDecomposition {
 public:
  explicit DecimalDecomposition(const SingularDecomposition& q) : q_(q), tall_(tall_form(q.a)) {}

  std::optional<Candidate> at_precision(long bits) {
    const Precision working(bits);
    const size_t n = tall_.columns();
    const EnclosedMatrix b(tall_, {});
    if (!b.size().finite()) return std::nullopt;
    EnclosedMatrix gram(n, n);
    gram.set_gram(b);
    const HermitianEnclosure spectrum(gram);
    const bool is_plain = spectrum.groups() == n && spectrum.values().back().positive();
    if (!is_plain && !counts_) counts_ = exact_counts(tall_, q_.scope);
    if (!is_plain && spectrum.groups() < counts_->most_values) return std::nullopt;
    const auto rank = static_cast<slong>(is_plain ? n : counts_->rank);

    BallRounder rounder(q_.scope.digits, q_.rows().has_decimals());
    EnclosedMatrix images(tall_.rows(), n);
    acb_mat_mul(images, b, spectrum.vectors(), bits);
    EnclosedMatrix u(tall_.rows(), q_.width_for(tall_.rows()));
    Exprs values(n);
    for (slong j = 0; j < rank; ++j) {
      const Ball value = Ball::of(acb_sqrt, spectrum.values()[j]);
      values[j] = rounder.digits_of(value.real_part());
      for (slong i = 0; i < u->r; ++i) u.set(i, j, images.at(i, j) / value);
    }
    if (!rounder.is_sharp) return std::nullopt;
    complete_columns(u, rank);
    Candidate answer = from_tall_form(q_, rounder.unit_columns(u), values, rounder.unit_columns(spectrum.vectors()));
    if (!rounder.is_sharp) return std::nullopt;
    if (rounder.log_of_dropped) {
      const double exponent = std::max(*rounder.log_of_dropped, -static_cast<double>(bits)) * std::log10(2.0);
      answer.remarks.note(fmt::format("A 0 in U or V is within 1e{} of the true value.", std::ceil(exponent)));
    }
    return answer;
  }

 private:
  const SingularDecomposition& q_;
  Matrix tall_;
  std::optional<ExactCounts> counts_;
};

bool agree_within(EnclosedMatrix& found, const EnclosedMatrix& wanted, const Ball& tolerance) {
  found.widen(tolerance, false);
  return found.size().finite() && acb_mat_overlaps(found, wanted) != 0;
}

bool seems_orthonormal(const EnclosedMatrix& m, const Ball& tolerance) {
  EnclosedMatrix gram(m->c, m->c);
  EnclosedMatrix identity(m->c, m->c);
  gram.set_gram(m);
  acb_mat_one(identity);
  return agree_within(gram, identity, tolerance);
}

}  // namespace

Candidate decompose_in_decimals(const SingularDecomposition& q) {
  require_numbers(q.a, q.width_for(std::max(q.a.rows(), q.a.columns())));
  DecimalDecomposition decomposition(q);
  for (const long bits : rising_precisions(q.scope.digits)) {
    if (std::optional<Candidate> answer = decomposition.at_precision(bits)) return *std::move(answer);
    if (q.rows().has_decimals()) break;
  }
  fail(Fault::unable,
       "The singular values could not be told from each other or from 0. Give the entries as fractions.");
}

Check test_decimal_svd(const SingularDecomposition& q, const Candidate& answer) {
  if (!q.has_shape(answer.value) || answer.value.has_symbols() || q.has_parameters()) return refuted();
  const Precision working(rising_precisions(q.scope.digits).front());
  const Ball tolerance = Ball::power_of_two(-bits_for(q.scope.digits));
  const EnclosedMatrix a(q.a, {});
  const EnclosedMatrix u(Matrix(answer.value[0]), {});
  const EnclosedMatrix s(Matrix(answer.value[1]), {});
  const EnclosedMatrix v(Matrix(answer.value[2]), {});
  for (slong k = 0; k < std::min(s->r, s->c); ++k) {
    const Ball value = s.at(k, k);
    if (!value.is_real() || value.negative() || (k > 0 && (value - s.at(k - 1, k - 1)).positive())) return refuted();
  }
  EnclosedMatrix scaled(u->r, s->c);
  EnclosedMatrix mirrored(v->c, v->r);
  EnclosedMatrix product(a->r, a->c);
  acb_mat_mul(scaled, u, s, precision());
  acb_mat_conjugate_transpose(mirrored, v);
  acb_mat_mul(product, scaled, mirrored, precision());
  return tested_if(
      seems_orthonormal(u, tolerance) && seems_orthonormal(v, tolerance) &&
          agree_within(product, a, tolerance * a.size()),
      "the digits come from rigorous bounds; multiplied out, U and V are orthonormal and the product is A");
}

Expr decimal_spectral_norm(const Matrix& m, long digits) {
  const Matrix tall = tall_form(m);
  require_numbers(m, tall.columns());
  Ball value = Ball::unknown();
  for (const long bits : {bits_for(digits) + kSpareBits, 4 * (bits_for(digits) + kSpareBits)}) {
    const Precision working(bits);
    EnclosedMatrix gram(tall.columns(), tall.columns());
    gram.set_gram(EnclosedMatrix(tall, {}));
    if (!gram.size().finite()) continue;
    value = Ball::of(acb_sqrt, HermitianEnclosure(gram).values().front()).real_part();
    if (const auto decimal = value.positive() ? complex_decimal(value, digits, false) : std::nullopt) return *decimal;
  }
  return to_decimal(value, digits);
}

Check test_spectral_norm(const Matrix& m, const Expr& value, long digits) {
  if (!is_scalar(value) || value.has_symbols() || m.to_expr().has_symbols()) return refuted();
  const Matrix tall = tall_form(m);
  const long bits = bits_for(value.is(Kind::decimal) ? value.digits() : digits);
  const Precision working(2 * bits + kSpareBits + kTestBitsForEachRow * static_cast<long>(tall.columns()));
  const Ball norm = enclose(value);
  if (!norm.is_real() || !norm.positive()) return refuted();
  EnclosedMatrix gram(tall.columns(), tall.columns());
  gram.set_gram(EnclosedMatrix(tall, {}));
  const Ball square = (norm * norm).middle();
  const Ball margin = square * Ball::power_of_two(-bits) + Ball(radius_of(norm * norm));
  const Truth above = is_definite_in_balls(gram, square + margin);
  const Truth below = is_definite_in_balls(gram, square - margin);
  if (above == Truth::no || below == Truth::yes) return refuted();
  if (above == Truth::unknown || below == Truth::unknown) return unchecked("the entries are too rough to test it");
  return tested("s^2*I minus A times its adjoint is positive definite just above this s, and not just below it");
}

}  // namespace reckon
