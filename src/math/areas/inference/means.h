// Tests and intervals for means. The methods use sums of powers, and the definitions deviations from the mean.
#pragma once

#include "math/areas/inference/results.h"

namespace reckon::inference {

struct TTest : Question {
  using Question::Question;
  Expr xs = required("xs", takes::any);
  std::optional<Expr> ys = optional("ys", takes::any);  // A number here is mu, as in SciPy's ttest_1samp.
  Expr mu = defaulted("mu", takes::scalar, "0");
  std::string paired = defaulted("paired", takes::word, "false", {.choices = "true false"});
  std::string alternative = defaulted("alternative", takes::word, "two-sided", {.choices = kAlternatives});
  std::string equal_var = defaulted("equal_var", takes::word, "false", {.choices = "true false"});

  std::vector<Exprs> samples() const;  // One or two. Pairs give their differences.
  Expr supposed() const;
};
Candidate find_t_test(const TTest& q);
Definition define_t_test(const TTest& q);

struct Anova : Question {
  using Question::Question;
  Expr written = required("groups", takes::any, {.gathers = true});

  std::vector<Exprs> groups() const;
};
Candidate find_anova(const Anova& q);
Definition define_anova(const Anova& q);

struct MeanInterval : Question {
  using Question::Question;
  Expr data = required("data", takes::any);
  Expr level = defaulted("level", takes::scalar, "19/20");
};
Candidate find_interval(const MeanInterval& q);  // The witnesses lie below and above the quantile of t.
std::optional<Statement> is_interval(const MeanInterval& q, const Candidate& answer);

}  // namespace reckon::inference
