#include "math/arith/z3.h"

#include <z3.h>

#include <algorithm>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/quantifiers.h"
#include "math/arith/retry.h"
#include "platform/late_library.h"

namespace reckon {
namespace {

constexpr long kStepsToStartZ3 = 30'000;  // It fills its tables for each context.
constexpr long kZ3UnitsInAStep = 2;       // Of `rlimit`. Its algebraic numbers count none, so time bounds it too.
constexpr long kHighestZ3Power = 256;     // Powers are written as products, since Z3's own are partial functions.

bool has_z3 = false;

#define RECKON_Z3(name) RECKON_LATE(RECKON_Z3_FILE, name)

// Each part of an `or` is a case of its own, since Z3 chooses its ways by all that it has been told.
class Z3Script {
 public:
  Z3Script(const Expr& formula, Z3Procedure procedure) : symbols(symbols_of(formula)) {
    const bool has_whole_numbers = procedure == Z3Procedure::simplex;
    for (const Expr& x : symbols)
      declarations +=
          fmt::format("(declare-const {} {})", written(x), has_whole_numbers && x.known(kInteger) ? "Int" : "Real");
    // Z3's default tactics set timers, which need threads and read the clock.
    const char* tactic = has_whole_numbers ? "(then simplify propagate-values solve-eqs smt)" : "qfnra-nlsat";
    if (any_part(formula, is_for_all)) tactic = has_whole_numbers ? "(then simplify qsat)" : "(then simplify nlqsat)";
    for (const Expr& own : formula.is_call("or") ? formula.args() : Exprs{formula})
      cases.push_back(fmt::format("(push)(assert {})(check-sat-using {})", written(with_facts(own)), tactic));
  }

  Exprs symbols;
  std::string declarations;
  std::vector<std::string> cases;

 private:
  // As strict inequalities where they can be. With no others, Z3 need not visit the edges of its cells.
  static Expr with_facts(const Expr& formula) {
    Exprs parts = conjuncts_of(formula);
    for (const Expr& x : symbols_of(formula)) {
      const int sign = x.known(kNonnegative) ? 1 : x.known(kNonpositive) ? -1 : 0;
      if (sign == 0 && x.known(kNonzero)) parts.push_back(relation("!=", x, 0));
      if (sign == 0 || std::ranges::count(parts, relation(">", sign * x, 0)) > 0) continue;
      const bool is_strict = x.known(kNonzero) && !x.known(kInteger);
      parts.push_back(relation(is_strict ? ">" : ">=", sign * x, x.known(kInteger | kNonzero) ? 1 : 0));
    }
    return call("and", parts);
  }

  static std::string number(const Rational& value) {
    if (value < 0) return fmt::format("(- {})", number(-value));
    if (value.get_den() == 1) return value.get_str();
    return fmt::format("(/ {}.0 {}.0)", value.get_num().get_str(), value.get_den().get_str());
  }

  std::string applied(std::string_view head, const Exprs& args) const {
    std::string all = fmt::format("({}", head);
    for (const Expr& arg : args) all += " " + written(arg);
    return all + ")";
  }

  std::string written(const Expr& e) const {
    if (e.is_number()) return number(e.value());
    if (e.is_constant("true") || e.is_constant("false")) return e.name();
    if (e.is(Kind::symbol) && e.known(kReal))
      return fmt::format("v{}", std::ranges::find(symbols, e) - symbols.begin());
    if (e.is(Kind::add) || e.is(Kind::mul)) return applied(e.is(Kind::add) ? "+" : "*", e.args());
    if (e.is_call("!=")) return fmt::format("(not {})", applied("=", e.args()));
    if (is_for_all(e)) {
      std::string bound;
      for (const Expr& x : e[0].args()) bound += fmt::format("({} {})", written(x), x.known(kInteger) ? "Int" : "Real");
      return fmt::format("(forall ({}) {})", bound, written(e[1]));
    }
    if (e.is_among("= < <= > >= and or not")) return applied(e.name(), e.args());
    const long power = e.is(Kind::pow) ? e[1].small_integer().value_or(0) : 0;
    if (power < 2 || power > kHighestZ3Power) fail(Fault::unable, "This is no polynomial of modest degree.");
    return applied("*", Exprs(static_cast<size_t>(power), e[0]));
  }
};

// Reads the terms that Z3 prints as values. An algebraic number is a list of its polynomial and its place.
class Z3ValueReader {
 public:
  explicit Z3ValueReader(std::string_view text) : rest_(text) {}

  Expr term() {
    const std::string word = next();
    if (word == "x") return variable();
    if (word != "(") return Integer(word.substr(0, word.find('.')));
    const std::string head = next();
    Exprs args;
    while (!trim(rest_).starts_with(')')) args.push_back(term());
    next();
    if (head == "+" || head == "*") return head == "+" ? add(args) : mul(args);
    if (head == "-") return args.size() == 1 ? -args[0] : args.at(0) - args.at(1);
    if (head == "/" || head == "^") return head == "/" ? args.at(0) / args.at(1) : pow(args.at(0), args.at(1));
    return list(args);
  }

