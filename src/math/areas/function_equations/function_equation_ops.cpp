// dsolve and rsolve: reading the problem, fitting the constants to its conditions, and substituting back.
#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/function_equations/differential.h"
#include "math/areas/function_equations/ops.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

std::string_view stem_of(const Expr& use) { return std::string_view(use.name()).substr(0, use.name().find('\'')); }
long primes_of(const Expr& use) { return std::ranges::count(use.name(), '\''); }

struct Problem {
  explicit Problem(const Args& a) : functions(a[1].args()), x(functions[0][0]) {
    for (const Expr& item : a[0].is_list() ? a[0].args() : conjuncts_of(a[0])) {
      if (!item.is_call("=") && !is_scalar(item))
        fail(Fault::bad_input, "Give equations, and conditions such as y(0) = 1, in one list.");
      const Expr gap = item.is_call("=") ? item[0] - item[1] : item;
      const Exprs found = uses_in(gap);
      if (found.empty()) fail(Fault::bad_input, "{} does not mention {}.", quote(item), quote(functions[0]));
      (contains(list(found), x) ? equations : conditions).push_back(gap);
    }
    if (equations.size() != functions.size()) fail(Fault::bad_input, "Give one equation for each unknown function.");
    for (int k = 1; constants.size() < 30; ++k) {
      if (const Expr name = Expr::symbol(fmt::format("C{}", k)); !contains(a[0], name)) constants.push_back(name);
    }
  }

  Exprs uses_in(const Expr& e) const {
    return parts_where(e, [this](const Expr& part) {
      return part.is(Kind::call) && part.size() == 1 && std::ranges::count(functions, stem_of(part), &Expr::name) > 0;
    });
  }

  Expr with_solution(const Expr& e, const Exprs& solution) const {
    Substitution values;
    for (const Expr& use : uses_in(e)) {
      const Expr& formula = solution[std::ranges::find(functions, stem_of(use), &Expr::name) - functions.begin()];
      values[use] = substitute(derivative(formula, x, primes_of(use)), x, use[0]);
    }
    return substitute(e, values);
  }

  std::optional<Expr> start() const {
    const Exprs places = mapped(uses_in(list(conditions)), [](const Expr& use) { return use[0]; });
    return places.empty() ? std::nullopt : std::optional(std::ranges::min(places, std::less<>()));
  }

  // `index` says which derivative, or which step, a use of the function is.
  FunctionEquation single(const std::function<long(const Expr&)>& index) const {
    FunctionEquation result{0, x, {}, {}};
    Substitution symbols;
    for (const Expr& use : uses_in(equations[0])) {
      while (static_cast<long>(result.y.size()) <= index(use)) result.y.push_back(fresh_symbol());
      symbols[use] = result.y[index(use)];
    }
    if (result.y.size() < 2 || result.y.size() > constants.size())
      fail(Fault::bad_input, "The order must be from 1 to 29. For order 0, use solve.");
    result.f = substitute(equations[0], symbols);
    result.constants.assign(constants.begin(), constants.begin() + static_cast<long>(result.order()));
    return result;
  }

  Exprs functions;
  Expr x;
  Exprs equations;
  Exprs conditions;
  Exprs constants;
};

Expr as_answer(const Problem& problem, const Exprs& solution) {
  Exprs rows;
  for (const Expr& function : problem.functions) rows.push_back(equation(function, solution[rows.size()]));
  return rows.size() == 1 ? rows[0] : list(rows);
}

