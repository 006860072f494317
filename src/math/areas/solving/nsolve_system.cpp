// Newton's method, damped until the residuals fall. The kernel then proves a solution in a small box around the point.
#include "math/areas/solving/nsolve_system.h"

#include <cmath>
#include "base/text.h"
#include "math/areas/solving/problem.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/kernel/ball_matrix.h"
#include "math/kernel/solutions.h"
#include "math/kernel/system_roots.h"
#include "math/language/solutions.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostUnknownsOfNewton = 200;  // Each step takes the cube of this.
constexpr long kBitsOfSearch = 128;

// Lists may nest, as where a comprehension stands beside single equations.
void gather_items_of_system(const Expr& e, Exprs& items) {
  if (!e.is_among("list and")) return items.push_back(e);
  for (const Expr& item : e.args()) gather_items_of_system(item, items);
}

Exprs gaps_of_system(const NumericalSolve& q) {
  Exprs items;
  gather_items_of_system(q.equality, items);
  Exprs gaps;
  for (const Expr& item : items) {
    const bool is_vector =
        item.is_call("=") && item[0].is_list() && item[1].is_list() && item[0].size() == item[1].size();
    for (size_t k = 0; k < (is_vector ? item[0].size() : 1); ++k) {
      const Expr& left = is_vector ? item[0][k] : item.is_call("=") ? item[0] : item;
      const Expr right = is_vector ? item[1][k] : item.is_call("=") ? item[1] : Expr(0);
      if (!is_scalar(left) || !is_scalar(right))
        fail(Fault::bad_input, "{} is not an equation. Put inequalities in 'assume'.", quote(item));
      gaps.push_back(canonical(left) - canonical(right));
    }
  }
  if (gaps.size() != q.unknowns.size()) {
    fail(Fault::bad_input,
         "nsolve needs as many equations as unknowns, and has {} for {}. Try solve, or minimize a sum of squares.",
         gaps.size(), quote(list(q.unknowns)));
  }
  if (gaps.size() > kMostUnknownsOfNewton)
    fail(Fault::too_large, "nsolve takes up to {} unknowns.", kMostUnknownsOfNewton);
  return gaps;
}

// Numbers in the order of the unknowns, or x = 1 for each in any order.
Point guess_of_system(const NumericalSolve& q) {
  const Exprs given = q.near.is_list() ? q.near.args() : Exprs{q.near};
  Point guess;
  for (size_t j = 0; j < q.unknowns.size() && given.size() == q.unknowns.size(); ++j) {
    const auto named =
        std::ranges::find_if(given, [&](const Expr& e) { return is_solution(e) && e[0] == q.unknowns[j]; });
    const Expr& value = named != given.end() ? (*named)[1] : given[j];
    if (const Ball start = enclose(value); is_scalar(value) && start.finite())
      guess.emplace_back(q.unknowns[j], start.middle());
  }
  if (guess.size() != q.unknowns.size())
    fail(Fault::bad_input, "'near' must be a list with a number for each of {}, not {}.", quote(list(q.unknowns)),
         quote(q.near));
  return guess;
}

double log_size_of(const Point& point) {
  double most = -HUGE_VAL;
  for (const auto& [x, value] : point) most = std::max(most, value.log_size());
  return most;
}

bool is_real_point(const Point& point) {
  return std::ranges::all_of(point, [](const auto& entry) { return entry.second.is_real(); });
}

class NewtonSystem {
 public:
  NewtonSystem(Exprs gaps, const Exprs& unknowns) : gaps_(std::move(gaps)) {
    for (const Expr& gap : gaps_) {
      for (const Expr& x : unknowns) slopes_.push_back(derivative(gap, x));
    }
  }

