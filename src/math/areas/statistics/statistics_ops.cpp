#include "math/areas/statistics/data.h"
#include "math/areas/statistics/ops.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

MatrixClaims claims_of_too_few(const Exprs& data, long least) {
  return {{relation("<", std::ssize(data), least)}, "there are too few data"};
}

Exprs deviations(const Exprs& data) {
  const Expr shift = -add(data) / std::ssize(data);
  return mapped(data, [&shift](const Expr& x) { return x + shift; });
}

Expr sum_of_squares(const Exprs& values) {
  return expand(add(mapped(values, [](const Expr& x) { return x * x; })));
}

MaybeClaims claims_of_mean(const OfData& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.data, 1);
  if (q.data.empty() || !is_scalar(answer.value)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, list(q.data)),
                       is_inner_product(q.data, Exprs(q.data.size(), 1), std::ssize(q.data) * answer.value)},
                      "as many copies of it have the same sum"};
}

MaybeClaims claims_of_median(const OfData& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.data, 1);
  const size_t n = q.data.size();
  if (n == 0 || answer.witnesses.size() != n || !is_scalar(answer.value)) return std::nullopt;
  Exprs sorted;
  std::vector<bool> is_used(n);
  for (const Expr& place : answer.witnesses) {
    const auto index = static_cast<size_t>(place.small_integer().value_or(-1));
    if (index >= n || is_used[index]) return std::nullopt;
    is_used[index] = true;
    sorted.push_back(q.data[index]);
  }
  return MatrixClaims{{is_rising(sorted), needs_no_more(answer.value, list(q.data)),
                       equation(2 * answer.value, sorted[(n - 1) / 2] + sorted[n / 2])},
                      "it is the middle of the data in rising order"};
}

MaybeClaims claims_of_variance(const Dispersion& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.data, q.least_size());
  if (q.degrees_of_freedom() < 1 || !is_scalar(answer.value)) return std::nullopt;
  const Exprs spread = deviations(q.data);
  return MatrixClaims{{needs_no_more(answer.value, list(q.data)),
                       is_inner_product(spread, spread, q.degrees_of_freedom() * answer.value)},
                      "the squared deviations give it"};
}

MaybeClaims claims_of_standard_deviation(const Dispersion& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return claims_of_variance(q, answer);
  MaybeClaims claims = claims_of_variance(q, pow(answer.value, 2));
  if (claims) claims->parts.push_back(is_principal_root(answer.value, 2));
  return claims;
}

MaybeClaims claims_of_all_equal(const Exprs& data) {
  if (data.empty()) return claims_of_too_few(data, 1);
  return MatrixClaims{{equation(list(data), list(Exprs(data.size(), data[0])))}, "the numbers are all equal"};
}

MaybeClaims claims_of_correlation(const PairedData& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_all_equal(answer.witnesses == Exprs{list(q.ys)} ? q.ys : q.xs);
  if (q.xs.empty() || !is_scalar(answer.value)) return std::nullopt;
  const Expr data = list({list(q.xs), list(q.ys)});
  const Exprs dx = deviations(q.xs);
  const Exprs dy = deviations(q.ys);
  const Expr across = sum_of_squares(dx);
  const Expr along = sum_of_squares(dy);
  return MatrixClaims{{is_not_zero(across, data), is_not_zero(along, data), needs_no_more(answer.value, data),
                       is_inner_product(dx, dy, answer.value * sqrt(across * along))},
                      "it is the cosine of the angle between the deviations"};
}

// The normal equations have one solution if the xs are not all equal.
MaybeClaims claims_of_line(const PairedData& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_all_equal(q.xs);
  if (q.xs.empty() || !has_size(list({answer.value}), 1, 2)) return std::nullopt;
  const Expr data = list({list(q.xs), list(q.ys)});
  const Matrix design(list({list(q.xs), list(Exprs(q.xs.size(), 1))}));
  const Matrix gram = design * design.transposed();
  const Expr fitted = (gram * Matrix::column(answer.value.args())).to_expr();
  return MatrixClaims{{is_not_zero(determinant(gram), data), needs_no_more(answer.value, data),
                       is_product(design.to_expr(), column_of(q.ys), fitted)},
                      "it is the one solution of the normal equations"};
}

}  // namespace

std::vector<Op> statistics_ops() {
  return {
      declare_claiming(claims_of_mean,
                       {
                           .name = "mean",
                           .doc = "The arithmetic mean.",
                           .examples = {{"mean([1, 2, 6])", "3"}},
                           .keywords = "average avg",
                           .methods = {find_mean},
                       }),
      declare_claiming(claims_of_median,
                       {
                           .name = "median",
                           .doc = "The middle value, or the mean of the middle two.",
                           .examples = {{"median([5, 1, 4, 2])", "3"}},
                           .methods = {find_median},
                       }),
      declare_claiming(
          claims_of_variance,
          {
              .name = "variance",
              .doc = "The variance of a sample, or of a population if population=true.",
              .examples = {{"variance([1, 2, 3, 4])", "5/3"}, {"variance([1, 2, 3, 4], population=true)", "5/4"}},
              .keywords = "spread var",
              .methods = {find_variance},
          }),
      declare_claiming(claims_of_standard_deviation,
                       {
                           .name = "stdev",
                           .doc = "The standard deviation of a sample, or of a population if population=true.",
                           .examples = {{"stdev([1, 3, 5])", "2"}},
                           .keywords = "sd stddev deviation",
                           .methods = {find_standard_deviation},
                       }),
      declare_claiming(claims_of_correlation,
                       {
                           .name = "correlation",
                           .doc = "Pearson's correlation coefficient.",
                           .examples = {{"correlation([1, 2, 3], [1, 3, 2])", "1/2"}},
                           .keywords = "pearson corr corrcoef",
                           .methods = {find_correlation},
                       }),
      declare_claiming(claims_of_line,
                       {
                           .name = "linear_fit",
                           .doc = "The least-squares line, as [slope, intercept].",
                           .examples = {{"linear_fit([0, 1, 2], [1, 3, 5])", "[2, 1]"}},
                           .keywords = "regression trend linregress ; best",
                           .methods = {find_least_squares_line},
                       }),
  };
}

}  // namespace reckon
