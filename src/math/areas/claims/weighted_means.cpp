// Rids a cyclic sum of its roots. For terms t whose k-th powers have none, and any positive w, the means give
//
//     ((k + 1)*w - w^(k + 1)/t^k)/k  <=  t  <=  ((k - 1)*w + t^k/w^(k - 1))/k,
//
// with equality at w = t. If the w add up to the bound S on the sum of the t, these are Hoelder's inequalities, or
// Cauchy's. So w is S*u/(the sum of the u), and u is sought among a few factors of t, times or over a linear form.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include "math/areas/claims/classical_steps.h"
#include "math/kernel/sign_problem.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

using Reals = std::vector<long double>;

constexpr long kHighestIndexForMeans = 6;
constexpr size_t kSamplesForWeights = 400;
constexpr double kMostLinearForms = 1400;  // Coefficients up to 10 for three symbols, and up to 5 for four.
constexpr int kMostWeightsTried = 3;       // Each costs a search, and the samples seldom mislead.
constexpr long double kRoundingOfSample = 1e-15L;
constexpr long double kFarthestScale = 60;  // As a logarithm, for a point that is scaled to meet an equation.
constexpr int kHalvingsOfScale = 72;        // Down to the last bit of a long double.
constexpr long kSamplesInAStep = 4;
constexpr long kRoughNodesInAStep = 20;

// Not a number for what is not algebraic.
long double rough_value(const Expr& e, const Exprs& symbols, const Reals& point) {
  if (e.is_number()) return static_cast<long double>(e.value().get_num().get_d()) / e.value().get_den().get_d();
  if (e.is(Kind::symbol)) return point[std::ranges::find(symbols, e) - symbols.begin()];
  if (e.is(Kind::pow)) return std::pow(rough_value(e[0], symbols, point), rough_value(e[1], symbols, point));
  if (!e.is(Kind::add) && !e.is(Kind::mul)) return NAN;
  long double value = e.is(Kind::add) ? 0 : 1;
  for (const Expr& part : e.args())
    value = e.is(Kind::add) ? value + rough_value(part, symbols, point) : value * rough_value(part, symbols, point);
  return value;
}

// Moves the point along its ray to where the gap changes sign, if it does.
bool scale_to_zero(const Expr& gap, const Exprs& symbols, Reals& point) {
  spend_steps(kHalvingsOfScale * static_cast<long>(gap.weight()) / kRoughNodesInAStep);
  const Reals start = point;
  const auto is_positive_at = [&](long double scale) {
    std::ranges::transform(start, point.begin(), [factor = std::exp(scale)](long double x) { return x * factor; });
    return rough_value(gap, symbols, point) > 0;
  };
  const bool at_start = is_positive_at(-kFarthestScale);
  if (at_start == is_positive_at(kFarthestScale)) return false;
  long double low = -kFarthestScale;
  long double step = kFarthestScale;
  for (int i = 0; i < kHalvingsOfScale; ++i, step /= 2) low += is_positive_at(low + step) == at_start ? step : 0;
  return true;
}

// Positive points that meet the hypotheses: near the diagonal, far from it, and with two coordinates close.
std::vector<Reals> rough_samples(const Goal& goal, const Exprs& symbols) {
  Exprs known;
  std::ranges::copy_if(goal.hypotheses, std::back_inserter(known), [&symbols](const Expr& e) {
    return is_real_relation(e) && !e.is_call("!=") && symbols_of(list({e, list(symbols)})) == symbols;
  });
  const auto level = std::ranges::find_if(known, [](const Expr& e) { return e.is_call("="); });
  const Expr gap = level == known.end() ? 0 : (*level)[0] - (*level)[1];
  constexpr std::array kSpreads = {1.0L, 3.0L, 0.1L, 8.0L, 2.0L};
  std::minstd_rand random(1);
  std::vector<Reals> samples;
  for (size_t n = 0; n < kSamplesForWeights; ++n) {
    Reals point(symbols.size());
    for (long double& x : point)
      x = std::exp(kSpreads[n % kSpreads.size()] * (2.0L * random() / std::minstd_rand::max() - 1));
    if (n % 3 == 2) point[1] = point[0];
    const auto is_met = [&](const Expr& e) {
      return e.is_call("=") ||
             (rough_value(e[0], symbols, point) < rough_value(e[1], symbols, point)) == e.is_among("< <=");
    };
    if ((gap == 0 || scale_to_zero(gap, symbols, point)) && std::ranges::all_of(known, is_met))
      samples.push_back(point);
  }
  return samples;
}

