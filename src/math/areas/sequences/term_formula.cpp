// A generating function is split into ratios of polynomials times kernels whose coefficients are known: powers of two
// terms, exponentials times waves, and functions with such a derivative. A product is a convolution.
#include "math/areas/sequences/term_formula.h"

#include <numeric>
#include "math/areas/sequences/rational_terms.h"
#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kLongestRewrittenShift = 12;  // Each step brings a factor, as does each unit of an exponent.

[[noreturn]] void no_term_formula() {
  fail(Fault::unable, "No formula for the general term was found. Ask for single terms, with coeff.");
}

using KernelParts = std::map<Expr, Expr>;  // Each kernel, with the ratio of polynomials that multiplies it.

KernelParts kernel_parts(const Expr& f, const Expr& x);

KernelParts multiplied_parts(const KernelParts& a, const KernelParts& b, const Expr& x) {
  KernelParts product;
  for (const auto& [left, left_ratio] : a) {
    for (const auto& [right, right_ratio] : b) {
      Expr ratio = left_ratio * right_ratio;
      Expr kernel = left * right;
      for (const Expr& factor : factors_of(kernel)) {
        if (is_rational_function(factor, x)) std::tie(ratio, kernel) = std::pair(ratio * factor, kernel / factor);
      }
      product[kernel] = product[kernel] + ratio;
    }
  }
  return product;
}

// 1/(a + b*k) is (a - b*k)/(a^2 - b^2*k^2), where k is a square root.
KernelParts reciprocal_parts(KernelParts parts, const Expr& x) {
  const Expr plain = parts[1];
  parts.erase(1);
  if (parts.size() != 1) no_term_formula();
  const auto& [root, scale] = *parts.begin();
  if (!is_rational_function(root * root, x)) no_term_formula();
  const Expr norm = factored(plain * plain - scale * scale * root * root);
  return {{1, plain / norm}, {root, -scale / norm}};
}

KernelParts kernel_parts(const Expr& f, const Expr& x) {
  if (is_rational_function(f, x)) return {{1, f}};
  KernelParts parts = {{1, f.is(Kind::add) ? 0 : 1}};
  if (f.is(Kind::add)) {
    for (const Expr& term : f.args()) {
      for (const auto& [kernel, ratio] : kernel_parts(term, x)) parts[kernel] = parts[kernel] + ratio;
    }
  } else if (f.is(Kind::mul)) {
    for (const Expr& factor : f.args()) parts = multiplied_parts(parts, kernel_parts(factor, x), x);
  } else if (f.is(Kind::pow) && f[0].is(Kind::add) && f[1].small_integer()) {
    const long count = *f[1].small_integer();
    const KernelParts base = count > 0 ? kernel_parts(f[0], x) : reciprocal_parts(kernel_parts(f[0], x), x);
    for (long j = 0; j < std::abs(count); ++j) {
      parts = multiplied_parts(parts, base, x);
      for (auto& part : parts) part.second = cancel(part.second);
    }
  } else {
    return {{f, 1}};
  }
  return parts;
}

// The greatest k for which x appears only in powers of x^k.
long stride_of(const Expr& e, const Expr& x) {
  if (e == x) return 1;
  if (e.is(Kind::pow) && e[0] == x) return std::abs(e[1].small_integer().value_or(1));
  long stride = 0;
  for (const Expr& arg : e.args()) stride = std::gcd(stride, stride_of(arg, x));
  return stride;
}

Expr with_unshifted_factorials(const Expr& e, const Expr& n) {
  return rewrite_up(e, [&n](const Expr& part) {
    const auto shift = part.is_among("factorial binomial") ? (part.args().back() - n).small_integer() : std::nullopt;
    if (!shift || std::abs(*shift) > kLongestRewrittenShift) return part;
    Expr value = substitute(part, n, n - *shift);
    if (value != formula("factorial(u)", {n}) && value != formula("binomial(2*u, u)", {n})) return part;
    const Expr ratio = cancel(*shift_ratio(value, n));
    for (long j = std::min(*shift, 0L); j < std::max(*shift, 0L); ++j)
      value = value * pow(substitute(ratio, n, n + j), *shift > 0 ? 1 : -1);
    return value;
  });
}

