#include "math/evidence/sampling.h"

#include <cmath>
#include <numbers>
#include <random>

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/isolation.h"
#include "math/arith/polynomial.h"
#include "math/evidence/agreement.h"
#include "math/evidence/constraints.h"
#include "math/kernel/normal_form.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

// An odd multiple of a power of two: exact as a ball, and unlikely to be special to any formula.
Expr dyadic_near(double value, double spacing = 0) {
  const int scale = std::ilogb(spacing > 0 ? spacing : std::abs(value)) - 11;
  return Rational(std::ldexp(2 * std::floor(std::ldexp(value, -scale - 1)) + 1, scale));
}

constexpr double kLargestNearAnchor = 1e9;  // Beyond it, a double cannot hold the smallest steps from the anchor.
constexpr double kWidthOfPlace = 1e-15;     // Relative. A double holds no more.

bool has_sign(const Expr& symbol) { return symbol.known(kNonnegative) || symbol.known(kNonpositive); }

bool fits_facts(const Expr& symbol, const Expr& value) { return value.known(symbol.facts()); }

// No ball shows that an equation holds, or tells a point from an edge that is very near.
bool is_met_at(const Expr& condition, const Substitution& values, const Point& balls) {
  if (const Truth truth = holds(condition, balls); truth != Truth::unknown) return truth == Truth::yes;
  const auto is_met = [&](const Expr& part) { return is_met_at(part, values, balls); };
  if (condition.is_call("and")) return std::ranges::all_of(condition.args(), is_met);
  if (condition.is_call("or")) return std::ranges::any_of(condition.args(), is_met);
  return is_relation(condition) && is_scalar(condition[0]) && is_scalar(condition[1]) && unless_refused([&] {
           const Expr instance = substitute(condition, values);
           if (!enclose(instance[0]).finite() || !enclose(instance[1]).finite()) return false;
           if (const std::optional<bool> known = decide(instance)) return *known;
           const bool may_be_equal = instance.is_call("=") || (instance.is_among("<= >=") && instance[0].known(kReal));
           return may_be_equal && reduces_to_zero(instance[0] - instance[1]);
         });
}

class Sampler {
 public:
  explicit Sampler(const Scope& scope) {
    for (const Expr& assumption : scope.assumptions) {
      for (const Expr& bound :
           parts_where(assumption, [](const Expr& e) { return is_scalar(e) && !e.has_symbols(); })) {
        if (const double value = to_double(bound); std::abs(value) < kLargestNearAnchor) {
          anchors_.emplace_back(0, value);
        } else if (bound.is_number()) {
          anchors_.emplace_back(floor_of(bound.value()), 0);
        }
      }
    }
  }

  // After many misses, draws move next to the numbers in the assumptions.
  Expr draw(const Expr& symbol, size_t round, size_t place, size_t misses) {
    const double size = std::exp(uniform() * 2.4 - 1.2) * (round % 4 == 3 ? 6 : 1);
    bool negative = round == 1 || (round == 2 && place % 2 == 0) || (round == 3 && place % 2 == 1);
    if (round > 3 || misses > 0) negative = uniform() < 0.4;
    if (symbol.known(kNonnegative)) negative = false;
    if (symbol.known(kNonpositive)) negative = true;
    double value = (negative ? -size : size) * (symbol.known(kInteger) ? 3 : 1);
    double spacing = 0;
    Expr whole = 0;
    if (misses > 8 && !anchors_.empty()) {
      spacing = size * std::pow(10, 1 - static_cast<double>(random_() % 8));
      const auto& anchor = anchors_[random_() % anchors_.size()];
      whole = anchor.first;
      value = anchor.second + (uniform() < 0.5 ? -spacing : spacing);
    }
    if (symbol.known(kInteger)) return whole + Integer(std::round(value));
    const Expr real = whole + dyadic_near(value, spacing);
    return symbol.known(kReal)
               ? real
               : real + imaginary_unit() * dyadic_near((uniform() * 4 - 2.01) * (round % 2 == 0 ? 1 : 4));
  }

