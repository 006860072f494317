#include "base/bounded_text.h"

#include <fmt/core.h>

#include "base/text.h"

namespace reckon {

void BoundedText::append(std::string_view more) {
  total_ += more.size();
  kept_ += more;
  // The slack keeps the tail from being moved at every append.
  if (kept_.size() > limit_ + limit_ / 4) kept_.erase(limit_ / 2, kept_.size() - limit_);
}

void BoundedText::lower_limit(size_t limit) {
  if (limit >= limit_) return;
  limit_ = limit;
  append("");
  kept_.shrink_to_fit();
}

std::string BoundedText::text(size_t room) const {
  if (!is_cut(room)) return kept_;
  constexpr size_t kMarkerRoom = 48;
  const size_t half = (std::max(std::min(room, limit_), kMarkerRoom) - kMarkerRoom) / 2;
  const std::string_view head = std::string_view(kept_).substr(0, character_start(kept_, half));
  const std::string_view tail = std::string_view(kept_).substr(character_start(kept_, kept_.size() - half));
  return fmt::format("{} [... {} bytes missing ...] {}", head, total_ - head.size() - tail.size(), tail);
}

}  // namespace reckon
