// Let D = A + B*c + C*s, with the gap G = A^2 - B^2 - k*C^2. If T is the tangent of half the angle and p = k*(A - B),
// then 1/D by the angle is 2/(k*G + v^2) by v = p*T + C. If A = 0 it is 1/(k*G + v^2) by v = D'. Each formula is even
// in the root of G, so either root will do.
#include "math/integrands/waves/reciprocals.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

// With symbols of unknown sign, it goes by the leading coefficient.
bool reads_as_negative(const Expr& e) {
  if (e.known(kPositive) || e.known(kNegative)) return e.known(kNegative);
  return looks_negative(factorization(e).unit);
}

}  // namespace

Expr LinearWave::gap(int sign) const { return expand(constant * constant - cosine * cosine - sign * sine * sine); }

std::optional<LinearWave> as_linear_wave(const Expr& form, const WaveForm& waves) {
  LinearWave line;
  for (const auto& [part, coefficient] : collect_terms(form, {waves.s, waves.c})) {
    if (part != 1 && part != waves.s && part != waves.c) return std::nullopt;
    (part == 1 ? line.constant : part == waves.c ? line.cosine : line.sine) = coefficient;
  }
  return line;
}

Expr either_square_root(const Expr& e) {
  if (!e.has_symbols()) return sqrt(rationalize(e));
  const Factorization product = factorization(e);
  const bool is_negative = looks_negative(product.unit);
  Exprs outside = {sqrt(is_negative ? -product.unit : product.unit)};
  std::array<Exprs, 2> inside = {Exprs{is_negative ? -1 : 1}, Exprs{}};  // Above and below.
  for (const auto& [base, exponent] : product.factors) {
    const bool stands_alone = base.is(Kind::symbol) || exponent % 2 == 0;
    outside.push_back(pow(base, stands_alone ? rational(exponent, 2) : Expr(exponent / 2)));
    if (!stands_alone) inside[exponent > 0 ? 0 : 1].push_back(base);
  }
  const auto root_of_product = [](const Exprs& factors) {
    return sqrt(shortest_of({expand(mul(factors)), mul(factors)}));
  };
  return mul(outside) * root_of_product(inside[0]) / root_of_product(inside[1]);
}

Expr inverse_tangent(const Expr& v, const Expr& k) {
  const bool is_negative = reads_as_negative(k);
  const Expr root = either_square_root(is_negative ? -k : k);
  return (is_negative ? -1 : 1) * call(is_negative ? "atanh" : "atan", {v / root}) / root;
}

Expr integral_of_reciprocal(const LinearWave& below, const Problem& problem) {
  const auto& [a, b, c] = below;
  const int k = problem.sign;
  const Expr gap = below.gap(k);
  const Expr slope = c * problem.wave("cos") - k * b * problem.wave("sin");
  if (a == 0) return inverse_tangent(slope, k * gap);
  if (k > 0 && gap.known(kPositive) && (a.known(kPositive) || a.known(kNegative)) && (b + c).known(kReal)) {
    // There is no pole, and unlike the half angle this form has no jump either.
    const Expr root = call("sign", {a}) * sqrt(gap);
    const Expr shifted = a + root + b * problem.wave("cos") + c * problem.wave("sin");
    return (problem.theta() + 2 * call("atan", {slope / shifted})) / root;
  }
  const Expr half = problem.wave("tan", problem.angle / 2);
  const Expr p = k * (a - b);
  if (p == 0) return log(shortest_of({a + c * half, a / c + half})) / c;
  const Expr v = p * half + c;
  const bool is_square = (k * gap).known(kNegative) && !gap.has_symbols();
  const Expr root = is_square ? sqrt(-k * gap) : 0;
  if (!is_square || (k < 0 && (root - abs(p) - abs(c)).known(kNonnegative))) return 2 * inverse_tangent(v, k * gap);
  // Here atanh would be complex between every other pair of poles.
  const auto primitive = [](const Expr& e) { return e / factorization(e).unit; };
  return (log(primitive(v - root)) - log(primitive(v + root))) / root;
}

}  // namespace reckon::wave_family
