// Greatest common divisors and least common multiples, of rational numbers and of polynomials over them.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Values : Question {
  using Question::Question;
  Exprs values = required("values", takes::list);
};

// Each leaves its own call where the values stand for whole numbers that are not known yet.
Candidate by_common_divisors(const Values& q);
Candidate by_common_multiples(const Values& q);

std::optional<Statement> is_gcd(const Values& q, const Candidate& answer);
std::optional<Statement> is_lcm(const Values& q, const Candidate& answer);

}  // namespace reckon
