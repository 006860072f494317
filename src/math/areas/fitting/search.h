// The search for the best fit of a model that is not linear in its parameters, in doubles.
#pragma once

#include "math/areas/fitting/starts.h"

namespace reckon::fitting {

struct Found {
  std::vector<double> values;
  int descents;                    // From how many starts.
  std::vector<double> from_start;  // Where the user's start leads, if that is a worse fit.
};

Found search(const Problem& problem);

// Of the values that give the same curve, those with the fewest minus signs and with each phase nearest to 0.
std::vector<double> plainest(const Tape& tape, const Samples& samples, std::vector<double> values);

}  // namespace reckon::fitting
