#include "math/areas/higher_order/laurent_series.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

[[noreturn]] void refuse_series_of(const Expr& e) {
  fail(Fault::unable, "{} has no series in whole powers there. Try another point, or change the variable.", quote(e));
}

LaurentSeries constant_series(const Expr& value, long length) {
  LaurentSeries series{0, Exprs(std::max(length, 1L))};
  series.c[0] = value;
  return series;
}

LaurentSeries sum_of_series(const LaurentSeries& a, const LaurentSeries& b) {
  LaurentSeries sum{std::min(a.low, b.low)};
  while (sum.end() < std::min(a.end(), b.end())) sum.c.push_back(cancel(a.at(sum.end()) + b.at(sum.end())));
  return sum.stripped();
}

LaurentSeries product_of_series(const LaurentSeries& a, const LaurentSeries& b) {
  LaurentSeries product{a.low + b.low};
  for (size_t k = 0; k < std::min(a.c.size(), b.c.size()); ++k) {
    Exprs terms;
    for (size_t j = 0; j <= k; ++j) {
      if (a.c[j] != 0 && b.c[k - j] != 0) terms.push_back(a.c[j] * b.c[k - j]);
    }
    product.c.push_back(cancel(add(terms)));
  }
  return product.stripped();
}

// From u*w' = exponent*u'*w.
LaurentSeries power_of_series(const LaurentSeries& u, const Expr& power) {
  const Expr& exponent = power[1];
  const std::optional<long> whole = exponent.small_integer();
  if (whole ? u.c.empty() && *whole < 0 : u.low != 0 || u.c.empty()) refuse_series_of(power);
  LaurentSeries w{u.low * whole.value_or(0)};
  for (long k = 0; k < std::ssize(u.c); ++k) {
    Exprs terms;
    for (long j = 1; j <= k; ++j) terms.push_back((exponent * j - (k - j)) * u.c[j] * w.c[k - j]);
    w.c.push_back(k == 0 ? pow(u.c[0], exponent) : cancel(add(terms) / (k * u.c[0])));
  }
  return w;
}

// f is a formula in v, for which the series u is put.
std::optional<LaurentSeries> composed_series(Expr f, const Expr& v, const LaurentSeries& u) {
  if (u.low < 0) return std::nullopt;
  const Expr centre = u.at(0);
  const LaurentSeries step = sum_of_series(u, constant_series(-centre, u.end()));
  LaurentSeries total = constant_series(substitute(f, v, centre), u.end());
  LaurentSeries power = step;
  for (long k = 1; power.low < u.end(); power = product_of_series(power, step), ++k) {
    f = cancel(derivative(f, v) / k);
    total = sum_of_series(total, product_of_series(constant_series(substitute(f, v, centre), u.end()), power));
  }
  return total.stripped();
}

}  // namespace

Expr LaurentSeries::at(long power) const {
  if (power >= end()) fail(Fault::unable, "Too many terms of a series cancel. Simplify the equation.");
  return power < low ? 0 : c[power - low];
}

LaurentSeries LaurentSeries::stripped() const {
  const auto first = std::ranges::find_if(c, [](const Expr& each) { return each != 0; });
  return {low + (first - c.begin()), {first, c.end()}};
}

LaurentArithmetic::LaurentArithmetic(const Expr& x, const Expr& point, long length) : x_(x), length_(length) {
  LaurentSeries line = constant_series(point, length + 1);
  line.c[1] = 1;
  known_[x] = line.stripped();
}

LaurentSeries LaurentArithmetic::of(const Expr& e, const std::map<Expr, LaurentSeries>& unknowns) {
  if (const auto found = unknowns.find(e); found != unknowns.end()) return found->second.stripped();
  if (std::ranges::any_of(unknowns, [&e](const auto& each) { return contains(e, each.first); }))
    return of_node(e, unknowns);
  if (!known_.contains(e)) known_.emplace(e, contains(e, x_) ? of_node(e, {}) : constant_series(e, length_).stripped());
  return known_.at(e);
}

LaurentSeries LaurentArithmetic::of_node(const Expr& e, const std::map<Expr, LaurentSeries>& unknowns) {
  const auto moves = [&](const Expr& part) {
    return contains(part, x_) ||
           std::ranges::any_of(unknowns, [&part](const auto& each) { return contains(part, each.first); });
  };
  if (e.is(Kind::add) || e.is(Kind::mul)) {
    LaurentSeries total = of(e[0], unknowns);
    for (size_t i = 1; i < e.size(); ++i)
      total = (e.is(Kind::add) ? sum_of_series : product_of_series)(total, of(e[i], unknowns));
    return total;
  }
  if (e.is(Kind::pow) && !moves(e[1])) return power_of_series(of(e[0], unknowns), e);
  if (e.is_among("tan cot sec csc tanh coth sech csch")) return of(in_sines_and_cosines(e), unknowns);
  const Expr v = fresh_symbol();
  Exprs args = e.args();
  if (!is_scalar(args.back()) || e.is_call("piecewise")) refuse_series_of(e);
  const Expr inner = e.is(Kind::pow) ? e[1] * log(e[0]) : std::exchange(args.back(), v);
  const Expr outer = e.is(Kind::pow) ? exp(v) : rebuild(e, args);
  const LaurentSeries u = of(inner, unknowns);
  const auto series = moves(outer) ? std::nullopt : unless_refused([&] { return composed_series(outer, v, u); });
  if (!series) refuse_series_of(e);
  return *series;
}

}  // namespace reckon