  static Expr variable() { return Expr::symbol("x"); }

 private:
  std::string next() {
    rest_ = trim(rest_);
    if (rest_.empty()) fail(Fault::unable, "Z3's value is cut short.");
    const std::string_view word = rest_.substr(0, std::max<size_t>(rest_.find_first_of("() \n"), 1));
    rest_.remove_prefix(word.size());
    return std::string(word);
  }

  std::string_view rest_;
};

// Runs in a fork, and so frees nothing. Gives false, or a list of the symbols' values.
std::optional<Expr> run_z3(const Z3Script& script, Effort effort) try {
  Z3_context context = RECKON_Z3(Z3_mk_context)(RECKON_Z3(Z3_mk_config)());
  RECKON_Z3(Z3_set_error_handler)(context, nullptr);
  const auto ask = [context](const std::string& command) {
    return std::string(trim(RECKON_Z3(Z3_eval_smtlib2_string)(context, command.c_str())));
  };
  ask(fmt::format("(set-option :rlimit {}){}", kZ3UnitsInAStep * std::max(effort.steps, 1L), script.declarations));
  std::string verdict;  // Any complaint would be part of it.
  for (const std::string& own : script.cases) {
    verdict = ask(own);
    if (verdict != "unsat") break;
    if (!ask("(pop)").empty()) return std::nullopt;
  }
  const std::string used = ask("(get-info :rlimit)");
  std::optional<Expr> answer = verdict == "unsat" ? std::optional(boolean(false)) : std::nullopt;
  if (verdict == "sat") {
    Exprs values;
    for (size_t i = 0; i < script.symbols.size(); ++i)
      values.push_back(Z3ValueReader(ask(fmt::format("(eval v{} :completion true)", i))).term());
    answer = list(values);
  }
  count_steps(Z3ValueReader(used).term()[0].integer().get_si() / kZ3UnitsInAStep);
  return answer;
} catch (const std::logic_error&) {  // It printed something else than a value.
  return std::nullopt;
}

struct Z3Answer {
  std::optional<Expr> value;
  Effort allowed{};
  long steps = 0;  // They count each time, so that it makes no difference whether a fork took its answers with it.
};
std::map<std::string, Z3Answer> z3_answers;

std::optional<Expr> answer_to(const Z3Script& script, Effort effort) {
  const std::string question = script.declarations + join(script.cases, "");
  const auto known = z3_answers.find(question);
  if (known != z3_answers.end() && (known->second.value || effort.steps <= known->second.allowed.steps)) {
    count_steps(known->second.steps);
    return known->second.value;
  }
  if (!load_z3()) {
    retry_isolated();
    return std::nullopt;
  }
  const long before = steps_taken();
  // Inside a ration that is short, Z3's own count must end it. The clock would end it now sooner and now later.
  const long wanted = effort.steps + kStepsToStartZ3;
  const long granted = Ration({wanted}).granted().steps;
  if (granted <= kStepsToStartZ3) return std::nullopt;
  std::optional<Expr> value;
  long steps = 0;
  {
    const Unmetered free;
    value = consult("Z3", {wanted}, [&] { return run_z3(script, {granted - kStepsToStartZ3}); });
    steps = steps_taken() - before;
  }
  count_steps(std::min(steps, granted));
  count_steps(kStepsToStartZ3);
  z3_answers[question] = {value, {granted - kStepsToStartZ3}, steps_taken() - before};
  return value;
}

}  // namespace

Truth z3_can_meet(const Expr& formula, Z3Procedure procedure, Effort effort) {
  if (formula.is(Kind::constant)) return truth_of(formula != boolean(false));
  const std::optional<Expr> answer = answer_to(Z3Script(formula, procedure), effort);
  return answer ? truth_of(*answer != boolean(false)) : Truth::unknown;
}

std::optional<Substitution> z3_model(const Expr& formula, const Exprs& symbols, Z3Procedure procedure, Effort effort) {
  if (formula.is(Kind::constant)) return formula == boolean(false) ? std::nullopt : std::optional(Substitution());
  const Z3Script script(formula, procedure);
  const std::optional<Expr> answer = answer_to(script, effort);
  if (!answer || !answer->is_list()) return std::nullopt;
  Substitution model;
  for (size_t i = 0; i < script.symbols.size(); ++i) {
    if (std::ranges::count(symbols, script.symbols[i]) == 0) continue;
    const Expr& given = (*answer)[i];
    const std::optional<Expr> value = !given.is_list() ? given : attempt(kBrief, [&given]() -> std::optional<Expr> {
      const std::vector<Root> roots = polynomial_roots(given[0], Z3ValueReader::variable(), {});
      const auto place = static_cast<size_t>(given[1].small_integer().value_or(0) - 1);
      return place < roots.size() ? std::optional(roots[place].value) : std::nullopt;
    });
    if (!value) return std::nullopt;
    model[script.symbols[i]] = *value;
  }
  return model;
}

bool load_z3() {
  has_z3 = has_z3 || open_library(RECKON_Z3_FILE) != nullptr;
  return has_z3;
}

void forget_z3_answers() { z3_answers.clear(); }

}  // namespace reckon
