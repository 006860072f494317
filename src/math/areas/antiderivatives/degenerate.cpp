// A question or its answer changes its kind where a coefficient is 0, so those values are tried. Samples only add
// conditions.
#include "math/areas/antiderivatives/degenerate.h"

#include <set>

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kSamplesOfDegeneracy = 4;  // One with each pattern of signs.
constexpr long kBitsOfDegeneracy = 256;

std::set<Expr> factors_of_coefficients(const Expr& e, const Expr& x) {
  std::set<Expr> found;
  const auto is_compound = [&x](const Expr& p) { return (p.is(Kind::add) || p.is(Kind::mul)) && contains(p, x); };
  for (const Expr& compound : parts_where(e, is_compound)) {
    for (const auto& [part, coefficient] : collect_terms(compound, {x})) {
      for (const Expr& factor : factors_of(coefficient)) found.insert(base_and_exponent(factor).first);
    }
  }
  // Two exponentials merge where their rates agree.
  Exprs rates;
  for (const Expr& power : parts_where(e, &Expr::is_exp)) {
    const auto line = slope_and_offset(power[1], x);
    for (const Expr& other : line ? rates : Exprs()) found.insert(expand(line->first - other));
    if (line) rates.push_back(line->first);
  }
  // The argument of an arctangent may be constant and singular, which only sin^2 + cos^2 = 1 shows.
  for (const Expr& inverse : parts_where(e, [](const Expr& p) { return p.is_among("atan atanh acoth"); })) {
    const Expr& u = inverse[0];
    const auto is_root_of_waves = [&x](const Expr& p) {
      return p.is(Kind::pow) && !p[1].is_integer() && contains(p[0], x) && has_call(p[0], kCircular | kHyperbolic);
    };
    if (std::ranges::none_of(factors_of(u), is_root_of_waves)) continue;
    const auto gap = within(kGlance, [&] {
      const Expr square = in_sines_and_cosines(u * u);
      return std::optional(factored(without_squares_of(inverse.is_call("atan") ? 1 + square : 1 - square, "sin")));
    });
    for (const Expr& factor : factors_of(split_free_factor(gap.value_or(1), x).first))
      found.insert(base_and_exponent(factor).first);
  }
  std::erase_if(found, [](const Expr& factor) { return !factor.has_symbols() || factor.known(kNonzero); });
  return found;
}

// In balls, since substitution would drop a term such as 0/0.
bool loses_value(const Expr& answer, const Expr& question, const Expr& parameter, const Expr& special,
                 const Scope& scope) {
  const auto assumed =
      unless_refused([&] { return std::optional(substitute(list(scope.assumptions), parameter, special)); });
  if (!assumed || decide(call("and", assumed->args())) == false) return false;
  const Precision working(kBitsOfDegeneracy);
  const auto loses_it_at = [&](Substitution sample) {
    sample[parameter] = substitute(special, sample);
    const Point point = to_point(sample);
    return enclose(question, point).finite() && !enclose(answer, point).finite();
  };
  const Exprs others = symbols_except(list({question, answer}), parameter);
  return unless_refused([&] {
    return std::ranges::any_of(sample_values(others, kSamplesOfDegeneracy, scope.with_assumptions(assumed->args())),
                               loses_it_at);
  });
}

// Each half turn of an amplitude adds a complete integral, which is infinite for m = 1. An arcsine makes no half turn.
std::set<Expr> conditions_of_half_turns(const Expr& answer, const Expr& question, const Expr& x) {
  std::set<Expr> conditions;
  for (const Expr& e : parts_where(answer, [](const Expr& p) { return p.is_among("elliptic_f elliptic_pi"); })) {
    const Expr& m = e.args().back();
    const Expr& amplitude = e[e.size() - 2];
    if (!contains(amplitude, x) || has_call(amplitude, "asin") || contains(question, e)) continue;
    if (contains(m, x) || !m.has_symbols() || !is_rational_in_symbols(m)) continue;
    for (const auto& [factor, exponent] : factorization(1 - m).factors) {
      if (exponent > 0 && !factor.known(kNonzero)) conditions.insert(nonzero(factor));
    }
  }
  return conditions;
}

}  // namespace

Exprs conditions_against_degeneracy(const Expr& answer, const Expr& question, const Expr& x, const Scope& scope) {
  Exprs conditions;
  if (symbols_except(question, x).empty() || critical_parts(answer, x).empty()) return conditions;
  for (const Expr& factor : factors_of_coefficients(list({question, answer}), x)) {
    for (const Expr& parameter : symbols_of(factor)) {
      const bool is_shared = contains(answer, parameter) && contains(question, parameter);
      const auto line = is_shared ? slope_and_offset(factor, parameter) : std::nullopt;
      if (!line) continue;
      if (loses_value(answer, question, parameter, -line->second / line->first, scope.assuming(conditions)))
        conditions.push_back(nonzero(factor));
      break;
    }
  }
  for (const Expr& condition : conditions_of_half_turns(answer, question, x)) {
    if (std::ranges::count(conditions, condition) + std::ranges::count(scope.assumptions, condition) == 0)
      conditions.push_back(condition);
  }
  return conditions;
}

}  // namespace reckon
