// Petkovsek's algorithm. With polynomial coefficients p_0, ..., p_d, the ratio of a hypergeometric solution is
// z*a(n)/b(n)*c(n + 1)/c(n), where a divides p_0(n), b divides p_d(n - d + 1), z is a root of the leading coefficients,
// and c is a polynomial solution of an equation that these give. So there are finitely many cases.
#include "math/areas/sums/petkovsek.h"

#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/elimination.h"
#include "math/methods/linear_relations.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

constexpr long kHighestPolynomialFactor = 40;  // The degree of c, and so the size of its system.

Exprs coefficients_of_step(const Expr& p, const Expr& n) { return coefficients(p, n).value_or(Exprs()); }

Exprs monic_divisors(const Factorization& p, const Expr& n) {
  Exprs divisors = {1};
  for (const auto& [factor, power] : p.factors) {
    if (!contains(factor, n)) continue;
    const Expr monic = expand(factor / coefficients_of_step(factor, n).back());
    for (const Expr& earlier : Exprs(divisors)) {
      for (long j = 1; j <= power; ++j) divisors.push_back(earlier * pow(monic, j));
    }
  }
  return divisors;
}

// In differences, the equation takes n^m to a polynomial whose top coefficient is a polynomial in m, which must be 0.
long highest_solution_degree(const Exprs& p, const Expr& n) {
  std::map<long, Exprs> tops;  // By how much each raises the degree.
  const Expr m = fresh_symbol();
  for (long j = 0; j < std::ssize(p); ++j) {
    Exprs terms;
    for (long i = j; i < std::ssize(p); ++i) terms.push_back(call("binomial", {i, j}) * p[i]);
    const Exprs c = coefficients_of_step(add(terms), n);
    if (!c.empty()) tops[std::ssize(c) - j].push_back(c.back() * falling_binomial(m, j) * call("factorial", {j}));
  }
  long highest = -1;
  for (const auto& [factor, power] : factorization(add(tops.rbegin()->second)).factors) {
    const auto line = slope_and_offset(factor, m);
    const long root = line ? (-line->second / line->first).small_integer().value_or(-1) : -1;
    if (root <= kHighestPolynomialFactor) highest = std::max(highest, root);
  }
  return highest;
}

Exprs polynomial_solutions(const Exprs& p, const Expr& n, const Scope& scope) {
  Exprs images;
  for (long degree = 0, highest = highest_solution_degree(p, n); degree <= highest; ++degree) {
    Exprs terms;
    for (long i = 0; i < std::ssize(p); ++i) terms.push_back(p[i] * pow(n + i, degree));
    images.push_back(add(terms));
  }
  Exprs solutions;
  for (const Exprs& c : images.empty() ? std::vector<Exprs>() : cancelling_weights(images, n, scope))
    solutions.push_back(factored(from_coefficients(c, n)));
  return solutions;
}

struct HypergeometricSolution {
  Expr ratio;   // a/b.
  Expr factor;  // c*z^n, or a real form of that.
};

std::vector<HypergeometricSolution> solutions_with(const Expr& a, const Expr& b, const Exprs& p, const Expr& n,
                                                   const Scope& scope) {
  Exprs scaled = p;
  std::map<size_t, Exprs> tops;
  const Expr z = fresh_symbol(0);
  for (long i = 0; i < std::ssize(p); ++i) {
    for (long j = 0; j + 1 < std::ssize(p); ++j) scaled[i] = scaled[i] * substitute(j < i ? a : b, n, n + j);
    if (const Exprs c = coefficients_of_step(scaled[i], n); !c.empty()) tops[c.size()].push_back(c.back() * pow(z, i));
  }
  std::vector<HypergeometricSolution> found;
  for (const Root& root : polynomial_roots(add(tops.rbegin()->second), z, scope)) {
    if (root.value == 0 || root.value.has_decimals() || has_call(root.value, "root_of")) continue;
    Exprs own = scaled;
    for (long i = 0; i < std::ssize(own); ++i) own[i] = own[i] * pow(root.value, i);
    for (const Expr& c : polynomial_solutions(own, n, scope)) {
      const bool is_real = !contains(list({list(scaled), c}), imaginary_unit());
      for (const Expr& power : power_basis({{root.value}}, n, is_real)) found.push_back({a / b, c * power});
    }
  }
  return found;
}

