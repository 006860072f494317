// The Laplace transform and its inverse. Both are checked by quadrature of the defining integral.
#pragma once

#include "math/language/binders.h"

namespace reckon {

struct Laplace : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr t = required("t", takes::variable, {.facts = facts_of_continuous});
  Expr s = required("s", takes::variable, {.facts = facts_of_continuous});
};
std::optional<Candidate> forward_by_rules(const Laplace& q);
std::optional<Candidate> forward_by_integration(const Laplace& q);
std::optional<Candidate> forward_by_divergence(const Laplace& q);
std::optional<Candidate> forward_by_antiderivative(const Laplace& q);
std::optional<Candidate> forward_by_giac(const Laplace& q);
Check test_forward(const Laplace& q, const Candidate& answer);

struct InverseLaplace : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr s = required("s", takes::variable, {.facts = facts_of_continuous});
  Expr t = required("t", takes::variable, {.facts = facts_of_continuous});
};
std::optional<Candidate> backward_by_residues(const InverseLaplace& q);
std::optional<Candidate> backward_by_giac(const InverseLaplace& q);
Check test_backward(const InverseLaplace& q, const Candidate& answer);

}  // namespace reckon
