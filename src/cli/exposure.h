// How the server faces the network under a config. Whatever is unsafe or incomplete fails, with its line.
#pragma once

#include "server/auth/page.h"
#include "server/config/config.h"
#include "server/mcp/http.h"

namespace reckon::cli {

std::string public_origin(const Config& config);  // Empty if there is none.
mcp::HttpOptions http_options(const Config& config, bool authenticated);
auth::RoleSummaries role_summaries(const Config& config, const mcp::Server& server);

}  // namespace reckon::cli
