// A number written out as a continued fraction, or in a base.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct ContinuedFraction : Question {
  using Question::Question;
  Expr x = required("x", takes::scalar);
  std::optional<Integer> terms = optional("terms", takes::integer);

  size_t most_terms() const;
};
Candidate by_enclosed_quotients(const ContinuedFraction& q);
// For a statement that needs more precision than the kernel uses.
Check test_by_finer_enclosures(const ContinuedFraction& q, const std::optional<Statement>& statement);

constexpr size_t kMostListedDigits = 2'000'000;  // The estimate of their number may be twice too high.
constexpr int kMostLetteredBase = 36;            // The digits are 0 to 9, and then A to Z.

Exprs lettered_digits(std::string_view text);  // In either case. Fails as `bad_input` at another character.

// A number as it is written in some base. As text, the digits that repeat without end are in brackets: -0.1(6).
struct Positional {
  int sign = 1;
  Exprs digits = {};  // Up to those that repeat.
  long places = 0;    // How many of them follow the point.
  Exprs period = {};
};
Positional read_positional(std::string_view text);
Statement has_positional_value(const Positional& written, const Integer& base, const Expr& value);  // With no symbols.

struct Digits : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Integer base = defaulted("base", takes::integer, "10");
};
Candidate by_halving(const Digits& q);

struct FromDigits : Question {
  using Question::Question;
  Expr written = required("digits", takes::any, {.takes_solutions = true});
  Integer base = defaulted("base", takes::integer, "10");

  Positional numeral() const;
};
Candidate by_joining_halves(const FromDigits& q);

}  // namespace reckon
