// A model of a tail must hold at every later place, and an enclosure of an integral must hold its value.
#include "math/quadrature/integral.h"
#include "math/quadrature/modeller.h"
#include "support.h"

namespace reckon {
namespace {

constexpr long kBitsOfModelTests = 200;

// Whether there is a model from `start` on. If so, it is compared with the function at and beyond that place.
bool has_sound_model(const Expr& written, long start, long length) {
  const Precision working(kBitsOfModelTests);
  const Expr z = fresh_symbol(kPositive);
  const Expr f = substitute(written, Expr::symbol("x"), z);
  Gauges gauges;
  ModelArithmetic arithmetic(gauges, start, length);
  const auto model = unless_refused([&] { return std::optional(Modeller(arithmetic, z).of(f)); });
  if (!model) return false;
  for (const double times : {1.0, 1.13, 2.7, 11.3}) {
    const Ball place = Ball(times) * start;
    Ball modelled = model->rest * gauges.value(model->rest_size, place);
    for (const ModelTerm& term : model->terms) {
      const Ball wave = Ball::of(acb_pow, gauges.value(term.wave, place), Ball::imaginary_unit());
      modelled = modelled + term.factor.value * gauges.value(term.size, place) * wave;
    }
    const Precision doubled(2 * kBitsOfModelTests);
    EXPECT_TRUE(acb_overlaps(modelled, enclose(f, {{z, place}})))
        << to_text(written) << ", " << start << ", " << length;
  }
  return true;
}

TEST(TailModels, HoldForEachFormOfAFunction) {
  const std::vector<std::pair<std::string_view, std::string_view>> forms = {
      {"atan(#); asinh(#); erf(#); erfc(#); erfi(#); Ei(#); Si(#); Shi(#); fresnels(#); fresnelc(#); airyai(#); "
       "airybi(#); besselj(2, #); besseli(1, #); expint(3, #); uppergamma(7/2, #); lowergamma(1/3, #); tanh(#); "
       "besselk(5/3, #); floor(#); ceil(#); cbrt(#); max(#, 1)",
       "x; -x; 1/x; -1/x; x/2 + 1/x; 1/3 + 1/x"},
      {"Ci(#); Chi(#); gamma(#); loggamma(#); digamma(#); polygamma(2, #); zeta(5/2, #); zeta(#); lambertw(#); "
       "besselj(-1/3, #); besseli(1/4, #); bessely(0, #); bessely(3, #); bessely(2/5, #); besselk(0, #); "
       "besselk(2, #); uppergamma(-2, #); expint(1/2, #); polylog(2, -#); acosh(#)",
       "x; 1/x; 1 + 1/x"},
      {"polylog(3, #); polylog(1/2, #); elliptic_k(#); elliptic_e(#); asin(#); acos(-#); li(#); zeta(#); atanh(#); "
       "gamma(# - 3); floor(#)",
       "1 - 1/x"},
      {"gamma(#); digamma(#); erfc(#); besselk(1/3, #); expint(2, #); log(#); #^(1/3 + i)", "1 + (1 + 2*i)*x"}};
  for (const auto& [functions, arguments] : forms) {
    for (const std::string& function : split(functions, ';')) {
      for (const std::string& argument : split(arguments, ';')) {
        const size_t mark = function.find('#');
        const Expr f = read(fmt::format("{}({}){}", function.substr(0, mark), argument, function.substr(mark + 1)));
        for (const long length : {2, 5}) EXPECT_TRUE(has_sound_model(f, 48, length)) << to_text(f) << ", " << length;
      }
    }
  }
}

TEST(TailModels, HoldForRandomTerms) {
  long modelled = 0;
  for (int round = 0; round < rounds(400); ++round) {
    RandomTerms random(round);
    start_request();
    const long start = 1L << random.between(2, 7);
    const long length = random.between(1, 4);
    const auto is_modelled = [&] { return has_sound_model(random.expression({Expr::symbol("x")}, 4), start, length); };
    if (within(kBrief, is_modelled)) ++modelled;
  }
  EXPECT_GT(modelled, 200);
}

TEST(Enclosures, HoldTheValueToTheDigitsAskedFor) {
  for (const char* row :
       {"[1/(x*(4 + log(x)^2)), 0, inf, pi/2]", "[sin(x)^3/x, -inf, 0, pi/4]", "[log(1 - x)/x, 1, 0, pi^2/6]",
        "[x^(-3/4)*exp(-x + i*x), 0, inf, gamma(1/4)/(1 - i)^(1/4)]", "[floor(x)/x^4, 1, inf, zeta(3)/3]"}) {
    const Expr e = read(row);
    for (const long digits : {3, 35}) {
      const std::optional<Ball> value = enclose_integral(e[0], Expr::symbol("x"), e[1], e[2], digits);
      ASSERT_TRUE(value) << row;
      const Precision working(kBitsOfModelTests);
      EXPECT_TRUE(acb_contains(*value, enclose(e[3]))) << row;
      EXPECT_GT(value->accuracy(), 3 * digits - 4) << row;
    }
  }
}

TEST(Enclosures, AreNotGivenForIntegralsThatDiverge) {
  for (const char* f : {"exp(-x)/(x - 10^7)", "1/x^3 + 10^-40/x", "cos(x)/x + 10^-40*sin(x)", "abs(cos(x))/x",
                        "sin(x)/(sqrt(x) + 1/2 + sin(x))", "sin(log(x))/x", "exp(-x^2)*sec(x/50)", "1/(x^3 - 5)"})
    EXPECT_FALSE(enclose_integral(read(f), Expr::symbol("x"), 1, infinity(), 10)) << f;
}

TEST(Conjectures, StandBesideTheirOwnDecimalOnly) {
  const char* integral = "integrate(2 + x^x/10^70, x, 0, 1)";
  const json::object reply = ask(integral);
  EXPECT_EQ(outcome(reply), "2.00000000000000");
  EXPECT_EQ(string_at(reply, "conjecture"), "2");
  EXPECT_FALSE(ask(fmt::format("3*{}", integral)).contains("conjecture"));
}

}  // namespace
}  // namespace reckon
