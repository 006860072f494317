#include <fcntl.h>

#include <CLI/CLI.hpp>

#include "base/failure.h"
#include "cli/commands.h"
#include "platform/warden/warden.h"

namespace reckon::cli {
namespace {

struct Flags {
  std::optional<std::string> transport;
  std::optional<std::string> host;
  std::optional<int> port;
  int http_port = 3920;
  bool http = false;
  bool wolfram = false;
  bool force = false;
  bool allow_unauthenticated = false;
  std::string name;
  std::string role;
  std::optional<std::filesystem::path> config;
  std::string directory;
  ComputeOptions compute;
  InstallOptions install;
};

void declare(CLI::App& app, Flags& flags) {
  app.set_version_flag("--version", "reckon " RECKON_VERSION);
  app.require_subcommand(0, 1)->fallthrough();
  app.add_option("--config", flags.config, "The config file");
  app.add_option("--directory", flags.directory, "Work in this directory")->check(CLI::ExistingDirectory);
  app.add_option("--transport", flags.transport, "How to serve")->check(CLI::IsMember({"stdio", "http"}));
  app.add_option("--host", flags.host, "The address for HTTP (127.0.0.1)");
  app.add_flag("--allow-unauthenticated", flags.allow_unauthenticated,
               "Serve HTTP to anyone who can reach it, local users too");
  app.add_option("--port", flags.port, "The port for HTTP (8000)")->check(CLI::Range(0, 65535));
  app.add_option("--http", flags.http_port, "Serve HTTP, on this port if one is given")
      ->expected(0, 1)
      ->default_str("3920")
      ->check(CLI::Range(0, 65535));

  app.add_subcommand("serve", "Serve MCP (the default)");
  app.add_subcommand("init", "Write a commented reckon.toml");
  app.add_subcommand("doctor", "Check the config, and run each engine and the sandbox")
      ->add_flag("--wolfram", flags.wolfram, "Test the Wolfram kernel in full, for a report");
  app.add_subcommand("setup", "Add to the Wolfram symbol groups from the local kernel")
      ->add_flag("--force", flags.force, "Do it again");
  CLI::App& install = *app.add_subcommand("install", "Register this program with an assistant");
  install.add_option("client", flags.install.client, "The assistant")
      ->required()
      ->check(CLI::IsMember(known_clients()));
  install.add_flag("--print", flags.install.print, "Only show the file's name and the entry")
      ->excludes(install.add_flag("--remove", flags.install.remove, "Take the entry out"));
  app.add_subcommand("caddyfile", "Write a Caddyfile from [tls]");
  app.add_subcommand("hash-password", "Print the hash of a password");
  CLI::App& client = *app.add_subcommand("add-client", "Print the TOML for a client");
  client.add_option("name", flags.name, "Its name")->required();
  client.add_option("--role", flags.role, "Its role")->required();
  CLI::App& tokens = *app.add_subcommand("tokens", "List or revoke grants")->require_subcommand(1);
  tokens.add_subcommand("list", "List the grants");
  tokens.add_subcommand("revoke", "End a grant")->add_option("id", flags.name, "From the list")->required();
  CLI::App& compute = *app.add_subcommand("compute", "Evaluate one expression, or open a prompt");
  compute.fallthrough(false)->allow_extras();  // An expression may start with a minus sign.
  compute.set_help_flag("--help", "Print this help");
  compute.add_option("expr", flags.compute.expr, "The expression");
  compute.add_option("--assume", flags.compute.assume, "Conditions, such as 'x > 0, n integer'");
  compute.add_option("--digits", flags.compute.digits, "Significant digits of decimals (15)");
  compute.add_option("--timeout", flags.compute.timeout, "Seconds (30)");
  compute.add_option("--output", flags.compute.output, "Save the picture as this PNG file");
  compute.add_flag("--latex", flags.compute.latex, "Print only the result, as LaTeX")
      ->excludes(compute.add_flag("--json", flags.compute.json, "Print every field as JSON"));
}

Config configured(const Flags& flags, bool trusts_found = false) {
  Config config = load_config(flags.config, trusts_found);
  if (flags.http) {
    config.server.transport = "http";
    config.server.port = flags.http_port;
  }
  config.server.allow_unauthenticated = flags.allow_unauthenticated;
  config.server.transport = flags.transport.value_or(config.server.transport);
  config.server.host = flags.host.value_or(config.server.host);
  config.server.port = flags.port.value_or(config.server.port);
  return config;
}

int run(int argc, char** argv) {
  CLI::App app("Reckon: an MCP server for mathematics that checks its own answers.", "reckon");
  Flags flags;
  declare(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 1;
  }
  flags.http = app.count("--http") > 0;
  if (flags.config) flags.config = std::filesystem::absolute(*flags.config);
  if (!flags.directory.empty()) std::filesystem::current_path(flags.directory);

  if (app.got_subcommand("doctor")) return doctor(flags.config, flags.wolfram);
  if (app.got_subcommand("setup")) return setup(configured(flags), flags.force);
  if (app.got_subcommand("caddyfile")) return caddyfile(configured(flags, true));
  if (app.got_subcommand("install") && (flags.config || !flags.directory.empty())) {
    fail(Fault::bad_input,
         "install records only the command. Add flags to the entry's args by hand; they are then kept.");
  }
  if (app.got_subcommand("install")) return install(flags.install);
  if (app.got_subcommand("hash-password")) return hash_password();
  if (app.got_subcommand("add-client")) return add_client(configured(flags, true), flags.name, flags.role);
  if (app.got_subcommand("tokens")) return flags.name.empty() ? list_tokens() : revoke_token(flags.name);
  if (app.got_subcommand("init")) {
    fmt::print("Wrote {}\n", write_starter_config().string());
    return 0;
  }
  if (!app.got_subcommand("compute")) return serve(configured(flags));
  std::vector<std::string> words = app.get_subcommand("compute")->remaining();
  std::erase(words, "--");
  const auto option = std::ranges::find_if(words, [](const std::string& word) { return word.starts_with("--"); });
  if (option != words.end()) fail(Fault::bad_input, "compute has no option {}. See reckon compute --help.", *option);
  if (flags.config) load_config(flags.config);
  if (!flags.compute.expr.empty()) words.push_back(flags.compute.expr);
  if (words.size() > 1 || (app.get_subcommand("compute")->count("expr") > 0 && words.empty())) {
    fail(Fault::bad_input, "Give one expression, in quotes: reckon compute '1 + 1'. See reckon compute --help.");
  }
  if (!words.empty()) flags.compute.expr = words[0];
  return compute(flags.compute);
}

}  // namespace
}  // namespace reckon::cli

int main(int argc, char** argv) {
  if (argc > 1 && argv[1] == reckon::warden::kFlag) reckon::warden::run(argv + 2);
  try {
    // A standard descriptor that is closed would be taken by the first socket.
    for (int descriptor = 0; descriptor <= 2; ++descriptor) {
      if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    const int status = reckon::cli::run(argc, argv);
    if (std::fflush(stdout) != 0) throw std::runtime_error("The output could not be written.");
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "Error: %s\n", error.what());
    return 1;
  }
}
