// The integral by t of a product of powers, from another family. The true roots are those powers times a factor that is
// constant on each interval, and which multiplies the answer.
#include "math/arith/polynomial.h"
#include "math/integrands/waves/routes.h"
#include "math/integrands/waves/short_sums.h"

namespace reckon::wave_family {
namespace {

// For t = tan(u) and k > 0, the point (1, k*t + m) goes round once with u. So atan(k*t + m) is u plus a periodic term,
// but for its jumps.
std::optional<Expr> arctangent_without_jumps(const Expr& inside, const Piece& piece) {
  const Problem& problem = piece.problem;
  const auto line = slope_and_offset(inside, piece.chart.t);
  if (!line || line->first.has_symbols() || line->second.has_symbols() || !line->second.known(kReal) ||
      !(line->first.known(kPositive) || line->first.known(kNegative)))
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

}  // namespace

std::optional<Expr> integral_by_substitution(const Piece& piece) {
  const Expr& t = piece.chart.t;
  const Expr roots = piece.with_square(piece.roots).without_scale();
  const bool shares_square =
      std::ranges::any_of(piece.square.powers, [&](const auto& power) { return contains(roots, power.first); });
  const PowerProduct whole = shares_square ? piece.whole : piece.with_square(piece.whole);
  const std::optional<Expr> found = piece.problem.integrator.integral(whole.without_scale() * roots, t);
  if (!found) return std::nullopt;
  const Expr constant = piece.radical / roots;
  const Expr spelled_constant = piece.spelled(constant);
  Exprs forms;
  for (const bool is_cleared : {false, true}) {
    if (is_cleared && (piece.chart.turn == 0 || !has_call(*found, "log"))) break;
    const Expr plain = without_inverses(*found, piece, is_cleared);
    TermSum together(piece.problem.x);
    together.add(whole.scale, piece.spelled(plain));
    forms.push_back(spelled_constant * together.total());
    if (!contains(spelled_constant, piece.problem.x)) continue;
    TermSum apart(piece.problem.x);
    for (const Expr& term : terms_of(plain)) {
      const auto [coefficient, rest] = split_free_factor(term, t);
      for (const Expr& inner : terms_of(rest)) apart.add(whole.scale, piece.spelled(coefficient * inner * constant));
    }
    forms.push_back(apart.total());
  }
  return shortest_of(forms);
}

}  // namespace reckon::wave_family