// Nor with any factor that is free of x.
Expr without_powers_of(const Expr& product, const Expr& x) {
  Exprs others = factors_of(split_free_factor(product, x).second);
  std::erase_if(others, [&x](const Expr& e) { return base_and_exponent(e).first == x; });
  return mul(others);
}

class TermFinder {
 public:
  TermFinder(Expr x, const Scope& scope) : x_(std::move(x)), scope_(scope) {}

  TermFormula of(const Expr& f) {
    if (is_power_of_two_terms(f, x_)) {
      const Expr power = without_powers_of(f, x_);
      return product(rational_terms(f / power, x_, n_, scope_), of_kernel(power));
    }
    if (is_rational_function(f, x_)) return rational_terms(f, x_, n_, scope_);
    const Expr smooth = in_exponentials(f, "sinh cosh");
    TermFormula total{n_};
    for (const auto& [kernel, ratio] : kernel_parts(has_call(f, "sin cos") ? products_to_sums(smooth) : smooth, x_)) {
      const TermFormula own = rational_terms(ratio, x_, n_, scope_);
      total = sum(total, kernel == 1 ? own : product(own, of_kernel(kernel)));
    }
    return total;
  }

  const Exprs& conditions() const { return conditions_; }

 private:
  // A power or a logarithm is split at a positive constant term, which keeps it off its cut.
  void need_positive(const Expr& value) {
    const Expr condition = relation(">", value, 0);
    if (value.known(kPositive)) return;
    if (!value.known(kReal) || decide(condition) == false) no_term_formula();
    conditions_.push_back(condition);
  }

  TermFormula sum(const TermFormula& a, const TermFormula& b) const {
    TermFormula total{n_, a.formula + b.formula, std::max(a.first, b.first)};
    for (long k = std::min(a.lowest(), b.lowest()); k < total.first; ++k) total.put_early(k, a.at(k) + b.at(k));
    return total;
  }

  TermFormula product(const TermFormula& a, const TermFormula& b) {
    Exprs terms = {a.formula == 0 || b.formula == 0 ? 0 : convolution(a, b)};
    for (const auto& [k, value] : a.early) terms.push_back(value * substitute(b.formula, n_, n_ - k));
    for (const auto& [k, value] : b.early) terms.push_back(value * substitute(a.formula, n_, n_ - k));
    TermFormula total{n_, add(terms), a.first + b.first};
    for (long k = a.lowest() + b.lowest(); k < total.first; ++k) {
      Exprs parts;
      for (long j = a.lowest(); j <= k - b.lowest(); ++j) {
        if (const Expr own = a.at(j); own != 0) parts.push_back(own * b.at(k - j));
      }
      total.put_early(k, add(parts));
    }
    return total;
  }

  // Over the indices at which both formulas hold.
  Expr convolution(const TermFormula& a, const TermFormula& b) {
    const Expr k = fresh_symbol(kInteger);
    const Range range{substitute(b.formula, n_, k) * substitute(a.formula, n_, n_ - k), k, b.first, n_ - a.first};
    Premises premises(range, scope_.assuming({relation(">=", n_, a.first + b.first)}));
    const std::optional<Expr> total = finite_total(Kind::add, range, premises);
    if (!total || contains(list(premises.needed()), n_)) no_term_formula();
    std::ranges::copy(premises.needed(), std::back_inserter(conditions_));
    return *total;
  }

  TermFormula of_kernel(const Expr& kernel) {
    const auto has_known_slope = [](const Expr& e) {
      return e.is_among("log atan atanh asin acos asinh erf Si polylog");
    };
    if (has_known_slope(kernel)) return by_slope(kernel);
    if (const long stride = stride_of(kernel, x_); stride > 1) return spread(kernel, stride);
    if (std::optional<TermFormula> terms = of_exponential(kernel)) return *std::move(terms);
    if (kernel.is(Kind::mul)) return product(of_kernel(kernel[0]), of_kernel(kernel / kernel[0]));
    if (!kernel.is(Kind::pow) || contains(kernel[1], x_) || !is_rational_function(kernel[0], x_)) no_term_formula();
    return of_power(kernel[0], kernel[1]);
  }

