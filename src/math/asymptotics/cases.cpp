#include "math/asymptotics/cases.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/decide.h"

namespace reckon {
namespace {

constexpr int kMostRuns = 120;  // Four splits in three, each inside the last.

using CaseWork = std::function<std::optional<Expr>(Branch&)>;

struct Choice {
  Expr pivot;
  SignSet signs;
};

struct Leaf {
  std::vector<Choice> choices;
  Expr outcome;
  bool is_absorbed = false;
};

struct Limb {
  SignSet signs;
  Branch branch;
  std::vector<Leaf> leaves;
};

bool are_implied(const std::vector<Choice>& wanted, const std::vector<Choice>& given, const Branch& branch) {
  return wanted.empty() || unless_refused([&] {
           Branch inside = branch;
           for (const Choice& each : given) {
             const Expr pivot = inside.specialised(each.pivot);
             if (pivot.has_symbols()) inside = inside.where(pivot, each.signs).value_or(inside);
           }
           return std::ranges::all_of(wanted, [&inside](const Choice& each) {
             return (inside.possible_signs(inside.specialised(each.pivot)) & ~each.signs) == 0;
           });
         });
}

bool is_same_outcome(const Expr& a, const Expr& b, const Branch& branch) {
  return unless_refused([&] {
    const Check same = check_same(branch.specialised(a), b, "", branch.scope());
    return same.passed() && same.is_exact;
  });
}

// The signs of the pivot for which a leaf of one limb holds.
SignSet reach_of(Leaf& leaf, const Limb& own, std::vector<Limb>& limbs) {
  SignSet signs = own.signs;
  for (Limb& other : limbs) {
    // What was found for one value of a parameter says nothing of the rest.
    if (&other == &own || own.signs == kLevel) continue;
    for (Leaf& twin : other.leaves) {
      if (!is_same_outcome(leaf.outcome, twin.outcome, other.branch)) continue;
      if (!are_implied(twin.choices, leaf.choices, other.branch)) {
        // From 0 < r < 1 and -1 < r < 0, each bound can be stated for both.
        if (signs != own.signs || other.signs == kLevel || !are_implied(twin.choices, leaf.choices, own.branch))
          continue;
        leaf.choices.insert(leaf.choices.begin(), twin.choices.begin(), twin.choices.end());
      }
      signs |= other.signs;
      twin.is_absorbed |= are_implied(leaf.choices, twin.choices, other.branch);
    }
  }
  return signs;
}

class Explorer {
 public:
  explicit Explorer(const CaseWork& work) : work_(work) {}

  std::vector<Leaf> leaves_of(Branch& branch) {
    if (++runs_ > kMostRuns || steps_taken() > last_step_) return {{{}, no_outcome()}};
    try {
      return {{{}, within(kThorough, [&] { return work_(branch); }).value_or(no_outcome())}};
    } catch (const Fork& fork) {
      return leaves_of(branch, fork);
    }
  }

 private:
  std::vector<Leaf> leaves_of(const Branch& branch, const Fork& fork) {
    std::vector<Limb> limbs;
    SignSet all = 0;
    for (const SignSet signs : fork.choices) {
      std::optional<Branch> narrower = branch.where(fork.pivot, signs);
      if (!narrower) continue;
      all |= signs;
      std::vector<Leaf> own = leaves_of(*narrower);
      limbs.push_back({signs, *std::move(narrower), std::move(own)});
    }
    std::vector<Leaf> joined;
    for (const Limb& limb : limbs) {
      for (const Leaf& leaf : limb.leaves) {
        if (leaf.is_absorbed) continue;
        Leaf& wider = joined.emplace_back(leaf);
        const Choice choice{fork.pivot, reach_of(wider, limb, limbs)};
        if (choice.signs != all && !are_implied({choice}, wider.choices, branch))
          wider.choices.insert(wider.choices.begin(), choice);
      }
    }
    return joined;
  }

  const CaseWork& work_;
  int runs_ = 0;
  long last_step_ = steps_taken() + kThorough.steps;
};

// a < 49 for a - 49 < 0.
Expr as_condition(const Choice& choice) {
  Exprs left;
  for (const Expr& term : terms_of(choice.pivot)) {
    if (term.has_symbols() && !looks_negative(term)) left.push_back(term);
  }
  const Expr plain = has_signs(choice.pivot, choice.signs);
  if (left.empty()) return plain;
  const Expr scale = left.size() == 1 ? Expr(split_coefficient(left[0]).first) : Expr(1);
  return relation(plain.name(), add(left) / scale, (add(left) - choice.pivot) / scale);
}

}  // namespace

Expr no_outcome() { return Expr::text("no outcome"); }

std::vector<Case> without_empty(std::vector<Case> cases, const Scope& scope) {
  std::erase_if(cases, [&scope](const Case& each) {
    return is_generic(each) && !each.conditions.empty() &&
           sample_values(symbols_of(list(each.conditions)), 1, scope.assuming(each.conditions)).empty() &&
           follows(call("and", each.conditions), scope) == Truth::no;
  });
  return cases;
}

bool is_generic(const Case& each) {
  return each.outcome != no_outcome() &&
         std::ranges::none_of(each.conditions, [](const Expr& c) { return c.is_call("="); });
}

std::vector<Case> cases_of(const Scope& scope, const CaseWork& work) {
  Branch whole(scope);
  std::vector<Case> cases;
  for (const Leaf& leaf : Explorer(work).leaves_of(whole)) {
    Case& own = cases.emplace_back(Case{{}, leaf.outcome});
    for (const Choice& choice : leaf.choices) own.conditions.push_back(as_condition(choice));
  }
  std::ranges::stable_partition(cases, is_generic);
  return cases;
}

}  // namespace reckon
