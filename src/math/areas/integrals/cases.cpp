// The cases are open regions. A border between them joins a case only if the derivation, run again on the border, gives
// the value of that case's formula. Leaving a case out is always sound, so samples may help to choose among them.
#include "math/areas/integrals/cases.h"

#include "math/areas/integrals/unions.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr int kMostRuns = 64;              // Enough for every sign of five quantities.
constexpr size_t kMostFormulas = 6;        // A longer piecewise is of no use to a reader.
constexpr size_t kFewFormulas = 3;         // So many are all given, if between them they leave no case open.
constexpr size_t kMostSpecialValues = 12;  // The same, where the branches are short.
constexpr Effort kOneCase{4 * kStepsPerSecond};

struct SolvedCase {
  Exprs conditions;
  Expr value;
  Exprs certificate;

  bool is_finite() const { return is_scalar(value) && !value.has_infinity(); }
};

bool is_unsigned(const Expr& symbol) {
  return symbol.known(kReal) && !symbol.known(kNonnegative) && !symbol.known(kNonpositive);
}

// abs and sign give way where the sign of their argument is known, and abs(a)/a^2 becomes 1/abs(a).
Expr with_known_signs(const Expr& e, const Scope& scope) {
  if (!has_call(e, "abs sign")) return e;
  return rewrite_up(e, [&scope](const Expr& part) {
    for (const Expr& factor : part.is(Kind::mul) ? part.args() : Exprs()) {
      if (factor.is_call("abs") && factor[0].known(kReal) && std::ranges::count(part.args(), pow(factor[0], -2)) > 0)
        return part / factor * pow(factor[0], 2) / factor;
    }
    for (const int sign : {1, -1}) {
      if (part.is_among("abs sign") &&
          is_plainly_implied(relation(part.is_call("abs") ? ">=" : ">", sign * part[0], 0), scope))
        return part.is_call("abs") ? expand(sign * part[0]) : Expr(sign);
    }
    return part;
  });
}

class CaseStudy {
 public:
  CaseStudy(const Expr& question, const CaseWork& work, const Scope& scope)
      : question_(question), work_(work), scope_(scope) {
    for (const Expr& symbol : symbols_of(question)) {
      own_symbols_[symbol] = symbol;
      if (std::ranges::count(work.variables, symbol) == 0) parameters_.push_back(symbol);
    }
  }

  std::optional<Candidate> answer() {
    explore(work_.takes_parameters_as_positive ? assuming_positive(0, parameters_).second : Exprs());
    choose_cases();
    if (cases_.empty()) return std::nullopt;
    share_formulas();
    if (formulas().size() > (is_exhaustive_ && !work_.large ? kFewFormulas : 1)) prefer_positive_parameters();
    for (SolvedCase& each : cases_) close_borders(each);
    return joined();
  }

 private:
  Substitution signs_under(const Exprs& conditions) const {
    Substitution signs;
    if (conditions.empty()) return signs;
    const Scope scope = scope_.assuming(conditions);
    for (const Expr& symbol : parameters_) {
      const Facts facts = proved_facts(symbol, scope);
      if (facts != symbol.facts()) signs[symbol] = Expr::symbol(symbol.name(), facts | symbol.facts());
    }
    return signs;
  }

  void explore(Exprs conditions) {
    if (++runs_ > kMostRuns) {
      is_exhaustive_ = false;
      return;
    }
    CasePremises premises(scope_.assuming(conditions), work_.large);
    std::optional<Evaluated> found;
    try {
      const auto run = [&] { return work_.derive(substitute(question_, signs_under(conditions)), premises); };
      found = parameters_.empty() ? unless_refused(run) : within(kOneCase, run);
    } catch (const OpenSign& open) {
      for (const Expr& alternative : open.alternatives) {
        conditions.push_back(alternative);
        explore(conditions);
        conditions.pop_back();
      }
      return;
    }
    is_exhaustive_ = is_exhaustive_ && found;
    if (!found) return;
    const Exprs& all = premises.scope().assumptions;
    const Expr needed = list({all.begin() + std::ssize(scope_.assumptions), all.end()});
    cases_.push_back({substitute(needed, own_symbols_).args(), substitute(found->value, own_symbols_),
                      substitute(list(found->certificate), own_symbols_).args()});
  }

