#include "base/memory.h"

#include <algorithm>

namespace reckon {

size_t memory_to_parse(std::string_view text) {
  // A value is on the parser's stack and then in its container, and each container is a block on the heap.
  constexpr size_t kPerValue = 48;
  constexpr size_t kPerContainer = 80;
  const auto count = [text](char sign) { return static_cast<size_t>(std::ranges::count(text, sign)); };
  return kCopiesOfText * text.size() + kPerValue * (count(',') + count(':')) +
         kPerContainer * (count('[') + count('{'));
}

Memory::Memory(long megabytes) : megabytes(megabytes) {
  const auto part = [this](const char* purpose, size_t divisor) {
    return std::make_shared<Allowance>(purpose, (static_cast<size_t>(this->megabytes) << 20U) / divisor);
  };
  // Together under half, so the children always have the rest.
  uploads = part("uploads", 32);
  requests = part("requests", 8);
  replies = part("replies", 8);
  cells = part("cells", 8);
  jobs = part("the results of jobs", 32);
  cut_results = part("results that were cut", 32);
}

}  // namespace reckon
