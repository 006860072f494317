// A system is first solved for its highest derivatives, which makes it one of the first order in its state. With
// constant coefficients and no higher order, a matrix exponential solves that. Otherwise one member of the state is
// differentiated until its derivatives are dependent, which is a single equation for it. Its solution removes as many
// members as its order, and the rest is a smaller system.
#include "math/areas/function_equations/systems.h"

#include "math/areas/higher_order/linear.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/eigen.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// terms = slopes*symbols + offsets.
struct AffineMap {
  Matrix slopes;
  Exprs offsets;
};

std::optional<AffineMap> as_affine(const Exprs& terms, const Exprs& symbols) {
  Matrix slopes(terms.size(), symbols.size());
  Substitution zeros;
  for (size_t j = 0; j < symbols.size(); ++j) {
    zeros[symbols[j]] = 0;
    for (size_t i = 0; i < terms.size(); ++i) slopes(i, j) = cancel(derivative(terms[i], symbols[j]));
  }
  if (any_part(slopes.to_expr(), [&zeros](const Expr& e) { return zeros.contains(e); })) return std::nullopt;
  return AffineMap{slopes, substitute(list(terms), zeros).args()};
}

// As many of the symbols as the equations fix, in terms of the others.
Substitution solved_for(const AffineMap& equations, const Exprs& symbols, const Scope& scope) {
  // The offsets stay out of the elimination, which would put them over one denominator.
  const size_t n = equations.offsets.size();
  const Echelon echelon = row_reduce(equations.slopes.beside(Matrix::identity(n)), scope);
  Exprs all = symbols;
  all.insert(all.end(), equations.offsets.begin(), equations.offsets.end());
  Substitution values;
  for (size_t i = 0; i < n && echelon.pivots[i] < symbols.size(); ++i) {
    Exprs terms;
    for (size_t j = echelon.pivots[i] + 1; j < all.size(); ++j) terms.push_back(-echelon.reduced(i, j) * all[j]);
    values[symbols[echelon.pivots[i]]] = add(terms);
  }
  return values;
}

struct StateSystem {
  Exprs state;
  Exprs slopes;
  Abscissa axis;

  Expr along(const Expr& e) const {
    Exprs terms = {derivative(e, axis.x)};
    for (size_t i = 0; i < state.size(); ++i) terms.push_back(derivative(e, state[i]) * slopes[i]);
    return expand(add(terms));
  }
};

// The equation that one member of the state obeys by itself, with its lower derivatives in terms of the state.
struct MemberEquation {
  FunctionEquation equation;
  Exprs derivatives;
};

std::optional<MemberEquation> equation_of_member(const StateSystem& system, const Expr& member) {
  MemberEquation own{{0, system.axis.x, {member, fresh_symbol()}, {}}, {member}};
  Expr top = system.along(member);
  const auto is_other = [&](const Expr& u) { return u != member && contains(top, u); };
  if (std::ranges::none_of(system.state, is_other)) {
    own.equation.f = own.equation.y[1] - top;
    return own;
  }
  for (;; top = system.along(top), own.equation.y.push_back(fresh_symbol())) {
    Exprs all = own.derivatives;
    all.push_back(top);
    const std::optional<AffineMap> affine = as_affine(all, system.state);
    if (!affine) return std::nullopt;
    const std::vector<Exprs> relations = null_space(affine->slopes.transposed(), system.axis.scope);
    for (size_t k = 0; !relations.empty() && k < all.size(); ++k)
      own.equation.f = own.equation.f + relations[0][k] * (own.equation.y[k] - affine->offsets[k]);
    if (!relations.empty()) return own;
    own.derivatives = all;
  }
}

