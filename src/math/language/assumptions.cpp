#include "math/language/assumptions.h"

#include <algorithm>
#include "base/text.h"
#include "math/kernel/subgoals.h"
#include "math/methods/conditions.h"
#include "math/syntax/dialects.h"
#include "math/syntax/tokens.h"
#include "math/term/facts.h"
#include "math/term/print.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

// Splits at commas, semicolons and `and`, outside brackets.
std::vector<std::string_view> clauses_of(std::string_view text) {
  std::vector<std::string_view> clauses;
  int depth = 0;
  size_t start = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ',';
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    const bool is_and = text.substr(at).starts_with(" and ");
    if ((depth > 0 && at < text.size()) || !(c == ',' || c == ';' || c == '\n' || is_and)) continue;
    if (const auto clause = trim(text.substr(start, at - std::min(start, at))); !clause.empty())
      clauses.push_back(clause);
    at += is_and ? 3 : 0;
    start = at + 1;
  }
  return clauses;
}

struct Clause {
  std::vector<std::string> names;
  std::optional<Facts> facts;
  std::optional<int> parity;
  bool is_binary = false;
};

// "n integer", "x is a positive real", "z in C", or just a name that waits for the next clause, as in "m, n integer".
std::optional<Clause> read_declaration(std::string_view clause) {
  static const std::map<std::string, Facts> words = {{"real", kReal},
                                                     {"r", kReal},
                                                     {"complex", 0},
                                                     {"c", 0},
                                                     {"integer", kInteger},
                                                     {"int", kInteger},
                                                     {"z", kInteger},
                                                     {"even", kInteger},
                                                     {"odd", kInteger},
                                                     {"positive", kPositive},
                                                     {"negative", kNegative},
                                                     {"nonnegative", kNonnegative},
                                                     {"nonpositive", kNonpositive},
                                                     {"nonzero", kReal | kNonzero},
                                                     {"binary", kInteger | kNonnegative},
                                                     {"natural", kInteger | kNonnegative}};
  if (clause.find_first_of("<>=\\") != std::string_view::npos) return std::nullopt;
  Clause declaration;
  for (const Token& token : tokenize(clause)) {
    if (token.type == Token::Type::end) break;
    if (token.type != Token::Type::name) return std::nullopt;
    std::string word = lower_case(token.text);
    if (word.size() > 2 && word.ends_with('s')) word.pop_back();
    if (declaration.names.empty()) {
      declaration.names.push_back(token.text);
    } else if (const auto known = words.find(word); known != words.end()) {
      declaration.facts = declaration.facts.value_or(0) | known->second;
      declaration.is_binary |= word == "binary";
      if (word == "even" || word == "odd") declaration.parity = word == "odd" ? 1 : 0;
    } else if (!is_word_of(word, "is are in a an number")) {
      fail(Fault::bad_input,
           "In 'assume', '{}' is not known. Use conditions, or: real, complex, integer, positive, negative, "
           "nonnegative, nonzero, even, odd, binary.",
           excerpt(token.text));
    }
  }
  return declaration;
}

Facts sign_facts(const Exprs& conditions, const Expr& x) {
  const auto [low, high] = stated_bounds(conditions, x);
  if (decide(relation(">", low, high)) == true)
    fail(Fault::bad_input, "The assumptions on {} contradict each other.", x.name());
  Facts facts = (low.known(kNonnegative) ? kNonnegative : 0) | (high.known(kNonpositive) ? kNonpositive : 0);
  for (const Expr& condition : conditions) {
    if (symbols_of(condition) == Exprs{x} && is_relation(condition) &&
        holds_exactly(condition, {{x, 0}}, {}) == Truth::no)
      facts |= kNonzero;
  }
  if (facts == (kPositive | kNegative))
    fail(Fault::bad_input, "The assumptions on {} contradict each other.", x.name());
  return facts;
}

// What a symbol's facts ask of the value that it is given. A value with i in it is meant to be complex.
Exprs inherited_facts(const Expr& symbol, const Expr& value) {
  const bool is_complex = any_part(value, [](const Expr& part) {
    return part == imaginary_unit() || (part.is(Kind::symbol) && !part.known(kReal));
  });
  const bool is_only_real = symbol.facts() == kReal && (is_complex || !value.has_symbols());
  return is_only_real || !is_scalar(value) ? Exprs() : conditions_for(symbol.facts(), value);
}

// Each equation `symbol = value` defines its symbol, and the conditions after it then speak of that value. Gives those
// that are left, with what the symbols' facts ask of their values, which it adds to the raw conditions too.
Exprs define_symbols(Exprs conditions, Exprs& raw_conditions, Evaluator& evaluator) {
  const auto defines = [](const Expr& e) { return e.is_call("=") && e[0].is(Kind::symbol) && !contains(e[1], e[0]); };
  for (auto next = std::ranges::find_if(conditions, defines); next != conditions.end();
       next = std::ranges::find_if(conditions, defines)) {
    const Expr definition = *next;
    conditions.erase(next);
    evaluator.define(definition[0].name(), definition[1]);
    for (Expr& other : conditions) other = substitute(other, definition[0], definition[1]);
    for (const Expr& fact : inherited_facts(definition[0], definition[1])) {
      conditions.push_back(fact);
      raw_conditions.push_back(fact);
    }
  }
  return conditions;
}

