#include "math/areas/inference/exact_tests.h"

#include <array>
#include <cmath>
#include "math/arith/decimal.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::inference {
namespace {

constexpr long kMostDraws = 10'000'000;               // The walk may visit each count.
constexpr long kLargestCell = 1'000'000'000'000'000;  // Totals then fit a machine word.

// The chance of j + 1 over that of j, but for the odds of a draw that is put back, as factors above and below the bar.
struct Ratio {
  std::array<long, 2> above;
  std::array<long, 2> below;
};

Ratio ratio_after(const Draws& d, long j) {
  if (d.chance) return {{d.draws - j, 1}, {j + 1, 1}};
  return {{d.draws - j, d.successes - j}, {j + 1, d.failures - d.draws + j + 1}};
}

Expr odds_of(const Draws& d) { return d.chance ? *d.chance / (1 - *d.chance) : 1; }

// Whole weights: the product of what stands above the bar before a count, and below it from there on.
Rational exact_share(const Draws& d) {
  const Rational chance = d.chance ? d.chance->value() : Rational(1, 2);
  const Integer against = chance.get_den() - chance.get_num();
  std::vector<Integer> weights(d.draws + 1, 1);
  for (long j = d.draws; j-- > 0;) {
    const Ratio ratio = ratio_after(d, j);
    weights[j] = weights[j + 1] * ratio.below[0] * ratio.below[1] * against;
  }
  Integer before = 1;
  for (long j = 0; j < d.draws; ++j) {
    const Ratio ratio = ratio_after(d, j);
    before = before * ratio.above[0] * ratio.above[1] * chance.get_num();
    weights[j + 1] *= before;
  }
  Integer taken = 0;
  Integer total = 0;
  for (long j = 0; j <= d.draws; ++j) {
    total += weights[j];
    if (d.alternative == "less"      ? j <= d.seen
        : d.alternative == "greater" ? j >= d.seen
                                     : weights[j] <= weights[d.seen])
      taken += weights[j];
  }
  return Rational(taken) / total;
}

// For a count whose chance no ball tells from that of the one seen.
bool is_no_more_likely(const Draws& d, long j) {
  constexpr long kFarthestCompared = 10'000;  // The exact product grows with the distance.
  const bool is_symmetric = d.chance ? *d.chance == rational(1, 2) : d.successes == d.failures;
  if (j == d.seen || (is_symmetric && j == d.draws - d.seen)) return true;
  if (std::abs(j - d.seen) > kFarthestCompared)
    fail(Fault::unable, "Cannot tell whether {} is as likely as {}. Raise 'digits'.", j, d.seen);
  Rational product = 1;
  for (long i = std::min(j, d.seen); i < std::max(j, d.seen); ++i) {
    const Ratio ratio = ratio_after(d, i);
    product *= Rational(Integer(ratio.above[0]) * ratio.above[1]) / (Integer(ratio.below[0]) * ratio.below[1]);
  }
  const int rise = sign_of_constant(product * pow(odds_of(d), std::abs(j - d.seen)) - 1);
  return j > d.seen ? rise <= 0 : rise >= 0;
}

// It moves the weight of j to that of its neighbour.
void step_weight(Ball& weight, const Draws& d, const Ball& odds, long j, long direction) {
  const Ratio ratio = ratio_after(d, direction > 0 ? j : j - 1);
  for (const long factor : direction > 0 ? ratio.above : ratio.below) acb_mul_si(weight, weight, factor, precision());
  for (const long factor : direction > 0 ? ratio.below : ratio.above) acb_div_si(weight, weight, factor, precision());
  (direction > 0 ? acb_mul : acb_div)(weight, weight, odds, precision());
  spend_steps(1);
}

// The weights fall on each side of the mode, so each walk ends once all that is left could change no digit.
Ball enclosed_share(const Draws& d) {
  const Ball odds = enclose(odds_of(d));
  const long mode = d.mode();
  Ball of_seen = 1;
  for (long j = mode, direction = d.seen > mode ? 1 : -1; j != d.seen; j += direction)
    step_weight(of_seen, d, odds, j, direction);
  const double negligible = of_seen.log_size() - static_cast<double>(precision());
  const auto is_taken = [&](long j, const Ball& weight) {
    if (d.alternative != "two-sided") return d.alternative == "less" ? j <= d.seen : j >= d.seen;
    return acb_overlaps(weight, of_seen) != 0 ? is_no_more_likely(d, j) : arb_lt(weight.re(), of_seen.re()) != 0;
  };
  Ball total = 1;
  Ball taken = is_taken(mode, total) ? 1 : 0;
  for (const long direction : {-1, 1}) {
    Ball weight = 1;
    for (long j = mode; j != (direction > 0 ? d.draws : 0) && weight.log_size() >= negligible; j += direction) {
      step_weight(weight, d, odds, j, direction);
      total = total + weight;
      if (is_taken(j + direction, weight)) taken = taken + weight;
    }
  }
  const Ball rest = Ball(d.draws) * Ball::power_of_two(std::lround(std::ceil(negligible)));
  return taken.widened(rest) / total.widened(rest);
}

Expr p_value(const Draws& d, long digits) {
  constexpr long kWalkGuardBits = 64;  // Each of millions of steps rounds five times.
  if (d.is_few()) return readable(exact_share(d), digits);
  const Precision working(bits_for(digits) + kWalkGuardBits);
  return to_decimal(enclosed_share(d), digits);
}

}  // namespace

