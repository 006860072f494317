#include "math/areas/algebra/polynomials.h"

#include <algorithm>
#include "base/failure.h"
#include "math/arith/critical.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/kernel/identity.h"
#include "math/term/algebra.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Without leading ones that are 0 in disguise.
Exprs coefficients_of(const Expr& e, const Expr& x, const Scope& scope) {
  auto c = coefficients(is_polynomial(e, x) ? e : cancel(e), x);
  if (!c) fail(Fault::bad_input, "{} is not a polynomial in {}. Try series(...).", quote(e), quote(x));
  while (!c->empty() && is_zero(c->back(), scope) == Truth::yes) c->pop_back();
  return *c;
}

Expr trimmed(const Expr& e, const Expr& x, const Scope& scope) {
  const std::optional<Exprs> written = coefficients(e, x);
  if (!written) return e;
  const Exprs c = coefficients_of(e, x, scope);
  return c.size() == written->size() ? e : from_coefficients(c, x);
}

// The degree is that of the last coefficient, wherever the question has a value.
Expr leads(const Expr& last, const Expr& question) {
  return last.has_symbols() ? divides_safely(1 / last, question, {}) : relation("!=", last, 0);
}

// A resultant is a formula in the coefficients for given degrees. Where a degree falls it is that formula still, and
// its zeros there may be wanted, so this is no condition.
Candidate for_full_degrees(const Expr& value, const Exprs& polynomials, const Expr& x, const Scope& scope) {
  Exprs reciprocals;
  for (const Expr& f : polynomials) {
    if (const Exprs c = coefficients_of(f, x, scope); c.size() > 1) reciprocals.push_back(1 / c.back());
  }
  Candidate answer(value);
  const Exprs full = nonzero_conditions(list(reciprocals), list(polynomials), {}, scope);
  if (!full.empty()) {
    answer.remarks.note(fmt::format("It is for the degrees that hold where {}. For other values, put them in first.",
                                    quote(call("and", full))));
  }
  return answer;
}

Candidate with_witness(const TwoPolynomials& q, const Expr& value, const Expr& other) {
  Candidate answer(value);
  answer.witnesses = {other};
  const Expr lead = coefficients_of(q.g, q.var, q.scope).back();
  answer.conditions = nonzero_conditions(list({value, other, 1 / lead}), list({q.f, q.g}), {q.var}, q.scope);
  return answer;
}

std::optional<Statement> is_division(const TwoPolynomials& q, const Expr& quotient, const Expr& remainder) {
  const auto rest = coefficients(remainder, q.var);
  const Exprs divisor = coefficients_of(q.g, q.var, q.scope);
  if (!is_polynomial(quotient, q.var) || !rest || rest->size() >= divisor.size()) return std::nullopt;
  // The degree of g is at least that of a coefficient that is not 0.
  return Statement{call("and", {equation(quotient * q.g + remainder, q.f), leads(divisor.back(), list({q.f, q.g})),
                                divides_safely(list({quotient, remainder}), list({q.f, q.g}), {q.var})}),
                   "the remainder has lower degree, and quotient*g + remainder is f"};
}

// Sylvester's determinant, at sample values of the other symbols.
Check check_resultant(const Expr& f, const Expr& g, const Expr& x, const Expr& answer, const Scope& scope) {
  const Exprs p = coefficients_of(f, x, scope);
  const Exprs q = coefficients_of(g, x, scope);
  if (p.empty() || q.empty()) return tested_if(answer == 0, "one is the zero polynomial");
  const size_t size = p.size() + q.size() - 2;
  constexpr size_t kMostRows = 300;  // A larger determinant takes longer than the answer.
  if (size == 0) return tested_if(answer == 1, "Sylvester's matrix is empty");
  if (size > kMostRows) return unchecked("Sylvester's matrix is too large");
  return for_samples(symbols_except(list({f, g, answer}), x), 3, scope, [&](const Substitution& sample) {
    Matrix sylvester(size, size);
    for (size_t row = 0; row < size; ++row) {
      const bool of_f = row + 1 < q.size();
      const Exprs& c = of_f ? p : q;
      for (size_t k = 0; k < c.size(); ++k)
        sylvester(row, (of_f ? row : row + 1 - q.size()) + k) = substitute(c[c.size() - 1 - k], sample);
    }
    return check_same(determinant(sylvester), substitute(answer, sample), "Sylvester's determinant gives it", scope);
  });
}

// What the resultant of f and its derivative is divided by.
Expr discriminant_scale(const OnePolynomial& q) {
  const Exprs c = coefficients_of(q.f, q.var, q.scope);
  if (c.size() < 2) fail(Fault::bad_input, "A discriminant needs degree 1 or more in {}.", quote(q.var));
  return pow(-1, static_cast<long>((c.size() - 1) * (c.size() - 2) / 2)) * c.back();
}

}  // namespace

Check test_with_decimals(const std::optional<Statement>& statement, const Scope& scope) {
  if (!statement || !statement->proposition.has_decimals()) return refuted();
  const Expr identity = conjuncts_of(statement->proposition)[0];
  const Check check = test_equal(identity[0], identity[1], scope);
  return check.passed() ? tested(statement->in_words + ", as far as the decimals go") : check;
}

