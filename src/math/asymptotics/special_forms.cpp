// Each form is an identity that holds close enough to the place: a reflection, or a factor of known growth times a
// formal series. Where no such series is at hand, the rest is a blur of the right size.
#include "math/asymptotics/special_forms.h"

#include "math/asymptotics/formal_series.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kTermsOfZeta = 8;         // Of its Dirichlet series. A limit that needs more is declined.
constexpr long kHighestWholeOrder = 60;  // A form has a term, or takes a derivative, for each unit of the order.

class SpecialForms {
 public:
  SpecialForms(const Expr& function, const Destination& to, Branch& branch, Oscillations& oscillations)
      : f_(function),
        u_(function.args().back()),
        a_(function[0]),
        to_(to),
        branch_(branch),
        oscillations_(oscillations) {}

  std::optional<Expr> find() {
    if (f_.is_among("gamma loggamma digamma polygamma")) return of_gamma();
    if (f_.is_among("erf erfc erfi Ei Si Ci Shi Chi fresnels fresnelc"))
      return to_.is_far ? of_far_integral() : of_near_integral();
    if (f_.is_among("uppergamma lowergamma expint")) return of_incomplete_gamma();
    if (f_.is_among("besselj bessely besseli besselk")) return to_.is_far ? of_far_bessel() : of_near_bessel();
    if (f_.is_among("airyai airybi")) return of_airy();
    if (f_.is_among("atan asin")) return of_inverse_wave();
    if (f_.is_call("zeta")) return of_zeta();
    if (f_.is_call("polylog")) return of_polylog();
    if (f_.size() == 1 && f_.is_call("lambertw")) return of_lambert();
    if (f_.size() == 1 && f_.is_among("elliptic_k elliptic_e")) return of_elliptic();
    return std::nullopt;
  }

 private:
  // In the formulas, u is the last argument and v the first. The extra values are w and p.
  Expr in(std::string_view text, const Expr& w = 0, const Expr& p = 0) const { return formula(text, {u_, a_, w, p}); }
  bool is_at(const Expr& point) { return !to_.is_far && branch_.is_zero(to_.place - point); }
  int heading() { return branch_.sign(branch_.parts(to_.place).first); }  // Right or left.
  bool is_far_out(int side) { return to_.is_far && to_.is_real && heading() == side; }
  bool is_far_off_the_cut() {
    return to_.is_far && (heading() > 0 || !branch_.is_zero(branch_.parts(to_.place).second));
  }
  bool is_whole(const Expr& c) { return branch_.is_zero(sin(pi() * c)); }
  std::optional<long> small_order() const {
    const std::optional<long> n = a_.small_integer();
    return n && std::abs(*n) <= kHighestWholeOrder ? n : std::nullopt;
  }

  Expr far_hurwitz(const Expr& s) const { return pow(u_, 1 - s) * formal_series("hurwitz", s, 1 / u_); }

  std::optional<Expr> of_gamma() {
    if (is_far_off_the_cut()) {
      if (f_.is_call("digamma")) return log(u_) + formal_series("digamma", 0, 1 / u_);
      if (f_.is_call("polygamma"))
        return a_.known(kInteger | kPositive) ? std::optional(in("(-1)^(v + 1)*factorial(v)*w", far_hurwitz(a_ + 1)))
                                              : std::nullopt;
      const Expr rest = formal_series("loggamma", 0, 1 / u_);
      return in(
          f_.is_call("gamma") ? "sqrt(2*pi)*exp((u - 1/2)*log(u) - u + w)" : "(u - 1/2)*log(u) - u + log(2*pi)/2 + w",
          rest);
    }
    if (f_.is_call("loggamma")) return is_at(0) ? std::optional(in("loggamma(u + 1) - log(u)")) : std::nullopt;
    if (heading() > 0) return std::nullopt;
    if (f_.is_call("gamma")) return in("pi/(sin(pi*u)*gamma(1 - u))");
    const std::optional<long> order = f_.is_call("digamma") ? 0 : small_order();
    if (!order || *order < 0) return std::nullopt;
    const Expr z = fresh_symbol(0);
    return substitute(derivative(formula("digamma(1 - u) - pi*cot(pi*u)", {z}), z, *order), z, u_);
  }

  std::optional<Expr> of_zeta() {
    if (f_.size() == 2) return is_far_off_the_cut() ? std::optional(far_hurwitz(a_)) : std::nullopt;
    if (is_at(1)) return 1 / (u_ - 1) + formal_series("zeta", 0, u_ - 1);
    if (is_far_out(-1)) return in("(2*pi)^u*sin(pi*u/2)*gamma(1 - u)*zeta(1 - u)/pi");
    if (!is_far_out(1)) return std::nullopt;
    Exprs terms = {oscillations_.blur(true) * pow(kTermsOfZeta + 1, -u_)};
    for (long n = 1; n <= kTermsOfZeta; ++n) terms.push_back(pow(n, -u_));
    return add(terms);
  }

