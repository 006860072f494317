#include <toml++/toml.h>

#include "base/failure.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/editing/settings_file.h"

namespace reckon::editing {
namespace {

toml::table parsed(const std::string& text) {
  try {
    return toml::parse(without_byte_order_mark(text));
  } catch (const toml::parse_error& error) {
    fail(Fault::bad_input, "It is not valid TOML at line {}.", error.source().begin.line);
  }
}

size_t start_of_line(const std::string& text, size_t line) {
  size_t at = text.size() - without_byte_order_mark(text).size();
  for (; line > 1 && at < text.size(); --line) at = std::min(text.find('\n', at), text.size() - 1) + 1;
  return at;
}

// Columns count characters.
size_t offset_of(const std::string& text, const toml::source_position& place) {
  size_t at = start_of_line(text, place.line);
  for (size_t column = 1; column < place.column && at < text.size(); ++column) next_character(text, at);
  return at;
}

// The ranges of lines that hold the node and all that is in it.
void gather_lines(const toml::node& node, std::map<size_t, size_t, std::greater<>>& lines) {
  size_t& last = lines[node.source().begin.line];
  last = std::max<size_t>(
      last, node.is_table() && !node.as_table()->is_inline() ? node.source().begin.line : node.source().end.line);
  if (!node.is_table()) return;
  for (const auto& member : *node.as_table()) gather_lines(member.second, lines);
}

std::string without_lines_of(std::string text, const toml::node& node) {
  std::map<size_t, size_t, std::greater<>> lines;
  gather_lines(node, lines);
  for (const auto& [first, last] : lines)
    text.erase(start_of_line(text, first), start_of_line(text, last + 1) - start_of_line(text, first));
  return text;
}

// What the file says, apart from the part that the edit is about.
toml::table the_rest(toml::table document, const Entry& entry) {
  toml::table* section = document[entry.section].as_table();
  if (section == nullptr) return document;
  toml::table* own = (*section)[entry.name].as_table();
  if (own != nullptr && entry.command) own->erase("command");
  if (!entry.command || (own != nullptr && own->empty())) section->erase(entry.name);
  if (section->empty()) document.erase(entry.section);
  return document;
}

std::string edited(std::string text, const toml::table& document, const Entry& entry) {
  const toml::node* own = document[entry.section][entry.name].node();
  if (!entry.command) return own == nullptr ? text : without_lines_of(text, *own);
  const std::string end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const std::string line = "command = " + to_json(json::value(*entry.command)) + end;
  if (!text.empty() && !text.ends_with('\n')) text += end;
  if (own == nullptr) return fmt::format("{}[{}.{}]{}{}", text, entry.section, entry.name, end, line);
  if (const toml::node* old = document[entry.section][entry.name]["command"].node()) {
    const size_t begin = offset_of(text, old->source().begin);
    return text.replace(begin, offset_of(text, old->source().end) - begin, to_json(json::value(*entry.command)));
  }
  return text.insert(start_of_line(text, own->source().begin.line + 1), line);
}

}  // namespace

std::string edit_toml(const std::string& text, const Entry& entry) {
  const toml::table before = parsed(text);
  if (entry.command && before[entry.section][entry.name]["url"]) refuse_remote(entry);
  if (entry.command && before[entry.section][entry.name]["command"].value<std::string>() == entry.command) return text;
  std::string changed = edited(text, before, entry);
  try {
    const toml::table after = parsed(changed);
    const auto own = after[entry.section][entry.name];
    const bool done = entry.command ? own["command"].value<std::string>() == entry.command : !own;
    if (done && the_rest(before, entry) == the_rest(after, entry)) return changed;
  } catch (const Failure&) {
    changed.clear();
  }
  fail(Fault::bad_input, "Its [{}] is written in a form that cannot be changed safely.", entry.section);
}

}  // namespace reckon::editing
