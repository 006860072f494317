// What is left of an equation once a value is put in, at samples of its parameters. It serves second routes only.
#include "math/areas/solving/equation.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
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

bool seems_to_vanish_at(const Expr& f, const Substitution& values, const Scope& scope) {
  const auto residue = unless_refused([&] { return std::optional(round_constants(substitute(f, values))); });
  if (!residue || residue == 0) return residue.has_value();
  std::set<Truth> seen;
  for (const Substitution& sample : sample_values(symbols_of(*residue), kUsualSamples, scope))
    seen.insert(vanishes_at_sample(*residue, sample));
  return seen.contains(Truth::yes) && !seen.contains(Truth::no);
}

}  // namespace reckon
