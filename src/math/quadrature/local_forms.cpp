// At inf, the error function, the exponential integrals, and the functions of Bessel and Airy are all cases of
//   K(a, b, z) = 1/gamma(a) * integral of exp(-t)*t^(a - 1)*(1 + t/z)^(-b) dt = sum of (a)_k*(b)_k/(k!*(-z)^k) + rest.
// For |arg z| <= pi the path can be turned by at most pi/4 so that |1 + t/z| >= 1/sqrt(2) on it. By Taylor's theorem,
// for real a > 0 and n + b >= 0 the rest is then at most 2^(n + (a + b)/2) times the first term left out.
//
// The rest of Stirling's series, and of the like series for digamma, is at most the first term left out times
// sec(arg(z)/2)^(2*n + 1) (DLMF 5.11(ii)). That of Hurwitz's zeta is at most that term, since t^-s is completely
// monotone.
#include "math/quadrature/local_forms.h"

#include <cmath>

#include "math/arith/enclose.h"
#include "math/quadrature/continuation.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kHighestOrderOfAForm = 100;  // Of a Bessel function and its kin. The forms grow with it.

bool is_modest_order(const Expr& order) {
  return order.known(kReal) && std::abs(to_double(order)) <= kHighestOrderOfAForm;
}

// c[0] + c[1]*h + ..., where the last coefficient is that of the rest.
Expr nested_polynomial(const Exprs& c, const Expr& h) {
  Expr total = 0;
  for (auto each = c.rbegin(); each != c.rend(); ++each) total = *each + h * total;
  return total;
}

class FarForms {
 public:
  FarForms(bool is_real, long length) : length_(length), unit_(is_real ? bounded_real() : bounded_complex()) {}

  // With a real unit, it is the real part of K.
  Expr kummer(const Expr& a, const Expr& b, const Expr& z, const Expr& unit) const {
    const long n = std::max(length_, std::lround(1 - to_double(b)));
    Exprs c = {1};
    for (long k = 0; k < n; ++k) c.push_back(-c.back() * (a + k) * (b + k) / (k + 1));
    c.back() = c.back() * unit * pow(2, n + std::lround(to_double(a + b) / 2 + 1));
    return nested_polynomial(c, 1 / z);
  }

  Expr error_tail(const Expr& v, const Expr& square, const Expr& unit) const {  // erfc(v) for re(v) >= 0.
    return exp(-square) / (sqrt(pi()) * v) * kummer(1, rational(1, 2), square, unit);
  }
  Expr error_tail(const Expr& v) const { return error_tail(v, v * v, unit_); }

  Expr exponential_integral(const Expr& order, const Expr& v, const Expr& unit) const {
    return exp(-v) / v * kummer(1, order, v, unit);
  }

  Expr bessel_series(const Expr& order, const Expr& z, const Expr& unit) const {
    return kummer(rational(1, 2) + abs(order), rational(1, 2) - abs(order), 2 * z, unit);
  }

  Expr hankel(const Expr& order, const Expr& v, int sign) const {
    const Expr turn = sign * imaginary_unit();
    return formula("sqrt(2/pi)*v^(-1/2)*exp(w*v)*exp(-w*pi*(u/2 + 1/4))", {order, v, turn}) *
           bessel_series(order, -turn * v, bounded_complex());
  }

  Expr fresnel(const Expr& v, int sign) const {  // fresnelc(v) + sign*i*fresnels(v).
    const Expr turn = sign * imaginary_unit();
    return (1 + turn) / 2 *
           (1 - error_tail(sqrt(pi()) * (1 - turn) * v / 2, -turn * pi() * v * v / 2, bounded_complex()));
  }

  // The sum over k from 1 of B(2*k)*weight(2*k)/v^(2*k).
  Expr bernoulli_series(const Expr& v, const std::function<Expr(long)>& weight) const {
    const long n = length_ / 2 + 2;
    Exprs c = {0};
    for (long k = 1; k <= n; ++k) c.push_back(bernoulli_number(2 * k) * weight(2 * k));
    c.back() = c.back() * unit_ * (unit_.known(kReal) ? 1 : pow(2, 2 * n + 1));
    return nested_polynomial(c, pow(v, -2));
  }