  TermFormula spread(const Expr& kernel, long stride) {
    const TermFormula dense = of_kernel(rewrite_down(kernel, [&](const Expr& e) -> std::optional<Expr> {
      return e.is(Kind::pow) && e[0] == x_ ? std::optional(pow(x_, e[1] / stride)) : std::nullopt;
    }));
    const Expr divides = equation(call("mod", {n_, stride}), 0);
    TermFormula terms{n_, call("piecewise", {divides, substitute(dense.formula, n_, n_ / stride), 0}),
                      dense.first * stride};
    for (const auto& [k, value] : dense.early) terms.put_early(k * stride, value);
    return terms;
  }

  TermFormula by_slope(const Expr& kernel) {
    if (kernel.is_call("log")) need_positive(substitute(cancel(kernel[0]), x_, 0));
    const TermFormula slope = of(derivative(kernel, x_));
    if (slope.lowest() < 0) no_term_formula();
    TermFormula terms{n_, substitute(slope.formula, n_, n_ - 1) / n_, slope.first + 1};
    terms.put_early(0, substitute(map_args(kernel, cancel), x_, 0));
    for (const auto& [k, value] : slope.early) terms.put_early(k + 1, value / (k + 1));
    return terms;
  }

  // exp(a*x)*cos(b*x) is the real part of exp((a + b*i)*x).
  std::optional<TermFormula> of_exponential(const Expr& kernel) const {
    Expr scale = 1;
    Expr rate = 0;
    std::optional<Expr> wave;
    for (const Expr& factor : factors_of(kernel)) {
      const bool grows = factor.is(Kind::pow) && !contains(factor[0], x_) && factor[0].known(kPositive);
      const auto line = grows || factor.is_among("sin cos") ? slope_and_offset(factor.args().back(), x_) : std::nullopt;
      if (!line || (!grows && wave)) return std::nullopt;
      if (grows)
        std::tie(scale, rate) = std::pair(scale * pow(factor[0], line->second), rate + line->first * log(factor[0]));
      if (!grows) wave = factor;
    }
    scale = scale / call("factorial", {n_});
    if (!wave) return TermFormula{n_, scale * pow(rate, n_)};
    const auto [frequency, phase] = *slope_and_offset((*wave)[0], x_);
    if (rate == 0) return TermFormula{n_, scale * pow(frequency, n_) * call(wave->name(), {pi() * n_ / 2 + phase})};
    if (!rate.known(kReal) || !frequency.known(kReal)) return std::nullopt;
    const Expr angle = call("atan2", {frequency, rate});
    return TermFormula{
        n_, scale * pow(rate * rate + frequency * frequency, n_ / 2) * call(wave->name(), {n_ * angle + phase})};
  }

  // The binomial series.
  TermFormula of_power(const Expr& base, Expr exponent) {
    const SeriesRatio ratio(base, x_);
    if (ratio.shift != 0 || ratio.above.size() + ratio.below.size() != 3) no_term_formula();
    const Expr start = ratio.above[0] / ratio.below[0];
    if (!exponent.known(kInteger)) need_positive(start);
    const Expr scale = pow(start, exponent);
    const Exprs& line = ratio.order() == 1 ? ratio.below : ratio.above;
    if (ratio.order() == 1) exponent = -exponent;
    const Expr slope = line[1] / line[0];
    const std::optional<long> steps = (exponent + rational(1, 2)).small_integer();
    if (!steps || std::abs(*steps) > kLongestRewrittenShift) {
      return {n_, looks_negative(exponent) ? scale * call("binomial", {n_ - exponent - 1, n_}) * pow(-slope, n_)
                                           : scale * call("binomial", {exponent, n_}) * pow(slope, n_)};
    }
    // binomial(a, n) is binomial(a - 1, n)*a/(a - n), and at a = -1/2 it is a central one.
    Expr term = scale * call("binomial", {2 * n_, n_}) * pow(-slope / 4, n_);
    for (long j = std::min(*steps, 0L); j < std::max(*steps, 0L); ++j)
      term = term * pow((2 * j + 1) / (2 * j + 1 - 2 * n_), *steps > 0 ? 1 : -1);
    return {n_, term};
  }

