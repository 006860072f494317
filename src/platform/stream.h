// One end of a socket or pipe, on the event loop. It must outlive the coroutines that use it.
#pragma once

#include <memory>
#include <string>

#include "base/async.h"

namespace reckon {

class Stream {
 public:
  Stream(const Executor& executor, int descriptor);  // Owns it, and makes it non-blocking.
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  int descriptor() const;
  bool is_readable() const;
  bool peer_has_read_all() const;  // That was written to a Unix socket.
  Task<> wait(Budget budget);      // Until it may be readable, or the budget is spent.

  std::optional<std::string> take();  // What has arrived, which may be nothing yet. No value at the end.
  // No value at the end, or when the budget is spent or the line is over 64 KiB.
  Task<std::optional<std::string>> read_line(Budget budget);
  Task<bool> write(std::string bytes, Budget budget);

 private:
  struct State;
  std::shared_ptr<State> state_;
  std::string unread_;
};

// Hands everything that arrives to `sink` for as long as it lives, so that the writer never blocks.
class Drain {
 public:
  Drain(const Executor& executor, int descriptor, std::function<void(std::string_view)> sink);
  ~Drain() { ended_.request_stop(); }
  Drain(const Drain&) = delete;
  Drain& operator=(const Drain&) = delete;

  void catch_up();  // Takes what was written before now.

 private:
  std::shared_ptr<Stream> stream_;
  std::function<void(std::string_view)> sink_;
  std::stop_source ended_;
};

}  // namespace reckon