  Expr stirling(const Expr& v) const {
    return formula("(u - 1/2)*log(u) - u + log(2*pi)/2", {v}) +
           v * bernoulli_series(v, [](long m) { return rational(1, m * (m - 1)); });
  }

  Expr hurwitz(const Expr& s, const Expr& v) const {
    const auto weight = [&s](long m) {
      Expr rising = rational(1, m);
      for (long k = 0; k + 1 < m; ++k) rising = rising * (s + k) / (k + 1);
      return rising;
    };
    return pow(v, 1 - s) * (1 / (s - 1) + 1 / (2 * v) + bernoulli_series(v, weight));
  }

  // For |arg(v)| <= 2*pi/3, where sec(arg(v)/2) <= 2.
  Expr of_gamma_kind(const Expr& e, const Expr& v) const {
    if (e.is_call("digamma")) return log(v) - 1 / (2 * v) - bernoulli_series(v, [](long m) { return rational(1, m); });
    return e.is_call("gamma") ? exp(stirling(v)) : stirling(v);
  }

  // hyper([a], [b], sign*v) for a positive v and 0 < a < b: the real part of DLMF 13.2.41, after 13.2.39.
  Expr confluent(const Expr& own, const Expr& b, const Expr& v, int sign) const {
    const Expr a = sign > 0 ? own : b - own;
    const Exprs values = {a, b, v, sign > 0 ? 0 : -v};
    return formula("gamma(v)*exp(w + p)*w^(u - v)/gamma(u)", values) * kummer(b - a, 1 - a, -v, unit_) +
           formula("cos(pi*u)*gamma(v)*exp(p)*w^(-u)/gamma(v - u)", values) * kummer(a, a - b + 1, v, unit_);
  }

  // Of sign*v, where v has a positive real part.
  std::optional<Expr> in_half_plane(const Expr& e, const Expr& v, int sign) const {
    if (e.is_call("atan")) return sign * formula("pi/2 - atan(1/u)", {v});
    if (e.is_call("asinh")) return sign * formula("log(u + sqrt(u^2 + 1))", {v});
    if (e.is_call("erf")) return sign * (1 - error_tail(v));
    if (e.is_call("erfc")) return 1 - sign + sign * error_tail(v);
    if (e.is_call("Si")) return sign * formula("pi/2 + (expint(1, i*u) - expint(1, -i*u))/(2*i)", {v});
    if (e.is_among("besselj bessely") && (sign > 0 || (e.is_call("besselj") && e[0].is_integer()))) {
      const Expr first = hankel(e[0], v, 1);
      const Expr second = hankel(e[0], v, -1);
      return e.is_call("besselj") ? pow(sign, e[0]) * (first + second) / 2 : (first - second) / (2 * imaginary_unit());
    }
    if (sign < 0 && e.is_call("polylog") && e[0] == 2) return formula("-pi^2/6 - log(u)^2/2 - polylog(2, -1/u)", {v});
    if (sign < 0) return std::nullopt;
    if (e.is_call("Ci")) return formula("-(expint(1, i*u) + expint(1, -i*u))/2", {v});
    return std::nullopt;
  }

