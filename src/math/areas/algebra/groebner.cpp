#include "math/areas/algebra/groebner.h"

#include <algorithm>
#include <numeric>
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/algebra.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Polynomials as maps from exponents, the leading term first.
class OrderedRing {
 public:
  using Key = std::vector<long>;
  using Terms = std::map<Key, Expr, std::greater<>>;
  OrderedRing(Exprs variables, std::string order) : variables_(std::move(variables)), order_(std::move(order)) {}

  Terms terms(const Expr& polynomial) const {
    Terms result;
    for (const auto& [monomial, coefficient] : collect_terms(expand(polynomial), variables_)) {
      if (const Expr reduced = cancel(coefficient); reduced != 0) result[key_of(monomial)] = reduced * monomial;
    }
    return result;
  }
  Expr leading(const Expr& polynomial) const { return terms(polynomial).begin()->second; }
  Expr leading_monomial(const Expr& polynomial) const {
    return collect_terms(leading(polynomial), variables_).begin()->first;
  }

  bool divides(const Expr& divisor, const Expr& term) const {
    return std::ranges::all_of(variables_, [&](const Expr& x) { return is_polynomial(term / divisor, x); });
  }

  // Subtracts multiples of the basis until none of their leading terms divides what leads.
  Expr top_reduced(Expr f, const Exprs& basis) const {
    const Exprs leaders = mapped(basis, [this](const Expr& g) { return leading(g); });
    for (Terms left = terms(f); !left.empty(); left = terms(f)) {
      const Expr top = left.begin()->second;
      const auto divisor = std::ranges::find_if(leaders, [&](const Expr& leader) { return divides(leader, top); });
      if (divisor == leaders.end()) return f;
      f = expand(f - top / *divisor * basis[divisor - leaders.begin()]);
    }
    return 0;
  }

  // 0 where the leading monomials are coprime, since such a pair always reduces to that.
  Expr s_polynomial(const Expr& f, const Expr& g) const {
    const Expr common = polynomial_gcd(leading_monomial(f), leading_monomial(g));
    return common == 1 ? 0 : expand(leading(g) / common * f - leading(f) / common * g);
  }

  Expr written(const Expr& polynomial) const {
    Exprs ordered;
    for (const auto& term : terms(polynomial)) ordered.push_back(term.second);
    return ordered.size() == 1 ? ordered[0] : Expr::raw(Kind::add, ordered);
  }

 private:
  Key key_of(const Expr& monomial) const {
    Key exponents(variables_.size());
    for (const Expr& factor : monomial == 1 ? Exprs() : factors_of(monomial)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const auto place = static_cast<size_t>(std::ranges::find(variables_, base) - variables_.begin());
      if (place == variables_.size() || !exponent.is_integer() || exponent.value() < 0)
        fail(Fault::bad_input, "Give polynomials in the variables.");
      exponents[place] = exponent.integer().get_si();
    }
    if (order_ == "lex") return exponents;
    Key key = {std::accumulate(exponents.begin(), exponents.end(), 0L)};
    for (size_t i = 0; i < exponents.size(); ++i)
      key.push_back(order_ == "grlex" ? exponents[i] : -exponents[exponents.size() - 1 - i]);
    return key;
  }

  Exprs variables_;
  std::string order_;
};

Exprs polynomials_of(const Generators& q) {
  Exprs polynomials = mapped(q.polys.is_list() ? q.polys.args() : Exprs{q.polys},
                             [](const Expr& e) { return expand(e.is_call("=") ? e[0] - e[1] : e); });
  std::erase(polynomials, Expr(0));
  return polynomials;
}

// With whole coefficients that share no divisor, and a leading term that looks positive.
Expr normalized(const Expr& g, const OrderedRing& ring) {
  Integer above;
  Integer below = 1;
  for (const Expr& term : terms_of(g)) {
    above = gcd(above, split_coefficient(term).first.get_num());
    below = lcm(below, split_coefficient(term).first.get_den());
  }
  return expand(g * Expr(below) / Expr(above) * (looks_negative(ring.leading(g)) ? -1 : 1));
}

