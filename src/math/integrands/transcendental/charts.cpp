// Hermite's reduction writes w*d(angle) as dG plus a form with simple poles. Parts turn F*dG into F*G less F'*G, where
// the same is done again. With z = exp(angle), or exp(i*angle), the form is a sum of multiples of d(angle) and of
// d(log(1 - c*z)), one for each pole, and F times such a term has polylogarithms as its integral. Each step is an
// identity of derivatives, for all complex values.
#include "math/integrands/transcendental/charts.h"

#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/reduction.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::transcendental {
namespace {

Expr unit_of(const Chart& chart) { return chart.is_circular ? imaginary_unit() : Expr(1); }

// weight*d(log(1 - scale*z^power)).
struct LogarithmicTerm {
  Expr weight;
  Expr scale;
  long power = 1;
};

// 1/z at a point of the curve.
Expr reciprocal_of_z(const Chart& chart, const Expr& t, const Expr& y) {
  const Expr unit = unit_of(chart);
  if (chart.coordinate == Coordinate::tangent) return (1 - unit * t) / y;
  return chart.coordinate == Coordinate::sine ? y - unit * t : t - unit * y;
}

// The terms at z and -z become one in z^2, if they have the same weight.
void join_opposites(std::vector<LogarithmicTerm>& terms) {
  for (size_t i = 0; i < terms.size(); ++i) {
    for (size_t j = i + 1; j < terms.size() && terms[i].power == 1; ++j) {
      if (terms[j].power != 1 || terms[i].weight != terms[j].weight) continue;
      if (expand(terms[i].scale + terms[j].scale) != 0) continue;
      terms[i] = {terms[i].weight, pow(terms[i].scale, 2), 2};
      terms.erase(terms.begin() + static_cast<long>(j));
    }
  }
}

std::vector<LogarithmicTerm> logarithmic_terms(const Chart& chart, const OnCurve& form) {
  const Expr unit = unit_of(chart);
  const bool is_tangent = chart.coordinate == Coordinate::tangent;
  std::vector<LogarithmicTerm> terms;
  const auto take = [&terms](const Expr& weight, const Expr& scale, long power) {
    const Expr brief = compact(scale);
    const auto same = std::ranges::find_if(terms, [&](const auto& t) { return t.scale == brief && t.power == power; });
    if (same == terms.end()) return terms.push_back({weight, brief, power});
    same->weight = compact(same->weight + weight);
  };
  const auto height = [&chart](const Expr& place) { return any_root(substitute(chart.square_of_y(), chart.t, place)); };
  for (const auto& [place, residue] : simple_poles(form.plain, chart.t)) {
    if (chart.coordinate == Coordinate::exponential) {
      if (place != 0) take(residue, 1 / place, 1);
    } else if (const Expr y = height(place); !is_tangent) {
      for (const int sign : {1, -1}) take(residue, reciprocal_of_z(chart, place, sign * y), 1);
    } else if (y != 0) {
      take(residue, (1 - unit * place) / (1 + unit * place), 2);
    }
  }
  for (const auto& [place, residue] : simple_poles(form.rooted, chart.t)) {
    const Expr y = height(place);
    for (const int sign : {1, -1}) take(sign * compact(residue / y), reciprocal_of_z(chart, place, sign * y), 1);
  }
  if (is_tangent) {  // An infinite tangent is a finite z.
    take(-value_at_infinity(form.plain * chart.t, chart.t), -1, 2);
    const Expr weight = value_at_infinity(form.rooted, chart.t) * imaginary_unit() / unit;
    for (const int sign : {1, -1}) take(sign * weight, sign * imaginary_unit(), 1);
  }
  std::erase_if(terms, [](const LogarithmicTerm& term) { return term.weight == 0; });
  join_opposites(terms);
  return terms;
}

// The multiple of d(angle) in the form: its value at z = 0, or else the part of that which is real.
Expr steady_part(const Chart& chart, const OnCurve& form, bool is_real) {
  const Expr& t = chart.t;
  if (chart.coordinate == Coordinate::exponential) return compact(substitute(cancel(form.plain * t), t, 0));
  const Expr unit = unit_of(chart);
  if (chart.coordinate == Coordinate::tangent) {
    const Expr w = cancel(form.plain * chart.square_of_y());
    const Expr at_zero = substitute(w, t, -1 / unit);
    return compact(cancel(is_real ? (at_zero + substitute(w, t, 1 / unit)) / 2 : at_zero));
  }
  const Expr along = value_at_infinity(form.rooted, t) * chart.slope_of_t() / chart.y;
  return is_real ? along : along - unit * value_at_infinity(form.plain * t, t);
}

OnCurve as_form(const Chart& chart, const OnCurve& w) {
  if (chart.coordinate == Coordinate::exponential) return {w.plain / chart.t, 0};
  if (chart.coordinate == Coordinate::tangent) return {w.plain / chart.square_of_y(), w.rooted};
  const Expr sign = chart.slope_of_t() / chart.y;
  return {sign * w.rooted, sign * w.plain};
}

Expr z_to_the(const Chart& chart, long power) {
  if (chart.coordinate == Coordinate::exponential) return pow(chart.t_value, power);
  const Expr unit = unit_of(chart);
  if (chart.coordinate == Coordinate::tangent && power == 2 && !has_call(chart.t_value, kWaves))
    return compact((1 + unit * chart.t_value) / (1 - unit * chart.t_value));
  return exp(power * unit * chart.angle);
}

// With the powers of y^2 that a factored term has written as such.
Expr shown_term(const Chart& chart, const Expr& term, long power_of_y) {
  Expr rest = factored(term);
  if (chart.coordinate != Coordinate::exponential && contains(rest, chart.t)) {
    const Expr square = factored(chart.square_of_y());
    std::optional<long> shared;
    for (const Expr& base : factors_of(split_coefficient(square).second)) {
      long count = 0;
      for (const Expr& factor : factors_of(rest)) {
        if (const auto [own, exponent] = base_and_exponent(factor); own == base)
          count = exponent.small_integer().value_or(0);
      }
      shared = !shared ? count : *shared * count <= 0 ? 0 : std::abs(count) < std::abs(*shared) ? count : *shared;
    }
    const Expr negated = square.is(Kind::mul) && square[0] == -1 ? -1 : 1;
    rest = mul({rest, pow(negated, *shared), pow(negated * square, -*shared)});
    power_of_y += 2 * *shared;
  }
  return restored(rest, chart.t, chart.t_value) * pow(chart.y_value, power_of_y);
}

Expr shown_sum(const Chart& chart, const Exprs& pieces, long power_of_y) {
  if (pieces.empty()) return 0;
  const Expr apart = add(mapped(pieces, [&](const Expr& piece) { return shown_term(chart, piece, power_of_y); }));
  return pieces.size() == 1 ? apart : briefest({apart, shown_term(chart, add(pieces), power_of_y)});
}

// What multiplies one derivative of the multiplier.
struct Level {
  Expr derivative;
  Exprs plain = {};
  Exprs rooted = {};
  std::map<Expr, Exprs> functions = {};  // By their weight.

