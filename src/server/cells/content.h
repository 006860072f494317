// What cells are given and what they give. Both are kept as text, and only an op that runs gets them parsed.
#pragma once

#include "base/allowance.h"
#include "base/json.h"

namespace reckon::cells {

// Whether the files that an op has read are still as they were.
using IsCurrent = std::function<Task<bool>(Budget)>;
Task<bool> never_current(Budget budget);  // For files that cannot be followed, so that each get runs the op.

// As an op gives it.
struct Value {
  json::value data;
  json::object hidden;  // What ops get and callers do not: more keys of an object, or the stand-in for other data.
  std::string png;
  std::vector<std::string> notes = {};  // Doubts about how an input was read. Every reader inherits them.
  IsCurrent is_current = nullptr;       // Null if it follows from the arguments alone.
};

// A Value with its JSON as text. `hidden` is empty if there is nothing in it.
struct Packed {
  std::string data;
  std::string hidden = {};
  std::string png = {};
  std::vector<std::string> notes = {};
  std::shared_ptr<Claim> memory = nullptr;

  size_t bytes() const { return data.size() + hidden.size() + png.size(); }
};

// What a cell was given: a value, or an op and its arguments.
struct Content {
  std::string op;  // Empty for a free cell.
  std::shared_ptr<Packed> body;
  std::vector<std::string> references = {};  // The name in each {"$cell": name}, in order of appearance.

  std::vector<std::string> inputs() const;  // The same, each once.
};

// These touch no shared state, so they may run on a thread.
Content content_of(std::string op, const json::value& body);  // Fails with too_large if it is nested too deep.
Content stored_content(std::string op, std::string body);
Packed pack(Value value);
// The op's arguments, with a value in place of each reference.
json::object arguments_of(const Content& content, const std::function<const Packed&(const std::string&)>& value_of);

}  // namespace reckon::cells
