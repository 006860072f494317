// Canonical sums: flat, like terms collected, sorted, the number first.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <span>

#include "math/term/algebra.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kTermsInAStep = 2;  // To sort and to merge.

// A term as its number and its other factors, without building a product of those.
struct Term {
  const Expr* whole;
  const Rational* coefficient;  // Null for 1.
  std::span<const Expr> rest;

  explicit Term(const Expr& term) : whole(&term), coefficient(nullptr), rest(&term, 1) {
    if (!term.is(Kind::mul)) return;
    rest = term.args();
    if (!term[0].is_number()) return;
    coefficient = &term[0].value();
    rest = rest.subspan(1);
  }

  int sign() const { return coefficient == nullptr ? 1 : sgn(*coefficient); }
  Expr times(Rational number) const {
    if (number == 1 && rest.size() == 1) return rest[0];
    Exprs factors;
    factors.reserve(rest.size() + 1);
    if (number != 1) factors.emplace_back(std::move(number));
    factors.insert(factors.end(), rest.begin(), rest.end());
    return Expr::node(Kind::mul, std::move(factors));
  }
};

// The order that compare() would give to the products.
int compare_products(std::span<const Expr> a, std::span<const Expr> b) {
  if (a.size() == 1 && b.size() == 1) return compare(a[0], b[0]);
  if (a.size() == 1) return a[0].kind() < Kind::mul ? -1 : 1;
  if (b.size() == 1) return b[0].kind() < Kind::mul ? 1 : -1;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = compare(a[i], b[i]); order != 0) return order;
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

// Adding in halves keeps both operands the same size, which is what makes big fractions quick.
Rational total(std::span<const Expr* const> numbers) {
  if (numbers.size() == 1) return numbers[0]->value();
  if (numbers.size() == 2) return numbers[0]->value() + numbers[1]->value();
  return total(numbers.first(numbers.size() / 2)) + total(numbers.subspan(numbers.size() / 2));
}

Expr total_of_numbers(std::span<const Expr* const> numbers) {
  long small = 0;
  for (const Expr* number : numbers) {
    const std::optional<long> own = number->small_integer();
    if (!own) return total(numbers);
    small += *own;
  }
  return small;
}

std::optional<Expr> infinite_sum(const Exprs& terms) {
  const auto first = std::ranges::find_if(terms, [](const Expr& e) { return e.has_infinity() && is_infinite(e); });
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
  constexpr size_t kUsualTerms = 16;
  boost::container::small_vector<const Expr*, kUsualTerms> numbers;
  boost::container::small_vector<Term, kUsualTerms> parts;
  const auto take = [&](const Expr& term) {
    if (term.is_number()) {
      if (sgn(term.value()) != 0) numbers.push_back(&term);
      return;
    }
    if (!is_scalar(term)) fail(Fault::bad_input, "A list, a condition or text cannot be added to a number.");
    parts.emplace_back(term);
  };
  if (const auto infinite = infinite_sum(terms)) return *infinite;
  for (const Expr& term : terms) {
    if (term.is(Kind::add)) {
      std::ranges::for_each(term.args(), take);
    } else {
      take(term);
    }
  }
  count_steps(std::ssize(parts) / kTermsInAStep);
  std::sort(parts.begin(), parts.end(),
            [](const Term& a, const Term& b) { return compare_products(a.rest, b.rest) < 0; });

  Exprs sum;
  sum.reserve(parts.size() + 1);
  if (numbers.size() == 1) sum.push_back(*numbers[0]);
  if (numbers.size() > 1) {
    if (Expr number = total_of_numbers({numbers.data(), numbers.size()}); number != 0) sum.push_back(std::move(number));
  }
  for (size_t i = 0, next = 0; i < parts.size(); i = next) {
    for (next = i + 1; next < parts.size() && std::ranges::equal(parts[next].rest, parts[i].rest);) ++next;
    if (next == i + 1) {
      sum.push_back(*parts[i].whole);
      continue;
    }
    Rational coefficient;
    for (size_t k = i; k < next; ++k) {
      if (parts[k].whole->has_infinity() && parts[k].sign() != parts[i].sign())
        refuse_infinite_factors(*parts[k].whole);
      if (parts[k].coefficient == nullptr) ++coefficient;
      if (parts[k].coefficient != nullptr) coefficient += *parts[k].coefficient;
    }
    if (coefficient != 0) sum.push_back(parts[i].times(std::move(coefficient)));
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
