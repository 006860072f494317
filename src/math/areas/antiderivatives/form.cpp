#include "math/areas/antiderivatives/form.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/common/wave_form.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestPolished = 400;   // A longer term takes long to factor, and will not read well in any form.
constexpr long kHighestPowerExpanded = 12;  // A higher one is always shorter as it is.
constexpr size_t kMostTermsGathered = 200;  // The work grows with the square of their count.
// A flat sum reads better than one that is only a little shorter. Both count names and numbers.
constexpr size_t kWeightOfBrackets = 2;
constexpr size_t kLeastSaving = 6;

bool is_positive_quadratic(const Expr& e, const Expr& x) {
  const Exprs c = coefficients(e, x).value_or(Exprs());
  return c.size() == 3 && c[2].known(kPositive) && (4 * c[0] * c[2] - c[1] * c[1]).known(kNonnegative);
}

// Spreads constant factors over sums, and drops the constant term.
Expr without_constant(const Expr& e, const Expr& x) {
  Exprs terms;
  for (const Expr& term : terms_of(e)) {
    if (!contains(term, x)) continue;
    const auto is_sum = [](const Expr& factor) { return factor.is(Kind::add); };
    const auto [coefficient, rest] =
        std::ranges::any_of(term.args(), is_sum) ? split_free_factor(term, x) : std::pair(Expr(1), term);
    if (!rest.is(Kind::add)) {
      terms.push_back(term);
      continue;
    }
    for (const Expr& inner : terms_of(without_constant(rest, x))) terms.push_back(coefficient * inner);
  }
  return add(terms);
}

// atan(tan(u)) and log(exp(u)) are u but for jumps that an antiderivative is better without, and log(1 + tan(u)^2) is
// -2*log(cos(u)). Likewise li(exp(u)) is Ei(u).
Expr without_detour(const Expr& part, const Expr& x) {
  if (part.is_call("atan") && part[0].is_call("tan")) return part[0][0];
  if (part.is_call("log") && part[0].is_exp()) return part[0][1];
  if (part.is_call("li") && part[0].is_exp()) return call("Ei", {part[0][1]});
  const Exprs tangents =
      part.is_call("log") ? parts_where(part, [](const Expr& e) { return e.is_call("tan"); }) : Exprs();
  for (const int power : tangents.size() == 1 ? std::vector{1, -1} : std::vector<int>()) {
    const Expr rest = cancel(part[0] / pow(1 + pow(tangents[0], 2), power));
    if (!contains(rest, x)) return log(rest) - 2 * power * log(cos(tangents[0][0]));
  }
  return part;
}

Expr with_bars(const Expr& e, const Expr& x) {
  if (e.is(Kind::add)) return map_args(e, [&x](const Expr& term) { return with_bars(term, x); });
  if (!has_call(e, "log")) return e;
  const auto [coefficient, rest] = split_free_factor(e, x);
  if (rest.is(Kind::add)) return coefficient * with_bars(rest, x);
  if (!rest.is_call("log") || !rest[0].known(kReal) || rest[0].known(kNonnegative) || !coefficient.known(kReal))
    return e;
  if (rest[0].is(Kind::pow) && rest[0][0] == x && rest[0][1].is_integer())
    return coefficient * rest[0][1] * log(abs(x));
  return is_positive_quadratic(rest[0], x) ? e : coefficient * log(abs(rest[0]));
}

bool is_cheap_to_rearrange(const Expr& e) {
  return e.weight() <= kHeaviestPolished && !any_part(e, [](const Expr& p) {
           return p.is_call("root_of") ||
                  (p.is(Kind::pow) && p[1].is_number() && abs(p[1].value()) > kHighestPowerExpanded);
         });
}

Expr with_like_terms_joined(const Expr& sum, const Expr& x) {
  const auto is_compound_constant = [&x](const Expr& f) { return !f.is_number() && !contains(f, x); };
  const auto has_one = [&](const Expr& term) { return std::ranges::any_of(term.args(), is_compound_constant); };
  if (!sum.is(Kind::add) || std::ranges::none_of(sum.args(), has_one)) return sum;
  Exprs terms;
  for (const auto& [part, coefficient] : collect_terms(sum, {x})) {
    const bool may_shrink = coefficient.is(Kind::add) && is_cheap_to_rearrange(coefficient);
    const Expr other = !may_shrink                 ? coefficient
                       : coefficient.has_symbols() ? factored(coefficient)
                                                   : tidy(coefficient);
    terms.push_back(std::ranges::min({other, coefficient}, {}, printed_size) * part);
  }
  return add(terms);
}

