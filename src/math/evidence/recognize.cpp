#include "math/evidence/recognize.h"
// After FLINT's own.
#include <flint/fmpz_lll.h>
#include <flint/fmpz_mat.h>

#include <cmath>

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// How many bits a guess may spend. The rest must match by more than chance, over the few hundred guesses tried.
double allowance(const Ball& value) {
  const auto known = static_cast<double>(std::min(value.accuracy(), 400L));
  return std::min(known * 0.6, known - 14);
}

Exprs formulas(std::string_view text) {
  const Unmetered free;
  Exprs constants;
  for (const std::string& item : split(text, ';')) constants.push_back(formula(item));
  return constants;
}

// Small whole numbers c with c[0]*values[0] + ... = 0, by lattice reduction.
std::optional<Exprs> integer_relation(const std::vector<Ball>& values, const Ball& measured) {
  const auto n = static_cast<slong>(values.size());
  const Ball scale =
      Ball::power_of_two(std::min(measured.accuracy(), 400L) - static_cast<long>(std::max(measured.log_size(), 0.0)));
  Owned<fmpz_mat_struct, fmpz_mat_clear> lattice(fmpz_mat_init, n, n + 1);
  for (slong i = 0; i < n; ++i) {
    fmpz_one(fmpz_mat_entry(lattice, i, i));
    arf_get_fmpz(fmpz_mat_entry(lattice, i, n), arb_midref((values[i] * scale).re()), ARF_RND_NEAR);
  }
  fmpz_lll_t settings;
  fmpz_lll_context_init_default(settings);
  fmpz_lll(lattice, nullptr, settings);
  Exprs relation;
  double cost = 0;
  Ball residue;
  for (slong i = 0; i < n; ++i) {
    relation.emplace_back(to_integer(fmpz_mat_entry(lattice, 0, i)));
    cost += std::log2(std::abs(relation.back().value().get_d()) + 1) + 1;
    residue = residue + values[i] * Ball(relation.back().value());
  }
  return cost <= allowance(measured) && residue.may_be_zero() ? std::optional(relation) : std::nullopt;
}

std::optional<Expr> multiple_of_constant(const Ball& value) {
  static const Exprs constants = formulas(
      "pi; pi^2; pi^3; pi^4; pi^5; pi^6; 1/pi; 1/pi^2; sqrt(pi); 1/sqrt(pi); pi^(3/2); e; 1/e; e^2; 1/e^2; sqrt(e); "
      "log(2); log(3); log(5); log(10); log(2)^2; 1/log(2); pi*log(2); pi^2*log(2); pi*log(3); pi/e; pi/e^2; "
      "euler_gamma; catalan_constant; zeta(3); zeta(5); log(1 + sqrt(2)); pi*log(1 + sqrt(2)); log(2 + sqrt(3)); "
      "log((1 + sqrt(5))/2); sin(1); cos(1); exp(pi); sinh(pi)/pi; cosh(pi)/pi; 2^(1/3); 3^(1/3); 1");
  for (const Expr& constant : constants) {
    if (const auto ratio = recognize_rational(value / enclose(constant))) return *ratio * constant;
  }
  for (const Expr& constant : constants) {
    const Ball ratio = value / enclose(constant);
    if (const auto square = recognize_rational(ratio * ratio))
      return (ratio.negative() ? -1 : 1) * sqrt(*square) * constant;
  }
  return std::nullopt;
}

std::optional<Expr> combination(const Ball& value) {
  static const Exprs bases = formulas(
      "[1, pi]; [1, e]; [1, 1/e]; [1, log(2)]; [1, pi^2]; [1, euler_gamma]; [1, zeta(3)]; [1, log(3)]; [1, "
      "pi*sqrt(3)]; "
      "[1, catalan_constant]; [1, e^2]; [pi, log(2)]; [pi^2, log(2)^2]; [pi*log(2), catalan_constant]; [e, 1/e]; "
      "[euler_gamma, log(2)]; [pi^2*log(2), zeta(3)]; [euler_gamma^2, pi^2]; [1, pi, log(2)]; [1, pi^2, log(2)]; "
      "[1, log(2), log(3)]; [1, pi*sqrt(3), log(3)]; [1, pi*sqrt(3), log(2)]; [pi*log(2)^2, pi^3]; [1, pi^2, zeta(3)]; "
      "[zeta(3), pi^2*log(2), log(2)^3]; [1, pi, pi^2, log(2), log(2)^2, pi*log(2), catalan_constant]");
  for (const Expr& basis : bases) {
    std::vector<Ball> values = {value};
    for (const Expr& constant : basis.args()) values.push_back(enclose(constant));
    const auto relation = integer_relation(values, value);
    if (!relation || (*relation)[0] == 0) continue;
    Exprs terms;
    for (size_t i = 0; i < basis.size(); ++i) terms.push_back(-(*relation)[i + 1] / (*relation)[0] * basis[i]);
    return add(terms);
  }
  return std::nullopt;
}

