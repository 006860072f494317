// The questions of limit, series and residue, with their methods and tests.
#pragma once

#include "math/asymptotics/germs.h"
#include "math/language/op.h"

namespace reckon {

// Whether a candidate makes the claim that was derived. One that does not is refuted, whatever values suggest.
bool is_as_derived(const Candidate& answer, const Candidate& derived, const Scope& scope);

// A variable is whole only on the way to an infinity.
Facts facts_on_approach(Facts assumed, const Arguments& others);
// 1 or -1 if what is assumed keeps the variable on that side of the finite point, and otherwise 0.
int assumed_side(const Expr& x, const Expr& point, const Scope& scope);

struct LimitQuestion : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr x = required("var", takes::variable, {.facts = facts_on_approach});
  Expr point = required("point", takes::point);
  std::string dir =
      defaulted("dir", takes::word, "both", {.choices = "+ - +- both right left plus minus FromAbove FromBelow"});

  int side() const;  // 1 from above, -1 from below, 0 for both.
  std::vector<Approach> sides() const;
  // Each outcome is a list: the limit or no_limit(), and then that of each side, or `false` where f is not real.
  const std::vector<Case>& cases() const;

 private:
  mutable std::vector<Case> cases_;
};

std::optional<Candidate> by_expansion(const LimitQuestion& q);
std::optional<Candidate> without_expansion(const LimitQuestion& q);  // It declines, and says what to try.
Check test_limit(const LimitQuestion& q, const Candidate& answer);

struct SeriesQuestion : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr x = required("var", takes::variable, {.facts = facts_on_approach});
  Expr point = defaulted("point", takes::point, "0");
  Integer order = defaulted("order", takes::integer, "6");

  long checked_order() const;
  Approach approach() const;
  Expr distance() const;  // abs(x - point), or 1/abs(x).
  Expr order_term() const;
  Expr is_past_point() const;

  mutable std::optional<Candidate> derived;  // By series_by_expansion().
};

std::optional<Candidate> series_by_expansion(const SeriesQuestion& q);
std::optional<Candidate> without_series(const SeriesQuestion& q);  // It declines, and says what to try.
Check test_series(const SeriesQuestion& q, const Candidate& answer);

struct MultivariateSeries : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Exprs vars =
      required("vars", takes::variables, {.facts = [](Facts assumed, const Arguments&) { return assumed & kReal; }});
  Expr point = defaulted("point", takes::any, "0", {.takes_solutions = true});
  Integer order = defaulted("order", takes::integer, "6");

  long checked_order() const;
  Substitution centre() const;

  mutable std::optional<Candidate> derived;  // By by_composing_series(). Its last term is the O term.
};

Candidate by_composing_series(const MultivariateSeries& q);
Check test_multivariate_series(const MultivariateSeries& q, const Candidate& answer);

struct Residue : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr z = required("var", takes::variable, {.facts = [](Facts, const Arguments&) { return Facts{0}; }});
  Expr point = required("point", takes::point);

  mutable std::optional<Candidate> derived;  // By by_laurent_series(). Its witnesses bound a circle for the test.
};

std::optional<Candidate> by_laurent_series(const Residue& q);
Check test_residue(const Residue& q, const Candidate& answer);

}  // namespace reckon
