// By Rolle's theorem a function is monotone between the zeros of its derivative, so its signs at those places and at
// the ends count its own zeros. The recursion ends at a derivative that interval arithmetic keeps from 0. If none is
// found, the range is split. Interval Newton steps then narrow each zero.
//
// Each half of the stretch is searched in the distance t from its end, so that a zero 1e-1000 from a pole is as plain
// as any other. The sign at the end itself comes from the asymptotic expansion. There a function may also be divided by
// one of its terms before it is differentiated, which keeps its zeros and removes that term.
#include "math/areas/solving/rolle.h"

#include <cmath>
#include "math/areas/solving/extent.h"
#include "math/areas/solving/short_forms.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostDerivatives = 8;       // So a zero of higher order is not isolated.
constexpr size_t kMostQuotients = 16;        // Each removes a term, and the product rule may bring others.
constexpr size_t kHeaviestDerivative = 600;  // The bounds of a longer one are too loose to help.
constexpr long kGuardBitsOfZero = 128;
constexpr long kMostBitsOfZero = 1L << 13;   // A value that is 0 so far is given up.
constexpr long kFarthestOctave = 1L << 17;   // Of a zero's distance from an end. Its decimal holds so many bits.
constexpr long kFarthestCut = 1L << 12;      // In octaves, of the place from which an end is settled in one step.
constexpr double kOffCentre = 0.4871;        // So that no round number becomes the end of a range.
constexpr double kOctavesOfNarrowRange = 2;  // A wider one is split at the mean of its exponents.

struct Bracket {  // It holds exactly one zero of the function, where that changes sign.
  Expr function;
  Expr slope;
  Extent range;
  int sign_below;
  Extent isolating = range;  // As it was before it was narrowed.
  std::optional<Expr> exact = {};
};
using Brackets = std::optional<std::vector<Bracket>>;

long octave_of(const Ball& end) { return std::lround(end.log_size()); }
bool reaches_zero(const Extent& range) { return acb_is_zero(range.low) != 0; }

bool is_narrow(const Extent& range) {
  return range.is_finite() && !reaches_zero(range) &&
         range.high.log_size() - range.low.log_size() <= kOctavesOfNarrowRange;
}

// How many leading bits its points share.
long shared_bits(const Extent& range) {
  if (!is_narrow(range)) return 0;
  const double bits = range.high.log_size() - (range.high - range.low).log_size();
  return std::lround(std::clamp(bits, 0.0, static_cast<double>(kMostBitsOfZero)));
}

Ball split_place(const Extent& range) {
  if (is_narrow(range)) return (range.low + (range.high - range.low) * Ball(kOffCentre)).middle();
  const long octave = reaches_zero(range)    ? std::min(octave_of(range.high) - 2, 2 * octave_of(range.high))
                      : !range.high.finite() ? std::max(octave_of(range.low) + 2, 2 * octave_of(range.low))
                                             : (octave_of(range.low) + octave_of(range.high)) / 2;
  if (std::abs(octave) > kFarthestOctave) fail(Fault::unable, "A zero lies too close to an end, or too far out.");
  const Ball place = (Ball::power_of_two(octave) * Ball(2 * kOffCentre)).middle();
  const bool is_inside = is_below(range.low, place) && is_below(place, range.high);
  return is_inside ? place : ((range.low + range.high) * Ball(kOffCentre)).middle();
}

class HalfStretch {
 public:
  // In x = anchor + direction*t, for t in a range that starts at 0 or ends at inf.
  HalfStretch(const Expr& f, const Expr& x, const Expr& anchor, int direction, Extent range, long bits,
              const Scope& scope)
      : anchor_(anchor), direction_(direction), range_(std::move(range)), bits_(bits), scope_(scope) {
    const Expr moved = rewrite_up(substitute(f, x, anchor + direction * t_), [](const Expr& e) {
      return e.is(Kind::add) && is_rational_in_symbols(e) && e.weight() < kHeaviestDerivative ? expand(e) : e;
    });
    derivatives_ = {anchor == 0 ? substitute(f, x, direction * t_) : moved};
    quotients_ = {range_.is_finite() ? derivatives_[0] : in_exponentials(derivatives_[0], "sinh cosh")};
  }

