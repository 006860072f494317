#include "math/areas/claims/derivations.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/cases.h"
#include "math/areas/claims/complex_symbols.h"
#include "math/areas/claims/slopes.h"
#include "math/areas/claims/verdicts.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/language/named_parts.h"
#include "math/term/constructs.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostNamedParts = 20;  // In one field of the reply. More would bury the verdicts.

using RuleOnPart = std::function<Ruling(size_t place)>;

std::string abridged(std::vector<std::string> parts) {
  if (parts.size() > kMostNamedParts) {
    const size_t more = parts.size() - kMostNamedParts;
    parts.resize(kMostNamedParts);
    parts.push_back(fmt::format("and {} more", more));
  }
  return join(parts, "; ");
}

// A part that cannot be evaluated does not cost the verdicts on the others.
Ruling or_undecided(const RuleOnPart& rule, size_t place) {
  try {
    return rule(place);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::unable && failure.fault() != Fault::undefined) throw;
    return undecided(failure.what());
  }
}

Ruling rule_on_members(size_t count, const RuleOnPart& rule) {
  Ruling whole;
  Exprs verdicts;
  std::vector<std::string> failures;
  std::vector<std::string> remarks;
  for (size_t i = 0; i < count; ++i) {
    const Ruling member = or_undecided(rule, i);
    verdicts.push_back(member.verdict);
    whole.rest_on(member);
    if (!member.counterexample.empty()) failures.push_back(fmt::format("claim {}: {}", i + 1, member.counterexample));
    if (!member.witness.empty()) remarks.push_back(fmt::format("Claim {} holds with {}", i + 1, member.witness));
    if (const Exprs needed = member.grounds.hypotheses.with({Role::stated}); !needed.empty())
      remarks.push_back(fmt::format("Claim {} is for {}", i + 1, quote(call("and", needed))));
  }
  if (whole.proofs.size() != 1) whole.sum_up("each verdict is proved on its own");
  whole.verdict = list(verdicts);
  whole.counterexample = abridged(failures);
  if (!remarks.empty()) whole.grounds.remarks.note(abridged(remarks) + ".");
  return whole;
}

bool continues(const Expr& link, const Expr& before) {
  return is_relation(link) && is_relation(before) && link[0] == before[1];
}

// Such as the rows of a solution, which hold only for the roots.
bool may_be_steps_of_solving(const Exprs& links) {
  const auto is_new_row = [](const Expr& before, const Expr& link) {
    return !continues(link, before) &&
           std::ranges::any_of(symbols_of(link), [&before](const Expr& x) { return contains(before, x); });
  };
  return std::ranges::all_of(links, is_relation) && std::ranges::adjacent_find(links, is_new_row) != links.end();
}

// Each link lists what it divides by, and most of them the same.
void drop_implied_conditions(Hypotheses& hypotheses) {
  Exprs kept;
  for (const Expr& condition : hypotheses.with({Role::stated})) {
    const bool is_implied = !kept.empty() && within(kGlance, [&] { return prove(condition, kept); });
    if (!is_implied) kept.push_back(condition);
  }
  hypotheses.erase_if(
      [&kept](const Hypothesis& h) { return h.role == Role::stated && std::ranges::count(kept, h.condition) == 0; });
}

Ruling rule_on_links(const Exprs& links, const RuleOnPart& rule) {
  Ruling whole;
  std::vector<std::string> doubts;
  for (size_t i = 0; i < links.size(); ++i) {
    Ruling link = or_undecided(rule, i);
    if (link.fails()) {
      const std::string name = as_written(links[i]);
      link.counterexample =
          fmt::format("link {}, {}, fails", i + 1, name) +
          (link.counterexample.empty() || link.counterexample == name ? "" : ": " + link.counterexample);
      if (!doubts.empty()) link.grounds.remarks.note(fmt::format("Before it, {}.", abridged(doubts)));
      if (links[i].has_symbols() && may_be_steps_of_solving(links)) {
        link.grounds.remarks.note(
            "Each row was read as a claim for all values. If each follows from the one before, join them with => to "
            "check the steps.");
      }
      return link;
    }
    whole.also_needs(link);
    if (link.verdict != boolean(true))
      doubts.push_back(fmt::format("link {} is {}", i + 1, link.verdict == likely() ? "only likely" : "undecided"));
  }
  drop_implied_conditions(whole.grounds.hypotheses);
  if (whole.proofs.size() > 1) whole.sum_up("each link is proved");
  if (!doubts.empty() && doubts.size() < links.size())
    whole.grounds.remarks.note(fmt::format("The other links are proved, but {}.", abridged(doubts)));
  return whole;
}

Exprs links_of(const Expr& raw) {
  if (!raw.is_call("and")) return {raw};
  Exprs links;
  for (const Expr& part : raw.args()) std::ranges::copy(links_of(part), std::back_inserter(links));
  return links;
}