std::optional<Expr> algebraic(const Ball& value, size_t least_degree, size_t most_degree) {
  std::vector<Ball> powers = {1};
  while (powers.size() <= most_degree) {
    powers.push_back(powers.back() * value);
    const auto relation = powers.size() > least_degree ? integer_relation(powers, value) : std::nullopt;
    if (!relation) continue;
    const Expr z = fresh_symbol(0);
    for (const Root& root : polynomial_roots(from_coefficients(*relation, z), z, {})) {
      if (acb_overlaps(enclose(root.value), value) != 0) return root.value;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Expr> recognize_rational(const Ball& value) {
  if (!value.may_be_real() || std::abs(value.log_size()) > 1e4)
    return acb_is_zero(value) != 0 ? std::optional(Expr(0)) : std::nullopt;
  if (value.may_be_zero()) return value.log_size() < -50 ? std::optional(Expr(0)) : std::nullopt;
  const Rational middle = value.to_rational();
  const Rational radius =
      Ball::power_of_two(static_cast<long>(std::max(value.log_radius(), value.log_size() - 400)) + 1).to_rational();
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq(middle - radius), Fmpq(middle + radius));
  const Rational guess = to_rational(simplest);
  const double cost = std::log2(std::abs(guess.get_num().get_d()) + 1) + std::log2(guess.get_den().get_d());
  const Precision working(std::max(precision(), 1000L));
  const bool inside = arb_contains_fmpq(value.re(), simplest) != 0;
  return inside && cost <= allowance(value) ? std::optional(Expr(guess)) : std::nullopt;
}

Expr shortened(const Expr& value) {
  if (value.has_symbols() || value.has_infinity() ||
      !(has_call(value, "polylog uppergamma hyper re im") || contains(value, imaginary_unit())))
    return value;
  const Precision working(256);
  const auto guess = recognize(enclose(value));
  return guess && guess->weight() < value.weight() ? *guess : value;
}

std::optional<Expr> recognize(const Ball& value) {
  if (!value.finite()) return std::nullopt;
  if (!value.may_be_real()) {
    const auto real = recognize(value.real_part());
    const auto imaginary = real ? recognize(value.imaginary_part()) : std::nullopt;
    return imaginary ? std::optional(*real + *imaginary * imaginary_unit()) : std::nullopt;
  }
  const Ball real = value.real_part();
  if (auto guess = recognize_rational(real)) return guess;
  if (real.accuracy() < 15 || std::abs(real.log_size()) > 100) return std::nullopt;
  const Precision working(512);
  if (auto guess = multiple_of_constant(real)) return guess;
  if (auto guess = algebraic(real, 2, 2)) return guess;
  if (auto guess = combination(real)) return guess;
  if (const auto inner = recognize_rational(Ball::of(acb_exp, real)); inner && inner->known(kPositive))
    return log(*inner);
  if (const auto inner = real.positive() ? recognize_rational(Ball::of(acb_log, real)) : std::nullopt)
    return exp(*inner);
  return unless_refused([&real] { return algebraic(real, 3, 6); });
}

std::optional<Expr> conjectured_form(const Ball& value) {
  constexpr long kLeastBitsMatched = 75;  // With fewer, some short form fits by chance.
  constexpr long kMostBitsSearched = 90;  // A third of the bits at least are kept back, to confirm the match.
  constexpr long kMostBitsConfirmed = 4000;
  if (value.accuracy() <= kLeastBitsMatched) return std::nullopt;
  const Precision working(2 * std::min(value.accuracy(), kMostBitsConfirmed));
  const long searched = std::min(value.accuracy() * 2 / 3, kMostBitsSearched);
  const std::optional<Expr> guess = recognize(value.widened(value * Ball::power_of_two(-searched)));
  return guess && acb_overlaps(enclose(*guess), value) != 0 ? guess : std::nullopt;
}

}  // namespace reckon
