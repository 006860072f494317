// sage_eval and wolfram_eval: cells that Sage or Wolfram computes, each time in a fresh namespace.
#pragma once

#include "server/cells/operations.h"
#include "server/engines/builtin/engine.h"
#include "server/engines/sage/engine.h"
#include "server/engines/wolfram/engine.h"

namespace reckon {

struct Engines {
  const Config& config;
  BuiltinEngine& builtin;
  sage::Engine& sage;
  wolfram::Engine& wolfram;
  std::function<bool(std::string_view tool)> is_installed;
};

// They need the capability "code", and a role that may call sage_exec or evaluate.
void add_engine_operations(cells::Operations& operations, const Engines& engines);

}  // namespace reckon
