#include "math/areas/claims/cases.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/unknown_claims.h"
#include "math/areas/claims/verdicts.h"
#include "math/arith/attempt.h"
#include "math/kernel/formulas.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kMostCases = 2000;  // Each takes a millisecond or more, and a claim on paper has a few dozen at most.

bool has_real_sides(const Expr& e) {
  if (e.is_among("and or")) return std::ranges::all_of(e.args(), has_real_sides);
  return !e.is_among("< <= > >=") || (e[0].known(kReal) && e[1].known(kReal));
}

// An ordering also fails where a side is not real, which is no counterexample to a single claim.
std::optional<Ruling> failure_off_real_line(const Exprs& conclusions, const std::function<Ruling(const Exprs&)>& rule) {
  const auto is_real = [](const Expr& e) {
    return has_real_sides(e) || !is_relation(e)
               ? e
               : call("and", {equation(call("im", {e[0]}), 0), equation(call("im", {e[1]}), 0)});
  };
  std::set<Exprs> weaker = {mapped(conclusions, is_real)};
  for (size_t i = 0; i < conclusions.size(); ++i) {
    Exprs own = conclusions;
    own[i] = is_real(own[i]);
    weaker.insert(own);
  }
  weaker.erase(conclusions);
  for (const Exprs& own : weaker) {
    Ruling ruling = rule(own);
    if (!ruling.fails()) continue;
    ruling.counterexample += ", where a side of an inequality is not real";
    return ruling;
  }
  return std::nullopt;
}

// A part that is still to be taken apart.
struct OpenPart {
  Proposition p;
  bool is_premise;
};
using OpenParts = std::vector<OpenPart>;

class CaseSplitter {
 public:
  explicit CaseSplitter(const ClaimSite& site) : site_(site) {}

  Ruling rule_on(Sequent own, OpenParts open) {
    using enum Proposition::Form;
    while (!open.empty()) {
      const auto [p, is_premise] = std::move(open.front());
      open.erase(open.begin());
      OpenParts parts;
      for (const Proposition& part : p.parts) parts.push_back({part, is_premise != (p.form == negation)});
      if (p.form == same) {
        return in_each(
            own, open,
            {{{p.parts[0], true}, {p.parts[1], is_premise}}, {{p.parts[1], !is_premise}, {p.parts[0], false}}});
      }
      if (p.form == (is_premise ? any : all)) {
        std::vector<OpenParts> branches;
        for (const OpenPart& part : parts) branches.push_back({part});
        return in_each(own, open, branches);
      }
      if (p.form == for_all && !is_premise) return for_any_values(own, open, p);
      if (p.form == condition && !p.guards.empty()) {
        if (!is_premise) return with_and_without_values(own, open, p);
        parts = unguarded(p, true);
      } else if (p.form == condition || p.form == for_all) {
        if (std::optional<Ruling> settled = take(own, p, is_premise)) return *std::move(settled);
        continue;
      }
      open.insert(open.begin(), parts.begin(), parts.end());
    }
    Ruling ruling = own.universals.empty() ? rule_on_plain_case(site_, own) : rule_on_quantified_case(site_, own);
    if (ruling.fails() && !own.findings.empty())
      ruling.counterexample += (ruling.counterexample.empty() ? "" : ", where ") + join(own.findings, ", and ");
    return ruling;
  }

 private:
  static OpenParts unguarded(Proposition p, bool is_premise) {
    OpenParts parts;
    for (const Expr& guard : std::exchange(p.guards, {})) parts.push_back({as_proposition(guard), true});
    parts.push_back({std::move(p), is_premise});
    return parts;
  }

  Ruling in_each(const Sequent& own, const OpenParts& open, const std::vector<OpenParts>& branches) {
    Ruling whole;
    for (OpenParts branch : branches) {
      if (++cases_ > kMostCases) return undecided(fmt::format("it has more than {} cases", kMostCases));
      branch.insert(branch.end(), open.begin(), open.end());
      Ruling part = rule_on(own, std::move(branch));
      if (part.fails()) return part;
      whole.also_needs(part);
      if (branches.size() == 1) whole.witness = part.witness;
    }
    return whole;
  }

