#include "math/integrands/waves/piece.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/waves/reciprocals.h"

namespace reckon::wave_family {
namespace {

Expr zero_of_line(const Expr& offset, const Expr& slope) {
  const Expr zero = -offset / slope;
  return zero.is_number() ? zero : zero.has_symbols() ? cancel(zero) : rationalize(zero);
}

}  // namespace

std::pair<Expr, Expr> line_in(const Expr& e, const Expr& t) {
  const auto line = slope_and_offset(e, t);
  if (!line) fail(Fault::unable, "A factor's coefficients are too long.");
  return *line;
}

void PowerProduct::multiply(const Expr& base, const Expr& exponent) {
  Expr& total = powers[base];
  total = expand(total + exponent);
  if (total == 0) powers.erase(base);
}

void PowerProduct::multiply(const PowerProduct& other, const Expr& exponent) {
  scale = scale * pow(other.scale, exponent);
  for (const auto& [base, own] : other.powers) multiply(base, own * exponent);
}

Expr PowerProduct::exponent_of(const Expr& base) const {
  const auto found = powers.find(base);
  return found == powers.end() ? 0 : found->second;
}

PowerProduct PowerProduct::whole_part() const {
  PowerProduct part;
  for (const auto& [base, exponent] : powers) part.multiply(base, floor_of(exponent.value()));
  return part;
}

Expr PowerProduct::without_scale() const {
  Exprs parts;
  for (const auto& [base, exponent] : powers) parts.push_back(pow(base, exponent));
  return mul(parts);
}

Piece::Piece(const Problem& problem, const Chart& chart, const std::vector<Radical>& radicals, const Graded& part,
             bool is_complex)
    : problem(problem), chart(chart) {
  const Expr& t = chart.t;
  const long odd = part.w_power & 1;
  Expr w_exponent = odd;
  for (const auto& [base, exponent, charted] : radicals) {
    w_exponent = w_exponent + exponent * charted.w_power;
    const auto line = charted.w_power == 0 ? slope_and_offset(charted.in_t, t) : std::nullopt;
    if (line) lines_.push_back({zero_of_line(line->second, line->first), charted.in_t, line->first});
  }
  w_exponent = expand(w_exponent);
  if (is_complex) lines_.push_back(line_through(imaginary_unit()));
  square = factors(chart.square);
  whole = factors(part.in_t);
  whole.multiply(square, (part.w_power - odd) / 2);
  radical = pow(chart.other, odd);
  is_square_root = w_exponent.is_integer();
  roots.multiply(square, odd * rational(1, 2));
  for (const Radical& root : radicals) take_radical(root, (w_exponent / 2).is_integer());
}

void Piece::take_radical(const Radical& root, bool may_stay_whole) {
  const auto& [in_t, w_power] = root.charted;
  radical = radical * pow(root.base, root.exponent);
  is_square_root = is_square_root && (2 * root.exponent).is_integer() && is_rational_function(in_t, chart.t);
  PowerProduct own = factors(in_t);
  own.multiply(square, rational(w_power, 2));
  const Expr monomial = line_through(0).base;
  const auto is_simple = [](const auto& power) { return power.second == 1; };
  if (w_power % 2 == 0 && own.powers != square.powers && std::ranges::all_of(own.powers, is_simple) &&
      (own.powers.size() == 1 || may_stay_whole) && degree(own.without_scale()) > 1) {
    own = {1, {{expand(own.value()), 1}}};
  }
  roots.multiply(own, root.exponent);
  const Expr count = own.exponent_of(monomial);
  own.powers.erase(monomial);
  const bool has_one_base = own.powers.size() == 1 && is_simple(*own.powers.begin());
  if (has_one_base && own.scale == 1 && count == 0) {
    originals_[own.powers.begin()->first] = root.base;
  } else if (!own.powers.empty()) {
    ++misfits;
  }
  if (has_one_base) absorbers_.try_emplace(own.powers.begin()->first, root.base, own.scale * pow(monomial, count));
}

Piece::Line Piece::line_through(const Expr& zero) const {
  const auto known = std::ranges::find(lines_, zero, &Line::zero);
  if (known != lines_.end()) return *known;
  if (zero == 0) return {zero, chart.t, 1};
  auto [offset, slope] = zero.is_number()
                             ? std::pair<Expr, Expr>(Integer(-zero.integer()), Integer(zero.value().get_den()))
                         : (zero * imaginary_unit()).is_number() ? std::pair<Expr, Expr>(1, -1 / zero)
                                                                 : numerator_and_denominator(-zero);
  // A factor of w^2 has the sign that makes it positive.
  const bool flips = looks_negative(offset) && !(zero == 1 && chart.square == chart.t * chart.t - 1);
  return {zero, flips ? -offset - slope * chart.t : offset + slope * chart.t, flips ? -slope : slope};
}

void Piece::take_polynomial(PowerProduct& product, const Expr& polynomial, const Expr& exponent) const {
  const Exprs c = coefficients(polynomial, chart.t).value();
  Exprs zeros;
  if (c.size() == 2) zeros = {zero_of_line(c[0], c[1])};
  for (const Line& line : lines_) {
    if (c.size() == 3 && !line.zero.is_number() && expand(from_coefficients(c, line.zero)) == 0)
      zeros = {line.zero, zero_of_line(c[1] + c[2] * line.zero, c[2])};
  }
  if (zeros.empty() && c.size() > 1) return product.multiply(polynomial, exponent);
  Expr scale = c.empty() ? 0 : c.back();
  for (const Expr& zero : zeros) {
    const Line line = line_through(zero);
    scale = scale / line.slope;
    product.multiply(line.base, exponent);
  }
  product.scale = product.scale * pow(scale.is(Kind::mul) ? factored(scale) : scale, exponent);
}

PowerProduct Piece::over_w() const {
  PowerProduct product = whole;
  if (radical != 1) product.multiply(square);
  return product;
}

PowerProduct Piece::factors(const Expr& e) const {
  PowerProduct product;
  if (!contains(e, chart.t)) {
    product.scale = e;
  } else if (e.is(Kind::mul)) {
    for (const Expr& factor : e.args()) product.multiply(factors(factor));
  } else if (e.is(Kind::pow)) {
    product.multiply(factors(e[0]), e[1]);
  } else if (!is_rational_function(e, chart.t)) {
    product.multiply(e, 1);
  } else if (e == chart.t || degree(e) == 1 || e == 1 + chart.t * chart.t) {
    take_polynomial(product, e, 1);
  } else {
    const Factorization found = factorization(e);
    product.scale = found.unit;
    for (const auto& [base, exponent] : found.factors) take_polynomial(product, base, exponent);
  }
  return product;
}

long Piece::degree(const Expr& base) const {
  if (!contains(base, chart.t)) return 0;
  if (base == chart.t) return 1;
  if (base.is(Kind::pow)) {
    const long count = base[1].small_integer().value_or(0);
    return count > 0 ? std::max(count * degree(base[0]), -1L) : -1;
  }
  long total = 0;
  for (const Expr& part : base.args()) {
    const long own = degree(part);
    if (own < 0 || base.is(Kind::call)) return -1;
    total = base.is(Kind::add) ? std::max(total, own) : total + own;
  }
  return total;
}

PowerProduct Piece::with_square(PowerProduct product) const {
  if (square.powers.size() != 2) return product;
  const Expr exponent = product.exponent_of(square.powers.begin()->first);
  if (exponent != product.exponent_of(square.powers.rbegin()->first)) return product;
  product.multiply(square, -exponent);
  product.multiply(chart.square, exponent);
  return product;
}

Expr Piece::product_in_sine_and_cosine(const PowerProduct& product, const Expr& squares, Exprs parts) const {
  PowerProduct rest = product;
  rest.multiply(square, -squares);
  parts.insert(parts.end(), {rest.scale, pow(chart.other, 2 * squares)});
  for (const auto& [base, exponent] : rest.powers) {
    const auto absorber = exponent.is_integer() ? absorbers_.find(base) : absorbers_.end();
    if (absorber == absorbers_.end()) {
      parts.push_back(pow(in_sine_and_cosine(base), exponent));
    } else {
      parts.push_back(pow(absorber->second.first, exponent));
      parts.push_back(pow(substitute(absorber->second.second, chart.t, chart.value), -exponent));
    }
  }
  return mul(parts);
}

Expr Piece::in_sine_and_cosine(const Expr& e) const {
  if (!contains(e, chart.t)) return e;
  if (e == chart.t) return chart.value;
  if (const auto original = originals_.find(e); original != originals_.end()) return original->second;
  if (e.is(Kind::add) && e.size() == chart.square.size() && (e == chart.square || e == -chart.square))
    return (e == chart.square ? 1 : -1) * pow(chart.other, 2);
  if (e.is(Kind::add) || e.is(Kind::call))
    return map_args(e, [this](const Expr& arg) { return in_sine_and_cosine(arg); });
  PowerProduct product;
  Exprs others;
  for (const Expr& factor : factors_of(e)) {
    if (contains(factor, chart.t)) {
      product.powers.insert(base_and_exponent(factor));
    } else {
      others.push_back(factor);
    }
  }
  Exprs forms = {product_in_sine_and_cosine(product, 0, others)};
  for (const auto& [base, one] : square.powers) {
    const Expr exponent = product.exponent_of(base);
    if (exponent.is_integer() && exponent != 0) forms.push_back(product_in_sine_and_cosine(product, exponent, others));
  }
  return std::ranges::min(forms, {}, [this](const Expr& form) { return printed_size(problem.in_waves(form)); });
}

Expr Piece::logarithm(const Expr& base, bool is_cleared) const {
  const Expr inside = in_sine_and_cosine(base);
  const auto [wave, exponent] = base_and_exponent(split_coefficient(inside).second);
  if (wave.is(Kind::symbol) || wave.is(Kind::call)) return exponent * log(problem.in_waves(wave));
  const Expr below = chart.is_monomial && chart.turn != 0 ? 1 / chart.other : 1;
  const auto line = degree(base) == 1 ? as_linear_wave(expand(inside * below), problem) : std::nullopt;
  const bool is_exponential = line && line->constant == 0 && line->gap(problem.sign) == 0;
  if (is_exponential) return cancel(line->sine / line->cosine) * problem.theta() - log(problem.in_waves(below));
  if (!line || !is_cleared) return log(problem.in_waves(inside));
  return log(problem.in_waves(expand(inside * below))) - log(problem.in_waves(below));
}

}  // namespace reckon::wave_family
