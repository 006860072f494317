// The first harmonics of the Fourier series of a function that is given on one period.
#pragma once

#include "math/areas/transforms/variables.h"
#include "math/language/opaque_terms.h"

namespace reckon {

struct FourierSeries : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable, {.facts = facts_of_continuous});
  Expr lower = required("lower", takes::bound);
  Expr upper = required("upper", takes::bound);
  Integer harmonics = defaulted("harmonics", takes::integer, "5");
};

std::optional<Candidate> series_by_antiderivatives(const FourierSeries& q);
std::optional<Candidate> series_by_integrals(const FourierSeries& q);
Check test_fourier_series(const FourierSeries& q, const Candidate& answer);

}  // namespace reckon
