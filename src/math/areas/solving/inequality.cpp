#include "math/areas/solving/inequality.h"

#include "math/areas/solving/equation.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Truth truth_of(bool value) { return value ? Truth::yes : Truth::no; }

Truth compare_sides(const std::string& head, const Expr& left, const Expr& right) {
  if (!is_scalar(left) || !is_scalar(right)) {
    const Check same = check_same(left, right, "");
    return same.refuted() || same.status == Status::proved ? truth_of(same.refuted() == (head == "!="))
                                                           : Truth::unknown;
  }
  if (left.has_infinity() || right.has_infinity()) {
    const std::optional<bool> known = decide(relation(head, left, right));
    return known ? truth_of(*known) : Truth::unknown;
  }
  const Expr gap = left - right;
  if (head == "=" || head == "!=") {
    const Truth zero = is_zero(gap);
    if (zero == Truth::unknown || (zero == Truth::no && gap.has_symbols() && (proved_facts(gap) & kNonzero) == 0))
      return Truth::unknown;
    return truth_of((zero == Truth::yes) == (head == "="));
  }
  for (const Expr& side : {left, right}) {
    const Precision scope(256);
    const Ball value = side.has_symbols() ? Ball() : enclose(side);
    if (!value.finite()) return Truth::unknown;
    if (!value.may_be_real()) return Truth::no;
  }
  const std::optional<int> sign = sign_of(gap);
  if (!sign) return Truth::unknown;
  return truth_of(*sign == 0 ? head.size() == 2 : (*sign > 0) == (head[0] == '>'));
}

Expr interval(const Expr& x, const Expr& low, bool low_included, const Expr& high, bool high_included) {
  if (low == high) return equation(x, low);
  const Expr above = is_infinite(low)    ? boolean(true)
                     : is_infinite(high) ? relation(low_included ? ">=" : ">", x, low)
                                         : relation(low_included ? "<=" : "<", low, x);
  return call("and", {above, is_infinite(high) ? boolean(true) : relation(high_included ? "<=" : "<", x, high)});
}

// The condition at a place that is known only as a decimal or by lambertw: a side that vanishes there is taken as
// exactly 0.
Expr on_boundary(const Expr& condition, const Expr& x, const Expr& place) {
  if (!place.has_decimals() && !has_call(place, "lambertw")) return condition;
  return rewrite_down(condition, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_relation(part) || vanishes_at(part[0] - part[1], {{x, place}}) != Truth::yes) return std::nullopt;
    return relation(part.name(), 0, 0);
  });
}

}  // namespace

Truth holds_exactly(const Expr& condition, const Substitution& values) {
  if (condition.is(Kind::constant)) return truth_of(condition.name() == "true");
  if (is_relation(condition)) {
    try {
      return compare_sides(condition.name(), round_constants(substitute(condition[0], values)),
                           round_constants(substitute(condition[1], values)));
    } catch (const Failure& failure) {
      return failure.fault() == Fault::undefined ? Truth::no : Truth::unknown;
    }
  }
  if (!condition.is_call("and") && !condition.is_call("or")) return Truth::unknown;
  const Truth decisive = truth_of(condition.is_call("or"));
  Truth outcome = truth_of(condition.is_call("and"));
  for (const Expr& part : condition.args()) {
    const Truth own = holds_exactly(part, values);
    if (own == decisive) return own;
    if (own == Truth::unknown) outcome = own;
  }
  return outcome;
}

Expr where_real(const Expr& condition, const Substitution& values) {
  return rewrite_down(condition, [&values](const Expr& part) -> std::optional<Expr> {
    return is_relation(part) ? std::optional(stays_real(part, values) ? part : boolean(false)) : std::nullopt;
  });
}

bool holds_between(const Expr& condition, const Expr& x, const Expr& low, const Expr& high) {
  if (!is_relation(condition) || condition.is_call("=") || condition.is_call("!=")) return false;
  const Expr gap = (condition.name()[0] == '>' ? 1 : -1) * (condition[0] - condition[1]);
  const auto line = slope_and_offset(gap, x);
  return line && std::ranges::all_of(Exprs{low, high}, [&](const Expr& end) {
           const Expr value = is_infinite(end) ? line->first * (end == infinity() ? 1 : -1) : substitute(gap, x, end);
           return (proved_facts(expand(value)) & kNonnegative) == kNonnegative;
         });
}

std::pair<Expr, Expr> stated_bounds(const Exprs& conditions, const Expr& x) {
  Expr low = x.known(kNonnegative) ? Expr(0) : -infinity();
  Expr high = x.known(kNonpositive) ? Expr(0) : infinity();
  for (const Expr& condition : conjuncts_of(call("and", conditions))) {
    if (!is_relation(condition) || condition.name() == "=" || condition.name() == "!=" || condition.has_infinity())
      continue;
    const Expr gap = (condition.name()[0] == '>' ? 1 : -1) * (condition[0] - condition[1]);
    const auto line = symbols_of(gap) == Exprs{x} ? slope_and_offset(gap, x) : std::nullopt;
    if (!line) continue;
    const Expr bound = -line->second / line->first;
    if (line->first.known(kPositive)) low = call("max", {low, bound});
    if (line->first.known(kNegative)) high = call("min", {high, bound});
  }
  return {low, high};
}

Region solve_condition(const Expr& condition, const Expr& x, const Exprs& excluded) {
  const Expr whole =
      call("and", {condition, call("and", mapped(excluded, [](const Expr& e) { return relation("!=", e, 0); }))});
  const auto [low, high] = stated_bounds({condition}, x);
  if (decide(relation(">", low, high)) == true) return {boolean(false), {}, true};
  Solutions places = break_points(whole, x, low, high);
  if (!places.complete && (symbols_of(whole).size() > 1 || has_call(whole, "sin cos tan cot sec csc floor ceil mod"))) {
    fail(Fault::unable,
         "The places where this changes cannot be listed in order. Bound {0}, as in 0 <= {0} <= 2*pi, or "
         "say more about the parameters with 'assume'.",
         quote(x));
  }
  Exprs& edges = places.values;
  edges.insert(edges.begin(), low);
  if (high != low) edges.push_back(high);

  Region region{0, {}, places.complete};
  Exprs pieces;
  std::optional<std::pair<Expr, bool>> start;
  // Even steps visit an edge, and odd ones the stretch after it.
  for (size_t step = 0; step < 2 * edges.size(); ++step) {
    const Expr& edge = edges[step / 2];
    const bool on_edge = step % 2 == 0;
    const bool exists = on_edge ? !is_infinite(edge) : step / 2 + 1 < edges.size();
    const Expr point = on_edge || !exists ? edge : point_between(edge, edges[step / 2 + 1]);
    const Truth truth =
        exists ? holds_exactly(on_boundary(where_real(whole, {{x, point}}), x, point), {{x, point}}) : Truth::no;
    if (truth == Truth::unknown)
      fail(Fault::unable, "Cannot tell whether this holds at {} = {}. Say more with 'assume'.", quote(x), quote(point));
    if (truth == Truth::yes) region.inside.push_back(point);
    if (truth == Truth::yes && !start) start = {edge, on_edge};
    if (truth == Truth::no && start) {
      pieces.push_back(interval(x, start->first, start->second, edge, !on_edge));
      start.reset();
    }
  }
  region.condition = call("or", pieces);
  return region;
}

}  // namespace reckon
