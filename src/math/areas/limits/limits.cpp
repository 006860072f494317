// A limit exists if it is the same from each side. A side on which the function is not real is outside its domain,
// unless both are, or it is written with i.
#include "math/areas/limits/questions.h"

#include <ranges>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/asymptotics/subsequences.h"
#include "math/kernel/signs.h"
#include "math/language/binders.h"
#include "math/methods/decide.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostPieces = 4;  // More cases read worse than the main one with its conditions.

bool is_in_plane(const LimitQuestion& q) { return !q.x.known(kReal) && q.sides().size() == 2; }

bool is_never_real(Germs& germs, const Expr& f) {
  return unless_refused([&] { return !germs.is_real(f) && germs.sign(call("im", {f})) != 0; });
}

Expr domain_of(const LimitQuestion& q) {
  Exprs own = q.scope.assumptions;
  std::erase_if(own, [&q](const Expr& c) { return !contains(c, q.x); });
  return own.empty() ? boolean(true) : call("and", own);
}

Expr outcome_of(const LimitQuestion& q, Branch& branch) {
  const std::vector<Approach> sides = q.sides();
  const Expr domain = domain_of(q);
  if (is_in_plane(q)) {
    Germs germs(sides[0], branch);
    return list({limit_in_plane(germs, q.f, q.x, domain)});
  }
  Exprs values;
  std::vector<bool> is_real;
  for (const Approach& side : sides) {
    Germs germs(side, branch);
    is_real.push_back(sides.size() == 1 || contains(q.f, imaginary_unit()) || !is_never_real(germs, q.f));
    const auto own = [&] { return std::optional(limit_or_none(germs, q.f, domain)); };
    values.push_back((is_real.back() ? own() : unless_refused(own)).value_or(no_outcome()));
  }
  if (sides.size() == 2 && is_real[0] != is_real[1]) values[is_real[0] ? 1 : 0] = boolean(false);
  Exprs taken = values;
  std::erase(taken, boolean(false));
  if (std::ranges::count(taken, no_outcome()) > 0) return no_outcome();
  const auto is_finite = [](const Expr& value) { return is_scalar(value) && !is_infinite(value); };
  const bool agree =
      taken[0] == taken.back() || (is_finite(taken[0]) && is_finite(taken[1]) && branch.is_zero(taken[0] - taken[1]));
  const auto is_inside = [&](const Approach& side) { return Germs(side, branch).holds(domain) == true; };
  if (!agree && !std::ranges::all_of(sides, is_inside)) return no_outcome();
  values.insert(values.begin(), agree ? taken[0] : no_limit());
  return list(values);
}

bool has_value(const Case& each) { return each.outcome != no_outcome() && each.outcome[0] != no_limit(); }
bool has_finite_value(const Case& each) { return has_value(each) && !is_infinite(each.outcome[0]); }

std::string as_sentence(const Case& each) {
  return fmt::format("It is {} for {}.", quote(each.outcome[0]), quote(call("and", each.conditions)));
}

std::string why_no_limit(const LimitQuestion& q, const Case& found) {
  const std::string where = found.conditions.empty() ? "" : " for " + quote(call("and", found.conditions));
  const Exprs& values = found.outcome.args();
  if (is_in_plane(q))
    return fmt::format("There is no limit in the complex plane{}: it depends on the direction.", where);
  if (std::ranges::count(values, no_limit()) > 1)
    return fmt::format("There is no limit{}: the values keep oscillating on the way to {}.", where, quote(q.point));
  return fmt::format(R"(There is no two-sided limit{}: it is {} from below and {} from above. Use dir="+" or dir="-".)",
                     where, quote(values[2]), quote(values[1]));
}

Candidate without_limit(const LimitQuestion& q, const Case& found) {
  std::string message = why_no_limit(q, found);
  for (const Case& other : q.cases()) {
    if (has_value(other) && q.cases().size() <= kMostPieces) message += " " + as_sentence(other);
  }
  return Candidate::no_value(message);
}

// A split that only served to order two terms may leave a condition that the later ones imply.
Exprs without_implied(Exprs conditions, const Scope& scope) {
  constexpr size_t kFewEnough = 2;  // To read, and so not worth loading Z3 for.
  for (size_t i = conditions.size(); i-- > 0 && conditions.size() > kFewEnough;) {
    Exprs others = conditions;
    std::erase(others, conditions[i]);
    if (follows(conditions[i], scope.assuming(others)) == Truth::yes) conditions = others;
  }
  return conditions;
}

// Whether a value is that of the case, once the case's equations are put into it.
bool covers(Expr value, const Case& each) {
  return unless_refused([&] {
    for (const Expr& c : each.conditions) {
      if (c.is_call("=") && c[0].is(Kind::symbol)) value = substitute(value, c[0], c[1]);
    }
    return value == each.outcome[0];
  });
}

