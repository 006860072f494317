// Linear recurrences. With constant coefficients, the powers of the characteristic roots are a basis, and a polynomial
// times a power has a solution of the same kind. Any of the first order is a product times a sum.
#include "math/areas/function_equations/differential.h"
#include "math/areas/sums/finite_totals.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

// The size and the angle of a root that is not real, up to its conjugate.
std::pair<Expr, Expr> polar_form(const Expr& root, const Expr& across, const Expr& height) {
  if (!root.has_symbols()) return {abs(root), call("arg", {root})};
  if (across == 0) return {height, pi() / 2};
  const Expr size = sqrt(tidy(expand(across * across + height * height)));
  return {size, call("acos", {tidy(across / size)})};
}

Exprs power_basis(const std::vector<Root>& roots, const Expr& n, bool has_conjugates) {
  Exprs basis;
  for (const Root& root : roots) {
    const auto [across, height] =
        (has_conjugates ? parts_of_root(root.value) : std::nullopt).value_or(std::pair(root.value, 0));
    if (height.has_symbols() ? looks_negative(height) : height.known(kNegative)) continue;
    const auto [size, angle] = height == 0 ? std::pair(root.value, Expr(0)) : polar_form(root.value, across, height);
    for (long j = 0; j < root.multiplicity; ++j) {
      const Expr growth = pow(n, j) * pow(size, n);
      if (height == 0) basis.push_back(growth);
      if (height != 0) basis.insert(basis.end(), {growth * cos(n * angle), growth * sin(n * angle)});
    }
  }
  return basis;
}

// For each polynomial times base^n in the forcing, another such with undetermined coefficients.
std::optional<Expr> particular_solution(const LinearEquation& linear, const std::vector<Root>& roots, const Expr& n,
                                        const Scope& scope) {
  std::map<Expr, Exprs> by_base;
  for (const Expr& term : linear.forcing == 0 ? Exprs() : terms_of(expand(linear.forcing))) {
    Expr base = 1;
    Expr rest = 1;
    for (const Expr& factor : factors_of(term)) {
      const auto line = factor.is(Kind::pow) && !contains(factor[0], n) ? slope_and_offset(factor[1], n) : std::nullopt;
      if (line) base = base * pow(factor[0], line->first);
      rest = rest * (line ? pow(factor[0], line->second) : factor);
    }
    by_base[base].push_back(rest);
  }
  Exprs terms;
  for (const auto& [base, parts] : by_base) {
    const auto wanted = coefficients(add(parts), n);
    if (!wanted) return std::nullopt;
    const auto resonant = std::ranges::find(roots, base, &Root::value);
    const long lift = resonant == roots.end() ? 0 : resonant->multiplicity;
    Matrix system(wanted->size(), wanted->size());
    for (size_t j = 0; j < wanted->size(); ++j) {
      Exprs image;
      for (long k = 0; k < static_cast<long>(linear.c.size()); ++k)
        image.push_back(linear.c[k] * pow(base, k) * pow(n + k, lift + static_cast<long>(j)));
      const Exprs c = coefficients(add(image), n).value_or(Exprs());
      for (size_t i = 0; i < std::min(c.size(), wanted->size()); ++i) system(i, j) = c[i];
    }
    const auto weights = solve_linear(system, *wanted, scope);
    if (!weights) return std::nullopt;
    terms.push_back(tidy(from_coefficients(*weights, n) * pow(n, lift)) * pow(base, n));
  }
  return add(terms);
}

std::optional<GeneralSequence> first_order(const LinearEquation& linear, const Expr& n, const Expr& start,
                                           const Expr& constant, const Scope& scope) {
  const Expr k = fresh_symbol(kInteger);
  const Expr last = fresh_symbol(kInteger);  // What is assumed of n need not hold of the indices before it.
  const Range steps{substitute(-linear.c[0], n, k), k, start, last - 1};
  Premises premises(steps, scope);
  const auto growth = finite_total(Kind::mul, steps, premises);
  if (!growth) return std::nullopt;
  const Expr push = linear.forcing == 0 ? 0 : substitute(linear.forcing, n, k) / substitute(*growth, last, k + 1);
  const auto total = finite_total(Kind::add, {push, k, start, last - 1}, premises);
  if (!total) return std::nullopt;
  return GeneralSequence{substitute(*growth * (constant + *total), last, n),
                         substitute(list(premises.needed()), last, n).args()};
}

}  // namespace

std::optional<GeneralSequence> solve_recurrence(const FunctionEquation& equation, const Expr& start,
                                                const Scope& scope) {
  const auto linear = as_linear(equation);
  const Expr& n = equation.x;
  if (!linear) return std::nullopt;
  if (!contains(list(linear->c), n)) {
    const Expr r = fresh_symbol(0);
    const std::vector<Root> roots = roots_showing_i(from_coefficients(linear->c, r), r, scope);
    const bool is_real = !any_part(list(linear->c), [](const Expr& e) {
      return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
    });
    const Exprs basis = power_basis(roots, n, is_real);
    if (const auto particular =
            basis.size() == equation.order() ? particular_solution(*linear, roots, n, scope) : std::nullopt) {
      Exprs terms = {*particular};
      for (size_t i = 0; i < basis.size(); ++i) terms.push_back(equation.constants[i] * basis[i]);
      return GeneralSequence{add(terms), {}};
    }
  }
  return equation.order() == 1 ? first_order(*linear, n, start, equation.constants[0], scope) : std::nullopt;
}

}  // namespace reckon
