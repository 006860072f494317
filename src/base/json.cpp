#include "base/json.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "base/failure.h"
#include "base/json_text.h"
#include "base/text.h"

namespace reckon {
namespace {

// Builds a value as Boost's own handler does, but converts doubles from their text.
struct Builder {
  using Error = json::error_code;
  using Text = json::string_view;
  static constexpr size_t max_object_size = json::object::max_size();
  static constexpr size_t max_array_size = json::array::max_size();
  static constexpr size_t max_key_size = json::string::max_size();
  static constexpr size_t max_string_size = json::string::max_size();

  json::value_stack stack;
  std::string number;

  bool on_document_begin(Error&) { return stack.reset(), true; }
  static bool on_document_end(Error&) { return true; }
  static bool on_object_begin(Error&) { return true; }
  static bool on_array_begin(Error&) { return true; }
  static bool on_comment_part(Text, Error&) { return true; }
  static bool on_comment(Text, Error&) { return true; }
  bool on_object_end(size_t size, Error&) { return stack.push_object(size), true; }
  bool on_array_end(size_t size, Error&) { return stack.push_array(size), true; }
  bool on_key_part(Text text, size_t, Error&) { return stack.push_chars(text), true; }
  bool on_key(Text text, size_t, Error&) { return stack.push_key(text), true; }
  bool on_string_part(Text text, size_t, Error&) { return stack.push_chars(text), true; }
  bool on_string(Text text, size_t, Error&) { return stack.push_string(text), true; }
  bool on_number_part(Text text, Error&) { return number.append(text), true; }
  bool on_int64(int64_t value, Text, Error&) { return number.clear(), stack.push_int64(value), true; }
  bool on_uint64(uint64_t value, Text, Error&) { return number.clear(), stack.push_uint64(value), true; }
  bool on_bool(bool value, Error&) { return stack.push_bool(value), true; }
  bool on_null(Error&) { return stack.push_null(), true; }
  bool on_double(double, Text text, Error&) {
    stack.push_double(std::strtod(number.append(text).c_str(), nullptr));
    number.clear();
    return true;
  }
};

// Builds only the outermost object's own numbers and strings.
struct Skimmer : Builder {
  bool on_object_begin(Error&) { return ++depth, true; }
  bool on_array_begin(Error&) { return ++depth, true; }
  bool on_object_end(size_t, Error&) { return --depth, true; }
  bool on_array_end(size_t, Error&) { return --depth, true; }
  bool on_key_part(Text text, size_t, Error&) { return key.append(text), true; }
  bool on_key(Text text, size_t, Error&) {
    return at_key = depth == 1 && key.append(text) == wanted, key.clear(), true;
  }
  bool on_string_part(Text text, size_t, Error&) { return part.append(is_wanted() ? text : Text()), true; }
  bool on_string(Text text, size_t, Error&) { return take(is_wanted() ? json::value(part.append(text)) : nullptr); }
  static bool on_number_part(Text, Error&) { return true; }
  bool on_int64(int64_t value, Text, Error&) { return take(value); }
  bool on_uint64(uint64_t value, Text, Error&) { return take(value); }
  bool on_double(double value, Text, Error&) { return take(value); }
  static bool on_bool(bool, Error&) { return true; }
  static bool on_null(Error&) { return true; }

  bool is_wanted() const { return at_key && depth == 1; }
  bool take(json::value value) {  // False ends the parse.
    if (is_wanted()) found = std::move(value);
    return !is_wanted();
  }

  std::string_view wanted;
  json::value found;
  std::string key;
  std::string part;
  size_t depth = 0;
  bool at_key = false;
};

// Takes about the length of its text from `left`, and stops once that is used up.
bool uses_up(const json::value& value, std::ptrdiff_t& left);

bool uses_up(const json::object& object, std::ptrdiff_t& left) {
  return std::ranges::any_of(object, [&left](const auto& member) {
    left -= std::ssize(member.key());
    return uses_up(member.value(), left);
  });
}

bool uses_up(const json::value& value, std::ptrdiff_t& left) {
  left -= 2 + (value.is_string() ? std::ssize(value.get_string()) : 0);
  if (left < 0 || !value.is_structured()) return left < 0;
  if (value.is_object()) return uses_up(value.get_object(), left);
  return std::ranges::any_of(value.get_array(), [&left](const json::value& item) { return uses_up(item, left); });
}

void write(std::string_view text, std::string& out) {
  out += '"';
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const char c = text[at];
    if (c == '"' || c == '\\') {
      out += '\\';
      out += text[at++];
    } else if (c >= ' ' && c < 0x7F) {
      out += text[at++];
    } else if (const auto code = next_character(text, at); !code) {
      out += "\xEF\xBF\xBD";
    } else if (*code < ' ') {
      out += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<unsigned>(*code));
    } else {
      out += text.substr(start, at - start);
    }
  }
  out += '"';
}

