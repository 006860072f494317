// Any other problem. Descents in doubles find the lowest valleys, whose faces are then solved exactly, or else
// enclosed. That the best of them is global is for the kernel to prove, or for a survey of the region to show.
#include <algorithm>
#include <cmath>
#include "base/text.h"
#include "math/areas/optimisation/escapes.h"
#include "math/areas/optimisation/faces.h"
#include "math/areas/optimisation/methods.h"
#include "math/areas/optimisation/proofs.h"
#include "math/areas/optimisation/real_places.h"
#include "math/areas/optimisation/survey.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/kernel/optima.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kFirstDescents = 8;      // They find the optimum of nearly any problem in a textbook.
constexpr size_t kLaterDescents = 120;    // For one that the quick proofs leave open.
constexpr size_t kMostInQuickSearch = 3;  // Variables, for a proof of a polynomial bound.
constexpr size_t kMostTiesSolved = 4;
constexpr size_t kMostTiesEnclosed = 24;
constexpr size_t kMostSurveys = 12;         // Each after the first follows a better point.
constexpr size_t kHeaviestCoordinate = 60;  // A longer formula says less than its digits.
constexpr double kRemote = 1e6;             // A coordinate beyond it may be on its way to infinity.
constexpr double kToleranceOfStart = 1e-3;
constexpr double kGainAtCusp = 1e-2;  // Relative. A descent gains so much there by a breach that it does not notice.
constexpr Effort kForSurveys{4 * kStepsPerSecond};

bool is_remote(const Valley& valley) {
  return std::ranges::any_of(valley.place, [](double x) { return std::abs(x) > kRemote; });
}

Substitution sample_of_parameters(const CostProblem& p) {
  if (p.parameters.empty()) return {};
  const std::vector<Substitution> samples = sample_values(p.parameters, 1, p.scope);
  if (samples.empty()) fail(Fault::unable, "No values of the parameters were found that meet 'assume'.");
  return samples[0];
}

// In the search for a proof. With other functions than roots, the general search takes seconds and seldom succeeds, so
// it comes only after a survey has failed.
enum class Diligence : std::uint8_t { squares, usual, utmost };

class NonlinearSearch {
 public:
  explicit NonlinearSearch(const CostProblem& p)
      : p_(p),
        sample_(sample_of_parameters(p)),
        numeric_(p.with_parameters(sample_)),
        faces_(p, sample_),
        search_(numeric_) {}

  std::optional<Candidate> run() {
    search_.from_samples(kFirstDescents);
    if (auto found = proved(exact_places(), Diligence::squares)) return found;
    const double first = least();
    // A failing search for a proof takes seconds, and more descents take far less.
    search_.from_samples(p_.is_algebraic() && !p_.has_whole_variable() ? 2 * kFirstDescents : kLaterDescents);
    if (seems_to_escape()) {
      if (auto found = escaping()) return found;
    }
    if (auto found =
            proved(is_clearly_below(least(), first) || exact_.empty() ? exact_places() : exact_, Diligence::usual))
      return found;
    if (auto found = search_.valleys().empty() ? infeasible() : std::nullopt) return found;
    if (auto found = proved(best_of_all_faces(), Diligence::usual)) return found;
    if (!p_.parameters.empty()) return std::nullopt;
    search_.from_samples(kLaterDescents);
    if (auto found = escaping()) return found;
    return surveyed();
  }

 private:
  double least() const { return search_.valleys().empty() ? HUGE_VAL : search_.valleys()[0].value; }

  // The searches that may fail share one ration, so that the survey and a local answer still fit into the timeout.
  Effort effort_left() const { return {std::max(kExhaustive.steps - (steps_taken() - start_), kBrief.steps)}; }

  std::optional<Proof> by_rationed_search(const Goal& goal) const {
    return within(effort_left(), [&goal] { return by_any_search(goal); });
  }

  Exprs in_general(const Exprs& tight) const {
    const Exprs general = parts_where(list(p_.constraints), is_relation);
    return mapped(tight, [&](const Expr& c) {
      const auto own = std::ranges::find(general, c, [this](const Expr& e) { return substitute(e, sample_); });
      return own == general.end() ? c : *own;
    });
  }

  // Those that are as good as the lowest valley.
  std::vector<Contestant> worthy(std::vector<Contestant> all, double slack = 0) const {
    std::erase_if(all,
                  [&](const Contestant& each) { return is_clearly_below(least() + slack, each.value.to_double()); });
    all = lowest_of(std::move(all));
    std::erase_if(all, [](const Contestant& each) {
      return std::ranges::any_of(each.place, [](const Expr& x) {
        return x.has_decimals() || has_call(x, "root_of") || (!x.has_symbols() && x.weight() > kHeaviestCoordinate);
      });
    });
    return all;
  }