  bool looks_real(const SolvedCase& each) const {
    if (!each.is_finite() || each.value.known(kReal)) return true;
    const auto samples = sample_values(symbols_of(each.value), 1, scope_.assuming(each.conditions));
    const Ball value = samples.empty() ? Ball() : enclose(each.value, to_point(samples[0]));
    return !value.finite() || value.may_be_real();
  }

  void choose_cases() {
    if (std::ranges::none_of(cases_, &SolvedCase::is_finite)) {
      if (!is_exhaustive_) cases_.clear();
      return;
    }
    const size_t count = cases_.size();
    std::erase_if(cases_, [this](const SolvedCase& each) {
      return !each.is_finite() && !(work_.keeps_infinities && is_infinite(each.value));
    });
    if (cases_.size() > 1) keep_if_any([this](const SolvedCase& each) { return looks_real(each); });
    is_exhaustive_ = is_exhaustive_ && cases_.size() == count;
    std::ranges::stable_partition(cases_, &SolvedCase::is_finite);
  }

  void keep_if_any(const std::function<bool(const SolvedCase&)>& is_wanted) {
    std::vector<SolvedCase> kept;
    std::ranges::copy_if(cases_, std::back_inserter(kept), is_wanted);
    if (std::ranges::any_of(kept, &SolvedCase::is_finite)) cases_ = std::move(kept);
  }

  bool serves(const Expr& formula, const SolvedCase& each) const {
    if (formula == each.value) return true;
    if (!each.is_finite()) return false;
    return within(kGlance, [&] {
      const Scope scope = scope_.assuming(each.conditions);
      const Expr both = with_known_signs(substitute(list({formula, each.value}), signs_under(each.conditions)), scope);
      return is_zero(both[0] - both[1], scope) == Truth::yes &&
             std::ranges::all_of(nonzero_conditions(both[0], both[1], {}, scope),
                                 [&scope](const Expr& c) { return is_plainly_implied(c, scope); });
    });
  }

  // A formula for positive values of a parameter may serve for negative ones too, if it is written with abs or sign.
  Expr widest_form(const Expr& first) const {
    Expr formula = first;
    const auto reach = [this](const Expr& form) {
      const auto count = std::ranges::count_if(cases_, [&](const SolvedCase& each) { return serves(form, each); });
      return std::pair(count, -static_cast<long>(form.weight()));
    };
    for (const Expr& a : parameters_) {
      const auto is_negative = [&](const SolvedCase& each) { return makes_negative(each, a); };
      if (std::ranges::none_of(cases_, is_negative)) continue;
      const Expr even = substitute(formula, a, abs(a));
      formula = std::ranges::max({formula, even, even * call("sign", {a}), formula * abs(a) / a}, {}, reach);
    }
    return reach(formula).first == std::ranges::count_if(cases_, &SolvedCase::is_finite) ? formula : first;
  }

  void share_formulas() {
    if (cases_.size() == 1 || !cases_[0].is_finite()) return;
    Exprs known = {widest_form(cases_[0].value)};
    for (SolvedCase& each : cases_) {
      const auto same = std::ranges::find_if(known, [&](const Expr& formula) { return serves(formula, each); });
      if (same != known.end()) {
        each.value = *same;
      } else if (each.is_finite()) {
        known.push_back(each.value);
      }
    }
  }

  Exprs formulas(bool with_infinities = false) const {
    Exprs distinct;
    for (const SolvedCase& each : cases_) {
      if ((with_infinities || each.is_finite()) && std::ranges::count(distinct, each.value) == 0)
        distinct.push_back(each.value);
    }
    return distinct;
  }

  bool makes_negative(const SolvedCase& each, const Expr& a) const {
    return is_unsigned(a) && is_plainly_implied(relation("<", a, 0), scope_.assuming(each.conditions));
  }

  // Those are what a reader most likely means.
  void prefer_positive_parameters() {
    for (const Expr& a : parameters_) keep_if_any([&](const SolvedCase& each) { return !makes_negative(each, a); });
  }

