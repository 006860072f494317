#include "cli/doctor_wolfram.h"

#include "base/text.h"
#include "server/tools/toolbox.h"

namespace reckon::cli {
namespace {

struct Probe {
  const char* part;
  const char* code;
  const char* form;  // Null for an image.
  const char* expected;
};

constexpr std::array<Probe, 11> kProbes = {{{"start", "6*7", "InputForm", "42"},
                                            {"statements", "a = 2\nb = 3\na*b", "InputForm", "6"},
                                            {"isolation", "{ValueQ[a]}", "InputForm", "{False}"},
                                            {"TeX", "x/y", "TeXForm", "\\frac{x}{y}"},
                                            {"forms", "x + 1", "TraditionalForm", "x"},
                                            {"Unicode", "{StringLength[\"é中\"], \"é中\"}", "OutputForm", "{2, é中}"},
                                            {"messages", "1/0", "InputForm", "[messages]"},
                                            {"Print", "Print[5]", "InputForm", "[stdout]\n5"},
                                            {"Throw", "Throw[1]", "InputForm", "Uncaught Throw[1]"},
                                            {"timeout", "While[True]", "InputForm", "Try a smaller"},
                                            {"graphics", "Plot[Sin[x], {x, 0, 6}]", nullptr, "An image"}}};

// The text, whether or not it is that of an error.
Task<std::string> try_probe(Toolbox& toolbox, const Probe& probe) {
  json::object arguments;
  arguments["expression"] = probe.code;
  if (probe.form != nullptr) arguments["form"] = probe.form;
  const char* tool = probe.form != nullptr ? "evaluate" : "evaluate_image";
  try {
    co_return co_await toolbox.call(tool, std::move(arguments));
  } catch (const Failure& failure) {
    co_return failure.what();
  }
}

bool passes(const Probe& probe, const std::string& text) { return text.find(probe.expected) != std::string::npos; }

std::string remedy(const Probe& probe, const std::string& text, bool passes_unconfined) {
  if (passes_unconfined) {
    return "The sandbox is too tight: this works without it. Under [sandbox.wolfram], try network = true (for a "
           "licence "
           "server or a renewal), or add to read or write.";
  }
  if (text.find("Licence failure") != std::string::npos)
    return "It is the licence. Run the kernel by hand to activate it, or close other kernels.";
  if (probe.form != nullptr) return "Please report these lines.";
  return "Graphics libraries are probably missing: apt install librsvg2-bin libfontconfig1 libgl1 libegl1 "
         "libxkbcommon0 libasound2.";
}

}  // namespace

Task<> check_wolfram(Executor executor, Config config, bool in_full, Report& report) {
  config.kernel.pool_size = 1;
  config.kernel.pool_min_idle = 0;
  config.security = {"blacklist"};
  Config unconfined = config;
  (unconfined.engine_sandboxes["wolfram"] = config.sandbox_of("wolfram")).mode = "off";
  auto toolbox = std::make_unique<Toolbox>(executor, config);
  const std::string program = toolbox->wolfram_program();
  if (program.empty()) {
    const char* advice =
        "no kernel was found. Set [kernel] mathkernel, or get an open one: pipx install Mathics3, or pipx install "
        "woxi.";
    in_full ? report.failed("wolfram", advice) : report.absent("wolfram", advice);
    co_return;
  }
  for (const Probe& probe : kProbes) {
    // Each of these ends the kernel before it, so a licence with one seat is enough.
    const bool brief = std::string_view(probe.part) == "timeout";
    if (brief || probe.form == nullptr) {
      Config changed = config;
      if (brief) changed.kernel.timeout = 2;
      toolbox.reset();
      toolbox = std::make_unique<Toolbox>(executor, changed);
    }
    const std::string text = co_await try_probe(*toolbox, probe);
    const std::string part = in_full ? fmt::format("wolfram {}", probe.part) : "wolfram";
    const bool is_first = &probe == kProbes.data();
    if (passes(probe, text)) {
      report.passed(part, is_first ? fmt::format("{} answers, at {}", toolbox->wolfram().profile().name, program)
                                   : "as expected");
      if (in_full) continue;
      co_return;
    }
    toolbox = nullptr;
    std::string second;
    if (in_full) {
      Toolbox open(executor, unconfined);
      second = co_await try_probe(open, probe);
    }
    report.failed(
        part,
        in_full ? fmt::format("{}\n      {}", excerpt(text, 1000), remedy(probe, text, passes(probe, second))) : text);
    if (is_first) co_return;
    toolbox = std::make_unique<Toolbox>(executor, config);
  }
}

}  // namespace reckon::cli