// The statement is that side*(the sum of the terms - bound) is not negative. Each term is the one before, turned.
struct CyclicSum {
  Exprs symbols;
  Exprs terms;
  Expr bound;
  int side;
  long index;

  Exprs turns_of(const Expr& e) const {
    Substitution next;
    for (size_t i = 0; i < symbols.size(); ++i) next[symbols[i]] = symbols[(i + 1) % symbols.size()];
    Exprs turns = {e};
    while (turns.size() < symbols.size()) turns.push_back(substitute(turns.back(), next));
    return turns;
  }
};

std::optional<CyclicSum> as_cyclic_sum(const Expr& gap) {
  const Exprs all = terms_of(gap);
  for (const Expr& term : all) {
    CyclicSum sum{symbols_of(gap), {}, 0, looks_negative(term) ? -1 : 1, 1};
    for (const Expr& factor : factors_of(term)) {
      const Expr exponent = base_and_exponent(factor).second;
      if (exponent.is_number() && exponent.value().get_den() <= kHighestIndexForMeans)
        sum.index = std::lcm(sum.index, exponent.value().get_den().get_si());
    }
    sum.terms = sum.turns_of(sum.side * term);
    sum.bound = add(sum.terms) - sum.side * gap;
    const auto is_present = [&](const Expr& t) { return std::ranges::count(all, sum.side * t) > 0; };
    if (sum.index > 1 && sum.terms[0] != sum.terms[1] && std::ranges::all_of(sum.terms, is_present)) return sum;
  }
  return std::nullopt;
}

// Those that cancel some of the term's denominators in Hoelder's sum.
Exprs factors_for_weights(const Expr& term, long index) {
  Exprs outside;
  Exprs above;
  Exprs below;
  for (const Expr& factor : factors_of(term)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!base.has_symbols()) continue;
    if (exponent.is_integer()) outside.push_back(factor);
    (exponent.known(kPositive) ? above : below).push_back(pow(base, exponent.known(kPositive) ? 1 : -1));
  }
  Exprs factors;
  for (const Expr& each : {mul(outside), mul(above), Expr(1), mul(below), mul(above) * mul(below), pow(term, index)}) {
    if (std::ranges::count(factors, each) == 0) factors.push_back(each);
  }
  return factors;
}

// Their coefficients, the smallest first. The empty one stands for 1.
std::vector<std::vector<long>> linear_forms(size_t count) {
  const auto reach = static_cast<long>(std::pow(kMostLinearForms, 1.0 / static_cast<double>(count)));
  std::vector<std::vector<long>> forms = {{}};
  for (std::vector<long> form(count); reach > 1;) {
    size_t i = 0;
    while (i < count && ++form[i] == reach) form[i++] = 0;
    if (i == count) break;
    if (std::accumulate(form.begin(), form.end(), 0L, std::gcd<long, long>) == 1) forms.push_back(form);
  }
  std::ranges::stable_sort(forms, {}, [](const auto& form) { return std::accumulate(form.begin(), form.end(), 0L); });
  return forms;
}

class WeightSieve {
 public:
  WeightSieve(const CyclicSum& sum, std::vector<Reals> samples) : sum_(sum), samples_(std::move(samples)) {}

