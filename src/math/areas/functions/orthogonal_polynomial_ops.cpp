// The classical orthogonal polynomials. FLINT gives their coefficients. Each is, up to a factor, the only polynomial
// that solves its differential equation, so the kernel confirms that equation and the value that fixes the factor.
#include "math/areas/functions/ops.h"

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/flint_values.h"
#include "math/term/formula.h"
// After GMP's header.
#include <flint/fmpq_poly.h>

namespace reckon {
namespace {

constexpr long kHighestOrthogonalDegree = 1000;  // As for the roots of a polynomial.

struct OrthogonalPolynomial : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Expr x = required("x", takes::any, {.takes_solutions = true});

  long degree() const { return in_range(n, 0, kHighestOrthogonalDegree); }
};

struct AssociatedPolynomial : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Expr m = required("m", takes::scalar);
  Expr x = required("x", takes::scalar, {.takes_solutions = true});

  long degree() const { return in_range(n, 0, kHighestOrthogonalDegree); }
};

// Formulas are in the degree u and the variable v.
struct OrthogonalFamily {
  void (*build)(fmpq_poly_struct*, ulong);
  std::string_view weights;  // Of the polynomial and of its first two derivatives, in a sum that is 0.
  std::optional<int> place;  // At which its value is given. With none, its leading coefficient is.
  std::string_view value;
};

template <void (*Build)(fmpz_poly_struct*, ulong)>
void with_whole_coefficients(fmpq_poly_struct* polynomial, ulong degree) {
  FmpzPoly whole;
  Build(whole, degree);
  fmpq_poly_set_fmpz_poly(polynomial, whole);
}

Expr polynomial_at(const Exprs& coefficients, const Expr& places) {
  if (places.is_list()) return map_args(places, [&](const Expr& x) { return polynomial_at(coefficients, x); });
  if (!is_scalar(places) || places.has_infinity())
    fail(Fault::bad_input, "x is a finite number, a formula or a list of them.");
  const Expr value = from_coefficients(coefficients, places);
  return places.has_symbols() || places.has_decimals() ? value : expand(value);
}

constexpr OrthogonalFamily kLegendre = {fmpq_poly_legendre_p, "[u*(u + 1), -2*v, 1 - v^2]", 1, "1"};

Exprs coefficients_by_flint(const OrthogonalFamily& family, long degree) {
  Owned<fmpq_poly_struct, fmpq_poly_clear> polynomial(fmpq_poly_init);
  family.build(polynomial, degree);
  Exprs coefficients;
  for (long k = 0; k <= degree; ++k) {
    Fmpq coefficient;
    fmpq_poly_get_coeff_fmpq(coefficient, polynomial, k);
    coefficients.emplace_back(to_rational(coefficient));
  }
  return coefficients;
}

// The witnesses are the coefficients, lowest first.
Candidate with_coefficients(const Expr& value, const Exprs& coefficients) {
  Candidate answer(value);
  answer.witnesses = coefficients;
  return answer;
}

Candidate by_flint(const OrthogonalFamily& family, const OrthogonalPolynomial& q) {
  const Exprs c = coefficients_by_flint(family, q.degree());
  return with_coefficients(polynomial_at(c, q.x), c);
}

Expr solves_equation(const Exprs& c, const Expr& t, const Expr& weights) {
  const Expr p = from_coefficients(c, t);
  return equation(weights[0] * p + weights[1] * derivative(p, t) + weights[2] * derivative(p, t, 2), 0);
}

Statement has_form(Exprs claims, const Expr& value, const Expr& wanted) {
  claims.push_back(value == wanted ? boolean(true) : equation(value, wanted));
  return {call("and", claims), "the polynomial solves its differential equation, and has the standard scale"};
}

bool has_numbers_as_witnesses(const Candidate& answer, long degree) {
  return answer.has_value() && std::ssize(answer.witnesses) == degree + 1 &&
         std::ranges::all_of(answer.witnesses, &Expr::is_number);
}

Exprs is_member(const OrthogonalFamily& family, const Exprs& c) {
  const Expr t = fresh_symbol();
  const Expr n = std::ssize(c) - 1;
  return {solves_equation(c, t, formula(family.weights, {n, t})),
          equation(family.place ? from_coefficients(c, *family.place) : c.back(), formula(family.value, {n}))};
}

std::optional<Statement> is_of_family(const OrthogonalFamily& family, const OrthogonalPolynomial& q,
                                      const Candidate& answer) {
  if (!has_numbers_as_witnesses(answer, q.degree())) return std::nullopt;
  return has_form(is_member(family, answer.witnesses), answer.value, polynomial_at(answer.witnesses, q.x));
}

// The definition, from the coefficients of P_n. A negative order is a multiple of the positive one.
Expr associated_with(Exprs c, const AssociatedPolynomial& q) {
  if (!q.m.is_integer()) fail(Fault::bad_input, "The order m must be a whole number.");
  const long n = q.degree();
  const long m = in_range(q.m.integer(), -n, kHighestOrthogonalDegree);
  const long times = std::abs(m);
  if (times > n) return 0;
  const auto factorial_of = [](long k) { return call("factorial", {k}); };
  const Expr scale = m < 0 ? factorial_of(n + m) / factorial_of(n - m) : pow(-1, m);
  for (long k = times; k <= n; ++k) c[k - times] = scale * c[k] * factorial_of(k) / factorial_of(k - times);
  c.resize(n + 1 - times);
  return polynomial_at(c, q.x) * pow(1 - pow(q.x, 2), rational(times, 2));
}

Candidate by_differentiating_legendre(const AssociatedPolynomial& q) {
  const Exprs c = coefficients_by_flint(kLegendre, q.degree());
  return with_coefficients(associated_with(c, q), c);
}

