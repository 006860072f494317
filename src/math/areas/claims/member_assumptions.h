// What is assumed of x_i, for a letter from i to n, may be meant for x_1 and x_(k + 1) too.
#pragma once

#include "math/language/question.h"

namespace reckon {

struct MemberAssumptions {
  Exprs names;       // Such as x_i.
  Exprs conditions;  // On the members that the claim names.
  // Else one term may be meant, as a_n is in a step of induction. No proof may then use the conditions.
  bool are_for_each = true;
};

MemberAssumptions assumed_of_members(const Call& claim);

}  // namespace reckon
