#include "math/areas/claims/unknown_instances.h"

#include <algorithm>
#include <random>
#include <set>
#include "math/areas/claims/proof.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/stand_ins.h"
#include "math/kernel/identity.h"
#include "math/kernel/subgoals.h"
#include "math/language/opaque_terms.h"
#include "math/methods/conditions.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr size_t kInstancesTried = 400;
constexpr size_t kTrialsForEachChoice =
    6;                              // The lists of choices open at this rate, so that simple instances come first.
constexpr int kDeepestUnknown = 4;  // As in f(f(f(f(x)))).

constexpr std::string_view kTrialCounts = "[1, 2, 3, 4, 5, 6, 8, 13]";
constexpr std::string_view kLateTrialCounts = "[0, 1, 2, -1]";  // An empty range is seldom what was meant.
constexpr size_t kFirstLateTrial = 320;
constexpr std::string_view kTrialValues = "[1, 2, 3, -1, 1/2, -2, 1/3, 0, 5, -1/2, 10, -7]";
constexpr std::string_view kTrialFormulas =
    "[u, u^2, 1, u + 1, u^3, u^2 + 1, exp(u), -u, 2^u, 1/2, -1, 0, 1/(u^2 + 2), sin(u), cos(u), exp(2*u), exp(-u)]";

bool is_law(const Expr& assumption) {
  return any_part(assumption, [](const Expr& e) { return is_unknown(e) && e.has_symbols(); });
}

struct Demands {
  Exprs laws;        // To hold for all values of their symbols.
  Exprs conditions;  // To hold at the instance.
};

// What is assumed of x_i may be meant for each i.
Demands demands_of(const Assertion& q, bool fails) {
  Demands demands{{}, q.given.hypotheses.with({Role::stated, Role::tacit, Role::defined})};
  std::ranges::copy(q.counts(), std::back_inserter(demands.conditions));
  if (!fails) return {{}, q.scope.assuming(demands.conditions).assumptions};
  std::ranges::copy(q.given.hypotheses.with({Role::real}), std::back_inserter(demands.conditions));
  Exprs assumptions = q.scope.assumptions;
  for (const Expr& name : declared_members(q)) {
    const Expr member = as_member(name).value_or(name);
    const Expr meaning = q.judge(name).value;
    const Exprs own = meaning == name ? conditions_for(meaning.facts(), member) : Exprs{equation(member, meaning)};
    assumptions = Scope{substitute(list(assumptions), name, member).args()}.assuming(own).assumptions;
  }
  for (const Expr& each : assumptions) (is_law(each) ? demands.laws : demands.conditions).push_back(each);
  demands.conditions.push_back(call("not", {q.condition()}));
  return demands;
}

Facts facts_asked(const Assertion& q, const Expr& x) {
  return x.facts() | (x.is(Kind::symbol) && q.is_declared(x) ? q.judge(x).value.facts() : 0);
}

// The symbols that are indices or bounds.
Exprs indices_and_counts(const Expr& e) {
  Exprs indices = counts_in(e);
  for (const Expr& use : parts_within(e, is_indexed_name)) indices.push_back(list(use.args()));
  Exprs symbols = symbols_of(list(indices));
  std::erase_if(symbols, [&e](const Expr& s) { return !contains(e, s); });
  return symbols;
}

// A smooth function can have any values and slopes at finitely many different places.
bool can_take_any_value(const Expr& e) {
  if (e.is(Kind::symbol)) return true;
  return is_unknown(e) && std::ranges::all_of(e.args(), is_indexed_name(e) ? &Expr::is_integer : &Expr::is_number);
}

class InstanceSearch {
 public:
  InstanceSearch(const Assertion& q, bool fails)
      : q_(q), fails_(fails), demands_(demands_of(q, fails)), all_(list({list(demands_.conditions), q.claim})) {
    // A bound that is assumed, as in n > 20, may lie beyond the usual choices.
    for (const Expr& number : parts_where(list(q.premises()), &Expr::is_number)) {
      if (abs(number.value()) > 1) near_bounds_.insert(near_bounds_.end(), {number, number + 1, number - 1});
    }
  }

