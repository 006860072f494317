// Equations in whole numbers: linear systems, products that equal a constant, and bounded searches.
#include <cmath>

#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/factoring.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr double kMaxSearched = 200'000;
constexpr double kDefaultReach = 100;

bool is_whole(const Substitution& solution, size_t unknowns) {
  return solution.size() == unknowns &&
         std::ranges::all_of(solution, [](const auto& entry) { return entry.second.is_integer(); });
}

// The Hermite form of [A^T | I] shows both which right sides can be reached and the lattice of differences.
std::optional<SystemSolutions> linear_family(const Exprs& equations, const Exprs& unknowns) {
  const size_t m = equations.size();
  Matrix transposed(unknowns.size(), m);
  Exprs rest(m + unknowns.size());
  for (size_t i = 0; i < m; ++i) {
    const std::map<Expr, Expr> terms = collect_terms(equations[i], unknowns);
    Integer scale = 1;
    for (const auto& term : terms) scale = lcm(scale, term.second.value().get_den());
    for (const auto& [part, coefficient] : terms) {
      const auto row = static_cast<size_t>(std::ranges::find(unknowns, part) - unknowns.begin());
      if (row == unknowns.size() && part != 1) return std::nullopt;
      (part == 1 ? rest[i] : transposed(row, i)) = coefficient * scale;
    }
  }
  FmpzMat form(transposed.beside(Matrix::identity(unknowns.size())));
  fmpz_mat_hnf(form, form);
  const Matrix rows = form.to_matrix();
  long parameters = 0;
  for (size_t i = 0, pivot = 0; i < rows.rows(); ++i) {
    while (rows(i, pivot) == 0) ++pivot;
    const Expr times =
        pivot < m ? -rest[pivot] / rows(i, pivot) : Expr::symbol(fmt::format("~n{}", ++parameters), kInteger);
    if (pivot < m && !times.is_integer()) return SystemSolutions();
    for (size_t j = 0; j < rest.size(); ++j) rest[j] = rest[j] + times * rows(i, j);
  }
  if (std::any_of(rest.begin(), rest.begin() + static_cast<long>(m), [](const Expr& e) { return e != 0; }))
    return SystemSolutions();
  Substitution solution;
  for (size_t j = 0; j < unknowns.size(); ++j) solution[unknowns[j]] = rest[m + j];
  return SystemSolutions{{solution}};
}

