// Ops that give another form of the same value.
#include "base/scoped.h"
#include "base/text.h"
#include "math/areas/algebra/ops.h"
#include "math/areas/integers/factors.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/inequality.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/conditions.h"
#include "math/methods/simplify.h"
#include "math/term/layout.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/nmod_poly.h>

namespace reckon {
namespace {

Method each_scalar(Expr (*change)(const Expr&)) {
  return [change](const Args& a) { return map_scalars(a[0], change); };
}

// FLINT made the answer, so its word alone would not be a second route. Ball arithmetic is one.
Check check_equal_value(const Expr& before, const Expr& after, const std::string& what, const Scope& scope) {
  if (is_scalar(before) && is_scalar(after) && before != after && before.weight() + after.weight() < 400'000) {
    const auto samples = sample_values(symbols_of(list({before, after})), 2, scope);
    const auto differs = [&](const Substitution& sample) {
      const Precision working(256);
      const Ball gap = enclose(before, to_point(sample)) - enclose(after, to_point(sample));
      return gap.finite() && !gap.may_be_zero();
    };
    if (std::ranges::any_of(samples, differs)) return refuted();
  }
  return check_same(before, after, what, scope);
}

Check check_form(const Args& a, const Expr& answer) {
  return check_equal_value(a[0], canonical(answer), "it equals the input", a.scope);
}

// Cancelling a factor widens the domain.
Answer with_lost_poles(const Args& a, const Expr& value) {
  Answer answer(value);
  const auto factors_below = [](const Exprs& denominators) {
    std::set<Expr> factors;
    for (const Expr& below : denominators) {
      for (const auto& [base, exponent] :
           below.weight() < 200 ? factorization(below).factors : Factorization().factors) {
        if (exponent > 0 && is_rational_in_symbols(base) && !base.known(kNonzero)) factors.insert(base);
      }
    }
    return factors;
  };
  if (a.denominators.empty() || a.denominators.size() > 50) return answer;
  const Exprs powers =
      parts_where(canonical(value), [](const Expr& e) { return e.is(Kind::pow) && e[1].known(kNegative); });
  const std::set<Expr> kept = factors_below(mapped(powers, [](const Expr& power) { return power[0]; }));
  for (const Expr& factor : factors_below(a.denominators)) {
    if (!kept.contains(factor)) answer.conditions.push_back(relation("!=", factor, 0));
  }
  return answer;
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

struct NmodPoly : Owned<nmod_poly_struct, nmod_poly_clear> {
  NmodPoly(const Expr& polynomial, const Expr& x, ulong prime) : Owned(nmod_poly_init, prime) {
    const auto c = coefficients(polynomial, x);
    if (!c || !std::ranges::all_of(*c, &Expr::is_integer))
      fail(Fault::bad_input, "With a modulus, give a polynomial in one variable with whole coefficients.");
    for (size_t k = 0; k < c->size(); ++k)
      nmod_poly_set_coeff_ui(*this, static_cast<slong>(k), mpz_fdiv_ui((*c)[k].integer().get_mpz_t(), prime));
  }
};

Expr only_variable(const Expr& e) { return e.has_symbols() ? symbols_of(e)[0] : Expr::symbol("x"); }

Expr factor_modulo(const Expr& polynomial, const Integer& prime) {
  if (!prime.fits_ulong_p() || test_prime(prime).refuted())
    fail(Fault::bad_input, "The modulus must be a prime below 2^64.");
  const Expr x = only_variable(polynomial);
  const NmodPoly reduced(polynomial, x, prime.get_ui());
  if (nmod_poly_degree(reduced) < 1) return Integer(nmod_poly_get_coeff_ui(reduced, 0));
  Owned<nmod_poly_factor_struct, nmod_poly_factor_clear> found(nmod_poly_factor_init);
  const Integer unit = nmod_poly_factor(found, reduced);
  std::map<std::pair<size_t, Exprs>, Expr> sorted;
  for (slong i = 0; i < found->num; ++i) {
    Exprs c;
    for (slong k = 0; k < found->p[i].length; ++k) c.emplace_back(Integer(found->p[i].coeffs[k]));
    sorted[{c.size(), Exprs(c.rbegin(), c.rend())}] = pow(from_coefficients(c, x), found->exp[i]);
  }
  Exprs factors = unit == 1 ? Exprs() : Exprs{unit};
  for (const auto& entry : sorted) factors.push_back(entry.second);
  return factors.size() == 1 ? factors[0] : Expr::raw(Kind::mul, factors);
}

Answer factor(const Args& a) {
  if (a.has(1)) return factor_modulo(a[0], a.integer(1));
  const auto one = [](const Expr& e) { return e.is_number() ? factor_number(e.value()) : shown_factored(e); };
  if (is_scalar(a[0])) return with_lost_poles(a, one(a[0]));
  return Expr::raw(Kind::call,
                   mapped(a[0].args(), [&](const Expr& e) { return is_scalar(e) ? one(e) : map_scalars(e, factored); }),
                   a[0].name());
}

Check check_factor(const Args& a, const Expr& answer) {
  if (!a.has(1) && a[0].is_number()) return check_factored_number(a[0].value(), answer);
  if (!a.has(1)) return check_equal_value(a[0], canonical(answer), "the factors multiply back", a.scope);
  const Expr x = only_variable(a[0]);
  const ulong prime = a.integer(1).get_ui();
  if (any_part(answer, [](const Expr& e) { return e.is_number() && !e.is_integer(); })) return refuted();
  const bool irreducible = std::ranges::all_of(factors_of(answer), [&](const Expr& f) {
    return nmod_poly_is_irreducible(NmodPoly(base_and_exponent(f).first, x, prime)) != 0;
  });
  return exactly_if(irreducible && nmod_poly_is_zero(NmodPoly(canonical(answer) - a[0], x, prime)) != 0,
                    "the factors multiply back, and each is irreducible");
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

Answer apart(const Args& a) {
  if (!is_rational_function(a[0], a[1]))
    fail(Fault::bad_input, "apart takes a ratio of polynomials in {}.", quote(a[1]));
  auto [whole, fractions] = partial_fractions(a[0], a[1]);
  Exprs terms = whole.is(Kind::add) ? terms_in_reading_order(whole) : whole == 0 ? Exprs() : Exprs{whole};
  std::ranges::stable_sort(fractions, {},
                           [](const PartialFraction& f) { return std::tuple(f.base.weight(), f.base, f.power); });
  for (const PartialFraction& part : fractions)
    terms.push_back(Expr::raw(Kind::mul, {shown_factored(part.above), pow(part.base, -part.power)}));
  return terms.empty() ? Expr(0) : terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms);
}

Answer collect(const Args& a) {
  const Expr& x = a[1];
  std::multimap<Rational, Expr, std::greater<>> by_degree;
  for (const auto& [part, coefficient] : collect_terms(expand(a[0]), {x})) {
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

Substitution replacements(const Args& a) {
  Substitution values;
  const Exprs names = a[1].is_list() ? a[1].args() : Exprs{a[1]};
  const Exprs given = !a.has(2) ? names : a[1].is_list() && a[2].is_list() ? a[2].args() : Exprs{a[2]};
  if (names.size() != given.size()) fail(Fault::bad_input, "Give one value for each variable.");
  for (size_t i = 0; i < names.size(); ++i) {
    const bool paired = !a.has(2) && (names[i].is_call("=") || (names[i].is_list() && names[i].size() == 2));
    if (!a.has(2) && !paired) fail(Fault::bad_input, "Write subs(expr, x, value), or subs(expr, [x = 1, y = 2]).");
    values[paired ? names[i][0] : names[i]] = paired ? names[i][1] : given[i];
  }
  return values;
}

// The values go into the conditions of the formula, and not into those that they came with themselves.
void move_conditions(const Args& a, const Substitution& values) {
  Findings& findings = a.evaluator.findings;
  if (findings.conditions.empty() && findings.tacit_conditions.empty()) return;
  const auto findings_of = [&](const Expr& raw, const Exprs& inherited) {
    const Scoped fresh(findings, Findings{.conditions = inherited});
    a.evaluator.evaluate(raw);
    return Findings(findings);
  };
  const Findings of_values = findings_of(list(Exprs(a.written.begin() + 1, a.written.end())), {});
  if (!of_values.conditions.empty() || !of_values.tacit_conditions.empty()) {
    const Findings of_formula = findings_of(a.written[0], a.evaluator.given_conditions);
    findings.conditions = of_formula.conditions;
    findings.tacit_conditions = of_formula.tacit_conditions;
  }
  recheck_conditions(values, findings);
  std::ranges::copy(of_values.conditions, std::back_inserter(findings.conditions));
  std::ranges::copy(of_values.tacit_conditions, std::back_inserter(findings.tacit_conditions));
}

Answer subs(const Args& a) {
  const Substitution values = replacements(a);
  for (const auto& [name, value] : values) {
    if (name.is(Kind::symbol) && !value.has_symbols() && name.known(kReal) &&
        has_call(a.written[0], "sqrt abs re im conj arg") && contains(value, imaginary_unit())) {
      fail(Fault::bad_input, "{0} was taken to be real. Add \"{0} complex\" to 'assume'.", name.name());
    }
  }
  // Matrices do not commute, so they go in before anything is simplified.
  if (std::ranges::any_of(values, [](const auto& v) { return v.first.is(Kind::symbol) && v.second.is_list(); }))
    return a.evaluator.evaluate_with(a.written[0], values);
  for (const Expr& below : a.denominators) {
    if (substitute(below, values) == 0)
      fail(Fault::undefined, "Division by zero. For the behaviour nearby, try limit(...).");
  }
  move_conditions(a, values);
  const Expr value = a.evaluator.resolve(substitute(a[0], values));
  Answer answer(value.has_symbols() ? value : tidy(value));
  answer.exact = true;
  return answer;
}

Check check_subs(const Args& a, const Expr& answer) {
  const Substitution values = replacements(a);
  if (!is_scalar(answer) ||
      !std::ranges::all_of(values, [](const auto& v) { return v.first.is(Kind::symbol) && is_scalar(v.second); })) {
    return unchecked("only the replacement of symbols in a formula is checked");
  }
  Exprs all = {a[0], answer};
  for (const auto& entry : values) all.push_back(entry.second);
  return for_samples(answer.has_symbols() ? symbols_of(list(all)) : Exprs(), 3, a.scope,
                     [&](const Substitution& sample) {
                       const Truth same = agree([&] {
                         const Point point = to_point(sample);
                         Point moved = point;
                         for (const auto& [name, value] : values) moved.emplace_back(name, enclose(value, point));
                         return std::pair(enclose(a[0], moved), enclose(answer, point));
                       });
                       return same == Truth::yes  ? tested("ball arithmetic on the input gives the same 30 digits")
                              : same == Truth::no ? refuted()
                                                  : unchecked("it has no numerical value");
                     });
}

}  // namespace

std::vector<Op> algebra_ops() {
  return from_legacy({
      {"simplify",
       "expr:any",
       "The shortest equal form that is found. Uses 'assume'.",
       {{"simplify(sin(x)^2 + cos(x)^2)", "1"},
        {"simplify((x^2 - 1)/(x - 1))", "x + 1"},
        {"simplify(sqrt(3 + 2*sqrt(2)))", "1 + sqrt(2)"}},
       {[](const Args& a) {
         return with_lost_poles(a, map_scalars(a[0], [&a](const Expr& e) { return simplest(e, a.scope); }));
       }},
       check_form,
       "reduce trigonometric identity denest rationalize"},
      {"expand",
       "expr:any",
       "Multiplies out products and powers.",
       {{"expand((x + 1)^3)", "x^3 + 3*x^2 + 3*x + 1"}},
       {each_scalar([](const Expr& e) { return expand(expand_logarithms(expand_deep(e))); })},
       check_form,
       "distribute brackets"},
      {"expand_trig",
       "expr:any",
       "Opens sums and multiples of angles.",
       {{"expand_trig(sin(2*x))", "2*cos(x)*sin(x)"}},
       {each_scalar([](const Expr& e) { return expand(expand_angles(e)); })},
       check_form,
       "double angle addition formula"},
      {"factor",
       "expr:any, modulus:integer?",
       "Prime factors of a number, or irreducible factors of a polynomial over the rationals, or modulo a prime.",
       {{"factor(360)", "2^3*3^2*5"},
        {"factor(x^3 - x)", "x*(x - 1)*(x + 1)"},
        {"factor(x^2 + 1, modulus=2)", "(x + 1)^2"}},
       {factor},
       check_factor,
       "factorize prime factorization finite field"},
      {"together",
       "expr:any",
       "One fraction, in lowest terms.",
       {{"together(1/x + 1/y)", "(x + y)/(x*y)"}},
       {[](const Args& a) { return with_lost_poles(a, is_scalar(a[0]) ? together(a[0]) : map_scalars(a[0], cancel)); }},
       check_form,
       "common denominator combine cancel"},
      {"apart",
       "expr, var:variable",
       "Partial fractions over the rationals.",
       {{"apart(1/(x^2 - 1), x)", "1/(2*(x - 1)) - 1/(2*(x + 1))"}},
       {apart},
       check_form,
       "partial fraction decomposition"},
      {"collect",
       "expr, var:variable",
       "Groups the terms by powers of the variable.",
       {{"collect(a*x + b*x + c, x)", "(a + b)*x + c"}},
       {collect},
       check_form},
      {"subs",
       "expr:any, var:any, value:any?",
       "Puts a value in place of a variable. Several go in at once as [x = 1, y = 2].",
       {{"subs(x^2 + y, x, 3)", "y + 9"}, {"subs(x*y, [x = 2, y = 5])", "10"}},
       {subs},
       check_subs,
       "substitute replace plug evaluate point"},
  });
}

}  // namespace reckon
