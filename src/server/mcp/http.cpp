#include "server/mcp/http.h"

#include <sys/resource.h>
#include <unistd.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/log.h"
#include "base/random_id.h"
#include "base/text.h"
#include "platform/peer.h"
#include "server/mcp/http_wire.h"

namespace reckon::mcp {
namespace {

namespace http = boost::beast::http;
using asio::ip::tcp;
using Parser = http::request_parser<http::string_body>;
constexpr auto kAsTuple = asio::as_tuple(asio::use_awaitable);
constexpr size_t kLargestForm = 32768;  // The body that a stranger may send.
constexpr size_t kLargestRead = 65536;

WebRequest head_of(const http::request<http::string_body>& message) {
  const std::string_view target = message.target();
  const size_t mark = std::min(target.find('?'), target.size());
  WebRequest request{std::string(message.method_string()), std::string(target.substr(0, mark)),
                     std::string(target.substr(std::min(mark + 1, target.size())))};
  for (const auto& field : message) {
    const auto [entry, is_new] = request.headers.try_emplace(lower_case(field.name_string()), field.value());
    if (!is_new) entry->second.append(", ").append(field.value());
  }
  return request;
}

std::optional<WebResponse> refusal_for(const boost::system::error_code& error, size_t largest) {
  if (error == http::error::header_limit) return refusal(431, "The header is at most 16 KiB.");
  if (error == http::error::body_limit)
    return refusal(413, fmt::format("This message is at most {} KiB.", largest >> 10U));
  const bool malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                         error != http::error::end_of_stream && error != http::error::partial_message;
  if (malformed) return refusal(400, "Malformed HTTP: " + error.message() + ".");
  return std::nullopt;
}

// One request in the dispatcher, and what it has produced so far.
struct Running {
  Exchange exchange;
  std::vector<std::string> notifications;
  std::optional<std::string> reply;
  Condition changed;

