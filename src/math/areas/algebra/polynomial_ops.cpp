#include <numeric>

#include "math/areas/algebra/ops.h"
#include "math/areas/solving/system.h"
#include "math/arith/critical.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/fmpq_mpoly.h>

namespace reckon {
namespace {

Exprs coefficients_of(const Expr& e, const Expr& x) {
  const auto c = coefficients(is_polynomial(e, x) ? e : cancel(e), x);
  if (!c) fail(Fault::bad_input, "{} is not a polynomial in {}. Try series(...).", quote(e), quote(x));
  return *c;
}

// A symbol that stands for a whole number, as in a sum, asks for the gcd of numbers and not of polynomials.
bool waits_for_numbers(const Expr& items) {
  return items.has_symbols() &&
         std::ranges::all_of(items.args(), [](const Expr& item) { return item.known(kInteger); });
}

Expr gcd_of(const Expr& a, const Expr& b) {
  if (!a.is_number() || !b.is_number()) return polynomial_gcd(a, b);
  return Expr(Integer(gcd(a.integer(), b.integer()))) / Integer(lcm(a.value().get_den(), b.value().get_den()));
}

Expr lcm_of(const Expr& a, const Expr& b) {
  if (a == 0 || b == 0) return 0;
  const Expr multiple = cancel(a * b / gcd_of(a, b));
  return multiple.is_number() ? abs(multiple) : multiple;
}

Method folded(std::string_view name, Expr (*step)(const Expr&, const Expr&), int start) {
  return [=](const Args& a) {
    if (waits_for_numbers(a[0])) return checked(call(name, a[0].args()), exactly("exact arithmetic"));
    if (!is_rational_in_symbols(add(a[0].args())) || a[0].has_decimals())
      fail(Fault::bad_input, "{} takes rational numbers, or polynomials over them.", name);
    const Exprs& items = a[0].args();
    // As polynomials, n and 6, or a and b, have nothing in common, which is not what anyone asks.
    const bool bare = std::ranges::any_of(items, &Expr::is_integer) ||
                      std::ranges::all_of(items, [](const Expr& item) { return item.is(Kind::symbol); });
    const bool coprime = a[0].has_symbols() && std::accumulate(items.begin(), items.end(), Expr(0), gcd_of) == 1;
    if (bare && coprime) return checked(call(name, items), exactly("exact arithmetic"));
    Answer answer(std::accumulate(items.begin(), items.end(), Expr(start), step));
    if (coprime || (bare && a[0].has_symbols()))
      answer.notes.emplace_back("They were taken as polynomials. For numbers, assume \"n integer\".");
    return answer;
  };
}

// The quotients must be whole, and have nothing left in common.
Check check_cofactors(const Exprs& cofactors, const std::string& method) {
  Expr common = 0;
  for (const Expr& cofactor : cofactors) {
    const bool whole = cofactor.is_number() ? cofactor.is_integer() : numerator_and_denominator(cofactor).second == 1;
    if (!whole) return refuted();
    common = gcd_of(common, cofactor);
  }
  return exactly_if(common == 1, method);
}

Check check_gcd(const Args& a, const Expr& g) {
  if (g == 0)
    return exactly_if(std::ranges::all_of(a[0].args(), [](const Expr& e) { return expand(e) == 0; }), "all are 0");
  return check_cofactors(mapped(a[0].args(), [&g](const Expr& e) { return cancel(e / g); }),
                         "it divides each, and the quotients are coprime");
}

Check check_lcm(const Args& a, const Expr& m) {
  if (std::ranges::count(a[0].args(), Expr(0)) > 0 || a[0].size() == 0)
    return exactly_if(m == (a[0].size() == 0 ? 1 : 0), "by definition");
  return check_cofactors(mapped(a[0].args(), [&m](const Expr& e) { return cancel(m / e); }),
                         "each divides it, and the quotients are coprime");
}

Answer coeff(const Args& a) {
  const std::map<Expr, Expr> terms = collect_terms(expand(a[0]), {a[1]});
  for (const auto& term : terms) {
    if (term.first != 1 && base_and_exponent(term.first).first != a[1] && !term.first.is_call("O")) {
      fail(Fault::bad_input, "{} is not a sum of powers of {}. Try coeff(series(...), ...).", quote(a[0]), quote(a[1]));
    }
    if (term.first.is_call("O") && !(base_and_exponent(term.first[0]).second - a[2]).known(kPositive))
      fail(Fault::bad_input, "The series stops before that power. Raise its order.");
  }
  const auto found = terms.find(pow(a[1], a[2]));
  return found == terms.end() ? Expr(0) : found->second;
}

Check check_coeff(const Args& a, const Expr& answer) {
  const long n = a[2].small_integer().value_or(-1);
  if (n < 0 || n > 12 || a[0].weight() > 300 || !is_polynomial(a[0], a[1]))
    return unchecked("it is read off the exact expansion");
  return check_same(substitute(derivative(a[0], a[1], n), a[1], 0) / call("factorial", {n}), answer,
                    "the derivative at 0 gives it", a.scope);
}

Check check_degree(const Args& a, const Expr& answer) {
  if (is_infinite(answer)) return check_same(a[0], 0, "it is the zero polynomial", a.scope);
  return for_samples(symbols_except(a[0], a[1]), 2, a.scope, [&](const Substitution& sample) {
    const Precision working(2000 + 400 * std::min(static_cast<long>(a[0].weight()), 200L));
    const auto size_at = [&](long bits) {
      return enclose(a[0], with(to_point(sample), a[1], Ball::power_of_two(bits))).log_size();
    };
    const double growth = (size_at(401) - size_at(400));
    if (std::abs(growth - std::round(growth)) > 1e-3) return unchecked("its growth could not be measured");
    return std::lround(growth) == answer.integer() ? tested("it grows at that rate") : refuted();
  });
}

Check check_division(const Args& a, const Expr& quotient, const Expr& remainder) {
  const auto rest = coefficients(remainder, a[2]);
  if (!rest || rest->size() >= coefficients_of(a[1], a[2]).size()) return refuted();
  return check_same(quotient * a[1] + remainder, a[0],
                    "the remainder has lower degree, and quotient*g + remainder is f", a.scope);
}

// Sylvester's determinant, at sample values of the other symbols.
Check check_resultant(const Expr& f, const Expr& g, const Expr& x, const Expr& answer, const Scope& scope) {
  const Exprs p = coefficients_of(f, x);
  const Exprs q = coefficients_of(g, x);
  if (p.empty() || q.empty()) return exactly_if(answer == 0, "one is the zero polynomial");
  const size_t size = p.size() + q.size() - 2;
  if (size > 300 || size == 0) return unchecked("Sylvester's matrix is too large, or empty");
  return for_samples(symbols_except(list({f, g, answer}), x), 3, scope, [&](const Substitution& sample) {
    Matrix sylvester(size, size);
    for (size_t row = 0; row < size; ++row) {
      const bool of_f = row + 1 < q.size();
      const Exprs& c = of_f ? p : q;
      for (size_t k = 0; k < c.size(); ++k)
        sylvester(row, (of_f ? row : row + 1 - q.size()) + k) = substitute(c[c.size() - 1 - k], sample);
    }
    return check_same(determinant(sylvester), substitute(answer, sample), "Sylvester's determinant gives it", scope);
  });
}

// What the resultant of f and its derivative is divided by.
Expr discriminant_scale(const Args& a) {
  const Exprs c = coefficients_of(a[0], a[1]);
  if (c.size() < 2) fail(Fault::bad_input, "A discriminant needs degree 1 or more in {}.", quote(a[1]));
  return pow(-1, static_cast<long>((c.size() - 1) * (c.size() - 2) / 2)) * c.back();
}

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

