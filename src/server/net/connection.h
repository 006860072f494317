// A TCP connection, with or without TLS, as one type of stream for Beast.
//
// Beast's clients are instantiated for each type of stream, and Asio's TLS for each type of handler. Both are costly to
// compile, so this erases the two types. A handler runs on the connection's executor, which is the only one there is.
#pragma once

#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/role.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <memory>
#include <vector>

#include "base/async.h"

namespace reckon::net {

class Connection {
 public:
  using Tcp = boost::beast::tcp_stream;
  using executor_type = Executor;

  explicit Connection(Tcp tcp) : tcp_(std::make_unique<Tcp>(std::move(tcp))) {}
  Task<> start_tls(std::string host);  // Throws unless the system's certificates vouch for the host.

  Executor get_executor() const noexcept { return tcp_->get_executor(); }
  Tcp& next_layer() const { return *tcp_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    read_some(listed<asio::mutable_buffer>(buffers), erased(std::move(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    write_some(listed<asio::const_buffer>(buffers), erased(std::move(handler)));
  }

  // Beast calls this to end a WebSocket. Its closing frames have marked the end, so TLS need not mark it again.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type, Connection& connection, Handler handler) {
    boost::system::error_code error;
    connection.tcp_->socket().close(error);
    asio::post(connection.get_executor(), [own = std::move(handler), error]() mutable { own(error); });
  }

 private:
  using Done = std::function<void(boost::system::error_code, size_t)>;

  template <typename Buffer, typename Buffers>
  static std::vector<Buffer> listed(const Buffers& buffers) {
    return {asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers)};
  }

  // Handlers can only be moved, and a std::function must be able to copy.
  template <typename Handler>
  static Done erased(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](boost::system::error_code error, size_t size) {
      (*shared)(error, size);
    };
  }

  void read_some(const std::vector<asio::mutable_buffer>& buffers, Done done);
  void write_some(const std::vector<asio::const_buffer>& buffers, Done done);

  std::unique_ptr<Tcp> tcp_;                      // On the heap, since tls_ refers to it and a connection moves.
  std::unique_ptr<asio::ssl::stream<Tcp&>> tls_;  // Null for a plain connection.
};

}  // namespace reckon::net