Check check_solution(const Problem& problem, const Exprs& solution, bool stepwise, const Scope& scope) {
  Check check = exactly("substituted back, it satisfies the equation and the conditions exactly");
  for (const Expr& condition : problem.conditions) {
    if (!unless_refused(
            [&] { return vanishes_at(problem.with_solution(condition, solution), {}, scope) == Truth::yes; }))
      return refuted();
    if (is_zero(problem.with_solution(condition, solution), scope) != Truth::yes)
      check = tested("substituted back, it satisfies the equation and the conditions to 30 digits");
  }
  // Poles that cancel in the equation may leave the formula with no value past the conditions.
  const bool may_have_poles = stepwise && problem.start() && has_call(solution[0], "gamma factorial");
  for (long step = 1; may_have_poles && step <= 3; ++step) {
    const Expr at = *problem.start() + step;
    if (!unless_refused([&] { return std::optional(substitute(solution[0], problem.x, at)); })) return refuted();
  }
  // The equation is blind to a jump in a derivative below its order.
  for (const Expr& use : stepwise ? Exprs() : problem.uses_in(list(problem.equations))) {
    const Expr& formula =
        solution[std::ranges::find(problem.functions, stem_of(use), &Expr::name) - problem.functions.begin()];
    for (long order = 0; order < primes_of(use); ++order) {
      if (has_call(formula, kSteps) && first_jump(derivative(formula, problem.x, order), problem.x, scope))
        return refuted();
    }
  }
  for (const Expr& equation : problem.equations) {
    const Expr residue = problem.with_solution(equation, solution);
    if (is_zero(residue, scope) == Truth::yes) continue;
    // A solution need hold only on an interval next to its conditions.
    const Expr start = problem.start().value_or(stepwise ? 1 : rational(1, 2));
    check = weaker(
        check,
        for_samples(symbols_except(list({residue, start}), problem.x), 3, scope, [&](const Substitution& sample) {
          int agreed = 0;
          for (const long step : {2, 3, 4, 7, 12}) {
            const Truth zero = agree([&] {
              const Point point = to_point(sample);
              return std::pair(
                  enclose(residue, with(point, problem.x, enclose(start + rational(step, stepwise ? 1 : 128), point))),
                  Ball(0));
            });
            if (zero == Truth::no) return refuted();
            agreed += zero == Truth::yes ? 1 : 0;
          }
          for (const Expr& use : stepwise ? Exprs() : problem.uses_in(list(problem.conditions))) {
            const Ball gap = enclose(substitute(residue, problem.x, (start + 15 * use[0]) / 16), to_point(sample));
            if (use[0] != start && gap.finite() && !gap.may_be_zero()) return refuted();
          }
          return agreed > 0 ? tested(fmt::format("substituted back, it holds to 30 digits at {} points next to {}",
                                                 agreed, quote(start)))
                            : refuted();
        }));
    // Where a general solution holds depends on x too, which the answer's note says.
    std::erase_if(check.conditions, [&](const Expr& c) { return std::ranges::count(problem.constants, c[0]) > 0; });
  }
  return check;
}

Checker checker(bool stepwise) {
  return [stepwise](const Args& a, const Expr& answer) {
    const Problem problem(a);
    const auto formulas = [](const Exprs& rows) { return mapped(rows, [](const Expr& row) { return row[1]; }); };
    if (problem.functions.size() > 1) return check_solution(problem, formulas(answer.args()), stepwise, a.scope);
    Check check = exactly("");
    for (const Expr& branch : formulas(answer.is_list() ? answer.args() : Exprs{answer}))
      check = weaker(check_solution(problem, {branch}, stepwise, a.scope), check);
    return check;
  };
}

Expr readable(const Expr& formula, const Expr& x) {
  Exprs terms;
  for (const auto& [part, coefficient] : collect_terms(formula.weight() < 400 ? expand(formula) : formula, {x}))
    terms.push_back(tidy(coefficient) * part);
  return std::ranges::min({add(terms), tidy(formula)}, {}, &Expr::weight);
}

// log(u) is log(-u) + pi*i where u is negative, as it is next to a condition such as y(-1) = 0.
Expr with_real_logarithms(const Expr& formula, const Problem& problem) {
  if (!contains(formula, imaginary_unit())) return formula;
  return rewrite_up(formula, [&problem](const Expr& e) {
    const bool negative =
        e.is_call("log") && contains(e, problem.x) && substitute(e[0], problem.x, *problem.start()).known(kNegative);
    return negative ? log(-e[0]) + pi() * imaginary_unit() : e;
  });
}

// Where this vanishes, the terms of a general solution are not independent, and some solutions are missing.
Expr wronskian(const Expr& general, const Exprs& constants, const Expr& x, bool stepwise, const Scope& scope) {
  if (constants.size() < 2 || constants.size() > 4 || symbols_of(general).size() <= constants.size() + 1) return 1;
  Matrix rows(constants.size(), constants.size());
  for (size_t i = 0; i < rows.entries().size(); ++i) {
    const Expr term = derivative(general, constants[i % rows.rows()]);
    const auto order = static_cast<long>(i / rows.rows());
    rows(i / rows.rows(), i % rows.rows()) = stepwise ? substitute(term, x, order) : derivative(term, x, order);
  }
  const Expr value = determinant(rows);
  return factored(has_call(value, "sin cos") ? simplified(value, scope) : value);
}

