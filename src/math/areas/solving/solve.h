// The methods of `solve`.
#pragma once

#include "math/areas/solving/problem.h"

namespace reckon {

// A whole-number unknown with few values is tried at each, whatever ops the equations hold.
std::optional<std::pair<Integer, Integer>> range_for_trial(const Problem& problem);
std::optional<Candidate> solve_by_trial(const Solve& q);

std::optional<Candidate> solve_by_candidates(const Solve& q);

// The answer is not complete if an inner op has left out values of an unknown that may be solutions.
std::optional<Candidate> within_inner_conditions(const Solve& q, std::optional<Candidate> answer);

// What is assumed of them, and what the input needs of them to have a value.
Scope scope_of_parameters(const Solve& q);

// Its one unknown stands only in remainders, and so is taken to be whole.
bool is_congruence(const Problem& problem);

}  // namespace reckon
