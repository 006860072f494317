// Branch and bound. The box of the hypotheses is cut until the range of the gap has the right sign on each part. That
// ends unless the sides touch, or a part reaches a pole or infinity. Those places become corners, and the parts that
// have one are proved by slopes.
#include <algorithm>
#include "math/areas/claims/boxed_steps.h"
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/strategies.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr Effort kForSubdivision{kThorough.steps / 2};  // The kernel must have as much to follow the proof.
constexpr size_t kLevelsBetweenLooks = 3;  // For a place of contact, and for a proof by slopes: both cost many boxes.
constexpr int kDeepestCuts = 4;            // Each slope or face of a box in several symbols is cut anew.

class Subdivision {
 public:
  Subdivision(const Goal& goal, int depth) : boxed_(goal), symbols_(symbols_to_cut(boxed_, goal)), depth_(depth) {
    if (is_plain_ordering(boxed_.statement())) gap_ = margin_of(boxed_.statement());
  }

  std::optional<Proof> proof() && {
    return !symbols_.empty() && cover(boxed_.whole(), 0) ? std::optional(std::move(proof_)) : std::nullopt;
  }

 private:
  bool cover(const ExactBox& box, size_t level) {
    const RangeBox ranges = boxed_.ranges(box);
    if (boxed_.is_settled_on(ranges)) {
      proof_.certificate.emplace_back(0);
      return true;
    }
    const RangeBox centre = boxed_.ranges(box_at(centre_of(boxed_, box)));
    if (boxed_.statement_on(centre) == Truth::no && boxed_.hypotheses_on(centre) == Truth::yes) return false;
    const bool is_due = level % kLevelsBetweenLooks == 0;
    std::optional<BoxCut> cut = cut_of(boxed_, box, symbols_, level);
    if (!cut || is_unbounded(ranges) || (is_due && has_hard_corner(box))) {
      if (auto part = within(kBrief, [&] { return without_cuts(boxed_.goal_on(box), depth_); })) {
        proof_.certificate.emplace_back(1);
        proof_.parts.push_back(*std::move(part));
        return true;
      }
    }
    if (!cut) return false;
    if (const auto contact = is_due ? unless_refused([&] { return cut_at_contact(box); }) : std::nullopt) cut = contact;
    proof_.certificate.insert(proof_.certificate.end(), {cut->x, cut->place});
    const auto [lower, upper] = boxed_.halves(box, cut->x, cut->place);
    return cover(lower, level + 1) && cover(upper, level + 1);
  }

  bool is_unbounded(const RangeBox& ranges) const {
    return std::ranges::any_of(symbols_, [&ranges](const Expr& x) { return !ranges.at(x).is_bounded(); });
  }

  // The gap may vanish there, or have a pole.
  bool is_hard_place(const Substitution& point) {
    if (!gap_) return false;
    // Not as a box, since the point may be one that the symbols' facts leave out.
    RangeBox place = boxed_.ranges(boxed_.whole());
    for (const auto& [x, value] : point)
      place.at(x) = boxed_.finder().plain(value, {}).value_or(RealRange::any_value());
    const std::optional<RealRange> value = boxed_.finder().plain(*gap_, place);
    return !value || !value->is_smooth || !value->excludes_zero();
  }

  bool has_hard_corner(const ExactBox& box) {
    for (size_t corner = 0; corner < size_t{1} << symbols_.size(); ++corner) {
      Substitution point;
      for (size_t i = 0; i < symbols_.size(); ++i)
        point[symbols_[i]] = ((corner >> i & 1U) != 0 ? box.at(symbols_[i]).high : box.at(symbols_[i]).low).place;
      if (is_hard_place(point)) return true;
    }
    return false;
  }

  std::optional<BoxCut> cut_at_contact(const ExactBox& box) {
    if (std::ranges::any_of(symbols_, [this](const Expr& x) { return boxed_.is_whole(x); })) return std::nullopt;
    for (const Substitution& point : short_points(box, symbols_)) {
      if (!is_hard_place(point)) continue;
      for (const auto& [x, place] : point) {
        if (box.at(x).surrounds(place)) return BoxCut{x, place};
      }
    }
    return std::nullopt;
  }