// The sum over its greatest common fraction, which is given too.
std::pair<Expr, Expr> without_content(const Expr& sum) {
  Integer above = 0;
  Integer below = 1;
  for (const Expr& term : terms_of(sum)) {
    const Rational number = split_coefficient(term).first;
    above = gcd(above, number.get_num());
    below = lcm(below, number.get_den());
  }
  if (above == 0) return {1, sum};
  const Expr content = Rational(above, below);
  return {content, sum / content};
}

// So that 1/(n/2 + 1) is 2/(n + 2), and (x/2 - 1/2)*cos(x) is (x - 1)*cos(x)/2.
Expr with_whole_brackets(const Expr& e, const Expr& x) {
  if (e.is(Kind::add)) return map_args(e, [&x](const Expr& term) { return with_whole_brackets(term, x); });
  Exprs factors;
  bool changed = false;
  for (const Expr& factor : factors_of(e)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const bool is_bracket = base.is(Kind::add) && (exponent == 1 || (exponent.is_integer() && !contains(base, x)));
    const auto [content, sum] = is_bracket ? without_content(with_whole_brackets(base, x)) : std::pair(Expr(1), base);
    changed = changed || sum != base;
    factors.insert(factors.end(), {sum == base ? factor : pow(sum, exponent), pow(content, is_bracket ? exponent : 1)});
  }
  return changed ? mul(factors) : e;
}

// Takes out the factor that saves most, and so on inside and outside its bracket.
Expr with_shared_factors_outside(const Expr& sum, const Expr& x) {
  if (!sum.is(Kind::add) || sum.size() > kMostTermsGathered) return sum;
  std::map<Expr, size_t> counts;
  for (const Expr& term : sum.args()) {
    for (const Expr& factor : factors_of(term)) counts[factor] += factor.is_number() ? 0 : 1;
  }
  const auto saving = [&](const std::pair<const Expr, size_t>& entry) {
    const auto& [factor, count] = entry;
    // A table always has an exponential outside that every term has.
    const size_t bonus = count == sum.size() && factor.is_exp() && contains(factor, x) ? kLeastSaving : 0;
    return count < 2 || !factor.has_symbols() ? 0 : (count - 1) * printed_size(factor) + bonus;
  };
  const auto best = std::ranges::max_element(counts, {}, saving);
  if (saving(*best) < kLeastSaving) return sum;
  Exprs inside;
  Exprs outside;
  for (const Expr& term : sum.args()) {
    Exprs factors = factors_of(term);
    (std::erase(factors, best->first) > 0 ? inside : outside).push_back(mul(factors));
  }
  const auto [content, bracket] = without_content(add(inside));
  return mul({content, best->first, with_shared_factors_outside(bracket, x)}) +
         with_shared_factors_outside(add(outside), x);
}

}  // namespace

Expr flattened(const Expr& e, const Expr& x) {
  const Expr collected = with_like_terms_joined(without_constant(e, x), x);
  if (!is_cheap_to_rearrange(collected)) return collected;
  const Expr flat = with_like_terms_joined(without_constant(expand(collected), x), x);
  return printed_size(flat) <= printed_size(collected) + kWeightOfBrackets ? flat : collected;
}

Expr shortest_form(const Expr& e, const Expr& integrand, const Expr& x) {
  // Each half turn of its amplitude would add a complete integral of the third kind, which need not be real.
  const bool keeps_to_strip = has_call(e, "elliptic_pi");
  const auto directly = [&](const Expr& part) {
    const bool stays = !part.is(Kind::call) || contains(integrand, part) || (keeps_to_strip && part.is_call("atan"));
    return stays ? part : without_detour(part, x);
  };
  const Expr direct = with_whole_brackets(has_call(e, "atan log li") ? rewrite_up(e, directly) : e, x);
  const Expr spread = without_constant(direct, x);
  const Expr gathered = with_shared_factors_outside(with_bars(with_like_terms_joined(spread, x), x), x);
  Exprs terms = terms_of(direct);
  std::erase_if(terms, [&x](const Expr& term) { return !contains(term, x); });
  const Expr as_given = with_bars(add(terms), x);
  return printed_size(as_given) + kWeightOfBrackets < printed_size(gathered) ? as_given : gathered;
}

}  // namespace reckon