  // Of sign*v, where v is positive.
  std::optional<Expr> on_real_line(const Expr& e, const Expr& v, int sign) const {
    if (e.is_call("asin")) return sign * formula("pi/2 - i*acosh(u)", {v});
    if (e.is_call("erfi")) return sign * exp(v * v) / (sqrt(pi()) * v) * kummer(1, rational(1, 2), -v * v, unit_);
    if (e.is_call("Ei")) return -exponential_integral(1, -sign * v, unit_);
    if (e.is_call("Shi")) return sign * formula("(Ei(u) + expint(1, u))/2", {v});
    if (e.is_call("fresnelc")) return sign * (fresnel(v, 1) + fresnel(v, -1)) / 2;
    if (e.is_call("fresnels")) return sign * (fresnel(v, 1) - fresnel(v, -1)) / (2 * imaginary_unit());
    if (e.is_call("besseli") && (sign > 0 || e[0].is_integer())) {
      return pow(sign, e[0]) * (formula("exp(u)/sqrt(2*pi*u)", {v}) * bessel_series(e[0], -v, unit_) +
                                unit_ * call("besselk", {e[0], v}));
    }
    if (e.is_among("airyai airybi")) {
      const Exprs values = {v, formula("2*u^(3/2)/3", {v})};
      if (e.is_call("airyai")) {
        return formula(sign > 0 ? "sqrt(u/3)*besselk(1/3, v)/pi" : "sqrt(u)*(besselj(1/3, v) + besselj(-1/3, v))/3",
                       values);
      }
      return formula(sign > 0 ? "sqrt(u/3)*(besseli(-1/3, v) + besseli(1/3, v))"
                              : "sqrt(u/3)*(besselj(-1/3, v) - besselj(1/3, v))",
                     values);
    }
    if (sign < 0) return std::nullopt;
    if (e.is_call("Chi")) return formula("(Ei(u) - expint(1, u))/2", {v});
    if (e.is_call("lambertw") && e.size() == 1) return log(v) * (3 + unit_) / 4;
    if (e.is_call("zeta") && e.size() == 1) return 1 + pow(2, -v) * (2 + unit_);
    if (e.is_call("zeta") && e[0].known(kPositive)) return hurwitz(e[0], v);
    if (e.is_call("polygamma") && e[0].is_integer() && e[0].known(kPositive))
      return formula("(-1)^(u + 1)*factorial(u)", {e[0]}) * hurwitz(e[0] + 1, v);
    return std::nullopt;
  }

 private:
  long length_;
  Expr unit_;
};

// The part of besselk(0, u) that is not a multiple of besseli(0, u), where h = u^2/4. Each term is under half the last.
Expr harmonic_bessel_series(const Expr& h, long length) {
  Exprs c = {0};
  for (long k = 1; k <= length; ++k) c.push_back(formula("harmonic(u)/factorial(u)^2", {k}));
  c.back() = 2 * c.back() * bounded_complex();
  return nested_polynomial(c, h);
}

std::optional<Expr> second_bessel_at_zero(const Expr& e, long length) {
  const bool is_modified = e.is_call("besselk");
  const Expr& order = e[0];
  const auto either = [&](std::string_view modified, std::string_view ordinary) {
    return formula(is_modified ? modified : ordinary,
                   {order, e[1], harmonic_bessel_series((is_modified ? 1 : -1) * e[1] * e[1] / 4, length)});
  };
  if (!order.is_integer()) {
    return either("pi*(besseli(-u, v) - besseli(u, v))/(2*sin(pi*u))",
                  "(besselj(u, v)*cos(pi*u) - besselj(-u, v))/sin(pi*u)");
  }
  if (!is_modest_order(order)) return std::nullopt;
  if (order.known(kNegative)) return either("besselk(-u, v)", "(-1)^u*bessely(-u, v)");
  if (order == 0) {
    return either("w - (log(v/2) + euler_gamma)*besseli(0, v)", "2*((log(v/2) + euler_gamma)*besselj(0, v) - w)/pi");
  }
  if (order == 1) {  // By the Wronskians.
    return either("(1/v - besseli(1, v)*besselk(0, v))/besseli(0, v)",
                  "(besselj(1, v)*bessely(0, v) - 2/(pi*v))/besselj(0, v)");
  }
  return either("2*(u - 1)*besselk(u - 1, v)/v + besselk(u - 2, v)",
                "2*(u - 1)*bessely(u - 1, v)/v - bessely(u - 2, v)");
}

