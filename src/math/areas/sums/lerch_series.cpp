// By partial fractions, such a series is a combination of Lerch's sums of z^k/(k + a)^s.
//
// For z = 1 that is Hurwitz's zeta or a polygamma, and for z = -1 a difference of two. With s = 1 and z = 1 it stands
// for -digamma(a): the parts that diverge cancel, since the whole converges. For a whole a it is a polylogarithm, and
// for a = p/q the mean of q of them over the roots of z. On the unit circle, at the angle t from 0 to 2*pi, the real
// or the imaginary part of a polylogarithm of whole order is a Bernoulli polynomial in t. With a harmonic number as a
// factor, whole offsets give Euler's sums.
#include "math/areas/sums/lerch_series.h"

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kMostSkippedTerms = 200;  // Each stays in the formula.
constexpr long kHighestWaveOrder = 60;   // The Bernoulli polynomial has half as many terms.
constexpr long kMostRootsOfRatio = 4;    // Higher roots of 1 have no short form.
constexpr long kMostRadicalRoots = 4;    // There are no radicals beyond.
constexpr long kHighestPolygamma = 100;  // It comes with a factorial, and zeta does not.

Expr bernoulli_polynomial_at(long m, const Expr& x) {
  Exprs terms;
  for (long j = 0; j <= m; ++j) terms.push_back(call("binomial", {m, j}) * bernoulli_number(j) * pow(x, m - j));
  return add(terms);
}

Expr polylog_on_circle(const Expr& s, const Expr& angle, Premises& premises) {
  // The conjugate takes the same turn, so that the two cancel where they should.
  const bool is_conjugate = runs_backward(angle);
  const Expr forward = is_conjugate ? Spiral(1, -angle).angle() : angle;
  const Expr unit = is_conjugate ? -imaginary_unit() : imaginary_unit();
  const long m = s.small_integer().value_or(0);
  const Expr whole = call("polylog", {s, exp(expand(imaginary_unit() * forward))});
  if (m < 1 || m > kHighestWaveOrder) {
    if (angle.has_symbols() && !premises.imply(relation(">", call("re", {s}), 1)))
      premises.need(relation("!=", sin(forward / 2), 0));
    return s.known(kReal) ? call("re", {whole}) + unit * call("im", {whole})
                          : call("polylog", {s, exp(expand(imaginary_unit() * angle))});
  }
  const Expr t = in_first_turn(forward, m > 1, premises);
  const Expr plain =
      -pow(-1, m / 2) * pow(2 * pi(), m) * bernoulli_polynomial_at(m, t / (2 * pi())) / (2 * call("factorial", {m}));
  if (m % 2 == 0) return plain + unit * call("im", {whole});
  const Expr chord = has_call(t, "floor") ? abs(sin(forward / 2)) : sin(t / 2);
  return (m == 1 ? -log(2 * chord) : call("re", {whole})) + unit * plain;
}

// |1 - z|^2 for a real growth.
Expr squared_gap(const Spiral& z) { return formula("1 - 2*u*cos(v) + u^2", {z.growth(), z.angle()}); }

Expr polylog_at(const Expr& s, const Spiral& z, Premises& premises) {
  if (z.growth() == 1 && z.angle() != 0) return polylog_on_circle(s, z.angle(), premises);
  if (s != 1 || z.angle() == 0 || !z.growth().known(kReal)) return call("polylog", {s, z.to_the(1)});
  premises.assure_nonzero(formula("1 - u*cos(v)", {z.growth(), z.angle()}));
  return formula("-log(w)/2 + i*atan(u*sin(v)/(1 - u*cos(v)))", {z.growth(), z.angle(), squared_gap(z)});
}

Expr hurwitz_sum(const Expr& s, const Expr& a) {
  if (const auto m = s.small_integer(); m > 0 && m <= kHighestPolygamma)
    return pow(-1, s) * call("polygamma", {s - 1, a}) / call("factorial", {s - 1});
  if (!a.is_number() || a.value().get_den() > 2 || a.value() < 0 || a.value() > kMostSkippedTerms)
    return call("zeta", {s, a});
  const Expr whole = call("zeta", {s});
  return with_start_moved(a.is_integer() ? whole : (pow(2, s) - 1) * whole, {1, 0}, s,
                          a.is_integer() ? 1 : rational(1, 2), a);
}

