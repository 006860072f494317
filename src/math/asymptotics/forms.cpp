#include "math/asymptotics/forms.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/normal_form.h"

namespace reckon {
namespace {

constexpr size_t kMostUnboundedTerms = 8;  // An exponent or an angle with more is kept whole.
constexpr int kMostGrowths = 24;           // In one exponent or angle.
constexpr size_t kHeaviestMultipliedOut = 80;

[[noreturn]] void fail_to_tame() { fail(Fault::unable, "It oscillates in a way that could not be bounded."); }

// So that what cancels is gone.
Expr less_multiple(const Expr& form, const Expr& factor, const Expr& other) {
  const Expr difference = form - factor * other;
  const auto is_high_power = [](const Expr& e) {
    return e.is(Kind::pow) && e[0].is(Kind::add) && e[1].is_integer() && abs(e[1].integer()) > kMostUnboundedTerms;
  };
  return difference.weight() > kHeaviestMultipliedOut || any_part(difference, is_high_power) ? difference
                                                                                             : expand(difference);
}

}  // namespace

std::optional<AsymptoticTerm> Forms::unbounded_lead(const Expr& form) {
  const std::optional<AsymptoticTerm> lead = expander.lasting_lead(form);
  return lead && scale.compare(lead->size, 1) > 0 ? lead : std::nullopt;
}

// The size alone where the unbounded terms come to an end, and otherwise all of them together.
Scale::Growth Forms::growth_for(const Expr& form, const AsymptoticTerm& lead) {
  if (const std::optional<Scale::Growth> known = scale.growth_of(lead.size)) return *known;
  const std::optional<Expr> rest = expander.expand(form, kMostUnboundedTerms, Expr(1)).remainder;
  Scale::Growth growth{lead.size, lead.size};
  if (rest && scale.compare(*rest, 1) > 0) {
    const Expr whole = expander.without_levels_above(form, lead.size);
    if (oscillations.varies(whole) || branch.is_zero(lead.coefficient) || !is_real(whole / lead.coefficient))
      fail_to_tame();
    growth.function = whole / lead.coefficient;
  }
  scale.add(growth);
  return growth;
}

Expr Forms::phase_part(const Expr& rate, const Scale::Growth& growth) {
  const auto [level, exponent] = base_and_exponent(growth.function);
  if (has_whole_steps && level == scale.base() && exponent.is_integer()) {
    const Expr turns = expand(rate / (2 * pi()));
    if (turns.known(kInteger)) return 0;
    const auto [fraction, rest] = split_coefficient(turns);
    if (rest.known(kInteger)) throw NeedsPeriod{fraction.get_den()};
  }
  return rate * oscillations.phase_of(growth.function, true);
}

// A real angle, as multiples of phases and a bounded rest. Nothing if its unbounded part itself oscillates.
std::optional<Expr> Forms::unwound(Expr angle) {
  Exprs parts;
  for (int count = 0; count < kMostGrowths; ++count) {
    const std::optional<AsymptoticTerm> lead = unbounded_lead(angle);
    if (!lead) return add(parts) + angle;
    if (oscillations.varies(lead->coefficient)) break;
    if (count == 0 && !pin && !oscillations.varies(angle) && std::ranges::count(angles, angle) == 0)
      angles.push_back(angle);
    const std::optional<AsymptoticTerm> pinned = pin ? expander.lead(pin->first) : std::nullopt;
    if (pin && pinned && scale.compare(pinned->size, lead->size) == 0 && !branch.is_zero(pinned->coefficient)) {
      // The subsequence takes only such whole turns as each of these ratios keeps whole.
      if (const Expr ratio = cancel(lead->coefficient / pinned->coefficient); ratio.is_number()) {
        angle = less_multiple(angle, ratio, pin->first - pin->second);
        continue;
      }
    }
    const Scale::Growth growth = growth_for(angle, *lead);
    parts.push_back(phase_part(branch.parts(lead->coefficient).first, growth));
    angle = less_multiple(angle, lead->coefficient, growth.function);
  }
  return std::nullopt;
}

Expr Forms::exponential(const Expr& form) {
  Exprs factors;
  Exprs turns;
  Expr rest = form;
  for (int count = 0; const std::optional<AsymptoticTerm> lead = unbounded_lead(rest); ++count) {
    if (count == kMostGrowths || oscillations.varies(lead->coefficient)) fail_to_tame();
    const Scale::Growth growth = growth_for(rest, *lead);
    const auto [real, imaginary] = branch.parts(lead->coefficient);
    if (real != 0) factors.push_back(pow(scale.level_of(growth), -real));
    turns.push_back(imaginary * growth.function);
    rest = less_multiple(rest, lead->coefficient, growth.function);
  }
  const std::optional<Expr> angle = unwound(add(turns));
  if (!angle) fail_to_tame();
  const Expr exponent = rest + expand(imaginary_unit() * *angle);
  return mul(factors) * exp(exponent);
}

Expr Forms::in_units_of(const Expr& form, const Expr& size) {
  return size == 1 ? form : add(mapped(terms_of(form), [&size](const Expr& term) { return term / size; }));
}

// A real form has the angle of its leading constant, whichever sign that has.
std::optional<Expr> Forms::constant_to_take_out(const Expr& form, const AsymptoticTerm& lead) {
  const Expr& c = lead.coefficient;
  return !oscillations.varies(c) && is_real(form) && !branch.is_zero(c) ? std::optional(c) : std::nullopt;
}

// 0 if the form keeps away from the negative axis, and otherwise whether it is on or above it, or below.
std::optional<int> Forms::side_of_cut(const Expr& form, const AsymptoticTerm& lead) {
  const std::optional<int> real_sign = oscillations.firm_sign(lead.coefficient);
  if (real_sign == -1) {
    const std::optional<int> side = is_real(form) ? 1 : sign(real_part(form / imaginary_unit()));
    return side == 0 ? 1 : side;
  }
  if (real_sign == 0) return std::nullopt;
  if (real_sign == 1 || !oscillations.varies(lead.coefficient)) return 0;
  return oscillations.range(lead.coefficient).positive() ? std::optional(0) : std::nullopt;
}

Expr Forms::logarithm(const Expr& form) {
  const std::optional<AsymptoticTerm> lead = expander.lead(form);
  if (!lead) return log(0);
  if (const std::optional<Expr> c = constant_to_take_out(form, *lead))
    return scale.logarithm(lead->size) + log(*c) + log(in_units_of(form, *c * lead->size));
  const std::optional<int> side = side_of_cut(form, *lead);
  if (!side) fail_to_tame();
  const Expr unit = in_units_of(*side == 0 ? form : -form, lead->size);
  return scale.logarithm(lead->size) + log(unit) + *side * pi() * imaginary_unit();
}

Expr Forms::power(const Expr& base, const Expr& exponent) {
  if (exponent.is_integer() && exponent.integer() >= 0) return pow(base, exponent);
  const std::optional<AsymptoticTerm> lead = expander.lead(base);
  if (!lead) return pow(0, sign(real_part(exponent)) == 1 ? 1 : -1);
  if (exponent.is_integer()) {
    if (!oscillations.is_firm(lead->coefficient)) fail_to_tame();
    return pow(base, exponent);
  }
  if (scale.top(exponent) || oscillations.varies(exponent) || !branch.is_real(exponent))
    return exponential(exponent * logarithm(base));
  const Expr unit = in_units_of(base, lead->size);
  const Expr size =
      lead->size == 1 ? 1 : mul(mapped(factors_of(lead->size), [&](const Expr& f) { return pow(f, exponent); }));
  if (const std::optional<Expr> c = constant_to_take_out(base, *lead)) {
    // Factored, so that the root of a square is seen to be one.
    return size * pow(c->has_symbols() ? factored(*c) : *c, exponent) * pow(in_units_of(unit, *c), exponent);
  }
  const std::optional<int> side = side_of_cut(base, *lead);
  if (side) return size * (*side == 0 ? pow(unit, exponent) : pow(-unit, exponent) * pow(-1, *side * exponent));
  if (branch.sign(exponent) <= 0) fail_to_tame();
  return size * (scale.top(unit) ? oscillations.blur(base.known(kNonnegative)) : pow(unit, exponent));
}

Expr Forms::wave(std::string_view name, const Expr& form) {
  if (!unbounded_lead(form)) return call(name, {form});
  if (is_real(form)) {
    const std::optional<Expr> angle = unwound(form);
    return angle ? call(name, {*angle}) : oscillations.blur(true);
  }
  const Expr forth = exponential(imaginary_unit() * form);
  const Expr back = exponential(-imaginary_unit() * form);
  return name == "cos" ? (forth + back) / 2 : (forth - back) / (2 * imaginary_unit());
}

Expr Forms::bounded_floor(const Expr& form) {
  if (!scale.top(form)) return call("floor", {form});
  const std::optional<AsymptoticTerm> lead = expander.lasting_lead(form);
  const Expr end = lead ? lead->coefficient : 0;
  if (oscillations.varies(end)) return oscillations.blur(true);
  if (!branch.is_zero(sin(pi() * end))) return call("floor", {end});
  const std::optional<int> side = sign(form - end);
  return side ? end - (*side < 0 ? 1 : 0) : oscillations.blur(true);
}

Expr Forms::floor(const Expr& form) {
  if (!is_real(form)) fail(Fault::unable, "It rounds something that is not known to be real.");
  if (!unbounded_lead(form)) return bounded_floor(form);
  const std::optional<Expr> angle = unwound(2 * pi() * form);
  if (!angle) return form - oscillations.blur(true);
  const Expr turns = expand(*angle / (2 * pi()));
  const auto is_phase = [this](const Expr& e) { return e.is(Kind::symbol) && !oscillations.phases_in(e).empty(); };
  const auto winds = [&](const Expr& term) { return std::ranges::any_of(factors_of(term), is_phase); };
  if (std::ranges::none_of(terms_of(turns), winds)) return form - turns + bounded_floor(turns);
  if (!scale.top(turns)) return form - call("mod", {turns, 1});
  const std::optional<int> side = oscillations.varies(form) ? std::nullopt : sign(form);
  if (!side) return form - oscillations.blur(true);
  return form - call("mod", {*side * oscillations.phase_of(*side * form, false), 1});
}

Expr Forms::absolute(const Expr& form) {
  const std::optional<AsymptoticTerm> lead = expander.lead(form);
  if (!lead) return 0;
  const Expr unit = in_units_of(form, lead->size);
  if (!scale.top(unit) && !oscillations.varies(unit)) return lead->size * abs(unit);
  if (is_real(form)) {
    if (const std::optional<int> own = sign(form)) return *own * form;
  } else if (oscillations.is_firm(lead->coefficient)) {
    return power(form * conjugate(form), rational(1, 2));
  }
  // By the triangle inequality, the later terms change it by no more than their own size.
  const std::optional<Expr> rest = expander.expand(form, 1, std::nullopt).remainder;
  return lead->size * abs(lead->coefficient) + (rest ? *rest * oscillations.blur(true) : 0);
}

Expr Forms::signum(const Expr& form) {
  if (!is_real(form)) return form * power(absolute(form), -1);
  if (const std::optional<int> own = sign(form)) return *own;
  const std::optional<AsymptoticTerm> lead = expander.lead(form);
  const Expr unit = lead ? in_units_of(form, lead->size) : form;
  return scale.top(unit) ? oscillations.blur(true) : call("sign", {unit});
}

// Each function of a form is off its cut, and so commutes with conjugation.
Expr Forms::conjugate(const Expr& form) {
  if (has_real_parts(form)) return form;
  if (form.is_exp()) return exp(conjugate(form[1]));
  if (scale.top(form) || form.is(Kind::add) || form.is(Kind::mul) || form.is_list() || form.is_among("sin cos") ||
      (form.is(Kind::pow) && form[1].is_integer()))
    return map_args(form, [this](const Expr& part) { return conjugate(part); });
  if (oscillations.varies(form)) return oscillations.blur(false);
  const auto [real, imaginary] = branch.parts(form);
  return real - imaginary_unit() * imaginary;
}

Expr Forms::real_part(const Expr& form) { return has_real_parts(form) ? form : (form + conjugate(form)) / 2; }

bool Forms::has_real_parts(const Expr& form) {
  if (form.known(kReal)) return true;
  if (scale.top(form) || form.is_list())
    return std::ranges::all_of(form.args(), [this](const Expr& part) { return has_real_parts(part); });
  if (!oscillations.varies(form)) return branch.is_real(form);
  if (form.is(Kind::add) || form.is(Kind::mul) || form.is_among("sin cos mod") || form.is_exp() ||
      (form.is(Kind::pow) && form[1].is_integer()))
    return std::ranges::all_of(form.args(), [this](const Expr& part) { return has_real_parts(part); });
  const Ball values = oscillations.range(form);
  return values.finite() && values.is_real();
}

bool Forms::is_real(const Expr& form) {
  if (has_real_parts(form)) return true;
  const Expr gap = form - conjugate(form);
  return scale.top(gap) ? reduces_to_zero(gap) : oscillations.is_known_zero(gap);
}

std::optional<int> Forms::sign(const Expr& form) {
  const std::optional<AsymptoticTerm> lead = expander.lead(form);
  if (!lead) return 0;
  const std::optional<int> own = oscillations.firm_sign(lead->coefficient);
  return own == 0 ? std::nullopt : own;  // A 0 in disguise says nothing of the later terms.
}

}  // namespace reckon
