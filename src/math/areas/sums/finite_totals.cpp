// A term is first split where it changes form. A smooth one is sorted into groups of similar terms, and each group is
// summed by the first method that applies to its core.
#include "math/areas/sums/finite_totals.h"

#include "math/areas/sums/closed_series.h"
#include "math/areas/sums/counts.h"
#include "math/areas/sums/doubling.h"
#include "math/areas/sums/polar.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kFewestForFormula = 4;
constexpr long kMostAddedUp = 1000;     // Of a stretch that has no formula.
constexpr long kFarthestTelescope = 4;  // Each step of the shift leaves a term at each end.

Expr count_of(const Range& range) { return expand(range.high - range.low + 1); }

bool has_at_most(const Range& range, long most) {
  const std::optional<long> count = count_of(range).small_integer();
  return count && *count <= most;
}

template <typename Method>
std::optional<Expr> keeping_needs(Premises& premises, const Method& method) {
  Premises own = premises.assuming({});
  return unless_refused([&] {
    const std::optional<Expr> value = method(own);
    if (value) premises.need_all(own);
    return value;
  });
}

// Ratios of polynomials stay whole.
Exprs summands_of(const Expr& term, const Expr& k) {
  const auto holds = [&](const Heads& heads) {
    return any_part(term, [&](const Expr& e) { return e.is_among(heads) && contains(e, k); });
  };
  Expr plain = holds(kHyperbolic) ? in_exponentials(term, kHyperbolic) : term;
  if (holds("sin cos")) plain = products_to_sums(plain);
  const auto is_bracket = [&k](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return base.is(Kind::add) && exponent.is_integer() && exponent.value() > 0 && !is_rational_function(base, k);
  };
  Exprs summands;
  for (const Expr& each : terms_of(plain)) {
    const bool opens = std::ranges::any_of(factors_of(each), is_bracket);
    std::ranges::copy(opens ? terms_of(expand(each)) : Exprs{each}, std::back_inserter(summands));
  }
  return summands;
}

// Takes out each pair f(k + s) - f(k), whatever f is, and gives what is left of them at the ends.
Expr take_telescoping_pairs(Exprs& summands, const Range& sum) {
  const Expr& k = sum.k;
  Exprs ends;
  for (Expr& f : summands) {
    for (long shift = 1; shift <= kFarthestTelescope && !is_rational_function(f, k); ++shift) {
      const auto later = std::ranges::find(summands, expand_deep(-substitute(f, k, k + shift)), expand_deep);
      if (later == summands.end() || &*later == &f) continue;
      for (long j = 0; j < shift; ++j)
        ends.push_back(substitute(f, k, sum.low + j) - substitute(f, k, sum.high + 1 + j));
      *later = f = 0;
    }
  }
  return add(ends);
}

std::vector<SimilarTerms> similar_groups(const Exprs& summands, const Range& sum) {
  std::vector<SimilarTerms> groups;
  for (const Expr& summand : summands) {
    if (summand == 0) continue;
    Expr ratio = 1;
    Expr core = 1;
    for (const Expr& factor : factors_of(summand)) {
      Expr& part = is_rational_function(factor, sum.k) ? ratio : core;
      part = part * factor;
    }
    const auto quotient = [&core](const SimilarTerms& group) {
      return core == group.core ? 1 : factored(in_shared_gammas(core / group.core));
    };
    const auto group = std::ranges::find_if(
        groups, [&](const SimilarTerms& each) { return is_rational_function(quotient(each), sum.k); });
    if (group == groups.end()) {
      groups.push_back({{summand, sum.k, sum.low, sum.high}, ratio, core});
    } else {
      group->sum.term = group->sum.term + summand;
      group->ratio = group->ratio + ratio * quotient(*group);
    }
  }
  return groups;
}

std::optional<Expr> sum_of_logarithms(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  if (!terms.core.is_call("log") || term != terms.ratio * terms.core || contains(terms.ratio, k) ||
      !premises.assuming({relation(">=", k, low), relation("<=", k, high)}).imply(relation(">", terms.core[0], 0)))
    return std::nullopt;
  const std::optional<Expr> product = finite_total(Kind::mul, {terms.core[0], k, low, high}, premises);
  return product ? std::optional(terms.ratio * log(*product)) : std::nullopt;
}

// A wave or a Fibonacci number is a sum of two powers, and times either the rest may be hypergeometric.
std::optional<Expr> sum_in_powers(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  const Expr powers = rewrite_up(term, [&k = k](const Expr& e) {
    if (!e.is_among("sin cos fibonacci") || !slope_and_offset(e[0], k)) return e;
    if (!e.is_call("fibonacci")) return in_exponentials(e, "sin cos");
    return e[0].known(kInteger) ? formula("(((1 + sqrt(5))/2)^u - ((1 - sqrt(5))/2)^u)/sqrt(5)", e.args()) : e;
  });
  std::optional<Expr> total = powers == term ? std::nullopt : finite_total(Kind::add, {powers, k, low, high}, premises);
  if (!total || !term.known(kReal) || !contains(*total, imaginary_unit())) return total;
  const Expr waves =
      readable_total(add(mapped(terms_of(*total), [](const Expr& e) { return PolarProduct(e).value(); })), true);
  return contains(waves, imaginary_unit()) ? *total : waves;
}

