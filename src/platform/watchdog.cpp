#include "platform/watchdog.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <map>
#include <utility>

#include "base/failure.h"
#include "platform/meter.h"
#include "platform/proc/tree.h"

namespace reckon {
namespace {

using std::chrono::milliseconds;
constexpr milliseconds kShortestPause(2);
constexpr milliseconds kLongestPause(100);
constexpr long kKbTouchedInAMillisecond = 4096;  // The most that one processor can, about.
// Copying a shared page adds to no resident size, so there is also an exact count now and then.
constexpr milliseconds kBetweenCounts(1000);

// Forks that multiply stay in one group, or else in one session.
std::vector<pid_t> crowd_in(const std::vector<pid_t>& all) {
  constexpr size_t kSmallestCrowd = 32;
  for (const auto family_of : {getpgid, getsid}) {
    std::map<pid_t, std::vector<pid_t>> families;
    for (const pid_t pid : all) families[family_of(pid)].push_back(pid);
    families.erase(-1);
    if (families.empty()) return {};
    const auto& largest =
        std::ranges::max_element(families, {}, [](const auto& family) { return family.second.size(); })->second;
    if (largest.size() >= kSmallestCrowd) return largest;
  }
  return {all.begin() + Watchdog::kMostProcesses / 2, all.end()};
}

}  // namespace

struct Watchdog::Tree {
  Meter meter;  // Only the thread uses it.
  const long memory_mb;
  // Under the lock.
  Rank rank;
  std::string caller = {};
  std::string reason = {};
  bool watched = true;
};

Watchdog::Watch::Watch(Watchdog& watchdog, pid_t root, Rank rank, long memory_mb)
    : watchdog_(watchdog.shared_from_this()),
      tree_(std::make_shared<Tree>(Tree{Meter(root, rank == Rank::sandbox), memory_mb, rank})) {
  const std::scoped_lock guard(watchdog_->lock_);
  watchdog_->trees_.push_back(tree_);
  watchdog_->added_.notify_one();
  if (!watchdog_->thread_.joinable())
    watchdog_->thread_ = std::jthread([&watchdog](const std::stop_token& stop) { watchdog.run(stop); });
}

Watchdog::Watch::~Watch() {
  const std::scoped_lock guard(watchdog_->lock_);
  tree_->watched = false;
  std::erase(watchdog_->trees_, tree_);
  if (watchdog_->trees_.empty()) watchdog_->tight_ = false;
}

void Watchdog::Watch::serve(Rank rank, const std::string& caller) {
  const std::scoped_lock guard(watchdog_->lock_);
  tree_->rank = rank;
  tree_->caller = caller;
}

std::string Watchdog::Watch::take_reason() {
  const std::scoped_lock guard(watchdog_->lock_);
  return std::exchange(tree_->reason, "");
}

void Watchdog::require_room() const {
  if (!tight_) return;
  fail(Fault::unable,
       "The server is near its memory budget of {} MB ([server] memory_mb). End a session, or try later.", budget_mb_);
}

void Watchdog::end(Tree& tree, const std::vector<pid_t>& victims, std::string reason) {
  {
    const std::scoped_lock guard(lock_);
    if (!tree.watched) return;
    tree.reason = std::move(reason);
    for (const pid_t pid : victims) kill(pid, SIGKILL);
  }
  // Until its pages are back, another count would blame another process.
  constexpr int kMostWaits = 500;
  for (int wait = 0; wait < kMostWaits && !victims.empty() && resident_kb(victims.back()) > 0; ++wait)
    std::this_thread::sleep_for(kShortestPause);
}

long Watchdog::hold_to_own_limits(Tree& tree, bool recount) {
  Meter& meter = tree.meter;
  meter.estimate();
  if (meter.processes().size() > kMostProcesses) {
    end(tree, crowd_in(meter.processes()), fmt::format("it passed the limit of {} processes", kMostProcesses));
    meter.estimate();
  }
  if (tree.memory_mb == 0) return LONG_MAX;
  const long limit_kb = tree.memory_mb * 1024;
  if ((recount ? meter.resident_kb() : meter.kb()) > limit_kb) meter.count();
  if (meter.kb() <= limit_kb) return limit_kb - meter.kb();
  end(tree, {meter.greediest()},
      fmt::format("it passed the memory limit of {} MB ([sandbox] memory_mb)", tree.memory_mb));
  meter.estimate();
  meter.count();
  return 0;
}

// One caller's sandboxes together have two thirds of the budget, unless the config gives one of them more.
long Watchdog::hold_to_callers_shares(const Trees& trees) {
  std::map<std::string, Trees> by_caller;
  {
    const std::scoped_lock guard(lock_);
    for (const auto& tree : trees) {
      if (tree->rank == Rank::sandbox) by_caller[tree->caller].push_back(tree);
    }
  }
  long left_kb = LONG_MAX;
  for (const auto& entry : by_caller) {
    const Trees& own = entry.second;
    long share_mb = budget_mb_ * 2 / 3;
    for (const auto& tree : own) share_mb = std::max(share_mb, tree->memory_mb);
    const auto room_kb = [&] {
      long kb = share_mb * 1024;
      for (const auto& tree : own) kb -= tree->meter.kb();
      return kb;
    };
    if (room_kb() < 0) std::ranges::for_each(own, [](const auto& tree) { tree->meter.count(); });
    left_kb = std::min(left_kb, std::max(room_kb(), 0L));
    if (room_kb() >= 0) continue;
    Tree& victim = **std::ranges::max_element(own, {}, [](const auto& tree) { return tree->meter.growth_kb(); });
    end(victim, {victim.meter.greediest()},
        fmt::format("your Sage and Wolfram together passed {} MB, their share of [server] memory_mb", share_mb));
    victim.meter.estimate();
    victim.meter.count();
  }
  return left_kb;
}

// Workers go first, those of the caller who has most, unless all of them together are too small to be the cause.
Watchdog::Tree& Watchdog::choose_victim(const Trees& trees) {
  const long large_kb = budget_mb_ * 1024 / 8;
  const std::scoped_lock guard(lock_);
  std::map<std::string, long> by_caller;
  long workers_kb = 0;
  for (const auto& tree : trees) {
    if (tree->rank == Rank::sandbox) continue;
    by_caller[tree->caller] += tree->meter.kb();
    workers_kb += tree->meter.kb();
  }
  const auto guilt = [&](const std::shared_ptr<Tree>& tree) {
    const long kb = tree->meter.kb();
    if (tree->rank == Rank::sandbox) return std::tuple(1, kb > large_kb ? 1 + tree->meter.growth_kb() : 0, 0, kb);
    const int order = kb == 0 ? -1 : tree->rank == Rank::idle_worker ? 3 : workers_kb > large_kb ? 2 : 0;
    return std::tuple(order, by_caller[tree->caller], tree->rank == Rank::worker ? 1 : 0, kb);
  };
  return **std::ranges::max_element(trees, {}, guilt);
}

long Watchdog::hold_to_budget(const Trees& trees, bool recount) {
  // The last eighth is for what grows while this counts and kills.
  const long ceiling_kb = budget_mb_ * 1024 / 8 * 7;
  const long tight_kb = budget_mb_ * 1024 / 4 * 3;
  const auto total = [&trees](long (Meter::*figure)() const) {
    long kb = resident_kb(getpid());
    for (const auto& tree : trees) kb += (tree->meter.*figure)();
    return kb;
  };
  if (total(&Meter::kb) > (tight_ ? ceiling_kb : tight_kb) || (recount && total(&Meter::resident_kb) > tight_kb)) {
    for (const auto& tree : trees) tree->meter.count();
  }
  const long used_kb = total(&Meter::kb);
  tight_ = used_kb > tight_kb;
  if (used_kb <= ceiling_kb) return ceiling_kb - used_kb;
  Tree& victim = choose_victim(trees);
  end(victim, victim.memory_mb > 0 ? std::vector{victim.meter.greediest()} : victim.meter.processes(),
      fmt::format("the server reached its memory budget of {} MB ([server] memory_mb)", budget_mb_));
  return 0;
}

void Watchdog::run(const std::stop_token& stop) {
  const long kb_in_a_millisecond = kKbTouchedInAMillisecond * std::max(1U, std::thread::hardware_concurrency());
  auto counted = std::chrono::steady_clock::now();
  std::unique_lock guard(lock_);
  for (milliseconds pause = kShortestPause; !stop.stop_requested();) {
    added_.wait_for(guard, stop, pause, [] { return false; });
    if (trees_.empty()) tight_ = false;
    if (!added_.wait(guard, stop, [this] { return !trees_.empty(); })) return;
    const Trees trees = trees_;
    guard.unlock();
    const bool recount = std::chrono::steady_clock::now() - counted > kBetweenCounts;
    if (recount) counted = std::chrono::steady_clock::now();
    long left_kb = LONG_MAX;
    for (const auto& tree : trees) left_kb = std::min(left_kb, hold_to_own_limits(*tree, recount));
    left_kb = std::min(left_kb, hold_to_callers_shares(trees));
    left_kb = std::min(left_kb, hold_to_budget(trees, recount));
    pause = std::clamp(milliseconds(left_kb / kb_in_a_millisecond), kShortestPause, kLongestPause);
    guard.lock();
  }
}

}  // namespace reckon
