#include "math/areas/discrete/bits.h"
#include "math/areas/discrete/ops.h"
#include "math/areas/discrete/satisfiability.h"

namespace reckon {
namespace {

Op declare_bitwise(Declaration<BitOperands> op) {
  op.methods = {std::bind_front(by_gmp_bits, op.name)};
  op.statement = std::bind_front(has_each_bit, op.name);
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> discrete_ops() {
  return {
      declare<Numeral>({
          .name = "to_base",
          .doc = "A rational n as text in a base up to 36, with a minus sign if it is negative. Places that repeat "
                 "without end are in brackets. from_digits reads it back.",
          .examples = {{"to_base(255, 16)", "FF"}, {"to_base(-10, 2)", "-1010"}, {"to_base(0.1, 2)", "0.0(0011)"}},
          .keywords = "binary hexadecimal octal bin hex oct base radix base_repr integerstring ; convert conversion "
                      "representation decimal",
          .methods = {by_gmp_numeral},
          .statement = spells_number,
      }),
      declare_bitwise({
          .name = "bit_and",
          .doc = "The bits that all the numbers have. Negative ones are in two's complement, as in Python.",
          .examples = {{"bit_and(12, 10)", "8"}, {"bit_and(-1, 0xFF)", "255"}},
          .keywords = "bitwise bitand mask",
      }),
      declare_bitwise({
          .name = "bit_or",
          .doc = "The bits that any of the numbers has. Negative ones are in two's complement, as in Python.",
          .examples = {{"bit_or(12, 10)", "14"}},
          .keywords = "bitwise bitor flags",
      }),
      declare_bitwise({
          .name = "bit_xor",
          .doc = "The bits that an odd count of the numbers have. Negative ones are in two's complement, as in Python.",
          .examples = {{"bit_xor(3, 4, 5)", "2"}},
          .keywords = "bitwise bitxor nim ; xor exclusive",
      }),
      declare<BitString>({
          .name = "popcount",
          .doc = "How many binary digits of abs(n) are 1, as Python's bit_count says.",
          .examples = {{"popcount(0b1011)", "3"}},
          .keywords = "bit_count bitcount hamming ; population ones bits weight",
          .methods = {by_gmp_popcount},
          .statement = counts_ones,
      }),
      declare<Satisfiability>({
          .name = "satisfiable",
          .doc = "Values of its names for which the claim holds, or false if there are none. Bare names are truth "
                 "values, and conditions on numbers may stand among them. A list must all hold.",
          .examples = {{"satisfiable((a or b) and not a)", "[a = false, b = true]"},
                       {"satisfiable((p => q) and p and not q)", "false"}},
          .keywords = "sat satisfiability unsatisfiable satisfy cnf propositional smt ; boolean assignment logic "
                      "puzzle consistent solver truth table",
          .methods = {satisfy_by_table, satisfy_by_z3},
          .statement = settles_satisfiability,
      }),
  };
}

}  // namespace reckon
