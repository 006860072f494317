#include "platform/peer.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>

namespace reckon {
namespace {

// Copies one end of the socket in the kernel's byte order, and gives its family, or 0.
std::uint8_t read_end(int socket, decltype(getsockname) get_name, std::uint16_t& port, void* address) {
  sockaddr_storage name{};
  socklen_t size = sizeof name;
  if (get_name(socket, reinterpret_cast<sockaddr*>(&name), &size) != 0) return 0;
  const auto& v4 = reinterpret_cast<const sockaddr_in&>(name);
  const auto& v6 = reinterpret_cast<const sockaddr_in6&>(name);
  port = name.ss_family == AF_INET ? v4.sin_port : v6.sin6_port;
  if (name.ss_family == AF_INET) std::memcpy(address, &v4.sin_addr, sizeof v4.sin_addr);
  if (name.ss_family == AF_INET6) std::memcpy(address, &v6.sin6_addr, sizeof v6.sin6_addr);
  return static_cast<std::uint8_t>(name.ss_family);
}

}  // namespace

std::optional<uid_t> user_of_peer(int socket) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } question{};
  question.header = {.nlmsg_len = sizeof question, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
  inet_diag_sockid& wanted = question.body.id;
  question.body.sdiag_protocol = IPPROTO_TCP;
  question.body.sdiag_family = read_end(socket, getpeername, wanted.idiag_sport, wanted.idiag_src);
  if (read_end(socket, getsockname, wanted.idiag_dport, wanted.idiag_dst) != question.body.sdiag_family) return {};
  wanted.idiag_cookie[0] = wanted.idiag_cookie[1] = INET_DIAG_NOCOOKIE;

  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } answer{};
  const int kernel = ::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  if (kernel < 0) return {};
  const bool answered = send(kernel, &question, sizeof question, 0) == sizeof question &&
                        recv(kernel, &answer, sizeof answer, MSG_DONTWAIT) == sizeof answer &&
                        answer.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
  close(kernel);
  // A closed socket is reported as root's, and the search falls back to whoever listens on that port.
  if (!answered || answer.body.idiag_inode == 0 || answer.body.idiag_state == TCP_LISTEN) return {};
  return answer.body.idiag_uid;
}

pid_t process_of_peer(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer.pid;
}

}  // namespace reckon
