// By Parseval's formula, the Mellin transform of f*g at s is the integral of F(y)*G(s - y) along a line in both strips.
// With ratios of gammas that is a Mellin-Barnes integral, which continues it to all s. Its poles in s come from poles
// of the integrand that pinch the path, and their residues are taken out first.
//
// A function that grows has no transform. Its Taylor series is integrated term by term, which is the same sum of
// residues. That is sound if the other factor cuts the range off or dies away exponentially, and the sum converges.
#include "math/areas/mellin/products.h"

#include <set>

#include "math/areas/mellin/barnes.h"
#include "math/areas/mellin/factors.h"
#include "math/areas/mellin/plain_forms.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

MellinForm transform_of(const MellinFactor& factor, const Expr& s, const SignOf& sign) {
  return factor.in_own_variable(expand(s / factor.power)).times({sign(factor.power) / factor.power});
}

void keep_plainer(std::optional<Expr>& best, const std::optional<Expr>& other) {
  const auto cost = [](const Expr& e) { return std::pair(has_call(e, "hyper"), e.weight()); };
  if (other && (!best || cost(*other) < cost(*best))) best = other;
}

// The sums of residues on the two sides are one function only if the integrand dies away up the path. Even then each
// series has a cut from 1 on, unless its terms alternate.
bool needs_side_of_one(const Barnes& integral, bool is_series) {
  return integral.tilt() == 0 && (is_series || integral.decay() <= 0 || integral.left.surplus() % 2 == 0);
}

std::optional<Expr> value_of(const Barnes& integral, bool is_series, const SignOf& sign) {
  std::optional<Expr> best;
  const auto offer = [&](std::optional<Expr> (*method)(const Barnes&), const Barnes& form) {
    keep_plainer(best, unless_refused([&]() -> std::optional<Expr> {
                   const std::optional<Expr> value = method(form);
                   return value ? std::optional(in_plain_form(in_familiar_functions(*value, sign))) : std::nullopt;
                 }));
  };
  const bool has_sides = needs_side_of_one(integral, is_series);
  if (!has_sides && integral.tilt() >= 0) offer(sum_of_left_residues, integral);
  if (is_series && !has_sides) return best;
  if (!has_sides && integral.tilt() <= 0) offer(sum_of_left_residues, integral.mirrored());
  if (!is_series && (integral.tilt() != 0 || integral.decay() > 0)) offer(by_kindred_pair, integral);
  if (!has_sides || (best && !has_call(*best, "hyper"))) return best;
  const int side = best && integral.z.has_symbols() ? 0 : sign(1 - integral.z);
  if (side > 0) offer(sum_of_left_residues, integral);
  if (side < 0 && !is_series) offer(sum_of_left_residues, integral.mirrored());
  return best;
}

// At z = 1 the series have poles in h of their own, which Gauss's sum shows.
std::optional<Expr> value_at_one(Barnes integral, bool is_series) {
  integral.z = 1;
  std::optional<Expr> best;
  for (const bool is_mirrored : {false, true}) {
    const auto value =
        is_mirrored && is_series ? std::nullopt : sum_of_left_residues(is_mirrored ? integral.mirrored() : integral);
    if (value) keep_plainer(best, with_gauss_sums(*value));
  }
  return best && !has_call(*best, "hyper") ? best : std::nullopt;
}

std::optional<Expr> by_parseval(const MellinFactor& first, const MellinFactor& second, const MellinQuestion& question,
                                const SignOf& sign) {
  const Expr y = fresh_symbol();
  const MellinForm own = first.in_own_variable(y);
  const MellinForm other = transform_of(second, question.s - first.power * y, sign);
  // A factor is 0 only where its formula has broken down.
  if (own.gammas == 0 || other.gammas == 0) return std::nullopt;
  const Barnes integral(own.times(other), y);
  const bool is_series = first.is_series();
  const auto is_of_second = [&question](const Expr& offset) { return contains(offset, question.h); };
  if (!integral.pinched_poles().empty()) return std::nullopt;
  if (is_series && !question.is_cut_off && Barnes(other, y).decay() <= 0) return std::nullopt;
  if (is_series && std::ranges::any_of(integral.left.above, is_of_second)) return std::nullopt;
  if (integral.tilt() == 0 && (is_series || integral.decay() == 0) && sign(1 - integral.z) == 0)
    return value_at_one(integral, is_series);
  if (question.needs_derivatives) {
    const std::optional<Expr> value = value_of(integral, is_series, sign);
    return value && !has_call(*value, "hyper") ? value : std::nullopt;
  }
  const std::optional<Expr> value = value_of(integral.with(question.h, 0), is_series, sign);
  const auto residue = [&integral](const Expr& place) { return integral.residue(place); };
  return value ? std::optional(*value + add(mapped(integral.pinched_poles({{question.h, 0}}), residue))) : std::nullopt;
}

}  // namespace

