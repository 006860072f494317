// Between the structs of messages.h and JSON objects. Both ways take their argument apart, and copy no JSON.
// An empty member is left out. One that is absent, or of another type, is read as empty.
#pragma once

#include "wire/messages.h"

namespace reckon::wire {

struct Writer {
  void member(std::string_view key, json::value& value);
  void member(std::string_view key, json::object& value);
  void member(std::string_view key, json::string& value);
  void member(std::string_view key, const std::string& value);
  void member(std::string_view key, const std::optional<double>& value);
  void member(std::string_view key, const std::vector<std::string>& value);
  void member(std::string_view key, const NamedLists& value);
  void all_others(json::object& others);

  json::object object;
};

struct Reader {
  void member(std::string_view key, json::value& value);
  void member(std::string_view key, json::object& value);
  void member(std::string_view key, json::string& value);
  void member(std::string_view key, std::string& value);
  void member(std::string_view key, std::optional<double>& value);
  void member(std::string_view key, std::vector<std::string>& value);
  void member(std::string_view key, NamedLists& value);
  void all_others(json::object& others);  // What has not been taken, in the order in which it came.

  json::value take(std::string_view key);  // Null if it is absent.

  json::object object;
};

template <typename Message>
json::object encode(Message message) {
  Writer writer;
  message.members(writer);
  return std::move(writer.object);
}

template <typename Message>
Message decode(json::object object) {
  Reader reader{std::move(object)};
  Message message;
  message.members(reader);
  return message;
}

}  // namespace reckon::wire
