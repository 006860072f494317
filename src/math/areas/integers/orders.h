// The powers of one number modulo m: their period, whether they are all the units, and which is a given number.
#pragma once

#include "math/areas/integers/congruences.h"

namespace reckon {

Candidate by_dividing_totient(const ResidueClass& q);

struct PrimitiveRoot : Question {
  using Question::Question;
  Integer m = required("m", takes::integer);
};
// The witnesses are totient(m) and then, for each smaller number from 0, an exponent that shows it to be no generator:
// totient(m) if that power is not 1, or a smaller one whose power is. If there is no generator, the witness is a square
// root of 1 other than 1 and -1.
Candidate by_trying_each_unit(const PrimitiveRoot& q);

struct DiscreteLog : Question {
  using Question::Question;
  Integer a = required("a", takes::integer);
  Integer base = required("base", takes::integer);
  Integer m = required("m", takes::integer);
};
// The witnesses are d, n and k, where d divides m, the base has order n modulo d, and no exponents can do but k, k + n,
// k + 2*n and so on. If none does, there follow a divisor of m, and an exponent e, for which the eth powers of all
// those powers are the same, and are not a^e.
Candidate by_narrowing_exponents(const DiscreteLog& q);

}  // namespace reckon
