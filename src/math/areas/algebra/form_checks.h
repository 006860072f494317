// What it means for a value to have each form, and the second routes to that.
#pragma once

#include "math/areas/algebra/forms.h"

namespace reckon {

// Each gives nothing for a value of the wrong shape, or one that has dropped a pole in silence.
std::optional<Statement> is_simplified(const Form& q, const Candidate& answer);
std::optional<Statement> is_multiplied_out(const Form& q, const Candidate& answer);
std::optional<Statement> is_one_fraction(const Form& q, const Candidate& answer);
std::optional<Statement> is_factorization(const Factoring& q, const Candidate& answer);
std::optional<Statement> is_in_partial_fractions(const FormInVariable& q, const Candidate& answer);
std::optional<Statement> is_grouped(const FormInVariable& q, const Candidate& answer);

// Compares the values in ball arithmetic, since FLINT makes most of these answers and the kernel's identities too.
Check test_same_value(const Expr& before, const Candidate& answer, const Scope& scope);

// For a statement that the kernel may not have proved. Samples cannot see factors, so it must prove that part.
Check test_form(const std::optional<Statement>& statement, const Expr& before, const Candidate& answer,
                const Scope& scope);
Check test_factorization(const Factoring& q, const Candidate& answer);

}  // namespace reckon