  // At each sample, the values of these.
  std::vector<Reals> values_of(const Exprs& terms) const {
    spend_steps(static_cast<long>(samples_.size() * list(terms).weight()) / kRoughNodesInAStep);
    std::vector<Reals> values;
    for (const Reals& point : samples_) {
      Reals& row = values.emplace_back();
      for (const Expr& term : terms) row.push_back(rough_value(term, sum_.symbols, point));
    }
    return values;
  }

  bool passes(const std::vector<Reals>& factors, const std::vector<long>& form, int exponent) const {
    const size_t count = sum_.terms.size();
    const long power = -sum_.side * sum_.index;
    Reals u(count);
    for (size_t n = 0; n < samples_.size(); ++n) {
      if (n % kSamplesInAStep == 0) spend_steps(kSamplesInAStep);
      for (size_t i = 0; i < count; ++i) {
        long double line = form.empty() ? 1 : 0;
        for (size_t j = 0; j < form.size(); ++j) line += form[j] * samples_[n][(i + j) % count];
        u[i] = exponent > 0 ? factors[n][i] * line : factors[n][i] / line;
      }
      // Both of Hoelder's inequalities say that the mean of (t/w)^power, weighted by w, is at most 1.
      const long double total = std::accumulate(u.begin(), u.end(), 0.0L);
      long double mean = 0;
      for (size_t i = 0; i < count; ++i)
        mean += u[i] / total * std::pow(terms_[n][i] * total / (bounds_[n][0] * u[i]), power);
      if (!(mean <= 1 + kRoundingOfSample)) return false;
    }
    return !samples_.empty();
  }

 private:
  const CyclicSum& sum_;
  std::vector<Reals> samples_;
  std::vector<Reals> terms_ = values_of(sum_.terms);
  std::vector<Reals> bounds_ = values_of({sum_.bound});
};

// The parts of the gap: what is left, which makes a strict inequality so, and what each bound gives away.
Exprs parts_with_weights(const CyclicSum& sum, const Expr& first) {
  const Exprs u = sum.turns_of(first);
  const long power = -sum.side * sum.index;
  Exprs parts;
  for (size_t i = 0; i < u.size(); ++i) {
    const Expr w = sum.bound * u[i] / add(u);
    const Expr tangent = ((power - 1) * w + pow(sum.terms[i], power) * pow(w, 1 - power)) / power;
    parts.push_back(sum.side * (sum.terms[i] - tangent));
  }
  parts.insert(parts.begin(), sum.side * (add(sum.terms) - sum.bound) - add(parts));
  return parts;
}

}  // namespace

std::optional<Proof> from_weighted_means(const Goal& goal, const Tactic& deeper) {
  const Expr gap = excess_of(goal.statement);
  const Exprs symbols = symbols_of(gap);
  if (symbols.size() < 2 || !std::ranges::all_of(symbols, [](const Expr& x) { return x.known(kPositive); }))
    return std::nullopt;
  const std::optional<CyclicSum> sum = as_cyclic_sum(gap);
  if (!sum) return std::nullopt;
  const WeightSieve sieve(*sum, rough_samples(goal, symbols));
  const Exprs factors = factors_for_weights(sum->terms[0], sum->index);
  std::vector<std::vector<Reals>> values;
  for (const Expr& factor : factors) values.push_back(sieve.values_of(sum->turns_of(factor)));
  int tried = 0;
  for (const int exponent : {1, -1}) {
    for (const std::vector<long>& form : linear_forms(symbols.size())) {
      for (size_t k = 0; k < factors.size() && tried < kMostWeightsTried; ++k) {
        if (!sieve.passes(values[k], form, exponent)) continue;
        Expr line = form.empty() ? 1 : 0;
        for (size_t j = 0; j < form.size(); ++j) line = line + form[j] * symbols[j];
        ++tried;
        if (auto proof =
                by_rule("signed terms", parts_with_weights(*sum, factors[k] * pow(line, exponent)), goal, deeper))
          return proof;
      }
    }
  }
  return std::nullopt;
}

}  // namespace reckon