  static Task<> run(std::shared_ptr<Running> self, Dispatcher& dispatcher, std::string body,
                    std::shared_ptr<Claim> upload) {
    Incoming incoming = co_await dispatcher.take_in(std::move(body), self->exchange);
    upload.reset();
    self->reply = co_await dispatcher.handle(std::move(incoming), self->exchange);
    self->changed.notify_all();
  }
};

class Connection;

struct Shared {
  Dispatcher& dispatcher;
  HttpOptions options;
  std::list<Connection*> open = {};            // The oldest first.
  std::map<std::string, size_t> held_by = {};  // How many of them each caller has.
};

class Connection {
 public:
  Connection(tcp::socket socket, Shared& shared)
      : stream_(std::move(socket)), shared_(shared), options_(shared.options) {
    boost::system::error_code ignored;
    stream_.socket().set_option(tcp::no_delay(true), ignored);
    asio::ip::address address = stream_.socket().remote_endpoint(ignored).address();
    if (address.is_v6() && address.to_v6().is_v4_mapped())
      address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
    peer_ = address.to_string();
  }
  ~Connection() { leave(); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  Task<> serve() {
    if (!find_room())
      co_return co_await close_with(refusal(503, "Too many connections. Try again shortly.", "Retry-After: 1\r\n"));
    // GCC 12 miscompiles co_await in the condition of a loop.
    for (bool more = true; more;) more = co_await serve_one();
  }

 private:
  // Where callers are known, a stranger's connection gives way, so slow senders cannot fill the server.
  bool find_room() {
    if (shared_.open.size() >= options_.max_connections) {
      const auto stranger =
          std::ranges::find_if(shared_.open, [](const Connection* other) { return other->holder_.empty(); });
      if (options_.gate == nullptr || stranger == shared_.open.end()) return false;
      (*stranger)->stream_.close();
      (*stranger)->leave();
    }
    place_ = shared_.open.insert(shared_.open.end(), this);
    return true;
  }

  void leave() {
    if (!holder_.empty()) --shared_.held_by[std::exchange(holder_, "")];
    if (place_) shared_.open.erase(*place_);
    place_.reset();
  }

  bool hold_for(const std::string& caller) {
    if (holder_ == caller) return true;
    if (shared_.held_by[caller] >= options_.max_connections / 2) return false;
    if (!holder_.empty()) --shared_.held_by[holder_];
    ++shared_.held_by[holder_ = caller];
    return true;
  }

  // Unread input would turn the close into a reset, and the client would lose the response.
  Task<> close_with(WebResponse last) {
    last.fields += "Connection: close\r\n";
    co_await send(written(last));
    boost::system::error_code ignored;
    stream_.socket().shutdown(tcp::socket::shutdown_send, ignored);
    stream_.expires_after(std::chrono::seconds(2));
    buffer_.clear();
    for (boost::system::error_code error; !error;) {
      error = std::get<0>(co_await stream_.async_read_some(buffer_.prepare(4096), kAsTuple));
    }
  }

  Task<std::optional<WebResponse>> admit(WebRequest& request, Caller& caller) {
    if (auto settled = screen(request, peer_, options_); settled || !is_endpoint(request)) co_return settled;
    is_own_user_ =
        is_own_user_ || !options_.only_own_user || user_of_peer(stream_.socket().native_handle()) == geteuid();
    if (!is_own_user_) {
      co_return refusal(403,
                        "This server is only for the user who started it. For others, set up [auth], or start it with "
                        "--allow-unauthenticated.");
    }
    if (options_.gate != nullptr) {
      auto verdict = co_await options_.gate->admit(request);
      if (const auto* response = std::get_if<WebResponse>(&verdict)) co_return *response;
      caller = std::move(std::get<Caller>(verdict));
      if (!hold_for(caller.name))
        co_return refusal(429, "You hold half of the server's connections. Close some.", "Retry-After: 1\r\n");
    }
    co_return screen_call(request, options_);
  }

  // A body of stated length has its memory before any of it is read, and one in chunks as it grows.
  Task<boost::system::error_code> read_body(Parser& parser, bool awaits_leave, Claim& memory) {
    const Budget unlimited;
    const size_t length = parser.content_length().value_or(0);
    co_await memory.resize(length, unlimited);
    if (awaits_leave) co_await send(head(100, ""));
    buffer_.reserve(std::min(length, kLargestRead));
    stream_.expires_after(options_.idle_time);
    boost::system::error_code error;
    while (!error && !parser.is_done()) {
      error = std::get<0>(co_await http::async_read_some(stream_, buffer_, parser, kAsTuple));
      if (parser.chunked()) co_await memory.resize(parser.get().body().capacity(), unlimited);
    }
    co_return error;
  }

  Task<bool> serve_one() {
    Parser parser;
    size_t largest = shared_.dispatcher.max_message_bytes();
    parser.header_limit(options_.max_header_bytes);
    parser.body_limit(largest);
    stream_.expires_after(options_.idle_time);
    auto error = std::get<0>(co_await http::async_read_header(stream_, buffer_, parser, kAsTuple));
    WebRequest request = head_of(parser.get());
    Caller caller;
    std::optional<WebResponse> settled;
    if (!error) settled = co_await admit(request, caller);
    if (!error && !settled && !is_endpoint(request)) {
      parser.body_limit(largest = kLargestForm);
      if (parser.content_length().value_or(0) > largest) error = http::error::body_limit;
    }
    // Strangers' forms are small, and must not use up the share of a caller.
    auto upload = std::make_shared<Claim>(shared_.dispatcher.memory().uploads, is_endpoint(request) ? caller.name : "");
    const bool awaits_leave = lower_case(request.header("expect")) == "100-continue";
    try {
      if (!error && !settled && !parser.is_done()) error = co_await read_body(parser, awaits_leave, *upload);
    } catch (const Failure& failure) {
      settled = refusal(failure.fault() == Fault::too_large ? 413 : 503, failure.what(), "Retry-After: 1\r\n");
    }
    if (error) settled = refusal_for(error, largest);
    if (settled) co_await close_with(std::move(*settled));
    if (error || settled) co_return false;
    request.body = std::move(parser.get().body());
    bool sent = false;
    if (is_endpoint(request)) {
      sent = co_await dispatch(start(std::move(request), std::move(caller), std::move(upload)));
    } else {
      const bool is_head = request.method == "HEAD";
      WebResponse response = co_await options_.gate->respond(std::move(request));
      if (is_head) response.body.clear();
      sent = co_await send(written(response));
    }
    co_return parser.keep_alive() && sent;
  }

  std::shared_ptr<Running> start(WebRequest request, Caller caller, std::shared_ptr<Claim> upload) {
    const auto header = [&request](const std::string& name) {
      return request.headers.contains(name) ? std::optional(request.header(name)) : std::nullopt;
    };
    auto running = std::make_shared<Running>();
    Exchange& exchange = running->exchange;
    exchange.caller = std::move(caller);
    exchange.scope = request.header("mcp-session-id");
    exchange.headers = {header("mcp-protocol-version"), header("mcp-method"), header("mcp-name")};
    const bool takes_stream = request.header("accept").find("text/event-stream") != std::string::npos;
    exchange.notify = [self = running.get(), takes_stream](std::string note) {
      if (takes_stream) self->notifications.push_back(std::move(note));
      self->changed.notify_all();
    };
    // In the stateless revision, hanging up cancels the request. The earlier ones say that it must not.
    stream_.socket().async_wait(tcp::socket::wait_read, [this, running](const boost::system::error_code& error) {
      if (error || running->reply || running->exchange.generation != Generation::stateless) return;
      char byte = 0;
      const ssize_t got = recv(stream_.socket().native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
      if (got == 0 || (got < 0 && errno != EAGAIN)) running->exchange.cancel.request_stop();
    });
    spawn(stream_.get_executor(),
          Running::run(running, shared_.dispatcher, std::move(request.body), std::move(upload)));
    return running;
  }

  Task<bool> dispatch(std::shared_ptr<Running> running) {
    std::string fields(options_.gate != nullptr ? kCorsFields : "");
    bool streaming = false;
    while (!running->reply || !running->notifications.empty()) {
      if (running->notifications.empty()) {
        co_await running->changed.wait();
        continue;
      }
      std::string bytes = std::exchange(streaming, true) ? "" : stream_head(fields);
      for (const std::string& note : std::exchange(running->notifications, {})) bytes += event_chunk(note);
      co_await send(std::move(bytes));
    }
    boost::system::error_code ignored;
    stream_.socket().cancel(ignored);
    std::string& reply = running->reply.value();
    std::string bytes;
    // A request that was cancelled has no reply, so it gets a stream that ends at once.
    if (streaming || running->exchange.cancel.stop_requested()) {
      bytes = (streaming ? "" : stream_head(fields)) + (reply.empty() ? "" : event_chunk(reply)) + "0\r\n\r\n";
    } else {
      // The session id holds no state. It keeps one client's request ids, and so its cancellations, from another's.
      if (running->exchange.initialized) fields += fmt::format("Mcp-Session-Id: {}\r\n", random_id());
      bytes = written(
          {.status = reply.empty() ? 202 : status_of(running->exchange), .body = std::move(reply), .fields = fields});
    }
    co_return co_await send(std::move(bytes));
  }

  Task<bool> send(std::string bytes) {
    stream_.expires_after(options_.idle_time);
    co_return !std::get<0>(co_await asio::async_write(stream_, asio::buffer(bytes), kAsTuple));
  }

  boost::beast::tcp_stream stream_;
  boost::beast::flat_buffer buffer_;
  Shared& shared_;
  const HttpOptions& options_;
  std::string peer_;
  bool is_own_user_ = false;
  std::string holder_;  // The caller that last proved itself on it.
  std::optional<std::list<Connection*>::iterator> place_;
};

Task<> serve_connection(tcp::socket socket, std::shared_ptr<Shared> shared) {
  Connection connection(std::move(socket), *shared);
  co_await connection.serve();
}

tcp::acceptor listen(const Executor& executor, const HttpOptions& options) {
  // The usual soft limit of 1024 descriptors would leave none for workers.
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  std::string host = lower_case(options.host) == "localhost" ? "127.0.0.1" : options.host;
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  try {
    return {executor, tcp::endpoint(asio::ip::make_address(host), options.port)};
  } catch (const boost::system::system_error& error) {
    fail(Fault::unable, "Cannot listen on {} port {}: {}. Choose another with --port.", options.host, options.port,
         error.code().message());
  }
}

}  // namespace

Task<> serve_http(Dispatcher& dispatcher, HttpOptions options) {
  const Executor executor = co_await asio::this_coro::executor;
  tcp::acceptor acceptor = listen(executor, options);
  const tcp::endpoint local = acceptor.local_endpoint();
  const std::string address = local.address().to_string();
  log_line(fmt::format("listening on http://{}:{}/mcp", local.address().is_v6() ? "[" + address + "]" : address,
                       local.port()));
  const auto shared = std::make_shared<Shared>(Shared{dispatcher, std::move(options)});
  for (;;) {
    auto [error, socket] = co_await acceptor.async_accept(kAsTuple);
    if (!error) {
      spawn(executor, serve_connection(std::move(socket), shared));
      // One a turn would leave a crowd that arrives together waiting behind all the work of those before it.
      for (acceptor.non_blocking(true); !error;) {
        tcp::socket next = acceptor.accept(error);
        if (!error) spawn(executor, serve_connection(std::move(next), shared));
      }
    } else {
      const Budget pause = Budget().within(std::chrono::milliseconds(50));  // Out of descriptors, most likely.
      co_await sleep_out(pause);
    }
  }
}

}  // namespace reckon::mcp
