#include "server/tools/fair_share.h"

#include <map>

#include "base/text.h"

namespace reckon {
namespace {

constexpr size_t kShare = 8;

struct Share {
  size_t running = 0;
  Turns line;  // Only its head waits for a place, so that no newcomer takes that first.
  Condition freed;
};

Task<mcp::ToolResult> run_within(Share& share, const decltype(mcp::Tool::run)& run, json::object args,
                                 mcp::CallContext context) {
  if (share.running >= kShare || share.line.taken()) {
    const Turns::Turn turn = co_await share.line.take(context.budget);
    while (share.running >= kShare && !context.budget.spent()) co_await share.freed.wait(context.budget);
  }
  ++share.running;
  const std::unique_ptr<Share, void (*)(Share*)> place(&share, [](Share* own) {
    --own->running;
    own->freed.notify_one();
  });
  context.budget.throw_if_spent();
  co_return co_await run(std::move(args), context);
}

}  // namespace

void share_workers_fairly(std::vector<mcp::Tool>& tools) {
  const auto shares = std::make_shared<std::map<std::string, Share>>();
  for (mcp::Tool& tool : tools) {
    if (!is_word_of(tool.name, "compute compute_help session_get_cell session_explain_cell")) continue;
    tool.run = [shares, run = tool.run](json::object args, const mcp::CallContext& context) {
      if (context.caller.role.empty()) return run(std::move(args), context);
      return run_within((*shares)[context.caller.name], run, std::move(args), context);
    };
  }
}

}  // namespace reckon
