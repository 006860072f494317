#include "math/evidence/regions.h"

#include <cmath>
#include <random>
#include <set>

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kMostHinges = 8;
constexpr size_t kMostRegions = 10;
constexpr int kDraws = 160;

using SignVector = std::vector<int>;

// The symbols come last, so that a condition on them is the first to be given up as needless.
Exprs hinges_of(const Expr& question, const Expr& x, const Expr& answer, const Exprs& symbols) {
  Exprs parts;
  for (const Expr& symbol : symbols) {
    for (const Expr& part : critical_parts(answer, symbol)) parts.push_back(part);
  }
  for (const Expr& power : parts_where(question, [&x](const Expr& e) { return e.is(Kind::pow) && contains(e, x); })) {
    if (!contains(power[1], x)) parts.insert(parts.end(), {power[1], power[1] + 1});
    if (!contains(power[0], x)) parts.insert(parts.end(), {power[0] - 1, power[0] + 1});
    if (contains(power[1], x)) parts.push_back(collect_terms(power[1], {x}).rbegin()->second);
  }
  Exprs hinges;
  for (const Expr& part : parts) {
    if (contains(part, x) || !part.has_symbols() || part.weight() > 60) continue;
    for (const auto& factor : unless_refused([&part] { return factorization(part).factors; })) {
      const Expr& hinge = factor.first;
      const bool signed_already = hinge.known(kNonnegative) || hinge.known(kNonpositive);
      if (hinge.is(Kind::add) && hinge.known(kReal) && !signed_already && hinges.size() < kMostHinges &&
          std::ranges::count(hinges, hinge) == 0)
        hinges.push_back(hinge);
    }
  }
  std::ranges::copy_if(symbols, std::back_inserter(hinges), [](const Expr& s) { return s.known(kReal); });
  return hinges;
}

// The usual samples, then the same stretched to reach past each number in the hinges.
std::vector<Substitution> wide_samples(const Exprs& symbols, const Exprs& hinges, const Scope& scope) {
  std::vector<long> stretches = {1, 1, 1, 3, 7};
  for (const Expr& number : parts_where(
           list(hinges), [](const Expr& e) { return e.is_number() && abs(e.value()) > 3 && abs(e.value()) < 1e9; })) {
    stretches.push_back(std::lround(std::abs(number.value().get_d())) | 1L);
  }
  std::minstd_rand random(7);
  std::vector<Substitution> samples;
  for (const Substitution& usual : sample_values(symbols, symbols.size() == 1 ? kDraws / 3 : kDraws, scope)) {
    Substitution sample = usual;
    for (auto& [symbol, value] : sample) {
      value = value * stretches[random() % stretches.size()] / (!symbol.known(kInteger) && random() % 6 == 0 ? 8 : 1);
    }
    samples.push_back(samples.size() > 2 && is_allowed(sample, scope) ? sample : usual);
  }
  return samples;
}

double size_of(const Substitution& sample) {
  double size = 0;
  for (const auto& entry : sample) size = std::max(size, std::exp2(enclose(entry.second).log_size()));
  return size;
}

Check test_region(std::vector<Substitution> samples, const std::function<Check(const Substitution&)>& test) {
  std::ranges::sort(samples, {}, size_of);
  Check best;
  const size_t last = samples.size() - 1;
  for (const size_t index : std::set{samples.size() / 8, samples.size() / 2, last}) {
    Check check = test(samples[index]);
    // The largest value is the hardest to test, and must not leave the upper half untested.
    if (index == last && best.passed() && !check.passed() && !check.refuted())
      check = test(samples[samples.size() * 3 / 4]);
    if (check.refuted()) return check;
    if (!best.passed()) best = std::move(check);
  }
  return best;
}

Expr sign_condition(const Expr& hinge, int sign) {
  const Exprs symbols = symbols_of(hinge);
  const auto line = symbols.size() == 1 ? slope_and_offset(hinge, symbols[0]) : std::nullopt;
  if (!line) return relation(sign > 0 ? ">" : "<", hinge, 0);
  return relation((sign > 0) == line->first.known(kPositive) ? ">" : "<", symbols[0], -line->second / line->first);
}

// A sample moved onto the zero of a hinge, if that is easily found.
std::optional<Substitution> on_hinge(const Expr& hinge, const Substitution& sample, const Scope& scope) {
  for (const Expr& symbol : symbols_of(hinge)) {
    Substitution moved = sample;
    moved.erase(symbol);
    const Expr rest = substitute(hinge, moved);
    const auto line = slope_and_offset(rest, symbol);
    for (const Expr& value : line ? Exprs{-line->second / line->first} : Exprs{0, 1, pi() / 2, pi()}) {
      moved[symbol] = value;
      if (substitute(rest, symbol, value) == 0 && is_allowed(moved, scope)) return moved;
    }
  }
  return std::nullopt;
}

