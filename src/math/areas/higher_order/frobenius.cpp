// Frobenius's method. At a regular singular point, h^n times an operator of order n is the sum of h^k*f_k(h*D) for
// polynomials f_k. On h^s*p(log(h)), the operator h*D acts as s + d, where d differentiates p. So each term of a
// solution follows from the earlier ones by f_0(s + d), and gains logarithms where s is a root of f_0.
#include "math/areas/higher_order/frobenius.h"

#include "math/arith/polynomial.h"
#include "math/methods/conjugate_roots.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

class FrobeniusOperator {
 public:
  FrobeniusOperator(const std::vector<LaurentSeries>& c, long count) {
    const long order = std::ssize(c) - 1;
    for (long k = 0; k < count; ++k) {
      Exprs terms;
      Expr falling = 1;
      for (long j = 0; j <= order; falling = falling * (s_ - j++)) terms.push_back(c[j].at(k + j - order) * falling);
      Exprs& slopes = f_.emplace_back(1, expand(add(terms)));
      for (long i = 1; i <= order; ++i) slopes.push_back(derivative(slopes.back(), s_) / i);
    }
  }

  std::vector<Root> exponents(const Scope& scope) const { return roots_showing_i(f_[0][0], s_, scope); }

  // With the given first term, or else with `pushes` on the right side.
  FrobeniusSeries solution(const Expr& exponent, const Exprs& first, const Exprs& pushes = {}) const {
    FrobeniusSeries series{exponent, {}};
    for (long m = 0; m < std::ssize(f_); ++m) {
      Exprs right = {m < std::ssize(pushes) ? pushes[m] : 0};
      for (long k = 1; k <= m; ++k) {
        const Exprs& p = series.terms[m - k];
        const Exprs weights = p.empty() ? Exprs() : weights_of(k, exponent + m - k);
        right.resize(std::max(right.size(), p.size()));
        for (size_t j = 0; j < p.size(); ++j) right[j] = right[j] - image_at(weights, p, j);
      }
      series.terms.push_back(m == 0 && !first.empty() ? first : preimage(weights_of(0, exponent + m), right));
    }
    return series;
  }

 private:
  // Of the powers of d in f_k(s + d).
  Exprs weights_of(long k, const Expr& s) const {
    return mapped(f_[k], [&](const Expr& slope) { return cancel(substitute(slope, s_, s)); });
  }

  static Expr falling(size_t top, size_t count) {
    return count == 0 ? 1 : static_cast<long>(top) * falling(top - 1, count - 1);
  }

  static Expr image_at(const Exprs& weights, const Exprs& p, size_t j) {
    Exprs terms;
    for (size_t i = 0; i < weights.size() && i + j < p.size(); ++i)
      terms.push_back(weights[i] * falling(i + j, i) * p[i + j]);
    return add(terms);
  }

  static Exprs preimage(const Exprs& weights, const Exprs& right) {
    const size_t lift = std::ranges::find_if(weights, [](const Expr& w) { return w != 0; }) - weights.begin();
    Exprs p(right.size() + lift);
    for (size_t j = right.size(); j-- > 0;) {
      const Expr value = (right[j] - image_at(weights, p, j)) / (weights[lift] * falling(j + lift, lift));
      p[j + lift] = value.has_symbols() ? factored(value) : rationalize(value);
    }
    while (!p.empty() && p.back() == 0) p.pop_back();
    return p;
  }

  Expr s_ = fresh_symbol(0);
  std::vector<Exprs> f_;  // The Taylor coefficients of each, in s.
};

}  // namespace

FrobeniusSolutions frobenius_solutions(const std::vector<LaurentSeries>& c, const LaurentSeries& forcing, long count,
                                       const Scope& scope) {
  const long order = std::ssize(c) - 1;
  for (long j = 0; j < order; ++j) {
    if (c[j].low < j - order)
      fail(Fault::unable,
           "The point is an irregular singular one, so it has no full set of series. Try another point.");
  }
  const FrobeniusOperator op(c, count);
  FrobeniusSolutions solutions;
  Exprs exponents;
  for (const Root& root : op.exponents(scope)) {
    if (has_call(root.value, "root_of") || root.value.has_decimals())
      fail(Fault::unable, "The exponents at that point have no short form. Try another point.");
    exponents.push_back(expand(root.value));
    for (Exprs first = {1}; std::ssize(first) <= root.multiplicity; first.insert(first.begin(), 0))
      solutions.basis.push_back(op.solution(exponents.back(), first));
  }
  if (!forcing.c.empty()) {
    forcing.at(forcing.low + count - 1);
    exponents.emplace_back(forcing.low + order);
    solutions.forced = op.solution(exponents.back(), {}, forcing.c);
  }
  for (size_t i = 0; i < exponents.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (const Expr gap = expand(exponents[i] - exponents[j]); gap.has_symbols())
        solutions.conditions.push_back(relation("!=", sin(pi() * (looks_negative(gap) ? -gap : gap)), 0));
    }
  }
  return solutions;
}

}  // namespace reckon
