#include "math/evidence/zero.h"

#include "math/arith/attempt.h"
#include "math/arith/calcium.h"
#include "math/arith/polynomial.h"
#include "math/evidence/agreement.h"
#include "math/evidence/cofactors.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr size_t kSamplesOfZero = 4;        // One with each pattern of signs that the sampler has.
constexpr long kBitsAtSample = 128;         // A function that is not 0 is seldom tiny at all of them.
constexpr long kBitsOfConstant = 1024;      // A constant has only this chance to show itself before Calcium is asked.
constexpr size_t kHeaviestUnrationed = 60;  // Its normal form costs less than an attempt does.
constexpr long kBitsOfSign = 2000;
constexpr long kMostBitsOfSign = 100'000;  // Takes about a second.

bool proved_zero(const Expr& e, const Scope& scope) {
  if (reduces_to_zero(e)) return true;
  if (!e.has_symbols()) return calcium_is_zero(e) == Truth::yes;
  const Substitution shifts = bound_shifts(scope).first;
  if (!shifts.empty() && unless_refused([&] { return reduces_to_zero(substitute(e, shifts)); })) return true;
  return within(kGlance, [&] { return modulo_equations({equation(e, 0), scope.assumptions}); }).has_value();
}

}  // namespace

Truth is_zero(const Expr& e, const Scope& scope) {
  if (e.is_number()) return e == 0 ? Truth::yes : Truth::no;
  if (e.known(kNonzero)) return Truth::no;
  bool has_value = false;
  const std::vector<Substitution> samples = sample_values(symbols_of(e), kSamplesOfZero, scope);
  for (const Substitution& sample : samples) {
    const Precision working(e.has_symbols() ? kBitsAtSample : kBitsOfConstant);
    const Ball value = enclose(e, to_point(sample));
    if (value.finite() && !value.may_be_zero()) return Truth::no;
    has_value = has_value || value.finite();
  }
  // Without a value anywhere, it could be 0/0 in disguise.
  if (!has_value && !e.has_symbols()) return Truth::unknown;
  const Work proof = [&e, &scope] { return proved_zero(e, scope) ? std::optional(Expr(0)) : std::nullopt; };
  if (e.weight() < kHeaviestUnrationed && e.has_symbols() ? proof() : attempt(kBrief, proof)) return Truth::yes;
  const bool differs_far_down =
      !samples.empty() && within(kGlance, [&] { return agree_in_detail(e, 0, samples[0]) == Truth::no; });
  return differs_far_down ? Truth::no : Truth::unknown;
}

std::optional<int> sign_of(const Expr& e, const Scope& scope) {
  const Facts facts = proved_facts(e, scope);
  if ((facts & kPositive) == kPositive) return 1;
  if ((facts & kNegative) == kNegative) return -1;
  if (is_zero(e, scope) == Truth::yes) return 0;
  if (e.has_symbols()) return std::nullopt;
  const Ball value = accurately([&e] { return enclose(e); }, kBitsOfSign, kMostBitsOfSign);
  if (!value.may_be_real() || value.may_be_zero()) return std::nullopt;
  if (!value.is_real() && is_zero(call("im", {e}), scope) != Truth::yes) return std::nullopt;
  return value.positive() ? 1 : -1;
}

Check check_same(const Expr& a, const Expr& b, const std::string& what, const Scope& scope) {
  if (a == b) return exactly(what + " exactly");
  if (!is_scalar(a) || !is_scalar(b)) {
    if (a.kind() != b.kind() || a.name() != b.name() || a.size() != b.size()) return refuted();
    Check weakest = exactly(what + " exactly");
    for (size_t i = 0; i < a.size() && !weakest.refuted(); ++i)
      weakest = weaker(weakest, check_same(a[i], b[i], what, scope));
    return weakest;
  }
  if (is_infinite(a) || is_infinite(b)) return refuted();
  // Subtracting copies each term three times over. It pays for short ones, where whole parts often cancel.
  constexpr size_t kHeaviestSubtracted = 1'000'000;
  if (std::max(a.weight(), b.weight()) > kHeaviestSubtracted && is_rational_in_symbols(a) &&
      is_rational_in_symbols(b) && are_same_ratio(a, b))
    return exactly(what + " exactly");
  const Expr gap = a - b;
  if (is_rational_in_symbols(gap) && scope.assumptions.empty())
    return exactly_if(reduces_to_zero(gap), what + " exactly");
  const Truth zero = is_zero(gap, scope);
  if (zero != Truth::unknown) return exactly_if(zero == Truth::yes, what + " exactly");
  Check check = test_equal(a, b, scope);
  if (check.passed()) check.method = what + "; the two " + check.method;
  return check;
}

}  // namespace reckon
