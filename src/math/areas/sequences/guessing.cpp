// Any terms fit some formula, so a formula counts only if fewer numbers fix it than there are terms. The kinds are
// tried in the order of that count. Each is a linear relation among the terms, and so a null vector of a matrix.
#include "math/areas/sequences/guessing.h"

#include "math/areas/sequences/rational_terms.h"
#include "math/areas/sums/finite_totals.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kFewestGuessedTerms = 4;
constexpr long kMostGuessedTerms = 1000;  // Each is put into the formula.
constexpr long kSpareTermsOfGuess = 2;    // One chance agreement is common among small numbers.
constexpr long kMostGuessedNumbers = 40;
constexpr long kMostNumbersOfRatio = 14;  // Each split between above and below is a system of its own.

class Guesser {
 public:
  Guesser(Exprs terms, long start, const Scope& scope) : terms_(std::move(terms)), start_(start), scope_(scope) {}

  const Expr& n() const { return n_; }

  // One that so many numbers fix.
  std::optional<Expr> fixed_by(long count) const {
    const long spare = std::ssize(terms_) - count;
    if (auto formula = recurrent(count, 0)) return formula;
    // Polynomials and geometric sequences are so plain that one term to spare will do.
    for (long order = 1; 2 * order <= count && (spare >= kSpareTermsOfGuess || count == 2); ++order) {
      if (auto formula = recurrent(count - 2 * order, order)) return formula;
    }
    for (long below = 0; below < count && spare >= kSpareTermsOfGuess && count <= kMostNumbersOfRatio; ++below) {
      if (auto formula = below > 0 ? rational(count - below, below + 1) : std::nullopt) return formula;
      if (auto formula = below + 1 < count ? hypergeometric(count - below - 1, below + 1) : std::nullopt)
        return formula;
    }
    return std::nullopt;
  }

 private:
  // The one relation that holds in each row, if there is just one.
  std::optional<Exprs> relation_among(long rows, long columns, const std::function<Expr(long, long)>& entry) const {
    const auto null_vectors = [&](long count) {
      Matrix system(count, columns);
      for (long i = 0; i < count * columns; ++i) system(i / columns, i % columns) = entry(i / columns, i % columns);
      return null_space(system, scope_);
    };
    // Most kinds fail on the first rows.
    if (rows > columns + 1 && null_vectors(columns + 1).empty()) return std::nullopt;
    const std::vector<Exprs> found = null_vectors(rows);
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
  }

  const Exprs& differences(long times) const {
    while (std::ssize(differences_) <= times) {
      Exprs next;
      const Exprs& last = differences_.back();
      for (size_t i = 1; i < last.size(); ++i) next.push_back(last[i] - last[i - 1]);
      differences_.push_back(std::move(next));
    }
    return differences_[times];
  }

  // After so many differences, the terms follow a recurrence of this order with constant coefficients.
  std::optional<Expr> recurrent(long times, long order) const {
    const Exprs& d = differences(times);
    const auto c = relation_among(std::ssize(d) - order, order + 1, [&](long i, long j) { return d[i + order - j]; });
    if (!c || c->front() == 0 || c->back() == 0) return std::nullopt;
    const Expr x = fresh_symbol();
    const Expr below = from_coefficients(*c, x) * pow(1 - x, times);
    const Expr known = from_coefficients({terms_.begin(), terms_.begin() + times + order}, x);
    const Expr above = divide(below * known, pow(x, times + order), x).second;
    if (above == 0) return 0;
    // Far from 0, powers read better from the start on.
    const long delay = std::abs(start_) > 1 ? start_ : 0;
    const Expr formula =
        substitute(sum_over_poles(pow(x, start_ - delay) * above / below, x, n_, scope_), n_, n_ - delay);
    return order == 0 ? std::ranges::min({factored(formula), expand(formula)}, {}, &Expr::weight) : formula;
  }