// Each branch with its constants fitted to the conditions, keeping those that pass the check.
std::optional<Answer> fitted(const Problem& problem, const std::vector<Exprs>& branches, bool stepwise,
                             const Scope& scope) {
  Exprs found;
  Exprs reciprocals;  // Of what is taken to be nonzero.
  for (const Exprs& general : branches) {
    Exprs constants = problem.constants;
    std::erase_if(constants, [&general](const Expr& c) { return !contains(list(general), c); });
    const auto fits = unless_refused([&] {
      if (problem.conditions.empty()) {
        reciprocals.push_back(unless_refused(
            [&] { return general.size() > 1 ? 1 : 1 / wronskian(general[0], constants, problem.x, stepwise, scope); }));
        return std::vector{Substitution()};
      }
      const SystemSolutions system =
          solve_system(mapped(problem.conditions, [&](const Expr& c) { return problem.with_solution(c, general); }),
                       constants, scope);
      for (const Expr& divisor : system.divisors) reciprocals.push_back(1 / divisor);
      return system.solutions;
    });
    for (const Substitution& fit : fits) {
      const Exprs solution = unless_refused([&] {
        return mapped(general, [&](const Expr& formula) {
          const Expr value = rewrite_up(substitute(formula, fit), [](const Expr& e) {
            return e.is(Kind::symbol) && e.name().starts_with("~n") ? 0 : e;
          });
          return fit.empty() ? value : readable(with_real_logarithms(value, problem), problem.x);
        });
      });
      const bool is_new = !solution.empty() && std::ranges::count(found, as_answer(problem, solution)) == 0;
      if (is_new && check_solution(problem, solution, stepwise, scope).passed())
        found.push_back(as_answer(problem, solution));
    }
  }
  if (found.empty()) return std::nullopt;
  Answer answer(found.size() == 1 || problem.functions.size() > 1 ? found[0] : list(found));
  Exprs variables = problem.constants;
  variables.push_back(problem.x);
  reciprocals.push_back(answer.value);
  answer.conditions = nonzero_conditions(list(reciprocals), list(problem.equations), variables, scope);
  return answer;
}

std::vector<Exprs> one_each(const Exprs& formulas) {
  std::vector<Exprs> branches;
  for (const Expr& formula : formulas) branches.push_back({formula});
  return branches;
}

FunctionEquation differential_equation(const Problem& problem) {
  return problem.single([&problem](const Expr& use) {
    if (use[0] != problem.x) fail(Fault::unable, "Equations with a delay, as in {}, are not solved.", quote(use));
    return primes_of(use);
  });
}

void add_cautions(Answer& answer, const Problem& problem, const FunctionEquation& equation, const Scope& scope) {
  const Expr& x = problem.x;
  for (const Expr& row : answer.value.is_list() ? answer.value.args() : Exprs{answer.value}) {
    const Expr residue = problem.with_solution(problem.equations[0], {row[1]});
    if (is_zero(residue, scope) == Truth::no) {
      answer.notes.push_back(
          fmt::format("It solves the equation only where {} = 0.", quote(simplified(residue, scope))));
    } else if (problem.start()) {
      answer.notes.emplace_back("It holds on the interval around the conditions where it is smooth.");
    }
    if (!problem.start() || equation.order() != 1) continue;
    const Expr slope = derivative(equation.f, equation.y[0]);
    const Substitution start = {{x, *problem.start()}, {equation.y[0], substitute(row[1], x, *problem.start())}};
    if (!unless_refused([&] { return std::optional(substitute(slope, start)); }))
      answer.notes.emplace_back("The equation is not smooth at the start, so other solutions may begin there too.");
  }
  if (!problem.start())
    answer.notes.emplace_back("The equation is nonlinear, so it may have other, singular solutions.");
}

