#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/as_tuple.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/dial.h"

namespace reckon::net {
namespace {

namespace websocket = boost::beast::websocket;

template <typename Stream>
class Opened : public WebSocket {
 public:
  explicit Opened(Stream stream) : socket_(std::move(stream)) {}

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
  websocket::stream<Stream, false> socket_;
};

template <typename Stream>
Task<std::shared_ptr<WebSocket>> upgrade(Stream stream, const Request& request) {
  const auto opened = std::make_shared<Opened<Stream>>(std::move(stream));
  co_await opened->shake_hands(request);
  co_return opened;
}

}  // namespace

Task<std::shared_ptr<WebSocket>> open_websocket(Request request, Budget budget) {
  try {
    Plain plain = co_await dial(request, budget);
    if (request.url.scheme != "https") co_return co_await upgrade(std::move(plain), request);
    const std::unique_ptr<Secure> secured = co_await secure(std::move(plain), request.url.host);
    co_return co_await upgrade(std::move(*secured), request);
  } catch (const boost::system::system_error& error) {
    fail(Fault::engine_lost, "The WebSocket to {} failed: {}.", request.url.authority, error.code().message());
  }
}

}  // namespace reckon::net
