// Reduces an equation to polynomial ones. Each step keeps every real solution, and may add spurious ones.
#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr int kMaxDepth = 12;

// atan(2 - sqrt(3)) reads better as pi/12.
Expr as_part_of_pi(const Expr& angle, const Scope& scope) {
  if (angle.has_symbols() || !has_call(angle, "atan asin acos")) return angle;
  const Precision working(256);
  const auto turn = recognize_rational(enclose(angle / pi()));
  return turn && is_zero(angle - *turn * pi(), scope) == Truth::yes ? *turn * pi() : angle;
}

class Reducer {
 public:
  explicit Reducer(Expr x) : x_(std::move(x)) {}

  void zero(const Expr& f, const Scope& scope) {
    const Scoped deeper(depth_, depth_ + 1);
    const bool done = depth_ < kMaxDepth && unless_refused([&] {
                        const Factorization parts = factorization(f);
                        for (const auto& [factor, exponent] : parts.factors) {
                          if (exponent > 0 && !depends(factor) && (depth_ == 1 || !depends(f)))
                            found.divisors.push_back(factor);
                          if (exponent > 0 && contains(factor, x_) && !irreducible(factor, scope))
                            found.complete = false;
                        }
                        return parts.unit != 0;
                      });
    if (!done) found.complete = false;
  }
  Solutions found;

 private:
  bool depends(const Expr& e) const { return contains(e, x_); }

  // A value that is real only for special parameters is dropped, and that is recorded.
  bool may_be_real(const Expr& value, const Scope& scope) {
    if (!value.has_symbols()) {
      const Ball ball = enclose(value);
      return !ball.finite() || ball.may_be_real();
    }
    if (!contains(value, imaginary_unit()) || is_often_real(value, scope)) return true;
    const auto imaginary = imaginary_part_of(value);
    if (imaginary) found.divisors.push_back(*imaginary);
    found.complete = found.complete && imaginary;
    return false;
  }

  bool irreducible(const Expr& f, const Scope& scope) {
    if (is_polynomial(f, x_)) {
      for (const Root& root : polynomial_roots(f, x_, scope)) {
        if (may_be_real(root.value, scope) && std::ranges::count(found.values, root.value) == 0)
          found.values.push_back(root.value);
      }
      return true;
    }
    Exprs kernels = Ring({f}).generators();
    std::erase_if(kernels, [this](const Expr& kernel) { return !depends(kernel); });
    return by_cases(f, scope) || (kernels.size() == 1 && in_one_kernel(f, kernels[0], scope)) ||
           without_radical(f, kernels, scope) || without_logarithms(f, scope) || as_two_products(f, scope) ||
           by_half_angle(f, scope) || in_other_functions(f, scope);
  }

  bool by_cases(const Expr& f, const Scope& scope) {
    const Exprs choices =
        parts_where(f, [this](const Expr& e) { return e.is_among("abs min max piecewise") && depends(e); });
    if (choices.empty()) return false;
    const Expr& choice = choices.back();
    const Scoped same_depth(depth_, depth_ - (choices.size() < 8 ? 1 : 0));
    for (const Expr& branch : choice.is_call("abs") ? Exprs{choice[0], -choice[0]} : choice.args()) {
      if (!is_condition(branch)) zero(substitute(f, choice, branch), scope);
    }
    return true;
  }

  bool in_one_kernel(const Expr& f, const Expr& kernel, const Scope& scope) {
    const Expr t = fresh_symbol();
    bool inverted = true;
    for (const Root& root : polynomial_roots(with_symbol(f, kernel, t), t, scope)) {
      if (may_be_real(root.value, scope)) inverted = invert(kernel, root.value, scope) && inverted;
    }
    return inverted;
  }

  bool invert(const Expr& kernel, const Expr& value, const Scope& scope) {
    if (kernel.is(Kind::pow)) return invert_power(kernel[0], kernel[1], value, scope);
    const Function* function = find_function(kernel);
    if (function == nullptr || function->inverses.empty() || kernel.size() != 1) return false;
    const bool periodic = kernel.is_among(kCircular);
    if (periodic && contains(value, period_count())) return false;
    const auto at = [&](const Expr& count) { return formula(function->inverses, {value, count}).args(); };
    const Exprs principal = unless_refused([&] { return at(0); });  // A pole of the inverse: the value is not taken.
    for (size_t i = 0; i < principal.size(); ++i) {
      const bool repeats = i == 1 && periodic && ((principal[1] - principal[0]) / (2 * pi())).is_integer();
      if (repeats || !may_be_real(principal[i], scope)) continue;
      zero(kernel[0] - (as_part_of_pi(principal[i], scope) + at(period_count())[i] - principal[i]), scope);
    }
    return true;
  }

