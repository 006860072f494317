// Canonical sums: flat, like terms collected, sorted, the number first.
#include <algorithm>

#include "math/term/algebra.h"

namespace reckon {
namespace {

Expr with_coefficient(const Rational& coefficient, const Expr& rest) {
  if (coefficient == 1) return rest;
  Exprs factors = factors_of(rest);
  factors.insert(factors.begin(), Expr(coefficient));
  return Expr::node(Kind::mul, std::move(factors));
}

// Adding in halves keeps both operands the same size, which is what makes big fractions quick.
Rational total(const std::vector<const Rational*>& numbers, size_t from, size_t to) {
  if (to - from <= 1) return from == to ? Rational(0) : *numbers[from];
  const size_t middle = from + (to - from) / 2;
  return total(numbers, from, middle) + total(numbers, middle, to);
}

std::optional<Expr> infinite_sum(const Exprs& terms) {
  const auto first = std::ranges::find_if(terms, is_infinite);
  if (first == terms.end()) return std::nullopt;
  for (const Expr& term : terms) {
    if (term.has_infinity() && term != *first) fail(Fault::undefined, "inf - inf has no value. Try limit(...).");
  }
  return *first;
}

// Of a term that is about to cancel.
void refuse_infinite_factors(const Expr& term) {
  for (const Expr& factor : factors_of(term)) {
    if (is_infinite(factor)) fail(Fault::undefined, "inf - inf has no value. Try limit(...).");
    if (factor.is_call("piecewise") && std::ranges::any_of(factor.args(), is_infinite))
      fail(Fault::unable, "On one branch this is inf - inf. Choose a finite branch with 'assume'.");
  }
}

}  // namespace

Expr add(const Exprs& terms) {
  struct Term {
    Rational coefficient;
    Expr rest;
    const Expr* whole;
  };
  std::vector<const Rational*> numbers;
  std::vector<Term> parts;
  parts.reserve(terms.size());
  const auto take = [&](const Expr& term) {
    if (term.is_number()) return numbers.push_back(&term.value());
    if (!is_scalar(term)) fail(Fault::bad_input, "A list, a condition or text cannot be added to a number.");
    auto [coefficient, rest] = split_coefficient(term);
    parts.push_back({std::move(coefficient), std::move(rest), &term});
  };
  if (const auto infinite = infinite_sum(terms)) return *infinite;
  for (const Expr& term : terms) {
    if (term.is(Kind::add)) {
      std::ranges::for_each(term.args(), take);
    } else {
      take(term);
    }
  }
  std::ranges::sort(parts, [](const Term& a, const Term& b) { return a.rest < b.rest; });

  Exprs sum;
  if (Rational number = total(numbers, 0, numbers.size()); number != 0) sum.emplace_back(std::move(number));
  for (size_t i = 0, next = 0; i < parts.size(); i = next) {
    Term& part = parts[i];
    for (next = i + 1; next < parts.size() && parts[next].rest == part.rest; ++next) {
      if (sgn(part.coefficient) != sgn(parts[next].coefficient) && part.rest.has_infinity())
        refuse_infinite_factors(part.rest);
      part.coefficient += parts[next].coefficient;
    }
    if (part.coefficient != 0)
      sum.push_back(next == i + 1 ? *part.whole : with_coefficient(part.coefficient, part.rest));
  }
  if (sum.size() <= 1) return sum.empty() ? Expr(0) : sum[0];
  return Expr::node(Kind::add, std::move(sum));
}

Exprs terms_of(const Expr& e) { return e.is(Kind::add) ? e.args() : Exprs{e}; }

std::pair<Rational, Expr> split_coefficient(const Expr& e) {
  if (e.is_number()) return {e.value(), 1};
  if (!e.is(Kind::mul) || !e[0].is_number()) return {1, e};
  return {e[0].value(), e.size() == 2 ? e[1] : Expr::node(Kind::mul, Exprs(e.args().begin() + 1, e.args().end()))};
}

bool looks_negative(const Expr& e) {
  if (e.is(Kind::add)) {
    const auto leading = std::ranges::find_if(e.args().rbegin(), e.args().rend(), &Expr::has_symbols);
    return looks_negative(leading == e.args().rend() ? e.args().back() : *leading);
  }
  const Expr& first = e.is(Kind::mul) ? e[0] : e;
  return first.is_number() && first.value() < 0;
}

}  // namespace reckon
