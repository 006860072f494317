// The first two cases of Kovacic's algorithm for u'' = r*u. In the first, w = u'/u is rational, and w' + w^2 = r leaves
// two choices for its polar part at each pole of r and at infinity. In the second, the product z of two solutions has a
// rational square, and z''' = 4*r*z' + 2*r'*z leaves few choices for its exponents. Either way the other factor is a
// polynomial of a known degree. The roots of an irreducible factor are treated together, by remainders modulo it.
// Parameters are taken as generic: a degree must be a whole number for all their values.
#include "math/areas/higher_order/linear.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kHighestKovacicDegree = 200;  // Of the polynomial, and so the size of its system.

struct Pole {
  Expr r;
  Expr factor;
  long order;
  Expr x;

  Expr value_of(const Expr& ratio) const {
    const auto [above, below] = numerator_and_denominator(ratio);
    if (const auto line = slope_and_offset(factor, x))
      return cancel(substitute(above / below, x, -line->second / line->first));
    return divide(above * inverse_modulo(below, factor, x), factor, x).second;
  }
  Expr slope() const { return derivative(factor, x); }
  // The square of the difference of the exponents, if the order is 2 at most.
  Expr squared_gap() const { return value_of(1 + 4 * r * pow(factor / slope(), 2)); }
  long degree() const { return std::ssize(*coefficients(factor, x)) - 1; }
};

std::vector<Pole> finite_poles(const Expr& r, const Expr& x) {
  std::vector<Pole> poles;
  for (const auto& [factor, power] : factorization(numerator_and_denominator(r).second).factors) {
    if (contains(factor, x)) poles.push_back({r, factor, power, x});
  }
  return poles;
}

// As the place 0 of the equation for x*u(1/x).
Pole pole_at_infinity(const Expr& r, const Expr& x) {
  const Expr mirrored = cancel(substitute(r, x, 1 / x) / pow(x, 4));
  const Exprs below = *coefficients(numerator_and_denominator(mirrored).second, x);
  return {mirrored, x, std::ranges::find_if(below, [](const Expr& c) { return c != 0; }) - below.begin(), x};
}

// One of each opposite pair. Modulo a quadratic, whose slope s has a constant square, they are a + b*s.
Exprs square_roots_at(const Pole& pole, const Expr& square, const Scope& scope) {
  const Expr& x = pole.x;
  const Expr s = pole.slope();
  Exprs roots;
  if (!contains(square, x)) roots.push_back(root_showing_i(square, scope));
  if (pole.degree() == 1 || square == 0) return roots;
  if (const Expr scaled = pole.value_of(square / (s * s)); !contains(scaled, x))
    roots.push_back(root_showing_i(scaled, scope) * s);
  if (pole.degree() > 2 || !roots.empty()) return roots;
  const auto [odd, even] = divide(square, s, x);
  const Expr norm = root_showing_i(even * even - odd * odd * pole.value_of(s * s), scope);
  for (const Expr& signed_norm : is_rational_in_symbols(norm) ? Exprs{norm, -norm} : Exprs()) {
    const Expr a = root_showing_i((even + signed_norm) / 2, scope);
    roots.push_back(a + odd * s / (2 * a));
  }
  return roots;
}

struct PolarPart {
  Expr rate;
  Expr degree;  // What it leaves of the polynomial's degree.
};

// Their degree is minus the sum of the residues.
std::vector<PolarPart> polar_parts(const Pole& pole, const Scope& scope) {
  const auto& [r, f, order, x] = pole;
  const auto with_simple_pole = [&pole](const Expr& deeper, const Expr& above) {
    const Expr residues = divide(above * pole.x, pole.factor, pole.x).first;
    return PolarPart{deeper + above / pole.factor, -residues};
  };
  if (order == 1) return {with_simple_pole(0, pole.slope())};
  if (order % 2 != 0) return {};
  std::vector<PolarPart> parts;
  const long depth = order / 2;
  for (const Expr& root :
       square_roots_at(pole, depth <= 1 ? pole.squared_gap() : pole.value_of(r * pow(f, order)), scope)) {
    for (const Expr& top : root == 0 ? Exprs{0} : Exprs{root, -root}) {
      Expr deeper = 0;
      Expr above = depth <= 1 ? pole.value_of((1 + top) * pole.slope() / 2) : top;
      for (long k = depth; k > 1; --k) {
        deeper = deeper + above / pow(f, k);
        above = pole.value_of((r - derivative(deeper, pole.x) - deeper * deeper) * pow(f, depth + k - 1) / (2 * top));
      }
      parts.push_back(with_simple_pole(deeper, above));
    }
  }
  return parts;
}

