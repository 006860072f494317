// What is left of an equation once a candidate is put in, as a function of the parameters. If it is analytic, one value
// that is not 0 shows that it vanishes on a thin set at most. If it has branches, as abs(y - 5) - y + 5 has, it may
// vanish on a whole region that no sample meets.
#include "math/areas/solving/equation.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/kernel/signs.h"
#include "math/methods/rounding.h"

namespace reckon {
namespace {

constexpr size_t kUsualSamples = 10;
constexpr size_t kSamplesRescaled = 4;  // The first ones, which have each mix of signs.
constexpr std::array kPowersOfTwo = {5, 10, 30, -7, -20};
constexpr long kBitsOfResidue = 512;  // One that is 0 so far is not ruled out.

Truth vanishes_at_sample(const Expr& residue, const Substitution& sample) {
  const Precision working(kBitsOfResidue);
  const Ball value = enclose(residue, to_point(sample));
  // The range of a decimal may hold a pole beside its root.
  if (!value.finite()) return residue.has_symbols() || residue.has_decimals() ? Truth::unknown : Truth::no;
  // A decimal leaves out a part that is below the error of the other, and so the error is a disc and not a box.
  return truth_of(value.may_be_zero() || (residue.has_decimals() && value.middle().log_size() <= value.log_radius()));
}

bool is_analytic_in_symbols(const Expr& e, const Scope& scope) {
  return !any_part(e, [&scope](const Expr& part) {
    // (-1)^n - 1 vanishes at every second n.
    const auto is_discrete = [](const Expr& e) { return e.is(Kind::symbol) && e.known(kInteger); };
    if ((part.is(Kind::pow) || part.is(Kind::call)) &&
        any_part(part.args().empty() ? part : part.args().back(), is_discrete))
      return true;
    if (!part.has_symbols() || (part.is(Kind::pow) && (part[1].is_integer() || !part[0].has_symbols()))) return false;
    if (part.is(Kind::pow) || part.is_call("log")) return (proved_facts(part[0], scope) & kPositive) != kPositive;
    return part.is(Kind::call) && !part.is_among(kCircular | kHyperbolic);
  });
}

}  // namespace

std::vector<Substitution> samples_at_all_scales(const Exprs& symbols, const Scope& scope) {
  std::vector<Substitution> samples = sample_values(symbols, kUsualSamples, scope);
  const size_t rescaled = std::min(samples.size(), kSamplesRescaled);
  for (const int power : kPowersOfTwo) {
    for (size_t i = 0; i < rescaled; ++i) {
      for (const Expr& symbol : symbols) {
        Substitution values = samples[i];
        values[symbol] = values[symbol] * pow(2, power);
        if (is_allowed(values, scope)) samples.push_back(std::move(values));
      }
    }
  }
  return samples;
}

Truth vanishes_at(const Expr& f, const Substitution& values, const Scope& scope) {
  Expr residue;
  try {
    residue = round_constants(substitute(f, values));
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return failure.fault() == Fault::undefined ? Truth::no : Truth::unknown;
  }
  if (residue == 0) return Truth::yes;
  const Exprs symbols = symbols_of(residue);
  for (const Substitution& sample : sample_values(symbols, 1, scope)) {
    const Truth truth = vanishes_at_sample(residue, sample);
    if (truth == Truth::yes || symbols.empty()) return truth;
  }
  Truth outcome = Truth::unknown;
  for (const Substitution& sample : samples_at_all_scales(symbols, scope)) {
    const Truth truth = vanishes_at_sample(residue, sample);
    // An analytic residue that has been seen not to vanish is only too small to see here, as 1 - tanh(a) soon is.
    const bool is_telling =
        outcome != Truth::no || contains(residue, period_count()) || !is_analytic_in_symbols(residue, scope);
    if (truth == Truth::yes && is_telling) return truth;
    if (truth == Truth::no) outcome = truth;
  }
  return outcome;
}

bool fails_in_general(const Expr& f, const Substitution& values, const Scope& scope, Exprs& divisors) {
  const auto residue = unless_refused([&] { return std::optional(substitute(f, values)); });
  if (!residue || !residue->has_symbols() || (proved_facts(*residue, scope) & kNonzero) != 0) return true;
  // A count is not a parameter: each of its values is a solution of its own.
  if (any_part(*residue, [](const Expr& e) { return e.is(Kind::symbol) && e.name().starts_with("~n"); })) return false;
  const auto parts = unless_refused([&] { return std::optional(factorization(*residue)); });
  if (!parts) return false;
  for (const auto& [factor, power] : parts->factors) {
    const bool has_same_zeros = factor.is_call("abs") || (factor.is(Kind::pow) && factor[1].is_number());
    const Expr& core = has_same_zeros ? factor[0] : factor;
    if (power > 0 && !is_analytic_in_symbols(core, scope)) return false;
    if (power > 0) divisors.push_back(core);
  }
  return true;
}

bool fails_somewhere(const Expr& residue, const Scope& scope) {
  return std::ranges::any_of(samples_at_all_scales(symbols_of(residue), scope),
                             [&residue](const Substitution& s) { return vanishes_at_sample(residue, s) == Truth::no; });
}

}  // namespace reckon
