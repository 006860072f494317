// The only source of `proved`. A Theorem can be had from prove() alone, which follows a proof rule by rule.
//
// It says: for all values of the symbols that have their facts and meet the hypotheses, and at which each term of the
// statement has a value, the statement holds. docs/trust.md lists all that this rests on.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "math/kernel/proof.h"

namespace reckon {

class Theorem {
 public:
  const Expr& statement() const { return statement_; }
  const Exprs& hypotheses() const { return hypotheses_; }
  // The procedures of libraries whose word was taken, such as "Calcium".
  const std::vector<std::string>& trusted() const { return trusted_; }

 private:
  friend std::optional<Theorem> prove(const Expr& statement, const Exprs& hypotheses, const Proof& proof);
  Theorem(Expr statement, Exprs hypotheses, std::vector<std::string> trusted)
      : statement_(std::move(statement)), hypotheses_(std::move(hypotheses)), trusted_(std::move(trusted)) {}

  Expr statement_;
  Exprs hypotheses_;
  std::vector<std::string> trusted_;
};

// Gives nothing if the proof has a gap, which says nothing of the statement. It takes the effort that it needs: a
// caller that has another way to go on tries it in an attempt first.
std::optional<Theorem> prove(const Expr& statement, const Exprs& hypotheses, const Proof& proof = {});

}  // namespace reckon
