// Between the zeros of its hinges a formula is analytic, so it is 0 throughout such a stretch or almost nowhere on it.
// A test at points must therefore visit each stretch, wherever that lies, and these find the points from the zeros.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Real terms at whose zeros a part of e may change its branch. A pole alone changes none.
Exprs branch_hinges(const Expr& e);
bool keeps_its_sign(const Expr& hinge,
                    const Scope& scope);  // One that is only assumed not to be 0 may still change it.
// Terms that are free of x, at whose zeros a hinge changes its sign or the number of its zeros in x.
Exprs hinges_of_parameters(const Exprs& hinges, const Expr& x);

// The hinge or its negative, if that is positive wherever it is real at these points.
std::optional<Expr> only_side_seen(const Expr& hinge, const std::vector<Substitution>& points);

struct StretchSamples {
  std::vector<Substitution> points;
  Exprs unlisted;  // The hinges whose zeros could not be listed, or that have a side which no point reached.
};

// `others` with a value of x in each stretch that the scope allows. Of endless periodic zeros, a few periods count.
StretchSamples samples_on_stretches(const Exprs& hinges, const Expr& x, const Substitution& others, const Scope& scope);
// The same for each of the real symbols in turn, from each sample so far, so that their stretches meet in all ways.
StretchSamples samples_across_hinges(const Exprs& hinges, const Exprs& symbols, const Scope& scope);
// For the symbols other than x, across the branches that e has at this place of x.
StretchSamples samples_of_parameters_at(const Expr& e, const Expr& x, const Expr& place, const Scope& scope);

}  // namespace reckon
