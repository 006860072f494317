#include "math/arith/ring.h"
// After FLINT's own.
#include <flint/fmpq_mpoly_factor.h>

#include <cmath>
#include <span>

#include "math/term/effort.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr double kMaxTerms = 5e5;      // Building, checking and printing so many takes a third of the default time.
constexpr double kMaxTotalBits = 4e8;  // A reply holds the digits several times over.

[[noreturn]] void too_many_terms() {
  fail(Fault::too_large,
       "Multiplied out, this has over 500,000 terms or 120 million digits. Try coeff(...) or series(...).");
}

// The constructor's default would build a GMP fraction each time, as would a literal 1.
Poly zero_of(const Ring& ring) {
  static const Rational zero;
  return Poly(ring, zero);
}

Poly one_of(const Ring& ring) {
  Poly one = zero_of(ring);
  fmpq_mpoly_one(one, ring.ctx());
  return one;
}

Poly leading_terms(const Poly& whole, long count) {
  Poly part = whole;
  fmpq_mpoly_resize(part, count, whole.ctx());
  fmpq_mpoly_reduce(part, whole.ctx());
  return part;
}

// How far terms merge is hard to foresee, so ever longer parts of a large product are tried before the whole.
void refuse_long_product(const Poly& a, const Poly& b) {
  constexpr long kMostPartialTerms = 1'000'000;  // Over the limit, since later terms may still cancel some.
  constexpr long kGrowth = 4;                    // So the trials cost less than the product does.
  for (long count = kMostPartialTerms / std::max(b.length(), 1L) + 1; 2 * count <= a.length(); count *= kGrowth) {
    Poly part = leading_terms(a, count);
    fmpq_mpoly_mul(part, part, b, a.ctx());
    if (part.length() > kMostPartialTerms) too_many_terms();
  }
}

Ratio lowest_terms(Poly above, Poly below) {
  if (below.is_zero()) fail(Fault::undefined, "Division by zero. For the behaviour nearby, try limit(...).");
  if (below.is_one()) return {std::move(above), std::move(below)};
  const Poly common = below.is_constant() ? below : gcd(above, below);
  if (common.is_one()) return {std::move(above), std::move(below)};
  return {above / common, below / common};
}

Ratio raised(const Ratio& base, const Integer& exponent) {
  if (exponent >= 0) return {base.above.power(exponent), base.below.power(exponent)};
  const Ratio flipped{base.below.power(-exponent), base.above.power(-exponent)};
  return flipped.below.is_constant() ? lowest_terms(flipped.above, flipped.below) : flipped;
}

// The base and the exponent of x, x^n or f(x)^n, of which most polynomials are made.
std::optional<std::pair<Expr, long>> as_plain_power(const Expr& e) {
  const auto is_plain = [](const Expr& base) { return base.is(Kind::symbol) || base.is(Kind::call); };
  if (is_plain(e)) return std::pair(e, 1L);
  const long exponent = e.is(Kind::pow) && is_plain(e[0]) ? e[1].small_integer().value_or(0) : 0;
  return exponent > 0 ? std::optional(std::pair(e[0], exponent)) : std::nullopt;
}

bool is_compound(const Expr& base) {
  return base.is(Kind::add) || base.is(Kind::mul) || base.is(Kind::pow) || base.is_number();
}

// FLINT cannot be stopped, so it is paid first. It works on a dense image in one generator, past any common monomial.
long steps_to_factor(const Poly& f, size_t generators) {
  std::vector<ulong> lowest(generators, UWORD_MAX);
  f.for_each_term([&](const Rational& /*coefficient*/, const std::vector<ulong>& exponents) {
    for (size_t i = 0; i < generators; ++i) lowest[i] = std::min(lowest[i], exponents[i]);
  });
  double shortest = 0;
  for (size_t i = 0; i < generators && !f.is_zero(); ++i) {
    const double length = static_cast<double>(f.degree(i)) - static_cast<double>(lowest[i]);
    if (length > 0 && (shortest == 0 || length < shortest)) shortest = length;
  }
  return std::lround(shortest * std::sqrt(shortest));
}

