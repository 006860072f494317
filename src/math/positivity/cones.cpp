// Successive difference substitution. The orthant is cut along x = y, and each half is an orthant again in x - y and y,
// or in y - x and x. The first cuts order the variables. On a narrow enough cone a positive form has only positive
// terms, and so has one whose zero is a corner of the cone and is not degenerate. Cuts at mediants make a corner of
// each rational point in time, so this reaches the inequalities whose cases of equality are rational.
#include <algorithm>
#include <cmath>
#include <numeric>
#include "math/positivity/steps.h"
#include "math/positivity/terms.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr int kDeepestCone = 80;  // Only a zero that no cut can reach leads so far.
// An atom that fails at a corner cannot hold on the whole cone, so it counts as far worse than one that may.
constexpr long double kHandicapOfCorner = 1e-6L;

using Corners = std::vector<std::vector<double>>;  // For each variable, its ray in the first coordinates.

struct ConeCut {
  size_t x;
  size_t y;
  Rational slope = 1;
};

// The atom that stands in the way of a claim.
struct Obstacle {
  const SignClaim* atom = nullptr;
  long double badness = 0;  // The logarithm of its negative terms over its positive ones, at the cone's centre.
  bool fails_at_corner = false;
};

class Obstacles {
 public:
  explicit Obstacles(std::optional<size_t> inert) : inert_(inert) {}

  Obstacle of(const SignClaim& claim) {
    if (claim.polynomial) {
      const auto [known, is_new] = known_.try_emplace({claim.polynomial.get(), claim.sign, claim.is_strict});
      if (is_new) known->second = of_atom(claim);
      return known->second;
    }
    Obstacle chosen;
    for (const SignClaim& part : claim.parts) {
      const Obstacle own = of(part);
      if (chosen.atom == nullptr || (claim.needs_all ? own.badness > chosen.badness : own.badness < chosen.badness))
        chosen = own;
    }
    return chosen;
  }

 private:
  Obstacle of_atom(const SignClaim& atom) const {
    const Poly& p = *atom.polynomial;
    const fmpz* coefficients = static_cast<const fmpq_mpoly_struct*>(p)->zpoly->coeffs;
    spend_steps(1 + p.length() / 8);
    std::array<Fmpz, 2> sums;
    Obstacle obstacle{&atom};
    Exponents exponents;
    for (long i = 0, length = p.length(); i < length; ++i) {
      const bool is_negative = sign_of_term(p, i) != atom.sign;
      fmpz_add(sums[is_negative ? 1 : 0], sums[is_negative ? 1 : 0], coefficients + i);
      if (!is_negative || obstacle.fails_at_corner) continue;
      read_exponents(p, i, exponents);
      if (inert_) exponents[*inert_] = 0;
      obstacle.fails_at_corner = std::ranges::count(exponents, 0UL) + 1 >= std::ssize(exponents);
    }
    obstacle.badness = std::log(std::abs(roughly(sums[1]) / roughly(sums[0])));
    const int excess = fmpz_cmpabs(sums[1], sums[0]);
    if (excess > 0 || (excess == 0 && atom.is_strict)) {
      obstacle.badness += 1;
    } else {
      obstacle.badness = std::min(obstacle.badness, 0.0L) * (obstacle.fails_at_corner ? kHandicapOfCorner : 1);
    }
    return obstacle;
  }

  std::optional<size_t> inert_;
  std::map<std::tuple<const Poly*, int, bool>, Obstacle> known_;
};

// A variable whose being positive would bring a strict inequality nearer, when no term is negative.
size_t variable_for_strictness(const Poly& p, const std::vector<Facts>& facts) {
  std::vector<size_t> fewest;
  Exponents exponents;
  for (long i = 0; i < p.length(); ++i) {
    read_exponents(p, i, exponents);
    std::vector<size_t> doubtful;
    for (size_t x = 0; x < facts.size(); ++x) {
      if (exponents[x] > 0 && facts[x] != kPositive) doubtful.push_back(x);
    }
    if (i == 0 || doubtful.size() < fewest.size()) fewest = doubtful;
  }
  return fewest.at(0);
}

// A plane on which a linear atom changes sign is met exactly, after a cut for each of its terms at most.
std::optional<ConeCut> cut_along(const Poly& linear) {
  std::array<std::optional<std::pair<size_t, Rational>>, 2> ends;
  linear.for_each_term([&ends](const Rational& coefficient, const Exponents& exponents) {
    ends[coefficient > 0 ? 0 : 1] = {std::ranges::max_element(exponents) - exponents.begin(), coefficient};
  });
  if (!ends[0] || !ends[1]) return std::nullopt;
  return ConeCut{ends[0]->first, ends[1]->first, -ends[1]->second / ends[0]->second};
}

