#include "disguiser.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

// It fails at the disguiser's witness.
Expr false_claim(Disguiser& d) {
  const long family = d.between(0, 9);
  if (family == 0) {
    const Hidden n = d.whole(2);
    return equation(call("mod", {pow(n.plain(), 3) - n.plain(), 6 * d.between(2, 9)}), 0);
  }
  const Hidden u = d.real(d.fraction());
  d.confine(u);
  const Expr h = u.offset();
  const Expr tiny = d.sliver();
  switch (family) {
    case 1:
      return relation(">=", (h + tiny) * (h - tiny), 0);
    case 2:
      return equation(sqrt(pow(h - tiny, 2)), h - tiny);
    case 3:
      return relation(">", d.one_of({exp(h) - h, 2 - cos(h), sqrt(1 + pow(h, 2)), 1 + abs(h)}), 1);
    case 4:
      return relation(">=", pow(h, 2) + 1 / (1 + pow(h, 2)), 1 + tiny);
    case 5: {
      const Expr p = d.polynomial({u.plain()});
      return relation("!=", p, substitute(p, d.witness));
    }
    default:
      break;
  }
  const Hidden v = d.real(d.between(1, 3));
  d.confine(v);
  if (family == 6) return relation(">", pow(h, 2), 2 * pow(v.plain(), 2));
  if (family == 7) return relation(">", pow(h, 2) + pow(v.offset(), 2), h * v.offset());
  if (family == 8) return relation(">=", pow(h - v.offset(), 2) / v.plain(), tiny);
  return equation(pow(h + v.plain(), 2), pow(h, 2) + 2 * h * v.plain() + (1 + tiny) * pow(v.plain(), 2));
}

Expr true_claim(Disguiser& d) {
  const long family = d.between(0, 7);
  if (family == 0) {
    const Hidden n = d.whole(0);
    const Expr prime = d.one_of({2, 3, 5, 7});
    return equation(call("mod", {pow(n.plain(), prime) - n.plain(), prime}), 0);
  }
  const Hidden u = d.real(d.fraction());
  d.confine(u);
  const Expr h = u.offset();
  const Expr tiny = d.sliver();
  switch (family) {
    case 1:
      return relation(">", pow(pow(h, 2) - 2, 2) + tiny, 0);
    case 2:
      d.assumptions.push_back(relation(">=", h, 0));
      return relation(">", pow(h + tiny, 3), h * pow(h + tiny, 2));
    case 3:
      return relation(">=", d.one_of({2 - cos(h), sqrt(1 + pow(h, 2)), abs(h) + abs(h - 1)}), 1);
    default:
      break;
  }
  const Hidden v = d.real(d.between(1, 3));
  d.confine(v);
  const Expr k = v.offset();
  if (family == 4) return relation(">=", pow(h, 2) + pow(k, 2), d.one_of({1, 2, -2}) * h * k);
  if (family == 5) return equation((h + k) * (h - k), pow(h, 2) - pow(k, 2));
  d.assumptions.push_back(family == 6 ? equation(h * k, h + k) : equation(h + k, 0));
  return family == 6 ? equation((h - 1) * (k - 1), 1) : relation("<", h * k, tiny);
}

bool says_proved(const json::object& reply) { return string_at(object_at(reply, "check"), "status") == "proved"; }

// A symbol that an assumption defines is not in the reply, and takes its value from there.
void expect_counterexample(const Expr& claim, const Disguiser& d, const json::object& reply) {
  Substitution point;
  if (string_at(reply, "counterexample").starts_with("left - right")) return;
  const Expr values = read(fmt::format("[{}]", string_at(reply, "counterexample")));
  for (const Expr& each : values.args()) {
    if (each.is_call("=") && each[0].is(Kind::symbol)) point[each[0]] = each[1];
  }
  for (const Expr& each : d.assumptions) {
    if (each.is_call("=") && each[0].is(Kind::symbol)) point.emplace(each[0], substitute(each[1], point));
  }
  // The reply leaves out a symbol that has cancelled and has only its sign assumed. Any value will do for it.
  point.insert(d.witness.begin(), d.witness.end());
  for (const Expr& each : d.assumptions) EXPECT_EQ(holds_exactly(each, point, {}), Truth::yes) << to_text(each);
  EXPECT_NE(holds_exactly(claim, point, {}), Truth::yes);
}

json::object put_claim(Disguiser& d, const Expr& claim) {
  for (const Expr& each : d.assumptions) EXPECT_EQ(holds_exactly(each, d.witness, {}), Truth::yes) << to_text(each);
  return d.put("verify(" + to_text(claim) + ")");
}

TEST(Disguises, NeverProveAClaimThatHasAWitness) {
  run_rounds(120, 0.8, [](Disguiser& d) {
    const Expr claim = d.rearranged(false_claim(d));
    const json::object reply = put_claim(d, claim);
    SCOPED_TRACE(d.asked + "\n" + to_json(reply));
    EXPECT_TRUE(is_word_of(outcome(reply), "false unknown"));
    if (outcome(reply) == "false") expect_counterexample(claim, d, reply);
    return outcome(reply) == "false" && says_proved(reply);
  });
}

TEST(Disguises, NeverRefuteAClaimThatHolds) {
  run_rounds(120, 0.8, [](Disguiser& d) {
    const json::object reply = put_claim(d, d.rearranged(true_claim(d)));
    EXPECT_TRUE(is_word_of(outcome(reply), "true likely unknown")) << d.asked << "\n" << to_json(reply);
    return outcome(reply) == "true" && says_proved(reply);
  });
}

}  // namespace
}  // namespace reckon