 private:
  double uniform() { return static_cast<double>(random_() % 100'003) / 100'003; }

  std::vector<std::pair<Expr, double>> anchors_;  // Each is the sum of the two.
  std::minstd_rand random_{20'260'728};
};

// The quarters of one period of each wave that is slower than sin(x), whose period the fixed points cover.
void add_quarter_turns(std::vector<double>& places, const Expr& part, const Expr& x, const Substitution& others) {
  for (const Expr& wave :
       parts_where(part, [](const Expr& e) { return e.is_exp() || e.is_among("sin cos tan cot sec csc"); })) {
    const auto line = unless_refused(
        [&] { return slope_and_offset(substitute(wave.is_exp() ? wave[1] / imaginary_unit() : wave[0], others), x); });
    const double slope = line ? to_double(line->first) : 1;
    for (int quarter = -2; line && std::abs(slope) < 1 && quarter <= 2; ++quarter)
      places.push_back((quarter * std::numbers::pi / 2 - to_double(line->second)) / slope);
  }
}

std::vector<double> form_changes(const Exprs& expressions, const Expr& x, const Substitution& others) {
  std::vector<double> places;
  const Precision working(64);
  add_quarter_turns(places, list(expressions), x, others);
  for (const Expr& part : critical_parts(list(expressions), x)) {
    if (part.weight() > 200 || !is_polynomial(part, x)) continue;
    const auto polynomial = unless_refused([&] { return coefficients(substitute(part, others), x); });
    if (!polynomial || polynomial->size() < 2 || polynomial->size() > 9) continue;
    const Exprs rounded = mapped(*polynomial, [](const Expr& c) {
      const double value = c.is_number() ? 0 : to_double(c);
      return c.is_number() ? c : Expr(Rational(std::isfinite(value) ? value : 1));
    });
    if (rounded.back() == 0) continue;
    for (const auto& [factor, exponent] : factorization(from_coefficients(rounded, x)).factors) {
      const Exprs c = coefficients(factor, x).value_or(Exprs());
      if (c.size() == 2) places.push_back(to_double(-c[0] / c[1]));
      for (IsolatedRoot& root : c.size() > 2 ? isolate_real_roots(c) : std::vector<IsolatedRoot>()) {
        while (root.high() - root.low() > abs(root.low()) * kWidthOfPlace) root.halve();
        places.push_back(to_double(root.low()));
      }
    }
  }
  std::erase_if(places, [](double place) { return !(std::abs(place) < 1e100); });
  std::ranges::sort(places);
  return places;
}

}  // namespace

bool is_allowed(const Substitution& values, const Scope& scope) {
  if (!std::ranges::all_of(values, [](const auto& entry) { return fits_facts(entry.first, entry.second); }))
    return false;
  if (scope.assumptions.empty()) return true;
  const Point balls = to_point(values);
  return std::ranges::all_of(scope.assumptions, [&](const Expr& assumption) {
    const bool applies = std::ranges::all_of(symbols_of(assumption), [&](const Expr& s) { return values.contains(s); });
    return !applies || is_met_at(assumption, values, balls);
  });
}

std::vector<Substitution> sample_values(const Exprs& symbols, size_t count, const Scope& scope) {
  if (symbols.empty()) return {Substitution()};
  constexpr size_t kMostMisses = 300;  // For one sample. Then the assumptions are too narrow to be met by chance.
  constexpr size_t kMostSolved = 40;   // A draw for which roots must be found costs as much as ten others.
  const Constraints constraints(symbols, scope);
  const size_t most_misses = constraints.needs_roots() ? kMostSolved : kMostMisses;
  Sampler sampler(scope);
  std::vector<Substitution> samples;
  for (size_t round = 0; round < count; ++round) {
    for (size_t misses = 0; misses < most_misses; ++misses) {
      Substitution drawn;
      for (const Expr& symbol : constraints.symbols())
        drawn[symbol] = sampler.draw(symbol, round, drawn.size(), misses);
      const Substitution all = constraints.settled(drawn, round + misses);
      if (!is_allowed(all, scope)) continue;
      Substitution values;
      for (const Expr& symbol : symbols) values[symbol] = all.at(symbol);
      samples.push_back(std::move(values));
      break;
    }
    // The first few have tried each pattern of signs, and the numbers in the assumptions.
    constexpr size_t kRoundsBeforeGivingUp = 4;
    if (samples.empty() && round + 1 == kRoundsBeforeGivingUp) break;
  }
  return samples;
}

Exprs spread_over_line(const Exprs& expressions, const Expr& x, const Substitution& others, const Scope& scope) {
  std::vector<double> values = {0.617,  -0.713, 1.409,  -2.293, 0.0537, 3.571, -0.0871, 0.291,  2.137, 0.907,
                                -1.337, 5.213,  -3.719, 7.907,  4.371,  2.843, -0.389,  -5.813, 21.37, -13.19};
  const std::vector<double> places = form_changes(expressions, x, others);
  Exprs points;
  for (const double value : values) points.push_back(dyadic_near(value));
  for (size_t i = 0; i <= places.size() && !places.empty(); ++i) {
    const double low = i == 0 ? places[0] - 2 - std::abs(places[0]) : places[i - 1];
    const double high = i == places.size() ? low + 2 + std::abs(low) : places[i];
    const bool covered = std::ranges::any_of(values, [&](double value) { return value > low && value < high; });
    if (!covered && high - low > 1e-9 * std::abs(low) && std::isnormal(high - low))
      points.push_back(dyadic_near(low + 0.437 * (high - low), high - low));
  }
  if (x.known(kInteger)) points = mapped(points, [](const Expr& point) { return Expr(floor_of(point.value())); });
  if (!x.known(kReal))
    points = mapped(points, [](const Expr& point) {
      return point + imaginary_unit() * dyadic_near(std::sin(9 * to_double(point)));
    });
  const bool constrained = contains(list(scope.assumptions), x);
  if (constrained) {
    constexpr size_t kSamplesInside = 8;  // The fixed values may all lie outside the assumptions.
    const auto left = unless_refused([&] { return std::optional(substitute(list(scope.assumptions), others)); });
    const Scope rest = scope.with_assumptions(left ? left->args() : scope.assumptions);
    // If x is tied to a symbol that has no value, only the sampler can tell that it has one to match.
    if (Constraints({x}, rest).symbols().size() > 1) points.clear();
    for (const Substitution& sample : sample_values({x}, kSamplesInside, rest)) points.push_back(sample.at(x));
  }
  std::erase_if(points, [&](const Expr& point) {
    if (!constrained) return !fits_facts(x, point);
    Substitution all = others;
    all[x] = point;
    return !is_allowed(all, scope);
  });
  return points;
}

