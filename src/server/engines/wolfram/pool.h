// The kernels. They start on demand, one at a time, and each serves one caller for its whole life.
#pragma once

#include <list>
#include <map>

#include "platform/scratch.h"
#include "server/config/config.h"
#include "server/engines/wolfram/kernel.h"

namespace reckon::wolfram {

struct Owner {
  std::string name;
  Confinement confinement;
  size_t max_sessions = SIZE_MAX;
};

class Pool {
 public:
  // A kernel that is out of the pool: running a call, or held by a session. It takes up a seat until it is dropped.
  class Lease {
   public:
    Lease(Pool& pool, Owner owner, std::unique_ptr<Kernel> kernel, std::int64_t calls);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    Kernel& kernel() { return *kernel_; }

    void give_back(bool clean) { clean_ = clean; }  // Unless it is clean, the kernel ends with the lease.

   private:
    Pool& pool_;
    Owner owner_;
    std::unique_ptr<Kernel> kernel_;
    std::int64_t calls_;
    bool clean_ = false;
  };

  Pool(Executor executor, Watchdog& watchdog, Installation installation, const Config::Kernel& settings,
       Scratch& scratch);
  ~Pool() { close(); }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  // Callers take turns, so one with many calls cannot hold up another. Waits `patience` seconds (0 for
  // ever), which do not run out while a kernel is starting. A deadline in the budget does.
  Task<std::unique_ptr<Lease>> acquire(Owner owner, Budget budget, double patience);
  size_t capacity() const;
  void reclaim_idle();
  void close() { ended_.request_stop(); }  // It starts no more kernels.

 private:
  struct Idle {
    std::string owner;
    std::unique_ptr<Kernel> kernel;
    std::int64_t calls;
    Clock::time_point since;
  };
  bool has_room() const { return !starting_ && leased_ + idle_.size() < capacity(); }
  void begin_start(const Owner& owner);
  Task<> locate(Confinement confinement);
  Task<> start(Owner owner);

  Executor executor_;
  Watchdog& watchdog_;
  Installation installation_;
  const Config::Kernel& settings_;
  Scratch& scratch_;
  std::list<Idle> idle_;
  size_t leased_ = 0;
  bool starting_ = false;
  bool located_ = false;
  std::optional<Failure> failure_;  // Of the last start that left no kernel at all.
  size_t failures_ = 0;
  size_t seats_ = SIZE_MAX;  // What the licence was last seen to allow.
  Clock::time_point seats_seen_;
  std::list<std::string> waiting_;  // The owner of each call that waits, in order of service.
  Condition changed_;
  std::stop_source ended_;
};

}  // namespace reckon::wolfram
