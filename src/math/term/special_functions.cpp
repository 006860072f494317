// The records of the gamma and zeta families, integrals, Bessel functions, and the forms that only hold other terms.
#include "math/term/function_parts.h"

#include <acb_hypgeom.h>

namespace reckon {
namespace {

bool are_all(const Exprs& args, Facts wanted) { return (as_all_arguments(args) & wanted) == wanted; }
Facts positive_if_positive(const Exprs& args) { return are_all(args, kPositive) ? kPositive : kReal; }
Facts facts_of_zeta(const Exprs& args) { return args.size() == 1 || args[1].known(kPositive) ? kReal : 0; }
Facts whole_if_whole(const Exprs& args) { return as_all_arguments(args) & kInteger; }
Facts facts_of_factorial(const Exprs& args) {
  return are_all(args, kNonnegative) ? kPositive | whole_if_whole(args) : kReal | kNonzero;
}

Ball ball_gamma(const Ball& z) { return Ball::of(acb_gamma, z); }

Ball reciprocal_gamma(const Ball& z) { return Ball::of(acb_rgamma, z); }

Ball ball_fibonacci(Balls a, bool /*analytic*/) {
  const Ball root = Ball::of(acb_sqrt, Ball(5));
  const Ball growth = Ball::of(acb_pow, (1 + root) / 2, a[0]);
  return (growth - Ball::of(acb_cos_pi, a[0]) / growth) / root;
}

// Of a high order s, in the unit disc, the terms after the n-th add up to less than |z|*n^(1 - s). Arb would go by way
// of Hurwitz's zeta, whose time grows with the order.
Ball ball_polylog(Balls a, bool /*analytic*/) {
  constexpr long kBitsOfLastIndex = 10;  // A thousand terms are still quick.
  const Ball& s = a[0];
  const Ball& z = a[1];
  if (acb_equal_si(s, 2) != 0) return Ball::of(acb_hypgeom_dilog, z);
  const long least_order = precision() / kBitsOfLastIndex + 2;
  if (!s.finite() || !(s - least_order).positive() ||
      !(z.real_part() * z.real_part() + z.imaginary_part() * z.imaginary_part() - 1).negative())
    return Ball::of(acb_polylog, s, z);
  Ball sum = z;
  Ball power = z;
  for (long n = 2;; ++n) {
    const Ball weight = Ball::of(acb_pow, Ball(n), -s);
    power = power * z;
    sum = sum + power * weight;
    const Ball rest = weight * Ball(n);
    if (rest.log_size() < -static_cast<double>(precision()) || n >> kBitsOfLastIndex != 0) return sum.widened(z * rest);
  }
}

Ball ball_binomial(Balls a, bool /*analytic*/) {
  if (acb_is_int(a[1]) != 0 && !a[1].negative() && a[0].negative()) {
    return Ball::of(acb_cos_pi, a[1]) * Ball::of(acb_rising, -a[0], a[1]) * reciprocal_gamma(a[1] + 1);
  }
  return ball_gamma(a[0] + 1) * reciprocal_gamma(a[1] + 1) * reciprocal_gamma(a[0] - a[1] + 1);
}

Ball lambert(Balls a, bool analytic) {
  if (a.size() == 2 && acb_is_int(a[1]) == 0) return Ball::unknown();
  if (analytic && (a.size() == 2 || touches(Cut::up_to_zero, a[0] + Ball::of(acb_exp, Ball(-1)))))
    return Ball::unknown();
  return Ball::of(acb_lambertw, a[0], Fmpz(a.size() == 2 ? a[1].to_rational().get_num() : 0), 0);
}

template <bool Second>
Ball airy(Balls a, bool /*analytic*/) {
  Ball value;
  acb_hypgeom_airy(Second ? nullptr : acb_ptr(value), nullptr, Second ? acb_ptr(value) : nullptr, nullptr, a[0],
                   precision());
  return value;
}

template <bool Cosine>
Ball fresnel(Balls a, bool /*analytic*/) {
  Ball value;
  acb_hypgeom_fresnel(Cosine ? nullptr : acb_ptr(value), Cosine ? acb_ptr(value) : nullptr, a[0], 1, precision());
  return value;
}

template <auto Function>
Ball ball_bessel(Balls a, bool analytic) {
  if (analytic && acb_is_int(a[0]) == 0 && touches(Cut::up_to_zero, a[1])) return Ball::unknown();
  return Ball::of(Function, a[0], a[1]);
}

}  // namespace

std::vector<Function> special_functions() {
  return {
      {.name = "factorial",
       .values = "inf: inf",
       .exact = special_value,
       .derivatives = "factorial(u)*digamma(u + 1)",
       .definition = "gamma(u + 1)",
       .facts = facts_of_factorial,
       .ball = [](Balls a, bool) { return ball_gamma(a[0] + 1); },
       .giac = "factorial"},
      {.name = "binomial",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives =
           "binomial(u, v)*(digamma(u + 1) - digamma(u - v + 1)); binomial(u, v)*(digamma(u - v + 1) - digamma(v + 1))",
       .facts = whole_if_whole,
       .ball = ball_binomial,
       .latex = R"(\binom{#1}{#2})",
       .giac = "comb"},
      {.name = "harmonic",
       .values = "inf: inf",
       .exact = special_value,
       .derivatives = "polygamma(1, u + 1)",
       .definition = "digamma(u + 1) + euler_gamma",
       .facts = always<kReal>,
       .ball = [](Balls a, bool) { return Ball::of(acb_digamma, a[0] + 1) - Ball::of(acb_digamma, Ball(1)); },
       .latex = "H_{#1}"},
      {.name = "fibonacci",
       .exact = special_value,
       .definition = "(((1 + sqrt(5))/2)^u - cos(pi*u)*((1 + sqrt(5))/2)^(-u))/sqrt(5)",
       .facts = whole_if_whole,
       .ball = ball_fibonacci,
       .latex = "F_{#1}"},
      {.name = "gamma",
       .values = "inf: inf",
       .exact = special_value,
       .derivatives = "gamma(u)*digamma(u)",
       .facts = positive_if_positive,
       .ball = unary<acb_gamma>,
       .latex = R"(\Gamma\left(@\right))",
       .giac = "Gamma",
       .in_calcium = true},
      {.name = "loggamma",
       .values = "0: pole; 1: 0; 2: 0; inf: inf",
       .exact = special_value,
       .derivatives = "digamma(u)",
       .critical = "[u]",
       .facts = real_if_nonnegative,
       .ball = unary<acb_lgamma>,
       .cut = Cut::up_to_zero,
       .giac = "lgamma"},
      {.name = "digamma",
       .values = "inf: inf",
       .exact = special_value,
       .derivatives = "polygamma(1, u)",
       .facts = always<kReal>,
       .ball = unary<acb_digamma>,
       .latex = R"(\psi\left(@\right))",
       .giac = "Psi"},
      {.name = "polygamma",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; polygamma(u + 1, v)",
       .ball = binary<acb_polygamma>,
       .cut = Cut::up_to_zero,
       .latex = R"(\psi^{(#1)}\left(#2\right))"},
      {.name = "beta",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "beta(u, v)*(digamma(u) - digamma(u + v)); beta(u, v)*(digamma(v) - digamma(u + v))",
       .facts = positive_if_positive,
       .ball = [](Balls a, bool) { return ball_gamma(a[0]) * ball_gamma(a[1]) * reciprocal_gamma(a[0] + a[1]); },
       .giac = "Beta"},
      {.name = "uppergamma",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; -v^(u - 1)*exp(-v)",
       .critical = "[u]",
       .ball = [](Balls a, bool) { return Ball::of(acb_hypgeom_gamma_upper, a[0], a[1], 0); },
       .cut = Cut::up_to_zero,
       .latex = R"(\Gamma\left(@\right))"},
      {.name = "lowergamma",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; v^(u - 1)*exp(-v)",
       .ball = [](Balls a, bool) { return Ball::of(acb_hypgeom_gamma_lower, a[0], a[1], 0); },
       .cut = Cut::up_to_zero},
      {.name = "zeta",
       .most = 2,
       .values = "1: pole; inf: 1",
       .exact = special_value,
       .derivatives = "?; -u*zeta(u + 1, v)",
       .critical = "[u - 1]",
       .facts = facts_of_zeta,
       .ball =
           [](Balls a, bool analytic) {
             if (a.size() == 1) return Ball::of(acb_zeta, a[0]);
             return analytic && touches(Cut::up_to_zero, a[1]) ? Ball::unknown()
                                                               : Ball::of(acb_hurwitz_zeta, a[0], a[1]);
           },
       .latex = R"(\zeta\left(@\right))",
       .giac = "Zeta"},
      {.name = "polylog",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; polylog(u - 1, v)/v",
       .critical = "[u - 1]",
       .ball = ball_polylog,
       .cut = Cut::from_one,
       .latex = R"(\operatorname{Li}_{#1}\left(#2\right))"},
      {.name = "erf",
       .parity = Parity::odd,
       .values = "0: 0; inf: 1",
       .exact = special_value,
       .derivatives = "2*exp(-u^2)/sqrt(pi)",
       .facts = real_with_sign,
       .ball = unary<acb_hypgeom_erf>,
       .giac = "erf",
       .in_calcium = true},
      {.name = "erfc",
       .values = "0: 1; inf: 0; -inf: 2",
       .derivatives = "-2*exp(-u^2)/sqrt(pi)",
       .definition = "1 - erf(u)",
       .facts = always<kPositive>,
       .ball = unary<acb_hypgeom_erfc>,
       .giac = "erfc",
       .in_calcium = true},
      {.name = "erfi",
       .parity = Parity::odd,
       .values = "0: 0; inf: inf",
       .exact = special_value,
       .derivatives = "2*exp(u^2)/sqrt(pi)",
       .facts = real_with_sign,
       .ball = unary<acb_hypgeom_erfi>,
       .in_calcium = true},
      {.name = "Ei",
       .values = "0: pole; inf: inf; -inf: 0",
       .derivatives = "exp(u)/u",
       .critical = "[u]",
       .facts = always<kReal>,
       .ball = unary<acb_hypgeom_ei>,
       .cut = Cut::up_to_zero,
       .giac = "Ei"},
      {.name = "expint",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; -expint(u - 1, v)",
       .critical = "[u]",
       .ball = binary<acb_hypgeom_expint>,
       .cut = Cut::up_to_zero},
      {.name = "li",
       .values = "0: 0; 1: pole; inf: inf",
       .derivatives = "1/log(u)",
       .definition = "Ei(log(u))",
       .critical = "[u - 1]",
       .ball = [](Balls a, bool) { return Ball::of(acb_hypgeom_li, a[0], 0); },
       .cut = Cut::up_to_one},
      {.name = "Si",
       .parity = Parity::odd,
       .values = "0: 0; inf: pi/2",
       .derivatives = "sin(u)/u",
       .facts = real_with_sign,
       .ball = unary<acb_hypgeom_si>,
       .giac = "Si"},
      {.name = "Ci",
       .values = "0: pole; inf: 0",
       .derivatives = "cos(u)/u",
       .critical = "[u]",
       .facts = real_if_nonnegative,
       .ball = unary<acb_hypgeom_ci>,
       .cut = Cut::up_to_zero,
       .giac = "Ci"},
      {.name = "Shi",
       .parity = Parity::odd,
       .values = "0: 0; inf: inf",
       .derivatives = "sinh(u)/u",
       .facts = real_with_sign,
       .ball = unary<acb_hypgeom_shi>},
      {.name = "Chi",
       .values = "0: pole; inf: inf",
       .derivatives = "cosh(u)/u",
       .critical = "[u]",
       .facts = real_if_nonnegative,
       .ball = unary<acb_hypgeom_chi>,
       .cut = Cut::up_to_zero},
      {.name = "fresnels",
       .parity = Parity::odd,
       .values = "0: 0; inf: 1/2",
       .derivatives = "sin(pi*u^2/2)",
       .facts = always<kReal>,
       .ball = fresnel<false>},
      {.name = "fresnelc",
       .parity = Parity::odd,
       .values = "0: 0; inf: 1/2",
       .derivatives = "cos(pi*u^2/2)",
       .facts = always<kReal>,
       .ball = fresnel<true>},
      {.name = "lambertw",
       .most = 2,
       .values = "0: 0; e: 1; -1/e: -1; inf: inf",
       .exact = special_value,
       .derivatives = "exp(-lambertw(u))/(1 + lambertw(u))",
       .derivatives_of_two = "exp(-lambertw(u, v))/(1 + lambertw(u, v))",
       .inverses = "[u*exp(u)]",
       .critical = "[u + 1/e]",
       .facts = real_if_nonnegative,
       .ball = lambert,
       .giac = "LambertW"},
      {.name = "besselj",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; (besselj(u - 1, v) - besselj(u + 1, v))/2",
       .ball = ball_bessel<acb_hypgeom_bessel_j>,
       .latex = R"(J_{#1}\left(#2\right))"},
      {.name = "bessely",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; (bessely(u - 1, v) - bessely(u + 1, v))/2",
       .critical = "[u]",
       .ball = binary<acb_hypgeom_bessel_y>,
       .cut = Cut::up_to_zero,
       .latex = R"(Y_{#1}\left(#2\right))"},
      {.name = "besseli",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; (besseli(u - 1, v) + besseli(u + 1, v))/2",
       .ball = ball_bessel<acb_hypgeom_bessel_i>,
       .latex = R"(I_{#1}\left(#2\right))"},
      {.name = "besselk",
       .least = 2,
       .most = 2,
       .exact = special_value,
       .derivatives = "?; -(besselk(u - 1, v) + besselk(u + 1, v))/2",
       .critical = "[u]",
       .ball = binary<acb_hypgeom_bessel_k>,
       .cut = Cut::up_to_zero,
       .latex = R"(K_{#1}\left(#2\right))"},
      {.name = "airyai",
       .values = "0: 1/(3^(2/3)*gamma(2/3)); inf: 0; -inf: 0",
       .derivatives =
           "u^2*hyper([], [5/3], u^3/9)/(2*3^(2/3)*gamma(2/3)) - hyper([], [1/3], u^3/9)/(3^(1/3)*gamma(1/3))",
       .facts = always<kReal>,
       .ball = airy<false>,
       .giac = "Airy_Ai"},
      {.name = "airybi",
       .values = "0: 1/(3^(1/6)*gamma(2/3)); inf: inf; -inf: 0",
       .derivatives = "u^2*hyper([], [5/3], u^3/9)/(2*3^(1/6)*gamma(2/3)) + 3^(1/6)*hyper([], [1/3], u^3/9)/gamma(1/3)",
       .facts = always<kReal>,
       .ball = airy<true>,
       .giac = "Airy_Bi"},
      {.name = "hyper", .least = 3, .most = 3, .exact = special_value, .critical = "[u - 1]"},
      {.name = "piecewise", .most = kAnyNumber, .exact = elementary_value},
      {.name = "O"},
      {.name = "root_of", .least = 2, .most = 2},
  };
}

}  // namespace reckon
