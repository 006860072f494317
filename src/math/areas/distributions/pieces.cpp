#include "math/areas/distributions/pieces.h"

#include "math/arith/polynomial.h"
#include "math/kernel/signs.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon::chance {
namespace {

constexpr long kLargestModulus = 12;  // Each class of remainders is a sum of as many waves.

bool is_square_root(const Expr& e) { return e.is(Kind::pow) && e.has_symbols() && e[1] == rational(1, 2); }

// Where a root is real, its side of a constant that is not negative is that of their squares.
std::optional<Expr> without_root(const Expr& gap) {
  Exprs terms = terms_of(gap);
  std::erase_if(terms, [](const Expr& term) { return !term.has_symbols(); });
  if (terms.size() != 1) return std::nullopt;
  const auto [scale, root] = split_coefficient(terms[0]);
  if (!is_square_root(root)) return std::nullopt;
  const Expr level = (terms[0] - gap) / Expr(scale);
  return level.known(kNonnegative) ? std::optional(sgn(scale) * (root[0] - level * level)) : std::nullopt;
}

// Where its roots are real.
Facts facts_where_real(const Expr& e) {
  return rewrite_down(e,
                      [](const Expr& part) {
                        return is_square_root(part) && !part.known(kReal) ? std::optional(fresh_symbol(kNonnegative))
                                                                          : std::nullopt;
                      })
      .facts();
}

// Multiples of one another get one form, up to their sign.
Expr primitive(const Expr& gap) {
  const Expr expanded = expand(gap);
  if (const std::optional<Expr> squared = without_root(expanded)) return primitive(*squared);
  std::optional<std::pair<Rational, Expr>> leading;
  for (const Expr& term : terms_of(expanded)) {
    auto own = split_coefficient(term);
    if (term.has_symbols() && (!leading || leading->second < own.second)) leading = std::move(own);
  }
  return leading ? expanded / Expr(Rational(::abs(leading->first))) : expanded;
}

bool implies(const Inequality& known, const Inequality& other) {
  const Expr spare = other.gap - known.gap;
  if (spare.has_symbols()) return false;
  return spare == 0 ? known.is_strict || !other.is_strict : spare.known(kPositive);
}

// max(a, b) > c is a > c or b > c, which needs no cases of a against b.
Expr without_outer_extremes(const Inequality& inequality) {
  for (const Expr& term : terms_of(inequality.gap)) {
    const auto [scale, extreme] = split_coefficient(term);
    const bool is_size = extreme.is_call("abs") && extreme[0].known(kReal);
    if (!is_size && !extreme.is_among("min max")) continue;
    Exprs parts;
    for (const Expr& each : is_size ? Exprs{extreme[0], -extreme[0]} : extreme.args())
      parts.push_back(without_outer_extremes({inequality.gap - term + Expr(scale) * each, inequality.is_strict}));
    return call(extreme.is_call("min") != (scale > 0) ? "or" : "and", parts);
  }
  return inequality.condition();
}

// What is left to cut at: piecewise on gap > 0 and gap >= 0, min, max and mod.
Expr in_plain_switches(const Expr& f, const Variables& variables) {
  return rewrite_up(f, [&variables](const Expr& e) {
    if (is_relation(e)) {
      if (const std::optional<bool> known = decide(e)) return boolean(*known);
      const auto exceeds = [&](size_t side, bool is_strict) {
        return without_outer_extremes({e[side] - e[1 - side], is_strict});
      };
      if (e.is_call("=")) return call("and", {exceeds(0, false), exceeds(1, false)});
      if (e.is_call("!=")) return call("or", {exceeds(0, true), exceeds(1, true)});
      return exceeds(e.is_among("> >=") ? 0 : 1, e.is_among("> <"));
    }
    if (!e.is_among("abs sign heaviside") || !e[0].known(kReal) || !depends_on(e, variables)) return e;
    if (e.is_call("abs")) return call("max", {e[0], -e[0]});
    const Expr sign = call("piecewise", {relation(">", e[0], 0), 1, relation(">", -e[0], 0), -1, 0});
    return e.is_call("sign") ? sign : (1 + sign) / 2;
  });
}

// Roots, divisions and logarithms, each of which has a real value only under a condition.
long count_of_partial_steps(const Expr& e) {
  if (!e.has_symbols()) return 0;
  long count = e.is_call("log") ? 1 : 0;
  if (e.is(Kind::pow) && e[0].has_symbols())
    count += (e[1].known(kInteger) ? 0 : 1) + (e[1].known(kNonnegative) ? 0 : 1);
  for (const Expr& part : e.args()) count += count_of_partial_steps(part);
  return count;
}

// A condition is settled before what it guards, since neither side of sqrt(a) > 1 holds for a negative a. So it goes in
// the order of evaluation. The parts of `and` and `or` have none, but a guard has fewer partial steps than its ward.
std::optional<Expr> first_switch(const Expr& e, const Variables& variables) {
  std::optional<Expr> first;
  for (const Expr& part : e.args()) {
    const std::optional<Expr> own = first_switch(part, variables);
    if (own && (!first || count_of_partial_steps(*own) < count_of_partial_steps(*first))) first = own;
    if (first && !e.is_among("and or")) break;
  }
  if (first) return first;
  const bool is_remainder =
      e.is_call("mod") && e[0].known(kInteger) && e[1].small_integer() >= 1 && e[1].small_integer() <= kLargestModulus;
  const bool is_switch = is_relation(e) || ((is_remainder || e.is_among("min max")) && depends_on(e, variables));
  return is_switch ? std::optional(e) : std::nullopt;
}

// The mean of the m-th roots of unity to the power n is 1 if m divides n, and else 0.
Expr divides(long m, const Expr& n) {
  if (m == 2) return (1 + pow(-1, n)) / 2;
  Exprs waves;
  for (long j = 0; j < m; ++j) waves.push_back(cos(2 * pi() * j * n / m));
  return add(waves) / m;
}

void cut(const Piece& whole, std::vector<Piece>& pieces) {
  const std::optional<Expr> found = first_switch(whole.value, whole.region.variables());
  if (!found) {
    if (has_call(whole.value, "piecewise")) fail(Fault::unable, "A condition is not made of comparisons.");
    return pieces.push_back(whole);
  }
  const Expr& e = *found;
  const size_t count = is_relation(e) ? 2 : e.is_call("mod") ? e[1].integer().get_ui() : e.size();
  for (size_t i = 0; i < count; ++i) {
    Piece part = whole;
    Expr value = static_cast<long>(i);
    if (is_relation(e)) {
      const Inequality inequality{e[0], e.is_call(">")};
      if (!part.region.add(i == 0 ? inequality : inequality.negated())) continue;
      value = boolean(i == 0);
    } else if (e.is_call("mod")) {
      part.filter = part.filter * divides(static_cast<long>(count), e[0] - value);
    } else {
      if (!part.region.add_greatest(e.is_call("max") ? e.args() : mapped(e.args(), std::negate<>()), i)) continue;
      value = e[i];
    }
    part.value = substitute(whole.value, e, value);
    cut(part, pieces);
  }
}

}  // namespace

