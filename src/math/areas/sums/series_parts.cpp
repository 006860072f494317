// For a whole k, b^(u*k + v) is (b^u)^k*b^v on the principal branch, and sines and cosines are sums of such powers.
#include "math/areas/sums/series_parts.h"

#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/kernel/normal_form.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

using SeriesParts = std::vector<SeriesPart>;

constexpr long kHighestPowerOfParts = 12;  // A higher power of a sum stays whole, as a kernel.

Expr principal_angle(const Expr& angle) {
  constexpr long kBitsOfTurns = 4096;  // An angle may be huge, or very near to a multiple of pi.
  Exprs constants = terms_of(angle);
  std::erase_if(constants, [](const Expr& e) { return e.has_symbols(); });
  const Expr turns = expand(add(constants) / (2 * pi())) - rational(1, 2);
  if (turns.is_number()) return angle - 2 * pi() * call("ceil", {turns});
  const Precision working(kBitsOfTurns);
  const Ball near = enclose(turns);
  const Rational below = near.finite() ? floor_of(near.to_rational()) : 0;
  if (!(near - Ball(below)).positive() || !(near - Ball(below) - 1).negative()) no_closed_series();
  return angle - 2 * pi() * (Expr(below) + 1);
}

void join_part(SeriesParts& parts, SeriesPart part) {
  const auto like = std::ranges::find_if(
      parts, [&part](const SeriesPart& other) { return other.ratio == part.ratio && other.kernel == part.kernel; });
  if (like == parts.end()) return parts.push_back(std::move(part));
  like->rational = like->rational + part.rational;
}

SeriesParts product_of_parts(const SeriesParts& left, const SeriesParts& right) {
  SeriesParts parts;
  for (const SeriesPart& a : left) {
    for (const SeriesPart& b : right) {
      join_part(parts, {a.rational * b.rational,
                        {a.ratio.growth() * b.ratio.growth(), a.ratio.angle() + b.ratio.angle()},
                        a.kernel * b.kernel});
    }
  }
  return parts;
}

SeriesPart part_of_power(const Expr& base, const Expr& exponent, const Expr& k) {
  Exprs slopes;
  Exprs angles;
  Exprs constants;
  Exprs kernel;
  for (const Expr& piece : terms_of(expand(exponent))) {
    const auto [free, bound] = split_free_factor(piece, k);
    if (bound == 1) {
      constants.push_back(piece);
    } else if (bound != k) {
      kernel.push_back(base == euler_e() && bound.is_call("log") ? pow(bound[0], free) : pow(base, piece));
    } else if (base == euler_e() && (free / imaginary_unit()).known(kReal)) {
      angles.push_back(free / imaginary_unit());
    } else {
      slopes.push_back(free);
    }
  }
  return {pow(base, add(constants)), {pow(base, add(slopes)), add(angles)}, mul(kernel)};
}

// A wave of anything but a line or a logarithm is better left whole, since it is real.
bool is_plain_wave(const Expr& e, const Expr& k) {
  return e.is_among("sin cos sinh cosh") && std::ranges::all_of(terms_of(expand(e[0])), [&k](const Expr& piece) {
           const Expr bound = split_free_factor(piece, k).second;
           return bound == 1 || bound == k || bound.is_call("log");
         });
}

SeriesParts split_in_parts(const Expr& e, const Expr& k) {
  const Spiral one(1, 0);
  if (has_huge_power(e, k) && !e.is(Kind::add) && !e.is(Kind::mul)) return {{1, one, e}};
  if (!contains(e, k) || (!has_huge_power(e, k) && is_rational_function(e, k))) return {{e, one, 1}};
  if (e.is(Kind::add)) {
    SeriesParts parts;
    for (const Expr& piece : e.args()) {
      for (SeriesPart& part : split_in_parts(piece, k)) join_part(parts, std::move(part));
    }
    return parts;
  }
  if (e.is(Kind::mul)) {
    SeriesParts parts = {{1, one, 1}};
    for (const Expr& factor : e.args()) parts = product_of_parts(parts, split_in_parts(factor, k));
    return parts;
  }
  if (e.is(Kind::pow) && !contains(e[0], k)) return {part_of_power(e[0], e[1], k)};
  if (const auto count = e.is(Kind::pow) ? e[1].small_integer() : std::nullopt;
      count > 0 && count <= kHighestPowerOfParts) {
    const SeriesParts base = split_in_parts(e[0], k);
    SeriesParts parts = base;
    for (long i = 1; i < count; ++i) parts = product_of_parts(parts, base);
    return parts;
  }
  if (is_plain_wave(e, k)) {
    const Expr unit = e.is_among("sin cos") ? imaginary_unit() : 1;
    const bool is_odd = e.is_among("sin sinh");
    SeriesParts parts;
    for (const int sign : {1, -1}) {
      SeriesPart part = part_of_power(euler_e(), sign * unit * e[0], k);
      part.rational = part.rational * (is_odd ? sign / unit : 1) / 2;
      join_part(parts, std::move(part));
    }
    return parts;
  }
  if (e.is_call("fibonacci") && e[0].known(kInteger) && slope_and_offset(e[0], k))
    return split_in_parts(formula("(((1 + sqrt(5))/2)^u - ((1 - sqrt(5))/2)^u)/sqrt(5)", e.args()), k);
  return {{1, one, e}};
}

// binomial(k, k - 2) is 0 where k is negative, and the ratio of gammas is not.
bool may_be_ratio_of_poles(const Expr& e) {
  return e.is_call("binomial") && !expand(e[0]).known(kNonnegative) && !expand(e[1]).known(kNonnegative);
}

