#include "../support.h"
#include "math/arith/enclose.h"
#include "math/kernel/special_forms.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// Each of the letters u, v and w is shifted by its own whole number. p is a parameter, and q is the argument.
constexpr std::array kSpecialTerms = {
    "gamma(2*p + u)*gamma(v - 3*p)/gamma(p/2 + w/3)",
    "binomial(2*p + u, p + v)*beta(p + w, 1/3 - p)",
    "gamma(u/12)*gamma(v/8 + 1/24)/gamma(w/5 + 1/15)",
    "besselj(p + u, q)*bessely(p + v, q) + besselj(w - p, q)*bessely(-p, q)",
    "besseli(p + u, q)*besselk(p + v, q) + besseli(w - p, q)*besselk(-p, q)",
    "besselj(u + 1/2, q) + 2*bessely(v + 1/2, q) + 3*besseli(w + 1/2, q) + 4*besselk(u + 1/2, q)",
    "besselj(u, -q) + besseli(v, i*q) + besselj(w, -i*q)",
    "hyper([], [p + u], q)",
    "hyper([u], [v], q)",
    "hyper([u + 1/2], [v + 1/2], q) + hyper([w], [v + 1/2], q)",
    "hyper([p + u], [2*p + v], q)",
    "hyper([p + u], [p + v], q) + hyper([w], [p + v], q)",
    "hyper([p + u], [1/3 + v], q) + hyper([1/3 - p + w], [1/3], -q)",
    "hyper([u], [v + 1/2, w], q) + hyper([u + 1/2], [v + 1/2, 3/2], q)",
    "hyper([u, v], [w], q)",
    "hyper([u + 1/2, v], [w + 1/2], q)",
    "hyper([u + 1/2, v + 1/2], [w + 1/2], q) + hyper([u, v], [w + 1/2], q)",
    "hyper([u + 1/2, v + 1/2], [w], q)",
    "hyper([p + u, v - p], [w + 1/2], q)",
    "hyper([p + u, p + v + 1/2], [w + 1/2], q)",
    "hyper([p + u, p + v + 1/2], [2*p + w], q)",
    "hyper([p, 1/3], [1/5], q) + hyper([p + u, 1/3 + v], [1/5 + w], q) + hyper([1/5 - p, 1/3], [1/5], q/(q - 1))",
    "hyper([p + u, 1/3 + v], [p + 2/3 + w], -1) + hyper([p + u, 1 - p], [1/3 + v], 1/2)",
    "hyper([u - 1/3, v - 1/5], [p + w + 9], 1)",
    "hyper([1, 1, u], [2, v], q/8)",
};

TEST(SpecialBases, AgreeWithBallsOnAndOffTheCuts) {
  const Expr p = Expr::symbol("p", kPositive);
  const Expr z = Expr::symbol("z", 0);
  const Precision working(192);
  for (const char* text : kSpecialTerms) {
    int compared = 0;
    for (int round = 0; round < rounds(6); ++round) {
      start_request();
      Random random(round);
      const long lowest = round < 3 ? 1 : -2;
      const Exprs values = {random.between(lowest, 3), random.between(lowest, 3), random.between(lowest, 3), p,
                            std::array<Expr, 3>{z, -z, -z * z}.at(round % 3)};
      const auto e = unless_refused([&] { return std::optional(formula(text, values)); });
      const auto basic = unless_refused([&] { return e ? in_special_bases(*e, {}) : std::nullopt; });
      if (!basic || basic == e) continue;
      for (const char* place : {"2/5", "-2/5", "7/3", "-7/3", "3*i/2", "-3*i/2", "i - 2"}) {
        const Point point = to_point({{p, rational(random.between(1, 6), 7)}, {z, formula(place)}});
        const Ball gap = enclose(*e - *basic, point);
        if (gap.log_radius() > -40) continue;
        ++compared;
        EXPECT_TRUE(gap.may_be_zero()) << to_text(*e) << " at " << place;
      }
    }
    EXPECT_GT(compared, 0) << text;
  }
}

// Each holds nearly everywhere, or on one side of a cut, or to many digits.
TEST(SpecialBases, ProveNothingThatFailsAtOnePlace) {
  for (const char* claim : {
           "besselj(x - 1, x) + besselj(x + 1, x) = 2*besselj(x, x)",
           "hyper([x, y], [y], 1/2) = 2^x",
           "hyper([-1, x], [2*x], y) = 1 - y/2",
           "hyper([-1], [x], x) = 0",
           "hyper([x], [2*x], 2*y) = exp(y)*hyper([], [x + 1/2], y^2/4)",
           "hyper([1/3, 1/5], [1/7], x) = (1 - x)^(-1/3)*hyper([1/3, 1/7 - 1/5], [1/7], x/(x - 1))",
           "binomial(2*x + 1, x) = binomial(2*x + 1, x + 1)",
           "binomial(x, y) = binomial(x, x - y)",
           "besselj(1/2, x) = sqrt(2/(pi*x))*sin(x)",
           "besselj(1/3, -x) = (-1)^(1/3)*besselj(1/3, x)",
           "(1 - sqrt(2))^x*(-1 - sqrt(2))^x = 1",
           "sqrt(10^40 + 1) + sqrt(10^40 - 1) = 2*10^20",
           "sqrt(3 - 2*sqrt(2)) = 1 - sqrt(2)",
       }) {
    for (const char* rule : {"special functions", "special constants", "root bound"})
      EXPECT_FALSE(is_proved(read(claim), {rule})) << claim << " by " << rule;
  }
}

}  // namespace
}  // namespace reckon