// The witnesses are the other terms.
Candidate by_reading_off(const Coefficient& q) {
  Candidate answer(0);
  for (const auto& [power, coefficient] : collect_terms(expand(q.expr), {q.var})) {
    if (power != 1 && base_and_exponent(power).first != q.var && !power.is_call("O"))
      fail(Fault::bad_input, "{} is not a sum of powers of {}. Try coeff(series(...), ...).", quote(q.expr),
           quote(q.var));
    if (power.is_call("O") && !(base_and_exponent(power[0]).second - q.n).known(kPositive))
      fail(Fault::bad_input, "The series stops before that power. Raise its order.");
    if (power == pow(q.var, q.n)) {
      answer.value = coefficient;
      continue;
    }
    answer.witnesses.push_back(coefficient * power);
    const Expr gap = (power == 1 ? 0 : base_and_exponent(power).second) - q.n;
    if (!power.is_call("O") && !gap.known(kNonzero)) answer.conditions.push_back(nonzero(gap));
  }
  return answer;
}

std::optional<Statement> is_coefficient(const Coefficient& q, const Candidate& answer) {
  if (contains(answer.value, q.var)) return std::nullopt;
  const Expr others = add(answer.witnesses);
  Exprs parts = {equation(q.expr, answer.value * pow(q.var, q.n) + others)};
  for (const Expr& term : others == 0 ? Exprs() : terms_of(others)) {
    const Expr power = split_free_factor(term, q.var).second;
    const auto [base, exponent] = base_and_exponent(power.is_call("O") ? power[0] : power);
    if (power != 1 && base != q.var) return std::nullopt;
    const Expr gap = (power == 1 ? 0 : exponent) - q.n;
    parts.push_back(power.is_call("O")    ? relation(">", gap, 0)
                    : gap.known(kNonzero) ? relation("!=", gap, 0)
                                          : nonzero(gap));
  }
  return Statement{call("and", parts), "with the other powers, it adds up to the input"};
}

// The witnesses are the coefficients.
Candidate by_counting_coefficients(const FormInVariable& q) {
  const Exprs c = coefficients_of(q.expr, q.var, q.scope);
  Candidate answer(c.empty() ? -infinity() : Expr(static_cast<long>(c.size()) - 1));
  answer.witnesses = c;
  if (!c.empty()) answer.conditions = nonzero_conditions(1 / c.back(), q.expr, {}, q.scope);
  return answer;
}

std::optional<Statement> is_degree(const FormInVariable& q, const Candidate& answer) {
  const Exprs& c = answer.witnesses;
  if (answer.value == -infinity()) return Statement{equation(q.expr, 0), "it is the zero polynomial"};
  if (c.empty() || answer.value != std::ssize(c) - 1 || contains(list(c), q.var) || c.back() == 0) return std::nullopt;
  return Statement{call("and", {equation(q.expr, from_coefficients(c, q.var)), leads(c.back(), q.expr)}),
                   "the input is a sum of powers up to that one, whose coefficient is not 0"};
}

Candidate quotient_by_long_division(const TwoPolynomials& q) {
  const Expr divisor = trimmed(q.g, q.var, q.scope);
  if (coefficients(divisor, q.var) == Exprs()) return Candidate::no_value("Division by the zero polynomial.");
  const auto [quotient, remainder] = divide(q.f, divisor, q.var);
  return with_witness(q, quotient, remainder);
}

Candidate remainder_by_long_division(const TwoPolynomials& q) {
  Candidate answer = quotient_by_long_division(q);
  if (answer.has_value()) std::swap(answer.value, answer.witnesses[0]);
  return answer;
}

std::optional<Statement> is_quotient(const TwoPolynomials& q, const Candidate& answer) {
  if (!answer.has_value()) return Statement{equation(q.g, 0), "the divisor is 0"};
  return answer.witnesses.size() == 1 ? is_division(q, answer.value, answer.witnesses[0]) : std::nullopt;
}

std::optional<Statement> is_remainder(const TwoPolynomials& q, const Candidate& answer) {
  if (!answer.has_value()) return is_quotient(q, answer);
  return answer.witnesses.size() == 1 ? is_division(q, answer.witnesses[0], answer.value) : std::nullopt;
}

Candidate by_subresultants(const TwoPolynomials& q) {
  const Expr value = resultant(trimmed(q.f, q.var, q.scope), trimmed(q.g, q.var, q.scope), q.var);
  return for_full_degrees(value, {q.f, q.g}, q.var, q.scope);
}

Check test_resultant(const TwoPolynomials& q, const Candidate& answer) {
  return answer.has_value() ? check_resultant(q.f, q.g, q.var, answer.value, q.scope) : refuted();
}

Candidate by_resultant_with_slope(const OnePolynomial& q) {
  const Expr scale = discriminant_scale(q);
  const Expr f = trimmed(q.f, q.var, q.scope);
  return for_full_degrees(cancel(resultant(f, derivative(f, q.var), q.var) / scale), {f}, q.var, q.scope);
}

Check test_discriminant(const OnePolynomial& q, const Candidate& answer) {
  if (!answer.has_value()) return refuted();
  return check_resultant(q.f, derivative(q.f, q.var), q.var, answer.value * discriminant_scale(q), q.scope);
}

}  // namespace reckon
