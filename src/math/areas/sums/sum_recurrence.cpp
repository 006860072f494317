// Zeilberger's algorithm, for a sum S(n) whose term F(n, k) and bounds both hold a count n. It finds weights w(j) and a
// G for which the sum of w(j)*F(n + j, k) is G(n, k + 1) - G(n, k). That is summed between two indices which all the
// ranges hold and at which G has no pole, and the terms outside them are added one by one. This gives the sum of
// w(j)*S(n + j) from some n on, for generic parameters. A bound with a floor is a line in each residue class of n.
#include "math/areas/sums/sum_recurrence.h"

#include "math/areas/sums/series_parts.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kLatestOnset = 64;   // Each count before it is summed term by term.
constexpr long kSteepestBound = 8;  // Each unit of a bound's slope adds a term at that end.
constexpr size_t kHighestSumOrder =
    3;  // Each costs several times the last, and higher ones seldom have closed solutions.
constexpr long kMostCountClasses = 6;  // The denominator under a floor. Each class is worked through.

// The count from which each step holds. What holds a parameter is generic, and so is neither 0 nor whole.
class Onset {
 public:
  explicit Onset(Range sum, Expr n) : sum_(std::move(sum)), n_(std::move(n)) {}

  long least() const { return least_; }

  bool is_positive(const Expr& e) {
    const Exprs c = coefficients(e, n_).value_or(Exprs());
    if (c.empty() || c.size() > 2 || list(c).has_symbols() || !c.back().known(kPositive)) return false;
    if (c.size() == 2) pass(round_constants(call("floor", {-c[0] / c[1]})));
    return true;
  }

  // Each whole zero and pole of a function of n is passed.
  void keep_regular(const Expr& e) {
    for (const auto& [factor, power] : factorization(e).factors) {
      if (is_generic(factor) || !contains(factor, n_) || factor.known(kNonzero) || is_never_zero(factor)) continue;
      const Exprs c = coefficients(factor, n_).value_or(Exprs());
      // An irreducible polynomial of a higher degree has no rational root.
      if (c.size() > 2 && std::ranges::all_of(c, &Expr::is_number)) continue;
      require(is_positive(factor) || is_positive(-factor));
    }
  }

  // At each index of the range, it has a value and is continuous.
  void keep_continuous(const Expr& term) {
    for (const Expr& part : parts_where(term, &Expr::has_symbols)) {
      if (part.is_call("binomial")) keep_off_poles(part[0] + 1);
      if (const std::optional<Expr> u = gamma_argument(part)) keep_off_poles(*u);
    }
    for (const Expr& factor : denominator_factors(term)) {
      if (factor.is_call("binomial")) {
        keep_off_poles(factor[1] + 1);
        keep_off_poles(factor[0] - factor[1] + 1);
      } else if (!contains(factor, sum_.k)) {
        if (!factor.is_among("gamma factorial")) keep_regular(factor);
      } else if (!is_generic(factor) && !factor.known(kNonzero) && !factor.is_among("gamma factorial")) {
        require(is_never_zero(factor) || is_positive_throughout(factor) || is_positive_throughout(-factor));
      }
    }
  }

  // A term at an end of the range, with the binomials that are 0 or polynomials there written so.
  Expr at_end(const Expr& e) {
    return rewrite_up(e, [this](const Expr& part) -> Expr {
      for (const Expr& u : part.is_call("binomial") ? Exprs{expand(part[1]), expand(part[0] - part[1])} : Exprs()) {
        if (u.known(kInteger) && is_positive(-u)) return 0;
        if (const auto count = u.small_integer(); count && *count <= kLatestOnset)
          return falling_binomial(part[0], *count);
      }
      return part;
    });
  }

  static void require(bool holds) {
    if (!holds) fail(Fault::unable, "The recurrence of the sum does not hold from a small count on.");
  }

 private:
  bool is_generic(const Expr& e) const {
    return std::ranges::any_of(symbols_of(e), [this](const Expr& s) { return s != n_ && s != sum_.k; });
  }
  bool is_positive_throughout(const Expr& u) {
    return coefficients(u, sum_.k).value_or(Exprs(3)).size() <= 2 && is_positive(substitute(u, sum_.k, sum_.low)) &&
           is_positive(substitute(u, sum_.k, sum_.high));
  }
  void keep_off_poles(const Expr& u) {
    require(is_generic(expand(u)) || is_never_zero(u + fresh_symbol(kInteger)) || is_positive_throughout(u));
  }
  void pass(const Expr& count) {
    require(count.is_integer() && count.value() < kLatestOnset);
    if (count.value() >= least_) least_ = count.integer().get_si() + 1;
  }

  Range sum_;
  Expr n_;
  long least_ = 0;
};

bool is_gentle_line(const Expr& bound, const Expr& n) {
  const Exprs c = coefficients(bound, n).value_or(Exprs{n});
  return c.size() <= 2 && std::ranges::all_of(c, &Expr::is_integer) &&
         (c.size() < 2 || ::abs(c[1].value()) <= kSteepestBound);
}

// The sum at the count classes*n + r.
Range in_class(const Range& sum, const Expr& n, long classes, long r) {
  Range own = sum.at({{n, classes * n + r}});
  if (classes > 1) own.high = residue_classes(own.high, n, 1)[0];
  return own;
}

