#include "math/areas/integrals/definite.h"

#include "base/scoped.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/limits/limit.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/acceleration.h"
#include "math/evidence/regions.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kCheckDigits = 30;

bool is_reversed(const Integral& integral, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (low == high) return false;
  if (is_infinite(low) || is_infinite(high)) return low == infinity() || high == -infinity();
  return sign_of(high - low, scope) == -1;
}

Integral reversed(const Integral& integral) { return {-integral.f, integral.x, integral.high, integral.low}; }

std::vector<Integral> split_at(const Integral& whole, Exprs places, const Scope& scope) {
  places.insert(places.begin(), whole.low);
  places.push_back(whole.high);
  const std::vector<Substitution> samples = sample_values(whole.parameters(), 1, scope);
  std::vector<Integral> pieces;
  for (size_t i = 0; i + 1 < places.size(); ++i) {
    Substitution inside = samples.empty() ? Substitution() : samples[0];
    inside[whole.x] = substitute(point_between(places[i], places[i + 1]), inside);
    pieces.push_back({smooth_around(whole.f, whole.x, inside), whole.x, places[i], places[i + 1]});
  }
  return pieces;
}

// If not every break was found, the formula of the integrand is kept whole.
std::vector<Integral> smooth_pieces(const Integral& whole, const Scope& scope) {
  const Solutions places = break_points(whole.f, whole.x, whole.low, whole.high, scope);
  std::vector<Integral> pieces = split_at(whole, places.values, scope);
  for (Integral& piece : pieces) piece.f = places.complete ? piece.f : whole.f;
  return pieces;
}

// A narrow peak far from 0 would slip between the nodes of a rule for an infinite range.
Exprs far_peaks(const Integral& piece, const Scope& scope) {
  if (!piece.low.has_infinity() && !piece.high.has_infinity()) return {};
  Exprs peaks;
  for (const Expr& power : parts_where(piece.f, [](const Expr& e) { return e.is(Kind::pow) && e.has_symbols(); })) {
    const Expr& inner = contains(power[1], piece.x) ? power[1] : power[0];
    if (!is_polynomial(inner, piece.x) || !is_rational_in_symbols(inner) || inner.weight() > 60) continue;
    const Expr slope = derivative(inner, piece.x);
    for (const Expr& place :
         slope.has_symbols() ? real_zeros(slope, piece.x, piece.low, piece.high, scope).values : Exprs()) {
      if (std::abs(to_double(place)) > 8 && place != piece.low && place != piece.high) peaks.push_back(place);
    }
  }
  std::ranges::sort(peaks, {}, [](const Expr& place) { return to_double(place); });
  peaks.erase(std::unique(peaks.begin(), peaks.end()), peaks.end());
  return peaks;
}

// The integral next to an end behaves like the sum of these terms.
Tail tail_at(const Expr& f, const Approach& end) {
  return judge_tail([&](const Integer& index) {
    const Ball k = Ball(Rational(index)) + Ball(0.37);
    if (is_infinite(end.point)) return enclose(f, {{end.x, -end.side * k}});
    return enclose(f, {{end.x, enclose(end.point) + end.side / k}}) / (k * k);
  });
}

Expr joined_infinities(const Exprs& contributions) {
  if (std::ranges::count(contributions, infinity()) > 0 && std::ranges::count(contributions, -infinity()) > 0) {
    fail(Fault::undefined,
         "The integral has no value: one part grows to inf and another to -inf. For a principal value, "
         "take limit(...) of the two parts together.");
  }
  return add(contributions);
}

// Substitution is enough where the antiderivative is holomorphic.
Expr value_towards(const Expr& antiderivative, const Approach& end, const Scope& scope) {
  if (!is_infinite(end.point)) {
    const std::vector<Substitution> samples =
        sample_values(symbols_except(list({antiderivative, end.point}), end.x), 1, scope);
    const Point point = to_point(samples.empty() ? Substitution() : samples[0]);
    const Ball around = enclose(end.point, point).widened(Ball::power_of_two(-40));
    if (enclose(antiderivative, with(point, end.x, around), true).finite())
      return substitute(antiderivative, end.x, end.point);
  }
  // Where the parameters decide between a value and none, the value is what is wanted.
  const Limit limit = one_sided_limit(antiderivative, end, scope);
  const bool depends = is_infinite(limit.value) && !limit.check.conditions.empty();
  return depends && check_limit(antiderivative, end, 0, scope).passed() ? 0 : limit.value;
}

