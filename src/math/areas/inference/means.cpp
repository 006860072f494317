#include "math/areas/inference/means.h"

#include "math/arith/decimal.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::inference {
namespace {

struct PowerSums {
  explicit PowerSums(const Exprs& data)
      : n(std::ssize(data)), sum(add(data)), squares(add(mapped(data, [](const Expr& x) { return pow(x, 2); }))) {}

  long n;
  Expr sum;
  Expr squares;
  Expr of_mean = pow(sum, 2) / n;  // The part of the squares that the mean accounts for.
  Expr scatter = squares - of_mean;
};

Candidate with_one_value(std::string_view what) {
  return Candidate::no_value(
      fmt::format("{} only one value, so its variance is unknown. At least two are needed.", what));
}

Candidate with_no_variance(std::string_view what) {
  return Candidate::no_value(
      fmt::format("The variance is 0, since {} are all equal. So there is no standard error.", what));
}

Candidate t_result(const TTest& q, const Expr& estimate, const Expr& variance, const Expr& df) {
  const Expr gap = estimate - q.supposed();
  return named_results("t df p", {gap / sqrt(variance), df, t_tail(gap, variance, df, q.alternative)}, q.scope.digits);
}

Candidate one_sample(const TTest& q, const PowerSums& a) {
  const bool is_paired = q.paired == "true";
  if (a.n == 1) return with_one_value(is_paired ? "The list of differences has" : "The sample has");
  if (sign_of_constant(a.scatter) == 0) return with_no_variance(is_paired ? "the differences" : "the values");
  return t_result(q, a.sum / a.n, a.scatter / (a.n * (a.n - 1)), a.n - 1);
}

Candidate two_samples(const TTest& q, const PowerSums& a, const PowerSums& b) {
  const bool is_pooled = q.equal_var == "true";
  if (is_pooled ? a.n + b.n == 2 : a.n == 1 || b.n == 1) return with_one_value(a.n == 1 ? "xs has" : "ys has");
  if (sign_of_constant(a.scatter + b.scatter) == 0) return with_no_variance("the values within each sample");
  const Expr estimate = a.sum / a.n - b.sum / b.n;
  const long df = a.n + b.n - 2;
  if (is_pooled) return t_result(q, estimate, (a.scatter + b.scatter) * (a.n + b.n) / df / (a.n * b.n), df);
  const Expr first = a.scatter / (a.n * (a.n - 1));
  const Expr variance = first + b.scatter / (b.n * (b.n - 1));
  const Expr share = first / variance;
  Candidate answer = t_result(q, estimate, variance, 1 / (pow(share, 2) / (a.n - 1) + pow(1 - share, 2) / (b.n - 1)));
  if (!q.argument("equal_var").written)
    answer.remarks.note("This is Welch's test. For Student's, which pools the variances, add equal_var=true.");
  return answer;
}

// The t beyond which both tails hold `outside`. The logarithm of the tails is concave in that of t, so Newton's method
// on those converges from anywhere. It starts from a bound on the normal quantile.
std::optional<Ball> t_quantile(const Expr& outside, long df, long bits) {
  constexpr int kMostQuantileSteps = 500;  // Far from the root, a step gains a factor of about e.
  const Expr square = fresh_symbol(kPositive);
  const Expr tails = both_t_tails(square, df);
  const Ball wanted = enclose(outside);
  const Ball freedom(df);
  const Ball at_zero = Ball::of(acb_exp, Ball::of(acb_lgamma, (freedom + 1) / 2) - Ball::of(acb_lgamma, freedom / 2)) /
                       Ball::of(acb_sqrt, freedom * enclose(pi()));
  Ball t = Ball::of(acb_sqrt, Ball(-2) * Ball::of(acb_log, wanted)).middle();
  for (int count = 0; count < kMostQuantileSteps && t.finite(); ++count) {
    check_effort();
    const Ball beyond = enclose(tails, {{square, t * t}});
    const Ball density = at_zero * Ball::of(acb_pow, 1 + t * t / freedom, -(freedom + 1) / 2);
    const Ball step = Ball::of(acb_log, beyond / wanted) * beyond / (Ball(2) * t * density);
    if (!step.finite()) break;
    t = (t * Ball::of(acb_exp, step)).middle();
    if (2 * step.log_size() < -static_cast<double>(bits)) return t;  // The next would be its square.
  }
  return std::nullopt;
}

}  // namespace

