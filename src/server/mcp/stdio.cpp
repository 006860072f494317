#include "server/mcp/stdio.h"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>

#include "base/log.h"
#include "base/text.h"

namespace reckon::mcp {
namespace {

constexpr size_t kMaxUnsentBytes = size_t{64} << 20U;

class StdioTransport {
 public:
  StdioTransport(const Executor& executor, Dispatcher& dispatcher)
      : executor_(executor),
        dispatcher_(dispatcher),
        input_(executor, dup(STDIN_FILENO)),
        output_(executor, dup(STDOUT_FILENO)) {}
  // Asio made the descriptors non-blocking, which whoever shares them would feel.
  ~StdioTransport() {
    fcntl(STDIN_FILENO, F_SETFL, input_flags_);
    fcntl(STDOUT_FILENO, F_SETFL, output_flags_);
  }
  StdioTransport(const StdioTransport&) = delete;
  StdioTransport& operator=(const StdioTransport&) = delete;

  Task<> run() {
    std::vector<char> chunk(65536);
    for (;;) {
      while (unsent_.size() > kMaxUnsentBytes) co_await changed_.wait();
      const auto [error, size] =
          co_await input_.async_read_some(asio::buffer(chunk), asio::as_tuple(asio::use_awaitable));
      if (error) break;
      co_await receive(std::string_view(chunk.data(), size));
    }
    co_await receive("\n");
    const Budget grace = dispatcher_.begin_closing();
    while (running_ > 0 && !grace.spent()) co_await changed_.wait(grace);
    if (running_ > 0) log_line(fmt::format("the input ended, so {} unfinished calls are cancelled", running_));
    closing_.request_stop();
    co_await dispatcher_.wind_down();
    while (running_ > 0 || writing_) co_await changed_.wait();
  }

 private:
  Task<> receive(std::string_view bytes) {
    while (!bytes.empty()) {
      const size_t end = bytes.find('\n');
      if (!overlong_) line_ += bytes.substr(0, end);
      if (line_.size() > dispatcher_.max_message_bytes()) {
        overlong_ = true;
        line_.clear();
        const std::string message = fmt::format("A message is at most {} MiB.", dispatcher_.max_message_bytes() >> 20U);
        send(to_json(error_response(nullptr, RpcError(Code::invalid_request, message))));
      }
      if (end == std::string_view::npos) co_return;
      if (!trim(line_).empty()) {
        // The next line waits for this, so calls begin in the order in which they were sent.
        Exchange exchange;
        Incoming incoming = co_await dispatcher_.take_in(std::move(line_), exchange);
        ++running_;
        spawn(executor_, serve(std::move(incoming), std::move(exchange)));
      }
      line_.clear();
      overlong_ = false;
      bytes.remove_prefix(end + 1);
    }
  }

  Task<> serve(Incoming incoming, Exchange exchange) {
    exchange.scope = "stdio";
    exchange.notify = [this](const std::string& note) { send(note); };
    const std::stop_callback on_close(closing_.get_token(), [&exchange] { exchange.cancel.request_stop(); });
    const std::string reply = co_await dispatcher_.handle(std::move(incoming), exchange);
    if (!reply.empty()) {
      std::ranges::move(exchange.reply_memory, std::back_inserter(unsent_memory_));
      send(reply);
    }
    --running_;
    changed_.notify_all();
  }

  void send(const std::string& line) {
    unsent_.append(line).push_back('\n');
    if (!std::exchange(writing_, true)) spawn(executor_, write());
  }

  Task<> write() {
    while (!unsent_.empty()) {
      const std::string bytes = std::exchange(unsent_, {});
      const std::vector<std::shared_ptr<Claim>> memory = std::exchange(unsent_memory_, {});
      changed_.notify_all();
      co_await asio::async_write(output_, asio::buffer(bytes), asio::as_tuple(asio::use_awaitable));
    }
    writing_ = false;
    changed_.notify_all();
  }

  Executor executor_;
  Dispatcher& dispatcher_;
  int input_flags_ = fcntl(STDIN_FILENO, F_GETFL);
  int output_flags_ = fcntl(STDOUT_FILENO, F_GETFL);
  asio::posix::stream_descriptor input_;
  asio::posix::stream_descriptor output_;
  std::string line_;
  bool overlong_ = false;
  std::string unsent_;
  std::vector<std::shared_ptr<Claim>> unsent_memory_;
  bool writing_ = false;
  size_t running_ = 0;
  std::stop_source closing_;
  Condition changed_;
};

}  // namespace

Task<> serve_stdio(Dispatcher& dispatcher) {
  StdioTransport transport(co_await asio::this_coro::executor, dispatcher);
  co_await transport.run();
}

}  // namespace reckon::mcp