bool is_joined_to_last(const Exprs& links, size_t i) {
  return links[i].is_call("=") && links[i - 1].is_call("=") && continues(links[i], links[i - 1]);
}

// The link ties the variables of two integrals in its run of equal signs, as sin(u) = sin(x^2) does.
bool undoes_substitution(const ClaimSite& site, const Exprs& links, size_t place) {
  size_t first = place;
  while (first > 0 && is_joined_to_last(links, first)) --first;
  std::set<Expr> named;
  for (size_t i = first; i < links.size() && links[i].is_call("=") && (i == first || is_joined_to_last(links, i));
       ++i) {
    for (const Expr& side : links[i].args()) {
      const std::optional<Expr> x = variable_of_integration(site, Expr::raw(Kind::call, {side, 0}, "="));
      if (x && contains(links[place], *x)) named.insert(*x);
    }
  }
  return named.size() > 1;
}

// Of the nearest indefinite integral in the link's run of equal signs, and first of those before it.
std::optional<Expr> variable_of_run(const ClaimSite& site, const Exprs& links, size_t place) {
  const auto is_joined = [&links](size_t i) { return is_joined_to_last(links, i); };
  std::optional<Expr> variable;
  for (size_t i = place; !variable && i > 0 && is_joined(i); --i)
    variable = variable_of_integration(site, links[i - 1]);
  for (size_t i = place + 1; !variable && i < links.size() && is_joined(i); ++i)
    variable = variable_of_integration(site, links[i]);
  return variable;
}

// Those of the outermost sums and products.
Exprs upper_bounds_in(const Expr& raw) {
  if ((raw.is_named("sum") || raw.is_named("product")) && raw.size() == 4) return {raw[3]};
  Exprs bounds;
  for (const Expr& part : raw.args()) std::ranges::move(upper_bounds_in(part), std::back_inserter(bounds));
  return bounds;
}

// What is a count in one link is one in the others too.
ClaimSite with_counts_of(const Exprs& links, const Expr& link, ClaimSite site) {
  const Expr own = list(upper_bounds_in(link));
  for (const Expr& raw : upper_bounds_in(list(links))) {
    const std::optional<Expr> bound =
        raw.has_symbols() ? unless_refused([&] { return std::optional(site.judge(raw).value); }) : std::nullopt;
    for (const Expr& n : bound&& is_rational_in_symbols(*bound) ? symbols_of(*bound) : Exprs()) {
      if (n.known(kReal) && !n.known(kNonpositive) && !contains(own, n))
        site.frame.bound[n.name()] = Expr::symbol(n.name(), n.facts() | kInteger | kNonnegative);
    }
  }
  return site;
}

Ruling rule_on_link(const ClaimSite& outer, const Exprs& links, size_t place) {
  const Expr& link = links[place];
  const ClaimSite site = with_counts_of(links, link, outer);
  const std::optional<Expr> variable = hangs_on_constant(link) ? std::nullopt : variable_of_run(site, links, place);
  const std::optional<Slopes> slopes = variable ? slopes_of(site, link, variable) : std::nullopt;
  Ruling ruling = slopes ? rule_on_slopes(site, *slopes, link) : rule_on_written(site, link);
  if (ruling.fails() && undoes_substitution(site, links, place))
    return undecided("it hangs on a substitution. Define that before the claim, as u = x^2");
  return ruling;
}

bool may_name_antiderivative(const ClaimSite& site, const Expr& raw) {
  const auto is_definite = [](const Expr& e) { return e.is_named("integrate") && !hangs_on_constant(e); };
  const auto is_doubtful = [](const Expr& e) {
    return construct::is_defined_call(e) || (e.is_named("integrate") && hangs_on_constant(e));
  };
  return !any_part(raw, [](const Expr& e) { return e.is_named("integrate"); }) &&
         (any_part_through_names(*site.evaluator, raw, is_doubtful) ||
          !any_part_through_names(*site.evaluator, raw, is_definite));
}

// An equation that fails, and has an integral only through a name. The name holds one antiderivative, but a term such
// as + C shows that any is meant.
Ruling with_named_integral(const ClaimSite& site, const Expr& raw, const Expr& value, Ruling failure) {
  const Expr gap = value[0] - value[1];
  const auto is_added_constant = [&gap](const Expr& c) {
    return is_word_of(c.name(), "C c K C1 C_1") && (!contains(gap - c, c) || !contains(gap + c, c));
  };
  Exprs variables = symbols_of(value);
  if (std::erase_if(variables, is_added_constant) == 0) {
    const auto has_same_slopes = [&](const Expr& x) {
      const std::optional<Slopes> slopes = slopes_of(site, raw, x);
      return slopes && !rule_on_slopes(site, *slopes, raw).fails();
    };
    if (std::ranges::any_of(variables,
                            [&](const Expr& x) { return unless_refused([&] { return has_same_slopes(x); }); }))
      return undecided("it may fail only by a constant of integration. Write the integral in the claim");
    failure.grounds.remarks.note(
        "If a name holds an antiderivative, write its integral in the claim to allow for a constant.");
    return failure;
  }
  const std::optional<Slopes> slopes = variables.size() == 1 ? slopes_of(site, raw, variables[0]) : std::nullopt;
  return slopes ? rule_on_slopes(site, *slopes, raw)
                : undecided("it hangs on a constant of integration. Write the integral in the claim");
}

