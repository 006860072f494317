// Turns one incoming message into at most one reply. Owns cancellation and progress; transports only move bytes.
#pragma once

#include <map>

#include "server/mcp/tool_calls.h"

namespace reckon::mcp {

// What the transport knows about one message, and the way back to its sender while it runs.
struct Exchange {
  Caller caller;
  // Request ids are unique only within this scope. Empty: the request cannot be cancelled by id.
  std::string scope;
  std::optional<MirrorHeaders> headers;          // On HTTP.
  std::function<void(std::string line)> notify;  // Queues a notification; never blocks.
  std::stop_source cancel;

  // Set while handling.
  Generation generation = Generation::handshake;
  bool accepted = false;  // The envelope was sound, whatever the method then said.
  bool initialized = false;
  std::optional<Code> error;
  std::vector<std::shared_ptr<Claim>> reply_memory;  // Keep it until the reply has been sent.
};

struct Incoming {
  json::value message;
  std::shared_ptr<Claim> memory;
  std::string refusal;  // The reply, if the message could not be taken in.
};

class Dispatcher {
 public:
  explicit Dispatcher(Server server) : server_(std::move(server)), tools_(server_) {}

  // Parses a message, once there is memory for it.
  Task<Incoming> take_in(std::string text, Exchange& exchange);
  // The reply is the return value, so there cannot be two. It is empty for a notification or a cancelled request.
  Task<std::string> handle(Incoming incoming, Exchange& exchange);
  size_t max_message_bytes() const { return server_.max_message_bytes; }
  const Memory& memory() const { return server_.memory; }

  Budget begin_closing();  // Interrupts running code, once. Gives the time that calls have left.
  Task<> wind_down() { return tools_.wind_down(begin_closing()); }

 private:
  Task<std::string> handle_batch(Incoming incoming, Exchange& exchange);
  Task<std::string> handle_message(Incoming incoming, Exchange& exchange);
  // For these two, the message is the request's params.
  Task<json::object> answer(std::string method, Incoming incoming, Exchange& exchange);
  Task<json::object> call_tool(Incoming incoming, Exchange& exchange);
  Task<json::object> read_resource(std::string uri, Exchange& exchange);
  json::object introduce(const json::object& params, Exchange& exchange) const;
  json::object list_resources(bool templates) const;

  Server server_;
  ToolCalls tools_;
  std::multimap<std::string, std::stop_source> running_;
  std::map<std::string, size_t> counts_;  // Of those, by caller.
  std::optional<Budget> grace_;
};

}  // namespace reckon::mcp
