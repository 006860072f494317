// A quartic is made a cubic where that gives a shorter or a real form. Hermite's reduction then leaves the integrals of
// the three kinds, and the zeros of the polynomial decide on the amplitude.
#include "math/integrands/elliptic/reduction.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/common/lowering.h"
#include "math/integrands/elliptic/legendre.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Expr discriminant_of(const Exprs& q) { return neat_constant(q[1] * q[1] - 4 * q[0] * q[2]); }

bool has_no_real_zeros(const Exprs& quadratic) {
  const Expr discriminant = discriminant_of(quadratic);
  return !discriminant.has_symbols() && to_double(discriminant) < 0;
}

std::vector<LinearForm> linear_factors(const Exprs& q) {
  if (q.size() == 2) return {{q[0], q[1]}};
  if (q[1] == 0) {
    const Expr root = some_constant_root(-q[2] / q[0]);
    return {{1, -root}, {1, root}};
  }
  const Expr root = some_constant_root(discriminant_of(q));
  return {{q[1] - root, 2 * q[2]}, {q[1] + root, 2 * q[2]}};
}

struct BranchPoints {
  std::vector<LinearForm> lines;
  std::vector<Exprs> quadratics;
};

// Of irreducible cubics, only a power plus a constant has zeros that are short enough.
std::optional<BranchPoints> branch_points(const RootCurve& curve) {
  BranchPoints points;
  for (const Expr& factor : curve.factors) {
    const Exprs c = coefficients(factor, curve.sheet.t).value();
    if (c.size() == 2) {
      points.lines.push_back({c[0], c[1]});
    } else if (c.size() == 3) {
      points.quadratics.push_back(c);
    } else if (c.size() == 4 && cancel(c[2] * c[2] - 3 * c[1] * c[3]) == 0) {
      const Expr shift = neat_constant(c[2] / (3 * c[3]));
      const Expr cube = neat_constant(c[3] / from_coefficients(c, -shift));
      const Expr r = curve.typical(cube) < 0 ? -pow(-cube, rational(1, 3)) : pow(cube, rational(1, 3));
      const Expr u = r * (curve.sheet.t + shift);
      points.lines.push_back({1 + r * shift, r});
      points.quadratics.push_back(coefficients(1 - u + u * u, curve.sheet.t).value());
    } else {
      return std::nullopt;
    }
  }
  return points;
}

std::optional<LowestForm> reduced_on(const RootCurve& curve, const Expr& numerator) {
  const Expr& t = curve.sheet.t;
  const Expr y = mul(mapped(curve.factors, [](const Expr& factor) { return sqrt(factor); }));
  const std::optional<Lowered> lowered = lower_powers(factored(numerator) / y, t);
  if (!lowered) return std::nullopt;
  const auto without_y = [&](const Expr& term) { return term / (y * curve.scale); };
  LowestForm reduced{add(mapped(terms_of(lowered->algebraic), without_y))};
  const Expr rest = lowered->remainder * y;
  if (!is_rational_function(reduced.algebraic, t) || !is_rational_function(rest, t)) return std::nullopt;
  const auto [whole, fractions] =
      is_polynomial(rest, t) ? std::pair(rest, std::vector<PartialFraction>()) : partial_fractions(rest, t);
  reduced.polynomial = mapped(coefficients(whole, t).value(), neat_constant);
  if (reduced.polynomial.size() >= curve.degree) return std::nullopt;
  reduced.polynomial.resize(kQuartic - 1);
  for (const PartialFraction& fraction : fractions) {
    const Exprs below = coefficients(fraction.base, t).value();
    // Two complex integrals of the third kind are no answer to a real question, which may well be elementary.
    if (fraction.power > 1 || below.size() > 3 || (below.size() == 3 && has_no_real_zeros(below))) return std::nullopt;
    const Expr residue = fraction.above / derivative(fraction.base, t);
    for (const LinearForm& line : linear_factors(below))
      reduced.poles.push_back({neat_constant(line.slope * substitute(residue, t, line.zero())), line});
  }
  return reduced;
}

