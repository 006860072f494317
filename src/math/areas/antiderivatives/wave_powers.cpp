// S^m*C^n for whole m and n, where S and C are the sine and cosine of one linear angle, circular or hyperbolic.
//
// With s = -1 for the first kind and 1 for the second, C^2 = 1 + s*S^2 and C' = s*S. A substitution makes most of these
// a sum of powers. The rest are reduced by the derivative of S^(m + 1)*C^(n + 1).
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kHighestWavePower = 60;  // Each reduction nests a call.

class WavePowers {
 public:
  WavePowers(Expr angle, bool is_hyperbolic) : angle_(std::move(angle)), sign_(is_hyperbolic ? 1 : -1) {}

  // By the angle. Not for two even powers that are both at least 0, which read better as a sum of waves.
  Expr integral(long m, long n) const {
    if (m + n == 0) return of_tangent_power(m);
    if (m + n < 0 && (m + n) % 2 == 0) return by_powers_of(wave("tan"), m, 1, -sign_, -(m + n) / 2 - 1);
    const bool has_odd_sine = m > 0 && m % 2 == 1;
    if (n > 0 && n % 2 == 1 && !(has_odd_sine && m < n)) return by_powers_of(wave("sin"), m, 1, sign_, n / 2);
    if (has_odd_sine) return sign_ * by_powers_of(wave("cos"), n, -sign_, sign_, m / 2);
    if (m > 1) return sign_ * (product(m - 1, n + 1) - (m - 1) * integral(m - 2, n)) / (m + n);
    if (n > 1) return (product(m + 1, n - 1) + (n - 1) * integral(m, n - 2)) / (m + n);
    if (n < -1) return ((m + n + 2) * integral(m, n + 2) - product(m + 1, n + 1)) / (n + 1);
    if (m < -1) return (product(m + 1, n + 1) - sign_ * (m + n + 2) * integral(m + 2, n)) / (m + 1);
    if (sign_ > 0) return formula(m == 0 ? "atan(sinh(u))" : "log(tanh(u/2))", {angle_});
    return formula(m == 0 ? "log(sec(u) + tan(u))" : "-log(csc(u) + cot(u))", {angle_});
  }

 private:
  Expr wave(const std::string& name) const { return call(sign_ > 0 ? name + "h" : name, {angle_}); }
  Expr product(long m, long n) const { return with_tangents(pow(wave("sin"), m) * pow(wave("cos"), n)); }

  // The integral of t^k*(a + b*t^2)^count by t.
  static Expr by_powers_of(const Expr& t, long k, long a, long b, long count) {
    Exprs terms;
    for (long j = 0; j <= count; ++j) {
      const long raised = k + 2 * j + 1;
      terms.push_back(call("binomial", {count, j}) * pow(a, count - j) * pow(b, j) *
                      (raised == 0 ? log(t) : pow(t, raised) / raised));
    }
    return add(terms);
  }

  Expr of_tangent_power(long m) const {
    if (m == 0) return angle_;
    if (std::abs(m) == 1) return m > 0 ? sign_ * log(wave("cos")) : log(wave("sin"));
    if (m > 0) return sign_ * (of_tangent_power(m - 2) - pow(wave("tan"), m - 1) / (m - 1));
    return sign_ * of_tangent_power(m + 2) + pow(wave("cot"), -m - 1) / (m + 1);
  }

  Expr angle_;
  long sign_;
};

}  // namespace

std::optional<Expr> by_wave_powers(const Expr& f, const Expr& x, Search& search) {
  const auto [coefficient, rest] = split_free_factor(in_sines_and_cosines(f), x);
  const Expr first = base_and_exponent(factors_of(rest)[0]).first;
  const auto line = first.is_among("sin cos sinh cosh") ? slope_and_offset(first[0], x) : std::nullopt;
  if (!line) return std::nullopt;
  const bool is_hyperbolic = first.is_among(kHyperbolic);
  long m = 0;
  long n = 0;
  for (const Expr& factor : factors_of(rest)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const std::optional<long> count = exponent.small_integer();
    const bool is_alike = base.is_among(is_hyperbolic ? kHyperbolic : kCircular) && base[0] == first[0];
    if (!is_alike || !count || std::abs(*count) > kHighestWavePower) return std::nullopt;
    (base.is_among("sin sinh") ? m : n) = *count;
  }
  if (m >= 0 && n >= 0 && m % 2 == 0 && n % 2 == 0) return std::nullopt;
  return search.offer(f, x, coefficient * WavePowers(first[0], is_hyperbolic).integral(m, n) / line->first);
}

// 1/(a + b*cos + c*sin) where that has no pole. Unlike the tangent of the half angle, this form has no jump either.
std::optional<Expr> by_wave_reciprocal(const Expr& f, const Expr& x, Search& search) {
  const auto [coefficient, rest] = split_free_factor(f, x);
  if (!rest.is(Kind::pow) || rest[1] != -1) return std::nullopt;
  std::map<Expr, Expr> terms = collect_terms(rest[0], {x});
  const Expr last = terms.rbegin()->first;
  const auto line = last.is_among("sin cos") ? slope_and_offset(last[0], x) : std::nullopt;
  if (!line) return std::nullopt;
  const Expr& angle = last[0];
  const Expr a = terms[1];
  const Expr b = terms[cos(angle)];
  const Expr c = terms[sin(angle)];
  const Expr gap = a * a - b * b - c * c;
  if (terms.size() != 3 || !gap.known(kPositive) || !rest[0].known(kReal)) return std::nullopt;
  const Expr root = call("sign", {a}) * sqrt(gap);
  const Expr correction = call("atan", {(b * sin(angle) - c * cos(angle)) / (rest[0] + root)});
  return search.offer(f, x, coefficient * (angle - 2 * correction) / (root * line->first));
}

}  // namespace reckon
