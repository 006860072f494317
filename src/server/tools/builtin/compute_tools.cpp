#include "server/tools/builtin/compute_tools.h"

#include "base/text.h"

namespace reckon {
namespace {

constexpr double kDefaultTimeout = 30;

constexpr const char* kComputeDescription =
    "Exact mathematics, with each answer checked (proved, tested or unchecked). Reads plain, SymPy, Wolfram or "
    "LaTeX notation. `integrate(x*sin(x), x)` `solve([x + y = 3, x*y = 2], [x, y])` `limit(1/x, x, 0, dir=\"+\")` "
    "`sum(1/k^2, k, 1, inf)` `N(pi, 50)` `eigenvalues([[2, 1], [1, 2]])` `dsolve([y' = y, y(0) = 1], y(x))` "
    "`ndsolve([y' = t - y^2, y(0) = 1], y(t), 2)` `verify(x^2 + 1 >= 2x)` `plot(sin(x), x, 0, 9)` `convert(60 mph*2"
    " h, km)` `probability(X > 1, X ~ normal(0, 1))` `t_test([1, 2, 4], [3, 7])` `maximize(x*y, [x, y], [x + 2y = "
    "8])` `pmt(0.05/12, 360, 9000)`. Definitions may come first, and lists work as in Python: `f(x) = x^3 - 3x; "
    "[f(r) for r in solve(f'(x) = 0, x)]`. Numbers are exact (0.1 is 1/10), symbols real (but solve gives a "
    "polynomial's complex roots too), log natural, angles in radians, and xy is one symbol. Read `input` for how it"
    " was understood, and `conditions` for what the answer needs. compute_help lists every op: fits, transforms, "
    "graphs and more.";

std::string joined(const json::array& items) { return join(strings_of(items), "; "); }

// The result gets the room first; what merely repeats it or the question gives way.
void truncate(json::object& fields, size_t limit) {
  bool truncated = false;
  const auto cut = [&](std::string_view key, size_t room) {
    std::string text(string_at(fields, key));
    if (!truncate_middle(text, std::max<size_t>(room, 64))) return;
    fields[key] = text;
    truncated = true;
  };
  for (const char* key : {"conditions", "notes"}) {
    if (to_json(array_at(fields, key)).size() <= limit / 32) continue;
    std::string text = joined(array_at(fields, key));
    truncated |= truncate_middle(text, std::max<size_t>(limit / 32, 256));
    fields[key] = json::array(1, json::value(text));
  }
  cut("counterexample", limit / 64);
  cut("input", limit / 32);
  cut("result", limit - limit / 8);
  size_t room = limit - std::min(limit, string_at(fields, "result").size() + limit / 9);
  cut("approx", room);
  room -= std::min(room, string_at(fields, "approx").size());
  cut("latex", room);
  if (truncated) fields["truncated"] = true;
}

Task<> move_files_to_vars(json::object& arguments, const FileReader& read_files, const mcp::CallContext& context) {
  json::object paths = object_at(arguments, "files");
  for (const auto& file : paths) {
    if (!object_at(arguments, "vars").contains(file.key())) continue;
    fail(Fault::bad_input, "'{}' is in both 'vars' and 'files'. Rename one.", excerpt(file.key()));
  }
  const Budget budget = context.budget.within(seconds(kDefaultTimeout));
  json::object values = co_await read_files(context.caller, std::move(paths), budget);
  json::object& vars = arguments.emplace("vars", json::object()).first->value().as_object();
  for (auto& value : values) vars[value.key()] = std::move(value.value());
}

Task<mcp::ToolResult> run_compute(BuiltinEngine& engine, FileReader read_files, json::object arguments,
                                  mcp::CallContext context) {
  if (arguments.contains("files")) co_await move_files_to_vars(arguments, read_files, context);
  const size_t limit = context.room;
  Computed computed = co_await compute(engine, std::move(arguments), context.budget);
  std::string whole = as_text(computed.fields);
  const bool is_too_long = whole.size() > limit;
  if (is_too_long) truncate(computed.fields, limit);
  mcp::ToolResult result = is_too_long ? mcp::ToolResult::text(as_text(computed.fields)) : mcp::ToolResult::text(whole);
  if (flag_at(computed.fields, "truncated")) result.whole = std::move(whole);
  result.structured = std::move(computed.fields);
  if (!computed.png.empty()) result.add_png(computed.png);
  co_return result;
}

template <typename Request>
Task<std::string> ask_for_text(BuiltinEngine& engine, Request request, Budget budget) {
  wire::Text answer = co_await engine.ask(std::move(request), budget.within(seconds(kDefaultTimeout)));
  co_return std::move(answer.text);
}

Task<mcp::ToolResult> run_help(BuiltinEngine& engine, wire::Help request, Budget budget) {
  co_return mcp::ToolResult::text(co_await ask_for_text(engine, std::move(request), std::move(budget)));
}

}  // namespace

Task<Computed> compute(BuiltinEngine& engine, json::object arguments, Budget budget) {
  const double timeout = number_at(arguments, "timeout", kDefaultTimeout);
  if (!(timeout > 0 && timeout <= kLongestCompute))
    fail(Fault::bad_input, "'timeout' is in seconds, above 0 and at most 3600.");
  budget = budget.within(seconds(timeout));
  auto request = wire::decode<wire::Compute>(std::move(arguments));  // The tool's parameters have the same names.
  Computed computed;
  try {
    wire::Computed answer = co_await engine.ask(std::move(request), budget);
    computed.fields = std::move(answer.fields);
    if (!answer.picture.empty()) {
      BuiltinEngine::Drawing drawing = co_await engine.draw(std::move(answer.picture), budget);
      computed.png = std::move(drawing.png);
      if (!drawing.note.empty()) computed.fields["notes"].as_array().emplace_back(drawing.note);
    }
  } catch (const Failure& failure) {
    if (failure.what() != kTimeLimitReached) throw;
    fail(Fault::out_of_time, "No answer within {} s. Raise 'timeout', or try a smaller or numerical form.", timeout);
  }
  co_return computed;
}

std::string as_text(const json::object& fields) {
  std::string text(string_at(fields, "result"));
  const auto line = [&text](std::string_view label, std::string_view value) {
    if (!value.empty()) text += fmt::format("\n{}: {}", label, value);
  };
  line("approx", string_at(fields, "approx"));
  line("conjecture", string_at(fields, "conjecture"));
  line("conditions", joined(array_at(fields, "conditions")));
  if (fields.contains("complete")) line("complete", flag_at(fields, "complete") ? "true" : "false");
  line("counterexample", string_at(fields, "counterexample"));
  const json::object& check = object_at(fields, "check");
  line("check", fmt::format("{} ({})", string_at(check, "status"), string_at(check, "method")));
  for (const json::value& note : array_at(fields, "notes")) line("note", note.as_string());
  line("input", string_at(fields, "input"));
  if (string_at(fields, "latex") != string_at(fields, "result")) line("latex", string_at(fields, "latex"));
  if (flag_at(fields, "truncated")) line("truncated", "true");
  return text;
}

void add_compute_tools(mcp::Server& server, BuiltinEngine& engine,
                       const std::function<double(const mcp::Caller&)>& longest_run_of, const FileReader& read_files) {
  using mcp::Type;
  server.tools.push_back(
      {.name = "compute",
       .description = kComputeDescription,
       .parameters = {{"expr", Type::string, "An expression, after any definitions; split them by ; or line breaks.",
                       true},
                      {"assume", Type::string, "Conditions on symbols, such as \"x > 0, n integer, z complex\"."},
                      {"vars", Type::object, R"x(Definitions, such as {"A": "[[1, 2], [3, 4]]", "f(x)": "x^2"}.)x"},
                      {"digits", Type::integer, "Significant digits of decimals; default 15."},
                      {"timeout", Type::number, "Seconds; default 30."}},
       .run = [&engine, longest_run_of, read_files](json::object arguments, const mcp::CallContext& context) {
         if (const double longest = longest_run_of(context.caller); longest < kLongestCompute)
           arguments["timeout"] = std::min(longest, number_at(arguments, "timeout", kDefaultTimeout));
         return run_compute(engine, read_files, std::move(arguments), context);
       }});
  if (read_files) {
    server.tools.back().parameters.push_back(
        {"files", Type::object,
         R"(Names for data files, such as {"d": "data.csv"}. A table's columns are d["time"] or d[0]. Graph ops take )"
         "an edge list, DIMACS, Matrix Market, GML or graph6."});
  }
  server.tools.push_back(
      {.name = "compute_help",
       .description = "Finds the ops of `compute` by name or from a description in words, with their parameters and "
                      "examples. With no query, lists the catalog by area.",
       .parameters = {{"query", Type::string,
                       "An op, an area, or what you want to do, such as \"partial fractions\"."}},
       .run = [&engine](const json::object& arguments, const mcp::CallContext& context) {
         return run_help(engine, {std::string(string_at(arguments, "query"))}, context.budget);
       }});
  const auto read = [&engine](std::string op, const mcp::CallContext& context) {
    return ask_for_text(engine, wire::Reference{std::move(op)}, context.budget);
  };
  server.resources.push_back({"reckon://ops", "ops", "Every op of compute, with examples.", "text/markdown", read});
  server.resources.push_back({"reckon://ops/{name}", "op", "One op of compute.", "text/markdown", read});
}

}  // namespace reckon
