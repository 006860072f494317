// Reduced Groebner bases. With parameters, they are tested for generic values of those.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Generators : Question {
  using Question::Question;
  Expr polys = required("polys", takes::any);
  Exprs vars = required("vars", takes::variables);
  std::string order = defaulted("order", takes::word, "lex", {.choices = "lex grlex grevlex"});
};

Candidate by_libraries(const Generators& q);
Check test_basis(const Generators& q, const Candidate& answer);

}  // namespace reckon
