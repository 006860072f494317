// A negative term whose exponents are midway between those of two positive terms is outweighed by them, by the
// inequality of the means: a*u^2 + b*v^2 >= 2*sqrt(a*b)*u*v. Each positive term is shared among the pairs that it is
// in, and round by round more of it goes to the pairs that do most for the terms that are least covered.
#include <algorithm>
#include <cmath>
#include "math/positivity/steps.h"
#include "math/positivity/terms.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kMostNegativeTerms = 40;  // With more, a cut is the cheaper way on.
constexpr size_t kPairsForATerm = 6;       // The strongest few do nearly all the work.
constexpr int kRoundsOfSharing = 40;
constexpr int kBitsOfShare = 20;
constexpr long double kCoverWanted = 1.001L;  // More than the rounding of the shares takes away.
constexpr long kLookupsInAStep = 20;

struct MeanPair {
  size_t need;
  std::array<long, 2> ends;
  std::array<long double, 2> shares;

  long double cover() const { return 2 * std::sqrt(shares[0] * shares[1]); }
};

std::vector<MeanPair> pairs_around(const RoughTerms& terms, const RoughTerm& middle, size_t need) {
  spend_steps(std::ssize(terms.all()) / kLookupsInAStep);
  std::vector<MeanPair> pairs;
  for (long i = 0; i < std::ssize(terms.all()); ++i) {
    const RoughTerm& one = terms.all()[i];
    const long other = one.coefficient > 0 ? terms.place_of(2 * middle.key - one.key).value_or(0) : 0;
    if (other > i && terms.all()[other].coefficient > 0)
      pairs.push_back({need, {i, other}, {one.coefficient, terms.all()[other].coefficient}});
  }
  std::ranges::stable_sort(pairs, std::greater(), [](const MeanPair& pair) { return pair.shares[0] * pair.shares[1]; });
  pairs.resize(std::min(pairs.size(), kPairsForATerm));
  return pairs;
}

bool share_out(const RoughTerms& terms, const std::vector<long double>& needs, std::vector<MeanPair>& pairs) {
  std::vector<long double> urgency(needs.size(), 1);
  std::vector<long double> asked(terms.all().size());
  for (int round = 0; round < kRoundsOfSharing; ++round) {
    spend_steps(1 + std::ssize(pairs) / 4);
    const auto bid = [&](const MeanPair& pair) { return urgency[pair.need] * pair.cover() / needs[pair.need]; };
    for (const MeanPair& pair : pairs) asked[pair.ends[0]] = asked[pair.ends[1]] = 0;
    for (const MeanPair& pair : pairs) {
      for (const long end : pair.ends) asked[end] += bid(pair);
    }
    std::vector<long double> covered(needs.size());
    for (MeanPair& pair : pairs) {
      const long double own = bid(pair);
      for (size_t k = 0; k < 2; ++k) pair.shares[k] = terms.all()[pair.ends[k]].coefficient * own / asked[pair.ends[k]];
      covered[pair.need] += pair.cover() / needs[pair.need];
    }
    if (std::ranges::all_of(covered, [](long double part) { return part > kCoverWanted; })) return true;
    for (size_t k = 0; k < needs.size(); ++k) urgency[k] /= covered[k];
  }
  return false;
}

Expr square_of_pair(const Ring& ring, const Poly& p, const MeanPair& pair) {
  std::array<Exponents, 2> ends;
  for (size_t k = 0; k < 2; ++k) read_exponents(p, pair.ends[k], ends[k]);
  Exponents common(ends[0].size());
  for (size_t x = 0; x < common.size(); ++x) {
    common[x] = std::min(ends[0][x], ends[1][x]);
    for (Exponents& end : ends) end[x] = (end[x] - common[x]) / 2;
  }
  const auto root = [&](size_t k) {
    constexpr long double kKeptBack = 1 - 1e-6L;  // For the error of the estimate, and for a strict inequality.
    return monomial_of(ring, ends[k], rounded_down(std::sqrt(kKeptBack * pair.shares[k]), kBitsOfShare));
  };
  return list({as_numbers(monomial_of(ring, common)), as_numbers(root(0) - root(1))});
}

}  // namespace

std::optional<Expr> squares_by_means(const Ring& ring, const Poly& p) {
  size_t negatives = 0;
  for (long i = 0; i < p.length(); ++i) negatives += sign_of_term(p, i) < 0 ? 1 : 0;
  if (negatives > kMostNegativeTerms) return std::nullopt;
  const RoughTerms terms(p);
  std::vector<long double> needs;
  std::vector<MeanPair> pairs;
  for (const RoughTerm& term : terms.all()) {
    if (term.coefficient > 0) continue;
    long double most = 0;
    for (const MeanPair& pair : pairs_around(terms, term, needs.size())) most += pairs.emplace_back(pair).cover();
    if (!(most > needs.emplace_back(-term.coefficient))) return std::nullopt;
  }
  if (!share_out(terms, needs, pairs)) return std::nullopt;
  Exprs squares;
  for (long double& need : needs) need *= kCoverWanted;
  std::ranges::stable_sort(pairs, std::greater(), &MeanPair::cover);
  for (const MeanPair& pair : pairs) {
    if (needs[pair.need] > 0) squares.push_back(square_of_pair(ring, p, pair));
    needs[pair.need] -= pair.cover();
  }
  return list(squares);
}

}  // namespace reckon
