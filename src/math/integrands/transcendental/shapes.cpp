#include "math/integrands/transcendental/shapes.h"

#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

constexpr size_t kHeaviestFactored = 600;  // FLINT takes milliseconds over more, and seldom finds a factor.

bool is_kernel(const Expr& e, const Expr& x) { return e.is(Kind::call) || (e.is(Kind::pow) && contains(e[1], x)); }

void note_kernels(const Expr& e, const Expr& x, Exprs& found) {
  if (!contains(e, x)) return;
  if (!is_kernel(e, x)) {
    for (const Expr& part : e.args()) note_kernels(part, x, found);
  } else if (std::ranges::find(found, e) == found.end()) {
    found.push_back(e);
  }
}

bool is_unit(const Expr& sum, const Expr& x) {
  const Affine form = affine(sum, x);
  return form.offset != 0 && form.core.is_among(kPrimitives);
}

void spread_into(const Expr& e, const Expr& outside, const Expr& x, Exprs& terms) {
  if (e.is(Kind::add) && !(contains(outside, x) && (is_algebraic(e, x) || is_unit(e, x)))) {
    for (const Expr& term : e.args()) spread_into(term, outside, x, terms);
    return;
  }
  if (e.is(Kind::mul)) {
    const auto bound = std::ranges::count_if(e.args(), [&x](const Expr& factor) { return contains(factor, x); });
    for (const Expr& factor : e.args()) {
      if (!factor.is(Kind::add) || !contains(factor, x)) continue;
      if ((bound > 1 || contains(outside, x)) && (is_algebraic(factor, x) || is_unit(factor, x))) continue;
      const Expr others = split_factors(e, [&factor](const Expr& each) { return each == factor; }).second;
      for (const Expr& term : factor.args()) spread_into(term * others, outside, x, terms);
      return;
    }
  }
  terms.push_back(outside * e);
}

// Of an algebraic sum.
Expr collected(const Exprs& parts, const Expr& x) {
  if (parts.size() == 1 && !parts[0].is(Kind::add)) return parts[0];
  Exprs flat;
  for (const Expr& part : parts) spread_into(part, 1, x, flat);
  Exprs terms;
  for (const auto& [part, coefficient] : collect_terms(add(flat), {x})) terms.push_back(compact(coefficient) * part);
  const Expr sum = briefest({add(terms), add(parts)});
  const auto is_square_of_sum = [](const Expr& e) { return e.is(Kind::pow) && e[0].is(Kind::add) && e[1] == 2; };
  return sum.is(Kind::add) && is_polynomial(sum, x) && any_part(sum, is_square_of_sum) ? briefest({sum, expand(sum)})
                                                                                       : sum;
}

}  // namespace

Affine affine(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return {e, 0, 1};
  if (e.is(Kind::mul)) {
    const auto [constant, rest] = split_free_factor(e, x);
    if (rest.is(Kind::mul)) return {0, constant, rest};
    const Affine inner = affine(rest, x);
    return {constant * inner.offset, constant * inner.scale, inner.core};
  }
  if (!e.is(Kind::add)) return {0, 1, e};
  Exprs offsets;
  Exprs scales;
  std::optional<Expr> core;
  for (const Expr& term : e.args()) {
    const Affine inner = affine(term, x);
    offsets.push_back(inner.offset);
    if (inner.scale == 0) continue;
    if (core && *core != inner.core) return {0, 1, e};
    core = inner.core;
    scales.push_back(inner.scale);
  }
  return {add(offsets), add(scales), core.value_or(1)};
}

std::optional<Affine> as_line(const Expr& e, const Expr& x) {
  Affine form = affine(e, x);
  return form.core == x && form.scale != 0 ? std::optional(std::move(form)) : std::nullopt;
}

Expr quotient_of(const Expr& a, const Expr& b) {
  Exprs factors = mapped(factors_of(b), [](const Expr& factor) { return pow(factor, -1); });
  factors.push_back(a);
  return mul(factors);
}

std::optional<Expr> constant_ratio(const Expr& a, const Expr& b, const Expr& x) {
  Expr ratio = quotient_of(a, b);
  if (contains(ratio, x)) ratio = cancel(ratio);
  if (has_call(ratio, "abs") && !contains(cancel(ratio * ratio), x)) return ratio;
  return contains(ratio, x) ? std::nullopt : std::optional(compact(ratio));
}

Exprs kernels_of(const Expr& e, const Expr& x) {
  Exprs found;
  note_kernels(e, x, found);
  return found;
}

bool is_algebraic(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return true;
  return !is_kernel(e, x) && std::ranges::all_of(e.args(), [&x](const Expr& part) { return is_algebraic(part, x); });
}

