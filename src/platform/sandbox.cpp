#include "platform/sandbox.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <map>

#include "base/environment.h"
#include "platform/proc/tree.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words environment_of(const Confinement& confinement, const Words& own) {
  const fs::path home = confinement.off ? home_folder() : confinement.home;
  const Words usual = {"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + home.string()};
  std::map<std::string, std::string> by_name;
  for (const Words* settings : {&usual, &own, &confinement.environment}) {
    for (const std::string& setting : *settings) by_name[setting.substr(0, setting.find('='))] = setting;
  }
  Words all;
  for (const auto& entry : by_name) all.push_back(entry.second);
  return all;
}

}  // namespace

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::permissions(folder.parent_path(), fs::perms::owner_all, error);
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) return;
  fail(Fault::unable,
       "Cannot make the private folder {}: {}. Free some space, or set XDG_STATE_HOME to a writable folder.",
       folder.string(), error.message());
}

Sandbox::Sandbox(const Executor& executor, Watchdog& watchdog, const Confinement& confinement, const Program& program,
                 std::function<void(std::string_view)> on_errors) {
  confinement.require_enforceable();
  watchdog.require_room();
  if (!confinement.off) make_private_folder(confinement.home);
  Words words = confinement.command_prefix();
  words.insert(words.end(), program.command.begin(), program.command.end());

  Child::Options options{environment_of(confinement, program.environment),
                         confinement.workspace.empty() ? confinement.home : confinement.workspace};
  std::array<int, 2> ends{-1, -1};
  const int made = pipe2(ends.data(), O_CLOEXEC);
  errors_ = std::make_unique<Drain>(executor, made == 0 ? ends[0] : -1, std::move(on_errors));
  const std::unique_ptr<int, void (*)(int*)> writing_end(&ends[1], [](int* end) { close(*end); });
  options.errors = ends[1];
  options.forks = true;
  child_ = std::make_unique<Child>(executor, words[0], Words(words.begin() + 1, words.end()), options);
  stream_ = std::make_unique<Stream>(executor, child_->copy_of_socket());
  watch_ = std::make_unique<Watchdog::Watch>(watchdog, child_->id(), Watchdog::Rank::sandbox, confinement.memory_mb);
  watch_->serve(Watchdog::Rank::sandbox, confinement.home);  // Each caller has one.
  if (confinement.off) return;
  Paths folders = {confinement.home};
  if (!program.temporary_folder.empty()) folders.push_back(program.temporary_folder);
  disk_guard_ = std::make_unique<DiskGuard>(child_->id(), folders, confinement.disk_mb);
}

std::string Sandbox::take_reason_for_kill() {
  const std::string of_disk = disk_guard_ ? disk_guard_->take_reason() : "";
  return of_disk.empty() ? watch_->take_reason() : of_disk;
}

void Sandbox::fail_if_killed(std::string_view engine) {
  const std::string reason = take_reason_for_kill();
  if (!reason.empty()) fail(Fault::unable, "Could not start {}: {}.", engine, reason);
}

Paths Sandbox::running_programs() const {
  Paths programs;
  for (const pid_t pid : descendants(child_->id())) std::ranges::copy(programs_of(pid), std::back_inserter(programs));
  return programs;
}

long Sandbox::processor_ticks() const {
  long ticks = 0;
  for (const pid_t pid : descendants(child_->id())) ticks += reckon::processor_ticks(pid);
  return ticks;
}

}  // namespace reckon
