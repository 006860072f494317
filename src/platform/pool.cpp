#include "platform/pool.h"

#include <algorithm>

#include "base/allowance.h"

namespace reckon {
namespace {

// Terms, GMP and FLINT free small blocks by the hundred, and glibc's quick list for each size holds seven.
constexpr const char* kQuickSmallBlocks = "GLIBC_TUNABLES=glibc.malloc.tcache_count=1000:glibc.malloc.mxfast=0";
constexpr auto kIdleLife = std::chrono::seconds(60);
constexpr auto kBetweenLooks = std::chrono::milliseconds(100);  // The watchdog's thread cannot wake a call.

}  // namespace

Worker::Worker(const Executor& executor, Watchdog& watchdog, const std::filesystem::path& program,
               std::vector<std::string> arguments)
    : options(std::move(arguments)),
      child(executor, program, options,
            {{"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "BLIS_NUM_THREADS=1", "MKL_NUM_THREADS=1",
              kQuickSmallBlocks}}),
      watch(watchdog, child.id(), Watchdog::Rank::worker) {}

Pool::Lease::Lease(Pool& pool, std::unique_ptr<Worker> worker, const std::string& caller)
    : pool_(pool), worker_(std::move(worker)), holder_(pool.holders_.insert(caller)) {}

Pool::Lease::~Lease() {
  if (keep_) pool_.rest(std::move(worker_));
  pool_.holders_.erase(holder_);
  pool_.freed_.notify_one();
}

void Pool::rest(std::unique_ptr<Worker> worker) {
  worker->watch.serve(Watchdog::Rank::idle_worker, "");
  idle_.push_back({std::move(worker), Clock::now()});
  if (!std::exchange(sweeping_, true)) spawn(executor_, end_idle_workers({.stop = ended_.get_token()}));
}

// Touches the pool only while `life` is unspent.
Task<> Pool::end_idle_workers(Budget life) {
  while (!life.spent()) {
    std::erase_if(idle_, [](const Idle& idle) {
      return Clock::now() - idle.since >= kIdleLife || idle.worker->child.has_ended();
    });
    sweeping_ = !idle_.empty();
    if (!sweeping_) co_return;
    co_await sleep_out(life.within(std::chrono::seconds(1)));
  }
}

std::unique_ptr<Worker> Pool::start(const std::string& option) const {
  return std::make_unique<Worker>(executor_, watchdog_, program_, std::vector(option.empty() ? 0 : 1, option));
}

void Pool::warm_up() {
  if (idle_.empty() && holders_.size() < capacity_) rest(start());
}

// Whatever fills the memory, each caller can still run a short call beside a long one.
bool Pool::is_full(const std::string& caller) const {
  constexpr size_t kAlwaysAllowed = 2;
  return holders_.size() >= capacity_ ||
         (watchdog_.is_tight() && idle_.empty() && holders_.count(caller) >= kAlwaysAllowed);
}

Task<std::unique_ptr<Pool::Lease>> Pool::acquire(Budget budget, std::string option) {
  const std::string caller = caller_of(budget);
  bool full = is_full(caller);
  for (; full && !budget.spent(); full = is_full(caller)) {
    const Budget round = holders_.size() >= capacity_ ? budget : budget.within(kBetweenLooks);
    co_await freed_.wait(round);
  }
  if (budget.spent()) freed_.notify_one();  // Passes on a turn that this call can no longer use.
  if (full && !budget.stop.stop_requested()) {
    fail(Fault::unable, "All {} workers were busy with other calls until the time ran out. Try again.",
         holders_.size());
  }
  budget.throw_if_spent();
  for (size_t place = idle_.size(); place-- > 0;) {
    if (!option.empty() && std::ranges::count(idle_[place].worker->options, option) == 0) continue;
    std::unique_ptr<Worker> worker = std::move(idle_[place].worker);
    idle_.erase(idle_.begin() + static_cast<long>(place));
    if (!worker->child.has_ended()) co_return std::make_unique<Lease>(*this, std::move(worker), caller);
  }
  if (!idle_.empty()) idle_.pop_front();  // It gives its place to the new one.
  co_return std::make_unique<Lease>(*this, start(option), caller);
}

}  // namespace reckon