// Whether it is of degree 1, or a quadratic in one generator whose discriminant is no square.
bool is_plainly_irreducible(const fmpz_mpoly_struct* f, const fmpz_mpoly_ctx_struct* ctx) {
  const slong degree = fmpz_mpoly_total_degree_si(f, ctx);
  if (degree != 2) return degree == 1;
  for (slong generator = 0; generator < fmpz_mpoly_ctx_nvars(ctx); ++generator) {
    if (fmpz_mpoly_is_fmpz_poly(f, generator, ctx) == 0) continue;
    FmpzPoly quadratic;
    fmpz_mpoly_get_fmpz_poly(quadratic, f, generator, ctx);
    const fmpz* c = quadratic->coeffs;
    const Integer discriminant = to_integer(c + 1) * to_integer(c + 1) - 4 * to_integer(c) * to_integer(c + 2);
    return mpz_perfect_square_p(discriminant.get_mpz_t()) == 0;
  }
  return false;
}

// A context is a table of numbers and owns nothing. To fill one takes as long as a short product.
const fmpq_mpoly_ctx_struct& context_for(slong generators) {
  static std::map<slong, fmpq_mpoly_ctx_struct> made;
  const auto [entry, is_new] = made.try_emplace(generators);
  if (is_new) fmpq_mpoly_ctx_init(&entry->second, generators, ORD_LEX);
  return entry->second;
}

}  // namespace

Poly::Poly(const Ring& ring, const Rational& constant) : ring_(&ring) {
  fmpq_mpoly_init(&value_, ctx());
  if (sgn(constant) != 0) fmpq_mpoly_set_fmpq(&value_, Fmpq(constant), ctx());
}
Poly::Poly(const Poly& other) : ring_(other.ring_) {
  fmpq_mpoly_init(&value_, ctx());
  fmpq_mpoly_set(&value_, other, ctx());
}
Poly::Poly(Poly&& other) noexcept : ring_(other.ring_), value_(other.value_) { fmpq_mpoly_init(other, ctx()); }
Poly& Poly::operator=(Poly other) noexcept {
  fmpq_mpoly_swap(&value_, other, ctx());
  return *this;
}
Poly::~Poly() { fmpq_mpoly_clear(&value_, ctx()); }
const fmpq_mpoly_ctx_struct* Poly::ctx() const { return ring_->ctx(); }

Poly operator+(const Poly& a, const Poly& b) {
  Poly result = zero_of(*a.ring_);
  fmpq_mpoly_add(result, a, b, a.ctx());
  return result;
}

Poly operator-(const Poly& a, const Poly& b) {
  Poly result = zero_of(*a.ring_);
  fmpq_mpoly_sub(result, a, b, a.ctx());
  return result;
}

Poly operator*(const Poly& a, const Poly& b) {
  refuse_long_product(a, b);
  Poly result = zero_of(*a.ring_);
  fmpq_mpoly_mul(result, a, b, a.ctx());
  if (static_cast<double>(result.length()) > kMaxTerms) too_many_terms();
  spend_steps(result.length());
  return result;
}

Poly operator/(const Poly& a, const Poly& b) {
  if (b.is_one()) return a;
  Poly result = zero_of(*a.ring_);
  if (b.is_zero() || fmpq_mpoly_divides(result, a, b, a.ctx()) == 0) fail(Fault::unable, "A division was not exact.");
  return result;
}

Poly gcd(const Poly& a, const Poly& b) {
  Poly result = zero_of(*a.ring_);
  spend_steps(a.length() + b.length());
  if (fmpq_mpoly_gcd(result, a, b, a.ctx()) == 0) too_many_terms();
  return result;
}

Poly Poly::power(const Integer& exponent) const {
  if (exponent == 1 || is_one()) return *this;
  const double n = exponent.get_d();
  const auto count = static_cast<double>(length());
  double by_degrees = 1;
  for (size_t i = 0; i < ring_->generators().size(); ++i) by_degrees *= n * static_cast<double>(degree(i)) + 1;
  const double terms =
      count <= 1 ? 1 : std::min(by_degrees, std::exp(std::lgamma(n + count) - std::lgamma(count) - std::lgamma(n + 1)));
  const double bits =
      n * (std::log2(count + (count == 0 ? 1 : 0)) + static_cast<double>(fmpq_height_bits(value_.content)) - 1);
  if (n > 1e9 || terms > kMaxTerms || terms * bits > kMaxTotalBits) too_many_terms();
  constexpr double kBitsInAStep = 128;  // Of the coefficients, which are written and then read.
  spend_steps(std::lround(terms * std::max(bits, 0.0) / kBitsInAStep));
  Poly result(*ring_);
  fmpq_mpoly_pow_ui(result, &value_, exponent.get_ui(), ctx());
  return result;
}

