#include "math/arith/forms.h"
// After FLINT's own.
#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <numeric>
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kHighestDenseDegree = 400;  // These changes fill in every power up to the degree.
constexpr long kAdditionsInAStep = 60;     // Of coefficients of one word.
constexpr long kProductsInAStep = 40;      // Of two terms.
constexpr long kStepsToFactorATerm = 10;

const fmpz_mpoly_struct* whole_part(const Poly& p) { return static_cast<const fmpq_mpoly_struct*>(p)->zpoly; }

void require_dense_size(bool fits) {
  if (!fits) fail(Fault::too_large, "The degree is too high for a change of variables.");
}

// Collects whole terms in any order, which the content of another polynomial multiplies.
class TermCollector {
 public:
  TermCollector(const Ring& ring, const Poly& model) : sum_(ring) {
    fmpq_set(raw()->content, static_cast<const fmpq_mpoly_struct*>(model)->content);
  }
  void take(const fmpz* coefficient, const Exponents& exponents) {
    if (fmpz_is_zero(coefficient) == 0)
      fmpz_mpoly_push_term_fmpz_ui(raw()->zpoly, coefficient, exponents.data(), sum_.ctx()->zctx);
  }
  Poly finish() {
    fmpz_mpoly_sort_terms(raw()->zpoly, sum_.ctx()->zctx);
    fmpz_mpoly_combine_like_terms(raw()->zpoly, sum_.ctx()->zctx);
    fmpq_mpoly_reduce(sum_, sum_.ctx());
    return std::move(sum_);
  }

 private:
  fmpq_mpoly_struct* raw() { return sum_; }
  Poly sum_;
};

ulong sum_of_exponents(const Exponents& exponents) { return std::accumulate(exponents.begin(), exponents.end(), 0UL); }

// The places of the terms, each after a number that it shares with those that differ only by a power of x/y.
std::vector<std::pair<ulong, long>> in_lines(const Poly& p, size_t x, size_t y) {
  std::vector<slong> degrees(fmpq_mpoly_ctx_nvars(p.ctx()));
  fmpq_mpoly_degrees_si(degrees.data(), p, p.ctx());
  degrees[y] += std::exchange(degrees[x], 0);
  ulong room = 1;
  for (const slong degree : degrees)
    require_dense_size(degree <= kHighestDenseDegree && !__builtin_mul_overflow(room, degree + 1, &room));
  std::vector<std::pair<ulong, long>> places;
  Exponents exponents;
  for (long i = 0, length = p.length(); i < length; ++i) {
    read_exponents(p, i, exponents);
    exponents[y] += std::exchange(exponents[x], 0);
    ulong line = 0;
    for (size_t k = 0; k < degrees.size(); ++k) line = line * (degrees[k] + 1) + exponents[k];
    places.emplace_back(line, i);
  }
  std::stable_sort(places.begin(), places.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  return places;
}

}  // namespace

Poly monomial_of(const Ring& ring, const Exponents& exponents, const Rational& coefficient) {
  Poly term(ring);
  fmpq_mpoly_set_coeff_fmpq_ui(term, Fmpq(coefficient), exponents.data(), ring.ctx());
  return term;
}

Poly variable_of(const Ring& ring, size_t x) {
  Poly generator(ring);
  fmpq_mpoly_gen(generator, static_cast<slong>(x), ring.ctx());
  return generator;
}

long total_degree(const Poly& p) { return fmpq_mpoly_total_degree_si(p, p.ctx()); }

bool is_homogeneous(const Poly& p) {
  const auto degree = static_cast<ulong>(total_degree(p));
  Exponents exponents;
  for (long i = 0; i < p.length(); ++i) {
    read_exponents(p, i, exponents);
    if (sum_of_exponents(exponents) != degree) return false;
  }
  return true;
}

int sign_of_term(const Poly& p, long place) {
  return fmpz_sgn(whole_part(p)->coeffs + place) * fmpq_sgn(static_cast<const fmpq_mpoly_struct*>(p)->content);
}

void read_exponents(const Poly& p, long place, Exponents& exponents) {
  constexpr ulong kWidestExponent = FLINT_BITS / 2;  // So that no sum of exponents overflows.
  require_dense_size(whole_part(p)->bits <= kWidestExponent);
  exponents.resize(fmpq_mpoly_ctx_nvars(p.ctx()));
  fmpq_mpoly_get_term_exp_ui(exponents.data(), p, place, p.ctx());
}

Poly with_exponents(const Ring& ring, const Poly& p, const std::function<bool(Exponents&)>& change) {
  spend_steps(1 + p.length() / 4);
  TermCollector terms(ring, p);
  Exponents exponents;
  for (long i = 0, length = p.length(); i < length; ++i) {
    read_exponents(p, i, exponents);
    if (change(exponents)) terms.take(whole_part(p)->coeffs + i, exponents);
  }
  return terms.finish();
}