// With one parameter, the conditions may leave only a few members.
void list_members(SystemSolutions& family, const Exprs& conditions) {
  if (family.solutions.size() != 1) return;
  const Substitution general = family.solutions[0];
  const Expr n = Expr::symbol("~n1", kInteger);
  Exprs values;
  for (const auto& entry : general) values.push_back(entry.second);
  if (symbols_of(list(values)) != Exprs{n}) return;
  const auto [low, high] = stated_bounds(mapped(conditions, [&](const Expr& c) { return substitute(c, general); }), n);
  if (!(to_double(high) - to_double(low) < 10'000)) return;
  family.solutions.clear();
  for (Integer k = std::floor(to_double(low)); k <= std::ceil(to_double(high)); ++k) {
    Substitution& member = family.solutions.emplace_back(general);
    for (auto& entry : member) entry.second = substitute(entry.second, n, k);
  }
}

// p*q = c has one system for each divisor of c. A term x*y can be completed to such a product.
std::optional<SystemSolutions> by_divisors(const Expr& equation, const Exprs& unknowns, const Scope& scope) {
  std::map<Expr, Expr> terms = collect_terms(equation, unknowns);
  Expr constant = -terms[1];
  const Expr product = unknowns[0] * unknowns[1];
  if (terms.contains(product)) constant = constant + terms[unknowns[0]] * terms[unknowns[1]] / terms[product];
  const Factorization parts = factorization(equation + constant);
  constant = constant / parts.unit;
  if (parts.factors.size() < 2 || constant == 0) return std::nullopt;
  SystemSolutions found;
  if (!constant.is_integer()) return found;
  for (const Integer& divisor : divisors_of(::abs(constant.integer()))) {
    for (const int sign : {-1, 1}) {
      for (const Substitution& solution :
           solve_system({parts.factors[0].first - sign * Expr(divisor), equation}, unknowns, scope).solutions) {
        if (solution.size() < 2) return std::nullopt;
        if (is_whole(solution, 2)) found.solutions.push_back(solution);
      }
    }
  }
  return found;
}

// A sum of even powers with positive coefficients bounds each unknown.
double natural_reach(const Exprs& equations, const Expr& x, const Exprs& unknowns) {
  for (const Expr& equation : equations) {
    std::map<Expr, Expr> terms = collect_terms(equation, unknowns);
    const Expr total = -terms[1];
    terms.erase(1);
    if (!std::ranges::all_of(
            terms, [&](const auto& t) { return (t.first * t.second / (total == 0 ? 1 : total)).known(kNonnegative); }))
      continue;
    for (const auto& [part, coefficient] : terms) {
      const auto [base, exponent] = base_and_exponent(part);
      if (base == x) return std::pow(to_double(total / coefficient), 1 / to_double(exponent)) + 1;
    }
  }
  return HUGE_VAL;
}

class Search {
 public:
  Search(const Exprs& equations, const Exprs& unknowns, const Exprs& conditions) : unknowns_(unknowns) {
    const double reach = std::min(kDefaultReach * kDefaultReach,
                                  std::pow(kMaxSearched / 10, 1.0 / static_cast<double>(unknowns.size() - 1)) / 2);
    double size = 1;
    for (size_t i = 0; i + 1 < unknowns.size(); ++i) {
      const auto [low, high] = stated_bounds(conditions, unknowns[i]);
      const Expr signed_unknown =
          Expr::symbol(unknowns[i].name(), kInteger | (low.known(kNonnegative) ? kNonnegative : 0));
      const double natural =
          natural_reach(mapped(equations, [&](const Expr& e) { return substitute(e, unknowns[i], signed_unknown); }),
                        unknowns[i], unknowns);
      double from = std::max(to_double(low), -natural);
      double to = std::min(to_double(high), natural);
      found.complete = found.complete && std::isfinite(to - from);
      if (!std::isfinite(from)) from = std::min(-reach, to - reach);
      if (!std::isfinite(to)) to = std::max(reach, from + reach);
      ranges_.emplace_back(std::floor(from), std::ceil(to));
      size *= to - from + 1;
    }
    if (size > kMaxSearched)
      fail(Fault::too_large,
           "A search over whole numbers tries at most 200,000 points. Bound the unknowns more tightly.");
    visit(equations, {});
  }
  SystemSolutions found;

 private:
  void visit(const Exprs& equations, Substitution values) {
    const Expr& x = unknowns_[values.size()];
    if (values.size() + 1 == unknowns_.size()) return finish(equations, x, values);
    const auto [from, to] = ranges_[values.size()];
    for (Integer k = from; k <= to; ++k) {
      values[x] = k;
      visit(mapped(equations, [&](const Expr& e) { return substitute(e, x, k); }), values);
    }
  }

  void finish(const Exprs& equations, const Expr& x, Substitution values) {
    const auto first = std::ranges::find_if(equations, [](const Expr& e) { return e != 0; });
    if (first == equations.end()) return found.solutions.push_back(values);
    for (const auto& factor : factorization(*first).factors) {
      const auto line = slope_and_offset(factor.first, x);
      if (line) values[x] = -line->second / line->first;
      if (line && values[x].is_integer()) found.solutions.push_back(values);
    }
  }

  const Exprs& unknowns_;
  std::vector<std::pair<Integer, Integer>> ranges_;
};

}  // namespace

std::optional<SystemSolutions> solve_congruences(const Exprs& equations, const Expr& x) {
  const Exprs remainders =
      parts_where(list(equations), [&x](const Expr& e) { return e.is_call("mod") && contains(e, x); });
  Integer period = 1;
  std::vector<Exprs> polynomials;
  Substitution values;
  for (const Expr& remainder : remainders) {
    const auto c = coefficients(remainder[0], x);
    if (!c || !std::ranges::all_of(*c, &Expr::is_integer) || !remainder[1].is_integer() || remainder[1] == 0) return {};
    period = lcm(period, remainder[1].integer());
    polynomials.push_back(*c);
    values[remainder] = fresh_symbol();
  }
  if (remainders.empty() || symbols_of(list(equations)) != Exprs{x} || contains(substitute(list(equations), values), x))
    return std::nullopt;
  if (period > kMaxSearched)
    fail(Fault::too_large, "Congruences are solved to a modulus of 200,000. Try inverse_mod, sqrt_mod or crt.");
  SystemSolutions found;
  for (long k = 0; k < period; ++k) {
    for (size_t i = 0; i < remainders.size(); ++i) {
      const Integer& m = remainders[i][1].integer();
      Integer value;
      for (auto c = polynomials[i].rbegin(); c != polynomials[i].rend(); ++c) value = (value * k + c->integer()) % m;
      values[remainders[i]] = Integer((value + m) % m);  // With the sign of m, as mod has.
    }
    if (std::ranges::all_of(equations, [&values](const Expr& e) { return substitute(e, values) == 0; }))
      found.solutions.push_back({{x, k + Expr(period) * period_count()}});
  }
  return found;
}

SystemSolutions solve_in_integers(const Exprs& equations, const Exprs& unknowns, const Exprs& conditions,
                                  const Scope& scope) {
  const Exprs cleared = mapped(equations, [](const Expr& e) { return numerator_and_denominator(e).first; });
  const Exprs symbols = symbols_of(list(cleared));
  const bool closed = std::ranges::all_of(symbols, [&](const Expr& s) { return std::ranges::count(unknowns, s) > 0; });
  if (!closed || !std::ranges::all_of(cleared, is_rational_in_symbols)) {
    fail(Fault::unable, "Whole-number solutions of several unknowns need polynomials with no parameters.");
  }
  std::optional<SystemSolutions> found = linear_family(cleared, unknowns);
  if (found) list_members(*found, conditions);
  if (!found && cleared.size() >= unknowns.size()) {
    found = unless_refused([&] { return std::optional(solve_system(cleared, unknowns, scope)); });
    if (found &&
        std::ranges::any_of(found->solutions, [&](const Substitution& s) { return s.size() < unknowns.size(); }))
      found.reset();
    if (found) std::erase_if(found->solutions, [&](const Substitution& s) { return !is_whole(s, unknowns.size()); });
  }
  if (!found && cleared.size() == 1 && unknowns.size() == 2) found = by_divisors(cleared[0], unknowns, scope);
  return found ? *found : Search(cleared, unknowns, conditions).found;
}

}  // namespace reckon
