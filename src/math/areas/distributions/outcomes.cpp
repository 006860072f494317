// Means over discrete variables, value by value.
#include "math/areas/distributions/averager.h"
#include "math/areas/distributions/moments.h"
#include "math/areas/distributions/probabilities.h"
#include "math/arith/decimal.h"
#include "math/methods/rounding.h"
#include "math/term/functions.h"

namespace reckon::chance {
namespace {

constexpr long kMostValuesOfShortList = 60;      // Beyond it, the distribution function is quicker than the list.
constexpr long kMostValuesOfExactList = 2000;    // Each probability has about as many digits.
constexpr long kMostValuesOfList = 200'000;      // They take a few seconds.
constexpr long kMostOutcomesOfStep = 3'000'000;  // They take most of the default time.
constexpr long kValuesBetweenBounds = 8;         // A bound on the rest costs as much as several terms.
constexpr long kGuardBits = 30;                  // So that the digits are nearly always fixed.

bool can_be_listed(const Distribution& d) {
  const bool is_flat = d.written().is_named("discrete_uniform");
  const std::optional<long> count = count_of_values(d);
  return count && *count <= (is_flat ? kMostValuesOfList : kMostValuesOfExactList);
}

// That the variable is below `first` or above `last`.
Ball probability_outside(const Distribution& d, long first, long last) {
  const auto tail = [&d](long x, bool is_upper) {
    constexpr long kBitsOfBound = 8;
    const Expr raw = d.raw_tail(x, is_upper);
    return accurately([&raw] { return enclose(raw); }, kBitsOfBound);
  };
  return (d.low() == first ? 0 : tail(first - 1, false)) + (d.high() == last ? 0 : tail(last, true));
}

}  // namespace

// What a condition guards need have no value where it fails.
Expr Averager::at_value(const Expr& e, const Expr& x, const Expr& value) const {
  if (!e.has_symbols() || e.is(Kind::symbol)) return e == x ? value : e;
  Exprs parts;
  for (size_t i = 0; i < e.size(); ++i) {
    const Expr& part = parts.emplace_back(at_value(e[i], x, value));
    if (e.is_among("and or") && part == boolean(e.is_call("or"))) return part;
    if (!e.is_call("piecewise") || !part.is(Kind::constant) || !is_condition(part)) continue;
    const bool is_taken = part.is_constant("true");
    parts.pop_back();
    ++i;
    if (!is_taken) continue;
    parts.push_back(at_value(e[i], x, value));
    break;
  }
  const Expr result = rebuild(e, parts);
  if (result.has_symbols() || !result.is(Kind::call)) return result;
  if (is_relation(result)) return boolean(is_true(result, scope_));
  return find_function(result) == nullptr ? q_.resolve(result).value : round_constants(result);
}

// The variables take their values one after another, and outcomes that leave the same formula are joined. So a sum of
// many dice costs no more than their convolution.
Expr Averager::over_outcomes(const Expr& f, const Variables& listed, const Variables& all) {
  std::map<Expr, Expr> chances = {{f, 1}};
  for (const Variable& x : listed) {
    const long count = *count_of_values(x.law);
    if (count * std::ssize(chances) > kMostOutcomesOfStep)
      fail(Fault::unable, "There are too many outcomes to list. Use fewer variables.");
    std::map<Expr, Exprs> next;
    for (long k = 0; k < count; ++k) {
      const Expr value = x.law.low() + k;
      const Expr chance = x.law.density_inside(value);
      if (chance == 0) continue;
      for (const auto& [formula, so_far] : chances) next[at_value(formula, x.symbol, value)].push_back(so_far * chance);
    }
    chances.clear();
    for (const auto& [formula, terms] : next) chances.emplace_hint(chances.end(), formula, add(terms));
  }
  Exprs means;
  for (const auto& [formula, chance] : chances) {
    const Expr own = mean(formula, all);
    means.push_back(is_finite(own) ? chance * own : own);
  }
  return sum_of_means(means);
}

std::optional<Expr> Averager::by_short_lists(const Expr& f, const Variables& variables) {
  Variables listed;
  std::ranges::copy_if(variables, std::back_inserter(listed), [](const Variable& x) {
    return count_of_values(x.law).value_or(kMostValuesOfList) <= kMostValuesOfShortList;
  });
  if (!listed.empty()) return over_outcomes(f, listed, variables);
  // Two of these would leave a sum of special functions.
  const bool has_plain_sums =
      std::ranges::all_of(variables, [](const Variable& x) { return x.law.written().is_named("discrete_uniform"); });
  return variables.size() > 1 && !has_plain_sums ? by_long_list(f, variables) : std::nullopt;
}

std::optional<Expr> Averager::by_long_list(const Expr& f, const Variables& variables) {
  const auto found = std::ranges::find_if(variables, [](const Variable& x) { return can_be_listed(x.law); });
  return found == variables.end() ? std::nullopt : std::optional(over_outcomes(f, {*found}, variables));
}

// The values are taken outwards from the mean. By Cauchy and Schwarz, the rest adds at most the square root of its
// probability times the mean of f^2.
std::optional<Expr> Averager::by_truncation(const Expr& f, const Variables& variables) {
  const auto x = std::ranges::find_if(variables, [](const Variable& each) { return each.law.is_discrete(); });
  const bool has_parameters =
      symbols_of(f).size() > variables.size() ||
      std::ranges::any_of(variables, [](const Variable& each) { return each.law.written().has_symbols(); });
  const std::optional<Expr> bound = x == variables.end() || has_parameters ? std::nullopt : majorant(f, variables);
  const std::optional<Moment> square = bound ? by_moments(*bound * *bound, variables, scope_) : std::nullopt;
  if (!square) return std::nullopt;
  const Distribution& d = x->law;
  const std::optional<long> middle = round_constants(call("floor", {d.at(d.family().mean)})).small_integer();
  if (!middle) return std::nullopt;
  const long bits = bits_for(scope_.digits) + kGuardBits;
  const Precision working(2 * bits);
  Ball total;
  const auto take = [&](long k) {
    const Expr given = mean(at_value(f, x->symbol, k), variables);
    total = total + enclose(d.raw_density(k)) * (is_finite(given) ? enclose(given) : Ball::unknown());
  };
  take(*middle);
  for (long first = *middle, last = *middle; last - first < kMostValuesOfList && total.finite();) {
    const long count = std::max(kValuesBetweenBounds, (last - first) / kValuesBetweenBounds);
    for (long step = 0; step < count; ++step) {
      if (d.low() != first) take(--first);
      if (d.high() != last) take(++last);
    }
    const Ball rest = Ball::of(acb_sqrt, enclose(square->value) * probability_outside(d, first, last));
    if (acb_is_zero(rest) != 0 ||
        (!total.may_be_zero() && rest.log_size() < total.log_size() - static_cast<double>(bits)))
      return canonical(to_decimal(total.widened(rest), scope_.digits));
    constexpr double kLogOfNothingLeft = -4000;  // Far below the digits of any term that could have cancelled.
    if (rest.log_size() < kLogOfNothingLeft || (d.low() == first && d.high() == last)) break;
  }
  return std::nullopt;
}

}  // namespace reckon::chance