// For a = 1/2 and s = 1. It is even in the root of z, so either will do.
Expr inverse_tangent_sum(const Expr& z) {
  const Expr w = square_root_up_to_sign(looks_negative(z) ? -z : z);
  return 2 * call(looks_negative(z) ? "atan" : "atanh", {w}) / w;
}

// The sum of k^n*z^k is a polynomial in w = 1/(1 - z), since z*dw/dz = w^2 - w.
Expr sum_of_polynomial_times_power(const Expr& polynomial, const Spiral& z, const Expr& k, Premises& premises) {
  const Expr w = fresh_symbol();
  Expr moment = w;
  Exprs terms;
  for (const Expr& c : coefficients(polynomial, k).value_or(Exprs())) {
    terms.push_back(c * moment);
    moment = expand((w * w - w) * derivative(moment, w));
  }
  if (terms.empty()) return 0;
  if (z.angle() == 0) return substitute(add(terms), w, 1 / (1 - z.growth()));
  premises.assure_nonzero(squared_gap(z));
  return substitute(add(terms), w, (1 - z.growth() * exp(expand(-imaginary_unit() * z.angle()))) / squared_gap(z));
}

Expr sum_of_rational_part(const SeriesPart& part, const Expr& k, Premises& premises) {
  need_convergence(part.ratio, degree_of_ratio(part.rational, k), premises);
  const auto [polynomial, poles] = poles_of_ratio(part.rational, k, premises.scope());
  Exprs terms = {sum_of_polynomial_times_power(polynomial, part.ratio, k, premises)};
  for (const SimplePole& pole : poles)
    terms.push_back(pole.weight * lerch_sum(part.ratio, pole.order, pole.offset, premises));
  return add(terms);
}

// Of z^n*harmonic(n)/n^m from n = 1 on. For z = 1 and m = 1 it stands for 0, as the parts that diverge cancel.
Expr euler_sum(const Expr& z, long m) {
  if (z == 1) {
    if (m == 1) return 0;
    Expr total = (m + 2) * call("zeta", {m + 1});
    for (long j = 1; j <= m - 2; ++j) total = total - call("zeta", {m - j}) * call("zeta", {j + 1});
    return total / 2;
  }
  if (m > 1) no_closed_series();
  if (m == 1) return formula("polylog(2, u) + log(1 - u)^2/2", {z});
  const Expr t = fresh_symbol(0);
  Expr total = formula("-log(1 - u)/(1 - u)", {t});
  for (long j = 0; j < -m; ++j) total = expand(t * derivative(total, t));
  return substitute(total, t, z);
}

Expr sum_of_power_part(const SeriesPart& part, const Expr& k, Premises& premises) {
  const auto [base, exponent] = base_and_exponent(part.kernel);
  const auto line = contains(exponent, k) ? std::nullopt : slope_and_offset(base, k);
  if (!line) no_closed_series();
  premises.need(relation(">", line->first, 0));
  const Expr a = line->second / line->first;
  if (a.has_symbols()) premises.need(relation(">", a, 0));
  need_convergence(part.ratio, exponent + degree_of_ratio(part.rational, k), premises);
  Exprs terms;
  for (const Expr& monomial : terms_of(expand(cancel(substitute(part.rational, k, k - a))))) {
    const auto [c, power] = split_free_factor(monomial, k);
    if (power != 1 && base_and_exponent(power).first != k) no_closed_series();
    const Expr s = -exponent - (power == 1 ? 0 : base_and_exponent(power).second);
    terms.push_back(c * lerch_sum(part.ratio, s, a, premises));
  }
  return pow(line->first, exponent) * add(terms);
}

}  // namespace

bool runs_backward(const Expr& angle) {
  Exprs moving = terms_of(angle);
  std::erase_if(moving, [](const Expr& e) { return !e.has_symbols(); });
  return moving.empty() ? angle.known(kNegative) : looks_negative(add(moving));
}