  void take(const Expr& weight, const Expr& function) {
    const auto [number, symbolic] = split_coefficient(weight);
    functions[Expr(Rational(::abs(number))) * symbolic].push_back(sgn(number) * function);
  }
};

// The integral of angle/t by t, for a tangent, is shorter than the general form.
Expr tangent_over_t(const Chart& chart, const Multiplier& multiplier, const Level& level, const Expr& slope) {
  const Expr t = unit_of(chart) * chart.t_value;
  const Expr rate = slope * multiplier.rate;
  const Expr offset = expand(substitute(level.derivative, multiplier.s, multiplier.value) - rate * chart.angle);
  return offset * log(chart.t_value) + rate / unit_of(chart) * formula("polylog(2, u) - polylog(2, -u)", {t}) / 2;
}

std::optional<Expr> integral_of_split(const Chart& chart, OnCurve w, const Multiplier& multiplier,
                                      const LastIntegral& last, Integrator& integrator) {
  const Expr& t = chart.t;
  const Expr square = chart.square_of_y();
  std::vector<Level> levels = {{multiplier.polynomial}};
  while (contains(levels.back().derivative, multiplier.s)) {
    if (std::ssize(levels) > kHighestPower) return std::nullopt;
    const Expr next = derivative(levels.back().derivative, multiplier.s);
    levels.push_back({next.is(Kind::add) ? briefest({next, expand(next)}) : next});
  }
  Exprs total;
  for (size_t k = 0; k < levels.size(); ++k) {
    const OnCurve form = as_form(chart, w);
    const Reduction plain = reduced(form.plain, t);
    const Reduction rooted = reduced(form.rooted, t, square, derivative(square, t) / 2);
    levels[k].plain = plain.pieces;
    levels[k].rooted = rooted.pieces;
    w = {-multiplier.rate * add(plain.pieces), -multiplier.rate * add(rooted.pieces)};
    OnCurve rest = {plain.rest, rooted.rest};
    if (rest.plain == 0 && rest.rooted == 0) continue;
    if (k + 2 == levels.size() && chart.coordinate == Coordinate::tangent && !has_call(chart.t_value, kWaves)) {
      const Expr residue = compact(substitute(cancel(rest.plain * t), t, 0));
      total.push_back(residue * tangent_over_t(chart, multiplier, levels[k], levels[k + 1].derivative));
      rest.plain = cancel(rest.plain - residue / t);
    }
    const bool is_last = k + 1 == levels.size();
    const Expr steady = steady_part(chart, rest, is_last);
    if (steady != 0 && k > 0) levels[k - 1].plain.push_back(steady / multiplier.rate);
    if (steady != 0 && k == 0) {
      const std::optional<Expr> raised = integrator.integral(multiplier.polynomial, multiplier.s);
      if (!raised) return std::nullopt;
      total.push_back(steady / multiplier.rate * substitute(*raised, multiplier.s, multiplier.value));
    }
    if (is_last) {
      const OnCurve taken = as_form(chart, {steady, 0});
      const std::optional<Expr> found =
          last({factored(rest.plain - taken.plain), factored(rest.rooted - taken.rooted)});
      if (!found) return std::nullopt;
      total.push_back(levels[k].derivative * *found);
      break;
    }
    for (const auto& [weight, scale, power] : logarithmic_terms(chart, rest)) {
      const Expr z = scale * z_to_the(chart, power);
      const Expr step = -multiplier.rate / (power * unit_of(chart));
      levels[k].take(weight, log(has_call(z, kWaves | kInverses) || z.is_exp() ? 1 - z : compact(1 - z)));
      for (size_t j = k + 1; j < levels.size(); ++j) {
        const auto order = static_cast<long>(j - k);
        levels[j].take(-weight * pow(step, order), call("polylog", {order + 1, z}));
      }
    }
  }
  for (const Level& level : levels) {
    const auto [number, factor] = split_coefficient(level.derivative);
    Exprs terms = {shown_sum(chart, level.plain, 0), shown_sum(chart, level.rooted, 1)};
    for (const auto& [weight, functions] : level.functions) terms.push_back(weight * add(functions));
    total.push_back(substitute(factor, multiplier.s, multiplier.value) * (number * add(terms)));
  }
  return add(total);
}

}  // namespace

