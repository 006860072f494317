#include "server/mcp/dispatcher.h"

#include <boost/asio/this_coro.hpp>

#include "base/base64.h"
#include "base/json_text.h"
#include "base/log.h"
#include "base/text.h"
#include "platform/offload.h"
#include "server/mcp/progress.h"

namespace reckon::mcp {
namespace {

constexpr size_t kMaxBatch = 100;
constexpr size_t kMaxRunning = 4096;
constexpr size_t kLargeRepliesInBatch = 4;                // Of the size of the largest message.
constexpr auto kGrace = std::chrono::milliseconds(5500);  // Half a second to finish, and five after the interrupt.

constexpr int kCacheMilliseconds = 300'000;

std::string request_key(const Exchange& exchange, const json::value& id) {
  return fmt::format("{}\n{}\n{}", exchange.caller.name, exchange.scope, to_json(id));
}

CallContext context_of(const Exchange& exchange) {
  return {exchange.caller, Budget{.stop = exchange.cancel.get_token(), .memory = exchange.reply_memory.back()}};
}

// The text that stands for the variable of a template, or "" for a plain resource that matches.
std::optional<std::string> match_uri(std::string_view pattern, std::string_view uri) {
  const size_t open = pattern.find('{');
  if (open == std::string_view::npos) return pattern == uri ? std::optional<std::string>("") : std::nullopt;
  const std::string_view tail = pattern.substr(pattern.find('}') + 1);
  if (uri.size() <= open + tail.size() || !uri.starts_with(pattern.substr(0, open)) || !uri.ends_with(tail)) return {};
  return std::string(uri.substr(open, uri.size() - open - tail.size()));
}

json::object resource_contents(const std::string& uri, const std::string& mime_type, const std::string& bytes) {
  json::object result;
  json::object& item = result["contents"].emplace_array().emplace_back(json::object()).get_object();
  item = {{"uri", uri}, {"mimeType", mime_type}};
  if (mime_type.starts_with("text/") || mime_type == "application/json") {
    item["text"] = bytes;
  } else {
    item["blob"] = to_base64(bytes);
  }
  return result;
}

json::object identity(const Server& server) { return {{"name", server.name}, {"version", server.version}}; }

void add_stateless_fields(json::object& result, std::string_view method, const Server& server) {
  result.emplace("resultType", "complete");
  result["_meta"] = json::object{{"io.modelcontextprotocol/serverInfo", identity(server)}};
  if (method == "tools/call" || is_word_of(method, kTaskMethods)) return;
  result["ttlMs"] = kCacheMilliseconds;
  result["cacheScope"] = "private";  // What is listed may depend on the caller.
}

// A client can match an error only by its id, so that is rescued from a message whose only fault is its characters.
json::value id_despite_bad_text(std::string text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) >= 0x80) text[at] = '?';
    if (text[at] == '\\' && ++at < text.size() && text[at] == 'u') text[at] = '/';
  }
  return scalar_at(text, "id");
}

std::string refuse(Exchange& exchange, const json::value& id, const RpcError& error) {
  exchange.error = error.code;
  return to_json(error_response(id, error));
}

Task<std::string> response(const json::value& id, json::object result) {
  std::string text;
  const std::function<void()> write = [&] {
    text = fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", to_json(id), to_json(std::exchange(result, {})));
  };
  co_await offload_if(is_bulky(result), write);
  co_return text;
}

}  // namespace

Task<Incoming> Dispatcher::take_in(std::string text, Exchange& exchange) {
  Incoming incoming;
  incoming.memory = std::make_shared<Claim>(server_.memory.requests, exchange.caller.name);
  const bool bulky = text.size() > kBulkyBytes;
  size_t needed = 0;
  const std::function<void()> weigh = [&] { needed = memory_to_parse(text); };
  co_await offload_if(bulky, weigh);
  std::optional<RpcError> error;
  try {
    const Budget unlimited;
    co_await incoming.memory->resize(needed, unlimited);
    const std::function<void()> parse = [&] { incoming.message = parse_json(without_byte_order_mark(text)); };
    co_await offload_if(bulky, parse);
  } catch (const Failure& failure) {
    error.emplace(failure.fault() == Fault::bad_input ? Code::parse_error : Code::internal_error, failure.what());
  }
  if (!error) co_return incoming;
  json::value id;
  const std::function<void()> find_id = [&] { id = id_despite_bad_text(std::string(without_byte_order_mark(text))); };
  co_await offload_if(bulky, find_id);
  incoming.refusal = refuse(exchange, id, *error);
  co_return incoming;
}

