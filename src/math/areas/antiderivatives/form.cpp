#include "math/areas/antiderivatives/form.h"

#include "math/areas/antiderivatives/brackets.h"
#include "math/areas/antiderivatives/real_inverses.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/integrands/common/brevity.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestPolished = 400;   // A longer term takes long to factor, and will not read well in any form.
constexpr long kHighestPowerExpanded = 12;  // A higher one is always shorter as it is.
// A flat sum reads better than one that is only a little shorter. It counts names and numbers.
constexpr size_t kWeightOfBrackets = 2;

// In x, or in a power of x.
bool is_positive_quadratic(const Expr& e, const Expr& x) {
  const Exprs all = coefficients(e, x).value_or(Exprs());
  if (all.size() < 3 || all.size() % 2 == 0) return false;
  const Expr& middle = all[all.size() / 2];
  if (std::ssize(all) - std::ranges::count(all, Expr(0)) > (middle == 0 ? 2 : 3)) return false;
  return all[0] != 0 &&
         (all.back().known(kPositive) || (all.back().known(kNonnegative) && all[0].known(kNonnegative))) &&
         expand(4 * all[0] * all.back() - middle * middle).known(kNonnegative);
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
  for (const Expr& factor : part.is_call("log") ? factors_of(part[0]) : Exprs()) {
    if (factor.is_call("sign") && part[0] == factor * factor[0]) return log(abs(factor[0]));
  }
  if (part.is_call("li") && part[0].is_exp()) return call("Ei", {part[0][1]});
  const Exprs tangents =
      part.is_call("log") ? parts_where(part, [](const Expr& e) { return e.is_call("tan"); }) : Exprs();
  for (const int power : tangents.size() == 1 ? std::vector{1, -1} : std::vector<int>()) {
    const Expr rest = cancel(part[0] / pow(1 + pow(tangents[0], 2), power));
    if (!contains(rest, x)) return log(rest) - 2 * power * log(cos(tangents[0][0]));
  }
  return part;
}

// A term that is a constant times sin(u)/(1 + cos(u)), or one of its kin, as a tangent of u/2.
Expr with_half_angle(const Expr& term, const Expr& x) {
  if (!term.is(Kind::mul) || !has_call(term, "cos cosh")) return term;
  const auto [coefficient, rest] = split_free_factor(term, x);
  for (const Expr& factor : rest.is(Kind::mul) && rest.size() == 2 ? rest.args() : Exprs()) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!base.is(Kind::add) || base.size() != 2 || abs(exponent) != 1) continue;
    const Expr& one = base[base[0].is_number() ? 0 : 1];
    if (one != 1 && one != -1) continue;
    const auto [side, cosine] = split_coefficient(one * base - 1);
    if (!cosine.is_among("cos cosh") || abs(side) != 1) continue;
    const std::string kind = cosine.is_call("cosh") ? "h" : "";
    if (rest / factor != call((exponent == 1 ? "csc" : "sin") + kind, {cosine[0]})) continue;
    const int sign = side < 0 && !kind.empty() ? -1 : 1;
    return mul({coefficient, one, sign, call(((side > 0) == (exponent == 1) ? "cot" : "tan") + kind, {cosine[0] / 2})});
  }
  return term;
}

// So that cos(u)*csc(u) is cot(u).
Expr with_fewer_waves(const Expr& term) {
  if (!term.is(Kind::mul)) return term;
  Exprs waves = term.args();
  std::erase_if(waves, [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return !base.is_among(kCircular | kHyperbolic) || !exponent.is_integer();
  });
  if (waves.size() < 2) return term;
  const Expr joined = with_tangents(in_sines_and_cosines(mul(waves)));
  return printed_size(joined) < printed_size(mul(waves)) ? term / mul(waves) * joined : term;
}

Expr with_bars(const Expr& e, const Expr& x) {
  if (e.is(Kind::add)) return map_args(e, [&x](const Expr& term) { return with_bars(term, x); });
  if (!has_call(e, "log")) return e;
  const auto [coefficient, rest] = split_free_factor(e, x);
  if (rest.is(Kind::add)) return coefficient * with_bars(rest, x);
  for (const Expr& factor : rest.is(Kind::mul) && !has_call(rest, "polylog") ? rest.args() : Exprs()) {
    const Expr barred = factor.is_call("log") ? with_bars(factor, x) : factor;
    if (barred != factor && is_piecewise_constant(rest / factor, x)) return e / factor * barred;
  }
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
    terms.push_back(shortest_of({other, coefficient}) * part);
  }
  return add(terms);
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
  const Expr direct = with_whole_brackets(has_call(e, "atan log li") ? rewrite_up(e, directly) : e, integrand, x);
  const Expr spread = add(mapped(terms_of(without_constant(direct, x)),
                                 [&x](const Expr& term) { return with_half_angle(with_fewer_waves(term), x); }));
  const Expr gathered = with_whole_brackets(
      with_shared_factors_outside(with_bars(with_like_terms_joined(spread, x), x), x), integrand, x);
  Exprs terms = terms_of(direct);
  std::erase_if(terms, [&x](const Expr& term) { return !contains(term, x); });
  const Expr as_given = with_bars(add(terms), x);
  const bool is_best_as_given = printed_size(as_given) + kWeightOfBrackets < printed_size(gathered);
  return without_negative_brackets(is_best_as_given ? as_given : gathered, integrand);
}

}  // namespace reckon