std::vector<Exprs> TTest::samples() const {
  Exprs first = numbers_in(xs, "xs");
  if (!ys || is_scalar(*ys)) {
    if (paired == "true") fail(Fault::bad_input, "A paired test needs two lists.");
    return {first};
  }
  const Exprs second = numbers_in(*ys, "ys");
  if (paired != "true") return {first, second};
  if (first.size() != second.size())
    fail(Fault::bad_input, "The lists have {} and {} entries. For a paired test they must match.", first.size(),
         second.size());
  std::ranges::transform(first, second, first.begin(), std::minus<>());
  return {first};
}

Expr TTest::supposed() const {
  const bool is_second = ys && is_scalar(*ys);
  if (is_second && argument("mu").written) fail(Fault::bad_input, "ys must be a list of numbers, not {}.", quote(*ys));
  require_real_number(is_second ? *ys : mu, is_second ? "The second argument, if it is no list," : "mu");
  return is_second ? *ys : mu;
}

Candidate find_t_test(const TTest& q) {
  const std::vector<Exprs> samples = q.samples();
  const PowerSums first(samples[0]);
  return samples.size() == 1 ? one_sample(q, first) : two_samples(q, first, PowerSums(samples[1]));
}

std::vector<Exprs> Anova::groups() const {
  if (!written.is_list() || written.size() < 2 || !written[0].is_list())
    fail(Fault::bad_input, "anova needs at least two groups, each a list, as in anova([[1, 2, 3], [2, 4]]).");
  std::vector<Exprs> all;
  for (const Expr& group : written.args()) all.push_back(numbers_in(group, fmt::format("groups[{}]", all.size())));
  return all;
}

Candidate find_anova(const Anova& q) {
  Exprs sums;
  Exprs of_means;
  Exprs scatters;
  long count = 0;
  for (const Exprs& group : q.groups()) {
    const PowerSums own(group);
    sums.push_back(own.sum);
    of_means.push_back(own.of_mean);
    scatters.push_back(own.scatter);
    count += own.n;
  }
  const long df1 = std::ssize(sums) - 1;
  const long df2 = count - std::ssize(sums);
  if (df2 == 0) return with_one_value("Each group has");
  if (sign_of_constant(add(scatters)) == 0) return with_no_variance("the values within each group");
  const Expr f = (add(of_means) - pow(add(sums), 2) / count) * df2 / (add(scatters) * df1);
  return named_results("F df1 df2 p", {f, df1, df2, f_tail(f, df1, df2)}, q.scope.digits);
}

Candidate find_interval(const MeanInterval& q) {
  constexpr size_t kPrecisionsForEnds = 3;  // More is needed only if an end is nearly 0.
  constexpr long kQuantileGuardBits = 32;
  const PowerSums a(numbers_in(q.data, "data"));
  require_real_number(q.level, "level");
  if (sign_of_constant(q.level) <= 0 || sign_of_constant(1 - q.level) <= 0)
    fail(Fault::bad_input, "The level must lie between 0 and 1, as 0.95 does. It is {}.", quote(q.level));
  if (a.n == 1) return with_one_value("The sample has");
  if (sign_of_constant(a.scatter) == 0) return with_no_variance("the values");
  const long lost_bits = std::lround(-enclose(q.level).log_size()) + std::lround(std::log2(a.n));
  const std::vector<long> precisions = precisions_for(q.scope.digits);
  for (const long bits : std::span(precisions).first(kPrecisionsForEnds)) {
    const Precision working(bits + lost_bits + kQuantileGuardBits);
    const std::optional<Ball> t = t_quantile(1 - q.level, a.n - 1, bits);
    if (!t) break;
    const Ball slack = *t * Ball::power_of_two(kQuantileGuardBits / 2 - bits);
    const Ball half = t->widened(slack) * Ball::of(acb_sqrt, enclose(a.scatter / (a.n * (a.n - 1))).real_part());
    const auto end = [&](const Ball& offset) {
      return complex_decimal(enclose(a.sum / a.n) + offset, q.scope.digits,
                             bits > precisions[0] && q.data.has_decimals());
    };
    const std::optional<Expr> low = end(-half);
    const std::optional<Expr> high = end(half);
    if (!low || !high) continue;
    Candidate answer(list({*low, *high}));
    answer.witnesses = {(*t - slack).to_rational(), (*t + slack).to_rational()};
    if (sign_of_constant(2 * q.level - 1) < 0)
      answer.remarks.note("The level is the chance inside the interval, and is usually near 1, as 0.95 is.");
    return answer;
  }
  fail(Fault::unable, "The digits of an end could not be fixed, and it may be 0. Use quantile(student_t(n - 1), p).");
}

}  // namespace reckon::inference
