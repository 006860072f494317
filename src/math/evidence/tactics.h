// Builds proofs from the goal down. A rule of the kernel is asked which goals it leaves, so that a search need not
// know them. Nothing here is trusted: what it builds counts only once prove() has followed it.
#pragma once

#include "math/kernel/rule.h"
#include "math/kernel/theorem.h"

namespace reckon {

using Tactic = std::function<std::optional<Proof>(const Goal&)>;

std::optional<Proof> plainly(const Goal& goal);  // The empty proof, if that will do.

// `for_last`, if given, is for the last goal, which is the main one of a rule that only changes what is known.
std::optional<Proof> by_rule(std::string_view name, Exprs certificate, const Goal& goal, const Tactic& for_each,
                             const Tactic& for_last = nullptr);

}  // namespace reckon
