// Howell's form is the echelon form for any modulus, and is the reduced one where its pivots are 1, as they are modulo
// a prime. That of [A | I] also shows the steps that lead to it, and each combination of A's rows that is 0.
#include "math/areas/linear_algebra/residue_matrices.h"

#include "math/arith/bareiss.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/modular.h"
#include "math/term/print.h"

namespace reckon::modulo {
namespace {

constexpr size_t kMostRowsAndColumns = 1000;  // Together. The time grows as the cube.

struct HowellForm {
  Exprs rows;   // Those that are not 0.
  Exprs steps;  // For each of those, and then for each zero row that a combination gives.
  std::vector<size_t> pivots;

  HowellForm(const Matrix& m, const Integer& modulus) {
    const size_t side = m.rows() + m.columns();
    if (side > kMostRowsAndColumns)
      fail(Fault::too_large, "With a modulus, the rows and the columns together are at most 1000.");
    const Matrix own = residues(m, modulus);
    FmpzMat form(side, side);  // FLINT needs as many rows as columns.
    for (size_t i = 0; i < m.rows(); ++i) {
      for (size_t j = 0; j < m.columns(); ++j)
        fmpz_set_mpz(fmpz_mat_entry(form, i, j), own(i, j).integer().get_mpz_t());
      fmpz_one(fmpz_mat_entry(form, i, m.columns() + i));
    }
    const slong count = fmpz_mat_howell_form_mod(form, Fmpz(modulus));
    for (slong i = 0; i < count; ++i) {
      Exprs row;
      for (size_t j = 0; j < side; ++j) row.emplace_back(to_integer(fmpz_mat_entry(form, i, j)));
      const auto middle = row.begin() + static_cast<long>(m.columns());
      const auto pivot = std::find_if(row.begin(), middle, [](const Expr& e) { return e != 0; });
      steps.push_back(list(Exprs(middle, row.end())));
      if (pivot == middle) continue;
      rows.push_back(list(Exprs(row.begin(), middle)));
      pivots.push_back(pivot - row.begin());
    }
  }

  Candidate backing(Expr value) const {
    Candidate answer(std::move(value));
    answer.witnesses = {list(rows), list(Exprs(steps.begin(), steps.begin() + std::ssize(rows)))};
    return answer;
  }
};

HowellForm over_field(const MatrixOverRing& q) {
  constexpr int kRoundsOfPrimalityTest = 25;  // GMP's own choice.
  if (*q.modulus > 1 && mpz_probab_prime_p(q.modulus->get_mpz_t(), kRoundsOfPrimalityTest) == 0)
    fail(Fault::bad_input, "This needs a prime modulus, and {} is not one. det and inverse take any.",
         quote(*q.modulus));
  return {q.a, *q.modulus};
}

Expr negated(const Expr& residue, const Integer& modulus) { return least_residue(-residue.integer(), modulus); }

}  // namespace

Matrix residues(const Matrix& m, const Integer& modulus) {
  if (modulus < 2) fail(Fault::bad_input, "A modulus is at least 2.");
  return m.map([&modulus](const Expr& entry) -> Expr {
    if (!entry.is_number())
      fail(Fault::bad_input, "With a modulus the entries are whole numbers or fractions, and {} is neither.",
           quote(entry));
    const std::optional<Integer> reciprocal = modular_inverse(entry.value().get_den(), modulus);
    if (!reciprocal) fail(Fault::bad_input, "{} has no value modulo {}.", quote(entry), quote(modulus));
    return least_residue(entry.value().get_num() * *reciprocal, modulus);
  });
}

Candidate determinant(const MatrixOverRing& q) {
  const Expr whole = reckon::determinant(residues(q.a, *q.modulus));
  Candidate answer(least_residue(whole.integer(), *q.modulus));
  answer.witnesses = {whole};
  return answer;
}

Candidate inverse(const MatrixOverRing& q) {
  const HowellForm form(q.a.square(), *q.modulus);
  if (form.steps.size() == form.rows.size()) return list(form.steps);
  const Integer volume = determinant(q).value.integer();
  Candidate none = Candidate::no_value(
      fmt::format("The matrix has no inverse modulo {}: its determinant is {}, which shares the factor {} with that.",
                  quote(*q.modulus), quote(volume), quote(Integer(gcd(volume, *q.modulus)))));
  none.witnesses = {form.steps.back()};
  return none;
}

Candidate rank(const MatrixOverRing& q) {
  const HowellForm form = over_field(q);
  return form.backing(std::ssize(form.rows));
}

Candidate echelon_form(const MatrixOverRing& q) {
  const HowellForm form = over_field(q);
  Exprs rows = form.rows;
  rows.resize(q.a.rows(), list(Exprs(q.a.columns())));
  return form.backing(list(rows));
}

Candidate null_space(const MatrixOverRing& q) {
  const HowellForm form = over_field(q);
  Exprs basis;
  for (const size_t free : other_columns(form.pivots, q.a.columns())) {
    Exprs vector(q.a.columns());
    vector[free] = 1;
    for (size_t i = 0; i < form.rows.size(); ++i) vector[form.pivots[i]] = negated(form.rows[i][free], *q.modulus);
    basis.push_back(list(vector));
  }
  return form.backing(list(basis));
}

Candidate solution(const MatrixEquation& q) {
  const Integer& modulus = *q.modulus;
  HowellForm form(Matrix(q.augmented()), modulus);
  if (!form.pivots.empty() && form.pivots.back() == q.a.columns()) {
    Candidate none = Candidate::no_value(fmt::format("The system has no solution modulo {}.", quote(modulus)));
    none.witnesses = {form.steps[form.rows.size() - 1]};
    return none;
  }
  for (size_t i = 0; i < form.rows.size(); ++i) {
    if (form.rows[i][form.pivots[i]] == 1) continue;
    fail(Fault::unable,
         R"(It has several solutions, and a pivot shares a factor with {0}. Write each equation as ... = b + {0}*k, )"
         R"(with a new unknown k, and use solve with domain="integer".)",
         quote(modulus));
  }
  const Matrix reduced = form.rows.empty() ? Matrix(0, 0) : Matrix(list(form.rows));
  Candidate answer =
      general_solution(q, {reduced, form.pivots, {}}, [&modulus](const Expr& e) { return negated(e, modulus); });
  for (Expr& row : form.rows) row = list(Exprs(row.args().begin(), row.args().end() - 1));
  answer.witnesses = form.backing(0).witnesses;
  if (answer.value.has_symbols()) answer.remarks.note(fmt::format("Each entry is taken modulo {}.", quote(modulus)));
  return answer;
}

}  // namespace reckon::modulo