  std::optional<Expr> of_polylog() {
    const std::optional<long> n = small_order();
    if (is_at(1)) {
      const Expr rest = formal_series("polylog", a_, log(u_));
      if (n && *n > 0) return in("log(u)^(v - 1)*(harmonic(v - 1) - log(-log(u)))/factorial(v - 1) + w", rest);
      return n || !is_whole(a_) ? std::optional(in("gamma(1 - v)*(-log(u))^(v - 1) + w", rest)) : std::nullopt;
    }
    // The inversion formula, which holds off the segment from 0 to 1.
    if (!n || *n < 1 || (!to_.is_far && branch_.sign(abs(to_.place) - 1) <= 0)) return std::nullopt;
    Exprs terms = {in("-(-1)^v*polylog(v, 1/u) - log(-u)^v/factorial(v)")};
    for (long k = 2; k <= *n; k += 2)
      terms.push_back(in("2*(2^(1 - w) - 1)*zeta(w)*log(-u)^(v - w)/factorial(v - w)", k));
    return add(terms);
  }

  static Expr far_uppergamma(const Expr& a, const Expr& z) {
    return pow(z, a - 1) * exp(-z) * formal_series("uppergamma", a, 1 / z);
  }

  // The integral of t^(a - 1)*sin(t + shift) from z to infinity.
  static Expr wave_tail(const Expr& a, const Expr& z, const Expr& shift) {
    const Expr s = pow(z, -2);
    return pow(z, a - 1) * (cos(z + shift) * formal_series("waving gamma", a, s) +
                            (1 - a) / z * sin(z + shift) * formal_series("waving gamma", a - 1, s));
  }

  std::optional<Expr> of_far_integral() {
    const Expr half = rational(1, 2);
    const int side = heading();
    const Expr z = side * u_;
    if (f_.is_among("erf erfc") && side != 0) {
      const Expr rest = exp(-z * z) * formal_series("uppergamma", half, pow(z, -2)) / (z * sqrt(pi()));
      return f_.is_call("erf") ? side * (1 - rest) : 1 - side + side * rest;
    }
    if (!to_.is_real) return std::nullopt;
    if (f_.is_call("erfi")) return in("exp(u^2)*w/(u*sqrt(pi))", formal_series("growing gamma", half, pow(u_, -2)));
    if (f_.is_call("Ei"))
      return side < 0 ? -far_uppergamma(0, z) : in("exp(u)*w/u", formal_series("growing gamma", 0, 1 / u_));
    if (f_.is_call("Shi")) return in("(Ei(u) - Ei(-u))/2");
    if (f_.is_call("Si")) return side * (pi() / 2 - wave_tail(0, z, 0));
    const Expr on_the_cut = side < 0 ? pi() * imaginary_unit() : 0;
    if (f_.is_call("Chi")) return in("(Ei(u) + Ei(-u))/2") + on_the_cut;
    if (f_.is_call("Ci")) return on_the_cut - wave_tail(0, z, pi() / 2);
    return side * (half - wave_tail(half, pi() * z * z / 2, f_.is_call("fresnels") ? 0 : pi() / 2) / sqrt(2 * pi()));
  }

  // A logarithm and an entire function.
  std::optional<Expr> of_near_integral() {
    if (f_.is_call("Ei") && to_.is_real && !is_at(0) && heading() < 0) return in("-expint(1, -u)");
    if (!is_at(0) || !f_.is_among("Ei Ci Chi")) return std::nullopt;
    if (f_.is_call("Ei"))
      return in("euler_gamma + log(w) + p", to_.is_real ? abs(u_) : u_, formal_series("lowergamma", 0, -u_));
    return in("euler_gamma + log(u) + w", formal_series("Chi", 0, (f_.is_call("Ci") ? -1 : 1) * u_ * u_));
  }

  std::optional<Expr> of_incomplete_gamma() {
    const Expr a = f_.is_call("expint") ? 1 - a_ : a_;
    const Expr factor = f_.is_call("expint") ? pow(u_, -a) : 1;
    const auto complement = [&](const Expr& part) { return call("gamma", {a}) - part; };
    if (is_far_off_the_cut())
      return f_.is_call("lowergamma") ? complement(far_uppergamma(a, u_)) : factor * far_uppergamma(a, u_);
    if (!is_at(0)) return std::nullopt;
    const Expr lower = pow(u_, a) * formal_series("lowergamma", a, u_);
    const bool is_pole = branch_.sign(branch_.parts(a).first) <= 0 && is_whole(a);
    if (!is_pole) return f_.is_call("lowergamma") ? lower : factor * complement(lower);
    if (!a.is_integer() || f_.is_call("lowergamma")) return std::nullopt;
    return factor * (in("(-1)^w*(digamma(w + 1) - log(u))/factorial(w)", -a) - lower);
  }

