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
  wire::Cell request{std::move(op), std::move(args)};
  wire::CellValue answer = co_await engine.ask(std::move(request), budget);
  value.data = std::move(answer.value);
  value.notes = std::move(answer.notes);
  value.hidden = std::move(answer.hidden);
  if (answer.picture.empty()) co_return value;
  BuiltinEngine::Drawing drawing = co_await engine.draw(std::move(answer.picture), budget);
  value.png = std::move(drawing.png);
  if (!drawing.note.empty()) value.notes.push_back(std::move(drawing.note));
  co_return value;
}

cells::Operation operation(BuiltinEngine& engine, const std::string& op, std::vector<std::string> parameters) {
  return {"", std::move(parameters), [&engine, op](json::object args, const std::string&, Budget budget) {
            return run(engine, op, std::move(args), std::move(budget));
          }};
}

Task<std::map<std::string, cells::Operation>> load_catalog(BuiltinEngine& engine) {
  const wire::CellOps request;
  const wire::Signatures signatures = co_await engine.ask(request, Budget().within(seconds(wire::kUsualSeconds)));
  std::map<std::string, cells::Operation> ops;
  for (const auto& [name, parameters] : signatures.ops) ops[name] = operation(engine, name, parameters);
  co_return ops;
}

}  // namespace

cells::Operations builtin_operations(BuiltinEngine& engine) {
  return {{{"math_eval", operation(engine, "math_eval", {"expr", "vars"})}},
          [&engine] { return load_catalog(engine); }};
}

}  // namespace reckon
