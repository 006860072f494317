// Other forms of the same integrand, whole or term by term.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/term/formula.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

constexpr size_t kMostTerms = 40;

// Multiplies above and below by the conjugate, for each square root in the denominator.
Expr with_rational_denominator(const Expr& f, const Expr& x) {
  Expr result = f;
  for (const Expr& factor : factors_of(f)) {
    auto [below, exponent] = base_and_exponent(factor);
    if (!exponent.is_integer() || exponent.value() > 0 || !below.is(Kind::add)) continue;
    Expr above = 1;
    below = expand(below);
    for (int round = 0; round < 2 && !radicals_of(below, x).empty(); ++round) {
      const Expr base = radicals_of(below, x).back()[0];
      const Expr conjugate = rewrite_down(below, [&base](const Expr& e) {
        return e.is(Kind::pow) && e[0] == base && e[1].is_number() && e[1].value().get_den() == 2 ? std::optional(-e)
                                                                                                  : std::nullopt;
      });
      above = above * conjugate;
      below = expand(below * conjugate);
    }
    if (below != 0) result = result / factor * pow(factored(below) / above, exponent);
  }
  return result;
}

// The rational factor of each term, in partial fractions.
Expr with_partial_fractions(const Expr& f, const Expr& x) {
  Exprs rational;
  Exprs others;
  for (const Expr& factor : factors_of(f)) (is_rational_function(factor, x) ? rational : others).push_back(factor);
  const auto [whole, fractions] = partial_fractions(mul(rational), x);
  Exprs terms = terms_of(whole);
  for (const PartialFraction& part : fractions) terms.push_back(part.above / pow(part.base, part.power));
  return add(mapped(terms, [&others](const Expr& term) { return term * mul(others); }));
}

// Terms that fail alone may still succeed together.
std::optional<Expr> term_by_term(const Expr& sum, const Expr& x, Search& search) {
  Exprs done;
  Exprs left;
  for (const auto& [part, coefficient] : collect_terms(sum, {x})) {
    const auto found = search.integral(part, x);
    (found ? done : left).push_back(coefficient * found.value_or(part));
    if (left.size() > 3) return std::nullopt;
  }
  const auto rest = left.empty()                       ? Expr(0)
                    : left.size() > 1 && !done.empty() ? search.integral(add(left), x)
                                                       : std::nullopt;
  return rest ? std::optional(add(done) + *rest) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_rewriting(const Expr& f, const Expr& x, Search& search) {
  const std::vector<std::function<Expr()>> rewrites = {
      [&] { return f.is(Kind::add) ? f : expand(f); },
      [&] { return expand(with_base_e(f, x)); },
      [&] { return expand(with_rational_denominator(f, x)); },
      [&] { return with_partial_fractions(f, x); },
      [&] { return expand(in_exponentials(f, kHyperbolic)); },
      [&] { return products_to_sums(in_sines_and_cosines(f)); },
      [&] { return expand(without_squares_of(expand_angles(f), "sin")); },
      [&] { return expand(expand_logarithms(cancel_everywhere(f))); },
  };
  Exprs tried;
  for (const auto& rewrite : rewrites) {
    const auto form = unless_refused([&rewrite] { return std::optional(rewrite()); });
    if (!form || (*form == f && !f.is(Kind::add)) || form->size() > kMostTerms || std::ranges::count(tried, *form) > 0)
      continue;
    tried.push_back(*form);
    if (auto found = search.offer(f, x, term_by_term(*form, x, search))) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
