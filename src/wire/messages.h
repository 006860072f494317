// Everything that the server may ask of a worker, and the answer to each.
//
// A request names its task and its type of Answer. `members` gives each field its key, for writing and reading alike
// (see codec.h). Values that come from a client or go to one stay JSON, so that they are moved and never converted.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/json.h"

namespace reckon::wire {

// The answer to `compute`.
struct Computed {
  std::string picture;  // A script for gnuplot, if the op draws.
  json::object fields;  // The tool's result: input, result, latex, check and the rest.

  void members(auto& codec) {
    codec.member("picture", picture);
    codec.all_others(fields);
  }
};

// One call of the `compute` tool.
struct Compute {
  static constexpr std::string_view kTask = "compute";
  using Answer = Computed;

  json::string expr;
  json::string assume;
  json::object vars;
  std::optional<double> digits;

  void members(auto& codec) {
    codec.member("expr", expr);
    codec.member("assume", assume);
    codec.member("vars", vars);
    codec.member("digits", digits);
  }
};

struct CellValue {
  json::value value;
  json::object hidden;  // What later ops need of it, and a client is not shown.
  std::vector<std::string> notes;
  std::string picture;

  void members(auto& codec) {
    codec.member("value", value);
    codec.member("hidden", hidden);
    codec.member("notes", notes);
    codec.member("picture", picture);
  }
};

// Applies an op of cells to named arguments.
struct Cell {
  static constexpr std::string_view kTask = "cell";
  using Answer = CellValue;

  std::string op;
  json::object args;

  void members(auto& codec) {
    codec.member("op", op);
    codec.member("args", args);
  }
};

struct Exported {
  json::object vars;

  void members(auto& codec) { codec.member("vars", vars); }
};

// Turns cells' values into trees that Sage and Wolfram can build.
struct Export {
  static constexpr std::string_view kTask = "export";
  using Answer = Exported;

  json::object vars;

  void members(auto& codec) { codec.member("vars", vars); }
};

struct Imported {
  json::object value;

  void members(auto& codec) { codec.all_others(value); }
};

// Makes a cell's value of a result from Sage or Wolfram.
struct Import {
  static constexpr std::string_view kTask = "import";
  using Answer = Imported;

  json::object value;

  void members(auto& codec) { codec.member("value", value); }
};

using NamedLists = std::map<std::string, std::vector<std::string>>;

struct Signatures {
  NamedLists ops;  // The names of each op's arguments.

  void members(auto& codec) { codec.member("ops", ops); }
};

// Lists the ops that a Cell may name.
struct CellOps {
  static constexpr std::string_view kTask = "cell_ops";
  using Answer = Signatures;

  void members(auto&) {}
};

struct Text {
  std::string text;

  void members(auto& codec) { codec.member("text", text); }
};

// One call of the `compute_help` tool.
struct Help {
  static constexpr std::string_view kTask = "help";
  using Answer = Text;

  std::string query;

  void members(auto& codec) { codec.member("query", query); }
};

// The reference page, in Markdown.
struct Reference {
  static constexpr std::string_view kTask = "reference";
  using Answer = Text;

  std::string op;  // Empty for all of them.

  void members(auto& codec) { codec.member("query", op); }
};

struct Health {
  std::string libraries;   // With their versions.
  std::string open_doors;  // What the worker can still reach. Empty if it is confined.

  void members(auto& codec) {
    codec.member("libraries", libraries);
    codec.member("open_doors", open_doors);
  }
};

// For `reckon doctor`.
struct Status {
  static constexpr std::string_view kTask = "status";
  using Answer = Health;

  void members(auto&) {}
};

using Request = std::variant<Compute, Cell, Export, Import, CellOps, Help, Reference, Status>;

}  // namespace reckon::wire
