#include "server/engines/sage/installation.h"

#include <boost/asio/this_coro.hpp>

#include "base/bounded_text.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/programs.h"

namespace reckon::sage {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view kLabel = "root: ";
// It stays until its input ends, so that its processes can be looked at.
constexpr const char* kQuestion = "print('\\nroot:', sage.env.SAGE_ROOT, flush=True); __import__('sys').stdin.read()";

}  // namespace

fs::path find_sage(const std::string& command) {
  const std::string named = command.empty() ? environment("RECKON_SAGE") : command;
  std::vector<std::string> folders = python_environments();
  folders.insert(folders.end(),
                 {home_folder() / "{sage,Sage}*", "/opt/{sage,Sage}*{,/bin}", "/usr/local/{sage,Sage}*"});
  return find_program({named.empty() ? "sage" : named}, folders);
}

Task<Installation> locate(Watchdog& watchdog, Scratch& scratch, fs::path launcher, Confinement confinement,
                          Budget budget) {
  Paths programs(1, resolved(launcher));
  if (!confinement.off && !lies_in_its_installation(launcher)) {
    BoundedText errors(2000);
    Sandbox::Program program;
    program.command = {programs[0], "-c", kQuestion};
    const Executor executor = co_await asio::this_coro::executor;
    Sandbox probe(executor, watchdog, confinement.for_locating(scratch.new_folder()), program,
                  [&errors](std::string_view text) { errors.append(text); });
    std::optional<std::string> line = "";
    while (line && !line->starts_with(kLabel)) line = co_await probe.stream().read_line(budget);
    if (!line) {
      budget.throw_if_spent();
      probe.catch_up_on_errors();
      fail(Fault::engine_lost, "SageMath did not start. Run `reckon doctor`. It printed: {}", trim(errors.text()));
    }
    if (const fs::path root = line->substr(kLabel.size()); root.is_absolute()) programs.push_back(root / "sage");
    std::ranges::copy(probe.running_programs(), std::back_inserter(programs));
  }
  Installation installation{programs[0], installations_of(programs)};
  co_return installation;
}

}  // namespace reckon::sage
