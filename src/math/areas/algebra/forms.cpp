#include "math/areas/algebra/forms.h"

#include "base/failure.h"
#include "math/areas/integers/factors.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/modular_polynomial.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/kernel/fold_forms.h"
#include "math/kernel/normal_form.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/algebra.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestPole = 200;  // A longer denominator, or more of them, could take seconds to factor.
constexpr size_t kMostPoles = 50;

std::set<Expr> factors_that_may_vanish(const Exprs& denominators) {
  std::set<Expr> factors;
  for (const Expr& below : denominators) {
    if (below.weight() >= kHeaviestPole) continue;
    for (const auto& [base, exponent] : factorization(below).factors) {
      if (exponent > 0 && is_rational_in_symbols(base) && !base.known(kNonzero)) factors.insert(base);
    }
  }
  return factors;
}

Candidate with_conditions(const Question& q, const Expr& value, const Exprs& further) {
  Candidate answer(value);
  answer.conditions = lost_poles(q, value);
  std::ranges::copy(further, std::back_inserter(answer.conditions));
  return answer;
}

// The reciprocals of the bases of the wanted powers.
Expr over_bases(const Expr& e, const Predicate& wanted) {
  const Exprs powers = parts_where(e, [&wanted](const Expr& p) { return p.is(Kind::pow) && p[0] != 0 && wanted(p); });
  return list(mapped(powers, [](const Expr& power) { return 1 / canonical(power[0]); }));
}

// binomial(n, k) is a ratio of factorials but for whole n below 0, where binomial(-1, -1) is 0.
Exprs ranges_of_lost_binomials(const Expr& before, const Expr& after, const Scope& scope) {
  Exprs conditions;
  for (const Expr& part : parts_where(before, [](const Expr& e) { return e.is_call("binomial"); })) {
    if (part[0].has_symbols() && part[1].has_symbols() && !contains(after, part) &&
        (proved_facts(part[0], scope) & kNonnegative) != kNonnegative)
      conditions.push_back(relation(">=", part[0], 0));
  }
  return conditions;
}

// Drops each abs, min and max that does not change form in the range that is assumed of its one symbol.
Expr within_assumed_ranges(const Expr& e, const Scope& scope) {
  if (scope.assumptions.empty()) return e;
  return rewrite_up(e, [&scope](const Expr& part) {
    const Exprs symbols = part.is_among("abs min max") ? symbols_of(part) : Exprs();
    if (symbols.size() != 1 || !symbols[0].known(kReal) || has_call(part, kSteps)) return part;
    const Expr& x = symbols[0];
    return attempt(kBrief,
                   [&]() -> std::optional<Expr> {
                     const auto [low, high] = stated_bounds(scope.assumptions, x);
                     const Solutions breaks = break_points(part, x, low, high, scope);
                     if (!breaks.complete || !breaks.values.empty()) return std::nullopt;
                     return smooth_around(part, x, {{x, point_between(low, high)}});
                   })
        .value_or(part);
  });
}

Expr simplest(const Expr& e, const Scope& scope) {
  const Expr form = simplified(e, scope);
  const Expr smooth = within_assumed_ranges(canonical(form), scope);
  return smooth == canonical(form) ? form : simplified(smooth, scope);
}

// The shortest with its sums as they are, and with them in their normal form.
Expr simplest_of_unknowns(const Expr& e, const Form& q) {
  const Expr inner = rewrite_up(e, [&q](const Expr& part) {
    const auto simpler = [&q](const Expr& arg) { return is_scalar(arg) ? canonical(simplest(arg, q.scope)) : arg; };
    return is_unknown(part) ? map_args(part, simpler) : part;
  });
  const auto outer = [&q](const Expr& form) {
    Placeholders hidden;
    const Expr free = hidden.hide(list({form, list(q.scope.assumptions)}));
    return hidden.restore(simplest(free[0], q.scope.with_assumptions(free[1].args())));
  };
  const Expr tidier = rewrite_within(inner, [&outer](const Expr& part) {
    if (!is_fold(part)) return part;
    const OpenFold fold = opened(part);
    return sealed(fold.of(canonical(outer(fold.term))));
  });
  const auto normal = within(kThorough, [&] { return std::optional(with_normal_folds(tidier, premises_of(q))); });
  if (!normal || *normal == tidier) return outer(tidier);
  return std::ranges::min({outer(tidier), outer(*normal)}, {}, &Expr::weight);
}

