// The one-sided Laplace transform and its inverse. The integral starts just before 0, so an impulse there counts whole.
#pragma once

#include "math/areas/transforms/variables.h"
#include "math/language/opaque_terms.h"

namespace reckon {

struct Laplace : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::any, {.has_unknown_functions = true});
  Expr t = required("t", takes::variable, {.facts = facts_of_continuous});
  Expr s = optional("s", takes::variable, {.facts = facts_of_continuous}).value_or(Expr::symbol("s"));
};

// Each kind has its own methods and its own check. A list, an equation, a sum of several kinds or a signal that
// goes by another name is `mixed`.
enum class Original : std::uint8_t { formula, impulses, unknowns, mixed };
Original kind_of_original(const Laplace& q);

std::optional<Candidate> forward_by_rules(const Laplace& q);
std::optional<Candidate> forward_by_integration(const Laplace& q);
std::optional<Candidate> forward_by_divergence(const Laplace& q);
std::optional<Candidate> forward_by_products(const Laplace& q);
std::optional<Candidate> forward_by_antiderivative(const Laplace& q);
std::optional<Candidate> forward_by_giac(const Laplace& q);
std::optional<Candidate> forward_of_impulses(const Laplace& q);
std::optional<Candidate> forward_of_unknowns(const Laplace& q);
// By the op itself, so the answer rests on the check of each part.
Candidate forward_part_by_part(const Laplace& q);
std::optional<Statement> is_transform_of_unknowns(const Laplace& q, const Candidate& answer);
Check test_forward(const Laplace& q, const Candidate& answer);

struct InverseLaplace : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr s = required("s", takes::variable, {.facts = facts_of_continuous});
  Expr t = optional("t", takes::variable, {.facts = facts_of_continuous}).value_or(Expr::symbol("t"));
};
std::optional<Candidate> backward_by_residues(const InverseLaplace& q);
std::optional<Candidate> backward_by_giac(const InverseLaplace& q);
Check test_backward(const InverseLaplace& q, const Candidate& answer);

// With a note on where it holds. Nothing if it is no finite formula.
std::optional<Candidate> holding_for(std::optional<Candidate> answer, const Expr& variable, std::string_view where);
// Giac's rules are formal, and do not say where a formula with parameters holds.
std::optional<Candidate> transform_by_giac(const std::string& function, const Expr& input, const Expr& from,
                                           const Expr& to);

}  // namespace reckon
