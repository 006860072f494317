// Derivatives and the operators of vector calculus. Each is one formula in derivatives, which its method, its statement
// and its test take in their own ways: by the rules, as the kernel confirms them, and by difference quotients.
#pragma once

#include "math/language/binders.h"
#include "math/language/opaque_terms.h"

namespace reckon {

using Differentiate = std::function<Expr(const Expr& scalar, const Expr& x, long times)>;

struct Derivative : Question, KnowsMembers {
  using Question::Question;
  Expr expr = required("expr", takes::any, {.has_unknown_functions = true});
  Expr var = required("var", takes::variable, {.facts = facts_of_continuous});
  Integer n = defaulted("n", takes::integer, "1");
};

struct OfScalarField : Question, KnowsMembers {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Exprs vars = required("vars", takes::variables, {.facts = facts_of_continuous});
};

struct OfVectorField : Question, KnowsMembers {
  using Question::Question;
  Exprs expr = required("expr", takes::list);
  Exprs vars = required("vars", takes::variables, {.facts = facts_of_continuous});
};

// Adds the last parameter of an operator that depends on the system of coordinates.
template <typename Field>
struct InCoordinates : Field {
  using Field::Field;
  std::string coordinates =
      this->defaulted("coordinates", takes::word, "cartesian",
                      {.choices = "cartesian polar cylindrical spherical Cartesian Polar Cylindrical Spherical"});
};

struct ImplicitDerivative : Question, KnowsUnknowns {
  using Question::Question;
  Expr equation = required("equation", takes::any, {.has_unknown_functions = true});
  Expr y = required("y", takes::variable, {.facts = facts_of_continuous});
  Expr x = required("x", takes::variable, {.facts = facts_of_continuous});
  Integer n = defaulted("n", takes::integer, "1");

  Expr gap() const;  // The difference of the sides.
  long order() const;
};

using DifferentialFormula = std::function<Expr(const Differentiate&)>;

// The witnesses are the derivatives that were taken, one order at a time.
Candidate by_rules(const DifferentialFormula& formula, const Scope& scope);
// `slope` is what the rules give. A joint at which no derivative is found is excluded by a further condition.
Expr with_slopes_at_joints(const Expr& f, Expr slope, const Expr& x, const Scope& scope, Exprs& conditions);
Check test_by_differences(const DifferentialFormula& formula, const Candidate& answer, const Scope& scope);

Expr gradient_in(const InCoordinates<OfScalarField>& q, const Differentiate& d);
Expr divergence_in(const InCoordinates<OfVectorField>& q, const Differentiate& d);
Expr curl_in(const InCoordinates<OfVectorField>& q, const Differentiate& d);
Expr laplacian_in(const InCoordinates<OfScalarField>& q, const Differentiate& d);
void note_angles(std::string_view coordinates, const Exprs& vars, Remarks& remarks);

Expr implicit_derivative(const ImplicitDerivative& q, const Differentiate& d);
Candidate by_implicit_rules(const ImplicitDerivative& q);
Check test_along_curve(const ImplicitDerivative& q, const Candidate& answer);

}  // namespace reckon
