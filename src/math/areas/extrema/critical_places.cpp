// Between two places at which a function breaks or is stationary, it is monotonic. So its best value is taken at such a
// place or at an end of the range, or is the limit towards one. This holds only if all of those places can be listed.
#include "math/areas/claims/remote_points.h"
#include "math/areas/extrema/extremum.h"
#include "math/areas/extrema/rivals.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/real_roots.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kNeighbourhoodBits = -50;    // Holomorphic this close to an end, the function is continuous up to it.
constexpr long kSlopeBits = 8;              // Only its sign is wanted.
constexpr long kBitsOfTies = 1024;          // Decimal rivals that overlap are told apart to about 300 digits.
constexpr long kMostWholeNumbers = 10'000;  // To try each takes about a second.

constexpr const char* kOnlyApproached = "This value is approached there, and never reached.";

struct Contender {
  Expr value;
  Expr place;
  bool attained;
};

// Conditions on the remainders of a whole variable. Any `period` whole numbers in a row hold one that meets them.
struct Congruences {
  Expr condition = boolean(true);
  long period = 1;
};

// Takes them out of what is assumed, where they would make a break at each multiple of their moduli.
Congruences take_congruences(Landscape& land) {
  const Expr n = Expr::symbol(land.x.name(), kInteger);
  Exprs taken;
  Exprs others;
  Integer period = 1;
  for (const Expr& condition : conjuncts_of(land.assumed)) {
    Integer own = period;
    const Expr rest = rewrite_down(condition, [&](const Expr& e) -> std::optional<Expr> {
      const auto c = e.is_call("mod") && e[1].is_integer() ? coefficients(e[0], n) : std::nullopt;
      if (!c || !std::ranges::all_of(*c, &Expr::is_integer)) return std::nullopt;
      own = lcm(own, e[1].integer());
      return fresh_symbol();
    });
    const bool repeats = land.is_whole && !contains(rest, n) && own > 0 && 2 * own < kMostWholeNumbers;
    (repeats ? taken : others).push_back(condition);
    if (repeats) period = own;
  }
  const Expr all = call("and", taken);
  for (long k = 0; k < period; ++k) {
    if (holds(all, to_point({{n, k}})) != Truth::yes) continue;
    land.assumed = call("and", others);
    return {all, period.get_si()};
  }
  return {};
}

class Contest {
 public:
  Contest(int sign, const Landscape& land, Congruences congruences = {})
      : sign_(sign), land_(land), congruences_(std::move(congruences)) {}

  void enter(const Expr& place) {
    const Truth admitted = entered_.insert(place).second ? land_.admits(place) : Truth::no;
    if (admitted == Truth::no) return;
    if (admitted == Truth::unknown && !place.has_decimals())
      fail(Fault::unable, "Whether {} holds at {} could not be decided.", quote(land_.domain()), quote(place));
    if (const auto value = land_.value_at(place)) found_.push_back({tidy(*value), place, true});
  }

  void enter_critical_places() {
    Solutions edges = land_.breaks();
    if (!edges.complete) fail(Fault::unable, "Not every break could be listed. Give a finite, smaller range.");
    edges.values.insert(edges.values.begin(), land_.low);
    edges.values.push_back(land_.high);
    for (const Expr& edge : edges.values) enter_around(edge);
    for (size_t i = 0; i + 1 < edges.values.size() && land_.low != land_.high; ++i)
      enter_between(edges.values[i], edges.values[i + 1]);
  }

  Candidate result(const Expr& var) const {
    if (found_.empty())
      return Candidate::no_value("The function has no real value at a place that the range and 'assume' allow.");
    const Contender best = std::ranges::max(found_, [this](const Contender& p, const Contender& q) {
      return std::pair(order(p, q).value_or(0), p.attained) < std::pair(0, q.attained);
    });
    std::optional<Expr> close_rival;
    for (const Contender& other : found_) {
      if (order(other, best)) continue;
      if (!other.value.has_decimals() && !best.value.has_decimals())
        fail(Fault::unable, "Whether {} or {} is the greater could not be decided.", quote(best.value),
             quote(other.value));
      if (!close_rival && quote(other.place) != quote(best.place)) close_rival = other.place;
    }
    const Expr neater =
        has_call(best.value, "atan asin acos") ? simplified(expand_angles(best.value), land_.scope) : best.value;
    Candidate answer(list({neater.weight() < best.value.weight() ? neater : best.value, equation(var, best.place)}));
    if (!best.attained) answer.remarks.note(kOnlyApproached);
    if (close_rival)
      answer.remarks.note(fmt::format("The value at {} = {} could not be told apart from it, so the best may be there.",
                                      quote(var), quote(*close_rival)));
    for (const Contender& other : found_) {
      if (other.attained && other.place != best.place && !other.place.has_decimals() && order(other, best) == 0)
        answer.remarks.note(fmt::format("It is also reached at {} = {}.", quote(var), quote(other.place)));
    }
    return answer;
  }

