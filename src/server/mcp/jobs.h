// Calls that outlast a client's patience. One mechanism serves job_wait and job_cancel, and the tasks extension.
#pragma once

#include <map>

#include "server/mcp/protocol.h"
#include "server/mcp/server.h"

namespace reckon::mcp {

struct Job {
  std::string id;  // Empty until it is detached.
  std::string owner;
  std::stop_source stop;
  std::function<std::string()> output_so_far;
  std::chrono::system_clock::time_point created = std::chrono::system_clock::now();
  std::optional<std::chrono::system_clock::time_point> ended;
  std::optional<ToolResult> result;
  std::optional<RpcError> error;
  std::shared_ptr<Claim> request_memory;  // Until it ends.
  std::shared_ptr<Claim> result_memory;
  size_t room = SIZE_MAX;  // For a notice.
  bool only_reads = false;
  bool was_read = false;
  Condition changed;

  void finish();
  Task<> wait(Budget budget);  // Until it has ended, or the budget is spent.

  std::string output() const;  // So far, within the room.
  ToolResult outcome();        // Its result, or a notice that it is running. Throws its error.
  json::object task() const;
};

class Jobs {
 public:
  explicit Jobs(std::shared_ptr<Allowance> memory);
  ~Jobs() { memory_->evict = nullptr; }
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  // False if the owner has 256 running already.
  bool detach(const std::shared_ptr<Job>& job);
  void keep_result(Job& job);  // Of a detached job. One that cannot fit becomes an error.
  std::shared_ptr<Job> find(const Caller& caller, std::string_view id);  // Null unless it is the caller's.
  std::vector<Tool> tools(Clock::duration patience);

 private:
  void forget_old();
  bool evict(const std::string& caller, bool own);

  std::shared_ptr<Allowance> memory_;
  std::map<std::string, std::vector<std::shared_ptr<Job>>> by_owner_;  // The oldest first.
};

}  // namespace reckon::mcp
