// What other systems write after a value: Python's attributes and methods, and Wolfram's replacement.
#include "base/text.h"
#include "math/syntax/foreign_methods.h"
#include "math/syntax/parser.h"
#include "math/syntax/spellings.h"
#include "math/term/algebra.h"
#include "math/term/walk.h"

namespace reckon {

// Python's A.T, z.real and f.diff(x). Any other A.B is Wolfram's product.
bool Parser::is_member(const std::string& name, const Token& after) const {
  if (token(at_ - 1).is_name("S") && !has_value("S") && !spellings_of("sympy.S." + name).empty()) return true;
  if (functions_.contains(name) || (after.is("[") && is_wolfram_)) return false;
  const bool is_given = vocabulary_.symbols.contains(name) || has_value(name);
  const bool is_word = !is_letter_name(name) && !is_given;
  if (!after.is("(")) return is_word_of(name, "T H") ? !is_given : is_word && name.size() > 2 && !is_wolfram_;
  return is_word || (name.size() > 1 && is_function(name)) || (name == "n" && !is_given);
}

Expr Parser::member(const Expr& owner) {
  ++at_;
  const std::string name = next().text;
  if (owner == Expr::symbol("S") && !spellings_of("sympy.S." + name).empty()) return symbol_named("sympy.S." + name);
  if (!systems_) {
    systems_.emplace();
    for (const Token& t : tokens_) {
      if (const auto system = t.type == Type::name ? system_shown_by(t.text) : std::nullopt) systems_->insert(*system);
    }
  }
  if (!peek().is("(")) return method_call("." + name, {owner}, *systems_);
  Exprs args = bracketed(name == "subs" ? "" : own_name(name, false));
  args.insert(args.begin(), owner);
  return method_call(name, args, *systems_);
}

// A further /. applies to the whole result, and of two rules for one name the first is taken.
Expr Parser::replaced(const Expr& owner) {
  Expr rules = connected("or");
  if (accept("->")) rules = raw_call("=", {rules, connected("or")});
  // Even one solution gives a list, which subs cannot tell from a list of one rule.
  if (rules.is_named("solve") && rules.size() > 1 && !rules[0].is_list() && rules[1].is(Kind::symbol)) {
    const Expr each = Expr::symbol("solution");
    if (contains(owner, each)) error(peek(), "Give 'solution' another name.");
    return construct::make(construct::kComprehension, {raw_call("subs", {owner, rules[1], each}),
                                                       construct::make(construct::kLoop, {each, rules})});
  }
  if (!rules.is_list()) return raw_call("subs", {owner, rules});
  std::set<Expr> targets;
  Exprs first;
  for (const Expr& rule : rules.args()) {
    if (!rule.is_call("=") || targets.insert(rule[0]).second) first.push_back(rule);
  }
  return raw_call("subs", {owner, raw_call("list", first)});
}

}  // namespace reckon
