// Cuts a range at every place where a formula may stop being analytic.
#pragma once

#include "math/areas/integrals/zeros.h"

namespace reckon {

struct AnalyticPiece {
  Expr f;  // With abs, floor, piecewise and their kin replaced by what they are here.
  OpenRange range;
  Exprs hinges = {};  // It is continuous at each end where none of these is 0.
};

// In the range's direction. Fails as `unable` if the places are endless, or if some may have been missed.
std::vector<AnalyticPiece> analytic_pieces(const Expr& f, const OpenRange& range, CasePremises& premises);
// The same, but kinks and steps are left in. So f is only bounded, and smooth but for them, around each inner point.
std::vector<AnalyticPiece> locally_bounded_pieces(const Expr& f, const OpenRange& range, CasePremises& premises);

bool is_regular_at(const AnalyticPiece& piece, const Expr& end, CasePremises& premises);
bool is_entire_in(const Expr& f, const Expr& x);

}  // namespace reckon
