// Every caller's Sage sessions. Nothing is started until a session is.
#pragma once

#include "server/engines/sage/host.h"
#include "server/engines/sage/session.h"

namespace reckon::sage {

struct Owner {
  std::string name;
  Confinement confinement;
  size_t max_sessions;
  bool demands_sandbox = false;  // So its code never goes to a gateway.
};

class Engine {
 public:
  struct Options {
    std::filesystem::path launcher;
    bool fork = true;
    Clock::duration idle_timeout{};     // Zero for never.
    Session::Starter remote = nullptr;  // Starts a kernel on a gateway, if there are any.
  };
  Engine(Executor executor, Watchdog& watchdog, Scratch& scratch, Options options);
  ~Engine() { ended_.request_stop(); }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  std::shared_ptr<Session> find(const std::string& owner, const std::string& id);   // Null if there is none.
  std::shared_ptr<Session> find_or_add(const Owner& owner, const std::string& id);  // Fails past the owner's limit.
  std::shared_ptr<Session> unnamed(const Owner& owner);
  bool stop(const std::string& owner, const std::string& id);
  std::vector<std::string> list(const std::string& owner);
  void begin_closing(Clock::time_point end);  // Running code is interrupted, and has until then.

 private:
  struct Place {
    std::shared_ptr<Host> host;
    std::vector<std::pair<std::string, std::shared_ptr<Session>>> sessions;
    Clock::time_point last_start;
  };
  Task<Installation> installation_for(Confinement confinement, Budget budget);
  Task<std::unique_ptr<Kernel>> start_kernel(Owner owner, Output output, Budget budget);
  Task<> sweep(Budget life);

  Executor executor_;
  Watchdog& watchdog_;
  Scratch& scratch_;
  Options options_;
  std::optional<Installation> installation_;  // As a sandbox needs it.
  Turns locating_;
  std::shared_ptr<Closing> closing_ = std::make_shared<Closing>();
  std::map<std::string, Place> places_;
  bool sweeping_ = false;
  std::stop_source ended_;
};

}  // namespace reckon::sage