bool is_radical(const Expr& e, const Expr& x) {
  return e.is(Kind::pow) && !e[1].is_integer() && contains(e[0], x) && !contains(e[1], x);
}

bool holds_call(const Expr& e, const Heads& heads, const Expr& x) {
  return any_part(e, [&](const Expr& part) { return part.is_among(heads) && contains(part, x); });
}

std::pair<Expr, Expr> split_factors(const Expr& e, const Predicate& wanted) {
  Exprs passing;
  Exprs others;
  for (const Expr& factor : factors_of(e)) (wanted(factor) ? passing : others).push_back(factor);
  if (passing.empty()) return {1, e};
  return others.empty() ? std::pair(e, Expr(1)) : std::pair(mul(passing), mul(others));
}

std::optional<Expr> solved_for(const Expr& x, const Expr& e, const Expr& t) {
  if (const std::optional<Affine> line = as_line(e, x)) return (t - line->offset) / line->scale;
  if (!is_rational_function(e, x)) return std::nullopt;
  const auto [above, below] = numerator_and_denominator(e);
  const Exprs c = coefficients(above - t * below, x).value_or(Exprs());
  return c.size() == 2 ? std::optional(-c[0] / c[1]) : std::nullopt;
}

std::optional<OfOneCall> of_one_call(const Expr& f, const Expr& x, const Heads& heads) {
  const auto [amplitude, rest] = split_factors(f, [&x](const Expr& factor) { return is_algebraic(factor, x); });
  const Exprs calls = parts_where(rest, [&](const Expr& part) { return part.is_among(heads) && contains(part, x); });
  if (calls.size() != 1) return std::nullopt;
  const Expr s = fresh_symbol();
  const auto [base, exponent] = base_and_exponent(rest);
  if (const Affine unit = affine(base, x); unit.core == calls[0] && !contains(exponent, x))
    return OfOneCall{amplitude, unit, s, pow(s, exponent)};
  const Expr function = substitute(rest, calls[0], s);
  return contains(function, x) ? std::nullopt : std::optional(OfOneCall{amplitude, {0, 1, calls[0]}, s, function});
}

std::optional<std::vector<PowerTerm>> in_powers_of(const Expr& e, const Expr& line, const Expr& x) {
  const Affine form = affine(line, x);
  PowerTerm common{1, 0};
  Exprs others;
  for (const Expr& factor : factors_of(e)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const std::optional<Affine> own = as_line(base, x);
    if (!contains(factor, x)) {
      common.coefficient = common.coefficient * factor;
    } else if (own && (base == line || cancel(own->offset * form.scale - own->scale * form.offset) == 0)) {
      const Expr ratio = exponent.is_integer() ? pow(own->scale / form.scale, exponent) : factor / pow(line, exponent);
      common = {common.coefficient * ratio, common.exponent + exponent};
    } else if (is_polynomial(factor, x) || (line == x && exponent.is_integer() && exponent.value() > 0)) {
      others.push_back(factor);
    } else {
      return std::nullopt;
    }
  }
  if (others.empty()) return std::vector{common};
  const Expr rest = line == x ? mul(others) : substitute(mul(others), x, (x - form.offset) / form.scale);
  std::vector<PowerTerm> terms;
  for (const auto& [part, coefficient] : collect_terms(expand(rest), {x})) {
    const auto [base, exponent] = base_and_exponent(part);
    if (part != 1 && (base != x || contains(exponent, x))) return std::nullopt;
    terms.push_back({common.coefficient * compact(coefficient), common.exponent + (part == 1 ? 0 : exponent)});
  }
  return terms;
}

Expr slope_of_logarithm(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return 0;
  if (e.is(Kind::mul)) return add(mapped(e.args(), [&x](const Expr& part) { return slope_of_logarithm(part, x); }));
  if (e.is_call("abs")) return slope_of_logarithm(e[0], x);
  if (!e.is(Kind::pow)) return derivative(e, x) / e;
  return contains(e[1], x) ? derivative(e[1] * log(e[0]), x) : e[1] * slope_of_logarithm(e[0], x);
}

Expr slope_of(const Expr& function, const Expr& x) {
  if (!function.is(Kind::call)) return derivative(function, x);
  const Expr& inside = function.args().back();
  const bool is_plain = as_line(inside, x).has_value();
  const Expr slope = function.is_call("log") ? slope_of_logarithm(inside, x) : derivative(function, x);
  if (is_plain || (!slope.is(Kind::add) && affine(base_and_exponent(affine(inside, x).core).first, x).core == x))
    return slope;
  if (!function.is_among(kInverses | "log")) return slope;
  // With i in the argument, 1 + u^2 may have factors that FLINT cannot see.
  if (function.is_among("atan acot") && contains(inside, imaginary_unit())) {
    const Expr half = derivative(inside, x) / (function.is_call("atan") ? 2 : -2);
    return half / (1 + imaginary_unit() * inside) + half / (1 - imaginary_unit() * inside);
  }
  const Expr tidied = rewrite_up(slope, [&](const Expr& part) {
    return is_radical(part, x) && !contains(inside, part[0]) ? pow(compact(cancel(part[0])), part[1]) : part;
  });
  return tidied.is(Kind::add) && is_rational_function(tidied, x) ? factored(tidied) : compact(tidied);
}

