// Any function of a first integral is another, and so is its sum with what is locally constant.
#include "math/areas/first_order/families.h"

#include "math/areas/first_order/isolation.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"

namespace reckon::first_order {
namespace {

constexpr long kHighestJoinedPower = 24;  // Logarithms read better than higher powers do.

using Terms = std::map<Expr, Expr>;  // Each part that holds a variable, with its constant weight.

Expr spread_over_sum(const Expr& product) {
  for (const Expr& factor : product.is(Kind::mul) ? product.args() : Exprs()) {
    if (factor.is(Kind::add))
      return add(mapped(factor.args(), [rest = product / factor](const Expr& term) { return term * rest; }));
  }
  return product;
}

void gather_terms(const Expr& sum, const Expr& scale, const Exprs& variables, Terms& terms) {
  for (const auto& [part, weight] : collect_terms(sum, variables)) {
    if (part.is(Kind::add)) {
      gather_terms(part, scale * weight, variables, terms);
    } else if (const Expr spread = spread_over_sum(part); spread.weight() < part.weight()) {
      gather_terms(spread, scale * weight, variables, terms);
    } else if (part.is_call("log")) {
      for (const auto& [factor, count] : factorization(part[0]).factors) {
        const auto [base, exponent] = base_and_exponent(factor);
        const Expr own = factor.is_exp() ? exponent : log(base);
        if (std::ranges::none_of(variables, [&own](const Expr& v) { return contains(own, v); })) continue;
        terms[own] = terms[own] + scale * weight * count * (factor.is_exp() ? 1 : exponent);
      }
    } else if (part != 1) {
      terms[part] = terms[part] + scale * weight;
    }
  }
}

Terms terms_in(const Expr& sum, const Exprs& variables) {
  Terms terms;
  gather_terms(sum, 1, variables, terms);
  for (auto& entry : terms) entry.second = factored(entry.second);
  std::erase_if(terms, [](const auto& entry) { return entry.second == 0; });
  return terms;
}

// The factor that makes the weights whole, with no common divisor, and most of them positive.
Expr whole_scale(const Exprs& weights) {
  Integer above = 0;
  Integer below = 1;
  for (const Expr& weight : weights) {
    above = gcd(above, split_coefficient(weight).first.get_num());
    below = lcm(below, split_coefficient(weight).first.get_den());
  }
  const int sign = 2 * std::ranges::count_if(weights, looks_negative) > std::ssize(weights) ? -1 : 1;
  return above == 0 ? Expr(1) : sign * Expr(below) / above;
}

Expr scaled_sum(const Terms& terms, const Expr& scale) {
  Exprs weights;
  Exprs parts;
  for (const auto& [part, weight] : terms) {
    weights.push_back(lighter(factored(scale * weight), expand(scale * weight)));
    parts.push_back(part.is_call("log") && part[0].known(kReal) ? log(abs(part[0])) : part);
  }
  const Expr whole = whole_scale(weights);
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = whole * weights[i] * parts[i];
  return add(parts);
}

Expr shortest_sum(const Terms& terms) {
  constexpr size_t kMostScalesTried = 4;
  Expr best = scaled_sum(terms, 1);
  Expr below = 1;
  size_t tried = 0;
  for (const auto& [part, weight] : terms) {
    if (!weight.has_symbols() || ++tried > kMostScalesTried) continue;
    below = below * numerator_and_denominator(factored(below * weight)).second;
    best = lighter(lighter(best, scaled_sum(terms, 1 / weight)), scaled_sum(terms, factored(below)));
  }
  return best;
}

// product = constant*exp(exponent), where each term that holds y is a logarithm, and their ratios are fractions.
struct JoinedLogarithms {
  Expr product;
  Expr exponent;
};
std::optional<JoinedLogarithms> joined(const Terms& terms, const Exprs& variables) {
  Exprs bases;
  Exprs counts;
  Exprs others;
  Expr unit = 0;
  for (const auto& [part, weight] : terms) {
    if (std::ranges::none_of(variables, [&part = part](const Expr& v) { return contains(part, v); })) {
      others.push_back(weight * part);
      continue;
    }
    unit = unit == 0 ? weight : unit;
    if (!part.is_call("log") || !counts.emplace_back(factored(weight / unit)).is_number()) return std::nullopt;
    bases.push_back(part[0]);
  }
  const Expr scale = whole_scale(counts);
  for (size_t i = 0; i < bases.size(); ++i) {
    if (::abs((scale * counts[i]).value()) > kHighestJoinedPower) return std::nullopt;
    bases[i] = pow(bases[i], scale * counts[i]);
  }
  if (bases.empty()) return std::nullopt;
  return JoinedLogarithms{mul(bases), -scale / unit * add(others)};
}

Expr without_steps_in(const Expr& e, const Expr& y) {
  return rewrite_up(e, [&y](const Expr& part) { return part.is_call("floor") && contains(part, y) ? 0 : part; });
}

// A curve is written with no step function.
Expr without_signs(const Expr& e) {
  const Expr with_bars = rewrite_up(e, [](const Expr& part) {
    for (const Expr& factor : part.is(Kind::mul) ? part.args() : Exprs()) {
      if (factor.is_call("sign") && std::ranges::count(part.args(), factor[0]) > 0)
        return part / (factor * factor[0]) * abs(factor[0]);
    }
    return part;
  });
  return rewrite_up(with_bars, [](const Expr& part) { return part.is_call("sign") ? part[0] / abs(part[0]) : part; });
}

Expr without_constant_factor(const Expr& e, const Exprs& variables) {
  const Terms terms = collect_terms(e, variables);
  return terms.size() == 1 ? terms.begin()->first : e;
}

// A cube root is not real on half of the plane, and the cube of a product is as constant as it is.
Expr without_odd_roots(const Expr& product) {
  Integer power = 1;
  for (const Expr& factor : factors_of(product)) {
    const Expr exponent = base_and_exponent(factor).second;
    if (exponent.is_number() && exponent.value().get_den() % 2 != 0) power = lcm(power, exponent.value().get_den());
  }
  return power > kHighestJoinedPower ? product : pow(product, power);
}

// Terms that share their calls and roots are joined, as in (x + y)*exp(y).
Expr by_kernels(const Expr& sum, const Exprs& variables) {
  const Exprs kernels = kernels_of({sum, 1, variables[0], variables[1]});
  Exprs terms;
  for (const auto& [part, weight] : collect_terms(sum, kernels))
    terms.push_back(lighter(weight, factored(weight)) * part);
  return add(terms);
}

}  // namespace

Expr in_plain_form(const Expr& first_integral, const Expr& x, const Expr& y) {
  const Exprs variables = {x, y};
  const Expr smooth = without_signs(without_steps_in(without_steps_in(with_plain_arguments(first_integral), y), x));
  const Terms terms = terms_in(smooth, variables);
  if (const auto logarithms = joined(terms, variables)) return logarithms->product;
  const Expr written = without_constant_factor(shortest_sum(terms), variables);
  return within(kGlance,
                [&] {
                  const Expr flat =
                      without_constant_factor(shortest_sum(terms_in(expand(smooth), variables)), variables);
                  const Expr product = without_constant_factor(factored(flat), variables);
                  const Expr nested = lighter(lighter(written, product), by_kernels(flat, variables));
                  return std::optional(without_odd_roots(preferring(preferring(flat, nested), with_tangents(flat))));
                })
      .value_or(written);
}

SolutionFamily family_of(const Expr& first_integral, const Expr& x, const Expr& y, const Expr& constant,
                         const Scope& scope) {
  const Expr plain = in_plain_form(first_integral, x, y);
  Terms terms = terms_in(without_steps_in(with_plain_arguments(first_integral), y), {x, y});
  if (std::ranges::any_of(
          terms, [&y](const auto& entry) { return entry.first.is_among("atanh acoth") && contains(entry.first, y); })) {
    Exprs parts;
    for (const auto& [part, weight] : terms) parts.push_back(weight * as_logarithms(part));
    terms = terms_in(add(parts), {x, y});
  }
  Exprs found;
  if (const auto logarithms = joined(terms, {y})) {
    found = isolate(logarithms->product, constant * exp_of_sum(logarithms->exponent, {x}), y, scope);
  } else {
    // The constant takes up the weight of the first term with y.
    const auto lead = std::ranges::find_if(terms, [&y](const auto& entry) { return contains(entry.first, y); });
    Exprs scaled;
    for (const auto& [part, weight] : lead == terms.end() ? Terms() : terms)
      scaled.push_back(factored(weight / lead->second) * part);
    found = isolate(add(scaled), constant, y, scope);
  }
  return {plain, mapped(found, [](const Expr& value) { return lighter(value, tidy(value)); })};
}

}  // namespace reckon::first_order
