// The questions of domain and complete_square, with their methods and checks.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct RealDomain : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  // What is assumed of a variable would simplify away the very conditions that are asked for.
  Exprs vars = required("var", takes::variables, {.facts = [](Facts, const Arguments&) { return kReal; }});

  bool varies(const Expr& e) const;
  // Each power and function as it is written, on the values of its arguments. They may since have cancelled.
  const Exprs& written_parts() const;
  const Exprs& requirements() const;  // All hold just where each part is real and has a value.
  Scope scope_of_parameters() const;

 private:
  mutable std::optional<Exprs> written_parts_;
  mutable std::optional<Exprs> requirements_;
};

Candidate by_solving_requirements(const RealDomain& q);
std::optional<Statement> is_domain(const RealDomain& q, const Candidate& answer);
Check test_domain(const RealDomain& q, const Candidate& answer);

struct Quadratic : Question {
  using Question::Question;
  Expr expr = required("expr", takes::any);
  Exprs vars = required("var", takes::variables);
};

Candidate by_completing_squares(const Quadratic& q);
std::optional<Statement> is_completed_square(const Quadratic& q, const Candidate& answer);

}  // namespace reckon