Expr any_root(const Expr& e, long degree) {
  if (e.is_number()) return degree % 2 != 0 && e.value() < 0 ? -any_root(-e, degree) : pow(e, rational(1, degree));
  Exprs outside;
  Exprs inside;
  for (const Expr& factor : factors_of(factored(e))) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long whole = exponent.small_integer().value_or(0) / degree;
    outside.push_back(pow(base, whole));
    inside.push_back(pow(base, exponent - whole * degree));
  }
  const Expr rest = mul(inside);
  if (rest.is_number()) return mul(outside) * any_root(rest, degree);
  const auto [number, symbolic] = split_coefficient(rest);
  const auto is_below = [](const Expr& factor) { return factor.is(Kind::pow) && factor[1] == -1; };
  if (std::ranges::all_of(factors_of(symbolic), is_below) && is_rational_in_symbols(symbolic))
    return mul(outside) / any_root(1 / rest, degree);
  const long sign = degree % 2 != 0 && number < 0 ? -1 : 1;
  const Expr radicand = sign * sgn(number) * symbolic;
  return sign * mul(outside) * pow(Rational(::abs(number)), rational(1, degree)) *
         pow(briefest({radicand, expand(radicand)}), rational(1, degree));
}

Expr briefest(const Exprs& forms) { return std::ranges::min(forms, {}, &Expr::weight); }

Expr compact(const Expr& e) {
  const auto is_sum = [](const Expr& factor) { return base_and_exponent(factor).first.is(Kind::add); };
  if (!e.has_symbols() && e.size() > 0 && contains(e, imaginary_unit())) return briefest({e, rationalize(e)});
  if (e.weight() > kHeaviestFactored || !e.has_symbols() || std::ranges::none_of(factors_of(e), is_sum)) return e;
  return briefest({e, factored(e)});
}

Expr restored(const Expr& e, const Expr& t, const Expr& value) {
  if (!contains(e, t) || value.size() == 0) return substitute(e, t, value);
  if (e.is(Kind::mul)) {
    const Expr product = map_args(e, [&](const Expr& factor) { return restored(factor, t, value); });
    const auto is_reciprocal = [](const Expr& factor) { return factor.is(Kind::pow) && factor[1] == -1; };
    if (std::ranges::none_of(factors_of(value), is_reciprocal)) return product;
    const auto [fraction, rest] = split_factors(product, is_rational_in_symbols);
    return briefest({product, compact(fraction) * rest});
  }
  if (e.is(Kind::pow) && e[1].is_integer()) return pow(restored(e[0], t, value), e[1]);
  const Expr plain = substitute(e, t, value);
  return e.is(Kind::add) ? compact(plain) : plain;
}

Exprs spread(const Expr& e, const Expr& x) {
  Exprs terms;
  spread_into(e, 1, x, terms);
  return terms;
}

Expr gathered(const Expr& e, const Expr& x) {
  std::map<Expr, Exprs> cofactors;
  for (const Expr& term : spread(e, x)) {
    auto [cofactor, kernels] = split_factors(term, [&x](const Expr& factor) { return is_algebraic(factor, x); });
    cofactors[kernels].push_back(std::move(cofactor));
  }
  Exprs terms;
  for (const auto& [kernels, parts] : cofactors) {
    const Expr sum = collected(parts, x);
    const bool has_parameters = sum.is(Kind::add) && sum.symbol_bits() != x.symbol_bits();
    terms.push_back((kernels != 1 && has_parameters ? compact(sum) : sum) * kernels);
  }
  return add(terms);
}

Expr scaled(const Expr& factor, const Expr& sum, const Expr& x) {
  if (factor == 1) return sum;
  return briefest({add(mapped(spread(sum, x), [&factor](const Expr& term) { return factor * term; })), factor * sum});
}

std::optional<Expr> integral_of_terms(const Exprs& terms, const Expr& x, Integrator& integrator) {
  Exprs found;
  for (const Expr& term : terms) {
    const std::optional<Expr> each = integrator.integral(term, x);
    if (!each) return std::nullopt;
    found.push_back(*each);
  }
  return add(found);
}

}  // namespace reckon::transcendental
