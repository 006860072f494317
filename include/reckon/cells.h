// Reckon's reactive cells, as a library: find_package(reckon), and link reckon::reckon.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "reckon/limits.h"
#include "reckon/presets.h"

namespace reckon::cells {

// What every function here throws. `kind` is one of the tools' kinds of error, such as "bad_input".
class Error : public std::runtime_error {
 public:
  Error(std::string kind, const std::string& message) : std::runtime_error(message), kind_(std::move(kind)) {}
  const std::string& kind() const { return kind_; }

 private:
  std::string kind_;
};

struct Op {
  std::string name;
  std::string description;  // For the assistant: what it gives, and the names of its arguments.
  // Gets values in place of references, and should depend on nothing else. It runs on a thread of its own, maybe beside
  // other calls of itself. When the budget is spent, `stop` is requested and the result is no longer waited for.
  // What it throws fails the cell.
  std::function<boost::json::value(const boost::json::object& args, std::stop_token stop)> run;
  std::string capability = {};  // If not empty, a session must have been granted it.
};

// Every built-in op, and yours. One of yours replaces a built-in op of the same name.
class Catalog {
 public:
  Catalog& add(Op op);
  const std::vector<Op>& own_ops() const { return ops_; }

 private:
  std::vector<Op> ops_;
};

struct Options {
  Limits limits = limits_from_environment();
  std::vector<std::string> capabilities = {};  // Those that a session may be granted.
  std::filesystem::path store = {};            // A SQLite file; in memory if empty.
  std::filesystem::path worker = RECKON_WORKER_PATH;
};

struct ServeOptions {
  std::string name = "reckon";
  bool http = false;  // On loopback, at /mcp; otherwise on stdio.
  std::uint16_t port = 3920;
  bool allow_other_users = false;       // Of this machine, on HTTP.
  std::size_t max_result_size = 20000;  // In bytes; 0 for no limit. A longer result is cut, and result_read gives it.
};

// Each method does what the session_* tool of its name does, and returns when that is done. Use a table from one
// thread at a time.
class SessionTable {
 public:
  explicit SessionTable(const Catalog& catalog = {}, const Options& options = {});
  ~SessionTable();
  SessionTable(const SessionTable&) = delete;
  SessionTable& operator=(const SessionTable&) = delete;

  std::string open(const std::string& kind = "generic", const boost::json::object& seed = {},
                   const std::vector<std::string>& capabilities = {});
  std::string resume(const boost::json::object& snapshot, const std::vector<std::string>& capabilities = {});
  void close(const std::string& id);
  boost::json::array list();

  void set_cell(const std::string& id, const std::string& cell, const boost::json::value& value);
  void define(const std::string& id, const std::string& cell, const std::string& op, const boost::json::object& args);
  void delete_cell(const std::string& id, const std::string& cell);

  boost::json::value get_cell(const std::string& id, const std::string& cell);
  std::string get_png(const std::string& id, const std::string& cell);  // Empty unless the cell draws.
  boost::json::object explain_cell(const std::string& id, const std::string& cell);
  boost::json::array list_cells(const std::string& id);
  boost::json::object snapshot(const std::string& id);

 private:
  friend void serve(SessionTable& table, const ServeOptions& options);
  struct State;
  std::unique_ptr<State> state_;
};

// Serves the table's sessions as an MCP server. On stdio it returns when the input ends.
void serve(SessionTable& table, const ServeOptions& options = {});

}  // namespace reckon::cells