  // The value of a parameter at which the sides of a condition are equal. A whole one is chosen before any other.
  std::optional<std::pair<Expr, Expr>> border_of(const Expr& condition) const {
    std::optional<std::pair<Expr, Expr>> border;
    for (const Expr& a : parameters_) {
      const auto line = slope_and_offset(condition[0] - condition[1], a);
      if (!line || line->first.has_symbols()) continue;
      const Expr value = expand(-line->second / line->first);
      if (!border || (a.known(kInteger) && value.known(kInteger))) border = {a, value};
      if (!a.known(kInteger) || value.known(kInteger)) break;
    }
    return border;
  }

  // Nothing if the parameter cannot have that value.
  std::optional<Scope> scope_at(const Expr& a, const Expr& value, const Exprs& conditions) const {
    Exprs all = scope_.assuming(conditions).assumptions;
    if (a.known(kNonnegative) || a.known(kNonpositive))
      all.push_back(relation(a.known(kNonnegative) ? ">=" : "<=", a, 0));
    if (a.known(kNonzero)) all.push_back(relation("!=", a, 0));
    Exprs kept;
    for (const Expr& condition : all) {
      const auto instance = unless_refused([&] { return std::optional(substitute(condition, a, value)); });
      const std::optional<bool> known = instance ? decide(*instance) : true;
      if (known == false) return std::nullopt;
      if (instance && !known) kept.push_back(*instance);
    }
    return scope_.with_assumptions(kept);
  }

  std::optional<Expr> value_at(const Expr& a, const Expr& value, const Scope& scope) const {
    CaseWork work = work_;
    work.takes_parameters_as_positive = false;
    for (const auto& derive : {work_.otherwise, work_.derive}) {
      work.derive = derive;
      if (!derive) continue;
      const auto found = within(kBrief, [&] { return in_all_cases(substitute(question_, a, value), work, scope); });
      if (found) return found->has_value() && found->conditions.empty() ? std::optional(found->value) : std::nullopt;
    }
    return std::nullopt;
  }

  bool holds_on_border(const SolvedCase& each, const Expr& condition) const {
    const auto border = condition.is_among("< > !=") ? border_of(condition) : std::nullopt;
    if (!border) return false;
    const Expr& a = border->first;
    const Expr& value = border->second;
    Exprs others = each.conditions;
    std::erase(others, condition);
    const std::optional<Scope> scope = scope_at(a, value, others);
    // No point is gained, but the case can then be joined to its neighbour.
    if (!scope)
      return std::ranges::none_of(others, [](const Expr& c) { return c.is_call("!="); }) || condition.is_call("!=");
    const auto expected = unless_refused([&] { return std::optional(substitute(each.value, a, value)); });
    const std::optional<Expr> found = expected && is_scalar(*expected) ? value_at(a, value, *scope) : std::nullopt;
    if (!expected || !found || *found == *expected) return found.has_value();
    return !found->has_infinity() && !expected->has_infinity() &&
           within(kGlance, [&] { return is_zero(with_known_signs(*found - *expected, *scope), *scope) == Truth::yes; });
  }

  void close_borders(SolvedCase& each) const {
    for (Expr& condition : each.conditions) {
      if (!holds_on_border(each, condition)) continue;
      condition =
          condition.is_call("!=") ? boolean(true) : relation(condition.name() + "=", condition[0], condition[1]);
    }
    std::erase(each.conditions, boolean(true));
  }

  Exprs conditions_where(const std::function<bool(const Expr& value)>& is_wanted, const Scope& scope) const {
    std::vector<Exprs> regions;
    for (const SolvedCase& each : cases_) {
      if (is_wanted(each.value)) regions.push_back(each.conditions);
    }
    return union_of_regions(regions, scope);
  }

  void add_special_values(Candidate& answer) const {
    Exprs special;
    Exprs others;
    for (const Expr& condition : answer.conditions) {
      const auto border = condition.is_call("!=") ? border_of(condition) : std::nullopt;
      const bool is_whole = border && border->first.known(kInteger) && border->second.known(kInteger);
      (is_whole ? special : others).push_back(condition);
    }
    if (special.empty() || special.size() > kMostSpecialValues) return;
    std::sort(special.begin(), special.end());
    answer.conditions = others;
    Exprs branches;
    for (const Expr& condition : special) {
      const auto [a, value] = border_of(condition).value_or(std::pair<Expr, Expr>());
      const std::optional<Scope> scope = scope_at(a, value, others);
      if (const std::optional<Expr> found = scope ? value_at(a, value, *scope) : std::nullopt) {
        branches.insert(branches.end(), {equation(a, value), *found});
      } else {
        answer.conditions.push_back(condition);
      }
    }
    branches.push_back(answer.value);
    answer.value = call("piecewise", branches);
  }

