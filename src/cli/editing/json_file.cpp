#include <boost/json/parse.hpp>
#include <vector>

#include "base/failure.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/editing/settings_file.h"

namespace reckon::editing {
namespace {

constexpr size_t kNone = std::string::npos;

// JavaScript writes half of a surrogate pair where it has cut a string, and Boost refuses that.
std::string without_surrogates(std::string text) {
  for (size_t at = 0; (at = text.find('\\', at)) != kNone; at += 2) {
    if (text.compare(at, 3, "\\ud") == 0 || text.compare(at, 3, "\\uD") == 0) text[at + 2] = '1';
  }
  return text;
}

struct Member {
  std::string key;
  size_t start;
  size_t value;
  size_t end;
  size_t comma;  // kNone if none follows.
};

// Finds the places of things in a text that Boost has accepted.
class Scanner {
 public:
  explicit Scanner(const std::string& text) : text_(text) {}

  size_t past_blanks(size_t at) const {
    for (;;) {
      at = std::min(text_.find_first_not_of(" \t\r\n", at), text_.size());
      if (text_[at] != '/') return at;
      const std::string_view end = text_[at + 1] == '/' ? "\n" : "*/";
      at = std::min(text_.find(end, at + 2), text_.size() - end.size()) + end.size();
    }
  }

  size_t past_value(size_t at) const {
    if (text_[at] == '"') {
      for (++at; text_.at(at) != '"'; ++at) at += text_[at] == '\\' ? 1 : 0;
      return at + 1;
    }
    if (text_[at] != '{' && text_[at] != '[') return text_.find_first_of(",]}/ \t\r\n", at);
    for (at = past_blanks(at + 1); text_.at(at) != '}' && text_[at] != ']';) {
      at = past_blanks(text_[at] == ',' || text_[at] == ':' ? at + 1 : past_value(at));
    }
    return at + 1;
  }

  std::vector<Member> members(size_t object) const {
    if (text_[object] != '{') fail(Fault::bad_input, "Where an object should be, there is something else.");
    std::vector<Member> all;
    for (size_t at = past_blanks(object + 1); text_.at(at) != '}';) {
      const size_t key_end = past_value(at);
      const size_t value = past_blanks(past_blanks(key_end) + 1);
      const size_t next = past_blanks(past_value(value));
      all.push_back({std::string(parse_json(without_surrogates(text_.substr(at, key_end - at))).as_string()), at, value,
                     past_value(value), text_[next] == ',' ? next : kNone});
      at = text_[next] == ',' ? past_blanks(next + 1) : next;
    }
    return all;
  }

 private:
  const std::string& text_;
};

std::string indent_at(const std::string& text, size_t at) {
  const size_t start = text.rfind('\n', at) + 1;
  return text.substr(start, text.find_first_not_of(" \t", start) - start);
}

// As the first member, so that no comment is parted from its line.
std::string with_member(std::string text, size_t object, const std::vector<Member>& members,
                        const std::string& member) {
  const std::string line = text.find("\r\n") == kNone ? "\n" : "\r\n";
  const std::string outer = indent_at(text, object);
  const std::string inner =
      members.empty() || indent_at(text, members[0].start) == outer ? outer + "  " : indent_at(text, members[0].start);
  return text.insert(object + 1, line + inner + member +
                                     (!members.empty()          ? ","
                                      : text[object + 1] == '}' ? line + outer
                                                                : ""));
}

std::string without_member(std::string text, const std::vector<Member>& members, size_t index) {
  const Member& member = members[index];
  if (member.comma != kNone) text.erase(member.comma, 1);
  size_t start = text.find_last_not_of(" \t", member.start - 1) + 1;
  const size_t after = text.find_first_not_of(" \t", member.end);
  // Its line goes too, unless what follows would then join a comment on the line before.
  const bool alone = text[start - 1] == '\n' && (text[after] == '\r' || text[after] == '\n' ||
                                                 text[text.find_last_not_of("\r\n", start - 1)] == '{');
  start = alone ? start - (text[start - 2] == '\r' ? 2 : 1) : member.start;
  text.erase(start, member.end - start);
  if (member.comma == kNone && index > 0) text.erase(members[index - 1].comma, 1);
  return text;
}

void require_json(const std::string& text) {
  json::parse_options options;
  options.allow_comments = options.allow_trailing_commas = true;
  options.max_depth = kMaxJsonDepth;
  json::error_code error;
  json::parse(without_surrogates(std::string(without_byte_order_mark(text))) + "\n", error, {}, options);
  if (error) fail(Fault::bad_input, "It is not valid JSON ({}).", error.message());
}

std::string edited(const std::string& text, const Entry& entry) {
  const Scanner scanner(text);
  const std::vector<std::string> path = {entry.section, entry.name, "command"};
  size_t object = scanner.past_blanks(text.size() - without_byte_order_mark(text).size());
  for (size_t depth = 0;; ++depth) {
    const std::vector<Member> members = scanner.members(object);
    if (std::ranges::count(members, path[depth], &Member::key) > 1)
      fail(Fault::bad_input, "It has \"{}\" twice.", path[depth]);
    const auto found = std::ranges::find(members, path[depth], &Member::key);
    if (!entry.command && (found == members.end() || depth == 1)) {
      return found == members.end() ? text : without_member(text, members, found - members.begin());
    }
    const auto is_address = [](const Member& member) { return is_word_of(member.key, "url httpUrl"); };
    if (depth == 2 && std::ranges::any_of(members, is_address)) refuse_remote(entry);
    const std::string command = to_json(json::value(entry.command.value_or("")));
    if (found == members.end()) {
      const std::string grown =
          with_member(text, object, members, fmt::format("\"{}\": {}", path[depth], depth == 2 ? command : "{}"));
      return depth == 2 ? grown : edited(grown, entry);
    }
    if (depth == 2) return std::string(text).replace(found->value, found->end - found->value, command);
    object = found->value;
  }
}

}  // namespace

std::string edit_json(const std::string& text, const Entry& entry) {
  const size_t start = text.size() - without_byte_order_mark(text).size();
  const bool blank = Scanner(text).past_blanks(start) == text.size();
  if (blank && !entry.command) return text;
  const std::string whole = !blank ? text : text + (text.size() == start || text.ends_with('\n') ? "{}\n" : "\n{}\n");
  require_json(whole);
  std::string changed = edited(whole, entry);
  require_json(changed);
  return changed;
}

}  // namespace reckon::editing
