#include "math/kernel/system_roots.h"

#include <array>
#include <set>
#include "math/arith/enclose.h"
#include "math/kernel/ball_matrix.h"
#include "math/kernel/decimals.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// Arb extends these from the real line, so off it they are not what the language means by them.
constexpr Heads kOfRealArguments = "abs sign heaviside floor ceil min max mod piecewise re im arg conj cbrt atan2";

bool is_list_of_numbers(const Expr& e, size_t size) {
  return e.is_list() && e.size() == size && std::ranges::all_of(e.args(), &Expr::is_number);
}

bool shows_digits_of(const Expr& shown, const Ball& range) {
  if (!shown.is(Kind::decimal) || shown.value() != 0) return has_digits(range, shown);
  const Ball half = Ball(shown.radius()) / Ball(2);
  return std::ranges::all_of(std::array{range.real_part(), range.imaginary_part()}, [&half](const Ball& part) {
    return (half - part).positive() && (half + part).positive();
  });
}

// Krawczyk's test. Let f be holomorphic on a box X around c, and C be any matrix. By the mean value theorem, x - C*f(x)
// maps X into K = c - C*f(c) + (1 - C*f'(X))*(X - c). If K is inside the interior of X, then C is regular, and
// Brouwer's fixed point is a zero of f. A real box must have a real K, which keeps that zero real.
Reduction by_krawczyk(const Goal& goal, const Exprs& certificate) {
  constexpr long kGuardBits = 64;
  const Exprs& gaps = goal.statement[0].args();
  const Exprs& unknowns = goal.statement[1].args();
  const Exprs& shown = goal.statement[2].args();
  const size_t n = unknowns.size();
  if (gaps.size() != n || shown.size() != n || std::set(unknowns.begin(), unknowns.end()).size() != n || n == 0 ||
      certificate.size() != 3 || !is_list_of_numbers(certificate[0], n) || !is_list_of_numbers(certificate[1], n) ||
      !certificate[2].is_number() || certificate[2].value() <= 0)
    return std::nullopt;
  const bool is_real = std::ranges::all_of(certificate[1].args(), [](const Expr& part) { return part == 0; });
  if (!is_real && has_call(goal.statement[0], kOfRealArguments)) return std::nullopt;
  size_t bits = bits_of(certificate[2].value());
  for (const Expr& part : certificate[0].args()) bits = std::max(bits, bits_of(part.value()));
  const Precision working(kGuardBits + 2 * static_cast<long>(bits));
  const Ball side = Ball::between(Ball(-1), Ball(1)) * Ball(certificate[2].value());
  const Ball around = is_real ? side : side + side * Ball::imaginary_unit();
  Point centre;
  Point box;
  for (size_t j = 0; j < n; ++j) {
    centre.emplace_back(unknowns[j],
                        (enclose(certificate[0][j]) + enclose(certificate[1][j]) * Ball::imaginary_unit()).middle());
    box.emplace_back(unknowns[j], centre[j].second + around);
  }
  BallMatrix slopes(n, n);
  BallMatrix values(n, 1);
  BallMatrix offsets(n, 1);
  for (size_t i = 0; i < n; ++i) {
    const Ball range = enclose(gaps[i], box, true);
    if (!range.finite() || (is_real && !range.is_real())) return std::nullopt;
    values.set(i, 0, enclose(gaps[i], centre));
    offsets.set(i, 0, box[i].second - centre[i].second);
    for (size_t j = 0; j < n; ++j) {
      const Expr slope = derivative(gaps[i], unknowns[j]);  // It may be simplified for a real unknown.
      if (!is_real && has_call(slope, kOfRealArguments)) return std::nullopt;
      slopes.set(i, j, enclose(slope, box));
    }
  }
  const std::optional<BallMatrix> inverse = slopes.rough_solution(BallMatrix::identity(n));
  if (!inverse) return std::nullopt;
  const BallMatrix moves = (BallMatrix::identity(n) - *inverse * slopes) * offsets - *inverse * values;
  for (size_t j = 0; j < n; ++j) {
    const Ball image = centre[j].second + moves(j, 0);
    const Ball& range = box[j].second;
    const bool is_inside = arb_contains_interior(range.re(), image.re()) != 0 &&
                           (is_real ? image.is_real() : arb_contains_interior(range.im(), image.im()) != 0);
    if (!image.finite() || !is_inside || !shows_digits_of(shown[j], range)) return std::nullopt;
  }
  return closed_if(std::ranges::all_of(goal.statement[3].args(), [&](const Expr& condition) {
    return (is_real || condition.is_call("!=")) && holds(condition, box) == Truth::yes;
  }));
}

}  // namespace

Expr has_common_zero_with_digits(const Exprs& gaps, const Exprs& unknowns, const Exprs& shown,
                                 const Exprs& conditions) {
  return predicate("common zero with digits", {list(gaps), list(unknowns), list(shown), list(conditions)});
}

std::vector<Rule> system_root_rules() { return {{"?common zero with digits", by_krawczyk}}; }

}  // namespace reckon