  const std::vector<Contestant>& exact_places() {
    std::vector<Valley> valleys = search_.lowest();
    valleys.resize(std::min(valleys.size(), kMostTiesSolved));
    std::vector<Contestant> all;
    std::set<Expr> solved;
    guesses_.clear();
    for (const Valley& valley : valleys) {
      if (valley.runs_away) continue;
      const size_t before = all.size();
      for (Contestant& guess : p_.parameters.empty() ? worthy(faces_.guesses(valley)) : std::vector<Contestant>()) {
        const bool is_whole = std::ranges::all_of(p_.variables, [](const Expr& x) { return x.known(kInteger); });
        (is_whole || multipliers_at(p_, guess.place) ? all : guesses_).push_back(std::move(guess));
      }
      if (all.size() > before || !solved.insert(list(valley.tight)).second) continue;
      std::ranges::move(faces_.on_face(in_general(valley.tight), valley.place), std::back_inserter(all));
    }
    return exact_ = worthy(std::move(all));
  }

  std::vector<Contestant> best_of_all_faces() {
    // A guess at a corner of the graph is not stationary, so only a proof can vouch for it.
    std::vector<Contestant> all = guesses_;
    if (p_.is_algebraic() && !p_.has_whole_variable())
      std::ranges::move(faces_.on_each_face(), std::back_inserter(all));
    for (const Contestant& each : lowest_of(all)) {
      if (p_.parameters.empty()) search_.from(in_doubles(each.place));
    }
    return worthy(std::move(all), kGainAtCusp * (1 + std::abs(least())));
  }

  bool is_inside(const Exprs& place) const {
    const auto fails = [&](const Expr& c) { return holds_exactly(c, p_.at(place), p_.scope) == Truth::no; };
    return std::ranges::none_of(p_.constraints, [&](const Expr& c) { return c.is_among("< > != or") && fails(c); });
  }

  Expr neatest(const Expr& e) const {
    return e.is_number() ? e : within(kGlance, [&] { return std::optional(simplified(e, p_.scope)); }).value_or(e);
  }

  // m*(1 - a), and not -m*(a - 1).
  Expr with_positive_factors(const Expr& e) const {
    if (!e.has_symbols() || p_.is_algebraic()) return e;
    Exprs factors = {1};
    for (const Expr& factor : factors_of(factored(e))) {
      const auto [base, exponent] = base_and_exponent(factor);
      const bool is_turned = base.is(Kind::add) && exponent.is_integer() && enclose(base, to_point(sample_)).negative();
      factors.push_back(is_turned ? pow(-base, exponent) : factor);
      if (is_turned) factors.push_back(pow(-1, exponent));
    }
    return mul(factors);
  }

  std::optional<std::pair<Placed, std::vector<std::string>>> first_inside(const std::vector<Contestant>& ties) const {
    std::optional<Placed> best;
    std::vector<std::string> others;
    for (const Contestant& each : ties) {
      if (!is_inside(each.place)) continue;
      const Exprs place = mapped(each.place, [this](const Expr& x) { return with_positive_factors(neatest(x)); });
      // Logarithms and powers of the parameters are compared as they stand.
      const Expr value = best ? 0 : substitute(p_.cost, p_.at(place));
      if (!best) best = {p_.is_algebraic() || p_.parameters.empty() ? neatest(value) : value, place};
      const std::string shown = quote(list(place));
      if (place != best->place && others.size() + 1 < kMostTiesSolved && std::ranges::count(others, shown) == 0)
        others.push_back(shown);
    }
    return best ? std::optional(std::pair(*best, others)) : std::nullopt;
  }

  Candidate with_ties(const Placed& best, const std::vector<std::string>& others) const {
    Candidate found = p_.answer(best);
    if (!others.empty() && p_.parameters.empty())
      found.remarks.note(
          fmt::format("It is also reached at {} = {}.", quote(list(p_.variables)), join(others, " and ")));
    return found;
  }

