// Builds claims and problems from their answers, and then hides the answers: the symbols are renamed, shifted far out,
// scaled by 10^300 or its inverse, confined to a sliver or a sign, and tied to others by equations.
//
// A round's number is its seed. RECKON_TEST_ROUND runs that one alone.
#pragma once

#include "../support.h"
#include "math/arith/polynomial.h"
#include "platform/forked.h"

namespace reckon {

// First with its attempts in one process, and again with each in its own if one of them outlasts the fuse.
inline json::object ask_as_server_does(const std::string& expr, const std::string& assume) {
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

// Each round says whether it was answered, so that always giving up does not pass.
inline void run_rounds(int usual, double least_share, const std::function<bool(Disguiser&)>& play) {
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

struct Problem {
  std::string question;
  std::function<bool(const json::object& reply)> is_right;  // Of a reply that does not decline.
};

struct ProblemFamily {
  const char* name;
  Problem (*plant)(Disguiser&);
  int rounds;
  friend void PrintTo(const ProblemFamily& family, std::ostream* out) { *out << family.name; }
};

// No answer may be wrong, whatever its status.
inline void expect_only_planted_answers(const ProblemFamily& family) {
  run_rounds(family.rounds, 0.5, [&family](Disguiser& d) {
    const Problem problem = family.plant(d);
    const json::object reply = d.put(problem.question);
    if (is_word_of(outcome(reply), "!unable !too_large")) return false;
    EXPECT_TRUE(!is_word_of(outcome(reply), "!internal !bad_input !out_of_time") && problem.is_right(reply))
        << d.asked << "\n"
        << to_json(reply);
    return true;
  });
}

inline bool is_partial(const json::object& reply) { return reply.contains("complete") && !flag_at(reply, "complete"); }

inline std::string name_of_family(const testing::TestParamInfo<ProblemFamily>& info) { return info.param.name; }

}  // namespace reckon
