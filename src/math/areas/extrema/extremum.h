// The least and greatest values of a function of one variable. Throughout, `sign` is 1 for the greatest and -1 for the
// least.
#pragma once

#include "math/areas/extrema/landscape.h"
#include "math/language/op.h"

namespace reckon {

struct Extremum : Question {
  explicit Extremum(Call& call);
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable);
  // They are not of the kind `bound`, since `assume` constrains the variable and need not hold at them.
  std::optional<Expr> lower = optional("lower", takes::scalar);
  std::optional<Expr> upper = optional("upper", takes::scalar);

  std::pair<Expr, Expr> range() const;  // Within the bounds that `assume` states.
  Landscape landscape() const;          // Fails unless the range is one of numbers, and the variable the only symbol.
};

Candidate by_critical_places(int sign, const Extremum& q);
// At an end or a pole, whatever the function does elsewhere.
std::optional<Candidate> by_growth_without_bound(int sign, const Extremum& q);
std::optional<Candidate> by_each_whole_number(int sign, const Extremum& q);
Check test_extremum(int sign, const Extremum& q, const Candidate& answer);

// Of an answer that has the form [value, var = place].
std::optional<std::pair<Expr, Expr>> value_and_place(const Extremum& q, const Candidate& answer);

}  // namespace reckon
