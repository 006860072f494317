// Powers, inverses, square roots and simultaneous congruences modulo a positive whole number.
#pragma once

#include "math/language/op.h"

namespace reckon {

const Integer& as_modulus(const Integer& m);  // Fails as `bad_input` unless it is positive.
Candidate no_inverse(const Integer& a, const Integer& m);

struct ResidueClass : Question {
  using Question::Question;
  Integer a = required("a", takes::integer);
  Integer m = required("m", takes::integer);
};
Candidate by_inverting(const ResidueClass& q);
Candidate by_lifting_roots(const ResidueClass& q);

struct ModularPower : Question {
  using Question::Question;
  Integer a = required("a", takes::integer);
  Integer k = required("k", takes::integer);
  Integer m = required("m", takes::integer);
};
Candidate by_gmp_power(const ModularPower& q);
Check test_by_squaring(const ModularPower& q, const Candidate& answer);

struct Congruences : Question {
  using Question::Question;
  Exprs residues = required("residues", takes::list);
  Exprs moduli = required("moduli", takes::list);
};
// If there is no solution, the witnesses are the places of two congruences that contradict each other.
Candidate by_joining(const Congruences& q);

struct Bezout : Question {
  using Question::Question;
  Integer a = required("a", takes::integer);
  Integer b = required("b", takes::integer);
};
Candidate by_extended_euclid(const Bezout& q);

struct JacobiSymbol : Question {
  using Question::Question;
  Integer a = required("a", takes::integer);
  Integer n = required("n", takes::integer);
};
Candidate by_gmp_jacobi(const JacobiSymbol& q);
Check test_by_reciprocity(const JacobiSymbol& q, const Candidate& answer);

}  // namespace reckon
