// A child process that talks over one socket, which is its standard input and output.
//
// Invariant: it dies with this object, and with the server however that ends. It inherits no other descriptor and none
// of the server's environment.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/async.h"

namespace reckon {

class Child {
 public:
  struct Options {
    std::vector<std::string> environment;
    std::filesystem::path directory;
    int errors = -1;     // A descriptor for its standard error, which is otherwise dropped.
    bool forks = false;  // Whether its process group needs to be ended for it when the server is killed.
  };
  Child(const Executor& executor, const std::filesystem::path& program, std::vector<std::string> arguments,
        Options options = {{}, {}, -1, false});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Sends a line and reads one (see frame.h), for which it makes room.
  // A spent budget kills the child; its death fails with engine_lost.
  Task<std::string> exchange(std::string_view line, Budget budget);
  // Sends all the input and reads until the child ends.
  Task<std::string> communicate(std::string input, Budget budget);
  bool has_ended() const;
  pid_t id() const;
  int copy_of_socket() const;  // For a caller that talks in its own way.

 private:
  struct State;
  std::shared_ptr<State> state_;
};

std::filesystem::path own_program();

}  // namespace reckon
