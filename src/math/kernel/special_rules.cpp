// An identity is put into the bases of special_forms.h, and then left to the ring. A whole symbol in a sign or an
// angle, as in (-1)^(n*(n + 1)/2), is first split by its remainders. Any other may be taken as real, which proves more.
#include "math/kernel/special_rules.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/calcium.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/identity.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/signs.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

constexpr long kMostRemainderCases = 240;  // Twice the denominator of a binomial of degree 5.

bool has_whole_symbol(const Expr& e) {
  return any_part(e, [](const Expr& p) { return p.is(Kind::symbol) && p.known(kInteger); });
}

bool is_quarter_turn(const Expr& e) { return e == imaginary_unit() || e == -imaginary_unit(); }

// The angle of a wave or of a power that turns, over pi, if it holds a whole symbol.
std::optional<Expr> half_turns_of(const Expr& e) {
  if (e.is_among(kCircular) && has_whole_symbol(e)) return e[0] / pi();
  if (!e.is(Kind::pow) || !has_whole_symbol(e[1])) return std::nullopt;
  if (e.is_exp()) return e[1] / (imaginary_unit() * pi());
  if (is_quarter_turn(e[0])) return e[0] / imaginary_unit() * e[1] / 2;
  const bool has_sign = e[0].known(kNegative) || (e[1].known(kInteger) && split_coefficient(e[0]).first < 0);
  return has_sign ? std::optional(e[1]) : std::nullopt;
}

// For each whole symbol in such an angle, a period of them all.
std::map<Expr, Integer> periods_of_whole_symbols(const Expr& e) {
  std::map<Expr, Integer> periods;
  for (const Expr& part : parts_where(e, [](const Expr& p) { return half_turns_of(p).has_value(); })) {
    for (const Expr& term : terms_of(expand(*half_turns_of(part)))) {
      const auto [coefficient, unit] = split_coefficient(term);
      for (const Expr& n : unit.known(kInteger) && is_rational_in_symbols(unit) ? symbols_of(unit) : Exprs()) {
        Integer& period = periods.try_emplace(n, 1).first->second;
        period = lcm(period, 2 * coefficient.get_den());
      }
    }
  }
  return periods;
}

// Whole turns drop out of an angle that is multiplied out.
Expr with_open_angles(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    const std::optional<Expr> turns = half_turns_of(part);
    if (!turns) return part;
    if (part.is(Kind::call)) return call(part.name(), {expand(part[0])});
    const Expr size = part.is_exp() || is_quarter_turn(part[0]) ? 1 : pow(-part[0], part[1]);
    return size * exp(expand(imaginary_unit() * pi() * *turns));
  });
}

bool vanishes_in_bases(const Expr& e, const Scope& scope) {
  const auto vanishes = [&scope](const Expr& form) {
    const std::optional<Expr> basic = unless_refused([&] { return in_special_bases(form, scope); });
    return basic && reduces_to_zero(with_open_angles(*basic));
  };
  if (!has_call(e, kWithSpecialForms)) return reduces_to_zero(e);
  if (vanishes(e)) return true;
  const Substitution shifts = bound_shifts(scope).first;
  return !shifts.empty() && vanishes(substitute(e, shifts));
}

bool vanishes_for_each_remainder(const Expr& e, std::map<Expr, Integer> periods, const Scope& scope) {
  if (periods.empty()) return vanishes_in_bases(with_open_angles(e), scope);
  const auto split = periods.extract(periods.begin());
  const Expr& n = split.key();
  const Expr quotient = fresh_symbol(kInteger | (n.facts() & kNonnegative));
  const long first = n.known(kPositive) ? 1 : 0;
  for (long remainder = first; remainder < first + split.mapped(); ++remainder) {
    if (!vanishes_for_each_remainder(substitute(e, n, split.mapped() * quotient + remainder), periods, scope))
      return false;
  }
  return true;
}

bool is_special_identity(const Expr& given, const Scope& scope) {
  const Expr e = with_shared_constant_bases(given);
  const std::map<Expr, Integer> periods = periods_of_whole_symbols(e);
  const bool is_special = has_call(e, kWithSpecialForms);
  if ((!is_special && periods.empty() && e == given) || given.known(kNonzero)) return false;
  Integer cases = 1;
  for (const auto& period : periods) cases *= period.second;
  if (cases > kMostRemainderCases) return false;
  // Each symbol is also given the same facts in all of its places.
  Substitution alike;
  Substitution loosened;
  bool is_looser = false;
  for (const Expr& x : symbols_of(e)) {
    const bool may_be_real = x.known(kInteger) && !periods.contains(x);
    alike[x] = x;
    loosened[x] = may_be_real ? Expr::symbol(x.name(), (x.facts() & ~kInteger) | kReal) : x;
    is_looser = is_looser || may_be_real;
  }
  return vanishes_for_each_remainder(substitute(e, alike), periods, scope) ||
         (is_special && is_looser && vanishes_for_each_remainder(substitute(e, loosened), periods, scope));
}

std::optional<Expr> exact_gap(const Expr& e) {
  if (!e.is_call("=") || !is_scalar(e[0]) || !is_scalar(e[1]) || e.has_decimals() || e.has_infinity() ||
      (is_rational_in_symbols(e[0]) && is_rational_in_symbols(e[1])))
    return std::nullopt;
  return e[0] - e[1];
}

// A constant with no value would make any identity hold.
Reduction if_sides_have_values(bool holds, const Goal& goal) {
  const Expr& e = goal.statement;
  if (!holds || e.has_symbols()) return closed_if(holds);
  return Goals{goal.with(is_finite_value(e[0])), goal.with(is_finite_value(e[1]))};
}

Reduction by_special_functions(const Goal& goal, const Exprs& /*certificate*/) {
  const std::optional<Expr> gap = exact_gap(goal.statement);
  if (!gap) return std::nullopt;
  return if_sides_have_values(within(kBrief, [&] { return is_special_identity(*gap, goal.scope()); }), goal);
}

Reduction by_special_constants(const Goal& goal, const Exprs& /*certificate*/) {
  const std::optional<Expr> gap = !goal.statement.has_symbols() && has_call(goal.statement, kWithSpecialForms)
                                      ? exact_gap(goal.statement)
                                      : std::nullopt;
  if (!gap || gap->known(kNonzero)) return std::nullopt;
  const std::optional<Expr> basic = within(kBrief, [&] { return in_special_bases(*gap, {}); });
  return if_sides_have_values(basic && *basic != *gap && calcium_is_zero(*basic) == Truth::yes, goal);
}

Reduction by_root_bound(const Goal& goal, const Exprs& /*certificate*/) {
  const std::optional<Expr> gap = goal.statement.has_symbols() ? std::nullopt : exact_gap(goal.statement);
  return if_sides_have_values(gap && is_below_root_bound(*gap), goal);
}

}  // namespace

std::optional<Expr> in_special_bases(const Expr& e, const Scope& scope) {
  if (!is_limit_of_neighbours(e)) return std::nullopt;
  return in_gamma_basis(in_bessel_basis(in_hypergeometric_basis(e, scope)));
}

std::vector<Rule> special_rules() {
  return {{"special functions", by_special_functions},
          {"special constants", by_special_constants, "Calcium"},
          {"root bound", by_root_bound}};
}

}  // namespace reckon
