// The stretch is cut at 0 and wherever the function changes form. Each cut is tested exactly. Between two cuts the
// function is not real, or vanishes throughout, or is analytic and has isolated zeros. Where one of these steps fails,
// plain bisection still finds the simple zeros within its reach.
#include "math/areas/solving/zero_search.h"

#include <cmath>
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/extent.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/rolle.h"
#include "math/areas/solving/short_forms.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/real_roots.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostOfPartialList = 100;        // Those nearest to 0. More would only be longer.
constexpr size_t kStepsOfFirstBisection = 400;    // Enough for some tens of simple zeros.
constexpr size_t kStepsOfLastBisection = 20'000;  // About a third of a second.
constexpr long kOctavesOfTrimming = 256;          // Each costs one evaluation.
constexpr Heads kElementary =
    kCircular | kHyperbolic |
    "log cbrt asin acos atan asinh acosh atanh abs sign floor ceil mod min max piecewise < <= > >=";
constexpr long kMostBitsOfNumbers = 2000;  // That count towards the precision of a zero.

Expr without_poles(const Expr& f) {
  return has_call(f, "tan cot sec csc") ? numerator_and_denominator(in_sines_and_cosines(f)).first : f;
}

class ZeroSearch {
 public:
  ZeroSearch(const Expr& f, const Expr& x, const Exprs& known, long bits, const Scope& scope)
      : f_(f), x_(x), known_(known), bits_(bits), scope_(scope), domain_(call("and", domain_conditions(f, {x}))) {}

  bool search(Stretch stretch) {
    Places places = places_of(f_, x_, stretch, scope_);
    if (!places.complete) {
      stretch = trimmed(equation(f_, 0), x_, stretch);
      places = places_of(f_, x_, stretch, scope_);
    }
    if (!places.complete) return false;
    Exprs cuts = {stretch.low};
    for (const RealZero& place : places.zeros) cuts.push_back(place.value);
    if (order_of(stretch.low, stretch.high, scope_) == -1) cuts.push_back(stretch.high);
    const auto first = std::ranges::find_if(cuts, [](const Expr& cut) { return !cut.known(kNegative); });
    if (first != cuts.begin() && first != cuts.end() && *first != 0) {
      if (!first->known(kPositive)) return false;
      cuts.insert(first, 0);
    }
    bool is_settled = true;
    for (size_t i = 0; i < cuts.size(); ++i) {
      if (!is_infinite(cuts[i])) is_settled = test_cut(cuts[i]) && is_settled;
      if (i == 0) continue;
      is_settled =
          unless_refused([&] { return search_between(beside(cuts[i - 1], 1), beside(cuts[i], -1)); }) && is_settled;
    }
    return is_settled;
  }

  // Complete if it leaves no range in doubt.
  void bisect(const Stretch& stretch, size_t most_steps) {
    const Expr g = unless_refused([this] { return std::optional(without_poles(f_)); }).value_or(f_);
    RealRoots roots = find_real_roots(g, x_, to_double(stretch.low), to_double(stretch.high), most_steps);
    std::ranges::stable_sort(roots.simple, {}, [](const Ball& root) { return std::abs(root.to_double()); });
    found.complete = roots.searched_all && roots.doubtful.empty() && found.ranges.empty();
    const Precision working(bits_);
    std::vector<Ball> seen;
    for (const RealZero& zero : found.zeros) seen.push_back(enclose(zero.value));
    const auto overlaps = [](const Ball& a, const Ball& b) { return acb_overlaps(a, b) != 0; };
    for (const Ball& rough : roots.simple) {
      if (!found.complete && found.zeros.size() >= kMostOfPartialList) break;
      const Ball root = refine_root(g, x_, rough);
      if (std::ranges::any_of(seen, [&](const Ball& other) { return overlaps(other, root); })) continue;
      const std::optional<Expr> exact = exact_zero_in(rough, root, g);
      if (exact || !root.may_be_zero()) keep(exact ? *exact : to_decimal(root, scope_.digits));
      if (!exact && root.may_be_zero()) found.complete = false;
    }
  }

  ZeroSet found;

 private:
  void keep(const Expr& value) { found.zeros.push_back({value, {}, f_}); }

  std::optional<Expr> exact_zero_in(const Ball& isolating, const Ball& root, const Expr& g) const {
    for (const Expr& value : known_) {
      if (acb_contains(isolating, enclose(value)) != 0) return value;
    }
    for (const Expr& guess : short_forms_in(root)) {
      if (acb_contains(isolating, enclose(guess)) != 0 && vanishes_exactly(g, x_, guess, scope_)) return guess;
    }
    return std::nullopt;
  }

  // A cut that is a decimal covers a tiny range, which is tested as a whole.
  static Expr beside(const Expr& cut, int side) {
    return cut.is(Kind::decimal) ? Expr(Rational(cut.value() + side * cut.radius())) : cut;
  }

  bool test_cut(const Expr& cut) {
    const Truth truth = holds_at(call("and", {domain_, equation(f_, 0)}), x_, cut, scope_);
    if (truth == Truth::yes) keep(cut);
    return truth != Truth::unknown;
  }

