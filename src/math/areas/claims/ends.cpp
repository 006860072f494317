// Close to an end of its range or to a break, a gap has the sign of the first term of its expansion. If that is the
// wrong one the claim is false, and points that close in on the place doubly exponentially soon show it.
#include <algorithm>
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/remote_points.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kMostBreaksApproached = 12;
constexpr long kMostDigitsOfWhole = 4096;  // Of a rung. One that is longer is slow to confirm.
// Far rungs are exponentials, which stay short, and whose powers are not multiplied out. Balls reach no further.
constexpr std::array kBitsOfExponent = {7L, 8L, 10L, 12L, 16L, 32L, 64L, 128L, 224L};
constexpr long kDigitsOfPlainLook = 32;  // Where the asymptotics give no reason to go further.
constexpr long kDigitsOfCostlyLook = 4;
constexpr long kDigitsOfHyperLook = 2;  // With larger parameters Arb falls back on quadrature.
// Arb's time for these grows with their arguments.
constexpr Heads kCostlyFarOut =
    "zeta polylog polygamma besselj bessely besseli besselk uppergamma lowergamma expint elliptic_e elliptic_f "
    "elliptic_pi is_prime";

constexpr size_t kBitsOfShortRatio = 6;  // Of two frequencies. With longer ones, samples cover little of a period.
constexpr Heads kWithBranches = kSteps | "abs min max mod arg log cbrt asin acos atan acot asec acsc atan2 acosh atanh";

// Whether the condition holds from some place on the way.
bool holds_in_the_end(const Expr& condition, Germs& germs) {
  const auto holds = [&germs](const Expr& part) { return holds_in_the_end(part, germs); };
  if (condition.is_call("and")) return std::ranges::all_of(condition.args(), holds);
  if (condition.is_call("or")) return std::ranges::any_of(condition.args(), holds);
  if (const std::optional<bool> known = decide(condition)) return *known;
  if (!is_relation(condition) || !is_scalar(condition[0]) || !is_scalar(condition[1]) || !germs.is_real(condition[0]) ||
      !germs.is_real(condition[1]))
    fail(Fault::unable, "The condition has no sign.");
  return decide(relation(condition.name(), germs.sign(condition[0] - condition[1]), 0)) == true;
}

Exprs rungs_up_to(long most_digits) {
  Exprs rungs;
  for (long digits = 1; digits <= most_digits; digits *= 2) rungs.push_back(pow(10, digits));
  return rungs;
}

// Of a periodic family, or the one value that is none.
Exprs members_near(const Expr& family, const Expr& place) {
  const auto line = slope_and_offset(family, period_count());
  const Expr count = line ? round_constants(call("floor", {(place - line->second) / line->first})) : 0;
  return mapped({-1, 0, 1, 2}, [&](const Expr& step) { return substitute(family, period_count(), count + step); });
}

// A complex symbol goes out, and in towards 0, along the axes and the diagonals.
bool along_rays(const Exprs& rungs, const std::function<bool(const Expr&)>& offer) {
  const Expr& i = imaginary_unit();
  return std::ranges::any_of(rungs, [&](const Expr& rung) {
    return std::ranges::any_of(Exprs{i, -i, 1, -1, 1 + i, -1 + i, -1 - i, 1 - i},
                               [&](const Expr& ray) { return offer(ray * rung) || offer(ray / rung); });
  });
}

Exprs waves_in(const Expr& e, const Expr& x) {
  return parts_where(e, [&x](const Expr& part) { return part.is_among(kCircular) && contains(part, x); });
}

bool repeats_soon(const Expr& e, const Expr& x) {
  Substitution hidden;
  std::optional<Expr> first;
  for (const Expr& wave : waves_in(e, x)) {
    const auto line = slope_and_offset(wave[0], x);
    if (!line) continue;
    const Expr ratio = line->first / first.value_or(line->first);
    if (!ratio.is_number() || bits_of(ratio.value()) > kBitsOfShortRatio) return false;
    first = first.value_or(line->first);
    hidden[wave] = fresh_symbol();
  }
  return !contains(substitute(e, hidden), x);
}

bool turns_without_end(const Expr& e, const Approach& way) {
  return std::ranges::any_of(waves_in(e, way.x), [&way](const Expr& wave) {
    const std::optional<Expr> angle = attempt(kGlance, [&] { return plain_limit(wave[0], way, {}); });
    return !angle || angle->has_infinity();
  });
}

// The ends of the symbol's range, and both sides of these places in it.
std::vector<Approach> ways_to_ends(const Hunt& line, const Expr& x, const Exprs& breaks) {
  const auto [low, high] = stated_bounds(line.scope.assumptions, x);
  std::vector<Approach> ways = {{x, high, -1}, {x, low, 1}};
  for (const Expr& place : breaks) {
    if (place != low && place != high) ways.insert(ways.end(), {{x, place, 1}, {x, place, -1}});
  }
  std::erase_if(ways, [&x](const Approach& way) { return x.known(kInteger) && !is_infinite(way.point); });
  return ways;
}