bool gives_polylogs(const Expr& a) { return a.is_number() && a.value().get_den() <= kMostRootsOfRatio; }

Expr in_first_turn(const Expr& angle, bool closed, Premises& premises) {
  if (!angle.has_symbols()) return angle;
  Exprs moving = terms_of(angle);
  std::erase_if(moving, [](const Expr& e) { return !e.has_symbols(); });
  Exprs constants = factors_of(add(moving));
  std::erase_if(constants, [](const Expr& e) { return e.has_symbols() || !e.known(kPositive); });
  const Expr scale = mul(constants);
  const Expr x = add(moving) / scale;
  const auto window = [&](const Expr& t) {
    const Expr start = (add(moving) - t) / scale;
    return Exprs{relation(closed ? ">=" : ">", x, start), relation(closed ? "<=" : "<", x, start + 2 * pi() / scale)};
  };
  const Expr usual = (angle - add(moving)).known(kNegative) ? angle + 2 * pi() : angle;
  for (const Expr& t : {usual, usual + 2 * pi(), usual - 2 * pi()}) {
    if (std::ranges::all_of(window(t), [&premises](const Expr& c) { return premises.imply(c); })) return t;
  }
  const auto is_out = [&premises](const Expr& c) {
    return premises.exclude(relation(c.name().substr(0, 1), c[0], c[1]));
  };
  if (x.known(kInteger) || std::ranges::any_of(window(usual), is_out)) {
    if (!closed) premises.need(relation("!=", sin(angle / 2), 0));
    return angle - 2 * pi() * call("floor", {angle / (2 * pi())});
  }
  for (const Expr& condition : window(usual)) premises.need(condition);
  return usual;
}

Expr with_start_moved(const Expr& sum, const Spiral& z, const Expr& s, const Expr& from, const Expr& a) {
  const std::optional<long> steps = (a - from).small_integer();
  if (!steps || std::abs(*steps) > kMostSkippedTerms) no_closed_series();
  Exprs terms = {sum};
  for (long j = std::min(*steps, 0L); j < std::max(*steps, 0L); ++j)
    terms.push_back((*steps < 0 ? 1 : -1) * z.to_the(j) * pow(from + j, -s));
  return add(terms) * z.to_the(-*steps);
}

Expr lerch_sum(const Spiral& z, const Expr& s, const Expr& a, Premises& premises) {
  if (z.is(1)) return hurwitz_sum(s, a);
  if (z.is(-1)) {
    if (s.has_symbols()) premises.need(relation("!=", s, 1));
    return pow(2, -s) * (hurwitz_sum(s, a / 2) - hurwitz_sum(s, (a + 1) / 2));
  }
  if (!gives_polylogs(a)) no_closed_series();
  const Expr first = a + 1 - call("ceil", {a});
  const long p = first.integer().get_si();
  const long q = first.value().get_den().get_si();
  if (q == 1) return with_start_moved(polylog_at(s, z, premises) * z.to_the(-1), z, s, first, a);
  if (q == 2 && s == 1 && z.angle() == 0) return with_start_moved(inverse_tangent_sum(z.growth()), z, s, first, a);
  Exprs terms;
  for (long which = 0; which < q; ++which) {
    const Spiral w = z.root(q, which);
    terms.push_back(polylog_at(s, w, premises) * w.to_the(-p));
  }
  return with_start_moved(pow(q, s - 1) * add(terms), z, s, first, a);
}

std::pair<Expr, std::vector<SimplePole>> poles_of_ratio(const Expr& rational, const Expr& k, const Scope& scope) {
  for (const auto& [factor, power] : factorization(numerator_and_denominator(rational).second).factors) {
    if (degree_of_ratio(factor, k) > kMostRadicalRoots) no_closed_series();
  }
  const auto [polynomial, fractions] = partial_fractions(rational, k);
  std::vector<SimplePole> poles;
  for (const auto& [above, base, power] : fractions) {
    const Exprs roots = radical_roots(base, k, scope);
    for (const Expr& root : roots) {
      Expr regular = above / pow(coefficients(base, k).value_or(Exprs{1}).back(), power);
      for (const Expr& other : roots) regular = other == root ? regular : regular / pow(k - other, power);
      for (long d = 0; d < power; ++d) {
        if (d > 0) regular = derivative(regular, k) / d;
        if (const Expr c = expand_deep(substitute(regular, k, root)); c != 0) poles.push_back({c, -root, power - d});
      }
    }
  }
  return {polynomial, poles};
}

