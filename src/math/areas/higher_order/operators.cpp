#include "math/areas/higher_order/operators.h"

#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// D + rate, applied after the operator.
Exprs after_slope(const Exprs& c, const Expr& rate, const Expr& x) {
  Exprs next(c.size() + 1);
  for (size_t k = 0; k < c.size(); ++k) {
    next[k] = cancel(next[k] + derivative(c[k], x) + rate * c[k]);
    next[k + 1] = c[k];
  }
  return next;
}

}  // namespace

Expr applied(const Exprs& c, const Expr& y, const Expr& x) {
  Exprs terms;
  Expr slope = y;
  for (const Expr& coefficient : c) {
    if (!terms.empty()) slope = derivative(slope, x);
    terms.push_back(coefficient * slope);
  }
  return add(terms);
}

Exprs monic(const Exprs& c) {
  return mapped(c, [&c](const Expr& each) { return cancel(each / c.back()); });
}

Exprs gauged(const Exprs& c, const Expr& rate, const Expr& x) {
  Exprs result(c.size());
  Exprs power;
  for (const Expr& coefficient : c) {
    power = power.empty() ? Exprs{1} : after_slope(power, rate, x);
    for (size_t k = 0; k < power.size(); ++k) result[k] = result[k] + coefficient * power[k];
  }
  return mapped(result, cancel);
}

Exprs adjoint(const Exprs& c, const Expr& x) {
  Exprs result = {c.back()};
  for (size_t k = c.size() - 1; k-- > 0;) {
    result = mapped(after_slope(result, 0, x), [](const Expr& each) { return -each; });
    result[0] = cancel(result[0] + c[k]);
  }
  return result;
}

Exprs right_quotient(Exprs c, const Exprs& divisor, const Expr& x) {
  std::vector<Exprs> multiples = {divisor};
  while (multiples.back().size() < c.size()) multiples.push_back(after_slope(multiples.back(), 0, x));
  Exprs quotient(multiples.size());
  for (size_t k = quotient.size(); k-- > 0; c.pop_back()) {
    quotient[k] = c.back();
    for (size_t j = 0; j < c.size(); ++j) c[j] = cancel(c[j] - quotient[k] * multiples[k][j]);
  }
  return quotient;
}

Expr on_power(const Exprs& c, const Expr& u, const Expr& s, const Expr& x) {
  Exprs terms;
  Expr falling = 1;
  for (long k = 0; k < std::ssize(c); falling = falling * (s - k++) * derivative(u, x))
    terms.push_back(cancel(c[k] * pow(u, std::ssize(c) - 1 - k)) * falling);
  return add(terms);
}

Exprs polynomial_solutions(const Exprs& c, long degree, const Abscissa& axis) {
  const Exprs whole = without_denominators(c);
  Exprs images;
  for (long k = 0; k <= degree; ++k) images.push_back(applied(whole, pow(axis.x, k), axis.x));
  Exprs solutions;
  for (const Exprs& weights : cancelling_weights(images, axis.x, axis.scope))
    solutions.push_back(numerator_and_denominator(from_coefficients(weights, axis.x)).first);
  return solutions;
}

}  // namespace reckon
