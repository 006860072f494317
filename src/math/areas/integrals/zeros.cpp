// A function with no zero has one sign, which any point shows. A line has a zero just if its signs at the ends differ,
// and a wave where its angle passes a multiple of pi. For the rest the equation is solved, and each root is placed.
#include "math/areas/integrals/zeros.h"

#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestMoved = 120;  // A longer term is slow to factor once its range has been moved.
constexpr long kMostZerosOfWave = 400;  // Each makes a piece, which takes some milliseconds.

constexpr long kMostZerosPassed = 9;  // By an end that moves. Each makes a case.

bool is_signed(Facts facts) { return (facts & kPositive) == kPositive || (facts & kNegative) == kNegative; }

// With the range moved to the positive values of t.
Expr on_half_line(const Expr& h, const OpenRange& range, const Expr& t) {
  const auto& [x, from, to] = range;
  if (is_infinite(from)) return is_infinite(to) ? h : on_half_line(h, {x, to, from}, t);
  return substitute(h, x, is_infinite(to) ? from + (to == infinity() ? t : -t) : (from + to * t) / (1 + t));
}

bool lies_inside(const Expr& place, const OpenRange& range, CasePremises& premises) {
  const auto side_of = [&](const Expr& end) { return premises.sign(is_infinite(end) ? -end : place - end); };
  const int first = side_of(range.from);
  return first != 0 && side_of(range.to) == -first;
}

Exprs zeros_of_line(const Expr& slope, const Expr& offset, const OpenRange& range, CasePremises& premises) {
  const auto sign_at = [&](const Expr& end) {
    return is_infinite(end) ? premises.sign(end) * premises.sign(slope) : premises.sign(slope * end + offset);
  };
  const int first = sign_at(range.from);
  const int last = sign_at(range.to);
  if (first == 0 && last == 0) decline_case();
  return first * last < 0 ? Exprs{factored(-offset / slope)} : Exprs();
}

// A term with parameters is kept between 0 and 1, unless the assumptions leave it only a few whole parts.
Expr whole_part(const Expr& u, CasePremises& premises) {
  if (!u.has_symbols()) {
    Expr whole = round_constants(call("floor", {u}));
    if (!whole.is_integer()) decline_case();
    return whole;
  }
  const bool is_bounded = is_implied(relation("<=", u, kMostZerosPassed), premises.scope()) &&
                          is_implied(relation(">=", u, -kMostZerosPassed), premises.scope());
  long whole = 0;
  while (is_bounded && premises.sign(u - whole - 1) >= 0) ++whole;
  while (is_bounded && premises.sign(u - whole) < 0) --whole;
  if (premises.sign(u - whole) < 0) decline_case();
  premises.need_positive(whole + 1 - u);
  return whole;
}

// Of sin(slope*x + offset). If an end moves with a parameter, and may go far, it is kept short of the first zero.
Exprs zeros_of_wave(const Expr& slope, const Expr& offset, const OpenRange& range, CasePremises& premises) {
  if (!range.is_finite()) decline_case();
  Exprs turns = mapped({range.from, range.to}, [&](const Expr& end) { return expand((slope * end + offset) / pi()); });
  if (turns[0].has_symbols()) std::swap(turns[0], turns[1]);

  const int direction = premises.sign(turns[1] - turns[0]);
  const Expr before = turns[0].has_symbols() ? whole_part(turns[0], premises) + (direction < 0 ? 1 : 0)
                                             : direction * whole_part(direction * turns[0], premises);

  const Expr reach = direction * (turns[1] - before);
  Expr count = 0;
  if (!reach.has_symbols()) {
    count = -whole_part(-reach, premises) - 1;
  } else if (is_plainly_implied(relation("<=", reach, kMostZerosPassed), premises.scope())) {
    while (premises.sign(reach - count - 1) > 0) count = count + 1;
  } else {
    premises.need_positive(1 - reach);
  }
  if (count.value() > kMostZerosOfWave) decline_case();
  Exprs zeros;
  for (long k = 1; k <= count.value(); ++k) zeros.push_back(expand((pi() * (before + direction * k) - offset) / slope));
  return zeros;
}

