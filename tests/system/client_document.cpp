// Fetches a client's metadata document, with every name resolved to this machine.
// Usage: client-document URL guarded|open
#include <iostream>

#include "server/auth/clients.h"

namespace reckon {
namespace {

Task<std::vector<std::string>> loopback() { co_return std::vector<std::string>(1, "127.0.0.1"); }

Task<> show(std::string url, bool guarded) {
  net::Route route;
  route.resolver = [](const std::string&, const Budget&) { return loopback(); };
  if (guarded) route.allows = net::is_public_address;
  const auth::Client client = co_await auth::fetch_client_document(url, route);
  std::cout << client.name << '\n';
}

}  // namespace
}  // namespace reckon

int main(int /*argc*/, char** argv) try {
  reckon::run_loop(
      [argv](const reckon::Executor&) { return reckon::show(argv[1], argv[2] == std::string("guarded")); });
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}
