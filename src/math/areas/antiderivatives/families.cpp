#include "math/areas/antiderivatives/families.h"

#include "base/scoped.h"
#include "math/areas/antiderivatives/form.h"
#include "math/areas/antiderivatives/real_inverses.h"
#include "math/areas/antiderivatives/search.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/common/wave_form.h"
#include "math/integrands/elliptic/methods.h"
#include "math/integrands/powers/methods.h"
#include "math/integrands/rational/methods.h"
#include "math/integrands/transcendental/methods.h"
#include "math/integrands/waves/methods.h"

namespace reckon {
namespace {

constexpr int kDeepestReduction = 48;  // A reduction of a power takes a level for each step.

// What stands between x and the top of an integrand.
struct Ingredients {
  bool bare_variable = false;  // Outside all waves.
  bool roots = false;          // Powers whose exponent is constant and not whole.
  bool waves = false;
  bool others = false;
};

void note_ingredients(const Expr& e, const Expr& x, Ingredients& found) {
  if (!contains(e, x)) return;
  if (e == x) {
    found.bare_variable = true;
  } else if (is_wave_of(e, x)) {
    Ingredients inner;
    note_ingredients(e[0], x, inner);
    (inner.roots || inner.waves || inner.others ? found.others : found.waves) = true;
  } else if (e.is_call("abs") && (slope_and_offset(e[0], x) || is_wave_of(e[0], x))) {
    // As the root of its square is written.
    found.roots = true;
    note_ingredients(e[0], x, found);
  } else if (e.is(Kind::call) || (e.is(Kind::pow) && contains(e[1], x))) {
    found.others = true;
  } else {
    found.roots = found.roots || (e.is(Kind::pow) && !e[1].is_integer());
    for (const Expr& part : e.args()) note_ingredients(part, x, found);
  }
}

// Integrals of the third kind may add up to a logarithm, which the reduction to them does not always see.
std::optional<Expr> by_elliptic_unless_elementary(const Expr& f, const Expr& x, Integrator& integrator) {
  std::optional<Expr> found = by_elliptic_reduction(f, x, integrator);
  if (!found || !has_call(*found, "elliptic_pi")) return found;
  std::optional<Expr> other = within(kGlance, [&] { return by_rationalising(f, x, integrator); });
  return other && printed_size(*other) < printed_size(*found) ? other : found;
}

std::optional<Expr> by_gauss_alone(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<Expr> found = f.is(Kind::add) ? std::nullopt : by_gauss_or_appell(f, x, integrator);
  return found && !has_call(*found, "appell_f1") ? found : std::nullopt;
}

// The real cube root of a line takes each real value once.
std::optional<Expr> by_real_cube_root(const Expr& f, const Expr& x, Integrator& integrator) {
  const Exprs roots = parts_where(f, [&x](const Expr& e) { return e.is_call("cbrt") && contains(e, x); });
  const auto line = roots.size() == 1 && roots[0][0].known(kReal) ? slope_and_offset(roots[0][0], x) : std::nullopt;
  if (!line) return std::nullopt;
  const Expr t = fresh_symbol();
  const Expr g = substitute(f, {{roots[0], t}, {x, (pow(t, 3) - line->second) / line->first}});
  return integrator.substituting(3 * t * t * g / line->first, t, roots[0]);
}

std::vector<FamilyMethod*> methods_of_family(const Expr& f, const Expr& x) {
  Ingredients has;
  note_ingredients(f, x, has);
  if (has.others || (has.waves && has.bare_variable)) return {by_real_cube_root, by_transcendental_family};
  if (has.waves) return {by_elliptic_waves, by_wave_family, by_transcendental_family};
  if (!has.roots) return {by_rational_function, by_gauss_alone};
  return {by_elliptic_unless_elementary, by_simpler_variable, by_lowering_powers, by_rationalising, by_gauss_or_appell};
}

class FamilyIntegrator : public Integrator {
 public:
  using Integrator::Integrator;

  std::optional<Expr> integral(const Expr& f, const Expr& x) override {
    const auto [coefficient, g] = split_free_factor(f, x);
    if (g == 1) return f * x;
    if (depth_ == kDeepestReduction) return std::nullopt;
    const Scoped deeper(depth_, depth_ + 1);
    const auto [known, is_new] = known_.try_emplace(list({g, x}));
    if (is_new) known->second = reduced(g, x);
    return known->second ? std::optional(coefficient * *known->second) : std::nullopt;
  }

 private:
  std::optional<Expr> reduced(const Expr& f, const Expr& x) {
    if (auto found = unless_refused([&] { return from_table(f, x); })) return found;
    for (FamilyMethod* method : methods_of_family(f, x)) {
      if (auto found = unless_refused([&] { return method(f, x, *this); })) return found;
    }
    if (!f.is(Kind::add)) return std::nullopt;
    Exprs terms;
    for (const Expr& term : f.args()) {
      const std::optional<Expr> found = integral(term, x);
      if (!found) return std::nullopt;
      terms.push_back(*found);
    }
    return add(terms);
  }

  int depth_ = 0;
  std::map<Expr, std::optional<Expr>> known_;
};

}  // namespace

std::optional<Expr> family_antiderivative(const Expr& f, const Expr& x, const Scope& scope, Effort effort) {
  return attempt(effort, [&]() -> std::optional<Expr> {
    const std::optional<Expr> found = FamilyIntegrator(scope).integral(f, x);
    return found && !found->has_infinity() ? std::optional(shortest_form(with_real_inverses(*found, f, x), f, x))
                                           : std::nullopt;
  });
}

}  // namespace reckon
