// Unix sockets that are named by a path. No descriptor from here is passed on to a program that is started.
#pragma once

#include <filesystem>
#include <string>

namespace reckon {

// These give a descriptor, or -1 with errno set.
int listen_at(const std::filesystem::path& path);
int accept_from(int listener);

// The socket that a path named at one moment. Whoever can write in its folder cannot turn it into a link afterwards.
class HeldSocket {
 public:
  explicit HeldSocket(const std::filesystem::path& path);
  ~HeldSocket();
  HeldSocket(HeldSocket&& other) noexcept;
  HeldSocket& operator=(HeldSocket&&) = delete;

  bool is_held() const { return descriptor_ >= 0; }  // False if the path named anything else, or nothing.
  std::string path() const;                          // Leads to that very socket for as long as this lives.

 private:
  int descriptor_;
};

}  // namespace reckon
