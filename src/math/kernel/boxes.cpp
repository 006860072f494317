#include "math/kernel/boxes.h"

#include <algorithm>
#include <cmath>
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/kernel/subgoals.h"

namespace reckon {
namespace {

bool is_known_below(const Expr& a, const Expr& b) {
  if (is_infinite(a) || is_infinite(b)) return a != b && (a == -infinity() || b == infinity());
  return a.is_number() && b.is_number() ? a.value() < b.value() : (b - a).known(kPositive);
}

// `side` is -1 for a lower end, and 1 for an upper one. Of two that cannot be compared, either is a bound.
void move_inwards(BoxEnd& end, const BoxEnd& other, int side) {
  if (end.place == other.place) end.is_open = end.is_open || other.is_open;
  if (side < 0 ? is_known_below(end.place, other.place) : is_known_below(other.place, end.place)) end = other;
}

bool compares_plain_terms(const Expr& e) {
  return is_relation(e) && is_scalar(e[0]) && is_scalar(e[1]) && is_plain_term(e);
}

Expr margin_of_relation(const Expr& e) { return e.is_among("< <=") ? e[1] - e[0] : e[0] - e[1]; }

}  // namespace

bool BoxSide::surrounds(const Expr& place) const {
  return is_known_below(low.place, place) && is_known_below(place, high.place);
}

BoxedGoal::BoxedGoal(const Goal& goal) {
  require_shape(is_plain_term(goal.statement));
  Subgoals with_divisors(goal);
  with_divisors.need(goal.statement);
  Exprs hypotheses = conjuncts_of(call("and", with_divisors.goals[0].hypotheses));
  std::erase_if(hypotheses, [](const Expr& known) { return !is_plain_term(known); });
  std::map<Expr, Facts> facts;
  any_part(list({goal.statement, list(hypotheses)}), [&facts](const Expr& part) {
    if (part.is(Kind::symbol) && part.known(kReal)) facts[part] |= part.facts();
    return false;
  });
  Substitution as_real;
  for (const auto& [symbol, own] : facts) {
    const Expr x = Expr::symbol(symbol.name(), (own & ~kInteger) | kReal);
    as_real[symbol] = x;
    if ((own & kInteger) == kInteger) whole_symbols_.insert(x);
    if (x.known(kNonzero)) holes_.emplace(x, 0);
    whole_[x] = {x.known(kNonnegative) ? BoxEnd{0, false} : BoxEnd{-infinity()},
                 x.known(kNonpositive) ? BoxEnd{0, false} : BoxEnd{infinity()}};
  }
  statement_ = substitute(goal.statement, as_real);
  std::set<Expr> nonnegative;
  for (const Expr& each : hypotheses) {
    const Expr known = substitute(each, as_real);
    if (!take_as_bound(known)) others_.push_back(known);
    if (known.is_among("< <= > >=") && compares_plain_terms(known)) nonnegative.insert(margin_of_relation(known));
  }
  for (auto& [x, side] : whole_) trim(x, side);
  const auto is_inhabited = [](const auto& entry) {
    const auto& [low, high] = entry.second;
    return entry.second.is_point() ? !low.is_open && !high.is_open : is_known_below(low.place, high.place);
  };
  require_shape(std::ranges::all_of(whole_, is_inhabited));
  finder_ = RangeFinder(std::move(nonnegative));
}

bool BoxedGoal::take_as_bound(const Expr& hypothesis) {
  if (!compares_plain_terms(hypothesis) || hypothesis.is_call("=")) return false;
  const Expr margin = margin_of_relation(hypothesis);
  const Exprs symbols = symbols_of(margin);
  const auto line =
      symbols.size() == 1 && whole_.contains(symbols[0]) ? slope_and_offset(margin, symbols[0]) : std::nullopt;
  if (!line || !line->first.known(kReal | kNonzero) || !line->second.known(kReal)) return false;
  const BoxEnd end{-line->second / line->first, hypothesis.is_among("< >")};
  if (hypothesis.is_call("!=")) {
    holes_.emplace(symbols[0], end.place);
    return false;
  }
  if (line->first.known(kPositive)) move_inwards(whole_.at(symbols[0]).low, end, -1);
  if (line->first.known(kNegative)) move_inwards(whole_.at(symbols[0]).high, end, 1);
  return true;
}

void BoxedGoal::trim(const Expr& x, BoxSide& side) const {
  for (const int direction : {-1, 1}) {
    BoxEnd& end = direction < 0 ? side.low : side.high;
    end.is_open = end.is_open || holes_.contains({x, end.place});
    if (!is_whole(x) || !end.place.is_number()) continue;
    const Expr inner = direction * Expr(floor_of(direction * end.place.value()));
    end = {inner == end.place && end.is_open ? inner - direction : inner, false};
  }
}

std::pair<ExactBox, ExactBox> BoxedGoal::halves(const ExactBox& box, const Expr& x, const Expr& place) const {
  require_shape(box.contains(x) && is_scalar(place) && is_plain_term(place) && !place.has_symbols() &&
                place.known(kReal) && box.at(x).surrounds(place));
  std::pair both(box, box);
  both.first.at(x).high = both.second.at(x).low = {place, false};
  trim(x, both.first.at(x));
  trim(x, both.second.at(x));
  return both;
}

RangeBox BoxedGoal::ranges(const ExactBox& box) {
  const auto edge = [this](const BoxEnd& end, int side) -> RangeEdge {
    if (is_infinite(end.place)) return side * HUGE_VAL;
    const RealRange place = finder_.plain(end.place, {}).value_or(RealRange::any_value());
    RangeEdge own = side < 0 ? place.low : place.high;
    own.is_open = own.is_open || end.is_open;
    return own;
  };
  RangeBox all;
  for (const auto& [x, side] : box) {
    const RealRange by_facts{{x.known(kNonnegative) ? 0 : -HUGE_VAL, x.known(kNonzero)},
                             {x.known(kNonpositive) ? 0 : HUGE_VAL, x.known(kNonzero)}};
    all.emplace(x, common_part(by_facts, {edge(side.low, -1), edge(side.high, 1)}));
  }
  return all;
}

Truth BoxedGoal::hypotheses_on(const RangeBox& box) {
  return finder_.holds(Expr::node(Kind::call, others_, "and"), box);
}

Goal BoxedGoal::goal_on(const ExactBox& box) const {
  Substitution points;
  for (const auto& [x, side] : box) {
    if (side.is_point()) points[x] = side.low.place;
  }
  return {substitute(statement_, points), Scope{bounds_of(box)}.assuming(others_).assumptions};
}

Exprs bounds_of(const ExactBox& box) {
  Exprs bounds;
  for (const auto& [x, side] : box) {
    if (!is_infinite(side.low.place)) bounds.push_back(relation(side.low.is_open ? ">" : ">=", x, side.low.place));
    if (!is_infinite(side.high.place)) bounds.push_back(relation(side.high.is_open ? "<" : "<=", x, side.high.place));
  }
  return bounds;
}

Expr limit_by_continuity(const Expr& e, const Expr& x, const Expr& end, const RangeBox& box) {
  if (e == x || !contains(e, x)) return e == x ? end : e;
  require_shape(!e.is(Kind::call) || (e.size() == 1 && !e.is_among(kSteps | "acot arg")) ||
                (e.is_among("besselj besseli") && e[0].is_integer()));
  const Exprs limits = mapped(e.args(), [&](const Expr& part) { return limit_by_continuity(part, x, end, box); });
  const auto range = [&box](const Expr& term) {
    return RangeFinder().plain(term, box).value_or(RealRange::any_value());
  };
  if (std::ranges::any_of(limits, is_infinite)) {
    const auto is_signed = [](const Expr& u) { return is_infinite(u) || u.known(kPositive) || u.known(kNegative); };
    require_shape(!e.is(Kind::mul) || std::ranges::all_of(limits, is_signed));
    require_shape(!e.is(Kind::pow) || !contains(e[0], x) || !contains(e[1], x));
    const Expr limit = e.is(Kind::add) ? add(mapped(limits, [](const Expr& u) { return is_infinite(u) ? u : 0; }))
                                       : rebuild(e, limits);
    require_shape(is_infinite(limit) || !limit.has_infinity());
    return limit;
  }
  if (e.is_call("log") && limits[0] == 0) return -infinity();
  if (e.is(Kind::pow) && limits[0] == 0 && limits[1].known(kNegative) && range(e[0]).is_positive()) return infinity();
  if (e.is(Kind::add) || e.is(Kind::mul) || (e.is(Kind::pow) && limits[1].known(kPositive))) return rebuild(e, limits);
  // Each of the rest is continuous wherever it has a real value, but for 0^0.
  require_shape(!e.is(Kind::pow) || range(limits[0]).excludes_zero());
  const Expr limit = rebuild(e, limits);
  require_shape(range(limit).is_smooth);
  return limit;
}

}  // namespace reckon
