// What the server knows of its environment and its user.
#pragma once

#include <filesystem>
#include <string>

namespace reckon {

std::string environment(const std::string& name);  // Empty if it is not set.
std::filesystem::path home_folder();               // Known even with an empty environment.
std::filesystem::path config_folder();             // $XDG_CONFIG_HOME.
std::filesystem::path state_folder();              // Our own, in $XDG_STATE_HOME.

}  // namespace reckon
