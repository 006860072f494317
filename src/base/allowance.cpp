#include "base/allowance.h"

namespace reckon {
namespace {

constexpr size_t kSmallClaim = size_t{128} << 10U;  // Ordinary calls stay below it.
constexpr auto kPatience = std::chrono::seconds(10);

}  // namespace

bool Allowance::has_space(size_t more, size_t whole) const {
  return used_ + more <= (whole <= kSmallClaim ? capacity_ : largest_claim());
}

bool Allowance::is_fair(const std::string& caller, size_t more, size_t whole) const {
  const auto found = held_.find(caller);
  const Held held = found == held_.end() ? Held() : found->second;
  if (held.all + more <= capacity_ / 2) return true;
  // Past half, there is room for one large claim and the small ones that go with it.
  return whole <= kSmallClaim ? held.in_small_claims + more <= capacity_ / 16
                              : held.all + more - whole <= capacity_ / 32;
}

void Claim::assume(size_t bytes) {
  if (bytes == bytes_) return;
  allowance_->used_ += bytes - bytes_;
  const auto if_small = [](size_t size) { return size <= kSmallClaim ? size : 0; };
  Allowance::Held& held = allowance_->held_[caller_];
  held.all += bytes - bytes_;
  held.in_small_claims += if_small(bytes) - if_small(bytes_);
  if (bytes < std::exchange(bytes_, bytes)) allowance_->freed_.notify_all();
}

bool Claim::try_resize(size_t bytes) {
  Allowance& from = *allowance_;
  if (bytes > bytes_ && bytes > from.largest_claim()) return false;
  while (bytes > bytes_) {
    const bool fair = from.is_fair(caller_, bytes - bytes_, bytes);
    if (fair && from.has_space(bytes - bytes_, bytes)) break;
    if (!from.evict || !from.evict(caller_, !fair)) return false;
  }
  assume(bytes);
  return true;
}

void Claim::resize_now(size_t bytes) {
  if (try_resize(bytes)) return;
  if (bytes > allowance_->largest_claim()) {
    fail(Fault::too_large, "This needs {} MiB of the server's memory for {}, which has {}. Use less data, or raise {}.",
         (bytes >> 20U) + 1, allowance_->purpose_, allowance_->largest_claim() >> 20U, "[server] memory_mb");
  }
  fail(Fault::unable, "The server's memory for {} is full ([server] memory_mb). Try again, or use less data at once.",
       allowance_->purpose_);
}

Task<> Claim::resize(size_t bytes, Budget budget) {
  if (try_resize(bytes)) co_return;
  const Budget patience = budget.within(kPatience);
  while (bytes <= allowance_->largest_claim() && !patience.spent() && !try_resize(bytes))
    co_await allowance_->freed_.wait(patience);
  if (budget.stop.stop_requested()) budget.throw_if_spent();
  resize_now(bytes);
}

Task<> make_room(Budget budget, size_t bytes) {
  if (budget.memory) co_await budget.memory->resize(bytes, budget);
}

}  // namespace reckon
