// One caller's sandbox, in which a template has loaded Sage and forks that caller's sessions.
//
// Each process in it that matters connects to the host's socket and says what it is. The kernel's own record of the
// peer then gives an id that the sandbox cannot forge, and closing the link tells the process to end.
#pragma once

#include <map>

#include "base/bounded_text.h"
#include "base/json.h"
#include "server/engines/sage/installation.h"

namespace reckon::sage {

class Link {
 public:
  Link(const Executor& executor, int socket);

  // These do nothing once the process has ended.
  void kill_group() const;
  void interrupt() const;
  bool has_ended() const { return process.is_readable(); }
  double count() const { return number_at(hello, "count", 0); }

  Stream stream;
  pid_t id;
  Stream process;  // Readable once it has ended.
  json::object hello;
};

class Host {
 public:
  Host(const Executor& executor, Watchdog& watchdog, const Installation& installation, Confinement confinement,
       Scratch& scratch);
  ~Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  // A place for the latest link of one role and token. Links that nobody has a place for are closed.
  struct Slot {
    std::shared_ptr<Link> link;
  };
  std::shared_ptr<Slot> expect(const std::string& role, const std::string& token);
  // Until the slot has a living link of at least that count. False if the sandbox ends or the budget is spent first.
  Task<bool> wait(const Slot& slot, double count, Budget budget);

  Task<> order_template(json::object order, Budget budget);  // Fails with engine_lost, showing what Sage printed.
  void warm_up();                                            // Once.
  bool has_ended() const;
  std::string take_reason_for_kill() { return sandbox_->take_reason_for_kill(); }

  const Executor executor;
  const std::filesystem::path inbound;  // The sandbox can only read it.
  const std::filesystem::path sockets;
  std::string new_token() { return std::to_string(++tokens_); }

 private:
  Task<> accept(std::shared_ptr<Stream> listener, Budget life);
  Task<> greet(std::shared_ptr<Link> link, Budget life);
  Task<> watch(Budget life);

  std::unique_ptr<Sandbox> sandbox_;
  BoundedText log_{2000};
  std::map<std::string, std::weak_ptr<Slot>> slots_;
  std::shared_ptr<Slot> template_;
  size_t tokens_ = 0;
  size_t strangers_ = 0;  // Links that have not yet said what they are.
  bool warmed_ = false;
  Condition changed_;
  std::stop_source ended_;
};

}  // namespace reckon::sage
