// The applications that ask for access: registered here (RFC 7591), or named by the URL of a metadata document.
// Whatever is wrong with one is thrown as a Refusal.
#pragma once

#include "server/auth/grants.h"
#include "server/mcp/gate.h"
#include "server/net/client.h"

namespace reckon::auth {

struct Client {
  std::string id;
  std::string name;  // Its own claim.
  std::vector<std::string> redirect_uris;

  bool redirects_to(const std::string& uri) const;  // A loopback address matches on any port.
};

// Over HTTPS, at most 16 KiB, within five seconds.
Task<Client> fetch_client_document(std::string id, net::Route route);

class Clients {
 public:
  explicit Clients(Grants& grants) : grants_(grants) {}

  Task<json::object> enrol(mcp::WebRequest request);
  Task<Client> find(std::string id);
  // The id of the client at the token or revocation endpoint, once any secret of its has been checked.
  std::string identify(const mcp::WebRequest& request, net::Form& form);

 private:
  Grants& grants_;
  std::map<std::string, std::pair<Client, Clock::time_point>> documents_;
  size_t fetching_ = 0;
};

}  // namespace reckon::auth
