// Signed messages over ZeroMQ, on the IPC sockets of a kernel on this machine.
#pragma once

#include <filesystem>

#include "base/async.h"
#include "server/engines/jupyter/message.h"

namespace reckon::jupyter {

json::object new_connection(const std::filesystem::path& prefix);  // As in a connection file, with a new key.

// Null until the kernel has bound its sockets.
std::unique_ptr<Wire> connect_by_zmq(const Executor& executor, const json::object& connection, Wire::Receiver receiver);

}  // namespace reckon::jupyter
