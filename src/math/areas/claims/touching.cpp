// No range shows that a gap is positive right up to a place where it vanishes, or where it is inf - inf. But its sign
// follows from that of its slope, which vanishes to a lower order, or from those of its factors. The signs at the
// centre of the box say which to ask for, so the search is a chain and seldom branches.
#include <algorithm>
#include "math/areas/claims/boxed_steps.h"
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/steps.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr int kLongestChain = 20;         // Each order of contact takes a step, and some take another for factors.
constexpr size_t kHeaviestInChain = 600;  // Slopes that have grown so far will only go on growing.
constexpr size_t kMostDivisors = 3;
constexpr int kDeepestDiagonal = 6;  // Two slopes, with factors before and after each.

std::optional<Proof> by_ranges_alone(const Goal& goal) { return by_rule("subdivision", {0}, goal, plainly); }

class Chain {
 public:
  Chain(const Goal& goal, int depth, bool may_branch)
      : goal_(goal), depth_(depth), may_branch_(may_branch), boxed_(goal), symbols_(symbols_of(boxed_.statement())) {}

  std::optional<Proof> proof() {
    if (boxed_.is_settled_on(boxed_.ranges(boxed_.whole()))) return Proof{"subdivision", {0}};
    if (!is_plain_ordering(goal_.statement) || depth_ > kLongestChain || goal_.statement.weight() > kHeaviestInChain)
      return std::nullopt;
    centre_ = centre_of(boxed_, boxed_.whole());
    if (sign_at_centre(margin_of(boxed_.statement())) < 0) return std::nullopt;
    const Exprs factors = unless_refused([this] { return signed_factors(); });
    if (!may_branch_) return factors.empty() ? by_slope() : by_factors(factors, false);
    if (auto found = factors.empty() ? std::nullopt : within(kGlance, [&] { return by_factors(factors, true); }))
      return found;
    if (auto found = within(kGlance, [this] { return by_slope(); })) return found;
    if (auto found = within(kGlance, [this] { return by_logarithms(); })) return found;
    for (const Expr& divisor : factors.empty() ? divisors() : Exprs()) {
      if (auto found = within(kGlance, [&] { return by_quotient(divisor); })) return found;
    }
    return std::nullopt;
  }

 private:
  Tactic next(bool may_branch) const {
    return [this, may_branch](const Goal& each) -> std::optional<Proof> {
      if (each.statement.is_call("=") || !each.statement.has_symbols()) return plainly(each);
      if (symbols_.size() > 1) return with_cuts(each, depth_ + 1);
      return unless_refused([&] { return Chain(each, depth_ + 1, may_branch).proof(); });
    };
  }

  int sign_at_centre(const Expr& e) const {
    const Ball value = enclose(e, to_point(centre_));
    return value.positive() ? 1 : value.negative() ? -1 : 0;
  }

  // Nothing if the gap has none.
  Exprs signed_factors() const {
    const Factorization parts = factorization(in_sines_and_cosines(margin_of(goal_.statement)));
    if (parts.factors.empty() || (parts.factors.size() == 1 && parts.factors[0].second == 1)) return {};
    Exprs certificate = {parts.unit, 1};
    for (const auto& [base, exponent] : parts.factors) {
      const int sign = exponent % 2 != 0 && sign_at_centre(base) < 0 ? -1 : 1;
      certificate[0] = sign * certificate[0];
      certificate.insert(certificate.end(), {sign * base, exponent});
    }
    return certificate;
  }

  std::optional<Proof> by_factors(const Exprs& factors, bool may_branch) const {
    return by_rule("signed factors", factors, goal_, next(may_branch));
  }

  std::optional<Proof> by_slope() const {
    for (const Expr& x : symbols_) {
      const int direction = sign_at_centre(derivative(margin_of(boxed_.statement()), x));
      if (auto found = by_rule("rising gap", {x, direction < 0 ? -1 : 1}, goal_, next(false))) return found;
    }
    return std::nullopt;
  }

