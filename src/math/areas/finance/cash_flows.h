// Money that flows at the ends of equal periods: what is received is positive, and what is paid negative.
#pragma once

#include "math/language/op.h"

namespace reckon {

// The five quantities of a loan or a savings plan, of which each op seeks one.
struct Annuity {
  Expr rate;
  Expr periods;
  Expr payment;
  Expr present;
  Expr future;
  bool pays_in_advance = false;

  Expr growth() const;                     // Of one unit, over all the periods.
  Expr accrual(const Expr& growth) const;  // What payments of one unit come to by the end.
  Expr balance(const Expr& growth) const;  // What all flows come to by the end. It is 0 where the five agree.
  Exprs flows() const;                     // At the start, and at the end of each period.
};

Expr value_at_end(const Exprs& flows, const Expr& rate);  // The first is at the start.

void require_rate(const Expr& rate, Remarks& remarks);

// A sum of money or a count is wanted as a decimal. The first witness keeps the exact value.
Candidate as_decimal(const Expr& exact, const Scope& scope, Remarks remarks);
// That the exact value meets the condition, and the answer is that value or its digits.
std::optional<Statement> shows_solution(const Candidate& answer, const std::function<Expr(const Expr&)>& condition,
                                        std::string in_words);

}  // namespace reckon
