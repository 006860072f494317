// Reduced Groebner bases, over the field of the parameters.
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