  // A conclusion must hold where it has a value. Where it has none, another must hold.
  Ruling with_and_without_values(Sequent own, const OpenParts& open, const Proposition& p) {
    Ruling whole = in_each(own, open, {unguarded(p, false)});
    if (whole.fails()) return whole;
    own.findings.push_back(fmt::format("a side of {} has no value", as_written(p.written)));
    std::vector<OpenParts> branches;
    for (const Expr& guard : p.guards)
      branches.push_back({{{.written = p.written, .condition = guard, .grounds = p.grounds}, false}});
    Ruling elsewhere = in_each(own, open, branches);
    if (elsewhere.fails()) return elsewhere;
    whole.also_needs(elsewhere);
    return whole;
  }

  Ruling for_any_values(const Sequent& own, const OpenParts& open, const Proposition& quantifier) {
    Propositions others = {as_proposition(site_, own), quantifier};
    for (const OpenPart& part : open) others.push_back(part.p);
    const Proposition p = with_bound_names_apart(site_, quantifier, free_symbols(all_of(others)));
    Ruling ruling = in_each(own, open, {{{p.parts[0], false}}});
    for (const Expr& needed : ruling.fails() ? Exprs() : ruling.grounds.hypotheses.with({Role::stated})) {
      if (std::ranges::any_of(p.variables, [&needed](const Expr& x) { return contains(needed, x); }))
        return undecided(fmt::format("a result in it is known only for {}", quote(needed)));
    }
    return ruling;
  }

  // Of a condition or a quantifier with no free symbols.
  Ruling rule_on_closed(const Proposition& p) {
    ClaimSite bare = site_;
    bare.frame.scope.assumptions.clear();
    if (p.form == Proposition::Form::for_all) return rule_on_cases(bare, p);
    if (p.condition.is(Kind::constant)) return {p.condition, p.grounds};
    const auto rule = [&](const Exprs& own) { return rule_on_value(bare, {own[0], p.grounds}, p.written); };
    const Ruling ruling = rule({p.condition});
    return ruling.holds() || ruling.fails() ? ruling : failure_off_real_line({p.condition}, rule).value_or(ruling);
  }

  // Adds a condition with no guards, or a quantified premise. Gives a ruling if the case then holds.
  std::optional<Ruling> take(Sequent& own, const Proposition& p, bool is_premise) {
    const bool is_quantifier = p.form == Proposition::Form::for_all;
    const Ruling closed = free_symbols(p).empty() ? rule_on_closed(p) : Ruling{unknown()};
    if (closed.holds() || (closed.fails() && !has_unknowns(p))) {
      own.basis.rest_on(closed);
      if (closed.fails() == is_premise) {
        if (is_quantifier) own.basis.witness = closed.counterexample;
        return own.basis;
      }
      if (is_quantifier)
        own.findings.push_back(fmt::format("{} is {}", as_written(p.written), p.written.is_named("forall")));
      return std::nullopt;
    }
    own.basis.grounds.add(p.grounds);
    (is_quantifier ? own.universals : is_premise ? own.premises : own.conclusions).push_back(p);
    for (const Proposition& other : is_quantifier ? Propositions() : is_premise ? own.conclusions : own.premises) {
      const auto theorem =
          other.condition == p.condition ? prove(p.condition, {p.condition}, {"hypothesis"}) : std::nullopt;
      if (!theorem) continue;
      own.basis.rest_on(ruled_by(*theorem, true, "the conclusion is a premise"));
      return own.basis;
    }
    return std::nullopt;
  }

  const ClaimSite& site_;
  int cases_ = 0;
};

// It proves a claim that holds by its form, and refutes one of truth values alone.
std::optional<Ruling> by_table_of_truth(const Proposition& p) {
  if (p.form == Proposition::Form::for_all) return by_table_of_truth(p.parts[0]);
  const Expr formula = as_formula(p);
  const Propositions conditions = conditions_in(p);
  Grounds grounds;
  for (const Proposition& own : conditions) grounds.add(own.grounds);
  if (!grounds.hypotheses.empty()) return std::nullopt;
  const std::optional<Substitution> row = falsifying_values(formula);
  if (row && (!std::ranges::all_of(conditions, &Proposition::is_truth_value) || any_part(formula, is_for_all)))
    return std::nullopt;
  Substitution values;
  Exprs cases = {row ? call("not", {formula}) : formula};
  for (const Expr& name : row ? truth_values_in(p) : Exprs()) {
    const Expr part = is_so(relation(">", name, 0));
    const bool is_true = !row->contains(part) || row->at(part) == boolean(true);
    values[name] = is_true ? 1 : 0;
    cases.insert(cases.begin(), is_true ? call("not", {part}) : part);
  }
  const std::optional<Theorem> theorem = prove(is_tautology(call("or", cases)), {});
  if (!theorem) return std::nullopt;
  Ruling ruling =
      ruled_by(*theorem, !row, row ? "it is false for those truth values" : "it holds in each row of its truth table");
  ruling.grounds = std::move(grounds);
  ruling.counterexample = values_in_words(values, truth_values_in(p));
  return ruling;
}

}  // namespace

