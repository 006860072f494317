#include "math/kernel/least_squares.h"

#include "math/arith/decimal.h"
#include "math/arith/enclose.h"
#include "math/kernel/decimals.h"
#include "math/kernel/rule.h"
#include "math/term/effort.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {
namespace {

// Arb solves the normal equations only if it has shown that they have just one solution.
bool normal_equations_give(const Exprs& terms, const Expr& target, const Exprs& variables, const Exprs& columns,
                           const Exprs& decimals) {
  const slong size = std::ssize(terms);
  Owned<acb_mat_struct, acb_mat_clear> gram(acb_mat_init, size, size);
  Owned<acb_mat_struct, acb_mat_clear> right(acb_mat_init, size, 1);
  std::vector<Ball> row(terms.size());
  for (size_t k = 0; k < columns[0].size(); ++k) {
    check_effort();
    Point point;
    for (size_t v = 0; v < variables.size(); ++v) point.emplace_back(variables[v], enclose(columns[v][k]));
    const Ball wanted = enclose(target, point);
    for (slong i = 0; i < size; ++i) {
      row[i] = enclose(terms[i], point);
      if (!row[i].is_real() || !wanted.is_real()) return false;
      acb_addmul(acb_mat_entry(right, i, 0), row[i], wanted, precision());
      for (slong j = 0; j <= i; ++j) acb_addmul(acb_mat_entry(gram, i, j), row[i], row[j], precision());
    }
  }
  for (slong i = 0; i < size; ++i) {
    for (slong j = 0; j < i; ++j) acb_set(acb_mat_entry(gram, j, i), acb_mat_entry(gram, i, j));
  }
  Owned<acb_mat_struct, acb_mat_clear> solution(acb_mat_init, size, 1);
  if (acb_mat_solve(solution, gram, right, precision()) == 0) return false;
  for (slong i = 0; i < size; ++i) {
    acb_set(row[i], acb_mat_entry(solution, i, 0));
    if (!has_digits(row[i], decimals[i])) return false;
  }
  return true;
}

Reduction by_normal_equations(const Goal& goal, const Exprs& /*certificate*/) {
  constexpr size_t kPrecisionsTried = 3;  // The last leaves 200 digits to be lost to terms that are nearly dependent.
  const Expr& claim = goal.statement;
  const Exprs& columns = claim[3].args();
  const Exprs& decimals = claim[4].args();
  const auto is_column = [&columns](const Expr& e) { return e.is_list() && e.size() == columns[0].size(); };
  const auto is_decimal = [](const Expr& e) { return e.is(Kind::decimal); };
  if (columns.empty() || columns.size() != claim[2].size() || !std::ranges::all_of(columns, is_column) ||
      decimals.empty() || decimals.size() != claim[0].size() || !std::ranges::all_of(decimals, is_decimal))
    return std::nullopt;
  std::vector<long> precisions = precisions_for(std::ranges::max(decimals, {}, &Expr::digits).digits());
  precisions.resize(std::min(precisions.size(), kPrecisionsTried));
  return closed_if(std::ranges::any_of(precisions, [&](long bits) {
    const Precision working(bits);
    return normal_equations_give(claim[0].args(), claim[1], claim[2].args(), columns, decimals);
  }));
}

}  // namespace

Expr is_nearest_combination(const Exprs& terms, const Expr& target, const Exprs& variables, const Exprs& columns,
                            const Exprs& decimals) {
  return predicate("nearest combination", {list(terms), target, list(variables), list(columns), list(decimals)});
}

std::vector<Rule> least_squares_rules() { return {{"?nearest combination", by_normal_equations}}; }

}  // namespace reckon
