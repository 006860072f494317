// The sequence is the coefficients of the transform as a power series in 1/z.
#include "math/areas/sequences/z_transform.h"

#include "math/areas/sequences/coefficient.h"
#include "math/areas/sequences/series_checks.h"
#include "math/term/print.h"

namespace reckon {
namespace {

SeriesClaim claim_of_inverse(const InverseZTransform& q, const Expr& value) {
  const Expr x = fresh_symbol(0);
  return {substitute(q.expr, q.z, 1 / x), x, value, q.index(), 0, true};
}

// The k of a factor z^(j - k), where j is a number and k is not.
Expr symbolic_delay(const InverseZTransform& q) {
  Exprs terms;
  for (const Expr& factor : factors_of(q.expr)) {
    if (const auto [base, exponent] = base_and_exponent(factor); base == q.z && !contains(exponent, q.z))
      std::ranges::copy_if(terms_of(exponent), std::back_inserter(terms), &Expr::has_symbols);
  }
  return -add(terms);
}

// Each early term is a branch, and so are the zeros among them together.
Expr with_early_terms(const TermFormula& terms) {
  Exprs branches;
  for (const auto& [index, value] : terms.early) branches.insert(branches.end(), {equation(terms.n, index), value});
  if (terms.formula != 0 && std::ssize(terms.early) < terms.first)
    branches.insert(branches.end(), {terms.first == 1 ? equation(terms.n, 0) : relation("<", terms.n, terms.first), 0});
  branches.push_back(terms.formula);
  return call("piecewise", branches);
}

// Only those that the formula misses are branches.
Expr with_exceptions(const TermFormula& terms) {
  Exprs branches;
  for (long k = 0; k < terms.first; ++k) {
    if (!terms.formula_gives(k)) branches.insert(branches.end(), {equation(terms.n, k), terms.at(k)});
  }
  branches.push_back(terms.formula);
  return call("piecewise", branches);
}

}  // namespace

Candidate by_series_at_infinity(const InverseZTransform& q) {
  const Expr n = q.index();
  if (n == q.z || contains(q.expr, n))
    fail(Fault::bad_input, "{} is in the transform. Name another variable for the index.", quote(n));
  const Expr delay = symbolic_delay(q);
  const Expr x = fresh_symbol(0);
  const TermFormula terms = term_formula(substitute(q.expr * pow(q.z, delay), q.z, 1 / x), x, q.scope);
  if (terms.lowest() < 0 && delay == 0) {
    fail(
        Fault::bad_input,
        "It grows as {0}, so no sequence from {1} = 0 on has it as its transform. Divide by {0} to delay the sequence.",
        quote(pow(q.z, -terms.lowest())), quote(n));
  }
  Expr value = with_early_terms(terms);
  if (delay == 0 && std::ssize(terms.early) > 1)
    value = std::ranges::min({value, with_exceptions(terms)}, {}, &Expr::weight);
  if (delay == 0) return at_whole_index(value, terms, n, 0, q.expr, q.scope);
  if (terms.formula != 0) value = call("piecewise", {relation("<", terms.n, std::min(terms.lowest(), 0L)), 0, value});
  Candidate answer = at_whole_index(substitute(value, terms.n, terms.n - delay), terms, n, 0, q.expr, q.scope);
  answer.conditions.push_back(relation(">=", delay, -std::min(terms.lowest(), 0L)));
  need_whole(delay, answer.conditions, answer.tacit_conditions);
  return answer;
}

std::optional<Statement> is_inverse_z_transform(const InverseZTransform& q, const Candidate& answer) {
  if (!answer.has_value() || contains(answer.value, q.z)) return std::nullopt;
  return is_series_of_ratio(claim_of_inverse(q, answer.value));
}

Check test_inverse_z_transform(const InverseZTransform& q, const Candidate& answer) {
  if (!answer.has_value() || contains(answer.value, q.z)) return refuted();
  const SeriesClaim claim = claim_of_inverse(q, answer.value);
  const Scope scope = q.scope.assuming(answer.conditions);
  const Exprs counts = symbols_of(symbolic_delay(q));
  if (counts.empty()) return test_first_terms(claim, scope);
  Check check = unchecked("no small delay meets the conditions");
  for (const long count : {0, 1, 3, 6}) {
    Substitution values;
    for (const Expr& symbol : counts) values[symbol] = count;
    if (check.refuted() || !is_allowed(values, scope)) continue;
    check = test_first_terms({substitute(claim.f, values), claim.x, substitute(claim.value, values), claim.n, 0, true},
                             scope.with_assumptions(substitute(list(scope.assumptions), values).args()));
  }
  return check;
}

}  // namespace reckon
