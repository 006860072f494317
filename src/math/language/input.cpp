#include "math/language/input.h"

#include <cmath>

#include "base/text.h"
#include "math/language/assumptions.h"
#include "math/language/distribution_names.h"
#include "math/language/graph_forms.h"
#include "math/syntax/dialects.h"
#include "math/syntax/unit_words.h"
#include "math/term/constructs.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

void gather_assumptions(const json::value& value, std::vector<std::string>& all) {
  if (value.is_array()) {
    for (const json::value& item : value.get_array()) gather_assumptions(item, all);
  }
  const std::string own(value.is_object() ? string_at(value.get_object(), "assume") : "");
  if (!own.empty() && std::ranges::count(all, own) == 0) all.push_back(own);
}

// The reader may bind or define i or e, and must not capture a result's constants.
Expr with_constants(const Expr& raw, const std::vector<std::string>& symbols) {
  if (raw.is(Kind::symbol) && is_constant_name(raw.name()) && std::ranges::count(symbols, raw.name()) == 0)
    return Expr::constant(raw.name());
  if (raw.size() == 0) return raw;
  return Expr::raw(raw.kind(), mapped(raw.args(), [&symbols](const Expr& arg) { return with_constants(arg, symbols); }),
                   raw.name());
}

// A double that needs all its digits is the end of a calculation, and not an exact decimal.
bool is_rounded(double number) { return read_double(fmt::format("{:.15g}", number)) != number; }

}  // namespace

Vocabulary vocabulary_of(const Catalog& catalog) {
  Vocabulary vocabulary;
  vocabulary.is_op = [&catalog](std::string_view name) {
    return catalog.find(name) != nullptr || is_word_of(name, kDistributionNames);
  };
  vocabulary.is_parameter = [&catalog](std::string_view name, std::string_view key) {
    const Op* op = catalog.find(name);
    return op != nullptr && std::ranges::count(op->parameters, key, &Parameter::name) > 0;
  };
  return vocabulary;
}

Input::Input(Evaluator& evaluator, const json::object& options, const json::object& arguments)
    : evaluator_(evaluator), vocabulary_(vocabulary_of(evaluator.catalog())) {
  for (const auto& [key, kind] : {std::pair("vars", json::kind::object), std::pair("assume", json::kind::string)}) {
    const json::value* given = options.if_contains(key);
    if (given == nullptr || given->is_null() || given->kind() == kind) continue;
    fail(Fault::bad_input, "'vars' is an object from names to values, and 'assume' is a string.");
  }
  vocabulary_.has_units = arguments.contains("unit") ||
                          (!object_at(options, "vars").empty() && converts_units(string_at(arguments, "expr")));
  std::vector<std::string> assumed;
  if (!trim(string_at(options, "assume")).empty()) assumed.emplace_back(string_at(options, "assume"));
  for (const auto& argument : arguments) gather_assumptions(argument.value(), assumed);
  std::vector<std::pair<Expr, const json::value*>> definitions;
  for (const auto& entry : object_at(options, "vars")) {
    const std::string_view key = entry.key();
    if (key.ends_with(')') && key.find("_(") == std::string_view::npos)
      vocabulary_.functions.emplace(trim(key.substr(0, key.find('('))));
    const Expr target = parse(key, {.functions = vocabulary_.functions}).tree;
    if (target.is(Kind::symbol)) {
      vocabulary_.symbols.insert(target.name());
      vocabulary_.values.insert(target.name());
    } else if (!construct::is_defined_call(target) && !construct::is_indexed(target)) {
      fail(Fault::bad_input, "In 'vars' or 'files', '{}' is not a name, or a function such as f(x).", excerpt(key));
    }
    if (is_file(entry.value())) {
      if (!target.is(Kind::symbol)) fail(Fault::bad_input, "A file needs a plain name, not '{}'.", excerpt(key));
      files_.define(target.name(), entry.value().get_object());
      continue;
    }
    definitions.emplace_back(target, &entry.value());
    gather_assumptions(entry.value(), assumed);
  }
  for (const auto& [target, value] : definitions) {
    if (target.is(Kind::symbol)) {
      evaluator.define(target.name(), read(*value));
    } else {
      functions_.push_back(construct::make(construct::kDefinition, {target, read(*value)}));
    }
  }
  assumptions_ = join(assumed, ", ");
  for (const std::string& name : assume(assumptions_, vocabulary_, evaluator, frame_.scope.assumptions))
    vocabulary_.symbols.insert(name);
}

Expr Input::read_text(std::string_view text, long rounded_to) {
  vocabulary_.rounded_to = rounded_to;
  const Parsed parsed = parse(text, vocabulary_);
  vocabulary_.rounded_to = 0;
  has_decimals_ |= parsed.habits.has_decimals;
  evaluator_.habits.add(parsed.habits);
  files_.read_tables_of(parsed.tree);
  for (const std::string& note : parsed.notes) evaluator_.of_inputs.remarks.note(note);
  return parsed.tree;
}