// What the node depends on only through its fractional part.
std::optional<Expr> cycles_of(const Expr& e) {
  if (e.is_among("floor ceil")) return e[0];
  if (e.is_call("mod")) return e[0] / e[1];
  if (e.is_among(kCircular)) return e[0] / (2 * pi());
  if (e.is(Kind::pow) && e[0] == -1) return e[1] / 2;
  return std::nullopt;
}

Expr without_whole_cycles(const Expr& e, const Expr& k) {
  const auto cycles = contains(e, k) ? cycles_of(e) : std::nullopt;
  if (!cycles) return e;
  Exprs whole = terms_of(expand(*cycles));
  std::erase_if(whole, [&k](const Expr& piece) { return !contains(piece, k) || !piece.known(kInteger); });
  const Expr rest = expand(*cycles) - add(whole);
  if (e.is(Kind::pow)) return pow(-1, 2 * rest);
  if (e.is_among(kCircular)) return call(e.name(), {expand(2 * pi() * rest)});
  if (!e.is_call("mod")) return add(whole) + call(e.name(), {rest});
  return rest.is_number() ? e[1] * (rest - floor_of(rest.value())) : e;
}

}  // namespace

void no_closed_series() { fail(Fault::unable, "No closed form was found."); }

Spiral::Spiral(Expr growth, Expr angle) : growth_(std::move(growth)), angle_(std::move(angle)) {
  if (!growth_.has_symbols() && growth_ != 1 && (growth_ != -1 || angle_ != 0) &&
      is_zero(abs(growth_) - 1, {}) == Truth::yes) {
    angle_ = angle_ + call("arg", {growth_});
    growth_ = 1;
  }
  if (angle_ == 0) return;
  angle_ = principal_angle(expand(angle_));
  if (angle_ != pi()) return;
  angle_ = 0;
  growth_ = -growth_;
}

Expr Spiral::to_the(const Expr& n) const { return pow(growth_, n) * exp(expand(imaginary_unit() * angle_ * n)); }

Spiral Spiral::root(long degree, long which) const {
  const bool flips = looks_negative(growth_);
  return {pow(flips ? -growth_ : growth_, rational(1, degree)),
          (angle_ + (2 * which + (flips ? 1 : 0)) * pi()) / degree};
}

std::vector<SeriesPart> series_parts(const Expr& term, const Expr& k) {
  SeriesParts parts;
  for (SeriesPart& part : split_in_parts(term, k)) {
    const auto shared =
        has_call(part.kernel, "gamma factorial binomial beta") && !any_part(part.kernel, may_be_ratio_of_poles)
            ? unless_refused([&part] { return std::optional(cancel(in_shared_gammas(part.kernel))); })
            : std::nullopt;
    if (const Expr plain = shared.value_or(part.kernel); !has_huge_power(plain, k) && is_rational_function(plain, k)) {
      part.rational = part.rational * plain;
      part.kernel = 1;
    }
    join_part(parts, std::move(part));
  }
  std::erase_if(parts, [](const SeriesPart& part) { return cancel(part.rational) == 0; });
  return parts;
}

Integer period_in(const Expr& term, const Expr& k) {
  Integer period = 1;
  for (const Expr& node : parts_where(term, [&k](const Expr& e) { return e.size() > 0 && contains(e, k); })) {
    const std::optional<Expr> cycles = cycles_of(node);
    const Exprs c = cycles ? coefficients(*cycles, k).value_or(Exprs()) : Exprs();
    if (c.size() < 2 || !std::all_of(c.begin() + 1, c.end(), [](const Expr& e) { return e.is_number(); })) continue;
    for (size_t i = 1; i < c.size(); ++i) period = lcm(period, c[i].value().get_den());
  }
  return period;
}

Exprs residue_classes(const Expr& term, const Expr& k, long period) {
  Exprs classes;
  for (long r = 0; r < period; ++r) {
    classes.push_back(
        rewrite_up(substitute(term, k, period * k + r), [&k](const Expr& e) { return without_whole_cycles(e, k); }));
  }
  return classes;
}

bool has_huge_power(const Expr& e, const Expr& k) {
  constexpr long kHighestExpandedPower = 300;
  return any_part(e, [&k](const Expr& part) {
    return part.is(Kind::pow) && part[1].is_integer() && ::abs(part[1].value()) > kHighestExpandedPower &&
           contains(part, k);
  });
}

long degree_of_ratio(const Expr& rational, const Expr& k) {
  const auto [above, below] = numerator_and_denominator(rational);
  const auto p = coefficients(above, k);
  const auto q = coefficients(below, k);
  if (!p || !q) no_closed_series();
  return std::ssize(*p) - std::ssize(*q);
}

void need_convergence(const Spiral& ratio, const Expr& order, Premises& premises) {
  const Expr decay = call("re", {-order});
  if (ratio.is_on_circle()) {
    const Expr number = terms_of(decay)[0].is_number() ? terms_of(decay)[0] : 0;
    const Expr rest = decay - number;
    const Expr least = (ratio.is(1) ? 1 : 0) - number;
    premises.need(looks_negative(rest) ? relation("<", -rest, -least) : relation(">", rest, least));
    return;
  }
  const Expr size = abs(ratio.growth());
  const auto [coefficient, rest] = split_coefficient(size);
  if (size.is_exp()) {
    premises.need(looks_negative(size[1]) ? relation(">", -size[1], 0) : relation("<", size[1], 0));
  } else if (rest.is(Kind::pow) && rest[1].is_number() && rest[1].value() < 0) {
    premises.need(relation(">", 1 / rest, coefficient));
  } else {
    premises.need(relation("<", size, 1));
  }
  premises.assure_nonzero(1 - ratio.growth());
  premises.assure_nonzero(1 + ratio.growth());
}

}  // namespace reckon
