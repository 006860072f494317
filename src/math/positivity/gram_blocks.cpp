#include "math/positivity/gram_blocks.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <span>
#include <unordered_set>
#include "math/positivity/terms.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kMostMonomialsOfForm = 1500;  // The solver factors a matrix with a row for each.
constexpr double kMostGridPoints = 1100;
constexpr long kKeysInAStep = 10;

using GridPoint = std::vector<long>;

void add_monomials(std::span<const size_t> variables, ulong degree, Exponents& start, std::vector<Exponents>& all) {
  if (all.size() > kMostMonomialsOfForm) fail(Fault::too_large, "There are too many squares to look for.");
  for (ulong own = variables.size() == 1 ? degree : 0; own <= degree; ++own) {
    start[variables[0]] = own;
    if (variables.size() == 1) {
      all.push_back(start);
    } else {
      add_monomials(variables.subspan(1), degree - own, start, all);
    }
  }
}

// Each monomial is one square times one product of distinct variables, which must have signs to serve as a weight.
using ByWeight = std::map<Exponents, std::vector<Exponents>>;

ByWeight roots_by_weight(const std::vector<Facts>& facts, const std::vector<size_t>& variables, long degree) {
  std::vector<Exponents> monomials;
  Exponents start(facts.size());
  if (degree >= 0) add_monomials(variables, degree, start, monomials);
  spend_steps(std::ssize(monomials));
  ByWeight roots;
  for (Exponents& root : monomials) {
    Exponents odd(facts.size());
    for (const size_t x : variables) odd[x] = std::exchange(root[x], root[x] / 2) % 2;
    if (std::ranges::none_of(variables, [&](size_t x) { return odd[x] == 1 && facts[x] == kReal; }))
      roots[odd].push_back(root);
  }
  return roots;
}

// A square that is not in the form, and that no product of two other roots can cancel, is not needed. Without those,
// the roots lie in half of the Newton polytope.
void keep_to_polytope(ByWeight& roots, const Poly& form) {
  const RoughTerms terms(form);
  for (auto& [odd, own] : roots) {
    const ulong of_weight = key_of_exponents(odd);
    for (size_t before = 0; before != own.size();) {
      before = own.size();
      spend_steps(static_cast<long>(before * before) / kKeysInAStep);
      std::vector<ulong> keys;
      std::unordered_set<ulong> products;
      for (const Exponents& root : own) {
        const ulong key = key_of_exponents(root);
        for (const ulong other : keys) products.insert(key + other);
        keys.push_back(key);
      }
      std::erase_if(own, [&](const Exponents& root) {
        const ulong square = 2 * key_of_exponents(root);
        return !products.contains(square) && !terms.place_of(square + of_weight);
      });
    }
  }
}

Rational value_on_grid(const Poly& p, const GridPoint& point) {
  spend_steps(2 + p.length() / 4);
  std::deque<Fmpq> values;
  std::vector<fmpq*> places;
  for (const long coordinate : point) places.push_back(values.emplace_back(Rational(coordinate)));
  Fmpq value;
  fmpq_mpoly_evaluate_all_fmpq(value, p, places.data(), p.ctx());
  return to_rational(value);
}

// The finest small grid that is not too large.
std::vector<GridPoint> small_grid(const std::vector<Facts>& facts, const std::vector<size_t>& variables) {
  const auto reach = static_cast<long>(std::pow(kMostGridPoints, 1.0 / static_cast<double>(variables.size())));
  std::vector<GridPoint> points = {GridPoint(facts.size())};
  for (const size_t x : variables) {
    std::vector<long> values = facts[x] == kReal ? std::vector<long>{1, 0, -1, 2, -2} : std::vector<long>{1, 0, 2, 3};
    values.resize(std::min<size_t>(values.size(), reach));
    std::vector<GridPoint> longer;
    for (GridPoint& point : points) {
      for (const long value : values) {
        point[x] = value;
        longer.push_back(point);
      }
    }
    points = std::move(longer);
  }
  return points;
}

void keep_vanishing(const Ring& ring, std::vector<Poly>& basis, const GridPoint& zero) {
  std::optional<Poly> pivot;  // It is 1 there.
  std::vector<Poly> kept;
  for (Poly& base : basis) {
    const Rational value = value_on_grid(base, zero);
    if (value != 0 && !pivot) {
      pivot = Poly(ring, 1 / value) * base;
    } else {
      kept.push_back(value == 0 ? std::move(base) : base - Poly(ring, value) * *pivot);
    }
  }
  basis = std::move(kept);
}

}  // namespace

Rational largest_coefficient(const Poly& p) {
  Rational largest = 0;
  p.for_each_term([&](const Rational& each, const Exponents&) { largest = std::max(largest, Rational(abs(each))); });
  return largest;
}

std::vector<GramBlock> gram_blocks(const SignProblem& problem, const Poly& form, const std::vector<size_t>& failing) {
  const Ring& ring = *problem.ring;
  const std::vector<SignClaim> alternatives = alternatives_of(problem.claim);
  std::vector<Poly> factors = {Poly(ring, 1)};
  for (const size_t i : failing) factors.push_back(Poly(ring, -1) * signed_polynomial(problem, alternatives[i]));
  std::vector<size_t> variables;
  for (size_t x = 0; x < problem.facts.size(); ++x) {
    if (form.degree(x) > 0 || std::ranges::any_of(factors, [x](const Poly& p) { return p.degree(x) > 0; }))
      variables.push_back(x);
  }
  std::vector<GramBlock> blocks;
  for (size_t k = 0; k < factors.size(); ++k) {
    ByWeight roots = roots_by_weight(problem.facts, variables, total_degree(form) - total_degree(factors[k]));
    if (failing.empty()) keep_to_polytope(roots, form);
    for (const auto& [odd, own] : roots) {
      const Poly monomial = monomial_of(ring, odd, 1 / largest_coefficient(factors[k]));
      blocks.push_back({monomial * factors[k], monomial, k == 0 ? std::nullopt : std::optional(failing[k - 1]), {}});
      for (const Exponents& root : own) blocks.back().basis.push_back(monomial_of(ring, root));
    }
  }
  for (const GridPoint& point : small_grid(problem.facts, variables)) {
    const bool is_multiple = std::accumulate(point.begin(), point.end(), 0L, std::gcd<long, long>) != 1;
    if (is_multiple || std::ranges::any_of(factors, [&](const Poly& p) { return value_on_grid(p, point) < 0; }))
      continue;
    const Rational value = value_on_grid(form, point);
    if (value < 0) return {};
    for (GramBlock& block : blocks) {
      if (value == 0 && value_on_grid(block.weight, point) != 0) keep_vanishing(ring, block.basis, point);
    }
  }
  return blocks;
}

}  // namespace reckon
