// One named Sage session: its kernel, whichever that now is, and the calls that take turns on it.
#pragma once

#include "server/engines/sage/kernel.h"

namespace reckon::sage {

struct Cell {
  std::string code;
  double timeout = 60;
  bool preparse = true;
  bool latex = false;
  std::function<void()> on_turn = [] {};  // From then on, the session's output is this cell's.
};

struct Run {
  jupyter::Output output;
  std::optional<Fault> fault;      // Its message is in the output.
  std::vector<std::string> notes;  // What happened to the session.
};

// The server's end, as all sessions see it.
struct Closing {
  std::stop_source begun;
  Clock::time_point end;
};

class Session {
 public:
  using Starter = std::function<Task<std::unique_ptr<Kernel>>(Output, Budget)>;
  Session(Starter starter, std::shared_ptr<const Closing> closing);

  Task<> start(Budget budget);
  Task<std::string> start_as_copy(Session& source, Budget budget);  // Gives what the copy lacks.
  Task<Run> execute(Cell cell, Budget budget);
  void interrupt();
  void stop();
  void expire(const std::string& note);  // Ends the kernel. The next call starts another, and gets the note.

  bool has_kernel() const { return kernel_ != nullptr; }
  bool has_expired() const { return expired_ && !is_busy(); }
  bool is_busy() const { return turns_.taken(); }
  Clock::duration idle_time() const { return Clock::now() - last_used_; }
  std::string output_so_far(size_t room) const;

 private:
  Task<> make_ready(Budget budget);
  Task<> recover(std::string event, std::string moment);
  Task<> set_up(std::string code);
  bool is_closing() const { return closing_->begun.stop_requested(); }
  Task<bool> await_end(Budget allowed);
  Task<> halt_code();
  Task<> run(const Cell& cell, std::stop_token halt, std::optional<Fault>& fault);

  Starter starter_;
  std::shared_ptr<const Closing> closing_;
  Output output_ = std::make_shared<jupyter::Output>();
  std::unique_ptr<Kernel> kernel_;
  Turns turns_;
  bool expired_ = false;
  std::vector<std::string> notes_;
  std::optional<std::stop_source> running_;  // Halts the latest call.
  std::stop_source stopped_;
  Clock::time_point last_used_ = Clock::now();
};

}  // namespace reckon::sage
