// What a curve does, in words.
#pragma once

#include "math/areas/pictures/axis_scale.h"

namespace reckon {

// Of f, whose variable x is the place along the axis, and runs over `range`.
std::string features_of(const Expr& f, const Expr& x, const Curve& curve, PlotRange range, const AxisScale& axis,
                        const AxisScale& y_axis);
std::string features_of_samples(const Curve& curve);  // Of a smooth curve that has no formula, and no break.

}  // namespace reckon
