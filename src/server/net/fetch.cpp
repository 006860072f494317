#include <utility>  // Boost 1.81's awaitable.hpp needs it first.

#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "server/net/dial.h"

namespace reckon::net {
namespace {

namespace http = boost::beast::http;

Task<Reply> exchange(Connection& stream, const Request& request) {
  http::request<http::string_body> message(http::string_to_verb(request.method), target_of(request.url), 11,
                                           request.body);
  message.set(http::field::host, request.url.authority);
  message.set(http::field::user_agent, "reckon");
  message.set(http::field::connection, "close");
  for (const auto& [name, value] : request.headers) message.set(name, value);
  message.prepare_payload();
  co_await http::async_write(stream, message, asio::use_awaitable);
  boost::beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(request.largest_reply);
  co_await http::async_read_header(stream, buffer, parser, asio::use_awaitable);
  co_await http::async_read(stream, buffer, parser, asio::use_awaitable);
  Reply reply;
  reply.status = parser.get().result_int();
  reply.body = std::move(parser.get().body());
  co_return reply;
}

}  // namespace

Task<Reply> fetch(Request request, Budget budget) {
  try {
    Connection connection = co_await dial(request, budget);
    co_return co_await exchange(connection, request);
  } catch (const boost::system::system_error& error) {
    fail(Fault::engine_lost, "The request to {} failed: {}.", request.url.authority, error.code().message());
  }
}

}  // namespace reckon::net
