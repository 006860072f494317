#include "platform/confinement.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <map>

#include "base/embedded.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/child.h"
#include "platform/glob.h"
#include "platform/programs.h"
#include "platform/warden/warden.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Of /etc, only what programs need: the rest may hold secrets that the server's user can read.
constexpr std::string_view kSystem =
    "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /var/cache/fontconfig /var/lib/texmf /sys/devices/system/cpu "
    "/etc/{alternatives,fonts,ld.so.*,passwd,group,nsswitch.conf,localtime,os-release,debian_version,machine-id,"
    "hostname,hosts,resolv.conf,ssl/certs,ssl/openssl.cnf,pki/ca-trust,pki/tls/certs,mime.types,python3*,matplotlibrc,"
    "texmf,java*,R,ImageMagick*,gprc,gap,maxima*,papersize}";
constexpr const char* kWardenInside = "/run/reckon-warden";

const fs::path& bubblewrap() {
  static const fs::path program = find_program({"bwrap"}, {});
  return program;
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

Words isolation(bool network, bool with_warden) {
  Words words = {bubblewrap(), "--unshare-user", "--disable-userns", "--unshare-pid", "--unshare-ipc"};
  append(words, {"--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"});
  if (!network) words.emplace_back("--unshare-net");
  for (const std::string& pattern : split(kSystem, ' ')) {
    for (const fs::path& path : matching(pattern)) append(words, {"--ro-bind-try", path, path});
  }
  // A root server's code owns these files, whatever capabilities it lacks.
  append(words, {"--ro-bind-try", "/proc/sys", "/proc/sys"});
  append(words, {"--ro-bind", own_program(), kWardenInside});
  // Bubblewrap's own first process would be outside the warden's filter, and the code could trace it.
  if (with_warden) words.emplace_back("--as-pid-1");
  return words;
}

Words mounts_of(const Confinement& confinement) {
  // Shallow paths come first, so that the rule for a deeper one wins.
  std::multimap<std::pair<long, int>, Words> mounts;
  const auto mount = [&mounts](const fs::path& path, int rank, Words rule) {
    mounts.emplace(std::pair(std::distance(path.begin(), path.end()), rank), std::move(rule));
  };
  Paths shown = confinement.write;
  shown.push_back(confinement.home);
  if (!confinement.workspace.empty()) shown.push_back(confinement.workspace);
  for (const fs::path& path : shown) mount(path, 1, {"--bind-try", path, path});
  for (const fs::path& path : confinement.read) mount(path, 0, {"--ro-bind-try", path, path});
  shown.insert(shown.end(), confinement.read.begin(), confinement.read.end());
  shown.insert(shown.end(), {"/usr", "/etc"});
  Words last;  // A write to a cover would be lost without a word.
  for (const fs::path& path : confinement.hidden) {
    if (!is_there(path) || std::ranges::none_of(shown, [&path](const fs::path& open) { return is_within(path, open); }))
      continue;
    const bool is_folder = fs::is_directory(path);
    mount(path, 2, is_folder ? Words{"--tmpfs", path} : Words{"--ro-bind", "/dev/null", path});
    if (is_folder) append(last, {"--remount-ro", path});
  }
  Words words;
  for (const auto& entry : mounts) append(words, entry.second);
  append(words, last);
  return words;
}

// What the command printed on its standard error if it failed. Empty if it did not.
std::string failure_of(Words command) {
  const std::vector<char*> argv = c_strings(command);
  const int errors = memfd_create("errors", MFD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int number : {0, 1}) posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  pid_t child = 0;
  int status = 1;
  if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), &argv.back()) == 0) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  std::array<char, 500> text{};
  const ssize_t size = pread(errors, text.data(), text.size(), 0);
  close(errors);
  const std::string printed(trim({text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))}));
  return status == 0 ? "" : printed.empty() ? "it gave no message" : printed;
}

std::string try_namespaces() {
  if (bubblewrap().empty()) return "bubblewrap is not installed. Install it: apt install bubblewrap";
  Words words = isolation(false, false);
  words.emplace_back("/bin/true");
  const std::string failure = failure_of(words);
  if (failure.empty()) return "";
  return fmt::format(
      "bubblewrap failed ({}). It needs version 0.8 and unprivileged user namespaces. Ubuntu 24.04 and later allow "
      "those only under an AppArmor profile: `reckon doctor` shows how to load Reckon's",
      failure);
}

const std::string& namespace_problem() {
  static const std::string problem = try_namespaces();
  return problem;
}

std::string try_warden() {
  Words words = isolation(false, true);
  append(words, warden::command_prefix(kWardenInside, {.workspace = "/nonexistent"}));
  words.emplace_back("/bin/true");
  const std::string failure = bubblewrap().empty() ? "no bubblewrap" : failure_of(words);
  if (failure.empty()) return "";
  if (!namespace_problem().empty()) return namespace_problem();
  return fmt::format(R"(the workspace's guard failed ({}). It needs Linux 5.14; [sandbox] mode = "strict" needs none)",
                     failure);
}

