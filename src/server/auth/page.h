// The sign-in and consent page. Everything that a client supplies is escaped, and the page runs no script.
#pragma once

#include "server/auth/clients.h"

namespace reckon::auth {

using RoleSummaries = std::vector<std::pair<std::string, std::string>>;  // A heading, and what the role allows.

struct SignInForm {
  const Client& client;
  std::string redirect_uri;
  const RoleSummaries& roles;
  bool asks_name;
  std::string query;  // Of the authorization request.
  std::string csrf;
  std::string name = {};
  std::string problem = {};
};

mcp::WebResponse sign_in_page(const std::string& base_url, const SignInForm& form);
mcp::WebResponse error_page(const std::string& base_url, unsigned status, std::string_view problem);

}  // namespace reckon::auth
