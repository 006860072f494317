// One-sided limits: how they are found, and how they are tested.
#pragma once

#include "math/asymptotics/approach.h"
#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Limit {
  Expr value;
  Check check;
  bool is_guess = false;  // It rests on values on the way alone, and so is unchecked.
};

// By series or by Giac, with no sample and no check.
std::optional<Expr> derived_limit(const Expr& f, const Approach& approach);

// The first proposal that survives the test, which is check_limit() unless one is given.
using LimitTest = std::function<Check(const Expr& value)>;
std::optional<Limit> find_limit(const Expr& f, const Approach& approach, const Scope& scope,
                                const LimitTest& test = nullptr);
// Two subsequences have different limits, or the function has no value on one.
bool has_two_limit_points(const Expr& f, const Approach& approach, const Scope& scope);

// Fails with `undefined` if the values keep oscillating, and with `unable` if no candidate survives the check.
Limit one_sided_limit(const Expr& f, const Approach& approach, const Scope& scope);
[[noreturn]] void fail_to_find_limit(const Expr& f, const Approach& approach);
std::string words_for_oscillation(const Approach& approach);

// Compares with values on the way to the point, out to within 2^-4096 of it.
Check check_limit(const Expr& f, const Approach& approach, const Expr& value, const Scope& scope);
bool seems_to_oscillate(const Expr& f, const Approach& approach, const Scope& scope);  // By such values.

// A value of x this close to the point, or this far out: 2^-bits or 2^bits, roughly.
Expr near_point(const Approach& approach, long bits);
Substitution sample_of_parameters(const Expr& f, const Approach& approach, const Scope& scope);

}  // namespace reckon