  std::optional<Candidate> joined() const {
    Exprs values = formulas(true);
    if (values.size() > kMostFormulas) values.resize(1);
    const Exprs conditions =
        conditions_where([&values](const Expr& value) { return std::ranges::count(values, value) > 0; }, scope_);
    if (const auto why = std::ranges::find(values, Kind::text, &Expr::kind); why != values.end()) {
      if (!conditions.empty() || std::ranges::any_of(values, is_scalar)) return std::nullopt;
      return Candidate::no_value(why->name());
    }
    const Scope scope = scope_.assuming(conditions);
    Exprs branches;
    for (const Expr& value : values) {
      if (value != values.back())
        branches.push_back(call("and", conditions_where([&value](const Expr& v) { return v == value; }, scope)));
      branches.push_back(with_known_signs(value, scope));
    }
    Candidate answer(call("piecewise", branches));
    answer.conditions = conditions;
    if (cases_.size() == 1) answer.witnesses = cases_[0].certificate;
    if (cases_[0].is_finite()) add_special_values(answer);
    return answer;
  }

  const Expr& question_;
  const CaseWork& work_;
  const Scope& scope_;
  Exprs parameters_;
  Substitution own_symbols_;  // Symbols are equal by name, so this restores their facts.
  std::vector<SolvedCase> cases_;
  int runs_ = 0;
  bool is_exhaustive_ = true;
};

}  // namespace

std::optional<Candidate> in_all_cases(const Expr& question, const CaseWork& work, const Scope& scope) {
  return CaseStudy(question, work, scope).answer();
}

std::optional<Candidate> attempt_in_all_cases(Effort effort, const Expr& question, const CaseWork& work,
                                              const Scope& scope) {
  const std::optional<Expr> packed = attempt(effort, [&]() -> std::optional<Expr> {
    const std::optional<Candidate> found = in_all_cases(question, work, scope);
    if (!found) return std::nullopt;
    if (!found->has_value()) return Expr::text(found->why_none);
    return list({found->value, list(found->conditions), list(found->witnesses)});
  });
  if (!packed) return std::nullopt;
  if (packed->is(Kind::text)) return Candidate::no_value(packed->name());
  Candidate answer((*packed)[0]);
  answer.conditions = (*packed)[1].args();
  answer.witnesses = (*packed)[2].args();
  return answer;
}

std::optional<Expr> on_each_side(const Expr& variable, CasePremises& premises,
                                 const std::function<std::optional<Expr>(CasePremises&)>& derive) {
  const auto holds_variable = [&variable](const Expr& e) { return contains(e, variable); };
  Exprs sides;
  try {
    return derive(premises);
  } catch (const OpenSign& open) {
    if (std::ranges::none_of(open.alternatives, holds_variable)) throw;
    sides = open.alternatives;
  }
  if (sides.size() != 2) return std::nullopt;
  Exprs values;
  for (const Expr& side : sides) {
    CasePremises own(premises.scope().assuming({side}));
    const std::optional<Expr> value = on_each_side(variable, own, derive);
    if (!value) return std::nullopt;
    values.push_back(*value);
    for (const Expr& condition : own.scope().assumptions) {
      if (condition != side && holds_variable(condition) && !condition.is_call("!=") &&
          !is_plainly_implied(condition, premises.scope()))
        return std::nullopt;
      if (!holds_variable(condition) && !premises.holds(condition)) return std::nullopt;
    }
  }
  const size_t zero = std::ranges::find(values, Expr(0)) - values.begin();
  if (zero == values.size()) return call("piecewise", {sides[0], values[0], values[1]});
  const Expr& side = sides[1 - zero];
  return values[1 - zero] * call("heaviside", {(side.is_call(">") ? 1 : -1) * (side[0] - side[1])});
}

}  // namespace reckon