Method dsolve_by(Exprs (*method)(const FunctionEquation&, const Scope&)) {
  return [method](const Args& a) -> std::optional<Answer> {
    const Problem problem(a);
    if (problem.functions.size() > 1) return std::nullopt;
    const FunctionEquation equation = differential_equation(problem);
    Exprs branches = method(equation, a.scope);
    const bool nonlinear = !as_linear(equation);
    // A constant solution is often missing from the general formula.
    const Exprs start = problem.uses_in(list(problem.conditions));
    if (nonlinear && equation.order() == 1 && start.size() == 1) branches.push_back(equation.constants[0]);
    auto answer = fitted(problem, one_each(branches), false, a.scope);
    if (answer && nonlinear) add_cautions(*answer, problem, equation, a.scope);
    return answer;
  };
}

std::optional<Answer> dsolve_system(const Args& a) {
  const Problem problem(a);
  const size_t n = problem.functions.size();
  if (n == 1) return std::nullopt;
  Exprs unknowns = mapped(problem.functions, [&problem](const Expr& y) { return derivative(y, problem.x); });
  unknowns.insert(unknowns.end(), problem.functions.begin(), problem.functions.end());
  Matrix rows(n, 2 * n + 1);
  for (size_t i = 0; i < n; ++i) {
    for (const auto& [part, coefficient] :
         collect_terms(expand(problem.equations[i]), problem.uses_in(problem.equations[i]))) {
      const auto column = static_cast<size_t>(std::ranges::find(unknowns, part) - unknowns.begin());
      if (part != 1 && (column == 2 * n || contains(coefficient, problem.x)))
        fail(Fault::unable, "A system must be linear and of the first order, with constant coefficients.");
      rows(i, column) = coefficient;
    }
  }
  const Echelon echelon = row_reduce(rows, a.scope);
  if (echelon.pivots.size() != n || echelon.pivots.back() != n - 1)
    fail(Fault::unable, "The equations do not fix every derivative.");
  Matrix coupling(n, n);
  Exprs forcing;
  for (size_t i = 0; i < n * n; ++i) coupling(i / n, i % n) = -echelon.reduced(i / n, n + i % n);
  for (size_t i = 0; i < n; ++i) forcing.push_back(-echelon.reduced(i, 2 * n));
  const Exprs constants(problem.constants.begin(),
                        problem.constants.begin() + static_cast<long>(std::min<size_t>(n, 30)));
  return fitted(problem, {solve_linear_system(coupling.to_expr(), forcing, problem.x, constants, a.scope)}, false,
                a.scope);
}

std::optional<Answer> rsolve(const Args& a) {
  Problem problem(a);
  if (problem.functions.size() > 1)
    fail(Fault::unable, "rsolve takes one unknown sequence. For a linear system, try a matrix power.");
  const auto offset = [&problem](const Expr& use) {
    const auto steps = (use[0] - problem.x).small_integer();
    if (!steps || std::abs(*steps) > 1000)
      fail(Fault::unable, "Each index must be {} plus a whole number.", quote(problem.x));
    return *steps;
  };
  const long lowest = offset(std::ranges::min(problem.uses_in(problem.equations[0]), {}, offset));
  problem.equations[0] = substitute(problem.equations[0], problem.x, problem.x - lowest);
  return fitted(problem, one_each(unless_refused([&, equation = problem.single(offset)] {
                  return solve_recurrence(equation, problem.start().value_or(1), a.scope);
                })),
                true, a.scope);
}

}  // namespace

std::vector<Op> function_equation_ops() {
  return from_legacy({
      {"dsolve",
       "equations:any, function:functions",
       "An ordinary differential equation with any conditions, or a linear first-order system. Free constants are C1, "
       "C2, ...",
       {{"dsolve([y'' + y = 0, y(0) = 1, y'(0) = 0], y(x))", "y(x) = cos(x)"},
        {"dsolve(y' = 2*y, y(x))", "y(x) = C1*exp(2*x)"},
        {"dsolve([x' = y, y' = -x, x(0) = 0, y(0) = 1], [x(t), y(t)])", "[x(t) = sin(t), y(t) = cos(t)]"}},
       {dsolve_by(solve_linear_ode), dsolve_by(solve_first_order_ode), dsolve_by(solve_ode_by_giac), dsolve_system},
       checker(false),
       "ode differential equation initial value problem"},
      {"rsolve",
       "equations:any, function:functions",
       "A linear recurrence with any starting values.",
       {{"rsolve([a(n+1) = 2*a(n) + 1, a(0) = 0], a(n))", "a(n) = 2^n - 1"}},
       {rsolve},
       checker(true),
       "difference equation sequence recursion closed form"},
  });
}

}  // namespace reckon
