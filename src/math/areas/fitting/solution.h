// A fit, with what is said of its quality.
#pragma once

#include "math/areas/fitting/problem.h"
#include "math/term/ball.h"

namespace reckon::fitting {

struct Solution {
  Exprs values;                      // Of the parameters.
  std::optional<Ball> squares = {};  // Of the residuals. Data with symbols have none.
  std::vector<Ball> spreads = {};    // The diagonal of the inverse of J'J, where J holds the model's slopes.
  std::vector<std::string> notes = {};
};

std::string briefly(const Ball& value);  // To a few digits, for a note.
std::string settings_text(const Exprs& names, const std::vector<Ball>& values);
std::string names_text(const Exprs& names);  // As "a, b and c".

void note_residuals(const Problem& problem, const Solution& solution, Remarks& remarks);
void note_standard_errors(const Problem& problem, const Solution& solution, Remarks& remarks);

}  // namespace reckon::fitting
