// A limit is derived by continuity, from the leading term of a series, by Giac, or from the limits of the parts of a
// sum or product. Kinks and steps are first replaced by the smooth formula that holds close to the point. Failing all
// that, it is guessed from values on the way, which then cannot also test it.
#include "math/areas/limits/limit.h"

#include "math/areas/limits/path.h"
#include "math/areas/limits/subsequences.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/print.h"

namespace reckon {
namespace {

std::optional<Expr> by_continuity(const Expr& f, const Approach& approach) {
  const auto value = unless_refused([&] { return std::optional(substitute(f, approach.x, approach.point)); });
  if (!value || any_part(*value, [](const Expr& e) { return e.is(Kind::pow) && e[0] == 0; })) return std::nullopt;
  return is_infinite(*value) || !value->has_infinity() ? std::optional(tidy(*value)) : std::nullopt;
}

// Where the sign of an infinite limit depends on the parameters, it is that for the sample.
std::optional<Expr> by_leading_term(const Expr& f, const Approach& approach, const Substitution& sample = {}) {
  return sample.empty() ? plain_limit(f, approach, {}) : std::nullopt;
}

std::optional<Expr> limit_by_giac(const Expr& f, const Approach& approach) {
  Exprs args = {f, approach.x, approach.point};
  if (!is_infinite(approach.point)) args.emplace_back(approach.side);
  const auto value = ask_giac(kThorough, "limit", args, {approach.x});
  if (!value || contains(*value, Expr::constant("undefined")) || (value->has_infinity() && !is_infinite(*value)))
    return std::nullopt;
  return tidy(*value);
}

std::optional<Limit> by_each_part(const Expr& f, const Approach& approach, const Scope& scope) {
  if (!f.is(Kind::add) && !f.is(Kind::mul)) return std::nullopt;
  Exprs values;
  bool is_guess = false;
  for (const Expr& part : f.args()) {
    const std::optional<Limit> own = unless_refused([&] { return find_limit(part, approach, scope); });
    if (!own) return std::nullopt;
    values.push_back(own->value);
    is_guess |= own->is_guess;
  }
  return unless_refused([&] { return std::optional(Limit{rebuild(f, values), {}, is_guess}); });
}

// Rounding something unbounded has no local formula. It changes the value by less than 1, so it may not matter.
Expr without_unbounded_rounding(const Expr& f, const Substitution& nearby) {
  if (!has_call(f, "floor ceil")) return f;
  const Precision working(2 * kValueBits);
  return rewrite_up(f, [&nearby](const Expr& e) {
    return e.is_among("floor ceil") && enclose(e[0], to_point(nearby)).log_size() > kCloseBits ? e[0] : e;
  });
}

// Of the proposals so far, the first that passes outright, or else the first that passes under conditions.
class BestLimit {
 public:
  explicit BestLimit(LimitTest test) : test_(std::move(test)) {}

  bool is_final() const { return best_ && best_->check.passed() && best_->check.conditions.empty(); }
  bool is_found() const { return best_.has_value(); }

  // Only what is valid in principle may stand if it cannot be tested.
  void offer(const std::optional<Expr>& value, bool is_guess, bool is_valid = false) {
    if (!value || is_final()) return;
    const Check check = test_(*value);
    const bool is_better = check.passed() ? check.conditions.empty() || !best_ || !best_->check.passed()
                                          : !check.refuted() && is_valid && !is_guess && !best_;
    if (is_better) best_ = Limit{*value, check, is_guess};
  }

  std::optional<Limit> result() const {
    if (!best_ || !best_->is_guess) return best_;
    Check check = unchecked("it was matched to values on the way to the point, not derived");
    check.conditions = best_->check.conditions;
    return Limit{best_->value, check, true};
  }

 private:
  LimitTest test_;
  std::optional<Limit> best_;
};

}  // namespace

std::optional<Expr> derived_limit(const Expr& f, const Approach& approach) {
  const std::optional<Expr> value = by_leading_term(f, approach);
  return value ? value : limit_by_giac(f, approach);
}

std::optional<Limit> find_limit(const Expr& f, const Approach& approach, const Scope& scope, const LimitTest& test) {
  const Expr& x = approach.x;
  if (!contains(f, x)) return Limit{f, exactly("it does not depend on the variable")};
  const Substitution sample = sample_of_parameters(f, approach, scope);
  Substitution nearby = sample;
  nearby[x] = substitute(near_point(approach, kClosestBits), sample);
  const Expr unrounded = without_unbounded_rounding(f, nearby);
  const bool is_guess = unrounded != f;
  const Expr local = is_guess                                            ? unrounded
                     : is_infinite(approach.point) && has_call(f, "mod") ? f
                                                                         : smooth_around(f, x, nearby);
  BestLimit best(test ? test : [&](const Expr& value) { return check_limit(f, approach, value, scope); });
  best.offer(by_continuity(local, approach), is_guess);
  if (best.is_final()) return best.result();
  const std::optional<Expr> from_series = by_leading_term(local, approach, sample);
  best.offer(from_series, is_guess, sample.empty());
  if (best.is_final()) return best.result();
  const std::optional<Expr> from_giac = limit_by_giac(local, approach);
  best.offer(from_giac, is_guess, true);
  const auto [positive, conditions] = assuming_positive(local, symbols_except(list({f, approach.point}), x));
  if (!best.is_final() && !conditions.empty()) best.offer(limit_by_giac(positive, approach), is_guess, true);
  if (best.is_found()) return best.result();
  if (const auto parts = by_each_part(local, approach, scope)) best.offer(parts->value, is_guess || parts->is_guess);
  if (best.is_final()) return best.result();
  // Giac errs on branch cuts. But where the dispute is about growth, the values may not have come close enough.
  const std::optional<Expr> guess = Path(local, approach, sample).guessed_limit();
  if (!guess || (from_series && local == f)) return best.result();
  if (!from_giac || !(is_infinite(*guess) || (guess == 0 && is_infinite(*from_giac)))) best.offer(guess, true);
  return best.result();
}

bool has_two_limit_points(const Expr& f, const Approach& approach, const Scope& scope) {
  std::optional<Expr> first;
  for (const Subsequence& part : subsequences_of(f, approach, sample_of_parameters(f, approach, scope), scope)) {
    if (!part.f) return true;
    const std::optional<Limit> limit = unless_refused([&] { return find_limit(*part.f, part.approach, scope); });
    if (!limit) continue;
    if (first && check_same(*first, limit->value, "", scope).refuted()) return true;
    first = limit->value;
  }
  return false;
}

std::string words_for_oscillation(const Approach& approach) {
  return fmt::format("There is no limit: the values keep oscillating on the way to {}.", quote(approach.point));
}

void fail_to_find_limit(const Expr& f, const Approach& approach) {
  fail(Fault::unable, "No limit was found that passes its check.{}",
       symbols_except(list({f, approach.point}), approach.x).empty()
           ? " Try series(...)."
           : " It may depend on the parameters: try 'assume'.");
}

Limit one_sided_limit(const Expr& f, const Approach& approach, const Scope& scope) {
  if (std::optional<Limit> found = find_limit(f, approach, scope)) return *std::move(found);
  if (seems_to_oscillate(f, approach, scope) && has_two_limit_points(f, approach, scope))
    throw Failure(Fault::undefined, words_for_oscillation(approach));
  fail_to_find_limit(f, approach);
}

}  // namespace reckon
