#include "math/areas/fitting/linear.h"

#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/kernel/least_squares.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

Exprs terms_of_model(const Problem& problem) {
  return mapped(problem.parameters, [&problem](const Expr& p) { return derivative(problem.model, p); });
}

Expr offset_of(const Problem& problem) {
  Substitution zeros;
  for (const Expr& p : problem.parameters) zeros[p] = 0;
  return substitute(problem.model, zeros);
}

Expr at_row(const Problem& problem, const Expr& term, const Substitution& point, size_t row) {
  try {
    const Expr value = substitute(term, point);
    if (value.is_number() || (value.has_symbols() ? value.known(kReal) : enclose(value).may_be_real())) return value;
    if (value.has_symbols())
      fail(Fault::unable, "{} may not be real. Give its symbols values, or signs with 'assume'.", quote(value));
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
  }
  problem.refuse_point(row);
}

// Gives up as soon as `is_wanted` refuses an entry. It is told the parameter's place, or their count for a target.
std::optional<Design> design_of(const Problem& problem, const std::function<bool(const Expr&, size_t)>& is_wanted) {
  const Exprs terms = terms_of_model(problem);
  const Expr offset = offset_of(problem);
  Design design{Matrix(terms.size(), problem.rows()), problem.ys};
  for (size_t row = 0; row < problem.rows(); ++row) {
    const Substitution point = problem.point(row);
    for (size_t j = 0; j < terms.size(); ++j) {
      design.terms(j, row) = at_row(problem, terms[j], point, row);
      if (!is_wanted(design.terms(j, row), j)) return std::nullopt;
    }
    if (offset != 0) design.targets[row] = design.targets[row] - at_row(problem, offset, point, row);
    if (!is_wanted(design.targets[row], terms.size())) return std::nullopt;
  }
  return design;
}

}  // namespace

std::optional<Design> exact_design(const Problem& problem) {
  constexpr size_t kMostExactEntries = 100'000;  // They take about a second.
  constexpr size_t kLongestDenominator = 2'000;  // In bits. That of a term such as 1/x grows with each point.
  if (!problem.other_symbols().empty()) return design_of(problem, [](const Expr&, size_t) { return true; });
  if (problem.rows() * problem.parameters.size() > kMostExactEntries) return std::nullopt;
  std::vector<Integer> denominators(problem.parameters.size() + 1, 1);
  return design_of(problem, [&denominators](const Expr& entry, size_t j) {
    if (entry.is_number()) denominators[j] = lcm(denominators[j], entry.value().get_den());
    return entry.is_number() && mpz_sizeinbase(denominators[j].get_mpz_t(), 2) <= kLongestDenominator;
  });
}

Exprs solve_square(const Matrix& a, const Exprs& b, const Scope& scope) {
  const Matrix right = Matrix::column(b);
  if (a.is_rational() && !right.is_rational()) return mapped((inverse(a, scope) * right).entries(), tidy);
  const Exprs solution = solve_linear(a, b, scope).value_or(Exprs());
  return a.is_rational() ? solution : mapped(solution, tidy);
}

std::variant<Solution, Exprs> solve_exactly(const Design& design, const Scope& scope) {
  const Matrix gram = design.terms * design.terms.transposed();
  if (const std::vector<Exprs> dependent = null_space(gram, scope); !dependent.empty()) return dependent[0];
  const Matrix right = design.terms * Matrix::column(design.targets);
  Solution solution{solve_square(gram, right.entries(), scope)};
  if (!gram.is_rational() || !std::ranges::all_of(design.targets, &Expr::is_number)) return solution;
  Rational squares = 0;
  for (const Expr& target : design.targets) squares += target.value() * target.value();
  const Matrix spreads = inverse(gram, scope);
  for (size_t j = 0; j < gram.rows(); ++j) {
    squares -= solution.values[j].value() * right(j, 0).value();
    solution.spreads.emplace_back(spreads(j, j).value());
  }
  solution.squares = Ball(squares);
  return solution;
}

// The residuals are at right angles to each term, and the terms are independent.
MaybeClaims claims_of_values(const Design& design, const Exprs& values) {
  if (values.size() != design.terms.rows() || !std::ranges::all_of(values, is_scalar)) return std::nullopt;
  const Matrix gram = design.terms * design.terms.transposed();
  const Expr terms = design.terms.to_expr();
  return MatrixClaims{{has_rank_at_least(gram.to_expr(), values.size()),
                       needs_no_more(list(values), list({terms, list(design.targets)})),
                       is_product(terms, column_of(design.targets), (gram * Matrix::column(values)).to_expr())},
                      "it is the one solution of the normal equations"};
}

MaybeClaims claims_of_dependence(const Problem& problem, const Exprs& combination) {
  const std::optional<Design> design = exact_design(problem);
  if (!design || combination.size() != problem.parameters.size() || std::ranges::count(combination, 1) == 0)
    return std::nullopt;
  return MatrixClaims{{is_product(list({list(combination)}), design->terms.to_expr(), zero_matrix(1, problem.rows()))},
                      "a combination of the terms is 0 at each point"};
}

Statement statement_of_decimals(const Problem& problem, const Exprs& values) {
  const Expr y = fresh_symbol();
  Exprs variables = problem.variables;
  Exprs columns = problem.columns;
  variables.push_back(y);
  columns.push_back(list(problem.ys));
  return {is_nearest_combination(terms_of_model(problem), y - offset_of(problem), variables, columns, values),
          "the one solution of the normal equations is enclosed within these digits"};
}

}  // namespace reckon::fitting
