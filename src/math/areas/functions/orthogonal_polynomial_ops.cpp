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

// The witnesses are the coefficients, lowest first.
Candidate by_flint(const OrthogonalFamily& family, const OrthogonalPolynomial& q) {
  Owned<fmpq_poly_struct, fmpq_poly_clear> polynomial(fmpq_poly_init);
  family.build(polynomial, q.degree());
  Exprs coefficients;
  for (long k = 0; k <= q.degree(); ++k) {
    Fmpq coefficient;
    fmpq_poly_get_coeff_fmpq(coefficient, polynomial, k);
    coefficients.emplace_back(to_rational(coefficient));
  }
  Candidate answer(polynomial_at(coefficients, q.x));
  answer.witnesses = std::move(coefficients);
  return answer;
}

std::optional<Statement> is_of_family(const OrthogonalFamily& family, const OrthogonalPolynomial& q,
                                      const Candidate& answer) {
  const Exprs& c = answer.witnesses;
  if (!answer.has_value() || std::ssize(c) != q.degree() + 1 || !std::ranges::all_of(c, &Expr::is_number))
    return std::nullopt;
  const Expr t = fresh_symbol();
  const Expr p = from_coefficients(c, t);
  const Expr weights = formula(family.weights, {q.n, t});
  const Expr wanted = polynomial_at(c, q.x);
  return Statement{
      call("and",
           {equation(weights[0] * p + weights[1] * derivative(p, t) + weights[2] * derivative(p, t, 2), 0),
            equation(family.place ? from_coefficients(c, *family.place) : c.back(), formula(family.value, {q.n})),
            answer.value == wanted ? boolean(true) : equation(answer.value, wanted)}),
      "the polynomial solves its differential equation, and has the standard scale"};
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
                     {fmpq_poly_legendre_p, "[u*(u + 1), -2*v, 1 - v^2]", 1, "1"}),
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
