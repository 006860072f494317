#include "server/net/connection.h"

#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace reckon::net {

Task<> Connection::start_tls(std::string host) {
  static asio::ssl::context context = [] {
    asio::ssl::context made(asio::ssl::context::tls_client);
    made.set_default_verify_paths();
    made.set_verify_mode(asio::ssl::verify_peer);
    return made;
  }();
  tls_ = std::make_unique<asio::ssl::stream<Tcp&>>(*tcp_, context);
  SSL_ctrl(tls_->native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
  tls_->set_verify_callback(asio::ssl::host_name_verification(host));
  co_await tls_->async_handshake(asio::ssl::stream_base::client, asio::use_awaitable);
}

void Connection::read_some(const std::vector<asio::mutable_buffer>& buffers, Done done) {
  tls_ ? tls_->async_read_some(buffers, std::move(done)) : tcp_->async_read_some(buffers, std::move(done));
}

void Connection::write_some(const std::vector<asio::const_buffer>& buffers, Done done) {
  tls_ ? tls_->async_write_some(buffers, std::move(done)) : tcp_->async_write_some(buffers, std::move(done));
}

}  // namespace reckon::net
