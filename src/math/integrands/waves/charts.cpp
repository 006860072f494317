#include "math/integrands/waves/charts.h"

#include "math/arith/polynomial.h"
#include "math/integrands/waves/reciprocals.h"

namespace reckon::wave_family {
namespace {

// t = B*c + C*s and w = t', for the first sum that is linear in both. If w is a multiple of t, t is an exponential.
std::optional<Chart> rotated_chart(const Expr& form, const Problem& p, const Expr& t, const Expr& w) {
  for (const Expr& factor : factors_of(form)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const auto line = base.is(Kind::add) && exponent != 1 ? as_linear_wave(base, p) : std::nullopt;
    if (!line || line->sine == 0 || line->cosine == 0) continue;
    const Expr& b = line->cosine;
    const Expr& c = line->sine;
    const Expr norm = expand(c * c + p.sign * b * b);
    const Expr value = b * p.c + c * p.s;
    if (norm == 0) {
      const Expr growth = cancel(c / b);
      return Chart{
          t, w,    value, 1, growth * value, 1, (t - b * b / t) / (2 * c), (t + b * b / t) / (2 * b), 1 / (growth * t),
          0, false};
    }
    const Expr slope = c * p.c - p.sign * b * p.s;
    return Chart{
        t,     w, value, slope, slope, norm - p.sign * t * t, (c * t - b * w) / norm, (p.sign * b * t + c * w) / norm,
        1 / w, 0, false};
  }
  return std::nullopt;
}

std::optional<Graded> graded(const Expr& e, const Chart& chart);

std::optional<Graded> graded_sum(const Expr& sum, const Chart& chart) {
  std::vector<Graded> terms;
  for (const Expr& term : sum.args()) {
    const std::optional<Graded> own = graded(term, chart);
    if (!own || (!terms.empty() && (own->w_power - terms[0].w_power) % 2 != 0)) return std::nullopt;
    terms.push_back(*own);
  }
  const long lowest = std::ranges::min(terms, {}, &Graded::w_power).w_power;
  Exprs summands;
  for (const Graded& term : terms) summands.push_back(term.in_t * pow(chart.square, (term.w_power - lowest) / 2));
  return Graded{add(summands), lowest};
}

std::optional<Graded> graded(const Expr& e, const Chart& chart) {
  if (!contains(e, chart.w)) return Graded{e};
  if (e == chart.w) return Graded{1, 1};
  if (e.is(Kind::add)) return graded_sum(e, chart);
  if (e.is(Kind::pow)) {
    const std::optional<Graded> base = graded(e[0], chart);
    const std::optional<long> count = e[1].small_integer();
    if (!base || (!count && base->w_power % 2 != 0)) return std::nullopt;
    if (count) return Graded{pow(base->in_t, *count), base->w_power * *count};
    return Graded{pow(base->in_t * pow(chart.square, base->w_power / 2), e[1])};
  }
  if (!e.is(Kind::mul)) return std::nullopt;
  Graded product{1};
  for (const Expr& factor : e.args()) {
    const std::optional<Graded> own = graded(factor, chart);
    if (!own) return std::nullopt;
    product = {product.in_t * own->in_t, product.w_power + own->w_power};
  }
  return product;
}

// The parts that are even and odd in w.
std::optional<std::vector<Graded>> graded_parts(const Expr& polynomial, const Chart& chart) {
  std::array<Exprs, 2> terms;
  for (const auto& [power, coefficient] : collect_terms(expand(polynomial), {chart.w})) {
    const std::optional<Graded> own = graded(power, chart);
    if (!own) return std::nullopt;
    terms[own->w_power % 2 == 0 ? 0 : 1].push_back(coefficient * power);
  }
  std::vector<Graded> parts;
  for (const Exprs& alike : terms) {
    if (!alike.empty()) parts.push_back(graded(add(alike), chart).value());
  }
  return parts;
}

}  // namespace

std::vector<Chart> charts_for(const Expr& form, const Problem& problem, bool has_roots) {
  const Expr t = fresh_symbol();
  const Expr w = fresh_symbol(0);
  const Expr& s = problem.s;
  const Expr& c = problem.c;
  const Expr k = problem.sign;
  const Expr tt = t * t;
  const Expr over_w = pow(w, -1);
  std::vector<Chart> charts = {
      {t, w, s, c, c, 1 - k * tt, t, w, over_w},
      {t, w, c, s, -k * s, k - k * tt, w, t, -k * over_w},
      {t, w, s / c, 1 / c, pow(c, -2), 1 + k * tt, t * over_w, over_w, pow(w, -2), 1},
      {t, w, c / s, 1 / s, -pow(s, -2), tt + k, over_w, t * over_w, -pow(w, -2), -k},
  };
  if (has_roots) {
    charts.push_back({t, w, 1 / c, s / c, k * s / (c * c), k * tt - k, w / t, 1 / t, k * over_w / t, 0, true, true});
    charts.push_back({t, w, 1 / s, c / s, -c / (s * s), tt - k, 1 / t, w / t, -over_w / t, 0, true, true});
  }
  if (auto rotated = rotated_chart(form, problem, t, w)) charts.insert(charts.begin(), *std::move(rotated));
  return charts;
}

Chart half_angle_chart(const Problem& problem) {
  const Expr t = fresh_symbol();
  const Expr other = 1 / problem.wave("cos", problem.angle / 2);
  const Expr square = 1 + problem.sign * t * t;
  return {t,
          fresh_symbol(0),
          problem.wave("tan", problem.angle / 2),
          other,
          other * other / 2,
          square,
          2 * t / square,
          (2 - square) / square,
          2 / square,
          rational(1, 2),
          false};
}

std::optional<Charted> in_chart(const Expr& form, const Chart& chart, const Problem& problem) {
  Charted result;
  Graded pure = graded(chart.step, chart).value();
  Exprs mixed;
  for (const Expr& factor : factors_of(form)) {
    const auto [base, exponent] = base_and_exponent(factor);
    Expr moved = substitute(base, {{problem.s, chart.s}, {problem.c, chart.c}});
    if (!chart.is_monomial && base.is(Kind::add)) moved = cancel(moved);
    const std::optional<Graded> own = graded(moved, chart);
    const std::optional<long> count = exponent.small_integer();
    if (moved == base) {
      pure.in_t = pure.in_t * factor;
    } else if (own && count) {
      pure = {pure.in_t * pow(own->in_t, *count), pure.w_power + own->w_power * *count};
    } else if (own) {
      result.radicals.push_back({base, exponent, *own});
    } else if (count > 0) {
      mixed.push_back(pow(moved, exponent));
    } else {
      return std::nullopt;
    }
  }
  const std::optional<std::vector<Graded>> parts = graded_parts(mul(mixed), chart);
  if (!parts) return std::nullopt;
  for (const Graded& part : *parts) result.parts.push_back({pure.in_t * part.in_t, pure.w_power + part.w_power});
  return result;
}

}  // namespace reckon::wave_family