// The part of the factor in front that is rational in the parameters may cancel from the weights.
std::pair<Expr, Expr> constant_and_rest(const Expr& front, const RootCurve& curve) {
  Exprs constant;
  Exprs rest;
  for (const Expr& factor : factors_of(front)) {
    const auto is_foreign = [&curve](const Expr& symbol) { return !contains(curve.polynomial, symbol); };
    (is_rational_in_symbols(factor) && std::ranges::none_of(symbols_of(factor), is_foreign) ? constant : rest)
        .push_back(factor);
  }
  return {mul(constant), mul(rest)};
}

Expr written_sum(const LegendreSum& sum, const RootCurve& curve) {
  const auto [constant, front] = constant_and_rest(sum.front, curve);
  const auto weighted = [&constant = constant](const Expr& weight) { return neat_constant(constant * weight); };
  Exprs integrals = {weighted(sum.first) * call("elliptic_f", {sum.amplitude, sum.m}),
                     weighted(sum.second) * call("elliptic_e", {sum.amplitude, sum.m})};
  for (const auto& [n, weight, amplitude] : sum.thirds)
    integrals.push_back(weighted(weight) * call("elliptic_pi", {n, amplitude.value_or(sum.amplitude), sum.m}));
  Exprs algebraic = {curve.times_y(cancel(sum.algebraic))};
  if (sum.algebraic.is(Kind::add))
    algebraic.push_back(add(mapped(sum.algebraic.args(), [&curve](const Expr& term) { return curve.times_y(term); })));
  return shortest_of(algebraic) + sum.elementary + front * add(integrals);
}

// The second kind is matched by reducing it too.
std::optional<LegendreSum> by_amplitude_of_second_degree(const RootCurve& curve, const LowestForm& reduced) {
  const Expr& t = curve.sheet.t;
  for (const auto& [angle, s, pace, m] : curve.sheet.amplitudes) {
    if (!m || !reduced.poles.empty()) continue;
    const Expr radicand = 1 - *m * s;
    if (contains(cancel(curve.polynomial * pow(derivative(s, t), 2) / (s * (1 - s) * radicand)), t)) continue;
    const LowestForm second = reduced_on(curve, radicand).value();
    const Expr weight = reduced.polynomial[1] / second.polynomial[1];
    return LegendreSum{.amplitude = angle,
                       .m = *m,
                       .front = curve.over_y({.rest = pace}) * curve.principal_root(radicand),
                       .algebraic = reduced.algebraic - weight * second.algebraic,
                       .first = reduced.polynomial[0] - weight * second.polynomial[0],
                       .second = weight};
  }
  return std::nullopt;
}

// The pair's amplitude must keep off the cuts for all parameters. It does if m lies between 0 and 1, or if t is a
// square.
std::optional<ConjugatePair> suitable_pair(const RootCurve& curve, const BranchPoints& points, bool has_poles) {
  if (curve.degree != kCubic || points.quadratics.empty()) return std::nullopt;
  const ConjugatePair pair = conjugate_pair(curve, points.lines[0], points.quadratics[0], has_poles);
  if (has_no_real_zeros(points.quadratics[0])) return pair;
  const double m = curve.typical(pair.m);
  const bool has_doubtful_sign = any_part(pair.k, [](const Expr& e) { return e.is(Kind::add) && e.has_symbols(); });
  const bool is_safe =
      pair.m.has_symbols() ? curve.turns_at(pair.zero) && pair.zero == 0 : m > 0 && m < 1 && !has_doubtful_sign;
  return is_safe && curve.typical(pair.k * pair.k) > 0 ? std::optional(pair) : std::nullopt;
}

std::vector<LinearForm> all_lines(const BranchPoints& points) {
  std::vector<LinearForm> lines = points.lines;
  for (const Exprs& quadratic : points.quadratics)
    std::ranges::copy(linear_factors(quadratic), std::back_inserter(lines));
  return lines;
}

std::vector<LegendreSum> legendre_sums(const RootCurve& curve, const BranchPoints& points, const LowestForm& reduced) {
  if (const auto sum = by_own_amplitude(curve, reduced)) return {*sum};
  if (const auto sum = by_amplitude_of_second_degree(curve, reduced)) return {*sum};
  if (const auto pair = suitable_pair(curve, points, !reduced.poles.empty()))
    return {by_conjugate_pair(curve, *pair, reduced)};
  std::vector<LinearForm> lines = all_lines(points);
  if (curve.degree == kCubic) lines.push_back({1, 0});
  return by_four_points(curve, lines, reduced);
}