// The finite cases as one value, if each of the others can be ruled out by one condition.
std::optional<Candidate> in_pieces(const std::vector<Case>& cases, const Expr& otherwise) {
  if (std::ranges::count_if(cases, has_finite_value) < 2) return std::nullopt;
  Exprs pieces;
  Exprs conditions;
  for (const Case& each : std::views::reverse(cases)) {
    if (!has_finite_value(each) && each.conditions.size() != 1) return std::nullopt;
    if (!has_finite_value(each)) {
      conditions.push_back(call("not", each.conditions));
      continue;
    }
    if (covers(otherwise, each)) continue;
    const Expr where = call("and", each.conditions);
    if (const auto same = std::ranges::find(pieces, each.outcome[0]); same != pieces.end()) {
      *(same - 1) = call("or", {*(same - 1), where});
    } else {
      pieces.insert(pieces.end(), {where, each.outcome[0]});
    }
  }
  if (pieces.size() >= 2 * kMostPieces) return std::nullopt;
  pieces.push_back(otherwise);
  Candidate answer(pieces.size() == 1 ? otherwise : call("piecewise", pieces));
  answer.conditions = conditions;
  return answer;
}

}  // namespace

Facts facts_on_approach(Facts assumed, const Arguments& others) {
  const std::optional<Expr>& point = others[2].value;
  return point && is_infinite(*point) ? assumed : facts_of_continuous(assumed, others);
}

int assumed_side(const Expr& x, const Expr& point, const Scope& scope) {
  const Facts facts = proved_facts(x - point, scope);
  return (facts & kNonnegative) == kNonnegative ? 1 : (facts & kNonpositive) == kNonpositive ? -1 : 0;
}

int LimitQuestion::side() const {
  return is_word_of(dir, "+ right plus FromAbove") ? 1 : is_word_of(dir, "- left minus FromBelow") ? -1 : 0;
}

std::vector<Approach> LimitQuestion::sides() const {
  if (is_infinite(point)) return {{x, point, point == infinity() ? -1 : 1}};
  const Expr real = Expr::symbol(x.name());
  std::vector<Approach> asked;
  const int allowed = assumed_side(x, point, scope);
  for (const int own : {1, -1}) {
    if (side() != -own && allowed != -own) asked.push_back({real, point, own});
  }
  if (asked.empty()) fail(Fault::bad_input, "The direction contradicts 'assume'.");
  return asked;
}

const std::vector<Case>& LimitQuestion::cases() const {
  if (cases_.empty())
    cases_ = without_empty(cases_of(scope, [this](Branch& branch) { return outcome_of(*this, branch); }), scope);
  return cases_;
}

std::optional<Candidate> by_expansion(const LimitQuestion& q) {
  if (contains(q.point, q.x)) fail(Fault::bad_input, "The point must be free of the variable.");
  const std::vector<Approach> sides = q.sides();
  const std::vector<Case>& cases = q.cases();
  const auto rank = [](const Case& each) {
    if (!is_generic(each)) return 0;
    return !has_value(each) ? 1 : !has_finite_value(each) ? 2 : contains(each.outcome[0], imaginary_unit()) ? 3 : 4;
  };
  if (cases.empty()) return std::nullopt;
  const Case& best = *std::ranges::max_element(cases, {}, rank);
  if (!is_generic(best)) return std::nullopt;
  if (!has_value(best)) return without_limit(q, best);
  std::optional<Candidate> answer = has_finite_value(best) ? in_pieces(cases, best.outcome[0]) : std::nullopt;
  const bool is_in_pieces = answer.has_value();
  if (!answer) {
    answer.emplace(best.outcome[0]);
    answer->conditions = without_implied(best.conditions, q.scope);
  }
  for (const Case& other : cases) {
    if (cases.size() > kMostPieces || !has_value(other) || other.outcome[0] == best.outcome[0] ||
        (is_in_pieces && has_finite_value(other)))
      continue;
    answer->remarks.note(as_sentence(other));
  }
  if (std::ranges::count(best.outcome.args(), boolean(false)) > 0) {
    answer->remarks.note(fmt::format("It is real only from {}, so the limit is taken from there.",
                                     best.outcome[1] == boolean(false) ? "below" : "above"));
  }
  return answer;
}

std::optional<Candidate> without_expansion(const LimitQuestion& q) {
  const bool has_parameters = !symbols_except(list({q.f, q.point}), q.x).empty();
  fail(Fault::unable, "No limit could be derived. {}",
       has_parameters ? "It may depend on the parameters: try 'assume'." : "Try series(...), or a simpler form.");
}

}  // namespace reckon
