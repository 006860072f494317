// Lagrange's reduction: a*x^2 + b*x + c is a*(x + b/(2*a))^2 + c - b^2/(4*a), and the rest is free of x.
#include "math/areas/functions/questions.h"

#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr sum_in_order(const Exprs& terms) { return terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms); }

Exprs coefficients_of_quadratic(const Expr& e, const Expr& x) {
  std::optional<Exprs> found = coefficients(e, x);
  if (!found || found->size() > 3)
    fail(Fault::bad_input, "{} is not a polynomial of degree 2 in {}.", quote(e), x.name());
  return *std::move(found);
}

// y = x^2 + 2*x keeps its sides.
bool names_its_value(const Expr& e) { return e.is_call("=") && e[0].is(Kind::symbol) && !contains(e[1], e[0]); }

Expr as_one_side(const Expr& e) { return e.is_call("=") && is_scalar(e[0]) && is_scalar(e[1]) ? e[0] - e[1] : e; }

// The variable of which the term is a*(x + h)^2, with a and h free of it.
bool is_square_in(const Expr& term, const Expr& x) {
  const auto [base, exponent] = base_and_exponent(split_free_factor(term, x).second);
  const auto line = exponent == 2 ? slope_and_offset(base, x) : std::nullopt;
  return line && line->first == 1;
}

}  // namespace

Candidate by_completing_squares(const Quadratic& q) {
  Expr rest = names_its_value(q.expr) ? q.expr[1] : as_one_side(q.expr);
  if (!is_scalar(rest)) fail(Fault::bad_input, "complete_square takes a formula or an equation.");
  Exprs terms;
  Exprs conditions;
  for (const Expr& x : q.vars) {
    const Exprs c = coefficients_of_quadratic(rest, x);
    if (c.size() < 3) continue;
    const Expr a = tidy(c[2]);
    const Expr shift = tidy(c[1] / (2 * a));
    terms.push_back(a * pow(x + shift, 2));
    rest = expand(c[0] - a * pow(shift, 2));
    if (c[1] != 0 && a.has_symbols() && holds_exactly(nonzero(a), {}, q.scope) != Truth::yes)
      conditions.push_back(nonzero(a));
  }
  if (terms.empty())
    fail(Fault::bad_input, "{} has no square of {} to complete.", quote(q.expr),
         quote(q.vars.size() > 1 ? list(q.vars) : q.vars[0]));
  const bool moves_rest = q.expr.is_call("=") && !names_its_value(q.expr);
  if (!moves_rest && rest != 0)
    std::ranges::copy(rest.is(Kind::add) ? terms_in_reading_order(rest) : Exprs{rest}, std::back_inserter(terms));
  const Expr sum = sum_in_order(terms);
  Candidate answer(!q.expr.is_call("=")
                       ? sum
                       : Expr::raw(Kind::call, moves_rest ? Exprs{sum, expand(-rest)} : Exprs{q.expr[0], sum}, "="));
  answer.conditions = std::move(conditions);
  return answer;
}

std::optional<Statement> is_completed_square(const Quadratic& q, const Candidate& answer) {
  const Expr& value = answer.value;
  if (!answer.has_value() || value.is_call("=") != q.expr.is_call("=") || !is_scalar(as_one_side(canonical(value))))
    return std::nullopt;
  const bool is_moved = value.is_call("=") && !names_its_value(q.expr);
  Exprs left = mapped(terms_of(!value.is_call("=") ? value : value[is_moved ? 0 : 1]), canonical);
  if (is_moved) left.push_back(-canonical(value[1]));
  // Each variable in turn is at most linear in what is left, or stands only in the next square.
  for (const Expr& x : q.vars) {
    if (coefficients_of_quadratic(add(left), x).size() < 3) continue;
    if (!is_square_in(left[0], x)) return std::nullopt;
    left.erase(left.begin());
    if (contains(list(left), x)) return std::nullopt;
  }
  return Statement{equation(as_one_side(canonical(value)), as_one_side(q.expr)), "multiplied out, it is the input"};
}

}  // namespace reckon