bool is_holomorphic_on(const Integral& part) {
  const Ball low = enclose(part.low);
  const Ball width = enclose(part.high) - low;
  for (const long pieces : {1, 16}) {
    long k = 0;
    while (k < pieces &&
           enclose(part.f, {{part.x, Ball::between(low + width * k / pieces, low + width * (k + 1) / pieces)}}, true)
               .finite())
      ++k;
    if (k == pieces) return part.f.weight() < 100 && width.is_real() && low.is_real();
  }
  return false;
}

Check check_constant(const Integral& integral, const Expr& value, const Scope& scope) {
  if (is_infinite(value)) {
    const auto found = unless_refused([&integral, &scope] { return divergence(integral, scope); });
    if (found)
      return *found == value ? tested("the integrand is too large next to an end for the integral to converge")
                             : refuted();
    return quadrature(integral, 10, scope) ? refuted() : unchecked("it diverges too slowly to confirm by numerics");
  }
  const auto estimate = quadrature(integral, kCheckDigits, scope);
  if (!estimate) {
    try {
      return divergence(integral, scope) ? refuted() : unchecked("quadrature did not converge");
    } catch (const Failure&) {
      return refuted();
    }
  }
  const Ball wanted = accurately([&value] { return enclose(value); }, bits_for(kCheckDigits + 10));
  if (!wanted.finite()) return refuted();
  const Precision working(256);
  const Ball allowed =
      estimate->is_rigorous()
          ? estimate->likely_range()
          : estimate->likely_range().widened(64 * (estimate->likely_range() - estimate->likely_range().middle()));
  if (acb_overlaps(allowed, wanted) == 0 && !is_close(allowed, wanted, kCheckDigits - 2)) return refuted();
  const long digits = allowed.may_be_zero() ? static_cast<long>(std::min(-allowed.log_size() * 0.3, 99.0))
                                            : allowed.accuracy() * 3 / 10;
  return tested(fmt::format("agrees with {} quadrature to {} digits",
                            estimate->is_rigorous() ? "rigorous" : "high-precision", std::min(digits, kCheckDigits)));
}

}  // namespace

std::optional<Estimate> quadrature(const Integral& integral, long digits, const Scope& scope) {
  if (integral.low == integral.high) return Estimate::enclosed_by(0);
  if (is_reversed(integral, scope)) return quadrature(reversed(integral), digits, scope);
  const Precision working(bits_for(digits) + 32);
  if (contains(list({integral.low, integral.high}), imaginary_unit())) {  // Along the straight path.
    const Expr span = integral.high - integral.low;
    return integrate_numerically(span * substitute(integral.f, integral.x, integral.low + span * integral.x),
                                 integral.x, 0, 1, digits);
  }
  Estimate total = Estimate::enclosed_by(0);
  for (const Integral& smooth : smooth_pieces(integral, scope)) {
    const Exprs peaks = far_peaks(smooth, scope);
    for (const Integral& piece : peaks.empty() ? std::vector{smooth} : split_at(smooth, peaks, scope)) {
      const auto part = piece.f == 0 ? Estimate::enclosed_by(0)
                                     : integrate_numerically(piece.f, piece.x, piece.low, piece.high, digits);
      if (!part) return std::nullopt;
      total = total + *part;
    }
  }
  return total;
}

std::optional<Expr> divergence(const Integral& integral, const Scope& scope) {
  if (integral.low == integral.high) return std::nullopt;
  if (is_reversed(integral, scope)) return divergence(reversed(integral), scope);
  Exprs infinities;
  for (const Integral& piece : smooth_pieces(integral, scope)) {
    for (const Approach& end : {Approach{piece.x, piece.low, 1}, Approach{piece.x, piece.high, -1}}) {
      if (end.point.has_decimals()) continue;
      const Tail tail = tail_at(piece.f, end);
      // An oscillation that speeds up, as in sin(x^2), can converge without dying down.
      const bool steady =
          std::ranges::all_of(parts_where(piece.f, [](const Expr& e) { return e.is_call("sin") || e.is_call("cos"); }),
                              [&piece](const Expr& wave) { return !contains(derivative(wave[0], piece.x), piece.x); });
      if (tail == Tail::oscillates && steady && is_infinite(end.point))
        fail(Fault::undefined, "The integral has no value: it keeps oscillating.");
      if ((tail == Tail::grows || tail == Tail::falls) && (steady || piece.f.known(kNonnegative))) {
        if (has_call(piece.f, "sin cos") && is_infinite(end.point) && !piece.f.known(kNonnegative)) continue;
        infinities.push_back(tail == Tail::grows ? infinity() : -infinity());
      }
    }
  }
  return infinities.empty() ? std::nullopt : std::optional(joined_infinities(infinities));
}

