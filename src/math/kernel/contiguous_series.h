// Hypergeometric series whose parameters differ by whole numbers, with at most one more upper than lower parameters.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct SeriesParameters {
  Exprs upper;
  Exprs lower;
};

// Weights in the symbol z, with which `wanted` is the sum of theta^k(base) for k up to the number of lower parameters,
// where theta is z*d/dz. The parameters are paired in their order. Nothing if they are not whole numbers apart, or if a
// step would divide by what may be 0. The weights also divide by z, and by 1 - z if there are more upper parameters.
std::optional<Exprs> contiguous_weights(const SeriesParameters& base, const SeriesParameters& wanted, const Expr& z);

// A series that is known: theta^k of it at z, for k up to the number of its lower parameters.
struct KnownSeries {
  SeriesParameters parameters;
  std::function<Exprs()> slopes;
};
// Those with a closed form at z that are whole numbers away from these parameters, in their order. For z other than 1.
std::vector<KnownSeries> closed_series_near(const SeriesParameters& given, const Expr& z);
KnownSeries series_as_itself(const SeriesParameters& given, const Expr& z);

// By the theorems of Gauss, Saalschütz, Dixon and Watson, for the parameters in their order.
std::optional<Expr> series_at_one(const SeriesParameters& given, bool converges);

}  // namespace reckon
