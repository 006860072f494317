// Distinct irreducible polynomials share no root, so halving sets all their roots apart. Only a constant can
// coincide with another landmark. One that stays close is taken to, and the kernel then asks for a proof of that.
#include "math/methods/line_proof.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/isolation.h"
#include "math/arith/polynomial.h"
#include "math/evidence/constraints.h"
#include "math/evidence/tactics.h"
#include "math/kernel/line.h"

namespace reckon {
namespace {

constexpr long kBitsOfConstant = 4096;       // Tells 10^300 + 10^-300 from 10^300 twice over.
constexpr int kSpareHalvings = 4;            // They leave room between the brackets for a short rational.
constexpr long kWidestExponent = 1'000'000;  // A ball past 2 to this power is not written as rationals.

using Bracket = std::pair<Rational, Rational>;

Bracket bracket_of(const Expr& constant) {
  if (constant.is_number()) return {constant.value(), constant.value()};
  const Precision working(kBitsOfConstant);
  const Ball ball = enclose(constant);
  Fmpz low;
  Fmpz high;
  Fmpz exponent;
  if (ball.finite()) arb_get_interval_fmpz_2exp(low, high, exponent, ball.re());
  if (!ball.finite() || abs(to_integer(exponent)) > kWidestExponent)
    fail(Fault::unable, "A constant is too large or too small to place.");
  const Rational unit = pow(2, to_integer(exponent)).value();
  return {to_integer(low) * unit, to_integer(high) * unit};
}

// Constants, and irreducible polynomials.
std::set<Expr> prime_landmarks(const Goal& goal, const Expr& x) {
  std::set<Expr> marks;
  for (const Expr& mark : landmarks_of(goal, x)) {
    if (!mark.has_symbols()) {
      marks.insert(mark);
      continue;
    }
    for (const auto& [base, exponent] : factorization(mark).factors) {
      const auto line = slope_and_offset(base, x);
      marks.insert(line ? -line->second / line->first : base);
    }
  }
  return marks;
}

bool overlaps(const IsolatedRoot& root, const Bracket& other) {
  return root.low() <= other.second && other.first <= root.high();
}

// Rising and disjoint. For a whole x, each is narrower than 1.
std::vector<Bracket> isolated(const std::set<Expr>& marks, const Expr& x) {
  std::vector<Bracket> all;
  std::vector<IsolatedRoot> roots;
  for (const Expr& mark : marks) {
    if (mark.has_symbols()) {
      std::ranges::copy(isolate_real_roots(coefficients(mark, x).value_or(Exprs())), std::back_inserter(roots));
    } else {
      all.push_back(bracket_of(mark));
    }
  }
  for (const Bracket& constant : all) {
    std::erase_if(roots, [&constant](const IsolatedRoot& root) {
      return root.is_below(constant.second) && !root.is_below(constant.first);
    });
    for (IsolatedRoot& root : roots) {
      while (overlaps(root, constant)) root.halve();
    }
  }
  const auto width = [](const IsolatedRoot& root) -> Rational { return root.high() - root.low(); };
  for (auto root = roots.begin(); root != roots.end(); ++root) {
    for (auto other = root + 1; other != roots.end(); ++other) {
      while (overlaps(*root, {other->low(), other->high()})) (width(*root) > width(*other) ? root : other)->halve();
    }
    while (x.known(kInteger) && width(*root) > 1) root->halve();
    for (int i = 0; i < kSpareHalvings; ++i) root->halve();
    all.emplace_back(root->low(), root->high());
  }
  std::sort(all.begin(), all.end());
  std::vector<Bracket> apart;
  for (const Bracket& next : all) {
    if (apart.empty() || apart.back().second < next.first) apart.push_back(next);
    apart.back().second = std::max(apart.back().second, next.second);
  }
  return apart;
}

// By continued fractions. The ends are included.
Rational shortest_between(const Rational& low, const Rational& high) {
  if (high < 0) return -shortest_between(-high, -low);
  if (low <= 0) return 0;
  const Integer whole = floor_of(low);
  if (whole == low) return low;
  if (whole + 1 <= high) return Integer(whole + 1);
  return whole + 1 / shortest_between(1 / (high - whole), 1 / (low - whole));
}

// They keep clear of the landmarks, so that the kernel needs little precision to compare them with a constant.
Exprs separators(const std::vector<Bracket>& brackets) {
  if (brackets.empty()) return {0};
  Exprs points = {Integer(floor_of(brackets.front().first) - 1)};
  for (size_t i = 1; i < brackets.size(); ++i) {
    const Rational margin = (brackets[i].first - brackets[i - 1].second) / 4;
    points.emplace_back(shortest_between(brackets[i - 1].second + margin, brackets[i].first - margin));
  }
  points.emplace_back(Integer(1 - floor_of(-brackets.back().second)));
  return points;
}

std::optional<Proof> between_roots(const Goal& goal, const Expr& x) {
  Exprs certificate = separators(isolated(prime_landmarks(goal, x), x));
  certificate.insert(certificate.begin(), x);
  return by_rule("line", certificate, goal, plainly);
}

// Rules out what lies between each of these whole numbers and the next.
std::optional<Proof> at_whole_numbers(const Goal& goal, const Expr& x, std::span<const Expr> floors) {
  if (floors.empty()) return between_roots(goal, x);
  return by_rule("known range", {x - floors[0]}, goal,
                 [&](const Goal& next) { return at_whole_numbers(next, x, floors.subspan(1)); });
}

Exprs floors_of(const std::vector<Bracket>& brackets) {
  std::set<Expr> floors;
  for (const Bracket& each : brackets) floors.insert({Expr(floor_of(each.first)), Expr(floor_of(each.second))});
  return Exprs(floors.begin(), floors.end());
}

}  // namespace

std::optional<Proof> proof_on_line(const Expr& statement, const Exprs& hypotheses, const Expr& x) {
  const Goal goal{statement, hypotheses};
  return unless_refused([&] {
    std::optional<Proof> proof = between_roots(goal, x);
    if (proof || !x.known(kInteger)) return proof;
    return at_whole_numbers(goal, x, floors_of(isolated(prime_landmarks(goal, x), x)));
  });
}

Exprs places_on_line(const Exprs& conditions, const Expr& x) {
  return unless_refused([&] {
    const std::set<Expr> marks = prime_landmarks({boolean(true), conditions}, x);
    const std::vector<Bracket> brackets = isolated(marks, x);
    Exprs places;
    if (x.known(kInteger)) {
      for (const Expr& k : floors_of(brackets)) places.insert(places.end(), {k, k + 1, k - 1});
      return places;
    }
    places = separators(brackets);
    for (const Expr& mark : marks) {
      if (!mark.has_symbols()) places.push_back(mark);
      if (mark.has_symbols()) std::ranges::copy(exact_roots_in(mark, x), std::back_inserter(places));
    }
    return places;
  });
}

}  // namespace reckon
