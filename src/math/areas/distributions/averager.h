// The mean of a function of independent random variables. A probability is the mean of an indicator.
#pragma once

#include "math/areas/distributions/cells.h"
#include "math/language/question.h"

namespace reckon::chance {

class Averager {
 public:
  // The scope holds what the distributions require. The question lends its ops.
  Averager(const Question& q, Scope scope) : q_(q), scope_(std::move(scope)) {}

  // A value, inf, -inf or no_mean(). Fails with `unable`.
  Expr mean(const Expr& f, const Variables& variables);
  const Exprs& conditions() const { return conditions_; }  // On the parameters, for the means so far.

 private:
  using Method = std::optional<Expr> (Averager::*)(const Expr& f, const Variables& variables);

  // averager.cpp
  std::optional<Expr> first_of(std::initializer_list<Method> methods, const Expr& f, const Variables& variables);
  std::optional<Expr> by_table(const Expr& f, const Variables& variables);
  std::optional<Expr> by_independence(const Expr& f, const Variables& variables);
  std::optional<Expr> by_merging(const Expr& f, const Variables& variables);

  // outcomes.cpp
  std::optional<Expr> by_short_lists(const Expr& f, const Variables& variables);
  std::optional<Expr> by_long_list(const Expr& f, const Variables& variables);
  std::optional<Expr> by_truncation(const Expr& f, const Variables& variables);
  Expr over_outcomes(const Expr& f, const Variables& listed, const Variables& all);
  Expr at_value(const Expr& e, const Expr& x, const Expr& value) const;

  // iterated.cpp
  std::optional<Expr> by_whole_pieces(const Expr& f, const Variables& variables);
  std::optional<Expr> by_signed_pieces(const Expr& f, const Variables& variables);
  Expr over_piece(const Piece& piece, std::optional<int> sign);
  Expr over_cell(const Expr& integrand, const Cell& cell, std::optional<int> sign);
  Expr over_span(const Expr& g, const Span& span, const Scope& around, const Variables& variables);
  std::optional<Expr> by_complement(const Expr& g, const Span& span, const Variables& variables);
  Expr by_op(const Expr& integrand, const Span& span, const Scope& around, const Variables& variables);

  const Question& q_;
  Scope scope_;
  Exprs conditions_;
  std::string why_not_;
};

}  // namespace reckon::chance
