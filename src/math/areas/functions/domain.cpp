// The domain is the set on which all requirements hold. Those that cannot be solved, such as the periodic ones, stay
// as they are. The second route puts numbers into each written part, and sees whether it is real.
#include "math/areas/functions/questions.h"

#include "math/areas/solving/inequality.h"
#include "math/areas/solving/needs.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/sampling.h"
#include "math/kernel/solutions.h"
#include "math/language/evaluator.h"
#include "math/methods/conditions.h"
#include "math/methods/line_proof.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool is_periodic_in(const Expr& condition, const Expr& x) {
  return any_part(condition, [&x](const Expr& e) { return e.is_among("sin cos tan cot sec csc") && contains(e, x); });
}

// Intervals that only a point keeps apart are joined: x < 2 or 2 < x and x < 3 becomes x < 3 and x != 2.
Expr with_punctures(const Expr& region, const Expr& x) {
  if (!region.is_call("or")) return region;
  const auto find_open_end = [&x](Exprs& bounds, bool is_upper) {
    return std::ranges::find_if(
        bounds, [&](const Expr& b) { return b.is_among("< >") && (b.is_call("<") == (b[0] == x)) == is_upper; });
  };
  const auto place_of = [&x](const Expr& bound) { return bound[bound[0] == x ? 1 : 0]; };
  std::vector<Exprs> pieces;
  for (const Expr& piece : region.args()) {
    Exprs bounds = conjuncts_of(piece);
    const auto start = find_open_end(bounds, false);
    if (start != bounds.end() && !pieces.empty()) {
      Exprs& last = pieces.back();
      if (const auto end = find_open_end(last, true); end != last.end() && place_of(*end) == place_of(*start)) {
        *end = relation("!=", x, place_of(*start));
        bounds.erase(start);
        last.insert(last.end(), bounds.begin(), bounds.end());
        continue;
      }
    }
    pieces.push_back(bounds);
  }
  Exprs joined;
  for (Exprs& bounds : pieces) {
    const auto holes = std::ranges::stable_partition(bounds, [](const Expr& b) { return !b.is_call("!="); });
    if (holes.begin() - bounds.begin() == 1 && bounds[0][1] == x)
      bounds[0] = relation(bounds[0].is_call("<") ? ">" : ">=", x, bounds[0][0]);
    joined.push_back(call("and", bounds));
  }
  return call("or", joined);
}

std::optional<Expr> solved_for(const Exprs& conditions, const Expr& x, const Scope& scope) {
  if (conditions.empty()) return boolean(true);
  return within(kThorough, [&]() -> std::optional<Expr> {
    const Region region = solve_condition(call("and", conditions), x, scope);
    return region.complete && region.divisors.empty() ? std::optional(with_punctures(region.condition, x))
                                                      : std::nullopt;
  });
}

void note_excluded_family(const RealDomain& q, const Expr& condition, Remarks& remarks) {
  const Expr& x = q.vars[0];
  if (!condition.is_call("!=") || !is_periodic_in(condition, x) || symbols_of(condition).size() > 1) return;
  const Expr zeros = equation(condition[0], condition[1]);
  const auto found = within(kBrief, [&] {
    return std::optional(q.judge(Expr::raw(Kind::call, {as_evaluated(zeros), x}, "solve")));
  });
  if (found && found->grounds.complete == true && found->grounds.status() != Status::unchecked &&
      found->value.is_list())
    remarks.note(fmt::format("{} excludes {}, where n1 is any whole number.", quote(condition), to_text(found->value)));
}

// Whether one of them leaves out points at which a power is real.
bool note_conventions(const RealDomain& q, Remarks& remarks) {
  bool leaves_out = false;
  Exprs parts = q.written_parts();
  parts.push_back(q.expr);
  for (const Expr& power : parts_where(list(parts), [](const Expr& e) { return e.is(Kind::pow); })) {
    if (!q.varies(power) || power[0].known(kNonnegative) || power[1].known(kInteger)) continue;
    if (power[1].has_symbols() && !power[0].known(kNegative)) {
      leaves_out = true;
      remarks.note(
          "A power with a symbolic exponent is taken to need a positive base, or the base 0 and a positive exponent.");
    } else if (power[1].is_number() && power[1].value().get_den() % 2 == 1) {
      remarks.note("A fractional power of a negative number is complex. cbrt and real_root are real there.");
    }
  }
  return leaves_out;
}

// In the balls' eyes, where exact substitution finds no pole.
Truth is_real_at(const Expr& part, const Substitution& values) {
  constexpr long kBitsOfPart = 256;
  try {
    const Precision working(kBitsOfPart);
    const Ball value = enclose(canonical(substitute(part, values)));
    return value.finite() ? truth_of(value.may_be_real()) : Truth::unknown;
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return failure.fault() == Fault::undefined ? Truth::no : Truth::unknown;
  }
}

Truth is_real_throughout(const RealDomain& q, const Substitution& values) {
  Exprs parts = q.written_parts();
  parts.push_back(q.expr);
  Truth all = Truth::yes;
  for (const Expr& part : parts) {
    const Truth own = is_real_at(part, values);
    if (own == Truth::no) return own;
    if (own == Truth::unknown) all = own;
  }
  return all;
}

