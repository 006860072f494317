// The fundamental theorem, on each piece of the range where the integrand and its antiderivative are both smooth.
#include "math/areas/antiderivatives/search.h"
#include "math/areas/integrals/definite.h"
#include "math/areas/limits/limit.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/kernel/calculus.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

// Short of a full search, since a decimal can stand in for a closed form, and the limits need a turn too.
constexpr Effort kSearchForDefinite{3 * kStepsPerSecond / 2};
constexpr long kLogOfNeighbourhood = -40;  // A wider one would meet more singularities that are only near.

// Substitution is enough where the antiderivative is holomorphic.
Expr value_towards(const Expr& antiderivative, const Approach& end, const Scope& scope) {
  if (!is_infinite(end.point)) {
    const std::vector<Substitution> samples =
        sample_values(symbols_except(list({antiderivative, end.point}), end.x), 1, scope);
    const Point point = to_point(samples.empty() ? Substitution() : samples[0]);
    const Ball around = enclose(end.point, point).widened(Ball::power_of_two(kLogOfNeighbourhood));
    if (enclose(antiderivative, with(point, end.x, around), true).finite())
      return substitute(antiderivative, end.x, end.point);
  }
  // Where the parameters decide between a value and none, the value is what is wanted.
  const Limit limit = one_sided_limit(antiderivative, end, scope);
  const bool depends = is_infinite(limit.value) && !limit.check.conditions.empty();
  return depends && check_limit(antiderivative, end, 0, scope).passed() ? 0 : limit.value;
}

// Breaks that move with a parameter are left to the check, unless they are periodic and so without number.
bool has_known_breaks(const Integral& part, const Scope& scope) {
  if (is_proper(part)) return true;
  const auto is_periodic = [&](const Expr& e) {
    return has_call(e, "sin cos") && symbols_except(e, part.x).empty() &&
           !real_zeros(e, part.x, -infinity(), infinity(), scope).values.empty();
  };
  const bool is_countless =
      list({part.low, part.high}).has_symbols() && std::ranges::any_of(critical_parts(part.f, part.x), is_periodic);
  return (!part.parameters().empty() && !is_countless) ||
         break_points(part.f, part.x, part.low, part.high, scope).complete;
}

// The certificate for the same integral, with its ends exchanged and its integrand negated.
Expr turned_round(const Exprs& certificate) {
  Exprs turned(certificate.rbegin(), certificate.rend());
  for (size_t i = 0; i < turned.size(); i += 2) turned[i] = -turned[i];
  return list(turned);
}

}  // namespace

std::optional<Expr> by_antiderivative(const Integral& integral, const Scope& scope) {
  if (integral.low == integral.high) return list({0, list({}), list({})});
  if (is_reversed(integral, scope)) {
    const auto found = by_antiderivative(reversed(integral), scope);
    return found ? std::optional(list({(*found)[0], (*found)[1], turned_round((*found)[2].args())})) : std::nullopt;
  }
  if (!has_known_breaks(integral, scope)) return std::nullopt;
  const Expr& x = integral.x;
  Exprs conditions;
  Exprs contributions;
  Exprs certificate;
  std::map<Expr, std::optional<Expr>> antiderivatives;
  for (const Integral& piece : smooth_pieces(integral, scope)) {
    const Facts sign = piece.low.known(kNonnegative) && piece.high.known(kNonnegative) ? kPositive : kReal;
    const Expr own_x = Expr::symbol(x.name(), sign);
    const Expr f = substitute(piece.f, x, own_x);
    const auto [entry, is_new] = antiderivatives.try_emplace(list({f, static_cast<long>(sign)}));
    std::optional<Expr>& found = entry->second;
    if (is_new) found = within(kSearchForDefinite, [&] { return find_antiderivative(f, own_x, scope); });
    if (!found) return std::nullopt;
    const Integral primitive{substitute(*found, own_x, x), x, piece.low, piece.high};
    if (!has_known_breaks(primitive, scope)) return std::nullopt;
    for (const Expr& condition :
         nonzero_conditions(with_hidden_divisors(*found, x), with_hidden_divisors(f, x), {x}, scope))
      conditions.push_back(condition);
    for (const Integral& part : smooth_pieces(primitive, scope)) {
      if (!certificate.empty()) certificate.push_back(part.low);
      certificate.push_back(part.f);
      contributions.push_back(value_towards(part.f, {x, part.high, -1}, scope));
      contributions.push_back(-value_towards(part.f, {x, part.low, 1}, scope));
    }
  }
  const Expr total = tidy(add(contributions));  // inf - inf fails as `undefined`.
  const bool is_real = !contains(list({integral.f, integral.low, integral.high}), imaginary_unit()) &&
                       !total.has_symbols() && contains(total, imaginary_unit()) && enclose(total).may_be_real();
  return list({is_real ? tidy(real_form(total)) : total, list(conditions), list(certificate)});
}

}  // namespace reckon
