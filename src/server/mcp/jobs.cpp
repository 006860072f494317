#include "server/mcp/jobs.h"

#include "base/random_id.h"
#include "base/text.h"
#include "base/timestamp.h"

namespace reckon::mcp {
namespace {

using std::chrono::system_clock;
constexpr auto kJobLifetime = std::chrono::hours(1);
constexpr long kMostRunning = 256;
constexpr long kMostJobsKept = 256;

bool has_ended(const std::shared_ptr<Job>& job) { return job->ended.has_value(); }

std::shared_ptr<Job> named(Jobs& jobs, const json::object& args, const Caller& caller) {
  if (auto job = jobs.find(caller, string_at(args, "job_id"))) return job;
  fail(Fault::not_found,
       "There is no job \"{}\". Use the job_id of a notice; results are kept for an hour, as memory allows.",
       excerpt(string_at(args, "job_id")));
}

Task<ToolResult> wait_for(std::shared_ptr<Job> job, Budget budget) {
  co_await job->wait(budget);
  budget.deadline = Clock::time_point::max();
  if (job->result) co_await make_room(budget, kCopiesOfText * job->result->memory());
  co_return job->outcome();
}

Task<ToolResult> cancel(std::shared_ptr<Job> job, Budget budget) {
  const bool running = !job->ended;
  if (running) job->stop.request_stop();
  co_await job->wait(std::move(budget));
  const char* status = !running ? "finished" : job->ended ? "cancelled" : "stopping";
  const char* advice = running ? "job_wait gives its last output." : "It had ended already; job_wait gives its result.";
  ToolResult result = ToolResult::text(fmt::format("Job {}: {}. {}", job->id, status, advice));
  result.structured = json::object{{"job_id", job->id}, {"status", status}, {"next", advice}};
  co_return result;
}

}  // namespace

void Job::finish() {
  output_so_far = nullptr;
  request_memory.reset();
  ended = system_clock::now();
  changed.notify_all();
}

Task<> Job::wait(Budget budget) {
  while (!ended && !budget.spent()) co_await changed.wait(budget);
}

std::string Job::output() const {
  constexpr size_t kNoticeRoom = 160;
  std::string text = output_so_far ? output_so_far() : "";
  truncate_middle(text, room - std::min(kNoticeRoom, room / 2));
  return text;
}

ToolResult Job::outcome() {
  was_read = ended.has_value();
  if (error) throw RpcError(*error);
  if (result) return *result;
  const std::string output = this->output();
  const std::string next =
      fmt::format("Call job_wait with job_id \"{}\" for the result, or job_cancel to stop it.", id);
  ToolResult notice =
      ToolResult::text(fmt::format("Still running. {}{}{}", next, output.empty() ? "" : "\nOutput so far:\n", output));
  notice.structured = json::object{{"job_id", id}, {"status", "running"}, {"output", output}, {"next", next}};
  return notice;
}

json::object Job::task() const {
  const auto last = ended.value_or(system_clock::now());
  return {{"taskId", id},
          {"status", !ended                  ? "working"
                     : stop.stop_requested() ? "cancelled"
                     : error                 ? "failed"
                                             : "completed"},
          {"createdAt", timestamp(created)},
          {"lastUpdatedAt", timestamp(ended.value_or(created))},
          {"ttlMs", std::chrono::duration_cast<std::chrono::milliseconds>(last - created + kJobLifetime).count()},
          {"pollIntervalMs", 1000}};
}

Jobs::Jobs(std::shared_ptr<Allowance> memory) : memory_(std::move(memory)) {
  memory_->evict = [this](const std::string& caller, bool own) { return evict(caller, own); };
}

// The oldest result goes, of those that have been read if there are any.
bool Jobs::evict(const std::string& caller, bool own) {
  std::shared_ptr<Job> victim;
  const auto order = [](const Job& job) { return std::pair(!job.was_read, job.ended); };
  for (const auto& [owner, jobs] : by_owner_) {
    for (const std::shared_ptr<Job>& job : jobs) {
      if (job->ended && (!own || owner == caller) && (!victim || order(*job) < order(*victim))) victim = job;
    }
  }
  return victim && std::erase(by_owner_[victim->owner], victim) > 0;
}

void Jobs::keep_result(Job& job) {
  job.result_memory = std::make_shared<Claim>(memory_, job.owner);
  try {
    if (job.result) job.result_memory->resize_now(job.result->memory());
  } catch (const Failure& failure) {
    job.result = ToolResult::failure(failure);
  }
}

void Jobs::forget_old() {
  for (auto& entry : by_owner_) {
    long surplus = std::ranges::count_if(entry.second, has_ended) - kMostJobsKept;
    std::erase_if(entry.second, [&surplus](const std::shared_ptr<Job>& job) {
      return job->ended && (surplus-- > 0 || system_clock::now() - *job->ended > kJobLifetime);
    });
  }
}

bool Jobs::detach(const std::shared_ptr<Job>& job) {
  forget_old();
  std::vector<std::shared_ptr<Job>>& own = by_owner_[job->owner];
  if (std::ssize(own) - std::ranges::count_if(own, has_ended) >= kMostRunning) return false;
  job->id = random_id();
  own.push_back(job);
  return true;
}

std::shared_ptr<Job> Jobs::find(const Caller& caller, std::string_view id) {
  forget_old();
  const std::vector<std::shared_ptr<Job>>& own = by_owner_[caller.name];
  const auto found = std::ranges::find(own, id, &Job::id);
  return found == own.end() ? nullptr : *found;
}

std::vector<Tool> Jobs::tools(Clock::duration patience) {
  if (patience == Clock::duration()) patience = std::chrono::seconds(45);
  const Parameter id{"job_id", Type::string, "From the notice that a call is still running.", true};
  return {{"job_wait",
           "Waits for a call that is still running. Gives its result, or the same notice with the output so far.",
           {id},
           Effect::reads,
           [this, patience](const json::object& args, const CallContext& context) {
             return wait_for(named(*this, args, context.caller), context.budget.within(patience));
           }},
          {"job_cancel",
           "Stops a call that is still running. A Sage session keeps its variables.",
           {id},
           Effect::overwrites,
           [this](const json::object& args, const CallContext& context) {
             return cancel(named(*this, args, context.caller), context.budget.within(std::chrono::seconds(10)));
           }}};
}

}  // namespace reckon::mcp
