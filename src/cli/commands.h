// The subcommands. Each returns its exit status, or throws a Failure for main() to print.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/config/config.h"

namespace reckon::cli {

struct ComputeOptions {
  std::string expr;
  std::string assume;
  std::optional<int> digits;
  std::optional<double> timeout;
  bool latex = false;
  bool json = false;
  std::string output;
};

int serve(const Config& config);
int compute(const ComputeOptions& options);  // With no expression, a prompt.
struct InstallOptions {
  std::string client;
  bool print = false;
  bool remove = false;
};
std::vector<std::string> known_clients();
int install(const InstallOptions& options);
int doctor(const std::optional<std::filesystem::path>& config_file, bool wolfram);
int setup(const Config& config, bool force);
int caddyfile(Config config);
int hash_password();
int add_client(const Config& config, const std::string& name, const std::string& role);
int list_tokens();
int revoke_token(const std::string& id);

}  // namespace reckon::cli
