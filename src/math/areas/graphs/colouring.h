// The fewest colours with which no edge joins two vertices of one colour.
#pragma once

#include "math/areas/graphs/question.h"

namespace reckon {

Candidate by_exhausting_colourings(const OnGraph& q);  // It brings its proof.

}  // namespace reckon