bool is_true(const Expr& relation_of_constants, const Scope& scope) {
  if (const std::optional<bool> known = decide(relation_of_constants)) return *known;
  const Truth truth = holds_exactly(relation_of_constants, {}, scope);
  if (truth == Truth::unknown) fail(Fault::unable, "Cannot tell whether {}.", quote(relation_of_constants));
  return truth == Truth::yes;
}

std::optional<bool> Region::settles(const Inequality& inequality) const {
  if (!inequality.gap.has_symbols()) return is_true(inequality.condition(), *scope_);
  const Facts facts = facts_where_real(inequality.gap) |
                      (depends_on(inequality.gap, *variables_) ? 0 : proved_facts(inequality.gap, *scope_));
  const auto has = [facts](Facts wanted) { return (facts & wanted) == wanted; };
  if (has(inequality.is_strict ? kPositive : kNonnegative)) return true;
  if (has(inequality.is_strict ? kNonpositive : kNegative)) return false;
  std::vector<Inequality> known = inequalities_;
  for (const Expr& e : scope_->assumptions) {
    if (e.is_among("> >= < <=") && !e.has_infinity())
      known.push_back({primitive(e.is_among("> >=") ? e[0] - e[1] : e[1] - e[0]), e.is_among("> <")});
  }
  const Inequality opposite = inequality.negated();
  for (const Inequality& each : known) {
    if (implies(each, inequality)) return true;
    if (implies(each, opposite)) return false;
  }
  return std::nullopt;
}

bool Region::add(const Inequality& inequality) {
  const Inequality plain{primitive(inequality.gap), inequality.is_strict};
  if (const std::optional<bool> known = settles(plain)) return *known;
  std::erase_if(inequalities_, [&plain](const Inequality& other) { return implies(plain, other); });
  inequalities_.push_back(plain);
  return true;
}

bool Region::add_greatest(const Exprs& terms, size_t chosen) {
  for (size_t i = 0; i < terms.size(); ++i) {
    if (i != chosen && !add({terms[chosen] - terms[i], i < chosen})) return false;
  }
  return true;
}

std::vector<Inequality> Region::take_those_on(const Expr& x) {
  const auto is_on_x = [&x](const Inequality& each) { return contains(each.gap, x); };
  std::vector<Inequality> taken;
  std::ranges::copy_if(inequalities_, std::back_inserter(taken), is_on_x);
  std::erase_if(inequalities_, is_on_x);
  return taken;
}

std::optional<int> Region::sign_of(const Expr& e) const {
  for (const int sign : {1, -1}) {
    if (e.known(sign > 0 ? kPositive : kNegative) || settles({primitive(sign * e)}) == true) return sign;
  }
  return std::nullopt;
}

std::vector<Piece> pieces_of(const Expr& f, const Region& region) {
  std::vector<Piece> pieces;
  cut({in_plain_switches(f, region.variables()), region}, pieces);
  return pieces;
}

}  // namespace reckon::chance