  std::optional<Candidate> proved(const std::vector<Contestant>& ties, Diligence diligence) {
    const bool only_quickly = diligence == Diligence::squares;
    const auto chosen = unless_refused([&] { return first_inside(ties); });
    if (!chosen || (diligence == Diligence::usual && !unproved_.insert(chosen->first.value).second))
      return std::nullopt;
    const Placed& best = chosen->first;
    const std::optional<Exprs> multipliers = within(kBrief, [&] { return multipliers_at(p_, best.place); });
    if (only_quickly && !multipliers) return std::nullopt;
    const std::optional<Proof> proof = proof_of_least_value(p_, best, [&](const Goal& bound) {
      std::optional<Proof> own;
      if (multipliers) own = within(kBrief, [&] { return bound_by_squares(p_, *multipliers, bound); });
      if (own || only_quickly) return own;
      if (diligence == Diligence::utmost) return by_rationed_search(bound);
      own = within(kBrief, [&] { return bound_by_logarithms(p_, best.place, bound); });
      if (!own && multipliers && (!p_.is_algebraic() || p_.variables.size() > kMostInQuickSearch))
        own = within(kThorough, [&] { return bound_by_separation(p_, *multipliers, best.place, bound); });
      return own || (!p_.is_algebraic() && p_.parameters.empty()) ? own : by_rationed_search(bound);
    });
    if (!proof) return std::nullopt;
    Candidate found = with_ties(best, chosen->second);
    found.proof = *proof;
    return found;
  }

  bool seems_to_escape() const {
    if (search_.valleys().empty()) return false;
    const Valley& best = search_.valleys()[0];
    return is_remote(best) || std::ranges::any_of(best.tight, [](const Expr& c) { return c.is_among("< >"); });
  }

  std::optional<Candidate> escaping() {
    if (!p_.parameters.empty()) return std::nullopt;
    const Doubles origin(p_.variables.size());
    const Valley best = search_.valleys().empty() ? Valley{origin, 0, {}} : search_.valleys()[0];
    const bool is_solved = !exact_.empty() && !is_clearly_below(least(), exact_[0].value.to_double());
    // Where a descent has run away, the other coordinates are seldom worth keeping.
    for (const Exprs& place : {start_near(is_remote(best) ? origin : best.place), start_near(best.place)}) {
      const Exprs& start = is_solved ? exact_[0].place : place;
      if (!escapes_.insert(list({list(start), Rational(std::isfinite(best.value) ? best.value : 0)})).second) continue;
      if (auto found = within(effort_left(), [&] { return by_escaping(p_, search_, start); })) return found;
    }
    return std::nullopt;
  }

  Exprs start_near(const Doubles& place) const {
    Exprs start;
    for (size_t j = 0; j < place.size(); ++j) {
      const auto [low, high] = search_.bounds()[j];
      const double x = std::clamp(std::abs(place[j]) < kRemote ? place[j] : 0, low, std::max(low, high));
      start.push_back(p_.variables[j].known(kInteger) ? Rational(std::round(x))
                                                      : short_rational_near(x, kToleranceOfStart));
    }
    return start;
  }

  std::optional<Candidate> infeasible() const {
    const Goal goal{has_no_point(p_.variables, p_.constraints), p_.scope.assumptions};
    const std::optional<Proof> proof =
        by_rule(goal.statement.name(), {}, goal, [this](const Goal& each) { return by_rationed_search(each); });
    if (!proof) return std::nullopt;
    Candidate none = p_.no_point();
    none.proof = *proof;
    return none;
  }

  std::vector<StationaryPoint> enclosed_valleys() const {
    std::vector<StationaryPoint> points;
    for (const Valley& valley : search_.lowest()) {
      if (points.size() == kMostTiesEnclosed) break;
      if (auto point = valley.runs_away ? std::nullopt : enclose_stationary(p_, valley))
        points.push_back(*std::move(point));
    }
    const auto best = std::ranges::min_element(
        points, [](const StationaryPoint& a, const StationaryPoint& b) { return (a.value - b.value).negative(); });
    if (best != points.end()) std::iter_swap(points.begin(), best);
    return points;
  }

  // Closed forms that match its digits, if Lagrange's equations are then proved to hold.
  std::vector<Contestant> recognised(const StationaryPoint& point) const {
    Exprs place = point.exact;
    for (size_t j = 0; j < place.size(); ++j) {
      if (place[j] != p_.variables[j]) continue;
      const std::optional<Expr> form = point.place[j].may_be_zero() ? 0 : recognize(point.place[j]);
      if (!form) return {};
      place[j] = *form;
    }
    return multipliers_at(p_, place) ? worthy({{place, point.value}}) : std::vector<Contestant>();
  }

  Expr shown(const Ball& value) const {
    return value.may_be_zero() ? 0 : to_decimal(value.real_part(), p_.scope.digits);
  }

