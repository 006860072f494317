#include "math/arith/trigonometry.h"

#include "base/text.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kLargestMultiple = 64;

bool is_wave(const Expr& e) { return e.is_among(kCircular) || e.is_among(kHyperbolic); }

using Sides = std::pair<Expr, Expr>;  // A sine and a cosine.

Expr from_sides(const std::string& name, const Sides& sides) {
  const auto& [s, c] = sides;
  const std::string_view base = std::string_view(name).substr(0, 3);
  return base == "sin"   ? s
         : base == "cos" ? c
         : base == "tan" ? s / c
         : base == "cot" ? c / s
         : base == "sec" ? 1 / c
                         : 1 / s;
}

Sides plain_sides(const Expr& angle, bool hyperbolic) {
  return {call(hyperbolic ? "sinh" : "sin", {angle}), call(hyperbolic ? "cosh" : "cos", {angle})};
}

Sides added(const Sides& a, const Sides& b, bool hyperbolic) {
  return {expand(a.first * b.second + a.second * b.first),
          expand(a.second * b.second + (hyperbolic ? 1 : -1) * a.first * b.first)};
}

Sides multiplied(const Sides& one, long times, bool hyperbolic) {
  Sides total{0, 1};
  for (long k = 0; k < std::abs(times); ++k) total = added(total, one, hyperbolic);
  return {times < 0 ? -total.first : total.first, total.second};
}

Expr quotient_as_tangent(const Expr& e) {
  if (!e.is(Kind::mul) && !e.is(Kind::pow)) return e;
  std::map<Expr, std::pair<long, long>> powers;  // By the sine of each angle.
  Exprs rest;
  for (const Expr& factor : factors_of(e)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const std::optional<long> count = exponent.small_integer();
    if (!count || !base.is_among("sin cos sinh cosh")) {
      rest.push_back(factor);
      continue;
    }
    auto& entry = powers[call(base.name().size() == 4 ? "sinh" : "sin", {base[0]})];
    (base.name()[0] == 's' ? entry.first : entry.second) += *count;
  }
  for (const auto& [sine, counts] : powers) {
    auto [s, c] = counts;
    if (!sine.is(Kind::call)) return e;
    const std::string h = sine.name().substr(3);
    const long shared = s > 0 && c < 0 ? std::min(s, -c) : s < 0 && c > 0 ? -std::min(-s, c) : 0;
    s -= shared;
    c += shared;
    for (const auto& [name, count] :
         {std::pair((shared > 0 ? "tan" : "cot") + h, shared), std::pair((s > 0 ? "sin" : "csc") + h, s),
          std::pair((c > 0 ? "cos" : "sec") + h, c)}) {
      if (count != 0) rest.push_back(pow(call(name, sine.args()), std::abs(count)));
    }
  }
  return mul(rest);
}

}  // namespace

Expr in_sines_and_cosines(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return is_wave(part) ? from_sides(part.name(), plain_sides(part[0], part.name().size() == 4)) : part;
  });
}

Expr in_exponentials(const Expr& e, const Heads& names) {
  return rewrite_up(e, [names](const Expr& part) {
    if (!part.is_among(names)) return part;
    const Expr unit = part.name().size() == 4 ? Expr(1) : imaginary_unit();
    const Expr rising = exp(expand(unit * part[0]));
    const Expr falling = exp(expand(-unit * part[0]));
    return from_sides(part.name(), {(rising - falling) / (2 * unit), (rising + falling) / 2});
  });
}

Expr expand_angles(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!is_wave(part)) return part;
    const bool hyperbolic = part.name().size() == 4;
    Sides total{0, 1};
    for (const Expr& term : terms_of(expand(part[0]))) {
      const Integer times =
          term.has_symbols() || has_call(term, "asin acos atan") ? split_coefficient(term).first.get_num() : 1;
      const long count = ::abs(times) <= kLargestMultiple && times != 0 ? times.get_si() : 1;
      total = added(total, multiplied(plain_sides(term / count, hyperbolic), count, hyperbolic), hyperbolic);
    }
    return from_sides(part.name(), total);
  });
}

