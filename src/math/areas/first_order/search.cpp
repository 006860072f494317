#include "math/areas/first_order/search.h"

#include "base/scoped.h"
#include "math/areas/antiderivatives/families.h"
#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/antiderivatives/slope.h"
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/shapes.h"
#include "math/areas/solving/domain.h"
#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

constexpr size_t kMostMissedIntegrals = 3;
constexpr int kDeepestChange = 3;  // Abel's equation may take two changes of variables to become Riccati's.

enum class Role : std::uint8_t {
  classical,  // Decisive, and common.
  decisive,   // If it misses an integral, any other method would.
  quick,
  costly
};
struct ListedMethod {
  FieldMethod* method;
  Role role;
  bool is_swapped = false;
};
constexpr auto kMethods = std::to_array<ListedMethod>({
    {by_bernoulli, Role::classical},
    {by_separation, Role::classical},
    {by_exactness, Role::quick},
    {by_bernoulli, Role::quick, true},
    {by_affine_symmetry, Role::quick},
    {by_factor_of_one_argument, Role::quick},
    {by_constant_invariant, Role::quick},
    {by_constant_invariant, Role::quick, true},
    {by_riccati, Role::decisive},
    {by_riccati, Role::decisive, true},
    {by_factor_of_visible_parts, Role::quick},
    {by_factor_of_visible_parts, Role::quick, true},
    {by_new_unknown, Role::quick},
    {by_new_unknown, Role::costly, true},
    {by_polynomial_factor, Role::costly},
    {by_abel_to_riccati, Role::quick},
    {by_abel_to_riccati, Role::costly, true},
    {by_factor_of_invariant_curves, Role::costly},
    {by_patterned_symmetry, Role::costly},
});

// Each term keeps its derivative. Deeper in a formula, another branch would change more than a constant.
Expr in_plain_functions(const Expr& sum, const Expr& x) {
  return add(mapped(terms_of(sum), [&x](const Expr& term) {
    const auto [weight, part] = split_free_factor(term, x);
    if (part.is(Kind::add)) return weight * in_plain_functions(part, x);
    if (part.is_call("acot")) return -weight * call("atan", part.args());
    // Logarithms are real on both sides of a pole, but with a root of parameters they would only be longer.
    return part.is_among("asinh atanh acoth") && part[0].known(kReal) ? weight * as_logarithms(part) : term;
  }));
}

bool may_be_first_integral(const Expr& f, const SlopeField& field) {
  const Expr rise = derivative(f, field.y);
  return !seems_zero(rise) && !seems_nowhere_zero(field.n * derivative(f, field.x) - field.m * rise);
}

}  // namespace

bool FieldSearch::has_given_up() const { return missed_.size() >= kMostMissedIntegrals; }

std::optional<Expr> FieldSearch::antiderivative(const Expr& f, const Expr& x) const {
  // The check of the whole solution makes that of a family's proposal needless.
  std::optional<Expr> proposal =
      has_call(f, kKinks) ? std::nullopt : within(kBrief, [&] { return family_antiderivative(f, x, scope); });
  if (proposal && !seems_nowhere_zero(derivative(*proposal, x) - f)) return proposal;
  return within(is_classical_ ? kBrief : kGlance,
                [&] { return find_antiderivative(with_remainders_as_floors(f), x, scope); });
}

Expr FieldSearch::integral(const Expr& f, const Expr& x) {
  if (!contains(f, x)) return f * x;
  const Expr key = substitute(split_free_factor(f, x).second, x, Expr::symbol("~x"));
  const std::optional<Expr> found = missed_.contains(key) ? std::nullopt : antiderivative(f, x);
  if (!found) {
    missed_.insert(key);
    fail(Fault::unable, "The solution needs an integral with no closed form in reach.");
  }
  const Expr continuous = made_continuous(*found, f, x, scope);
  return in_plain_functions(has_call(f, "abs sign") ? continuous : without_bars(continuous), x);
}

Expr FieldSearch::exp_of_integral(const Expr& f, const Expr& x) { return exp_of_sum(integral(f, x), {x}); }

std::optional<Expr> FieldSearch::first_integral(const SlopeField& field) {
  if (depth_ == kDeepestChange) return std::nullopt;
  const Scoped deeper(depth_, depth_ + 1);
  for (const ListedMethod& listed : kMethods) {
    if (has_given_up()) break;
    if (listed.role == Role::costly && depth_ > 1) continue;
    const Scoped classical(is_classical_, listed.role == Role::classical && depth_ == 1);
    const size_t missed_before = missed_.size();
    std::optional<Expr> found = within(kThorough, [&] {
      const std::optional<Expr> own = listed.method(listed.is_swapped ? field.swapped() : field, *this);
      return own && may_be_first_integral(*own, field) ? own : std::nullopt;
    });
    if (found) return found;
    if (listed.role <= Role::decisive && missed_.size() > missed_before) break;
  }
  return std::nullopt;
}

}  // namespace reckon::first_order
