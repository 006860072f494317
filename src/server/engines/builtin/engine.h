// The server's side of the built-in engine. Every request is one JSON line to a worker, and so is every reply.
#pragma once

#include <map>

#include "base/json.h"
#include "platform/pool.h"

namespace reckon {

class BuiltinEngine {
 public:
  // With `warm`, a worker starts ahead of the first call.
  BuiltinEngine(const Executor& executor, Watchdog& watchdog, bool warm = false,
                std::filesystem::path worker = own_program().parent_path() / "reckon-worker");

  // `request` has a `task` (see worker/requests.h). A refusal by the worker is thrown as its Failure.
  Task<json::object> ask(json::object request, Budget budget);
  // Turns the `picture` of a reply into a PNG.
  Task<std::string> draw(std::string picture, Budget budget);

  Task<std::string> rasterize(std::string svg, Budget budget);

 private:
  Task<std::optional<json::object>> try_once(std::string& line, Watchdog::Rank rank, Budget budget);
  Task<std::string> paint(std::string flag, std::string input, std::string program, Budget budget);

  Executor executor_;
  Watchdog& watchdog_;
  std::filesystem::path worker_;
  Pool pool_;
  std::map<std::string, Turns> second_runs_;  // By caller.
};

}  // namespace reckon
