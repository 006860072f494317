#include "math/areas/inference/chi_square.h"

#include <cmath>
#include "math/arith/enclose.h"
#include "math/term/print.h"

namespace reckon::inference {
namespace {

struct Cells {
  Exprs observed;
  Exprs expected;
  long df = 0;
  bool is_corrected = false;
  std::string why_none = {};  // If an expected count is 0.
  Remarks remarks = {};
};

Exprs counts_in(const Expr& data, std::string_view name) {
  Exprs counts = numbers_in(data, name);
  for (size_t i = 0; i < counts.size(); ++i) {
    if (sign_of_constant(counts[i]) < 0)
      fail(Fault::bad_input, "{}[{}] is {}, and a count cannot be negative.", name, i, quote(counts[i]));
  }
  return counts;
}

Cells cells_of_table(const ChiSquareTest& q) {
  if (q.expected) fail(Fault::bad_input, "A table takes no 'expected': its totals give that. Or give two flat lists.");
  if (!is_matrix(q.observed) || q.observed.size() < 2 || q.observed[0].size() < 2)
    fail(Fault::bad_input,
         "A table needs rows of equal length, and at least two rows and two columns. For one row, give a flat list.");
  const Matrix table(q.observed);
  Exprs rows;
  for (const Expr& row : q.observed.args())
    rows.push_back(add(counts_in(row, fmt::format("observed[{}]", rows.size()))));
  const Exprs columns =
      mapped(table.transposed().to_expr().args(), [](const Expr& column) { return add(column.args()); });
  Cells cells{table.entries(), {}, (std::ssize(rows) - 1) * (std::ssize(columns) - 1)};
  for (const auto& [name, totals] : {std::pair("Column", columns), std::pair("Row", rows)}) {
    if (const auto empty = std::ranges::find(totals, 0); empty != totals.end())
      cells.why_none = fmt::format("{} {}, counted from 0, has only zeros, so its expected counts are 0. Leave it out.",
                                   name, empty - totals.begin());
  }
  const Expr total = add(rows);
  for (const Expr& row : rows) {
    for (const Expr& column : columns) cells.expected.push_back(total == 0 ? 0 : row * column / total);
  }
  cells.is_corrected = cells.df == 1 && q.correction == "true";
  if (cells.df == 1 && !q.argument("correction").written)
    cells.remarks.note("It has no continuity correction. For Yates's, which SciPy and R apply, add correction=true.");
  return cells;
}

Cells cells_of_list(const ChiSquareTest& q) {
  constexpr double kTotalsAgree = 1e-8;  // As in SciPy, so that 100/3 may be typed as a long decimal.
  if (q.correction == "true") fail(Fault::bad_input, "Yates's correction is for a table of 2 by 2.");
  Cells cells{counts_in(q.observed, "observed")};
  const long count = std::ssize(cells.observed);
  if (count < 2) fail(Fault::bad_input, "The test needs counts of at least two categories.");
  cells.df = count - 1;
  const Expr total = add(cells.observed);
  cells.expected = q.expected ? counts_in(*q.expected, "expected") : Exprs(count, total / count);
  if (std::ssize(cells.expected) != count)
    fail(Fault::bad_input, "observed has {} entries and expected has {}. They must match.", count,
         cells.expected.size());
  const Expr supposed = add(cells.expected);
  const auto agree = [](const Expr& a, const Expr& b) {
    return std::abs(to_double(a - b)) <= kTotalsAgree * to_double(b);
  };
  if (!agree(supposed, total) && agree(supposed, 1)) {
    cells.expected = mapped(cells.expected, [&total](const Expr& share) { return share * total; });
    cells.remarks.note("The expected values add up to 1, so they were read as probabilities.");
  } else if (!agree(supposed, total)) {
    fail(Fault::bad_input,
         "The totals differ: {:.10g} observed and {:.10g} expected. Scale them, as "
         "expected*sum(observed)/sum(expected). "
         "To compare two samples, give a table: chi_square_test([xs, ys]).",
         to_double(total), to_double(supposed));
  }
  if (const auto none = std::ranges::find(cells.expected, 0); none != cells.expected.end())
    cells.why_none =
        total == 0 ? "The counts are all 0."
                   : fmt::format("expected[{}] is 0, and the statistic divides by it. Join that category to another.",
                                 none - cells.expected.begin());
  return cells;
}

Cells cells_of(const ChiSquareTest& q) {
  const bool is_table = q.observed.is_list() && q.observed.size() > 0 && q.observed[0].is_list();
  Cells cells = is_table ? cells_of_table(q) : cells_of_list(q);
  if (q.ddof < 0 || q.ddof >= cells.df)
    fail(Fault::bad_input, "ddof must be from 0 to {}, so that a degree of freedom is left.", cells.df - 1);
  cells.df -= q.ddof.get_si();
  return cells;
}

// Yates moves each count by a half towards what is expected, but not past it.
Expr corrected_gap(const Expr& gap) {
  const Expr less = sign_of_constant(gap) * gap - rational(1, 2);
  return sign_of_constant(less) > 0 ? less : 0;
}

}  // namespace

// The squares are multiplied out. In a table of 2 by 2, each gap has the same size.
Candidate find_chi_square(const ChiSquareTest& q) {
  constexpr int kLeastReliableCount = 5;  // Cochran's rule of thumb.
  const Cells cells = cells_of(q);
  if (!cells.why_none.empty()) return Candidate::no_value(cells.why_none);
  Exprs terms;
  for (size_t i = 0; i < cells.observed.size(); ++i)
    terms.push_back((cells.is_corrected ? 1 : pow(cells.observed[i], 2)) / cells.expected[i]);
  const Expr chi2 = cells.is_corrected ? pow(corrected_gap(cells.observed[0] - cells.expected[0]), 2) * add(terms)
                                       : add(terms) - 2 * add(cells.observed) + add(cells.expected);
  Candidate answer(named_results("chi2 df p", {chi2, cells.df, chi_square_tail(chi2, cells.df)}, q.scope.digits));
  answer.remarks = cells.remarks;
  if (std::ranges::any_of(cells.expected,
                          [](const Expr& e) { return sign_of_constant(e - kLeastReliableCount) < 0; })) {
    answer.remarks.note(fmt::format("An expected count is below {}, so chi-square may describe the statistic poorly.{}",
                                    kLeastReliableCount,
                                    cells.df == 1 && is_matrix(q.observed) ? " fisher_exact does not need it." : ""));
  }
  return answer;
}

Definition define_chi_square(const ChiSquareTest& q) {
  const Cells cells = cells_of(q);
  const auto values = [cells]() -> Exprs {
    Exprs terms;
    for (size_t i = 0; i < cells.observed.size(); ++i) {
      const Expr gap = cells.observed[i] - cells.expected[i];
      terms.push_back(pow(cells.is_corrected ? corrected_gap(gap) : gap, 2) / cells.expected[i]);
    }
    const Expr chi2 = add(terms);
    return {chi2, cells.df, chi_square_tail(chi2, cells.df)};
  };
  return {"chi2 df p", std::ranges::count(cells.expected, 0) > 0 ? 0 : 1, values};
}

}  // namespace reckon::inference
