// A case in which something must exist, for all values of its free symbols. It holds by a witness or by Z3, and fails
// at values for which the opposite is proved.
#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/cases.h"
#include "math/areas/claims/points.h"
#include "math/areas/claims/witnesses.h"
#include "math/arith/attempt.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/formulas.h"
#include "math/kernel/subgoals.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr Effort kForQuantifiers{kStepsPerSecond};  // For Z3, which takes far less or far more.
constexpr size_t kRoundsOfFreeValues = 24;          // Both signs and 0, for a few symbols.

// That each value is one, and lies in the range of its variable.
Propositions is_in_range(const Substitution& values, const Exprs& free) {
  Propositions parts;
  for (const auto& [x, value] : values) {
    Subgoals left({list(free), {}});
    x.known(kReal) ? left.need_real(value) : left.need_value(value);
    for (const Goal& goal : left.goals) parts.push_back(as_proposition(goal.statement));
    for (const Expr& fact : conditions_for(x.facts(), value)) {
      if (fact != equation(call("im", {value}), 0)) parts.push_back(as_proposition(fact));
    }
  }
  return parts;
}

// A witness at a pole that no guard excludes would make a claim hold only for want of a value.
bool has_unguarded_poles(const Proposition& quantifier) {
  constexpr Heads kGuarded = kCircular |
                             "sinh cosh tanh asin acos atan asinh log abs sign floor ceil min max mod cbrt re im conj "
                             "erf erfc gamma factorial";
  return std::ranges::any_of(conditions_in(quantifier), [&](const Proposition& p) {
    return any_part(p.condition, [&](const Expr& e) {
      const bool is_doubtful = e.is(Kind::pow)
                                   ? !e[1].known(kReal) && !e[0].known(kNonzero)
                                   : e.is(Kind::call) && is_scalar(e) && !e.is_among(kGuarded) && !is_unknown(e);
      return is_doubtful && std::ranges::any_of(quantifier.variables, [&e](const Expr& x) { return contains(e, x); });
    });
  });
}

std::optional<Ruling> by_witness(const ClaimSite& site, const Sequent& own, const Exprs& free) {
  for (size_t i = 0; i < own.universals.size(); ++i) {
    const Proposition quantifier = with_bound_names_apart(site, own.universals[i], free);
    if (has_unguarded_poles(quantifier)) continue;
    Sequent rest = own;
    rest.universals.clear();
    for (const Substitution& values : telling_values(quantifier, own)) {
      std::optional<Ruling> ruling = within(kThorough, [&] {
        Propositions parts = is_in_range(values, free);
        parts.push_back(denial(with_values(site, quantifier.parts[0], values)));
        return std::optional(rule_on_cases(site, all_of(parts), rest));
      });
      if (!ruling || !ruling->holds()) continue;
      ruling->witness = values_in_words(values, truth_values_in(quantifier));
      return ruling;
    }
  }
  return std::nullopt;
}

std::optional<Ruling> by_elimination(const Proposition& whole) {
  const auto theorem = prove(is_valid(as_formula(whole)), {}, {"", {kForQuantifiers.steps}});
  if (!theorem) return std::nullopt;
  return ruled_by(*theorem, true, "by eliminating the quantifiers");
}

std::optional<Ruling> by_free_values(const ClaimSite& site, const Sequent& own, const Proposition& whole) {
  const Exprs free = free_symbols(whole);
  ClaimSite bare = site;
  bare.frame.scope.assumptions.clear();
  std::optional<Ruling> found;
  std::set<Substitution> seen;
  const Taker take = [&](const Substitution& point) {
    const auto has_value = [&point](const Expr& x) {
      return point.contains(x) && !point.at(x).has_symbols() && !point.at(x).has_decimals() &&
             point.at(x).known(x.facts());
    };
    if (!std::ranges::all_of(free, has_value) || !seen.insert(point).second) return false;
    found =
        within(kThorough, [&] { return std::optional(rule_on_cases(bare, denial(with_values(bare, whole, point)))); });
    if (!found || !found->holds()) return false;
    std::vector<std::string> findings;
    for (const Proposition& p : own.universals)
      findings.push_back(fmt::format("{} is {}", as_written(p.written), p.written.is_named("forall")));
    found->verdict = boolean(false);
    found->counterexample = values_in_words(point, truth_values_in(whole)) + ", where " + join(findings, ", and ");
    return true;
  };
  std::optional<Substitution> model = within(kThorough, [&] {
    const auto [negation, procedure] = exact_negation(as_formula(whole));
    return z3_model(negation, free, procedure, kForQuantifiers);
  });
  for (const Expr& x : model ? free : Exprs()) model->try_emplace(x, x.known(kNonpositive) ? -1 : 1);
  Hunt hunt{boolean(true), free, site.frame.scope};
  for (const Proposition& p : own.premises) hunt.scope.assumptions.push_back(p.condition);
  const bool is_found =
      (model && take(*model)) || within(kThorough, [&] { return at_simple_points(hunt, kRoundsOfFreeValues, take); });
  return is_found ? found : std::nullopt;
}

}  // namespace

Ruling rule_on_quantified_case(const ClaimSite& site, const Sequent& own) {
  const Proposition whole = as_proposition(site, own);
  const Exprs free = free_symbols(whole);
  Ruling used = own.basis;
  for (const Proposition& quantifier : own.universals) {
    for (const Proposition& p : conditions_in(quantifier)) {
      if (!p.grounds.hypotheses.empty()) return undecided("a result under a quantifier holds only under conditions");
      used.grounds.add(p.grounds);
    }
  }
  std::optional<Ruling> ruling = within(kThorough, [&] { return by_witness(site, own, free); });
  if (!ruling) ruling = within(kExhaustive, [&] { return by_elimination(whole); });
  if (!ruling && !free.empty()) ruling = by_free_values(site, own, whole);
  if (!ruling && !own.conclusions.empty()) {  // It may hold without them.
    Sequent rest = own;
    rest.universals.clear();
    if (Ruling plain = rule_on_plain_case(site, rest); plain.holds()) ruling = std::move(plain);
  }
  if (!ruling) return undecided("neither a witness nor a counterexample was found, and Z3 did not decide it");
  ruling->rest_on(used);
  return *std::move(ruling);
}

}  // namespace reckon