Expr Input::read_result(const json::object& value) {
  const std::string_view latex = string_at(value, "latex");
  if (value.contains("latex") && (latex.empty() || is_word_of(string_at(value, "result"), "likely unknown"))) {
    fail(Fault::bad_input, "An argument is a picture or a verdict, not a value: {}",
         excerpt(string_at(value, "result")));
  }
  Grounds& grounds = evaluator_.of_inputs;
  const std::string_view status = string_at(object_at(value, "check"), "status");
  // Another engine's result is given data, like a free cell's. The cell's notes say where it came from.
  if (status != "proved" && !value.contains("engine")) {
    grounds.add("input", Warrant(status == "tested" ? tested("rests on a tested result")
                                                    : unchecked("rests on an unchecked result")));
  }
  if (value.contains("complete") && !flag_at(value, "complete")) grounds.complete = false;
  const std::vector<std::string> symbols = strings_of(array_at(value, "symbols"));
  for (const std::string& name : symbols) {
    if (!evaluator_.is_declared(name)) evaluator_.declare(name, kReal);
  }
  Exprs conditions;
  for (const json::value& condition : array_at(value, "conditions"))
    conditions.push_back(with_constants(read(condition), symbols));
  const Expr tree =
      with_constants(read_text(string_at(value, "result"), std::lround(number_at(value, "rounded", 0))), symbols);
  // dsolve and rsolve give y(x) = formula, and ndsolve y(2) = decimal.
  const bool defines = tree.is_call("=") && tree[0].is(Kind::call) && tree[0].size() == 1 &&
                       (tree[0][0].is(Kind::symbol) || tree[1].has_decimals()) &&
                       find_function(tree[0].name()) == nullptr && evaluator_.catalog().find(tree[0].name()) == nullptr;
  return under_conditions(defines ? tree[1] : tree, conditions);
}

void Input::require_unrounded(const json::value& number) {
  if (!number.is_double() || std::abs(number.get_double()) < 9007199254740992.0) return;
  fail(Fault::bad_input, "The number {} is past 2^53 and may have been rounded in JSON. Send it as a string.",
       to_json(number));
}

Expr Input::read(const json::value& value, Takes takes) {
  const bool of_graph = takes == Takes::graph || takes == Takes::names;
  if (is_file(value)) return files_.mention(value.get_object(), !of_graph && takes != Takes::word);
  if (of_graph && value.is_array()) {
    Exprs items;
    for (const json::value& item : value.get_array()) {
      const bool is_weight = items.size() == 2 && takes == Takes::graph && value.get_array().size() == 3;
      items.push_back(item.is_string() && !is_weight   ? Expr::text(std::string(item.get_string()))
                      : item.is_double() && !is_weight ? Expr::text(to_json(item))
                      : item.is_array()                ? read(item, Takes::graph)
                                                       : read(item));
    }
    return Expr::raw(Kind::call, items, "list");
  }
  if (takes == Takes::word && value.is_double()) return Expr::text(to_json(value));
  if (!value.is_string()) return read(value);
  const std::string_view text = trim(value.get_string());
  if (const size_t open = text.find('('); takes == Takes::distribution && open != std::string_view::npos)
    return read_text(fmt::format("{}{}", long_distribution_name(text.substr(0, open)), text.substr(open)));
  const bool is_expression = text.starts_with('[') || (text.starts_with("graph") && text.ends_with(')'));
  return takes == Takes::word || (of_graph && !is_expression) ? Expr::text(std::string(value.get_string()))
                                                              : read(value);
}

Expr Input::read(const json::value& value) {
  if (value.is_string()) {
    if (value.get_string() == "NaN") fail(Fault::undefined, "An argument is NaN. Mend the cell that it comes from.");
    return read_text(value.get_string());
  }
  require_unrounded(value);
  if (value.is_double() && is_rounded(value.get_double())) {
    return Expr::decimal(value.get_double(), Rational(std::abs(value.get_double())) / 4'000'000'000'000'000, 15);
  }
  if (value.is_number() || value.is_bool()) return read_text(to_json(value));
  if (value.is_array()) {
    Exprs items;
    for (const json::value& item : value.get_array()) items.push_back(read(item));
    evaluator_.habits.has_matrices |= std::ranges::any_of(items, &Expr::is_list);
    return Expr::raw(Kind::call, items, "list");
  }
  const std::string_view type = value.is_object() ? string_at(value.get_object(), "$type") : "";
  if (type == "printed") {
    fail(Fault::bad_input,
         "An argument is not a formula, but an engine's text: {}. Convert it in that engine, as with ZZ(...).",
         excerpt(string_at(value.get_object(), "text")));
  }
  if (type == "file") return files_.mention(value.get_object(), true);
  if (type == "expr") return read_result(value.get_object());
  if (type == "graph") return graph_expr(read_graph_json(value.get_object()));
  fail(Fault::bad_input,
       "A value is an expression as a string, a number, a cell's result, or an array of them; not {}.",
       excerpt(to_json(value), 40));
}

}  // namespace reckon
