// An infinite sum or product, laid out as a few terms and one or two tails, and what follows from those.
#pragma once

#include "math/areas/sums/fold.h"
#include "math/arith/enclose.h"
#include "math/asymptotics/convergence.h"

namespace reckon {

struct EndlessRange {
  Kind kind;
  Expr k;       // It runs over 0, 1, 2, ...
  Exprs head;   // The terms before the tails have their final form, and a product's factors their final sign.
  Exprs tails;  // Two for a range that is endless both ways.
  std::optional<Expr> gap;  // An index, as it was asked, at which the term has no value. Then nothing else is set.
  Exprs stated;             // What the bounds and the parameters need for each term to have a value.
  Exprs tacit;

  bool is_sum() const { return kind == Kind::add; }
  Expr all_terms() const { return list({list(head), list(tails)}); }
  Exprs parameters() const { return symbols_except(all_terms(), k); }
  EndlessRange at(const Substitution& values) const;
};

// Fails as `unable` unless it is known whether each term has a value.
EndlessRange laid_out(const Fold& q);

// The total if it is inf, -inf, no_limit(), or the 0 of a product that falls or holds a 0.
std::optional<Case> divergent_total(const EndlessRange& range, const Scope& scope);

// With no parameters. It aims at so many digits, and has fewer only if the total cancels or a bound falls short.
std::optional<Ball> enclose_total(const EndlessRange& range, long digits, const Scope& scope);

}  // namespace reckon
