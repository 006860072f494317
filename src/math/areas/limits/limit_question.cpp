// A limit exists if it is the same by each way to the point. A side on which the function is not real is outside its
// domain, unless both are. For a complex variable, some rays stand for the plane.
#include "math/areas/limits/questions.h"

#include "base/text.h"
#include "math/areas/limits/path.h"
#include "math/arith/critical.h"
#include "math/evidence/zero.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// A candidate's witnesses are the ways that it took, each as [way, value, whether that was guessed]. One that holds
// only the way says that the values oscillate on it.
Expr finding(size_t way, const Limit& limit) {
  return list({static_cast<long>(way), limit.value, boolean(limit.is_guess)});
}
size_t way_of(const Expr& finding) { return finding[0].integer().get_ui(); }
bool was_guessed(const Expr& finding) { return finding.size() > 2 && finding[2] == boolean(true); }

std::vector<Approach> asked_sides(const LimitQuestion& q) {
  if (is_infinite(q.point)) return {{q.x, q.point, q.point == infinity() ? -1 : 1}};
  const Expr x = Expr::symbol(q.x.name());
  std::vector<Approach> sides;
  if (q.side() >= 0 && !(q.point == 0 && q.x.known(kNonpositive))) sides.push_back({x, q.point, 1});
  if (q.side() <= 0 && !(q.point == 0 && q.x.known(kNonnegative))) sides.push_back({x, q.point, -1});
  if (sides.empty()) fail(Fault::bad_input, "The direction contradicts 'assume'.");
  return sides;
}

bool is_real_near(const Expr& f, const Approach& approach, const Scope& scope) {
  const Precision working(2 * kValueBits);
  const Point point = to_point(sample_of_parameters(f, approach, scope));
  const Ball value = enclose(f, with(point, approach.x, enclose(near_point(approach, kCloserBits), point)));
  return !value.finite() || value.may_be_real();
}

bool is_side(const LimitQuestion& q, size_t way) { return q.ways()[way].approach.x == q.x; }

std::optional<Limit> limit_along(const LimitQuestion& q, size_t way) {
  const auto& [f, approach] = q.ways()[way];
  return find_limit(f, approach, q.scope, [&](const Expr& value) { return q.check_along(way, value); });
}

Candidate oscillating_along(const LimitQuestion& q, size_t way) {
  const auto& [f, approach] = q.ways()[way];
  if (!has_two_limit_points(f, approach, q.scope)) fail_to_find_limit(f, approach);
  Candidate answer = Candidate::no_value(words_for_oscillation({q.x, q.point, approach.side}));
  answer.witnesses = {list({static_cast<long>(way)})};
  return answer;
}

Candidate differing_along(const LimitQuestion& q, const Limit& first, size_t way, const Limit& other) {
  const Exprs& conditions = first.check.conditions;
  Candidate answer = Candidate::no_value(
      is_side(q, way)
          ? fmt::format(
                R"(There is no two-sided limit{}: it is {} from below and {} from above. Use dir="+" or dir="-".)",
                conditions.empty() ? "" : " for " + quote(call("and", conditions)), quote(other.value),
                quote(first.value))
          : fmt::format("There is no limit in the complex plane. Along the real line it is {}.", quote(first.value)));
  answer.witnesses = {finding(0, first), finding(way, other)};
  return answer;
}

Check check_no_limit(const LimitQuestion& q, const Exprs& findings) {
  if (findings.empty()) return refuted();
  if (findings.size() == 1) {
    const auto& [f, approach] = q.ways().at(way_of(findings[0]));
    return tested_if(seems_to_oscillate(f, approach, q.scope), "values on the way to it do not settle");
  }
  if (!check_same(findings[0][1], findings[1][1], "", q.scope).refuted()) return refuted();
  if (std::ranges::any_of(findings, was_guessed)) return unchecked("the limit on one side was guessed");
  return weaker(q.check_along(way_of(findings[0]), findings[0][1]), q.check_along(way_of(findings[1]), findings[1][1]));
}

}  // namespace

int LimitQuestion::side() const {
  return is_word_of(dir, "+ right plus FromAbove") ? 1 : is_word_of(dir, "- left minus FromBelow") ? -1 : 0;
}

const std::vector<LimitQuestion::Way>& LimitQuestion::ways() const {
  if (!ways_.empty()) return ways_;
  const std::vector<Approach> sides = asked_sides(*this);
  for (const Approach& each : sides) {
    if (sides.size() == 1 || is_real_near(f, each, scope)) ways_.push_back({f, each});
  }
  if (ways_.empty()) ways_ = {{f, sides[0]}, {f, sides[1]}};
  if (ways_.size() == 1 || x.known(kReal)) return ways_;
  const Expr t = fresh_symbol();
  for (const Expr& direction : {imaginary_unit(), 1 + imaginary_unit(), 1 - 2 * imaginary_unit()})
    ways_.push_back({substitute(f, x, point + direction * t), {t, 0, 1}});
  return ways_;
}

Check LimitQuestion::check_along(size_t way, const Expr& value) const {
  const std::pair key(way, value);
  if (const auto known = checks_.find(key); known != checks_.end()) return known->second;
  const Way& along = ways().at(way);
  const bool is_constant = !contains(along.f, along.approach.x) && along.f == value;
  return checks_[key] = is_constant ? exactly("it does not depend on the variable")
                                    : check_limit(along.f, along.approach, value, scope);
}

std::optional<Candidate> by_each_way(const LimitQuestion& q) {
  const std::optional<Limit> first = limit_along(q, 0);
  if (!first) return oscillating_along(q, 0);
  Candidate answer(first->value);
  answer.witnesses = {finding(0, *first)};
  for (size_t way = 1; way < q.ways().size(); ++way) {
    const Check same = q.check_along(way, first->value);
    // A step may be too small for values to show it.
    const bool agrees = same.passed() && same.conditions.empty() && !has_call(q.f, kSteps | "abs mod");
    if (is_side(q, way) ? agrees : !same.refuted()) continue;
    const std::optional<Limit> other = limit_along(q, way);
    if (!other) return oscillating_along(q, way);
    if (check_same(first->value, other->value, "", q.scope).refuted()) return differing_along(q, *first, way, *other);
  }
  if (q.ways().size() < asked_sides(q).size()) {
    answer.remarks.note(fmt::format("It is real only from {}, so the limit is taken from there.",
                                    q.ways()[0].approach.side > 0 ? "above" : "below"));
  }
  return answer;
}

Check test_limit(const LimitQuestion& q, const Candidate& answer) {
  if (!answer.has_value()) return check_no_limit(q, answer.witnesses);
  Check check = q.check_along(0, answer.value);
  Exprs conditions = nonzero_conditions(answer.value, q.f, {q.x}, q.scope);
  for (size_t way = 0; way < q.ways().size(); ++way) {
    const Check own = q.check_along(way, answer.value);
    if (own.refuted()) return own;
    if (!is_side(q, way)) continue;
    std::ranges::copy(own.conditions, std::back_inserter(conditions));
    check = weaker(check, own);
  }
  if (std::ranges::any_of(answer.witnesses, was_guessed))
    check = unchecked("it was matched to values on the way to the point, not derived");
  check.conditions = conditions;
  return check;
}

}  // namespace reckon