Expr Chart::square_of_y() const {
  if (coordinate == Coordinate::exponential) return 1;
  if (coordinate == Coordinate::cosine && !is_circular) return t * t - 1;
  return is_circular == (coordinate == Coordinate::tangent) ? 1 + t * t : 1 - t * t;
}

Expr Chart::slope_of_t() const {
  if (coordinate == Coordinate::exponential) return t;
  if (coordinate == Coordinate::tangent) return square_of_y();
  return coordinate == Coordinate::cosine && is_circular ? -y : y;
}

OnCurve Chart::split(const Expr& w) const {
  if (!contains(w, y)) return {w, 0};
  const Expr square = square_of_y();
  const auto halves = [&](const Expr& polynomial) {
    std::array<Exprs, 2> parts;
    long power = 0;
    for (const Expr& c : coefficients(polynomial, y).value_or(Exprs())) {
      parts.at(power % 2).push_back(c * pow(square, power / 2));
      ++power;
    }
    return OnCurve{add(parts[0]), add(parts[1])};
  };
  const auto [free, bound] = split_free_factor(w, y);
  if (const auto [base, exponent] = base_and_exponent(bound); base == y && exponent.is_integer()) {
    const bool is_odd = exponent.integer() % 2 != 0;
    const Expr factor = free * pow(square, (exponent - (is_odd ? 1 : 0)) / 2);
    return is_odd ? OnCurve{0, factor} : OnCurve{factor, 0};
  }
  const auto [numerator, denominator] = numerator_and_denominator(bound);
  const auto [a, b] = halves(numerator);
  const auto [c, d] = halves(denominator);
  const Expr scale = free / (c * c - d * d * square);
  return {cancel((a * c - b * d * square) * scale), cancel((b * c - a * d) * scale)};
}

