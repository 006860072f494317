#include "server/cells/content.h"

#include <unordered_set>

#include "base/json_text.h"

namespace reckon::cells {
namespace {

constexpr size_t kMaxValueDepth = 100;  // Leaves room for the snapshot and the message around a value.

bool nested_within(const json::value& value, size_t depth) {
  if (!value.is_structured()) return true;
  const auto fits = [depth](const json::value& part) { return nested_within(part, depth - 1); };
  if (depth == 0 || value.is_array()) return depth > 0 && std::ranges::all_of(value.get_array(), fits);
  return std::ranges::all_of(value.get_object(), [&fits](const auto& member) { return fits(member.value()); });
}

// Calls `visit` on each {"$cell": name} inside, but not at, `holder`.
template <typename Json, typename Visit>
void each_reference(Json& holder, const Visit& visit) {
  const auto look = [&visit](Json& value) {
    const json::value* name = value.is_object() ? value.get_object().if_contains("$cell") : nullptr;
    if (name == nullptr || !name->is_string()) return each_reference(value, visit);
    visit(std::string(name->get_string()), value);
  };
  if (holder.is_array()) std::ranges::for_each(holder.get_array(), look);
  if (!holder.is_object()) return;
  for (auto& member : holder.get_object()) look(member.value());
}

std::vector<std::string> references_in(const json::value& arguments) {
  std::vector<std::string> names;
  each_reference(arguments, [&names](const std::string& name, const json::value&) { names.push_back(name); });
  return names;
}

std::string text_of(const json::value& value) {
  std::string text = to_exact_json(value);
  text.shrink_to_fit();
  return text;
}

}  // namespace

Task<bool> never_current(Budget /*budget*/) { co_return false; }

Content content_of(std::string op, const json::value& body) {
  if (!nested_within(body, kMaxValueDepth)) fail(Fault::too_large, "A value is nested at most 100 deep.");
  Content content{std::move(op), std::make_shared<Packed>(Packed{text_of(body)})};
  if (!content.op.empty()) content.references = references_in(body);
  return content;
}

Content stored_content(std::string op, std::string body) {
  Content content{std::move(op), std::make_shared<Packed>(Packed{std::move(body)})};
  if (!content.op.empty()) content.references = references_in(parse_json(content.body->data));
  return content;
}

std::vector<std::string> Content::inputs() const {
  std::unordered_set<std::string_view> known;
  std::vector<std::string> names;
  std::ranges::copy_if(references, std::back_inserter(names),
                       [&known](const std::string& name) { return known.insert(name).second; });
  return names;
}

Packed pack(Value value) {
  return {text_of(value.data), value.hidden.empty() ? "" : text_of(std::move(value.hidden)), std::move(value.png),
          std::move(value.notes)};
}

json::object arguments_of(const Content& content, const std::function<const Packed&(const std::string&)>& value_of) {
  json::value arguments = parse_json(content.body->data);
  each_reference(arguments, [&value_of](const std::string& name, json::value& place) {
    const Packed& input = value_of(name);
    place = input.data.starts_with('{') || input.hidden.empty() ? parse_json(input.data) : json::object();
    if (input.hidden.empty()) return;
    json::value hidden = parse_json(input.hidden);
    for (auto& member : hidden.get_object()) place.get_object()[member.key()] = std::move(member.value());
  });
  return std::move(arguments.as_object());
}

}  // namespace reckon::cells
