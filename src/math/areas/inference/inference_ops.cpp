#include "math/areas/inference/chi_square.h"
#include "math/areas/inference/exact_tests.h"
#include "math/areas/inference/means.h"
#include "math/areas/inference/ops.h"
#include "math/areas/inference/ranks.h"

namespace reckon {
namespace {

template <typename Q>
Op declare_defined(inference::Definition (*define)(const Q&), Declaration<Q> op) {
  op.statement = [define](const Q& q, const Candidate& answer) { return statement_of_test(define(q), answer); };
  return declare(std::move(op));
}

template <typename Q>
Op declare_exact_test(Declaration<Q> op) {
  op.statement = [](const Q& q, const Candidate& answer) { return is_sum_of_chances(q.draws(), answer); };
  op.test = [](const Q& q, const Candidate& answer) { return test_sum_of_chances(q.draws(), answer); };
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> inference_ops() {
  return {
      declare_defined(
          inference::define_t_test,
          {
              .name = "t_test",
              .doc =
                  "The t test that the mean of xs, or of xs less that of ys, is mu, as [t, df, p]. For two samples it "
                  "is Welch's, unless paired or equal_var is true.",
              .examples = {{"t_test([5, 7, 9, 11], mu=4)", "[t = 3.09838667696593, df = 3, p = 0.0533627227169419]"},
                           {"t_test([1, 2, 4], [3, 6, 7], alternative=\"less\")",
                            "[t = -2.01246117974981, df = 400/109, p = 0.0603961979151583]"}},
              .keywords =
                  "ttest ttest_ind ttest_rel ttest_1samp welch student ; hypothesis significance means paired pvalue",
              .methods = {inference::find_t_test},
          }),
      declare_defined(
          inference::define_chi_square,
          {
              .name = "chi_square_test",
              .doc = "Pearson's test, as [chi2, df, p]: of independence for a table, or of fit for a list, to expected "
                     "counts "
                     "or probabilities, or else to equal ones. ddof lowers df; correction=true is Yates's.",
              .examples = {{"chi_square_test([[10, 20, 30], [20, 20, 20]])",
                            "[chi2 = 16/3, df = 2, p = 0.0694834512228015]"},
                           {"chi_square_test([30, 10], [20, 20])", "[chi2 = 10, df = 1, p = 0.00156540225800255]"}},
              .keywords =
                  "chisquare chisq chi2_contingency contingency ; goodness independence homogeneity hypothesis squared",
              .methods = {inference::find_chi_square},
          }),
      declare_defined(inference::define_anova,
                      {
                          .name = "anova",
                          .doc = "The one-way analysis of variance of a list of groups, as [F, df1, df2, p].",
                          .examples = {{"anova([[1, 2, 3], [2, 4, 6], [5, 7]])",
                                        "[F = 65/16, df1 = 2, df2 = 5, p = 0.0895729197058856]"}},
                          .keywords = "f_oneway oneway aov ; hypothesis groups means analysis variance",
                          .methods = {inference::find_anova},
                      }),
      declare_defined(inference::define_mann_whitney,
                      {
                          .name = "mann_whitney",
                          .doc = "The rank-sum test of two samples, as [U, p], where U is that of xs. As in SciPy, p "
                                 "is exact if there are no ties and a sample has at most 8 values (and the other "
                                 "1000), and else from a normal approximation.",
                          .examples = {{"mann_whitney([1, 2, 5], [3, 4, 6, 7])", "[U = 2, p = 8/35]"}},
                          .keywords = "mannwhitneyu wilcoxon ranksum nonparametric ; hypothesis",
                          .methods = {inference::find_mann_whitney},
                      }),
      declare_defined(inference::define_spearman,
                      {
                          .name = "spearman",
                          .doc = "The correlation of the ranks, as [rho, p]. Ties share their mean rank. As in SciPy, "
                                 "p is two-sided, and approximated by Student's t.",
                          .examples = {{"spearman([1, 2, 3, 4], [1, 3, 2, 9])", "[rho = 4/5, p = 0.200000000000000]"}},
                          .keywords = "spearmanr spearmanrho ; correlation monotonic nonparametric",
                          .methods = {inference::find_spearman},
                      }),
      declare_exact_test<inference::FisherTest>({
          .name = "fisher_exact",
          .doc = "The p of Fisher's exact test for a 2 by 2 table. Two-sided, it adds up the tables that are no more "
                 "likely, as SciPy does.",
          .examples = {{"fisher_exact([[3, 1], [1, 3]])", "17/35"}},
          .keywords = "; contingency hypothesis pvalue",
          .methods = {inference::find_fisher},
      }),
      declare_exact_test<inference::BinomialTest>({
          .name = "binomial_test",
          .doc = "The exact p of k successes in n trials of chance p. Two-sided, it adds up the counts that are no "
                 "more likely, as SciPy does.",
          .examples = {{"binomial_test(9, 10, 1/2)", "11/512"}},
          .keywords = "binomtest binom_test ; proportion coin fair hypothesis pvalue",
          .methods = {inference::find_binomial},
      }),
      declare<inference::MeanInterval>({
          .name = "confidence_interval",
          .doc = "The two-sided interval for the mean of a sample, from Student's t, as [low, high].",
          .examples = {{"confidence_interval([5, 7, 9, 11], 0.95)", "[3.89147948647896, 12.1085205135210]"}},
          .keywords = "meanci ci ; margin error",
          .methods = {inference::find_interval},
          .statement = inference::is_interval,
      }),
  };
}

}  // namespace reckon