// 0^v is 0 from v = 1 on, and binomial(v - c, v) from v = c on. Gives that index.
std::optional<Expr> first_of_zeros(const Expr& factor, const Expr& k) {
  const bool is_power = factor.is(Kind::pow) && factor[0] == 0;
  if (!is_power && !factor.is_call("binomial")) return std::nullopt;
  const Expr first = is_power ? 1 : expand(factor[1] - factor[0]);
  const Expr offset = expand(factor[1] - k);
  return first.is_integer() && first.value() > 0 && offset.is_integer() ? std::optional(first - offset) : std::nullopt;
}

std::optional<Expr> sum_of_first_terms(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  for (const Expr& factor : factors_of(term)) {
    const std::optional<Expr> end = first_of_zeros(factor, k);
    if (!end || !has_at_most({term, k, low, *end - 1}, kMostAddedUp)) continue;
    premises.need(relation(">=", high, *end - 1));
    return total_of_terms(Kind::add, {term, k, low, *end - 1});
  }
  return std::nullopt;
}

std::optional<Expr> sum_of_group(const SimilarTerms& terms, Premises& premises) {
  if (is_rational_function(terms.sum.term, terms.sum.k)) return sum_of_ratio(terms.sum, premises);
  for (const auto method : {sum_by_parts, sum_of_logarithms, sum_of_powers, sum_by_gosper, sum_as_incomplete_gamma,
                            sum_by_zeilberger, sum_in_powers, sum_of_first_terms}) {
    if (auto value = keeping_needs(premises, [&](Premises& own) { return method(terms, own); })) return value;
  }
  return std::nullopt;
}

// (n + 1)*factorial(n) is factorial(n + 1).
Expr with_full_factorials(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    for (const Expr& factor : part.is(Kind::mul) ? part.args() : Exprs()) {
      if (factor.is_call("factorial") && std::ranges::count(part.args(), factor[0] + 1) > 0)
        return part / factor / (factor[0] + 1) * call("factorial", {factor[0] + 1});
      if (factor.is(Kind::pow) && factor[0].is_call("factorial") && factor[1] == -1 &&
          std::ranges::count(part.args(), 1 / (factor[0][0] + 1)) > 0)
        return part / factor * (factor[0][0] + 1) / call("factorial", {factor[0][0] + 1});
    }
    return part;
  });
}

std::optional<Expr> smooth_sum(const Range& sum, Premises& premises) {
  if (auto value = sum_of_polynomial(sum)) return value;
  if (is_rational_function(sum.term, sum.k)) return sum_of_ratio(sum, premises);
  Exprs summands = summands_of(sum.term, sum.k);
  Exprs parts = {take_telescoping_pairs(summands, sum)};
  for (const SimilarTerms& group : similar_groups(summands, sum)) {
    const std::optional<Expr> value = sum_of_group(group, premises);
    if (!value) return std::nullopt;
    parts.push_back(*value);
  }
  return tidy(with_full_factorials(add(parts)));
}

std::optional<Expr> derived_total(Kind kind, const Range& range, Premises& premises) {
  const Exprs steps =
      parts_where(range.term, [&range](const Expr& e) { return e.is_among(kStepFunctions) && contains(e, range.k); });
  if (!steps.empty()) {
    if (!steps[0].is_among("floor ceil mod")) return total_by_stretches(kind, range, premises);
    return kind == Kind::add ? sum_by_blocks(range, premises) : std::nullopt;
  }
  auto value = keeping_needs(premises, [&](Premises& own) { return total_over_roots_of_unity(kind, range, own); });
  if (!value && kind == Kind::mul) value = product_by_doubling(range);
  if (!value) value = kind == Kind::add ? smooth_sum(range, premises) : closed_product(range, premises.scope());
  if (value && !has_call(*value, "piecewise")) premises.need_value(*value, range);
  return value;
}

}  // namespace

Expr total_of_terms(Kind kind, const Range& range) {
  Exprs terms;
  const long count = count_of(range).small_integer().value_or(0);
  for (long i = 0; i < count; ++i) terms.push_back(substitute(range.term, range.k, range.low + i));
  return kind == Kind::add ? add(terms) : mul(terms);
}

bool is_sum_at(const Expr& formula, const Range& sum, const Expr& n, const Expr& value) {
  const auto there = unless_refused([&] { return std::optional(sum.at({{n, value}})); });
  if (!there) return true;
  if (!has_at_most(*there, kMostAddedUp)) return false;
  try {
    const Expr total = total_of_terms(Kind::add, *there);
    return unless_refused([&] { return is_zero(substitute(formula, n, value) - total, {}) == Truth::yes; });
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return failure.fault() == Fault::undefined;
  }
}

std::optional<Expr> finite_total(Kind kind, const Range& range, Premises& premises) {
  const std::optional<Expr> value =
      has_at_most(range, kFewestForFormula - 1)
          ? std::nullopt
          : keeping_needs(premises, [&](Premises& own) { return derived_total(kind, range, own); });
  if (value || !has_at_most(range, kMostAddedUp)) return value;
  return unless_refused([&] { return std::optional(total_of_terms(kind, range)); });
}

}  // namespace reckon
