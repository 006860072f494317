// Distinct irreducible polynomials share no root, so enough precision sets all their roots apart. Only a constant can
// coincide with another landmark. One that stays close is taken to, and the kernel then asks for a proof of that.
#include "math/methods/line_proof.h"

#include <algorithm>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/complex_roots.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/tactics.h"
#include "math/kernel/line.h"

namespace reckon {
namespace {

constexpr std::array kIsolatingBits = {64L, 512L, 4096L};  // The last tells 10^300 + 10^-300 from 10^300 twice over.
constexpr long kWidestExponent = 1'000'000;                // A ball past 2 to this power is not written as rationals.

using Bracket = std::pair<Rational, Rational>;

Bracket bracket_of(const Ball& ball, const Rational& shift) {
  Fmpz low;
  Fmpz high;
  Fmpz exponent;
  if (ball.finite()) arb_get_interval_fmpz_2exp(low, high, exponent, ball.re());
  if (!ball.finite() || abs(to_integer(exponent)) > kWidestExponent)
    fail(Fault::unable, "A constant is too large or too small to place.");
  const Rational unit = pow(2, to_integer(exponent)).value();
  return {to_integer(low) * unit + shift, to_integer(high) * unit + shift};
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

std::vector<Bracket> brackets_of(const Expr& mark, const Expr& x) {
  if (mark.is_number()) return {{mark.value(), mark.value()}};
  if (!mark.has_symbols()) return {bracket_of(enclose(mark), 0)};
  // Roots that cluster far from 0 are slow to tell apart, so their mean is moved there.
  const Exprs c = coefficients(mark, x).value_or(Exprs());
  const Expr mean = -c.at(c.size() - 2) / (c.back() * (std::ssize(c) - 1));
  std::vector<Bracket> brackets;
  for (const Ball& root : complex_roots(coefficients(substitute(mark, x, x + mean), x).value_or(c))) {
    if (root.is_real()) brackets.push_back(bracket_of(root, mean.value()));
  }
  return brackets;
}

// Rising and disjoint.
std::vector<Bracket> isolated(const std::set<Expr>& marks, const Expr& x) {
  std::vector<Bracket> apart;
  for (const long bits : kIsolatingBits) {
    const Precision working(bits);
    std::vector<Bracket> all;
    for (const Expr& mark : marks) std::ranges::copy(brackets_of(mark, x), std::back_inserter(all));
    std::sort(all.begin(), all.end());
    apart.clear();
    for (const Bracket& next : all) {
      if (apart.empty() || apart.back().second < next.first) apart.push_back(next);
      apart.back().second = std::max(apart.back().second, next.second);
    }
    if (apart.size() == all.size()) break;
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
      if (!mark.has_symbols() || brackets_of(mark, x).empty()) continue;
      for (const Root& root : unless_refused([&] { return polynomial_roots(mark, x, {}); })) {
        if (root.value.known(kReal) && !root.value.has_decimals()) places.push_back(root.value);
      }
    }
    return places;
  });
}

}  // namespace reckon
