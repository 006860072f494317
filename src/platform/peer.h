// Who is at the other end of a connection within this machine, as the kernel records it.
#pragma once

#include <sys/types.h>

#include <optional>

namespace reckon {

// For TCP (see sock_diag(7)). Nothing if the other end is elsewhere, or has been closed.
std::optional<uid_t> user_of_peer(int socket);
// For a Unix socket. The id is the one that this process sees, whatever namespace the peer is in.
pid_t process_of_peer(int socket);

}  // namespace reckon
