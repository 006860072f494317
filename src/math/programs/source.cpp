#include "math/programs/source.h"

#include <algorithm>
#include "base/text.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

constexpr size_t kMostDefinitions = 2000;  // Each is compared with the others.

// a(n + 1) = f(n) is a(n) = f(n - 1).
Clause without_shifts(const Expr& target, Expr body) {
  const Exprs parameters = mapped(target.args(), [&body](const Expr& parameter) {
    if (!parameter.is(Kind::add) || parameter.size() != 2 || !parameter[0].is(Kind::symbol) ||
        !parameter[1].is_integer())
      return parameter;
    body = with_value(body, parameter[0], Expr::raw(Kind::add, {parameter[0], -parameter[1]}));
    return parameter[0];
  });
  return {target.is(Kind::symbol) ? target : construct::make(target.name(), parameters), body};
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
      if (name.name() != "_") define(name, with_value(name, definition[0], whole));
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
  if (is_value && evaluator.is_declared(name) && lists_own_members({target, body}))
    fail(Fault::bad_input, "{0} is a list. In 'assume', write {0}_i for each of its members.", name);
  if (is_value && evaluator.is_declared(name))
    fail(Fault::bad_input,
         "{0} is defined, and 'assume' names it too. Define it in 'vars', or leave it out of 'assume'.", name);
  const bool is_of_event = target.size() == 1 && name == "P" && target[0].is(Kind::symbol) && !body.has_symbols();
  if (is_of_event)
    fail(Fault::bad_input, "{} would define P for every argument. Give the number a name, such as p_A.", quote(target));
  clauses.push_back(without_shifts(target, body));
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

Expr read_assumption(const Expr& raw, Evaluator& evaluator) {
  for_each_part(raw, [](const Expr& e) {
    if (e.is(Kind::symbol) && e.name().ends_with('\''))
      fail(Fault::bad_input, "In 'assume', write {}(x), with its variable.", e.name());
  });
  Source source(raw, {}, evaluator);
  read_indices(source);
  read_derivatives(source);
  return source.result;
}

}  // namespace reckon::programs
