// Roots t for which t^n is a quotient of two linear terms, in x or in a power of x. That can be solved for the
// variable.
#include "math/arith/polynomial.h"
#include "math/integrands/rational/radicals.h"

namespace reckon::fractions {
namespace {

struct Parametrisation {
  Expr variable;
  Expr slope;
};

// Of x, where t^n = above/below.
Parametrisation solved(const Dense& above, const Dense& below, const Expr& t, long n) {
  const Expr power = pow(t, n);
  const Expr divisor = Dense(Scalars{above[1], -below[1]}).to_expr(power);
  const Scalar determinant = above[1] * below[0] - above[0] * below[1];
  if (determinant.is_zero()) fail(Fault::unable, "The two linear terms are proportional.");
  return {Dense(Scalars{-above[0], below[0]}).to_expr(power) / divisor,
          (determinant * n).times({pow(t, n - 1), pow(divisor, -2)})};
}

// The integral of weight/(sqrt(first)*sqrt(second)), if second = height - ratio*first with a positive height. If the
// ratio is positive too, the two are never both negative, and the roots can be joined.
std::optional<Expr> as_arcsine(const Scalar& weight, const Dense& first, const Dense& second, const Expr& x,
                               Field& field) {
  const Scalar ratio = -second[1] / first[1];
  const Expr height = (second[0] + ratio * first[0]).to_expr();
  if (!height.known(kPositive)) return std::nullopt;
  const Expr own = arcsine(weight * 2 / first[1], ratio, height, sqrt(first.to_expr(x)));
  if (ratio.to_expr().known(kNegative)) {  // The slope of acosh(u) is 1/(sqrt(u - 1)*sqrt(u + 1)).
    const Expr u = (second - first * ratio).times(x, {1 / height});
    return shortest({own, (weight / first[1]).times({1 / sqrt((-ratio).to_expr()), call("acosh", {u})})});
  }
  if (!ratio.to_expr().known(kPositive)) return own;
  const Dense both = first * second;
  return shortest({*over_quadratic_root(weight, {both, sqrt(both.to_expr(x)), x, true}, field), own});
}

// The product of (c*x)^e/x^e over such factors of f, whose slope is 0.
Expr monomial_steps(const Expr& f, const Expr& x) {
  return mul(mapped(factors_of(f), [&x](const Expr& factor) {
    return is_root_in(factor, x) && split_free_factor(factor[0], x).second == x ? factor / pow(x, factor[1]) : Expr(1);
  }));
}

// Only of such an expression does its form for positive x tell all.
bool is_built_from_powers(const Expr& e, const Expr& x) {
  return !any_part(e, [&x](const Expr& part) {
    return contains(part, x) && (part.is(Kind::call) || (part.is(Kind::pow) && part[0] != x && !part[1].is_integer()));
  });
}

}  // namespace

std::optional<Expr> by_root_of_line(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::vector<Radicand> radicands = innermost_radicands(f, x);
  if (radicands.size() != 1) return std::nullopt;
  const auto& [base, n] = radicands[0];
  Field field({base}, x, integrator.scope);
  const Scalar value = field.read(base);
  const auto [above, below] = as_fraction(is_polynomial(base, x) ? value : value.factored(), field);
  if (std::max(above.degree(), below.degree()) != 1) return std::nullopt;
  const Expr t = fresh_symbol(0);
  const auto [variable, slope] = solved(above, below, t, n);
  return integral_through(in_new_variable(f, radicands[0], t, x, variable) * slope, t, pow(base, rational(1, n)), x,
                          integrator);
}

// With t = L^(1/n)/M^(1/n), L^a*M^b is t^(n*a)*M^(a + b).
std::optional<Expr> by_roots_of_two_lines(const Expr& f, const Expr& x, Integrator& integrator) {
  std::optional<RootProduct> product = as_root_product(f, x);
  if (!product || product->roots.size() != 2) return std::nullopt;
  const Expr& first = product->roots[0];
  const Expr& second = product->roots[1];
  if (!(first[1] + second[1]).is_integer() || !slope_and_offset(first[0], x) || !slope_and_offset(second[0], x))
    return std::nullopt;
  Field field({product->rational, first[0], second[0]}, x, integrator.scope);
  const Dense above = as_fraction(field.read(first[0]), field).first;
  const Dense below = as_fraction(field.read(second[0]), field).first;
  const long n = innermost_radicands(first, x)[0].index;
  const Expr t = fresh_symbol(0);
  const auto [variable, slope] = solved(above, below, t, n);
  Expr rest = product->rational * pow(second[0], first[1] + second[1]);
  Expr arcsine_part = 0;
  if (n == 2) {
    const Expr ratio = pow(first[0] / second[0], first[1] + rational(1, 2));
    const auto [top, bottom] = as_fraction(field.read(rest * ratio * second[0]), field);
    const Scalar weight = top.degree() == bottom.degree() ? top.leading() / bottom.leading() : Scalar();
    auto found = weight.is_zero() ? std::nullopt : as_arcsine(weight, above, below, x, field);
    if (!found && !weight.is_zero()) found = as_arcsine(weight, below, above, x, field);
    if (found) {
      arcsine_part = *found;
      rest = rest - weight.times({1 / (ratio * second[0])});
    }
  }
  const Expr g = substitute(rest, x, variable) * pow(t, first[1] * n) * slope;
  const Expr value = pow(first[0], rational(1, n)) / pow(second[0], rational(1, n));
  const std::optional<Expr> found = rest == 0 ? Expr(0) : integral_through(g, t, value, x, integrator);
  return found ? std::optional(arcsine_part + *found) : std::nullopt;
}

// Chebyshev's cases. With B = a*x^j + b*x^k and t = x^(k/q)/B^(1/q), B^(p/q) is x^(k*p/q)/t^p, and x^(k - j) is a
// rational function of t.
std::optional<Expr> by_root_of_binomial(const Expr& f, const Expr& x, Integrator& integrator) {
  const Expr steps = monomial_steps(f, x);
  for (const Expr& root : factors_of(f)) {
    if (!is_root_in(root, x)) continue;
    const std::map<Expr, Expr> terms = collect_terms(root[0].is(Kind::mul) ? expand(root[0]) : root[0], {x});
    const auto is_monomial = [&x](const auto& term) {
      return term.first == 1 || base_and_exponent(term.first).first == x;
    };
    const std::optional<long> q = Expr(root[1].value().get_den()).small_integer();
    if (terms.size() != 2 || !std::ranges::all_of(terms, is_monomial) || !q) continue;
    const auto degree = [](const Expr& monomial) {
      return monomial == 1 ? Expr(0) : base_and_exponent(monomial).second;
    };
    for (const auto& [low, high] :
         {std::pair(*terms.begin(), *terms.rbegin()), std::pair(*terms.rbegin(), *terms.begin())}) {
      const Expr k = degree(high.first);
      const Expr n = k - degree(low.first);
      if (contains(n, x)) continue;
      const Expr w = fresh_symbol(kPositive);
      const Expr others = mul({f, 1 / root, 1 / steps, pow(x, k * root[1] + 1)});
      if (!is_built_from_powers(others, x)) continue;
      const Expr rest = substitute(others, x, pow(w, 1 / n));
      if (!is_rational_function(rest, w)) continue;
      const Expr t = fresh_symbol(0);
      const Expr divisor = 1 - high.second * pow(t, *q);
      const Expr g = substitute(rest, w, low.second * pow(t, *q) / divisor);
      const std::optional<Expr> found = integral_through(mul({g, *q / n, pow(t, -root[1] * *q - 1), 1 / divisor}), t,
                                                         pow(x, k / *q) / pow(root[0], rational(1, *q)), x, integrator);
      return found ? std::optional(steps * *found) : std::nullopt;
    }
  }
  return std::nullopt;
}

// A polynomial under a root may be a binomial in a shifted variable.
std::optional<Expr> by_centred_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::vector<Radicand> radicands = innermost_radicands(f, x);
  if (radicands.size() != 1 || !as_root_product(f, x)) return std::nullopt;
  const Exprs c = coefficients(radicands[0].base, x).value_or(Exprs());
  const long n = std::ssize(c) - 1;
  if (n < 3 || c[n - 1] == 0) return std::nullopt;
  const Expr t = fresh_symbol();
  const Expr shift = cancel(c[n - 1] / (n * c[n]));
  const auto moved = [&](const Expr& e) {
    return contains(e, x) && is_polynomial(e, x) && !e.is(Kind::mul) && !e.is(Kind::pow)
               ? std::optional(expand(substitute(e, x, t - shift)))
               : std::nullopt;
  };
  if (collect_terms(rewrite_down(radicands[0].base, moved), {t}).size() != 2) return std::nullopt;
  return integral_through(rewrite_down(f, moved), t, x + shift, x, integrator);
}

}  // namespace reckon::fractions
