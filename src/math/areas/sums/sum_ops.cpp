// sum and product. A finite one is proved from its terms or by induction. An infinite one is at most tested.
#include "math/areas/sums/ops.h"

#include "math/areas/sums/endless.h"
#include "math/areas/sums/unknown_terms.h"
#include "math/kernel/identity.h"
#include "math/kernel/sums.h"

namespace reckon {
namespace {

bool has_endless_terms(const Fold& q) { return q.is_endless() && !q.count(); }

// The methods take the symbols in the bounds as whole numbers. The kernel has that as a hypothesis.
Expr in_asked_symbols(const Fold& q, const Expr& e) {
  Substitution asked;
  for (const Expr& symbol : symbols_of(list({q.lower, q.upper}))) asked[symbol] = symbol;
  return substitute(e, asked);
}

bool is_about_listed_terms(const Fold& q, const Candidate& answer) {
  return q.has_few_enough_terms() && !witness::is(answer, witness::partial_totals());
}

bool is_about_empty_range(const Fold& q, const Candidate& answer) {
  return !q.count() && answer.value == q.joined({}) &&
         prove(relation(">", q.lower, q.upper), q.scope.assumptions).has_value();
}

std::optional<Statement> is_total(const Fold& q, const Candidate& answer) {
  if (has_unknown_terms(q)) return is_total_of_unknown_terms(q, answer);
  if (!answer.has_value()) return std::nullopt;
  if (is_about_listed_terms(q, answer)) {
    const Fold::Listed& listed = q.listed();
    if (listed.gap) return std::nullopt;
    return Statement{has_total(q.kind, listed.terms, answer.value),
                     listed.terms.empty() ? "the range is empty" : "exact arithmetic, term by term"};
  }
  if (q.is_endless()) return std::nullopt;
  if (is_about_empty_range(q, answer))
    return Statement{call("and", {relation(">", q.lower, q.upper), has_total(q.kind, {}, answer.value)}),
                     "the range is empty"};
  const GeneralTerm& general = q.general();
  const Expr& k = general.range.k;
  const Expr term = in_asked_symbols(q, general.range.term);
  const Expr value = in_asked_symbols(q, answer.value);
  const Exprs reciprocals = mapped(general.divisors, [&q](const Expr& d) { return 1 / in_asked_symbols(q, d); });
  return Statement{
      call("and", {has_total_over(q.kind, term, k, q.lower, q.upper, value), has_values_from(reciprocals, k, q.lower),
                   divides_safely(value, term, symbols_of(q.upper))}),
      "proved by induction on the upper bound"};
}

std::optional<Proof> induction_for(const Fold& q, const Candidate& answer, const Statement& statement) {
  if (!statement.proposition.is_call("and") || is_relation(statement.proposition[0])) return Proof();
  const std::optional<Expr> formula = partial_totals_behind(q, answer);
  if (!formula) return std::nullopt;
  // From the first term if the range is known to hold it, since the formula need have no value before that.
  const Exprs known = q.scope.assuming(answer.conditions).assuming(answer.tacit_conditions).assumptions;
  const Expr start = prove(relation(">=", q.upper, q.lower), known) ? q.lower : q.lower - 1;
  return Proof{.parts = {{.certificate = {in_asked_symbols(q, *formula), start}}}};
}

template <Kind kKind>
Op declare_fold(Declaration<FoldBy<kKind>> own) {
  own.methods.emplace_back(by_keeping_unknown_terms);
  for (const bool endless : {true, false}) {
    for (const FoldMethod& method : endless ? endless_methods() : fold_methods()) {
      own.methods.emplace_back([method, endless](const Fold& q) {
        return has_endless_terms(q) == endless && !has_unknown_terms(q) ? method(q) : std::nullopt;
      });
    }
  }
  own.statement = is_total;
  own.certify = induction_for;
  own.test = [](const Fold& q, const Candidate& answer) {
    if (has_unknown_terms(q)) return test_unknown_terms(q, answer);
    return has_endless_terms(q) ? test_endless(q, answer) : test_fold(q, answer);
  };
  return declare(std::move(own));
}

}  // namespace

std::vector<Op> sum_ops() {
  return {
      declare_fold<Kind::add>({
          .name = "sum",
          .doc = "A finite or infinite sum, both bounds included.",
          .examples = {{"sum(k^2, k, 1, n)", "n*(n + 1)*(2*n + 1)/6"},
                       {"sum(1/k^2, k, 1, inf)", "pi^2/6"},
                       {"sum(totient(k), k, 1, 10)", "32"}},
          .keywords = "summation sigma total converge convergence ; series geometric arithmetic double nested",
          .methods = {},
      }),
      declare_fold<Kind::mul>({
          .name = "product",
          .doc = "A finite or infinite product, both bounds included.",
          .examples = {{"product(k, k, 1, n)", "factorial(n)"}, {"product(1 - 1/k^2, k, 2, inf)", "1/2"}},
          .methods = {},
      }),
  };
}

}  // namespace reckon
