// The two halves of a proof by ranges, which call each other. `depth` counts the steps that have led to the goal.
#pragma once

#include "math/evidence/tactics.h"

namespace reckon {

// Cuts the box of the hypotheses until each part is settled, by its ranges or by without_cuts().
std::optional<Proof> with_cuts(const Goal& goal, int depth);
// For a box on which ranges alone fail, since the sides touch at its edge or grow without bound.
std::optional<Proof> without_cuts(const Goal& goal, int depth);

// For two symbols, and sides that are equal wherever those are.
std::optional<Proof> from_diagonal(const Goal& goal);

}  // namespace reckon
