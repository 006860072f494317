// A sum of convergent series is summed part by part. Terms that go to 0 may be taken a whole period at a time. A series
// in which each gamma has a slope divisible by q is every q-th term of another, and so its mean over the q-th roots of
// 1. A term made of shifts of one function has partial sums in closed form, whose limit the asymptotics give.
//
// The product of k + a for k below n comes to gamma(n)*n^a/gamma(a), and the sum of 1/(k + 1) to log(n) + euler_gamma.
#include "math/areas/sums/closed_series.h"

#include "math/areas/sums/doubling.h"
#include "math/areas/sums/hypergeometric_series.h"
#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/reflection.h"
#include "math/areas/sums/two_sided_series.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/zero.h"
#include "math/kernel/normal_form.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kLongestClosedPeriod = 12;  // Each class leaves its own terms in the formula.
constexpr long kMostSections = 4;          // Higher roots of 1 have no short form.
constexpr long kFarthestTwin = 8;          // The shift between two terms that cancel.

constexpr size_t kMostTwins = 16;  // Each is compared with each other.

using Derivation = std::function<Expr(Premises&)>;

// Only the one that succeeds leaves its premises.
Expr first_derived(const std::vector<Derivation>& ways, Premises& premises) {
  for (const Derivation& way : ways) {
    Premises own = premises;
    if (const auto value = unless_refused([&] { return std::optional(way(own)); })) {
      premises = std::move(own);
      return *value;
    }
  }
  no_closed_series();
}

Expr sum_by_sections(const SeriesPart& part, const Expr& k, Premises& premises) {
  const long q = shared_slope(part.kernel, k);
  if (q < 2 || q > kMostSections || !is_polynomial(part.rational, k)) no_closed_series();
  Exprs sums;
  for (long which = 0; which < q; ++which) {
    const SeriesPart every{substitute(part.rational, k, k / q), part.ratio.root(q, which),
                           expand_deep(substitute(part.kernel, k, k / q))};
    sums.push_back(sum_by_contiguity(every, k, premises));
  }
  return add(sums) / q;
}

Expr sum_of_part(const SeriesPart& part, const Expr& k, Premises& premises) {
  const auto by = [&](Expr (*way)(const SeriesPart&, const Expr&, Premises&)) -> Derivation {
    return [&, way](Premises& own) { return way(part, k, own); };
  };
  if (part.kernel.is_call("harmonic")) return sum_by_euler(part, k, premises);
  if (!has_call(part.kernel, "gamma factorial binomial beta"))
    return first_derived({by(sum_by_lerch), by(sum_as_hyper)}, premises);
  return first_derived({by(sum_by_contiguity), by(sum_by_sections), by(sum_as_hyper)}, premises);
}

bool is_positive_at_each(const Expr& e, const Premises& premises) {
  return e.known(kPositive) || factored(e).known(kPositive) || premises.imply(relation(">", e, 0));
}

// The logarithms, with the rational part that may make them converge, are that of a product.
Expr sum_of_parts(const Expr& term, const Expr& k, Premises& premises) {
  std::vector<SeriesPart> parts = series_parts(term, k);
  const auto is_logarithm = [&](const SeriesPart& part) {
    return part.ratio.is(1) && part.kernel.is_call("log") && !contains(part.rational, k) && part.rational.known(kReal);
  };
  const bool has_logarithms = std::ranges::any_of(parts, is_logarithm);
  Exprs factors;
  Exprs sums;
  for (const SeriesPart& part : parts) {
    if (is_logarithm(part)) {
      if (!is_positive_at_each(part.kernel[0], premises)) no_closed_series();
      factors.push_back(pow(part.kernel[0], part.rational));
    } else if (has_logarithms && part.ratio.is(1) && part.kernel == 1 && part.rational.known(kReal)) {
      factors.push_back(exp(part.rational));
    } else {
      sums.push_back(sum_of_part(part, k, premises));
    }
  }
  if (has_logarithms)
    sums.push_back(expand_logarithms(log(reflected(closed_endless_product(mul(factors), k, premises)))));
  return add(sums);
}

