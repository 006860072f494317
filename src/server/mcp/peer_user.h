// Who is at the other end of a TCP connection within this machine, as the kernel records it (see sock_diag(7)).
#pragma once

#include <sys/types.h>

#include <optional>

namespace reckon::mcp {

std::optional<uid_t> user_of_peer(int socket);  // Nothing if the other end is elsewhere, or has been closed.

}  // namespace reckon::mcp
