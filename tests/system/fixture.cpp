// A server for the conformance suite: the product's mcp/ library, with the tools and resources that its scenarios name.
// Its limits on connections and idle time are small, so that tests can reach them.
#include "base/base64.h"
#include "server/mcp/http.h"

namespace reckon::mcp {
namespace {

constexpr const char* kPixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

Task<ToolResult> give(ToolResult result) { co_return result; }
Task<std::string> give(std::string text) { co_return text; }

Task<ToolResult> report_progress(CallContext context) {
  for (const double done : {0, 50, 100}) {
    context.progress(done, 100);
    co_await sleep_out(context.budget.within(seconds(0.05)));
  }
  co_return ToolResult::text("done");
}

Task<ToolResult> after(double delay, Budget budget, std::function<ToolResult()> end) {
  co_await sleep_out(budget.within(seconds(delay)));
  co_return end();
}

void add_task_tools(Server& server) {
  server.detach_after = seconds(0.4);
  const auto add = [&server](const char* name, std::vector<Parameter> parameters, double delay,
                             const std::function<ToolResult(const json::object&)>& end) {
    server.tools.push_back({name, "For the tasks scenarios.", std::move(parameters), Effect::reads,
                            [delay, end](const json::object& args, const CallContext& context) {
                              return after(number_at(args, "seconds", delay), context.budget,
                                           [end, args] { return end(args); });
                            }});
  };
  add("greet", {{"name", Type::string}}, 0,
      [](const json::object& args) { return ToolResult::text(fmt::format("Hello, {}!", string_at(args, "name"))); });
  add("confirm_delete", {{"filename", Type::string}}, 0, [](const json::object&) { return ToolResult::text("Kept."); });
  add("slow_compute", {{"seconds", Type::number}, {"label", Type::string}}, 0,
      [](const json::object&) { return ToolResult::text("Done."); });
  add("failing_job", {}, 1, [](const json::object&) -> ToolResult { fail(Fault::unable, "It always fails."); });
  add("protocol_error_job", {}, 1,
      [](const json::object&) -> ToolResult { throw RpcError(Code::internal_error, "Broken."); });
}

Server fixture() {
  Server server{"fixture", "1", "For the conformance suite.", {}, {}};
  const auto add = [&server](const char* name, const ToolResult& result) {
    server.tools.push_back(
        {name, "A fixed result.", {}, Effect::reads, [result](const json::object&, const CallContext&) {
           return give(result);
         }});
  };
  const json::object text{{"type", "text"}, {"text", "Some text."}};
  const json::object image{{"type", "image"}, {"data", kPixel}, {"mimeType", "image/png"}};
  const json::object audio{{"type", "audio"}, {"data", to_base64("RIFF")}, {"mimeType", "audio/wav"}};
  const json::object embedded{
      {"type", "resource"},
      {"resource", json::object{{"uri", "test://embedded-resource"}, {"mimeType", "text/plain"}, {"text", "Inside."}}}};
  add("test_simple_text", {json::array(1, text)});
  add("test_image_content", {json::array(1, image)});
  add("test_audio_content", {json::array(1, audio)});
  add("test_embedded_resource", {json::array(1, embedded)});
  add("test_multiple_content_types", {json::array{text, image, embedded}});
  add("test_error_handling", ToolResult::failure(Failure(Fault::unable, "It always fails.")));
  server.tools.push_back({"test_tool_with_progress",
                          "Reports progress.",
                          {},
                          Effect::reads,
                          [](const json::object&, const CallContext& context) { return report_progress(context); }});

  add_task_tools(server);
  const auto fixed = [](const std::string& bytes) {
    return [bytes](const std::string&, const CallContext&) { return give(bytes); };
  };
  server.resources = {
      {"test://static-text", "text", "Text.", "text/plain", fixed("Some text.")},
      {"test://static-binary", "binary", "A pixel.", "image/png", fixed(from_base64(kPixel).value_or(""))},
      {"test://template/{id}/data", "template", "Its id.", "application/json",
       [](const std::string& id, const CallContext&) {
         return give(to_json(json::object{{"id", id}}));
       }}};
  return server;
}

}  // namespace
}  // namespace reckon::mcp

int main() try {
  using namespace reckon;
  mcp::Dispatcher dispatcher(mcp::fixture());
  run_loop([&dispatcher](const Executor&) {
    return serve_http(dispatcher, {.port = 0, .max_connections = 40, .idle_time = seconds(3)});
  });
} catch (...) {
  return 1;
}
