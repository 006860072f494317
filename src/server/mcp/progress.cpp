#include "server/mcp/progress.h"

namespace reckon::mcp {
namespace {

constexpr auto kPeriod = std::chrono::seconds(5);

Task<> tick(Progress::Report report, std::stop_token ended) {
  const Budget while_running{.stop = ended};
  for (auto elapsed = kPeriod; !ended.stop_requested(); elapsed += kPeriod) {
    co_await sleep_out(while_running.within(kPeriod));
    report(static_cast<double>(elapsed.count()), 0);
  }
}

}  // namespace

Progress::Progress(const Executor& executor, json::value token, std::function<void(std::string line)> notify) {
  if (token.is_null()) return;
  ended_ = std::stop_source();
  report_ = [token = std::move(token), notify = std::move(notify), ended = ended_.get_token(),
             last = std::make_shared<double>(-1)](double done, double total) {
    if (ended.stop_requested() || done <= *last) return;
    *last = done;
    json::object params{{"progressToken", token}, {"progress", done}};
    if (total > 0) params["total"] = total;
    notify(to_json(json::object{{"jsonrpc", "2.0"}, {"method", "notifications/progress"}, {"params", params}}));
  };
  spawn(executor, tick(report_, ended_.get_token()));
}

}  // namespace reckon::mcp
