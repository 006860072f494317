#include "math/term/heads.h"

namespace reckon {
namespace {

constexpr size_t kHeadSlots = size_t{2} * Head::kCapacity;  // So most searches end at their first slot.

constexpr size_t first_slot(std::string_view name) {
  constexpr size_t kMultiplier = 31;
  size_t hash = 0;
  for (const char c : name) hash = hash * kMultiplier + static_cast<unsigned char>(c);
  return hash % kHeadSlots;
}

}  // namespace

Head Head::named(std::string_view name) {
  struct Slot {
    std::string_view name;
    Head head;
  };
  static const auto slots = [] {
    std::array<Slot, kHeadSlots> table{};
    Head head;
    for (std::string_view rest = kHeadNames; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      ++head.index_;
      const std::string_view own = rest.substr(0, rest.find(' '));
      size_t at = first_slot(own);
      while (table[at].head != Head()) at = (at + 1) % kHeadSlots;
      table[at] = {own, head};
    }
    return table;
  }();
  size_t at = first_slot(name);
  while (slots[at].head != Head() && slots[at].name != name) at = (at + 1) % kHeadSlots;
  return slots[at].head;
}

}  // namespace reckon
