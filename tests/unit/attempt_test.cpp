#include "math/arith/attempt.h"

#include <unistd.h>

#include "support.h"

namespace reckon {
namespace {

TEST(Attempt, AHangOrACrashCostsOnlyItsShare) {
  context().deadline = Clock::now() + seconds(600);
  EXPECT_FALSE(attempt(1e-4, []() -> std::optional<Expr> {
    for (;;) pause();
  }));
  EXPECT_FALSE(attempt(0.5, []() -> std::optional<Expr> { std::abort(); }));
  EXPECT_FALSE(attempt(0.5, []() -> std::optional<Expr> { return Expr(1) / 0; }));
  EXPECT_FALSE(context().late());
}

TEST(Attempt, ItsResultComesBackWhole) {
  const Expr sent = list({read("x^2/3 + N(pi)"), Expr::symbol("n", kInteger), Expr::text("a \"b\"\n")});
  const std::optional<Expr> received = attempt(0.5, [&sent] { return sent; });
  EXPECT_EQ(received, sent);
  EXPECT_TRUE(received.value_or(sent)[1].known(kInteger));
}

}  // namespace
}  // namespace reckon
