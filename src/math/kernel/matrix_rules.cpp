#include <algorithm>
#include "math/arith/bareiss.h"
#include "math/arith/enclose.h"
#include "math/arith/fine_detail.h"
#include "math/arith/modular_matrix.h"
#include "math/arith/polynomial.h"
#include "math/kernel/identity.h"
#include "math/kernel/matrices.h"
#include "math/kernel/rule.h"

namespace reckon {
namespace {

constexpr std::array kPivotBits = {128L, 1024L, 16384L};  // A pivot that is nearer to 0 is left open.

// What is missing is text, of which Matrix refuses to make anything.
Expr operand(const Goal& goal, size_t place) {
  return place < goal.statement.size() && !goal.statement.has_infinity() ? goal.statement[place] : Expr::text("");
}

bool is_whole(const Matrix& m) { return std::ranges::all_of(m.entries(), &Expr::is_integer); }

bool holds_of_entries(const Matrix& m, const std::function<bool(size_t, size_t)>& holds_at) {
  for (size_t k = 0; k < m.entries().size(); ++k) {
    if (!holds_at(k / m.columns(), k % m.columns())) return false;
  }
  return true;
}

Reduction by_bareiss(const Goal& goal, const Exprs& /*certificate*/) {
  const Matrix m(operand(goal, 0));
  if (goal.statement.has_decimals()) return std::nullopt;
  return Goals{goal.with(equation(bareiss_determinant(m), operand(goal, 1)))};
}

Reduction by_multiplying(const Goal& goal, const Exprs& /*certificate*/) {
  const Matrix found = Matrix(operand(goal, 0)) * Matrix(operand(goal, 1));
  const Matrix wanted(operand(goal, 2));
  if (goal.statement.has_decimals() || found.rows() != wanted.rows() || found.columns() != wanted.columns())
    return std::nullopt;
  // A constant divisor that is 0 in disguise would cancel as well as any other.
  const auto divides = [](const Expr& e) { return e.is(Kind::pow) && !e.has_symbols() && e[1].known(kNegative); };
  Goals left = {goal.with(equation(found.to_expr(), goal.statement[2]))};
  for (const Expr& power : parts_where(goal.statement, divides)) left.push_back(goal.with(relation("!=", power[0], 0)));
  return left;
}

Reduction by_multiplying_modulo(const Goal& goal, const Exprs& /*certificate*/) {
  const Matrix a(operand(goal, 0));
  const Matrix b(operand(goal, 1));
  const Matrix wanted(operand(goal, 2));
  const Expr modulus = operand(goal, 3);
  if (!is_whole(a) || !is_whole(b) || !is_whole(wanted) || !modulus.is_integer() || modulus == 0) return std::nullopt;
  const Matrix found = a * b;
  return closed_if(found.rows() == wanted.rows() && found.columns() == wanted.columns() &&
                   holds_of_entries(found, [&](size_t i, size_t j) {
                     return (found(i, j).integer() - wanted(i, j).integer()) % modulus.integer() == 0;
                   }));
}

// Two polynomials of degree n with one leading term are equal if they agree at n points.
Reduction by_interpolation(const Goal& goal, const Exprs& /*certificate*/) {
  const Matrix m(operand(goal, 0));
  const Expr values = operand(goal, 1);
  if (!values.is_list() || values.size() != m.rows() || goal.statement.has_decimals()) return std::nullopt;
  Goals left;
  for (long x = 0; x < std::ssize(values.args()); ++x) {
    const Expr product = mul(mapped(values.args(), [x](const Expr& value) { return value - x; }));
    left.push_back(goal.with(has_determinant(shifted(m, x).to_expr(), product)));
  }
  return left;
}

// A minor that is not 0 modulo a prime, or whose ball does not hold 0, is not 0.
bool shows_rank(const Matrix& m, size_t rank) {
  if (m.is_rational() && eliminate_modulo(m, kWordPrimes[0]).value_or(Residues()).rank >= rank) return true;
  const auto by_balls = [&](long bits) {
    const Precision working(bits);
    std::vector<std::vector<Ball>> rows(m.rows());
    for (size_t k = 0; k < m.entries().size(); ++k) rows[k / m.columns()].push_back(enclose(m.entries()[k]));
    return bareiss(rows, Ball(1), [](const Ball& e) { return e.finite() && !e.may_be_zero(); }).first >= rank;
  };
  if (std::ranges::any_of(kPivotBits, by_balls)) return true;
  // A minor such as tanh(10^9) - 1 is too small for any ball, but the ranges of its functions give its sign.
  const Expr all = m.to_expr();
  if (all.has_symbols() || all.has_decimals() || depth_of_detail(all) <= kShallowDetail) return false;
  std::vector<Exprs> rows;
  for (const Expr& row : all.args()) rows.push_back(row.args());
  return bareiss(rows, Expr(1), [](const Expr& e) { return sign_in_detail(expand(e)) != 0; }).first >= rank;
}

Reduction by_nonzero_minor(const Goal& goal, const Exprs& certificate) {
  const Expr a = operand(goal, 0);
  const Matrix m(a);
  const auto rank = static_cast<size_t>(operand(goal, 1).small_integer().value_or(-1));
  if (rank == 0 || !a.has_symbols()) return closed_if(shows_rank(m, rank));
  if (certificate.size() != 3 || certificate[0].size() != rank || certificate[1].size() != rank) return std::nullopt;
  const auto pick = [](const Expr& from, const Expr& place) {
    const auto index = static_cast<size_t>(place.small_integer().value_or(-1));
    return index < from.size() ? from[index] : Expr::text("");
  };
  const Expr minor = list(mapped(certificate[0].args(), [&](const Expr& i) {
    return list(mapped(certificate[1].args(), [&](const Expr& j) { return pick(pick(a, i), j); }));
  }));
  const Expr& value = certificate[2];  // A function of its own could hide a zero as a pole: sin(x) is 1/csc(x).
  if (any_part(value, [&a](const Expr& e) { return e.is(Kind::call) && !contains(a, e); })) return std::nullopt;
  return Goals{goal.with(has_determinant(minor, value)), goal.with(is_not_zero(value, a)),
               goal.with(divides_safely(value, a, {}))};
}

Reduction by_nonzero_factors(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr value = operand(goal, 0);
  if (!is_scalar(value) || !value.has_symbols()) return Goals{goal.with(relation("!=", value, 0))};
  if (value.has_decimals() || numerator_and_denominator(value).first == 0) return std::nullopt;
  return Goals{goal.with(divides_safely(reciprocals_of(value), operand(goal, 1), {}))};
}

Reduction by_whole_multiples(const Goal& goal, const Exprs& certificate) {
  if (certificate.size() != 1 || !is_whole(Matrix(certificate[0]))) return std::nullopt;
  return Goals{goal.with(is_product(certificate[0], operand(goal, 0), operand(goal, 1)))};
}

Reduction by_neighbours(const Goal& goal, const Exprs& /*certificate*/) {
  if (goal.statement.size() != 1 || !goal.statement[0].is_list()) return std::nullopt;
  const Exprs& x = goal.statement[0].args();
  Goals left;
  for (size_t i = 1; i < x.size(); ++i) {
    const bool is_plain = x[i - 1].is_number() && x[i].is_number() && x[i - 1].value() <= x[i].value();
    if (!is_plain) left.push_back(goal.with(relation("<=", x[i - 1], x[i])));
  }
  return left;
}

Reduction by_transposing(const Goal& goal, const Exprs& /*certificate*/) {
  if (goal.statement.size() != 2) return std::nullopt;
  const Matrix a(goal.statement[0]);
  const Matrix b(goal.statement[1]);
  return closed_if(a.rows() == b.columns() && a.columns() == b.rows() &&
                   holds_of_entries(a, [&](size_t i, size_t j) { return a(i, j) == b(j, i); }));
}

template <bool (*HasShape)(const Matrix&)>
Reduction by_shape(const Goal& goal, const Exprs& /*certificate*/) {
  return closed_if(HasShape(Matrix(operand(goal, 0))));
}

bool has_upper_shape(const Matrix& m) {
  return holds_of_entries(m, [&m](size_t i, size_t j) { return j >= i || m(i, j) == 0; });
}

bool has_jordan_shape(const Matrix& m) {
  return holds_of_entries(m.square(), [&m](size_t i, size_t j) {
    return i == j || m(i, j) == 0 || (j == i + 1 && m(i, j) == 1 && m(i, i) == m(j, j));
  });
}

bool has_hermite_shape(const Matrix& m) {
  const auto lead = leading_columns(m);
  return lead && is_whole(m) && holds_of_entries(Matrix(lead->size(), lead->size()), [&](size_t i, size_t k) {
           const Rational& entry = m(i, (*lead)[k]).value();
           return i == k ? entry > 0 : entry >= 0 && entry < m(k, (*lead)[k]).value();
         });
}

bool has_reduced_shape(const Matrix& m) {
  const auto lead = leading_columns(m);
  return lead && holds_of_entries(Matrix(lead->size(), lead->size()),
                                  [&](size_t i, size_t k) { return m(i, (*lead)[k]) == (i == k ? 1 : 0); });
}

bool has_smith_shape(const Matrix& m) {
  return has_hermite_shape(m) && holds_of_entries(m, [&m](size_t i, size_t j) {
           return m(i, j) == 0 || (i == j && (i == 0 || m(i, i).integer() % m(i - 1, i - 1).integer() == 0));
         });
}

// After the elimination of the Gram matrix, g[k][k] is its leading minor d[k + 1], and g[k][j] is mu[j][k]*d[k + 1].
bool has_lll_shape(const Matrix& m) {
  if (!is_whole(m)) return false;
  const Matrix gram = m * m.transposed();
  std::vector<std::vector<Integer>> g(m.rows());
  for (size_t k = 0; k < gram.entries().size(); ++k) g[k / m.rows()].push_back(gram.entries()[k].integer());
  return bareiss(g, Integer(1), [](const Integer& e) { return e != 0; }).first == m.rows() &&
         holds_of_entries(gram, [&g](size_t k, size_t j) {
           if (j > k && 25 * Integer(::abs(g[k][j])) > 13 * g[k][k]) return false;
           const Integer before = k == 0 ? Integer(1) : g[k - 1][k - 1];
           return j != k + 1 || 4 * (g[j][j] * before + g[k][j] * g[k][j]) >= 3 * g[k][k] * g[k][k];
         });
}

}  // namespace

// x^-n stands below the fraction bar, and is 0 all the same if x is 0 and n is negative.
Expr reciprocals_of(const Expr& value) {
  const auto has_open_sign = [](const Expr& e) { return e.is(Kind::pow) && e[1].has_symbols(); };
  Exprs all = parts_where(numerator_and_denominator(value).second, has_open_sign);
  all.push_back(value);
  return list(mapped(all, [](const Expr& e) { return Expr::raw(Kind::pow, {e, -1}); }));
}

std::vector<Rule> matrix_rules() {
  return {{"?product", by_multiplying},
          {"?product modulo", by_multiplying_modulo},
          {"?transpose", by_transposing},
          {"?determinant", by_bareiss},
          {"?spectrum", by_interpolation},
          {"?rank at least", by_nonzero_minor},
          {"?spans", by_whole_multiples},
          {"?not zero", by_nonzero_factors},
          {"?rising", by_neighbours},
          {"?upper triangular", by_shape<has_upper_shape>},
          {"?reduced echelon", by_shape<has_reduced_shape>},
          {"?jordan matrix", by_shape<has_jordan_shape>},
          {"?hermite form", by_shape<has_hermite_shape>},
          {"?smith form", by_shape<has_smith_shape>},
          {"?lll reduced", by_shape<has_lll_shape>}};
}

}  // namespace reckon
