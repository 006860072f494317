#include "math/areas/claims/cuts.h"

#include <algorithm>
#include "math/arith/enclose.h"
#include "math/kernel/subgoals.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kFurthestScale = 1L << 16;  // As a power of 2. An end beyond that is slow to work with.
constexpr long kNarrowestCut = 100;        // In bits, of a side's width beside its place.
constexpr long kScalesHalvedPlainly = 2;   // Across more powers of 2, it is the exponent that is halved.
constexpr long kBitsOfMiddle = 3;          // A cut may be so much of the width off the middle, to be short.
constexpr size_t kMostSymbolsCut = 3;      // The boxes multiply with each one.

// A place of contact is sought as one of these functions of a short rational. Each comes with its inverse.
constexpr std::array kFormsOfContact = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"u", "u"}, {"pi*u", "u/pi"}, {"exp(u)", "log(u)"}, {"log(u)", "exp(u)"}, {"sqrt(u)", "u^2"}});
constexpr size_t kLongestContact = 24;  // In bits. A longer rational is in the box by chance.

long scale_of(const Rational& positive) {
  return static_cast<long>(mpz_sizeinbase(positive.get_num_mpz_t(), 2)) -
         static_cast<long>(mpz_sizeinbase(positive.get_den_mpz_t(), 2));
}

std::optional<Rational> at_scale(long scale) {
  return std::abs(scale) > kFurthestScale ? std::nullopt : std::optional(pow(2, scale).value());
}

std::optional<Rational> middle_above_zero(const Rational& low, const std::optional<Rational>& high) {
  if (!high) return low < 1 ? 1 : at_scale(std::max(2 * scale_of(low), scale_of(low) + 1));
  if (low == 0) return *high > 1 ? 1 : at_scale(std::min(2 * scale_of(*high), scale_of(*high) - 1));
  if (scale_of(*high) - scale_of(low) > kScalesHalvedPlainly) return at_scale((scale_of(low) + scale_of(*high)) / 2);
  if (low >= *high || scale_of(low) - scale_of(*high - low) > kNarrowestCut) return std::nullopt;
  const Rational step = pow(2, scale_of(*high - low) - kBitsOfMiddle).value();
  return Rational(floor_of((low + *high) / (2 * step)) * step);
}

std::optional<Expr> short_place(const BoxSide& side, std::string_view form, std::string_view inverse) {
  if (is_infinite(side.low.place) || is_infinite(side.high.place)) return std::nullopt;
  const Expr t = Expr::symbol("t");
  const Expr undone = formula(inverse, {t});
  const Ball low = enclose(undone, to_point({{t, side.low.place}}));
  const Ball high = enclose(undone, to_point({{t, side.high.place}}));
  const auto is_modest = [](const Ball& u) {
    return u.finite() && u.is_real() && (u.may_be_zero() || std::abs(u.log_size()) < kLongestContact);
  };
  if (!is_modest(low) || !is_modest(high) || !(high - low).positive()) return std::nullopt;
  const Rational simplest = simplest_rational(low.to_rational(), high.to_rational());
  return bits_of(simplest) > kLongestContact ? std::nullopt : std::optional(formula(form, {simplest}));
}

}  // namespace

Rational rational_near(const BoxEnd& end) {
  return end.place.is_number() ? end.place.value() : enclose(end.place).to_rational();
}

Rational simplest_rational(const Rational& low, const Rational& high) {
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq(low), Fmpq(high));
  return to_rational(simplest);
}

std::optional<Rational> middle_of(const BoxSide& side) {
  if (side.is_point()) return std::nullopt;
  const auto finite = [](const BoxEnd& end, int sign) {
    return is_infinite(end.place) ? std::nullopt : std::optional(Rational(sign * rational_near(end)));
  };
  if (const auto low = finite(side.low, 1); low && *low >= 0) return middle_above_zero(*low, finite(side.high, 1));
  const auto low = finite(side.high, -1);
  if (!low || *low < 0) return 0;
  const std::optional<Rational> mirrored = middle_above_zero(*low, finite(side.low, -1));
  return mirrored ? std::optional(Rational(-*mirrored)) : std::nullopt;
}

std::optional<BoxCut> cut_of(const BoxedGoal& boxed, const ExactBox& box, const Exprs& symbols, size_t level) {
  for (size_t turn = 0; turn < symbols.size(); ++turn) {
    const Expr& x = symbols[(level + turn) % symbols.size()];
    const std::optional<Rational> middle = middle_of(box.at(x));
    if (!middle) continue;
    const Expr place = boxed.is_whole(x) ? Expr(floor_of(*middle)) + rational(1, 2) : Expr(*middle);
    if (box.at(x).surrounds(place)) return BoxCut{x, place};
  }
  return std::nullopt;
}

Substitution centre_of(const BoxedGoal& boxed, const ExactBox& box) {
  Substitution centre;
  for (const auto& [x, side] : box) {
    const std::optional<Rational> middle = middle_of(side);
    const BoxEnd& end = side.low.is_open && !is_infinite(side.high.place) ? side.high : side.low;
    centre[x] = !middle ? end.place : boxed.is_whole(x) ? Expr(floor_of(*middle)) : Expr(*middle);
  }
  return centre;
}

std::vector<Substitution> short_points(const ExactBox& box, const Exprs& symbols) {
  std::vector<Substitution> points;
  for (const auto& [form, inverse] : kFormsOfContact) {
    Substitution point;
    for (const Expr& x : symbols) {
      if (const std::optional<Expr> place = short_place(box.at(x), form, inverse)) point[x] = *place;
    }
    if (point.size() == symbols.size()) points.push_back(std::move(point));
  }
  return points;
}

ExactBox box_at(const Substitution& point) {
  ExactBox box;
  for (const auto& [x, value] : point) box[x] = {{value, false}, {value, false}};
  return box;
}

Exprs symbols_to_cut(const BoxedGoal& boxed, const Goal& goal) {
  const Exprs own = symbols_of(boxed.statement());
  Exprs tied = own;
  for (const Expr& known : goal.hypotheses) {
    if (std::ranges::any_of(own, [&known](const Expr& x) { return contains(known, x); })) tied.push_back(known);
  }
  for (const Exprs& symbols : {symbols_of(list(tied)), own}) {
    const auto has_side = [&boxed](const Expr& x) { return boxed.whole().contains(x); };
    if (symbols.size() <= kMostSymbolsCut && std::ranges::all_of(symbols, has_side))
      return mapped(symbols, [&boxed](const Expr& x) { return boxed.whole().find(x)->first; });
  }
  return {};
}

bool is_plain_ordering(const Expr& e) {
  return e.is_among("< <= > >=") && is_scalar(e[0]) && is_scalar(e[1]) && is_plain_term(e);
}

Expr margin_of(const Expr& relation) {
  return relation.is_among("< <=") ? relation[1] - relation[0] : relation[0] - relation[1];
}

}  // namespace reckon
