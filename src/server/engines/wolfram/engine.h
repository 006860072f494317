// Evaluates a caller's code under its policy, on a kernel of the pool or on the kernel of its session.
#pragma once

#include "server/engines/wolfram/policy.h"
#include "server/engines/wolfram/pool.h"

namespace reckon::wolfram {

struct Request {
  Owner owner;
  Policy policy;
  Evaluation evaluation;
  std::optional<std::string> session;
  bool ends_session = false;
};

struct Outcome {
  std::optional<Failure> failure;
  std::vector<std::string> notes;
};

class Engine {
 public:
  Engine(const Executor& executor, Watchdog& watchdog, const Installation& installation, const Config::Kernel& settings,
         Scratch& scratch);
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Profile& profile() const { return profile_; }
  // Throws if the code did not run. Otherwise its output is in the reply, however it ended.
  Task<Outcome> evaluate(Request request, std::shared_ptr<Reply> reply, Budget budget);

 private:
  struct Session {
    std::unique_ptr<Pool::Lease> lease;
    bool holds_seat = false;
    std::string loss;  // Why its definitions are gone, until it has been told.
    Clock::time_point last_used;
    Turns turns;
  };
  Task<std::unique_ptr<Pool::Lease>> acquire(const Request& request, Budget budget);
  Task<Outcome> run(const Request& request, const std::optional<Lexed>& lexed, Kernel& kernel,
                    std::shared_ptr<Reply> reply, Budget budget);
  Task<Outcome> run_in_session(const Request& request, const std::optional<Lexed>& lexed, std::shared_ptr<Reply> reply,
                               Budget budget);
  void require_seat(const Owner& owner) const;
  Task<> sweep(Budget life);

  Executor executor_;
  const Profile& profile_;
  const Config::Kernel& settings_;
  Pool pool_;
  std::optional<Groups> groups_;
  BuiltIns built_ins_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<Session>> sessions_;  // By owner and name.
  std::stop_source ended_;
};

}  // namespace reckon::wolfram