Truth meets(const Expr& condition, const Substitution& values, const Scope& scope) {
  if (values.size() == 1) return holds_at(condition, values.begin()->first, values.begin()->second, scope);
  return holds_exactly(condition, values, scope);
}

// Each boundary, a point on either side of it, and others spread over the line.
Exprs telling_places(const Expr& conditions, const Expr& x) {
  const Expr beside = pow(2, -20);
  Exprs places = spread_over_line(conditions.args(), x, {}, {});
  places.insert(places.end(), {0, 1, -1, pi() / 2, pi()});
  std::ranges::copy(places_on_line(conditions.args(), x), std::back_inserter(places));
  for (const Expr& bound : parts_where(conditions, is_relation)) {
    const Expr& edge = bound[bound[0] == x ? 1 : 0];
    if (edge.has_symbols() || (bound[0] != x && bound[1] != x)) continue;
    places.insert(places.end(), {edge - beside, edge + beside});
    if (!edge.has_decimals()) places.push_back(edge);
  }
  return places;
}

}  // namespace

Candidate by_solving_requirements(const RealDomain& q) {
  const Expr& x = q.vars[0];
  const Scope scope = q.scope_of_parameters();
  Exprs left = q.requirements();
  std::optional<Expr> region = q.vars.size() == 1 ? solved_for(left, x, scope) : std::nullopt;
  if (region) {
    left.clear();
  } else if (q.vars.size() == 1) {
    const auto is_hard = [&x](const Expr& c) { return is_periodic_in(c, x) || symbols_of(c).size() > 1; };
    Exprs easy = left;
    std::erase_if(easy, is_hard);
    region = solved_for(easy, x, scope);
    if (region) std::erase_if(left, std::not_fn(is_hard));
  }
  Exprs parts = {region.value_or(boolean(true))};
  for (const Expr& c : left) parts.push_back(c.is_call("!=") && c[1] == 0 && c[0].is(Kind::add) ? nonzero(c[0]) : c);
  Candidate answer(call("and", parts));
  const auto is_complex = [](const Expr& e) {
    return is_scalar(e) && (e.is(Kind::symbol) ? !e.known(kReal) : !e.has_symbols() && !enclose(e).may_be_real());
  };
  if (any_part(q.expr, is_complex) && answer.value != boolean(false) && !answer.value.is_call("="))
    fail(Fault::unable, "The formula holds a number that is not real. Try solve(im(...) = 0, ...).");
  Hypotheses& inherited = answer.inherited.emplace(q.given.hypotheses);
  inherited.erase_if([&q](const Hypothesis& h) { return q.varies(h.condition); });
  if (answer.value == boolean(true)) answer.remarks.note("It is real at every real value.");
  for (const Expr& condition : q.vars.size() == 1 ? left : Exprs()) note_excluded_family(q, condition, answer.remarks);
  if (!note_conventions(q, answer.remarks) && answer.value == boolean(false))
    answer.remarks.note("It is real at no real value.");
  return answer;
}

std::optional<Statement> is_domain(const RealDomain& q, const Candidate& answer) {
  if (!answer.has_value() || !is_condition(answer.value) || q.vars.size() != 1 ||
      !symbols_except(list({answer.value, list(q.requirements())}), q.vars[0]).empty())
    return std::nullopt;
  return Statement{describes(answer.value, q.requirements()),
                   "it holds just where each root, logarithm and denominator has a real value"};
}

Check test_domain(const RealDomain& q, const Candidate& answer) {
  constexpr size_t kChoicesOfOthers = 4;  // One for each pattern of signs that the samples have.
  if (!answer.has_value() || !is_condition(answer.value)) return refuted();
  const Expr& x = q.vars[0];
  const Scope scope = q.scope_of_parameters();
  // A definition or an inner op hides its parts, and leaves only hypotheses. A negative base has scattered real powers.
  Exprs excuses = q.argument("expr").grounds.hypotheses.with({Role::stated, Role::defined, Role::real});
  for (const Expr& power : parts_where(list({q.expr, list(q.written_parts()), list(excuses)}),
                                       [](const Expr& e) { return e.is(Kind::pow); })) {
    if (!power[1].is_number() && !power[1].known(kInteger)) excuses.push_back(relation(">", power[0], 0));
  }
  const Expr conditions = list({answer.value, call("and", q.requirements())});
  int agreed = 0;
  for (Substitution values :
       sample_values(symbols_except(list({conditions, q.expr, list(q.written_parts())}), x), kChoicesOfOthers, scope)) {
    values.erase(x);
    for (const Expr& place :
         telling_places(map_args(conditions, [&](const Expr& c) { return condition_at(c, values); }), x)) {
      Substitution at = values;
      at[x] = place;
      const Truth claimed = meets(answer.value, at, scope);
      const Truth seen = is_real_throughout(q, at);
      if (claimed == Truth::unknown || seen == Truth::unknown) continue;
      if (claimed != seen && (seen == Truth::no || meets(call("and", excuses), at, scope) == Truth::yes))
        return refuted();
      if (claimed == seen) ++agreed;
    }
  }
  if (agreed == 0) return unchecked("the formula could not be evaluated at any sample point");
  return tested(fmt::format("agrees with the formula's values at {} points, next to each boundary too", agreed));
}

}  // namespace reckon