std::optional<Expr> form_at_zero(const Expr& e, long length) {
  const auto with = [&e](std::string_view text) { return formula(text, e.args()); };
  if (e.is_call("Ei")) return with("euler_gamma + (log(u) - log(1/u))/2 + u*hyper([1, 1], [2, 2], u)");
  if (e.is_call("Ci")) return with("euler_gamma + log(u) - u^2*hyper([1, 1], [2, 2, 3/2], -u^2/4)/4");
  if (e.is_call("Chi")) return with("euler_gamma + log(u) + u^2*hyper([1, 1], [2, 2, 3/2], u^2/4)/4");
  if (e.is_call("besselj")) return with("(v/2)^u*hyper([], [u + 1], -v^2/4)/gamma(u + 1)");
  if (e.is_call("besseli")) return with("(v/2)^u*hyper([], [u + 1], v^2/4)/gamma(u + 1)");
  if (e.is_among("besselk bessely")) return second_bessel_at_zero(e, length);
  if (e.is_call("lowergamma")) return with("v^u*hyper([u], [u + 1], -v)/u");
  if (e.is_call("uppergamma"))
    return with(e[0].is_integer() && e[0].known(kNonpositive) ? "v^u*expint(1 - u, v)" : "gamma(u) - lowergamma(u, v)");
  if (e.is_call("expint")) {
    if (e[0] == 1) return with("v*hyper([1, 1], [2, 2], -v) - euler_gamma - log(v)");
    if (!e[0].is_integer() || !e[0].known(kPositive)) return with("v^(u - 1)*(gamma(1 - u) - lowergamma(1 - u, v))");
    if (is_modest_order(e[0])) return with("(exp(-v) - v*expint(u - 1, v))/(u - 1)");
  }
  if (e.is_call("zeta") && e.size() == 2) return with("zeta(u, v + 1) + v^(-u)");
  if (e.is_call("polygamma") && e[0].is_integer()) return with("polygamma(u, v + 1) - (-1)^u*factorial(u)/v^(u + 1)");
  return std::nullopt;
}

// DLMF 25.12.12. By the reflection formula, |zeta(s - k)|/k! is at most 4/(2*pi)^(k + 1 - s) once k >= s + 1.
Expr polylog_at_one(const Expr& s, const Expr& u, long length) {
  const long n = length + std::lround(to_double(s)) + 2;
  Exprs c;
  for (long k = 0; k < n; ++k) c.push_back(s - k == 1 ? 0 : formula("zeta(u - v)/factorial(v)", {s, k}));
  c.push_back(5 * pow(6, s - n - 1) * (u.known(kReal) ? bounded_real() : bounded_complex()));
  return nested_polynomial(c, log(u)) + formula(s.is_integer()
                                                    ? "v^(u - 1)*(harmonic(u - 1) - log(-v))/factorial(u - 1)"
                                                    : "gamma(1 - u)*(-v)^(u - 1)",
                                                {s, log(u)});
}

// DLMF 15.10.21. If c - a - b is whole, the terms have poles.
std::optional<Expr> gauss_at_one(const Expr& a, const Expr& b, const Expr& c, const Expr& u) {
  const Expr s = c - a - b;
  if (s.is_integer()) return std::nullopt;
  const auto part = [&](const Expr& first, const Expr& second, const Expr& excess) {
    return formula("gamma(w)*gamma(p)*hyper([u, v], [1 - p], 1 - q)/(gamma(w - u)*gamma(w - v))",
                   {first, second, c, excess, u});
  };
  return part(a, b, s) + pow(1 - u, s) * part(c - a, c - b, -s);
}

std::optional<Expr> form_at_one(const Expr& e, int side, long length) {
  const auto with = [&e](std::string_view text) { return formula(text, {e.args().back(), bounded_real()}); };
  if (e.is_call("polylog") && e[0].known(kPositive) && is_modest_order(e[0])) return polylog_at_one(e[0], e[1], length);
  if (e.is_call("zeta") && e.size() == 1 && side != 0) return with("1/(u - 1) + (1 + v)/2");
  if (side >= 0) return side > 0 ? form_above_one(e) : std::nullopt;
  if (e.is_call("hyper") && e[0].size() == 2 && e[1].size() == 1) return gauss_at_one(e[0][0], e[0][1], e[1][0], e[2]);
  if (e.is_call("elliptic_k")) return with("log(16/(1 - u))*(1 + (1 - u)*(3 + v)/16)/2");  // DLMF 19.9.2
  if (e.is_call("elliptic_e") && e.size() == 1) return with("1 + v*sqrt(1 - u)");
  return std::nullopt;
}

}  // namespace

const Expr& bounded_real() {
  static const Expr symbol = Expr::symbol("#real", kReal);
  return symbol;
}

