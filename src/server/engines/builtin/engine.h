// The server's side of the built-in engine. Every request is one JSON line to a worker, and so is every reply.
#pragma once

#include <map>

#include "platform/pool.h"
#include "wire/envelope.h"

namespace reckon {

class BuiltinEngine {
 public:
  // With `warm`, a worker starts ahead of the first call.
  BuiltinEngine(const Executor& executor, Watchdog& watchdog, bool warm = false,
                std::filesystem::path worker = own_program().parent_path() / "reckon-worker");

  // Takes any request of wire/messages.h. A refusal by the worker is thrown as its Failure.
  template <typename Request>
  Task<typename Request::Answer> ask(Request request, Budget budget) {
    json::object encoded = wire::encode_request(std::move(request));
    json::object answer = co_await exchange(std::move(encoded), std::move(budget));
    co_return wire::decode<typename Request::Answer>(std::move(answer));
  }

  struct Drawing {
    std::string png;
    std::string note;  // On characters that no font has, if there are any.
  };
  // Turns the `picture` of an answer into a PNG.
  Task<Drawing> draw(std::string picture, Budget budget);

  Task<std::string> rasterize(std::string svg, Budget budget);

 private:
  Task<json::object> exchange(json::object request, Budget budget);
  Task<std::optional<wire::Reply>> try_once(wire::RequestLine& line, bool isolated, Watchdog::Rank rank, Budget budget);
  Task<std::string> output_of(std::string flag, std::string input, Budget budget);
  Task<std::string> paint(std::string flag, std::string input, std::string program, Budget budget);

  Executor executor_;
  Watchdog& watchdog_;
  std::filesystem::path worker_;
  Pool pool_;
  std::map<std::string, Turns> second_runs_;  // By caller.
};

}  // namespace reckon
