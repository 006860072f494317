#include "math/areas/solving/system.h"

#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/oracles/buchberger.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

Exprs unknowns_in(const Expr& e, Exprs unknowns) {
  std::erase_if(unknowns, [&e](const Expr& x) { return !contains(e, x); });
  return unknowns;
}

std::optional<SystemSolutions> as_linear(const Exprs& equations, const Exprs& unknowns, const Scope& scope) {
  Matrix augmented(equations.size(), unknowns.size() + 1);
  for (size_t i = 0; i < equations.size(); ++i) {
    for (const auto& [part, coefficient] : collect_terms(expand(equations[i]), unknowns)) {
      const auto column = static_cast<size_t>(std::ranges::find(unknowns, part) - unknowns.begin());
      if (column == unknowns.size() && part != 1) return std::nullopt;
      augmented(i, column) = coefficient;
    }
  }
  const Echelon echelon = row_reduce(augmented, scope);
  if (!echelon.pivots.empty() && echelon.pivots.back() == unknowns.size())
    return SystemSolutions{{}, true, echelon.divisors};
  Substitution solution;
  for (size_t i = 0; i < echelon.pivots.size(); ++i) {
    Exprs terms = {-echelon.reduced(i, unknowns.size())};
    for (size_t j = echelon.pivots[i] + 1; j < unknowns.size(); ++j)
      terms.push_back(-echelon.reduced(i, j) * unknowns[j]);
    solution[unknowns[echelon.pivots[i]]] = tidy(add(terms));
  }
  return SystemSolutions{{solution}, true, {cancel(mul(echelon.divisors))}};
}

// Solves the easiest equation for one unknown, puts each value into the rest, and goes on.
class Eliminator {
 public:
  explicit Eliminator(bool polynomial) : polynomial_(polynomial) {}

  void run(const Exprs& equations, const Exprs& unknowns, const Substitution& so_far, const Scope& scope) {
    Exprs left;
    for (const Expr& equation : equations) {
      if (!unknowns_in(equation, unknowns).empty()) {
        left.push_back(equation);
      } else if (vanishes_at(equation, {}, scope) == Truth::no) {
        found.complete = fails_in_general(equation, {}, scope, found.divisors) && found.complete;
        return;
      }
    }
    if (left.empty()) return found.solutions.push_back(so_far);
    if (!polynomial_ && split_sum_of_nonnegatives(left)) return run(left, unknowns, so_far, scope);
    const auto [index, x] = easiest(left, unknowns);
    const Expr chosen = left[index];
    left.erase(left.begin() + static_cast<long>(index));
    Exprs rest = unknowns;
    std::erase(rest, x);
    const Exprs c = without_zero_top(coefficients(chosen, x), scope);
    if (is_polynomial(chosen, x) && c.size() < 2) {  // It only seemed to hold x.
      left.push_back(c.empty() ? 0 : c[0]);
      return run(left, unknowns, so_far, scope);
    }
    if (!c.empty() && !unknowns_in(c.back(), rest).empty()) {  // Where the top coefficient vanishes, a case of its own.
      Exprs special = left;
      special.insert(special.end(), {c.back(), from_coefficients(Exprs(c.begin(), c.end() - 1), x)});
      if (++cases_ < 50) run(special, unknowns, so_far, scope);
      found.complete = found.complete && cases_ < 50;
    }
    for (const Expr& value : values_of(c.empty() ? chosen : from_coefficients(c, x), x, rest, scope)) {
      const auto put = [&](const Expr& e) { return substitute(e, x, value); };
      Substitution next;
      const auto reduced = unless_refused([&] {
        for (const auto& [name, known] : so_far) next[name] = tidy(put(known));
        return std::optional(mapped(left, [&](const Expr& e) { return numerator_and_denominator(put(e)).first; }));
      });
      next[x] = value;
      if (reduced) run(*reduced, rest, next, scope);
    }
  }
  SystemSolutions found;

 private:
  static Exprs without_zero_top(const std::optional<Exprs>& coefficients, const Scope& scope) {
    Exprs c = coefficients.value_or(Exprs());
    while (!c.empty() && !c.back().is_number() && !is_rational_in_symbols(c.back()) &&
           is_zero(c.back(), scope) != Truth::no)
      c.pop_back();
    return c;
  }

  // abs(u) + sqrt(v) = 0 is two equations.
  static bool split_sum_of_nonnegatives(Exprs& equations) {
    const auto is_nonnegative = [](const Expr& term) {
      const auto [coefficient, rest] = split_coefficient(term);
      return term.known(kNonnegative) || (coefficient > 0 && rest.is(Kind::pow) && rest[1] == rational(1, 2));
    };
    const auto sum = std::ranges::find_if(
        equations, [&](const Expr& e) { return e.is(Kind::add) && std::ranges::all_of(e.args(), is_nonnegative); });
    if (sum == equations.end()) return false;
    const Exprs terms = sum->args();
    equations.erase(sum);
    equations.insert(equations.end(), terms.begin(), terms.end());
    return true;
  }

