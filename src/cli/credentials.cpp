// hash-password, add-client and tokens.
#include <unistd.h>

#include <iostream>

#include "base/text.h"
#include "base/timestamp.h"
#include "cli/commands.h"
#include "server/auth/accounts.h"
#include "server/auth/grants.h"

namespace reckon::cli {
namespace {

std::string ask_for_password() {
  std::string password;
  if (isatty(STDIN_FILENO) == 0) {
    std::getline(std::cin, password);
    if (password.ends_with('\r')) password.pop_back();
  } else {
    const auto ask = [](const char* prompt) {
      const char* typed = getpass(prompt);
      return std::string(typed != nullptr ? typed : "");
    };
    password = ask("Password: ");
    if (password != ask("Again: ")) fail(Fault::bad_input, "The passwords differ.");
  }
  if (password.empty()) fail(Fault::bad_input, "The password is empty. Type one, or send it on standard input.");
  return password;
}

std::string toml_key(const std::string& name) {
  const bool bare =
      std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
  return bare ? name : to_json(json::value(name));
}

Task<> revoke(std::string id) {
  auth::Grants grants;
  const std::function<void()> end = [&] {
    if (!grants.revoke(id)) fail(Fault::not_found, "There is no grant {}. See reckon tokens list.", excerpt(id));
  };
  co_await grants.write(end);
}

}  // namespace

int hash_password() {
  fmt::print("{}\n", auth::hash_password(ask_for_password()));
  return 0;
}

int add_client(const Config& config, const std::string& name, const std::string& role) {
  if (name.empty() || role.empty() || name.find(':') != std::string::npos)
    fail(Fault::bad_input, "Give a name with no colon, and a role.");
  const std::string hash = auth::hash_password(ask_for_password());
  fmt::print("# Add this to your config file{}.\n", config.auth.enabled ? "" : ", and set enabled = true under [auth]");
  if (!config.auth.roles.contains(role)) {
    fmt::print(
        "[auth.roles.{}]\ntools = [\"compute*\", \"session_*\"]  # Add \"sage_*\" and \"evaluate*\" to let it run "
        "code.\n\n",
        toml_key(role));
  }
  fmt::print("[auth.clients.{}]\nrole = {}\npassword_hash = \"{}\"\n", toml_key(name), to_json(json::value(role)),
             hash);
  return 0;
}

int list_tokens() {
  const std::vector<auth::Grant> grants = auth::Grants().all();
  if (grants.empty()) fmt::print("There are no grants.\n");
  for (const auth::Grant& grant : grants) {
    fmt::print("{}  {}  {}  {} at {}\n", grant.id, timestamp(std::chrono::system_clock::from_time_t(grant.created)),
               grant.account.empty() ? "(token)" : grant.account, to_json(json::value(grant.client_name)),
               grant.redirect_uri);
  }
  return 0;
}

int revoke_token(const std::string& id) {
  run_loop([&id](const Executor&) { return revoke(id); });
  fmt::print("Revoked {}\n", id);
  return 0;
}

}  // namespace reckon::cli