// Those that this server, or the next, would run with fewer limits than the code has.
Paths programs_in(const fs::path& workspace, Paths programs) {
  if (workspace.empty()) return {};
  programs.insert(programs.end(), {own_program(), own_program().parent_path() / "reckon-worker"});
  for (const fs::path folder : split(environment("PATH"), ':')) {
    if (folder.is_absolute()) programs.push_back(resolved(folder) == workspace ? folder / "bwrap" : folder);
  }
  Paths steps;
  for (const fs::path& program : programs) {
    std::ranges::copy(links_leading_to(program), std::back_inserter(steps));
    steps.push_back(resolved(program));
  }
  std::erase_if(steps, [&workspace](const fs::path& step) { return !is_within(step, workspace); });
  return steps;
}

// The one that the package ships, for this program's own path.
std::string apparmor_profile() {
  std::string text(embedded_files().at("../packaging/reckon.apparmor"));
  text.erase(0, text.find("abi <"));
  constexpr std::string_view kUsualPlaces = "/usr/{,local/}bin/reckon";
  return text.replace(text.find(kUsualPlaces), kUsualPlaces.size(), '"' + own_program().string() + '"');
}

}  // namespace

std::string Confinement::problem() const {
  if (off) return "";
  if (!objection.empty()) return objection;
  if (workspace.empty()) return namespace_problem();
  static const std::string with_warden = try_warden();
  return with_warden;
}

void Confinement::require_enforceable() const {
  if (problem().empty()) return;
  fail(Fault::denied,
       R"(Code cannot be confined here, so none is run: {}. Or the user can put [sandbox] mode = "off" in their own )"
       "config, to run code with no sandbox. compute still works.",
       problem());
}

std::string Confinement::summary() const {
  if (off) return "Code runs unconfined, as the server's user.";
  if (!problem().empty()) return "Code cannot be confined here, so calls are refused, with the remedy.";
  return fmt::format("Code is sandboxed, with {}a private folder ~ that lasts, and {} network.",
                     workspace.empty() ? "" : "the working directory less its hidden entries, ",
                     network ? "the" : "no");
}

std::string Confinement::advice(std::string_view error) const {
  const auto says = [error](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(
        phrases, [error](std::string_view phrase) { return error.find(phrase) != std::string_view::npos; });
  };
  if (off) return "";
  if (!network &&
      says({"Network is unreachable", "name resolution", "Name or service not known", "Connection refused"})) {
    return "The sandbox has no network. [sandbox] network = true would allow it.";
  }
  if (says({"Read-only file system"})) return "The sandbox allows no writing there. [sandbox] write would allow it.";
  if (!workspace.empty() && says({"Permission denied", "::noopen"}) && says({"'.", "\".", " .", "/.", ".toml"}))
    return "The sandbox closes hidden entries and config files. [sandbox] read or write would open one that it names.";
  if (!says({"No such file or directory", "did not find file", "Permission denied", "::noopen", "::nffil"})) return "";
  if (!workspace.empty() && !says({"'/", "\"/", "../", " /", "~"})) return "";
  return fmt::format("The sandbox shows only the system and {}. [sandbox] read or write would add a path.",
                     workspace.empty() ? "a private folder" : workspace.string());
}

Words Confinement::command_prefix() const {
  require_enforceable();
  if (off && !namespace_problem().empty()) return {};
  // Even then a process namespace makes sure that all of it ends.
  if (off) return {bubblewrap(), "--die-with-parent", "--unshare-pid", "--dev-bind", "/", "/", "--proc", "/proc", "--"};
  Words words = isolation(network, !workspace.empty());
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    append(words, {"--size", std::to_string(memory_mb << 18), "--tmpfs", folder});  // A quarter each.
  }
  append(words, mounts_of(*this));
  append(words, {"--remount-ro", "/", "--remount-ro", "/dev", "--die-with-parent", "--"});
  if (const fs::path limiter = find_program({"prlimit"}, {}); is_within(limiter, "/usr")) {
    append(words, {limiter, "--core=0", "--nproc=2048", "--"});  // Threads count too.
  }
  warden::Rules rules{workspace, hidden, programs_in(workspace, launchers), read, write};
  rules.writable.push_back(home);
  append(words, warden::command_prefix(kWardenInside, rules));
  return words;
}

Confinement Confinement::for_locating(const fs::path& empty_folder) const {
  Confinement wide = *this;
  wide.home = empty_folder;
  wide.workspace.clear();
  wide.write.clear();
  wide.environment.push_back("TMPDIR=" + empty_folder.string());
  wide.read.clear();
  for (const fs::path& folder : matching("/*/")) {
    if (!is_word_of(folder.string(), "/proc/ /dev/ /sys/ /run/")) wide.read.push_back(resolved(folder));
  }
  return wide;
}

std::string further_remedy(std::string_view problem) {
  if (problem.find("AppArmor") == std::string_view::npos) return "";
  return fmt::format(
      "If AppArmor restricts user namespaces here, as on Ubuntu 24.04, save this profile as /etc/apparmor.d/reckon and "
      "run `sudo apparmor_parser -r /etc/apparmor.d/reckon`. It lets Reckon alone make them. The package has it as "
      "share/reckon/reckon.apparmor.\n\n{}",
      apparmor_profile());
}

}  // namespace reckon
