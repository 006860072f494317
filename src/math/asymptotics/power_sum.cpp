// With D = t*d/dt, which multiplies each term by its exponent, exp(s), cos(s), sin(s) and (1 + s)^c each satisfy a
// linear differential equation that gives a coefficient from the earlier ones.
#include "math/asymptotics/power_sum.h"

namespace reckon {

int PowerSums::compare(const Expr& exponent, const Expr& other) const {
  if (exponent.is_number() && other.is_number()) return cmp(exponent.value(), other.value());
  return exponent == other ? 0 : branch_.sign(exponent - other);
}

template <typename Value>
auto PowerSums::by_exponent() const {
  const auto is_lower = [this](const Expr& a, const Expr& b) { return compare(a, b) < 0; };
  return std::map<Expr, Value, decltype(is_lower)>(is_lower);
}

template <typename Map>
PowerSum PowerSums::cut(const Map& parts, std::optional<Expr> order) const {
  PowerSum total{{}, std::move(order)};
  size_t count = 0;
  for (const auto& [exponent, addends] : parts) {
    if (total.order && compare(exponent, *total.order) >= 0) break;
    if (count++ == length_) {
      total.order = exponent;
      break;
    }
    if (const Expr coefficient = normalise_(add(addends)); coefficient != 0)
      total.terms.push_back({exponent, coefficient});
  }
  return total;
}

std::optional<Expr> PowerSums::lower(const std::optional<Expr>& a, const std::optional<Expr>& b) const {
  return !a || (b && compare(*b, *a) < 0) ? b : a;
}

PowerSum PowerSums::sum(const std::vector<PowerSum>& parts) const {
  auto addends = by_exponent<Exprs>();
  std::optional<Expr> order;
  for (const PowerSum& part : parts) {
    order = lower(order, part.order);
    for (const PowerTerm& term : part.terms) addends[term.exponent].push_back(term.coefficient);
  }
  return cut(addends, order);
}

PowerSum PowerSums::product(const PowerSum& a, const PowerSum& b) const {
  if (a.is_zero() || b.is_zero()) return {};
  const auto rest = [](const PowerSum& own, const PowerSum& other) {
    return own.order ? std::optional(*own.order + other.low()) : std::nullopt;
  };
  const std::optional<Expr> order = lower(rest(a, b), rest(b, a));
  auto addends = by_exponent<Exprs>();
  // The product of the terms i and j comes after i + j lower exponents.
  for (size_t i = 0; i < a.terms.size(); ++i) {
    for (size_t j = 0; j < b.terms.size() && i + j <= length_; ++j) {
      const Expr exponent = a.terms[i].exponent + b.terms[j].exponent;
      if (order && compare(exponent, *order) >= 0) break;
      addends[exponent].push_back(a.terms[i].coefficient * b.terms[j].coefficient);
    }
  }
  return cut(addends, order);
}

PowerSum PowerSums::whole_power(const PowerSum& a, const Integer& exponent) const {
  if (exponent == 1) return a;
  const PowerSum half = whole_power(a, exponent / 2);
  const PowerSum square = product(half, half);
  return exponent % 2 == 0 ? square : product(square, a);
}

PowerSum PowerSums::scaled(const PowerSum& a, const Expr& factor, const Expr& shift) const {
  if (factor == 0) return {};
  PowerSum result{{}, a.order ? std::optional(*a.order + shift) : std::nullopt};
  for (const PowerTerm& term : a.terms)
    result.terms.push_back({term.exponent + shift, normalise_(factor * term.coefficient)});
  return result;
}

// The pair of series that starts as (1, 0). `step` gives what a term of s and a pair of terms add to its slope.
std::pair<PowerSum, PowerSum> PowerSums::solution(const PowerSum& s, const Step& step) const {
  std::array<PowerSum, 2> found = {PowerSum{{}, s.order}, PowerSum{{}, s.order}};
  auto slopes = by_exponent<std::array<Exprs, 2>>();
  slopes[0] = {};
  for (size_t count = 0; !slopes.empty(); ++count) {
    const auto next = slopes.extract(slopes.begin());
    const Expr& exponent = next.key();
    if (count == length_) {
      found[0].order = found[1].order = exponent;
      break;
    }
    Pair own = {1, 0};
    for (size_t i = 0; i < own.size(); ++i) {
      if (count > 0) own[i] = normalise_(add(next.mapped()[i]) / exponent);
      if (own[i] != 0) found[i].terms.push_back({exponent, own[i]});
    }
    for (size_t j = 0; j < s.terms.size() && count + j < length_; ++j) {
      const Expr later = exponent + s.terms[j].exponent;
      if (s.order && compare(later, *s.order) >= 0) break;
      const Pair added = step(s.terms[j], exponent, own);
      auto& addends = slopes[later];
      for (size_t i = 0; i < own.size(); ++i) addends[i].push_back(added[i]);
    }
  }
  return {std::move(found[0]), std::move(found[1])};
}

PowerSum PowerSums::binomial(const PowerSum& s, const Expr& exponent) const {
  return solution(s,
                  [&exponent](const PowerTerm& term, const Expr& own_exponent, const Pair& own) {
                    return Pair{mul({exponent * term.exponent - own_exponent, term.coefficient, own[0]}), 0};
                  })
      .first;
}

PowerSum PowerSums::exponential(const PowerSum& s) const {
  return solution(s,
                  [](const PowerTerm& term, const Expr& /*exponent*/, const Pair& own) {
                    return Pair{mul({term.exponent, term.coefficient, own[0]}), 0};
                  })
      .first;
}

std::pair<PowerSum, PowerSum> PowerSums::cosine_and_sine(const PowerSum& s, int sign) const {
  return solution(s, [sign](const PowerTerm& term, const Expr& /*exponent*/, const Pair& own) {
    const Expr rate = term.exponent * term.coefficient;
    return Pair{mul({sign, rate, own[1]}), rate * own[0]};
  });
}

PowerSum PowerSums::slope(const PowerSum& s) const {
  PowerSum result = s;
  for (PowerTerm& term : result.terms) term.coefficient = term.exponent * term.coefficient;
  return result;
}

// Terms below the least exponent that the result can have are 0 in disguise.
PowerSum PowerSums::from_slope(const PowerSum& slope, const Expr& least_exponent) const {
  PowerSum result{{}, slope.order && compare(*slope.order, least_exponent) < 0 ? least_exponent : slope.order};
  for (const PowerTerm& term : slope.terms) {
    if (compare(term.exponent, least_exponent) >= 0)
      result.terms.push_back({term.exponent, normalise_(term.coefficient / term.exponent)});
  }
  return result;
}

}  // namespace reckon