// Where nothing changes sign, but a formula may still fail: the first whole numbers, and two waves in resonance.
Exprs with_special_values(Exprs hinges, const Expr& question, const Expr& x) {
  Exprs rates;
  for (const Expr& wave : parts_where(question, [](const Expr& e) { return e.is_call("sin") || e.is_call("cos"); })) {
    if (const auto line = slope_and_offset(wave[0], x); line && rates.size() < 3) rates.push_back(line->first);
  }
  Exprs special;
  for (size_t i = 0; i < rates.size(); ++i) {
    for (size_t j = 0; j < i; ++j) special.insert(special.end(), {rates[i] - rates[j], rates[i] + rates[j]});
  }
  for (const Expr& symbol : symbols_except(question, x)) {
    if (symbol.known(kInteger)) special.insert(special.end(), {symbol - 1, symbol - 2});
  }
  for (const Expr& hinge : special) {
    if (hinge.has_symbols() && std::ranges::count(hinges, hinge) + std::ranges::count(hinges, -hinge) == 0)
      hinges.push_back(hinge);
  }
  return hinges;
}

// Regions are open, so their borders get a test of their own: limit(exp(-n*x^2), n, inf) is 0 but for x = 0.
void exclude_bad_borders(Exprs& conditions, const Exprs& hinges, const Substitution& sample, const Scope& scope,
                         const std::function<Check(const Substitution&)>& test) {
  for (const Expr& hinge : hinges) {
    const bool fails = unless_refused([&] {
      const auto border = on_hinge(hinge, sample, scope);
      const auto is_met = [&border](const Expr& c) { return decide(substitute(c, *border)) != false; };
      return border && std::ranges::all_of(conditions, is_met) && test(*border).refuted();
    });
    if (!fails) continue;
    const Expr side = sign_condition(hinge, 1);
    conditions.push_back(relation("!=", side[0], side[1]));
  }
}

// The fewest of the good region's signs that keep out every region not known to be good.
Exprs conditions_for(SignVector good, const std::vector<SignVector>& others, const Exprs& hinges) {
  const auto admits = [&good](const SignVector& region) {
    return std::ranges::equal(good, region, [](int wanted, int sign) { return wanted == 0 || wanted == sign; });
  };
  Exprs conditions;
  for (size_t i = hinges.size(); i-- > 0;) {
    const int sign = std::exchange(good[i], 0);
    if (std::ranges::none_of(others, admits)) continue;
    good[i] = sign;
    conditions.insert(conditions.begin(), sign_condition(hinges[i], sign));
  }
  return conditions;
}

}  // namespace

Check for_regions(const Expr& question, const Expr& x, const Expr& answer, const Scope& scope,
                  const std::function<Check(const Substitution&)>& test) {
  const Exprs symbols = symbols_except(list({question, answer}), x);
  if (symbols.empty()) return test({});
  const Exprs hinges = hinges_of(question, x, answer, symbols);
  std::map<SignVector, std::vector<Substitution>> regions;
  for (const Substitution& sample : wide_samples(symbols, hinges, scope)) {
    SignVector signs;
    for (const Expr& hinge : hinges) {
      const Ball value = enclose(hinge, to_point(sample));
      signs.push_back(value.positive() ? 1 : value.negative() ? -1 : 0);
    }
    if (std::ranges::count(signs, 0) == 0) regions[signs].push_back(sample);
  }
  // Regions with more positive symbols come first: those are the ones that a reader most likely means.
  std::vector<SignVector> order;
  for (const auto& region : regions) order.push_back(region.first);
  std::ranges::sort(order, [](const SignVector& a, const SignVector& b) {
    return SignVector(a.rbegin(), a.rend()) > SignVector(b.rbegin(), b.rend());
  });

  std::optional<std::pair<SignVector, Check>> good;
  std::vector<SignVector> others;
  Check failure = unchecked("no sample values satisfy the assumptions");
  for (size_t i = 0; i < order.size(); ++i) {
    // Past the limit, untested regions count as good only if every tested one was.
    if (i >= kMostRegions && others.empty()) break;
    const Check check = i < kMostRegions ? test_region(regions[order[i]], test) : Check();
    if (check.passed() && !good) good = {order[i], check};
    if (!check.passed()) others.push_back(order[i]);
    if (!failure.refuted() && i < kMostRegions) failure = check;
  }
  if (!good) return failure;
  Exprs conditions = conditions_for(good->first, others, hinges);
  // Where the answer has no value, its reader can see that.
  exclude_bad_borders(conditions, with_special_values(hinges, question, x), regions[good->first].front(), scope,
                      [&](const Substitution& border) {
                        substitute(answer, border);
                        return test(border);
                      });
  return {Agreement::tested, good->second.method + ", for sample values of the parameters", conditions};
}

}  // namespace reckon
