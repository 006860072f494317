// Names that have two likely readings, which only the whole request can tell apart.
#include <algorithm>
#include "base/text.h"
#include "math/programs/source.h"
#include "math/term/constructs.h"

namespace reckon::programs {
namespace {

// In E*I, both are symbols: the stiffness of a beam.
void read_stiffness(Source& source) {
  const auto is_free = [&source](const char* name) {
    return source.find(name) == nullptr && !source.evaluator.is_declared(name);
  };
  bool has_product = false;
  source.visit([&has_product](const Expr& e) {
    const auto has = [&e](const char* name) {
      return std::ranges::any_of(e.args(), [name](const Expr& factor) {
        return (factor.is(Kind::pow) && factor[1] == -1 ? factor[0] : factor) == Expr::symbol(name);
      });
    };
    has_product |= e.is(Kind::mul) && has("E") && has("I");
  });
  if (!has_product || (!is_free("E") && !is_free("I"))) return;
  for (const char* name : {"E", "I"}) {
    if (is_free(name)) source.evaluator.declare(name, kReal);
  }
  source.evaluator.of_inputs.remarks.note("In E*I, E and I were read as symbols. For the constants, write e and i.");
}

bool is_set(const Expr& raw, const Source& source) {
  const Expr& operand = raw.is(Kind::mul) && raw.size() == 2 && raw[0] == -1 ? raw[1] : raw;
  const Clause* clause = operand.is(Kind::symbol) ? source.find(operand.name()) : nullptr;
  if (clause != nullptr && source.evaluator.habits.in_braces.contains(operand.name())) return true;
  const Expr& value = clause != nullptr ? clause->body : operand;
  return value.is(Kind::call) && is_word_of(value.name(), "set union intersection");
}

// A set is held as a list, on which these operators mean something else than in Python.
void refuse_set_operators(const Expr& e, const Source& source) {
  const auto is_braced = [&source](const Expr& side) {
    return side.is(Kind::symbol) && source.evaluator.habits.in_braces.contains(side.name());
  };
  if (e.is_among("= !=") && std::ranges::any_of(e.args(), is_braced))
    fail(Fault::bad_input, "Braces could be a set or a list here. Write set([1, 2]) or [1, 2].");
  const bool is_operator = e.is(Kind::add) || e.is(Kind::pow) || e.is_among("< <= > >= and mod");
  if (!is_operator ||
      std::ranges::count_if(e.args(), [&source](const Expr& operand) { return is_set(operand, source); }) < 2)
    return;
  fail(Fault::bad_input,
       "Sets have no operators. Write union(A, B), intersection(A, B), [v for v in A if v not in B] or all(v in B for "
       "v in A).");
}

// With x = 3 and f = x^2, diff(f, x) could be 0 or 6.
void refuse_defined_variables(const Expr& e, const Source& source) {
  Names variables = binder_of(e, source.evaluator.catalog()).names;
  for (const auto& [target, value] : replacements_of(e)) {
    const Clause* clause = target.is(Kind::symbol) ? source.find(target.name()) : nullptr;
    if (clause != nullptr && !clause->is_var && source.symbols_in(target).empty() &&
        !any_part(clause->body, [](const Expr& part) { return part.is(Kind::call) && !part.is_list(); }))
      fail(Fault::bad_input, "{} is defined, so subs cannot replace it. Give one of the two another name.",
           target.name());
  }
  for (const std::string& x : variables) {
    const Clause* clause = source.find(x);
    if (clause == nullptr || clause->is_var) continue;
    for (const std::string& name : free_names(e[0], source.evaluator.catalog())) {
      if (name == x || source.find(name) == nullptr || !source.reach(name).contains(x)) continue;
      fail(Fault::bad_input, "{} is defined, and is also the variable of {}. Give one of the two another name.", x,
           e.name());
    }
  }
}

// V = I*R and E = m*c^2 are laws of physics, where exp(I*x) = E has the constants.
void refuse_constants_in_laws(const Expr& e, const Source& source) {
  if (!e.is_call("=")) return;
  const auto is_unclear = [&source](const Expr& factor) {
    const Expr& base = factor.is(Kind::pow) && factor[1].is_number() ? factor[0] : factor;
    return base.is(Kind::symbol) && is_word_of(base.name(), "E I") && source.find(base.name()) == nullptr &&
           !source.evaluator.is_declared(base.name());
  };
  for (const auto& [side, other] : {std::pair(e[0], e[1]), std::pair(e[1], e[0])}) {
    const Exprs factors = side.is(Kind::mul) ? side.args() : Exprs{side};
    const auto unclear = std::ranges::find_if(factors, is_unclear);
    const auto is_simple = [](const Expr& factor) {
      return factor.size() == 0 || (factor.is(Kind::pow) && factor[0].size() == 0 && factor[1].is_number());
    };
    if (unclear == factors.end() || !std::ranges::all_of(factors, is_simple) ||
        (side.size() > 0 && !other.is(Kind::symbol)))
      continue;
    if (source.symbols_in(e).size() < 2) continue;
    fail(Fault::bad_input,
         R"({0} could be a constant or a symbol here. Write e or i for the constant, or add "{0} real" to 'assume'.)",
         symbols_of(*unclear)[0].name());
  }
}

// With u = x^2*t, u_xx is likelier a partial derivative than another symbol.
void refuse_partials_as_subscripts(const Expr& e, const Source& source) {
  const size_t mark = e.is(Kind::symbol) ? e.name().find('_') : std::string::npos;
  if (mark == std::string::npos || source.find(e.name()) != nullptr || source.evaluator.is_declared(e.name())) return;
  const std::string name = e.name().substr(0, mark);
  const Clause* function = source.find(construct::kDefinedMark + name);
  if (function == nullptr && source.find(name) == nullptr) return;
  const Names variables = function != nullptr ? names_in(function->target) : source.symbols_in(Expr::symbol(name));
  const std::string letters = e.name().substr(mark + 1);
  if (!letters.empty() &&
      std::ranges::all_of(letters, [&variables](char letter) { return variables.contains(std::string(1, letter)); }))
    fail(Fault::bad_input, "{} could be a partial derivative or a symbol. Write diff({}, {}), or another name.",
         e.name(), name, letters[0]);
}

// With x = [5, 6], x_1 and x(1) could count from 0 or from 1.
void refuse_items_without_brackets(const Expr& e, const Source& source) {
  if (!e.is(Kind::symbol)) return;
  const std::string name = e.name().substr(0, e.name().find('_'));
  const bool is_member = name.size() + 1 < e.name().size() &&
                         e.name().find_first_not_of("0123456789", name.size() + 1) == std::string::npos &&
                         source.find(e.name()) == nullptr;
  const Clause* clause =
      is_member || source.evaluator.habits.before_brackets.contains(e.name()) ? source.find(name) : nullptr;
  if (clause != nullptr && clause->body.is_list() && !(is_member && lists_own_members(*clause)) &&
      (is_member || std::ranges::none_of(clause->body.args(), &Expr::is_list)))
    fail(Fault::bad_input, "{0} is a list. Write {0}[i] for its items, which count from 0.", name);
}

}  // namespace

void read_remaining_names(Source& source) {
  read_foreign_objects(source);
  read_stiffness(source);
  for (const std::string& name : source.evaluator.habits.before_brackets) {
    const Names symbols = source.find(name) != nullptr ? source.symbols_in(Expr::symbol(name)) : Names();
    if (symbols.empty()) continue;
    fail(Fault::bad_input,
         "{0}(...) could be a product, or {0} at a value. Write {0}*(...), or define it as {0}({1}) = ....", name,
         *symbols.begin());
  }
  Names variables = source.locals();
  source.visit([&](const Expr& e) { variables.merge(binder_of(e, source.evaluator.catalog()).names); });
  source.visit([&](const Expr& e) {
    refuse_set_operators(e, source);
    if (!variables.contains("E") && !variables.contains("I")) refuse_constants_in_laws(e, source);
    if (source.clauses.empty()) return;
    refuse_defined_variables(e, source);
    refuse_items_without_brackets(e, source);
    refuse_partials_as_subscripts(e, source);
  });
}

}  // namespace reckon::programs
