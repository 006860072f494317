#include "math/areas/algebra/form_checks.h"

#include <algorithm>
#include "math/areas/algebra/certificates.h"
#include "math/areas/integers/factors.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/stand_ins.h"
#include "math/evidence/zero.h"
#include "math/kernel/fold_forms.h"
#include "math/kernel/identity.h"
#include "math/kernel/polynomials.h"
#include "math/methods/simplify.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

Exprs scalars_of(const Expr& e) {
  if (is_scalar(e)) return {e};
  Exprs all;
  for (const Expr& item : e.args()) std::ranges::copy(scalars_of(item), std::back_inserter(all));
  return all;
}

template <typename Q>
Statement same_value_and(const Q& q, const Candidate& answer, Exprs further, std::string in_words) {
  further.push_back(in_free_terms(equation(q.expr, canonical(answer.value)), premises_of(q)));
  return {call("and", further), std::move(in_words)};
}

bool states(const Candidate& answer, const Exprs& conditions) {
  return std::ranges::all_of(conditions,
                             [&answer](const Expr& c) { return std::ranges::count(answer.conditions, c) > 0; });
}

bool states_lost_poles(const Question& q, const Candidate& answer) {
  return states(answer, lost_poles(q, answer.value));
}

bool states_changed_poles(const Question& q, const Expr& before, const Candidate& answer) {
  return states_lost_poles(q, answer) && states(answer, poles_from_exponents(before, answer.value, q.scope));
}

// x^2 - 2*sqrt(2)*x + 2 is irreducible only so.
std::string with_its_sense(std::string in_words, const Expr& e) {
  if (std::ranges::all_of(scalars_of(e), is_rational_in_symbols)) return in_words;
  return in_words + ", if roots, constants and functions are taken as symbols";
}

// Functions, roots and constants become symbols: the factors of sin(x)^2 - 1 are those of s^2 - 1.
Exprs over_symbols(const Exprs& polynomials) {
  if (std::ranges::all_of(polynomials, is_rational_in_symbols)) return polynomials;
  const Ring ring(polynomials);
  const Exprs symbols = mapped(ring.generators(), [](const Expr&) { return fresh_symbol(); });
  return mapped(polynomials, [&](const Expr& e) {
    Exprs terms;
    ring.ratio(e).above.for_each_term([&](const Rational& coefficient, const std::vector<ulong>& exponents) {
      Exprs factors = {coefficient};
      for (size_t i = 0; i < symbols.size(); ++i) factors.push_back(pow(symbols[i], Integer(exponents[i])));
      terms.push_back(mul(factors));
    });
    return add(terms);
  });
}

// The sums of which a product is made, with their whole exponents.
std::vector<std::pair<Expr, Integer>> sums_in(const Expr& product) {
  std::vector<std::pair<Expr, Integer>> sums;
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (base.is(Kind::add) && exponent.is_integer()) sums.emplace_back(canonical(base), exponent.integer());
    if (factor.is(Kind::mul)) std::ranges::copy(sums_in(factor), std::back_inserter(sums));
  }
  return sums;
}

Expr in_lowest_terms(const Expr& fraction) {
  Exprs above;
  Exprs below;
  for (const Expr& factor : factors_of(fraction)) {
    const auto [base, exponent] = base_and_exponent(canonical(factor));
    if (exponent.known(kNegative)) below.push_back(pow(base, -exponent));
    if (!exponent.known(kNegative)) above.push_back(canonical(factor));
  }
  return below.empty() ? boolean(true) : share_no_factor(over_symbols({mul(above), mul(below)}));
}

bool divides_by_a_symbol(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].is_integer() && (e[1].value() < 0 ? e[0].has_symbols() : divides_by_a_symbol(e[0]));
  return (e.is(Kind::add) || e.is(Kind::mul)) && std::ranges::any_of(e.args(), divides_by_a_symbol);
}

std::optional<Statement> is_factorization_modulo(const Expr& polynomial, const Integer& prime, const Expr& product) {
  Exprs parts = {vanishes_modulo(canonical(product) - polynomial, prime)};
  for (const Expr& factor : factors_of(product)) {
    if (factor.has_symbols()) parts.push_back(is_irreducible_modulo(base_and_exponent(factor).first, prime));
  }
  return Statement{call("and", parts), "the factors multiply back, and each is irreducible"};
}

}  // namespace

std::optional<Statement> is_simplified(const Form& q, const Candidate& answer) {
  if (!states_lost_poles(q, answer) || adds_poles_of_gamma(q.expr, answer.value)) return std::nullopt;
  const Expr no_new_pole = divides_safely(canonical(answer.value), list({q.expr, in_sines_and_cosines(q.expr)}), {});
  return same_value_and(q, answer, {no_new_pole}, "it equals the input exactly");
}

std::optional<Statement> is_multiplied_out(const Form& q, const Candidate& answer) {
  for (const Expr& scalar : scalars_of(answer.value)) {
    for (const Expr& term : terms_of(scalar)) {
      if (std::ranges::any_of(sums_in(term), [](const auto& sum) { return sum.second > 0; })) return std::nullopt;
    }
  }
  return same_value_and(q, answer, {}, "it equals the input exactly");
}

