// The methods of verify. Only the kernel lets `true` or `false` through; the test is for `likely` and `unknown`.
#pragma once

#include "math/areas/claims/claim.h"

namespace reckon {

constexpr std::string_view kWithinConditions = "The verdict is for the values that meet the conditions.";

inline Expr likely() { return Expr::text("likely"); }
inline Expr unknown() { return Expr::text("unknown"); }

std::optional<Candidate> by_simple_counterexample(const Assertion& q);
std::optional<Candidate> by_proof(const Assertion& q);
std::optional<Candidate> by_counterexample(const Assertion& q);
std::optional<Candidate> by_samples(const Assertion& q);
std::optional<Candidate> by_giving_up(const Assertion& q);

Check test_verdict(const Assertion& q, const Candidate& verdict);

}  // namespace reckon