// Over their multinomial coefficients, the terms are values on a net that tends to the graph. The best cut is across
// the edge along which the net bends most at its lowest point.
std::optional<ConeCut> cut_at_bend(const Poly& p, const std::vector<size_t>& variables) {
  const RoughTerms terms(p);
  std::vector<long double> factorials = {1};
  Exponents exponents;
  const auto height = [&](std::optional<long> place) {
    if (!place) return 0.0L;
    read_exponents(p, *place, exponents);
    long double value = terms.all()[*place].coefficient;
    for (const size_t x : variables) {
      while (factorials.size() <= exponents[x]) factorials.push_back(factorials.back() * factorials.size());
      value *= factorials[exponents[x]];
    }
    return value;
  };
  std::pair<long double, long> lowest = {0, 0};
  for (long i = 0; i < p.length(); ++i) {
    if (terms.all()[i].coefficient < 0) lowest = std::min(lowest, {height(i), i});
  }
  Exponents at;
  read_exponents(p, lowest.second, at);
  const ulong key = terms.all()[lowest.second].key;
  std::optional<ConeCut> best;
  long double most = 0;
  for (const size_t x : variables) {
    for (const size_t y : variables) {
      if (x >= y || at[x] == 0 || at[y] == 0) continue;
      const ulong move = key_of_variable(x) - key_of_variable(y);
      const long double bend = height(terms.place_of(key + move)) + height(terms.place_of(key - move));
      if (!best || bend > most) std::tie(best, most) = std::pair(ConeCut{x, y}, bend);
    }
  }
  return best;
}

std::optional<ConeCut> cut_of_longest_edge(const Corners& corners, const std::vector<size_t>& variables) {
  const auto size = [&corners](size_t x) { return std::accumulate(corners[x].begin(), corners[x].end(), 0.0); };
  std::optional<ConeCut> best;
  double longest = 0;
  for (const size_t x : variables) {
    for (const size_t y : variables) {
      double length = 0;
      for (size_t k = 0; x < y && k < corners.size(); ++k)
        length += std::pow(corners[x][k] / size(x) - corners[y][k] / size(y), 2);
      if (length > longest) std::tie(best, longest) = std::pair(ConeCut{x, y}, length);
    }
  }
  return best;
}

class ConeSearch {
 public:
  explicit ConeSearch(const Derivation& derivation) : steps(derivation.steps), inert_(derivation.inert) {}

  Exprs steps;
  bool is_false = false;

  bool settles(const SignProblem& problem, const Corners& corners, int depth) {
    if (problem.claim.is_true()) return true;
    is_false = problem.claim.is_false();
    if (is_false || depth > kDeepestCone) return false;
    const auto after = [&](const Expr& step) {
      steps.push_back(step);
      return std::ranges::all_of(after_step(problem, step),
                                 [&](const SignProblem& part) { return settles(part, corners, depth + 1); });
    };
    std::vector<size_t> variables = variables_in(problem);
    for (const size_t x : variables) {
      if (problem.facts[x] == kReal) return after(sign_step_of("sign", {as_place(x)}));
    }
    std::erase(variables, inert_);
    const Obstacle obstacle = Obstacles(inert_).of(problem.claim);
    is_false = obstacle.badness > 0;
    if (is_false) return false;
    const Poly p = signed_polynomial(problem, *obstacle.atom);
    if (is_evidently(kNonnegative, p, problem.facts))
      return after(sign_step_of("sign", {as_place(variable_for_strictness(p, problem.facts))}));
    if (const auto squares = obstacle.fails_at_corner ? std::nullopt : squares_by_means(*problem.ring, p))
      return after(sign_step_of("squares", {as_place(*place_of_atom(problem, *obstacle.atom)),
                                            as_numbers(Poly(*problem.ring, 1)), *squares}));
    std::optional<ConeCut> cut = cut_along_plane(problem);
    if (!cut) {
      cut = obstacle.fails_at_corner ? cut_of_longest_edge(corners, variables) : cut_at_bend(p, variables);
      // The first variable's side is the open one, and so nothing is forgotten if that variable is positive.
      if (cut && problem.facts[cut->x] != kPositive) std::swap(cut->x, cut->y);
    }
    return cut && settles_halves(problem, *cut, corners, depth);
  }

 private:
  std::optional<ConeCut> cut_along_plane(const SignProblem& problem) const {
    for (const SignClaim& atom : atoms_of(problem.claim)) {
      const Poly& p = *atom.polynomial;
      if (p.length() > std::ssize(problem.facts) || total_degree(p) != 1 || (inert_ && p.degree(*inert_) > 0)) continue;
      if (auto cut = cut_along(signed_polynomial(problem, atom))) return cut;
    }
    return std::nullopt;
  }

  bool settles_halves(const SignProblem& problem, const ConeCut& cut, const Corners& corners, int depth) {
    steps.push_back(sign_step_of("cut", {as_place(cut.x), as_place(cut.y), cut.slope}));
    const std::vector<SignProblem> halves = after_step(problem, steps.back());
    std::vector<double> between;
    for (size_t k = 0; k < corners.size(); ++k)
      between.push_back(cut.slope.get_num().get_d() * corners[cut.x][k] +
                        cut.slope.get_den().get_d() * corners[cut.y][k]);
    for (size_t half = 0; half < halves.size(); ++half) {
      Corners own = corners;
      own[half == 0 ? cut.y : cut.x] = between;
      if (!settles(halves[half], own, depth + 1)) return false;
    }
    return true;
  }

  std::optional<size_t> inert_;
};

}  // namespace

Subdivision subdivide_orthant(const Derivation& derivation) {
  const size_t count = derivation.problem.facts.size();
  Corners corners(count, std::vector<double>(count));
  for (size_t x = 0; x < count; ++x) corners[x][x] = 1;
  ConeSearch search(derivation);
  if (search.settles(derivation.problem, corners, 0)) return {std::move(search.steps)};
  return {std::nullopt, search.is_false};
}

}  // namespace reckon
