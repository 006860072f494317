#include "reckon/cells.h"

#include <gtest/gtest.h>

#include <atomic>
#include <set>
#include <thread>

#include "../seeded.h"
#include "base/json.h"

namespace reckon {
namespace {

using cells::Error;
using cells::SessionTable;

json::object cell(const std::string& name) { return {{"$cell", name}}; }

template <typename Call>
std::string failure_of(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind() + ": " + error.what();
  }
  return "no failure";
}

// Recomputes everything at each get. A cell is due to run when its inputs differ from those of its last run.
struct Model {
  struct Cell {
    std::optional<long> value;
    std::vector<std::string> inputs;
    std::optional<std::vector<long>> last_inputs = {};
  };

  std::optional<long> get(const std::string& name, std::vector<std::string>& ran) {
    if (!cells.contains(name)) return std::nullopt;
    Cell& cell = cells[name];
    if (cell.value) return cell.value;
    std::vector<long> values;
    for (const std::string& input : cell.inputs) {
      const std::optional<long> value = get(input, ran);
      if (!value) return value;
      values.push_back(*value);
    }
    if (std::exchange(cell.last_inputs, values) != values) ran.push_back(name);
    const long total = std::accumulate(values.begin(), values.end(), 0L);
    return total == 5 ? std::nullopt : std::optional(total % 3);
  }

  bool reaches(const std::vector<std::string>& names, const std::string& target) {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return name == target || (cells.contains(name) && reaches(cells[name].inputs, target));
    });
  }

  std::map<std::string, Cell> cells;
};

TEST(Cells, AgreeWithAPlainModelOnValuesAndOnWhatRan) {
  std::vector<std::string> ran;
  cells::Catalog catalog;
  catalog.add({"total", "", [&ran](const json::object& args, const std::stop_token&) {
                 ran.emplace_back(string_at(args, "self"));
                 long total = 0;
                 for (const json::value& item : array_at(args, "of")) total += item.as_int64();
                 if (total == 5) throw Error("undefined", "Five.");
                 return total % 3;
               }});
  SessionTable table(catalog);
  size_t runs = 0;
  for (int round = 0; round < rounds(40); ++round) {
    Random random(round);
    const auto some_cell = [&random] { return "c" + std::to_string(random.between(0, 9)); };
    Model model;
    std::string id = table.open();
    for (int step = 0; step < 400; ++step) {
      SCOPED_TRACE(fmt::format("round {}, step {}", round, step));
      const std::string name = some_cell();
      const long action = random.between(0, 99);
      if (action < 20) {
        model.cells[name] = {random.between(0, 3), {}};
        table.set_cell(id, name, *model.cells[name].value);
      } else if (action < 42) {
        std::vector<std::string> inputs(random.between(1, 3));
        std::ranges::generate(inputs, some_cell);
        json::array of;
        for (const std::string& input : inputs) of.emplace_back(cell(input));
        const std::string outcome = failure_of([&] { table.define(id, name, "total", {{"self", name}, {"of", of}}); });
        ASSERT_EQ(outcome.starts_with("bad_input: Circular"), model.reaches(inputs, name)) << outcome;
        if (outcome == "no failure" && model.cells[name].inputs != inputs) model.cells[name] = {std::nullopt, inputs};
      } else if (action < 45) {
        ASSERT_EQ(failure_of([&] { table.delete_cell(id, name); }) == "no failure", model.cells.erase(name) == 1);
      } else if (action < 47) {
        const json::object snapshot = table.snapshot(id);
        table.close(std::exchange(id, table.resume(snapshot)));
        ASSERT_EQ(table.snapshot(id), snapshot);
        for (auto& entry : model.cells) entry.second.last_inputs.reset();
      } else {
        std::vector<std::string> due;
        std::optional<long> value;
        ran.clear();
        failure_of([&] { value = table.get_cell(id, name).as_int64(); });
        ASSERT_EQ(value, model.get(name, due));
        ASSERT_EQ(ran, due);
        runs += ran.size();
      }
    }
    table.close(id);
  }
  EXPECT_GT(runs, 1000U);
}

TEST(Cells, ADeepChainNeedsNoStack) {
  SessionTable table({}, {.limits = {.max_cells = 200'000, .eval_budget_ms = 600'000}});
  json::array defines;
  for (int i = 100'000; i > 0; --i) {
    const json::object args{{"expr", "x + 1"}, {"vars", json::object{{"x", cell(std::to_string(i - 1))}}}};
    defines.emplace_back(json::object{{"cell", std::to_string(i)}, {"op", "math_eval"}, {"args", args}});
  }
  const std::string id =
      table.resume({{"v", 1}, {"kind", "generic"}, {"free", json::object{{"0", 5}}}, {"defines", defines}});
  EXPECT_EQ(table.get_cell(id, "100000"), 100'005);
  EXPECT_TRUE(failure_of([&] {
                table.define(id, "0", "math_eval", {{"expr", cell("100000")}});
              }).starts_with("bad_input: Circular dependency: 0 -> 100000 -> 99999 -> "));
  table.close(id);
}

TEST(Cells, TheBudgetStopsAnOpAndARetryCarriesOn) {
  const auto counts = std::make_shared<std::array<std::atomic<int>, 3>>();
  cells::Catalog catalog;
  catalog.add({"quick", "", [counts](const json::object&, const std::stop_token&) { return ++(*counts)[0]; }});
  catalog.add({"stalls_once", "", [counts](const json::object& args, const std::stop_token& stop) {
                 for (const bool first = ++(*counts)[1] == 1; first && !stop.stop_requested();)
                   std::this_thread::yield();
                 return args.at("x");
               }});
  SessionTable table(catalog, {.limits = {.eval_budget_ms = 1000}});
  const std::string id = table.open();
  table.define(id, "a", "quick", {});
  table.define(id, "b", "stalls_once", {{"x", cell("a")}});
  EXPECT_TRUE(failure_of([&] { table.get_cell(id, "b"); }).starts_with("out_of_time: In cell \"b\""));
  EXPECT_EQ(table.get_cell(id, "b"), 1);
}

TEST(Cells, ACapabilityIsGrantedForEachSessionAndNeverTravels) {
  cells::Catalog catalog;
  catalog.add({"guarded", "", [](const json::object&, const std::stop_token&) { return 7; }, "files"});
  SessionTable table(catalog, {.capabilities = {"files"}});
  EXPECT_TRUE(failure_of([&] { table.open("generic", {}, {"network"}); }).starts_with("denied"));
  EXPECT_TRUE(failure_of([&] { table.define(table.open(), "a", "guarded", {}); }).starts_with("denied"));
  const std::string id = table.open("generic", {}, {"files"});
  table.define(id, "a", "guarded", {});
  const json::object snapshot = table.snapshot(id);
  EXPECT_EQ(to_json(snapshot).find("files"), std::string::npos);
  EXPECT_TRUE(failure_of([&] { table.resume(snapshot); }).starts_with("denied"));
  EXPECT_EQ(table.list().size(), 2U);
  EXPECT_EQ(table.get_cell(table.resume(snapshot, {"files"}), "a"), 7);
}

}  // namespace
}  // namespace reckon