 private:
  std::optional<int> order(const Contender& p, const Contender& q) const {
    if (p.value == q.value && (!p.value.has_decimals() || p.place == q.place)) return 0;
    if (is_infinite(p.value) || is_infinite(q.value))
      return p.value == infinity() || q.value == -infinity() ? sign_ : -sign_;
    if (!p.value.has_decimals() && !q.value.has_decimals()) return sign_of(sign_ * (p.value - q.value), land_.scope);
    for (const bool sharply : {false, true}) {
      const Precision working(sharply ? precision() + kBitsOfTies : precision());
      const Ball lead = sharply ? sharp_value(p) - sharp_value(q) : enclose(p.value) - enclose(q.value);
      if (lead.positive() || lead.negative()) return lead.positive() ? sign_ : -sign_;
    }
    return std::nullopt;
  }

  // A rounded place is narrowed, if it is a simple zero of the slope.
  Ball sharp_value(const Contender& p) const {
    const auto slope = slopes_.find(p.place);
    if (!p.attained || slope == slopes_.end()) return enclose(p.value);
    const auto [known, is_new] = sharp_values_.try_emplace(p.place);
    if (is_new) known->second = enclose(land_.f, {{land_.x, refine_root(slope->second, land_.x, enclose(p.place))}});
    return known->second;
  }

  void enter_stationary(const Expr& place, const Expr& slope) {
    if (place.has_decimals()) slopes_.emplace(place, slope);
    enter_around(place);
  }

  // The best whole numbers are next to the critical places.
  void enter_around(const Expr& place) {
    if (!land_.is_whole || is_infinite(place)) return enter(place);
    const Expr below = round_constants(call("floor", {place}));
    for (long step = -congruences_.period; step <= congruences_.period; ++step) {
      const Truth is_met = holds(congruences_.condition, to_point({{land_.x, below + step}}));
      if (is_met == Truth::unknown) fail(Fault::unable, "The whole number next to {} was not found.", quote(place));
      if (is_met == Truth::yes) enter(below + step);
    }
  }

  void enter_between(const Expr& from, const Expr& to) {
    const Expr& x = land_.x;
    const Expr inside = point_between(from, to);
    if (is_excluded(inside)) return;
    const Ball value = accurately([&] { return enclose(land_.f, to_point({{x, inside}})); }, kSlopeBits);
    if (!value.finite()) fail(Fault::unable, "The function could not be evaluated at {}.", quote(inside));
    if (!value.may_be_real()) return;
    const Expr piece = smooth_around(land_.f, x, {{x, inside}});
    const Expr slope = derivative(piece, x);
    const std::optional<Expr> listed =
        is_zero(slope, land_.scope) == Truth::yes ? list({inside}) : all_zeros(slope, from, to);
    if (!listed) return enter_rivals(piece, from, to);
    Exprs flat = listed->args();
    for (const Expr& place : flat) enter_stationary(place, slope);
    std::erase_if(flat, [&](const Expr& place) { return place == from || place == to; });
    enter_limit_after(flat.empty() ? to : flat.front(), piece, {x, from, 1});
    enter_limit_after(flat.empty() ? from : flat.back(), piece, {x, to, -1});
  }

  // Branch and bound can take over, unless the zeros are those of a polynomial and so worth more effort.
  std::optional<Expr> all_zeros(const Expr& slope, const Expr& from, const Expr& to) const {
    const bool is_only_way = land_.is_whole || is_rational_function(slope, land_.x);
    return attempt(is_only_way ? kExhaustive : kBrief, [&]() -> std::optional<Expr> {
      const Solutions zeros = real_zeros(slope, land_.x, from, to, land_.scope);
      const Expr all = list(zeros.values);
      return zeros.complete && !contains(all, period_count()) ? std::optional(all) : std::nullopt;
    });
  }

