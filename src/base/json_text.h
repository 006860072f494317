// JSON that is kept or looked at as text, which takes up to twelve times less memory than a parsed value.
#pragma once

#include "base/json.h"

namespace reckon {

// Text of this size takes some milliseconds to parse or write, which is as long as one call may hold the event loop.
constexpr size_t kBulkyBytes = size_t{512} << 10U;

// As to_json, but a whole double keeps its point, so that parsing gives the same kind of number again.
std::string to_exact_json(const json::value& value);
// A number or string under this key of the outermost object, read without building the rest. Otherwise null.
json::value scalar_at(std::string_view text, std::string_view key);
// Whether writing the value, or freeing it, would hold up the event loop. It looks at no more than that much of it.
bool is_bulky(const json::value& value);
bool is_bulky(const json::object& object);

}  // namespace reckon
