// Statistics of data, exactly. Methods use sums of powers; checks use deviations from the mean.
#include "math/areas/statistics/ops.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

long size_of(const Expr& data, long least) {
  if (static_cast<long>(data.size()) < least)
    fail(Fault::undefined, "This needs at least {} data point{}.", least, least == 1 ? "" : "s");
  return static_cast<long>(data.size());
}

Expr mean(const Expr& data) { return add(data.args()) / size_of(data, 1); }

Expr sum_of_products(const Exprs& xs, const Exprs& ys) {
  if (xs.size() != ys.size())
    fail(Fault::bad_input, "The lists have {} and {} entries. They must match.", xs.size(), ys.size());
  Exprs terms(xs.size());
  std::ranges::transform(xs, ys, terms.begin(), std::multiplies<>());
  return add(terms);
}

Expr scatter(const Expr& xs, const Expr& ys) {
  if (contains(list({xs, ys}), imaginary_unit())) fail(Fault::bad_input, "The data must be real.");
  return expand(sum_of_products(xs.args(), ys.args()) - size_of(xs, 1) * mean(xs) * mean(ys));
}

Expr scatter_by_deviations(const Expr& xs, const Expr& ys) {
  const auto deviations = [](const Expr& data) {
    const Expr shift = -mean(data);
    return mapped(data.args(), [&shift](const Expr& x) { return x + shift; });
  };
  const Exprs first = deviations(xs);
  return sum_of_products(first, xs.same_node(ys) ? first : deviations(ys));
}

long degrees_of_freedom(const Args& a) {
  const bool population = a.word(1, "true false population sample 0 1").find_first_of("tp1") == 0;
  return population ? size_of(a[0], 1) : size_of(a[0], 2) - 1;
}

Expr variance(const Args& a) { return tidy(scatter(a[0], a[0]) / degrees_of_freedom(a)); }

Check check_variance(const Args& a, const Expr& value) {
  return check_same(scatter_by_deviations(a[0], a[0]) / degrees_of_freedom(a), value, "the squared deviations give it",
                    a.scope);
}

Expr nonzero_scatter(const Expr& data) {
  Expr spread = scatter(data, data);
  if (spread == 0) fail(Fault::undefined, "It has no value, since the numbers in a list are all equal.");
  return spread;
}

bool is_below(const Expr& a, const Expr& b) {
  const Scope scope;
  if (a.is_number() && b.is_number()) return a.value() < b.value();
  const auto sign = sign_of(a - b, scope);
  if (!sign) fail(Fault::unable, "The data cannot be put in order. Give real numbers.");
  return *sign < 0;
}

Answer median(const Args& a) {
  Exprs sorted = a[0].args();
  const long n = size_of(a[0], 1);
  std::ranges::stable_sort(sorted, is_below);
  return (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
}

Check check_median(const Args& a, const Expr& value) {
  const Exprs& data = a[0].args();
  Exprs below;
  Exprs above;
  for (const Expr& x : data) {
    if (!is_below(value, x)) below.push_back(x);
    if (!is_below(x, value)) above.push_back(x);
  }
  const size_t ties = below.size() + above.size() > data.size() ? 1 : 0;  // A datum counts on both sides.
  if (2 * std::min(below.size(), above.size()) < data.size() + ties) return refuted();
  return check_same((std::ranges::max(below, is_below) + std::ranges::min(above, is_below)) / 2, value,
                    "half of the data lie on each side, and it is their midpoint", a.scope);
}

Check check_correlation(const Args& a, const Expr& r) {
  const Expr joint = scatter_by_deviations(a[0], a[1]);
  if ((joint * r).known(kNegative)) return refuted();
  return check_same(r * r * scatter_by_deviations(a[0], a[0]) * scatter_by_deviations(a[1], a[1]), joint * joint,
                    "the deviations give it", a.scope);
}

Answer linear_fit(const Args& a) {
  const Expr slope = tidy(scatter(a[0], a[1]) / nonzero_scatter(a[0]));
  return list({slope, tidy(mean(a[1]) - slope * mean(a[0]))});
}

Check check_fit(const Args& a, const Expr& line) {
  Exprs residuals(a[0].size());
  std::ranges::transform(a[0].args(), a[1].args(), residuals.begin(),
                         [&line](const Expr& x, const Expr& y) { return y - line[0] * x - line[1]; });
  return check_same(list({add(residuals), sum_of_products(residuals, a[0].args())}), list({0, 0}),
                    "the residuals satisfy the normal equations", a.scope);
}

}  // namespace

std::vector<Op> statistics_ops() {
  return from_legacy({
      {"mean",
       "data:list",
       "The arithmetic mean.",
       {{"mean([1, 2, 6])", "3"}},
       {[](const Args& a) { return mean(a[0]); }},
       [](const Args& a, const Expr& m) {
         return check_same(add(mapped(a[0].args(), [&m](const Expr& x) { return x - m; })), 0,
                           "the deviations from it add up to 0", a.scope);
       },
       "average"},
      {"median",
       "data:list",
       "The middle value, or the mean of the middle two.",
       {{"median([5, 1, 4, 2])", "3"}},
       {median},
       check_median},
      {"variance",
       "data:list, population:word=false",
       "The variance of a sample, or of a population if population=true.",
       {{"variance([1, 2, 3, 4])", "5/3"}, {"variance([1, 2, 3, 4], population=true)", "5/4"}},
       {variance},
       check_variance,
       "spread"},
      {"stdev",
       "data:list, population:word=false",
       "The standard deviation of a sample, or of a population if population=true.",
       {{"stdev([1, 3, 5])", "2"}},
       {[](const Args& a) { return sqrt(variance(a)); }},
       [](const Args& a, const Expr& s) { return s.known(kNegative) ? refuted() : check_variance(a, s * s); }},
      {"correlation",
       "xs:list, ys:list",
       "Pearson's correlation coefficient.",
       {{"correlation([1, 2, 3], [1, 3, 2])", "1/2"}},
       {[](const Args& a) { return scatter(a[0], a[1]) / sqrt(nonzero_scatter(a[0]) * nonzero_scatter(a[1])); }},
       check_correlation},
      {"linear_fit",
       "xs:list, ys:list",
       "The least-squares line, as [slope, intercept].",
       {{"linear_fit([0, 1, 2], [1, 3, 5])", "[2, 1]"}},
       {linear_fit},
       check_fit,
       "regression trend"},
  });
}

}  // namespace reckon
