// A comparison is factored, and the factors whose signs are known are taken out. A + B*sqrt(R) has the sign of
// B^2*R - A^2 where B*sqrt(R) - A is positive.
#include "math/areas/solving/needs.h"

#include <algorithm>
#include "math/areas/solving/domain.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestMadePlain = 300;  // Factoring a longer one may take seconds.
constexpr size_t kSamplesOfCase = 8;
constexpr long kBitsOfNeed = 256;

bool includes(Facts facts, Facts wanted) { return (facts & wanted) == wanted; }
bool is_square_root(const Expr& e) { return e.is(Kind::pow) && e[1] == rational(1, 2) && e.has_symbols(); }

// With roots and logarithms real where the scope keeps their arguments from being negative.
Facts facts_in(const Expr& e, const Scope& scope) {
  const Facts facts = proved_facts(e, scope);
  if (includes(facts, kReal) || e.size() == 0 || !e.has_symbols() || !is_scalar(e)) return facts;
  if (e.is(Kind::call) && e.size() > 1) return facts;
  const auto stand_in = [&scope](const Expr& part) {
    return part.has_symbols() ? fresh_symbol(facts_in(part, scope)) : part;
  };
  return facts | unless_refused([&] { return rebuild(e, mapped(e.args(), stand_in)).facts(); });
}

int strict_sign(Facts facts) { return includes(facts, kPositive) ? 1 : includes(facts, kNegative) ? -1 : 0; }

// What vanishes just where the factor does.
Expr core_of(const Expr& factor) {
  const bool is_root = factor.is(Kind::pow) && factor[1].is_number();
  return is_root || factor.is_among("abs cbrt sign") ? core_of(factor[0]) : factor;
}

// Free of a square root, and with the same sign.
std::optional<Expr> squared_form(const Expr& sum, const Scope& scope) {
  for (const Expr& root : sum.is(Kind::add) ? parts_where(sum, is_square_root) : Exprs()) {
    const Expr t = fresh_symbol();
    const auto line = slope_and_offset(substitute(sum, root, t), t);
    if (!line || !includes(facts_in(root, scope), kReal)) continue;
    const auto& [b, a] = *line;
    const int sign = strict_sign((fresh_symbol(facts_in(b * root, scope)) - fresh_symbol(facts_in(a, scope))).facts());
    if (sign != 0) return sign * expand(b * b * root[0] - a * a);
  }
  return std::nullopt;
}

// As it reads best: y >= 5 for y - 5 >= 0.
Expr compared_with_zero(const std::string& head, const Expr& e) {
  const std::string opposite = "<" + head.substr(1);
  const Exprs symbols = symbols_of(e);
  const auto line = symbols.size() == 1 ? slope_and_offset(e, symbols[0]) : std::nullopt;
  if (const int sign = line ? strict_sign(line->first.facts()) : 0; sign != 0) {
    const Expr edge = expand(-line->second / line->first);
    if (!symbols[0].known(kInteger) || !edge.is_number() || edge.is_integer())
      return relation(sign > 0 ? head : opposite, symbols[0], edge);
    return relation(sign > 0 ? ">=" : "<=", symbols[0], call(sign > 0 ? "ceil" : "floor", {edge}));
  }
  Exprs left;
  Exprs right;
  for (const Expr& term : terms_of(split_coefficient(e).second.is(Kind::add) ? expand(e) : e))
    looks_negative(term) ? right.push_back(-term) : left.push_back(term);
  return add(left).has_symbols() ? relation(head, add(left), add(right)) : relation(opposite, add(right), add(left));
}

Expr is_not_zero(const Expr& factor, const Scope& scope) {
  const Expr core = core_of(factor);
  if (includes(facts_in(factor, scope) | facts_in(core, scope), kNonzero)) return boolean(true);
  if (core != factor || !core.has_symbols()) return plainer(relation("!=", core, 0), scope);
  if (core.is_call("log")) return plainer(relation("!=", core[0], 1), scope);
  if (const auto squared = squared_form(core, scope)) return plainer(relation("!=", *squared, 0), scope);
  const Expr plain = nonzero(core);
  const bool is_never_whole = plain[0].known(kInteger) && plain[1].is_number() && !plain[1].is_integer();
  const auto implies_it = [&](const Expr& c) {
    if (c == plain) return true;
    if (c.is_call("or")) {
      return std::ranges::all_of(
          c.args(), [&](const Expr& side) { return is_not_zero(core, {needs_in(side)}) == boolean(true); });
    }
    const Exprs factors = c.is_among("< >") && !c.has_infinity() ? factors_of(c[0] - c[1]) : Exprs();
    return std::ranges::count(factors, core) > 0;
  };
  return is_never_whole || std::ranges::any_of(scope.assumptions, implies_it) ? boolean(true) : plain;
}