  static std::pair<size_t, Expr> easiest(const Exprs& equations, const Exprs& unknowns) {
    std::vector<std::tuple<bool, size_t, size_t, size_t, size_t, Expr>> options;
    for (size_t i = 0; i < equations.size(); ++i) {
      const Exprs present = unknowns_in(equations[i], unknowns);
      for (size_t j = 0; j < present.size(); ++j) {
        const auto c = coefficients(equations[i], present[j]);
        const size_t difficulty = !c ? 100 : 2 * c->size() + (!c->empty() && c->back().has_symbols() ? 1 : 0);
        options.emplace_back(present.size() > 1, difficulty, equations[i].weight(), j, i, present[j]);
      }
    }
    const auto& best = *std::min_element(options.begin(), options.end());
    return {std::get<4>(best), std::get<5>(best)};
  }

  Exprs values_of(const Expr& equation, const Expr& x, const Exprs& unknowns, const Scope& scope) {
    Exprs values;
    if (polynomial_) {
      for (const Root& root : polynomial_roots(equation, x, scope)) values.push_back(root.value);
      return values;
    }
    const Solutions zeros = real_zeros(equation, x, -infinity(), infinity(), scope);
    found.complete = found.complete && zeros.complete;
    // A value that was dropped for being complex may be real for some values of the other unknowns.
    for (const Expr& divisor : zeros.divisors) {
      if (unknowns_in(divisor, unknowns).empty()) {
        found.divisors.push_back(divisor);
      } else if (!divisor.known(kNonzero)) {
        found.complete = false;
      }
    }
    const Expr own_count = Expr::symbol("~n" + x.name(), kInteger);
    return mapped(zeros.values,
                  [&own_count](const Expr& value) { return substitute(value, period_count(), own_count); });
  }

  bool polynomial_;
  int cases_ = 0;
};

}  // namespace

Exprs groebner_basis(const Exprs& polynomials, const Exprs& variables, std::string_view order) {
  const Expr keyword = Expr::text(order == "lex" ? "plex" : order == "grlex" ? "tdeg" : "revlex");
  // Giac is far quicker on hard ideals, but crashes on some easy ones.
  auto basis = attempt(kBrief, [&] { return small_groebner_basis(polynomials, variables, order); });
  if (!basis) basis = ask_giac(kExhaustive, "gbasis", {list(polynomials), list(variables), keyword}, variables);
  if (!basis || !basis->is_list())
    fail(Fault::unable, "No Groebner basis was found in time. Raise 'timeout', or use fewer variables.");
  return mapped(basis->args(), expand);
}

SystemSolutions real_members(const SystemSolutions& found, const Exprs& unknowns, const Scope& scope) {
  SystemSolutions kept{{}, found.complete, found.divisors};
  for (const Substitution& solution : found.solutions) {
    const auto complex = std::ranges::find_if(solution, [&scope](const auto& entry) {
      return entry.second.has_symbols() && contains(entry.second, imaginary_unit()) &&
             !is_often_real(entry.second, scope);
    });
    if (complex == solution.end()) {
      kept.solutions.push_back(solution);
      continue;
    }
    const auto imaginary = imaginary_part_of(complex->second);
    const Exprs free = imaginary ? unknowns_in(*imaginary, unknowns) : Exprs();
    kept.complete = kept.complete && imaginary;
    if (imaginary && free.empty()) kept.divisors.push_back(*imaginary);
    if (!imaginary || free.empty()) continue;
    SystemSolutions narrower = solve_system({*imaginary}, free, scope);
    kept.complete = kept.complete && narrower.complete;
    std::erase_if(narrower.solutions, [](const Substitution& values) { return values.empty(); });
    for (Substitution& values : narrower.solutions) {
      const Substitution fixed = values;
      for (const auto& [x, value] : solution) values[x] = tidy(expand(substitute(value, fixed)));
    }
    narrower = real_members(narrower, unknowns, scope);
    kept.complete = kept.complete && narrower.complete;
    kept.solutions.insert(kept.solutions.end(), narrower.solutions.begin(), narrower.solutions.end());
    kept.divisors.insert(kept.divisors.end(), narrower.divisors.begin(), narrower.divisors.end());
  }
  return kept;
}

SystemSolutions solve_system(const Exprs& equations, const Exprs& unknowns, const Scope& scope) {
  if (auto linear = as_linear(equations, unknowns, scope)) return *linear;
  Exprs cleared = mapped(equations, [](const Expr& e) { return numerator_and_denominator(e).first; });
  const bool polynomial = std::ranges::all_of(unknowns, [&cleared](const Expr& x) {
    return std::ranges::all_of(cleared, [&x](const Expr& e) { return is_polynomial(e, x); });
  });
  if (polynomial && cleared.size() > 1 && std::ranges::all_of(cleared, is_rational_in_symbols)) {
    if (const Exprs basis = unless_refused([&] { return groebner_basis(cleared, unknowns, "lex"); }); !basis.empty())
      cleared = basis;
  }
  Eliminator eliminator(polynomial);
  eliminator.run(cleared, unknowns, {}, scope);
  return eliminator.found;
}

}  // namespace reckon