Expr without_squares_of(const Expr& e, std::string_view name) {
  const auto reduce = [name](const Expr& part) {
    if (!part.is(Kind::pow) || !part[0].is(Kind::call) || !part[1].is_integer() || part[1].value() < 2) return part;
    const std::string& head = part[0].name();
    if (!head.starts_with(name) || !is_wave(part[0])) return part;
    const auto [s, c] = plain_sides(part[0][0], head.size() == 4);
    const Expr square = head == "sin" ? 1 - c * c : head == "cos" ? 1 - s * s : head == "sinh" ? c * c - 1 : 1 + s * s;
    return pow(square, Integer(part[1].integer() / 2)) * pow(part[0], Integer(part[1].integer() % 2));
  };
  const auto [above, below] = numerator_and_denominator(e);
  return cancel(rewrite_up(above, reduce) / rewrite_up(below, reduce));
}

Expr real_form(const Expr& e) {
  if (!contains(e, imaginary_unit())) return e;
  // Values are real here, even those whose shape does not show it.
  Substitution hidden;
  Substitution back;
  const Expr masked = rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_scalar(part) || contains(part, imaginary_unit())) return std::nullopt;
    if (part.known(kReal) || part.is(Kind::add) || part.is(Kind::mul))
      return part.known(kReal) ? std::optional(part) : std::nullopt;
    const Expr& stand_in = hidden.try_emplace(part, fresh_symbol()).first->second;
    back[stand_in] = part;
    return stand_in;
  });
  const auto parts = real_and_imaginary(expand(masked));
  return parts ? substitute(expand(parts->first), back) : e;
}

Expr products_to_sums(const Expr& e) {
  if (contains(e, imaginary_unit())) return e;
  if (!has_call(e, "sin cos")) return e;
  // Inside another function, as in sign(sin(x)), exponentials would not turn back.
  Substitution hidden;
  Substitution shown;
  for (const Expr& part : parts_where(
           e, [](const Expr& p) { return p.is(Kind::call) && !p.is_among("sin cos") && has_call(p, "sin cos"); })) {
    shown[hidden[part] = fresh_symbol(part.facts())] = part;
  }
  return substitute(real_form(expand(in_exponentials(substitute(e, hidden), "sin cos"))), shown);
}

Expr with_tangents(const Expr& e) {
  return rewrite_down(e, [](const Expr& part) -> std::optional<Expr> {
    const Expr changed = quotient_as_tangent(part);
    return changed == part ? std::nullopt : std::optional(changed);
  });
}

std::optional<OneAngle> in_one_angle(const Expr& e, const Expr& x) {
  const Exprs waves = parts_where(e, [&x](const Expr& part) { return part.is_among(kCircular) && contains(part, x); });
  if (waves.empty()) return std::nullopt;
  std::optional<Expr> unit;  // The greatest common divisor of the frequencies.
  std::vector<std::pair<Expr, Expr>> lines;
  for (const Expr& wave : waves) {
    const auto line = slope_and_offset(wave[0], x);
    if (!line) return std::nullopt;
    lines.push_back(*line);
    const Expr ratio = cancel(line->first / unit.value_or(line->first));
    if (!ratio.is_number()) return std::nullopt;
    unit = unit.value_or(line->first) / ratio.value().get_den();
  }
  // The angle keeps an offset that all the waves share.
  Expr offset = cancel(lines[0].second * unit.value_or(1) / lines[0].first);
  for (const auto& [slope, own] : lines) {
    if (cancel(own * unit.value_or(1) / slope - offset) != 0) offset = 0;
  }
  OneAngle result{unit.value_or(1) * x + offset, fresh_symbol(), fresh_symbol(), 0};
  Substitution forms;
  for (size_t i = 0; i < waves.size(); ++i) {
    const long times = cancel(lines[i].first / unit.value_or(1)).small_integer().value_or(kLargestMultiple + 1);
    if (std::abs(times) > kLargestMultiple) return std::nullopt;
    const Sides sides = multiplied({result.sine, result.cosine}, times, false);
    forms[waves[i]] =
        from_sides(waves[i].name(), added(sides, plain_sides(expand(lines[i].second - times * offset), false), false));
  }
  result.form = substitute(e, forms);
  return result;
}

}  // namespace reckon
