// Tests an answer with parameters at some of their values. Those are within its conditions, and never change them.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

using InstanceTest = std::function<Check(const Expr& question, const Expr& value)>;

// The scope holds the conditions. Each branch of a piecewise is tested. The answer is also refuted by an allowed value
// at which it divides by 0 and the question does not.
Check test_instances(const Expr& question, const Expr& value, const Exprs& variables, const Scope& scope,
                     const InstanceTest& test);

}  // namespace reckon
