// Reads every input notation into one raw tree. Nothing is evaluated, and every name, pi included, is still a symbol.
// A named argument, as in dir="+", is a call named ":=". term/constructs.h has the parts of programs.
#pragma once

#include <set>

#include "math/term/expr.h"

namespace reckon {

constexpr size_t kMaxInputBytes = size_t{8} << 20U;

// What the reader needs to know of the names around it, since `x(x + 1)` is a product and `det(A)` is not.
struct Vocabulary {
  std::function<bool(std::string_view name)> is_op;
  std::function<bool(std::string_view op, std::string_view name)> is_parameter;
  std::set<std::string, std::less<>> symbols;         // Named elsewhere, as in `vars`.
  std::set<std::string, std::less<>> values = {};     // Those of them that are defined.
  std::set<std::string, std::less<>> functions = {};  // Defined, with parameters.
  bool has_units = false;  // The request converts units, though perhaps in another of its texts.
  long rounded_to = 0;     // If not 0, decimals with at least this many digits are rounded values, not exact ones.
};

// What the way of writing says beyond the tree. It holds for a whole request.
struct Habits {
  bool has_decimals = false;
  bool has_arrays = false;                // Wolfram's or NumPy's, on which * goes entry by entry.
  bool has_bars = false;                  // As in |v|, which is the length of a vector.
  bool has_matrices = false;              // On which it does not.
  std::set<std::string> before_brackets;  // Defined names that were read as factors, as in a(x + 1).

  std::set<std::string> in_braces;  // Defined as {1, 2}, which may have been meant as a set.

  void add(const Habits& others);
};

struct Parsed {
  Expr tree;
  std::vector<std::string> notes;  // Which reading was taken where there are two.
  Habits habits;
};

// Fails with bad_input, pointing at the place, or with too_large.
Parsed parse(std::string_view input, const Vocabulary& vocabulary);

}  // namespace reckon
