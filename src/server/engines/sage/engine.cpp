#include "server/engines/sage/engine.h"

#include "server/engines/sage/local_kernel.h"

namespace reckon::sage {
namespace {

constexpr auto kSpareHostLife = std::chrono::minutes(10);
constexpr size_t kMostExpired = 256;

bool is_active(const std::pair<std::string, std::shared_ptr<Session>>& entry) { return !entry.second->has_expired(); }

}  // namespace

Engine::Engine(Executor executor, Watchdog& watchdog, Scratch& scratch, Options options)
    : executor_(std::move(executor)), watchdog_(watchdog), scratch_(scratch), options_(std::move(options)) {}

void Engine::begin_closing(Clock::time_point end) {
  closing_->end = end;
  closing_->begun.request_stop();
}

std::shared_ptr<Session> Engine::find(const std::string& owner, const std::string& id) {
  for (const auto& [name, session] : places_[owner].sessions) {
    if (name == id) return session;
  }
  return nullptr;
}

std::shared_ptr<Session> Engine::unnamed(const Owner& owner) {
  return std::make_shared<Session>(
      [this, owner](Output output, Budget budget) { return start_kernel(owner, std::move(output), std::move(budget)); },
      closing_);
}

std::shared_ptr<Session> Engine::find_or_add(const Owner& owner, const std::string& id) {
  std::shared_ptr<Session> session = find(owner.name, id);
  if (session && !session->has_expired()) return session;
  if (id.size() > 256) fail(Fault::too_large, "A session_id is at most 256 bytes.");
  if (list(owner.name).size() >= owner.max_sessions) {
    fail(Fault::too_large, "You have {} Sage sessions, which is the limit (max_sessions). Use sage_stop.",
         owner.max_sessions);
  }
  auto& sessions = places_[owner.name].sessions;
  if (session) return session;
  if (sessions.size() > owner.max_sessions + kMostExpired)
    sessions.erase(std::ranges::find_if_not(sessions, is_active));
  return sessions.emplace_back(id, unnamed(owner)).second;
}

bool Engine::stop(const std::string& owner, const std::string& id) {
  if (const auto session = find(owner, id)) session->stop();
  return std::erase_if(places_[owner].sessions, [&id](const auto& entry) { return entry.first == id; }) > 0;
}

std::vector<std::string> Engine::list(const std::string& owner) {
  std::vector<std::string> ids;
  for (const auto& entry : places_[owner].sessions) {
    if (is_active(entry)) ids.push_back(entry.first);
  }
  return ids;
}

Task<Installation> Engine::installation_for(Confinement confinement, Budget budget) {
  const Turns::Turn turn = co_await locating_.take(budget);
  if (installation_) co_return *installation_;
  Installation found = co_await locate(watchdog_, scratch_, options_.launcher, confinement, budget);
  if (!confinement.off) installation_ = found;
  co_return found;
}

Task<std::unique_ptr<Kernel>> Engine::start_kernel(Owner owner, Output output, Budget budget) {
  if (!std::exchange(sweeping_, true)) {
    const Budget life{.stop = ended_.get_token()};
    spawn(executor_, sweep(life));
  }
  if (options_.remote && !owner.demands_sandbox) co_return co_await options_.remote(output, budget);
  if (options_.launcher.empty()) {
    fail(Fault::denied,
         "Your role demands the sandbox, which a gateway does not have, and this machine has no SageMath.");
  }
  owner.confinement.require_enforceable();
  watchdog_.require_room();
  const Installation installation = co_await installation_for(owner.confinement, budget);
  Place& place = places_[owner.name];
  place.last_start = Clock::now();
  if (!place.host || place.host->has_ended())
    place.host = std::make_shared<Host>(executor_, watchdog_, installation, owner.confinement, scratch_);
  co_return co_await start_local_kernel(place.host, !options_.fork, output, budget);
}

Task<> Engine::sweep(Budget life) {
  while (!life.spent()) {
    for (auto& [owner, place] : places_) {
      for (const auto& [id, session] : place.sessions) {
        const bool overdue = options_.idle_timeout > Clock::duration() && session->idle_time() > options_.idle_timeout;
        if (!overdue || session->is_busy() || !session->has_kernel()) continue;
        session->expire("This session was idle past [sage] idle_timeout and had ended, so its variables are lost.");
      }
      if (place.host.use_count() == 1 && Clock::now() - place.last_start > kSpareHostLife) place.host.reset();
    }
    co_await sleep_out(life.within(std::chrono::seconds(1)));
  }
}

}  // namespace reckon::sage
