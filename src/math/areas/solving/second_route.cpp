// Each listed solution is substituted in ball arithmetic. If the list is said to be complete, solutions are also looked
// for by other means than the methods use, at some values of the parameters, and each must be on the list.
#include "math/areas/solving/second_route.h"

#include <algorithm>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/pell.h"
#include "math/areas/solving/sightings.h"
#include "math/areas/solving/solve.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kBitsOfTest = 256;
constexpr long kLogOfNudge = -30;         // To either side of a boundary.
constexpr size_t kSamplesSearched = 3;    // Of the parameters.
constexpr double kLogOfLargestPower = 6;  // Of an exponent at a sample.
constexpr long kPointsOfBox = 2000;       // Of whole numbers, that are tried against a list.

Check check_region(const Problem& problem, const Expr& region, const Scope& scope) {
  if (problem.unknowns.size() != 1 || !is_condition(region)) return refuted();
  const Expr& x = problem.unknowns[0];
  Exprs conditions = problem.conditions;
  for (const Expr& below : problem.denominators) conditions.push_back(relation("!=", below, 0));
  for (const Expr& e : problem.equations) {
    if (is_zero(e, scope) != Truth::yes) conditions.push_back(equation(e, 0));
  }
  const Expr wanted = call("and", conditions);
  const Expr real = where_real(wanted, x);
  return for_samples(
      symbols_except(list({wanted, region}), x), kSamplesSearched, scope, [&](const Substitution& sample) {
        Exprs places = spread_over_line({wanted, region}, x, sample, scope);
        for (const Expr& link : parts_where(region, is_relation)) {
          for (const int side : {-1, 0, 1})
            places.push_back(substitute(link[0] == x ? link[1] : link[0], sample) + side * pow(2, kLogOfNudge));
        }
        for (const Expr& place : places) {
          const Precision working(kBitsOfTest);
          const Point point = with(to_point(sample), x, enclose(place));
          const Truth truth = holds(real, point);
          const Truth claimed = holds(region, point);
          if (truth != Truth::unknown && claimed != Truth::unknown && truth != claimed) return refuted();
        }
        return tested(fmt::format("agrees with the question at {} points, next to each boundary too", places.size()));
      });
}

class ListTest {
 public:
  ListTest(const Solve& q, const Candidate& answer, SolutionRows read)
      : q_(q),
        problem_(q.problem()),
        answer_(answer),
        read_(std::move(read)),
        constraints_(problem_.constraints()),
        scope_(problem_.scope.assuming(q.given.hypotheses.with({Role::real}))) {
    std::erase_if(scope_.assumptions, [this](const Expr& e) { return problem_.depends(e); });
    scope_ = scope_.assuming(answer.conditions).assuming(scope_of_parameters(q).assumptions);
  }

  Check each_is_solution() const {
    Check weakest = tested("each solution substituted back in ball arithmetic");
    for (const Expr& row : read_.rows) {
      if (!weakest.refuted()) weakest = weaker(weakest, is_solution(row));
    }
    return weakest;
  }

  Check none_is_missing() const {
    if (range_for_trial(problem_)) return unchecked("each whole number in the range was tried, by no second route");
    Exprs parameters = symbols_of(list(constraints_));
    std::erase_if(parameters, [this](const Expr& s) { return problem_.depends(s); });
    const std::vector<Substitution> samples = moderate_samples(parameters);
    Check weakest =
        samples.empty()
            ? no_route()
            : test_pell_rows(problem_, read_.rows).value_or(tested("a search by other means found no other solution"));
    const size_t searched = std::min(samples.size(), kSamplesSearched);
    for (size_t i = 0; i < searched && weakest.passed(); ++i)
      weakest = weaker(weakest, search_at(samples[i * samples.size() / searched]));
    return weakest;
  }

 private:
  static Check no_route() { return unchecked("no second route shows that the list is complete"); }

  // Exact arithmetic with a huge exponent would not end.
  std::vector<Substitution> moderate_samples(const Exprs& symbols) const {
    const Exprs powers = parts_where(list({list(read_.rows), list(constraints_)}), [](const Expr& e) {
      return (e.is(Kind::pow) || e.is_among(kHyperbolic)) && e.args().back().has_symbols();
    });
    std::vector<Substitution> samples = samples_at_all_scales(symbols, scope_);
    std::erase_if(samples, [&powers](const Substitution& sample) {
      return std::ranges::any_of(powers, [point = to_point(sample)](const Expr& power) {
        const Ball exponent = enclose(power.args().back(), point);
        return exponent.finite() && exponent.log_size() > kLogOfLargestPower;
      });
    });
    return samples;
  }