// Each way to take one part for each place that leaves a whole degree, with the plainest first.
std::vector<PolarPart> whole_choices(const std::vector<std::vector<PolarPart>>& places) {
  std::vector<PolarPart> choices = {{0, 0}};
  for (const std::vector<PolarPart>& parts : places) {
    for (const PolarPart& earlier : std::exchange(choices, {})) {
      for (const PolarPart& part : parts) choices.push_back({earlier.rate + part.rate, earlier.degree + part.degree});
    }
  }
  for (PolarPart& choice : choices) choice.degree = cancel(choice.degree);
  std::erase_if(choices, [](const PolarPart& choice) {
    const long degree = choice.degree.small_integer().value_or(-1);
    return degree < 0 || degree > kHighestKovacicDegree;
  });
  std::ranges::stable_sort(choices, {}, [](const PolarPart& choice) {
    return std::tuple(contains(choice.rate, imaginary_unit()), !is_rational_in_symbols(choice.rate),
                      *choice.degree.small_integer());
  });
  return choices;
}

// Of z. Those that are higher by a whole number are left to the polynomial.
Exprs exponents_of_product(const Pole& pole, const Scope& scope) {
  if (pole.order > 2) return {rational(pole.order, 2)};
  const Expr square = pole.squared_gap();
  const Expr gap = square.is_number() ? root_showing_i(square, scope) : square;
  if (gap.is_integer()) return {1 - gap};
  return (2 * gap).is_integer() ? Exprs{1 - gap, 1} : Exprs{1};
}

}  // namespace

std::vector<ExponentialSolution> exponential_solutions(const NormalForm& form) {
  const Expr& x = form.axis.x;
  std::vector<std::vector<PolarPart>> places = {polar_parts(pole_at_infinity(form.r, x), form.axis.scope)};
  for (PolarPart& part : places[0])
    part = {expand(-substitute(part.rate + part.degree / x, x, 1 / x) / (x * x)), 1 + part.degree};
  for (const Pole& pole : finite_poles(form.r, x)) places.push_back(polar_parts(pole, form.axis.scope));
  std::vector<ExponentialSolution> found;
  const auto whole_rate = [&x](const ExponentialSolution& u) {
    return u.rate + derivative(u.polynomial, x) / u.polynomial;
  };
  for (const auto& [rate, degree] : whole_choices(places)) {
    for (const Expr& p : polynomial_solutions(gauged({-form.r, 0, 1}, rate, x), *degree.small_integer(), form.axis)) {
      const ExponentialSolution u{rate, p};
      if (found.empty() || cancel(whole_rate(u) - whole_rate(found[0])) != 0) found.push_back(u);
      if (found.size() == 2) return found;
    }
  }
  return found;
}

std::optional<std::pair<Expr, Expr>> product_of_solutions(const NormalForm& form) {
  const Expr& x = form.axis.x;
  std::vector<std::vector<PolarPart>> places(1);
  for (const Expr& exponent : exponents_of_product(pole_at_infinity(form.r, x), form.axis.scope))
    places[0].push_back({0, 2 - exponent});
  for (const Pole& pole : finite_poles(form.r, x)) {
    places.emplace_back();
    for (const Expr& exponent : exponents_of_product(pole, form.axis.scope))
      places.back().push_back({exponent * pole.slope() / pole.factor, -exponent * pole.degree()});
  }
  const Exprs symmetric_square = {-2 * derivative(form.r, x), -4 * form.r, 0, 1};
  for (const auto& [rate, degree] : whole_choices(places)) {
    const Exprs found = polynomial_solutions(gauged(symmetric_square, rate, x), *degree.small_integer(), form.axis);
    if (!found.empty()) return std::pair(growth_at_rate(rate, form.axis), found[0]);
  }
  return std::nullopt;
}

}  // namespace reckon