std::optional<Statement> is_associated_legendre(const AssociatedPolynomial& q, const Candidate& answer) {
  if (!has_numbers_as_witnesses(answer, q.degree())) return std::nullopt;
  return has_form(is_member(kLegendre, answer.witnesses), answer.value, associated_with(answer.witnesses, q));
}

// The kernel proves no identity in a rounded decimal, so a symbol stands for it in the coefficients.
Expr order_in_coefficients(const AssociatedPolynomial& q) { return q.m.has_decimals() ? Expr::symbol("#order") : q.m; }

Expr laguerre_from(const Exprs& c, const AssociatedPolynomial& q) {
  return polynomial_at(substitute(list(c), order_in_coefficients(q), q.m).args(), q.x);
}

// The coefficient of x^k is (-1)^k*binomial(n + m, n - k)/k!.
Candidate by_binomial_coefficients(const AssociatedPolynomial& q) {
  if (q.m.has_infinity()) fail(Fault::bad_input, "The order m must be finite.");
  const long n = q.degree();
  Exprs c(n + 1);
  Expr binomial = 1;
  for (long k = n; k >= 0; --k) {
    c[k] = pow(-1, k) * binomial / call("factorial", {k});
    binomial = binomial * (order_in_coefficients(q) + k) / (n - k + 1);
  }
  return with_coefficients(laguerre_from(c, q), c);
}

// The equation fixes each coefficient from the one above it, whatever m is.
std::optional<Statement> is_associated_laguerre(const AssociatedPolynomial& q, const Candidate& answer) {
  const Exprs& c = answer.witnesses;
  if (!answer.has_value() || std::ssize(c) != q.degree() + 1) return std::nullopt;
  const Expr t = fresh_symbol();
  return has_form({solves_equation(c, t, list({q.n, order_in_coefficients(q) + 1 - t, t})),
                   equation(c.back(), pow(-1, q.degree()) / call("factorial", {q.n}))},
                  answer.value, laguerre_from(c, q));
}

Op declare_family(Declaration<OrthogonalPolynomial> op, const OrthogonalFamily& family) {
  op.methods = {std::bind_front(by_flint, family)};
  op.statement = std::bind_front(is_of_family, family);
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> orthogonal_polynomial_ops() {
  return {
      declare_family({.name = "legendre",
                      .doc = "Legendre's polynomial P_n(x), with P_n(1) = 1.",
                      .examples = {{"legendre(2, x)", "3*x^2/2 - 1/2"}},
                      .keywords = "legendrep ; orthogonal",
                      .methods = {}},
                     kLegendre),
      declare<AssociatedPolynomial>({
          .name = "assoc_legendre",
          .doc = "The associated Legendre function: (-1)^m*(1 - x^2)^(m/2) times the mth derivative of P_n(x). The "
                 "sign is Condon and Shortley's.",
          .examples = {{"assoc_legendre(2, 1, x)", "-3*x*sqrt(1 - x^2)"}},
          .keywords = "lpmv ; associated spherical harmonics",
          .methods = {by_differentiating_legendre},
          .statement = is_associated_legendre,
      }),
      declare<AssociatedPolynomial>({
          .name = "assoc_laguerre",
          .doc = "The generalised Laguerre polynomial of degree n and any order m, which is binomial(n + m, n) at 0.",
          .examples = {{"assoc_laguerre(2, 1, x)", "x^2/2 - 3*x + 3"}},
          .keywords = "genlaguerre ; associated generalized hydrogen",
          .methods = {by_binomial_coefficients},
          .statement = is_associated_laguerre,
      }),
      declare_family({.name = "hermite",
                      .doc = "The physicists' Hermite polynomial H_n(x), which leads with 2^n. The probabilists' is "
                             "hermite(n, x/sqrt(2))/sqrt(2)^n.",
                      .examples = {{"hermite(3, x)", "8*x^3 - 12*x"}},
                      .keywords = "hermiteh ; orthogonal",
                      .methods = {}},
                     {with_whole_coefficients<fmpz_poly_hermite_h>, "[2*u, -2*v, 1]", std::nullopt, "2^u"}),
      declare_family({.name = "laguerre",
                      .doc = "Laguerre's polynomial L_n(x), with L_n(0) = 1.",
                      .examples = {{"laguerre(2, x)", "x^2/2 - 2*x + 1"}},
                      .keywords = "laguerrel ; orthogonal",
                      .methods = {}},
                     {fmpq_poly_laguerre_l, "[u, 1 - v, v]", 0, "1"}),
      declare_family({.name = "chebyshev_t",
                      .doc = "Chebyshev's polynomial of the first kind: T_n(cos(t)) = cos(n*t).",
                      .examples = {{"chebyshev_t(3, x)", "4*x^3 - 3*x"}},
                      .keywords = "chebyshevt chebyt ; orthogonal",
                      .methods = {}},
                     {with_whole_coefficients<fmpz_poly_chebyshev_t>, "[u^2, -v, 1 - v^2]", 1, "1"}),
      declare_family({.name = "chebyshev_u",
                      .doc = "Chebyshev's polynomial of the second kind: U_n(cos(t)) = sin((n + 1)*t)/sin(t).",
                      .examples = {{"chebyshev_u(2, x)", "4*x^2 - 1"}},
                      .keywords = "chebyshevu chebyu ; orthogonal",
                      .methods = {}},
                     {with_whole_coefficients<fmpz_poly_chebyshev_u>, "[u*(u + 2), -3*v, 1 - v^2]", 1, "u + 1"}),
  };
}

}  // namespace reckon
