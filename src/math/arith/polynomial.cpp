#include "math/arith/polynomial.h"

#include "math/arith/ring.h"
#include "math/term/print.h"
// After FLINT's own.
#include <flint/fmpq_poly.h>

namespace reckon {
namespace {

constexpr long kMaxDegree = 1'000'000;
constexpr int kMaxRounds = 12;

bool is_power_of_sum(const Expr& e) {
  return e.is(Kind::add) || (e.is(Kind::pow) && e[0].is(Kind::add) && e[1].is_number() && e[1].value() >= 1);
}

bool is_expanded(const Expr& e) {
  const auto flat = [](const Expr& term) {
    return term.is(Kind::mul) ? std::ranges::none_of(term.args(), is_power_of_sum) : !is_power_of_sum(term);
  };
  return e.is(Kind::add) ? std::ranges::all_of(e.args(), flat) : flat(e);
}

// How many terms it has when multiplied out, if all its powers are whole and of symbols, of functions or of sums.
std::optional<size_t> count_of_plain_terms(const Expr& e) {
  constexpr size_t kMostByHand = 16;  // For more, a ring pays for its making.
  if (e.is(Kind::pow)) {
    const long exponent = e[1].small_integer().value_or(0);
    const bool is_plain = exponent != 0 && (e[0].is(Kind::symbol) || e[0].is(Kind::call));
    return is_plain ? std::optional<size_t>(1) : std::nullopt;
  }
  if (!e.is(Kind::add) && !e.is(Kind::mul))
    return is_scalar(e) && !e.has_infinity() ? std::optional<size_t>(1) : std::nullopt;
  size_t count = e.is(Kind::mul) ? 1 : 0;
  for (const Expr& arg : e.args()) {
    const std::optional<size_t> own = count_of_plain_terms(arg);
    if (!own) return std::nullopt;
    count = e.is(Kind::mul) ? count * *own : count + *own;
    if (count > kMostByHand) return std::nullopt;
  }
  return count;
}

Expr distributed(const Expr& e) {
  if (e.is(Kind::add)) return map_args(e, distributed);
  if (!e.is(Kind::mul)) return e;
  const auto sum = std::ranges::find_if(e.args(), [](const Expr& factor) { return factor.is(Kind::add); });
  if (sum == e.args().end()) return e;
  Exprs factors = e.args();
  return add(mapped(sum->args(), [&](const Expr& term) {
    factors[sum - e.args().begin()] = term;
    return distributed(mul(factors));
  }));
}

bool has_relations(const Ring& ring) {
  return std::ranges::any_of(ring.generators(), [](const Expr& g) {
    return g.is(Kind::pow) || g == imaginary_unit() || g.is_call("abs") || g.is_call("cbrt");
  });
}

bool is_built_from(const Expr& e, const Expr& x, bool allow_division) {
  if (e == x || !contains(e, x)) return true;
  if (e.is(Kind::pow))
    return e[1].is_integer() && (allow_division || e[1].value() > 0) && is_built_from(e[0], x, allow_division);
  return !e.is(Kind::call) &&
         std::ranges::all_of(e.args(), [&](const Expr& arg) { return is_built_from(arg, x, allow_division); });
}

Exprs coefficients_or_refuse(const Expr& e, const Expr& x) {
  std::optional<Exprs> found = coefficients(e, x);
  if (!found) fail(Fault::bad_input, "{} is not a polynomial in {}.", quote(e), quote(x));
  return *std::move(found);
}

struct FmpqPoly : Owned<fmpq_poly_struct, fmpq_poly_clear> {
  explicit FmpqPoly(const Exprs& coefficients = {}) : Owned(fmpq_poly_init) {
    const FmpzPoly whole(coefficients);
    fmpq_poly_set_fmpz_poly(*this, whole);
    if (coefficients.empty()) return;
    const Rational scale = coefficients.back().value() / to_integer(whole->coeffs + whole->length - 1);
    fmpq_poly_scalar_mul_fmpq(*this, *this, Fmpq(scale));
  }
  Expr to_expr(const Expr& x) const {
    Exprs found;
    Fmpq c;
    for (slong k = 0; k < fmpq_poly_length(*this); ++k) {
      fmpq_poly_get_coeff_fmpq(c, *this, k);
      found.emplace_back(to_rational(c));
    }
    return from_coefficients(found, x);
  }
};

bool all_numbers(const Exprs& a, const Exprs& b) {
  return std::ranges::all_of(a, &Expr::is_number) && std::ranges::all_of(b, &Expr::is_number);
}

}  // namespace

Expr expand(const Expr& e) {
  Expr current = e;
  for (int round = 0; round < kMaxRounds && !is_expanded(current); ++round) {
    if (!current.has_raw() && count_of_plain_terms(current)) {
      current = distributed(current);
      continue;
    }
    const Ring ring({current}, true);
    const Ratio ratio = ring.ratio(current);
    current = ratio.above.to_expr();
    if (ratio.below.is_one()) continue;
    const Expr scale = 1 / ratio.below.to_expr();
    current = add(mapped(terms_of(current), [&scale](const Expr& term) { return term * scale; }));
  }
  return current;
}

Expr expand_deep(const Expr& e) {
  const Expr inner = rewrite_up(e, [](const Expr& part) {
    const bool closed = part.is(Kind::call) || (part.is(Kind::pow) && !(part[1].is_integer() && part[1].value() > 0));
    return closed ? map_args(part, [](const Expr& arg) { return is_scalar(arg) ? expand(arg) : arg; }) : part;
  });
  return is_scalar(inner) ? expand(inner) : inner;
}

std::pair<Expr, Expr> numerator_and_denominator(const Expr& e) {
  std::pair<Expr, Expr> parts = {e, 1};
  for (int round = 0; round < kMaxRounds && !e.is_number(); ++round) {
    const Ring ring({parts.first, parts.second});
    Ratio below = ring.ratio(parts.second);
    Ratio ratio = ring.ratio(parts.first);
    if (parts.second != 1) ratio = ratio * Ratio{std::move(below.below), std::move(below.above)};
    Fmpq content;
    fmpq_mpoly_content(content, ratio.below, ring.ctx());
    Fmpq leading;
    fmpq_mpoly_get_term_coeff_fmpq(leading, ratio.below, 0, ring.ctx());
    const Poly scale(ring, fmpq_sgn(leading) / to_rational(content));
    std::pair<Expr, Expr> next = {(ratio.above * scale).to_expr(), (ratio.below * scale).to_expr()};
    if (next.second == 0) fail(Fault::undefined, "Division by zero. For the behaviour nearby, try limit(...).");
    const bool settled = next == parts || !has_relations(ring);
    parts = std::move(next);
    if (settled) break;
  }
  return parts;
}

Expr cancel(const Expr& e) {
  if (e.size() == 0) return e;
  const auto [above, below] = numerator_and_denominator(e);
  return above / below;
}

Expr rationalize(const Expr& e) {
  auto [above, below] = numerator_and_denominator(e);
  for (int round = 0; round < 5 && below.is(Kind::add); ++round) {
    const Ring ring({below});
    const auto root = std::ranges::find_if(ring.generators(), [](const Expr& g) {
      return g == imaginary_unit() || (g.is(Kind::pow) && !g.has_symbols() && g[1] == rational(1, 2) && !g.is_exp());
    });
    if (root == ring.generators().end()) break;
    const Expr conjugate = add(mapped(terms_of(below), [&root](const Expr& term) {
      const Ring own({term});
      return own.index_of(*root) ? -term : term;
    }));
    const Expr product = expand(below * conjugate);
    if (product == 0) break;
    above = expand(above * conjugate);
    below = product;
  }
  return below.is(Kind::add) || below.has_symbols() ? cancel(above / below) : expand(above / below);
}

Expr Factorization::product() const {
  Exprs parts = {unit};
  for (const auto& [base, exponent] : factors) parts.push_back(pow(base, exponent));
  return mul(parts);
}

Factorization factorization(const Expr& e) {
  Factorization result{1, {}};
  const auto take = [&result](const Poly& part, long side) {
    if (part.is_one()) return;
    const auto [unit, factors] = part.factors();
    if (unit != 1) result.unit = result.unit * pow(unit, side);
    for (const auto& [base, exponent] : factors) result.factors.emplace_back(base.to_expr(), side * exponent);
  };
  if (const Ring ring({e}); !has_relations(ring)) {
    const Ratio ratio = ring.ratio(e);
    take(ratio.above, 1);
    take(ratio.below, -1);
    return result;
  }
  const auto [above, below] = numerator_and_denominator(e);
  for (const long side : {1, -1}) {
    const Expr& part = side == 1 ? above : below;
    const Ring ring({part});
    const Ratio ratio = ring.ratio(part);
    if (!ratio.below.is_one()) result.factors.emplace_back(ratio.below.to_expr(), -side);
    take(ratio.above, side);
  }
  return result;
}

Expr factored(const Expr& e) { return e.size() == 0 ? e : factorization(e).product(); }

bool is_polynomial(const Expr& e, const Expr& x) { return is_built_from(e, x, false); }
bool is_rational_function(const Expr& e, const Expr& x) { return is_built_from(e, x, true); }

bool is_rational_in_symbols(const Expr& e) {
  return !any_part(e, [](const Expr& part) {
    return part.is(Kind::call) || part.is(Kind::constant) || part.is(Kind::decimal) ||
           (part.is(Kind::pow) && !part[1].is_integer());
  });
}

std::map<Expr, Expr> collect_terms(const Expr& sum, const Exprs& variables) {
  std::map<Expr, Exprs> groups;
  for (const Expr& term : terms_of(sum)) {
    Exprs bound;
    Exprs free;
    for (const Expr& factor : factors_of(term)) {
      const bool depends = std::ranges::any_of(variables, [&factor](const Expr& x) { return contains(factor, x); });
      (depends ? bound : free).push_back(factor);
    }
    groups[mul(bound)].push_back(mul(free));
  }
  std::map<Expr, Expr> collected;
  for (const auto& [part, terms] : groups) {
    if (Expr total = add(terms); total != 0) collected.emplace(part, std::move(total));
  }
  return collected;
}

std::optional<Exprs> coefficients(const Expr& e, const Expr& x) {
  if (!is_scalar(e) || !is_polynomial(e, x)) return std::nullopt;
  std::vector<Exprs> groups;
  for (const Expr& term : terms_of(expand(e))) {
    const auto [coefficient, part] = split_free_factor(term, x);
    const auto [base, exponent] = base_and_exponent(part);
    if (part != 1 && (base != x || !exponent.is_integer())) return std::nullopt;
    if (part != 1 && exponent.value() > kMaxDegree)
      fail(Fault::too_large, "A polynomial has degree at most a million here.");
    const auto degree = part == 1 ? 0 : static_cast<size_t>(exponent.integer().get_si());
    if (groups.size() <= degree) groups.resize(degree + 1);
    groups[degree].push_back(coefficient);
  }
  Exprs found;
  found.reserve(groups.size());
  for (const Exprs& group : groups) found.push_back(group.size() == 1 ? group[0] : add(group));
  while (!found.empty() && (found.back() == 0 || (found.back().is(Kind::add) && cancel(found.back()) == 0)))
    found.pop_back();
  return found;
}

std::optional<std::pair<Expr, Expr>> slope_and_offset(const Expr& e, const Expr& x) {
  if (e == x) return std::pair<Expr, Expr>(1, 0);
  const auto found = e.weight() < 200 ? coefficients(e, x) : std::nullopt;
  return found && found->size() == 2 ? std::optional(std::pair((*found)[1], (*found)[0])) : std::nullopt;
}

Expr from_coefficients(const Exprs& coefficients, const Expr& x) {
  Exprs terms;
  for (size_t k = 0; k < coefficients.size(); ++k) {
    if (coefficients[k] != 0) terms.push_back(coefficients[k] * pow(x, static_cast<long>(k)));
  }
  return add(terms);
}

std::pair<Expr, Expr> divide(const Expr& f, const Expr& g, const Expr& x) {
  Exprs rest = coefficients_or_refuse(f, x);
  const Exprs divisor = coefficients_or_refuse(g, x);
  if (divisor.empty()) fail(Fault::undefined, "Division by the zero polynomial.");
  if (rest.size() < divisor.size()) return {0, from_coefficients(rest, x)};
  if (all_numbers(rest, divisor)) {
    FmpqPoly quotient;
    FmpqPoly remainder;
    fmpq_poly_divrem(quotient, remainder, FmpqPoly(rest), FmpqPoly(divisor));
    return {quotient.to_expr(x), remainder.to_expr(x)};
  }
  Exprs quotient(rest.size() - divisor.size() + 1);
  for (size_t k = quotient.size(); k-- > 0; rest.pop_back()) {
    quotient[k] = rationalize(rest.back() / divisor.back());
    for (size_t j = 0; j + 1 < divisor.size(); ++j) rest[k + j] = cancel(rest[k + j] - quotient[k] * divisor[j]);
  }
  return {from_coefficients(quotient, x), from_coefficients(rest, x)};
}

Expr inverse_modulo(const Expr& f, const Expr& modulus, const Expr& x) {
  const Exprs a = coefficients_or_refuse(f, x);
  const Exprs b = coefficients_or_refuse(modulus, x);
  if (all_numbers(a, b)) {
    FmpqPoly common;
    FmpqPoly inverse;
    FmpqPoly other;
    fmpq_poly_xgcd(common, inverse, other, FmpqPoly(a), FmpqPoly(b));
    if (fmpq_poly_is_one(common) != 0) return inverse.to_expr(x);
  }
  std::pair<Expr, Expr> older = {modulus, 0};  // Each is a remainder, and what multiplies f to give it.
  std::pair<Expr, Expr> newer = {divide(f, modulus, x).second, 1};
  while (contains(newer.first, x)) {
    const auto [quotient, remainder] = divide(older.first, newer.first, x);
    older = std::exchange(newer, {remainder, cancel(older.second - quotient * newer.second)});
  }
  if (newer.first == 0) fail(Fault::unable, "Two factors share a root. Simplify the input first.");
  return cancel(newer.second / newer.first);
}

Expr polynomial_gcd(const Expr& f, const Expr& g) {
  const Ring ring({f, g});
  Poly common = gcd(ring.ratio(f).above, ring.ratio(g).above);
  std::array<Fmpq, 3> contents;
  fmpq_mpoly_content(contents[0], ring.ratio(f).above, ring.ctx());
  fmpq_mpoly_content(contents[1], ring.ratio(g).above, ring.ctx());
  fmpq_mpoly_content(contents[2], common, ring.ctx());
  if (common.is_zero()) return 0;
  fmpq_gcd(contents[0], contents[0], contents[1]);
  return (common * Poly(ring, to_rational(contents[0]) / to_rational(contents[2]))).to_expr();
}

Expr resultant(const Expr& f, const Expr& g, const Expr& x) {
  const Ring ring({f, g, x});
  const Ratio a = ring.ratio(f);
  const Ratio b = ring.ratio(g);
  const std::optional<size_t> index = ring.index_of(x);
  Poly result(ring);
  if (!index || !is_polynomial(f, x) || !is_polynomial(g, x))
    fail(Fault::bad_input, "Both must be polynomials in {}.", quote(x));
  if (a.above.is_zero() || b.above.is_zero()) return 0;
  if (fmpq_mpoly_resultant(result, a.above, b.above, static_cast<slong>(*index), ring.ctx()) == 0) {
    fail(Fault::too_large, "The degrees are too high for a resultant.");
  }
  return cancel(result.to_expr() /
                (a.below.power(b.above.degree(*index)) * b.below.power(a.above.degree(*index))).to_expr());
}

std::pair<Expr, std::vector<PartialFraction>> partial_fractions(const Expr& e, const Expr& x) {
  const auto [above, below] = numerator_and_denominator(e);
  const auto [whole, proper] = divide(above, below, x);
  std::vector<PartialFraction> fractions;
  for (const auto& [factor, power] : factorization(below).factors) {
    if (!contains(factor, x)) continue;
    const Expr base = looks_negative(coefficients_or_refuse(factor, x).back()) ? -factor : factor;
    const Expr block = expand(pow(base, power));
    const Expr others = divide(below, block, x).first;
    Expr rest = divide(proper * inverse_modulo(others, block, x), block, x).second;
    for (long k = power; k > 0; --k) {
      const auto [quotient, remainder] = divide(rest, base, x);
      if (remainder != 0) fractions.push_back({remainder, base, k});
      rest = quotient;
    }
  }
  return {whole, fractions};
}

}  // namespace reckon