  bool reduces_to_zero(Expr f, const Exprs& basis) const {
    const Exprs leaders = mapped(basis, [this](const Expr& g) { return leading(g); });
    for (Terms left = terms(f); !left.empty(); left = terms(f)) {
      const Expr top = left.begin()->second;
      const auto divisor = std::ranges::find_if(leaders, [&](const Expr& leader) {
        return std::ranges::all_of(variables_, [&](const Expr& x) { return is_polynomial(top / leader, x); });
      });
      if (divisor == leaders.end()) return false;
      f = expand(f - top / *divisor * basis[divisor - leaders.begin()]);
    }
    return true;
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

Exprs generators_of(const Args& a) {
  Exprs polynomials = mapped(a[0].is_list() ? a[0].args() : Exprs{a[0]},
                             [](const Expr& e) { return expand(e.is_call("=") ? e[0] - e[1] : e); });
  std::erase(polynomials, Expr(0));
  return polynomials;
}

Answer groebner(const Args& a) {
  const std::string& order = a.word(2, "lex grlex grevlex");
  const OrderedRing ring(a[1].args(), order);
  const Exprs given = generators_of(a);
  for (const Expr& f : given) ring.terms(f);
  Exprs basis = given.empty() ? Exprs() : groebner_basis(given, a[1].args(), order, a.scope);
  std::ranges::sort(basis, std::greater<>(), [&ring](const Expr& g) { return ring.terms(g).begin()->first; });
  return list(mapped(basis, [&ring](const Expr& g) { return ring.written(looks_negative(ring.leading(g)) ? -g : g); }));
}

Check check_groebner(const Args& a, const Expr& answer) {
  const OrderedRing ring(a[1].args(), a[2].name());
  const Exprs basis = canonical(answer).args();
  if (answer.weight() > 3000) return unchecked("the basis is too large to reduce its S-polynomials");
  Exprs members = generators_of(a);
  for (size_t i = 0; i < basis.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Expr common = polynomial_gcd(ring.leading_monomial(basis[i]), ring.leading_monomial(basis[j]));
      if (common != 1)
        members.push_back(ring.leading(basis[j]) / common * basis[i] - ring.leading(basis[i]) / common * basis[j]);
    }
  }
  return exactly_if(std::ranges::all_of(members, [&](const Expr& f) { return ring.reduces_to_zero(f, basis); }),
                    "each input and each S-polynomial reduces to 0 by it");
}

}  // namespace

std::vector<Op> polynomial_ops() {
  return from_legacy({
      {"gcd",
       "values:list",
       "The greatest common divisor of numbers or polynomials.",
       {{"gcd(84, 120)", "12"}, {"gcd(x^2 - 1, x^2 + 2*x + 1)", "x + 1"}},
       {folded("gcd", gcd_of, 0)},
       check_gcd,
       "highest factor coprime"},
      {"lcm",
       "values:list",
       "The least common multiple of numbers or polynomials.",
       {{"lcm(4, 6, 10)", "60"}},
       {folded("lcm", lcm_of, 1)},
       check_lcm},
      {"coeff",
       "expr, var:variable, n=1",
       "The coefficient of var^n, after multiplying out.",
       {{"coeff((x + 2)^5, x, 3)", "40"}},
       {coeff},
       check_coeff},
      {"degree",
       "expr, var:variable",
       "The degree of a polynomial; -inf for 0.",
       {{"degree((x^2 + 1)^3, x)", "6"}},
       {[](const Args& a) {
         const Exprs c = coefficients_of(a[0], a[1]);
         Answer answer(c.empty() ? -infinity() : Expr(static_cast<long>(c.size()) - 1));
         if (!c.empty()) answer.conditions = nonzero_conditions(1 / c.back(), a[0], {}, a.scope);
         return answer;
       }},
       check_degree},
      {"quo",
       "f, g, var:variable",
       "The quotient of polynomial long division.",
       {{"quo(x^3 + 1, x - 1, x)", "x^2 + x + 1"}},
       {[](const Args& a) { return divide(a[0], a[1], a[2]).first; }},
       [](const Args& a, const Expr& q) { return check_division(a, q, cancel(a[0] - q * a[1])); },
       "divide"},
      {"rem",
       "f, g, var:variable",
       "The remainder of polynomial long division.",
       {{"rem(x^3 + 1, x - 1, x)", "2"}},
       {[](const Args& a) { return divide(a[0], a[1], a[2]).second; }},
       [](const Args& a, const Expr& r) { return check_division(a, divide(a[0], a[1], a[2]).first, r); }},
      {"resultant",
       "f, g, var:variable",
       "Eliminates the variable: it is 0 exactly when f and g share a root.",
       {{"resultant(x^2 - a, x - b, x)", "b^2 - a"}},
       {[](const Args& a) { return resultant(a[0], a[1], a[2]); }},
       [](const Args& a, const Expr& r) { return check_resultant(a[0], a[1], a[2], r, a.scope); }},
      {"discriminant",
       "f, var:variable",
       "It is 0 exactly when the polynomial has a repeated root.",
       {{"discriminant(a*x^2 + b*x + c, x)", "b^2 - 4*a*c"}},
       {[](const Args& a) { return cancel(resultant(a[0], derivative(a[0], a[1]), a[1]) / discriminant_scale(a)); }},
       [](const Args& a, const Expr& d) {
         return check_resultant(a[0], derivative(a[0], a[1]), a[1], d * discriminant_scale(a), a.scope);
       }},
      {"groebner",
       "polys:any, vars:variables, order:word=lex",
       "A reduced Groebner basis. The order is lex, grlex or grevlex.",
       {{"groebner([x^2 + y^2 - 1, x - y], [x, y])", "[x - y, 2*y^2 - 1]"}},
       {groebner},
       check_groebner,
       "ideal grobner elimination"},
  });
}

}  // namespace reckon