Expr together(const Expr& e) {
  const auto [above, below] = numerator_and_denominator(e);
  Integer scale = 1;
  for (const Expr& term : terms_of(above)) scale = lcm(scale, split_coefficient(term).first.get_den());
  const Expr bottom = shown_factored(below * scale);
  if (bottom == 1) return above;
  Exprs factors = {expand(above * scale)};
  for (const Expr& part : factors_of(bottom)) factors.push_back(pow(part, -1));
  return Expr::raw(Kind::mul, factors);
}

Expr factor_modulo(const Expr& polynomial, const Integer& prime) {
  if (!prime.fits_ulong_p() || !test_prime(prime).passed())
    fail(Fault::bad_input, "The modulus must be a prime below 2^64.");
  const std::optional<Exprs> whole = whole_coefficients(polynomial);
  if (!whole) fail(Fault::bad_input, "With a modulus, give a polynomial in one variable with whole coefficients.");
  const NmodPoly reduced(*whole, prime.get_ui());
  if (nmod_poly_degree(reduced) < 1) return Integer(nmod_poly_get_coeff_ui(reduced, 0));
  const NmodFactors found(reduced);
  std::map<std::pair<size_t, Exprs>, Expr> sorted;
  for (slong i = 0; i < found->num; ++i) {
    Exprs c;
    for (slong k = 0; k < found->p[i].length; ++k) c.emplace_back(Integer(found->p[i].coeffs[k]));
    sorted[{c.size(), Exprs(c.rbegin(), c.rend())}] =
        pow(from_coefficients(c, symbols_of(polynomial)[0]), found->exp[i]);
  }
  Exprs factors = found.unit == 1 ? Exprs() : Exprs{Integer(found.unit)};
  for (const auto& entry : sorted) factors.push_back(entry.second);
  return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
}

}  // namespace

Exprs lost_poles(const Question& q, const Expr& value) {
  const Exprs denominators = q.denominators();
  if (denominators.empty() || denominators.size() > kMostPoles) return {};
  const Exprs powers =
      parts_where(canonical(value), [](const Expr& e) { return e.is(Kind::pow) && e[1].known(kNegative); });
  const std::set<Expr> kept = factors_that_may_vanish(mapped(powers, [](const Expr& power) { return power[0]; }));
  Exprs conditions;
  for (const Expr& factor : factors_that_may_vanish(denominators)) {
    if (!kept.contains(factor)) conditions.push_back(relation("!=", factor, 0));
  }
  return conditions;
}

Exprs poles_from_exponents(const Expr& before, const Expr& value, const Scope& scope) {
  const std::set<Expr> bases =
      denominator_factors(over_bases(before, [](const Expr& p) { return p[1].has_symbols(); }));
  if (bases.empty()) return {};
  const auto may_be_new_pole = [&before](const Expr& p) {
    return !p[1].known(kNonnegative) && !contains(before, canonical(p));
  };
  Exprs reciprocals;
  for (const Expr& factor : denominator_factors(over_bases(value, may_be_new_pole))) {
    if (bases.contains(factor)) reciprocals.push_back(1 / factor);
  }
  const auto is_plain_pole = [](const Expr& p) { return p[1].known(kNegative); };
  return nonzero_conditions(list(reciprocals), over_bases(before, is_plain_pole), {}, scope);
}

Candidate by_simplifying(const Form& q) {
  Exprs conditions;
  const Expr value = map_scalars(q.expr, [&](const Expr& e) {
    if (has_opaque_part(e)) return simplest_of_unknowns(e, q);
    const Expr form = simplest(e, q.scope);
    const std::optional<Expr> plainer = with_fewer_special_functions(canonical(form), q.scope);
    if (!plainer) return form;
    std::ranges::copy(nonzero_conditions(in_sines_and_cosines(*plainer), in_sines_and_cosines(e), {}, q.scope),
                      std::back_inserter(conditions));
    return *plainer;
  });
  std::ranges::copy(ranges_of_lost_binomials(q.expr, canonical(value), q.scope), std::back_inserter(conditions));
  return with_conditions(q, value, conditions);
}