Exprs roots_of_quadratic(const Exprs& c, CasePremises& premises) {
  premises.need_nonzero(c[2]);
  const Expr discriminant = expand(c[1] * c[1] - 4 * c[0] * c[2]);
  if (premises.sign(discriminant) < 0) return {};
  const Expr root = square_root_up_to_sign(discriminant);
  return {expand((root - c[1]) / (2 * c[2])), expand((-root - c[1]) / (2 * c[2]))};
}

// A sum keeps from 0 if its terms have one sign, or if a wave or a cosh cannot reach the constant beside it.
bool keeps_from_zero_by_terms(const Expr& h, const OpenRange& range, CasePremises& premises) {
  const std::map<Expr, Expr> terms = collect_terms(expand(h), {range.x});
  const auto& [varying, size] = *terms.rbegin();
  const auto [base, power] = base_and_exponent(varying);
  if (terms.size() == 2 && terms.contains(1) && base.is_among("sin cos") && power.known(kInteger | kPositive)) {
    const Expr least = varying.known(kNonnegative) ? 0 : -1;
    return premises.sign(terms.at(1) + size) * premises.sign(terms.at(1) + least * size) > 0;
  }
  if (terms.size() == 2 && terms.contains(1) && base.is_call("cosh") && varying.known(kPositive) &&
      power.known(kPositive))
    return premises.sign(size) * premises.sign(terms.at(1) + size) > 0;
  std::vector<std::pair<Expr, int>> signed_terms;
  for (const auto& [part, coefficient] : terms) {
    const Facts facts = facts_inside(part, range, premises.scope());
    const bool is_above = (facts & kNonnegative) == kNonnegative;
    if (!is_signed(facts) && !(is_above && terms.contains(1))) return false;
    signed_terms.emplace_back(coefficient, is_above ? 1 : -1);
  }
  std::set<int> signs;
  for (const auto& [coefficient, sign] : signed_terms) signs.insert(sign * premises.sign(coefficient));
  return signs.size() == 1 && !signs.contains(0);
}

Exprs roots_of_constants(const Expr& h, const OpenRange& range, CasePremises& premises) {
  const auto& [x, from, to] = range;
  const bool moves = from.has_symbols() || to.has_symbols();
  const auto is_clear = [&](const Ball& place, bool, bool) { return !enclose(h, {{range.x, place}}).may_be_zero(); };
  if (!moves && range.is_finite() && passes_throughout(from, to, is_clear)) return {};
  const bool rises = moves || range.direction(premises) > 0;
  const Solutions found = moves ? real_zeros(h, x, -infinity(), infinity(), premises.scope())
                                : real_zeros(h, x, rises ? from : to, rises ? to : from, premises.scope());
  if (!found.complete) decline_case();
  return found.values;
}

Exprs roots_with_parameters(const Expr& h, const OpenRange& range, CasePremises& premises) {
  const std::optional<Exprs> c = coefficients(h, range.x);
  if ((!c || c->size() != 3 || (*c)[1] == 0) && keeps_from_zero_by_terms(h, range, premises)) return {};
  if (c && c->size() == 3) return roots_of_quadratic(*c, premises);
  const Solutions found = candidate_solutions(h, range.x, premises.scope());
  if (!found.complete) decline_case();
  for (const Expr& divisor : found.divisors) premises.need_nonzero(divisor);
  return found.values;
}

Exprs zeros_of_factor(const Expr& h, const OpenRange& range, CasePremises& premises) {
  const Expr& x = range.x;
  if (h.is(Kind::pow) && !h[1].is_integer()) return contains(h[0], x) ? zeros_inside(h[0], range, premises) : Exprs();
  if (h.is_among("sinh tanh atan asinh erf")) return zeros_inside(h[0], range, premises);
  if (h.is_call("log")) return zeros_inside(h[0] - 1, range, premises);
  if (const auto line = slope_and_offset(h, x)) return zeros_of_line(line->first, line->second, range, premises);
  if (const auto line = h.is_among("sin cos") ? slope_and_offset(h[0], x) : std::nullopt)
    return zeros_of_wave(line->first, line->second + (h.is_call("cos") ? pi() / 2 : 0), range, premises);
  if (is_signed(facts_inside(h, range, premises.scope()))) return {};
  Exprs roots =
      symbols_except(h, x).empty() ? roots_of_constants(h, range, premises) : roots_with_parameters(h, range, premises);
  if (contains(list(roots), period_count())) decline_case();
  std::erase_if(roots, [&](const Expr& root) { return !lies_inside(root, range, premises); });
  return roots;
}

}  // namespace

