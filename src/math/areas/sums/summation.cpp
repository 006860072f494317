// A polynomial is summed by Faulhaber's formula. A product of linear factors is a ratio of gammas where those keep off
// their poles, and otherwise a binomial, which is a polynomial in the root. Both hold down to the empty range.
#include "math/areas/sums/summation.h"

#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kHighestDegree = 300;  // Faulhaber's formula has about half its square in terms.

// binomial(u, r) is a polynomial in u for each whole r.
Expr with_binomials_multiplied_out(const Expr& e, const Expr& k) {
  return rewrite_up(e, [&k](const Expr& part) {
    const auto count = part.is_call("binomial") && contains(part, k) ? part[1].small_integer() : std::nullopt;
    if (!count || *count > kHighestDegree) return part;
    return falling_binomial(part[0], *count);
  });
}

// Whether the gammas of the quotient have no pole, as far as the bounds and the real parameters can bring one.
bool has_regular_gammas(const Expr& e, const Premises& premises) {
  return !any_part(e, [&premises](const Expr& part) {
    const std::optional<Expr> u = gamma_argument(part);
    return u && u->has_symbols() && u->known(kReal) && !is_never_zero(*u + fresh_symbol(kInteger)) &&
           !premises.imply(relation(">", *u, 0));
  });
}

// Of k - root, as gammas that are counted away from the root.
Expr gammas_of_line(const Expr& root, const Range& range, const Premises& premises) {
  if (!premises.imply(relation(">", root, range.high)))
    return call("gamma", {range.high + 1 - root}) / call("gamma", {range.low - root});
  return pow(-1, range.high - range.low + 1) * call("gamma", {root - range.low + 1}) /
         call("gamma", {root - range.high});
}

// The same as a binomial, which is right wherever the root lies.
Expr binomial_of_line(const Expr& root, const Range& range) {
  const Expr count = range.high - range.low + 1;
  const Expr ahead = root - range.low;
  return looks_negative(ahead) ? call("binomial", {range.high - root, count})
                               : pow(-1, count) * call("binomial", {ahead, count});
}

}  // namespace

std::optional<Expr> sum_of_polynomial(const Range& sum) {
  const auto c =
      sum.high.has_infinity() ? std::nullopt : coefficients(with_binomials_multiplied_out(sum.term, sum.k), sum.k);
  if (!c || std::ssize(*c) > kHighestDegree) return std::nullopt;
  Exprs terms;
  for (long p = 0; p < static_cast<long>(c->size()); ++p) {
    for (long j = 0; j <= p && (*c)[p] != 0; ++j) {
      terms.push_back((*c)[p] * call("binomial", {p + 1, j}) * bernoulli_number(j) *
                      (pow(sum.high + 1, p + 1 - j) - pow(sum.low, p + 1 - j)) / (p + 1));
    }
  }
  return factored(add(terms));
}

std::optional<Expr> closed_product(const Range& product, const Scope& scope) {
  const auto& [term, k, low, high] = product;
  Premises premises(product, scope);
  const Expr count = high - low + 1;
  Expr regular = 1;
  std::vector<std::pair<Expr, Expr>> doubtful;  // Roots that the range may reach or pass, with their powers.
  for (const Expr& factor : factors_of(factored(term))) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!contains(base, k)) {
      const auto total = finite_total(Kind::add, {exponent, k, low, high}, premises);
      if (!total || !premises.needed().empty()) return std::nullopt;
      regular = regular * pow(base, *total);
      continue;
    }
    const auto c = contains(exponent, k) ? std::nullopt : coefficients(base, k);
    // Only powers of positive numbers can be joined, unless they are whole.
    if (!c || (!exponent.known(kInteger) &&
               !premises.assuming({relation(">=", k, low), relation("<=", k, high)}).imply(relation(">", base, 0))))
      return std::nullopt;
    Exprs gammas = {pow(c->back(), count)};
    for (const auto& [root, multiplicity] : polynomial_roots(base, k, scope)) {
      const auto own =
          unless_refused([&, &root = root] { return std::optional(gammas_of_line(root, product, premises)); });
      if (own && has_regular_gammas(*own, premises)) {
        gammas.push_back(pow(*own, multiplicity));
      } else if (exponent.known(kInteger)) {
        doubtful.emplace_back(root, multiplicity * exponent);
      } else {
        return std::nullopt;
      }
    }
    regular = regular * pow(mul(gammas), exponent);
  }
  const auto joined = [](const Expr& gammas) {
    const Expr value = in_factorials(factored(in_shared_gammas(gammas)));
    return std::ranges::min({value, factored(value)}, {}, &Expr::weight);
  };
  Expr binomials = 1;
  Expr factorials = 1;
  for (const auto& [root, power] : doubtful) {
    binomials = binomials * pow(binomial_of_line(root, product), power);
    factorials = factorials * pow(call("gamma", {count + 1}), power);
  }
  // Doubtful gammas may cancel each other, and what is left is then right by continuity.
  const auto cancelled = unless_refused([&]() -> std::optional<Expr> {
    Expr all = regular;
    for (const auto& [root, power] : doubtful) all = all * pow(gammas_of_line(root, product, premises), power);
    const Expr value = joined(all);
    return doubtful.empty() || has_regular_gammas(value, premises) ? std::optional(value) : std::nullopt;
  });
  return cancelled ? *cancelled : joined(regular * factorials) * binomials;
}

Expr in_factorials(const Expr& e) {
  if (!has_call(e, "gamma")) return e;
  const Expr changed = rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("gamma") || !part.has_symbols()) return part;
    if (part[0].known(kInteger)) return formula("factorial(u)/u", part.args());
    const Expr n = part[0] - rational(1, 2);
    if (!n.known(kInteger)) return part;
    return looks_negative(n) ? formula("sqrt(pi)*(-1)^u*2^(2*u)*factorial(u)/factorial(2*u)", {expand(-n)})
                             : formula("sqrt(pi)*factorial(2*u)/(2^(2*u)*factorial(u))", {n});
  });
  // Dividing by the argument would lose the value at 0 unless it cancels.
  return rewrite_down(changed, [](const Expr& part) -> std::optional<Expr> {
    for (const Expr& factor : part.is(Kind::mul) ? part.args() : Exprs()) {
      if (factor.is_call("factorial") && std::ranges::count(part.args(), 1 / factor[0]) > 0)
        return part / factor * factor[0] * call("factorial", {factor[0] - 1});
    }
    return std::nullopt;
  });
}

}  // namespace reckon