// Nothing unless each factor from the start on has a value.
std::optional<Expr> written_from(const Expr& start, const HypergeometricSolution& solution, const Expr& n,
                                 const Scope& scope) {
  const Expr k = fresh_symbol(kInteger);
  const Expr last = fresh_symbol(kInteger);
  const Range steps{substitute(solution.ratio, n, k), k, start, last - 1};
  Premises premises(steps, scope);
  const std::optional<Expr> product = finite_total(Kind::mul, steps, premises);
  if (!product || contains(list(premises.needed()), last)) return std::nullopt;
  return solution.factor * substitute(*product, last, n);
}

// The size and the angle of a root that is not real, up to its conjugate.
std::pair<Expr, Expr> polar_form(const Expr& root, const Expr& across, const Expr& height) {
  if (!root.has_symbols()) return {abs(root), call("arg", {root})};
  if (across == 0) return {height, pi() / 2};
  const Expr size = sqrt(tidy(expand(across * across + height * height)));
  return {size, call("acos", {tidy(across / size)})};
}

}  // namespace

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

Exprs hypergeometric_solutions(const Exprs& c, const Expr& n, const Expr& start, const Scope& scope) {
  const auto is_rational = [&n](const Expr& e) { return is_rational_function(e, n); };
  if (!std::ranges::all_of(c, is_rational) || c[0] == 0) return {};
  const Exprs p = without_denominators(c);
  const size_t order = p.size() - 1;
  Exprs solutions;
  Exprs first_terms;  // A list for each of the solutions.
  const auto take_if_new = [&](const HypergeometricSolution& solution) {
    const std::optional<Expr> formula = written_from(start, solution, n, scope);
    if (!formula) return false;
    Exprs terms;
    while (terms.size() < order) terms.push_back(substitute(*formula, n, start + std::ssize(terms)));
    Exprs rows = first_terms;
    rows.push_back(list(terms));
    if (row_reduce(Matrix(list(rows)), scope).pivots.size() < rows.size()) return false;
    first_terms = std::move(rows);
    solutions.push_back(*formula);
    return true;
  };
  std::set<std::pair<Expr, Expr>> tried;
  for (const bool splits : {false, true}) {
    const auto divisors = [&](const Expr& e) {
      return monic_divisors(splits ? split_factorization(e, n, scope) : factorization(e), n);
    };
    const Exprs above = divisors(p[0]);
    for (const Expr& b : divisors(substitute(p.back(), n, n + 2 - std::ssize(p)))) {
      for (const Expr& a : above) {
        if (!tried.emplace(expand(a), expand(b)).second) continue;
        for (const auto& solution : unless_refused([&] { return solutions_with(a, b, p, n, scope); })) {
          if (unless_refused([&] { return take_if_new(solution); }) && solutions.size() == order) return solutions;
        }
      }
    }
  }
  return solutions;
}

Factorization split_factorization(const Expr& e, const Expr& n, const Scope& scope) {
  const Factorization whole = factorization(e);
  Factorization split{whole.unit, {}};
  for (const auto& [factor, power] : whole.factors) {
    const Exprs c = coefficients_of_step(factor, n);
    split.unit = split.unit * pow(c.empty() ? 1 : c.back(), power);
    if (c.size() == 2 || c.size() == 3) {
      for (const Root& root : polynomial_roots(factor, n, scope)) split.factors.emplace_back(n - root.value, power);
    } else if (c.size() != 1) {
      split.factors.emplace_back(c.empty() ? factor : factor / c.back(), power);
    }
  }
  return split;
}

}  // namespace reckon