  // `yes` only means that no enclosure speaks against it, and that each strict condition is seen to hold.
  Truth meets_constraints(const Point& point) const {
    for (const auto& [x, value] : point) {
      if (problem_.real.contains(x) && value.finite() && !value.may_be_real()) return Truth::no;
      if (problem_.whole.contains(x) && acb_contains_int(value) == 0) return Truth::no;
    }
    Truth outcome = Truth::yes;
    for (const Expr& each : constraints_) {
      const Truth truth = holds(each, point);
      if (truth == Truth::no) return truth;
      const bool is_on_edge = each.is_among("= <= >=") && enclose(each[0] - each[1], point).finite();
      if (truth == Truth::unknown && !is_on_edge) outcome = truth;
    }
    return outcome;
  }

  Truth meets_constraints(const Substitution& values) const {
    const Precision working(kBitsOfTest);
    const Truth truth = meets_constraints(to_point(values));
    if (truth != Truth::unknown) return truth;
    if (holds_exactly(call("and", problem_.definedness), values, scope_) == Truth::no) return Truth::no;
    return truth_at(call("and", constraints_), values, q_, scope_);
  }

  // With counts next to each number in their conditions, and to where a linear constraint changes.
  std::vector<Substitution> samples_for(const Expr& row, const Exprs& symbols) const {
    std::vector<Substitution> samples = moderate_samples(symbols);
    if (symbols.size() != 1 || !symbols[0].known(kInteger)) return samples;
    Exprs edges = parts_where(list(answer_.conditions), &Expr::is_integer);
    edges.emplace_back(0);
    for (const Expr& each : row.size() == 1 ? constraints_ : Exprs()) {
      if (!is_relation(each) || each.has_infinity()) continue;
      const auto line = unless_refused(
          [&] { return slope_and_offset(substitute(each[0] - each[1], problem_.unknowns[0], row[0]), symbols[0]); });
      const Ball edge = line ? enclose(-line->second / line->first) : Ball::unknown();
      if (edge.finite()) edges.emplace_back(floor_of(edge.to_rational()));
    }
    for (const Expr& edge : edges) {
      for (const int step : {-1, 0, 1}) {
        if (is_allowed({{symbols[0], edge + step}}, scope_)) samples.push_back({{symbols[0], edge + step}});
      }
    }
    return samples;
  }

  Check is_solution(const Expr& row) const {
    Exprs symbols = symbols_of(list({row, list(constraints_)}));
    std::erase_if(symbols, [&](const Expr& s) { return problem_.depends(s) && !contains(row, s); });
    std::map<Truth, int> seen;
    for (const Substitution& sample : samples_for(row, symbols)) {
      Substitution values = sample;
      const bool has_value = unless_refused([&] {
        for (size_t i = 0; i < row.size(); ++i) values[problem_.unknowns[i]] = substitute(row[i], sample);
        return true;
      });
      // The conditions leave out the poles of a formula in free unknowns.
      const bool has_free = std::ranges::any_of(symbols, [this](const Expr& s) { return problem_.depends(s); });
      ++seen[has_value ? meets_constraints(values) : has_free ? Truth::unknown : Truth::no];
    }
    if (seen[Truth::no] > 0) return refuted();
    if (seen[Truth::yes] == 0) return unchecked("a solution could not be substituted back");
    return tested(symbols.empty() ? "each solution substituted back in ball arithmetic"
                                  : "each solution substituted back, at sample values of the parameters");
  }

  // Unknown where a row has a count that cannot be solved for.
  Truth is_listed(const Point& solution, const Substitution& sample) const {
    Truth outcome = Truth::no;
    for (const Expr& general : read_.rows) {
      Point point = to_point(sample);
      point.insert(point.end(), solution.begin(), solution.end());
      Substitution counts;
      for (size_t i = 0; i < general.size(); ++i) {
        for (const Expr& n : read_.counts) {
          const auto line = counts.contains(n) ? std::nullopt : slope_and_offset(substitute(general[i], counts), n);
          const Ball count =
              line ? enclose((problem_.unknowns[i] - line->second) / line->first, point) : Ball::unknown();
          if (count.finite()) counts[n] = floor_of(count.to_rational() + Rational(1, 2));
        }
      }
      for (const auto& [n, count] : counts) point.emplace_back(n, enclose(count));
      Truth matches = truth_of(is_allowed(counts, scope_));
      for (size_t i = 0; i < general.size() && matches != Truth::no; ++i) {
        const Ball gap = enclose(general[i], point) - solution[i].second;
        if (!gap.finite() || !gap.may_be_zero()) matches = gap.finite() ? Truth::no : Truth::unknown;
      }
      if (matches == Truth::yes) return matches;
      if (matches == Truth::unknown) outcome = matches;
    }
    return outcome;
  }

