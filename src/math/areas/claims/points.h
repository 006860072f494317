// Choices of values at which a claim may fail. Each source offers its points in a fixed order, until one is taken.
// It aims at the scope's assumptions, but whether a point meets them is for the taker to decide.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

using Taker = std::function<bool(const Substitution&)>;

struct Hunt {
  Expr sought;    // The condition that the point should meet besides.
  Exprs symbols;  // All that need values: those of the assumptions too.
  Scope scope;
};

bool at_simple_points(const Hunt& hunt, size_t rounds, const Taker& take);  // The simplest first.
// Gives the symbols values one by one, from between and at the exact roots of what is then left of each condition.
// It reaches a sliver, however narrow and far out, that has one such symbol to itself.
bool along_lines(const Hunt& hunt, const Taker& take);
bool at_scattered_points(const Hunt& hunt, const Taker& take);
// Where the solver finds the sought condition to hold, or its sides to come closest.
bool at_solved_points(const Hunt& hunt, const Taker& take);

}  // namespace reckon
