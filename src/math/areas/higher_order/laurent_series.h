// Laurent series in a small h, of which some terms are known.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// h^low*(c[0] + c[1]*h + ...) + O(h^end()).
struct LaurentSeries {
  long low = 0;
  Exprs c = {};

  long end() const { return low + std::ssize(c); }
  Expr at(long power) const;       // Fails as `unable` past the known terms.
  LaurentSeries stripped() const;  // Of zeros in front.
};

class LaurentArithmetic {
 public:
  // h is x - point. Each part that has no unknown gets so many terms.
  LaurentArithmetic(const Expr& x, const Expr& point, long length);

  // Fails as `unable` at a branch point or an essential singularity.
  LaurentSeries of(const Expr& e, const std::map<Expr, LaurentSeries>& unknowns = {});

 private:
  LaurentSeries of_node(const Expr& e, const std::map<Expr, LaurentSeries>& unknowns);

  Expr x_;
  long length_;
  std::map<Expr, LaurentSeries> known_;
};

}  // namespace reckon
