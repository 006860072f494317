// A running Sage, wherever it is, as a session sees it. Its processes end with this object.
#pragma once

#include "server/engines/jupyter/client.h"

namespace reckon::sage {

using Output = std::shared_ptr<jupyter::Output>;

class Kernel {
 public:
  explicit Kernel(const Output& output) : client(output) {}
  virtual ~Kernel() = default;

  virtual bool is_stock() const = 0;  // Sage's own Jupyter kernel, which knows nothing of our options.
  virtual void interrupt() = 0;
  virtual void catch_up() {}                 // On what does not come through the client.
  virtual void after_call() {}               // One that ran to its end.
  virtual std::string cause_of_death() = 0;  // As "it crashed".
  virtual std::string cause_of_silence() const { return "The code ignored the interrupt"; }
  virtual std::string caveat() const { return ""; }  // For the session's first result.

  struct Copy {
    std::unique_ptr<Kernel> kernel;  // Null if there is no checkpoint.
    std::string shortfall;           // What it lacks, as sentences.
  };
  virtual Task<Copy> restore() { co_return Copy(); }  // Kills this kernel, and wakes its checkpoint.
  virtual Task<Copy> branch(Output /*output*/) { co_return Copy(); }

  jupyter::Client client;
};

}  // namespace reckon::sage
