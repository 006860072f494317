// A verdict with all that it rests on, and how those on the parts of a claim make up one on the whole.
#pragma once

#include "math/language/judgement.h"

namespace reckon {

constexpr std::string_view kVerify = "verify";

struct Ruling {
  Expr verdict = boolean(true);
  Grounds grounds = {};                  // It has a warrant of verify only if the kernel did not prove some part.
  std::vector<std::string> proofs = {};  // In words, for the parts that it did prove.
  std::string counterexample = {};
  std::string witness = {};  // Of a claim that something exists.

  bool fails() const { return verdict == boolean(false); }
  bool holds() const;  // By a proof, although perhaps from results that are only tested.

  void rest_on(const Ruling& part);
  void also_needs(const Ruling& part);  // One that does not fail. The weaker verdict is kept.
  void sum_up(std::string in_words);    // In place of its proofs. The libraries that they trust are still named.
};

Ruling undecided(std::string why);
Ruling ruled_by(const Theorem& theorem, bool verdict, std::string in_words);

std::string as_written(const Expr& raw);

}  // namespace reckon
