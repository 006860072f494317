#include "math/areas/first_order/shapes.h"

#include "math/areas/first_order/probes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon::first_order {
namespace {

constexpr long kHighestPolynomialSlope = 12;  // No method takes a higher degree as a polynomial.

Expr split_power(const Expr& base, const Expr& exponent, const Expr& x, const Expr& y) {
  // Factors that are written apart keep their signs, as 1 - x^2 does.
  const auto is_mixed = [&](const Expr& factor) { return contains(factor, x) && contains(factor, y); };
  const bool is_apart = !base.is(Kind::add) && std::ranges::none_of(factors_of(base), is_mixed);
  Exprs outside;
  Exprs inside;
  for (const Expr& factor : factors_of(is_apart ? base : factored(base))) {
    const auto [u, count] = base_and_exponent(factor);
    const bool is_simple = u == x || u == y || (count * exponent).is_integer();
    const bool leaves = is_simple || (contains(factor, x) && !contains(factor, y) && contains(base, y));
    (leaves ? outside : inside).push_back(leaves ? pow(u, count * exponent) : factor);
  }
  if (outside.empty() && !is_apart) return pow(base, exponent);
  const auto [above, below] = is_apart ? std::pair(mul(inside), Expr(1)) : numerator_and_denominator(mul(inside));
  const auto [u, count] = base_and_exponent(above);
  return mul(outside) * pow(u, count * exponent) / pow(below, exponent);
}

}  // namespace

Expr in_normal_waves(const Expr& e) {
  return has_call(e, kCircular | kHyperbolic) ? without_squares_of(expand_angles(e), "cos") : e;
}

Expr with_plain_arguments(const Expr& e) {
  std::map<Expr, Expr> radicands;
  return rewrite_up(e, [&radicands](const Expr& part) {
    if (part.is_exp()) return exp(lighter(part[1], lighter(expand(part[1]), factored(part[1]))));
    if (part.is(Kind::pow) && !part[1].is_integer() && part[0].size() > 0) {
      const Expr flat = expand(part[0]);
      return pow(radicands.try_emplace(flat, lighter(flat, part[0])).first->second, part[1]);
    }
    if (!part.is(Kind::call) || part.size() != 1 || !is_scalar(part)) return part;
    const Expr flat = lighter(expand(part[0]), part[0]);
    return call(part.name(),
                {part.is_among("atan atanh") ? preferring(factored(flat), flat) : lighter(flat, factored(flat))});
  });
}

Expr as_logarithms(const Expr& e) {
  if (e.is_among("atanh acoth")) return formula("log(u + 1)/2 - log(u - 1)/2", e.args());
  if (!e.is_call("asinh")) return e;
  const auto [above, below] = numerator_and_denominator(e[0]);
  return formula("log(u + sqrt(u^2 + v^2)) - log(v)", below.known(kNonnegative) ? Exprs{above, below} : Exprs{e[0], 1});
}

Expr with_split_powers(const Expr& e, const Expr& x, const Expr& y) {
  return with_plain_arguments(rewrite_up(e, [&](const Expr& part) {
    const bool is_root = part.is(Kind::pow) && !part[1].is_integer() && (contains(part[0], x) || contains(part[0], y));
    return is_root ? split_power(part[0], part[1], x, y) : part;
  }));
}

Expr exp_of_sum(const Expr& sum, const Exprs& variables) {
  Exprs factors;
  std::map<Expr, Expr> roots;  // By their exponent, since sqrt(x^2 - 1) is easier to integrate than its two factors.
  const Expr plain =
      add(mapped(terms_of(sum), [](const Expr& term) { return mul(mapped(factors_of(term), as_logarithms)); }));
  for (const auto& [part, total] : collect_terms(has_call(plain, "log") ? expand(plain) : plain, variables)) {
    const Expr coefficient = lighter(total, factored(total));
    if (part == 1) continue;
    if (!part.is_call("log")) {
      factors.push_back(exp(coefficient * part));
    } else if (coefficient.is_integer() || !part[0].is(Kind::add)) {
      factors.push_back(pow(part[0], coefficient));
    } else {
      Expr& base = roots.try_emplace(coefficient, 1).first->second;
      base = lighter(base * part[0], expand(base * part[0]));
    }
  }
  for (const auto& [exponent, base] : roots) factors.push_back(pow(base, exponent));
  return mul(factors);
}

Expr freed_of(const Expr& e, const Expr& v) {
  if (!contains(e, v)) return e;
  if (seems_zero(e)) return 0;
  Expr plain = factored(e);
  if (!contains(plain, v)) return plain;
  std::optional<Expr> best;
  for (const int value : {0, 1, 2}) {
    const auto there = unless_refused([&] { return std::optional(tidy(substitute(plain, v, value))); });
    if (there && !contains(*there, imaginary_unit()) && !seems_nowhere_zero(*there - e) && !seems_zero(*there) &&
        seems_nowhere_zero(*there))
      best = lighter(best.value_or(*there), *there);
  }
  if (!best) fail(Fault::unable, "A term does not lose a variable that it should.");
  return *best;
}

std::map<Expr, Expr> powers_in_slope(const SlopeField& field) {
  const Expr& y = field.y;
  const auto [above, below] = numerator_and_denominator(field.slope());
  const std::map<Expr, Expr> divisor = collect_terms(below, {y});
  if (divisor.size() != 1) return {};
  std::map<Expr, Expr> powers;
  for (const auto& [part, coefficient] : collect_terms(above, {y})) {
    const Expr power = part / divisor.begin()->first;
    const auto [base, exponent] = base_and_exponent(power);
    if (power != 1 && (base != y || contains(exponent, field.x) || contains(exponent, y))) return {};
    powers[power == 1 ? 0 : exponent] = factored(coefficient / divisor.begin()->second);
  }
  return powers;
}

Exprs polynomial_slope(const SlopeField& field) {
  Exprs found;
  for (const auto& [exponent, coefficient] : powers_in_slope(field)) {
    const long degree = exponent.small_integer().value_or(-1);
    if (degree < 0 || degree > kHighestPolynomialSlope) return {};
    found.resize(std::max<size_t>(found.size(), degree + 1));
    found[degree] = coefficient;
  }
  return found;
}

Exprs kernels_of(const SlopeField& field) {
  std::set<Expr> distinct;
  for (const Expr& part : parts_where(field.slope(), [&field](const Expr& e) {
         const bool is_kernel = e.is(Kind::call) ? is_scalar(e) : e.is(Kind::pow) && !e[1].is_integer();
         return is_kernel && (contains(e, field.x) || contains(e, field.y));
       })) {
    const bool is_root = part.is(Kind::pow) && part[1].is_number();
    distinct.insert(is_root ? pow(part[0], Rational(1, part[1].value().get_den())) : part);
  }
  Exprs kernels(distinct.begin(), distinct.end());
  std::ranges::stable_sort(kernels, {}, &Expr::weight);
  return kernels;
}

Exprs monomials_up_to(long degree, const Expr& x, const Expr& y) {
  Exprs monomials;
  for (long total = 0; total <= degree; ++total) {
    for (long k = 0; k <= total; ++k) monomials.push_back(pow(x, total - k) * pow(y, k));
  }
  return monomials;
}

}  // namespace reckon::first_order