Expr sum_of_shifted_twins(const Expr& term, const Expr& k, const Premises& premises) {
  if (has_huge_power(term, k)) no_closed_series();
  const Expr n = fresh_symbol(kInteger | kPositive);
  std::map<Expr, Expr> left;
  for (const Expr& piece : terms_of(term.is(Kind::add) ? term : expand(term))) {
    const auto [c, g] = split_free_factor(piece, k);
    left[g] = left[g] + c;
  }
  if (left.size() > kMostTwins) no_closed_series();
  // c*g(k + s) is c*g(k), and the step of c*(g(k) + ... + g(k + s - 1)).
  Exprs stepping;
  for (auto& [g, weight] : left) {
    for (long s = 1; s <= kFarthestTwin && weight != 0; ++s) {
      const Expr later = expand_deep(substitute(g, k, k + s));
      for (auto& [other, c] : left) {
        const auto [scale, shape] = split_free_factor(later, k);
        const auto [own_scale, own_shape] = split_free_factor(expand_deep(other), k);
        if (c == 0 || other == g || shape != own_shape) continue;
        const Expr share = std::exchange(c, 0) * own_scale / scale;
        for (long j = 0; j < s; ++j) stepping.push_back(share * substitute(g, k, k + j));
        weight = expand(weight + share);
      }
    }
  }
  if (stepping.empty() || std::ranges::any_of(left, [](const auto& entry) { return entry.second != 0; }))
    no_closed_series();
  const std::optional<Expr> end = plain_limit(substitute(add(stepping), k, n), to_infinity(n), premises.scope());
  if (!end || end->has_infinity()) no_closed_series();
  return *end - substitute(add(stepping), k, 0);
}

// The terms of one period, each of which must tend to `end`.
Exprs classes_tending_to(const Expr& end, const Expr& term, const Expr& k, const Premises& premises) {
  const Integer period = period_in(term, k);
  if (period == 1 || period > kLongestClosedPeriod) no_closed_series();
  const Exprs classes = residue_classes(term, k, period.get_si());
  for (const Expr& own : classes) {
    const bool is_rational = is_rational_function(own, k);
    if (is_rational ? cancel(own - end) != 0 && degree_of_ratio(own - end, k) >= 0
                    : plain_limit(own, to_infinity(k), premises.scope()) != end)
      no_closed_series();
  }
  return classes;
}

Expr sum_by_classes(const Expr& term, const Expr& k, Premises& premises) {
  const Integer period = period_in(term, k);
  if (period == 1 || period > kLongestClosedPeriod) no_closed_series();
  return add(mapped(residue_classes(term, k, period.get_si()),
                    [&](const Expr& own) { return sum_of_parts(own, k, premises); }));
}

// binomial(k + c, n) is 0 until k + c reaches the whole n.
Expr sum_past_leading_zeros(const Expr& term, const Expr& k, Premises& premises) {
  for (const Expr& factor : factors_of(term)) {
    if (!factor.is_call("binomial") || contains(factor[1], k) || !factor[1].known(kInteger)) continue;
    const Expr c = factor[0] - k;
    if (!c.is_integer() || c.value() < 0) continue;
    premises.need(relation(">=", factor[1], c));
    return sum_of_parts(substitute(term, k, k + factor[1] - c), k, premises);
  }
  no_closed_series();
}

// Of either gamma or factorial, so that they cancel.
Expr with_one_kind_of_gamma(const Expr& e) {
  return rewrite_up(e, [prefers_factorials = has_call(e, "factorial")](const Expr& part) {
    const bool changes = part.is_call("gamma") && part.has_symbols() && terms_of(part[0])[0] == 1 &&
                         (prefers_factorials || part[0].known(kInteger));
    return changes ? call("factorial", {part[0] - 1}) : part;
  });
}

Expr lightest_of(std::initializer_list<Expr> forms) { return std::ranges::min(forms, {}, &Expr::weight); }