Task<std::string> Dispatcher::handle(Incoming incoming, Exchange& exchange) {
  if (!incoming.refusal.empty()) co_return std::move(incoming.refusal);
  if (incoming.message.is_array()) co_return co_await handle_batch(std::move(incoming), exchange);
  co_return co_await handle_message(std::move(incoming), exchange);
}

Budget Dispatcher::begin_closing() {
  if (grace_) return *grace_;
  Budget grace = grace_.emplace(Budget().within(kGrace));
  tools_.cancel_reading_jobs();
  if (server_.on_closing) server_.on_closing(grace.deadline);
  return grace;
}

// Batches belong to the 2025-03-26 revision.
Task<std::string> Dispatcher::handle_batch(Incoming incoming, Exchange& exchange) {
  json::array& batch = incoming.message.get_array();
  if (batch.empty() || batch.size() > kMaxBatch) {
    co_return refuse(exchange, nullptr, RpcError(Code::invalid_request, "A batch holds 1 to 100 messages."));
  }
  std::string replies;
  size_t unfinished = batch.size();
  Condition finished;
  const auto serve = [&](json::value item) -> Task<> {
    Exchange own = exchange;
    own.cancel = std::stop_source();
    own.reply_memory.clear();
    const std::stop_callback follow(exchange.cancel.get_token(), [&own] { own.cancel.request_stop(); });
    Incoming part{std::move(item), incoming.memory, ""};
    std::string reply = co_await handle_message(std::move(part), own);
    if (reply.size() > kBulkyBytes && replies.size() + reply.size() > kLargeRepliesInBatch * max_message_bytes()) {
      reply = refuse(own, scalar_at(reply, "id"),
                     RpcError(Code::internal_error, "The batch's replies are too large. Send this request alone."));
      own.reply_memory.clear();
    }
    if (!reply.empty()) replies.append(replies.empty() ? "[" : ",").append(reply);
    std::ranges::move(own.reply_memory, std::back_inserter(exchange.reply_memory));
    --unfinished;
    finished.notify_all();
  };
  const Executor executor = co_await asio::this_coro::executor;
  for (json::value& item : batch) spawn(executor, serve(std::move(item)));
  while (unfinished > 0) co_await finished.wait();
  if (!replies.empty()) replies += ']';
  co_return replies;
}

Task<std::string> Dispatcher::handle_message(Incoming incoming, Exchange& exchange) {
  json::object request;
  if (incoming.message.is_object()) request = std::move(incoming.message.get_object());
  const bool has_id = request.contains("id");
  const json::value id = request["id"].is_string() || request["id"].is_number() ? request["id"] : nullptr;
  const std::string method(string_at(request, "method"));
  if (method.empty() && (request.contains("result") || request.contains("error"))) co_return "";
  json::value& params = request["params"];
  if (params.is_null()) params.emplace_object();
  if (string_at(request, "jsonrpc") != "2.0" || method.empty() || (has_id && id.is_null()) || !params.is_object()) {
    co_return refuse(exchange, id,
                     RpcError(Code::invalid_request,
                              "A request is an object with jsonrpc \"2.0\", a method, a string "
                              "or integer id, and params as an object."));
  }
  if (!has_id) {
    if (method == "notifications/cancelled" && !exchange.scope.empty()) {
      auto [first, last] = running_.equal_range(request_key(exchange, params.get_object()["requestId"]));
      for (; first != last; ++first) first->second.request_stop();
    }
    co_return "";
  }
  size_t& count = counts_[exchange.caller.name];
  if (count >= kMaxRunning) {
    co_return refuse(exchange, id,
                     RpcError(Code::internal_error, "4096 of your requests are running. Try again shortly."));
  }

  const auto entry = running_.emplace(request_key(exchange, id), exchange.cancel);
  ++count;
  exchange.reply_memory.push_back(std::make_shared<Claim>(server_.memory.replies, exchange.caller.name));
  std::string reply;
  try {
    exchange.generation = generation_of(method, params.get_object(), exchange.headers ? &*exchange.headers : nullptr);
    exchange.accepted = true;
    incoming.message = std::move(params);
    json::object result = co_await answer(method, std::move(incoming), exchange);
    if (exchange.generation == Generation::stateless) add_stateless_fields(result, method, server_);
    reply = co_await response(id, std::move(result));
  } catch (const RpcError& error) {
    reply = refuse(exchange, id, error);
  } catch (const std::exception& error) {
    log_line(fmt::format("{} failed: {}", excerpt(method), error.what()));
    reply = refuse(exchange, id, RpcError(Code::internal_error, error.what()));
  }
  running_.erase(entry);
  --count;
  if (exchange.cancel.stop_requested()) reply.clear();
  exchange.reply_memory.back()->assume(2 * reply.size());  // It, and its copy in a transport's buffer.
  co_return reply;
}

