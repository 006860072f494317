// Cuts results to what a model can take in, and keeps the whole for result_read.
#pragma once

#include "server/mcp/server.h"

namespace reckon::mcp {

class CutResults {
 public:
  explicit CutResults(std::shared_ptr<Allowance> memory);
  ~CutResults() { memory_->evict = nullptr; }
  CutResults(const CutResults&) = delete;
  CutResults& operator=(const CutResults&) = delete;

  static size_t room_within(const ResultLimits& limits);  // What the marker leaves for the text.
  // If anything is left out, here or by the tool, the text ends in a marker that says how to get it.
  void fit(ToolResult& result, const Caller& caller, const ResultLimits& limits);

  Tool tool();
  Resource resource();

 private:
  struct Whole {
    std::string text;
    json::array images;  // Those that were left out.
    std::string id = {};
    std::shared_ptr<Claim> memory = nullptr;
    Clock::time_point kept = Clock::now();
  };
  std::string keep(Whole whole, const Caller& caller);  // Gives its id, or nothing if it does not fit.
  const Whole& find(std::string_view id, const Caller& caller);
  void forget_old();
  bool evict(const std::string& caller, bool own);
  Task<ToolResult> read_part(json::object args, CallContext context);
  Task<std::string> read_all(std::string id, CallContext context);

  std::shared_ptr<Allowance> memory_;
  std::list<Whole> wholes_;  // The oldest first.
};

}  // namespace reckon::mcp
