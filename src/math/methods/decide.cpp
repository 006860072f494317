#include "math/methods/decide.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/z3.h"
#include "math/evidence/sampling.h"
#include "math/kernel/encoding.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kSamplesBeforeZ3 = 6;      // Enough to see both signs of most terms that have both.
constexpr size_t kMostSignLemmas = 8;       // Each may cost a question.
constexpr size_t kHeaviestForZ3 = 100'000;  // Of a formula. It would not decide a longer one.

std::optional<Encoding> encoding_of(const Goal& goal, Axioms axioms) {
  auto encoding = within(kBrief, [&] { return std::optional(encode_refutation(goal, axioms)); });
  return encoding && encoding->formula.weight() <= kHeaviestForZ3 ? encoding : std::nullopt;
}

bool has_whole_variables(const Encoding& encoding) {
  return any_part(encoding.formula, [](const Expr& e) { return e.is(Kind::symbol) && e.known(kInteger); });
}

// Cells are complete for real numbers. Whole numbers, and the many cases of the axioms, suit the simplex.
std::vector<Z3Procedure> procedures_for(const Encoding& encoding, Axioms axioms) {
  if (axioms == Axioms::identities && !has_whole_variables(encoding)) return {Z3Procedure::cells};
  return {Z3Procedure::cells, Z3Procedure::simplex};
}

std::optional<Proof> by_refutation(const Goal& goal, Effort effort) {
  for (const Axioms axioms : {Axioms::identities, Axioms::order, Axioms::tangents}) {
    const std::optional<Encoding> encoding = encoding_of(goal, axioms);
    if (!encoding) break;
    Truth can_fail = Truth::unknown;
    for (const Z3Procedure procedure : procedures_for(*encoding, axioms)) {
      const auto own = unless_refused([&] { return std::optional(z3_can_meet(encoding->formula, procedure, effort)); });
      if (own == Truth::no)
        return Proof{"arithmetic", {static_cast<long>(axioms), static_cast<long>(procedure), effort.steps}};
      if (own == Truth::yes) can_fail = *own;
      if (own == Truth::yes && !has_whole_variables(*encoding)) break;
    }
    // More axioms help only a formula that was too weak, and not one that was too hard.
    if (!encoding->has_more_axioms || can_fail != Truth::yes) break;
  }
  return std::nullopt;
}

// The truth of the statement at a few points that meet the hypotheses.
std::vector<Truth> truths_at_samples(const Goal& goal) {
  return within(kGlance, [&goal] {
    std::vector<Truth> truths;
    const Exprs symbols = symbols_of(list({goal.statement, list(goal.hypotheses)}));
    for (const Substitution& point : sample_values(symbols, kSamplesBeforeZ3, goal.scope()))
      truths.push_back(holds(goal.statement, to_point(point)));
    return truths;
  });
}

// A root, power or logarithm of a term with no known sign takes two variables, since it may not be real.
std::vector<Expr> wanted_signs(const Goal& goal) {
  Exprs signs;
  for (const Expr& e : parts_where(list({goal.statement, list(goal.hypotheses)}), [](const Expr& part) {
         return part.is_call("log") || (part.is(Kind::pow) && !part[1].is_integer());
       })) {
    const bool is_root = e.is(Kind::pow) && e[1].is_number();
    const Expr sign = relation(is_root || e.is_call("log") ? ">=" : ">", e[0], 0);
    if (e[0].has_symbols() && decide(sign) != true && std::ranges::count(signs, sign) == 0) signs.push_back(sign);
  }
  signs.resize(std::min(signs.size(), kMostSignLemmas));
  return signs;
}

std::optional<Proof> after_signs(std::span<const Expr> signs, const Goal& goal, Effort effort) {
  if (signs.empty()) return by_refutation(goal, effort);
  const Tactic for_sign = [](const Goal& each) {
    const auto plain = within(kGlance, [&each] { return plainly(each); });
    return plain ? plain : by_refutation(each, {kGlance.steps / 2});
  };
  bool is_proved = false;
  const Tactic with_it = [&](const Goal& next) {
    is_proved = true;
    return after_signs(signs.subspan(1), next, effort);
  };
  const std::optional<Proof> proof = by_rule("lemma", {signs[0]}, goal, for_sign, with_it);
  return is_proved ? proof : after_signs(signs.subspan(1), goal, effort);
}

}  // namespace

Truth follows(const Expr& condition, const Scope& scope) {
  if (const std::optional<bool> known = unless_refused([&] { return decide(condition); })) return truth_of(*known);
  const Goal own{condition, scope.assumptions};
  const Goal opposite = own.with(call("not", {condition}));
  if (within(kGlance, [&own] { return plainly(own); })) return Truth::yes;
  if (within(kGlance, [&opposite] { return plainly(opposite); })) return Truth::no;
  if (!condition.has_symbols()) return Truth::unknown;
  const std::vector<Truth> seen = truths_at_samples(own);
  if (std::ranges::count(seen, Truth::no) == 0 && by_z3(own)) return Truth::yes;
  if (std::ranges::count(seen, Truth::yes) == 0 && by_z3(opposite)) return Truth::no;
  return Truth::unknown;
}

std::optional<Proof> by_z3(const Goal& goal, Effort effort) { return after_signs(wanted_signs(goal), goal, effort); }

std::optional<Substitution> refuting_values(const Goal& goal, Effort effort) {
  const std::optional<Encoding> encoding = encoding_of(goal, Axioms::identities);
  if (!encoding) return std::nullopt;
  Substitution values = encoding->symbols;
  Exprs variables;
  for (const auto& entry : values) std::ranges::copy(symbols_of(entry.second), std::back_inserter(variables));
  const Z3Procedure procedure = procedures_for(*encoding, Axioms::identities).back();
  const auto model = unless_refused([&] { return z3_model(encoding->formula, variables, procedure, effort); });
  if (!model) return std::nullopt;
  for (auto& entry : values) entry.second = substitute(entry.second, *model);
  std::erase_if(values, [](const auto& entry) { return entry.second.has_symbols(); });
  return values;
}

}  // namespace reckon
