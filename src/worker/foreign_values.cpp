#include "worker/foreign_values.h"

#include "base/text.h"
#include "math/term/functions.h"
#include "math/term/print.h"
#include "worker/catalog.h"
#include "worker/compute.h"

namespace reckon {
namespace {

json::array tree_of(const Expr& e) {
  constexpr std::array<const char*, 8> kHeads = {"number", "decimal", "constant", "symbol", "text", "^", "*", "+"};
  json::array tree;
  tree.emplace_back(e.is(Kind::call) ? e.name() : kHeads.at(static_cast<size_t>(e.kind())));
  if (e.size() == 0 && !e.is(Kind::call))
    tree.emplace_back(e.is_number() || e.is(Kind::decimal) ? to_text(e) : e.name());
  for (const Expr& part : e.args()) tree.emplace_back(tree_of(part));
  return tree;
}

json::value with_trees(const json::value& value) {
  if (value.is_array()) {
    json::array items;
    for (const json::value& item : value.get_array()) items.push_back(with_trees(item));
    return items;
  }
  if (value.is_double()) Input::require_unrounded(value);
  if (!value.is_object()) return value;
  if (is_word_of(string_at(value.get_object(), "$type"), "printed file")) return value.at("text");
  if (string_at(value.get_object(), "$type") != "expr") return exported(value.get_object());
  Evaluator evaluator(catalog());
  const Expr raw = Input(evaluator, {}, {{"value", value}}).read(value);
  return json::object{{"$tree", tree_of(canonical(evaluator.evaluate(raw, {}).value))}};
}

// An engine prints all the digits that it carries, however few its inputs had. One more is given up to its arithmetic.
json::object with_known_digits(json::object value) {
  if (!value.contains("rounded") || !value.contains("input_digits")) return value;
  Vocabulary vocabulary = vocabulary_of(catalog());
  vocabulary.rounded_to = std::lround(number_at(value, "rounded", 0));
  const long digits = std::max(std::lround(number_at(value, "input_digits", 0)) - 1, 1L);
  if (digits + 1 >= vocabulary.rounded_to) return value;
  value["result"] = to_text(rewrite_up(parse(string_at(value, "result"), vocabulary).tree, [digits](const Expr& e) {
    return e.is(Kind::decimal) ? Expr::decimal(e.value(), e.radius(), digits) : e;
  }));
  value["rounded"] = digits;
  return value;
}

}  // namespace

json::object exported(const json::object& vars) {
  json::object converted;
  for (const auto& var : vars) converted[var.key()] = with_trees(var.value());
  return converted;
}

json::object imported(const json::object& given) {
  const json::object value = with_known_digits(given);
  const Expr tree = parse(string_at(value, "result"), vocabulary_of(catalog())).tree;
  const bool foreign = any_part(tree, [](const Expr& part) {
    return part.is(Kind::text) ||
           (part.is(Kind::call) && find_function(part.name()) == nullptr && catalog().find(part.name()) != nullptr);
  });
  if (foreign) fail(Fault::unable, "It is not a formula.");
  // The engines' symbols are complex. Ours are real, which serves unless it changes the formula.
  const json::object as_real = compute_value(nullptr, {{"expr", value}}, {}).fields;
  Evaluator assumed(catalog());
  const Input declaring(assumed, {{"assume", string_at(value, "assume")}}, {});
  std::vector<std::string> declarations;
  for (const Expr& symbol : symbols_of(tree)) {
    if (!is_constant_name(symbol.name()) && !is_word_of(symbol.name(), "E I") && !assumed.is_declared(symbol.name()))
      declarations.push_back(symbol.name() + " complex");
  }
  const json::object as_complex =
      compute_value(nullptr, {{"expr", value}}, {{"assume", join(declarations, ", ")}}).fields;
  json::object fields{{"$type", "expr"}};
  for (const auto& field : as_real.at("result") == as_complex.at("result") ? as_real : as_complex)
    fields[field.key()] = field.value();
  fields.erase("counterexample");
  fields["engine"] = string_at(value, "engine");
  fields["check"] =
      json::object{{"status", "unchecked"}, {"method", fmt::format("{} computed it", string_at(value, "engine"))}};
  fields["notes"] = json::array();
  return fields;
}

}  // namespace reckon
