#include "platform/proc/tree.h"

#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace reckon {

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> all;
  std::error_code gone;
  for (std::filesystem::directory_iterator task(fmt::format("/proc/{}/task", parent), gone), end; task != end;
       task.increment(gone)) {
    std::ifstream children(task->path() / "children");
    for (pid_t child = 0; children >> child;) all.push_back(child);
  }
  return all;
}

std::vector<pid_t> descendants(pid_t root) {
  std::vector<pid_t> all = {root};
  for (size_t i = 0; i < all.size() && all.size() < 10'000; ++i) {
    const std::vector<pid_t> children = children_of(all[i]);
    all.insert(all.end(), children.begin(), children.end());
  }
  return all;
}

unsigned long long figure_of(pid_t pid, const char* file, std::string_view label, int base) {
  std::ifstream lines(fmt::format("/proc/{}/{}", pid, file));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) return std::strtoull(line.c_str() + label.size(), nullptr, base);
  }
  return 0;
}

int watch_for_end(pid_t pid) { return static_cast<int>(syscall(SYS_pidfd_open, pid, 0)); }

bool ignores_interrupts(pid_t pid) { return (figure_of(pid, "status", "SigIgn:", 16) >> (SIGINT - 1) & 1U) != 0; }

long processor_ticks(pid_t pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string skipped;
  constexpr int kFieldsBeforeTimes = 11;
  for (int i = 0; i < kFieldsBeforeTimes; ++i) fields >> skipped;
  long user = 0;
  long system = 0;
  fields >> user >> system;
  return user + system;
}

long resident_kb(pid_t pid) {
  long size = 0;
  long pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> pages;
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

std::vector<std::filesystem::path> programs_of(pid_t pid) {
  std::error_code gone;
  std::vector<std::filesystem::path> programs = {std::filesystem::read_symlink(fmt::format("/proc/{}/exe", pid), gone)};
  std::ifstream command(fmt::format("/proc/{}/cmdline", pid));
  for (std::string word; programs.size() < 3 && std::getline(command, word, '\0');) {
    if (!word.starts_with('-')) programs.emplace_back(word);
  }
  std::erase_if(programs, [](const std::filesystem::path& path) { return !path.is_absolute(); });
  return programs;
}

}  // namespace reckon