  // p/q with so many coefficients each, where p(n)*weight(i) = q(n)*value(i) in each row.
  std::optional<Expr> ratio_of(long above, long below, long rows, const std::function<Expr(long)>& weight,
                               const std::function<Expr(long)>& value) const {
    const auto c = relation_among(rows, above + below, [&](long i, long j) {
      return j < above ? weight(i) * pow(start_ + i, j) : -value(i) * pow(start_ + i, j - above);
    });
    if (!c) return std::nullopt;
    const Expr p = from_coefficients({c->begin(), c->begin() + above}, n_);
    const Expr q = from_coefficients({c->begin() + above, c->end()}, n_);
    // A zero of q would excuse a term, or end the sequence.
    for (const auto& [factor, power] : factorization(q).factors) {
      const auto line = slope_and_offset(factor, n_);
      const Expr zero = line ? -line->second / line->first : n_;
      if (zero.is_integer() && zero.value() >= start_) return std::nullopt;
    }
    return q == 0 ? std::nullopt : std::optional(factored(p / q));
  }

  std::optional<Expr> rational(long above, long below) const {
    return ratio_of(
        above, below, std::ssize(terms_), [](long) { return Expr(1); }, [this](long i) { return terms_[i]; });
  }

  std::optional<Expr> hypergeometric(long above, long below) const {
    const auto ratio = ratio_of(
        above, below, std::ssize(terms_) - 1, [this](long i) { return terms_[i]; },
        [this](long i) { return terms_[i + 1]; });
    if (!ratio) return std::nullopt;
    const Expr k = fresh_symbol(kInteger);
    const Range steps{substitute(*ratio, n_, k), k, start_, n_ - 1};
    Premises premises(steps, scope_);
    const std::optional<Expr> product = finite_total(Kind::mul, steps, premises);
    return product && !contains(*product, imaginary_unit()) ? std::optional(terms_[0] * *product) : std::nullopt;
  }

  Exprs terms_;
  long start_;
  const Scope& scope_;
  Expr n_ = fresh_symbol(kInteger);
  mutable std::vector<Exprs> differences_ = {terms_};
};

}  // namespace

Candidate by_guessing(const FirstTerms& q) {
  constexpr long kFarthestStart = 1'000'000;
  const long count = std::ssize(q.terms);
  if (const auto odd = std::ranges::find_if_not(q.terms, &Expr::is_number); odd != q.terms.end())
    fail(Fault::bad_input, "The terms must be rational numbers, unlike {}.", quote(*odd));
  if (count > kMostGuessedTerms) fail(Fault::too_large, "Give at most {} terms.", kMostGuessedTerms);
  if (count < kFewestGuessedTerms)
    fail(Fault::unable, "Many formulas fit so few terms. Give at least {}.", kFewestGuessedTerms);
  const long start = in_range(q.start, -kFarthestStart, kFarthestStart);
  const Guesser guesser(q.terms, start, q.scope);
  for (long fixing = 1; fixing < count && fixing <= kMostGuessedNumbers; ++fixing) {
    const std::optional<Expr> formula = guesser.fixed_by(fixing);
    if (!formula) continue;
    Candidate answer(substitute(*formula, guesser.n(), q.index()));
    const Expr next =
        has_call(*formula, "root_of") ? guesser.n() : expand(substitute(*formula, guesser.n(), start + count));
    answer.remarks.note(fmt::format(
        "This is a guess, and other formulas fit too. Counting from {} = {}, it has {} of the {} terms to spare.{}",
        quote(q.index()), start, count - fixing, count,
        next.is_number() ? fmt::format(" It gives {} next.", quote(next)) : ""));
    return answer;
  }
  fail(Fault::unable,
       "No polynomial, linear recurrence, ratio of polynomials or product of such ratios fits with terms to spare. "
       "Give more terms, or leave out irregular first ones.");
}

Check test_guess(const FirstTerms& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  Integer index = q.start;
  for (const Expr& term : q.terms) {
    const Expr value = substitute(answer.value, q.index(), Integer(index++));
    if (value == term) continue;
    if (value.is_number() || value.has_symbols()) return refuted();
    // Radicals are slow to multiply out. An error far below the last digit of the term would still show here.
    const long bits = 2 * static_cast<long>(bits_of(term.value())) + bits_for(2 * kUsualDigits);
    const Precision working(4 * bits + std::ssize(q.terms));
    const Ball gap = enclose(value - term);
    if (!gap.finite() || !gap.may_be_zero() || gap.log_size() > static_cast<double>(-bits)) return refuted();
  }
  return tested(fmt::format("it gives the {} terms, which says nothing certain of later ones", q.terms.size()));
}

}  // namespace reckon
