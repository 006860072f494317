#include "math/areas/optimisation/escapes.h"

#include <algorithm>
#include <cmath>
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/remote_points.h"
#include "math/areas/optimisation/faces.h"
#include "math/areas/optimisation/proofs.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/germs.h"
#include "math/kernel/optima.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr size_t kMostWays = 3000;
constexpr size_t kMostWaysFollowed = 12;  // Of those that look right in doubles.
constexpr std::array kTimesOnWay = {1e2, 1e4, 1e6};
constexpr double kRoundingOfMargin = 1e-9;
constexpr double kCloseToInfimum = 1e-2;  // Relative. On a way such as 1/sqrt(t), the cost comes no closer in time.

// Each variable, as a formula in those that the equations leave free.
Exprs solved_for_some(const CostProblem& p) {
  Expr formulas = list(p.variables);
  for (const Expr& c : p.constraints) {
    if (!c.is_call("=")) continue;
    const Expr gap = numerator_and_denominator(substitute(margin_of(c), p.at(formulas.args()))).first;
    const Exprs symbols = symbols_of(gap);
    for (size_t k = symbols.size(); k-- > 0;) {
      const auto line = slope_and_offset(gap, symbols[k]);
      if (!line) continue;
      formulas = substitute(formulas, symbols[k], -line->second / line->first);
      break;
    }
  }
  return formulas.args();
}

Exprs moves_from(const Expr& x, const Expr& start, std::pair<double, double> bounds, const Expr& t) {
  Exprs moves = {start};
  for (const int side : {1, -1}) {
    const double end = side > 0 ? bounds.second : bounds.first;
    if (std::isinf(end)) moves.insert(moves.end(), {side * t, side * t * t});
    if (x.known(kInteger)) continue;
    moves.push_back(start + side / t);
    if (std::isfinite(end)) {
      const Expr wall = short_rational_near(end, kRoundingOfMargin);
      moves.insert(moves.end(), {wall - side / t, wall - side / (t * t)});
    }
    if (std::isinf(end) && start != 0) moves.push_back(side / t);
  }
  if (start != 1 && bounds.first <= 1 && bounds.second >= 1) moves.emplace_back(1);
  return moves;
}

bool keeps_to_constraints(const CostProblem& p, const Exprs& way, const Approach& approach) {
  return std::ranges::all_of(
      p.constraints, [&](const Expr& c) { return is_met_close_to(substitute(c, p.at(way)), approach) == Truth::yes; });
}

class EscapeSearch {
 public:
  EscapeSearch(const CostProblem& p, const ValleySearch& search, const Exprs& place)
      : p_(p), formulas_(solved_for_some(p)), free_(symbols_of(list(formulas_))), terms_(checked_terms(), free_) {
    const std::vector<Valley>& valleys = search.valleys();
    least_ = valleys.empty() ? HUGE_VAL : valleys[0].value;
    double reach = 0;
    for (const double x : valleys.empty() ? Doubles() : valleys[0].place) reach = std::max(reach, std::abs(x));
    for (const Expr& x : free_) {
      const auto j = static_cast<size_t>(std::ranges::find(p.variables, x) - p.variables.begin());
      moves_.push_back(moves_from(x, place[j], search.bounds()[j], t_));
      // The line along which the descent ran away.
      if (reach > 0)
        heading_.push_back(place[j] + short_rational_near(valleys[0].place[j] / reach, kCloseToInfimum) * t_);
      // A corner of a convex region can be approached on the line from any point inside.
      if (const Doubles& inner = search.inner_place(); !inner.empty())
        inward_.push_back(
            x.known(kInteger) ? place[j] : place[j] + (short_rational_near(inner[j], kCloseToInfimum) - place[j]) / t_);
      DoubleTerms own(moves_.back(), {t_});
      for (const double time : kTimesOnWay) values_.push_back(own.at({&time, 1}));
    }
  }

  std::optional<Candidate> run() {
    std::vector<size_t> choice(free_.size());
    for (size_t moving = 1; moving <= free_.size(); ++moving) choose(choice, 0, moving);
    if (!heading_.empty()) level_.push_back(heading_);
    if (!inward_.empty()) level_.push_back(inward_);
    std::optional<Candidate> found;
    for (std::vector<Exprs>* ways : {&steep_, &level_}) {
      for (size_t k = 0; k < ways->size() && !found; ++k) found = within(kThorough, [&] { return follow((*ways)[k]); });
    }
    return found;
  }

 private:
  Exprs checked_terms() const {
    Exprs terms = {p_.cost};
    for (const Expr& c : p_.constraints) {
      if (c.is_among("<= >=")) terms.push_back(margin_of(c));
      // The rounding that is allowed must not let a way keep to the boundary of a strict constraint.
      const Expr strict = c.is_call("!=") ? abs(margin_of(c)) : c.is_among("< >") ? margin_of(c) : 1;
      if (strict != 1) terms.push_back(call("sign", {strict}) - 1);
      if (c.is_call("=")) terms.push_back(-abs(cancel(substitute(margin_of(c), p_.at(formulas_)))));
    }
    return substitute(by_absolute_values(list(terms)), p_.at(formulas_)).args();
  }

  // Those in which the fewest variables move come first.
  void choose(std::vector<size_t>& choice, size_t from, size_t moving) {
    if (moving == 0) return screen(choice);
    for (size_t j = from; j + moving <= choice.size() && tried_ < kMostWays; ++j) {
      for (choice[j] = 1; choice[j] < moves_[j].size(); ++choice[j]) choose(choice, j + 1, moving - 1);
      choice[j] = 0;
    }
  }

