#pragma once

#include <string>
#include <string_view>

namespace reckon {

// Output of any length, of which the head and the tail are kept.
class BoundedText {
 public:
  static constexpr size_t kMostKept = size_t{8} << 20U;

  explicit BoundedText(size_t limit = kMostKept) : limit_(limit) {}

  void append(std::string_view more);
  size_t size() const { return total_; }  // Of all that was appended.
  size_t size_kept() const { return kept_.size(); }
  void lower_limit(size_t limit);
  void clear() { *this = BoundedText(limit_); }
  // About `room` bytes at most, with a marker that says how many are missing.
  std::string text(size_t room = SIZE_MAX) const;
  bool is_cut(size_t room) const { return total_ > std::min(room, limit_); }

 private:
  size_t limit_;
  size_t total_ = 0;
  std::string kept_;  // Past the first half of `limit_` bytes, there may be a gap.
};

}  // namespace reckon
