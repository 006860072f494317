#include "math/areas/inference/ranks.h"

#include <numeric>

#include "math/term/effort.h"

namespace reckon::inference {
namespace {

constexpr long kMostOfSmallSample = 8;     // SciPy's bound for an exact p.
constexpr long kMostOfLargeSample = 1000;  // The definition then takes a few tenths of a second.

bool is_less(const Expr& a, const Expr& b) {
  return a.is_number() && b.is_number() ? a.value() < b.value() : sign_of_constant(a - b) < 0;
}

Exprs joined(Exprs first, const Exprs& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Exprs in_rising_order(Exprs data) {
  std::ranges::sort(data, is_less);
  return data;
}

// From 1. Equal values share the mean of their places.
Exprs ranks_of(const Exprs& data) {
  std::vector<size_t> order(data.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, is_less, [&data](size_t place) { return data[place]; });
  Exprs ranks(data.size());
  for (long start = 0, end = 0; start < std::ssize(data); start = end) {
    while (end < std::ssize(data) && !is_less(data[order[start]], data[order[end]])) ++end;
    for (long k = start; k < end; ++k) ranks[order[k]] = rational(start + end + 1, 2);
  }
  return ranks;
}

// For each value, how many of the others are below it, less how many are above it.
Exprs balances(const Exprs& values, const Exprs& others) {
  const Exprs sorted = in_rising_order(others);
  return mapped(values, [&sorted](const Expr& x) {
    const auto equal = std::ranges::equal_range(sorted, x, is_less);
    return Expr((equal.begin() - sorted.begin()) - (sorted.end() - equal.end()));
  });
}

Expr sum_of_products(const Exprs& xs, const Exprs& ys) {
  Exprs terms(xs.size());
  std::ranges::transform(xs, ys, terms.begin(), std::multiplies<>());
  return add(terms);
}

std::pair<Exprs, Exprs> pairs_of(const TwoSamples& q) {
  std::pair data(numbers_in(q.xs, "xs"), numbers_in(q.ys, "ys"));
  if (q.xs.size() != q.ys.size() || q.xs.size() < 3)
    fail(Fault::bad_input, "The lists have {} and {} entries. They must match, and have at least 3.", q.xs.size(),
         q.ys.size());
  return data;
}

Exprs correlation_with_p(const Expr& across, const Expr& squares, long n) {
  const Expr share = across * across / squares;
  return {across / sqrt(squares), share == 1 ? 0 : both_t_tails((n - 2) * share / (1 - share), n - 2)};
}

// Of the orders of m and n values, the share with U at most `most`. Their counts are the coefficients of the Gaussian
// binomial, the product of (1 - q^(n + k))/(1 - q^k) for k up to m.
Rational share_by_product(long m, long n, long most) {
  std::vector<Integer> counts(most + 1);
  counts[0] = 1;
  Rational orders = 1;
  for (long k = 1; k <= m; ++k) {
    spend_steps(most);
    for (long u = most; u >= n + k; --u) counts[u] -= counts[u - n - k];
    for (long u = k; u <= most; ++u) counts[u] += counts[u - k];
    orders = orders * (n + k) / k;
  }
  return std::accumulate(counts.begin(), counts.end(), Integer(0)) / orders;
}

// The same from the distribution's own recurrence, by the sample that holds the greatest value. Row j counts, by U, the
// orders of j values of the small sample with those of the large one so far. It takes a step for each pair and each U.
Rational share_by_recurrence(long m, long n, long most) {
  std::vector<std::vector<Integer>> counts(m + 1, std::vector<Integer>(most + 1));
  for (std::vector<Integer>& row : counts) row[0] = 1;
  for (long large = 1; large <= n; ++large) {
    check_effort();
    for (long j = 1; j <= m; ++j) {
      for (long u = large; u <= std::min(most, j * large); ++u) counts[j][u] += counts[j - 1][u - large];
    }
  }
  Integer orders;
  mpz_bin_uiui(orders.get_mpz_t(), m + n, m);
  return Rational(std::accumulate(counts[m].begin(), counts[m].end(), Integer(0))) / orders;
}

struct RankSum {
  long m;
  long n;
  Expr u;
  Expr scatter;  // Of all the ranks about their mean. Ties lower it.

  bool is_exact() const {
    return std::min(m, n) <= kMostOfSmallSample && std::max(m, n) <= kMostOfLargeSample &&
           12 * scatter == pow(m + n, 3) - (m + n);
  }

  // U is symmetric about m*n/2, so each tail is a lower one.
  Exprs with_p(std::string_view alternative, Rational (*exact_share)(long, long, long)) const {
    const bool is_two_sided = alternative == "two-sided";
    const Expr other = m * n - u;
    const Expr most = (is_two_sided ? u.value() < other.value() : alternative == "less") ? u : other;
    const Expr gap = rational(m * n - 1, 2) - most;  // With the continuity correction.
    if (is_two_sided && gap.value() <= 0) return {u, 1};
    const Expr tail = is_exact() ? Expr(exact_share(std::min(m, n), std::max(m, n), most.integer().get_si()))
                                 : call("erfc", {gap / sqrt(2 * scatter * m * n / (m + n) / (m + n - 1))}) / 2;
    return {u, is_two_sided ? 2 * tail : tail};
  }
};

}  // namespace

Candidate find_spearman(const TwoSamples& q) {
  const auto [xs, ys] = pairs_of(q);
  const long n = std::ssize(xs);
  const Exprs a = ranks_of(xs);
  const Exprs b = ranks_of(ys);
  const Expr of_mean = n * pow(rational(n + 1, 2), 2);
  const Expr squares = (sum_of_products(a, a) - of_mean) * (sum_of_products(b, b) - of_mean);
  if (squares == 0) return Candidate::no_value("It has no value, since the numbers in a list are all equal.");
  return named_results("rho p", correlation_with_p(sum_of_products(a, b) - of_mean, squares, n), q.scope.digits);
}

// A balance is twice the deviation of a rank from the mean rank.
Definition define_spearman(const TwoSamples& q) {
  const auto [xs, ys] = pairs_of(q);
  const Exprs a = balances(xs, xs);
  const Exprs b = balances(ys, ys);
  const Expr squares = sum_of_products(a, a) * sum_of_products(b, b);
  return {"rho p", squares, [=] { return correlation_with_p(sum_of_products(a, b), squares, std::ssize(a)); }};
}

Candidate find_mann_whitney(const RankSumTest& q) {
  const Exprs xs = numbers_in(q.xs, "xs");
  const Exprs ranks = ranks_of(joined(xs, numbers_in(q.ys, "ys")));
  const long m = std::ssize(xs);
  const long all = std::ssize(ranks);
  const RankSum sum{m, all - m, add(Exprs(ranks.begin(), ranks.begin() + m)) - rational(m * (m + 1), 2),
                    sum_of_products(ranks, ranks) - all * pow(rational(all + 1, 2), 2)};
  if (sum.scatter == 0) return Candidate::no_value("It has no value, since the numbers are all equal.");
  Candidate answer(named_results("U p", sum.with_p(q.alternative, share_by_product), q.scope.digits));
  if (!sum.is_exact())
    answer.remarks.note("p is from the normal approximation, corrected for ties and for continuity.");
  return answer;
}

// U counts the pairs in which the x is greater, and half of those that tie.
Definition define_mann_whitney(const RankSumTest& q) {
  const Exprs xs = numbers_in(q.xs, "xs");
  const Exprs ys = numbers_in(q.ys, "ys");
  const Exprs all = joined(xs, ys);
  const Exprs own = balances(all, all);
  const RankSum sum{std::ssize(xs), std::ssize(ys), (add(balances(xs, ys)) + std::ssize(xs) * std::ssize(ys)) / 2,
                    sum_of_products(own, own) / 4};
  return {"U p", sum.scatter, [&q, sum] { return sum.with_p(q.alternative, share_by_recurrence); }};
}

}  // namespace reckon::inference