Task<json::object> Dispatcher::answer(std::string method, Incoming incoming, Exchange& exchange) {
  const bool stateless = exchange.generation == Generation::stateless;
  if (method == "tools/call") co_return co_await call_tool(std::move(incoming), exchange);
  const json::object& params = incoming.message.get_object();
  if (method == "resources/read") co_return co_await read_resource(std::string(string_at(params, "uri")), exchange);
  if (method == (stateless ? "server/discover" : "initialize")) co_return introduce(params, exchange);
  if (method == "resources/list") co_return list_resources(false);
  if (method == "resources/templates/list") co_return list_resources(true);
  if (method == "tools/list") co_return tools_.list(exchange.caller);
  if (stateless && is_word_of(method, kTaskMethods)) co_return tools_.answer_task(method, params, exchange.caller);
  if (method == "ping" && !stateless) co_return json::object();
  throw RpcError(Code::method_not_found, fmt::format("Method not found: {}.", excerpt(method)));
}

json::object Dispatcher::introduce(const json::object& params, Exchange& exchange) const {
  json::object result{{"capabilities", json::object{{"tools", json::object()}, {"resources", json::object()}}},
                      {"instructions", server_.instructions}};
  if (exchange.generation == Generation::stateless) {
    result["supportedVersions"] = supported_revisions();
    if (server_.detach_after)
      result["capabilities"].as_object()["extensions"].emplace_object()[kTasksExtension].emplace_object();
  } else {
    result["protocolVersion"] = negotiate_handshake(string_at(params, "protocolVersion"));
    result["serverInfo"] = identity(server_);
    exchange.initialized = true;
  }
  return result;
}

json::object Dispatcher::list_resources(bool templates) const {
  json::array listed;
  for (const Resource& resource : server_.resources) {
    if ((resource.uri.find('{') != std::string::npos) != templates) continue;
    listed.emplace_back(json::object{{templates ? "uriTemplate" : "uri", resource.uri},
                                     {"name", resource.name},
                                     {"description", resource.description},
                                     {"mimeType", resource.mime_type}});
  }
  return {{templates ? "resourceTemplates" : "resources", std::move(listed)}};
}

Task<json::object> Dispatcher::call_tool(Incoming incoming, Exchange& exchange) {
  json::object& params = incoming.message.get_object();
  const json::value token =
      object_at(params, "_meta").contains("progressToken") ? params["_meta"].at("progressToken") : nullptr;
  const Executor executor = co_await asio::this_coro::executor;
  const Progress progress(executor, token, [&exchange](std::string line) {
    if (!exchange.cancel.stop_requested()) exchange.notify(std::move(line));
  });
  CallContext context = context_of(exchange);
  context.progress = progress.reporter();
  co_return co_await tools_.call(std::move(params), std::move(context), std::move(incoming.memory),
                                 exchange.generation == Generation::stateless);
}

Task<json::object> Dispatcher::read_resource(std::string uri, Exchange& exchange) {
  for (const Resource& resource : server_.resources) {
    const std::optional<std::string> variable = match_uri(resource.uri, uri);
    if (!variable) continue;
    try {
      const std::string bytes = co_await resource.read(*variable, context_of(exchange));
      co_return resource_contents(uri, resource.mime_type, bytes);
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::not_found) throw;
    }
  }
  json::object data;
  data["uri"] = excerpt(uri, 2048);
  throw RpcError(exchange.generation == Generation::stateless ? Code::invalid_params : Code::resource_not_found,
                 "Resource not found. resources/list names them.", data);
}

}  // namespace reckon::mcp
