#include <gtest/gtest.h>

#include "math/asymptotics/convergence.h"
#include "math/term/effort.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct TailRow {
  const char* function;
  const char* expected;
};

std::string in_words(const std::vector<TailCase>& cases) {
  static constexpr std::array kNames = {"absolute", "convergent", "inf", "-inf", "no value"};
  std::string text;
  for (const TailCase& each : cases) {
    text += (text.empty() ? "" : "; ") + std::string(kNames.at(static_cast<size_t>(each.tail)));
    if (!each.conditions.empty()) text += " if " + to_text(call("and", each.conditions));
  }
  return text;
}

Expr summand(const char* text) {
  start_meter(Clock::time_point::max());
  return formula(text, {Expr::symbol("x"), Expr::symbol("a")});
}

TEST(Convergence, OfIntegralsAtInfinity) {
  for (const auto& [f, expected] : std::vector<TailRow>{
           {"log(u)^50/u^(1001/1000)", "absolute"},
           {"1/(u*log(u)*log(log(u)))", "inf"},
           {"1/(u*log(u)*log(log(u))^(3/2))", "absolute"},
           {"1/u^2 - 1/(10^300*u)", "-inf"},
           {"sin(u)/log(u + 1)", "convergent"},
           {"u*cos(u^3)", "convergent"},
           {"u*cos(u^2)", "no value"},
           {"sin(u)^2/u", "inf"},
           {"sin(u)/(sqrt(u) + sin(u))", "-inf"},
           {"abs(cos(3*u))/u", "inf"},
           {"sin(log(u))/u", "no value"},
           {"besselj(1, u)*sin(u)", "inf"},
           {"besselj(1, u)*sin(2*u)", "convergent"},
           {"u^2*sin(u) + 1", "no value"},
           {"exp(u)*sin(u)^2", "inf"},
           {"u^v/(1 + u)^7", "inf if a >= 6; absolute if a < 6"},
           {"sin(u)*sin(v*u)/u",
            "convergent if a != 0 and a != 1 and a != -1; -inf if a = -1; inf if a = 1; absolute if a = 0"},
           {"sign(sin(u))/log(u)", "convergent"},
           {"(-1)^floor(u)/u", "convergent"},
           {"(u - floor(u) - 1/2)/sqrt(u)", "convergent"},
           {"mod(u, 1)^2 - mod(u, 1) + 1/6", "no value"},
           {"cos(u)/(2 + sin(u))", "no value"},
           {"sign(sin(u))/sqrt(u) - 1/(u*log(u))", "-inf"},
           {"(sign(sin(u)) + 10^(-9))/u", ""},
           {"mod(2*u, 1) - mod(u, 1) - mod(u + 1/2, 1) + 1/2", ""},
           {"tan(u)/u^2", ""},
       })
    EXPECT_EQ(in_words(integral_near(summand(f), to_infinity(Expr::symbol("x")), {})), expected) << f;
}

TEST(Convergence, OfIntegralsAtZero) {
  for (const auto& [f, expected] : std::vector<TailRow>{
           {"log(u)^300", "absolute"},
           {"1/(u*log(u))", "-inf"},
           {"sin(1/u)/u", "convergent"},
           {"sin(1/u)/u^2", "no value"},
           {"besselk(0, u)/sqrt(u)", "absolute"},
           {"1/(exp(u) - 1) - 1/u", "absolute"},
           {"u^(v - 1)*exp(-u)", "absolute if a > 0; inf if a <= 0"},
       })
    EXPECT_EQ(in_words(integral_near(summand(f), {Expr::symbol("x"), 0, 1}, {})), expected) << f;
}

TEST(Convergence, OfSeries) {
  for (const auto& [f, expected] : std::vector<TailRow>{
           {"factorial(u)/u^u", "absolute"},
           {"binomial(2*u, u)/4^u", "inf"},
           {"1/log(u)^1000", "inf"},
           {"(-1)^u/log(log(u))", "convergent"},
           {"(-1)^u/(sqrt(u) + (-1)^u)", "-inf"},
           {"(-1)^u*u/(u + 1)", "no value"},
           {"sin(u/1000)/u", "convergent"},
           {"cos(2*pi*u)/u", "inf"},
           {"sin(pi*u + 1/u)", "convergent"},
           {"sin(u^(1/3))/sqrt(u)", "no value"},
           {"sin(u^(1/3))/u^(3/4)", "convergent"},
           {"u^(-1 - i)", "no value"},
           {"v^u/u", "inf if a >= 1; absolute if a > -1 and a < 1; no value if a < -1; convergent if a = -1"},
           {"sin(u^2)/u", ""},
       })
    EXPECT_EQ(in_words(series_tail(summand(f), Expr::symbol("x"), {})), expected) << f;
}

}  // namespace
}  // namespace reckon
