#include "server/engines/wolfram/pool.h"

#include <thread>

#include "base/log.h"
#include "platform/programs.h"

namespace reckon::wolfram {
namespace {
constexpr auto kSeatsRemembered = std::chrono::minutes(5);
}

Pool::Lease::Lease(Pool& pool, Owner owner, std::unique_ptr<Kernel> kernel, std::int64_t calls)
    : pool_(pool), owner_(std::move(owner)), kernel_(std::move(kernel)), calls_(calls) {
  ++pool_.leased_;
}

Pool::Lease::~Lease() {
  const Config::Kernel& settings = pool_.settings_;
  --pool_.leased_;
  if (clean_ && pool_.installation_.profile->is_reusable && ++calls_ != settings.max_requests_per_worker) {
    pool_.idle_.push_front({owner_.name, std::move(kernel_), calls_, Clock::now()});
  }
  kernel_.reset();
  if (pool_.waiting_.empty() && std::ssize(pool_.idle_) < settings.pool_min_idle && pool_.has_room())
    pool_.begin_start(owner_);
  pool_.changed_.notify_all();
}

Pool::Pool(Executor executor, Watchdog& watchdog, Installation installation, const Config::Kernel& settings,
           Scratch& scratch)
    : executor_(std::move(executor)),
      watchdog_(watchdog),
      installation_(std::move(installation)),
      settings_(settings),
      scratch_(scratch) {}

size_t Pool::capacity() const {
  const size_t wanted = settings_.pool_size > 0 ? settings_.pool_size
                                                : std::clamp(std::thread::hardware_concurrency(), 1U, kUsualPoolSize);
  return Clock::now() - seats_seen_ < kSeatsRemembered ? std::min(wanted, seats_) : wanted;
}

void Pool::begin_start(const Owner& owner) {
  if (ended_.stop_requested()) return;
  starting_ = true;
  spawn(executor_, start(owner));
}

// A program that may be a wrapper is started once, to see what it runs.
Task<> Pool::locate(Confinement confinement) {
  Paths programs(1, installation_.program);
  if (!lies_in_its_installation(installation_.program)) {
    Kernel probe(executor_, watchdog_, installation_, confinement.for_locating(scratch_.new_folder()));
    co_await probe.start();
    std::ranges::copy(probe.running_programs(), std::back_inserter(programs));
  }
  installation_.folders = installations_of(programs);
  located_ = true;
}

Task<> Pool::start(Owner owner) {
  try {
    if (!located_ && !owner.confinement.off) co_await locate(owner.confinement);
    auto kernel = std::make_unique<Kernel>(executor_, watchdog_, installation_, owner.confinement);
    co_await kernel->start();
    idle_.push_back({owner.name, std::move(kernel), 0, Clock::now()});
  } catch (const Failure& failure) {
    const size_t running = leased_ + idle_.size();
    if (running == 0) {
      failure_ = failure;
      ++failures_;
    } else {
      seats_ = running;
      seats_seen_ = Clock::now();
      log_line(fmt::format("the pool stays at {} kernel(s) for now. {}", running, failure.what()));
    }
  }
  starting_ = false;
  changed_.notify_all();
}

Task<std::unique_ptr<Pool::Lease>> Pool::acquire(Owner owner, Budget budget, double patience) {
  const bool firm = budget.deadline != Clock::time_point::max();
  if (patience > 0) budget = budget.within(seconds(patience));
  // An owner's nth waiting call goes after every other owner's nth, and before their later ones.
  const auto rank = std::ranges::count(waiting_, owner.name);
  std::map<std::string_view, long> ranks;
  const auto place = waiting_.insert(
      std::ranges::find_if(waiting_, [&](const std::string& other) { return ranks[other]++ > rank; }), owner.name);
  const auto leave = [place](Pool* pool) {
    pool->waiting_.erase(place);
    pool->changed_.notify_all();
  };
  const std::unique_ptr<Pool, decltype(leave)> in_line(this, leave);
  for (const size_t failures_before = failures_;;) {
    if (failure_ && failures_ > failures_before) throw Failure(*failure_);
    idle_.remove_if([](const Idle& idle) { return idle.kernel->has_ended(); });
    const bool first = place == waiting_.begin();
    if (const auto own = std::ranges::find(idle_, owner.name, &Idle::owner); first && own != idle_.end()) {
      auto lease = std::make_unique<Lease>(*this, owner, std::move(own->kernel), own->calls);
      idle_.erase(own);
      co_return lease;
    }
    if (first && !starting_ && !has_room() && !idle_.empty()) idle_.pop_back();
    if (first && has_room()) begin_start(owner);
    if (budget.stop.stop_requested()) budget.throw_if_spent();
    if (starting_ && !firm) budget.deadline = std::max(budget.deadline, Clock::now() + std::chrono::seconds(1));
    if (budget.spent() && starting_ && first)
      fail(Fault::out_of_time, "The Wolfram kernel is still starting, so this did not run. Try again.");
    if (budget.spent())
      fail(Fault::out_of_time, "All {} Wolfram kernels were busy, so this did not run. Try again, or end a session.",
           capacity());
    co_await changed_.wait(budget.within(std::chrono::milliseconds(500)));
  }
}

void Pool::reclaim_idle() {
  const auto life = std::chrono::seconds(settings_.idle_timeout);
  for (auto idle = idle_.begin();
       idle != idle_.end() && life.count() > 0 && std::ssize(idle_) > settings_.pool_min_idle;) {
    idle = Clock::now() - idle->since > life ? idle_.erase(idle) : std::next(idle);
  }
}

}  // namespace reckon::wolfram
