#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <csignal>

#include "platform/machine.h"
#include "server/library/threaded_op.h"
#include "server/mcp/http.h"
#include "server/mcp/stdio.h"
#include "server/tools/builtin/cell_ops.h"
#include "server/tools/builtin/compute_tools.h"
#include "server/tools/builtin/session_tools.h"

namespace reckon::cells {
namespace {

constexpr size_t kDeepest = 2 * kMaxJsonDepth;  // A value, and an explanation around it.

Operations operations_of(const Catalog& catalog, BuiltinEngine& engine) {
  Operations operations = builtin_operations(engine);
  for (const Op& op : catalog.own_ops()) operations.known[op.name] = on_a_thread(op);
  return operations;
}

template <typename Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw Error(std::string(fault_name(failure.fault())), failure.what());
  }
}

}  // namespace

Catalog& Catalog::add(Op op) {
  if (op.name.empty() || !op.run) throw Error("bad_input", "An op needs a name and a function.");
  std::erase_if(ops_, [&op](const Op& known) { return known.name == op.name; });
  ops_.push_back(std::move(op));
  return *this;
}

struct SessionTable::State {
  State(const Catalog& catalog, const Options& options)
      : catalog(catalog),
        engine(loop.get_executor(), *watchdog, false, options.worker),
        sessions(operations_of(catalog, engine), options.limits, options.store, memory.cells),
        owner{mcp::Caller().name, mcp::Caller().name, options.capabilities} {
    sessions.store();
  }

  Visit visit(const std::string& id) const { return {owner, id, {}}; }

  template <typename T>
  T finish(Task<T> task) {
    std::optional<std::exception_ptr> outcome;
    std::conditional_t<std::is_void_v<T>, int, T> result{};
    asio::co_spawn(loop, std::move(task), [&](const std::exception_ptr& error, auto... value) {
      outcome = error;
      ((result = std::move(value)), ...);
    });
    for (loop.restart(); !outcome;) loop.run_one();
    if (*outcome) with_public_errors([&] { std::rethrow_exception(*outcome); });
    if constexpr (!std::is_void_v<T>) return result;
  }

  asio::io_context loop{1};
  Catalog catalog;
  Memory memory{memory_budget_mb(0)};
  std::shared_ptr<Watchdog> watchdog = std::make_shared<Watchdog>(memory.megabytes);
  BuiltinEngine engine;
  Sessions sessions;
  Owner owner;
};

SessionTable::SessionTable(const Catalog& catalog, const Options& options)
    : state_(with_public_errors([&] { return std::make_unique<State>(catalog, options); })) {
  std::signal(SIGPIPE, SIG_IGN);
}

SessionTable::~SessionTable() = default;

std::string SessionTable::open(const std::string& kind, const json::object& seed,
                               const std::vector<std::string>& capabilities) {
  return state_->finish(state_->sessions.open(state_->owner, kind, seed, capabilities));
}

std::string SessionTable::resume(const json::object& snapshot, const std::vector<std::string>& capabilities) {
  return state_->finish(state_->sessions.resume(state_->owner, snapshot, capabilities));
}

void SessionTable::close(const std::string& id) { state_->finish(state_->sessions.close(state_->visit(id))); }

json::array SessionTable::list() {
  return with_public_errors([this] { return state_->sessions.list(state_->owner); });
}

void SessionTable::set_cell(const std::string& id, const std::string& cell, const json::value& value) {
  state_->finish(state_->sessions.set(state_->visit(id), cell, value));
}

void SessionTable::define(const std::string& id, const std::string& cell, const std::string& op,
                          const json::object& args) {
  state_->finish(state_->sessions.define(state_->visit(id), cell, op, args));
}

void SessionTable::delete_cell(const std::string& id, const std::string& cell) {
  state_->finish(state_->sessions.erase(state_->visit(id), cell));
}

json::value SessionTable::get_cell(const std::string& id, const std::string& cell) {
  return parse_json(state_->finish(state_->sessions.get(state_->visit(id), cell))->data, kDeepest);
}

std::string SessionTable::get_png(const std::string& id, const std::string& cell) {
  return state_->finish(state_->sessions.get(state_->visit(id), cell))->png;
}

json::object SessionTable::explain_cell(const std::string& id, const std::string& cell) {
  return parse_json(state_->finish(state_->sessions.explain(state_->visit(id), cell)), kDeepest).as_object();
}

json::array SessionTable::list_cells(const std::string& id) {
  return state_->finish(state_->sessions.list_cells(state_->visit(id)));
}

json::object SessionTable::snapshot(const std::string& id) {
  return parse_json(state_->finish(state_->sessions.snapshot(state_->visit(id)))).as_object();
}

void serve(SessionTable& table, const ServeOptions& options) {
  SessionTable::State& state = *table.state_;
  mcp::Server server;
  server.name = options.name;
  server.version = RECKON_VERSION;
  server.memory = state.memory;
  server.limits_of = [&options](const mcp::Caller&, std::string_view) {
    return mcp::ResultLimits{options.max_result_size};
  };
  server.instructions = "Reactive cells: use session_open, then session_set_cell, session_define and session_get_cell.";
  add_compute_tools(server, state.engine, [](const mcp::Caller&) { return kLongestCompute; });
  add_session_tools(server, state.sessions, [&state](const mcp::Caller&) { return state.owner; });
  std::string& described = std::ranges::find(server.tools, "session_define", &mcp::Tool::name)->description;
  for (const Op& op : state.catalog.own_ops()) {
    described += fmt::format("\n{}: {}", op.name, op.description);
    if (!op.capability.empty()) described += fmt::format(" It needs the capability \"{}\".", op.capability);
  }
  mcp::Dispatcher dispatcher(std::move(server));
  state.finish(options.http
                   ? mcp::serve_http(dispatcher, {.port = options.port, .only_own_user = !options.allow_other_users})
                   : mcp::serve_stdio(dispatcher));
}

}  // namespace reckon::cells
