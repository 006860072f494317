// The Risch-Norman ansatz: guess a polynomial in the integrand's own functions over a denominator made of its own
// factors, plus logarithms of those factors, and find the coefficients by linear algebra.
#include <set>

#include "math/areas/antiderivatives/search.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

constexpr size_t kMostUnknowns = 500;
constexpr size_t kMostUnknownsWithParameters = 60;
constexpr size_t kMostKernels = 6;

// The functions of x that the integrand and their derivatives need.
Exprs kernels_of(const Expr& f, const Expr& x) {
  Exprs seen = {f, x};
  Exprs kernels;
  for (int round = 0; round < 4; ++round) {
    Exprs next = Ring(seen).generators();
    std::erase_if(next, [&x](const Expr& g) { return !contains(g, x); });
    if (next == kernels || next.size() > kMostKernels) return next;
    kernels = next;
    for (const Expr& kernel : kernels) seen.push_back(in_sines_and_cosines(derivative(kernel, x)));
  }
  return kernels;
}

// How high a power of the kernel is independent of the lower ones.
long algebraic_degree(const Expr& kernel) {
  if (kernel.is_call("cos")) return 2;
  return kernel.is(Kind::pow) && kernel[0].is(Kind::add) && kernel[1].is_number() ? kernel[1].value().get_den().get_si()
                                                                                  : 1000;
}

Expr reduced(const Expr& polynomial) {
  const Expr flat = expand(polynomial);
  return has_call(flat, "cos") ? expand(without_squares_of(flat, "cos")) : flat;
}

class Ansatz {
 public:
  Ansatz(const Expr& f, const Expr& x, Exprs kernels) : x_(x), kernels_(std::move(kernels)) {
    std::tie(above_, below_) = numerator_and_denominator(f);
    std::set<Expr> factors;
    for (const auto& [base, exponent] : factorization(below_).factors) {
      if (!contains(base, x)) continue;
      // An exponential or a root keeps its multiplicity in the integral; any other factor loses one.
      tight_ = tight_ * pow(base, base.is(Kind::pow) ? exponent : exponent - 1);
      factors.insert(base);
    }
    for (const Expr& kernel : kernels_) {
      for (const auto& factor : factorization(numerator_and_denominator(derivative(kernel, x)).second).factors)
        factors.insert(factor.first);
      if (kernel.is_exp() && !is_polynomial(kernel[1], x)) extras_.push_back(call("Ei", {kernel[1]}));
    }
    for (const Expr& factor : factors) {
      if (!contains(factor, x) || factor.is(Kind::pow)) continue;
      extras_.push_back(log(factor));
      if (factor == x * x + 1) extras_.push_back(call("atan", {x}));
      if (factor == log(x)) extras_.push_back(call("li", {x}));
    }
  }

  std::optional<Expr> solve(bool loose, const Scope& scope) const {
    const Expr denominator = expand(loose ? below_ : tight_);
    const Exprs monomials = monomials_over(denominator, loose);
    if (monomials.empty()) return std::nullopt;
    // Everything is multiplied by scale*denominator^2*below, which leaves polynomials.
    Exprs slopes = mapped(kernels_, [this](const Expr& k) { return in_sines_and_cosines(derivative(k, x_)); });
    for (const Expr& extra : extras_) slopes.push_back(in_sines_and_cosines(derivative(extra, x_)));
    Expr scale = 1;
    for (const Expr& slope : slopes) scale = expand(scale * numerator_and_denominator(slope * scale).second);
    const auto scaled = [&](const Expr& e) { return cancel(scale * in_sines_and_cosines(derivative(e, x_))); };
    const Expr common = polynomial_gcd(expand(denominator * denominator), below_);
    const Expr left = cancel(below_ / common);
    const Expr own_slope = scaled(denominator);

    Exprs candidates;
    Exprs columns;
    for (const Expr& monomial : monomials) {
      candidates.push_back(monomial / denominator);
      columns.push_back(reduced(left * (scaled(monomial) * denominator - monomial * own_slope)));
    }
    for (const Expr& extra : extras_) {
      candidates.push_back(extra);
      columns.push_back(reduced(left * denominator * denominator * scaled(extra)));
    }
    const auto weights = match(columns, reduced(above_ * scale * cancel(denominator * denominator / common)), scope);
    if (!weights) return std::nullopt;
    Exprs rational;
    Exprs rest;
    for (size_t k = 0; k < candidates.size(); ++k)
      (k < monomials.size() ? rational : rest).push_back((*weights)[k] * candidates[k]);
    return factored(add(rational)) + add(rest);
  }

 private:
  Exprs monomials_over(const Expr& denominator, bool loose) const {
    Exprs all = kernels_;
    all.insert(all.end(), {above_, below_, denominator});
    const Ring ring(all);
    Exprs monomials = {1};
    for (const Expr& kernel : kernels_) {
      const auto degree = [&](const Expr& e) { return ring.ratio(e).above.degree(ring.index_of(kernel).value_or(0)); };
      long top = std::max(degree(above_) - degree(below_), 0L) + degree(denominator) + (kernel.is_exp() ? 0 : 1) +
                 (loose ? 1 : 0);
      top = std::min(top, algebraic_degree(kernel) - 1);
      if (monomials.size() * (top + 1) > kMostUnknowns) return {};
      const Exprs lower = monomials;
      for (long k = 1; k <= top; ++k) {
        for (const Expr& monomial : lower) monomials.push_back(monomial * pow(kernel, k));
      }
    }
    return monomials;
  }

  std::optional<Exprs> match(const Exprs& columns, const Expr& target, const Scope& scope) const {
    std::map<Expr, Exprs> rows;
    for (size_t k = 0; k <= columns.size(); ++k) {
      for (const auto& [part, coefficient] : collect_terms(k < columns.size() ? columns[k] : target, {x_})) {
        // A constant in an exponent belongs to the coefficient.
        const Expr key = rewrite_down(part, [this](const Expr& e) -> std::optional<Expr> {
          if (e.is(Kind::mul)) return std::nullopt;
          return e.is_exp() && e[1].is(Kind::add) && !contains(e[1][0], x_) ? exp(e[1] - e[1][0]) : e;
        });
        Expr& entry = rows.try_emplace(key, columns.size() + 1).first->second[k];
        entry = entry + coefficient * part / key;
      }
    }
    if (rows.empty()) return std::nullopt;
    Matrix a(rows.size(), columns.size());
    Exprs b;
    for (const auto& [part, row] : rows) {
      for (size_t k = 0; k < columns.size(); ++k) a(b.size(), k) = row[k];
      b.push_back(row.back());
    }
    return a.is_rational() || columns.size() <= kMostUnknownsWithParameters ? solve_linear(a, b, scope) : std::nullopt;
  }

  Expr x_;
  Exprs kernels_;
  Expr above_;
  Expr below_;
  Expr tight_ = 1;
  Exprs extras_;
};

}  // namespace

std::optional<Expr> by_risch_norman(const Expr& f, const Expr& x, Search& search) {
  if (is_rational_function(f, x) || f.weight() > 300 || has_call(f, "abs sign floor ceil piecewise"))
    return std::nullopt;
  const Expr form = expand_angles(in_exponentials(f, kHyperbolic));
  const Exprs kernels = kernels_of(form, x);
  if (kernels.size() > kMostKernels) return std::nullopt;
  const Ansatz ansatz(form, x, kernels);
  for (const bool loose : {false, true}) {
    if (auto found = search.offer(f, x, ansatz.solve(loose, search.scope))) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
