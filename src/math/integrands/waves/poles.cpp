// Let L be linear in t, and y^2 = q0 + q1*L + q2*L^2. Then the derivative of y*L^j by L is
//   (j*q0*L^(j - 1) + (j + 1/2)*q1*L^j + (j + 1)*q2*L^(j + 1))/y,
// which lowers each pole to a simple one, or to none if q0 = 0, and the polynomial part to a constant.
//
// The ring takes i for a symbol. That is safe since bases with the same zero are the same expression.
#include "math/integrands/waves/poles.h"

#include "math/arith/polynomial.h"

namespace reckon::wave_family {
namespace {

Ratio operator/(const Ratio& a, const Ratio& b) { return a * Ratio{b.below, b.above}; }

Ratio operator-(const Ratio& a, Ratio b) {
  fmpq_mpoly_neg(b.above, b.above, b.above.ctx());
  return a + b;
}

Expr as_expr(const Ratio& ratio) { return ratio.above.to_expr() / ratio.below.to_expr(); }

Exprs parts_of_ring(const PowerProduct& f, const Expr& t, const Expr& radicand) {
  Exprs parts = {t, radicand};
  for (const auto& [base, exponent] : f.powers) parts.push_back(base);
  return parts;
}

}  // namespace

PartialFractions::PartialFractions(const PowerProduct& f, const Expr& t, const Expr& radicand)
    : t_(t), radicand_(radicand), ring_(parts_of_ring(f, t, radicand)), place_of_t_(ring_.index_of(t).value()) {
  const auto power = [this](const Expr& base, long count) {
    const Ratio own = ring_.ratio(base);
    return Ratio{own.above.power(count), own.below.power(count)};
  };
  Ratio above = ring_.ratio(1);
  std::map<Expr, long> orders;
  std::optional<Expr> quadratic;
  for (const auto& [base, exponent] : f.powers) {
    const long count = exponent.small_integer().value();
    if (count > 0) above = above * power(base, count);
    if (count < 0) orders[base] = -count;
    if (count < 0 && ring_.ratio(base).above.degree(place_of_t_) == 2) quadratic = base;
  }
  for (auto& [base, order] : orders) {
    if (base == quadratic) continue;
    const long highest = std::exchange(order, 0);
    Ratio others = ring_.ratio(1);
    for (const auto& [other, count] : orders) others = others * power(other, count);
    const Ratio line = ring_.ratio(base);
    const Ratio zero = zero_of(base);
    const Ratio there = value_at(others, zero);
    Series& series = poles_[base];
    for (long k = 0; k < highest; ++k) {
      series.push_back(value_at(above, zero) / there);
      above = (above - series.back() * others) / line;
    }
    std::ranges::reverse(series);
  }
  for (long k = quadratic ? orders[*quadratic] : 0; k > 0; --k) {
    Poly quotient(ring_);
    Poly rest(ring_);
    fmpq_mpoly_divrem(quotient, rest, above.above, ring_.ratio(*quadratic).above, ring_.ctx());
    long degree = 0;
    for (const Ratio& c : coefficients_of({rest, above.below}))
      over_quadratic_.push_back({as_expr(c), pow(t, degree++) * pow(*quadratic, -k)});
    above.above = quotient;
  }
  polynomial_ = coefficients_of(above);
}

PartialFractions::Series PartialFractions::coefficients_of(const Ratio& polynomial) const {
  Series series;
  const auto variable = static_cast<slong>(place_of_t_);
  for (ulong k = 0; static_cast<long>(k) <= polynomial.above.degree(place_of_t_); ++k) {
    Poly coefficient(ring_);
    fmpq_mpoly_get_coeff_vars_ui(coefficient, polynomial.above, &variable, &k, 1, ring_.ctx());
    series.push_back({coefficient, polynomial.below});
  }
  return series;
}

Ratio PartialFractions::value_at(const Ratio& polynomial, const Ratio& place) const {
  const Series series = coefficients_of(polynomial);
  Poly total(ring_);
  Poly scale(ring_, 1);
  for (size_t k = series.size(); k-- > 0;) {
    total = total * place.above + series[k].above * scale;
    if (k > 0) scale = scale * place.below;
  }
  return Ratio{total, scale * polynomial.below} * ring_.ratio(1);
}

Ratio PartialFractions::zero_of(const Expr& line) const {
  const Series c = coefficients_of(ring_.ratio(line));
  return ring_.ratio(-1) * c[0] / c[1];
}

std::vector<PoleTerm> PartialFractions::take_monomials() {
  std::vector<PoleTerm> terms = std::exchange(over_quadratic_, {});
  long exponent = 0;
  for (const Ratio& c : std::exchange(polynomial_, {})) terms.push_back({as_expr(c), pow(t_, exponent++)});
  exponent = 0;
  for (const Ratio& c : poles_[t_]) terms.push_back({as_expr(c), pow(t_, --exponent)});
  poles_.erase(t_);
  std::erase_if(terms, [](const PoleTerm& term) { return term.coefficient == 0; });
  return terms;
}

void PartialFractions::lower_pole(const Expr& base, Series& series) {
  const Ratio slope = coefficients_of(ring_.ratio(base))[1];
  const auto number = [this](long halves) { return ring_.ratio(rational(halves, 2)); };
  if (radicand_ == 1) {
    for (long k = std::ssize(series); k > 1; --k, series.pop_back())
      algebraic_.emplace_back(series.back() / (slope * number(2 - 2 * k)), pow(base, 1 - k));
    return;
  }
  Series q = coefficients_of(ring_.ratio(radicand_));
  q.resize(3, number(0));
  const Ratio zero = zero_of(base);
  const Ratio q0 = value_at(ring_.ratio(radicand_), zero);
  const Ratio q1 = (q[1] + number(4) * q[2] * zero) / slope;
  const Ratio q2 = q[2] / (slope * slope);
  const bool is_branch_point = expand(q0.above.to_expr()) == 0;
  for (long k = std::ssize(series); k > (is_branch_point ? 0 : 1); --k, series.pop_back()) {
    const long j = is_branch_point ? -k : 1 - k;
    const Ratio c = series.back() / (is_branch_point ? number(2 * j + 1) * q1 : number(2 * j) * q0);
    algebraic_.emplace_back(c / slope, pow(base, j));
    if (!is_branch_point) series[-j - 1] = series[-j - 1] - c * number(2 * j + 1) * q1;
    if (j < -1) series[-j - 2] = series[-j - 2] - c * number(2 * j + 2) * q2;
  }
}

void PartialFractions::lower_polynomial() {
  const Series q = coefficients_of(ring_.ratio(radicand_));
  const long top = std::ssize(q) - 1;
  // The factor of q[i]*t^(j + i - 1) in the derivative of y*t^j, times y.
  const auto weight = [&](long j, long i) { return ring_.ratio(rational(2 * j + i, 2)) * q[i]; };
  for (long n = std::ssize(polynomial_) - 1; n >= (top == 2 ? 1 : 0); --n, polynomial_.pop_back()) {
    const long j = n + 1 - top;
    const Ratio c = polynomial_.back() / weight(j, top);
    algebraic_.emplace_back(c, pow(t_, j));
    for (long i = j == 0 ? 1 : 0; i < top; ++i) polynomial_[j + i - 1] = polynomial_[j + i - 1] - c * weight(j, i);
  }
}

Reduction PartialFractions::reduced() {
  Reduction result;
  lower_polynomial();
  if (!polynomial_.empty()) result.remainder.push_back({as_expr(polynomial_[0]), 1});
  bool has_parameters = false;
  for (auto& [base, series] : poles_) {
    has_parameters = has_parameters || (series.size() > 1 && as_expr(zero_of(base)).has_symbols());
    lower_pole(base, series);
    if (!series.empty()) result.remainder.push_back({as_expr(series[0]), 1 / base});
  }
  for (const auto& [c, part] : algebraic_) result.algebraic.push_back({as_expr(c), part});
  for (auto* terms : {&result.algebraic, &result.remainder})
    std::erase_if(*terms, [](const PoleTerm& term) { return term.coefficient == 0; });
  if (has_parameters || result.algebraic.size() < 2) return result;
  Ratio total = ring_.ratio(0);
  for (const auto& [c, part] : algebraic_) total = total + c * ring_.ratio(part);
  result.joined.emplace();
  for (const long side : {1, -1}) {
    const auto [unit, factors] = (side > 0 ? total.above : total.below).factors();
    result.joined->push_back(pow(unit, side));
    for (const auto& [factor, count] : factors) result.joined->push_back(pow(factor.to_expr(), side * count));
  }
  return result;
}

}  // namespace reckon::wave_family
