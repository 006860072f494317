// The least and greatest values of a function of one variable and no other symbol. Throughout, `sign` is 1 for the
// greatest and -1 for the least.
#pragma once

#include "math/areas/extrema/landscape.h"
#include "math/language/op.h"

namespace reckon {

struct Extremum {
  Expr expr;
  Expr var;
  std::optional<Expr> lower;
  std::optional<Expr> upper;
  Exprs constraints;  // Those that the call itself gives.
  Scope scope;        // It assumes them too.
  const Grounds& given;

  std::pair<Expr, Expr> range() const;  // Within the bounds that `assume` states.
  Landscape landscape() const;          // Fails unless the range is one of numbers.
};

Candidate by_critical_places(int sign, const Extremum& q);
// At an end or a pole, whatever the function does elsewhere.
std::optional<Candidate> by_growth_without_bound(int sign, const Extremum& q);
std::optional<Candidate> by_each_whole_number(int sign, const Extremum& q);
std::optional<Statement> is_attained_bound(int sign, const Extremum& q, const Candidate& answer);
Check test_extremum(int sign, const Extremum& q, const Candidate& answer);

// Of an answer that has the form [value, var = place].
std::optional<std::pair<Expr, Expr>> value_and_place(const Extremum& q, const Candidate& answer);

}  // namespace reckon