Exprs radical_roots(const Expr& polynomial, const Expr& k, const Scope& scope) {
  const Exprs c = coefficients(polynomial, k).value_or(Exprs());
  if (c.size() < 2 || std::ssize(c) > kMostRadicalRoots + 1) no_closed_series();
  if (c.size() == 2) return {expand(-c[0] / c[1])};
  const Expr square = c.size() == 3 ? expand(c[1] * c[1] - 4 * c[0] * c[2]) : 0;
  if (c.size() == 3 && !contains(square, imaginary_unit())) {
    const bool is_complex = square.has_symbols() ? looks_negative(square) : square.known(kNegative);
    const Expr root = is_complex ? imaginary_unit() * square_root_up_to_sign(-square) : square_root_up_to_sign(square);
    if (root == 0) no_closed_series();
    return {expand((root - c[1]) / (2 * c[2])), expand((-root - c[1]) / (2 * c[2]))};
  }
  Exprs roots;
  for (const Root& root : polynomial_roots(polynomial, k, scope)) roots.push_back(root.value);
  if (roots.size() + 1 != c.size() || list(roots).has_decimals() || has_call(list(roots), "root_of"))
    no_closed_series();
  return roots;
}

Expr sum_by_lerch(const SeriesPart& part, const Expr& k, Premises& premises) {
  return part.kernel == 1 ? sum_of_rational_part(part, k, premises) : sum_of_power_part(part, k, premises);
}

Expr sum_by_euler(const SeriesPart& part, const Expr& k, Premises& premises) {
  const auto whole_offset = [](const Expr& e) {
    const long offset = e.small_integer().value_or(-1);
    if (offset < 0 || offset > kMostSkippedTerms) no_closed_series();
    return offset;
  };
  const Spiral& z = part.ratio;
  const long c = whole_offset(part.kernel[0] - k);
  if (z.angle() != 0) no_closed_series();
  need_convergence(z, degree_of_ratio(part.rational, k), premises);
  auto [polynomial, poles] = poles_of_ratio(part.rational, k, premises.scope());
  long order = 0;
  for (const Expr& weight : coefficients(substitute(polynomial, k, k - c), k).value_or(Exprs()))
    poles.push_back({weight, c, order--});
  Exprs terms;
  Exprs rest;  // What it takes to move the harmonic number to each pole's own offset.
  for (const SimplePole& pole : poles) {
    const long a = whole_offset(pole.offset);
    Expr total = euler_sum(z.growth(), pole.order);
    for (long n = 1; n < a; ++n) total = total - z.to_the(n) * call("harmonic", {n}) * pow(n, -pole.order);
    terms.push_back(pole.weight * total * z.to_the(-a));
    for (long j = std::min(a, c) + 1; j <= std::max(a, c); ++j)
      rest.push_back((c > a ? 1 : -1) * pole.weight / ((k + j) * pow(k + a, pole.order)));
  }
  return add(terms) + (cancel(add(rest)) == 0 ? 0 : sum_of_rational_part({add(rest), z, 1}, k, premises));
}

Expr rational_antidifference(const Expr& rational, const Expr& k, Premises& premises) {
  const auto [polynomial, poles] = poles_of_ratio(rational, k, premises.scope());
  Exprs terms;
  long power = 0;
  for (const Expr& c : coefficients(polynomial, k).value_or(Exprs())) {
    ++power;
    terms.push_back(c * bernoulli_polynomial_at(power, k) / power);
  }
  for (const SimplePole& pole : poles) terms.push_back(-pole.weight * hurwitz_sum(pole.order, k + pole.offset));
  return add(terms);
}

}  // namespace reckon