Truth agree(const std::function<std::pair<Ball, Ball>()>& routes) {
  for (const long bits : {192, 768, 3072}) {
    const Precision working(bits);
    const auto [a, b] = routes();
    const Ball gap = a - b;
    if (!gap.finite()) continue;
    if (!gap.may_be_zero()) return Truth::no;
    const bool both_vanish = a.may_be_zero() && b.may_be_zero();
    if (gap.log_size() < (both_vanish ? -500 : std::max(a.log_size(), b.log_size()) - 100)) return Truth::yes;
  }
  return Truth::unknown;
}

bool is_close(const Ball& a, const Ball& b, long digits, double floor) {
  const double gap = (a.middle() - b.middle()).log_size();
  // The sizes are subtracted first, since the digits would be lost beside the logarithm of a number such as exp(2^100).
  const double agreed_bits = std::max(a.log_size(), b.log_size()) - gap;
  return a.finite() && b.finite() && (gap <= floor || agreed_bits >= static_cast<double>(digits) * std::log2(10));
}

Check test_equal(const Expr& a, const Expr& b, const Scope& scope) {
  const Expr both = list({a, b});
  const Exprs symbols = symbols_of(both);
  std::vector<Substitution> samples = sample_values(symbols, 8, scope);
  if (symbols.size() == 1) {
    samples.clear();
    for (const Expr& value : spread_over_line({a, b}, symbols[0], {}, scope)) samples.push_back({{symbols[0], value}});
  }
  std::vector<Substitution> agreed;
  for (const Substitution& sample : samples) {
    const Truth same = agree([&] {
      const Point point = to_point(sample);
      return std::pair(enclose(a, point), enclose(b, point));
    });
    if (same == Truth::no) return refuted();
    if (same == Truth::yes || (both.has_decimals() && enclose(a - b, to_point(sample)).finite()))
      agreed.push_back(sample);
  }
  if (agreed.empty()) return unchecked("it could not be evaluated at any sample point");
  // Each part must have had its say somewhere: at a sample where none is hidden, or else at more digits.
  const auto is_shallow = [&both](const Substitution& at) {
    return depth_of_detail(both, to_point(at)) <= kShallowDetail;
  };
  const Truth in_detail = std::ranges::any_of(agreed, is_shallow) ? Truth::yes : agree_in_detail(a, b, agreed[0]);
  if (in_detail == Truth::no) return refuted();
  if (in_detail == Truth::unknown) return unchecked("a part of it is too small to show in its digits");
  if (both.has_decimals()) return tested("agree within the accuracy of their decimals");
  return tested(symbols.empty() ? "agree to 30 digits" : fmt::format("agree to 30 digits at {} points", agreed.size()));
}

Check for_samples(const Exprs& symbols, size_t count, const Scope& scope,
                  const std::function<Check(const Substitution&)>& test) {
  std::optional<Check> weakest;
  Check untested = unchecked("no sample values satisfy the assumptions");
  for (const Substitution& sample : sample_values(symbols, count, scope)) {
    Check check = test(sample);
    if (check.refuted()) return check;
    if (check.passed()) {
      weakest = weakest ? weaker(*weakest, check) : check;
    } else {
      untested = check;
    }
  }
  if (weakest && !symbols.empty()) *weakest = tested(weakest->method + ", for sample values of the parameters");
  return weakest.value_or(untested);
}

std::pair<Expr, Exprs> assuming_positive(const Expr& e, const Exprs& symbols) {
  Substitution positive;
  Exprs conditions;
  for (const Expr& symbol : symbols) {
    if (has_sign(symbol) || !symbol.known(kReal)) continue;
    positive[symbol] = Expr::symbol(symbol.name(), symbol.facts() | kPositive);
    conditions.push_back(relation(">", symbol, 0));
  }
  return {substitute(e, positive), conditions};
}

}  // namespace reckon