std::optional<Expr> elliptic_integral(const RootCurve& curve) {
  const std::optional<BranchPoints> points = branch_points(curve);
  std::optional<LowestForm> reduced = points ? reduced_on(curve, curve.numerator()) : std::nullopt;
  if (!reduced) return std::nullopt;
  if (curve.degree == kCubic) take_logarithms(curve, points->lines, *reduced);
  Exprs forms;
  for (const LegendreSum& sum : legendre_sums(curve, *points, *reduced)) forms.push_back(written_sum(sum, curve));
  return shortest_of(forms) + reduced->elementary;
}

// The other families take principal roots, so the ratio of the sheet's own roots to those stands in front.
std::optional<Expr> elementary_integral(const RootSheet& sheet, Integrator& integrator) {
  Expr integrand = factored(sheet.rational);
  Expr front = 1;
  for (const SquareRoot& root : sheet.roots) {
    integrand = integrand * sqrt(root.square);
    front = front * root.value / sqrt(substitute(root.square, sheet.t, sheet.place));
  }
  const std::optional<Expr> found = integrator.substituting(integrand, sheet.t, sheet.place);
  return found ? std::optional(front * *found) : std::nullopt;
}

bool is_even_in(const Expr& e, const Expr& t) { return cancel(e - substitute(e, t, -t)) == 0; }

// Sheets with the same sum, in variables that suit the curve better. Gives none if the variable is the best.
std::vector<RootSheet> better_sheets(const RootCurve& curve) {
  const RootSheet& sheet = curve.sheet;
  const Expr& t = sheet.t;
  if (curve.degree < kQuartic) return {};
  const auto has_even_square = [&t](const SquareRoot& root) { return is_even_in(root.square, t); };
  if (is_even_in(curve.polynomial, t)) {
    if (std::ranges::all_of(sheet.roots, has_even_square)) return in_square_of_variable(sheet);
    return in_square_of_variable({t,
                                  sheet.place,
                                  curve.numerator() / curve.polynomial,
                                  {{curve.times_y(1), curve.polynomial}},
                                  sheet.amplitudes});
  }
  if (curve.degree > kQuartic) return {};
  const Expr u = fresh_symbol();
  std::optional<Expr> line;
  bool has_complex_zeros = false;
  for (const Expr& factor : curve.factors) {
    const Exprs c = coefficients(factor, t).value();
    if (c.size() == 2 && (!line || factor == t)) line = factor;
    has_complex_zeros = has_complex_zeros || c.size() > 3 || (c.size() == 3 && has_no_real_zeros(c));
  }
  if (line && has_complex_zeros) {
    const auto [slope, offset] = slope_and_offset(*line, t).value();
    return {in_variable(sheet, u, (1 / u - offset) / slope, 1 / substitute(*line, t, sheet.place))};
  }
  const Exprs c = coefficients(curve.polynomial, t).value();
  const Expr shift = neat_constant(c[3] / (4 * c[4]));
  if (line || !is_even_in(substitute(curve.polynomial, t, u - shift), u)) return {};
  return {in_variable(sheet, u, u - shift, sheet.place + shift)};
}

void collect_curves(const std::vector<RootSheet>& sheets, std::vector<RootCurve>& curves) {
  for (const RootSheet& sheet : sheets) {
    if (sheet.rational == 0) continue;
    RootCurve curve(sheet);
    const std::vector<RootSheet> better = better_sheets(curve);
    if (better.empty()) curves.push_back(std::move(curve));
    collect_curves(better, curves);
  }
}

}  // namespace

std::optional<Expr> integral_over_sheets(const std::vector<RootSheet>& sheets, Integrator& integrator) {
  std::vector<RootCurve> curves;
  collect_curves(sheets, curves);
  std::ranges::stable_sort(curves, std::greater(), &RootCurve::degree);
  if (curves.empty() || curves[0].degree < kCubic || curves[0].degree > kQuartic) return std::nullopt;
  Exprs terms;
  for (const RootCurve& curve : curves) {
    const auto found = curve.degree < kCubic ? elementary_integral(curve.sheet, integrator) : elliptic_integral(curve);
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return add(terms);
}

}  // namespace reckon
