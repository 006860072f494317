#include "math/areas/solving/system.h"

#include "math/areas/solving/equation.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/zero_set.h"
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

constexpr int kMostSpecialCases = 50;  // Each can double the work.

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
  Eliminator(bool is_real, const Scope& scope) : scope_(scope) { found.are_real = is_real; }

  void run(const Exprs& equations, const Exprs& unknowns, const Substitution& so_far, const Expr& need) {
    Exprs left;
    Exprs needs = {need};
    for (const Expr& e : equations)
      unknowns_in(e, unknowns).empty() ? needs.push_back(equation(e, 0))
                                       : left.push_back(without_positive_factors(e, unknowns));
    needs = needs_in(plainer(call("and", needs), scope_));
    if (!may_go_on(needs, left, unknowns)) return;
    if (left.empty()) return found.add(so_far, call("and", needs));
    if (found.are_real && split_sum_of_nonnegatives(left)) return run(left, unknowns, so_far, call("and", needs));
    const auto [index, x] = easiest(left, unknowns);
    const Expr chosen = left[index];
    left.erase(left.begin() + static_cast<long>(index));
    Exprs rest = unknowns;
    std::erase(rest, x);
    const Exprs c = without_zero_top(coefficients(chosen, x));
    if (is_polynomial(chosen, x) && c.size() < 2) {  // It only seemed to hold x.
      left.push_back(c.empty() ? 0 : c[0]);
      return run(left, unknowns, so_far, call("and", needs));
    }
    if (!c.empty() && !unknowns_in(c.back(), rest).empty()) {  // Where the top coefficient vanishes, a case of its own.
      Exprs special = left;
      special.insert(special.end(), {c.back(), from_coefficients(Exprs(c.begin(), c.end() - 1), x)});
      if (++cases_ < kMostSpecialCases) run(special, unknowns, so_far, call("and", needs));
      found.complete = found.complete && cases_ < kMostSpecialCases;
    } else if (!c.empty()) {
      // The root of a line shows in its own denominator what does not cancel.
      const bool is_final_line = c.size() == 2 && unknowns_in(c[0], rest).empty();
      found.divisors.push_back(is_final_line ? polynomial_gcd(c[1], c[0]) : c.back());
    }
    for (const RealZero& zero : values_of(c.empty() ? chosen : from_coefficients(c, x), x, rest)) {
      const auto put = [&](const Expr& e) { return substitute(e, x, zero.value); };
      Substitution next;
      const auto reduced = unless_refused([&] {
        for (const auto& [name, known] : so_far) {
          const bool may_become_real = found.are_real && contains(known, imaginary_unit());
          next[name] = tidy(may_become_real ? expand(put(known)) : put(known));
        }
        return std::optional(mapped(left, [&](const Expr& e) { return numerator_and_denominator(put(e)).first; }));
      });
      next[x] = zero.value;
      if (reduced)
        run(*reduced, rest, next,
            call("and", {condition_at(call("and", needs), {{x, zero.value}}), call("and", zero.needs)}));
    }
  }
  SystemSolutions found;

 private:
  // exp(u)*sin(v) = 0 says nothing of u.
  Expr without_positive_factors(const Expr& e, const Exprs& unknowns) const {
    Exprs factors = factors_of(e);
    std::erase_if(factors, [](const Expr& factor) { return factor.has_symbols() && factor.known(kPositive); });
    return found.are_real && !unknowns_in(mul(factors), unknowns).empty() ? mul(factors) : e;
  }

  // A need that is an equation in the unknowns joins the others, as y = 0 does for x^2 + y^2 = 0. One in the parameters
  // is a special case, which the conditions exclude.
  bool may_go_on(Exprs& needs, Exprs& equations, const Exprs& unknowns) {
    for (const Expr& need : std::exchange(needs, {})) {
      const Exprs cases = need.is_call("or") ? need.args() : Exprs{need};
      if (!need.has_symbols()) {
        found.complete = found.complete && need == boolean(false);
        return false;
      }
      if (std::ranges::all_of(cases, [](const Expr& c) { return c.is_call("="); })) {
        const Expr gap = mul(mapped(cases, [](const Expr& c) { return c[0] - c[1]; }));
        if (!unknowns_in(gap, unknowns).empty()) {
          equations.push_back(gap);
          continue;
        }
        if (seldom_holds(need, scope_)) {
          found.divisors.push_back(gap);
          return false;
        }
      }
      needs.push_back(need);
    }
    return true;
  }

  Exprs without_zero_top(const std::optional<Exprs>& coefficients) {
    Exprs c = coefficients.value_or(Exprs());
    while (!c.empty() && !is_rational_in_symbols(c.back())) {
      const Truth vanishes = is_zero(c.back(), scope_);
      found.complete = found.complete && vanishes != Truth::unknown;
      if (vanishes != Truth::yes) break;
      c.pop_back();
    }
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
    constexpr size_t kDifficultyOfOthers = 100;  // Than polynomials, for which it is twice the degree.
    std::vector<std::tuple<bool, size_t, size_t, size_t, size_t, Expr>> options;
    for (size_t i = 0; i < equations.size(); ++i) {
      const Exprs present = unknowns_in(equations[i], unknowns);
      for (size_t j = 0; j < present.size(); ++j) {
        const auto c = coefficients(equations[i], present[j]);
        const size_t difficulty =
            !c ? kDifficultyOfOthers : 2 * c->size() + (!c->empty() && c->back().has_symbols() ? 1 : 0);
        options.emplace_back(present.size() > 1, difficulty, equations[i].weight(), j, i, present[j]);
      }
    }
    const auto& best = *std::min_element(options.begin(), options.end());
    return {std::get<4>(best), std::get<5>(best)};
  }

  std::vector<RealZero> values_of(const Expr& f, const Expr& x, const Exprs& unknowns) {
    ZeroSet set;
    if (!found.are_real) {
      for (const Root& root : polynomial_roots(f, x, scope_)) set.zeros.push_back({root.value});
      return set.zeros;
    }
    set = zeros_of(f, x, {}, scope_);
    found.complete = found.complete && set.complete && set.ranges.empty();
    for (const Expr& divisor : set.divisors) {
      if (unknowns_in(divisor, unknowns).empty()) {
        found.divisors.push_back(divisor);
      } else if (!divisor.known(kNonzero) && !is_polynomial(f, x)) {
        found.complete = false;
      }
    }
    for (const Expr& condition : set.conditions) {
      const bool is_on_parameters = unknowns_in(condition, unknowns).empty();
      if (is_on_parameters) found.conditions.push_back(condition);
      for (RealZero& zero : set.zeros) zero.needs.push_back(condition);
      found.complete = found.complete && is_on_parameters;
    }
    const Substitution own_count = {{period_count(), Expr::symbol("~n" + x.name(), kInteger)}};
    for (RealZero& zero : set.zeros)
      zero = {substitute(zero.value, own_count), substitute(list(zero.needs), own_count).args()};
    return set.zeros;
  }

  const Scope& scope_;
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

void SystemSolutions::add(const Substitution& solution, const Expr& need) {
  const auto [place, is_new] = needs.try_emplace(solution, need);
  if (is_new) solutions.push_back(solution);
  if (!is_new) place->second = call("or", {place->second, need});
}

SystemSolutions solve_system(const Exprs& equations, const Exprs& unknowns, const Scope& scope, bool only_real) {
  if (auto linear = as_linear(equations, unknowns, scope)) return *linear;
  Exprs cleared = mapped(equations, [](const Expr& e) { return numerator_and_denominator(e).first; });
  const bool polynomial = std::ranges::all_of(unknowns, [&cleared](const Expr& x) {
    return std::ranges::all_of(cleared, [&x](const Expr& e) { return is_polynomial(e, x); });
  });
  if (polynomial && cleared.size() > 1 && std::ranges::all_of(cleared, is_rational_in_symbols)) {
    if (const Exprs basis = unless_refused([&] { return groebner_basis(cleared, unknowns, "lex"); }); !basis.empty())
      cleared = basis;
  }
  Eliminator eliminator(only_real || !polynomial, scope);
  eliminator.run(cleared, unknowns, {}, boolean(true));
  return eliminator.found;
}

}  // namespace reckon
