#include "math/areas/claims/member_assumptions.h"

#include <algorithm>
#include "math/kernel/subgoals.h"
#include "math/language/evaluator.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr std::string_view kLettersOfIndices = "ijklmn";

// The symbols such as x_i and y_i in a term, with their members.
Substitution members_at(const Expr& e, const Expr& letter, const Expr& index) {
  Substitution values = {{letter, index}};
  for (const Expr& s : symbols_of(e)) {
    const std::optional<Expr> member = as_member(s);
    if (member && member->args() == Exprs{letter}) values[s] = call(member->name(), {index});
  }
  return values;
}

// As x_n > x_1 does, which cannot be meant for each n.
bool names_other_member(const Expr& condition, const Expr& name, const std::string& family) {
  return has_opaque_part(condition) || std::ranges::any_of(symbols_of(condition), [&](const Expr& s) {
           return s != name && as_member(s).value_or(0).is_named(family);
         });
}

}  // namespace

MemberAssumptions assumed_of_members(const Call& claim) {
  Evaluator& evaluator = *claim.evaluator;
  const Exprs& assumptions = claim.frame.scope.assumptions;
  const Expr value = claim.arguments[0].value.value_or(0);
  const Expr all = list({value, list(assumptions)});
  const auto is_member = [](const Expr& e) { return is_indexed_name(e) || as_member(e).has_value(); };
  MemberAssumptions found;
  for (const Expr& use : parts_where(all, is_member)) {
    const Expr member = as_member(use).value_or(use);
    // A name such as v_f or v_i is a plain symbol here.
    const bool is_plain = use.is(Kind::symbol) && member.has_symbols();
    if (member.size() != 1 || is_plain || (!contains(value, use) && !use.is(Kind::symbol))) continue;
    for (const char c : kLettersOfIndices) {
      const Expr letter = Expr::symbol(std::string(1, c));
      const Expr name = Expr::symbol(member.name() + c);
      if (!evaluator.is_declared(name.name())) continue;
      const Expr meaning = canonical(evaluator.evaluate(name, {}).value);
      Exprs own = meaning == name ? conditions_for(meaning.facts(), name) : Exprs{equation(name, meaning)};
      std::ranges::copy_if(assumptions, std::back_inserter(own), [&name](const Expr& e) { return contains(e, name); });
      std::erase_if(own, [&](const Expr& e) { return names_other_member(e, name, member.name()); });
      for (const Expr& condition : own)
        found.conditions.push_back(substitute(condition, members_at(condition, letter, member[0])));
      if (own.empty()) continue;
      if (std::ranges::count(found.names, name) == 0) found.names.push_back(name);
      found.are_for_each &= meaning == name && !contains(value, name) && !contains(all, letter);
    }
  }
  return found;
}

}  // namespace reckon
