#pragma once

#include "math/programs/code.h"

namespace reckon::programs {

// A sum or a product that is taken item by item. It stays in a word while it can, and then in GMP.
class Total {
 public:
  explicit Total(Kind kind) : kind_(kind), word_(kind == Kind::add ? 0 : 1) {}

  void take(const Value& item, const Run& run) {
    long next = 0;
    const bool overflows =
        !item.is_whole() || (kind_ == Kind::add ? __builtin_add_overflow(word_, item.whole(), &next)
                                                : __builtin_mul_overflow(word_, item.whole(), &next));
    if (overflows) return take_large(item, run);
    word_ = next;
  }
  Value value(const Run& run);

 private:
  void take_large(const Value& item, const Run& run);
  Value joined(std::span<const Value> parts, const Run& run) const;

  Kind kind_;
  long word_;
  // Each stands for twice as many items as the next, so that parts of like size are joined. That keeps a long product,
  // or a long sum of fractions or formulas, from being quadratic.
  Values parts_;
  unsigned long taken_ = 0;
};

}  // namespace reckon::programs