  BoxedGoal boxed_;
  Exprs symbols_;
  int depth_;
  std::optional<Expr> gap_;
  Proof proof_{"subdivision"};
};

// The least common period of the waves in x, if their frequencies are in rational ratios.
std::optional<Expr> common_period(const Expr& e, const Expr& x) {
  std::optional<Expr> period;
  for (const Expr& wave :
       parts_where(e, [&x](const Expr& part) { return part.is_among(kCircular) && contains(part, x); })) {
    const auto line = slope_and_offset(wave[0], x);
    if (!line) continue;
    const Expr own = 2 * pi() / abs(line->first);
    const Expr ratio = own / period.value_or(own);
    if (!ratio.is_number()) return std::nullopt;
    period = period.value_or(own) * ratio.value().get_num();
  }
  return period;
}

std::optional<Proof> on_one_period(const Goal& goal) {
  for (const Expr& x : symbols_of(goal.statement)) {
    const BoxSide side = BoxedGoal(goal).whole().at(x);
    const bool is_endless = is_infinite(side.low.place) || is_infinite(side.high.place);
    const std::optional<Expr> period = is_endless ? common_period(goal.statement, x) : std::nullopt;
    if (auto proof = period ? by_rule("one period", {x, *period}, goal, on_one_period) : std::nullopt) return proof;
  }
  return with_cuts(goal, 0);
}

// Polynomials and their roots have exact methods, which see more.
bool is_transcendental(const Expr& e) {
  return any_part(e, [](const Expr& part) {
    if (part.is(Kind::pow)) return part[1].has_symbols() || (part.has_symbols() && !(2 * part[1]).is_integer());
    return part.is(Kind::call) && part.has_symbols() && find_function(part) != nullptr &&
           !part.is_among("abs sign min max piecewise");
  });
}

std::optional<Proof> by_parts_and_boxes(const Goal& goal) {
  const Expr& e = goal.statement;
  if (e.is_call("and")) return by_rule("and", {}, goal, by_parts_and_boxes);
  if (auto proof = plainly(goal)) return proof;
  if (e.is_call("or")) {
    // Where its lighter parts fail, which is often a matter of bounds, the heaviest must hold.
    const auto heaviest = std::ranges::max_element(e.args(), {}, &Expr::weight);
    for (long i = 0; i < std::ssize(e.args()); ++i) {
      if (std::ranges::count(goal.hypotheses, e[i]) > 0) return by_rule("or", {i}, goal, plainly);
    }
    for (const Expr& part : e.args()) {
      if (part != *heaviest && is_relation(part) && std::ranges::count(goal.hypotheses, call("not", {part})) == 0)
        return by_rule("split", {part}, goal, by_parts_and_boxes);
    }
    return by_rule("or", {static_cast<long>(heaviest - e.args().begin())}, goal, by_parts_and_boxes);
  }
  const auto is_real = [](const Expr& x) { return x.known(kReal); };
  if (!is_relation(e) || e.is_call("=") || !std::ranges::all_of(symbols_of(e), is_real)) return std::nullopt;
  if (auto proof = within(kBrief, [&goal] { return from_diagonal(goal); })) return proof;
  return on_one_period(goal);
}

}  // namespace

std::optional<Proof> with_cuts(const Goal& goal, int depth) {
  if (depth > kDeepestCuts) return std::nullopt;
  const Precision working(kBitsOfBoxes);
  return unless_refused([&] { return Subdivision(goal, depth).proof(); });
}

std::optional<Proof> by_subdivision(const Goal& goal) {
  if (!goal.statement.has_symbols() || !is_transcendental(list({goal.statement, list(goal.hypotheses)})))
    return std::nullopt;
  const std::optional<Expr> found = attempt(kForSubdivision, [&goal]() -> std::optional<Expr> {
    const std::optional<Proof> proof = by_parts_and_boxes(goal);
    return proof ? std::optional(as_term(*proof)) : std::nullopt;
  });
  return found ? std::optional(as_proof(*found)) : std::nullopt;
}

}  // namespace reckon
