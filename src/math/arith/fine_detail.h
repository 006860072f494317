// Values with parts far below their leading digits: a tiny term beside a large one, or a function that has all but
// reached its limit. Two such values can agree to thousands of digits and still differ.
#pragma once

#include "math/arith/enclose.h"

namespace reckon {

constexpr double kShallowDetail = 64;  // In bits. Detail no deeper than this shows within 30 digits.

// How many bits below its own size lies the finest part of a term, at the point. It is an estimate, to choose a
// precision by.
double depth_of_detail(const Expr& e, const Point& point = {});

// The same constant, with each function that is near its limit written as that limit and a small rest.
Expr without_saturation(const Expr& constant);

// 1 or -1 if a constant is shown to be real and to have that sign, by the strict ranges of its functions and with their
// limits cancelled. Otherwise 0. It needs no more precision for deeper detail.
int sign_in_detail(const Expr& constant);

}  // namespace reckon
