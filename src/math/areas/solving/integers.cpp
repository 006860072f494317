// Equations in whole numbers: linear systems, products that equal a constant, and bounded searches.
#include <cmath>

#include "math/areas/solving/conics.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/lattice.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/factoring.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {
namespace {

constexpr double kMaxSearched = 200'000;                    // Points, at each of which a polynomial is factored.
constexpr long kMostFreeListed = 1000;                      // Values of an unknown that the equations leave free.
constexpr double kSearchedIfUnbounded = kMaxSearched / 10;  // Such a search only offers examples.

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

// The conditions may leave only finitely many members.
void list_members(SystemSolutions& family, const Exprs& conditions) {
  if (family.solutions.size() != 1) return;
  const Substitution general = family.solutions[0];
  Exprs values;
  for (const auto& entry : general) values.push_back(entry.second);
  const Exprs on_counts = mapped(conditions, [&general](const Expr& c) { return condition_at(c, general); });
  const auto points = lattice_points(on_counts, symbols_of(list(values)));
  if (!points) return;
  family.solutions.clear();
  for (const Substitution& counts : *points) {
    for (auto& entry : family.solutions.emplace_back(general)) entry.second = substitute(entry.second, counts);
  }
}

// p*q = c has one system for each divisor of c. A hyperbola with rational asymptotes is such a product.
std::optional<SystemSolutions> by_divisors(const Expr& equation, const Exprs& unknowns, const Scope& scope) {
  Expr constant = constant_completing_product(equation, unknowns);
  const Factorization parts = factorization(equation + constant);
  constant = constant / parts.unit;
  if (parts.factors.size() < 2 || constant == 0) return std::nullopt;
  SystemSolutions found;
  if (!constant.is_integer()) return found;
  for (const Integer& divisor : divisors_of(::abs(constant.integer()))) {
    for (const int sign : {-1, 1}) {
      const SystemSolutions own =
          solve_system({parts.factors[0].first - sign * Expr(divisor), equation}, unknowns, scope);
      found.complete = found.complete && own.complete;
      for (const Substitution& solution : own.solutions) {
        if (solution.size() < 2) return std::nullopt;
        found.solutions.push_back(solution);
      }
    }
  }
  return found;
}

// A product of lines has a family for each.
std::optional<SystemSolutions> by_linear_factors(const Expr& equation, const Exprs& unknowns, const Exprs& conditions) {
  SystemSolutions found;
  for (const auto& factor : factorization(equation).factors) {
    std::optional<SystemSolutions> own = linear_family({factor.first}, unknowns);
    if (!own) return std::nullopt;
    list_members(*own, conditions);
    std::ranges::copy(own->solutions, std::back_inserter(found.solutions));
  }
  return found;
}

// A search runs through all the unknowns but the last, which so needs no bound.
Exprs with_bounded_first(Exprs unknowns, const Exprs& conditions) {
  std::ranges::stable_partition(unknowns, [&conditions, all = unknowns](const Expr& x) {
    const auto [least, most] = whole_bounds(conditions, all, x);
    return least && most && *most - *least < kSearchedIfUnbounded;
  });
  return unknowns;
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
    const Integer reach = std::pow(kSearchedIfUnbounded, 1.0 / static_cast<double>(unknowns.size() - 1)) / 2;
    Exprs constraints = conditions;
    for (const Expr& e : equations) constraints.push_back(equation(e, 0));
    std::vector<WholeBounds> bounds;
    Substitution with_signs;
    for (const Expr& x : unknowns) {
      bounds.push_back(whole_bounds(constraints, unknowns, x));
      with_signs[x] = Expr::symbol(x.name(), kInteger | (bounds.back().least.value_or(-1) >= 0 ? kNonnegative : 0));
    }
    Integer size = 1;
    Exprs bounding = equations;
    for (const Expr& c : conditions) {
      const Expr excess =
          c.is_among("< <= > >=") && !c.has_infinity() ? expand((c.is_among("< <=") ? 1 : -1) * (c[0] - c[1])) : 0;
      if (collect_terms(excess, unknowns)[1].known(kNegative)) bounding.push_back(excess);
    }
    for (size_t i = 0; i < unknowns.size(); ++i) {
      auto& [from, to] = bounds[i];
      double far = natural_reach(substitute(list(bounding), with_signs).args(), unknowns[i], unknowns);
      for (const Expr& e : unknowns.size() == 2 ? equations : Exprs())
        far = std::min(far, reach_of_ellipse(e, unknowns[i], unknowns[1 - i]));
      if (far < kMaxSearched) {
        from = std::max(from.value_or(Integer(-far)), Integer(-far));
        to = std::min(to.value_or(Integer(far)), Integer(far));
      }
      if (i + 1 == unknowns.size()) break;
      found.complete = found.complete && from && to;
      if (!from) from = std::min(Integer(0), to.value_or(0)) - reach;
      if (!to) to = std::max(Integer(0), *from) + reach;
      ranges_.emplace_back(*from, *to);
      size *= *to - *from + 1;
    }
    last_ = bounds.back();
    if (equations.empty() && !(found.complete && last_.least && last_.most))
      fail(Fault::unable, "Whole points are listed where the inequalities bound them. Add bounds.");
    if (equations.empty()) size *= *last_.most - *last_.least + 1;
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
    if (first == equations.end()) return leave_free(x, values);
    for (const auto& factor : factorization(*first).factors) {
      const auto line = slope_and_offset(factor.first, x);
      if (line) values[x] = -line->second / line->first;
      if (line && values[x].is_integer()) found.solutions.push_back(values);
    }
  }

  void leave_free(const Expr& x, Substitution values) {
    if (!last_.least || !last_.most || *last_.most - *last_.least > kMostFreeListed) {
      values[x] = period_count();
      return found.solutions.push_back(values);
    }
    for (Integer k = *last_.least; k <= *last_.most; ++k) {
      values[x] = k;
      found.solutions.push_back(values);
    }
  }

  const Exprs& unknowns_;
  WholeBounds last_;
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
  if (std::ranges::any_of(cleared, [](const Expr& e) { return e.known(kNonzero); })) return {};
  if (equations.empty()) {
    if (const auto points = lattice_points(conditions, unknowns)) return {*points};
    return Search({}, unknowns, conditions).found;
  }
  std::optional<SystemSolutions> found = linear_family(cleared, unknowns);
  if (found) list_members(*found, conditions);
  if (!found && cleared.size() >= unknowns.size()) {
    found = unless_refused([&] { return std::optional(solve_system(cleared, unknowns, scope)); });
    if (found &&
        std::ranges::any_of(found->solutions, [&](const Substitution& s) { return s.size() < unknowns.size(); }))
      found.reset();
    if (found && !found->complete) found.reset();
  }
  if (!found && cleared.size() == 1 && unknowns.size() == 2) found = by_divisors(cleared[0], unknowns, scope);
  if (!found && cleared.size() == 1 && unknowns.size() == 2)
    found = by_linear_factors(cleared[0], unknowns, conditions);
  return found ? *found : Search(cleared, with_bounded_first(unknowns, conditions), conditions).found;
}

}  // namespace reckon
