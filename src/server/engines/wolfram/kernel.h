// One interpreter in its sandbox, and the driver that talks to it.
//
// Each call is two lines for the interpreter's own input loop. The first runs driver.wl's Reckon`Run, which frames its
// reply with a nonce. The second writes a last marker, which nothing that the code does to the first can lose.
#pragma once

#include "base/bounded_text.h"
#include "platform/sandbox.h"
#include "server/engines/wolfram/profile.h"

namespace reckon::wolfram {

struct Evaluation {
  std::string code;
  std::string form;  // Or "image".
  double timeout = 0;
  double hard_timeout = 0;
  bool keeps_definitions = false;
};

struct Reply {
  explicit Reply(size_t limit = BoundedText::kMostKept) : value(limit), messages(limit), out(limit) {}
  std::string ending;  // value, unshown, thrown, aborted, timeout; "" if the code escaped; killed or lost.
  BoundedText value;
  BoundedText messages;
  BoundedText out;
};

class Kernel {
 public:
  Kernel(const Executor& executor, Watchdog& watchdog, const Installation& installation, Confinement confinement);

  Task<> start();  // Fails with engine_lost, naming a licence failure as one.
  // After `killed` or `lost` the kernel is of no further use. A cancelled call throws, and then neither is it.
  Task<> evaluate(Evaluation evaluation, std::shared_ptr<Reply> reply, Budget budget);
  bool has_ended() const { return sandbox_->has_ended(); }
  std::string cause_of_death();
  Paths running_programs() const { return sandbox_->running_programs(); }

 private:
  Task<bool> read_reply(std::string mark, Budget budget);
  bool awaits_an_answer();

  const Profile& profile_;
  bool has_network_;
  long ticks_ = 0;  // Of the processor, as last seen, and since when.
  Clock::time_point ticks_since_ = Clock::now();
  std::shared_ptr<Reply> reply_ = std::make_shared<Reply>(4000);
  std::unique_ptr<Sandbox> sandbox_;
};

// An expression for the text. Nothing in the text can end it.
std::string quoted(std::string_view text, const Profile& profile);

}  // namespace reckon::wolfram