// The value of a name or a comprehension. Its parts share their grounds.
Ruling rule_on_evaluated(const ClaimSite& site, const Expr& value, const Grounds& grounds) {
  const RuleOnPart rule = [&](size_t i) { return rule_on_evaluated(site, value[i], grounds); };
  if (value.is_list()) return rule_on_members(value.size(), rule);
  return value.is_call("and") ? rule_on_links(value.args(), rule) : rule_on_value(site, {value, grounds}, value);
}

// The claim that the premise of an implication, or the left side of an equivalence, never holds.
std::optional<Expr> denied_premise(const Expr& raw) {
  if (raw.size() != 2) return std::nullopt;
  if (raw.is_named("implies") || raw.is_named("iff")) return Expr::raw(Kind::call, {raw[0]}, "not");
  const std::optional<Expr> inner = raw.is_named("forall") ? denied_premise(raw[1]) : std::nullopt;
  return inner ? std::optional(Expr::raw(Kind::call, {raw[0], *inner}, "forall")) : std::nullopt;
}

Ruling rule_on_logic(const ClaimSite& site, const Expr& raw) {
  const auto rule = [&site](const Expr& claim) {
    ClaimSite inner = site;
    const Proposition p = read_proposition(inner, claim);
    return rule_on_proposition(inner, p);
  };
  Ruling ruling = rule(raw);
  const std::optional<Expr> denied = ruling.holds() ? denied_premise(raw) : std::nullopt;
  if (denied && within(kBrief, [&] { return rule(*denied).holds(); })) {
    ruling.grounds.remarks.note(
        fmt::format("{} holds only because its left side never does. Symbols are real unless 'assume' says complex.",
                    as_written(raw)));
  }
  return ruling;
}

// A name for a list of claims, or for one with logic, stands for them as they were written.
std::optional<Expr> claims_named(const ClaimSite& site, const Expr& raw) {
  const std::string& name = raw.name();
  if (!raw.is(Kind::symbol) || !site.evaluator->is_defined(name) || site.frame.bound.contains(name) ||
      site.frame.expanding.contains(name))
    return std::nullopt;
  const Expr& written = site.evaluator->definitions().at(name);
  return written.is_list() || has_logic(written) ? std::optional(written) : std::nullopt;
}

Ruling rule_on_parts(const ClaimSite& site, const Expr& raw) {
  if (raw.is_list()) return rule_on_members(raw.size(), [&](size_t i) { return rule_on_written(site, raw[i]); });
  const Exprs links = links_of(raw);
  if (links.size() > 1 && std::ranges::none_of(links, [](const Expr& e) { return e.is(Kind::symbol) || e.is_list(); }))
    return rule_on_links(links, [&](size_t i) { return rule_on_link(site, links, i); });
  if (has_logic(raw)) return rule_on_logic(site, raw);
  if (const std::optional<Slopes> slopes = slopes_of(site, raw)) return rule_on_slopes(site, *slopes, raw);
  Call call = prepare_claim(site, raw);
  const Expr value = call.arguments[0].value.value();
  if (value.is_list() && raw.is_named("solve"))
    fail(Fault::bad_input, "Solutions are no claims. Write verify(equation <=> (x = a or x = b)).");
  if (value.is_among("list and")) return rule_on_evaluated(site, value, call.given);
  Ruling ruling = rule_on_prepared(call);
  if (ruling.fails() && ruling.grounds.warrants.contains("integrate") && may_name_antiderivative(site, raw) &&
      raw.is_call("=") && is_scalar(value[0]) && is_scalar(value[1]) && !value.has_infinity())
    return with_named_integral(site, raw, value, std::move(ruling));
  // An equation holds up to a constant if it does for one antiderivative. Nothing else carries over to the others.
  if (hangs_on_constant(raw) && (ruling.fails() || !raw.is_call("=")))
    return undecided(
        "it hangs on a constant of integration. Put the integral alone on one side, give it limits, or define its "
        "substitution, as u = x^2");
  return ruling;
}

}  // namespace

Ruling rule_on_written(const ClaimSite& site, const Expr& raw) {
  if (const std::optional<Expr> claims = claims_named(site, raw)) {
    ClaimSite inner = site;
    inner.frame.expanding.insert(raw.name());
    return rule_on_written(inner, *claims);
  }
  const Exprs complex = has_logic(raw) ? symbols_meant_complex(site, raw) : Exprs();
  Ruling ruling = rule_on_parts(with_symbols(site, complex), raw);
  note_complex_symbols(complex, ruling.grounds.remarks);
  return ruling;
}

}  // namespace reckon
