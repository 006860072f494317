#include <cmath>

#include "math/areas/distributions/probabilities.h"
#include "math/areas/distributions/summaries.h"
#include "math/areas/statistics/data.h"
#include "math/areas/statistics/ops.h"
#include "math/arith/enclose.h"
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

// The data in the order of the witnesses, if those name each place once.
std::optional<Exprs> rearranged(const Exprs& data, const Candidate& answer) {
  const size_t n = data.size();
  if (n == 0 || answer.witnesses.size() != n) return std::nullopt;
  Exprs sorted;
  std::vector<bool> is_used(n);
  for (const Expr& place : answer.witnesses) {
    const auto index = static_cast<size_t>(place.small_integer().value_or(-1));
    if (index >= n || is_used[index]) return std::nullopt;
    is_used[index] = true;
    sorted.push_back(data[index]);
  }
  return sorted;
}

MaybeClaims claims_of_median(const OfData& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.data, 1);
  const std::optional<Exprs> order = rearranged(q.data, answer);
  if (!order || !is_scalar(answer.value)) return std::nullopt;
  const Exprs& sorted = *order;
  const size_t n = sorted.size();
  return MatrixClaims{{is_rising(sorted), needs_no_more(answer.value, list(q.data)),
                       equation(2 * answer.value, sorted[(n - 1) / 2] + sorted[n / 2])},
                      "it is the middle of the data in rising order"};
}

// The line through the sorted data is the sum of each datum times a hat function at its place.
MaybeClaims claims_of_quantile(const Quantiles& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.data, 1);
  const std::optional<Exprs> sorted = rearranged(q.data, answer);
  const Exprs probabilities = points_in(q.x);
  const Exprs values = answer.value.is_list() ? answer.value.args() : Exprs{answer.value};
  if (!sorted || q.x.has_symbols() || q.x.is_list() != answer.value.is_list() ||
      values.size() != probabilities.size() || !std::ranges::all_of(values, is_scalar))
    return std::nullopt;
  MatrixClaims claims{{is_rising(*sorted)}, "it lies at that share of the way along the data in rising order"};
  for (size_t i = 0; i < values.size(); ++i) {
    const Expr place = (std::ssize(*sorted) - 1) * probabilities[i];
    const long nearest = std::lround(to_double(place));
    Exprs terms;
    for (long k = std::max(nearest - 1, 0L); k <= std::min(nearest + 1, std::ssize(*sorted) - 1); ++k) {
      if (const Expr hat = call("max", {0, 1 - abs(place - k)}); hat != 0) terms.push_back(hat * (*sorted)[k]);
    }
    claims.parts.insert(claims.parts.end(), {relation(">=", probabilities[i], 0), relation("<=", probabilities[i], 1),
                                             needs_no_more(values[i], list(q.data)), equation(values[i], add(terms))});
  }
  return claims;
}

// The method sorts, and this counts.
Check test_modes(const OfItems& q, const Candidate& answer) {
  if (!answer.has_value()) return exactly_if(q.data.size() == 0, "there are no data");
  std::map<Expr, long> counts;
  long most = 0;
  for (const Expr& item : q.data.args()) most = std::max(most, ++counts[item]);
  std::erase_if(counts, [most](const auto& entry) { return entry.second < most; });
  const auto takes_one = [&counts](const Expr& mode) { return counts.erase(mode) == 1; };
  return exactly_if(
      most > 0 && answer.value.is_list() && std::ranges::all_of(answer.value.args(), takes_one) && counts.empty(),
      "a count of each value gives the same");
}

MaybeClaims claims_of_covariance(const JointDispersion& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_too_few(q.xs, q.least_size());
  if (q.degrees_of_freedom() < 1 || !is_scalar(answer.value)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, list({list(q.xs), list(q.ys)})),
                       is_inner_product(deviations(q.xs), deviations(q.ys), q.degrees_of_freedom() * answer.value)},
                      "the products of the deviations give it"};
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

// What an op does if its first argument is a distribution, and not data.
struct ForDistribution {
  std::function<Candidate(const Distribution&, const Question&)> method;
  std::function<Check(const Distribution&, const Question&, const Candidate&)> test;
  std::function<std::optional<Statement>(const Distribution&, const Question&, const Candidate&)> statement = nullptr;
};

