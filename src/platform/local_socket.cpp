#include "platform/local_socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <utility>

namespace reckon {

int listen_at(const std::filesystem::path& path) {
  constexpr int kBacklog = 128;  // Room for every session of a caller to connect at once.
  sockaddr_un address{.sun_family = AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const bool is_bound = bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  if (is_bound && listen(listener, kBacklog) == 0) return listener;
  close(listener);
  return -1;
}

int accept_from(int listener) { return accept4(listener, nullptr, nullptr, SOCK_CLOEXEC); }

HeldSocket::HeldSocket(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC)) {
  struct stat status {};
  if (is_held() && (fstat(descriptor_, &status) != 0 || !S_ISSOCK(status.st_mode)))
    close(std::exchange(descriptor_, -1));
}

HeldSocket::HeldSocket(HeldSocket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

HeldSocket::~HeldSocket() {
  if (is_held()) close(descriptor_);
}

std::string HeldSocket::path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

}  // namespace reckon
