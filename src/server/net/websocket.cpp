#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/dial.h"

namespace reckon::net {
namespace {

namespace websocket = boost::beast::websocket;

class Opened : public WebSocket {
 public:
  explicit Opened(Connection connection) : socket_(std::move(connection)) {}

  Task<> shake_hands(const Request& request) {
    socket_.set_option(websocket::stream_base::decorator([headers = request.headers](websocket::request_type& message) {
      for (const auto& [name, value] : headers) message.set(name, value);
    }));
    socket_.read_message_max(request.largest_reply);
    const std::string target = target_of(request.url);
    co_await socket_.async_handshake(request.url.authority, target, asio::use_awaitable);
    boost::beast::get_lowest_layer(socket_).expires_never();
    socket_.set_option(websocket::stream_base::timeout{std::chrono::seconds(30), std::chrono::seconds(30), true});
  }

  Task<std::optional<std::string>> read() override {
    std::string text;
    auto buffer = asio::dynamic_buffer(text);
    const auto [error, size] = co_await socket_.async_read(buffer, asio::as_tuple(asio::use_awaitable));
    if (error) co_return std::nullopt;
    co_return text;
  }

  Task<bool> write(std::string text) override {
    const auto [error, size] = co_await socket_.async_write(asio::buffer(text), asio::as_tuple(asio::use_awaitable));
    co_return !error;
  }

  void close() override { boost::beast::get_lowest_layer(socket_).close(); }

 private:
  websocket::stream<Connection, false> socket_;
};

}  // namespace

Task<std::shared_ptr<WebSocket>> open_websocket(Request request, Budget budget) {
  try {
    Connection connection = co_await dial(request, budget);
    const auto opened = std::make_shared<Opened>(std::move(connection));
    co_await opened->shake_hands(request);
    co_return opened;
  } catch (const boost::system::system_error& error) {
    fail(Fault::engine_lost, "The WebSocket to {} failed: {}.", request.url.authority, error.code().message());
  }
}

}  // namespace reckon::net
