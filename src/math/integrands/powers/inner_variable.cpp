// A linear term and c/x can be solved for x. Another monomial M of degree n cannot, but x^m*dx is K*M^(s - 1)*dM/n with
// s = (m + 1)/n, where the derivative of K = x^(m + 1)/M^s is 0.
#include "math/integrands/powers/inner_variable.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/atom_ring.h"

namespace reckon {
namespace {

bool is_linear_term(const Expr& e, const Expr& x) {
  return std::ranges::all_of(
      terms_of(e), [&x](const Expr& term) { return !contains(term, x) || split_free_factor(term, x).second == x; });
}

void note_inner_terms(const Expr& e, const Expr& x, bool is_in_sum, Exprs& found) {
  if (e == x || !contains(e, x)) return;
  const Expr base = base_and_exponent(e).first;
  const bool is_power_of_term = e.is(Kind::pow) && base != x && (is_linear_term(base, x) || monomial_degree(base, x));
  if (is_in_sum && (is_power_of_term || (e.is_call("abs") && e[0] == x))) {
    if (std::ranges::count(found, base) == 0) found.push_back(base);
    return;
  }
  for (const Expr& part : e.args()) note_inner_terms(part, x, is_in_sum || e.is(Kind::add), found);
}

bool has_root_of(const Expr& f, const Expr& base) {
  return any_part(f, [&base](const Expr& e) { return e.is(Kind::pow) && e[0] == base && !e[1].is_integer(); });
}

// Whether x stands under some root by itself, and not only in the term.
bool strays_under_root(const Expr& f, const Expr& term, const Expr& x) {
  return any_part(substitute(f, term, fresh_symbol()), [&x](const Expr& e) {
    return e.is(Kind::pow) && !e[1].is_integer() && contains(e[0], x) && !is_linear_term(e[0], x);
  });
}

std::optional<Expr> in_inner_monomial(const Expr& f, const Expr& monomial, const Expr& x, Integrator& integrator) {
  const Expr t = fresh_symbol();
  const Expr n = *monomial_degree(monomial, x);
  if (const auto [c, power] = split_free_factor(monomial, x); power == 1 / x)
    return integrator.substituting(substitute(f, {{monomial, t}, {x, c / t}}) * -c / pow(t, 2), t, monomial);
  Exprs outer = {x};
  Exprs inner;
  for (const Expr& factor : factors_of(f)) (monomial_degree(factor, x) ? outer : inner).push_back(factor);
  const Expr g = substitute(mul(inner), monomial, t);
  if (contains(g, x) || n == 0) return std::nullopt;
  const Expr s = factored(*monomial_degree(mul(outer), x) / n);
  const std::optional<Expr> found = integrator.substituting(pow(t, s - 1) * g, t, monomial);
  if (!found) return std::nullopt;
  return times_piecewise_constant(mul(outer) * pow(monomial, -s) / n, *found, x);
}

}  // namespace

std::optional<Expr> in_linear_variable(const Expr& f, const Expr& line, const Expr& x, const IntegralInT& integral) {
  const auto parts = slope_and_offset(line, x);
  if (!parts) return std::nullopt;
  const Expr t = fresh_symbol();
  const Expr old_variable = (t - parts->second) / parts->first;
  Substitution back = {{t, line}};
  const Expr g = rewrite_down(f, [&](const Expr& part) -> std::optional<Expr> {
    if (part == line) return t;
    if (part == x) return old_variable;
    if (!part.is(Kind::add) || !contains(part, x) || !is_polynomial(part, x)) return std::nullopt;
    const Exprs moved = *coefficients(substitute(part, {{line, t}, {x, old_variable}}), t);
    const Expr sum = from_coefficients(mapped(moved, factored), t);
    if (contains(sum, t)) back.emplace(sum, part);
    return sum;
  });
  const std::optional<Expr> found = integral(g, t);
  if (!found) return std::nullopt;
  return times_piecewise_constant(1 / parts->first, substitute(*found, back), x);
}

std::optional<Expr> by_inner_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  Exprs terms;
  note_inner_terms(f, x, false, terms);
  if (terms.size() != 1) return std::nullopt;
  const Expr& term = terms[0];
  if (!is_linear_term(term, x)) return in_inner_monomial(f, term, x, integrator);
  if (!has_root_of(f, term) && strays_under_root(f, term, x)) return std::nullopt;
  return in_linear_variable(f, term, x, in_any_family(integrator));
}

}  // namespace reckon