Op also(const ForDistribution& other, Op op) {
  const auto distribution = [name = op.parameters[0].name](const Question& q) -> std::optional<Distribution> {
    const Expr& first = *q.argument(name).value;
    return first.is_list() ? std::nullopt : std::optional(Distribution(first, q.scope));
  };
  op.methods = {[=, of_data = op.methods[0]](const Question& q) {
    const std::optional<Distribution> d = distribution(q);
    return d ? other.method(*d, q) : of_data(q);
  }};
  op.statement = [=, of_data = op.statement](const Question& q, const Candidate& answer) {
    const std::optional<Distribution> d = distribution(q);
    return !d ? of_data(q, answer) : other.statement ? other.statement(*d, q, answer) : std::nullopt;
  };
  op.test = [=, of_data = op.test](const Question& q, const Candidate& answer) {
    const std::optional<Distribution> d = distribution(q);
    return d ? other.test(*d, q, answer) : of_data(q, answer);
  };
  return op;
}

ForDistribution summary(Summary which) {
  return {[which](const Distribution& d, const Question& q) { return find_summary(which, d, q.scope); },
          [which](const Distribution& d, const Question& q, const Candidate& answer) {
            return test_summary(which, d, answer, q.scope);
          }};
}

ForDistribution inverse_of_cdf() {
  static constexpr auto x = [](const Question& q) { return *q.argument("x").value; };
  return {[](const Distribution& d, const Question& q) { return find_quantile(d, x(q), q.scope); },
          [](const Distribution& d, const Question& q, const Candidate& answer) {
            return test_quantile(d, x(q), answer, q.scope);
          },
          [](const Distribution& d, const Question& q, const Candidate& answer) {
            return inverts_distribution_function(d, x(q), answer);
          }};
}

}  // namespace

std::vector<Op> statistics_ops() {
  const Declaration<OfData> mean = {
      .name = "mean",
      .doc = "The arithmetic mean of data, or the mean of a distribution.",
      .examples = {{"mean([1, 2, 6])", "3"}, {"mean(geometric(1/5))", "5"}},
      .keywords = "average avg",
      .methods = {find_mean},
  };
  const Declaration<OfData> median = {
      .name = "median",
      .doc = "The middle value, or the mean of the middle two. Of a distribution, its quantile at 1/2.",
      .examples = {{"median([5, 1, 4, 2])", "3"}},
      .methods = {find_median},
  };
  const Declaration<Quantiles> quantile = {
      .name = "quantile",
      .doc =
          "The least value at which the cdf reaches the probability x, or each of a list. See pdf for the "
          "distributions. It also takes a list of data, and interpolates linearly as NumPy does by default.",
      .examples = {{"quantile(normal(0, 1), 0.95)", "1.64485362695147"}, {"quantile([1, 2, 4, 8], 3/4)", "5"}},
      .keywords =
          "percentile ppf qnorm invnorm critical quartile iqr interquartile ; inverse normal distribution z t range",
      .methods = {find_data_quantile},
  };
  const Declaration<Dispersion> variance = {
      .name = "variance",
      .doc = "The variance of a sample, of a population if population=true, or of a distribution.",
      .examples = {{"variance([1, 2, 3, 4])", "5/3"},
                   {"variance([1, 2, 3, 4], population=true)", "5/4"},
                   {"variance(poisson(3))", "3"}},
      .keywords = "spread var",
      .methods = {find_variance},
  };
  const Declaration<Dispersion> deviation = {
      .name = "stdev",
      .doc = "The standard deviation of a sample, of a population if population=true, or of a distribution.",
      .examples = {{"stdev([1, 3, 5])", "2"}},
      .keywords = "sd stddev deviation",
      .methods = {find_standard_deviation},
  };
  return {
      also(summary(Summary::mean), declare_claiming(claims_of_mean, mean)),
      also(summary(Summary::median), declare_claiming(claims_of_median, median)),
      also(inverse_of_cdf(), declare_claiming(claims_of_quantile, quantile)),
      declare<OfItems>({
          .name = "mode",
          .doc = "The most frequent values of a list of numbers or texts, as a rising list.",
          .examples = {{"mode([1, 2, 2, 3, 3])", "[2, 3]"}},
          .keywords = "multimode commonest ; most frequent common",
          .methods = {find_modes},
          .test = test_modes,
      }),
      also(summary(Summary::variance), declare_claiming(claims_of_variance, variance)),
      also(summary(Summary::deviation), declare_claiming(claims_of_standard_deviation, deviation)),
      declare_claiming(claims_of_covariance,
                       {
                           .name = "covariance",
                           .doc = "The covariance of a sample of pairs, or of a population if population=true.",
                           .examples = {{"covariance([1, 2, 3], [1, 3, 8])", "7/2"}},
                           .keywords = "cov covar",
                           .methods = {find_covariance},
                       }),
      declare_claiming(claims_of_correlation,
                       {
                           .name = "correlation",
                           .doc = "Pearson's correlation coefficient.",
                           .examples = {{"correlation([1, 2, 3], [1, 3, 2])", "1/2"}},
                           .keywords = "pearson corr corrcoef ; r squared",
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
