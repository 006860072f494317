#include "server/cells/cache.h"

namespace reckon::cells {
namespace {

constexpr size_t kBytesOfBookkeeping = 512;  // For one cell's place in its sheet, about.

void claim(const std::shared_ptr<Allowance>& memory, const std::string& caller, Packed& packed, size_t copies) {
  packed.memory = std::make_shared<Claim>(memory, caller);
  packed.memory->resize_now(kBytesOfBookkeeping + copies * packed.bytes());
}

}  // namespace

Cache::Cache(std::shared_ptr<Allowance> memory, bool store_in_memory)
    : memory_(std::move(memory)), store_in_memory_(store_in_memory) {
  memory_->evict = [this](const std::string& caller, bool own) { return evict(caller, own); };
}

void Cache::keep_content(Packed& body, const std::string& caller) const {
  claim(memory_, caller, body, store_in_memory_ ? 2 : 1);
}

void Cache::keep_value(Packed& value, const std::string& caller) const { claim(memory_, caller, value, 1); }

bool Cache::evict(const std::string& caller, bool own) {
  std::multimap<Clock::time_point, std::string> idle;
  for (const auto& [id, session] : loaded_) {
    if (!session->turns.taken() && (!own || session->caller == caller)) idle.emplace(session->last_used, id);
  }
  return std::ranges::any_of(idle, [this](const auto& oldest) {
    return store_in_memory_ ? loaded_.at(oldest.second)->sheet.forget_computed() : loaded_.erase(oldest.second) > 0;
  });
}

}  // namespace reckon::cells