Expr product_of_gammas(const Expr& factor, const Expr& k, Premises& premises) {
  Exprs value;
  Exprs leads;
  Exprs degrees;
  Exprs drifts;  // The power of n that the product up to n has left.
  for (const Expr& piece : factors_of(factor)) {
    const auto [base, exponent] = base_and_exponent(piece);
    if (!contains(base, k) && contains(exponent, k)) {
      const bool is_slow = is_rational_function(exponent, k) && degree_of_ratio(exponent, k) == -1;
      const auto [above, below] = numerator_and_denominator(exponent);
      const Expr rate = is_slow ? divide(above * (k + 1), below, k).first : 0;
      value.push_back(pow(base, expand(reflected(closed_series(exponent - rate / (k + 1), k, premises)) +
                                       rate * Expr::constant("euler_gamma"))));
      drifts.push_back(rate * log(base));
      continue;
    }
    if (contains(exponent, k) || !is_rational_function(base, k) ||
        (!exponent.is_integer() && !is_positive_at_each(base, premises)))
      no_closed_series();
    const Factorization all = factorization(base);
    Exprs lead = {all.unit};
    Exprs gammas;
    for (const auto& [polynomial, power] : all.factors) {
      lead.push_back(pow(coefficients(polynomial, k).value_or(Exprs{1}).back(), power));
      for (const Expr& root : contains(polynomial, k) ? radical_roots(polynomial, k, premises.scope()) : Exprs()) {
        gammas.push_back(pow(call("gamma", {-root}), -power));
        degrees.push_back(power * exponent);
        drifts.push_back(-root * power * exponent);
      }
    }
    leads.push_back(pow(mul(lead), exponent));
    value.push_back(pow(mul(gammas), exponent));
  }
  for (const Expr& gap : {mul(leads) - 1, add(degrees), add(drifts)}) {
    if (is_zero(expand(gap), premises.scope()) != Truth::yes) no_closed_series();
  }
  return mul(value);
}

Expr with_waves_written_out(const Expr& e) {
  return rewrite_down(e, [](const Expr& part) -> std::optional<Expr> {
    if (part.is(Kind::call)) return part;
    if (part.is(Kind::pow) && !part[0].has_symbols() && !part[0].known(kReal) && part[1].has_symbols() &&
        part[1].known(kReal))
      return formula("abs(u)^v*(cos(v*arg(u)) + i*sin(v*arg(u)))", part.args());
    const auto sides = part.is_exp() ? real_and_imaginary(part) : std::nullopt;
    return sides ? std::optional(sides->first + imaginary_unit() * sides->second) : std::nullopt;
  });
}

}  // namespace

Expr closed_series(const Expr& term, const Expr& k, Premises& premises) {
  return first_derived({[&](Premises& own) { return sum_of_parts(term, k, own); },
                        [&](Premises& own) { return sum_past_leading_zeros(term, k, own); },
                        [&](Premises& own) { return sum_of_shifted_twins(term, k, own); },
                        [&](Premises& own) { return sum_by_classes(term, k, own); },
                        [&](Premises& own) { return closed_series(add(classes_tending_to(0, term, k, own)), k, own); }},
                       premises);
}

Expr closed_tails(const Exprs& tails, const Expr& k, Premises& premises) {
  const auto apart = [&](Premises& own) {
    return add(mapped(tails, [&](const Expr& term) { return closed_series(term, k, own); }));
  };
  return first_derived({[&](Premises& own) { return sum_by_mirrored_poles(tails, k, own); },
                        [&](Premises&) { return sum_of_neumann_series(tails, k); }, apart},
                       premises);
}

Expr closed_endless_product(const Expr& factor, const Expr& k, Premises& premises) {
  if (const std::optional<Expr> value = product_by_doubling({factor, k, 0, infinity()})) return *value;
  return first_derived(
      {[&](Premises& own) { return product_of_gammas(factor, k, own); },
       [&](Premises& own) { return product_of_gammas(mul(classes_tending_to(1, factor, k, own)), k, own); }},
      premises);
}

Expr readable_total(const Expr& total, bool is_real) {
  Expr value = with_one_kind_of_gamma(reflected(total));
  if (contains(value, imaginary_unit())) {
    const Expr spread = expand(with_waves_written_out(expand(value)));
    const auto sides = contains(spread, imaginary_unit()) ? real_and_imaginary(spread) : std::nullopt;
    const Expr parted = !sides ? spread : expand(sides->first + (is_real ? 0 : imaginary_unit() * sides->second));
    if (is_real || parted.weight() < value.weight()) value = parted;
  }
  if (!value.has_symbols()) value = lightest_of({value, expand(rationalize(value))});
  value = tidy(value);
  return has_call(value, "sinh cosh sin cos") ? lightest_of({value, with_tangents(value), with_tangents(expand(value))})
                                              : value;
}

}  // namespace reckon
