// tools/list and tools/call, and the tasks that a call may turn into.
#pragma once

#include <set>

#include "server/mcp/cut_results.h"
#include "server/mcp/jobs.h"

namespace reckon::mcp {

constexpr std::string_view kTasksExtension = "io.modelcontextprotocol/tasks";

class ToolCalls {
 public:
  explicit ToolCalls(Server& server);  // Adds the resource for results that were cut.

  json::object list(const Caller& caller) const;
  // The budget's claim is made to cover the reply. The request's is kept for as long as the tool runs.
  Task<json::object> call(json::object params, CallContext context, std::shared_ptr<Claim> request_memory,
                          bool stateless);
  json::object answer_task(std::string_view method, const json::object& params, const Caller& caller);

  void cancel_reading_jobs();      // Those whose only product is a result.
  Task<> wind_down(Budget grace);  // Waits for every tool that is running, and then cancels the rest.

 private:
  std::vector<const Tool*> listed_for(const Caller& caller) const;
  const Tool& find(std::string_view name, const Caller& caller) const;
  ResultLimits limits_of(const Caller& caller, const Tool& tool) const;
  Task<> run(const Tool& tool, json::value arguments, CallContext context, std::shared_ptr<Job> job);

  const Server& server_;
  Jobs jobs_;
  CutResults cut_results_;
  std::vector<Tool> own_tools_;  // Every caller has them.
  std::set<std::shared_ptr<Job>> running_;
  Condition one_ended_;
};

}  // namespace reckon::mcp
