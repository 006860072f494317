// The methods use sums of powers, where the statements use deviations from the mean. The two agree for real data.
#include "math/areas/statistics/data.h"

#include <numeric>
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

Candidate too_few(long least) {
  return Candidate::no_value(fmt::format("This needs at least {} data point{}.", least, least == 1 ? "" : "s"));
}

Expr mean_of(const Exprs& data) { return add(data) / std::ssize(data); }

void require_real_pairs(const Exprs& xs, const Exprs& ys) {
  if (xs.size() != ys.size())
    fail(Fault::bad_input, "The lists have {} and {} entries. They must match.", xs.size(), ys.size());
  const auto is_complex = [](const Expr& e) {
    return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
  };
  if (any_part(list({list(xs), list(ys)}), is_complex)) fail(Fault::bad_input, "The data must be real.");
}

Expr scatter(const Exprs& xs, const Exprs& ys) {
  Exprs terms(xs.size());
  std::ranges::transform(xs, ys, terms.begin(), std::multiplies<>());
  return expand(add(terms) - add(xs) * mean_of(ys));
}

Candidate all_equal(const Exprs& data) {
  Candidate none = Candidate::no_value("It has no value, since the numbers in a list are all equal.");
  none.witnesses = {list(data)};
  return none;
}

bool is_below(const Expr& a, const Expr& b, const Scope& scope) {
  if (a.is_number() && b.is_number()) return a.value() < b.value();
  const auto sign = a == b ? 0 : sign_of(a - b, scope);
  if (!sign) fail(Fault::unable, "The data cannot be put in order. Give real numbers.");
  return *sign < 0;
}

}  // namespace

Candidate find_mean(const OfData& q) { return q.data.empty() ? too_few(1) : mean_of(q.data); }

Candidate find_median(const OfData& q) {
  if (q.data.empty()) return too_few(1);
  std::vector<long> order(q.data.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&q](long i, long j) { return is_below(q.data[i], q.data[j], q.scope); });
  Candidate answer((q.data[order[(order.size() - 1) / 2]] + q.data[order[order.size() / 2]]) / 2);
  answer.witnesses.assign(order.begin(), order.end());
  return answer;
}

Candidate find_variance(const Dispersion& q) {
  require_real_pairs(q.data, q.data);
  if (q.degrees_of_freedom() < 1) return too_few(q.least_size());
  return tidy(scatter(q.data, q.data) / q.degrees_of_freedom());
}

Candidate find_standard_deviation(const Dispersion& q) {
  const Candidate variance = find_variance(q);
  return variance.has_value() ? sqrt(variance.value) : variance;
}

Candidate find_correlation(const PairedData& q) {
  require_real_pairs(q.xs, q.ys);
  if (q.xs.empty()) return too_few(1);
  const Expr across = scatter(q.xs, q.xs);
  const Expr along = scatter(q.ys, q.ys);
  if (is_zero(across, q.scope) == Truth::yes) return all_equal(q.xs);
  if (is_zero(along, q.scope) == Truth::yes) return all_equal(q.ys);
  return scatter(q.xs, q.ys) / sqrt(across * along);
}

Candidate find_least_squares_line(const PairedData& q) {
  require_real_pairs(q.xs, q.ys);
  if (q.xs.empty()) return too_few(1);
  const Expr across = scatter(q.xs, q.xs);
  if (is_zero(across, q.scope) == Truth::yes) return all_equal(q.xs);
  const Expr slope = tidy(scatter(q.xs, q.ys) / across);
  return list({slope, tidy(mean_of(q.ys) - slope * mean_of(q.xs))});
}

}  // namespace reckon
