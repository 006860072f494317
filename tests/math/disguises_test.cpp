// Builds claims and problems from their answers, and then hides the answers: the symbols are renamed, shifted far out,
// scaled by 10^300 or its inverse, confined to a sliver or a sign, and tied to others by equations.
//
// A round's number is its seed. RECKON_TEST_ROUND runs that one alone.

#include <set>
#include "math/arith/polynomial.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"
#include "platform/forked.h"
#include "support.h"

namespace reckon {
namespace {

// First with its attempts in one process, and again with each in its own if one of them outlasts the fuse.
json::object ask_as_server_does(const std::string& expr, const std::string& assume) {
  constexpr int kSeconds = 120;
  const json::object request = {{"task", "compute"}, {"expr", expr}, {"assume", assume}, {"seconds", kSeconds}};
  const Forked worker = run_forked([&request] { return to_json(answer_request(request)); }, kSeconds,
                                   Clock::now() + std::chrono::seconds(2 * kSeconds));
  if (worker.end == Forked::End::finished) return parse_json(worker.output).as_object();
  if (worker.end == Forked::End::crashed) return {{"error", json::object{{"kind", "internal"}}}};
  return ask(expr, assume);
}

// A quantity of the plain problem, as a formula in the symbol that the disguised one has in its place.
struct Hidden {
  Expr symbol;
  Expr shift;
  Expr scale;
  Expr planted;  // The plain quantity's value at the witness.

  Expr plain() const { return (symbol - shift) / scale; }
  Expr symbol_at(const Expr& plain_value) const { return shift + scale * plain_value; }
  Expr offset() const { return plain() - planted; }  // 0 at the witness.
};

class Disguiser : public RandomTerms {
 public:
  explicit Disguiser(int round) : RandomTerms(round) { shuffle(names_); }

  Exprs assumptions;
  Substitution witness;  // It meets the assumptions.

  bool one_in(long count) { return between(1, count) == 1; }
  Expr one_of(const Exprs& choices) { return choices.at(between(0, std::ssize(choices) - 1)); }
  Expr sliver() { return pow(10, -one_of({1, 6, 20, 200})); }
  Expr distance() { return one_of({0, 0, 7, 1000, pow(10, 12), pow(10, 40), pow(10, 300)}) * one_of({1, -1}); }
  Expr size() { return one_of({1, 1, 1, rational(3, 7), 1000, pow(10, 300), pow(10, -300)}); }
  Expr fraction() {
    const long above = between(-9, 9);
    return rational(above, between(1, 4));
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (long i = std::ssize(items) - 1; i > 0; --i) std::swap(items[i], items[between(0, i)]);
  }

  Expr new_symbol(Facts facts = kReal) {
    const Expr symbol = Expr::symbol(names_.at(used_++), facts);
    if (symbol.known(kInteger)) declared_.push_back(symbol.name() + " integer");
    return symbol;
  }

  Hidden real(const Expr& planted) {
    const Hidden hidden{new_symbol(), distance(), size() * pow(-1, between(0, 1)), planted};
    witness[hidden.symbol] = hidden.symbol_at(planted);
    return hidden;
  }

  Hidden whole(const Expr& planted) {
    const Hidden hidden{new_symbol(kInteger), distance(), 1, planted};
    witness[hidden.symbol] = hidden.symbol_at(planted);
    return hidden;
  }

  // Adds assumptions on the symbol that the witness meets.
  void confine(const Hidden& u) {
    const Expr& x = u.symbol;
    const Expr at = witness.at(x);
    if (one_in(3)) assumptions.push_back(relation(at == 0 ? ">=" : at.known(kPositive) ? ">" : "<", x, 0));
    if (one_in(4)) {
      const Expr width = abs(u.scale) * sliver();
      assumptions.insert(assumptions.end(), {relation("<", at - width, x), relation("<=", x, at + 2 * width)});
    }
    if (!one_in(3)) return;
    const Expr other = new_symbol();
    const Expr there = witness[other] = between(1, 5);
    assumptions.push_back(
        one_of({equation(other, x - at + there), equation(x + 2 * other, at + 2 * there),
                equation(u.offset() + pow(other, 2), pow(there, 2)), relation("<", other + u.offset(), there + 1)}));
    if (one_in(2)) assumptions.push_back(relation(">", other, 0));
  }

  // The same relation, with a term added to its sides, scaled, and perhaps turned round or multiplied out.
  Expr rearranged(const Expr& claim) {
    static const std::map<std::string, std::string> turned = {{"<", ">"},   {">", "<"}, {"<=", ">="},
                                                              {">=", "<="}, {"=", "="}, {"!=", "!="}};
    const Expr added = fraction();
    const Expr factor = size();
    const bool is_expanded = one_in(3);
    const Exprs sides = mapped(claim.args(), [&](const Expr& side) {
      return is_expanded ? expand(factor * (side + added)) : factor * (side + added);
    });
    return one_in(2) ? call(claim.name(), sides) : relation(turned.at(claim.name()), sides[1], sides[0]);
  }

