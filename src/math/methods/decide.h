// Decides conditions on real and whole numbers, with Z3 as the last resort. A question to Z3 costs some 30 ms, and the
// first in a worker starts the request again in another.
//
// It knows + - * /, radicals, abs, sign, min, max, floor, mod and piecewise exactly, and exp, log, powers, sin, cos and
// factorials by their identities, signs and order. Any other function is an unknown with its facts.
#pragma once

#include "math/evidence/tactics.h"
#include "math/term/effort.h"
#include "math/term/truth.h"
#include "math/term/walk.h"

namespace reckon {

// `yes` if it is proved for all values that the scope allows and at which its terms have values, and `no` if its
// opposite is. So `unknown` also where it holds for some values only, which samples mostly show without Z3.
Truth follows(const Expr& condition, const Scope& scope);

// A proof by the rule "arithmetic". The effort is for each of its few questions to Z3. Outside an attempt's fork, the
// kernel reuses their answers.
std::optional<Proof> by_z3(const Goal& goal, Effort effort = kGlance);

// Values that seem to Z3 to meet the hypotheses and fail the statement. They prove nothing until they are confirmed,
// and may leave out symbols that it did not need.
std::optional<Substitution> refuting_values(const Goal& goal, Effort effort = kGlance);

}  // namespace reckon
