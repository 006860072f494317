// Zeilberger's algorithm, for a sum S(n) whose term F(n, k) and bounds both hold a count n. It finds w0, w1 and G with
// w0*F(n, k) + w1*F(n + 1, k) = G(n, k + 1) - G(n, k). That is summed between two indices which both ranges hold and at
// which G has no pole, and the terms outside them are added one by one. This gives w0*S(n) + w1*S(n + 1) from some n
// on, for generic parameters. The recurrence is solved from the sum at that n, and the counts before it are compared
// exactly. Other values of the parameters follow by continuity.
#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kLatestOnset = 64;   // Each count before it is summed term by term.
constexpr long kSteepestBound = 8;  // Each unit of a bound's slope adds a term at that end.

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

// S(n + 1) = growth*S(n) + push, for each n from `least` on.
struct SumRecurrence {
  Expr growth;
  Expr push;
  long least;
};

std::optional<long> slope_of_bound(const Expr& bound, const Expr& n) {
  const Exprs c = coefficients(bound, n).value_or(Exprs{n});
  if (c.size() > 2 || !std::ranges::all_of(c, &Expr::is_integer)) return std::nullopt;
  const std::optional<long> slope = c.size() == 2 ? c[1].small_integer() : 0;
  return slope && std::abs(*slope) <= kSteepestBound ? slope : std::nullopt;
}

std::optional<SumRecurrence> recurrence_of_sum(const SimilarTerms& terms, const Expr& n) {
  const Range& now = terms.sum;
  const Expr& k = now.k;
  const std::optional<long> low_slope = slope_of_bound(now.low, n);
  const std::optional<long> high_slope = slope_of_bound(now.high, n);
  const Expr ratio = factored(terms.ratio);
  const std::optional<Expr> along_k = shift_ratio(terms.core, k);
  const std::optional<Expr> along_n = shift_ratio(ratio * terms.core, n);
  if (!low_slope || !high_slope || !along_k || !along_n || !is_rational_function(*along_n, k) ||
      !is_rational_function(*along_k, n))
    return std::nullopt;
  const auto found = find_telescoper(*along_k * substitute(ratio, k, k + 1) / ratio, {1, *along_n}, k);
  if (!found || found->weights[0] == 0 || found->weights[1] == 0) return std::nullopt;
  const Expr weight = factored(found->weights[0] / found->weights[1]);
  const Expr multiple = factored(found->certificate / found->weights[1]);
  const Expr on_core = factored(multiple * ratio);
  Expr first = now.low + std::max(*low_slope, 0L);
  Expr last = now.high + std::min(*high_slope, 0L);
  const std::optional<long> head = steps_off_pole(on_core, k, first, 1);
  const std::optional<long> tail = steps_off_pole(on_core, k, last, -1);
  if (!head || !tail) return std::nullopt;
  first = first + *head;
  last = last - *tail;

  Onset onset(now, n);
  Onset::require(onset.is_positive(last - first + 1));
  onset.keep_continuous(now.term);
  onset.keep_regular(weight);
  // The factors without k count as the core's, and are regular with the term.
  const Expr fixed = split_free_factor(ratio, k).first;
  const Expr below = numerator_and_denominator(on_core / fixed).second;
  onset.keep_continuous(fixed);
  for (const Expr& end : {first, last}) onset.keep_regular(substitute(below, k, end));
  const auto outside = [&](const Range& sum) {
    return total_of_terms(Kind::add, {sum.term, k, sum.low, first - 1}) +
           total_of_terms(Kind::add, {sum.term, k, last, sum.high});
  };
  const Expr push = factored(in_shared_gammas(onset.at_end(substitute(on_core * terms.core, k, last) -
                                                           substitute(on_core * terms.core, k, first) +
                                                           weight * outside(now) + outside(now.at({{n, n + 1}})))));
  const bool is_homogeneous = is_zero(push, {}) == Truth::yes;
  // The gamma of a parameter would leave the formula with no value where that is whole.
  const auto has_parameter = [&n](const Expr& e) { return e.is_call("gamma") && !symbols_except(e, n).empty(); };
  if (!is_homogeneous && any_part(push, has_parameter)) return std::nullopt;
  if (!is_homogeneous) onset.keep_continuous(push);
  return SumRecurrence{-weight, is_homogeneous ? 0 : push, onset.least()};
}

}  // namespace

std::optional<Expr> sum_by_zeilberger(const SimilarTerms& terms, Premises& premises) {
  const Range& sum = terms.sum;
  const Exprs counts = symbols_of(list({sum.low, sum.high}));
  if (counts.size() != 1 || !contains(sum.term, counts[0])) return std::nullopt;
  const Expr& n = counts[0];
  // What is assumed of n need not hold of the counts before it.
  const Expr m = fresh_symbol(kInteger | kNonnegative);
  const auto step =
      recurrence_of_sum({sum.at({{n, m}}), substitute(terms.ratio, n, m), substitute(terms.core, n, m)}, m);
  if (!step) return std::nullopt;
  need_continuous_terms(sum, premises);
  const Expr any = fresh_symbol(kInteger | kNonnegative);
  // Factoring would pull an algebraic number apart.
  const auto [free, rest] = split_free_factor(step->growth, m);
  const Expr rate = free.has_symbols() || free.is_number() ? 1 : tidy(free);
  const Range steps{rate == 1 ? step->growth : rest, m, step->least, any - 1};
  Premises inner(steps, {});
  std::optional<Expr> growth = closed_product(steps, inner.scope());
  if (!growth) return std::nullopt;
  growth = *growth * pow(rate, any - step->least);
  const Expr pushed = step->push == 0 ? 0 : step->push / substitute(*growth, any, m + 1);
  const std::optional<Expr> pushes = finite_total(Kind::add, {pushed, m, step->least, any - 1}, inner);
  if (!pushes) return std::nullopt;
  const Expr start = tidy(total_of_terms(Kind::add, sum.at({{n, step->least}})));
  const Expr value = substitute(*growth * (start + *pushes), any, n);
  for (const Expr& condition : inner.needed()) premises.need(substitute(condition, any, n));
  long least = step->least;
  while (least > 0 && !premises.imply(relation(">=", n, least)) && is_sum_at(value, sum, n, least - 1)) --least;
  premises.need(relation(">=", n, least));
  return value;
}

}  // namespace reckon
