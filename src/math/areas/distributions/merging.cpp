#include "math/areas/distributions/merging.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"

namespace reckon::chance {
namespace {

// As the widest family that holds it.
Expr in_widest_family(const Expr& d) {
  if (d.is_named("exponential")) return call("gamma_distribution", {1, 1 / d[0]});
  if (d.is_named("chi_squared")) return call("gamma_distribution", {d[0] / 2, 2});
  if (d.is_named("bernoulli_distribution")) return call("binomial_distribution", {1, d[0]});
  return d;
}

// Of X + ratio*Y.
std::optional<Expr> distribution_of_sum(const Expr& x, const Expr& y, const Expr& ratio) {
  const std::string& name = x.name();
  if (name == "normal") return call(name, {x[0] + ratio * y[0], sqrt(x[1] * x[1] + pow(ratio * y[1], 2))});
  if (name == "cauchy") return call(name, {x[0] + ratio * y[0], x[1] + abs(ratio) * y[1]});
  if (name == "poisson" && ratio == 1) return call(name, {x[0] + y[0]});
  const bool adds_counts = name == "binomial_distribution" || name == "negative_binomial";
  const bool agree = adds_counts ? ratio == 1 && x[1] == y[1] : name == "gamma_distribution" && x[1] == ratio * y[1];
  return agree ? std::optional(call(name, {x[0] + y[0], x[1]})) : std::nullopt;
}

// Of the coefficient of y to that of x, in the first sum that is linear in both.
std::optional<Expr> ratio_in(const Expr& f, const Expr& x, const Expr& y) {
  for (const Expr& sum : parts_where(f, [](const Expr& e) { return e.is(Kind::add); })) {
    if (!contains(sum, x) || !contains(sum, y)) continue;
    const auto along_x = slope_and_offset(sum, x);
    const auto along_y = slope_and_offset(sum, y);
    if (!along_x || !along_y) return std::nullopt;
    const Expr ratio = along_y->first / along_x->first;
    return !ratio.has_symbols() && ratio.known(kReal) ? std::optional(ratio) : std::nullopt;
  }
  return std::nullopt;
}

bool merge_pair(Merged& all, size_t first, size_t second, const Scope& scope) {
  const Variable x = all.variables[first];
  const Variable y = all.variables[second];
  const Expr of_x = in_widest_family(x.law.written());
  const Expr of_y = in_widest_family(y.law.written());
  const auto ratio = of_x.name() == of_y.name() ? ratio_in(all.f, x.symbol, y.symbol) : std::nullopt;
  const auto law = ratio ? distribution_of_sum(of_x, of_y, *ratio) : std::nullopt;
  if (!law) return false;
  const Variable sum(Distribution(*law, scope));
  const Expr f = rewrite_up(substitute(all.f, x.symbol, sum.symbol - *ratio * y.symbol), [&y](const Expr& e) {
    const bool only_seems_to_hold_y = e.is(Kind::add) && contains(e, y.symbol) && !contains(expand(e), y.symbol);
    return only_seems_to_hold_y ? expand(e) : e;
  });
  if (contains(f, y.symbol)) return false;
  all.f = f;
  all.variables[first] = sum;
  all.variables.erase(all.variables.begin() + static_cast<long>(second));
  return true;
}

Merged merged(Merged all, const Scope& scope) {
  for (size_t first = 0; first < all.variables.size(); ++first) {
    for (size_t second = first + 1; second < all.variables.size();) {
      if (!unless_refused([&] { return merge_pair(all, first, second, scope); })) ++second;
    }
  }
  return all;
}

Merged in_squares(Merged all, const Scope& scope) {
  for (Variable& x : all.variables) {
    const Expr law = x.law.written();
    if (!law.is_named("normal") || law[0] != 0 || substitute(all.f, x.symbol, -x.symbol) != all.f) continue;
    const Variable square(Distribution(call("gamma_distribution", {rational(1, 2), 2 * law[1] * law[1]}), scope));
    all.f = substitute(all.f, x.symbol, sqrt(square.symbol));
    x = square;
  }
  return all;
}

}  // namespace

Merged with_sums_merged(const Expr& f, const Variables& variables, const Scope& scope) {
  const Merged plain = merged({f, variables}, scope);
  if (plain.variables.size() < 2) return plain;
  const Merged squared = merged(in_squares(plain, scope), scope);
  return squared.variables.size() < plain.variables.size() ? squared : plain;
}

}  // namespace reckon::chance
