#include "math/programs/source.h"

#include <algorithm>
#include "base/text.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

constexpr size_t kMostDefinitions = 2000;  // Each is compared with the others.

Expr item_by_pattern(const Expr& pattern, const Expr& name, const Expr& whole) {
  const Expr loop = construct::make(construct::kLoop, {pattern, construct::make("list", {whole})});
  return construct::make("next", {construct::make(construct::kGenerator, {name, loop})});
}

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
  const Expr& value = clause != nullptr ? clause->body : operand;
  return value.is(Kind::call) && is_word_of(value.name(), "set union intersection");
}

// A set is held as a list, on which these operators mean something else than in Python.
void refuse_set_operators(const Expr& e, const Source& source) {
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

}  // namespace

Source::Source(const Expr& tree, const Exprs& functions, Evaluator& evaluator) : evaluator(evaluator), result(tree) {
  Exprs written = functions;
  if (tree.is_named(construct::kProgram)) {
    written.insert(written.end(), tree.args().begin(), tree.args().end() - 1);
    result = tree.args().back();
  }
  if (written.size() > kMostDefinitions)
    fail(Fault::too_large, "A program has at most 2,000 definitions. Put data in a list.");
  for (const auto& [name, body] : evaluator.definitions()) clauses.push_back({Expr::symbol(name), body, true});
  for (const Expr& definition : written) {
    if (!definition[0].is_list()) {
      define(definition[0], definition[1]);
      continue;
    }
    const Expr whole = Expr::symbol(to_text(definition[0]));  // No input can spell it, and messages can show it.
    define(whole, definition[1]);
    for (const Expr& name : symbols_of(definition[0])) {
      if (name.name() != "_") define(name, item_by_pattern(definition[0], name, whole));
    }
  }
}

void Source::define(const Expr& target, const Expr& body) {
  const std::string name = target.name().substr(construct::is_defined_call(target) ? 1 : 0);
  const bool is_value = target.is(Kind::symbol);
  if (is_word_of(name, "true false inf")) fail(Fault::bad_input, "{} cannot be defined. Choose another name.", name);
  const bool is_other_kind =
      !construct::is_indexed(target) && find(is_value ? construct::kDefinedMark + name : name) != nullptr;
  if (is_other_kind || std::ranges::count(clauses, target, &Clause::target) > 0)
    fail(Fault::bad_input, "{} is defined twice. A name keeps its one value, so give the second another name.",
         quote(target));
  if (is_value && evaluator.is_declared(name))
    fail(Fault::bad_input,
         "{0} is defined, and 'assume' names it too. Define it in 'vars', or leave it out of 'assume'.", name);
  clauses.push_back({target, body});
}

const Clause* Source::find(const std::string& name) const {
  const auto found =
      std::ranges::find_if(clauses, [&name](const Clause& clause) { return clause.target.name() == name; });
  return found == clauses.end() ? nullptr : &*found;
}

Names Source::locals() const {
  Names names;
  for (const Clause& clause : clauses) {
    for (const Expr& parameter : clause.target.args()) names.merge(names_in(parameter));
  }
  visit([&names](const Expr& e) {
    if (e.is_named(construct::kLoop)) names.merge(names_in(e[0]));
  });
  return names;
}

Names Source::reach(const Expr& raw) const {
  Names found = free_names(raw, evaluator.catalog());
  for (std::vector waiting(found.begin(), found.end()); !waiting.empty();) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    for (const Clause& clause : clauses) {
      if (clause.target.name() != name) continue;
      spend_steps(static_cast<long>(clause.body.weight()));
      const Names parameters = clause.target.is(Kind::symbol) ? Names() : names_in(clause.target);
      for (const std::string& other : free_names(clause.body, evaluator.catalog())) {
        if (!parameters.contains(other) && found.insert(other).second) waiting.push_back(other);
      }
    }
  }
  return found;
}

Names Source::symbols_in(const Expr& raw) const {
  Names names = reach(raw);
  std::erase_if(names, [this](const std::string& name) {
    return find(name) != nullptr ||
           ((is_constant_name(name) || is_word_of(name, "E I")) && !evaluator.is_declared(name));
  });
  return names;
}

void Source::visit(const std::function<void(const Expr&)>& look) const {
  for (const Clause& clause : clauses) for_each_part(clause.body, look);
  for_each_part(result, look);
}

void Source::rewrite(const std::function<std::optional<Expr>(const Expr&)>& change) {
  Exprs bodies;  // `change` may read the clauses.
  for (const Clause& clause : clauses) bodies.push_back(rewritten(clause.body, change));
  result = rewritten(result, change);
  for (size_t i = 0; i < clauses.size(); ++i) clauses[i].body = bodies[i];
}

void read_remaining_names(Source& source) {
  read_stiffness(source);
  for (const std::string& name : source.evaluator.habits.before_brackets) {
    const Names symbols = source.find(name) != nullptr ? source.symbols_in(Expr::symbol(name)) : Names();
    if (symbols.empty()) continue;
    fail(Fault::bad_input,
         "{0}(...) could be a product, or {0} at a value. Write {0}*(...), or define it as {0}({1}) = ....", name,
         *symbols.begin());
  }
  source.visit([&source](const Expr& e) {
    refuse_set_operators(e, source);
    if (!source.clauses.empty()) refuse_defined_variables(e, source);
  });
}

}  // namespace reckon::programs
