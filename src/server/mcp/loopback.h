// Which names mean this machine. Checking Host and Origin against them stops DNS rebinding.
#pragma once

#include <string_view>

namespace reckon::mcp {

bool is_loopback_host(std::string_view host);            // localhost, 127.x.y.z or ::1.
bool is_loopback_authority(std::string_view authority);  // The same, with an optional port.
bool is_loopback_origin(std::string_view origin);

}  // namespace reckon::mcp