// The conditions that their symbols' facts do not show. One that is dropped still keeps its denominators from 0.
Exprs further_assumptions(const Exprs& conditions, const Exprs& denominators) {
  Exprs kept = conditions;
  std::erase_if(kept, [](const Expr& condition) { return decide(condition) == true; });
  for (const Expr& below : denominators) {
    const auto divides_by_it = [&below](const Expr& e) {
      return e.is(Kind::pow) && e[0] == below && e[1].known(kNegative);
    };
    const Expr condition = relation("!=", below, 0);
    if (!below.known(kNonzero) && !any_part(list(kept), divides_by_it) && std::ranges::count(kept, condition) == 0)
      kept.push_back(condition);
  }
  return kept;
}

}  // namespace

std::vector<std::string> assume(std::string_view text, const Vocabulary& vocabulary, Evaluator& evaluator,
                                Exprs& assumptions) {
  if (text.size() > 10'000) fail(Fault::too_large, "'assume' is at most 10,000 characters.");
  std::map<std::string, Facts> facts;
  Exprs raw_conditions;
  std::vector<std::string> waiting;
  for (const std::string_view clause : clauses_of(text)) {
    const auto declaration = read_declaration(clause);
    if (!declaration) {
      Expr condition = parse(clause, vocabulary).tree;
      if (evaluator.with_indices_read != nullptr) condition = evaluator.with_indices_read(condition, evaluator);
      raw_conditions.push_back(condition);
      for (const std::string& name : std::exchange(waiting, {})) {  // "a, b > 0"
        if (is_relation(condition) && condition[0].is(Kind::symbol))
          raw_conditions.push_back(Expr::raw(Kind::call, {Expr::symbol(name), condition[1]}, condition.name()));
      }
      continue;
    }
    waiting.insert(waiting.end(), declaration->names.begin(), declaration->names.end());
    if (!declaration->facts) continue;
    for (const std::string& name : std::exchange(waiting, {})) {
      facts[name] |= declaration->facts.value_or(0);
      if (declaration->is_binary) raw_conditions.push_back(raw_call("<=", {Expr::symbol(name), 1}));
      if (!declaration->parity) continue;
      raw_conditions.push_back(
          Expr::raw(Kind::call, {Expr::raw(Kind::call, {Expr::symbol(name), 2}, "mod"), *declaration->parity}, "="));
    }
  }
  if (!waiting.empty())
    fail(Fault::bad_input, "In 'assume', say what {0} is: \"{0} > 0\" or \"{0} integer\".", excerpt(waiting[0]));
  for (const Expr& condition : raw_conditions) {
    for (const Expr& symbol : symbols_of(condition)) {
      // In "x > e", e is the constant; in "e > 0" it is a symbol.
      const bool subject = is_relation(condition) && condition[0] == symbol && !condition[1].has_symbols();
      const bool constant = is_constant_name(symbol.name()) && (symbol.name().size() > 1 || !subject);
      if (!constant || (condition.is_call("and") && symbols_of(condition).size() == 1 && symbol.name().size() == 1))
        facts.try_emplace(symbol.name(), kReal);
    }
  }
  for (const auto& [name, known] : facts) evaluator.declare(name, known);

  Exprs denominators;
  const auto evaluated = [&] {
    denominators.clear();
    Exprs conditions;
    for (const Expr& raw : raw_conditions) {
      const Judgement judgement = evaluator.evaluate(raw, {});
      const Expr condition = canonical(judgement.value);
      if (!is_condition(condition)) fail(Fault::bad_input, "In 'assume', {} is not a condition.", quote(raw));
      if (decide(condition) == false) fail(Fault::bad_input, "In 'assume', {} cannot hold.", quote(raw));
      conditions.push_back(condition);
      // An `or` may hold by a part that does not divide.
      if (!has_call(condition, "or"))
        std::ranges::copy(judgement.grounds.hypotheses.denominators(), std::back_inserter(denominators));
    }
    return conjuncts_of(call("and", conditions));
  };
  const Exprs conditions = define_symbols(evaluated(), raw_conditions, evaluator);
  std::vector<std::string> names;
  for (const auto& [name, known] : facts) {
    const Facts signs = sign_facts(conditions, Expr::symbol(name, known));
    evaluator.declare(name, known | signs);
    names.push_back(name);
  }
  const Exprs with_signs = evaluated();
  std::ranges::copy(further_assumptions(with_signs, denominators), std::back_inserter(assumptions));
  return names;
}

}  // namespace reckon
