// Newton's method, and the isolation of all real zeros where that fails. The kernel encloses the root again from the
// digits of the answer.
#include "math/areas/solving/nsolve.h"

#include <cmath>

#include "math/areas/solving/equation.h"
#include "math/areas/solving/nsolve_system.h"
#include "math/areas/solving/problem.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/real_roots.h"
#include "math/language/solutions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr double kFarthestFromGuess = 1e7;  // Beyond this a root is not near in any sense.
constexpr double kWidening = 4;             // Of each search around the guess.
constexpr size_t kStepsAroundGuess = 3000;

// Newton's method may jump far, so a real guess also gets a search of its surroundings.
std::optional<Ball> root_nearest(const Expr& f, const Expr& x, const Ball& guess) {
  std::optional<Ball> root = newton_root(f, x, guess);
  if (!guess.is_real()) return root;
  const double near = guess.to_double();
  const double jump = root ? std::abs(root->to_double() - near) : HUGE_VAL;
  const auto distance = [near](const Ball& r) { return std::abs(r.to_double() - near); };
  double reach = (1 + std::abs(near)) / kWidening;
  while (reach < std::min(kWidening * jump, kFarthestFromGuess)) {
    const double radius = std::min(reach, jump);
    const std::vector<Ball> found = find_real_roots(f, x, near - radius, near + radius, kStepsAroundGuess).simple;
    if (!found.empty()) return refine_root(f, x, std::ranges::min(found, {}, distance));
    reach *= kWidening;
  }
  return root;
}

bool breaks_conditions(const NumericalSolve& q, const Ball& root) {
  return std::ranges::any_of(q.conditions(), [&](const Expr& c) {
    const Truth truth = holds(c, {{q.var(), root}});
    return truth == Truth::no || (c.is_among("< <= > >=") && c[0] == q.var() && !root.may_be_real()) ||
           (truth == Truth::unknown && c.is_call("!=") && symbols_of(c).size() == 1);
  });
}

// For a zero that is multiple, or too close to a pole for Newton's method.
std::optional<Ball> isolated_root_nearest(const NumericalSolve& q, const Ball& guess) {
  const Exprs zeros = !guess.is_real() ? Exprs() : within(kThorough, [&q] {
    return real_zeros(q.gap(), Expr::symbol(q.var().name()), -infinity(), infinity(), q.scope).values;
  });
  std::optional<Ball> nearest;
  for (const Expr& zero : zeros) {
    const Ball root = enclose(zero);
    if (root.finite() && (!nearest || (root - guess).log_size() < (*nearest - guess).log_size())) nearest = root;
  }
  return nearest && (*nearest - guess).log_size() < std::log2(kFarthestFromGuess) ? nearest : std::nullopt;
}

bool is_root_as_written(const NumericalSolve& q, const Ball& root) {
  if (root.may_be_real()) return true;
  const std::optional<Expr> again = for_complex_values(q, "equation", {q.var()});
  if (!again) return false;
  const Ball gap = enclose(again->is_call("=") ? (*again)[0] - (*again)[1] : *again, {{q.var(), root}});
  return gap.finite() && gap.may_be_zero();
}

}  // namespace

// Newton's method certifies three quarters of the bits, and a root may lie close to where its rounding changes.
long bits_for_root(const Scope& scope) {
  constexpr long kGuardBits = 100;
  return 2 * bits_for(scope.digits) + kGuardBits;
}

bool NumericalSolve::is_system() const {
  return unknowns.size() > 1 || equality.is_among("list and") || (equality.is_call("=") && equality[0].is_list());
}

Expr NumericalSolve::gap() const {
  const bool is_equation = equality.is_call("=") && is_scalar(equality[0]) && is_scalar(equality[1]);
  if (!is_equation && !is_scalar(equality))
    fail(Fault::bad_input, "nsolve takes an equation, or a list of them. Put inequalities in 'assume'.");
  return is_equation ? equality[0] - equality[1] : equality;
}