  // Where the steps fall to half of the bits in force, the point has nearly all of them. A real point stays real.
  std::optional<Point> root_from(Point point, bool damped) const {
    constexpr int kMostSteps = 150;  // A double root gains only a bit in each.
    constexpr long kMostHalvings = 30;
    constexpr double kNearBits = 20;  // A step so far below the point is taken whole.
    const bool is_real = is_real_point(point);
    std::optional<BallMatrix> values = values_at(point, is_real);
    for (int round = 0; round < kMostSteps && values; ++round) {
      if (norm_of(*values).may_be_zero()) return point;
      const std::optional<BallMatrix> step = slopes_at(point).rough_solution(*values);
      if (!step) break;
      const double bits =
          std::max(log_size_of(point), -static_cast<double>(precision())) - norm_of(*step).log_size() / 2;
      const Ball before = norm_of(*values);
      const Point from = point;
      for (long halvings = 0;; ++halvings) {
        if (halvings > kMostHalvings) return std::nullopt;
        for (size_t j = 0; j < point.size(); ++j)
          point[j].second = (from[j].second - (*step)(j, 0) * Ball::power_of_two(-halvings)).middle();
        std::optional<BallMatrix> next = values_at(point, is_real);
        if (!next || (damped && bits < kNearBits && !(before - norm_of(*next)).positive())) continue;
        values.emplace(*std::move(next));
        break;
      }
      if (bits > static_cast<double>(precision()) / 2) return point;
    }
    return std::nullopt;
  }

  // Whether the Jacobian changes by little of itself within reach of the root, as the kernel's test needs.
  bool is_simple(Point root, const Ball& reach) const {
    const size_t n = gaps_.size();
    for (auto& [x, value] : root) value = value.widened(reach);
    const BallMatrix slopes = slopes_at(root);
    const std::optional<BallMatrix> inverse = slopes.rough_solution(BallMatrix::identity(n));
    if (!inverse) return false;
    BallMatrix ones(n, 1);
    for (size_t j = 0; j < n; ++j) ones.set(j, 0, Ball::between(Ball(-1), Ball(1)));
    constexpr double kLogOfLittle = -4;
    return norm_of((BallMatrix::identity(n) - *inverse * slopes) * ones).log_size() < kLogOfLittle;
  }

  // The logarithm of how far the root may move, where the equations hold rounded decimals.
  double log_doubt_of(const Point& root) const {
    const size_t n = gaps_.size();
    if (!list(gaps_).has_decimals()) return -HUGE_VAL;
    const std::optional<BallMatrix> inverse = slopes_at(root).rough_solution(BallMatrix::identity(n));
    BallMatrix values(n, 1);
    for (size_t i = 0; i < n; ++i) values.set(i, 0, enclose(gaps_[i], root));
    return inverse ? norm_of(*inverse * values).log_size() / 2 : -HUGE_VAL;
  }

 private:
  std::optional<BallMatrix> values_at(const Point& point, bool is_real) const {
    constexpr double kLargestBits = 1e5;  // Past this the steps have run away, and functions grow slow.
    check_effort();
    if (log_size_of(point) > kLargestBits) return std::nullopt;
    BallMatrix values(gaps_.size(), 1);
    for (size_t i = 0; i < gaps_.size(); ++i) {
      const Ball value = enclose(gaps_[i], point);
      if (!value.finite() || (is_real && !value.may_be_real())) return std::nullopt;
      values.set(i, 0, is_real ? value.real_part().middle() : value.middle());
    }
    return values;
  }

  BallMatrix slopes_at(const Point& point) const {
    const size_t n = gaps_.size();
    const bool is_real = is_real_point(point);
    BallMatrix slopes(n, n);
    for (size_t k = 0; k < n * n; ++k) {
      if (slopes_[k] == 0) continue;
      const Ball slope = enclose(slopes_[k], point);
      slopes.set(k / n, k % n, is_real ? slope.real_part() : slope);
    }
    return slopes;
  }

  Ball norm_of(const BallMatrix& column) const {  // Squared.
    Ball total;
    for (size_t i = 0; i < gaps_.size(); ++i) {
      const Ball entry = column(i, 0);
      total = total + entry.real_part() * entry.real_part() + entry.imaginary_part() * entry.imaginary_part();
    }
    return total;
  }

  Exprs gaps_;
  Exprs slopes_;  // Row by row.
};

bool meets_conditions(const Exprs& conditions, const Point& point) {
  return std::ranges::none_of(conditions, [&point](const Expr& c) { return holds(c, point) == Truth::no; });
}