void Poly::for_each_term(const std::function<void(const Rational&, const std::vector<ulong>&)>& visit) const {
  if (fmpq_mpoly_degrees_fit_si(&value_, ctx()) == 0) too_many_terms();
  std::vector<ulong> exponents(std::max<size_t>(ring_->generators().size(), 1));
  Fmpq coefficient;
  for (long i = 0; i < length(); ++i) {
    fmpq_mpoly_get_term_coeff_fmpq(coefficient, &value_, i, ctx());
    fmpq_mpoly_get_term_exp_ui(exponents.data(), &value_, i, ctx());
    visit(to_rational(coefficient), exponents);
  }
}

Expr Poly::to_expr() const {
  Exprs terms;
  terms.reserve(static_cast<size_t>(length()));
  Exprs factors;
  std::map<std::pair<size_t, ulong>, Expr> powers;  // Shared among the terms, of which they would be most.
  for_each_term([&](const Rational& coefficient, const std::vector<ulong>& exponents) {
    factors.assign(1, coefficient);
    for (size_t i = 0; i < exponents.size(); ++i) {
      if (exponents[i] == 0) continue;
      const auto [power, is_new] = powers.try_emplace({i, exponents[i]});
      if (is_new) power->second = ring_->generator_power(i, exponents[i]);
      factors.push_back(power->second);
    }
    terms.push_back(factors.size() == 1 ? factors[0] : mul(factors));
  });
  return add(terms);
}

std::pair<Rational, std::vector<std::pair<Poly, long>>> Poly::factors() const {
  for (size_t i = 0; i < ring_->generators().size(); ++i) {
    if (degree(i) > 1'000'000) fail(Fault::too_large, "A polynomial to factor has degree at most a million.");
  }
  if (is_plainly_irreducible(value_.zpoly, ctx()->zctx)) {
    Poly primitive = *this;
    fmpq_one(primitive.value_.content);
    return {to_rational(value_.content), {{std::move(primitive), 1}}};
  }
  spend_steps(steps_to_factor(*this, ring_->generators().size()));
  fmpq_mpoly_factor_t found;
  fmpq_mpoly_factor_init(found, ctx());
  const bool done = fmpq_mpoly_factor(found, &value_, ctx()) != 0 && fmpq_mpoly_factor_make_integral(found, ctx()) != 0;
  std::pair<Rational, std::vector<std::pair<Poly, long>>> result = {to_rational(found->constant), {}};
  for (slong i = 0; done && i < found->num; ++i) {
    result.second.emplace_back(Poly(*ring_), fmpz_get_si(found->exp + i));
    fmpq_mpoly_set(result.second.back().first, found->poly + i, ctx());
  }
  fmpq_mpoly_factor_clear(found, ctx());
  if (!done) too_many_terms();
  return result;
}

Ratio operator+(const Ratio& a, const Ratio& b) {
  if (a.below.is_one() && b.below.is_one()) return {a.above + b.above, a.below};
  const Poly common = gcd(a.below, b.below);
  const Poly rest = b.below / common;
  return lowest_terms(a.above * rest + b.above * (a.below / common), a.below * rest);
}

Ratio operator*(const Ratio& a, const Ratio& b) { return lowest_terms(a.above * b.above, a.below * b.below); }

Ring::Ring(const Exprs& expressions, bool keep_denominators) : keep_denominators_(keep_denominators) {
  for (const Expr& e : expressions) collect(e);
  // Symbols come first, so that the leading term of a factor is the one that a reader expects.
  for (const bool symbols : {true, false}) {
    for (const auto& [key, denominator] : denominators_) {
      if (key.first.is(Kind::symbol) != symbols) continue;
      indices_[key] = steps_.size();
      steps_.emplace_back(key.first, denominator == 1 && key.second == 1 ? key.second : key.second / denominator);
      generators_.push_back(generator_power(steps_.size() - 1, 1));
    }
  }
  ctx_ = context_for(std::max<slong>(static_cast<slong>(steps_.size()), 1));
}

Expr Ring::generator_power(size_t index, const Integer& exponent) const {
  const auto& [base, step] = steps_[index];
  const Expr count = exponent.fits_slong_p() ? Expr(exponent.get_si()) : Expr(exponent);
  return pow(base, step == 1 ? count : step * count);
}

std::optional<size_t> Ring::index_of(const Expr& generator) const {
  const auto found = std::ranges::find(generators_, generator);
  return found == generators_.end() ? std::nullopt : std::optional<size_t>(found - generators_.begin());
}

