#include "worker/help.h"

#include "base/text.h"
#include "math/language/help_search.h"
#include "math/syntax/unit_names.h"
#include "math/term/functions.h"
#include "worker/catalog.h"

namespace reckon {
namespace {

std::string function_names() {
  std::vector<std::string> names;
  for (const Function& function : all_functions()) names.emplace_back(function.name);
  return join(names, " ");
}

std::string unit_names() {
  std::vector<std::string> names;
  for (const UnitRow& row : unit_rows()) {
    if (row.has("origin")) continue;
    const std::string_view word = row.words.substr(0, row.words.find(' '));
    const bool has_two = !word.empty() && word != row.name();
    names.push_back(fmt::format("{}{}{}{}", row.name(), has_two ? "=" : "", has_two ? word : "",
                                row.has("metric") || row.has("binary") ? "*" : ""));
  }
  return "Units and constants, where * takes prefixes: " + join(names, " ");
}

std::string overview() {
  std::string text;
  std::string_view area;
  for (const Op& op : catalog().ops()) {
    text += op.area == area ? " " : fmt::format("{}{}: ", text.empty() ? "" : "\n", op.area);
    text += usage(op);
    area = op.area;
  }
  return text + fmt::format(
                    "\nFunctions: {}\nConstants: pi e i inf euler_gamma catalan_constant\nA program is definitions and "
                    "then a result, with Python's comprehensions and indexing: f(n) = n^2 + 1; [f(k) for k in range(9) "
                    "if is_prime(f(k))][-1]\n[ ] marks optional "
                    "parameters, which may be named: dir=\"+\". Give a query for details and examples.",
                    function_names());
}

std::string entry(const Op& op) {
  std::string text = fmt::format("{}: {}", usage(op), op.doc);
  for (const Example& example : op.examples) text += fmt::format("\n  {}  gives  {}", example.input, example.result);
  return text;
}

std::string no_match(const std::vector<std::string>& unknown_words) {
  return fmt::format(
      "No op matches{}. sage_exec may do it. Other words may find an op, and an empty query lists them all.",
      unknown_words.empty() ? "" : fmt::format(" '{}'", excerpt(join(unknown_words, " "))));
}

std::string section(const Op& op) {
  std::string text = fmt::format("### `{}`\n\n{}\n\n", usage(op), op.doc);
  for (const Example& example : op.examples) text += fmt::format("- `{}` gives `{}`\n", example.input, example.result);
  return text;
}

}  // namespace

std::string help(std::string_view query) {
  if (trim(query).empty()) return overview();
  if (query.size() > 1000) fail(Fault::too_large, "A query is at most 1,000 characters.");
  std::vector<std::string> entries;
  for (const Op& op : catalog().ops()) {
    if (lower_case(op.area) == lower_case(trim(query))) entries.push_back(entry(op));
  }
  if (lower_case(trim(query)) == "units") entries.push_back(unit_names());
  const Findings findings = search_by_meaning(query, catalog());
  const bool is_area = !entries.empty();
  for (const Found& found : findings.best) {
    if (!is_area || found.op == nullptr) entries.push_back(found.op != nullptr ? entry(*found.op) : found.text);
  }
  if (entries.empty()) return no_match(findings.unknown_words);
  if (findings.is_partial && !is_area)
    entries.insert(entries.begin(), "No op matches all the words, though sage_exec may do it. These are near:");
  return join(entries, "\n");
}

std::string reference(std::string_view name) {
  if (!name.empty()) {
    const Op* op = catalog().find(name);
    if (op == nullptr) fail(Fault::not_found, "There is no op '{}'.", excerpt(name));
    return section(*op);
  }
  std::string text =
      "# Op reference\n\nGenerated from the ops' declarations by `scripts/reference`. `[ ]` marks optional "
      "parameters.\n";
  std::string_view area;
  for (const Op& op : catalog().ops()) {
    if (std::exchange(area, op.area) != op.area) text += fmt::format("\n## {}\n", area);
    text += "\n" + section(op);
  }
  return text +
         fmt::format("\n## Functions\n\nTheir arguments follow mpmath's conventions.\n\n`{}`\n", function_names());
}

}  // namespace reckon