std::optional<Substitution> by_elimination(const StateSystem& system, const Exprs& constants) {
  if (system.state.empty()) return Substitution();
  const auto& [x, scope, start] = system.axis;
  std::vector<MemberEquation> choices;
  for (const Expr& member : system.state) {
    if (auto own = equation_of_member(system, member)) choices.push_back(*std::move(own));
  }
  std::ranges::stable_sort(choices, {}, [](const MemberEquation& own) { return own.derivatives.size(); });
  for (MemberEquation& own : choices) {
    const auto used = constants.begin() + std::ssize(own.derivatives);
    own.equation.constants = {constants.begin(), used};
    const Exprs found = within(kExhaustive, [&own, &axis = system.axis] {
      return as_linear(own.equation) ? solve_linear_ode_from(axis.start, own.equation, axis.scope)
                                     : solve_first_order_ode(own.equation, axis.scope);
    });
    if (found.empty()) continue;
    Exprs gaps;
    for (const Expr& each : own.derivatives) gaps.push_back(each - derivative(found[0], x, std::ssize(gaps)));
    Substitution values = solved_for(*as_affine(gaps, system.state), system.state, scope);
    StateSystem rest{{}, {}, system.axis};
    for (size_t i = 0; i < system.state.size(); ++i) {
      if (values.contains(system.state[i])) continue;
      rest.state.push_back(system.state[i]);
      rest.slopes.push_back(substitute(system.slopes[i], values));
    }
    std::optional<Substitution> all = by_elimination(rest, {used, constants.end()});
    if (!all) return std::nullopt;
    for (const auto& [member, value] : values) all->emplace(member, substitute(value, *all));
    return all;
  }
  return std::nullopt;
}

Exprs by_matrix_exponential(const AffineMap& system, const Exprs& constants, const Abscissa& axis) {
  const Expr& x = axis.x;
  const Matrix flow = matrix_exponential(system.slopes, x, axis.scope);
  const Matrix pulled = flow.map([&x](const Expr& e) { return substitute(e, x, -x); }) * Matrix::column(system.offsets);
  Exprs weights;
  for (const Expr& push : pulled.entries()) weights.push_back(constants[weights.size()] + primitive(push, axis));
  return mapped((flow * Matrix::column(weights)).entries(), products_to_sums);
}

Expr by_constants(const Expr& formula, const Exprs& constants) {
  Exprs terms;
  for (const auto& [constant, part] : collect_terms(expand(formula), constants)) terms.push_back(constant * tidy(part));
  return std::ranges::min({add(terms), formula}, {}, &Expr::weight);
}

}  // namespace

Exprs solve_ode_system(const FunctionProblem& problem, const Scope& scope) {
  if (problem.order() > std::ssize(problem.constants))
    fail(Fault::too_large, "The orders of a system may add up to {} at most.", problem.constants.size());
  StateSystem system{{}, {}, {problem.x, scope, problem.start()}};
  Substitution symbols;
  Exprs highest;
  for (const Expr& function : problem.functions) {
    const long order = problem.order_of(function);
    if (order == 0) fail(Fault::unable, "No equation has a derivative of {}. Solve for it first.", quote(function));
    for (long k = 0; k <= order; ++k) {
      const Expr symbol = symbols[derivative(function, problem.x, k)] = fresh_symbol();
      (k < order ? system.state : highest).push_back(symbol);
      if (k > 0) system.slopes.push_back(symbol);
    }
  }
  const auto equations = as_affine(substitute(list(problem.equations), symbols).args(), highest);
  const Substitution tops = equations ? solved_for(*equations, highest, scope) : Substitution();
  if (tops.size() < highest.size()) fail(Fault::unable, "The equations do not fix every highest derivative.");
  system.slopes = substitute(list(system.slopes), tops).args();
  const auto affine = as_affine(system.slopes, system.state);
  if (affine && system.state.size() == highest.size() && !contains(affine->slopes.to_expr(), problem.x))
    return by_matrix_exponential(*affine, problem.constants, system.axis);
  const std::optional<Substitution> values = by_elimination(system, problem.constants);
  if (!values) fail(Fault::unable, "No closed form was found for this system. Try dsolve_series or ndsolve.");
  return mapped(problem.functions, [&](const Expr& function) {
    return by_constants(values->at(symbols.at(function)), problem.constants);
  });
}

}  // namespace reckon