// Of the least order. Its last weight is 1, and its certificate multiplies the core.
std::optional<Telescoper> creative_telescoper(const SimilarTerms& terms, const Expr& n) {
  const Expr& k = terms.sum.k;
  const Expr ratio = factored(terms.ratio);
  const std::optional<Expr> along_k = shift_ratio(terms.core, k);
  const std::optional<Expr> along_n = shift_ratio(ratio * terms.core, n);
  if (!along_k || !along_n || !is_rational_function(*along_n, k) || !is_rational_function(*along_k, n))
    return std::nullopt;
  Exprs multipliers = {1, *along_n};
  const auto search = [&] { return find_telescoper(*along_k * substitute(ratio, k, k + 1) / ratio, multipliers, k); };
  std::optional<Telescoper> found = search();
  if (!found) {
    found = within(kBrief, [&]() -> std::optional<Telescoper> {
      while (multipliers.size() <= kHighestSumOrder) {
        multipliers.push_back(*along_n * substitute(multipliers.back(), n, n + 1));
        if (auto own = search()) return own;
      }
      return std::nullopt;
    });
  }
  if (!found || found->weights[0] == 0 || found->weights.back() == 0) return std::nullopt;
  const auto scaled = [&found](const Expr& e) { return factored(e / found->weights.back()); };
  return Telescoper{mapped(found->weights, scaled), factored(scaled(found->certificate) * ratio)};
}

// For the counts classes*n + r, in terms of n.
std::optional<SumRecurrence> recurrence_in_class(const SimilarTerms& terms, const Telescoper& found, const Expr& n,
                                                 long classes, long r) {
  const Expr& k = terms.sum.k;
  const auto own = [&](const Expr& e) { return substitute(e, n, classes * n + r); };
  const Exprs weights = mapped(found.weights, own);
  const Expr on_core = own(found.certificate);
  const Expr core = own(terms.core);
  std::vector<Range> sums;
  for (long j = 0; j < std::ssize(weights); ++j) sums.push_back(in_class(terms.sum, n, classes, r + j));
  Expr first = sums[0].low;
  Expr last = sums[0].high;
  for (const Range& sum : sums) {
    if (expand(sum.low - first).known(kPositive)) first = sum.low;
    if (expand(sum.high - last).known(kNegative)) last = sum.high;
  }
  const std::optional<long> head = steps_off_pole(on_core, k, first, 1);
  const std::optional<long> tail = steps_off_pole(on_core, k, last, -1);
  if (!head || !tail) return std::nullopt;
  first = first + *head;
  last = last - *tail;

  Onset onset(sums[0], n);
  Onset::require(onset.is_positive(last - first + 1));
  onset.keep_continuous(sums[0].term);
  onset.keep_regular(weights[0]);
  for (const Expr& weight : weights) onset.keep_regular(numerator_and_denominator(weight).second);
  // The factors without k count as the core's, and are regular with the term.
  const Expr fixed = own(split_free_factor(factored(terms.ratio), k).first);
  const Expr below = numerator_and_denominator(on_core / fixed).second;
  onset.keep_continuous(fixed);
  for (const Expr& end : {first, last}) onset.keep_regular(substitute(below, k, end));
  Exprs ends = {substitute(on_core * core, k, last), -substitute(on_core * core, k, first)};
  for (size_t j = 0; j < sums.size(); ++j) {
    ends.push_back(weights[j] * (total_of_terms(Kind::add, sums[j].up_to(first - 1)) +
                                 total_of_terms(Kind::add, {sums[j].term, k, last, sums[j].high})));
  }
  const Expr push = factored(in_shared_gammas(onset.at_end(add(ends))));
  if (is_zero(push, {}) == Truth::yes) return SumRecurrence{weights, 0, onset.least()};
  // The gamma of a parameter would leave the formula with no value where that is whole.
  const auto has_parameter = [&n](const Expr& e) { return e.is_call("gamma") && !symbols_except(e, n).empty(); };
  if (classes > 1 || weights.size() > 2 || any_part(push, has_parameter)) return std::nullopt;
  onset.keep_continuous(push);
  return SumRecurrence{weights, push, onset.least()};
}

}  // namespace

std::optional<SumRecurrence> recurrence_of_sum(const SimilarTerms& terms, const Expr& n) {
  const Range& sum = terms.sum;
  const Integer period = period_in(sum.high, n);
  if (period > kMostCountClasses || has_call(sum.high, "ceil mod") || !is_gentle_line(sum.low, n)) return std::nullopt;
  const long classes = period.get_si();
  for (long r = 0; r < classes; ++r) {
    if (!is_gentle_line(in_class(sum, n, classes, r).high, n)) return std::nullopt;
  }
  const std::optional<Telescoper> found = creative_telescoper(terms, n);
  if (!found) return std::nullopt;
  SumRecurrence all{found->weights, 0, 0};
  for (long r = 0; r < classes; ++r) {
    const std::optional<SumRecurrence> own = recurrence_in_class(terms, *found, n, classes, r);
    if (!own) return std::nullopt;
    all.push = own->push;
    all.least = std::max(all.least, classes * (own->least - 1) + r + 1);
  }
  return all;
}

}  // namespace reckon