  bool search_between(const Expr& low, const Expr& high) {
    const Substitution inside = {{x_, point_between(low, high)}};
    const Truth is_real = holds_at(domain_, x_, inside.at(x_), scope_);
    if (is_real != Truth::yes) return is_real == Truth::no;
    const Expr local = without_inverses_of_waves(smooth_around(f_, x_, inside), inside);
    const Expr g = without_poles(local);
    const Truth vanishes = is_zero(substitute(g, inside), scope_);
    const auto is_flat = [&] { return is_zero(substitute(derivative(g, x_), inside), scope_) != Truth::no; };
    if (vanishes != Truth::no && unless_refused(is_flat)) {
      const bool is_identity = vanishes == Truth::yes && is_constant_between(g, low, high, inside);
      // What looks like an identity and is not shown to be one leaves the search unsettled.
      if (is_identity || is_zero(substitute(g, x_, point_between(low, inside.at(x_))), scope_) != Truth::no) {
        found.ranges.push_back(boolean(true));
        return is_identity;
      }
    }
    Exprs known = known_;
    if (local != f_ && is_polynomial(g, x_)) known = candidate_solutions(g, x_, scope_).values;
    const std::optional<Exprs> zeros = zeros_between(g, x_, low, high, known, bits_, scope_);
    for (const Expr& zero : zeros.value_or(Exprs())) keep(zero);
    return zeros.has_value();
  }

  // An analytic function that is constant around one point is so throughout.
  bool is_constant_between(const Expr& g, const Expr& low, const Expr& high, const Substitution& inside) const {
    const Precision working(bits_);
    return is_smooth_over(g, x_, {bottom_end(enclose(low)), top_end(enclose(high))}) &&
           is_zero(smooth_around(with_kinks_shown(derivative(g, x_)), x_, inside), scope_) == Truth::yes;
  }

  const Expr& f_;
  const Expr& x_;
  const Exprs& known_;
  long bits_;
  const Scope& scope_;
  Expr domain_;
};

}  // namespace

// Zeros can be about as close together as the longest number of the problem is long.
long bits_to_isolate(const Expr& f, const Scope& scope) {
  constexpr long kGuardDigits = 30;
  size_t longest = 0;
  for (const Expr& number : parts_where(f, &Expr::is_number)) longest = std::max(longest, bits_of(number.value()));
  return bits_for(2 * scope.digits + kGuardDigits) + std::min(static_cast<long>(longest), kMostBitsOfNumbers);
}

ZeroSet isolated_zeros(const Expr& f, const Expr& x, Stretch stretch, const Exprs& known, long bits,
                       const Scope& scope) {
  // Arb's bounds of a special function are costly and loose on a wide range, and more so those of its derivatives.
  const auto is_special = [](const Expr& e) { return e.is(Kind::call) && e.has_symbols() && !e.is_among(kElementary); };
  if (!is_infinite(stretch.low) && !is_infinite(stretch.high) && any_part(f, is_special)) {
    ZeroSearch plain(f, x, known, bits, scope);
    plain.bisect(stretch, kStepsOfFirstBisection);
    if (plain.found.complete) return plain.found;
  }
  ZeroSearch search(f, x, known, bits, scope);
  if (!within(kBrief, [&] { return search.search(stretch); })) {
    search.found.complete = false;
    search.bisect(stretch, kStepsOfLastBisection);
  }
  return search.found;
}

Stretch trimmed(const Expr& comparison, const Expr& x, Stretch stretch) {
  const Precision working(2 * kOctavesOfTrimming);
  const Expr plain = comparison[0] - comparison[1];
  // A whole part is its argument but for a bounded rest, and that argument may cancel.
  const Expr gap = !has_call(plain, "floor ceil") ? plain : expand(rewrite_up(plain, [](const Expr& e) {
    const int side = e.is_call("floor") ? 1 : -1;
    return e.is_among("floor ceil") ? e[0] - side * call("mod", {side * e[0], 1}) : e;
  }));
  const int allowed = comparison.is_among("> >=") ? 1 : comparison.is_among("< <=") ? -1 : 0;
  const Integer farthest = Integer(1) << kOctavesOfTrimming;
  for (const int side : {-1, 1}) {
    Expr& end = side < 0 ? stretch.low : stretch.high;
    const Ball edge = side < 0 ? bottom_end(enclose(end)) : top_end(enclose(end));
    const auto fails_beyond = [&](const Integer& distance) {
      const Ball cut(Rational(side * distance));
      if (!(side < 0 ? is_below(edge, cut) : is_below(cut, edge))) return true;
      const int sign = sign_over(gap, x, side < 0 ? Extent{edge, cut} : Extent{cut, edge});
      return sign != 0 && sign != allowed;
    };
    if (!is_infinite(end) || !fails_beyond(farthest)) continue;
    Integer kept = -farthest;
    Integer lost = farthest;
    while (lost - kept > 1) {
      const Integer middle = (lost + kept) / 2;
      (fails_beyond(middle) ? lost : kept) = middle;
    }
    const Expr& opposite = side < 0 ? stretch.high : stretch.low;
    end = call(side < 0 ? "min" : "max", {Expr(Integer(side * lost)), opposite});
  }
  return stretch;
}

}  // namespace reckon
