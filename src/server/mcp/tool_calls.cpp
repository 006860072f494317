#include "server/mcp/tool_calls.h"

#include <boost/asio/this_coro.hpp>

#include "base/json_text.h"
#include "base/log.h"
#include "base/text.h"
#include "platform/offload.h"
#include "server/mcp/schema.h"

namespace reckon::mcp {
namespace {

bool takes_tasks(const json::object& params) {
  const json::object& capabilities =
      object_at(object_at(params, "_meta"), "io.modelcontextprotocol/clientCapabilities");
  return object_at(capabilities, "extensions").contains(kTasksExtension);
}

json::object on_the_wire(ToolResult outcome) {
  json::object result;
  result["content"] = std::move(outcome.content);
  if (outcome.structured) result["structuredContent"] = std::move(*outcome.structured);
  if (outcome.is_error) result["isError"] = true;
  return result;
}

std::string_view outcome_of(const Job& job) {
  if (!job.result) return "internal";
  if (!job.result->is_error) return "ok";
  return job.result->structured ? string_at(object_at(*job.result->structured, "error"), "kind") : "exception";
}

// A client may send a large object as a string, which the request's own claim took for plain text.
Task<json::object> decoded(const Tool& tool, json::value arguments, Budget budget) {
  const bool bulky = is_bulky(arguments);
  size_t needed = bulky && arguments.is_string() ? memory_to_parse(arguments.get_string()) : 0;
  for (const Parameter& parameter : tool.parameters) {
    if (bulky && arguments.is_object() && parameter.type != Type::string && parameter.type != Type::any)
      needed += memory_to_parse(string_at(arguments.get_object(), parameter.name));
  }
  if (needed > 0) co_await make_room(budget, needed);
  json::object result;
  const std::function<void()> decode = [&] {
    if (arguments.is_string()) arguments = parse_json(arguments.get_string());
    if (arguments.is_null()) arguments.emplace_object();
    if (!arguments.is_object()) fail(Fault::bad_input, "Send the arguments as a JSON object.");
    result = decode_arguments(tool, std::move(arguments.get_object()));
  };
  co_await offload_if(needed > kBulkyBytes, decode);
  co_return result;
}

}  // namespace

ToolCalls::ToolCalls(Server& server)
    : server_(server), jobs_(server.memory.jobs), cut_results_(server.memory.cut_results) {
  if (server.detach_after) own_tools_ = jobs_.tools(*server.detach_after);
  own_tools_.push_back(cut_results_.tool());
  server.resources.push_back(cut_results_.resource());
}

std::vector<const Tool*> ToolCalls::listed_for(const Caller& caller) const {
  std::vector<const Tool*> tools;
  for (const Tool& tool : server_.tools) {
    if ((!server_.offers || server_.offers(caller, tool.name)) && (!tool.is_listed || tool.is_listed(caller)))
      tools.push_back(&tool);
  }
  for (const Tool& tool : own_tools_) tools.push_back(&tool);
  return tools;
}

json::object ToolCalls::list(const Caller& caller) const {
  json::array tools;
  for (const Tool* tool : listed_for(caller)) {
    json::object entry = describe(*tool);
    if (tool->caveat) entry["description"] = tool->description + " " + tool->caveat(caller);
    tools.emplace_back(std::move(entry));
  }
  return {{"tools", std::move(tools)}};
}

ResultLimits ToolCalls::limits_of(const Caller& caller, const Tool& tool) const {
  return server_.limits_of ? server_.limits_of(caller, tool.name) : ResultLimits();
}

const Tool& ToolCalls::find(std::string_view name, const Caller& caller) const {
  if (const auto own = std::ranges::find(own_tools_, name, &Tool::name); own != own_tools_.end()) return *own;
  const auto tool = std::ranges::find(server_.tools, name, &Tool::name);
  if (tool != server_.tools.end() && (!server_.offers || server_.offers(caller, name))) return *tool;
  if (server_.audit) server_.audit(caller, tool != server_.tools.end() ? name : "-", {}, "denied");
  std::vector<std::string> names;
  for (const Tool* offered : listed_for(caller)) names.push_back(offered->name);
  throw RpcError(Code::invalid_params, fmt::format("Unknown tool '{}'.{} tools/list names those that you may call.",
                                                   excerpt(name), did_you_mean(name, names)));
}

Task<> ToolCalls::run(const Tool& tool, json::value arguments, CallContext context, std::shared_ptr<Job> job) {
  const auto started = Clock::now();
  try {
    json::object args = co_await decoded(tool, std::move(arguments), context.budget);
    job->result = co_await tool.run(std::move(args), context);
  } catch (const Failure& failure) {
    job->result = ToolResult::failure(failure);
  } catch (const RpcError& error) {
    job->error = error;
  } catch (const std::exception& error) {
    log_line(fmt::format("internal error in {}: {}", tool.name, error.what()));
    job->result =
        ToolResult::failure(Failure(Fault::internal, "Internal error; it is in the server's log. Try another form."));
  }
  if (server_.audit) server_.audit(context.caller, tool.name, Clock::now() - started, outcome_of(*job));
  // What job_wait gives has been cut already, to the limits of its own tool.
  if (job->result && tool.name != "job_wait")
    cut_results_.fit(*job->result, context.caller, limits_of(context.caller, tool));
  if (!job->id.empty()) jobs_.keep_result(*job);
  job->finish();
  running_.erase(job);
  one_ended_.notify_all();
}

Task<json::object> ToolCalls::call(json::object params, CallContext context, std::shared_ptr<Claim> request_memory,
                                   bool stateless) {
  const Tool& tool = find(string_at(params, "name"), context.caller);
  const auto job = std::make_shared<Job>();
  job->owner = context.caller.name;
  job->only_reads = tool.effect == Effect::reads;
  job->room = context.room = CutResults::room_within(limits_of(context.caller, tool));
  job->request_memory = std::move(request_memory);
  // The tool has a claim of its own, since it may outlast the reply.
  job->result_memory = std::make_shared<Claim>(server_.memory.replies, job->owner);
  const std::shared_ptr<Claim> reply_memory = std::exchange(context.budget.memory, job->result_memory);
  running_.insert(job);
  // Once the call is detached, the request that began it no longer stops it.
  const std::stop_callback follow(std::exchange(context.budget.stop, job->stop.get_token()),
                                  [&job] { job->stop.request_stop(); });
  context.show_output = [shown = job.get()](std::function<std::string()> source) {
    shown->output_so_far = std::move(source);
  };
  spawn(co_await asio::this_coro::executor, run(tool, std::move(params["arguments"]), std::move(context), job));

  const bool detaches =
      server_.detach_after.value_or(Clock::duration()) > Clock::duration() && !tool.name.starts_with("job_");
  if (detaches) co_await job->wait(Budget().within(*server_.detach_after));
  if (detaches && !job->ended && !job->stop.stop_requested() && jobs_.detach(job)) {
    if (!stateless || !takes_tasks(params)) co_return on_the_wire(job->outcome());
    json::object task = job->task();
    task["resultType"] = "task";
    co_return task;
  }
  const Budget unlimited;
  co_await job->wait(unlimited);
  if (job->result) reply_memory->assume(kCopiesOfText * job->result->memory());
  co_return on_the_wire(job->result ? std::move(*job->result) : job->outcome());
}

json::object ToolCalls::answer_task(std::string_view method, const json::object& params, const Caller& caller) {
  if (!takes_tasks(params)) {
    json::object needed;
    needed["requiredCapabilities"].emplace_object()["extensions"].emplace_object()[kTasksExtension].emplace_object();
    throw RpcError(Code::missing_capability, "Declare the tasks extension in this request's capabilities.", needed);
  }
  const std::shared_ptr<Job> job = jobs_.find(caller, string_at(params, "taskId"));
  if (!job) throw RpcError(Code::invalid_params, "There is no such task. Results are kept for an hour.");
  if (method == "tasks/cancel" && !job->ended) job->stop.request_stop();
  if (method != "tasks/get") return {};
  json::object task = job->task();
  if (task["status"] == "completed")
    (task["result"] = on_the_wire(job->outcome())).as_object()["resultType"] = "complete";
  if (job->error && task["status"] == "failed") task["error"] = error_response(nullptr, *job->error).at("error");
  if (job->output_so_far) task["statusMessage"] = job->output();
  return task;
}

void ToolCalls::cancel_reading_jobs() {
  for (const std::shared_ptr<Job>& job : running_) {
    if (job->only_reads && !job->id.empty()) job->stop.request_stop();
  }
}

Task<> ToolCalls::wind_down(Budget grace) {
  while (!running_.empty() && !grace.spent()) co_await one_ended_.wait(grace);
  for (const std::shared_ptr<Job>& job : running_) job->stop.request_stop();
  const Budget to_heed_that = Budget().within(std::chrono::seconds(2));
  while (!running_.empty() && !to_heed_that.spent()) co_await one_ended_.wait(to_heed_that);
}

}  // namespace reckon::mcp
