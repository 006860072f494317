// By Ramanujan's master theorem, the sum of c(k)*(-x)^k/k! has the transform gamma(s)*c(-s). That gives each function
// with one Taylor series, products of Bessel's functions included. One with two series, such as K, has the product that
// shows both families of poles. An antiderivative has -F(s + 1)/s, with the pole on the side of the end where it has a
// limit other than 0. A factor cos(pi*y) beside gamma(y) changes the sign of every second term of the series.
#include "math/areas/mellin/pairs.h"

#include "math/arith/polynomial.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr MellinPair::Sort kTermwise = MellinPair::Sort::series;

constexpr std::array kMellinPairs = std::to_array<MellinPair>({
    {"exp(-u)", "gamma(u)"},
    {"(1 + u)^v", "gamma(u)*gamma(-v - u)/gamma(-v)"},
    {"(1 - u)^v", "gamma(u)*gamma(v + 1)/gamma(u + v + 1)", "", MellinPair::Sort::cut_off},
    {"sin(u)", "gamma(u)*sin(pi*u/2)"},
    {"cos(u)", "gamma(u)*cos(pi*u/2)"},
    {"log(1 + u)", "gamma(1 + u)*gamma(-u)", "-u"},
    {"atan(u)", "gamma((1 + u)/2)*gamma((1 - u)/2)/2", "-u"},
    {"acot(u)", "gamma((1 + u)/2)*gamma((1 - u)/2)/2", "u"},
    {"asinh(u)", "gamma((1 + u)/2)*gamma(-u/2)/(2*sqrt(pi))", "-u"},
    {"erfc(u)", "gamma((u + 1)/2)/sqrt(pi)", "u"},
    {"erf(u)", "gamma((u + 1)/2)/sqrt(pi)", "-u"},
    {"Ei(-u)", "-gamma(u)", "u"},
    {"Si(u)", "gamma(u)*sin(pi*u/2)", "-u"},
    {"Ci(u)", "-gamma(u)*cos(pi*u/2)", "u"},
    {"fresnels(u)", "(2/pi)^((u + 1)/2)*gamma((u + 1)/2)*sin(pi*(u + 1)/4)/2", "-u"},
    {"fresnelc(u)", "(2/pi)^((u + 1)/2)*gamma((u + 1)/2)*cos(pi*(u + 1)/4)/2", "-u"},
    {"uppergamma(v, u)", "gamma(u + v)", "u"},
    {"lowergamma(v, u)", "gamma(u + v)", "-u"},
    {"expint(v, u)", "gamma(u)", "u + v - 1"},
    {"besselj(v, u)", "2^(u - 1)*gamma((v + u)/2)/gamma((v - u)/2 + 1)"},
    {"besselk(v, u)", "2^(u - 2)*gamma((u + v)/2)*gamma((u - v)/2)"},
    {"bessely(v, u)", "-2^(u - 1)*gamma((u + v)/2)*gamma((u - v)/2)*cos(pi*(u - v)/2)/pi"},
    {"airyai(u)", "gamma(u)/(3^((u + 2)/3)*gamma((u + 2)/3))"},
    {"airyai(-u)", "2*cos(pi*(u - 1)/3)*gamma(u)/(3^((u + 2)/3)*gamma((u + 2)/3))"},
    {"elliptic_k(-u)", "gamma(u)*gamma(1/2 - u)^2/(2*gamma(1 - u))"},
    {"elliptic_e(-u)", "-gamma(u)*gamma(-1/2 - u)*gamma(1/2 - u)/(4*gamma(1 - u))"},

    {"exp(u^2)*erfc(u)", "gamma(u/2)*gamma((1 + u)/2)*gamma((1 - u)/2)/(2*pi)"},
    {"exp(-u^2)*erfi(u)", "gamma((1 + u)/2)*gamma((1 - u)/2)/(2*gamma(1 - u/2))"},
    {"exp(u)*Ei(-u)", "-gamma(u)^2*gamma(1 - u)"},
    {"exp(-u)*Ei(u)", "-gamma(u)^2*gamma(1 - u)*cos(pi*u)"},
    {"exp(u)*uppergamma(v, u)", "gamma(u)*gamma(u + v)*gamma(1 - v - u)/gamma(1 - v)"},
    {"exp(u)*expint(v, u)", "gamma(u)*gamma(u + v - 1)*gamma(1 - u)/gamma(v)"},
    {"exp(-u)*besseli(v, u)", "gamma(u + v)*gamma(1/2 - u)/(2^u*sqrt(pi)*gamma(1 + v - u))"},
    {"exp(-u)*besselk(v, u)", "sqrt(pi)*gamma(u + v)*gamma(u - v)/(2^u*gamma(u + 1/2))"},
    {"exp(u)*besselk(v, u)", "cos(pi*v)*gamma(u + v)*gamma(u - v)*gamma(1/2 - u)/(2^u*sqrt(pi))"},
    {"(u + sqrt(1 + u^2))^v", "-v*gamma(u)*gamma((-v - u)/2)/(2^(u + 1)*gamma(1 + (u - v)/2))"},
    {"(u + sqrt(1 + u^2))^v/sqrt(1 + u^2)", "gamma(u)*gamma((1 - v - u)/2)/(2^u*gamma((1 + u - v)/2))"},
    {"sin(u)*besselj(v, u)", "2^(v - 1)*gamma(1/2 - u)*gamma((1 + v + u)/2)/(gamma(1 + v - u)*gamma(1 - (v + u)/2))"},
    {"cos(u)*besselj(v, u)", "2^(v - 1)*gamma(1/2 - u)*gamma((v + u)/2)/(gamma(1 + v - u)*gamma((1 - v - u)/2))"},
    {"besselj(v, u)*besselj(w, u)",
     "2^(u - 1)*gamma(1 - u)*gamma((u + v + w)/2)/"
     "(gamma(1 + (v - w - u)/2)*gamma(1 + (w - v - u)/2)*gamma(1 + (v + w - u)/2))"},
    {"besseli(v, u)*besselk(w, u)",
     "2^(u - 2)*gamma(1 - u)*gamma((u + v + w)/2)*gamma((u + v - w)/2)/"
     "(gamma(1 + (v + w - u)/2)*gamma(1 + (v - w - u)/2))"},
    {"besselk(v, u)*besselk(w, u)",
     "2^(u - 3)*gamma((u + v + w)/2)*gamma((u + v - w)/2)*gamma((u - v + w)/2)*gamma((u - v - w)/2)/gamma(u)"},
    {"besselj(v, u)*bessely(v, u)", "-gamma(u/2)*gamma(u/2 + v)/(2*sqrt(pi)*gamma((1 + u)/2)*gamma(1 + v - u/2))"},
    {"besselj(v, u)*besselk(v, u)", "2^(u - 3)*gamma(u/2)*gamma((u + 2*v)/4)/gamma(1 + (2*v - u)/4)"},

    // These are met as results. The third is Struve's function less Y.
    {"sin(u)*Ci(u) + cos(u)*(pi/2 - Si(u))", "gamma(u)*gamma((1 + u)/2)*gamma((1 - u)/2)/2"},
    {"exp(-u)*Ei(u) - exp(u)*Ei(-u)", "gamma(u)*gamma((1 + u)/2)*gamma((1 - u)/2)*sin(pi*u/2)"},
    {"u^(v + 1)*hyper([1], [3/2, v + 3/2], -u^2/4)/(2^v*sqrt(pi)*gamma(v + 3/2)) - bessely(v, u)",
     "2^(u - 1)*cos(pi*v)*gamma((u + v)/2)*gamma((u - v)/2)*gamma((1 + u + v)/2)*gamma((1 - u - v)/2)/pi^2"},
    {"hyper([w, p], [v + w + p], 1 - u)",
     "gamma(u)*gamma(u + v)*gamma(w - u)*gamma(p - u)*gamma(v + w + p)/(gamma(w)*gamma(p)*gamma(v + w)*gamma(v + p))"},

    {"exp(u)", "gamma(u)*cos(pi*u)", "", kTermwise},
    {"(1 - u)^v", "gamma(u)*gamma(-v - u)*cos(pi*u)/gamma(-v)", "", kTermwise},
    {"log(1 - u)", "gamma(1 + u)*gamma(-u)*cos(pi*u)", "-u", kTermwise},
    {"sinh(u)", "sqrt(pi)*2^(u - 1)*gamma((1 + u)/2)*cos(pi*(1 + u)/2)/gamma(1 - u/2)", "", kTermwise},
    {"cosh(u)", "sqrt(pi)*2^(u - 1)*gamma(u/2)*cos(pi*u/2)/gamma((1 - u)/2)", "", kTermwise},
    {"atanh(u)", "gamma((1 + u)/2)*gamma((1 - u)/2)*cos(pi*(1 + u)/2)/2", "-u", kTermwise},
    {"asin(u)", "gamma((1 + u)/2)*gamma(-u/2)*cos(pi*(1 + u)/2)/(2*sqrt(pi))", "-u", kTermwise},
    {"erfi(u)", "gamma((1 + u)/2)*cos(pi*(1 + u)/2)/sqrt(pi)", "-u", kTermwise},
    {"besseli(v, u)", "2^(u - 1)*gamma((v + u)/2)*cos(pi*(v + u)/2)/gamma((v - u)/2 + 1)", "", kTermwise},
    {"besseli(v, u)*besseli(w, u)",
     "2^(u - 1)*gamma(1 - u)*gamma((u + v + w)/2)*cos(pi*(u + v + w)/2)/"
     "(gamma(1 + (v - w - u)/2)*gamma(1 + (w - v - u)/2)*gamma(1 + (v + w - u)/2))",
     "", kTermwise},
    {"elliptic_k(u)", "gamma(u)*gamma(1/2 - u)^2*cos(pi*u)/(2*gamma(1 - u))", "", kTermwise},
    {"elliptic_e(u)", "-gamma(u)*gamma(-1/2 - u)*gamma(1/2 - u)*cos(pi*u)/(4*gamma(1 - u))", "", kTermwise},
});

