#include "math/arith/polynomial_roots.h"

#include <numeric>

#include "math/arith/aberth.h"
#include "math/arith/complex_roots.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/term/formula.h"
#include "math/term/print.h"
// After FLINT's own.
#include <acb_poly.h>

namespace reckon {
namespace {

constexpr size_t kHighestSolvedDegree = 1000;

Exprs roots_of_irreducible(const Exprs& c, const Scope& scope);

// Each decimal has enough digits to be nearer to its own root than to any other.
Exprs named_roots(const Exprs& c) {
  const Precision working(256);
  const std::vector<Ball> roots = complex_roots(c);
  const FmpzPoly whole(c);
  Exprs cleared;
  for (slong k = 0; k < whole->length; ++k) cleared.emplace_back(to_integer(whole->coeffs + k));
  const Expr polynomial = from_coefficients(cleared, Expr::symbol("z", 0));
  Exprs named;
  for (const Ball& root : roots) {
    double nearest = 1e300;
    for (const Ball& other : roots) {
      if (&other != &root) nearest = std::min(nearest, (root - other).log_size());
    }
    const long digits = std::max(6L, static_cast<long>((root.log_size() - nearest) * 0.302) + 3);
    named.push_back(Expr::node(Kind::call, {polynomial, canonical(to_decimal(root, digits))}, "root_of"));
  }
  return named;
}

std::optional<std::vector<Ball>> separated_roots(const Exprs& c, long bits) {
  if (auto found = many_roots(c, bits)) return found;
  const Precision working(bits);
  Owned<acb_poly_struct, acb_poly_clear> polynomial(acb_poly_init);
  for (size_t k = 0; k < c.size(); ++k) acb_poly_set_coeff_acb(polynomial, static_cast<slong>(k), enclose(c[k]));
  const BallArray found(c.size() - 1);
  if (acb_poly_find_roots(found.data(), polynomial, nullptr, 0, bits) < found.size()) return std::nullopt;
  return found.to_vector();
}

// If p(unit*t) is a real or an imaginary polynomial in t, the roots of p are mirrored in the axis through `unit`.
bool has_mirrored_roots(const Exprs& c, const Expr& unit) {
  return std::ranges::any_of(Exprs{1, imaginary_unit()}, [&](Expr factor) {
    return std::ranges::all_of(
        c, [&](const Expr& each) { return expand(each * std::exchange(factor, factor * unit)).known(kReal); });
  });
}

// Each part of each root gets its digits, unless it is 0: a separated root that touches a mirror's axis lies on it.
// With no mirror, a part counts as 0 once hundreds of further digits cannot tell it from that.
Exprs decimal_roots(const Exprs& c, const Scope& scope) {
  const bool may_be_real = has_mirrored_roots(c, 1);
  const bool may_be_imaginary = has_mirrored_roots(c, imaginary_unit());
  const auto is_known = [&scope](const Ball& part, bool may_be_zero) {
    return part.may_be_zero() ? may_be_zero : part.accuracy() > bits_for(scope.digits);
  };
  const auto is_sharp = [&](const Ball& root) {
    return is_known(root.real_part(), may_be_imaginary) && is_known(root.imaginary_part(), may_be_real);
  };
  const long most_bits = 20 * bits_for(scope.digits) + 2000;
  for (long bits = bits_for(scope.digits) + 64; bits < most_bits; bits *= 2) {
    const auto found = separated_roots(c, bits);
    if (!found || (2 * bits < most_bits && !std::ranges::all_of(*found, is_sharp))) continue;
    Exprs roots;
    for (const Ball& root : *found) roots.push_back(canonical(to_decimal(root, scope.digits)));
    return roots;
  }
  fail(Fault::unable, "The roots could not be separated. Factor or simplify the polynomial first.");
}

Exprs nth_roots(const Expr& value, long n) {
  if (n == 2) {
    const Expr root = square_root_up_to_sign(value);
    return {-root, root};
  }
  const bool negative = value.known(kNegative) || (value.has_symbols() && looks_negative(value));
  const auto [base, exponent] = base_and_exponent(factored(negative ? -value : value));
  const Expr size = pow(base, exponent / n);  // One of the roots, which is all that is needed.
  Exprs roots;
  for (long k = 0; k < n; ++k) {
    const Expr angle = pi() * rational(2 * k + (negative ? 1 : 0), n);
    roots.push_back(expand(size * (cos(angle) + imaginary_unit() * sin(angle))));
  }
  return roots;
}

// A polynomial in x^k, if its roots in x^k are short.
std::optional<Exprs> by_composition(const Exprs& c, const Scope& scope) {
  size_t step = 0;
  for (size_t k = 1; k < c.size(); ++k) step = c[k] == 0 ? step : std::gcd(step, k);
  if (step < 2 || (c.size() - 1) / step > 2) return std::nullopt;
  Exprs outer;
  for (size_t k = 0; k < c.size(); k += step) outer.push_back(c[k]);
  Exprs roots;
  for (const Expr& value : roots_of_irreducible(outer, scope)) {
    for (const Expr& root : nth_roots(value, static_cast<long>(step))) roots.push_back(root);
  }
  return roots;
}

std::optional<Exprs> roots_of_unity(const Exprs& c) {
  if (!std::ranges::all_of(c, &Expr::is_integer)) return std::nullopt;
  const auto order = static_cast<long>(fmpz_poly_is_cyclotomic(FmpzPoly(c)));
  if (order == 0) return std::nullopt;
  Exprs roots;
  for (long k = 1; k <= order; ++k) {
    if (std::gcd(k, order) == 1) roots.push_back(formula("cos(u) + i*sin(u)", {pi() * rational(2 * k, order)}));
  }
  return roots;
}

Exprs cardano(const Exprs& depressed) {
  const Expr p = depressed[1] / depressed[3];
  const Expr q = depressed[0] / depressed[3];
  const Expr cube_root = formula("(-v/2 + sqrt(v^2/4 + u^3/27))^(1/3)", {p, q});
  return mapped(nth_roots(1, 3), [&](const Expr& unit) { return unit * cube_root - p / (3 * unit * cube_root); });
}

Exprs roots_of_irreducible(const Exprs& c, const Scope& scope) {
  const size_t degree = c.size() - 1;
  if (degree == 1)
    return {c[1].has_symbols() || c[0].has_symbols() ? factored(-c[0] / c[1]) : rationalize(-c[0] / c[1])};
  if (degree == 2 && c[1] != 0) {
    const Expr root = square_root_up_to_sign(expand(c[1] * c[1] - 4 * c[0] * c[2]));
    return mapped({-root, root}, [&c](const Expr& side) {
      const Expr value = (side - c[1]) / (2 * c[2]);
      return value.has_symbols() ? value : rationalize(value);
    });
  }
  if (auto roots = degree > 2 ? roots_of_unity(c) : std::nullopt) return *roots;
  if (auto roots = by_composition(c, scope)) return *roots;
  const Expr x = fresh_symbol(0);
  const Expr shift = -c[degree - 1] / (static_cast<long>(degree) * c[degree]);
  const bool parametric = list(c).has_symbols();
  if (degree <= 6) {
    const Exprs depressed = mapped(coefficients(from_coefficients(c, x + shift), x).value_or(c), cancel);
    std::optional<Exprs> roots = shift != 0 ? by_composition(depressed, scope) : std::nullopt;
    if (!roots && parametric && degree == 3) roots = cardano(depressed);
    if (roots) return mapped(*roots, [&shift](const Expr& root) { return root + shift; });
  }
  if (parametric) {
    fail(Fault::unable,
         "A factor of degree {} with parameters has no short roots. Give the parameters values with 'vars'.", degree);
  }
  return std::ranges::all_of(c, &Expr::is_number) ? named_roots(c) : decimal_roots(c, scope);
}

// sqrt(a + b*sqrt(r)) splits if a^2 - b^2*r is a square; so does the root of a complex number.
Expr denested_root(const Expr& e) {
  if (!e.is(Kind::pow) || e.has_symbols() || !e[1].is_number() || e[1].value().get_den() != 2) return e;
  const Expr inside = expand(e[0]);
  if (!inside.is(Kind::add) || inside.size() != 2 || !inside[0].is_number() || !(inside[1] * inside[1]).is_number())
    return e;
  const Expr gap = sqrt(inside[0] * inside[0] - inside[1] * inside[1]);
  if (!gap.is_number() && !contains(inside, imaginary_unit())) return e;
  const Expr first = sqrt((inside[0] + gap) / 2);
  const Expr second = sqrt((inside[0] - gap) / 2);
  const Precision working(128);
  const Ball wanted = enclose(sqrt(inside));
  // Exactly one of the four is the principal root, and they are far apart.
  for (const Expr& candidate : {first + second, first - second, second - first, -first - second}) {
    if (acb_overlaps(enclose(candidate), wanted) != 0) return rationalize(pow(candidate, 2 * e[1]));
  }
  return e;
}

}  // namespace

Expr denest(const Expr& e) { return rewrite_up(e, denested_root); }

Expr square_root_up_to_sign(const Expr& e) {
  if (!e.has_symbols()) return denest(sqrt(e));
  const Factorization parts = factorization(e);
  Exprs outside = {sqrt(abs(parts.unit))};
  Exprs inside = {call("sign", {parts.unit})};
  for (const auto& [base, exponent] : parts.factors) {
    outside.push_back(pow(base, exponent / 2));
    inside.push_back(pow(base, exponent % 2));
  }
  if (!outside[0].is_number() && mul(inside).is(Kind::add)) {  // Keeps sqrt(2*a + 2*b) in one piece.
    const auto [whole, root] = split_coefficient(outside[0]);
    outside[0] = whole;
    inside.push_back(root * root);
  }
  return mul(outside) * sqrt(mul(inside));
}

bool comes_before(const Expr& a, const Expr& b) {
  if (a.has_symbols() || b.has_symbols()) return !a.has_symbols();
  const Precision working(256);
  const Ball x = enclose(a);
  const Ball y = enclose(b);
  if (x.may_be_real() != y.may_be_real()) return x.may_be_real();
  const Ball gap = x - y;
  return gap.positive() || gap.negative() ? gap.negative() : gap.imaginary_part().negative();
}

std::vector<Root> polynomial_roots(const Expr& polynomial, const Expr& x, const Scope& scope) {
  std::vector<Root> roots;
  for (const auto& [factor, multiplicity] : factorization(polynomial).factors) {
    if (multiplicity < 0 || !contains(factor, x)) continue;
    const std::optional<Exprs> c = coefficients(factor, x);
    if (!c) fail(Fault::unable, "{} is not a polynomial in {}.", quote(factor), quote(x));
    if (c->size() > kHighestSolvedDegree + 1)
      fail(Fault::too_large, "Roots are listed for factors of degree up to 1000. Try nsolve.");
    if (c->size() < 2) continue;
    for (const Expr& value : roots_of_irreducible(*c, scope)) {
      const auto same = std::ranges::find(roots, value, &Root::value);
      if (same == roots.end()) {
        roots.push_back({value, multiplicity});
      } else {
        same->multiplicity += multiplicity;
      }
    }
  }
  std::ranges::stable_sort(roots, comes_before, &Root::value);
  return roots;
}

Expr normal_root_of(const Expr& root_of) {
  const Exprs variables = symbols_of(root_of[0]);
  const auto c = variables.size() == 1 ? coefficients(root_of[0], variables[0]) : std::nullopt;
  if (!c || c->size() < 2 || !std::ranges::all_of(*c, &Expr::is_number) || root_of[1].has_symbols()) {
    fail(Fault::bad_input, "Write root_of(polynomial, decimal), with rational coefficients in one variable.");
  }
  const std::vector<Root> roots = polynomial_roots(root_of[0], variables[0], {});
  for (const long bits : {256, 4096}) {
    const Precision working(bits);
    const Ball near = enclose(root_of[1]).middle();
    std::vector<Ball> distances;  // Squared.
    for (const Root& root : roots) {
      const Ball gap = enclose(root.value) - near;
      distances.push_back(gap.real_part() * gap.real_part() + gap.imaginary_part() * gap.imaginary_part());
    }
    const auto is_less = [](const Ball& a, const Ball& b) { return (a - b).negative(); };
    const auto least = std::ranges::min_element(distances, is_less);
    const auto is_further = [&](const Ball& other) { return is_less(*least, other); };
    if (std::ranges::count_if(distances, is_further) + 1 == std::ssize(distances))
      return roots[least - distances.begin()].value;
  }
  fail(Fault::bad_input, "Two roots are equally near {}. Give a decimal that is nearer to one.", quote(root_of[1]));
}

}  // namespace reckon
