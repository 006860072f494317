// A series is found by arithmetic on coefficients, by Giac, or from derivatives, in the distance t > 0 from the point.
// It is tested by the size of its remainder at two small distances, on each side that the answer claims.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

std::optional<Expansion> read_terms(const Expr& sum, const Expr& t, long order) {
  std::map<Rational, Exprs> groups;
  for (const Expr& term : terms_of(expand(sum))) {
    Rational exponent;
    Exprs rest;
    for (const Expr& factor : factors_of(term)) {
      const auto [base, power] = base_and_exponent(factor);
      if (base == t && power.is_number()) {
        exponent = power.value();
      } else {
        rest.push_back(factor);
      }
    }
    if (exponent >= order) continue;
    if (any_part(term, [](const Expr& e) { return e.is_named("order_size"); }) ||
        contains(substitute(mul(rest), log(t), pi()), t))
      return std::nullopt;
    groups[exponent].push_back(mul(rest));
  }
  Expansion expansion;
  for (const auto& [exponent, terms] : groups) {
    if (const Expr coefficient = tidy(add(terms)); coefficient != 0) expansion[exponent] = coefficient;
  }
  return expansion;
}

long order_of(const SeriesQuestion& q) {
  constexpr long kLowestOrder = -100;
  constexpr long kHighestOrder = 1000;  // The test needs that many times its distance in bits.
  return in_range(q.order, kLowestOrder, kHighestOrder);
}

Expr order_term(const SeriesQuestion& q, const Local& local) {
  return call("O", {pow(q.point == -infinity() ? -local.distance() : local.distance(), order_of(q))});
}

// Sizes here are base-2 logarithms.
Check check_remainder(const Expr& remainder, const Expr& t, long order, const Scope& scope) {
  constexpr long kNearBits = 100;
  constexpr long kNearerBits = 220;
  constexpr long kSpareBits = 128;
  constexpr long kSparePowers = 4;     // Of the distance, for terms that cancel.
  constexpr long kMostPrecision = 20;  // As a multiple of the least.
  constexpr double kSureBits = 8;
  constexpr double kGrowthOfLogarithms = 9;  // Up to the eighth power. A wrong coefficient makes it a power of t.
  constexpr size_t kSamples = 3;
  const Expr scaled = remainder / pow(t, order);
  return for_samples(symbols_except(scaled, t), kSamples, scope, [&](const Substitution& sample) {
    const auto size_at = [&](long bits) -> std::optional<double> {
      const long least = bits * (std::abs(order) + kSparePowers);
      for (long working = least + kSpareBits;; working *= 3) {
        const Precision raised(working);
        const Ball value = enclose(scaled, with(to_point(sample), t, Ball::power_of_two(-bits)));
        const double size = std::max(value.log_size(), 0.0);
        if (value.finite() && value.log_radius() < size - kSureBits) return size;
        if (working > kMostPrecision * least) return std::nullopt;
      }
    };
    const std::optional<double> near = size_at(kNearBits);
    const std::optional<double> nearer = size_at(kNearerBits);
    if (!near || !nearer) return unchecked("the function could not be evaluated next to the point");
    return tested_if(*nearer < *near + kGrowthOfLogarithms,
                     "the remainder shrinks as its order says, at distances of 1e-30 and 1e-66");
  });
}

// A point off the real line cannot be compared, but the distance from it can.
Expr is_past_point(const SeriesQuestion& q) {
  const bool is_complex = !q.x.known(kReal) && !q.point.known(kReal);
  return is_complex ? relation(">", q.x - q.point, 0) : relation(">", q.x, q.point);
}

}  // namespace

Local::Local(const Expr& function, Expr x, Expr point)
    : x(std::move(x)), point(std::move(point)), t(fresh_symbol(kPositive)), f(in_t(function)) {}

Expr Local::in_t(const Expr& e) const {
  return substitute(e, x, is_infinite(point) ? (point == infinity() ? 1 : -1) / t : point + t);
}

Expr Local::distance() const { return is_infinite(point) ? (point == infinity() ? 1 : -1) / x : x - point; }

std::optional<Expansion> taylor_expansion(const Expr& f, const Expr& t, long order) {
  const auto sum = attempt(kThorough, [&] {
    Exprs terms;
    Expr current = f;
    for (long k = 0; k < order; ++k) {
      if (k > 0) current = expand(derivative(current, t) / k);
      terms.push_back(substitute(current, t, 0) * pow(t, k));
    }
    return add(terms);
  });
  // A power of 0 is left of t^a, which has no Taylor series for most a.
  const auto is_power_of_zero = [](const Expr& e) { return e.is(Kind::pow) && e[0] == 0; };
  return sum && !any_part(*sum, is_power_of_zero) ? read_terms(*sum, t, order) : std::nullopt;
}

std::optional<Expansion> giac_expansion(const Expr& f, const Expr& t, long order) {
  // Giac counts its order from the leading term, so a pole needs more.
  for (const long extra : {1, 5, 16}) {
    const auto sum = ask_giac(kThorough, "series", {f, t, 0, std::max(order, 0L) + extra, 1}, {t});
    if (!sum || !is_scalar(*sum) || sum->has_infinity() || contains(*sum, Expr::constant("undefined"))) break;
    if (auto expansion = unless_refused([&] { return read_terms(*sum, t, order); })) return expansion;
  }
  return std::nullopt;
}

std::optional<Candidate> series_by(Expand expand, const SeriesQuestion& q) {
  if (contains(q.point, q.x)) fail(Fault::bad_input, "The point must be free of the variable.");
  const Local local(q.f, q.x, q.point);
  const std::optional<Expansion> expansion = expand(local.f, local.t, order_of(q));
  if (!expansion) return std::nullopt;
  const Expr distance = local.distance();
  Exprs terms;
  bool has_logarithms = false;
  bool one_sided = has_call(q.f, "abs sign floor ceil heaviside piecewise") ||
                   (!q.x.known(kReal) && has_call(q.f, "re im conj arg"));
  for (const auto& [exponent, found] : *expansion) {
    const Expr coefficient = substitute(found, local.t, distance);
    const Expr power = pow(distance, exponent);
    has_logarithms |= contains(found, local.t);
    one_sided |= exponent.get_den() != 1;
    terms.push_back(exponent == 0         ? coefficient
                    : power.is(Kind::add) ? Expr::raw(Kind::mul, {coefficient, power})
                                          : coefficient * power);
  }
  terms.push_back(order_term(q, local));
  Candidate answer(terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms));
  if (has_logarithms) answer.remarks.note("The O term may hide powers of the logarithm.");
  if (!is_infinite(q.point) && (one_sided || has_logarithms)) answer.conditions.push_back(is_past_point(q));
  return answer;
}

Check test_series(const SeriesQuestion& q, const Candidate& answer) {
  const Local local(q.f, q.x, q.point);
  const Expr order = order_term(q, local);
  Exprs terms = answer.has_value() ? terms_of(answer.value) : Exprs();
  if (std::erase(terms, order) != 1) return refuted();
  const Expr remainder = q.f - add(mapped(terms, canonical));
  Check check = check_remainder(local.in_t(remainder), local.t, order_of(q), q.scope);
  if (is_infinite(q.point) || check.refuted()) return check;
  const Expr above = is_past_point(q);
  if (std::ranges::count(answer.conditions, above) > 0) return check;
  const Expr from_below = substitute(remainder, q.x, q.point - local.t);
  if (check_remainder(from_below, local.t, order_of(q), q.scope).refuted()) check.conditions.push_back(above);
  return check;
}

}  // namespace reckon
