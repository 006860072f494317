#include "cli/prompt.h"

#include <editline/readline.h>
#include <unistd.h>

#include <atomic>
#include <clocale>
#include <csignal>
#include <iostream>
#include <memory>

#include "base/environment.h"
#include "base/text.h"
#include "platform/late_library.h"

#define RECKON_EDIT(name) RECKON_LATE(RECKON_EDIT_FILE, name)

namespace reckon::cli {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

bool Prompt::take_interrupt() { return interrupted.exchange(false); }

Prompt::Prompt() {
  // The event loop, which would take these, does not run while a line is awaited.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  if (isatty(STDIN_FILENO) == 0) return;
  struct sigaction action {};  // With no SA_RESTART, so that it also ends the reading of a line.
  action.sa_handler = [](int) { interrupted = true; };
  sigaction(SIGINT, &action, nullptr);
  std::setlocale(LC_CTYPE, "");
  std::error_code ignored;
  std::filesystem::create_directories(state_folder(), ignored);
  history_ = state_folder() / "history";
  RECKON_EDIT(stifle_history)(1000);
  RECKON_EDIT(read_history)(history_.c_str());
  std::cout << "One expression a line. Ctrl-D ends." << std::endl;
}

std::optional<std::string> Prompt::read() {
  std::string line;
  while (trim(line).empty()) {
    if (history_.empty()) {
      if (!std::getline(std::cin, line)) return std::nullopt;
      continue;
    }
    const std::unique_ptr<char, void (*)(void*)> typed(RECKON_EDIT(readline)("> "), std::free);
    if (take_interrupt() && !typed) {
      std::cout << std::endl;
      continue;
    }
    if (!typed) return std::nullopt;
    line = typed.get();
  }
  if (is_word_of(trim(line), "exit quit")) return std::nullopt;
  if (!history_.empty()) {
    RECKON_EDIT(add_history)(line.c_str());
    RECKON_EDIT(write_history)(history_.c_str());
  }
  return line;
}

}  // namespace reckon::cli