bool is_reduced(const Exprs& basis, const OrderedRing& ring) {
  for (const Expr& g : basis) {
    if (g == 0 || expand(g) != normalized(expand(g), ring)) return false;
    for (const Expr& other : basis) {
      // No parameter is divided by, since it may be 0.
      const auto is_divided = [&](const auto& term) {
        return !numerator_and_denominator(term.second / ring.leading(other)).second.has_symbols();
      };
      if (&other != &g && other != 0 && std::ranges::any_of(ring.terms(g), is_divided)) return false;
    }
  }
  return true;
}

bool all_reduce_to_zero(const Exprs& members, const Exprs& basis, const OrderedRing& ring) {
  return std::ranges::all_of(members, [&](const Expr& f) { return ring.top_reduced(f, basis) == 0; });
}

// Buchberger's algorithm, so all that it adds lies in the ideal. It stops once the wanted ones are seen to lie there.
bool lie_in_ideal(Exprs wanted, Exprs basis, const OrderedRing& ring) {
  const auto are_settled = [&] {
    std::erase_if(wanted, [&](const Expr& f) { return ring.top_reduced(f, basis) == 0; });
    return wanted.empty();
  };
  for (size_t i = 0; i < basis.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Expr rest = ring.top_reduced(ring.s_polynomial(basis[i], basis[j]), basis);
      if (rest != 0) basis.push_back(normalized(rest, ring));
    }
    if (are_settled()) return true;
  }
  return wanted.empty();
}

}  // namespace

Candidate by_libraries(const Generators& q) {
  const OrderedRing ring(q.vars, q.order);
  const Exprs given = polynomials_of(q);
  for (const Expr& f : given) ring.terms(f);
  Exprs basis = given.empty() ? Exprs() : groebner_basis(given, q.vars, q.order);
  std::ranges::sort(basis, std::greater<>(), [&ring](const Expr& g) { return ring.terms(g).begin()->first; });
  const Exprs leads =
      mapped(basis, [&ring](const Expr& g) { return cancel(ring.leading(g) / ring.leading_monomial(g)); });
  if (std::ranges::any_of(leads, [&q](const Expr& lead) { return is_zero(lead, q.scope) == Truth::yes; }))
    fail(Fault::unable, "A leading coefficient is 0 in disguise. Simplify the input first.");
  Candidate answer(list(mapped(basis, [&ring](const Expr& g) { return ring.written(normalized(expand(g), ring)); })));
  const Exprs generic =
      nonzero_conditions(list(mapped(leads, [](const Expr& lead) { return 1 / lead; })), q.polys, {}, q.scope);
  if (!generic.empty()) {
    answer.remarks.note(fmt::format(
        "The other symbols were taken as further variables. With values for them, it is sure to be a Groebner basis "
        "only if {}, and may not be reduced.",
        quote(call("and", generic))));
  }
  return answer;
}

Check test_basis(const Generators& q, const Candidate& answer) {
  if (!answer.value.is_list()) return refuted();
  const OrderedRing ring(q.vars, q.order);
  const Exprs basis = canonical(answer.value).args();
  const std::optional<bool> holds = within(kExhaustive, [&]() -> std::optional<bool> {
    if (!is_reduced(basis, ring)) return false;
    Exprs members = polynomials_of(q);
    for (size_t i = 0; i < basis.size(); ++i) {
      for (size_t j = 0; j < i; ++j) members.push_back(ring.s_polynomial(basis[i], basis[j]));
    }
    if (!all_reduce_to_zero(members, basis, ring)) return false;
    // Membership is the same in each order, and this one is the quickest.
    return within(kThorough, [&] {
      return std::optional(lie_in_ideal(basis, polynomials_of(q), {q.vars, "grevlex"}));
    });
  });
  if (!holds) return unchecked("it is too large to compare its ideal with the input's");
  return tested_if(*holds, "it is reduced, its S-polynomials reduce to 0, and its ideal is the input's both ways");
}

}  // namespace reckon
