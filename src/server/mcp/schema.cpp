#include "server/mcp/schema.h"

#include <cmath>

#include "base/text.h"

namespace reckon::mcp {
namespace {

std::string_view type_name(Type type) {
  constexpr std::array<std::string_view, 7> kNames = {"string", "integer", "number", "boolean", "object", "array", ""};
  return kNames.at(static_cast<size_t>(type));
}

bool fits(const json::value& value, Type type) {
  switch (type) {
    case Type::string:
      return value.is_string();
    case Type::integer:
      return value.is_number() && std::trunc(value.to_number<double>()) == value.to_number<double>();
    case Type::number:
      return value.is_number();
    case Type::boolean:
      return value.is_bool();
    case Type::object:
      return value.is_object();
    case Type::string_array:
      return value.is_array() && std::ranges::all_of(value.get_array(), &json::value::is_string);
    case Type::any:
      break;
  }
  return true;
}

void decode(const Parameter& parameter, json::value& value) {
  if (value.is_string() && !fits(value, parameter.type)) {
    try {
      value = parse_json(value.get_string());
    } catch (const Failure&) {
      value = nullptr;
    }
  }
  if (parameter.type == Type::string && (value.is_int64() || value.is_uint64())) value = to_json(value);
  if (!fits(value, parameter.type)) {
    fail(Fault::bad_input, "Send '{}' as a JSON {}. {}", parameter.name, type_name(parameter.type),
         parameter.description);
  }
  if (!parameter.choices.empty() && std::ranges::count(parameter.choices, std::string(value.get_string())) == 0) {
    fail(Fault::bad_input, "'{}' must be one of: {}.", parameter.name, join(parameter.choices, ", "));
  }
}

}  // namespace

json::object describe(const Tool& tool) {
  json::object properties;
  json::array required;
  for (const Parameter& parameter : tool.parameters) {
    json::object property;
    if (parameter.type != Type::any) property["type"] = type_name(parameter.type);
    if (parameter.type == Type::string_array) property["items"] = json::object{{"type", "string"}};
    if (!parameter.choices.empty()) property["enum"] = json::array(parameter.choices.begin(), parameter.choices.end());
    property["description"] = parameter.description;
    properties[parameter.name] = std::move(property);
    if (parameter.required) required.emplace_back(parameter.name);
  }
  json::object schema{{"type", "object"}, {"properties", std::move(properties)}};
  if (!required.empty()) schema["required"] = std::move(required);
  return {{"name", tool.name},
          {"description", tool.description},
          {"inputSchema", std::move(schema)},
          {"annotations", json::object{{"readOnlyHint", tool.effect == Effect::reads},
                                       {"destructiveHint", tool.effect == Effect::overwrites},
                                       {"openWorldHint", false}}}};
}

json::object decode_arguments(const Tool& tool, json::object arguments) {
  for (const auto& argument : arguments) {
    const std::string_view key = argument.key();
    if (std::ranges::count(tool.parameters, key, &Parameter::name) > 0) continue;
    std::vector<std::string> names(tool.parameters.size());
    std::ranges::transform(tool.parameters, names.begin(), &Parameter::name);
    fail(Fault::bad_input, "{} has no argument '{}'.{} It takes: {}.", tool.name, excerpt(key),
         did_you_mean(key, names), names.empty() ? "nothing" : join(names, ", "));
  }
  for (const Parameter& parameter : tool.parameters) {
    json::value* value = arguments.if_contains(parameter.name);
    if (value != nullptr && (!value->is_null() || parameter.type == Type::any)) {
      decode(parameter, *value);
    } else if (parameter.required) {
      fail(Fault::bad_input, "{} needs '{}'. {}", tool.name, parameter.name, parameter.description);
    } else {
      arguments.erase(parameter.name);
    }
  }
  return arguments;
}

}  // namespace reckon::mcp