  json::object put(const std::string& question) {
    std::vector<std::string> clauses = declared_;
    for (const Expr& each : assumptions) clauses.push_back(to_text(each));
    shuffle(clauses);
    asked = question + " ;; " + join(clauses, ", ");
    return ask_as_server_does(question, join(clauses, ", "));
  }
  std::string asked;

 private:
  std::vector<std::string> names_ = {"a", "b", "c", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z"};
  size_t used_ = 0;
  std::vector<std::string> declared_;
};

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

// Each round says whether it was answered with a proof, so that always giving up does not pass.
void run_rounds(int usual, double least_share, const std::function<bool(Disguiser&)>& play) {
  const char* only = std::getenv("RECKON_TEST_ROUND");
  const int first = only != nullptr ? std::stoi(only) : 0;
  const int count = only != nullptr ? 1 : rounds(usual);
  ask("verify(sin(x)^2 <= 1)");  // Fills the tables that each fork would otherwise fill anew.
  int answered = 0;
  for (int round = first; round < first + count && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(fmt::format("RECKON_TEST_ROUND={}", round));
    start_request();
    Disguiser disguiser(round);
    answered += play(disguiser) ? 1 : 0;
  }

  EXPECT_TRUE(only != nullptr || answered >= least_share * count) << answered << " of " << count;
}

json::object put_claim(Disguiser& d, const Expr& claim) {
  for (const Expr& each : d.assumptions) EXPECT_EQ(holds_exactly(each, d.witness, {}), Truth::yes) << to_text(each);
  return d.put("verify(" + to_text(claim) + ")");
}

TEST(Disguises, NeverProveAClaimThatHasAWitness) {
  run_rounds(400, 0.8, [](Disguiser& d) {
    const Expr claim = d.rearranged(false_claim(d));
    const json::object reply = put_claim(d, claim);
    SCOPED_TRACE(d.asked + "\n" + to_json(reply));
    EXPECT_TRUE(is_word_of(outcome(reply), "false likely unknown"));
    if (outcome(reply) == "false") expect_counterexample(claim, d, reply);
    return outcome(reply) == "false" && says_proved(reply);
  });
}

TEST(Disguises, NeverRefuteAClaimThatHolds) {
  run_rounds(200, 0.8, [](Disguiser& d) {
    const json::object reply = put_claim(d, d.rearranged(true_claim(d)));
    EXPECT_TRUE(is_word_of(outcome(reply), "true likely unknown")) << d.asked << "\n" << to_json(reply);
    return outcome(reply) == "true" && says_proved(reply);
  });
}

struct Problem {
  std::string question;
  std::function<bool(const Expr&)> is_right;
};

Problem with_answer(std::string question, const Expr& answer) {
  return {std::move(question), [answer](const Expr& value) { return is_scalar(value) && cancel(value - answer) == 0; }};
}

// Distinct, and some of them very near each other.
Exprs planted_roots(Disguiser& d) {
  Exprs roots = {d.fraction()};
  for (long more = d.between(0, 2); more > 0; --more)
    roots.push_back(roots.back() + (d.one_in(2) ? d.sliver() : Expr(2)));
  return roots;
}

Expr vanishing_at(const Exprs& roots, const Expr& u) {
  return mul(mapped(roots, [&u](const Expr& root) { return u - root; }));
}

Problem equation_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Hidden u = d.real(roots.back());
  const bool is_bounded = d.one_in(2);
  if (is_bounded) d.assumptions.push_back(relation(">=", u.offset(), 0));
  std::set<Expr> solutions;
  for (const Expr& root : is_bounded ? Exprs{u.planted} : roots)
    solutions.insert(equation(u.symbol, u.symbol_at(root)));
  return {
      fmt::format("solve({}, {})", to_text(d.rearranged(equation(vanishing_at(roots, u.plain()), 0))), u.symbol.name()),
      [solutions](const Expr& value) { return std::set(value.args().begin(), value.args().end()) == solutions; }};
}

Problem inequality_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Hidden u = d.real(0);
  const Expr inequality = relation(d.one_in(2) ? "<" : ">=", vanishing_at(roots, u.plain()), 0);
  Exprs places = {roots[0] - 1, roots.back() + 1};
  for (const Expr& root : roots) places.insert(places.end(), {root, root + pow(10, -250), root - pow(10, -250)});
  return {fmt::format("solve({}, {})", to_text(d.rearranged(inequality)), u.symbol.name()), [=](const Expr& region) {
            return std::ranges::all_of(places, [&](const Expr& place) {
              const Substitution point = {{u.symbol, u.symbol_at(place)}};
              const bool is_listed =
                  region.is_list() && std::ranges::count(region.args(), equation(u.symbol, u.symbol_at(place))) > 0;
              return (is_listed || holds_exactly(region, point, {}) == Truth::yes) ==
                     (holds_exactly(inequality, point, {}) == Truth::yes);
            });
          }};
}

Problem factoring_problem(Disguiser& d) {
  const Exprs roots = planted_roots(d);
  const Expr u = d.real(0).plain();
  const Expr product = expand(vanishing_at(roots, u) * (pow(u, 2) + d.sliver()));
  return {fmt::format("factor({})", to_text(product)), [=](const Expr& value) {
            return expand(value) == product &&
                   std::ranges::count_if(factors_of(value), &Expr::has_symbols) == std::ssize(roots) + 1;
          }};
}

Problem integral_problem(Disguiser& d) {
  const Hidden u = d.real(0);
  const Expr primitive = d.polynomial({u.plain()});
  const Expr low = u.symbol_at(d.fraction());
  const Expr high = low + u.scale * d.sliver();
  return with_answer(fmt::format("integrate({}, {}, {}, {})", to_text(derivative(primitive, u.symbol)), u.symbol.name(),
                                 to_text(low), to_text(high)),
                     substitute(primitive, u.symbol, high) - substitute(primitive, u.symbol, low));
}

Problem sum_problem(Disguiser& d) {
  const Expr k = d.new_symbol();
  const Expr n = d.new_symbol(kInteger);
  d.assumptions.push_back(relation(">=", n, 1));
  const Expr plain = d.polynomial({k + d.distance()});
  const Expr partial = d.size() * plain;
  return with_answer(
      fmt::format("sum({}, {}, 1, {})", to_text(expand(partial - substitute(partial, k, k - 1))), k.name(), n.name()),
      substitute(partial, k, n) - substitute(partial, k, 0));
}

Problem divisor_problem(Disguiser& d) {
  const Expr common = abs(d.distance()) + 1;
  const Expr first = abs(d.distance()) + 2;
  Exprs pair = {common * first, common * (first * d.between(1, 99) + 1)};
  d.shuffle(pair);
  return with_answer(fmt::format("gcd({}, {})", to_text(pair[0]), to_text(pair[1])), common);
}

// Adding a multiple of one row to another keeps the determinant of a triangular matrix.
Problem determinant_problem(Disguiser& d) {
  const long order = d.between(2, 4);
  std::vector<Exprs> rows(order, Exprs(order));
  Exprs diagonal;
  for (long i = 0; i < order; ++i) {
    for (long j = i; j < order; ++j) rows[i][j] = d.fraction();
    diagonal.push_back(rows[i][i] = rows[i][i] * d.size());
  }
  for (long step = 0; step < 2 * order; ++step) {
    const Expr multiple = d.distance() + 1;
    const long from = (step + d.between(1, order - 1)) % order;
    for (long j = 0; j < order; ++j) rows[step % order][j] = rows[step % order][j] + multiple * rows[from][j];
  }
  Exprs matrix;
  for (const Exprs& row : rows) matrix.push_back(list(row));
  return with_answer(fmt::format("det({})", to_text(list(matrix))), mul(diagonal));
}

struct Family {
  const char* name;
  Problem (*plant)(Disguiser&);
  friend void PrintTo(const Family& family, std::ostream* out) { *out << family.name; }
};

class DisguisedProblems : public testing::TestWithParam<Family> {};

TEST_P(DisguisedProblems, HaveOnlyTheirPlantedAnswerProved) {
  run_rounds(60, 0.5, [](Disguiser& d) {
    const Problem problem = GetParam().plant(d);
    const json::object reply = d.put(problem.question);
    SCOPED_TRACE(d.asked + "\n" + to_json(reply));
    EXPECT_NE(outcome(reply), "!internal");
    if (!says_proved(reply) || (reply.contains("complete") && !flag_at(reply, "complete"))) return false;
    EXPECT_TRUE(problem.is_right(read(outcome(reply))));
    return true;
  });
}

INSTANTIATE_TEST_SUITE_P(Disguises, DisguisedProblems,
                         testing::Values(Family{"equation", equation_problem}, Family{"inequality", inequality_problem},
                                         Family{"factor", factoring_problem}, Family{"integrate", integral_problem},
                                         Family{"sum", sum_problem}, Family{"gcd", divisor_problem},
                                         Family{"det", determinant_problem}),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace reckon