  std::optional<Proof> by_logarithms() const {
    const auto is_tower = [](const Expr& e) { return e.is(Kind::pow) && !e.is_exp() && e[1].has_symbols(); };
    const auto has_tower = [&](const Expr& side) { return std::ranges::any_of(factors_of(side), is_tower); };
    if (std::ranges::none_of(goal_.statement.args(), has_tower)) return std::nullopt;
    return by_rule("logarithms", {}, goal_, next(true));
  }

  // Divided by its largest term, the gap tends to a number. Divided by the coefficient of a function such as log, it
  // has a slope without that function.
  Exprs divisors() const {
    const Expr gap = margin_of(goal_.statement);
    if (!gap.is(Kind::add)) return {};
    const Point centre = to_point(centre_);
    const auto size = [&centre](const Expr& term) { return enclose(term, centre).log_size(); };
    Exprs found = {std::ranges::max(gap.args(), {}, size)};
    for (const Expr& term : gap.args()) {
      Exprs rest = factors_of(term);
      if (std::erase_if(rest, [](const Expr& factor) { return factor.is(Kind::call); }) == 1)
        found.push_back(mul(rest));
    }
    std::erase_if(found, [](const Expr& divisor) { return !divisor.has_symbols(); });
    found.resize(std::min(found.size(), kMostDivisors));
    return mapped(found, [this](const Expr& divisor) { return sign_at_centre(divisor) < 0 ? -divisor : divisor; });
  }

  // The quotient is not factored, which would only undo this.
  std::optional<Proof> by_quotient(const Expr& divisor) const {
    const Expr quotient =
        add(mapped(terms_of(margin_of(goal_.statement)), [&divisor](const Expr& term) { return term / divisor; }));
    const Tactic for_each = [&](const Goal& each) -> std::optional<Proof> {
      if (!is_plain_ordering(each.statement) || each.statement[0] != quotient) return next(false)(each);
      if (auto found = by_ranges_alone(each)) return found;
      Chain chain(each, depth_ + 1, false);
      chain.centre_ = centre_;
      return chain.by_slope();
    };
    return by_rule("signed factors", {divisor, 1, quotient, 1}, goal_, for_each);
  }

  const Goal& goal_;
  int depth_;
  bool may_branch_;
  BoxedGoal boxed_;
  Exprs symbols_;
  Substitution centre_;
};

// The goal's other symbol lies above the anchor, and the gap rises from there.
std::optional<Proof> rising_from(const Expr& anchor, const Goal& goal, int depth) {
  if (auto proof = plainly(goal)) return proof;
  if (auto proof = by_ranges_alone(goal)) return proof;
  const Exprs moving = symbols_except(goal.statement, anchor);
  if (depth > kDeepestDiagonal || !is_plain_ordering(goal.statement) || moving.size() != 1) return std::nullopt;
  const Tactic deeper = [&](const Goal& next) { return rising_from(anchor, next, depth + 1); };
  if (auto proof = unless_refused([&] { return from_factors(goal, deeper); })) return proof;
  return by_rule("mean value", {moving[0], fresh_symbol(), anchor, 1}, goal, deeper);
}

}  // namespace

std::optional<Proof> without_cuts(const Goal& goal, int depth) {
  if (!goal.statement.has_symbols()) return plainly(goal);
  return unless_refused([&] { return Chain(goal, depth, true).proof(); });
}

std::optional<Proof> from_diagonal(const Goal& goal) {
  const Exprs symbols = symbols_of(goal.statement);
  if (!is_plain_ordering(goal.statement) || symbols.size() != 2) return std::nullopt;
  const Expr& x = symbols[0];
  const Expr& y = symbols[1];
  if (!plainly(goal.with(equation(substitute(margin_of(goal.statement), x, y), 0)))) return std::nullopt;
  const Tactic from_lesser = [&](const Goal& each) {
    const bool is_above = plainly(each.with(relation(">=", x, y))).has_value();
    return rising_from(is_above ? y : x, each, 0);
  };
  if (auto proof = from_lesser(goal)) return proof;
  return by_rule("split", {relation(">", x, y)}, goal, from_lesser);
}

}  // namespace reckon
