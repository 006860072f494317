// Interchangeable children, each serving one call at a time. They start on demand, and calls queue when all are busy
// or memory is short. One that has been idle for a minute ends.
#pragma once

#include <deque>
#include <set>

#include "platform/child.h"
#include "platform/watchdog.h"

namespace reckon {

struct Worker {
  // It gets one thread from each numerical library, which would otherwise reserve memory for every processor.
  Worker(const Executor& executor, Watchdog& watchdog, const std::filesystem::path& program,
         std::vector<std::string> arguments = {});

  std::vector<std::string> options;  // Its arguments.
  Child child;
  Watchdog::Watch watch;
};

class Pool {
 public:
  // One worker on loan. A library call may never check for interruption, so stopping it means ending the process:
  // ~Lease does that on every path, unless keep() has said that the worker is idle.
  class Lease {
   public:
    Lease(Pool& pool, std::unique_ptr<Worker> worker, const std::string& caller);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    Worker& worker() { return *worker_; }
    void keep() { keep_ = true; }

   private:
    Pool& pool_;
    std::unique_ptr<Worker> worker_;
    std::multiset<std::string>::iterator holder_;
    bool keep_ = false;
  };

  Pool(Executor executor, Watchdog& watchdog, std::filesystem::path program, size_t capacity)
      : executor_(std::move(executor)), watchdog_(watchdog), program_(std::move(program)), capacity_(capacity) {}
  ~Pool() { ended_.request_stop(); }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  void warm_up();  // Starts one worker ahead of the first call.
  // With an `option`, it is a worker that was started with that argument. Such a one also serves calls that name none.
  Task<std::unique_ptr<Lease>> acquire(Budget budget, std::string option = "");

 private:
  struct Idle {
    std::unique_ptr<Worker> worker;
    Clock::time_point since;
  };
  std::unique_ptr<Worker> start(const std::string& option = "") const;
  bool is_full(const std::string& caller) const;
  void rest(std::unique_ptr<Worker> worker);
  Task<> end_idle_workers(Budget life);

  Executor executor_;
  Watchdog& watchdog_;
  std::filesystem::path program_;
  size_t capacity_;
  std::multiset<std::string> holders_;  // The caller of each lease.
  std::deque<Idle> idle_;               // The most recently used is last.
  Condition freed_;
  bool sweeping_ = false;
  std::stop_source ended_;
};

}  // namespace reckon
