// The series are those of the NIST Digital Library of Mathematical Functions, at the sections given.
#include "math/asymptotics/formal_series.h"

#include "math/term/algebra.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr char kFormalMark = '#';  // No input can spell it.

Expr rising(const Expr& a, long count) {
  Exprs factors;
  for (long i = 0; i < count; ++i) factors.push_back(a + i);
  return mul(factors);
}

Expr whole_factorial(long k) { return rising(1, k); }
Expr alternating(long k) { return k % 2 == 0 ? 1 : -1; }
Expr bernoulli_plus(long k) { return alternating(k) * bernoulli_number(k); }

// Hankel's coefficients, 10.17.
Expr hankel(const Expr& order, long k) {
  const Expr half = rational(1, 2);
  return rising(half - order, k) * rising(half + order, k) / (pow(-2, k) * whole_factorial(k));
}

// 10.31: what is left of K of a whole order beside its logarithm.
Expr beside_bessel_logarithm(const Expr& order, long k) {
  const long n = order.small_integer().value_or(0);
  if (k < n) return alternating(k) * whole_factorial(n - k - 1) / whole_factorial(k);
  return alternating(n) * (call("digamma", {k - n + 1}) + call("digamma", {k + 1})) /
         (whole_factorial(k - n) * whole_factorial(k));
}

Expr beside_pole_of_zeta(const Expr& /*unused*/, long k) {
  if (k > 0) fail(Fault::unable, "The series needs the constants of Stieltjes.");
  return Expr::constant("euler_gamma");
}

// The coefficient of s^k, for the parameter a.
using Coefficient = Expr (*)(const Expr& a, long k);
const std::map<std::string_view, Coefficient>& formal_coefficients() {
  static const std::map<std::string_view, Coefficient> table = {
      // 5.11 and 25.11.
      {"loggamma", [](const Expr&, long k) { return k == 0 ? 0 : bernoulli_plus(k + 1) / (k * (k + 1)); }},
      {"digamma", [](const Expr&, long k) { return k == 0 ? 0 : -bernoulli_plus(k) / k; }},
      {"hurwitz",
       [](const Expr& a, long k) {
         return k == 0 ? 1 / (a - 1) : bernoulli_plus(k) * rising(a, k - 1) / whole_factorial(k);
       }},
      {"zeta", beside_pole_of_zeta},
      // 25.12.
      {"polylog", [](const Expr& a, long k) { return a - k == 1 ? 0 : call("zeta", {a - k}) / whole_factorial(k); }},
      // 8.11, 6.12 and 7.12. The integrals of t^(a - 1) times exp(-t), exp(t) and a wave.
      {"uppergamma", [](const Expr& a, long k) { return alternating(k) * rising(1 - a, k); }},
      {"growing gamma", [](const Expr& a, long k) { return rising(1 - a, k); }},
      {"waving gamma", [](const Expr& a, long k) { return alternating(k) * rising(1 - a, 2 * k); }},
      // 8.7 and 6.6.
      {"lowergamma",
       [](const Expr& a, long k) { return a + k == 0 ? 0 : alternating(k) / (whole_factorial(k) * (a + k)); }},
      {"Chi", [](const Expr&, long k) { return k == 0 ? 0 : 1 / (2 * k * whole_factorial(2 * k)); }},
      // 10.17, 10.40 and 10.25. I and K have one series, but differ by what it cannot show.
      {"besselk", hankel},
      {"besseli", hankel},
      {"bessel even", [](const Expr& a, long k) { return hankel(a, 2 * k); }},
      {"bessel odd", [](const Expr& a, long k) { return hankel(a, 2 * k + 1); }},
      {"bessel start", [](const Expr& a, long k) { return 1 / (whole_factorial(k) * rising(a + 1, k)); }},
      {"bessel logarithm", beside_bessel_logarithm},
  };
  return table;
}

}  // namespace

// Its arguments are the parameter, the order of the derivative, and s.
Expr formal_series(std::string_view name, const Expr& parameter, const Expr& s) {
  return call(kFormalMark + std::string(name), {parameter, 0, s});
}

bool is_formal_series(const Expr& e) { return e.is(Kind::call) && e.name().starts_with(kFormalMark); }

Expr formal_derivative(const Expr& series) { return call(series.name(), {series[0], series[1] + 1, series[2]}); }

Expr formal_start(const Expr& series) {
  const long k = series[1].integer().get_si();
  return whole_factorial(k) * formal_coefficients().at(std::string_view(series.name()).substr(1))(series[0], k);
}

}  // namespace reckon