Ring::Pieces Ring::pieces_of(const Expr& e) const {
  const auto [base, exponent] = base_and_exponent(e);
  if (base == 0) return {{{{base, exponent}, 1}}};  // 0^(x + 1) is not 0*0^x.
  Pieces pieces;
  for (const Expr& term : terms_of(exponent)) {
    auto [count, unit] = split_coefficient(term);
    if (base.is_number() && base.value() > 0) {
      for (const auto& [prime, times] : small_factors(base.value().get_num()))
        pieces.powers.push_back({{prime, unit}, count * times});
      for (const auto& [prime, times] : small_factors(base.value().get_den()))
        pieces.powers.push_back({{prime, unit}, -count * times});
      continue;
    }
    if (unit == 1 && is_compound(base)) {
      if (keep_denominators_ && count < 0) {
        pieces.powers.push_back({{base, -1}, -count});
        continue;
      }
      const Integer whole = floor_of(count);
      if (whole != 0) pieces.whole = {base, whole};
      count -= whole;
    }
    if (count != 0) pieces.powers.push_back({{base, unit}, count});
  }
  return pieces;
}

void Ring::collect(const Expr& e) {
  if (e.is_number()) return;
  if (!is_scalar(e)) fail(Fault::bad_input, "A number or a formula is needed here, not a list, a condition or text.");
  if (e.is(Kind::add) || e.is(Kind::mul)) {
    for (const Expr& arg : e.args()) collect(arg);
    return;
  }
  if (const auto power = as_plain_power(e)) {
    denominators_.try_emplace({power->first, 1}, 1);
    return;
  }
  const Pieces pieces = pieces_of(e);
  if (pieces.whole) collect(pieces.whole->first);
  for (const Power& power : pieces.powers) {
    Integer& denominator = denominators_.try_emplace(power.key, 1).first->second;
    denominator = lcm(denominator, power.count.get_den());
  }
}

Ratio Ring::fold(const Expr& e, size_t from, size_t to) const {
  if (to - from == 1) return ratio(e[from]);
  const size_t middle = from + (to - from) / 2;
  return e.is(Kind::add) ? fold(e, from, middle) + fold(e, middle, to) : fold(e, from, middle) * fold(e, middle, to);
}

// Written down at once, where fold() would take several products of polynomials for each factor.
std::optional<Poly> Ring::monomial(const Expr& product) const {
  std::vector<ulong> exponents(std::max<size_t>(steps_.size(), 1));
  const std::span<const Expr> factors = product.is(Kind::mul) ? std::span(product.args()) : std::span(&product, 1);
  const bool has_coefficient = factors[0].is_number();
  for (const Expr& factor : factors.subspan(has_coefficient ? 1 : 0)) {
    const auto power = as_plain_power(factor);
    if (!power || denominators_.at({power->first, 1}) != 1) return std::nullopt;
    exponents[indices_.at({power->first, 1})] += power->second;
  }
  Poly term = zero_of(*this);
  if (has_coefficient && sgn(factors[0].value()) == 0) return term;
  fmpq_mpoly_struct* const parts = term;  // FLINT keeps a rational content apart from a primitive polynomial.
  fmpz_mpoly_push_term_ui_ui(parts->zpoly, 1, exponents.data(), ctx()->zctx);
  has_coefficient ? fmpq_set_mpq(parts->content, factors[0].value().get_mpq_t()) : fmpq_one(parts->content);
  return term;
}

Ratio Ring::ratio(const Expr& e) const {
  if (e.is_number()) return {Poly(*this, e.value()), one_of(*this)};
  if (auto term = e.is(Kind::add) ? std::nullopt : monomial(e)) return {*std::move(term), one_of(*this)};
  if (e.is(Kind::add) || e.is(Kind::mul)) return fold(e, 0, e.size());
  const Pieces pieces = pieces_of(e);
  std::optional<Ratio> result;
  if (pieces.whole) result = raised(ratio(pieces.whole->first), pieces.whole->second);
  for (const Power& power : pieces.powers) {
    Ratio generator{zero_of(*this), one_of(*this)};
    fmpq_mpoly_gen(generator.above, static_cast<slong>(indices_.at(power.key)), ctx());
    Ratio factor = raised(generator, Rational(power.count * denominators_.at(power.key)).get_num());
    result = result ? *result * factor : std::move(factor);
  }
  return result ? *std::move(result) : ratio(1);
}

}  // namespace reckon