  // No enclosure of floor(9/3) rules out 2.
  bool fails_exactly(const Point& whole_numbers, Substitution values) const {
    for (const auto& [x, value] : whole_numbers) values[x] = value.to_rational();
    return holds_exactly(call("and", constraints_), values, scope_) == Truth::no;
  }

  Check search_at(const Substitution& sample) const {
    const Precision working(kBitsOfTest);
    const Exprs equations = unless_refused([&] { return substitute(list(problem_.equations), sample).args(); });
    const Exprs conditions = unless_refused([&] { return substitute(list(problem_.conditions), sample).args(); });
    if (equations.size() != problem_.equations.size()) return no_route();
    if (problem_.unknowns.size() > 1 && read_.rows.size() == 1 && has_one_solution_at_most(equations))
      return tested("");
    const bool is_whole = problem_.is_over_integers() || is_congruence(problem_);
    const std::optional<Sightings> seen =
        is_whole ? whole_points(problem_.unknowns, conditions, kPointsOfBox)
        : problem_.unknowns.size() == 1
            ? zeros_in_sight(equations, problem_.unknowns[0], conditions, !problem_.real.empty())
            : std::nullopt;
    if (!seen) return no_route();
    Check outcome = tested("");
    for (const auto& [place, is_sure] : *seen) {
      Point point = to_point(sample);
      point.insert(point.end(), place.begin(), place.end());
      const Truth meets = meets_constraints(point);
      const Truth listed = meets == Truth::no ? Truth::yes : is_listed(place, sample);
      if (listed == Truth::no && is_whole && fails_exactly(place, sample)) continue;
      if (listed == Truth::no && meets == Truth::yes && is_sure) return refuted();
      // A zero at which a strict condition or a denominator cannot be told from 0 is taken as on that edge.
      const bool is_excluded = meets == Truth::unknown && !is_whole;
      if (listed != Truth::yes && !is_excluded) outcome = no_route();
    }
    return outcome;
  }

  bool has_one_solution_at_most(const Exprs& equations) const {
    const Exprs& unknowns = problem_.unknowns;
    if (equations.size() != unknowns.size() || !std::ranges::all_of(equations, is_rational_in_symbols)) return false;
    Matrix slopes(equations.size(), unknowns.size());
    for (size_t i = 0; i < equations.size(); ++i) {
      for (size_t j = 0; j < unknowns.size(); ++j) slopes(i, j) = derivative(equations[i], unknowns[j]);
    }
    return slopes.is_rational() && determinant(slopes) != 0;
  }

  const Solve& q_;
  const Problem& problem_;
  const Candidate& answer_;
  SolutionRows read_;
  Exprs constraints_;
  Scope scope_;
};

// No sample falls on the thin set where a denominator vanishes.
bool drops_condition(const Solve& q, const Candidate& answer, const SolutionRows& read) {
  const Problem& problem = q.problem();
  Exprs variables = problem.unknowns;
  std::ranges::copy(read.counts, std::back_inserter(variables));
  Exprs quotients = read.rows;
  for (const Expr& row : read.rows) {
    Substitution values;
    for (size_t i = 0; i < row.size(); ++i) values[problem.unknowns[i]] = row[i];
    for (const Expr& below : problem.denominators) quotients.push_back(1 / substitute(below, values));
  }
  return std::ranges::any_of(
      nonzero_conditions(list(quotients), q.equations, variables, problem.scope),
      [&](const Expr& c) { return plainer(c, scope_of_parameters(q).assuming(answer.conditions)) != boolean(true); });
}

}  // namespace

Check test_solutions(const Solve& q, const Candidate& answer) {
  if (!answer.has_value()) return refuted();
  if (!answer.value.is_list())
    return check_region(q.problem(), answer.value, scope_of_parameters(q).assuming(answer.conditions));
  const std::optional<SolutionRows> read = read_rows(q.problem(), answer.value);
  if (!read) return refuted();
  const ListTest test(q, answer, *read);
  Check members = test.each_is_solution();
  if (members.refuted() || drops_condition(q, answer, *read)) return refuted();
  if (answer.complete == false && !read->rows.empty()) return members;
  // An empty list must be complete, but for the points that an inner result leaves out.
  if (answer.complete == false && q.given.hypotheses.with({Role::stated}).empty()) return refuted();
  Check others = test.none_is_missing();
  if (read->rows.empty() || !others.passed()) return others;
  if (members.passed()) members.method += ", and " + others.method;
  return members;
}

}  // namespace reckon
