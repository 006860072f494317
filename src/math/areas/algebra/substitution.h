// Values in place of variables.
#pragma once

#include "math/language/opaque_terms.h"

namespace reckon {

struct Replacement : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::any);
  Expr var = required("var", takes::any);
  std::optional<Expr> value = optional("value", takes::value);

  std::optional<Exprs> solutions() const;  // If `var` is a list of them, each of which gives a value.
  Substitution values() const;
};

Candidate by_replacing(const Replacement& q);
std::optional<Statement> is_instance(const Replacement& q, const Candidate& answer);
Check test_instance(const Replacement& q, const Candidate& answer);

}  // namespace reckon
