// The first process of a sandbox that has a workspace. It keeps the code from the workspace's hidden entries.
//
// Mounts can cover only what is there at the start, and cannot forbid a name. So a seccomp filter hands each call that
// opens or changes a path to the warden, which resolves the path, checks the rules on the file that it holds, and makes
// the call itself. It has the code's own view and rights, and the code can neither trace nor signal it.
#pragma once

#include <string>

#include "platform/warden/rules.h"

namespace reckon::warden {

constexpr std::string_view kFlag = "--warden";  // The first argument, when the server's program is to be a warden.

// What goes before a command to have `program` guard it.
std::vector<std::string> command_prefix(const std::filesystem::path& program, const Rules& rules);
// Takes the arguments after the flag. Ends with the command, and with its status. Needs Linux 5.14.
// With no workspace it only refuses the calls that make uncounted memory, and becomes the command.
[[noreturn]] void run(char** arguments);

}  // namespace reckon::warden
