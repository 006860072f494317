// Rational integrands: a polynomial part, Hermite's reduction at each repeated factor, and a logarithmic part.
//
// The answer is unique but for a constant, so the choices here are all of form: x^k as the variable, the line in whose
// powers the polynomial part is written, and a single product where the answer is one.
#include <numeric>

#include "math/arith/polynomial.h"
#include "math/integrands/common/binomial_limit.h"
#include "math/integrands/rational/logarithms.h"
#include "math/integrands/rational/methods.h"
#include "math/integrands/rational/partial_fractions.h"

namespace reckon::fractions {
namespace {

// Plain powers of x read best, so another form must be shorter by a third.
bool is_clearly_shorter(size_t length, size_t plain) { return 3 * length < 2 * plain; }

bool is_variable(const Dense& p) { return p.degree() == 1 && p[0].is_zero(); }

// The greatest k for which x*f is a function of x^k, and the integrand in that variable.
std::pair<long, Scalar> in_highest_power(const Scalar& f, Field& field) {
  const Scalar& x = field.variable();
  const Product product = as_product(f * x, field);
  long k = 0;
  for (const auto& [base, exponent] : product.factors) k = std::gcd(k, is_variable(base) ? exponent : base.step());
  if (k < 2) return {1, f};
  Scalar g = product.unit / (x * k);
  for (const auto& [base, exponent] : product.factors) {
    Scalar part = is_variable(base) ? x : base.deflated(k).value_at(x);
    if (Atom* atom = part.powers.back().first; !atom->is_shown_negated) atom->is_shown_negated = part.number < 0;
    g = g * part.unfactored_power(exponent / (is_variable(base) ? k : 1));
  }
  return {k, g};
}

// Coprime squarefree factors. A divisor that was given in one piece stays so if it can.
Product in_blocks(const Scalar& f, Field& field) {
  Scalar apart = f.factored();
  for (const auto& [atom, exponent] : f.powers) {
    const Scalar& parts = field.factors_of(*atom);
    const bool is_intact = std::ranges::all_of(parts.powers, [&, exponent = exponent](const auto& part) {
      return part.second == 1 && std::ranges::count(apart.powers, std::pair(part.first, exponent)) == 1;
    });
    if (exponent < 0 && is_intact) apart = apart * parts.power(-exponent) * Scalar(1, {{atom, exponent}});
  }
  return as_product(apart, field);
}

// f = q*prod p^n is the slope of A*prod p^(n + 1) if q = A'*P + A*S, for P = prod p and S = P*sum (n + 1)*p'/p.
std::optional<Expr> as_one_product(const Product& f, const Expr& x) {
  Dense rest = Dense::constant(f.unit);
  Dense all = Dense::constant(1);
  Dense slopes;
  long degree = 0;
  for (const auto& [base, exponent] : f.factors) {
    if (exponent == -1) return std::nullopt;
    if (exponent != 1) degree += base.degree();
  }
  if (degree < 2) return std::nullopt;
  for (const auto& [base, exponent] : f.factors) {
    if (exponent == 1) rest = rest * base;
  }
  if (rest.degree() < degree - 1) return std::nullopt;
  for (const auto& [base, exponent] : f.factors) {
    if (exponent == 1) continue;
    slopes = slopes * base + all * base.slope() * (exponent + 1);
    all = all * base;
  }
  Dense found;
  while (rest.degree() >= degree - 1) {
    const Dense term = Dense::monomial(1, rest.degree() - degree + 1);
    const Dense image = term.slope() * all + term * slopes;
    if (image.degree() != rest.degree()) return std::nullopt;
    const Scalar size = rest.leading() / image.leading();
    found = found + term * size;
    rest = rest - image * size;
  }
  if (!rest.is_zero()) return std::nullopt;
  Exprs powers;
  for (const auto& [base, exponent] : f.factors) {
    if (exponent != 1) powers.push_back(pow(base.to_expr(x), exponent + 1));
  }
  return found.times(x, powers);
}

// For f = q*M^m/L^n with lines M and L, and no residue at infinity. With D = M'*L - M*L', the slope of M^(m + 1)*L^j is
// (m + 1 + j)*M'*M^m*L^j - j*D*M^m*L^(j - 1). So the powers of L rise, and end at j = -m - 1.
std::optional<Expr> with_zero_kept(const Product& f, const Expr& x) {
  const auto [pole, zero] = std::ranges::minmax_element(f.factors, {}, &Factor::exponent);
  if (degree_of(f) > -2 || pole->base.degree() != 1 || zero->base.degree() != 1 || zero->exponent < 1)
    return std::nullopt;
  const long m = zero->exponent;
  const long n = -pole->exponent;
  Dense rest = Dense::constant(f.unit);
  for (const Factor& other : f.factors) {
    if (&other == &*pole || &other == &*zero) continue;
    if (other.exponent < 0) return std::nullopt;
    rest = rest * in_powers_of(other.base, pole->base).power(other.exponent);
  }
  if (n - m - 1 > m + rest.degree()) return std::nullopt;  // More terms than partial fractions have.
  const Dense line = in_powers_of(zero->base, pole->base);
  const Expr kept = pow(zero->base.to_expr(x), m + 1);
  const Expr divisor = pole->base.to_expr(x);
  Exprs terms;
  Scalar carried;
  for (long j = 1 - n; j <= -m - 1; ++j) {
    const Scalar size = (rest[j - 1 + n] - carried) / (line[0] * pole->base[1] * j);
    terms.push_back(size.times({kept, pow(divisor, j)}));
    carried = size * zero->base[1] * (m + 1 + j);
  }
  return add(terms);
}

Expr integral_of_polynomial_part(const Product& f, const Expr& x) {
  const long degree = degree_of(f);
  if (degree < 0) return 0;
  const bool has_poles = std::ranges::any_of(f.factors, [](const Factor& each) { return each.exponent < 0; });
  std::vector<Factor> lines = {{Dense::monomial(1, 1), 0}};
  for (const Factor& factor : f.factors) {
    if (is_variable(factor.base)) {
      lines[0].exponent = factor.exponent;
    } else if (factor.base.degree() == 1 && degree > 1 && factor.exponent != 1) {
      lines.push_back(factor);
    }
  }
  const auto terms_for = [&](const Factor& line) { return degree + 1 - (has_poles ? 0 : line.exponent); };
  const long fewest = terms_for(std::ranges::min(lines, {}, terms_for));
  struct Form {
    const Dense* line;
    Dense series;
    size_t length;
  };
  std::optional<Form> best;
  for (const Factor& line : lines) {
    constexpr long kMostTermsForOne = 4;  // The terms of no form are so much shorter than those of another.
    if (terms_for(line) > kMostTermsForOne * fewest) continue;
    Form form{&line.base, expansion_at_infinity(f, line.base), 0};
    constexpr size_t kNamesInPower = 3;  // As in x^3/3.
    const size_t power_length =
        kNamesInPower +
        (is_variable(line.base) ? 0 : std::max<size_t>(line.base[0].length(), 1) + line.base[1].length());
    for (const Scalar& c : form.series.coefficients()) form.length += c.is_zero() ? 0 : c.length() + power_length;
    if (!best ||
        (is_variable(*best->line) ? is_clearly_shorter(form.length, best->length) : form.length < best->length))
      best = std::move(form);
  }
  const Expr base = best->line->to_expr(x);
  Exprs terms;
  for (long k = 0; k <= best->series.degree(); ++k) {
    const long power = degree + 1 - k;
    terms.push_back((best->series[k] / ((*best->line)[1] * power))
                        .times({power == 1 ? (*best->line)[1].times({x}) : pow(base, power)}));
  }
  return add(terms);
}

// Hermite: a numerator is u*p' + v*p, and u*p'/p^k integrates by parts.
Expr integral_at_pole(const Product& f, const Factor& pole, const Setting& setting) {
  const Dense& p = pole.base;
  const Dense slope = p.slope();
  const Dense reciprocal = pole.exponent < -1 ? inverse(slope, p) : Dense();
  const Expr base = pole.exponent < -1 ? p.to_expr(setting.variable) : Expr();
  Exprs terms;
  Dense carried;
  long k = -pole.exponent;
  for (const Dense& numerator : numerators_at(f, pole)) {
    const Dense above = numerator + carried;
    if (--k == 0) {
      terms.push_back(logarithmic_part(above, p, setting));
    } else {
      const Dense u = above * reciprocal % p;
      terms.push_back((u * Scalar(-k).power(-1)).times(setting.variable, {pow(base, -k)}));
      carried = p.degree() == 1 ? Dense() : (above - u * slope) / p + u.slope() * Scalar(k).power(-1);
    }
  }
  return add(terms);
}

Expr integral_of_product(const Product& f, const Setting& setting) {
  const Expr& x = setting.variable;
  if (f.factors.empty()) return f.unit.times({x});
  if (const auto found = as_one_product(f, x)) return *found;
  Exprs terms = {integral_of_polynomial_part(f, x)};
  for (const Factor& factor : f.factors) {
    if (factor.exponent < 0) terms.push_back(integral_at_pole(f, factor, setting));
  }
  const Expr apart = add(terms);
  const std::optional<Expr> kept = with_zero_kept(f, x);
  return kept && is_clearly_shorter(length_of(*kept), length_of(apart)) ? *kept : apart;
}

// Whether it is a power of x over a power of a binomial, with a logarithm for each of too many zeros.
bool is_left_to_gauss(const Product& f) {
  const auto is_sum = [](const Factor& each) { return !is_variable(each.base); };
  if (std::ranges::count_if(f.factors, is_sum) != 1) return false;
  const auto& [base, exponent] = *std::ranges::find_if(f.factors, is_sum);
  return exponent < 0 && base.degree() > kMostZerosOfBinomial && base.step() == base.degree();
}

// The line c + d*x, if a sum in f such as a + b*(c + d*x)^3 holds x only in its powers.
std::optional<Expr> inner_line(const Expr& f, const Expr& x) {
  for (const Expr& factor : factors_of(f)) {
    const Expr base = base_and_exponent(factor).first;
    const Exprs powers =
        parts_where(base, [&x](const Expr& e) { return e.is(Kind::pow) && e[0].is(Kind::add) && contains(e, x); });
    if (powers.empty() || !slope_and_offset(powers[0][0], x)) continue;
    if (!contains(substitute(base, powers[0][0], fresh_symbol()), x)) return powers[0][0];
  }
  return std::nullopt;
}

}  // namespace
}  // namespace reckon::fractions

namespace reckon {

std::optional<Expr> by_rational_function(const Expr& f, const Expr& x, Integrator& integrator) {
  using namespace fractions;
  if (f.has_decimals() || !is_rational_function(f, x) || (f.is(Kind::add) && is_polynomial(f, x))) return std::nullopt;
  if (const auto line = inner_line(f, x)) {
    const auto [slope, offset] = *slope_and_offset(*line, x);
    const Expr t = fresh_symbol(0);
    return integrator.substituting(substitute(substitute(f, *line, t), x, (t - offset) / slope) / slope, t, *line);
  }
  Field field({f}, x, integrator.scope);
  const Scalar given = field.read(f);
  if (given.is_zero()) return 0;
  const auto [k, g] = in_highest_power(given, field);
  if (const Product whole = as_product(g, field); is_left_to_gauss(whole)) {
    if (auto found = as_one_product(whole, pow(x, k))) return found;
    fail(Fault::too_large, "The divisor has too many zeros.");
  }
  Product product = in_blocks(g, field);
  join_mirrored_poles(product);
  const bool is_given_variable = !x.name().starts_with('~');  // And no fresh symbol.
  return integral_of_product(product, {field, pow(x, k), is_given_variable});
}

}  // namespace reckon
