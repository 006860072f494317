#include "math/areas/first_order/isolation.h"

#include <numeric>

#include "math/areas/first_order/shapes.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"

namespace reckon::first_order {
namespace {

// With the terms that share a special function gathered, since a Riccati equation's solution repeats each.
Expr in_short_form(const Expr& e) {
  const Expr product = factored(e);
  const Exprs calls = parts_where(product, [](const Expr& p) { return p.is(Kind::call) && is_scalar(p); });
  return lighter(e, mul(mapped(factors_of(product), [&calls](const Expr& factor) {
                   const auto [base, exponent] = base_and_exponent(factor);
                   Exprs terms;
                   for (const auto& [part, weight] : collect_terms(base, calls))
                     terms.push_back(lighter(weight, factored(weight)) * part);
                   return base.is(Kind::add) ? lighter(factor, pow(add(terms), exponent)) : factor;
                 })));
}

bool has_square_factor(const Expr& e) {
  return std::ranges::any_of(factorization(e).factors, [](const auto& entry) { return std::abs(entry.second) > 1; });
}

Exprs kernels_with(const Expr& polynomial, const Expr& y) {
  Exprs kernels = Ring({polynomial}).generators();
  std::erase_if(kernels, [&y](const Expr& g) { return !contains(g, y); });
  return kernels;
}

Exprs roots_up_to_quadratic(const Exprs& c) {
  if (c.size() == 2) return {in_short_form(-c[0] / c[1])};
  if (c.size() != 3) return {};
  const Expr root = square_root_up_to_sign(expand(c[1] * c[1] - 4 * c[0] * c[2]));
  return mapped(root == 0 ? Exprs{0} : Exprs{root, -root}, [&c](const Expr& r) {
    const Expr value = (r - c[1]) / factored(2 * c[2]);
    return lighter(lighter(value, expand(value)), factored(value));
  });
}

class Isolation {
 public:
  Isolation(Expr y, const Scope& scope) : y_(std::move(y)), scope_(scope) {}

  Exprs found;

  void solve(const Expr& e, const Expr& value) {
    if (e == y_) return found.push_back(value);
    const std::map<Expr, Expr> terms = collect_terms(e, {y_});
    const Expr rest = terms.contains(1) ? terms.at(1) : 0;
    if (terms.size() != (rest == 0 ? 1U : 2U)) return solve_as_polynomial(e - value);
    const auto& [part, weight] = terms.begin()->first == 1 ? *terms.rbegin() : *terms.begin();
    if (part != e) {
      const Expr own = (value - rest) / weight;
      return solve(part, preferring(expand(own), lighter(own, factored(own))));
    }
    if (e.is(Kind::pow) && !contains(e[1], y_)) {
      const Expr plain = pow(value, 1 / e[1]);
      const Expr root =
          e[1] == 2 && has_square_factor(value) ? preferring(square_root_up_to_sign(value), plain) : plain;
      solve(e[0], root);
      if (e[1].is_integer() && e[1].integer() % 2 == 0 && root != 0) solve(e[0], -root);
    } else if (e.is(Kind::pow) && !contains(e[0], y_)) {
      solve(e[1], log(value) / log(e[0]));
    } else if (e.is(Kind::call) && e.size() == 1) {
      undo_function(e, value);
    } else {
      solve_as_polynomial(e - value);
    }
  }

 private:
  void undo_function(const Expr& e, const Expr& value) {
    const Expr inner = fresh_symbol();
    const Expr outer = fresh_symbol();
    for (const Expr& inverse : candidate_solutions(call(e.name(), {inner}) - outer, inner, scope_).values)
      solve(e[0], substitute(inverse, {{outer, value}, {period_count(), 0}}));
  }

  void solve_as_polynomial(const Expr& gap) {
    const Expr above = numerator_and_denominator(gap).first;
    const Exprs kernels = kernels_with(above, y_);
    const Expr t = fresh_symbol();
    if (kernels.size() == 1) return solve_for_kernel(coefficients(with_symbol(above, kernels[0], t), t), kernels[0]);
    if (const std::optional<OneAngle> waves = has_call(above, kCircular) ? in_one_angle(above, y_) : std::nullopt)
      return solve_for_tangent(*waves);
    const std::optional<Expr> cleared = kernels.size() == 2 ? without_square_root(above, y_) : std::nullopt;
    for (const auto& [factor, count] : factorization(cleared.value_or(1)).factors) {
      if (count > 0 && contains(factor, y_)) solve_as_polynomial(factor);
    }
  }

  // Only where it is linear in the tangent of the angle or of its half, and so has one branch.
  void solve_for_tangent(const OneAngle& waves) {
    const Expr t = fresh_symbol();
    const Expr size = fresh_symbol();
    const std::array<std::array<Expr, 3>, 2> forms = {
        {{t * size, size, waves.angle}, {2 * t / (1 + t * t), (1 - t * t) / (1 + t * t), waves.angle / 2}}};
    for (const auto& [sine, cosine, angle] : forms) {
      Exprs kept;
      for (const auto& [factor, count] :
           factorization(substitute(waves.form, {{waves.sine, sine}, {waves.cosine, cosine}})).factors) {
        if (count > 0 && contains(factor, t) && symbols_of(factor).size() > 1) kept.push_back(factor);
      }
      const auto line = slope_and_offset(mul(kept), t);
      if (line && !contains(mul(kept), size) && !contains(mul(kept), y_))
        return solve(angle, call("atan", {in_short_form(-line->second / line->first)}));
    }
  }

  void solve_for_kernel(const std::optional<Exprs>& c, const Expr& kernel) {
    size_t step = 0;
    for (size_t k = 0; c && k < c->size(); ++k) step = (*c)[k] == 0 ? step : std::gcd(step, k);
    Exprs kept;
    for (size_t k = 0; step > 0 && k < c->size(); k += step) kept.push_back((*c)[k]);
    // An equation in exp(2*y) or sqrt(y) is one in a single term, so this does not come back here.
    for (const Expr& root : roots_up_to_quadratic(kept)) {
      if (kernel.is(Kind::call) && kernel.size() != 1) return;
      if (kernel.is(Kind::pow) && contains(kernel[0], y_) && contains(kernel[1], y_)) return;
      solve(pow(kernel, static_cast<long>(step)), root);
    }
  }

  Expr y_;
  const Scope& scope_;
};

}  // namespace

std::optional<Expr> without_square_root(const Expr& e, const Expr& y) {
  const Expr t = fresh_symbol();
  for (const Expr& root : kernels_with(e, y)) {
    const bool is_square_root = root.is(Kind::pow) && root[1] == rational(1, 2) && !root.is_exp();
    const auto line = is_square_root ? coefficients(with_symbol(e, root, t), t) : std::nullopt;
    if (line && line->size() == 2) return expand(pow((*line)[0], 2) - pow((*line)[1], 2) * root[0]);
  }
  return std::nullopt;
}

Exprs isolate(const Expr& e, const Expr& value, const Expr& y, const Scope& scope) {
  return within(kGlance, [&] {
    Isolation isolation(y, scope);
    if (contains(e, y)) isolation.solve(e, value);
    return isolation.found;
  });
}

}  // namespace reckon::first_order