  std::optional<Exprs> zeros(const Exprs& known) {
    Brackets found = all_zeros();
    if (!found) return std::nullopt;
    Exprs values;
    for (Bracket& zero : *found) values.push_back(value_of(zero, known));
    return values;
  }

 private:
  long bits_on(const Extent& range) const { return bits_ + kGuardBitsOfZero + 2 * shared_bits(range); }

  Brackets all_zeros() {
    const bool is_near = range_.is_finite();
    const Precision working(bits_on(range_));
    end_ = is_near ? Extent{0, split_place(range_)} : range_;
    for (Extent end = end_; std::abs(octave_of(is_near ? end.high : end.low)) <= kFarthestCut;) {
      Brackets found;
      if (is_smooth_over(derivatives_[0], t_, end)) {
        found = by_rolle(derivatives_, 0, end);
        if (!found) found = by_rolle(quotients_, 0, end);
      }
      const Extent rest = is_near ? Extent{end.high, range_.high} : Extent{range_.low, end.low};
      if (found) return !is_below(rest.low, rest.high) || add_zeros_in(rest, *found) ? found : std::nullopt;
      (is_near ? end.high : end.low) = split_place(end);
    }
    return std::nullopt;
  }

  bool add_zeros_in(const Extent& range, std::vector<Bracket>& zeros) {
    if (shared_bits(range) > bits_) return false;
    const Precision working(bits_on(range));
    const bool is_smooth = is_smooth_over(derivatives_[0], t_, range);
    if (const Brackets found = is_smooth ? by_rolle(derivatives_, 0, range) : std::nullopt) {
      zeros.insert(zeros.end(), found->begin(), found->end());
      return true;
    }
    const Ball middle = split_place(range);
    return sign_at(derivatives_[0], middle) != 0 && add_zeros_in({range.low, middle}, zeros) &&
           add_zeros_in({middle, range.high}, zeros);
  }

  // The function over each of its terms that has no zero near the end, the lightest first.
  const Exprs& divided_forms(const Expr& g) {
    const auto [place, is_new] = divided_.try_emplace(g);
    if (!is_new) return place->second;
    const Exprs terms = terms_of(expand(g));
    Exprs divisors = terms;
    std::erase_if(divisors, [this](const Expr& term) { return sign_over(term, t_, end_) == 0; });
    std::ranges::stable_sort(divisors, {}, [](const Expr& term) { return split_coefficient(term).second.weight(); });
    divisors.resize(std::min(divisors.size(), kMostQuotients));
    return place->second = mapped(divisors, [&terms](const Expr& divisor) {
             return add(mapped(terms, [&divisor](const Expr& term) { return term / divisor; }));
           });
  }

  bool extend(Exprs& chain) {
    const bool divides = &chain == &quotients_;
    const Expr last = chain.back();
    if (chain.size() > (divides ? kMostQuotients : kMostDerivatives) || last.weight() > kHeaviestDerivative)
      return false;
    if (!divides) {
      chain.push_back(derivative(last, t_));
    } else {
      const Exprs& forms = divided_forms(last);
      chain.push_back(numerator_and_denominator(derivative(forms.empty() ? last : forms[0], t_)).first);
    }
    return true;
  }

  Brackets by_rolle(Exprs& chain, size_t order, const Extent& range) {
    if (order == chain.size() && !extend(chain)) return std::nullopt;
    const Expr g = chain[order];
    const auto has_sign = [&](const Expr& form) { return sign_over(form, t_, range) != 0; };
    if (has_sign(g) || (&chain == &quotients_ && std::ranges::any_of(divided_forms(g), has_sign)))
      return std::vector<Bracket>();
    if (g == 0) return std::nullopt;
    if ((order + 1 < chain.size() || extend(chain)) && chain[order + 1] == 0)
      return sign_at(g, range.high.finite() ? range.high : range.low) != 0 ? Brackets(std::in_place) : std::nullopt;
    Brackets turns = by_rolle(chain, order + 1, range);
    if (!turns) return std::nullopt;
    std::vector<Bracket> zeros;
    std::pair<Ball, int> last = {range.low, sign_at(g, range.low)};
    if (last.second == 0) return std::nullopt;
    const auto go_on_to = [&](const Extent& next, int sign) {
      if (last.second * sign < 0) zeros.push_back({g, derivative(g, t_), {last.first, next.low}, last.second});
      last = {next.high, sign};
    };
    for (Bracket& turn : *turns) {
      // A narrower range may avoid a doubtful zero of a derivative, but not one of the function itself.
      const std::optional<int> sign = sign_at_zero(g, turn, order == 0 ? kMostBitsOfZero : bits_);
      if (!sign && order == 0) fail(Fault::unable, "A multiple zero cannot be told from close ones, or from none.");
      if (!sign) return std::nullopt;
      go_on_to(turn.range, *sign);
      if (sign == 0) zeros.push_back(turn);
    }
    go_on_to({range.high, range.high}, sign_at(g, range.high));
    return last.second == 0 ? std::nullopt : Brackets(zeros);
  }

