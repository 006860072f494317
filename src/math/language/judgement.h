// What evaluation gives: a value, with the hypotheses that it needs and the warrants that it rests on.
#pragma once

#include <map>
#include <optional>
#include <string>
#include "math/evidence/check.h"
#include "math/kernel/theorem.h"
#include "math/language/hypotheses.h"

namespace reckon {

enum class Status : std::uint8_t { unchecked, tested, proved };  // In rising order of trust.

// Why an answer is believed. Its status is derived, and cannot be set.
class Warrant {
 public:
  Warrant(const Theorem& theorem, std::string in_words);
  explicit Warrant(const Check& evidence);

  Status status() const { return status_; }
  const std::string& method() const { return method_; }

 private:
  Status status_;
  std::string method_;
};

// What is said beside a value, and claims nothing.
struct Remarks {
  std::vector<std::string> notes;
  std::string counterexample;
  std::string picture;           // A gnuplot script.
  bool keeps_fractions = false;  // Even though the input was decimal.
  // A closed form that was only matched to a decimal's digits. It is shown only if that decimal is the whole result.
  std::optional<Expr> conjecture;
  Expr matched;  // The decimal. It is taken from the candidate, so a method need not set it.

  void note(const std::string& text);
  void add(const Remarks& others);
};

struct Grounds {
  Hypotheses hypotheses;
  std::map<std::string_view, Warrant> warrants;  // The weakest of each op that the value used.
  std::optional<bool> complete;                  // Of a set, or of a value that was computed from sets.
  Remarks remarks;

  // Of the weakest warrant. With none, the value came by exact arithmetic and the automatic simplifications alone.
  Status status() const;
  void add(std::string_view op, const Warrant& warrant);
  void add(const Grounds& others);
};

struct Judgement {
  Expr value;
  Grounds grounds;
};

}  // namespace reckon
