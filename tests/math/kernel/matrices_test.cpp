// The rules for matrices: what they prove, and what they must not.
#include "math/kernel/matrices.h"
#include "math/kernel/matrix_congruences.h"
#include "math/kernel/rule.h"
#include "support.h"

namespace reckon {
namespace {

bool proves_product(const char* a, const char* b, const char* c) {
  return is_proved(is_product(read(a), read(b), read(c)));
}

TEST(MatrixRules, Multiply) {
  EXPECT_TRUE(proves_product("[[1, x]]", "[[x], [2]]", "[[3*x]]"));
  EXPECT_FALSE(proves_product("[[1, x]]", "[[x], [2]]", "[[3*x, 0]]"));
  EXPECT_FALSE(proves_product("[[1, 2]]", "[[3], [4]]", "[[10]]"));
  EXPECT_FALSE(proves_product("[[1, 2]]", "[[3, 4]]", "[[11]]"));
  EXPECT_FALSE(proves_product("[[N(pi), N(pi + 10^-99)]]", "[[1], [-1]]", "[[0]]"));
  const Expr zero = read("[sin(1)^2 + cos(1)^2 - 1]")[0];
  EXPECT_FALSE(is_proved(is_product(list({list({zero})}), list({list({1 / zero})}), read("[[1]]"))));
}

TEST(MatrixRules, Transpose) {
  EXPECT_TRUE(is_proved(is_transpose(read("[[1, x]]"), read("[[1], [x]]"))));
  EXPECT_FALSE(is_proved(is_transpose(read("[[1, x]]"), read("[[x], [1]]"))));
  EXPECT_FALSE(is_proved(is_transpose(read("[[1, x]]"), read("[[1, x]]"))));
}

TEST(MatrixRules, FindDeterminantsAsOtherMethodsDo) {
  RandomTerms random(1);
  start_request();
  for (int round = 0; round < 60; ++round) {
    const size_t n = random.between(1, 4);
    Matrix m(n, n);
    for (size_t k = 0; k < n * n; ++k) {
      const Expr below = round % 2 == 0 ? Expr(random.between(1, 3)) : Expr::symbol("x") + random.between(0, 1);
      m(k / n, k % n) = random.between(-1, 1) / below;
    }
    EXPECT_TRUE(is_proved(has_determinant(m.to_expr(), determinant(m)))) << to_text(m.to_expr());
    EXPECT_FALSE(is_proved(has_determinant(m.to_expr(), determinant(m) + 1))) << to_text(m.to_expr());
  }
  EXPECT_TRUE(is_proved(has_determinant(read("[[1, i, 0], [i, -1, 1], [0, 1, 0]]"), -1))) << "a pivot of i^2 + 1";
  EXPECT_FALSE(is_proved(has_determinant(read("[[1, 2]]"), 1)));
}

TEST(MatrixRules, CountEachEigenvalue) {
  const Expr m = read("[[2, 1, 0], [0, 2, 0], [0, 0, 0]]");
  EXPECT_TRUE(is_proved(has_spectrum(m, {0, 2, 2})));
  for (const Exprs& other : {Exprs{0, 2}, Exprs{0, 0, 2}, Exprs{0, 1, 4}, Exprs{0, 2, 2, 2}})
    EXPECT_FALSE(is_proved(has_spectrum(m, other)));
}

TEST(MatrixRules, BoundARankByAMinor) {
  EXPECT_TRUE(is_proved(has_rank_at_least(read("[[1, 1], [1, 1 + exp(-200)]]"), 2)));
  EXPECT_FALSE(is_proved(has_rank_at_least(read("[[1, 1], [1, sin(1)^2 + cos(1)^2]]"), 2)));
  EXPECT_FALSE(is_proved(has_rank_at_least(read("[[1, 2], [2, 4]]"), 2)));
  const Expr claim = has_rank_at_least(read("[[sin(x), 0, 0], [0, 0, 1]]"), 2);
  const auto by = [](const char* certificate) { return Proof{"", read(certificate).args()}; };
  EXPECT_TRUE(is_proved(claim, by("[[0, 1], [0, 2], sin(x)]"), {read("sin(x) != 0")}));
  for (const char* forged :
       {"[[0, 1], [0, 2], sin(x)]", "[[0, 1], [0, 2], 1]", "[[0, 1], [0, 2], 1/csc(x)]", "[[1], [2], 1]",
        "[[1, 1], [2, 2], 1]", "[[0, 2], [0, -1], 1]", "[[0, x], [0, 2], 1]", "[1, 2, [3]]", "[]"})
    EXPECT_FALSE(is_proved(claim, by(forged))) << forged;
}

TEST(MatrixRules, KeepEachFactorFromZero) {
  EXPECT_TRUE(is_proved(is_not_zero(read("x^2 - x"), read("1/x")), {}, {read("x != 1")}));
  for (const char* value : {"x^2 - x", "(x + 1)^2 - x^2 - 2*x - 1", "x^y", "x^-y", "sin(1)^2 + cos(1)^2 - 1", "[1]"})
    EXPECT_FALSE(is_proved(is_not_zero(read(value), 1), {}, {read("x != 1")})) << value;
}

TEST(MatrixRules, TakeOnlyWholeMultiples) {
  EXPECT_TRUE(is_proved(spans_over_integers(read("[[2], [3]]"), read("[[1]]")), {"", {read("[[-1, 1]]")}}));
  for (const char* forged : {"[[1/2]]", "[[1]]", "[[1, 1]]", "1"})
    EXPECT_FALSE(is_proved(spans_over_integers(read("[[2]]"), read("[[1]]")), {"", {read(forged)}})) << forged;
}

TEST(MatrixRules, PutInOrder) {
  EXPECT_TRUE(is_proved(is_rising(read("[1, 1, sqrt(2), 2, x^2 + 2]").args())));
  for (const char* other : {"[2, 1]", "[0, x]", "[1, pi, 3]", "[i, i]"})
    EXPECT_FALSE(is_proved(is_rising(read(other).args()))) << other;
}

TEST(MatrixRules, KnowEachShape) {
  const auto expect_only_first = [](Expr (*shape)(const Expr&), const std::vector<const char*>& matrices) {
    for (size_t i = 0; i < matrices.size(); ++i) EXPECT_EQ(is_proved(shape(read(matrices[i]))), i == 0) << matrices[i];
  };
  expect_only_first(is_upper_triangular, {"[[1, x], [0, 0], [0, 0]]", "[[1, 0], [0, 0], [0, x]]"});
  expect_only_first(is_reduced_echelon,
                    {"[[1, x, 0], [0, 0, 1]]", "[[1, 1], [0, 1]]", "[[2]]", "[[0], [1]]", "[[0, 1], [1, 0]]"});
  expect_only_first(is_jordan_matrix,
                    {"[[x, 1], [0, x]]", "[[x, 1], [0, y]]", "[[1, 2], [0, 1]]", "[[1, 0], [1, 1]]", "[[1, 0]]"});
  expect_only_first(is_hermite_form,
                    {"[[2, -7, 2], [0, 0, 3]]", "[[2, 3], [0, 3]]", "[[2, -1], [0, 3]]", "[[-1]]", "[[1/2]]"});
  expect_only_first(is_smith_form,
                    {"[[2, 0, 0], [0, 6, 0]]", "[[2, 0], [0, 3]]", "[[0, 0], [0, 1]]", "[[1, 1], [0, 2]]", "[[0, 1]]"});
  expect_only_first(is_lll_reduced,
                    {"[[2, 0], [1, 2]]", "[[5, 0], [3, 9]]", "[[5, 0], [0, 4]]", "[[1, 0], [0, 0]]", "[[1/2]]",
                     "[[1, 0, 0], [0, 5, 0], [1, 0, 9]]", "[[1, 0, 0], [0, 5, 0], [0, 0, 4]]"});
}

TEST(MatrixRules, RefuseMalformedStatements) {
  const Expr m = read("[[1]]");
  for (const Rule& rule : matrix_rules()) {
    const Expr text = Expr::text("a");
    for (const Exprs& operands : {Exprs{}, Exprs{text}, Exprs{text, m, m}, Exprs{list({1, m}), list({m}), list({})}})
      EXPECT_FALSE(is_proved(predicate(rule.name.substr(1), operands), {"", {m}}))
          << rule.name << to_text(list(operands));
  }
}

TEST(MatrixRules, MultiplyModulo) {
  const auto proves = [](const char* a, const char* b, const char* c, long modulus) {
    return is_proved(is_product_modulo(read(a), read(b), read(c), modulus));
  };
  EXPECT_TRUE(proves("[[3, 4]]", "[[5], [-2]]", "[[1]]", 6));
  EXPECT_FALSE(proves("[[3, 4]]", "[[5], [-2]]", "[[4]]", 6));
  EXPECT_FALSE(proves("[[3, 4]]", "[[5], [-2]]", "[[1, 0]]", 6));
  EXPECT_FALSE(proves("[[3, 4]]", "[[5], [-2]]", "[[7]]", 0));
  EXPECT_FALSE(proves("[[2]]", "[[1/2]]", "[[1]]", 6));
  EXPECT_FALSE(proves("[[1]]", "[[1]]", "[[1/2]]", 6));
  EXPECT_FALSE(proves("[[x]]", "[[6]]", "[[0]]", 6));
}

}  // namespace
}  // namespace reckon
