// A series is the expansion in the distance from the point, from above unless that is assumed away. It holds from the
// other side too if the function is meromorphic there, or if the expansion from there has the same terms.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/truncated_series.h"
#include "math/asymptotics/formal_series.h"
#include "math/asymptotics/translator.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

using PowerTerms = std::vector<PowerTerm>;  // Their coefficients are in the variable.

PowerTerms shown_terms(Germs& germs, const Expr& form, long order) {
  Forms& forms = germs.forms();
  PowerTerms terms;
  for (const auto& [exponent, found] : forms.expander.powers_of_base(form, order)) {
    if (exponent.has_symbols() || forms.oscillations.has_blur(found) || any_part(found, is_formal_series))
      fail(Fault::unable, "It has no series in powers with plain coefficients.");
    if (!forms.scale.top(found) && forms.oscillations.is_known_zero(found)) continue;
    Substitution angles;
    for (const Expr& phase : germs.phases_of(found)) angles[phase] = forms.oscillations.angle_of(phase);
    const Expr coefficient =
        forms.scale.shown(substitute(forms.scale.top(found) ? expand(found) : tidy(found), angles));
    if (coefficient != 0) terms.push_back({exponent, coefficient});
  }
  return terms;
}

bool are_plain(const PowerTerms& terms, const Expr& x) {
  return std::ranges::all_of(
      terms, [&x](const PowerTerm& t) { return t.exponent.is_integer() && !contains(t.coefficient, x); });
}

bool holds_all_around(const SeriesQuestion& q, Germs& germs, const PowerTerms& terms) {
  if (!are_plain(terms, q.x)) return false;
  Branch& branch = germs.forms().branch;
  const Expr place = germs.approach().point + germs.approach().side * germs.forms().scale.base();
  if (unless_refused([&] { return Translator(germs.forms(), q.x, place).is_meromorphic(branch.specialised(q.f)); }))
    return true;
  return q.x.known(kReal) && unless_refused([&] {
           Germs opposite({q.x, q.point, -germs.approach().side}, branch);
           return std::ranges::equal(terms, shown_terms(opposite, opposite.form_of(q.f), q.checked_order()),
                                     [&](const PowerTerm& a, const PowerTerm& b) {
                                       return a.exponent == b.exponent && !contains(b.coefficient, q.x) &&
                                              branch.is_known_zero(a.coefficient - pow(-1, a.exponent) * b.coefficient);
                                     });
         });
}

// What no series in powers can hold of the leading size: x^a with a parameter, or on the way to infinity what outruns
// every power, such as x^x*exp(-x) for gamma(x).
Expr factor_in_front(Forms& forms, const Expr& form, bool is_far) {
  const std::optional<AsymptoticTerm> lead = unless_refused([&] { return forms.expander.lead(form); });
  Exprs factors;
  for (const Expr& factor : lead && lead->size != 1 ? factors_of(lead->size) : Exprs()) {
    const auto [level, exponent] = base_and_exponent(factor);
    if (is_far && forms.scale.rank(level) > forms.scale.rank(forms.scale.base())) factors.push_back(factor);
    for (const Expr& term : level == forms.scale.base() ? terms_of(exponent) : Exprs()) {
      if (term.has_symbols()) factors.push_back(pow(level, term));
    }
  }
  return mul(factors);
}

bool has_logarithms(const Scale& scale, const Expr& form) {
  return std::ranges::any_of(symbols_of(form),
                             [&scale](const Expr& s) { return scale.rank(s) < scale.rank(scale.base()); });
}

// [the factor in front, whether it holds all around the point, [[exponent, coefficient], ...], whether it has
// logarithms]
Expr series_outcome(const SeriesQuestion& q, Germs& germs) {
  const Expr form = germs.form_of(q.f);
  const Expr factor = factor_in_front(germs.forms(), form, is_infinite(q.point));
  const PowerTerms terms = shown_terms(germs, form / factor, q.checked_order());
  Exprs pairs;
  for (const PowerTerm& term : terms) pairs.push_back(list({term.exponent, term.coefficient}));
  return list({germs.forms().scale.shown(factor),
               boolean(is_infinite(q.point) || (factor == 1 && holds_all_around(q, germs, terms))), list(pairs),
               boolean(has_logarithms(germs.forms().scale, form / factor))});
}