  // 0 if it is not seen.
  int sign_at(const Expr& g, const Ball& place) {
    if (!place.finite() || acb_is_zero(place) != 0) return sign_in_the_end(g);
    for (long bits = precision(); bits <= 4 * kMostBitsOfZero; bits *= 4) {
      const Precision raised(bits);
      const Ball value = enclose(g, {{t_, place}});
      if (value.finite() && (value.positive() || value.negative())) return value.positive() ? 1 : -1;
    }
    return 0;
  }

  int sign_in_the_end(const Expr& g) {
    const auto [place, is_new] = last_signs_.try_emplace(g, 0);
    if (is_new) place->second = derived_last_sign(g);
    return place->second;
  }

  int derived_last_sign(const Expr& g) {
    const bool is_near = range_.is_finite();
    const Ball cut = Ball::power_of_two(is_near ? -kFarthestOctave : kFarthestOctave);
    if (const int sign = sign_over(g, t_, is_near ? Extent{0, cut} : Extent{cut, range_.high}); sign != 0) return sign;
    // At a regular point, the first derivative that does not vanish there has the sign.
    const bool starts_at_zero = is_near && g.weight() < kHeaviestDerivative && enclose(g, {{t_, 0}}, true).finite() &&
                                is_zero(substitute(g, t_, 0), scope_) == Truth::yes;
    if (starts_at_zero && std::ranges::count(derivatives_, g) > 0) return sign_in_the_end(derivative(g, t_));
    const auto cases = in_each_case(is_near ? Approach{t_, 0, 1} : to_infinity(t_), scope_,
                                    [&g](Germs& germs) { return Expr(germs.sign(g)); });
    return cases.size() == 1 ? static_cast<int>(cases[0].outcome.small_integer().value_or(0)) : 0;
  }

  bool narrow(Bracket& zero) {
    if (shared_bits(zero.range) >= kMostBitsOfZero) return false;
    const Precision working(bits_on(zero.range));
    const Ball middle = split_place(zero.range);
    if (is_narrow(zero.range)) {
      const Ball next =
          middle - enclose(zero.function, {{t_, middle}}) / enclose(zero.slope, {{t_, zero.range.as_ball()}});
      const Extent inner{bottom_end(next), top_end(next)};
      if (is_below(zero.range.low, inner.low) && is_below(inner.high, zero.range.high) &&
          shared_bits(inner) > shared_bits(zero.range) + 1) {
        zero.range = inner;
        return true;
      }
    }
    const int sign = sign_at(zero.function, middle);
    if (sign != 0) (sign == zero.sign_below ? zero.range.low : zero.range.high) = middle;
    return sign != 0;
  }

  // Narrows the bracket until g has one sign on it. It is 0 only if g vanishes exactly at that zero.
  std::optional<int> sign_at_zero(const Expr& g, Bracket& zero, long most_bits) {
    bool was_guessed = false;
    do {
      if (!is_narrow(zero.range)) continue;
      const Precision working(bits_on(zero.range));
      const Ball value = enclose(g, {{t_, zero.range.as_ball()}});
      if (value.finite() && (value.positive() || value.negative())) return value.positive() ? 1 : -1;
      if (shared_bits(zero.range) < bits_ || std::exchange(was_guessed, true)) continue;
      if (!zero.exact) zero.exact = exact_place(zero);
      if (zero.exact && vanishes_exactly(g, t_, distance_of(*zero.exact), scope_)) return 0;
    } while (shared_bits(zero.range) < most_bits && narrow(zero));
    return std::nullopt;
  }