// The guess may lie where the Jacobian is singular, as 0 often does, so points further and further around it are tried.
std::optional<Point> search_near(const NewtonSystem& newton, const Point& guess, const NumericalSolve& q,
                                 bool& saw_other) {
  constexpr int kTries = 12;
  constexpr double kFirstReach = 0.002;
  constexpr double kGoldenAngle = 2.39996;  // Its multiples have sines with no pattern.
  const bool is_complex = contains(q.equality, imaginary_unit());
  const Exprs conditions = q.conditions();
  for (int k = 0; k < kTries; ++k) {
    Point start = guess;
    for (size_t j = 0; j < start.size() && (k > 1 || is_complex); ++j) {
      Ball& value = start[j].second;
      const double size = value.may_be_zero() ? 1 : std::exp2(value.log_size());
      const double offset =
          std::ldexp(kFirstReach, k) * size * std::sin(kGoldenAngle * static_cast<double>((k + 1) * (j + 1)));
      value = (value + Ball(offset) * (is_complex ? 1 + Ball::imaginary_unit() : Ball(1))).middle();
    }
    // Damping can end in a hollow of the residuals that whole steps pass over.
    std::optional<Point> root = newton.root_from(start, k != 1);
    if (root && meets_conditions(conditions, *root)) return root;
    saw_other |= root.has_value();
  }
  return std::nullopt;
}

Expr as_solution_list(const Exprs& unknowns, const Exprs& values) {
  Exprs row;
  for (const Expr& x : unknowns) row.push_back(Expr::node(Kind::call, {x, values[row.size()]}, "="));
  return list(row);
}

// No box gives the digits of a 0, or holds a multiple root alone. Such a solution is often made of simple fractions.
std::optional<Exprs> as_simple_fractions(const Point& root, const Exprs& gaps) {
  constexpr long kDenominator = 55'440;  // Each number up to 12 divides it.
  constexpr double kMatchedBits = 30;
  Substitution exact;
  Exprs values;
  for (const auto& [x, value] : root) {
    values.push_back(exact[x] = Expr(floor_of(value.to_rational() * kDenominator + Rational(1, 2))) / kDenominator);
    if ((value - enclose(values.back())).log_size() > -kMatchedBits) return std::nullopt;
  }
  const auto vanishes = [&exact](const Expr& gap) { return substitute(gap, exact) == 0; };
  return unless_refused([&] { return std::ranges::all_of(gaps, vanishes); }) ? std::optional(values) : std::nullopt;
}

struct BoxedRoot {
  Point root;
  Ball reach;
  Exprs shown;
  bool has_zero = false;
};

// The box is far below the last digit of the largest unknown, and far above the error of its centre.
// Rounded decimals may need a wider one, which fixes fewer digits.
BoxedRoot in_box(Point root, double log_doubt, long digits) {
  const double size = std::max(log_size_of(root), -static_cast<double>(precision()));
  const long certain_bits = precision() * 2 / 3;
  const auto finest = static_cast<double>(std::lround(size) - certain_bits);
  BoxedRoot boxed{std::move(root), Ball::power_of_two(std::lround(std::max(finest, log_doubt + 2))), {}};
  for (const auto& [x, value] : boxed.root) {
    const Ball wide = value.widened(4 * boxed.reach);
    const bool is_zero = wide.may_be_zero() || value.log_size() < finest + static_cast<double>(bits_for(digits));
    boxed.has_zero |= is_zero;
    const Ball bound = Ball::power_of_two(std::lround(std::max(value.log_size(), boxed.reach.log_size())) + 4);
    boxed.shown.push_back(is_zero ? Expr::decimal(0, bound.to_rational(), digits) : to_decimal(wide, digits));
  }
  return boxed;
}

Candidate with_certificate(const BoxedRoot& boxed, const Exprs& unknowns) {
  Candidate answer = as_solution_list(unknowns, boxed.shown);
  Exprs real_parts;
  Exprs imaginary_parts;
  for (size_t j = 0; j < unknowns.size(); ++j) {
    // What lies far below the reach would only lengthen the numbers.
    const auto exactly = [&boxed](const Ball& part) {
      return part.log_size() < boxed.reach.log_size() - kBitsOfSearch ? Expr(0) : Expr(part.to_rational());
    };
    real_parts.push_back(exactly(boxed.root[j].second.real_part()));
    imaginary_parts.push_back(exactly(boxed.root[j].second.imaginary_part()));
    if (const Expr& shown = boxed.shown[j]; shown.is(Kind::decimal) && shown.value() == 0) {
      const double digits = std::ceil(Ball(shown.radius()).log_size() * std::log10(2.0));
      answer.remarks.note(fmt::format("{} is 0 to within 1e{}.", quote(unknowns[j]), std::lround(digits)));
    }
  }
  answer.proof.certificate = {list(real_parts), list(imaginary_parts), boxed.reach.to_rational()};
  return answer;
}

