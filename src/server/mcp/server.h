// What a server offers: tools and resources, each declared once. Knows no transport and no protocol revision.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/async.h"
#include "base/json.h"
#include "base/memory.h"
#include "platform/machine.h"

namespace reckon::mcp {

// Whoever makes a call. All state belongs to a caller, never to a connection.
struct Caller {
  std::string name = "local";
  std::string role = {};  // Empty for the server's own user.
};

struct CallContext {
  Caller caller;
  Budget budget;
  // Does nothing unless the client asked for progress. A total of 0 means unknown.
  std::function<void(double done, double total)> progress = [](double, double) {};
  // Says where a notice that the call is still running gets the output so far.
  std::function<void(std::function<std::string()>)> show_output = [](const auto&) {};
  size_t room = SIZE_MAX;  // For the result's text. A longer one is cut, unless the tool shortens it in a better way.
};

struct ToolResult {
  json::array content;
  std::optional<json::object> structured;
  bool is_error = false;
  std::string whole = {};       // If the tool has shortened the text, all of it.
  bool is_indivisible = false;  // Of no use in part, so never cut.

  static ToolResult text(std::string_view text);
  static ToolResult failure(const Failure& failure);
  void add_png(std::string_view bytes);  // Drops `structured`, behind which some clients would hide the image.
  size_t memory() const;                 // At least what it takes to keep.
};

// On one result. 0 means no limit.
struct ResultLimits {
  size_t bytes = 20000;
  size_t images = 6;
};

enum class Type : std::uint8_t { string, integer, number, boolean, object, string_array, any };

struct Parameter {
  std::string name;
  Type type;
  std::string description;
  bool required = false;
  std::vector<std::string> choices = {};
};

enum class Effect : std::uint8_t { reads, adds, overwrites };

struct Tool {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  Effect effect = Effect::reads;
  // Gets arguments that fit `parameters`. A Failure that it throws becomes an error result.
  std::function<Task<ToolResult>(json::object arguments, CallContext context)> run;
  std::function<std::string(const Caller&)> caveat = nullptr;  // The description's last sentence.
  std::function<bool(const Caller&)> is_listed = nullptr;      // One that is not can still say why it cannot run.
};

struct Resource {
  std::string uri;  // With one {variable} in it, a template.
  std::string name;
  std::string description;
  std::string mime_type;  // Anything but text and JSON is sent as a blob.
  // Gets the text that stood for the variable. Fails with not_found if that names nothing.
  std::function<Task<std::string>(std::string variable, CallContext context)> read;
};

struct Server {
  std::string name;
  std::string version;
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<Resource> resources;
  size_t max_message_bytes = size_t{16} << 20U;
  // When a running call becomes a job; zero for never. Without it there are no job tools.
  std::optional<Clock::duration> detach_after = {};
  std::function<bool(const Caller&, std::string_view tool)> offers = nullptr;
  std::function<void(const Caller&, std::string_view tool, Clock::duration, std::string_view outcome)> audit = nullptr;
  std::function<ResultLimits(const Caller&, std::string_view tool)> limits_of = nullptr;
  Memory memory = Memory(memory_budget_mb(0));
  std::function<void(Clock::time_point end)> on_closing = nullptr;  // Running code should wind up by then.
};

}  // namespace reckon::mcp