PowersApart::PowersApart(const Expr& product, const Expr& x) {
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long count = base.is_call("log") && base[0] == x ? exponent.small_integer().value_or(0) : 0;
    if (base == x && !contains(exponent, x)) {
      power = exponent;
    } else if (count > 0 && count <= kHighestPowerOfLogarithm) {
      logarithms = count;
    } else {
      g = g * factor;
    }
  }
}

std::optional<Expr> mellin_of_one(const Expr& g, const Expr& x, const Expr& s, const SignOf& sign) {
  return unless_refused([&]() -> std::optional<Expr> {
    const MellinProduct product(g, x, MellinProduct::Count::one, sign);
    const std::optional<MellinFactor> factor = product.as_one();
    if (!factor || factor->is_series()) return std::nullopt;
    return product.restored(product.constant() * transform_of(*factor, s, sign).whole());
  });
}

std::optional<Expr> mellin_of_two(const MellinQuestion& question, const SignOf& sign) {
  return unless_refused([&]() -> std::optional<Expr> {
    const MellinProduct product(question.g, question.x, MellinProduct::Count::two, sign);
    const SignOf sign_with_scales = [&product](const Expr& e) { return product.sign(e); };
    std::optional<Expr> best;
    for (const auto& reading : product.as_two(question.is_cut_off)) {
      keep_plainer(
          best, unless_refused([&] { return by_parseval(reading.first, reading.second, question, sign_with_scales); }));
      if (best && !has_call(*best, "hyper")) break;
    }
    return best ? std::optional(product.restored(product.constant() * *best)) : std::nullopt;
  });
}

// The function is an integral of powers s^-w, and each of those is the transform of t^(w - 1)/gamma(w). That needs a
// path with re(w) > 0, along which the new integrand does not grow.
std::optional<Expr> inverse_laplace_of_one(const Expr& g, const Expr& s, const Expr& power, const Expr& t,
                                           const SignOf& sign, Expr& polynomial) {
  const MellinProduct product(g, s, MellinProduct::Count::one, sign);
  const std::optional<MellinFactor> factor = product.as_one();
  if (!factor || !factor->power.is_number()) return std::nullopt;
  const bool rises = factor->power.known(kPositive);
  const Expr y = fresh_symbol();
  const Expr w = factor->power * y - power;
  const MellinForm form = factor->in_own_variable(y);
  if (form.gammas == 0) return std::nullopt;
  // The poles on the left are to be those that give the expansion for large s.
  const auto oriented = [&](const Expr& kernel) {
    const Barnes integral(form.times({kernel}), y);
    return rises ? integral.mirrored() : integral;
  };
  const Barnes transform = oriented(pow(s, -w));
  std::set<Expr> early_poles;
  for (const Expr& b : transform.left.above) {
    for (Expr place = -b;; place = place - 1) {
      const Expr order = substitute(w, y, (rises ? -place : place) * transform.step);
      if (sign(order) > 0) break;
      if (!whole_gap(order)) return std::nullopt;
      early_poles.insert(place);
    }
  }
  const Barnes original = oriented(pow(t, w - 1) / call("gamma", {w}));
  // A series in 1/s that converges may also be inverted term by term.
  const bool is_series = factor->is_series() || original.decay() < 0;
  if (!transform.pinched_poles().empty() || (is_series && (rises || transform.tilt() < 0))) return std::nullopt;
  // If it does not fall as a power, there are impulses at z = 1.
  const auto total = [](const GammaSide& side) { return add(side.above) - add(side.below); };
  if (original.decay() == 0 && original.tilt() == 0 && sign(total(original.left) + total(original.right)) >= 0)
    return std::nullopt;
  Exprs early;
  for (const Expr& place : early_poles) early.push_back(transform.residue(place));
  if (!is_polynomial(add(early), s)) return std::nullopt;
  polynomial = product.restored(product.constant() * add(early));
  const auto value = value_of(original, is_series, [&product](const Expr& e) { return product.sign(e); });
  return value ? std::optional(product.restored(product.constant() * *value)) : std::nullopt;
}

}  // namespace reckon