  Candidate in_decimals(const StationaryPoint& point) const {
    Placed best{shown(point.value), point.exact};
    for (size_t j = 0; j < best.place.size(); ++j) {
      if (best.place[j] == p_.variables[j]) best.place[j] = shown(point.place[j]);
    }
    Candidate found = p_.answer(best);
    double hidden = point.value.may_be_zero() ? point.value.log_size() : -HUGE_VAL;
    for (size_t j = 0; j < best.place.size(); ++j) {
      if (best.place[j] == 0 && point.exact[j] != 0) hidden = std::max(hidden, point.place[j].log_size());
    }
    if (std::isfinite(hidden))
      found.remarks.note(fmt::format("A 0 here is only known to be below 1e{} in size.",
                                     std::lround(std::ceil(hidden * std::log10(2.0)))));
    return found;
  }

  std::optional<Candidate> surveyed() {
    const Precision working(bits_of_stationary(p_));
    const long start = steps_taken();
    for (size_t round = 0;; ++round) {
      const std::vector<StationaryPoint> points = enclosed_valleys();
      if (exact_.empty() || is_clearly_below(least(), exact_[0].value.to_double())) exact_places();
      if (exact_.empty() && !points.empty()) {
        exact_ = within(kBrief, [&] { return recognised(points[0]); });
        if (auto found = proved(exact_, Diligence::usual)) return found;
      }
      auto exact = unless_refused([&] { return first_inside(exact_); });
      if (exact && !points.empty() && (points[0].value - enclose(exact->first.value)).negative()) exact.reset();
      std::optional<Candidate> found;
      if (exact || !points.empty()) found = exact ? with_ties(exact->first, exact->second) : in_decimals(points[0]);
      // Doubles cannot tell constraints that touch from those that just miss each other.
      if (!found && !search_.valleys().empty()) return within(kBrief, [this] { return infeasible(); });
      const Effort left{kForSurveys.steps - (steps_taken() - start)};
      const Survey survey = survey_region(
          p_, !found ? std::nullopt : std::optional(exact ? enclose(exact->first.value) : points[0].value), points,
          {std::max(left.steps, kGlance.steps)});
      if (survey.is_clear) p_.survey = std::make_shared<Survey>(survey);
      if (survey.is_clear) return found.value_or(p_.no_point());
      const double before = least();
      for (const Doubles& place : survey.suspects) search_.from(place);
      if (before == HUGE_VAL ? least() < before : is_clearly_below(least(), before)) {
        if (auto better = proved(exact_places(), Diligence::usual)) return better;
        if (round < kMostSurveys) continue;
        return std::nullopt;
      }
      if (auto last = exact && !p_.is_algebraic() ? proved(exact_, Diligence::utmost) : std::nullopt) return last;
      if (found) p_.mark_as_not_global(*found, "This is only the best point that local searches found.");
      return found;
    }
  }

  const CostProblem& p_;
  long start_ = steps_taken();
  Substitution sample_;
  CostProblem numeric_;  // At the sample.
  FaceSolver faces_;
  ValleySearch search_;
  std::vector<Contestant> exact_;    // Stationary places that are as good as the lowest valley.
  std::vector<Contestant> guesses_;  // Others that are.
  std::set<Expr> unproved_;          // Values, so that no proof is sought twice.
  std::set<Expr> escapes_;           // Likewise, the places from which ways were tried.
};

}  // namespace

std::optional<Candidate> by_local_search(const CostProblem& p) {
  if (p.variables.size() > kMostSearchedVariables) {
    fail(Fault::unable,
         "With more than {} variables, a problem must be linear, or a convex quadratic under linear constraints.",
         kMostSearchedVariables);
  }
  if (p.cost.has_decimals() || list(p.constraints).has_decimals())
    fail(Fault::unable, "The problem holds rounded numbers. Write them exactly, or as decimals with no N(...).");
  require_real_at_corners(p);
  std::optional<Candidate> found = NonlinearSearch(p).run();
  if (!found && !p.parameters.empty()) {
    fail(Fault::unable,
         "No one formula was proved for all values of {}. Give signs or ranges with 'assume', or numbers with 'vars'.",
         quote(list(p.parameters)));
  }
  if (!found)
    fail(Fault::unable,
         "No optimum was found, and there may be none. Give each variable two finite bounds, with <= and >=, that keep "
         "clear of poles.");
  note_real_places(p, *found);
  return found;
}

}  // namespace reckon
