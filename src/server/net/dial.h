// What the HTTP and WebSocket clients share. It is heavy, so only they include it.
#pragma once

#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/tcp_stream.hpp>

#include "server/net/client.h"

namespace reckon::net {

using Plain = boost::beast::tcp_stream;
using Secure = asio::ssl::stream<Plain>;

// The stream keeps the budget's deadline.
Task<Plain> dial(const Request& request, Budget budget);
Task<std::unique_ptr<Secure>> secure(Plain stream, std::string host);

inline std::string target_of(const Url& url) {
  return (url.path.empty() ? "/" : url.path) + (url.query.empty() ? "" : "?" + url.query);
}

}  // namespace reckon::net