  Expr x_;
  const Scope& scope_;
  Expr n_ = fresh_symbol(kInteger);
  Exprs conditions_;
};

}  // namespace

Expr value_at_index(const Expr& e, const Expr& n, const Expr& index) {
  if (!has_call(e, "piecewise mod")) return substitute(e, n, index);
  const auto with_remainders = [&](const Expr& part) {
    return rewrite_up(substitute(part, n, index), [](const Expr& u) {
      return u.is_call("mod") && !u.has_symbols() ? u[0] - u[1] * call("floor", {u[0] / u[1]}) : u;
    });
  };
  return with_remainders(rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!part.is_call("piecewise")) return std::nullopt;
    for (size_t i = 0; i + 1 < part.size(); i += 2) {
      const std::optional<bool> holds = decide(with_remainders(part[i]));
      if (!holds) return std::nullopt;
      if (*holds) return value_at_index(part[i + 1], n, index);
    }
    return value_at_index(part.args().back(), n, index);
  }));
}

Expr TermFormula::at(long index) const {
  if (index >= first) return value_at_index(formula, n, index);
  return early.contains(index) ? early.at(index) : 0;
}

void TermFormula::put_early(long index, const Expr& value) {
  if (const Expr plain = tidy(value); plain != 0) early[index] = plain;
}

bool TermFormula::formula_gives(long index) const {
  const auto hide_branches = [](const Expr& e) {
    return e.is_call("piecewise") ? std::optional(fresh_symbol()) : std::nullopt;
  };
  return unless_refused([&] {
    substitute(rewrite_down(formula, hide_branches), n, index);  // It fails at a pole that a branch of 0 would hide.
    return is_zero(value_at_index(formula, n, index) - at(index), {}) == Truth::yes;
  });
}

void TermFormula::extend_downwards() {
  while (first > 0 && formula_gives(first - 1)) early.erase(--first);
}

Exprs TermFormula::all_conditions(const Expr& question, const Scope& scope) const {
  Exprs values = {formula};
  for (const auto& entry : early) values.push_back(entry.second);
  for (const Expr& power :
       parts_where(formula, [this](const Expr& e) { return e.is(Kind::pow) && contains(e[1], n); })) {
    const Expr later = first + fresh_symbol(kInteger | kNonnegative);
    if (!expand(substitute(power[1], n, later)).known(kNonnegative)) values.push_back(1 / power[0]);
    if (!denominator_factors(power[0]).empty()) values.push_back(power[0]);
  }
  Exprs all = nonzero_conditions(list(values), question, {n}, scope.assuming(conditions));
  std::erase_if(all, [this](const Expr& c) { return std::ranges::count(conditions, relation(">", c[0], c[1])) > 0; });
  all.insert(all.end(), conditions.begin(), conditions.end());
  return all;
}

bool is_power_of_two_terms(const Expr& polynomial, const Expr& x) {
  const Expr power = without_powers_of(polynomial, x);
  if (!power.is(Kind::pow) || !is_polynomial(polynomial, x)) return false;
  const std::map<Expr, Expr> terms = collect_terms(power[0], {x});
  const auto is_monomial = [&x](const auto& term) {
    return term.first == 1 || base_and_exponent(term.first).first == x;
  };
  return terms.size() == 2 && terms.contains(1) && std::ranges::all_of(terms, is_monomial);
}

TermFormula term_formula(const Expr& f, const Expr& x, const Scope& scope) {
  TermFinder finder(x, scope);
  TermFormula terms = finder.of(f);
  terms.conditions = finder.conditions();
  std::vector<TermFormula> forms = {terms};
  if (!is_rational_function(f, x) && !has_call(terms.formula, "piecewise")) {
    for (const Expr& form : {tidy(terms.formula), factored(with_unshifted_factorials(terms.formula, terms.n))})
      forms.emplace_back(terms).formula = form;
  }
  for (TermFormula& form : forms) form.extend_downwards();
  return std::ranges::min(forms, {},
                          [](const TermFormula& form) { return std::pair(form.first, form.formula.weight()); });
}

}  // namespace reckon