  Expr distance_of(const Expr& place) const { return expand(direction_ * (place - anchor_)); }

  long bits_of_place(const Bracket& zero) const {
    return bits_on(zero.range) +
           (anchor_ == 0 ? 0 : std::max(0L, octave_of(enclose(anchor_)) - octave_of(zero.range.low)));
  }

  Ball place_of(const Bracket& zero) const { return enclose(anchor_) + Ball(direction_) * zero.range.as_ball(); }

  bool is_isolated_by(const Bracket& zero, const Expr& place) const {
    const Ball distance = enclose(distance_of(place));
    return is_below(zero.isolating.low, bottom_end(distance)) && is_below(top_end(distance), zero.isolating.high);
  }

  std::optional<Expr> exact_place(const Bracket& zero) const {
    const Precision working(bits_of_place(zero));
    for (const Expr& guess : short_forms_in(place_of(zero))) {
      if (is_isolated_by(zero, guess) && vanishes_exactly(zero.function, t_, distance_of(guess), scope_)) return guess;
    }
    return std::nullopt;
  }

  Expr value_of(Bracket& zero, const Exprs& known) {
    if (zero.exact) return *zero.exact;
    while (shared_bits(zero.range) < bits_ && narrow(zero)) check_effort();
    if (shared_bits(zero.range) < bits_for(scope_.digits)) fail(Fault::unable, "A zero could not be narrowed.");
    if (const std::optional<Expr> exact = exact_place(zero)) return *exact;
    const Precision working(bits_of_place(zero));
    const auto same = std::ranges::find_if(known, [&](const Expr& place) { return is_isolated_by(zero, place); });
    return same != known.end() ? *same : to_decimal(place_of(zero), scope_.digits);
  }

  Expr t_ = fresh_symbol(kPositive);
  Expr anchor_;
  int direction_;
  Extent range_;
  Extent end_;  // The widest range that is searched together with the end.
  long bits_;
  const Scope& scope_;
  Exprs derivatives_;
  Exprs quotients_;  // Each is the numerator of the derivative of the last one over a term of it.
  std::map<Expr, Exprs> divided_;
  std::map<Expr, int> last_signs_;
};

}  // namespace

// The halves overlap by a rounding error, and f is seen not to vanish on that seam.
std::optional<Exprs> zeros_between(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Exprs& known,
                                   long bits, const Scope& scope) {
  constexpr double kPastOne = 2.0371;  // From where on a logarithm has a sign, and off any round number.
  const int outward = low == -infinity() ? -1 : 1;
  const Expr& start = outward > 0 ? low : high;
  const Expr& end = outward > 0 ? high : low;
  const Ball width =
      is_infinite(end) ? Ball(1) : accurately([&] { return enclose(high - low); }, bits, kFarthestOctave);
  const long lost = start == 0 ? 0 : std::max(0L, octave_of(enclose(start)) - octave_of(width));
  const Precision working(bits + kGuardBitsOfZero + lost);
  const Ball reach =
      is_infinite(end) ? Ball(kPastOne) * (1 + Ball(outward) * enclose(start)) : width * Ball(kOffCentre);
  const Ball first = reach.middle();
  const Ball seam = enclose(start) + Ball(outward) * first;
  const Ball second = is_infinite(end) ? bottom_end(Ball(outward) * seam) : top_end(width - first);
  const Ball other = is_infinite(end) ? Ball(outward) * second : enclose(end) - Ball(outward) * second;
  const Ball at_seam = enclose(f, {{x, Ball::between(seam, other)}});
  if (!first.positive() || !at_seam.finite() || at_seam.may_be_zero()) return std::nullopt;
  HalfStretch outer = is_infinite(end) ? HalfStretch(f, x, 0, outward, {second, Ball(HUGE_VAL)}, bits, scope)
                                       : HalfStretch(f, x, end, -outward, {0, second}, bits, scope);
  std::optional<Exprs> zeros = outer.zeros(known);
  const auto others = zeros ? HalfStretch(f, x, start, outward, {0, first}, bits, scope).zeros(known) : std::nullopt;
  if (!zeros || !others) return std::nullopt;
  zeros->insert(zeros->end(), others->begin(), others->end());
  return zeros;
}

}  // namespace reckon