Candidate by_multiplying_out(const Form& q) {
  const Expr linear = has_opaque_part(q.expr) ? with_normal_folds(q.expr, premises_of(q)) : q.expr;
  return map_scalars(linear, [](const Expr& e) { return expand(expand_logarithms(expand_deep(e))); });
}

Candidate by_opening_angles(const Form& q) {
  return map_scalars(q.expr, [](const Expr& e) { return expand(expand_angles(e)); });
}

Candidate by_common_denominator(const Form& q) {
  const Expr value = is_scalar(q.expr) ? together(q.expr) : map_scalars(q.expr, cancel);
  return with_conditions(q, value, poles_from_exponents(q.expr, value, q.scope));
}

Candidate by_factoring(const Factoring& q) {
  if (q.modulus) return factor_modulo(q.expr, *q.modulus);
  const auto one = [](const Expr& e) {
    return e.is_number() ? factor_number(e.value()) : is_scalar(e) ? shown_factored(e) : map_scalars(e, factored);
  };
  const Expr value = is_scalar(q.expr) ? one(q.expr) : Expr::raw(Kind::call, mapped(q.expr.args(), one), q.expr.name());
  return with_conditions(q, value, q.expr.has_symbols() ? poles_from_exponents(q.expr, value, q.scope) : Exprs());
}

Exprs divisors_free_of(const Expr& e, const Expr& x) {
  const auto divides = [&x](const Expr& p) { return p.is(Kind::pow) && p[1].known(kNegative) && !contains(p, x); };
  return mapped(parts_where(e, divides), [](const Expr& power) { return power[0]; });
}

Candidate by_splitting_poles(const FormInVariable& q) {
  if (!is_rational_function(q.expr, q.var))
    fail(Fault::bad_input, "apart takes a ratio of polynomials in {}.", quote(q.var));
  auto [whole, fractions] = partial_fractions(q.expr, q.var);
  Exprs terms = whole.is(Kind::add) ? terms_in_reading_order(whole) : whole == 0 ? Exprs() : Exprs{whole};
  std::ranges::stable_sort(fractions, {},
                           [](const PartialFraction& f) { return std::tuple(f.base.weight(), f.base, f.power); });
  for (const PartialFraction& part : fractions)
    terms.push_back(Expr::raw(Kind::mul, {shown_factored(part.above), pow(part.base, -part.power)}));
  const Expr value = terms.empty() ? Expr(0) : terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms);
  for (const Expr& divisor : divisors_free_of(canonical(value), q.var)) {
    if (is_zero(divisor, q.scope) == Truth::yes)
      fail(Fault::unable, "{} is 0 in disguise. Simplify the input first.", quote(divisor));
  }
  return with_conditions(q, value, nonzero_conditions(canonical(value), q.expr, {q.var}, q.scope));
}

Candidate by_grouping_powers(const FormInVariable& q) {
  const Expr& x = q.var;
  std::multimap<Rational, Expr, std::greater<>> by_degree;
  for (const auto& [part, coefficient] : collect_terms(expand(q.expr), {x})) {
    const auto [base, exponent] = base_and_exponent(part);
    const Rational degree = base == x && exponent.is_number() ? exponent.value() : 0;
    if (part == 1 && coefficient.is(Kind::add)) {
      for (const Expr& term : terms_in_reading_order(coefficient)) by_degree.emplace(0, term);
    } else {
      by_degree.emplace(degree,
                        coefficient.is(Kind::add) ? Expr::raw(Kind::mul, {coefficient, part}) : coefficient * part);
    }
  }
  Exprs terms;
  for (const auto& entry : by_degree) terms.push_back(entry.second);
  return terms.size() < 2 ? add(mapped(terms, canonical)) : Expr::raw(Kind::add, terms);
}

}  // namespace reckon
