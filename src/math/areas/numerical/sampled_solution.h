// The value of ndsolve without `at`, and its curves for a picture.
#pragma once

#include <string>
#include <vector>
#include "math/term/expr.h"

namespace reckon {

// It is a scalar whose only symbol is its variable, and it holds no unknown function that an op would stumble on.
bool is_numerical_solution(const Expr& value);

struct SampledSolution {
  struct Function {
    std::string label;           // As y(t).
    std::vector<double> values;  // One for each place.
  };
  std::vector<double> places;        // Rising, and dense enough to be joined by straight lines.
  std::vector<Function> functions;   // In the order in which ndsolve was given them.
  std::vector<std::string> remarks;  // Whole sentences, as on why the places end short of the range.
};

// Two methods agree on each sample. Fails as bad_input if the solution has another variable, and as unable if it has no
// samples in the range.
SampledSolution sample_solution(const Expr& value, const Expr& variable, double lower, double upper);

}  // namespace reckon
