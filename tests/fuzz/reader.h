#pragma once

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "worker/requests.h"

namespace reckon {

// Any text is answered or refused, as in a worker. A broken invariant is a finding.
inline void read_and_evaluate(const std::string& text) {
  constexpr double kSeconds = 0.02;  // The reader and the evaluator are sought, and not the far ends of long methods.
  std::signal(SIGPROF, SIG_IGN);     // A worker would exit on its fuse, and be asked again.
  const wire::Reply reply = reply_to({{"task", "compute"}, {"expr", text}, {"seconds", kSeconds}});
  if (!reply.error || reply.error->fault() != Fault::internal) return;
  std::fprintf(stderr, "%s\n", reply.error->what());
  std::abort();
}

}  // namespace reckon