  void enter_rivals(const Expr& piece, const Expr& from, const Expr& to) {
    const auto rivals = land_.is_whole ? std::nullopt : rivals_between(sign_ * piece, land_.x, from, to, land_.scope);
    if (!rivals) fail(Fault::unable, "Not every stationary point could be listed. Give a finite, smaller range.");
    for (const Expr& place : rivals->places) enter_stationary(place, derivative(piece, land_.x));
    if (rivals->rises_to_low) enter_limit(piece, {land_.x, from, 1});
    if (rivals->rises_to_high) enter_limit(piece, {land_.x, to, -1});
  }

  // The piece is monotonic from `last` to the end. If it gets worse on that way, its limit is of no account.
  void enter_limit_after(const Expr& last, const Expr& piece, const Approach& end) {
    if (is_entered_itself(end)) return;
    Expr nearby = end.side > 0 ? point_between(end.point, last) : point_between(last, end.point);
    if (is_infinite(end.point)) nearby = nearby - end.side * abs(nearby);  // The slope is nearly 0 just past `last`.
    const Expr gain = -end.side * sign_ * derivative(piece, end.x);
    if (!accurately([&] { return enclose(gain, to_point({{end.x, nearby}})); }, kSlopeBits).negative())
      enter_limit(piece, end);
  }

  void enter_limit(const Expr& piece, const Approach& end) {
    if (is_entered_itself(end)) return;
    const std::optional<Expr> limit = land_.limit_of(piece, end);
    if (!limit) fail(Fault::unable, "The limit at {} could not be derived.", quote(end.point));
    found_.push_back({*limit, end.point, false});
  }

  bool is_entered_itself(const Approach& end) const {
    if (is_infinite(end.point)) return false;
    const Ball around = enclose(end.point).widened(Ball::power_of_two(kNeighbourhoodBits));
    return land_.is_whole || (enclose(land_.f, {{end.x, around}}, true).finite() && !is_excluded(end.point));
  }

  bool is_excluded(const Expr& place) const {
    return holds_exactly(land_.domain(), {{land_.x, place}}, land_.scope) == Truth::no;
  }

  int sign_;
  const Landscape& land_;
  Congruences congruences_;
  std::set<Expr> entered_;
  std::map<Expr, Expr> slopes_;  // By the rounded places at which they vanish.
  mutable std::map<Expr, Ball> sharp_values_;
  std::vector<Contender> found_;
};

}  // namespace

Candidate by_critical_places(int sign, const Extremum& q) {
  Landscape land = q.landscape();
  const auto alternates = [&land](const Expr& e) {
    return e.is(Kind::pow) && e[0].known(kNegative) && contains(e[1], land.x);
  };
  if (any_part(land.f, alternates))
    fail(Fault::unable,
         "A power of a negative number is not real between whole exponents. Give a finite, smaller "
         "range of whole numbers.");
  const std::optional<Expr> period = land.keep_one_period();
  Congruences congruences = take_congruences(land);
  Contest contest(sign, land, std::move(congruences));
  contest.enter_critical_places();
  Candidate answer = contest.result(q.var);
  if (period)
    answer.remarks.notes.insert(answer.remarks.notes.begin(), fmt::format("It repeats every {}.", quote(*period)));
  return answer;
}

std::optional<Candidate> by_growth_without_bound(int sign, const Extremum& q) {
  const Landscape land = q.landscape();
  std::vector<Approach> ways = {{land.x, land.low, 1}, {land.x, land.high, -1}};
  for (const Expr& place : land.is_whole ? Exprs() : some_breaks(land.f, land.x, land.low, land.high))
    ways.insert(ways.end(), {{land.x, place, 1}, {land.x, place, -1}});
  for (const Approach& way : ways) {
    if (land.is_whole && !is_infinite(way.point)) continue;
    if (land.admits_close_to(way) != Truth::yes || land.limit_of(land.f, way) != sign * infinity()) continue;
    Candidate answer(list({sign * infinity(), equation(q.var, way.point)}));
    answer.remarks.note(kOnlyApproached);
    return answer;
  }
  return std::nullopt;
}

std::optional<Candidate> by_each_whole_number(int sign, const Extremum& q) {
  const Landscape land = q.landscape();
  if (!land.is_whole || is_infinite(land.low) || is_infinite(land.high)) return std::nullopt;
  const Expr first = round_constants(call("ceil", {land.low}));
  const Expr last = round_constants(call("floor", {land.high}));
  if (!first.is_integer() || !last.is_integer() || last.integer() - first.integer() >= kMostWholeNumbers)
    return std::nullopt;
  Contest contest(sign, land);
  for (Integer n = first.integer(); n <= last.integer(); ++n) contest.enter(n);
  return contest.result(q.var);
}

}  // namespace reckon
