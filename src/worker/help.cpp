#include "worker/help.h"

#include <cmath>

#include "base/text.h"
#include "math/language/evaluator.h"
#include "math/syntax/dialects.h"
#include "math/term/functions.h"
#include "worker/catalog.h"

namespace reckon {
namespace {

constexpr size_t kMostMatches = 6;

// Lower-case words cut to five letters, which is stemming enough to match "integral" with "integrate".
std::set<std::string> stems_of(std::string_view text) {
  std::string spaced = lower_case(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, ' ');
  std::set<std::string> stems;
  for (std::string word : split(spaced, ' ')) {
    if (is_word_of(word, "a an the of to in for and or is how do i find compute get with by as at on it that from"))
      continue;
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    stems.insert(word.substr(0, 5));
  }
  return stems;
}

std::string function_names() {
  std::vector<std::string> names;
  for (const Function& function : all_functions()) names.emplace_back(function.name);
  return join(names, " ");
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
                    "\nFunctions: {}\nConstants: pi e i inf euler_gamma catalan_constant\n[ ] marks optional "
                    "parameters, which may be named: dir=\"+\". Give a query for details and examples.",
                    function_names());
}

std::string entry(const Op& op) {
  std::string text = fmt::format("{}: {}", usage(op), op.doc);
  for (const Example& example : op.examples) text += fmt::format("\n  {}  gives  {}", example.input, example.result);
  return text;
}

std::vector<const Op*> matches(std::string_view query) {
  const std::vector<Op>& ops = catalog().ops();
  std::vector<std::array<std::set<std::string>, 3>> fields;
  fields.reserve(ops.size());
  for (const Op& op : ops)
    fields.push_back({stems_of(op.name), stems_of(op.keywords), stems_of(fmt::format("{} {}", op.doc, op.area))});
  std::vector<double> scores(ops.size());
  for (const std::string& stem : stems_of(query)) {
    std::vector<double> own(ops.size());
    for (size_t i = 0; i < ops.size(); ++i) {
      const auto& [name, keywords, doc] = fields[i];
      own[i] = name.contains(stem)       ? 2 + 1.0 / static_cast<double>(name.size())
               : keywords.contains(stem) ? 2.2
               : doc.contains(stem)      ? 1
                                         : 0;
    }
    const auto common = static_cast<double>(std::ranges::count_if(own, [](double score) { return score > 0; }));
    for (size_t i = 0; i < ops.size(); ++i)
      scores[i] += own[i] * std::log(1 + 100 / (1 + common));  // Rare words say more.
  }
  std::multimap<double, const Op*, std::greater<>> ranked;
  for (size_t i = 0; i < ops.size(); ++i)
    ranked.emplace(scores[i] + (ops[i].name == own_name(trim(query), true) ? 100 : 0), &ops[i]);
  std::vector<const Op*> best;
  for (const auto& [score, op] : ranked) {
    if (score > 0.45 * ranked.begin()->first && best.size() < kMostMatches) best.push_back(op);
  }
  return best;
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
  if (!entries.empty()) return join(entries, "\n");
  const std::string own = own_name(trim(query), true);
  if (const Function* function = catalog().find(own) == nullptr ? find_function(own) : nullptr) {
    return fmt::format("{} is a function of {} argument(s), in mpmath's order. Use it in any expression.", own,
                       function->least);
  }
  for (const Op* op : matches(query)) entries.push_back(entry(*op));
  return entries.empty() ? "No op matches. These are all of them:\n" + overview() : join(entries, "\n");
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
