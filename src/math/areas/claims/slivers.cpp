// Branch and bound for a counterexample. Boxes on which ranges show the claim are dropped, so the search is drawn to
// wherever it may fail, however narrow that is. It first follows the least gap down, and then takes the widest boxes,
// since a place where the sides only touch would hold it for ever.
#include <algorithm>
#include <queue>
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/remote_points.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

constexpr Effort kForSlivers{kBrief.steps / 2};
constexpr long kBitsAroundZero = 16;  // A narrowest box is widened so much, to hold a zero that it only lies next to.

constexpr long kBitsOfContact = 30;  // Sides that touch to the fourth order are the same to ranges from this far away.

struct OpenBox {
  ExactBox box;
  size_t level;
  RangeEdge rank;  // The least is the next.
};

class SliverSearch {
 public:
  SliverSearch(const Hunt& hunt, const Goal& goal, const Taker& take)
      : hunt_(hunt), take_(take), boxed_(goal), symbols_(symbols_to_cut(boxed_, goal)) {}

  bool run(bool follows_gap) {
    const Expr& claim = boxed_.statement();
    if (follows_gap && !is_plain_ordering(claim) && !(claim.is_call("!=") && is_scalar(claim[0]))) return false;
    if (follows_gap) gap_ = claim.is_call("!=") ? abs(margin_of(claim)) : margin_of(claim);
    if (symbols_.empty() || enter(boxed_.whole(), 0)) return !symbols_.empty();
    while (!open_.empty()) {
      const OpenBox next = open_.top();
      open_.pop();
      const std::optional<BoxCut> cut = cut_of(boxed_, next.box, symbols_, next.level);
      if (!cut && is_narrowest(next.box)) return offer_narrowest(next.box);
      if (!cut) continue;
      const auto [lower, upper] = boxed_.halves(next.box, cut->x, cut->place);
      if (enter(lower, next.level + 1) || enter(upper, next.level + 1)) return true;
    }
    return false;
  }

 private:
  bool offer(const Substitution& values) const {
    Substitution point;
    for (const Expr& x : hunt_.symbols) point[x] = values.contains(x) ? values.at(x) : Expr(1);
    return take_(point);
  }

  bool enter(const ExactBox& box, size_t level) {
    if (boxed_.is_settled_on(boxed_.ranges(box))) return false;
    const Substitution point = centre_of(boxed_, box);
    const RangeBox centre = boxed_.ranges(box_at(point));
    if (boxed_.statement_on(centre) == Truth::no && offer(point)) return true;
    RangeEdge rank = static_cast<double>(level);
    if (gap_) rank = boxed_.finder().plain(*gap_, centre).value_or(RealRange::any_value()).high;
    open_.push({box, level, rank});
    return false;
  }

  // As against one that has only run out of scales, towards 0 or infinity.
  bool is_narrowest(const ExactBox& box) const {
    return std::ranges::all_of(symbols_, [&](const Expr& x) {
      const auto& [low, high] = box.at(x);
      return !boxed_.is_whole(x) && low.place.is_number() && high.place.is_number() && low.place != 0 &&
             high.place != 0;
    });
  }

  bool offer_narrowest(const ExactBox& box) {
    Substitution point = centre_of(boxed_, box);
    ExactBox around;
    for (const Expr& x : symbols_) {
      const Expr reach = abs(point.at(x)) * pow(2, -kBitsOfContact);
      around[x] = {{point.at(x) - reach}, {point.at(x) + reach}};
    }
    for (const Substitution& short_point : short_points(around, symbols_)) {
      Substitution all = short_point;
      all.insert(point.begin(), point.end());
      if (offer(all)) return true;
    }
    const auto radius = [&box](const Expr& x) {
      return ((box.at(x).high.place - box.at(x).low.place) * pow(2, kBitsAroundZero)).value();
    };
    for (const Expr& x : symbols_)
      point[x] = simplest_rational(point[x].value() - radius(x), point[x].value() + radius(x));
    return offer(point) || std::ranges::any_of(symbols_, [&](const Expr& x) {
             Substitution rounded = point;
             rounded[x] = Expr::decimal(point.at(x).value(), 2 * radius(x), kUsualDigits);
             return offer(rounded);
           });
  }

  static bool comes_later(const OpenBox& a, const OpenBox& b) { return arf_cmp(a.rank, b.rank) > 0; }

  const Hunt& hunt_;
  const Taker& take_;
  BoxedGoal boxed_;
  Exprs symbols_;
  std::optional<Expr> gap_;
  std::priority_queue<OpenBox, std::vector<OpenBox>, decltype(&comes_later)> open_{comes_later};
};

}  // namespace

bool in_slivers(const Hunt& hunt, const Taker& take) {
  // No box has its centre on an assumed equation, and none shows that a claimed one holds.
  const auto is_equation = [](const Expr& e) { return e.is_call("="); };
  const Goal goal{call("not", {hunt.sought}), hunt.scope.assumptions};
  if (is_equation(goal.statement) || std::ranges::any_of(goal.hypotheses, is_equation)) return false;
  const Precision working(kBitsOfBoxes);
  return std::ranges::any_of(std::array{true, false}, [&](bool follows_gap) {
    return within(kForSlivers, [&] { return SliverSearch(hunt, goal, take).run(follows_gap); });
  });
}

bool around_breaks(const Hunt& hunt, const Taker& take) {
  if (!hunt.sought.is_call("!=")) return false;
  std::set<Expr> parts;
  for (const Expr& x : hunt.symbols) {
    // Lines have been through the roots of polynomials.
    for (const Expr& part : critical_parts(list(hunt.sought.args()), x)) {
      if (!is_rational_in_symbols(part)) parts.insert(part);
    }
  }
  bool is_taken = false;
  for (const Expr& part : parts) {
    for (const std::string_view side : {"<", ">", "="}) {
      // One point of a side is enough. A zero is offered as a short number first, and then as a decimal.
      const Taker until_seen = [&](const Substitution& point) {
        is_taken = take(point);
        return is_taken || side != "=";
      };
      within(kGlance, [&] { return in_slivers({relation(side, part, 0), hunt.symbols, hunt.scope}, until_seen); });
      if (is_taken) return true;
    }
  }
  return false;
}

}  // namespace reckon
