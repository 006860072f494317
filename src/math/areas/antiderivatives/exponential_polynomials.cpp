// A polynomial times exponentials and waves of linear arguments, by parts until the polynomial is used up.
//
// With E' = a*E, S' = b*C and C' = s*b*S, where s is -1 for sin and cos and 1 for sinh and cosh, the integral of
// E*(u*S + v*C) is E*((a*u - s*b*v)*S + (a*v - b*u)*C)/(a^2 - s*b^2). Products of waves are first made sums.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr Heads kPlainWaves = "sin cos sinh cosh";

bool is_exponential_or_wave(const Expr& factor, const Expr& x) {
  const auto [base, exponent] = base_and_exponent(factor);
  if (!contains(base, x)) return slope_and_offset(exponent, x).has_value();
  return base.is_among(kPlainWaves) && exponent.is_integer() && exponent.value() > 0 && slope_and_offset(base[0], x);
}

Expr with_single_waves(const Expr& product) {
  const auto has_several = [](const Expr& e, const Heads& heads) {
    Rational count = 0;
    for (const Expr& factor : factors_of(e)) {
      const auto [base, exponent] = base_and_exponent(factor);
      if (base.is_among(heads) && exponent.is_number()) count += exponent.value();
    }
    return count > 1;
  };
  if (!has_several(product, kPlainWaves)) return product;
  const Expr circular = in_exponentials(product, "sinh cosh");
  return expand(has_several(product, "sin cos") ? products_to_sums(circular) : circular);
}

// For each exponential, and each wave beside it, the terms of their polynomial.
using Groups = std::map<Expr, std::map<Expr, Exprs>>;

// False if the rate and the frequency are in resonance, or if `shape` has some other factor.
bool add_integral(Expr polynomial, const Expr& shape, const Expr& x, Groups& groups) {
  if (shape == 1) {
    groups[1][1].push_back(polynomial_integral(polynomial, x));
    return true;
  }
  Expr growth = 1;
  std::optional<Expr> wave;
  for (const Expr& factor : factors_of(shape)) {
    if (factor.is_among(kPlainWaves) && !wave) {
      wave = factor;
    } else if (contains(base_and_exponent(factor).first, x)) {
      return false;
    } else {
      growth = growth * factor;
    }
  }
  const bool is_hyperbolic = wave && wave->is_among(kHyperbolic);
  const Expr angle = wave ? (*wave)[0] : 0;
  const Expr a = logarithmic_derivative(growth, x);
  const Expr b = derivative(angle, x);
  const Expr signed_b = is_hyperbolic ? b : -b;
  const Expr determinant = wave ? expand(a * a - signed_b * b) : a * a;
  if (determinant == 0) return false;
  Expr u = wave && wave->is_among("sin sinh") ? 1 : 0;
  Expr v = 1 - u;
  Exprs& of_sine = groups[growth][call(is_hyperbolic ? "sinh" : "sin", {angle})];
  Exprs& of_cosine = groups[growth][call(is_hyperbolic ? "cosh" : "cos", {angle})];
  for (; polynomial != 0; polynomial = expand(-derivative(polynomial, x))) {
    std::tie(u, v) = std::pair((a * u - signed_b * v) / determinant, (a * v - b * u) / determinant);
    if (determinant.has_symbols()) std::tie(u, v) = std::pair(factored(u), factored(v));
    of_sine.push_back(u * polynomial);
    of_cosine.push_back(v * polynomial);
  }
  return true;
}

Expr lightest_form(const Expr& sum) {
  return sum.is(Kind::add) ? std::ranges::min({sum, factored(sum)}, {}, &Expr::weight) : sum;
}

}  // namespace

std::optional<Expr> by_exponential_polynomials(const Expr& f, const Expr& x, Search& search) {
  if (is_polynomial(f, x) || contains(f, imaginary_unit())) return std::nullopt;
  Groups groups;
  for (const Expr& term : terms_of(f)) {
    Exprs polynomial;
    Exprs others;
    for (const Expr& factor : factors_of(term)) (is_polynomial(factor, x) ? polynomial : others).push_back(factor);
    if (!std::ranges::all_of(others, [&x](const Expr& e) { return is_exponential_or_wave(e, x); })) return std::nullopt;
    for (const Expr& part : terms_of(with_single_waves(mul(others)))) {
      const auto [coefficient, shape] = split_free_factor(part, x);
      if (!add_integral(coefficient * mul(polynomial), shape, x, groups)) return std::nullopt;
    }
  }
  Exprs terms;
  for (const auto& [growth, waves] : groups) {
    Exprs inner;
    for (const auto& [wave, parts] : waves) inner.push_back(wave * lightest_form(expand(add(parts))));
    terms.push_back(growth * (growth == 1 || waves.size() == 1 ? add(inner) : lightest_form(add(inner))));
  }
  return search.offer(f, x, add(terms));
}

}  // namespace reckon