Expr plainer_ordering(const Factorization& parts, bool is_strict, const Scope& scope) {
  Exprs rest = {call("sign", {parts.unit})};
  Exprs not_zero;
  Exprs or_zero;
  bool was_squared = false;
  for (const auto& [factor, power] : parts.factors) {
    const Facts facts = facts_in(factor, scope);
    const bool is_even = power % 2 == 0;
    if (!includes(facts, kReal)) {
      rest.push_back(pow(factor, power));
    } else if (is_even || includes(facts, kNonnegative) || includes(facts, kNonpositive)) {
      rest.emplace_back(is_even || includes(facts, kNonnegative) ? 1 : -1);
      const Expr apart = is_not_zero(factor, scope);
      is_strict || power < 0 ? not_zero.push_back(apart) : or_zero.push_back(call("not", {apart}));
    } else {
      const std::optional<Expr> squared = squared_form(factor, scope);
      was_squared = was_squared || squared;
      rest.push_back(squared.value_or(factor));
      if (power < 0 && !is_strict) not_zero.push_back(is_not_zero(factor, scope));
    }
  }
  const Expr product = mul(rest);
  const std::string head = is_strict ? ">" : ">=";
  or_zero.push_back(was_squared || !product.has_symbols() ? plainer(relation(head, product, 0), scope)
                                                          : compared_with_zero(head, product));
  not_zero.push_back(call("or", or_zero));
  return call("and", not_zero);
}

Expr plainer_comparison(const Expr& c, const Scope& scope) {
  if (!is_scalar(c[0]) || !is_scalar(c[1])) return c;
  if (c.has_infinity()) {
    const std::optional<bool> known = decide(c);
    return known ? boolean(*known) : c;
  }
  const Expr gap = c.is_among("< <=") ? c[1] - c[0] : c[0] - c[1];
  if (!gap.has_symbols()) {
    const Truth truth = holds_at(c, fresh_symbol(), 0, scope);
    return truth == Truth::unknown ? c : boolean(truth == Truth::yes);
  }
  if (const std::optional<bool> known = decide(c)) return boolean(*known);
  if (std::ranges::count(scope.assumptions, c) > 0) return boolean(true);
  if (gap.weight() > kHeaviestMadePlain || gap.has_decimals()) return c;
  const bool is_ordering = !c.is_among("= !=");
  const bool is_strict = c.is_among("< >");
  if (is_ordering) {
    const Facts facts = facts_in(gap, scope);
    if (includes(facts, is_strict ? kPositive : kNonnegative)) return boolean(true);
    if (includes(facts, is_strict ? kNonpositive : kNegative)) return boolean(false);
  } else if (is_zero(gap, scope) == Truth::yes) {
    return boolean(c.is_call("="));
  }
  if (has_call(gap, "floor im")) return c;
  const Factorization parts = factorization(gap);
  if (parts.unit == 0) return boolean(c.is_among("= <= >="));
  if (is_ordering) return plainer_ordering(parts, is_strict, scope);
  Exprs apart;
  for (const auto& [factor, power] : parts.factors) {
    if (power > 0) apart.push_back(is_not_zero(factor, scope));
  }
  return c.is_call("=") ? call("not", {call("and", apart)}) : call("and", apart);
}

// u >= v is u > v where the others keep the two apart, and may then imply some of those.
void join_strict(Exprs& conditions, const Scope& scope) {
  const auto is_exclusion = [](const Expr& c) { return c.is_call("!="); };
  if (std::ranges::none_of(conditions, is_exclusion)) return;
  Exprs orderings;
  for (Expr& c : conditions) {
    if (c.is_among("<= >=") && plainer(relation("!=", c[0], c[1]), scope.assuming(conditions)) == boolean(true))
      c = relation(c.name().substr(0, 1), c[0], c[1]);
    if (c.is_among("< >")) orderings.push_back(c);
  }
  std::erase_if(conditions, [&](const Expr& c) {
    return is_exclusion(c) && !orderings.empty() && plainer(c, scope.assuming(orderings)) == boolean(true);
  });
}

}  // namespace