  void screen(const std::vector<size_t>& choice) {
    ++tried_;
    Doubles costs;
    for (size_t k = 0; k < kTimesOnWay.size(); ++k) {
      Doubles point;
      for (size_t j = 0; j < choice.size(); ++j) point.push_back(values_[j * kTimesOnWay.size() + k][choice[j]]);
      const Doubles& all = terms_.at(point);
      costs.push_back(all[0]);
      const auto is_met = [](double margin) { return margin >= -kRoundingOfMargin; };
      if (k + 1 == kTimesOnWay.size() && !std::all_of(all.begin() + 1, all.end(), is_met)) return;
    }
    // Even a logarithm falls by as much in the second stretch as in the first.
    const bool is_steep =
        costs[2] == -HUGE_VAL || (costs[2] < costs[1] && costs[1] - costs[2] > (costs[0] - costs[1]) / 2);
    const bool is_level = costs[2] <= costs[1] && costs[2] < least_ + kCloseToInfimum * (1 + std::abs(least_));
    std::vector<Exprs>& ways = is_steep ? steep_ : level_;
    if ((!is_steep && !is_level) || ways.size() >= kMostWaysFollowed) return;
    Exprs& way = ways.emplace_back();
    for (size_t j = 0; j < choice.size(); ++j) way.push_back(moves_[j][choice[j]]);
  }

  bool is_reached(const Placed& limit) const {
    if (limit.value.has_infinity() || list(limit.place).has_infinity()) return false;
    return holds_exactly(call("and", p_.constraints), p_.at(limit.place), {}) == Truth::yes &&
           holds_exactly(equation(p_.cost, limit.value), p_.at(limit.place), {}) == Truth::yes;
  }

  std::optional<Candidate> follow(const Exprs& moves) {
    Substitution on_way;
    for (size_t j = 0; j < free_.size(); ++j) on_way[free_[j]] = moves[j];
    const Exprs way = substitute(list(formulas_), on_way).args();
    const Expr cost = substitute(p_.cost, p_.at(way));
    if (!contains(cost, t_)) return std::nullopt;
    const std::optional<Expr> as_ratio = unless_refused([&] { return std::optional(limit_of_ratio(cost, t_)); });
    const std::optional<Expr> limit = as_ratio ? as_ratio : plain_limit(cost, to_infinity(t_), {});
    if (!limit || *limit == infinity() || is_clearly_below(least_, to_double(*limit)) || refused_.contains(*limit))
      return std::nullopt;
    const Placed claim{*limit, mapped(way, [this](const Expr& e) { return limit_of_ratio(e, t_); })};
    if (is_reached(claim)) return std::nullopt;
    Candidate found = p_.approached(claim, t_, way);
    const Goal goal{is_infimum(p_.cost, p_.variables, p_.constraints, claim.place, claim.value), {}};
    const std::optional<Proof> proof = by_rule(goal.statement.name(), found.witnesses, goal, [&](const Goal& bound) {
      refused_.insert(*limit);
      return by_any_search(bound);
    });
    if (proof) found.proof = *proof;
    if (proof) return found;
    if (!keeps_to_constraints(p_, way, to_infinity(t_))) return std::nullopt;
    if (!is_infinite(*limit) && !refused_.insert(*limit).second) return std::nullopt;
    return test_escape(p_, claim, found.witnesses).passed() ? std::optional(found) : std::nullopt;
  }

  const CostProblem& p_;
  Expr t_ = fresh_symbol(kPositive);
  Exprs formulas_;
  Exprs free_;
  DoubleTerms terms_;  // The cost, and what must not be negative.
  double least_;
  std::vector<Exprs> moves_;     // Of each free variable. The first keeps it at the place.
  std::vector<Doubles> values_;  // Of those, for each variable and each time.
  Exprs heading_;
  Exprs inward_;
  size_t tried_ = 0;
  std::vector<Exprs> steep_;
  std::vector<Exprs> level_;
  std::set<Expr> refused_;  // Limits that were not proved to be bounds.
};

}  // namespace

std::optional<Candidate> by_escaping(const CostProblem& p, const ValleySearch& search, const Exprs& place) {
  return EscapeSearch(p, search, place).run();
}

Check test_escape(const CostProblem& p, const Placed& claim, const Exprs& witnesses) {
  if (witnesses.size() != 2 || witnesses[1].size() != p.variables.size() || claim.value == infinity()) return refuted();
  const Approach approach = to_infinity(witnesses[0]);
  const Exprs& way = witnesses[1].args();
  for (size_t j = 0; j < way.size(); ++j) {
    const bool is_whole = substitute(way[j], approach.x, fresh_symbol(kInteger)).known(kInteger);
    if (plain_limit(way[j], approach, {}) != claim.place[j] || (p.variables[j].known(kInteger) && !is_whole))
      return refuted();
  }
  const Expr cost = substitute(p.cost, p.at(way));
  if (!keeps_to_constraints(p, way, approach) || plain_limit(cost, approach, {}) != claim.value) return refuted();
  // The limit was derived, and the values on the way must bear it out.
  const Precision working(kBitsOfBoxes);
  const auto at = [&](double time) { return enclose(cost, {{approach.x, Ball(time)}}); };
  const Ball early = at(kTimesOnWay[0]);
  const Ball late = at(kTimesOnWay[2]);
  if (is_infinite(claim.value))
    return tested_if((late - early).negative(), "it has that limit on the way given, which keeps to the constraints");
  const Goal bound{relation(">", p.cost, claim.value), p.constraints};
  const std::optional<Proof> proof = within(kThorough, [&bound] { return by_any_search(bound); });
  return tested_if(proof && prove(bound.statement, bound.hypotheses, *proof) && !(late - early).positive(),
                   "it has that limit on the way given, and is proved never to reach it");
}

}  // namespace reckon
