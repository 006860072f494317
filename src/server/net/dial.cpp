#include "server/net/dial.h"

#include <netdb.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/this_coro.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "platform/offload.h"

namespace reckon::net {

Task<std::vector<std::string>> resolve(std::string host, Budget budget) {
  const auto addresses = std::make_shared<std::vector<std::string>>();
  std::function<void(std::stop_token)> look_up = [addresses, host](const std::stop_token&) {
    const addrinfo wanted{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), nullptr, &wanted, &found) != 0) return;
    for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
      std::array<char, NI_MAXHOST> text{};
      if (getnameinfo(entry->ai_addr, entry->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0)
        addresses->emplace_back(text.data());
    }
    freeaddrinfo(found);
  };
  co_await offload(std::move(look_up), budget);
  co_return *addresses;
}

Task<Connection> dial(const Request& request, Budget budget) {
  const std::vector<std::string> addresses = co_await request.route.resolver(request.url.host, budget);
  if (request.route.allows && !std::ranges::all_of(addresses, request.route.allows)) {
    fail(Fault::denied, "{} is not at a public address.", request.url.host);
  }
  const long port = std::strtol(request.url.port.c_str(), nullptr, 10);
  std::string problem = "its name was not found";
  for (const std::string& address : addresses) {
    if (port > 65535) fail(Fault::bad_input, "A port is at most 65535.");
    Connection::Tcp stream(co_await asio::this_coro::executor);
    stream.expires_at(budget.deadline);
    const asio::ip::tcp::endpoint endpoint(asio::ip::make_address(address), static_cast<std::uint16_t>(port));
    auto [error] = co_await stream.async_connect(endpoint, asio::as_tuple(asio::use_awaitable));
    problem = error.message();
    if (error) continue;
    stream.socket().set_option(asio::ip::tcp::no_delay(true), error);
    Connection connection(std::move(stream));
    if (request.url.scheme == "https") co_await connection.start_tls(request.url.host);
    co_return connection;
  }
  fail(Fault::engine_lost, "Cannot reach {}: {}.", request.url.authority, problem);
}

}  // namespace reckon::net
