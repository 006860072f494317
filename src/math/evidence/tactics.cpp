#include "math/evidence/tactics.h"

#include <algorithm>
#include "math/arith/attempt.h"

namespace reckon {

std::optional<Proof> plainly(const Goal& goal) {
  return prove(goal.statement, goal.hypotheses) ? std::optional(Proof()) : std::nullopt;
}

std::optional<Proof> by_rule(std::string_view name, Exprs certificate, const Goal& goal, const Tactic& for_each,
                             const Tactic& for_last) {
  const auto rule = std::ranges::find(all_rules(), name, &Rule::name);
  if (rule == all_rules().end()) throw bug_failure(fmt::format("the kernel has no rule '{}'", name));
  const Reduction goals = unless_refused([&] { return rule->reduce(goal, certificate); });
  if (!goals) return std::nullopt;
  Proof proof{std::string(name), std::move(certificate)};
  for (const Goal& each : *goals) {
    std::optional<Proof> part = for_last && &each == &goals->back() ? for_last(each) : for_each(each);
    if (!part) return std::nullopt;
    proof.parts.push_back(*std::move(part));
  }
  return proof;
}

}  // namespace reckon