std::vector<Poly> by_residues_of(const Ring& ring, const Poly& p, size_t x, ulong count) {
  require_dense_size(count <= kHighestDenseDegree);
  std::vector<Poly> parts;
  for (ulong j = 0; j < count; ++j)
    parts.push_back(
        with_exponents(ring, p, [&](Exponents& e) { return std::exchange(e[x], e[x] / count) % count == j; }));
  return parts;
}

Poly homogenized(const Ring& ring, const Poly& p, size_t unit) {
  const auto degree = static_cast<ulong>(total_degree(p));
  return with_exponents(ring, p, [&](Exponents& e) {
    e[unit] += degree - sum_of_exponents(e);
    return true;
  });
}

Poly at_ratio(const Ring& ring, const Poly& p, size_t x, const Ratio& value) {
  if (p.degree(x) <= 0) return p;
  std::vector<Poly> parts = by_residues_of(ring, p, x, p.degree(x) + 1);
  Poly sum = parts.back();
  Poly scale(ring, 1);
  for (parts.pop_back(); !parts.empty(); parts.pop_back()) {
    scale = scale * value.below;
    spend_steps((sum.length() * value.above.length() + scale.length() * parts.back().length()) / kProductsInAStep);
    sum = sum * value.above + parts.back() * scale;
  }
  return sum;
}

Poly sheared(const Ring& ring, const Poly& p, size_t x, size_t y, const Rational& slope) {
  if (p.is_zero()) return p;
  const std::vector<std::pair<ulong, long>> places = in_lines(p, x, y);
  const Fmpz shift(slope.get_num());
  const Fmpz scale(slope.get_den());
  const long words = 1 + std::abs(fmpz_mpoly_max_bits(whole_part(p))) / (4 * FLINT_BITS);
  TermCollector terms(ring, p);
  Exponents e;
  FmpzPoly line;
  Fmpz scaled;
  for (size_t i = 0; i < places.size(); ++i) {
    read_exponents(p, places[i].second, e);
    fmpz_pow_ui(scaled, scale, e[y]);
    fmpz_mul(scaled, scaled, whole_part(p)->coeffs + places[i].second);
    fmpz_poly_set_coeff_fmpz(line, static_cast<slong>(e[x]), scaled);
    if (i + 1 < places.size() && places[i + 1].first == places[i].first) continue;
    spend_steps(line->length + words * line->length * line->length / (2 * kAdditionsInAStep));
    fmpz_poly_taylor_shift(line, line, shift);
    const ulong both = e[x] + e[y];
    for (e[x] = 0; e[x] < static_cast<ulong>(line->length); ++e[x]) {
      e[y] = both - e[x];
      terms.take(line->coeffs + e[x], e);
    }
    fmpz_poly_zero(line);
  }
  return terms.finish();
}

Poly root_of_square_factor(const Ring& ring, const Poly& p) {
  require_dense_size(total_degree(p) <= kHighestDenseDegree);
  spend_steps(kStepsToFactorATerm * p.length());
  fmpq_mpoly_factor_t found;
  fmpq_mpoly_factor_init(found, ring.ctx());
  Poly root(ring, 1);
  Poly power(ring);
  const bool is_done = fmpq_mpoly_factor_squarefree(found, p, ring.ctx()) != 0;
  for (slong i = 0; is_done && i < found->num; ++i) {
    fmpq_mpoly_pow_ui(power, found->poly + i, fmpz_get_ui(found->exp + i) / 2, ring.ctx());
    fmpq_mpoly_mul(root, root, power, ring.ctx());
  }
  fmpq_mpoly_factor_clear(found, ring.ctx());
  return root;
}

Expr as_numbers(const Poly& p) {
  Exprs numbers;
  p.for_each_term([&numbers](const Rational& coefficient, const Exponents& exponents) {
    numbers.emplace_back(coefficient);
    for (const ulong exponent : exponents) numbers.emplace_back(static_cast<long>(exponent));
  });
  return list(numbers);
}

Poly from_numbers(const Ring& ring, const Expr& numbers) {
  Exponents exponents(ring.generators().size());
  const auto require = [](bool fits) {
    if (!fits) fail(Fault::unable, "These are not the numbers of a polynomial.");
  };
  require(numbers.is_list() && numbers.size() % (exponents.size() + 1) == 0);
  Poly sum(ring);
  for (size_t i = 0; i < numbers.size();) {
    const Expr& coefficient = numbers[i++];
    for (ulong& exponent : exponents) {
      const long given = numbers[i++].small_integer().value_or(-1);
      require(coefficient.is_number() && given >= 0 && given <= kHighestDenseDegree);
      exponent = given;
    }
    sum = sum + monomial_of(ring, exponents, coefficient.value());
  }
  return sum;
}

}  // namespace reckon
