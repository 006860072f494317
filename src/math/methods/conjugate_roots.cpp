#include "math/methods/conjugate_roots.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/signs.h"
#include "math/methods/decide.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

bool is_never_positive(const Expr& e, const Scope& scope) {
  if (!e.known(kReal)) return false;
  if ((proved_facts(e, scope) & kNonpositive) == kNonpositive) return true;
  return !scope.assumptions.empty() && follows(relation("<=", e, 0), scope) == Truth::yes;
}

// The roots of a product are taken together, so that sqrt(z - 1)*sqrt(z + 1) becomes i*sqrt(1 - z^2).
Expr with_i_shown(const Expr& root, const Scope& scope) {
  return rewrite_down(root, [&scope](const Expr& e) -> std::optional<Expr> {
    Exprs radicands;
    Exprs others;
    for (const Expr& factor : factors_of(e)) {
      const bool is_radical = factor.is(Kind::pow) && factor[1] == rational(1, 2) && factor.has_symbols() &&
                              factor[0].known(kReal) && (factor[0].is(Kind::add) || !factor[0].known(kPositive));
      is_radical ? radicands.push_back(factor[0]) : others.push_back(factor);
    }
    if (radicands.empty() || !is_never_positive(mul(radicands), scope)) return std::nullopt;
    return mul(others) * imaginary_unit() * sqrt(expand(-mul(radicands)));
  });
}

}  // namespace

std::vector<Root> roots_showing_i(const Expr& polynomial, const Expr& x, const Scope& scope) {
  std::vector<Root> roots = polynomial_roots(polynomial, x, scope);
  for (Root& root : roots) root.value = with_i_shown(root.value, scope);
  return roots;
}

std::optional<std::pair<Expr, Expr>> parts_of_root(const Expr& root) {
  if (has_call(root, "root_of")) return std::nullopt;
  if (auto parts = real_and_imaginary(root)) return parts;
  const std::pair parts(real_form(root), real_form(expand(-imaginary_unit() * root)));
  const bool is_split =
      contains(root, imaginary_unit()) && !contains(list({parts.first, parts.second}), imaginary_unit());
  return is_split ? std::optional(parts) : std::nullopt;
}

Expr by_waves(const Expr& e) {
  constexpr size_t kHeaviestRegrouped = 1000;  // A longer one is not read anyway.
  const Exprs waves = parts_where(e, [](const Expr& part) { return part.is_among("sin cos"); });
  const Exprs roots = parts_where(list(waves), [](const Expr& part) {
    return part.is(Kind::pow) && part[1] == rational(1, 2) && part[0].is(Kind::add) && part.has_symbols();
  });
  if (roots.size() != 1 || e.weight() > kHeaviestRegrouped) return e;
  std::map<Expr, Expr> amplitudes;
  for (const Expr& term : terms_of(expand(e))) {
    Exprs moving = factors_of(term);
    std::erase_if(moving, [](const Expr& factor) { return !factor.is_exp() && !factor.is_among("sin cos"); });
    amplitudes[mul(moving)] = amplitudes[mul(moving)] + term / mul(moving);
  }
  Exprs terms;
  for (const auto& [wave, amplitude] : amplitudes) {
    const Expr over_root = factored(cancel(amplitude / roots[0]) * roots[0][0]) / roots[0];
    terms.push_back(std::ranges::min({factored(amplitude), over_root}, {}, &Expr::weight) * wave);
  }
  return std::ranges::min({e, add(terms)}, {}, &Expr::weight);
}

}  // namespace reckon