std::optional<Statement> is_one_fraction(const Form& q, const Candidate& answer) {
  if (!states_changed_poles(q, q.expr, answer)) return std::nullopt;
  Exprs parts;
  for (const Expr& scalar : scalars_of(answer.value)) {
    // A number times a sum is multiplied out, so a member of a list may be x/2 + 1/2.
    if (scalar.is(Kind::add) && divides_by_a_symbol(scalar)) return std::nullopt;
    parts.push_back(in_lowest_terms(scalar));
  }
  return same_value_and(q, answer, parts,
                        with_its_sense("it equals the input exactly, and is in lowest terms", q.expr));
}

std::optional<Statement> is_factorization(const Factoring& q, const Candidate& answer) {
  if (q.modulus) return is_factorization_modulo(q.expr, *q.modulus, answer.value);
  if (q.expr.is_number()) return is_prime_factorization(q.expr.value(), answer.value);
  if (!states_changed_poles(q, q.expr, answer) || (!is_scalar(q.expr) && answer.value.size() != q.expr.size()))
    return std::nullopt;
  Exprs parts;
  for (size_t i = 0; !is_scalar(q.expr) && i < q.expr.size(); ++i) {
    if (!q.expr[i].is_number()) continue;
    const std::optional<Statement> own = is_prime_factorization(q.expr[i].value(), answer.value[i]);
    if (!own) return std::nullopt;
    parts.push_back(own->proposition);
  }
  for (const Expr& scalar : scalars_of(answer.value)) {
    for (const auto& sum : sums_in(scalar)) parts.push_back(is_irreducible(over_symbols({sum.first})[0]));
  }
  return same_value_and(q, answer, parts,
                        with_its_sense("the factors multiply back exactly, and each is irreducible", q.expr));
}

std::optional<Statement> is_in_partial_fractions(const FormInVariable& q, const Candidate& answer) {
  if (!states_lost_poles(q, answer)) return std::nullopt;
  Exprs parts = {divides_safely(canonical(answer.value), q.expr, {q.var})};
  for (const Expr& divisor : divisors_free_of(canonical(answer.value), q.var)) {
    if (!divisor.has_symbols()) parts.push_back(relation("!=", divisor, 0));
  }
  std::set<Expr> denominators;
  for (const Expr& written : terms_of(answer.value)) {
    const Expr term = canonical(written);
    if (is_polynomial(term, q.var)) continue;
    Exprs above;
    Exprs below;
    for (const Expr& factor : factors_of(term)) (is_polynomial(factor, q.var) ? above : below).push_back(factor);
    const Expr base = base_and_exponent(below[0]).first;
    const auto top = coefficients(mul(above), q.var);
    const auto bottom = coefficients(base, q.var);
    if (below.size() > 1 || !top || !bottom || top->size() >= bottom->size() || !denominators.insert(below[0]).second)
      return std::nullopt;
    parts.push_back(is_irreducible(over_symbols({base})[0]));
  }
  return same_value_and(q, answer, parts,
                        with_its_sense("it equals the input exactly, and each denominator is irreducible", q.expr));
}

std::optional<Statement> is_grouped(const FormInVariable& q, const Candidate& answer) {
  std::set<Expr> powers;
  for (const Expr& term : terms_of(answer.value)) {
    const Expr power = split_free_factor(term, q.var).second;
    const bool holds_a_sum = std::ranges::any_of(sums_in(power), [](const auto& sum) { return sum.second > 0; });
    if (power != 1 && (holds_a_sum || !powers.insert(power).second)) return std::nullopt;
  }
  return same_value_and(q, answer, {}, "it equals the input exactly");
}

Check test_same_value(const Expr& before, const Candidate& answer, const Scope& scope) {
  constexpr size_t kHeaviestSampled = 400'000;  // Past it, each point takes seconds.
  constexpr size_t kPointsForARatio = 2;        // Two ratios of polynomials that differ do so almost everywhere.
  const Expr after = canonical(answer.value);
  if (before == after) return tested("it is the input");
  if (before.weight() + after.weight() > kHeaviestSampled) return unchecked("it is too long to evaluate");
  if (has_opaque_part(list({before, after}))) return test_on_stand_ins(before, after, scope);
  if (!is_scalar(before) || !is_scalar(after)) return check_same(before, after, "it equals the input", scope);
  if (!is_rational_in_symbols(before) || !is_rational_in_symbols(after)) {
    const Check check = test_equal(before, after, scope);
    return check.passed() ? tested("it and the input " + check.method) : check;
  }
  return for_samples(symbols_of(list({before, after})), kPointsForARatio, scope, [&](const Substitution& sample) {
    const Truth same =
        agree([&] { return std::pair(enclose(before, to_point(sample)), enclose(after, to_point(sample))); });
    return same == Truth::unknown ? unchecked("it has no numerical value")
                                  : tested_if(same == Truth::yes, "it has the input's value");
  });
}

Check test_form(const std::optional<Statement>& statement, const Expr& before, const Candidate& answer,
                const Scope& scope) {
  if (!statement || !answer.has_value()) return refuted();
  for (const Expr& part : conjuncts_of(statement->proposition)) {
    const bool is_about_factors = is_predicate(part) && !part.is_named("?divides safely");
    if (is_about_factors && !prove(part, {}, proof_about_polynomials(part))) return refuted();
  }
  return test_same_value(before, answer, scope);
}

Check test_factorization(const Factoring& q, const Candidate& answer) {
  if (q.modulus) return refuted();
  if (q.expr.is_number()) return check_factored_number(q.expr.value(), answer.value);
  return test_form(is_factorization(q, answer), q.expr, answer, q.scope);
}

}  // namespace reckon