// The equations were simplified for real unknowns, unless 'assume' says otherwise.
void require_same_for_complex_values(const NumericalSolve& q) {
  if (for_complex_values(q, "equation", q.unknowns) == canonical(q.equality)) return;
  fail(Fault::unable, "The equations were simplified for real unknowns. For complex solutions, assume them complex.");
}

}  // namespace

Candidate solve_system_by_newton(const NumericalSolve& q) {
  const Exprs gaps = gaps_of_system(q);
  Exprs others = symbols_of(list(gaps));
  std::erase_if(others, [&q](const Expr& x) { return std::ranges::count(q.unknowns, x) > 0; });
  if (!others.empty())
    fail(Fault::bad_input, "nsolve needs numbers for {}. Define them first, or give them with 'vars'.",
         quote(list(others)));
  const NewtonSystem newton(gaps, q.unknowns);
  const Precision searching(kBitsOfSearch);
  const Point guess = guess_of_system(q);
  bool saw_other = false;
  const std::optional<Point> rough = within(kThorough, [&] { return search_near(newton, guess, q, saw_other); });
  if (!rough && saw_other)
    fail(Fault::unable, "The solution near {} breaks the assumptions or conditions. Try another start.", quote(q.near));
  if (!rough)
    fail(Fault::unable, "No isolated solution was found near {}. Try another start, a complex one, or solve.",
         quote(q.near));
  if (!is_real_point(*rough)) require_same_for_complex_values(q);

  // An unknown that is far smaller than the others needs more bits. If it still has no digit, it is shown as 0.
  constexpr long kBitsForSmallUnknowns = 600;
  for (const long extra : {0L, kBitsForSmallUnknowns}) {
    const Precision working(bits_for_root(q.scope) + extra);
    const std::optional<Point> root = newton.root_from(*rough, false);
    if (!root) break;
    const BoxedRoot boxed = in_box(*root, newton.log_doubt_of(*root), q.scope.digits);
    if (const auto exact = boxed.has_zero ? as_simple_fractions(*root, gaps) : std::nullopt)
      return as_solution_list(q.unknowns, *exact);
    if (boxed.has_zero && extra == 0) continue;
    if (newton.is_simple(*root, boxed.reach)) return with_certificate(boxed, q.unknowns);
  }
  if (const auto exact = as_simple_fractions(*rough, gaps)) return as_solution_list(q.unknowns, *exact);
  constexpr long kDigitsOfHint = 6;
  Exprs near;
  for (const auto& [x, value] : *rough) near.push_back(Expr::decimal(value.to_rational(), 0, kDigitsOfHint));
  fail(Fault::unable,
       "The Jacobian is singular near {}, so a solution there is multiple or not isolated, and cannot be certified. "
       "Try solve.",
       quote(list(near)));
}

std::optional<Statement> is_common_root(const NumericalSolve& q, const Candidate& answer) {
  if (!answer.has_value() || !answer.value.is_list() || answer.value.size() != q.unknowns.size()) return std::nullopt;
  Exprs values;
  for (const Expr& each : answer.value.args()) {
    if (!each.is_call("=") || each[0] != q.unknowns[values.size()] || each[1].has_symbols()) return std::nullopt;
    values.push_back(each[1]);
  }
  Exprs conditions = q.conditions();
  if (answer.value.has_decimals()) {
    return Statement{has_common_zero_with_digits(gaps_of_system(q), q.unknowns, values, conditions),
                     "Krawczyk's interval test proves a solution within these digits"};
  }
  for (const Expr& gap : gaps_of_system(q)) conditions.push_back(equation(gap, 0));
  return Statement{are_solutions({list(values)}, q.unknowns, conditions), "substituted back exactly"};
}

}  // namespace reckon
