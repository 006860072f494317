// The questions of limit, series and residue, with their methods and tests.
#pragma once

#include "math/areas/limits/limit.h"
#include "math/areas/limits/power_series.h"
#include "math/asymptotics/germs.h"
#include "math/language/op.h"

namespace reckon {

struct LimitQuestion : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr x = required("var", takes::variable);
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
std::optional<Candidate> by_giac(const LimitQuestion& q);
std::optional<Expr> giac_limit(const Expr& f, const Approach& approach);
Check test_limit(const LimitQuestion& q, const Candidate& answer);

// A function in the distance t from a point.
struct Local {
  Local(const Expr& function, Expr x, Expr point);
  Expr in_t(const Expr& e) const;
  Expr distance() const;

  Expr x;
  Expr point;
  Expr t;
  Expr f;
};

// Each gives the terms of f(t) below t^order, or nothing, as power_series() does.
using Expand = std::optional<Expansion> (*)(const Expr& f, const Expr& t, long order);
std::optional<Expansion> taylor_expansion(const Expr& f, const Expr& t, long order);
std::optional<Expansion> giac_expansion(const Expr& f, const Expr& t, long order);

struct SeriesQuestion : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr x = required("var", takes::variable);
  Expr point = defaulted("point", takes::point, "0");
  Integer order = defaulted("order", takes::integer, "6");
};

std::optional<Candidate> series_by(Expand expand, const SeriesQuestion& q);
Check test_series(const SeriesQuestion& q, const Candidate& answer);

struct Residue : Question {
  using Question::Question;
  Expr f = required("expr", takes::scalar);
  Expr z = required("var", takes::variable, {.facts = [](Facts, const Arguments&) { return Facts{0}; }});
  Expr point = required("point", takes::point);
};

std::optional<Candidate> by_branch_cut(const Residue& q);
std::optional<Candidate> by_laurent_series(const Residue& q);
std::optional<Candidate> by_contour(const Residue& q);
Check test_residue(const Residue& q, const Candidate& answer);

}  // namespace reckon