// Where the sides meet as an argument vanishes. They may cross there, and by too little for any box.
std::set<Expr> contacts_on(const Hunt& line, const Expr& x) {
  std::set<Expr> places;
  if (!is_plain_ordering(line.sought)) return places;
  for (const Expr& applied : parts_where(line.sought, [](const Expr& e) {
         return e.is_exp() || (e.is(Kind::call) && is_scalar(e) && e.size() == 1);
       })) {
    const auto argument = is_scalar(applied.args().back()) ? slope_and_offset(applied.args().back(), x) : std::nullopt;
    if (!argument) continue;
    const Expr place = -argument->second / argument->first;
    const Ball gap = enclose(margin_of(line.sought), to_point({{x, place}}));
    if (place.known(kReal) && gap.finite() && gap.may_be_zero()) places.insert(place);
  }
  return places;
}

Exprs breaks_on(const Hunt& line, const Expr& x) {
  if (x.known(kInteger)) return {};
  const auto [low, high] = stated_bounds(line.scope.assumptions, x);
  const Expr terms = is_relation(line.sought) ? list(line.sought.args()) : line.sought;
  Exprs places = some_breaks(list({terms, list(line.scope.assumptions)}), x, low, high);
  std::ranges::copy(contacts_on(line, x), std::back_inserter(places));
  return places;
}

Expr place_on(const Approach& way, const Expr& rung) {
  return is_infinite(way.point) ? -way.side * rung : way.point + way.side / rung;
}

bool has_unseen_end_on(const Hunt& line, const Expr& x) {
  const Expr watched = list(parts_where(line.sought, [&x](const Expr& e) {
    const bool has_cut = e.is(Kind::pow) && !e.is_exp() && !e[1].is_integer();
    return (has_cut || e.is_among(kWithBranches)) && !waves_in(e, x).empty();
  }));
  if (!x.known(kReal) || repeats_soon(watched, x)) return false;
  return std::ranges::any_of(ways_to_ends(line, x, breaks_on(line, x)), [&](const Approach& way) {
    return turns_without_end(watched, way) && is_met_close_to(call("and", line.scope.assumptions), way) != Truth::no;
  });
}

}  // namespace

bool has_unseen_end(const Hunt& hunt) {
  const ValuesOfSymbol look = [](const Hunt& line, const Expr& x, const auto& /*offer*/) {
    return has_unseen_end_on(line, x);
  };
  return within(kThorough, [&] { return std::optional(symbol_by_symbol(hunt, nullptr, look)); }).value_or(true);
}

Exprs some_breaks(const Expr& e, const Expr& x, const Expr& low, const Expr& high) {
  const std::optional<Expr> found = attempt(kGlance, [&] {
    const Expr plain = Expr::symbol(x.name());
    const Expr start = !is_infinite(low) ? low : !is_infinite(high) ? high : 0;
    std::set<Expr> places;
    for (const Expr& part : critical_parts(e, x)) {
      for (const Expr& zero :
           unless_refused([&] { return candidate_solutions(substitute(part, x, plain), plain, {}).values; }))
        std::ranges::copy(unless_refused([&] { return members_near(zero, start); }),
                          std::inserter(places, places.end()));
    }
    std::erase_if(places, [&](const Expr& place) {
      return place.has_symbols() || place.has_decimals() || !place.known(kReal) ||
             decide(relation("<", place, low)) == true || decide(relation(">", place, high)) == true;
    });
    return std::optional(list({places.begin(), places.end()}));
  });
  Exprs places = found ? found->args() : Exprs();
  places.resize(std::min(places.size(), kMostBreaksApproached));
  return places;
}

Truth is_met_close_to(const Expr& condition, const Approach& approach) {
  const std::optional<Expr> met = attempt(kGlance, [&]() -> std::optional<Expr> {
    const std::vector<Case> cases = in_each_case(
        approach, {}, [&](Germs& germs) { return std::optional(boolean(holds_in_the_end(condition, germs))); });
    return cases.size() == 1 && cases[0].conditions.empty() ? std::optional(cases[0].outcome) : std::nullopt;
  });
  return met ? truth_of(*met == boolean(true)) : Truth::unknown;
}

bool towards_ends(const Hunt& hunt, const Taker& take, bool& fails_at_end) {
  const Exprs plain_rungs = rungs_up_to(has_call(hunt.sought, "hyper")         ? kDigitsOfHyperLook
                                        : has_call(hunt.sought, kCostlyFarOut) ? kDigitsOfCostlyLook
                                                                               : kDigitsOfPlainLook);
  return symbol_by_symbol(hunt, take, [&](const Hunt& line, const Expr& x, const auto& offer) {
    if (!x.known(kReal)) return along_rays(plain_rungs, offer);
    const Exprs breaks = breaks_on(line, x);
    if (std::ranges::any_of(breaks, offer)) return true;
    for (const Approach& way : ways_to_ends(line, x, breaks)) {
      const bool fails =
          is_met_close_to(call("and", line.scope.assuming({line.sought}).assumptions), way) == Truth::yes;
      fails_at_end = fails_at_end || fails;
      Exprs rungs = fails ? rungs_up_to(x.known(kInteger) ? kMostDigitsOfWhole : kDigitsOfPlainLook) : plain_rungs;
      for (const long bits : fails ? kBitsOfExponent : std::span<const long>()) rungs.push_back(exp(pow(2, bits)));
      for (const Expr& rung : rungs) {
        if (offer(place_on(way, rung))) return true;
      }
    }
    return false;
  });
}

}  // namespace reckon
