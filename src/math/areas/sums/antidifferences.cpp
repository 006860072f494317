// If A(k + 1) - A(k) is the term as a function of a real k, the sum is A(high + 1) - A(low). A pole of A between the
// ends does no harm: move each index a little off the whole numbers, add up, and let them return. So A need only be
// continuous at the two ends, and what it divides by there is a condition.
#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kLongestFractionShift = 60;  // Each step of it leaves a fraction in the formula.
constexpr size_t kMostStepsByParts = 40;    // Each adds a term to a wave's formula.

Expr between_ends(const Expr& antidifference, const Range& sum, Premises& premises) {
  const Expr top = substitute(antidifference, sum.k, sum.high + 1);
  const Expr bottom = substitute(antidifference, sum.k, sum.low);
  premises.need_value(list({antidifference, top, bottom}), sum);
  return top - bottom;
}

// The whole part of the number in the mean of the negated roots, which k + 1 in place of k raises by 1.
Expr place_of_roots(const Expr& polynomial, const Expr& k) {
  const Exprs c = coefficients(polynomial, k).value_or(Exprs());
  const Expr number = terms_of(expand(c.at(c.size() - 2) / c.back() / (std::ssize(c) - 1)))[0];
  return number.is_number() ? Expr(floor_of(number.value())) : 0;
}

// Of (k + a)^-power. The gammas must keep clear of their poles, so before a whole root they run the other way.
Expr antidifference_of_pole(const Expr& a, long power, const Range& sum, Premises& premises) {
  const auto rising = [power](const Expr& u) {
    if (power == 1) return u.known(kInteger) ? call("harmonic", {u - 1}) : call("digamma", {u});
    return pow(-1, power - 1) * call("polygamma", {power - 1, u}) / call("factorial", {power - 1});
  };
  const bool starts_past = premises.imply(relation(">", sum.low + a, 0));
  const bool ends_before =
      !starts_past && (premises.imply(relation("<", sum.high + a, 0)) || (a.has_symbols() && looks_negative(a)));
  const Expr least = ends_before ? -sum.high - a : sum.low + a;
  if (least.has_symbols() && least.known(kReal) && !least.known(kInteger) &&
      !is_never_zero(least + fresh_symbol(kInteger)) && !premises.imply(relation(">", least, 0)))
    premises.need(call("or", {as_bound(relation(">", least, 0)), relation("!=", call("floor", {least}), least)}));
  return ends_before ? pow(-1, power + 1) * rising(1 - sum.k - a) : rising(sum.k + a);
}

// g(k + s) is g(k), and the step of g(k) + ... + g(k + s - 1). So fractions whose poles differ by whole numbers are
// moved onto one of them, where they may cancel.
std::optional<Expr> antidifference_of_fractions(const std::vector<PartialFraction>& fractions, long longest_shift,
                                                const Range& sum, Premises& premises) {
  const Expr& k = sum.k;
  Exprs stepping;
  std::map<std::pair<Expr, long>, Expr> left_over;
  for (const auto& [above, base, power] : fractions) {
    long shift = 0;
    for (const PartialFraction& other : fractions) {
      const long apart = (place_of_roots(base, k) - place_of_roots(other.base, k)).small_integer().value_or(0);
      if (apart > shift && apart <= longest_shift && !contains(cancel(substitute(base, k, k - apart) / other.base), k))
        shift = apart;
    }
    for (long j = 1; j <= shift; ++j) stepping.push_back(substitute(above / pow(base, power), k, k - j));
    const Expr top = coefficients(base, k).value_or(Exprs{1}).back();
    Expr& numerator = left_over[{expand(substitute(base, k, k - shift) / top), power}];
    numerator = cancel(numerator + substitute(above, k, k - shift) / pow(top, power));
  }
  Exprs parts = {tidy(add(stepping))};
  for (const auto& [pole, numerator] : left_over) {
    if (numerator == 0) continue;
    const Expr a = pole.first - k;
    if (contains(a, k)) return std::nullopt;
    parts.push_back(numerator * antidifference_of_pole(a, pole.second, sum, premises));
  }
  return add(parts);
}

// An antidifference of each sequence that has the same recurrence as the core, as a multiple of 1/divisor.
struct Undoing {
  std::function<Expr(const Expr&)> apply;
  Expr divisor;
};

// If W(k + 1) = p*W(k) - q*W(k - 1), then q*W(k - 1) - W(k) has the step (1 - p + q)*W(k).
Undoing undoing_recurrence(const Expr& p, const Expr& q, const Expr& k) {
  return {[q, k](const Expr& w) { return q * substitute(w, k, k - 1) - w; }, tidy(1 - p + q)};
}

std::optional<Undoing> undoing_wave(const Expr& wave, const Expr& growth, const Expr& k) {
  const auto line = slope_and_offset(wave[0], k);
  if (!line) return std::nullopt;
  const Expr& rate = line->first;
  if (wave.is_call("fibonacci")) {
    if (!rate.is_integer() || !line->second.known(kInteger)) return std::nullopt;
    const Expr trace = call("fibonacci", {rate - 1}) + call("fibonacci", {rate + 1});
    return undoing_recurrence(growth * trace, pow(-1, rate) * growth * growth, k);
  }
  if (growth != 1) return undoing_recurrence(2 * growth * cos(rate), growth * growth, k);
  const auto turned = [k, half = rate / 2](const Expr& e) -> std::optional<Expr> {
    if (!e.is_among("sin cos") || !contains(e, k)) return std::nullopt;
    return e.is_call("cos") ? sin(expand(e[0] - half)) / 2 : -cos(expand(e[0] - half)) / 2;
  };
  return Undoing{[turned](const Expr& w) { return rewrite_down(w, turned); }, sin(rate / 2)};
}