Expr with_parameters(std::string_view text, const Expr& u, Exprs parameters) {
  parameters.insert(parameters.begin(), u);
  return formula(text, parameters);
}

}  // namespace

MellinForm MellinForm::times(const MellinForm& other) const {
  MellinForm product{gammas * other.gammas, lines};
  product.lines.insert(product.lines.end(), other.lines.begin(), other.lines.end());
  return product;
}

Expr MellinPair::value(const Expr& x, const Exprs& parameters) const {
  return with_parameters(function, x, parameters);
}

MellinForm MellinPair::transform(const Expr& s, const Exprs& parameters) const {
  return {with_parameters(gammas, s, parameters), line.empty() ? Exprs() : Exprs{with_parameters(line, s, parameters)}};
}

std::span<const MellinPair> mellin_pairs() { return kMellinPairs; }

Expr spread_power(const Expr& positive, const Expr& exponent) {
  Exprs powers;
  for (const Expr& factor : factors_of(positive)) {
    const auto [base, own] = base_and_exponent(factor);
    const Expr power = expand(own * exponent);
    if (!base.known(kPositive)) return pow(positive, exponent);
    if (!base.is_number()) {
      powers.push_back(pow(base, power));
      continue;
    }
    for (const auto& [prime, count] : small_factors(base.value().get_num()))
      powers.push_back(pow(prime, count * power));
    for (const auto& [prime, count] : small_factors(base.value().get_den()))
      powers.push_back(pow(prime, -count * power));
  }
  return mul(powers);
}

}  // namespace reckon
