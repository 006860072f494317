// The methods use sums of powers, where the statements use deviations from the mean. The two agree for real data.
#include "math/areas/statistics/data.h"

#include <numeric>
#include "math/areas/distributions/probabilities.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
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
  if (any_part(list({list(xs), list(ys)}), is_complex) || std::ranges::any_of(xs, is_plainly_complex) ||
      std::ranges::any_of(ys, is_plainly_complex))
    fail(Fault::bad_input, "The data must be real.");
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
  if (a.is(Kind::text) && b.is(Kind::text)) return a.name() < b.name();
  const auto sign = a == b ? 0 : sign_of(a - b, scope);
  if (!sign) fail(Fault::unable, "The data cannot be put in order. Give real numbers.");
  return *sign < 0;
}

// The places of the data, in rising order of the data.
Exprs rising_order(const Exprs& data, const Scope& scope) {
  std::vector<long> order(data.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](long i, long j) { return is_below(data[i], data[j], scope); });
  return {order.begin(), order.end()};
}

Exprs in_order(const Exprs& data, const Exprs& order) {
  return mapped(order, [&data](const Expr& place) { return data[place.integer().get_ui()]; });
}

// Between the two neighbours of the place (n - 1)*p.
Expr interpolated(const Exprs& sorted, const Expr& p) {
  const Expr place = (std::ssize(sorted) - 1) * p;
  const Expr whole = round_constants(call("floor", {place}));
  if (!whole.is_integer()) fail(Fault::unable, "The probability must be an exact number.");
  const Expr& before = sorted.at(whole.integer().get_ui());
  if (place == whole) return before;
  return (whole + 1 - place) * before + (place - whole) * sorted.at(whole.integer().get_ui() + 1);
}

}  // namespace

Candidate find_mean(const OfData& q) { return q.data.empty() ? too_few(1) : mean_of(q.data); }

Candidate find_median(const OfData& q) {
  if (q.data.empty()) return too_few(1);
  const Exprs order = rising_order(q.data, q.scope);
  Candidate answer(interpolated(in_order(q.data, order), rational(1, 2)));
  answer.witnesses = order;
  return answer;
}

Candidate find_data_quantile(const Quantiles& q) {
  const Exprs probabilities = points_in(q.x);
  std::ranges::for_each(probabilities, require_probability);
  if (q.data.empty()) return too_few(1);
  const Exprs order = rising_order(q.data, q.scope);
  const Exprs sorted = in_order(q.data, order);
  const Exprs values = mapped(probabilities, [&sorted](const Expr& p) { return interpolated(sorted, p); });
  Candidate answer(q.x.is_list() ? list(values) : values[0]);
  answer.witnesses = order;
  return answer;
}

Candidate find_modes(const OfItems& q) {
  const Exprs& items = q.data.args();
  const auto is_text = [](const Expr& e) { return e.is(Kind::text); };
  if (!q.data.is_list() || !(std::ranges::all_of(items, is_scalar) || std::ranges::all_of(items, is_text)))
    fail(Fault::bad_input, "'data' must be a list of numbers, or of texts, as in mode([1, 2, 2]).");
  if (items.empty()) return too_few(1);
  const Exprs sorted = in_order(items, rising_order(items, q.scope));
  Exprs modes;
  size_t longest = 0;
  for (size_t start = 0, end = 0; start < sorted.size(); start = end) {
    while (end < sorted.size() && !is_below(sorted[start], sorted[end], q.scope)) ++end;
    if (end - start > longest) modes.clear();
    longest = std::max(longest, end - start);
    if (end - start == longest) modes.push_back(sorted[start]);
  }
  return list(modes);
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

Candidate find_covariance(const JointDispersion& q) {
  require_real_pairs(q.xs, q.ys);
  if (q.degrees_of_freedom() < 1) return too_few(q.least_size());
  return tidy(scatter(q.xs, q.ys) / q.degrees_of_freedom());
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
