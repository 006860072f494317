// A short list is summed exactly, and a long one by Arb's fast transform.
//
// The check takes one pass. The polynomial whose coefficients are the answer is a sum of geometric series, one for each
// item, and the two are compared at a point of the unit circle that is no root of 1.
#include "math/areas/transforms/discrete_fourier.h"

#include "math/arith/decimal.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/term/effort.h"

#include <acb_dft.h>

namespace reckon {
namespace {

constexpr long kLongestExactList = 16;     // Past it most entries are sums of cosines, which say less than digits.
constexpr long kLongestSymbolicList = 64;  // The answer has the square of so many terms.
constexpr long kLongestList = 1L << 17;
constexpr long kLongestProvedList = 8;  // The proof has the cube of so many terms.
constexpr long kGuardBitsOfList = 64;
constexpr size_t kSamplesOfList = 2;

long length_of(const DiscreteFourier& q) {
  const long n = std::ssize(q.items);
  if (n == 0 || list(q.items).has_infinity())
    fail(Fault::bad_input, "The list must have at least one item, and no infinite one.");
  if (list(q.items).has_symbols() ? n > kLongestSymbolicList : n > kLongestList)
    fail(Fault::too_large, "The list may have {} numbers, or {} items with symbols.", kLongestList,
         kLongestSymbolicList);
  return n;
}

// Twice the digits, so that a part that cannot be told from 0 is far below the last digit of the others.
long bits_of_list(const DiscreteFourier& q) { return 2 * bits_for(q.scope.digits) + kGuardBitsOfList; }

Expr exact_entry(Towards direction, const Exprs& items, long k) {
  const long n = std::ssize(items);
  std::map<long, Exprs> by_turn;
  for (long j = 0; j < n; ++j) by_turn[j * k % n].push_back(items[j]);
  Exprs terms;
  for (const auto& [turn, own] : by_turn) {
    const Expr angle = rational(2 * turn, n) * pi();
    terms.push_back(add(own) * (cos(angle) + static_cast<int>(direction) * imaginary_unit() * sin(angle)));
  }
  return expand(add(terms) / (direction == Towards::time ? n : 1));
}

Expr exact_list(Towards direction, const Exprs& items) {
  Exprs entries;
  for (long k = 0; k < std::ssize(items); ++k) entries.push_back(exact_entry(direction, items, k));
  return list(entries);
}

std::vector<Ball> enclosed_list(Towards direction, const Exprs& items) {
  const BallArray given(items.size());
  const BallArray found(items.size());
  for (size_t j = 0; j < items.size(); ++j) acb_set(given.data() + j, enclose(items[j]));
  (direction == Towards::time ? acb_dft_inverse : acb_dft)(found.data(), given.data(), given.size(), precision());
  return found.to_vector();
}

Candidate decimal_list(Towards direction, const DiscreteFourier& q) {
  const long n = std::ssize(q.items);
  const bool is_rational = std::ranges::all_of(q.items, &Expr::is_number);
  const Precision working(bits_of_list(q));
  std::optional<double> log_of_dropped;
  const auto shown = [&](const Ball& part) {
    if (!part.may_be_zero()) return to_decimal(part, q.scope.digits);
    if (acb_is_zero(part) == 0) log_of_dropped = std::max(part.log_size(), log_of_dropped.value_or(part.log_size()));
    return Expr(0);
  };
  Exprs entries;
  for (const Ball& value : enclosed_list(direction, q.items)) {
    if (!value.finite()) fail(Fault::unable, "An item has no numerical value.");
    // The waves of these entries have only the values 1, i, -1 and -i.
    const long k = std::ssize(entries);
    entries.push_back(is_rational && 4 * k % n == 0
                          ? exact_entry(direction, q.items, k)
                          : shown(value.real_part()) + shown(value.imaginary_part()) * imaginary_unit());
  }
  Candidate answer(list(entries));
  if (log_of_dropped) {
    answer.remarks.note(fmt::format("A real or imaginary part that is 0 or left out is below 1e{} in size.",
                                    static_cast<long>(std::ceil(*log_of_dropped * std::log10(2)))));
  }
  return answer;
}

Check compare_polynomials(Towards direction, const Exprs& items, const Exprs& entries, const Point& point) {
  const long n = std::ssize(items);
  const auto turned = [](const Ball& half_turns) { return Ball::of(acb_exp_pi_i, half_turns); };
  const Ball angle = Ball::of(acb_sqrt, Ball(2)) / 3;  // Irrational, in half turns.
  Ball of_entries;
  Ball of_items;
  Ball size;
  Ball noise;
  for (long j = 0; j < n; ++j) {
    const Ball item = enclose(items[j], point);
    of_entries = of_entries + enclose(entries[j], point) * turned(Ball(j) * angle);
    of_items = of_items + item / (1 - turned(angle + Ball(2 * static_cast<int>(direction) * j) / Ball(n)));
    size = size.widened(item);
    noise = noise.widened(item - item.middle());
    check_effort();
  }
  of_items = of_items * (1 - turned(Ball(n) * angle)) / Ball(direction == Towards::time ? n : 1);
  if (!(of_entries - of_items).finite()) return unchecked("the items have no numerical values");
  // Each entry may have lost a part that was within its error of 0.
  const Ball dropped = Ball(n) * Ball(n) * (noise + size * Ball::power_of_two(kGuardBitsOfList / 2 - precision()));
  const Ball gap = of_entries - of_items;
  return tested_if(
      gap.real_part().widened(dropped).may_be_zero() && gap.imaginary_part().widened(dropped).may_be_zero(),
      "its generating polynomial agrees with the input's geometric sums, in ball arithmetic");
}

bool has_length(const Candidate& answer, long n) {
  return answer.has_value() && answer.value.is_list() && std::ssize(answer.value.args()) == n &&
         std::ranges::all_of(answer.value.args(), is_scalar);
}

}  // namespace

Candidate discrete_transform(Towards direction, const DiscreteFourier& q) {
  const Expr given = list(q.items);
  const bool is_short = length_of(q) <= kLongestExactList && !given.has_decimals();
  return is_short || given.has_symbols() ? exact_list(direction, q.items) : decimal_list(direction, q);
}

std::optional<Statement> transforms_back(Towards direction, const DiscreteFourier& q, const Candidate& answer) {
  const long n = length_of(q);
  constexpr long kTurnWithPlainRoots = 24;  // The waves of its divisors hold only the roots of 2 and 3.
  if (n > kLongestProvedList || kTurnWithPlainRoots % n != 0 || !has_length(answer, n) || answer.value.has_decimals())
    return std::nullopt;
  const Towards back = direction == Towards::time ? Towards::frequency : Towards::time;
  return Statement{equation(exact_list(back, answer.value.args()), list(q.items)),
                   "transformed back, it is the input exactly"};
}

Check test_discrete_transform(Towards direction, const DiscreteFourier& q, const Candidate& answer) {
  if (!has_length(answer, length_of(q))) return refuted();
  const Precision working(bits_of_list(q));
  return for_samples(symbols_of(list({list(q.items), answer.value})), kSamplesOfList, q.scope,
                     [&](const Substitution& sample) {
                       return compare_polynomials(direction, q.items, answer.value.args(), to_point(sample));
                     });
}

}  // namespace reckon
