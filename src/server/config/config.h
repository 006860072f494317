// Typed settings, and where they come from. Flags beat the environment, which beats the file.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reckon/limits.h"

namespace reckon {

constexpr std::string_view kDangerousGroups =
    "system_exec dynamic_eval file_write file_read networking external_services system_mutation";
constexpr std::string_view kSafeGroups =
    "math_core algebra calculus linear_algebra statistics number_theory combinatorics data_structures programming "
    "visualization graph_theory geometry optimization signal_processing image machine_learning chemistry_biology "
    "quantitative compile crypto fractal interpolation";

constexpr unsigned kUsualPoolSize = 4;  // Of Wolfram kernels, at most.
constexpr std::string_view kEngines = "sage wolfram";

// settings.cpp says what each key means.
struct Config {
  using Words = std::vector<std::string>;

  struct Server {
    std::string transport = "stdio";
    std::string host = "127.0.0.1";
    std::int64_t port = 8000;
    std::string public_url;
    std::string auth_token_env;
    std::int64_t detach_after = 45;
    std::int64_t max_result_size = 20000;
    std::int64_t max_images = 6;
    std::int64_t memory_mb = 0;
    bool allow_unauthenticated = false;  // Only a flag sets it.
  } server;
  Words enabled_tools = {"*"};

  struct Cells {
    cells::Limits limits;
    Words capabilities;
    std::string store;
  } cells;

  struct Gateway {
    std::string url;
    std::string token_env;
    std::string kernel_name = "sagemath";
  };
  struct Sage {
    std::string command;
    std::int64_t max_sessions = 32;
    std::int64_t idle_timeout = 0;
    bool fork = true;
    std::deque<Gateway> gateways;
  } sage;

  struct Sandbox {
    std::string mode;
    Words read;
    Words write;
    Words env;
    bool network = false;
    std::int64_t memory_mb = 0;
    std::int64_t disk_mb = 4096;
  };
  Sandbox sandbox;
  std::map<std::string, Sandbox> engine_sandboxes;  // Each whole: [sandbox.ENGINE], over [sandbox].

  struct Kernel {
    std::string mathkernel;
    std::int64_t timeout = 30;
    std::int64_t hard_timeout = 60;
    std::int64_t max_result_size = 20000;
    std::string default_format = "TeXForm";
    std::int64_t pool_size = 0;
    std::int64_t pool_min_idle = 1;
    std::int64_t max_requests_per_worker = 100;
    std::int64_t idle_timeout = 0;
    std::int64_t session_timeout = 1800;
  } kernel;

  struct Security {
    std::string mode;
    Words deny_groups;
    Words allow_groups;
    Words extra_blocked;
    Words extra_allowed;
  } security = {"blacklist"};

  struct Tls {
    bool enabled = false;
    std::string domain;
    std::string dns_provider;
  } tls;

  struct Role {
    Words tools = {""};  // That one empty word inherits.
    Security security;
    std::int64_t timeout = 0;
    std::int64_t hard_timeout = 0;
    std::int64_t max_result_size = 0;
    Words capabilities;
    std::string sandbox;
    std::int64_t max_sessions = 0;
  };
  struct Client {
    std::string role;
    std::string password_hash;
  };
  struct Auth {
    bool enabled = false;
    std::map<std::string, Role> roles;
    std::map<std::string, Client> clients;
  } auth;

  std::filesystem::path directory = std::filesystem::current_path();
  std::filesystem::path file;           // Empty if there is none.
  std::map<std::string, size_t> lines;  // Where the file sets each "section.key", for later errors.
  // The file in the working directory that is laid over this one. Its tools, capabilities and filter apply as well.
  std::shared_ptr<const Config> found;
  std::vector<std::filesystem::path> launchers;  // Of the engines, once they have been found.

  std::filesystem::path path_of(const std::string& setting) const;  // A relative one starts at the file's folder.
  std::filesystem::path cell_store() const;                         // Empty for none.
  Sandbox sandbox_of(const std::string& engine) const;
  std::int64_t sandbox_memory_mb(const Sandbox& settings) const;
  std::vector<const Config*> layers() const;  // This, and then the found one.
  bool is_of_mma_mcp() const;
  [[noreturn]] void refuse(const std::string& key, const std::string& problem) const;  // With the key's line.
};

// Reads the named file, or else the user's own and a found one, and logs each. Anything that is not understood fails
// with bad_input and its line. A command that only writes text from the config may take a found one as it is.
Config load_config(const std::optional<std::filesystem::path>& named, bool trusts_found = false);

// Writes a commented reckon.toml in the current directory, and never overwrites one.
std::filesystem::path write_starter_config();

}  // namespace reckon
