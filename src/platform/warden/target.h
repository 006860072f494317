// The thread whose system call the warden is making: its memory, and paths as it would see them.
//
// Whatever fails throws the error number that the call should get.
#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

namespace reckon::warden {

struct Refusal {
  int number;
};
long checked(long result);  // Throws errno if it is negative.

class Descriptor {
 public:
  explicit Descriptor(long number = -1) : number_(static_cast<int>(number)) {}
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept { return std::swap(number_, other.number_), *this; }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  std::string link() const;  // A path that leads to this very file, whatever is renamed meanwhile.
  std::filesystem::path path() const;
  mode_t type() const;

 private:
  int number_;
};

// A name in a folder, and what it names. Both are held open, so a rule is checked on what is then used.
struct Entry {
  Descriptor folder;
  std::string name;
  Descriptor object;  // Not open if there is none.
  bool ends_in_slash = false;

  std::filesystem::path path() const { return folder.path() / name; }
  std::string spelling() const { return ends_in_slash ? name + "/" : name; }
};

class Target {
 public:
  explicit Target(pid_t thread) : thread_(thread) {}

  std::string text_at(std::uint64_t address) const;
  void copy(std::uint64_t address, void* to, size_t size) const;
  Descriptor folder(int number) const;  // One of its descriptors, or AT_FDCWD, as a place to start from.
  Descriptor socket(int number) const;
  void adopt_umask() const;
  bool has_signal() const;  // One that is waiting to be delivered.

  Entry find(int start, const std::string& path, bool follow);
  Descriptor object(int start, const std::string& path, int at_flags);  // It must exist.

 private:
  pid_t process() const;
  Entry walk(const Descriptor& start, std::string path, bool follow);
  Entry follow_link(Entry link);

  pid_t thread_;
  int links_ = 0;
};

// The warden's own files in /proc, which it could open and the code must not.
bool is_of_the_warden(const std::filesystem::path& path);

}  // namespace reckon::warden
