#pragma once

#include <gtest/gtest.h>

#include "../seeded.h"
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/kernel/theorem.h"
#include "math/language/evaluator.h"
#include "math/language/input.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/facts.h"
#include "math/term/print.h"
#include "worker/catalog.h"
#include "worker/compute.h"
#include "worker/requests.h"

namespace reckon {

inline void PrintTo(const Expr& e, std::ostream* out) { *out << to_text(e); }

inline json::object ask(std::string_view expr, std::string_view assume = "") {
  return answer_request(
      {{"task", "compute"}, {"expr", expr}, {"assume", assume}, {"seconds", 120}, {"isolated", true}});
}

// The first line of the result, or "!" and the kind of the error.
inline std::string outcome(const json::object& reply) {
  if (reply.contains("error")) return "!" + std::string(string_at(object_at(reply, "error"), "kind"));
  const std::string_view result = string_at(reply, "result");
  return std::string(result.substr(0, result.find('\n')));
}

// Starts afresh, as a request does.
inline void start_request() {
  set_constant_oracle(facts_of_constant);
  start_meter(Clock::time_point::max());
}

inline Expr read(std::string_view text) {
  start_request();
  Vocabulary vocabulary = vocabulary_of(catalog());
  vocabulary.symbols = {"x", "y"};
  return canonical(Evaluator(catalog()).evaluate(parse(text, vocabulary).tree, {}).value);
}

inline bool is_proved(const Expr& statement, const Proof& proof = {}, const Exprs& hypotheses = {}) {
  return prove(statement, hypotheses, proof).has_value();
}

class RandomTerms : public Random {
 public:
  using Random::Random;

  Expr polynomial(const Exprs& variables) {
    Exprs terms = {between(1, 9)};
    for (long k = between(1, 4); k > 0; --k) {
      const Expr& x = variables[between(0, static_cast<long>(variables.size()) - 1)];
      const long power = between(1, 4);
      terms.push_back(between(1, 9) * pow(-1, k) * pow(x, power));
    }
    return add(terms);
  }

  // May fail as undefined, like any input.
  Expr expression(const Exprs& variables, int depth) {
    if (depth == 0) {
      const long pick = between(0, 7);
      if (pick < 5) return variables[pick % variables.size()];
      return pick == 5 ? pi() : Expr(between(-6, 6)) / (pick == 6 ? 1 : 3);
    }
    const Expr a = expression(variables, depth - 1);
    const Expr b = expression(variables, static_cast<int>(between(0, depth - 1)));
    const std::array<std::string_view, 8> names = {"sin", "cos", "exp", "log", "atan", "sqrt", "abs", "tanh"};
    switch (between(0, 6)) {
      case 0:
        return a + b;
      case 1:
        return a - b;
      case 2:
        return a * b;
      case 3:
        return a / b;
      case 4:
        return pow(a, rational(between(-3, 5), 2));
      default:
        return call(names.at(between(0, 7)), {a});
    }
  }
};

}  // namespace reckon
