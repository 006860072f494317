// Numbers as strings of bits or of digits.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct BitOperands : Question {
  using Question::Question;
  Exprs numbers = required("numbers", takes::list);
};
// The name is bit_and, bit_or or bit_xor. With symbols the call waits for their values.
Candidate by_gmp_bits(std::string_view name, const BitOperands& q);
std::optional<Statement> has_each_bit(std::string_view name, const BitOperands& q, const Candidate& answer);

struct BitString : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
};
Candidate by_gmp_popcount(const BitString& q);
std::optional<Statement> counts_ones(const BitString& q, const Candidate& answer);

struct Numeral : Question {
  using Question::Question;
  Expr n = required("n", takes::any);  // A rational number, or a list of them.
  Integer base = required("base", takes::integer);
};
Candidate by_gmp_numeral(const Numeral& q);
std::optional<Statement> spells_number(const Numeral& q, const Candidate& answer);

}  // namespace reckon
