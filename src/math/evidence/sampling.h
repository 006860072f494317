// Points at which answers are tested: spread over the domain, negative values included, and the same on every run.
#pragma once

#include "math/arith/enclose.h"
#include "math/evidence/check.h"
#include "math/term/scope.h"

namespace reckon {

// Up to `count` choices of values that respect the symbols' facts and the assumptions. The first is positive where it
// may be. With no symbols there is one empty choice.
std::vector<Substitution> sample_values(const Exprs& symbols, size_t count, const Scope& scope);

// Whether the values keep to their symbols' facts, and to each assumption whose symbols all have values.
bool is_allowed(const Substitution& values, const Scope& scope);

// Values of x over the whole line, with one in each gap between the points at which these expressions may change form.
Exprs spread_over_line(const Exprs& expressions, const Expr& x, const Substitution& others, const Scope& scope);

// Whether two routes give one value, to 30 digits at least. The precision rises until that is clear.
Truth agree(const std::function<std::pair<Ball, Ball>()>& routes);
// For values that are themselves only good to some digits. `floor` is the log-size below which a difference is noise.
bool is_close(const Ball& a, const Ball& b, long digits, double floor = -1e300);

// Tests that two scalars are the same function of their symbols.
Check test_equal(const Expr& a, const Expr& b, const Scope& scope);

// Runs a test for each sample of the symbols, and reports the weakest. A sample that cannot be tested is passed over.
Check for_samples(const Exprs& symbols, size_t count, const Scope& scope,
                  const std::function<Check(const Substitution&)>& test);

// The same expression with its unsigned real symbols made positive, and those symbols' conditions.
std::pair<Expr, Exprs> assuming_positive(const Expr& e, const Exprs& symbols);

}  // namespace reckon
