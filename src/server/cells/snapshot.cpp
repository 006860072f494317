#include "server/cells/snapshot.h"

#include "base/text.h"
#include "reckon/presets.h"

namespace reckon::cells {
namespace {

bool has(const json::object& object, std::string_view key, json::kind kind) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->kind() == kind;
}

}  // namespace

Snapshot read_snapshot(const json::object& snapshot) {
  if (number_at(snapshot, "v", 0) != 1 || !has(snapshot, "free", json::kind::object) ||
      !has(snapshot, "defines", json::kind::array) || !presets().contains(string_at(snapshot, "kind"))) {
    fail(Fault::bad_input,
         R"(A snapshot is {{"v": 1, "kind": "generic" or "graph-theory", "free": {{...}}, "defines": [...]}}. )"
         "Send it as session_snapshot gave it.");
  }
  Snapshot read{std::string(string_at(snapshot, "kind")), {}};
  std::unordered_map<std::string, size_t> places;
  const auto put = [&](std::string_view name, std::string_view op, const json::value& body) {
    const auto [place, is_new] = places.emplace(name, read.cells.size());
    if (is_new) read.cells.emplace_back(name, Content());
    read.cells[place->second].second = content_of(std::string(op), body);
  };
  for (const auto& cell : object_at(snapshot, "free")) put(cell.key(), "", cell.value());
  for (const json::value& entry : array_at(snapshot, "defines")) {
    const json::object* define = entry.if_object();
    if (define == nullptr || !has(*define, "cell", json::kind::string) || string_at(*define, "op").empty() ||
        !has(*define, "args", json::kind::object)) {
      fail(Fault::bad_input, "Each of a snapshot's defines is {{cell, op, args}}, and {} is not.",
           excerpt(to_json(entry)));
    }
    put(string_at(*define, "cell"), string_at(*define, "op"), define->at("args"));
  }
  return read;
}

void write_snapshot(const std::string& kind, const Sheet& sheet, const std::function<void(std::string_view)>& write) {
  const auto quoted = [](const std::string& text) { return to_json(json::value(text)); };
  const std::vector<std::string> names = sheet.names();
  write(fmt::format(R"({{"v":1,"kind":{},"free":{{)", quoted(kind)));
  for (const char* comma = ""; const std::string& name : names) {
    if (!sheet.at(name).op.empty()) continue;
    write(fmt::format("{}{}:", std::exchange(comma, ","), quoted(name)));
    write(sheet.at(name).body->data);
  }
  write(R"(},"defines":[)");
  for (const char* comma = ""; const std::string& name : names) {
    const Content& content = sheet.at(name);
    if (content.op.empty()) continue;
    write(fmt::format(R"({}{{"cell":{},"op":{},"args":)", std::exchange(comma, ","), quoted(name), quoted(content.op)));
    write(content.body->data);
    write("}");
  }
  write("]}");
}

}  // namespace reckon::cells