Expr plainer(const Expr& condition, const Scope& scope) {
  if (is_relation(condition))
    return unless_refused([&] { return std::optional(plainer_comparison(condition, scope)); }).value_or(condition);
  if (condition.is_call("or")) return map_args(condition, [&scope](const Expr& c) { return plainer(c, scope); });
  if (!condition.is_call("and")) return condition;
  // The light ones are often what makes the heavy ones real.
  Exprs parts = condition.args();
  std::ranges::stable_sort(parts, {}, [](const Expr& c) { return std::pair(!c.is_among("< <= > >="), c.weight()); });
  Exprs kept;
  for (const Expr& part : parts) {
    const Expr plain = plainer(part, scope.assuming(kept));
    if (plain == boolean(false)) return plain;
    std::ranges::copy(needs_in(plain), std::back_inserter(kept));
  }
  join_strict(kept, scope);
  return call("and", kept);
}

Exprs fewest_conditions(Exprs conditions, const Scope& scope) {
  join_strict(conditions, scope);
  for (size_t i = conditions.size(); i-- > 0;) {
    Exprs others = conditions;
    others.erase(others.begin() + static_cast<long>(i));
    if (plainer(conditions[i], scope.assuming(others)) == boolean(true)) conditions = others;
  }
  return conditions;
}

Exprs needs_in(const Expr& condition) { return condition == boolean(true) ? Exprs() : conjuncts_of(condition); }

Expr condition_at(const Expr& condition, const Substitution& values) {
  if (condition.is_among("and or"))
    return map_args(condition, [&values](const Expr& part) { return condition_at(part, values); });
  try {
    return substitute(condition, values);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return boolean(false);
  }
}

Truth holds_at(const Expr& condition, const Expr& x, const Expr& place, const Scope& scope) {
  const Exprs decimals = parts_where(list({condition, place}), [](const Expr& e) { return e.is(Kind::decimal); });
  if (decimals.empty()) {
    const auto plain = unless_refused([&] {
      return std::optional(without_inverses_of_waves(with_remainders_as_floors(condition), {{x, place}}));
    });
    return holds_exactly(plain.value_or(condition), {{x, place}}, scope);
  }
  size_t bits = 0;
  for (const Expr& decimal : decimals) bits = std::max(bits, bits_of(decimal.value()));
  const Precision working(kBitsOfNeed + static_cast<long>(bits));
  return holds(condition, {{x, enclose(place)}});
}

Expr need_to_be_real(const Expr& value) {
  if (value.known(kReal)) return boolean(true);
  if (!value.has_symbols()) {
    const Precision working(kBitsOfNeed);
    const Ball ball = enclose(value);
    if (ball.finite() && (ball.is_real() || !ball.may_be_real())) return boolean(ball.is_real());
  }
  const Expr t = fresh_symbol();
  const auto parts = slope_and_offset(substitute(expand(value), imaginary_unit(), t), t);
  const bool is_split = parts && parts->first.known(kReal) && parts->second.known(kReal);
  return equation(is_split ? parts->first : call("im", {value}), 0);
}

bool seldom_holds(const Expr& condition, const Scope& scope) {
  const auto is_seldom = [&scope](const Expr& part) { return seldom_holds(part, scope); };
  if (condition.is_call("and")) return std::ranges::any_of(condition.args(), is_seldom);
  if (condition.is_call("or")) return std::ranges::all_of(condition.args(), is_seldom);
  if (!condition.is_call("=") || !condition.has_symbols() || has_call(condition, "floor") || has_count(condition))
    return false;
  const Precision working(kBitsOfNeed);
  const std::vector<Substitution> samples = sample_values(symbols_of(condition), kSamplesOfCase, scope);
  // A polynomial may vanish at a sample by chance, and any other function on a whole region.
  const auto fails = [&condition](const Substitution& s) { return holds(condition, to_point(s)) == Truth::no; };
  return is_rational_in_symbols(condition[0] - condition[1]) ? std::ranges::any_of(samples, fails)
                                                             : !samples.empty() && std::ranges::all_of(samples, fails);
}

bool has_count(const Expr& e) {
  return any_part(e, [](const Expr& part) { return part.is(Kind::symbol) && part.name().starts_with("~n"); });
}

}  // namespace reckon