const Expr& bounded_complex() {
  static const Expr symbol = Expr::symbol("#complex", 0);
  return symbol;
}

std::optional<Expr> basic_form(const Expr& e) {
  const auto with = [&e](std::string_view text) { return formula(text, e.args()); };
  if (e.is_call("tan")) return with("sin(u)/cos(u)");
  if (e.is_call("sinh")) return with("(exp(u) - exp(-u))/2");
  if (e.is_call("cosh")) return with("(exp(u) + exp(-u))/2");
  if (e.is_call("tanh")) return with("(exp(2*u) - 1)/(exp(2*u) + 1)");
  if (e.is_call("beta")) return with("gamma(u)*gamma(v)/gamma(u + v)");
  if (e.is_call("binomial")) return with("gamma(u + 1)/(gamma(v + 1)*gamma(u - v + 1))");
  if (e.is_call("mod")) return with("u - v*floor(u/v)");
  if (e.is_call("heaviside")) return with("(1 + sign(u))/2");
  if (e.is_among("min max")) {
    const Expr others = call(e.name(), Exprs(e.args().begin() + 1, e.args().end()));
    return formula("(u + v + w*abs(u - v))/2", {e[0], others, e.is_call("max") ? 1 : -1});
  }
  const Function* function = find_function(e);
  if (function == nullptr || function->definition.empty() || e.is_among("asinh erfc")) return std::nullopt;
  return with(function->definition);
}

std::optional<Expr> far_form(const Expr& e, const Ball& direction, long length) {
  const Expr& u = e.args().back();
  const FarForms forms(direction.is_real(), length);
  if (e.is_call("hyper") && e[0].size() == 1 && e[1].size() == 1 && direction.is_real() && !direction.may_be_zero()) {
    const Expr& a = e[0][0];
    const Expr& b = e[1][0];
    const int sign = direction.positive() ? 1 : -1;
    if (a.known(kPositive) && (b - a).known(kPositive) && is_modest_order(b))
      return forms.confluent(a, b, sign * u, sign);
  }
  if (e.size() > 2 || (e.size() == 2 && !is_modest_order(e[0]))) return std::nullopt;
  // The sector holds each number whose real part is at least minus half of its imaginary part's size.
  const Ball slant = direction.imaginary_part() / 2;
  if (e.is_among("gamma loggamma digamma") &&
      (direction.positive() || (direction + slant).positive() || (direction - slant).positive()))
    return forms.of_gamma_kind(e, u);
  const Expr& unit = direction.is_real() && direction.positive() ? bounded_real() : bounded_complex();
  if (e.is_call("expint")) return forms.exponential_integral(e[0], u, unit);
  if (e.is_call("uppergamma")) return pow(u, e[0]) * forms.exponential_integral(1 - e[0], u, unit);
  if (e.is_call("lowergamma")) return formula("gamma(u) - uppergamma(u, v)", e.args());
  if (e.is_call("besselk")) return formula("sqrt(pi/2)*u^(-1/2)*exp(-u)", {u}) * forms.bessel_series(e[0], u, unit);
  if (!direction.positive() && !direction.negative()) return std::nullopt;
  const int sign = direction.positive() ? 1 : -1;
  const std::optional<Expr> form = forms.in_half_plane(e, sign * u, sign);
  return form || !direction.is_real() ? form : forms.on_real_line(e, sign * u, sign);
}

std::optional<Expr> singular_form(const Expr& e, const Expr& point, int side, long length) {
  if (e.is_among("gamma digamma") && point.is_integer() && is_modest_order(point))
    return formula(e.is_call("gamma") ? "gamma(u + 1)/u" : "digamma(u + 1) - 1/u", e.args());
  if (e.is_call("loggamma") && point.is_integer() && is_modest_order(point))
    return formula("loggamma(u + 1) - log(u)", e.args());
  if (e.is_call("asin") && abs(point) == 1) return formula("v*(pi/2 - 2*asin(sqrt((1 - v*u)/2)))", {e[0], point});
  if (point == 0) return form_at_zero(e, length);
  return point == 1 ? form_at_one(e, side, length) : std::nullopt;
}

}  // namespace reckon
