// The integral by t of a product of powers, from another family. The true roots are those powers times a factor that is
// constant on each interval, and which multiplies the answer.
#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"
#include "math/integrands/waves/routes.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

// For t = tan(u) and k > 0, the point (1, k*t + m) goes round once with u. So atan(k*t + m) is u plus a periodic term,
// but for its jumps.
std::optional<Expr> arctangent_without_jumps(const Expr& inside, const Piece& piece) {
  const Problem& problem = piece.problem;
  const auto line = slope_and_offset(inside, piece.chart.t);
  // With more than one square root in it, the form would be several times as long.
  if (!line || !pow(line->first, 2).is_number() || !line->first.known(kReal) ||
      !(line->second / line->first).is_number())
    return std::nullopt;
  const Expr sign = call("sign", {line->first});
  const Expr k = sign * line->first;
  const Expr m = sign * line->second;
  const Expr& turn = piece.chart.turn;
  const Expr sine = problem.wave("sin", 2 * abs(turn) * problem.angle);
  const Expr cosine = call("sign", {turn}) * problem.wave("cos", 2 * abs(turn) * problem.angle);
  const Expr g = expand(1 - k * k + m * m);
  const Expr h = expand(2 * k * m);
  if (g == 0 && h == 0) return sign * turn * problem.theta();
  const auto scaled = [&](const Expr& e) { return rationalize(e / (g == 0 ? h : g)); };
  const Expr below = scaled(pow(1 + k, 2) + m * m) + scaled(g) * cosine + scaled(h) * sine;
  return sign * (turn * problem.theta() + call("atan", {(scaled(h) * cosine - scaled(g) * sine) / below}));
}

// Each is equal to the function of t up to a constant on each interval.
Expr without_inverses(const Expr& e, const Piece& piece, bool is_cleared) {
  const Chart& chart = piece.chart;
  return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!part.is(Kind::call) || !contains(part, chart.t)) return std::nullopt;
    if (part.is_call("log") && piece.degree(part[0]) > 0) return piece.logarithm(part[0], is_cleared);
    if (chart.turn == 0) return part;
    if (piece.problem.sign < 0)
      return part.is_call("atanh") && part[0] == chart.t ? chart.turn * piece.problem.theta() : part;
    return part.is_call("atan") ? arctangent_without_jumps(part[0], piece).value_or(part) : part;
  });
}

// Where the only root is that of one polynomial, an answer that is rational in it holds for either sign of it. So the
// true root can take its place, and no factor is needed.
std::optional<Expr> with_true_root(const Expr& found, const PowerProduct& roots, const Piece& piece) {
  if (!piece.is_square_root || !roots.scale.known(kReal)) return std::nullopt;
  PowerProduct taken_out = roots.whole_part();
  taken_out.scale = roots.scale;
  PowerProduct rest = roots;
  rest.multiply(taken_out, -1);
  if (rest.powers.size() != 1) return std::nullopt;
  const Expr& radicand = rest.powers.begin()->first;
  const Expr& t = piece.chart.t;
  const auto is_root = [&t](const Expr& e) { return e.is(Kind::pow) && !e[1].is_integer() && contains(e, t); };
  const auto is_foreign = [&](const Expr& e) {
    return is_root(e) ? e[0] != radicand || !(2 * e[1]).is_integer()
                      : e.is(Kind::call) && contains(e, t) && !e.is_among("log atan atanh");
  };
  if (any_part(found, is_foreign)) return std::nullopt;
  const Expr root = piece.radical / taken_out.value();
  return roots.scale * rewrite_down(found, [&](const Expr& e) {
           return is_root(e) ? std::optional(pow(root, 2 * e[1])) : std::nullopt;
         });
}