int OpenRange::direction(CasePremises& premises) const {
  return premises.sign(is_infinite(to) ? to : is_infinite(from) ? -from : to - from);
}

Expr OpenRange::signed_variable() const {
  const Facts shared = from.facts() & to.facts();
  return Expr::symbol(x.name(), (shared & kNonnegative) == kNonnegative   ? kPositive
                                : (shared & kNonpositive) == kNonpositive ? kNegative
                                                                          : kReal);
}

Expr OpenRange::inner_point() const {
  if (is_infinite(from) && is_infinite(to)) return 0;
  return expand(on_half_line(x, *this, 1));
}

Facts facts_inside(const Expr& h, const OpenRange& range, const Scope& scope) {
  const Facts plain = proved_facts(substitute(h, range.x, range.signed_variable()), scope);
  if (is_signed(plain) || h.weight() > kHeaviestMoved || list({range.from, range.to}).has_decimals()) return plain;
  return plain | within(kGlance, [&] {
           const Expr t = fresh_symbol(kPositive);
           const auto with_plain_sign = [&](const Expr& e) {
             return e.is(Kind::add) && contains(e, t) && !is_signed(e.facts()) ? factored(e) : e;
           };
           return proved_facts(rewrite_up(on_half_line(h, range, t), with_plain_sign), scope);
         });
}

Exprs zeros_inside(const Expr& h, const OpenRange& range, CasePremises& premises) {
  if (is_signed(proved_facts(substitute(h, range.x, range.signed_variable()), premises.scope()))) return {};
  const Factorization parts = factorization(h);
  if (parts.unit == 0) decline_case();
  Exprs zeros;
  for (const auto& [factor, exponent] : parts.factors) {
    if (exponent < 0) continue;
    if (contains(factor, range.x)) {
      std::ranges::copy(zeros_of_factor(factor, range, premises), std::back_inserter(zeros));
    } else {
      premises.need_nonzero(factor);
    }
  }
  if (zeros.size() < 2) return zeros;
  const int direction = range.direction(premises);
  const auto order = [&](const Expr& a, const Expr& b) { return a == b ? 0 : direction * premises.sign(b - a); };
  std::ranges::stable_sort(zeros, [&](const Expr& a, const Expr& b) { return order(a, b) > 0; });
  zeros.erase(std::unique(zeros.begin(), zeros.end(), [&](const Expr& a, const Expr& b) { return order(a, b) == 0; }),
              zeros.end());
  return zeros;
}

int sign_inside(const Expr& h, const OpenRange& range, CasePremises& premises) {
  if (!contains(h, range.x)) return premises.sign(h);
  if (symbols_except(list({h, range.from, range.to}), range.x).empty())
    return premises.sign(substitute(h, range.x, range.inner_point()));
  if (const Facts facts = facts_inside(h, range, premises.scope()); is_signed(facts))
    return (facts & kPositive) == kPositive ? 1 : -1;
  // Next to an end that does not move, the first derivative that is not 0 there shows it.
  const bool is_smooth = is_polynomial(h, range.x) || (h.is_among("sin cos") && is_polynomial(h[0], range.x));
  for (const Expr& end : is_smooth&& range.is_finite() ? Exprs{range.from, range.to} : Exprs()) {
    const Expr value = substitute(h, range.x, end);
    const Expr first = value == 0 ? substitute(derivative(h, range.x), range.x, end) : value;
    if (first.has_symbols() || !first.known(kNonzero)) continue;
    return premises.sign(first) * (value != 0 ? 1 : (end == range.from ? 1 : -1) * range.direction(premises));
  }
  if (h.is_among("sin cos") && slope_and_offset(h[0], range.x) && range.is_finite()) {
    const Expr turn = substitute(h[0], range.x, range.inner_point()) / pi() + (h.is_call("cos") ? rational(1, 2) : 0);
    return pow(-1, whole_part(expand(turn), premises)) == 1 ? 1 : -1;
  }
  // The signs of a line at the ends have been asked for already, so they add no condition.
  for (const Expr& end : slope_and_offset(h, range.x) ? Exprs{range.from, range.to} : Exprs()) {
    if (const int sign = is_infinite(end) ? 0 : premises.sign(substitute(h, range.x, end)); sign != 0) return sign;
  }
  return premises.sign(substitute(h, range.x, range.inner_point()));
}

}  // namespace reckon
