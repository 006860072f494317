// find_sequence: the plainest formula that gives some terms, with terms to spare.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct FirstTerms : Question {
  using Question::Question;
  Exprs terms = required("terms", takes::list);
  std::optional<Expr> n = optional("n", takes::variable);
  Integer start = defaulted("start", takes::integer, "1");

  Expr index() const { return n.value_or(Expr::symbol("n")); }
};

Candidate by_guessing(const FirstTerms& q);
Check test_guess(const FirstTerms& q, const Candidate& answer);

}  // namespace reckon