void write(const json::value& value, std::string& out, bool exact);

void write(const json::object& object, std::string& out, bool exact) {
  out += '{';
  for (const auto& member : object) {
    if (&member != object.begin()) out += ',';
    write(std::string_view(member.key()), out);
    out += ':';
    write(member.value(), out, exact);
  }
  out += '}';
}

void write(const json::value& value, std::string& out, bool exact) {
  switch (value.kind()) {
    case json::kind::null:
      out += "null";
      break;
    case json::kind::bool_:
      out += value.get_bool() ? "true" : "false";
      break;
    case json::kind::int64:
      out += std::to_string(value.get_int64());
      break;
    case json::kind::uint64:
      out += std::to_string(value.get_uint64());
      break;
    case json::kind::string:
      write(std::string_view(value.get_string()), out);
      break;
    case json::kind::object:
      write(value.get_object(), out, exact);
      break;
    case json::kind::double_: {
      const double number = value.get_double();
      const size_t start = out.size();
      out += std::isfinite(number) ? fmt::format("{}", number)
             : std::isnan(number)  ? "\"NaN\""
             : number > 0          ? "\"Infinity\""
                                   : "\"-Infinity\"";
      if (exact && out.find_first_of(".e\"", start) == std::string::npos) out += ".0";
      break;
    }
    case json::kind::array:
      out += '[';
      for (const json::value& item : value.get_array()) {
        if (&item != value.get_array().begin()) out += ',';
        write(item, out, exact);
      }
      out += ']';
      break;
  }
}

}  // namespace

json::value parse_json(std::string_view text, size_t max_depth) {
  json::parse_options options;
  options.max_depth = max_depth;
  json::basic_parser<Builder> parser(options);
  json::error_code error;
  const size_t used = parser.write_some(false, text.data(), text.size(), error);
  if (error == json::error::too_deep) fail(Fault::bad_input, "JSON is nested more than {} deep.", max_depth);
  if (error || used < text.size()) fail(Fault::bad_input, "Malformed JSON or invalid UTF-8 at byte {}.", used);
  return parser.handler().stack.release();
}

std::string to_json(const json::value& value) {
  std::string out;
  write(value, out, false);
  return out;
}

std::string to_exact_json(const json::value& value) {
  std::string out;
  write(value, out, true);
  return out;
}

json::value scalar_at(std::string_view text, std::string_view key) {
  json::parse_options options;
  options.max_depth = kMaxJsonDepth;
  json::basic_parser<Skimmer> parser(options);
  parser.handler().wanted = key;
  json::error_code ignored;
  parser.write_some(false, text.data(), text.size(), ignored);
  return std::move(parser.handler().found);
}

bool is_bulky(const json::value& value) {
  std::ptrdiff_t left = kBulkyBytes;
  return uses_up(value, left);
}

bool is_bulky(const json::object& object) {
  std::ptrdiff_t left = kBulkyBytes;
  return uses_up(object, left);
}

std::string to_json(const json::object& object) {
  std::string out;
  write(object, out, false);
  return out;
}

json::value json_number(double number) {
  if (!std::isfinite(number)) return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
  if (std::trunc(number) == number && std::abs(number) < 9007199254740992.0) return static_cast<std::int64_t>(number);
  return number;
}

std::vector<std::string> strings_of(const json::array& array) {
  std::vector<std::string> strings;
  for (const json::value& item : array) {
    if (item.is_string()) strings.emplace_back(item.get_string());
  }
  return strings;
}

std::string_view string_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_string() ? std::string_view(value->get_string()) : std::string_view();
}

const json::object& object_at(const json::object& object, std::string_view key) {
  static const json::object empty;
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_object() ? value->get_object() : empty;
}

const json::array& array_at(const json::object& object, std::string_view key) {
  static const json::array empty;
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_array() ? value->get_array() : empty;
}

bool flag_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_bool() && value->get_bool();
}

double number_at(const json::object& object, std::string_view key, double otherwise) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_number() ? value->to_number<double>() : otherwise;
}

}  // namespace reckon
