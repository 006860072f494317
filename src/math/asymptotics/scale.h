// The scale of an expansion: small positive symbols, its levels, each of which vanishes faster than every power of the
// one below. A size is a product of real powers of levels. With x at infinity the scale starts as 1/x alone, gains
// 1/log(x) and so on at the bottom, and gains exp(-g) for each function g that is found to grow.
#pragma once

#include <unordered_map>
#include "math/asymptotics/approach.h"
#include "math/asymptotics/branch.h"

namespace reckon {

struct ExprHash {
  size_t operator()(const Expr& e) const { return e.hash(); }
};
template <typename Value>
using ExprMap = std::unordered_map<Expr, Value, ExprHash>;

class Scale {
 public:
  Scale(const Approach& approach, Branch& branch);

  const Expr& base() const { return base_; }  // The distance from the point, or 1/abs(x).
  std::optional<Expr> top(const Expr& e);     // The highest level in it.
  size_t rank(const Expr& level) const;

  // The highest level at which a size differs from 1, and its exponent's sign there, which is 1 for a small size.
  std::optional<std::pair<Expr, int>> trend(const Expr& size);
  int compare(const Expr& size, const Expr& other);  // 1 if the first is infinitely larger.
  Expr logarithm(const Expr& size);
  Expr logarithms_to_the_bottom();  // log(X)*log(log(X))*..., for X = 1/base, down to one that nothing holds yet.

  // A function that tends to infinity, with the leading coefficient 1. There is at most one for each size.
  struct Growth {
    Expr size;
    Expr function;  // It holds no level above the highest of its size.
  };
  std::optional<Growth> growth_of(const Expr& size);
  void add(const Growth& growth) { growths_.push_back(growth); }
  Expr level_of(const Growth& growth);  // exp(-function).

  Expr shown(const Expr& e) const;  // In the variable.

 private:
  struct Level {
    Expr symbol;
    std::optional<Growth> growth;  // The lowest has none yet.
    Expr shown_base;               // It is a power of this.
    Expr shown_exponent;
  };
  void deepen();

  Branch& branch_;
  Expr base_ = fresh_symbol(kPositive);
  std::vector<Level> levels_;  // From the bottom.
  std::vector<Growth> growths_;
  ExprMap<std::optional<Expr>> tops_;
};

}  // namespace reckon