Candidate written_out(const SeriesQuestion& q, const Expr& outcome) {
  Exprs terms;
  for (const Expr& pair : outcome[2].args()) {
    const Expr power = is_infinite(q.point) ? pow(1 / q.distance(), -pair[0]) : pow(q.distance(), pair[0]);
    terms.push_back(power.is(Kind::add) ? Expr::raw(Kind::mul, {pair[1], power}) : pair[1] * power);
  }
  terms.push_back(q.order_term());
  const Expr sum = terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms);
  Candidate answer(outcome[0] == 1 ? sum : Expr::raw(Kind::mul, {outcome[0], sum}));
  if (outcome[3] == boolean(true)) answer.remarks.note("The O term may hide powers of the logarithm.");
  if (outcome[1] == boolean(false)) answer.conditions.push_back(q.is_past_point());
  return answer;
}

// The usual case needs no scale of sizes and no cases, and FLINT's arithmetic is far quicker than that of terms.
std::optional<Expr> outcome_in_rationals(const SeriesQuestion& q) {
  if (!q.point.is_number() || q.approach().side < 0 || symbols_of(q.f) != Exprs{q.x}) return std::nullopt;
  const Expr t = fresh_symbol(0);
  const auto coefficients = within(kThorough, [&] {
    return laurent_coefficients(substitute(q.f, q.x, q.point + t), t, LONG_MIN, q.checked_order());
  });
  if (!coefficients) return std::nullopt;
  Exprs pairs;
  for (const auto& [exponent, coefficient] : *coefficients) pairs.push_back(list({exponent, coefficient}));
  return list({1, boolean(true), list(pairs), boolean(false)});
}

}  // namespace

long SeriesQuestion::checked_order() const {
  constexpr long kLowestOrder = -100;
  constexpr long kHighestOrder = 1000;  // The test needs that many times its distance in bits.
  return in_range(order, kLowestOrder, kHighestOrder);
}

Approach SeriesQuestion::approach() const {
  const bool is_below = is_infinite(point) ? point == infinity() : assumed_side(x, point, scope) < 0;
  return {x, point, is_below ? -1 : 1};
}

Expr SeriesQuestion::distance() const {
  const int side = approach().side;
  return is_infinite(point) ? -side / x : side * x - side * point;
}

Expr SeriesQuestion::order_term() const {
  return call("O", {pow(is_infinite(point) ? 1 / x : x - point, checked_order())});
}

// A point off the real line cannot be compared, but the distance from it can.
Expr SeriesQuestion::is_past_point() const {
  if (approach().side < 0) return relation("<", x, point);
  return !x.known(kReal) && !point.known(kReal) ? relation(">", x - point, 0) : relation(">", x, point);
}

std::optional<Candidate> series_by_expansion(const SeriesQuestion& q) {
  if (contains(q.point, q.x)) fail(Fault::bad_input, "The point must be free of the variable.");
  q.checked_order();
  if (q.derived) return q.derived;
  if (const std::optional<Expr> outcome = outcome_in_rationals(q)) return q.derived = written_out(q, *outcome);
  const std::vector<Case> cases = without_empty(
      in_each_case(q.approach(), q.scope, [&q](Germs& germs) { return series_outcome(q, germs); }), q.scope);
  if (cases.empty() || !is_generic(cases[0])) return std::nullopt;
  q.derived = written_out(q, cases[0].outcome);
  std::ranges::copy(cases[0].conditions, std::back_inserter(q.derived->conditions));
  return q.derived;
}

std::optional<Candidate> without_series(const SeriesQuestion& /*q*/) {
  fail(Fault::unable, "No series in powers was found there. Try limit(...), or another point.");
}

}  // namespace reckon
