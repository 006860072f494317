// The authorization server, and the guard of /mcp, as MCP's authorization pages and OAuth 2.1 describe them.
#pragma once

#include "server/auth/page.h"
#include "server/auth/tokens.h"

namespace reckon::auth {

class Authority : public mcp::Gate {
 public:
  Authority(Accounts accounts, const std::string& config_file, RoleSummaries roles);

  Task<> start() { return tokens_.end_stale_grants(); }
  Task<std::variant<mcp::Caller, mcp::WebResponse>> admit(mcp::WebRequest request) override;
  Task<mcp::WebResponse> respond(mcp::WebRequest request) override;

 private:
  Task<mcp::WebResponse> answer_json(const mcp::WebRequest& request);
  Task<mcp::WebResponse> authorize(const mcp::WebRequest& request);

  Accounts accounts_;
  RoleSummaries roles_;
  Grants grants_;
  Clients clients_{grants_};
  Tokens tokens_;
};

}  // namespace reckon::auth
