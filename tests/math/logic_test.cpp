// Claims with logic in them, against truth tables and enumeration; and derivations with a slip planted in them.
#include "math/arith/polynomial.h"
#include "support.h"

namespace reckon {
namespace {

using Values = std::map<std::string, long>;

struct WrittenClaim {
  std::string text;
  std::function<bool(const Values&)> holds;
};

WrittenClaim random_connection(Random& random, int depth, const std::function<WrittenClaim()>& leaf) {
  if (depth == 0) return leaf();
  const WrittenClaim a = random_connection(random, depth - 1, leaf);
  const WrittenClaim b = random_connection(random, static_cast<int>(random.between(0, depth - 1)), leaf);
  // Each with its table, as the bits for (a, b) = 00, 01, 10 and 11.
  const std::array<std::pair<const char*, unsigned>, 6> connectives = {{{"(({}) and ({}))", 0b1000U},
                                                                        {"(({}) or ({}))", 0b1110U},
                                                                        {"implies({}, {})", 0b1011U},
                                                                        {"iff({}, {})", 0b1001U},
                                                                        {"xor({}, {})", 0b0110U},
                                                                        {"(not (({}) and ({})))", 0b0111U}}};
  const auto& connective = connectives.at(random.between(0, 5));
  return {fmt::format(fmt::runtime(connective.first), a.text, b.text),
          [a, b, table = connective.second](const Values& at) {
            return ((table >> ((a.holds(at) ? 2U : 0U) + (b.holds(at) ? 1U : 0U))) & 1U) != 0;
          }};
}

TEST(Logic, AgreesWithTruthTables) {
  const std::array<std::string, 3> names = {"p", "q", "r"};
  int tautologies = 0;
  for (int round = 0; round < rounds(200); ++round) {
    Random random(round);
    const WrittenClaim claim = random_connection(random, 3, [&] {
      const std::string& name = names.at(random.between(0, 2));
      return WrittenClaim{name, [name](const Values& at) { return at.at(name) != 0; }};
    });
    bool always = true;
    for (long row = 0; row < 8; ++row) always &= claim.holds({{"p", row % 2}, {"q", row / 2 % 2}, {"r", row / 4}});
    const json::object reply = ask(fmt::format("verify({})", claim.text));
    ASSERT_EQ(outcome(reply), always ? "true" : "false") << claim.text;
    tautologies += always ? 1 : 0;
    Values shown;
    for (const std::string& name : names)
      shown[name] = string_at(reply, "counterexample").find(name + " = true") != std::string::npos ? 1 : 0;
    EXPECT_EQ(claim.holds(shown), always) << claim.text << to_json(reply);
  }
  EXPECT_GT(tautologies, 0);
}

TEST(Logic, QuantifiersAgreeWithEnumeration) {
  constexpr long kReach = 3;
  for (int round = 0; round < rounds(20); ++round) {
    Random random(round);
    WrittenClaim claim = random_connection(random, 2, [&random] {
      const long a = random.between(-3, 3);
      const long b = random.between(1, 3);
      const long c = random.between(-4, 4);
      const bool is_equation = random.between(0, 2) == 0;
      return WrittenClaim{fmt::format("{}*m + {}*n {} {}", a, b, is_equation ? "=" : "<", c), [=](const Values& at) {
                            const long left = a * at.at("m") + b * at.at("n");
                            return is_equation ? left == c : left < c;
                          }};
    });
    for (const std::string name : {"m", "n"}) {
      const bool exists = random.between(0, 1) == 0;
      claim = {fmt::format("{}({}, {})", exists ? "exists" : "forall", name, claim.text), [=](Values at) {
                 for (at[name] = -kReach; at[name] <= kReach; ++at[name]) {
                   if (claim.holds(at) == exists) return exists;
                 }
                 return !exists;
               }};
    }
    const json::object reply = ask(claim.text, fmt::format("m, n integer, -{0} <= m <= {0}, -{0} <= n <= {0}", kReach));
    EXPECT_EQ(outcome(reply), claim.holds({}) ? "true" : "false") << claim.text << to_json(reply);
  }
}

TEST(Derivations, NameTheLinkWithTheSlip) {
  const Expr x = Expr::symbol("x");
  for (int round = 0; round < rounds(40); ++round) {
    start_request();
    RandomTerms random(round);
    const Expr value = random.polynomial({x, Expr::symbol("y")});
    const long links = random.between(2, 6);
    const long slip = random.between(0, links);  // 0 for none. It is carried on, so that the later links hold.
    std::vector<std::string> sides;
    for (long k = 0; k <= links; ++k) {
      const Expr shift = random.polynomial({x});
      const Expr rest = value - shift * (x + k + 1) + (slip > 0 && k >= slip ? x / 1000 : 0);
      sides.push_back(fmt::format("({})*(x + {}) + ({})", to_text(shift), k + 1, to_text(expand(rest))));
    }
    const json::object reply = ask(fmt::format("verify({})", join(sides, " = ")));
    EXPECT_EQ(outcome(reply), slip == 0 ? "true" : "false") << to_json(reply);
    EXPECT_EQ(string_at(reply, "counterexample").starts_with(fmt::format("link {},", slip)), slip > 0)
        << to_json(reply);
  }
}

TEST(Derivations, SayWhereAndWhyTheyFail) {
  for (const auto& [claim, counterexample] : std::vector<std::pair<const char*, const char*>>{
           {"[x^2 > 0, 1 < 2, sqrt(x^2) = x]", "claim 1: x = 0; claim 3: x = -1"},
           {"2*(a - 1) = 2*a - 2 = 2*a + 2 = 0", "link 2, 2*a - 2 = 2*a + 2, fails: a = 1"},
           {"0.5*x = x/2 = 0.2*x", "link 2, x/2 = 0.2*x, fails: x = 1"},
           {"2*x + 3 = 7 => 2*x = 4 => x = 3", "link 2, 2*x = 4 => x = 3, fails: x = 2"},
           {"implies(p and x > 1, q or x > 2)", "p = true, q = false, x = 2"},
           {"implies(x^2 = x, x^2/x = 1)", "x = 0, where a side of x^2/x = 1 has no value"},
           {"iff(sqrt(x) < 2, x < 4)", "x = -1, where a side of an inequality is not real"},
           {"forall(x, exists(y, x*y = 1))", "x = 0, where exists(y, x*y = 1) is false"},
           {"integrate(x, x) = x^2 + C", "x = 1, where the slopes differ"}})
    EXPECT_EQ(string_at(ask(fmt::format("verify({})", claim)), "counterexample"), counterexample);
  const auto notes = [](const char* text) { return join(strings_of(array_at(ask(text), "notes")), " "); };
  EXPECT_NE(notes("verify(3*x + 1 = 7 and 3*x = 6 and x = 2)").find("join them with =>"), std::string::npos);
  EXPECT_EQ(notes("verify(sqrt(x) >= 0 >= 1)"), "Before it, link 1 is undecided.");
  EXPECT_EQ(notes("verify([1 < 2, x/x = 1])"), "Claim 2 is for x != 0.");
  EXPECT_EQ(notes("exists(x, 2*x = 6)"), "It holds with x = 3.");
  for (const auto& [claim, words] : std::vector<std::pair<const char*, const char*>>{
           {"verify(x^2 + 1 = 0 => x = 5)", "its left side never does"},
           {"verify(forall(x, x^2 < 0 => x = 5))", "its left side never does"},
           {"verify(x = 2i => x^2 = -4)", "x was taken as complex"},
           {"exists(z, z^2 = 2i)", "z was taken as complex"}})
    EXPECT_NE(notes(claim).find(words), std::string::npos) << claim;
  EXPECT_EQ(notes("verify(x = 2 => x^2 = 4)"), "");
  EXPECT_EQ(notes("verify(exists(d, forall(x, abs(x - 2) <= abs(d) => abs(x^2 - 5) < abs(c))))"), "");
  const auto is_noted_as_complex = [](const char* assume) {
    const json::object reply = ask("verify(integrate(1/(1 - x), x) = -log(x - 1) + C)", assume);
    return join(strings_of(array_at(reply, "notes")), " ").find("nowhere real") != std::string::npos;
  };
  EXPECT_TRUE(is_noted_as_complex("x < 1"));
  EXPECT_FALSE(is_noted_as_complex("x > 1"));
}

}  // namespace
}  // namespace reckon
