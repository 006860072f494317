#include <algorithm>
#include "math/areas/claims/remote_points.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr size_t kMostMovedSymbols = 4;
constexpr size_t kBasesOfLines = 2;  // The second has the other signs.
constexpr std::array kDigitsOfTurns = {0L, 1L, 2L, 4L, 16L};
constexpr long kBitsOfPhase = 512;          // The convergents use up twice their own length.
constexpr size_t kLongestConvergent = 200;  // In bits. A wave then comes within 60 digits of any phase.
constexpr size_t kBitsBetweenConvergents = 8;
constexpr unsigned long kLargestRichPrime = 300;  // Their product has 120 digits, and is still factored at once.

// The terms that functions and roots are applied to.
Exprs arguments_in(const Expr& e, const Expr& x) {
  std::set<Expr> arguments;
  const auto is_applied = [](const Expr& part) {
    return is_scalar(part) && (part.is(Kind::call) || (part.is(Kind::pow) && !part[1].is_integer()));
  };
  for (const Expr& applied : parts_where(e, is_applied)) {
    for (const Expr& argument : applied.args()) {
      if (is_scalar(argument) && contains(argument, x)) arguments.insert(argument);
    }
  }
  return {arguments.begin(), arguments.end()};
}

// Whole n, from `start` on either side, with n*turn ever nearer to `target` modulo 1. Each convergent p/q of the turn
// gives a step q, which moves the product by only q*turn - p. So the error is removed digit by digit.
Exprs whole_numbers_at_phase(const Rational& turn, const Rational& target, const Integer& start) {
  const auto off_whole = [](const Rational& u) { return Rational(u - floor_of(u + Rational(1, 2))); };
  Exprs found;
  Integer n = start;
  Integer earlier = 0;
  Integer step = 1;
  size_t offered_bits = 0;
  for (Rational rest = turn - floor_of(turn); rest != 0 && bits_of(step) < kLongestConvergent;) {
    if (const Rational move = off_whole(step * turn); move != 0)
      n += step * floor_of(off_whole(target - n * turn) / move + Rational(1, 2));
    const Integer quotient = floor_of(1 / rest);
    rest = 1 / rest - quotient;
    earlier = std::exchange(step, Integer(quotient * step + earlier));
    if (bits_of(step) < offered_bits + kBitsBetweenConvergents) continue;
    offered_bits = bits_of(step);
    found.insert(found.end(), {Integer(n + step), Integer(n - step)});
  }
  return found;
}

}  // namespace

bool symbol_by_symbol(const Hunt& hunt, const Taker& take, const ValuesOfSymbol& values) {
  const std::vector<Substitution> bases =
      hunt.symbols.size() == 1 ? std::vector<Substitution>(1) : sample_values(hunt.symbols, kBasesOfLines, hunt.scope);
  for (const Substitution& base : bases) {
    for (const Expr& x : std::span(hunt.symbols).first(std::min(hunt.symbols.size(), kMostMovedSymbols))) {
      Substitution others = base;
      others.erase(x);
      const auto offer = [&](const Expr& value) {
        Substitution point = others;
        point[x] = value;
        return value.known(x.facts()) && take(point);
      };
      if (unless_refused([&] {
            const Scope scope = hunt.scope.with_assumptions(substitute(list(hunt.scope.assumptions), others).args());
            return values({substitute(hunt.sought, others), {x}, scope}, x, offer);
          }))
        return true;
    }
  }
  return false;
}

bool at_special_arguments(const Hunt& hunt, const Taker& take) {
  return symbol_by_symbol(hunt, take, [](const Hunt& line, const Expr& x, const auto& offer) {
    const Expr& i = imaginary_unit();
    Exprs special = {0, 1, -1, 2, -2, rational(1, 2), rational(-1, 2), rational(-3, 2)};
    if (!x.known(kReal)) special.insert(special.end(), {2 * i, -2 * i, -2 + i, -2 - i, 4 * i, -4 * i, 1 + 7 * i});
    for (const Expr& argument : arguments_in(line.sought, x)) {
      const auto linear = slope_and_offset(argument, x);
      for (const Expr& value : linear ? special : Exprs()) {
        if (offer((value - linear->second) / linear->first)) return true;
      }
    }
    return false;
  });
}

bool at_phases_of_waves(const Hunt& hunt, const Taker& take) {
  if (!has_call(hunt.sought, kCircular) || hunt.sought.is_call("!=")) return false;
  return symbol_by_symbol(hunt, take, [](const Hunt& line, const Expr& x, const auto& offer) {
    const auto [low, high] = stated_bounds(line.scope.assumptions, x);
    const Precision working(kBitsOfPhase);
    const Expr start = !is_infinite(low) ? low : !is_infinite(high) ? high : 0;
    const auto rounded = [](const Expr& e) { return enclose(e).to_rational(); };
    for (const Expr& wave : parts_where(line.sought, [](const Expr& e) { return e.is_among(kCircular); })) {
      const auto linear = slope_and_offset(wave[0], x);
      if (!linear || !linear->first.known(kReal | kNonzero) || !linear->second.known(kReal)) continue;
      const Expr turn = linear->first / (2 * pi());
      for (long quarter = 0; quarter < 4; ++quarter) {
        const Expr target = rational(quarter, 4) - linear->second / (2 * pi());
        Exprs values;
        if (x.known(kInteger))
          values = whole_numbers_at_phase(rounded(turn), rounded(target), floor_of(rounded(start)));
        const Expr turns_before = floor_of(rounded(start * turn));
        for (const long digits : x.known(kInteger) ? std::span<const long>() : kDigitsOfTurns) {
          for (const int side : {1, -1}) values.push_back((target + turns_before + side * pow(10, digits)) / turn);
        }
        if (std::ranges::any_of(values, offer)) return true;
      }
    }
    return false;
  });
}

bool at_rich_numbers(const Hunt& hunt, const Taker& take) {
  return symbol_by_symbol(hunt, take, [](const Hunt& /*line*/, const Expr& /*x*/, const auto& offer) {
    Integer primes = 1;
    Integer powers = 1;
    for (Integer k = 2; k <= kLargestRichPrime; ++k) {
      const bool is_prime = gcd(primes, k) == 1;
      powers = lcm(powers, k);
      if (is_prime) primes *= k;
      if (is_prime && (offer(primes) || offer(powers))) return true;
    }
    return false;
  });
}

}  // namespace reckon
