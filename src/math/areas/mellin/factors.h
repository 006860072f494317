// Reads a product as functions whose Mellin transforms are known, each at a multiple of a power of x.
#pragma once

#include "math/areas/mellin/pairs.h"

namespace reckon {

// The function of a pair at scale*x^power. With no pair, it is the step that is 1 up to x = 1.
struct MellinFactor {
  const MellinPair* pair = nullptr;
  Exprs parameters;
  Expr scale = 1;  // Positive.
  Expr power = 1;

  bool is_series() const { return pair != nullptr && pair->sort == MellinPair::Sort::series; }
  MellinForm in_own_variable(const Expr& s) const;  // The transform of the function at scale*x.
};

class MellinProduct {
 public:
  enum class Count : std::uint8_t { one, two };  // Of the functions that it is to be read as.

  // Each factor of g holds x, which is positive. Fails as `unable` if one is of no known kind.
  MellinProduct(const Expr& g, const Expr& x, Count count, SignOf sign);

  const Expr& constant() const { return constant_; }  // It is left over in each reading.
  std::optional<MellinFactor> as_one() const;
  // With `is_cut_off`, the product ends at x = 1. Only the first of the two can be a series.
  std::vector<std::pair<MellinFactor, MellinFactor>> as_two(bool is_cut_off) const;

  // A scale whose sign rests on the case is a positive symbol until here.
  Expr restored(const Expr& e) const { return substitute(e, scales_); }
  int sign(const Expr& e) const { return sign_(restored(e)); }

  struct Piece {
    std::string name;  // Of a call, or "exp"; "^" for (1 + u)^order, and "surd" for (u + sqrt(1 + u^2))^order.
    Expr order;
    Expr slope;  // Its argument is slope*x^power.
    Expr power;
  };

 private:
  std::optional<MellinFactor> factor_of(const std::vector<Piece>& pieces, bool is_cut_off) const;

  SignOf sign_;
  Expr constant_ = 1;
  std::vector<Piece> pieces_;
  Substitution scales_;
};

}  // namespace reckon