  std::optional<ClaimInstance> trial(size_t round) {
    open_ = 2 + round / kTrialsForEachChoice;
    Interpretation meaning;
    if (fails_ && !choose_formulas(meaning)) return std::nullopt;
    Exprs order = indices_and_counts(all_);
    for (const Expr& n : order)
      meaning.values[n] = value_for(n, round < kFirstLateTrial ? kTrialCounts : kLateTrialCounts);
    choose_values(meaning, order);
    const Expr closed = q_.resolve(meaning.of(call("and", demands_.conditions))).value;
    if (closed.has_symbols() || holds_exactly(closed, {}, {}) != Truth::yes) return std::nullopt;
    ClaimInstance found;
    for (const auto& [pattern, formula] : meaning.formulas) found.rows.push_back(equation(pattern, formula));
    for (const Expr& x : order) found.rows.push_back(equation(x, meaning.values.at(x)));
    const std::optional<Proof> proof = find_proof(is_instance_of_claim(q_, found.rows, fails_), {});
    if (!proof) return std::nullopt;
    found.proof = *proof;
    return found;
  }

 private:
  const Expr& among(const Exprs& choices) { return choices[random_() % std::min(open_, choices.size())]; }

  Expr value_for(const Expr& x, std::string_view usual) {
    Exprs choices = formula(usual).args();
    choices.insert(choices.begin() + static_cast<long>(std::min(choices.size(), open_ / 2 + 1)), near_bounds_.begin(),
                   near_bounds_.end());
    const Facts facts = facts_asked(q_, x) | (usual == kTrialValues ? 0 : kInteger);
    std::erase_if(choices, [facts](const Expr& value) { return !value.known(facts); });
    if (choices.empty()) fail(Fault::unable, "No trial value has the facts of a symbol.");
    return among(choices);
  }

  // An indexed name needs one only if a law speaks of it.
  bool choose_formulas(Interpretation& meaning) {
    const Exprs in_laws = parts_within(list(demands_.laws), is_unknown);
    for (const Expr& use : Scope{parts_within(all_, [](const Expr& e) { return is_unknown(e) && !is_indexed_name(e); })}
                               .assuming(in_laws)
                               .assumptions) {
      if (meaning.formula_for(use) != nullptr) continue;
      const Expr pattern = pattern_for(use);
      Expr inner = pattern[0];
      for (size_t i = 1; i < pattern.size(); ++i) inner = among({inner * pattern[i], inner + 2 * pattern[i]});
      meaning.formulas[pattern] = among(formula(kTrialFormulas, {inner}).args());
    }
    return std::ranges::all_of(demands_.laws,
                               [&meaning](const Expr& law) { return prove(meaning.of(law), {}).has_value(); });
  }

  // With the names of its own arguments, if those are plain symbols.
  static Expr pattern_for(const Expr& use) {
    const auto is_nameless = [](const Expr& x) { return x.name().starts_with('~'); };
    Exprs names;
    for (const Expr& arg : use.args()) names.push_back(Expr::symbol(arg.is(Kind::symbol) ? arg.name() : "~"));
    Expr own = Expr::node(Kind::call, names, unknown_name(use));
    if (is_pattern(own) && std::ranges::none_of(names, is_nameless)) return own;
    const std::string letter = is_indexed_name(use) ? "k" : "x";
    for (size_t i = 0; i < names.size(); ++i)
      names[i] = Expr::symbol(names.size() == 1 ? letter : fmt::format("{}{}", letter, i + 1));
    return Expr::node(Kind::call, names, unknown_name(use));
  }

  // The last of the symbols in an assumed equation is solved for, since no choice would meet it.
  void choose_values(Interpretation& meaning, Exprs& order) {
    for (int depth = 0; depth < kDeepestUnknown; ++depth) {
      Exprs left = parts_where(meaning.of(all_), can_take_any_value);
      for (const Expr& x : depth == 0 ? symbols_of(all_) : Exprs()) {
        if (meaning.of(x) == x && std::ranges::count(left, x) == 0) left.push_back(x);
      }
      if (left.empty()) return;
      std::sort(left.begin(), left.end());
      for (const Expr& x : left) {
        const std::optional<Expr> forced = value_forced(meaning, x);
        meaning.values[x] = forced ? *forced : value_for(x, kTrialValues);
        order.push_back(x);
      }
    }
  }