// A power of t times a root of w^2 gives Gauss's function of t^2, for the even and the odd part of a polynomial factor.
// The power's exponent is hidden, since a cube root would be taken to much longer elliptic integrals.
std::optional<Expr> integral_by_t(const PowerProduct& whole, const PowerProduct& roots, const Piece& piece) {
  const Expr& t = piece.chart.t;
  Integrator& integrator = piece.problem.integrator;
  const Expr monomial = piece.factors(t).powers.begin()->first;
  const Expr exponent = roots.exponent_of(monomial);
  const Expr of_square = roots.exponent_of(piece.chart.square);
  PowerProduct polynomial = whole;
  Rational lowest = 0;  // A pole at one zero of w is written over w^2.
  for (const auto& [base, one] : piece.square.powers) {
    if (const Expr own = whole.exponent_of(base); own.is_integer()) lowest = std::min(lowest, own.value());
  }
  polynomial.multiply(piece.square, Rational(-lowest));
  polynomial.multiply(piece.chart.square, lowest);
  const Expr rational_part = polynomial.value() / whole.scale;
  std::erase_if(polynomial.powers,
                [&](const auto& power) { return power.first == monomial || power.first == piece.chart.square; });
  const std::optional<Exprs> c = roots.powers.size() == 2 && !(2 * exponent).is_integer() &&
                                         (2 * of_square).is_integer() && !of_square.is_integer()
                                     ? coefficients(polynomial.without_scale(), t)
                                     : std::nullopt;
  if (!c) return integrator.integral(whole.without_scale() * roots.without_scale(), t);
  const Expr hidden = exponent.is_number() ? fresh_symbol() : exponent;
  const Expr powers =
      rational_part / polynomial.without_scale() * pow(monomial, hidden) * pow(piece.chart.square, of_square);
  Expr total = 0;
  for (const long parity : {0, 1}) {
    Exprs terms;
    for (long k = parity; k < std::ssize(*c); k += 2) terms.push_back((*c)[k] * pow(t, k - parity));
    const std::optional<Expr> found = integrator.integral(mul({add(terms), pow(t, parity), powers}), t);
    if (!found) return std::nullopt;
    total = total + *found;
  }
  return substitute(total, hidden, exponent);
}

// Of coefficient*e*factor, with the factor taken into each term.
Expr spelled_sum(const Expr& coefficient, const Expr& e, const Expr& factor, const Piece& piece) {
  TermSum sum(piece.problem.x);
  for (const Expr& term : terms_of(e)) {
    const auto [own, rest] = split_free_factor(term, piece.chart.t);
    for (const Expr& inner : terms_of(rest)) sum.add(coefficient, piece.spelled(own * inner * factor));
  }
  return sum.total();
}

}  // namespace

std::optional<Expr> integral_by_substitution(const Piece& piece) {
  const PowerProduct roots = piece.with_square(piece.roots);
  const Expr powers = roots.without_scale();
  const bool shares_square = std::ranges::any_of(
      piece.square.powers, [&roots](const auto& power) { return roots.powers.contains(power.first); });
  const PowerProduct whole = shares_square ? piece.whole : piece.with_square(piece.whole);
  const std::optional<Expr> found = integral_by_t(whole, roots, piece);
  if (!found) return std::nullopt;
  const Expr constant = piece.spelled(piece.radical / powers);
  const bool is_stepwise = contains(constant, piece.problem.x);
  Exprs forms;
  for (const bool is_cleared : {false, true}) {
    if (is_cleared && (piece.chart.turn == 0 || !has_call(*found, "log"))) break;
    const Expr plain = without_inverses(*found, piece, is_cleared);
    forms.push_back(is_stepwise ? constant * spelled_sum(whole.scale, plain, 1, piece)
                                : spelled_sum(whole.scale * constant, plain, 1, piece));
    if (!is_stepwise) continue;
    forms.push_back(spelled_sum(whole.scale, plain, piece.radical / powers, piece));
    forms.push_back(piece.spelled(piece.radical) * spelled_sum(whole.scale, plain, 1 / powers, piece));
  }
  if (const auto signed_form = is_stepwise ? with_true_root(*found, roots, piece) : std::nullopt)
    forms.push_back(spelled_sum(whole.scale, *signed_form, 1, piece));
  return shortest_of(forms);
}

}  // namespace reckon::wave_family