long Draws::mode() const {
  const Rational share = !chance               ? Rational(successes + 1) / (successes + failures + 2)
                         : chance->is_number() ? chance->value()
                                               : enclose(*chance).to_rational();
  return std::min(draws, floor_of(share * (draws + 1)).get_si());
}

bool Draws::is_few() const {
  constexpr long kMostExactDraws = 500;  // They take a few milliseconds.
  constexpr size_t kMostExactBits = 100'000;
  return draws <= kMostExactDraws &&
         (!chance || (chance->is_number() && bits_of(chance->value()) * draws <= kMostExactBits));
}

// Turning the table or transposing it keeps its odds ratio, and so the least total can be made that of the first row.
Draws FisherTest::draws() const {
  if (table.rows() != 2 || table.columns() != 2)
    fail(Fault::bad_input, "The table is {} by {}, and must be 2 by 2. Try chi_square_test.", table.rows(),
         table.columns());
  std::vector<long> cells;
  for (const Expr& count : table.entries()) {
    if (!count.is_integer() || count.value() < 0)
      fail(Fault::bad_input, "A count must be a whole number that is not negative, not {}.", quote(count));
    cells.push_back(in_range(count.integer(), 0, kLargestCell));
  }
  const auto least_row = [&cells](size_t beside) {
    return std::min(cells[0] + cells[beside], cells[3] + cells[3 - beside]);
  };
  if (least_row(2) < least_row(1)) std::swap(cells[1], cells[2]);
  if (cells[2] + cells[3] < cells[0] + cells[1]) std::ranges::reverse(cells);
  if (cells[0] + cells[1] > kMostDraws)
    fail(Fault::too_large, "Each row and column has a total above ten million. Use chi_square_test.");
  return {cells[0] + cells[1], cells[0], std::nullopt, cells[0] + cells[2], cells[1] + cells[3], alternative};
}

Draws BinomialTest::draws() const {
  if (n < 1 || k < 0 || k > n)
    fail(Fault::bad_input,
         "There cannot be {} successes in {} trials. Write binomial_test(k, n, p), with 0 <= k <= n and n > 0.",
         quote(k), quote(n));
  require_real_number(p, "p");
  if (sign_of_constant(p) < 0 || sign_of_constant(1 - p) < 0)
    fail(Fault::bad_input, "p is a probability, from 0 to 1, not {}.", quote(p));
  // If the outcome is certain, all that matters is whether it came, so one draw stands for all.
  if (p == 0 || p == 1)
    return {.draws = 1, .seen = (p == 0 ? k > 0 : k == n) ? 1 : 0, .chance = p, .alternative = alternative};
  return {.draws = in_range(n, 1, kMostDraws), .seen = k.get_si(), .chance = p, .alternative = alternative};
}

Candidate find_fisher(const FisherTest& q) {
  const Draws d = q.draws();
  Candidate answer(p_value(d, q.scope.digits));
  if (d.draws == 0) answer.remarks.note("A row or a column has only zeros, so no other table has these totals.");
  return answer;
}

Candidate find_binomial(const BinomialTest& q) { return p_value(q.draws(), q.scope.digits); }

}  // namespace reckon::inference
