// The question that sum and product ask. Its term is held, and is evaluated at each index or at a general one.
#pragma once

#include <variant>
#include "math/areas/sums/summation.h"
#include "math/language/op.h"

namespace reckon {

constexpr long kMostTerms = 1'000'000;  // That are taken one by one: some seconds' work.

struct GeneralTerm {
  Range range;     // As it was asked, but its symbols in the bounds are whole numbers. The index is fresh.
  Exprs divisors;  // What the term as written divides by that holds the index, even if it has since cancelled.
  Grounds grounds;
};

struct Fold : Question {
  Fold(Call& call, Kind kind) : Question(call), kind(kind) {}

  Kind kind;
  Expr expr = required("expr", takes::held);
  Expr var =
      required("var", takes::variable, {.facts = [](Facts assumed, const Arguments&) { return assumed | kInteger; }});
  Expr lower = required("lower", takes::bound);
  Expr upper = required("upper", takes::bound);

  bool is_sum() const { return kind == Kind::add; }
  bool is_endless() const { return lower == -infinity() || upper == infinity(); }
  bool is_endless_both_ways() const { return lower == -infinity() && upper == infinity(); }
  Expr joined(const Exprs& parts) const;
  Range as_sum(const Range& range) const;  // A product is the sum of its logarithms.

  std::optional<Integer> count() const;  // Of the indices, if that is a number. Negative for a reversed range.
  bool has_few_enough_terms() const { return count() && count() <= kMostTerms; }
  Expr term_at(const Expr& index) const { return evaluate(expr, {{var, index}}); }

  // These evaluate the held term once, and the answer then rests on that. No method writes to what they keep.
  struct Listed {
    Exprs terms;
    std::optional<Failure> gap;  // Why the term after the last of them has no value.
    Grounds grounds;
  };
  const Listed& listed() const;  // If has_few_enough_terms().
  const GeneralTerm& general() const;
  Range range() const;       // The general one, turned or folded so that it starts at a finite bound.
  Range lower_half() const;  // Of one that is endless both ways: k = -1, -2, ... as 1, 2, ...
  Range upper_half() const;

  mutable std::optional<bool> over_unknowns;  // See has_unknown_terms().

 private:
  mutable std::optional<Listed> listed_;
  mutable std::variant<std::monostate, GeneralTerm, Failure> general_;
};

template <Kind kKind>
struct FoldBy : Fold {
  explicit FoldBy(Call& call) : Fold(call, kKind) {}
};

}  // namespace reckon