Expr NumericalSolve::guess() const {
  const Expr& only = near.is_list() && near.size() == 1 ? near[0] : near;
  // A solution that was found for another name serves as a number, but y = 1 written here is a slip.
  const bool is_misnamed = looks_named(*argument("near").written) && only.is_call("=") && only[0] != var();
  if (is_misnamed || !is_scalar(as_numbers(only)))
    fail(Fault::bad_input, "'near' must be one number for {}, not {}.", quote(var()), quote(near));
  return as_numbers(only);
}

Exprs NumericalSolve::conditions() const {
  Exprs all = scope.assuming(given.hypotheses.with({Role::stated, Role::tacit, Role::defined})).assumptions;
  std::erase_if(all, [this](const Expr& c) {
    return std::ranges::none_of(unknowns, [&c](const Expr& x) { return contains(c, x); });
  });
  for (const Expr& unknown : unknowns) {
    const Expr x = Expr::symbol(unknown.name());
    if (unknown.known(kNonnegative) || unknown.known(kNonpositive))
      all.push_back(relation(unknown.known(kNonnegative) ? ">=" : "<=", x, 0));
    if (unknown.known(kNonzero)) all.push_back(relation("!=", x, 0));
    if (unknown.known(kReal) && is_declared(unknown))
      all.push_back(relation("<", x, infinity()));  // Only real numbers are ordered.
    if (unknown.known(kInteger)) all.push_back(equation(sin(pi() * x), 0));
  }
  return all;
}

std::optional<Candidate> solve_by_newton(const NumericalSolve& q) {
  if (q.is_system()) return solve_system_by_newton(q);
  const Expr f = q.gap();
  if (!symbols_except(list({f, q.guess()}), q.var()).empty())
    fail(Fault::bad_input, "nsolve needs numbers for all other symbols. Give them with 'vars'.");
  const Precision working(bits_for_root(q.scope));
  std::optional<Ball> root = root_nearest(f, q.var(), enclose(q.guess()));
  if (!root) root = isolated_root_nearest(q, enclose(q.guess()));
  if (!root)
    fail(Fault::unable, "No simple root was found near {}. Try another start, a complex one, or solve.",
         quote(q.guess()));
  if (breaks_conditions(q, *root))
    fail(Fault::unable, "The root near {} breaks the assumptions or conditions. Try another start.", quote(q.guess()));
  if (!is_root_as_written(q, *root))
    fail(Fault::unable, "The equation was simplified for real {0}. For complex roots, assume {0} complex.",
         quote(q.var()));
  if (root->may_be_zero() && unless_refused([&] { return substitute(f, q.var(), 0) == 0; })) return Expr(0);
  return to_decimal(*root, q.scope.digits);
}

std::optional<Proof> enclose_root(const NumericalSolve& q, const Candidate& answer, const Statement& /*statement*/) {
  if (!answer.value.has_decimals() || q.is_system()) return Proof();
  const long bits = bits_for_root(q.scope);
  const Precision working(bits);
  const std::optional<Ball> root = newton_root(q.gap(), q.var(), enclose(answer.value));
  if (!root || root->may_be_zero()) return std::nullopt;
  // Far below the last digit, and far above the error of the centre.
  const Ball reach = Ball::power_of_two(std::lround(root->log_size()) - bits * 2 / 3);
  return Proof{"", {root->to_rational(), root->imaginary_part().to_rational(), reach.to_rational()}};
}

// The kernel's rule is the only second route that there is. Without it, an answer can still be refuted.
Check test_root(const NumericalSolve& q, const Candidate& answer) {
  if (q.is_system() || !answer.has_value() || !is_scalar(answer.value) || answer.value.has_symbols()) return refuted();
  const Precision working(bits_for_root(q.scope));
  const Ball place = enclose(answer.value);
  if (!enclose(q.gap(), {{q.var(), place}}).may_be_zero() || breaks_conditions(q, place)) return refuted();
  return unchecked("the equation may hold within these digits, but no root was enclosed again");
}

}  // namespace reckon