Expr Chart::shown(const OnCurve& w) const { return shown_term(*this, w.plain, 0) + shown_term(*this, w.rooted, 1); }

Expr Chart::in_waves(const OnCurve& w, const Expr& of) const {
  const Expr sine = call(is_circular ? "sin" : "sinh", {of});
  const Expr cosine = call(is_circular ? "cos" : "cosh", {of});
  const bool is_tangent = coordinate == Coordinate::tangent;
  Chart other = *this;
  other.t_value = is_tangent ? sine / cosine : coordinate == Coordinate::sine ? sine : cosine;
  other.y_value = is_tangent ? 1 / cosine : coordinate == Coordinate::sine ? cosine : sine;
  return other.shown(w);
}

Expr Chart::from_waves(const Expr& sine, const Expr& cosine, const Expr& w) const {
  if (coordinate == Coordinate::tangent) return substitute(w, {{sine, t / y}, {cosine, 1 / y}});
  return coordinate == Coordinate::sine ? substitute(w, {{sine, t}, {cosine, y}})
                                        : substitute(w, {{sine, y}, {cosine, t}});
}

Chart chart_of(const WaveForm& waves, Coordinate coordinate) {
  Chart chart = {coordinate, waves.sign == 1, waves.angle, waves.wave("sin"), waves.wave("cos")};
  if (coordinate == Coordinate::cosine) std::swap(chart.t_value, chart.y_value);
  if (coordinate == Coordinate::tangent) {
    chart.t_value = waves.wave("tan");
    chart.y_value = waves.wave("sec");
  }
  return chart;
}

std::optional<Expr> integral_on_chart(const Chart& chart, const Expr& w, const Multiplier& multiplier,
                                      const LastIntegral& last, Integrator& integrator) {
  if (!is_rational_function(w, chart.t) || !is_rational_function(w, chart.y)) return std::nullopt;
  const Expr& i = imaginary_unit();
  const bool is_odd = chart.coordinate == Coordinate::sine || chart.coordinate == Coordinate::tangent;
  const auto is_complex_sum = [&](const Expr& e) { return e.is(Kind::add) && contains(e, i) && contains(e, chart.t); };
  if (!is_odd || !any_part(w, is_complex_sum))
    return integral_of_split(chart, chart.split(w), multiplier, last, integrator);
  // FLINT cannot see that 1 + i*t divides 1 + t^2. But i*t is the same function, of the other kind, of i*angle.
  Chart turned = chart;
  turned.is_circular = !chart.is_circular;
  turned.angle = i * chart.angle;
  turned.t_value = i * chart.t_value;
  const auto turn = [&chart](const Expr& e, const Expr& by) {
    return rewrite_up(substitute(e, chart.t, by * chart.t),
                      [](const Expr& part) { return part.is(Kind::add) ? expand(part) : part; });
  };
  const auto turned_last = [&](const OnCurve& form) {
    return last({i * turn(form.plain, i), i * turn(form.rooted, i)});
  };
  const OnCurve parts = chart.split(w);
  return integral_of_split(turned, {turn(parts.plain, -i) / i, turn(parts.rooted, -i) / i},
                           {multiplier.polynomial, multiplier.s, multiplier.value, multiplier.rate / i}, turned_last,
                           integrator);
}

Expr polylogarithms(const Expr& s, long power, const Expr& z) {
  Exprs terms = {pow(s, power) * log(compact(1 - z))};
  Expr coefficient = -1;
  for (long k = 1; k <= power; ++k) {
    coefficient = coefficient * (k - 1 - power);
    terms.push_back(coefficient * pow(s, power - k) * call("polylog", {k + 1, z}));
  }
  return add(terms);
}

}  // namespace reckon::transcendental
