#include "math/areas/mellin/barnes.h"

#include <set>

#include "math/areas/mellin/laurent.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

constexpr long kMostSplitGammas = 12;   // From one. Series with more parameters than that help no reader.
constexpr long kWidestGapOfPoles = 40;  // Each pole between is a term, or a factor of a polynomial.

[[noreturn]] void refuse_barnes_integral() { fail(Fault::unable, "It is no Mellin-Barnes integral within reach."); }

struct SlopedGamma {
  Rational slope;
  Expr offset;
  long power;
};

SlopedGamma sloped_gamma(const Expr& argument, const Expr& s, long power) {
  const auto line = slope_and_offset(argument, s);
  const Expr slope = line ? cancel(line->first) : s;
  if (!slope.is_number()) refuse_barnes_integral();
  return {slope.value(), expand(line->second), power};
}

}  // namespace

void GammaSide::cancel_equal_offsets() {
  std::erase_if(above, [this](const Expr& offset) {
    const auto twin = std::ranges::find(below, offset);
    if (twin == below.end()) return false;
    below.erase(twin);
    return true;
  });
}

std::optional<long> whole_gap(const Expr& difference) {
  if (!difference.is_integer()) return std::nullopt;
  if (::abs(difference.value()) > kWidestGapOfPoles) refuse_barnes_integral();
  return difference.small_integer();
}

Barnes::Barnes(const MellinForm& form, const Expr& variable, long fineness) : s(variable) {
  std::vector<SlopedGamma> gammas;
  for (const Expr& factor : factors_of(form.gammas)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long power = exponent.small_integer().value_or(0);
    if (!contains(factor, s)) {
      constant = constant * factor;
    } else if (const auto line = contains(base, s) ? std::nullopt : slope_and_offset(exponent, s)) {
      constant = constant * spread_power(base, line->second);
      z = z * spread_power(base, -cancel(line->first));
    } else if (base.is_call("gamma") && power != 0) {
      gammas.push_back(sloped_gamma(base[0], s, power));
    } else if (base.is_among("sin cos") && power > 0) {  // By reflection.
      const Expr turns = expand(base[0] / pi()) + (base.is_call("cos") ? rational(1, 2) : 0);
      gammas.insert(gammas.end(), {sloped_gamma(turns, s, -power), sloped_gamma(1 - turns, s, -power)});
      constant = constant * pow(pi(), power);
    } else {
      refuse_barnes_integral();
    }
  }
  Integer tops = gammas.empty() ? 1 : 0;
  Integer bottoms = 1;
  for (const SlopedGamma& each : gammas) {
    tops = gcd(tops, each.slope.get_num());
    bottoms = lcm(bottoms, each.slope.get_den());
  }
  step = Expr(bottoms) * fineness / tops;
  whole = step * substitute(form.whole(), s, step * s);
  constant = constant * step;
  z = spread_power(z, step);
  for (const auto& [slope, offset, power] : gammas) {
    const Expr count = abs(step * slope);
    if (count.value() > kMostSplitGammas) refuse_barnes_integral();
    GammaSide& side = slope > 0 ? left : right;
    Exprs& offsets = power > 0 ? side.above : side.below;
    for (long j = 0; j < count.value(); ++j) offsets.insert(offsets.end(), std::abs(power), (offset + j) / count);
    constant = constant * spread_power(2 * pi(), power * (1 - count) / 2) *
               spread_power(count, power * (offset - rational(1, 2)));
    z = z * pow(count, -power * step * slope);
  }
  for (const Expr& line : form.lines) {
    const auto [slope, offset, power] = sloped_gamma(line, s, 1);
    const Expr size = abs(step * slope);
    GammaSide& side = slope > 0 ? left : right;
    side.above.push_back(offset / size);
    side.below.push_back(offset / size + 1);
    constant = constant / size;
  }
  left.cancel_equal_offsets();
  right.cancel_equal_offsets();
}

Barnes Barnes::mirrored() const {
  Barnes image = *this;
  image.whole = substitute(whole, s, -s);
  image.z = 1 / z;
  std::swap(image.left, image.right);
  image.has_shared_poles_on_left = !has_shared_poles_on_left;
  return image;
}

// Gammas that become equal are kept, since they say on which side a pole lies.
Barnes Barnes::with(const Expr& parameter, const Expr& value) const {
  Barnes other = *this;
  for (Expr* part : {&other.whole, &other.constant, &other.z}) *part = substitute(*part, parameter, value);
  for (Exprs* offsets : {&other.left.above, &other.left.below, &other.right.above, &other.right.below})
    *offsets = expand_deep(substitute(list(*offsets), parameter, value)).args();
  return other;
}

bool Barnes::is_left_of_path(const Expr& place) const {
  const auto has_pole = [](const Exprs& offsets, const Expr& at) {
    return std::ranges::any_of(offsets, [&at](const Expr& offset) { return whole_gap(offset + at).value_or(1) <= 0; });
  };
  return has_shared_poles_on_left ? has_pole(left.above, place) : !has_pole(right.above, -place);
}

Exprs Barnes::pinched_poles(const Substitution& limit) const {
  std::set<Expr> places;
  for (const Expr& b : left.above) {
    for (const Expr& a : right.above) {
      const Expr sum = substitute(a + b, limit);
      const long overlap = sum.known(kPositive) ? -1 : -whole_gap(sum).value_or(1);
      for (long k = 0; k <= overlap; ++k) places.insert(-b - k);
    }
  }
  return {places.begin(), places.end()};
}

Expr Barnes::residue(const Expr& place, const Expr& factor) const {
  const Expr h = fresh_symbol();
  const Expr near = rewrite_up(substitute(whole * factor, s, place + h), [](const Expr& e) {
    if (e.is_among("sin cos gamma")) return map_args(e, expand);
    return e.is(Kind::pow) ? pow(e[0], expand(e[1])) : e;
  });
  return laurent_derivative(h * near, {{h, 0}});
}

Expr Barnes::step_ratio() const {
  const auto rising = [this](const Expr& b) { return b + s; };
  const auto falling = [this](const Expr& a) { return a - s - 1; };
  return mul(mapped(left.above, rising)) * mul(mapped(right.below, falling)) /
         (mul(mapped(left.below, rising)) * mul(mapped(right.above, falling)));
}

}  // namespace reckon