  std::optional<Expr> of_far_bessel() {
    if (is_far_out(-1) && f_.is_among("besselj besseli")) return pow(-1, a_) * call(f_.name(), {a_, -u_});
    if (f_.is_call("besselk") && is_far_off_the_cut())
      return in("sqrt(pi/2)*exp(-u)*w/sqrt(u)", formal_series("besselk", a_, 1 / u_));
    if (heading() <= 0) return std::nullopt;
    if (f_.is_call("besseli")) return in("exp(u)*w/(sqrt(2*pi)*sqrt(u))", formal_series("besseli", a_, -1 / u_));
    const Expr angle = in("u - v*pi/2 - pi/4") - (f_.is_call("bessely") ? pi() / 2 : 0);
    const Expr s = -pow(u_, -2);
    return in("sqrt(2/pi)/sqrt(u)") *
           (cos(angle) * formal_series("bessel even", a_, s) - sin(angle) * formal_series("bessel odd", a_, s) / u_);
  }

  // For a whole order.
  Expr of_opposite_order() const {
    return (f_.is_among("besseli besselk") ? 1 : pow(-1, a_)) * call(f_.name(), {-a_, u_});
  }

  std::optional<Expr> of_near_bessel() {
    if (!is_at(0)) return std::nullopt;
    const Expr s = (f_.is_among("besselj bessely") ? -1 : 1) * u_ * u_ / 4;
    if (f_.is_among("besselj besseli")) {
      if (branch_.sign(branch_.parts(a_).first + 1) <= 0 && is_whole(a_)) return of_opposite_order();
      return in("(u/2)^v*w/gamma(v + 1)", formal_series("bessel start", a_, s));
    }
    const bool is_k = f_.is_call("besselk");
    if (!is_whole(a_)) {
      return in(is_k ? "pi*(besseli(-v, u) - besseli(v, u))/(2*sin(pi*v))"
                     : "(besselj(v, u)*cos(pi*v) - besselj(-v, u))/sin(pi*v)");
    }
    const std::optional<long> n = small_order();
    if (!n) return std::nullopt;
    if (*n < 0) return of_opposite_order();
    return in(
        is_k ? "(-1)^(v + 1)*log(u/2)*besseli(v, u) + (u/2)^(-v)*w/2" : "(2*log(u/2)*besselj(v, u) - (u/2)^(-v)*w)/pi",
        formal_series("bessel logarithm", a_, s));
  }

  std::optional<Expr> of_airy() {
    const bool is_first = f_.is_call("airyai");
    if (is_far_out(1)) {
      return in(is_first ? "sqrt(u/3)*besselk(1/3, w)/pi" : "sqrt(u/3)*(besseli(1/3, w) + besseli(-1/3, w))",
                in("2*u^(3/2)/3"));
    }
    if (!is_far_out(-1)) return std::nullopt;
    return in(is_first ? "sqrt(-u)*(besselj(1/3, w) + besselj(-1/3, w))/3"
                       : "sqrt(-u/3)*(besselj(-1/3, w) - besselj(1/3, w))",
              in("2*(-u)^(3/2)/3"));
  }

  std::optional<Expr> of_inverse_wave() {
    if (f_.is_call("atan"))
      return to_.is_far && heading() != 0 ? in("w*pi/2 - atan(1/u)", heading())
                                          : in("i*(log(1 - i*u) - log(1 + i*u))/2");
    if (is_at(1) || is_at(-1)) return in("w*(pi/2 - 2*asin(sqrt((1 - w*u)/2)))", heading());
    if (to_.is_real && (to_.is_far || branch_.sign(heading() * to_.place - 1) > 0))
      return in("w*(pi/2 - i*acosh(w*u))", heading());
    return in("-i*log(i*u + sqrt(1 - u^2))");
  }

  // De Bruijn's series in the first two logarithms, and the series at the branch point.
  std::optional<Expr> of_lambert() {
    if (is_at(-exp(-1)))
      return in("-1 + w - w^2/3 + 11*w^3/72 + p*w^4", in("sqrt(2*(e*u + 1))"), oscillations_.blur(false));
    if (!is_far_out(1)) return std::nullopt;
    return formula("u - v + v/u + v*(v - 2)/(2*u^2) + w*v^3/u^3", {log(u_), log(log(u_)), oscillations_.blur(true)});
  }

  std::optional<Expr> of_elliptic() {
    if (is_far_out(-1))
      return in(f_.is_call("elliptic_k") ? "elliptic_k(u/(u - 1))/sqrt(1 - u)" : "elliptic_e(u/(u - 1))*sqrt(1 - u)");
    if (!is_at(1)) return std::nullopt;
    return in(
        f_.is_call("elliptic_k") ? "w + (w - 1)*(1 - u)/4 + p*w*(1 - u)^2" : "1 + (w - 1/2)*(1 - u)/2 + p*w*(1 - u)^2",
        in("log(4) - log(1 - u)/2"), oscillations_.blur(to_.is_real));
  }

  const Expr& f_;
  const Expr& u_;
  const Expr& a_;
  const Destination& to_;
  Branch& branch_;
  Oscillations& oscillations_;
};

}  // namespace

std::optional<Expr> special_form(const Expr& function, const Destination& to, Branch& branch,
                                 Oscillations& oscillations) {
  return SpecialForms(function, to, branch, oscillations).find();
}

}  // namespace reckon