Ruling rule_on_proposition(const ClaimSite& site, const Proposition& p) {
  const std::optional<Ruling> by_table = within(kBrief, [&p] { return by_table_of_truth(p); });
  Ruling ruling = by_table ? *by_table : rule_on_cases(site, p);
  if (!by_table)
    ruling.sum_up(ruling.fails() ? "the case in which it fails is confirmed exactly"
                                 : "logic reduces it to cases, and each is proved");
  if (ruling.holds() && !site.frame.scope.assumptions.empty()) {
    Ruling can_be_met = rule_on_value(site, {boolean(true)}, boolean(true));
    if (!can_be_met.holds()) return undecided("no values were found that meet the assumptions");
  }
  if (ruling.fails()) ruling.witness.clear();  // It was one of the opposite claim.
  ruling.grounds.add(site.evaluator->of_inputs);
  const Status status = ruling.grounds.status();
  if (status == Status::unchecked && ruling.verdict != unknown())
    return undecided("it rests on a result that is unchecked");
  if (status == Status::tested && ruling.verdict == boolean(true)) ruling.verdict = likely();
  return ruling;
}

Ruling rule_on_cases(const ClaimSite& site, const Proposition& p, const Sequent& rest) {
  return CaseSplitter(site).rule_on(rest, {{p, false}});
}

Ruling rule_on_plain_case(const ClaimSite& site, const Sequent& own) {
  Substitution truths;  // No name is both a premise and a conclusion, so these fail no counterexample.
  Exprs written;
  const auto of_numbers = [&](const Propositions& parts, int value) {
    Exprs conditions;
    for (const Proposition& p : parts) {
      if (p.is_truth_value) truths[p.condition[0]] = value;
      if (!p.is_truth_value) conditions.push_back(p.condition);
      written.push_back(p.written);
    }
    return conditions;
  };
  Exprs premises = of_numbers(own.premises, 1);
  Exprs conclusions = of_numbers(own.conclusions, 0);
  if (conclusions.empty() && !premises.empty()) {
    // The premises cannot all hold. An ordering is turned round only where it is known to have real sides.
    conclusions = {call("not", {premises.back()})};
    if (has_real_sides(premises.back())) premises.pop_back();
  }
  const auto rule = [&](const Exprs& wanted) {
    return rule_on_value(site, {call("or", wanted), own.basis.grounds}, Expr::raw(Kind::call, written, "list"),
                         premises, PremisesAre::supposed);
  };
  const bool is_empty = conclusions.empty() && site.frame.scope.assumptions.empty();
  Ruling ruling = is_empty ? Ruling{boolean(false), own.basis.grounds} : rule(conclusions);
  if (!ruling.holds() && !ruling.fails()) ruling = failure_off_real_line(conclusions, rule).value_or(ruling);
  ruling.rest_on({.proofs = own.basis.proofs});
  if (ruling.fails() && !truths.empty()) {
    Exprs names;
    for (const auto& entry : truths) names.push_back(entry.first);
    ruling.counterexample = values_in_words(truths, names) + (is_empty ? "" : ", ") + ruling.counterexample;
  }
  return ruling;
}

Proposition as_proposition(const ClaimSite& site, const Sequent& own) {
  Propositions parts = own.conclusions;
  for (const Expr& assumed : site.frame.scope.assumptions) parts.push_back(denial(as_proposition(assumed)));
  for (const Proposition& p : own.premises) parts.push_back(denial(p));
  for (const Proposition& p : own.universals) parts.push_back(denial(p));
  return one_of(parts);
}

std::string values_in_words(const Substitution& values, const Exprs& truth_values) {
  std::vector<std::string> parts;
  for (const auto& [x, value] : values) {
    const bool is_truth = std::ranges::count(truth_values, x) > 0 && value.is_number();
    parts.push_back(fmt::format("{} = {}", x.name(), quote(is_truth ? boolean(value.known(kPositive)) : value)));
  }
  return join(parts, ", ");
}

}  // namespace reckon
