// What the tests share: their tails, the form of their results, and what it means for one to be right.
#pragma once

#include "math/language/op.h"

namespace reckon::inference {

constexpr std::string_view kAlternatives = "two-sided less greater";

// Each is a term for the chance beyond a statistic, written with no subtraction, so that a tiny one loses no digits.
Expr both_t_tails(const Expr& t_squared, const Expr& df);
Expr t_tail(const Expr& difference, const Expr& variance, const Expr& df, std::string_view alternative);
Expr f_tail(const Expr& f, const Expr& df1, const Expr& df2);
Expr chi_square_tail(const Expr& chi2, const Expr& df);

// A fraction stays exact if it takes no more digits than a decimal would. All else is rounded.
Expr readable(const Expr& constant, long digits);
Expr named_results(std::string_view names, const Exprs& constants, long digits);

// A test by its definition.
struct Definition {
  std::string_view names;
  Expr divisor;  // The test has no value if this is 0.
  std::function<Exprs()> values;
};
std::optional<Statement> statement_of_test(const Definition& definition, const Candidate& answer);
bool is_plain_result(const Expr& e);  // A number or a decimal.

void require_real_number(const Expr& e, std::string_view name);
Exprs numbers_in(const Expr& data, std::string_view name);  // Fails with bad_input unless it is a list of real numbers.
int sign_of_constant(const Expr& constant);                 // Fails with `unable` if it cannot be told.

}  // namespace reckon::inference