std::optional<Expr> by_antiderivative(const Integral& integral, const Scope& scope) {
  if (integral.low == integral.high) return list({0});
  if (is_reversed(integral, scope)) return by_antiderivative(reversed(integral), scope);
  const Expr& x = integral.x;
  const auto breaks_are_known = [&scope](const Integral& part) {
    // Breaks that move with a parameter are left to the check, unless they are periodic and so without number.
    const bool periodic = std::ranges::any_of(critical_parts(part.f, part.x), [&part, &scope](const Expr& e) {
      return has_call(e, "sin cos") && symbols_except(e, part.x).empty() &&
             !real_zeros(e, part.x, -infinity(), infinity(), scope).values.empty();
    });
    return (!part.parameters().empty() && !(periodic && list({part.low, part.high}).has_symbols())) ||
           break_points(part.f, part.x, part.low, part.high, scope).complete;
  };
  if (!breaks_are_known(integral)) return std::nullopt;
  bool is_proof = integral.parameters().empty() && !list({integral.low, integral.high}).has_infinity();
  Exprs conditions;
  Exprs contributions;
  std::map<Expr, std::optional<Expr>> antiderivatives;
  for (const Integral& piece : smooth_pieces(integral, scope)) {
    const Facts sign = piece.low.known(kNonnegative) && piece.high.known(kNonnegative) ? kPositive : kReal;
    const Expr own_x = Expr::symbol(x.name(), sign);
    const Expr f = substitute(piece.f, x, own_x);
    const Expr key = list({f, static_cast<long>(sign)});
    if (!antiderivatives.contains(key)) {
      antiderivatives[key] = find_antiderivative(f, own_x, scope);
    }
    const std::optional<Expr>& found = antiderivatives[key];
    if (!found || !breaks_are_known({substitute(*found, own_x, x), x, piece.low, piece.high})) return std::nullopt;
    for (const Expr& condition : nonzero_conditions(*found, f, {x}, scope)) conditions.push_back(condition);
    for (const Integral& part : smooth_pieces({substitute(*found, own_x, x), x, piece.low, piece.high}, scope)) {
      is_proof = is_proof && is_holomorphic_on(part) && reduces_to_zero(derivative(part.f, x) - piece.f);
      contributions.push_back(value_towards(part.f, {x, part.high, -1}, scope));
      contributions.push_back(-value_towards(part.f, {x, part.low, 1}, scope));
    }
  }
  const Expr total = tidy(joined_infinities(contributions));
  const bool real = !contains(list({integral.f, integral.low, integral.high}), imaginary_unit());
  conditions.insert(conditions.begin(),
                    real && !total.has_symbols() && enclose(total).may_be_real() ? tidy(real_form(total)) : total);
  if (is_proof) conditions.push_back(boolean(true));
  return list(conditions);
}

Check check_definite(const Integral& integral, const Expr& value, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (contains(value, x) && !contains(list({low, high}), x)) return refuted();
  if (const auto c =
          low.has_infinity() || high.has_infinity() || value.has_decimals() ? std::nullopt : coefficients(f, x)) {
    Exprs terms;
    for (long k = 1; k <= static_cast<long>(c->size()); ++k)
      terms.push_back((*c)[k - 1] * (pow(high, k) - pow(low, k)) / k);
    return check_same(add(terms), value, "the power rule, term by term, gives it", scope);
  }
  const Expr own = fresh_symbol();  // The bounds may use the variable's name.
  const Expr integrand = substitute(f, x, own);
  return for_regions(list({integrand, low, high}), own, value, scope, [&](const Substitution& sample) {
    const auto put = [&sample](const Expr& e) { return substitute(e, sample); };
    const auto instance = unless_refused([&] {
      return std::optional(Exprs{put(integrand), put(low), put(high), put(value)});
    });
    return instance ? check_constant({(*instance)[0], own, (*instance)[1], (*instance)[2]}, (*instance)[3], scope)
                    : unchecked("it has no value there");
  });
}

}  // namespace reckon
