// The tests of means as textbooks define them. These are trusted.
#include "math/areas/inference/means.h"
#include "math/kernel/decimals.h"

namespace reckon::inference {
namespace {

struct Sample {
  // A mean that is a long term would be repeated in each deviation, so those are then taken from the first value.
  explicit Sample(const Exprs& data) : n(std::ssize(data)), mean(add(data) / n) {
    const Expr shift = -(mean.is_number() ? mean : data[0]);
    squares = add(mapped(data, [&shift](const Expr& x) { return pow(x + shift, 2); })) - n * pow(mean + shift, 2);
  }
  Expr variance_of_mean() const { return squares / (n - 1) / n; }

  long n;
  Expr mean;
  Expr squares;  // Of the deviations from the mean.
};

Exprs t_values(const TTest& q, const Expr& estimate, const Expr& variance, const Expr& df) {
  const Expr gap = estimate - q.supposed();
  return {gap / sqrt(variance), df, t_tail(gap, variance, df, q.alternative)};
}

}  // namespace

Definition define_t_test(const TTest& q) {
  const std::vector<Exprs> samples = q.samples();
  const Sample a(samples[0]);
  if (samples.size() == 1)
    return {"t df p", a.squares, [&q, a] { return t_values(q, a.mean, a.variance_of_mean(), a.n - 1); }};
  const Sample b(samples[1]);
  const auto pooled = [&q, a, b] {
    const Expr variance = (a.squares + b.squares) / (a.n + b.n - 2);
    return t_values(q, a.mean - b.mean, variance * (rational(1, a.n) + rational(1, b.n)), a.n + b.n - 2);
  };
  if (q.equal_var == "true") return {"t df p", a.squares + b.squares, pooled};
  const auto welch = [&q, a, b] {
    const Expr u = a.variance_of_mean();
    const Expr v = b.variance_of_mean();
    return t_values(q, a.mean - b.mean, u + v, pow(u + v, 2) / (pow(u, 2) / (a.n - 1) + pow(v, 2) / (b.n - 1)));
  };
  return {"t df p", (a.n - 1) * (b.n - 1) * (a.squares + b.squares), welch};
}

Definition define_anova(const Anova& q) {
  std::vector<Sample> groups;
  Exprs all;
  Exprs inside;
  for (const Exprs& group : q.groups()) {
    inside.push_back(groups.emplace_back(group).squares);
    all.insert(all.end(), group.begin(), group.end());
  }
  const Expr mean = add(all) / std::ssize(all);
  Exprs between;
  for (const Sample& group : groups) between.push_back(group.n * pow(group.mean - mean, 2));
  const long df1 = std::ssize(groups) - 1;
  const long df2 = std::ssize(all) - std::ssize(groups);
  const auto values = [=]() -> Exprs {
    const Expr f = (add(between) / df1) / (add(inside) / df2);
    return {f, df1, df2, f_tail(f, df1, df2)};
  };
  return {"F df1 df2 p", add(inside), values};
}

// The tails fall as t grows, so the quantile lies between the witnesses, and each end between those that they give.
std::optional<Statement> is_interval(const MeanInterval& q, const Candidate& answer) {
  const Sample a(numbers_in(q.data, "data"));
  if (!answer.has_value()) return Statement{equation(a.squares, 0), "there is no standard error"};
  const auto is_positive = [](const Expr& e) { return e.is_number() && e.value() > 0; };
  if (answer.witnesses.size() != 2 || !std::ranges::all_of(answer.witnesses, is_positive) || !answer.value.is_list() ||
      !std::ranges::all_of(answer.value.args(), is_plain_result))
    return std::nullopt;
  const Expr error = sqrt(a.variance_of_mean());
  Exprs parts;
  for (const Expr& t : answer.witnesses) {
    const char* order = parts.empty() ? ">" : "<";
    parts.push_back(rounds_to(list({a.mean - t * error, a.mean + t * error}), answer.value));
    parts.push_back(Expr::raw(Kind::call, {both_t_tails(t * t, a.n - 1), 1 - q.level}, order));
  }
  return Statement{Expr::raw(Kind::call, parts, "and"), "bounds on each side of the quantile of t give these digits"};
}

}  // namespace reckon::inference