  bool invert_power(const Expr& base, const Expr& exponent, const Expr& value, const Scope& scope) {
    if (!depends(exponent) && exponent.has_symbols() && exponent.known(kInteger) && value != 0) {
      for (const int sign : {-1, 1}) zero(base - sign * pow(abs(value), 1 / exponent), scope);
      return true;
    }
    if (!depends(exponent)) {
      zero(value == 0 ? base : base - pow(value, 1 / exponent), scope);
      return true;
    }
    if (value.known(kNonpositive)) return base.known(kPositive);
    zero(exponent * log(base) - log(value), scope);
    return base.known(kPositive);  // A negative base has real powers too.
  }

  bool without_radical(const Expr& f, const Exprs& kernels, const Scope& scope) {
    std::optional<Expr> outermost;
    for (const Expr& kernel : kernels) {
      const bool radical = kernel.is_call("cbrt") ||
                           (kernel.is(Kind::pow) && kernel[1].is_number() && kernel[1].value().get_den() <= 12);
      if (radical && (!outermost || kernel.weight() > outermost->weight())) outermost = kernel;
    }
    if (!outermost) return false;
    const Expr t = fresh_symbol();
    const Expr degree = outermost->is(Kind::pow) ? 1 / (*outermost)[1] : 3;
    const Expr definition = numerator_and_denominator(pow(t, degree) - (*outermost)[0]).first;
    zero(resultant(with_symbol(f, *outermost, t), definition, t), scope);
    return true;
  }

  bool without_logarithms(const Expr& f, const Scope& scope) {
    if (!has_call(f, "log")) return false;
    const std::map<Expr, Expr> terms = collect_terms(expand(f), {x_});
    const Expr scale = terms.rbegin()->second;
    Exprs product;
    Integer common = 1;
    for (const auto& [part, coefficient] : terms) {
      const Expr count = cancel(coefficient / scale);
      if (part != 1 && (!part.is_call("log") || !count.is_number())) return substitute_logarithm(f, scope);
      if (part != 1) common = lcm(common, count.value().get_den());
    }
    for (const auto& [part, coefficient] : terms) {
      const Expr count = cancel(coefficient * common / scale);
      product.push_back(part == 1 ? exp(expand(count)) : pow(part[0], count));
    }
    zero(mul(product) - 1, scope);
    return true;
  }

  // With x = exp(t), x*log(x) = 1 becomes an equation for Lambert's function.
  bool substitute_logarithm(const Expr& f, const Scope& scope) {
    if (!contains(f, log(x_))) return false;
    const Expr t = fresh_symbol();
    Reducer inner(t);
    inner.depth_ = depth_;
    inner.zero(substitute(f, x_, exp(t)), scope);
    for (const Expr& value : inner.found.values) found.values.push_back(exp(value));
    return inner.found.complete;
  }

  // One side is a product of exponentials and at most one power of a linear term; the other is a constant.
  bool as_two_products(const Expr& f, const Scope& scope) {
    Exprs exponentials = Ring({f}).generators();
    std::erase_if(exponentials,
                  [this](const Expr& g) { return !g.is(Kind::pow) || !depends(g[1]) || !g[0].known(kPositive); });
    std::map<Expr, Exprs> groups;
    for (const Expr& term : terms_of(expand(f))) {
      Exprs exponent;
      Exprs rest;
      for (const Expr& factor : factors_of(term)) {
        const bool grows = factor.is(Kind::pow) && depends(factor[1]) && factor[0].known(kPositive);
        (grows ? exponent : rest).push_back(grows ? factor[1] * log(factor[0]) : factor);
      }
      groups[expand(add(exponent))].push_back(mul(rest));
    }
    if (groups.size() != 2 || exponentials.empty()) return false;
    const Expr exponent = groups.begin()->first - groups.rbegin()->first;
    const auto [constant, varying] =
        split_free_factor(factored(add(groups.begin()->second) / add(groups.rbegin()->second)), x_);
    if (varying == 1) return invert_power(euler_e(), exponent, -1 / constant, scope);
    const auto [base, power] = base_and_exponent(varying);
    const auto inner = slope_and_offset(base, x_);
    const auto outer = slope_and_offset(exponent, x_);
    if (!inner || !outer || !power.is_integer()) return false;
    // base^power * exp(rate*base + offset) = -1/constant
    const Expr rate = outer->first / inner->first / power;
    const Expr target = -exp(inner->second * rate * power - outer->second) / constant;
    const bool even = power.integer() % 2 == 0;
    if (even && target.known(kNegative)) return true;
    const Expr root = target.known(kNegative) ? -pow(-target, 1 / power) : pow(target, 1 / power);
    for (const Expr& side : even ? Exprs{root, -root} : Exprs{root}) {
      for (const int branch : {0, -1}) {
        const Expr w = call("lambertw", {rate * side, branch});
        if (may_be_real(w, scope) && (branch == 0 || (rate * side).known(kNegative))) zero(base - w / rate, scope);
      }
    }
    return !root.has_symbols();
  }

