#include "math/areas/claims/slopes.h"

#include <algorithm>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/kernel/subgoals.h"
#include "math/language/binders.h"

namespace reckon {
namespace {

bool is_indefinite(const Expr& raw) { return raw.is_named("integrate") && raw.size() > 0 && raw.size() <= 2; }

// If it is by a name that has a formula, as after a substitution, it is by the symbol of that formula.
std::optional<Expr> own_variable(const ClaimSite& site, const Expr& integral) {
  const Exprs names = integral.size() == 2 ? Exprs{integral[1]} : symbols_of(site.judge(integral[0]).value);
  if (names.size() != 1 || !names[0].is(Kind::symbol)) return std::nullopt;
  const Exprs x = symbols_of(site.judge(names[0]).value);
  if (x.size() != 1) return std::nullopt;
  return Expr::symbol(x[0].name(), facts_of_continuous(x[0].facts(), {}));
}

std::optional<Expr> variable_of_term(const ClaimSite& site, const Expr& raw) {
  if (is_indefinite(raw)) return own_variable(site, raw);
  if (!raw.is(Kind::add) && !raw.is(Kind::mul)) return std::nullopt;
  for (const Expr& part : raw.args()) {
    const std::optional<Expr> x = variable_of_term(site, part);
    if (!x) continue;
    const auto is_constant_factor = [&](const Expr& other) {
      return &other == &part || (!hangs_on_constant(other) && !contains(site.judge(other).value, *x));
    };
    return raw.is(Kind::add) || std::ranges::all_of(raw.args(), is_constant_factor) ? x : std::nullopt;
  }
  return std::nullopt;
}

// For a real u, log(abs(u)) is log(u^2)/2, which is smooth. That u is real becomes a condition.
Expr without_bars_in_logarithms(const Expr& term, Hypotheses& needed) {
  return rewrite_up(term, [&needed](const Expr& e) {
    if (!e.is_call("log") || e.size() != 1 || !e[0].is_call("abs")) return e;
    const Expr& u = e[0][0];
    return unless_refused([&] {
             Subgoals left({equation(u, 0), {}});
             left.need_real(u);
             for (const Goal& goal : left.goals) needed.add(goal.statement);
             return std::optional(log(u * u) / 2);
           })
        .value_or(e);
  });
}

// A written tree for the slope. What its terms without an integral need is added to `slopes`.
std::optional<Expr> written_slope(const ClaimSite& site, const Expr& raw, const Expr& x, Slopes& slopes) {
  if (!hangs_on_constant(raw)) {
    Judgement own = site.judge(raw);
    for (const Expr& edge : own.grounds.hypotheses.with({Role::real})) {
      if (!edge.is_call("!=") && !edge[0].is_call("abs")) slopes.real_sides.push_back(edge);
    }
    own.grounds.hypotheses.erase_if([](const Hypothesis& h) { return h.role == Role::real; });
    const Expr smooth = without_bars_in_logarithms(own.value, own.grounds.hypotheses);
    slopes.claim.grounds.add(own.grounds);
    return Expr::raw(Kind::call, {as_evaluated(smooth), x}, "diff");
  }
  if (!raw.is(Kind::add) && variable_of_term(site, raw) != x) return std::nullopt;
  if (is_indefinite(raw) && (raw.size() == 1 || raw[1] == x)) return raw[0];
  if (is_indefinite(raw)) return Expr::raw(Kind::mul, {raw[0], Expr::raw(Kind::call, {raw[1], x}, "diff")});
  Exprs parts = raw.args();
  for (Expr& part : parts) {
    const auto slope = raw.is(Kind::add) || hangs_on_constant(part) ? written_slope(site, part, x, slopes) : part;
    if (!slope) return std::nullopt;
    part = *slope;
  }
  return Expr::raw(raw.kind(), parts);
}

// Such as log(x - 1) under x < 1. Its constant of integration would have to be complex.
bool has_side_nowhere_real(const ClaimSite& site, const Slopes& slopes, const Exprs& real_integrands) {
  return !slopes.real_sides.empty() && within(kBrief, [&] {
    const Expr never = call("not", {call("and", slopes.real_sides)});
    return rule_on_value(site, {never}, never, real_integrands).holds();
  });
}

}  // namespace

std::optional<Expr> variable_of_integration(const ClaimSite& site, const Expr& raw) {
  if (!raw.is_among("= !=")) return std::nullopt;
  const std::optional<Expr> left = variable_of_term(site, raw[0]);
  return left ? left : variable_of_term(site, raw[1]);
}

bool hangs_on_constant(const Expr& raw) {
  if (is_indefinite(raw)) return true;
  const bool removes_it = raw.is_call("diff") || raw.is_named("subs");
  return !removes_it && std::ranges::any_of(raw.args(), hangs_on_constant);
}

std::optional<Slopes> slopes_of(const ClaimSite& site, const Expr& raw, std::optional<Expr> variable) {
  if (!variable) variable = variable_of_integration(site, raw);
  if (!variable) return std::nullopt;
  ClaimSite inner = site;
  Expr claim = raw;
  Slopes slopes;
  for (; variable; variable = variable_of_integration(inner, claim)) {  // An integrand may be an integral.
    inner.frame.bound[variable->name()] = *variable;
    const std::optional<Expr> left = written_slope(inner, claim[0], *variable, slopes);
    const std::optional<Expr> right = written_slope(inner, claim[1], *variable, slopes);
    if (!left || !right) return std::nullopt;
    claim = Expr::raw(Kind::call, {*left, *right}, raw.name());
  }
  if (hangs_on_constant(claim)) return std::nullopt;
  const Judgement own = inner.judge(claim);
  slopes.claim.value = own.value;
  slopes.claim.grounds.add(own.grounds);
  return slopes;
}

Ruling rule_on_slopes(const ClaimSite& site, const Slopes& slopes, const Expr& raw) {
  const Exprs real_integrands = slopes.claim.grounds.hypotheses.with({Role::real});
  Ruling ruling = rule_on_value(site, slopes.claim, raw, real_integrands);
  if (!ruling.holds() && !slopes.real_sides.empty()) {
    // A table's formula, such as acosh(x), is meant only where it is real.
    const Exprs all = Scope{real_integrands}.assuming(slopes.real_sides).assumptions;
    Ruling narrower = rule_on_value(site, slopes.claim, raw, all);
    for (const Expr& edge : narrower.fails() ? Exprs() : slopes.real_sides) narrower.grounds.hypotheses.add(edge);
    if (narrower.fails() || narrower.grounds.status() != Status::unchecked) ruling = std::move(narrower);
  }
  if (ruling.fails() && raw.is_call("=")) {
    ruling.counterexample = fmt::format(
        fmt::runtime(slopes.claim.value.has_symbols() ? "{}, where the slopes differ" : "the slopes differ: {}"),
        ruling.counterexample);
  } else {
    ruling.grounds.remarks.note(
        "An indefinite integral is up to a constant on each stretch where the sides are smooth and the integrand is "
        "real.");
  }
  if (!ruling.fails() && has_side_nowhere_real(site, slopes, real_integrands)) {
    ruling.grounds.remarks.note(
        "A side is nowhere real there, so the constant is complex. For a real form, write log(abs(u)) for log(u).");
  }
  return ruling;
}

}  // namespace reckon
