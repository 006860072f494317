#include "wire/codec.h"

namespace reckon::wire {

void Writer::member(std::string_view key, json::value& value) { object[key] = std::move(value); }

void Writer::member(std::string_view key, json::object& value) {
  if (!value.empty()) object[key] = std::move(value);
}

void Writer::member(std::string_view key, json::string& value) {
  if (!value.empty()) object[key] = std::move(value);
}

void Writer::member(std::string_view key, const std::string& value) {
  if (!value.empty()) object[key] = value;
}

void Writer::member(std::string_view key, const std::optional<double>& value) {
  if (value) object[key] = *value;
}

void Writer::member(std::string_view key, const std::vector<std::string>& value) {
  if (!value.empty()) object[key] = json::array(value.begin(), value.end());
}

void Writer::member(std::string_view key, const NamedLists& value) {
  json::object lists;
  for (const auto& [name, list] : value) lists[name] = json::array(list.begin(), list.end());
  member(key, lists);
}

void Writer::all_others(json::object& others) {
  for (auto& other : others) object[other.key()] = std::move(other.value());
}

json::value Reader::take(std::string_view key) {
  auto* const found = object.find(key);
  if (found == object.end()) return nullptr;
  json::value value = std::move(found->value());
  object.stable_erase(found);
  return value;
}

void Reader::member(std::string_view key, json::value& value) { value = take(key); }

void Reader::member(std::string_view key, json::object& value) {
  if (json::value given = take(key); given.is_object()) value = std::move(given.get_object());
}

void Reader::member(std::string_view key, json::string& value) {
  if (json::value given = take(key); given.is_string()) value = std::move(given.get_string());
}

void Reader::member(std::string_view key, std::string& value) {
  if (const json::value given = take(key); given.is_string()) value = std::string_view(given.get_string());
}

void Reader::member(std::string_view key, std::optional<double>& value) {
  if (const json::value given = take(key); given.is_number()) value = given.to_number<double>();
}

void Reader::member(std::string_view key, std::vector<std::string>& value) {
  if (const json::value given = take(key); given.is_array()) value = strings_of(given.get_array());
}

void Reader::member(std::string_view key, NamedLists& value) {
  json::object lists;
  member(key, lists);
  for (const auto& list : lists) value[list.key()] = strings_of(array_at(lists, list.key()));
}

void Reader::all_others(json::object& others) { others = std::move(object); }

}  // namespace reckon::wire
