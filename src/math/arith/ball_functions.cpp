// Each function of the catalog in Arb, with the branch cut that rigorous quadrature must stay away from.
#include "math/arith/enclose.h"
// After FLINT's own.
#include <acb_elliptic.h>
#include <acb_hypgeom.h>

#include <unordered_map>

namespace reckon {
namespace {

using Args = const std::vector<Ball>&;
using Rule = Ball (*)(Args, bool analytic);

enum class Cut : std::uint8_t {
  none,
  up_to_zero,      // (-inf, 0]
  up_to_one,       // (-inf, 1]
  from_one,        // [1, inf)
  outside_unit,    // (-inf, -1] and [1, inf)
  imaginary_unit,  // The same, on the imaginary axis.
  everywhere,      // No claim of holomorphy is made.
};

struct Entry {
  Rule rule;
  Cut cut = Cut::none;  // In the last argument.
};

bool touches(Cut cut, const Ball& z) {
  if (cut == Cut::imaginary_unit) return touches(Cut::outside_unit, z * enclose(imaginary_unit()));
  if (cut == Cut::none || cut == Cut::everywhere || !z.may_be_real()) return cut == Cut::everywhere;
  if (cut == Cut::up_to_zero || cut == Cut::up_to_one) return !(z - (cut == Cut::up_to_one ? 1 : 0)).positive();
  return !(1 - z).positive() || (cut == Cut::outside_unit && !(1 + z).positive());
}

template <auto Function>
Ball unary(Args a, bool /*analytic*/) {
  return Ball::of(Function, a[0]);
}

template <auto Function>
Ball binary(Args a, bool /*analytic*/) {
  return Ball::of(Function, a[0], a[1]);
}

// Arb's piecewise holomorphic extensions of real functions.
template <auto Function>
Ball real_function(Args a, bool analytic) {
  return analytic || a[0].may_be_real() ? Ball::of(Function, analytic ? a[0] : a[0].real_part(), analytic)
                                        : Ball::unknown();
}

template <auto Function>
Ball fold(Args a, bool analytic) {
  Ball result = a[0];
  for (size_t i = 1; i < a.size(); ++i) result = Ball::of(Function, result, a[i], analytic);
  return result;
}

template <auto Function>
Ball real_valued(const Ball& z) {
  Ball result;
  Function(acb_real_ptr(result), z, precision());
  return result;
}

Ball gamma(const Ball& z) { return Ball::of(acb_gamma, z); }
Ball reciprocal_gamma(const Ball& z) { return Ball::of(acb_rgamma, z); }

Ball modulus(Args a, bool analytic) {
  if (!analytic) return real_valued<acb_abs>(a[0]);
  return Ball::of(acb_real_abs, a[0], 1);
}

Ball cube_root(Args a, bool analytic) {
  if (!analytic && !a[0].may_be_real()) return Ball::unknown();
  const Ball third = Ball(1) / 3;
  if (a[0].positive() || a[0].negative()) {
    const Ball sign = a[0].positive() ? 1 : -1;
    return sign * Ball::of(acb_pow, sign * a[0], third);
  }
  if (analytic) return Ball::unknown();
  if (acb_is_zero(a[0]) != 0) return 0;
  return Ball(0).widened(Ball::power_of_two(static_cast<long>(std::clamp(a[0].log_size() / 3 + 2, -1e15, 1e15))));
}

Ball fibonacci(Args a, bool /*analytic*/) {
  const Ball root = Ball::of(acb_sqrt, Ball(5));
  const Ball growth = Ball::of(acb_pow, (1 + root) / 2, a[0]);
  return (growth - Ball::of(acb_cos_pi, a[0]) / growth) / root;
}

Ball binomial(Args a, bool /*analytic*/) {
  if (acb_is_int(a[1]) != 0 && !a[1].negative() && a[0].negative()) {
    return Ball::of(acb_cos_pi, a[1]) * Ball::of(acb_rising, -a[0], a[1]) * reciprocal_gamma(a[1] + 1);
  }
  return gamma(a[0] + 1) * reciprocal_gamma(a[1] + 1) * reciprocal_gamma(a[0] - a[1] + 1);
}

Ball lambert(Args a, bool analytic) {
  if (a.size() == 2 && acb_is_int(a[1]) == 0) return Ball::unknown();
  if (analytic && (a.size() == 2 || touches(Cut::up_to_zero, a[0] + Ball::of(acb_exp, Ball(-1)))))
    return Ball::unknown();
  return Ball::of(acb_lambertw, a[0], Fmpz(a.size() == 2 ? a[1].to_rational().get_num() : 0), 0);
}

template <bool Second>
Ball airy(Args a, bool /*analytic*/) {
  Ball value;
  acb_hypgeom_airy(Second ? nullptr : acb_ptr(value), nullptr, Second ? acb_ptr(value) : nullptr, nullptr, a[0],
                   precision());
  return value;
}

template <bool Cosine>
Ball fresnel(Args a, bool /*analytic*/) {
  Ball value;
  acb_hypgeom_fresnel(Cosine ? nullptr : acb_ptr(value), Cosine ? acb_ptr(value) : nullptr, a[0], 1, precision());
  return value;
}

template <auto Function>
Ball bessel(Args a, bool analytic) {
  if (analytic && acb_is_int(a[0]) == 0 && touches(Cut::up_to_zero, a[1])) return Ball::unknown();
  return Ball::of(Function, a[0], a[1]);
}

const std::unordered_map<std::string_view, Entry>& entries() {
  static const std::unordered_map<std::string_view, Entry> table = {
      {"sin", {unary<acb_sin>}},
      {"cos", {unary<acb_cos>}},
      {"tan", {unary<acb_tan>}},
      {"cot", {unary<acb_cot>}},
      {"sec", {unary<acb_sec>}},
      {"csc", {unary<acb_csc>}},
      {"sinh", {unary<acb_sinh>}},
      {"cosh", {unary<acb_cosh>}},
      {"tanh", {unary<acb_tanh>}},
      {"coth", {unary<acb_coth>}},
      {"sech", {unary<acb_sech>}},
      {"csch", {unary<acb_csch>}},
      {"log", {unary<acb_log>, Cut::up_to_zero}},
      {"asin", {unary<acb_asin>, Cut::outside_unit}},
      {"acos", {unary<acb_acos>, Cut::outside_unit}},
      {"atan", {unary<acb_atan>, Cut::imaginary_unit}},
      {"asinh", {unary<acb_asinh>, Cut::imaginary_unit}},
      {"acosh", {unary<acb_acosh>, Cut::up_to_one}},
      {"atanh", {unary<acb_atanh>, Cut::outside_unit}},
      {"abs", {modulus}},
      {"cbrt", {cube_root}},
      {"sign",
       {[](Args a, bool analytic) { return analytic ? Ball::of(acb_real_sgn, a[0], 1) : Ball::of(acb_sgn, a[0]); }}},
      {"floor", {real_function<acb_real_floor>}},
      {"ceil", {real_function<acb_real_ceil>}},
      {"heaviside", {real_function<acb_real_heaviside>}},
      {"min", {fold<acb_real_min>}},
      {"max", {fold<acb_real_max>}},
      {"mod",
       {[](Args a, bool analytic) { return a[0] - a[1] * real_function<acb_real_floor>({a[0] / a[1]}, analytic); }}},
      {"re", {[](Args a, bool) { return a[0].real_part(); }, Cut::everywhere}},
      {"im", {[](Args a, bool) { return a[0].imaginary_part(); }, Cut::everywhere}},
      {"conj",
       {[](Args a, bool) { return a[0].real_part() - a[0].imaginary_part() * enclose(imaginary_unit()); },
        Cut::everywhere}},
      {"arg", {[](Args a, bool) { return real_valued<acb_arg>(a[0]); }, Cut::everywhere}},
      {"atan2",
       {[](Args a, bool) {
          return a[0].is_real() && a[1].is_real() ? real_valued<acb_arg>(a[1] + a[0] * enclose(imaginary_unit()))
                                                  : Ball::unknown();
        },
        Cut::everywhere}},
      {"gamma", {unary<acb_gamma>}},
      {"factorial", {[](Args a, bool) { return gamma(a[0] + 1); }}},
      {"binomial", {binomial}},
      {"beta", {[](Args a, bool) { return gamma(a[0]) * gamma(a[1]) * reciprocal_gamma(a[0] + a[1]); }}},
      {"harmonic", {[](Args a, bool) { return Ball::of(acb_digamma, a[0] + 1) - Ball::of(acb_digamma, Ball(1)); }}},
      {"fibonacci", {fibonacci}},
      {"loggamma", {unary<acb_lgamma>, Cut::up_to_zero}},
      {"digamma", {unary<acb_digamma>}},
      {"polygamma", {binary<acb_polygamma>, Cut::up_to_zero}},
      {"uppergamma", {[](Args a, bool) { return Ball::of(acb_hypgeom_gamma_upper, a[0], a[1], 0); }, Cut::up_to_zero}},
      {"lowergamma", {[](Args a, bool) { return Ball::of(acb_hypgeom_gamma_lower, a[0], a[1], 0); }, Cut::up_to_zero}},
      {"betainc",
       {[](Args a, bool) { return Ball::of(acb_hypgeom_beta_lower, a[0], a[1], a[2], 1); }, Cut::everywhere}},
      {"zeta", {[](Args a, bool analytic) {
         if (a.size() == 1) return Ball::of(acb_zeta, a[0]);
         return analytic && touches(Cut::up_to_zero, a[1]) ? Ball::unknown() : Ball::of(acb_hurwitz_zeta, a[0], a[1]);
       }}},
      {"polylog",
       {[](Args a, bool) {
          return acb_equal_si(a[0], 2) != 0 ? Ball::of(acb_hypgeom_dilog, a[1]) : Ball::of(acb_polylog, a[0], a[1]);
        },
        Cut::from_one}},
      {"erf", {unary<acb_hypgeom_erf>}},
      {"erfc", {unary<acb_hypgeom_erfc>}},
      {"erfi", {unary<acb_hypgeom_erfi>}},
      {"Ei", {unary<acb_hypgeom_ei>, Cut::up_to_zero}},
      {"expint", {binary<acb_hypgeom_expint>, Cut::up_to_zero}},
      {"li", {[](Args a, bool) { return Ball::of(acb_hypgeom_li, a[0], 0); }, Cut::up_to_one}},
      {"Si", {unary<acb_hypgeom_si>}},
      {"Ci", {unary<acb_hypgeom_ci>, Cut::up_to_zero}},
      {"Shi", {unary<acb_hypgeom_shi>}},
      {"Chi", {unary<acb_hypgeom_chi>, Cut::up_to_zero}},
      {"fresnels", {fresnel<false>}},
      {"fresnelc", {fresnel<true>}},
      {"lambertw", {lambert}},
      {"besselj", {bessel<acb_hypgeom_bessel_j>}},
      {"besseli", {bessel<acb_hypgeom_bessel_i>}},
      {"bessely", {binary<acb_hypgeom_bessel_y>, Cut::up_to_zero}},
      {"besselk", {binary<acb_hypgeom_bessel_k>, Cut::up_to_zero}},
      {"airyai", {airy<false>}},
      {"airybi", {airy<true>}},
      {"elliptic_k", {unary<acb_elliptic_k>, Cut::from_one}},
      {"elliptic_e",
       {[](Args a, bool) {
          return a.size() == 1 ? Ball::of(acb_elliptic_e, a[0]) : Ball::of(acb_elliptic_e_inc, a[0], a[1], 0);
        },
        Cut::everywhere}},
      {"elliptic_f", {[](Args a, bool) { return Ball::of(acb_elliptic_f, a[0], a[1], 0); }, Cut::everywhere}},
      {"elliptic_pi",
       {[](Args a, bool) {
          return a.size() == 2 ? Ball::of(acb_elliptic_pi, a[0], a[1])
                               : Ball::of(acb_elliptic_pi_inc, a[0], a[1], a[2], 0);
        },
        Cut::everywhere}},
  };
  return table;
}

}  // namespace

Ball enclose_function(const std::string& name, const std::vector<Ball>& args, bool analytic) {
  static const std::map<std::string, std::string> of_reciprocal = {
      {"acot", "atan"}, {"asec", "acos"}, {"acsc", "asin"}, {"acoth", "atanh"}, {"asech", "acosh"}, {"acsch", "asinh"}};
  if (name == "log" && args.size() == 2)
    return enclose_function(name, {args[0]}, analytic) / enclose_function(name, {args[1]}, analytic);
  const auto found = entries().find(name);
  if (found == entries().end()) {
    const auto base = of_reciprocal.find(name);
    return base == of_reciprocal.end() ? Ball::unknown() : enclose_function(base->second, {1 / args[0]}, analytic);
  }
  if (analytic && touches(found->second.cut, args.back())) return Ball::unknown();
  return found->second.rule(args, analytic);
}

}  // namespace reckon
