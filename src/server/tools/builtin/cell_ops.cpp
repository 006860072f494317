#include "server/tools/builtin/cell_ops.h"

#include "math/doubles/formula.h"

namespace reckon {
namespace {

// Under a millisecond. A formula that needs more goes to a worker, where it can be stopped.
constexpr std::uint64_t kStepsInServer = 10'000;

Task<cells::Value> run(BuiltinEngine& engine, std::string op, json::object args, Budget budget) {
  cells::Value value;
  if (auto number = op == "math_eval" ? doubles::math_eval(args, kStepsInServer) : std::nullopt) {
    value.data = std::move(*number);
    co_return value;
  }
  json::object request;
  request["task"] = "cell";
  request["op"] = op;
  request["args"] = std::move(args);
  json::object reply = co_await engine.ask(std::move(request), budget);
  value.data = std::move(reply["value"]);
  value.notes = strings_of(array_at(reply, "notes"));
  if (reply["hidden"].is_object()) value.hidden = std::move(reply["hidden"].get_object());
  if (reply.contains("picture")) value.png = co_await engine.draw(std::string(string_at(reply, "picture")), budget);
  co_return value;
}

cells::Operation operation(BuiltinEngine& engine, const std::string& op, std::vector<std::string> parameters) {
  return {"", std::move(parameters), [&engine, op](json::object args, const std::string&, Budget budget) {
            return run(engine, op, std::move(args), std::move(budget));
          }};
}

Task<std::map<std::string, cells::Operation>> load_catalog(BuiltinEngine& engine) {
  json::object request;
  request["task"] = "cell_ops";
  const json::object reply = co_await engine.ask(std::move(request), Budget().within(seconds(30)));
  std::map<std::string, cells::Operation> ops;
  for (const auto& op : object_at(reply, "ops")) {
    ops[op.key()] = operation(engine, op.key(), strings_of(op.value().as_array()));
  }
  co_return ops;
}

}  // namespace

cells::Operations builtin_operations(BuiltinEngine& engine) {
  return {{{"math_eval", operation(engine, "math_eval", {"expr", "vars"})}},
          [&engine] { return load_catalog(engine); }};
}

}  // namespace reckon
