#include "math/arith/attempt.h"

#include <unistd.h>

#include "math/arith/complex_roots.h"
#include "support.h"

namespace reckon {
namespace {

std::optional<Expr> count_for_ever() {
  for (Expr total = Expr::symbol("x");;) total = total + 1;
}

class Attempts : public testing::TestWithParam<bool> {
  void SetUp() override {
    start_request();
    isolate_attempts(GetParam());
  }
  void TearDown() override { isolate_attempts(true); }
};

constexpr Effort kLittle{20'000};

TEST_P(Attempts, EndAfterTheSameStepsInAForkAndOutsideOne) {
  EXPECT_FALSE(attempt(kLittle, count_for_ever));
  EXPECT_EQ(steps_taken(), kLittle.steps + 1);
}

TEST_P(Attempts, LeaveNoRootsThatWouldSpareLaterSteps) {
  EXPECT_TRUE(attempt(kBrief, [] { return Expr(std::ssize(complex_roots({-1, -1, 0, 1}))); }));
  EXPECT_TRUE(kept_roots().empty());
}

TEST_P(Attempts, LeaveATurnToWhatFollowsAnInnerOne) {
  const auto outer = [] {
    attempt(kExhaustive, count_for_ever);
    return Expr::symbol("x") + 2;
  };
  EXPECT_EQ(attempt(kLittle, outer), Expr::symbol("x") + 2);
}

TEST_P(Attempts, TakeAFailureForNoAnswerAndABugForABug) {
  EXPECT_FALSE(attempt(kLittle, [] { return Expr(1) / 0; }));
  EXPECT_ANY_THROW(attempt(kLittle, [] { return list({})[1]; }));
}

TEST_P(Attempts, EndTheWholeCallAtTheDeadline) {
  start_meter(Clock::now());
  EXPECT_THROW(attempt(kExhaustive, count_for_ever), Failure);
}

TEST_P(Attempts, GiveTheirResultWhole) {
  const Expr sent = list({read("x^2/3 + N(pi)"), Expr::symbol("n", kInteger), Expr::text("a \"b\"\n")});
  const std::optional<Expr> received = attempt(kBrief, [&sent] { return sent; });
  EXPECT_EQ(received, sent);
  EXPECT_TRUE(received.value_or(sent)[1].known(kInteger));
}

INSTANTIATE_TEST_SUITE_P(Isolated, Attempts, testing::Bool());

TEST(Forks, EndALoopThatCountsNoSteps) {
  start_request();
  const auto spin = []() -> std::optional<Expr> {
    for (volatile bool goes_on = true; goes_on;) {
    }
    return 0;
  };
  EXPECT_FALSE(attempt(kLittle, spin));
  EXPECT_FALSE(consult("a library", kLittle, spin));
}

TEST(Forks, BlameOurOwnCrashAndForgiveThatOfALibrary) {
  start_request();
  const auto crash = []() -> std::optional<Expr> { std::abort(); };
  EXPECT_THROW(attempt(kBrief, crash), Failure);
  EXPECT_FALSE(consult("a library", kBrief, crash));
}

}  // namespace
}  // namespace reckon