Expr difference_of(const Expr& polynomial, const Expr& k) {
  return expand(substitute(polynomial, k, k + 1) - polynomial);
}

// The sum of p*(A(k + 1) - A(k)) is p*A between the ends, less the sum of (p(k + 1) - p(k))*A(k + 1).
std::optional<Expr> sum_of_wave(const SimilarTerms& terms, const Expr& wave, const Expr& growth, Premises& premises) {
  const Expr& k = terms.sum.k;
  const std::optional<Undoing> undoing = undoing_wave(wave, growth, k);
  if (!undoing || is_zero(undoing->divisor, premises.scope()) == Truth::yes) return std::nullopt;
  for (const auto& [factor, power] : factorization(undoing->divisor).factors) {
    if (power > 0) premises.need_nonzero(factor);
  }
  Exprs parts;
  Expr w = terms.core;
  for (Expr p = terms.ratio; p != 0; p = -difference_of(p, k)) {
    if (parts.size() == kMostStepsByParts) return std::nullopt;
    w = expand_deep(undoing->apply(w));
    parts.push_back(p * w / pow(undoing->divisor, std::ssize(parts) + 1));
    w = substitute(w, k, k + 1);
  }
  const Expr total = add(parts);
  const auto at = [&](const Expr& end) {
    return rewrite_up(substitute(total, k, end),
                      [](const Expr& e) { return e.is_among("sin cos") ? call(e.name(), {expand(e[0])}) : e; });
  };
  return at(terms.sum.high + 1) - at(terms.sum.low);
}

std::optional<Expr> sum_of_geometric(const SimilarTerms& terms, const Expr& growth, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  if (is_zero(growth - 1, premises.scope()) == Truth::yes) {
    const std::optional<Expr> total = sum_of_polynomial({terms.ratio, k, low, high});
    return total ? std::optional(substitute(terms.core, k, low) * *total) : std::nullopt;
  }
  if (!growth.has_symbols()) premises.need_nonzero(growth - 1);
  Exprs parts;
  Expr weight = 1 / (growth - 1);
  for (Expr p = terms.ratio; p != 0; p = difference_of(p, k)) {
    parts.push_back(p * weight);
    weight = -weight * growth / (growth - 1);
  }
  return between_ends(factored(add(parts)) * terms.core, terms.sum, premises);
}

// By parts, with the antidifference of the polynomial that k + c + 1 divides once it is shifted.
std::optional<Expr> sum_of_harmonics(const SimilarTerms& terms, Premises& premises) {
  const auto& [term, k, low, high] = terms.sum;
  const Expr c = terms.core[0] - k;
  const Expr j = fresh_symbol(kInteger);
  const auto weight = contains(c, k) ? std::nullopt : sum_of_polynomial({substitute(terms.ratio, k, j), j, -c, k - 1});
  const auto rest =
      weight ? sum_of_polynomial({cancel(substitute(*weight, k, k + 1) / (k + c + 1)), k, low, high}) : std::nullopt;
  return weight && rest ? std::optional(between_ends(*weight * terms.core, terms.sum, premises) - *rest) : std::nullopt;
}

}  // namespace

std::optional<Expr> sum_of_ratio(const Range& sum, Premises& premises) {
  const auto [polynomial, fractions] = partial_fractions(sum.term, sum.k);
  const std::optional<Expr> rest = sum_of_polynomial({polynomial, sum.k, sum.low, sum.high});
  if (!rest) return std::nullopt;
  premises.need_value(polynomial, sum);
  // A range that lies between two poles has an end among the shifted ones.
  for (const long longest_shift : {kLongestFractionShift, 0L}) {
    Premises own = premises.assuming({});
    const auto value = unless_refused([&, &fractions = fractions]() -> std::optional<Expr> {
      const std::optional<Expr> antidifference = antidifference_of_fractions(fractions, longest_shift, sum, own);
      return antidifference ? std::optional(between_ends(*antidifference, sum, own)) : std::nullopt;
    });
    if (!value) continue;
    premises.need_all(own);
    return tidy(*rest + *value);
  }
  return std::nullopt;
}

std::optional<Expr> sum_by_parts(const SimilarTerms& terms, Premises& premises) {
  const Expr& k = terms.sum.k;
  if (!is_polynomial(terms.ratio, k)) return std::nullopt;
  premises.need_value(terms.ratio, terms.sum);
  if (terms.core.is_call("harmonic")) return sum_of_harmonics(terms, premises);
  const Exprs factors = factors_of(terms.core);
  const auto found = std::ranges::find_if(factors, [](const Expr& e) { return e.is_among("sin cos fibonacci"); });
  const Expr wave = found == factors.end() ? 1 : *found;
  const std::optional<Expr> growth =
      has_call(terms.core, "gamma factorial binomial") ? std::nullopt : shift_ratio(terms.core / wave, k);
  if (!growth || contains(*growth, k)) return std::nullopt;
  return wave == 1 ? sum_of_geometric(terms, *growth, premises) : sum_of_wave(terms, wave, *growth, premises);
}

std::optional<Expr> sum_of_powers(const SimilarTerms& terms, Premises& premises) {
  const Expr& k = terms.sum.k;
  const auto [base, exponent] = base_and_exponent(terms.core);
  if (contains(list({terms.ratio, base - k, exponent}), k) ||
      !premises.imply(relation(">", substitute(base, k, terms.sum.low), 0)))
    return std::nullopt;
  premises.need_nonzero(exponent + 1);
  return between_ends(-terms.ratio * call("zeta", {-exponent, base}), terms.sum, premises);
}

}  // namespace reckon