  bool by_half_angle(const Expr& f, const Scope& scope) {
    const auto one = in_one_angle(f, x_);
    if (!one || depends(one->form)) return false;
    for (const auto& [other, kept, name] :
         {std::tuple(one->sine, one->cosine, "cos"), std::tuple(one->cosine, one->sine, "sin")}) {
      const Expr form = numerator_and_denominator(substitute(one->form, other, sqrt(1 - kept * kept))).first;
      if (!is_polynomial(form, kept)) continue;
      zero(substitute(form, kept, call(name, {one->angle})), scope);
      return true;
    }
    const Expr t = fresh_symbol();
    const Expr form =
        substitute(one->form, {{one->sine, 2 * t / (1 + t * t)}, {one->cosine, (1 - t * t) / (1 + t * t)}});
    Reducer inner(t);
    inner.depth_ = depth_;
    inner.zero(form, scope);
    zero(one->angle - pi() - 2 * pi() * period_count(), scope);  // Where the half-angle tangent has no value.
    for (const Expr& value : inner.found.values)
      zero(one->angle - as_part_of_pi(2 * call("atan", {value}), scope) - 2 * pi() * period_count(), scope);
    return inner.found.complete;
  }

  bool in_other_functions(const Expr& f, const Scope& scope) {
    if (!has_call(f, kHyperbolic)) return false;
    zero(in_exponentials(f, kHyperbolic), scope);
    return true;
  }

  Expr x_;
  int depth_ = 0;
};

}  // namespace

const Expr& period_count() {
  static const Expr count = Expr::symbol("~n", kInteger);
  return count;
}

Expr with_symbol(const Expr& f, const Expr& kernel, const Expr& t) {
  const Ring ring({f});
  Exprs terms;
  ring.ratio(f).above.for_each_term([&](const Rational& coefficient, const std::vector<ulong>& exponents) {
    Exprs factors = {coefficient};
    for (size_t i = 0; i < ring.generators().size(); ++i) {
      factors.push_back(ring.generators()[i] == kernel ? pow(t, Integer(exponents[i]))
                                                       : ring.generator_power(i, exponents[i]));
    }
    terms.push_back(mul(factors));
  });
  return add(terms);
}

bool is_often_real(const Expr& value, const Scope& scope) {
  const Precision working(256);
  return std::ranges::any_of(sample_values(symbols_of(value), 24, scope), [&value](const Substitution& sample) {
    return enclose(value, to_point(sample)).may_be_real();
  });
}

std::optional<Expr> imaginary_part_of(const Expr& value) {
  const Expr t = fresh_symbol();
  const auto parts = slope_and_offset(substitute(expand(value), imaginary_unit(), t), t);
  return parts && parts->first.known(kReal) && parts->second.known(kReal) ? std::optional(parts->first) : std::nullopt;
}

Solutions candidate_solutions(const Expr& f, const Expr& x, const Scope& scope) {
  const auto reduce = [&] {
    Reducer reducer(x);
    if (contains(f, imaginary_unit()) && !is_rational_function(f, x)) {
      // Both its parts must vanish, so the zeros of either are candidates.
      const Expr real = real_form(f);
      const Expr part = contains(real, x) && !reduces_to_zero(real) ? real : real_form(imaginary_unit() * f);
      if (contains(part, imaginary_unit())) fail(Fault::unable, "Its real part was not found.");
      reducer.zero(part, scope);
    } else {
      reducer.zero(f, scope);
    }
    return list(
        {list(mapped(reducer.found.values, [](const Expr& v) { return contains(v, period_count()) ? expand(v) : v; })),
         boolean(reducer.found.complete), list(reducer.found.divisors)});
  };
  const std::optional<Expr> found = is_rational_function(f, x) ? reduce() : attempt(kThorough, reduce);
  return found ? Solutions{(*found)[0].args(), (*found)[1] == boolean(true), (*found)[2].args()} : Solutions{{}, false};
}

}  // namespace reckon