  std::optional<Expr> value_forced(const Interpretation& meaning, const Expr& x) const {
    for (const Expr& condition : demands_.conditions) {
      if (!condition.is_call("=") || !is_scalar(condition[0]) || !is_scalar(condition[1])) continue;
      const Expr t = fresh_symbol();
      const auto line = slope_and_offset(substitute(meaning.of(condition[0] - condition[1]), x, t), t);
      if (line && line->first.is_number() && line->second.is_number()) return -line->second / line->first;
    }
    return std::nullopt;
  }

  const Assertion& q_;
  bool fails_;
  Demands demands_;
  Expr all_;
  Exprs near_bounds_;
  size_t open_ = 0;
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same instances on every run.
};

// Nothing if a row is neither a value nor a formula that is smooth and real on the whole line.
std::optional<Interpretation> meaning_of_rows(const Exprs& rows) {
  const auto is_rough = [](const Expr& e) {
    if (e.is(Kind::pow)) return !e[0].known(kPositive) && !e[1].known(kInteger | kNonnegative);
    return e.is(Kind::call) && !e.is_among("sin cos");
  };
  Interpretation meaning;
  for (const Expr& row : rows) {
    if (!row.is_call("=") || !row[1].known(kReal) || any_part(row[1], is_rough)) return std::nullopt;
    if (!is_pattern(row[0]) && !(can_take_any_value(row[0]) && row[1].is_number())) return std::nullopt;
    (is_pattern(row[0]) ? meaning.formulas : meaning.values)[row[0]] = row[1];
  }
  for (const auto& entry : meaning.values) {
    const std::optional<Expr> use = is_unknown(entry.first) ? entry.first : as_member(entry.first);
    if (use && !use->has_symbols() && meaning.formula_for(*use) != nullptr) return std::nullopt;
  }
  return meaning;
}

}  // namespace

Exprs declared_members(const Assertion& q) {
  std::set<Expr> names;
  // A short sum has been written out, so the claim is also read as it was written.
  const Expr all = list({q.claim, list(q.scope.assumptions), q.argument("claim").written.value_or(0)});
  for (const Expr& use : parts_within(all, is_indexed_name)) {
    for (char letter = 'a'; use.size() == 1 && letter <= 'z'; ++letter) {
      if (const Expr name = Expr::symbol(use.name() + letter); q.is_declared(name)) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

Expr is_instance_of_claim(const Assertion& q, const Exprs& rows, bool fails) {
  const std::optional<Interpretation> meaning = meaning_of_rows(rows);
  if (!meaning) return boolean(false);
  const Demands demands = demands_of(q, fails);
  const Expr all = list({list(demands.conditions), q.claim});
  Exprs parts = mapped(demands.laws, [&](const Expr& law) { return Interpretation{{}, meaning->formulas}.of(law); });
  for (const auto& entry : meaning->values) {
    if (!entry.second.known(facts_asked(q, entry.first))) return boolean(false);
  }
  for (const Expr& x : symbols_of(all)) parts.push_back(call("and", conditions_for(facts_asked(q, x), meaning->of(x))));
  for (const Expr& n : indices_and_counts(all)) parts.push_back(boolean(meaning->of(n).is_integer()));
  for (const Expr& condition : demands.conditions) {
    const Judgement instance = q.resolve(meaning->of(condition));
    if (instance.value.has_symbols() || has_opaque_part(instance.value) ||
        instance.grounds.status() == Status::unchecked)
      return boolean(false);
    q.rest_on(instance.grounds);
    parts.push_back(instance.value);
  }
  return outright(call("and", parts));
}

std::optional<ClaimInstance> find_claim_instance(const Assertion& q, bool fails) {
  return within(kThorough, [&]() -> std::optional<ClaimInstance> {
    InstanceSearch search(q, fails);
    for (size_t round = 0; round < kInstancesTried; ++round) {
      if (auto found = unless_refused([&] { return search.trial(round); })) return found;
    }
    return std::nullopt;
  });
}

}  // namespace reckon
