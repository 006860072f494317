// The records of the functions are trusted, so each field is compared with the function's values in Arb.
#include "math/term/functions.h"

#include "math/arith/enclose.h"
#include "math/evidence/sampling.h"
#include "math/term/derivative.h"
#include "math/term/domain.h"
#include "math/term/formula.h"
#include "support.h"

namespace reckon {
namespace {

class Records : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { start_request(); }

  // With x in the last place, and plain numbers before it.
  Expr applied_to(const Expr& x) const {
    Exprs args = {rational(3, 2), rational(1, 3), rational(-2, 5), rational(9, 4), rational(-5, 3)};
    args.resize(function.least - 1);
    args.push_back(x);
    return Expr::node(Kind::call, args, GetParam());
  }

  static Exprs real_places() { return read("[-7/2, -13/10, -3/5, -1/7, 1/9, 7/10, 6/5, 9/2]").args(); }

  const Function& function = *find_function(GetParam());
  const Expr x = Expr::symbol("x");
  const Precision working{256};
};

TEST_P(Records, HaveTheParityDefinitionInverseAndValuesThatTheyState) {
  const auto differ = [](const Ball& a, const Ball& b) { return (a - b).finite() && !(a - b).may_be_zero(); };
  int with_value = 0;
  for (const Expr& place : real_places()) {
    SCOPED_TRACE(to_text(place));
    const Point point = to_point({{x, place}});
    const Ball value = enclose(applied_to(x), point);
    with_value += value.finite() ? 1 : 0;
    if (function.parity != Parity::none) {
      EXPECT_FALSE(differ(enclose(applied_to(-x), point), static_cast<int>(function.parity) * value)) << "parity";
    }
    if (!function.definition.empty()) {
      EXPECT_FALSE(differ(enclose(formula(function.definition, {x}), point), value)) << "definition";
    }
    bool is_among_inverses = function.inverses.empty();
    for (const int count : function.inverses.empty() ? std::vector<int>() : std::vector{-2, -1, 0, 1, 2}) {
      const Expr inverses = formula(function.inverses, {x, count});
      for (const Expr& inverse : inverses.args())
        is_among_inverses |= !differ(enclose(inverse, {{x, value}}), enclose(place));
    }
    EXPECT_TRUE(is_among_inverses);
  }
  EXPECT_GT(with_value, 0);
  const Expr special = read("[-3, -2, -1, -1/2, 0, 1/4, 1/2, 1, 2, 3, pi/3, -3*pi/4, e, 2*i, sqrt(3)]");
  for (const Expr& place : special.args()) {
    const auto exact = unless_refused([&] { return std::optional(call(GetParam(), applied_to(place).args())); });
    EXPECT_FALSE(exact && differ(enclose(*exact), enclose(applied_to(place)))) << to_text(place);
  }
}

TEST_P(Records, HaveTheSlopeThatTheyState) {
  const auto slope = unless_refused([&] { return std::optional(derivative(applied_to(x), x)); });
  for (const Expr& place : slope ? real_places() : Exprs()) {
    const Ball step = Ball::power_of_two(-60);
    const auto at = [&](const Ball& offset) { return enclose(applied_to(x), {{x, enclose(place) + offset}}); };
    const Ball quotient = (at(step) - at(-step)) / (2 * step);
    const Ball stated = enclose(*slope, to_point({{x, place}}));
    if (quotient.finite() && quotient.may_be_real() && stated.finite()) {
      EXPECT_TRUE(is_close(quotient, stated, 20, -80)) << to_text(place);
    }
  }
}

TEST_P(Records, AreRealAndSignedWhereTheyStateIt) {
  for (const Expr& place : real_places()) {
    const Expr own = Expr::symbol("x", place.facts());
    const Point point = to_point({{x, place}});
    const Ball value = enclose(applied_to(own), point);
    if (!value.finite()) continue;
    EXPECT_FALSE(applied_to(own).known(kReal) && !value.may_be_real()) << to_text(place);
    EXPECT_FALSE(applied_to(own).known(kNonnegative) && value.negative()) << to_text(place);
    EXPECT_FALSE(applied_to(own).known(kNonpositive) && value.positive()) << to_text(place);
    if (const Exprs domain = real_domain(applied_to(x)); !domain.empty()) {
      EXPECT_EQ(holds(call("and", domain), point), truth_of(value.may_be_real())) << to_text(place);
    }
  }
}

std::vector<std::string> names_with_balls() {
  std::vector<std::string> names;
  for (const Function& function : all_functions()) {
    if (function.ball != nullptr) names.emplace_back(function.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Records, testing::ValuesIn(names_with_balls()),
                         [](const auto& info) { return info.param; });

TEST(Functions, EachHasItsOwnHead) {
  for (const Function& function : all_functions()) EXPECT_EQ(find_function(function.name), &function) << function.name;
  EXPECT_EQ(find_function("f"), nullptr);
}

}  // namespace
}  // namespace reckon
