// s^m*c^n for whole m and n, where c^2 + k*s^2 = 1. A substitution makes most of these a sum of powers, and two even
// powers are a sum of harmonics. The rest are reduced by the derivative of s^(m + 1)*c^(n + 1).
#include "math/integrands/waves/monomials.h"

#include "math/arith/polynomial.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

// The integral of t^k*(a + b*t^2)^count by t.
Expr by_powers_of(const Expr& t, const Expr& reciprocal, long k, long a, long b, long count) {
  Exprs terms;
  Rational coefficient = pow(a, count).value();
  for (long j = 0; j <= count; ++j) {
    const long raised = k + 2 * j + 1;
    terms.push_back(raised == 0 ? Expr(coefficient) * log(t)
                                : Rational(coefficient / raised) * pow(raised > 0 ? t : reciprocal, std::abs(raised)));
    coefficient = coefficient * (b * (count - j)) / (a * (j + 1));
  }
  return add(terms);
}

class Monomials {
 public:
  explicit Monomials(const Problem& problem) : p_(problem), k_(problem.sign) {}

  Expr integral(long m, long n) const {
    if (m + n == 0) return of_tangent_power(m);
    if (m + n < 0 && (m + n) % 2 == 0 && !(m == 1 || n == 1))
      return by_powers_of(p_.wave("tan"), p_.wave("cot"), m, 1, k_, -(m + n) / 2 - 1);
    const bool has_odd_sine = m > 0 && m % 2 == 1;
    if (n > 0 && n % 2 == 1 && !(has_odd_sine && m < n))
      return by_powers_of(p_.wave("sin"), p_.wave("csc"), m, 1, -k_, n / 2);
    if (m == 1 && n == -3) return pow(p_.wave("tan"), 2) / 2;
    if (has_odd_sine) return -k_ * by_powers_of(p_.wave("cos"), p_.wave("sec"), n, k_, -k_, m / 2);
    if (m >= 0 && n >= 0) return by_harmonics(m, n);
    if (m > 1 && n < -1) return k_ * ((m - 1) * integral(m - 2, n + 2) - product(m - 1, n + 1)) / (n + 1);
    if (n > 1 && m < -1) return (product(m + 1, n - 1) + k_ * (n - 1) * integral(m + 2, n - 2)) / (m + 1);
    if (m > 1) return k_ * ((m - 1) * integral(m - 2, n) - product(m - 1, n + 1)) / (m + n);
    if (n > 1) return (product(m + 1, n - 1) + (n - 1) * integral(m, n - 2)) / (m + n);
    if (n < -1) return ((m + n + 2) * integral(m, n + 2) - product(m + 1, n + 1)) / (n + 1);
    if (m < -1) return (product(m + 1, n + 1) + k_ * (m + n + 2) * integral(m + 2, n)) / (m + 1);
    return m == 0 ? of_secant() : of_cosecant();
  }

 private:
  Expr product(long m, long n) const { return p_.in_waves(pow(p_.s, m) * pow(p_.c, n)); }

  // The table's forms write the angle twice, which is long if it has parameters.
  bool has_plain_angle() const { return symbols_of(p_.angle).size() == 1; }

  Expr of_secant() const {
    if (k_ < 0) return call("atan", {p_.wave("sin")});
    return has_plain_angle() ? log(p_.wave("sec") + p_.wave("tan")) : call("atanh", {p_.wave("sin")});
  }

  Expr of_cosecant() const {
    if (k_ < 0) return has_plain_angle() ? log(p_.wave("tan", p_.angle / 2)) : -call("atanh", {p_.wave("sec")});
    return has_plain_angle() ? -log(p_.wave("csc") + p_.wave("cot")) : -call("atanh", {p_.wave("cos")});
  }

  Expr of_tangent_power(long m) const {
    if (m == 0) return p_.theta();
    if (std::abs(m) == 1) return m > 0 ? -k_ * log(p_.wave("cos")) : log(p_.wave("sin"));
    if (m > 0) return k_ * (pow(p_.wave("tan"), m - 1) / (m - 1) - of_tangent_power(m - 2));
    return pow(p_.wave("cot"), -m - 1) / (m + 1) - k_ * of_tangent_power(m + 2);
  }

  // With z the exponential of twice the angle, 4*c^2 = z + 2 + 1/z and 4*s^2 = -k*(z - 2 + 1/z).
  Expr by_harmonics(long m, long n) const {
    std::vector<Integer> row = {1};
    for (long i = 0; i < m + n; ++i) {
      row.emplace_back(0);
      for (size_t j = row.size() - 1; j > 0; --j) row[j] += (i < m ? -1 : 1) * row[j - 1];
    }
    const long middle = (m + n) / 2;
    Exprs terms = {row[middle] * p_.theta()};
    for (long j = 1; j <= middle; ++j) terms.push_back(Expr(row[middle + j]) / j * p_.wave("sin", 2 * j * p_.angle));
    return pow(-k_, m / 2) * pow(4, -middle) * add(terms);
  }

  const Problem& p_;
  long k_;
};

}  // namespace

bool is_polynomial_in_waves(const Expr& form, const Problem& problem) {
  if (form == problem.s || form == problem.c) return true;
  if (!contains(form, problem.s) && !contains(form, problem.c)) return true;
  if (form.is(Kind::pow) && !(form[1].is_integer() && (form[1].value() > 0 || form[0].is(Kind::symbol)))) return false;
  return !form.is(Kind::call) &&
         std::ranges::all_of(form.args(), [&problem](const Expr& e) { return is_polynomial_in_waves(e, problem); });
}

Expr integral_of_monomial(const Expr& monomial, const Problem& problem) {
  Exprs factors;
  long m = 0;
  long n = 0;
  for (const Expr& factor : factors_of(monomial)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (base != problem.s && base != problem.c) {
      factors.push_back(factor);
      continue;
    }
    if (::abs(exponent.value()) > kHighestWavePower)
      fail(Fault::too_large, "A power of a wave is integrated only up to {}.", kHighestWavePower);
    (base == problem.s ? m : n) = exponent.integer().get_si();
  }
  return mul(factors) * Monomials(problem).integral(m, n);
}

Expr integral_of_polynomial(const Expr& form, const Problem& problem) {
  TermSum sum(problem.x);
  for (const auto& [monomial, coefficient] : collect_terms(expand(form), {problem.s, problem.c}))
    sum.add(coefficient, integral_of_monomial(monomial, problem));
  return sum.total();
}

}  // namespace reckon::wave_family
