#include "math/areas/distributions/estimates.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cfloat>
#include <cmath>

#include "math/areas/distributions/axis.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/term/effort.h"

namespace reckon::chance {
namespace {

constexpr size_t kMostPoints = 4'000'000;     // They take a few tenths of a second.
constexpr size_t kPointsOfQuadrature = 1000;  // Roughly, for one variable.
constexpr double kLeastWeightOfMany = 1e-30;  // Where the values of discrete variables are too many otherwise.
constexpr size_t kMostPanels = 150;           // Enough for a dozen kinks.
constexpr size_t kGridStepsInPanel = 4;       // At the start. The rule has five nodes for each.
constexpr double kToleranceOfOne = 1e-14;     // Relative, for one continuous variable.
constexpr double kToleranceOfTwo = 1e-9;      // The outer integral has kinks, which make more digits dear.

void add_to(RoughMean& total, const RoughMean& term, double weight) {
  total.value += weight * term.value;
  total.size += std::abs(weight) * term.size;
  total.error += std::abs(weight) * term.error;
}

// The terms at whose zeros f may jump or bend, inner ones first.
Exprs switching_terms(const Expr& f) {
  Exprs terms;
  for (const Expr& e : parts_where(f, &Expr::has_symbols)) {
    const bool may_be_singular = e.is(Kind::pow) && e[0].has_symbols() && !e[1].known(kInteger | kNonnegative);
    if (may_be_singular || e.is_among("abs sign heaviside log")) terms.push_back(e[0]);
    for (size_t i = 1; (is_relation(e) || e.is_among("min max")) && i < e.size(); ++i) {
      for (size_t j = 0; j < i; ++j) terms.push_back(e[j] - e[i]);
    }
  }
  return terms;
}

// Between grid points a term may cross 0 and come back, as along a short chord of a circle. So wherever it turns away
// from 0, the turning point joins the grid.
void add_nearest_approaches(std::vector<double>& grid, const std::function<double(double)>& height) {
  constexpr int kNarrowings = 40;  // Each by a third, which leaves a part in ten million.
  std::vector<double> heights(grid.size());
  std::ranges::transform(grid, heights.begin(), height);
  for (size_t i = 1; i + 1 < heights.size(); ++i) {
    const double side = heights[i] > 0 ? 1 : -1;
    if (!(side * heights[i] < side * heights[i - 1] && side * heights[i] < side * heights[i + 1])) continue;
    double low = grid[i - 1];
    double high = grid[i + 1];
    for (int round = 0; round < kNarrowings; ++round) {
      const double third = (high - low) / 3;
      if (side * height(low + third) < side * height(high - third)) {
        high -= third;
      } else {
        low += third;
      }
    }
    grid.push_back(low);
  }
  std::ranges::sort(grid);
}

// Discrete variables are summed on the outside, and continuous ones integrated within.
class NestedRule {
 public:
  NestedRule(const Expr& f, const Exprs& symbols, std::vector<std::vector<Weighted>> lists, std::vector<bool> are_cut,
             std::vector<Axis> axes, const Resolver& resolve)
      : f_(in_doubles(f, symbols, resolve)),
        lists_(std::move(lists)),
        are_cut_(std::move(are_cut)),
        axes_(std::move(axes)),
        switches_(symbols.size()),
        point_(symbols.size()) {
    for (const Expr& term : switching_terms(f)) {
      size_t level = symbols.size();
      while (level > 0 && !contains(term, symbols[level - 1])) --level;
      if (level > lists_.size()) switches_[level - 1].push_back(in_doubles(term, symbols, resolve));
    }
  }

  RoughMean from(size_t level) {
    if (level < lists_.size()) return sum(level);
    if (level < point_.size()) return integral(level);
    const double value = f_(point_.data());
    return {value, std::abs(value), 0};
  }

 private:
  struct Panel {
    double low;
    double high;
    RoughMean mean;
    double own_error;  // Of the rule, without that of its values.
  };

  RoughMean sum(size_t level) {
    constexpr double kTermsLikeTheLast = 1000;  // What a tail that was cut off may amount to.
    spend_steps(std::ssize(lists_[level]) / 10);
    RoughMean total;
    RoughMean term;
    for (const auto& [x, weight] : lists_[level]) {
      point_[level] = x;
      term = {};
      add_to(term, from(level + 1), weight);
      add_to(total, term, 1);
    }
    if (are_cut_[level]) total.error += kTermsLikeTheLast * (term.size + lists_[level].back().weight);
    return total;
  }

  const Axis& axis(size_t level) const { return axes_[level - lists_.size()]; }

  RoughMean integrand(size_t level, double t) {
    const auto [x, weight] = axis(level).at(t);
    point_[level] = x;
    RoughMean value;
    if (weight > 0) add_to(value, from(level + 1), weight);
    return value;
  }

  // Each change of sign joins the grid, where it helps to find those of the terms around it.
  std::vector<double> panel_ends(size_t level) {
    std::vector<double> grid = axis(level).grid();
    std::vector<double> ends = {grid.back()};
    for (size_t i = 0; i + 1 < grid.size(); i += kGridStepsInPanel) ends.push_back(grid[i]);
    for (const DoubleFunction& term : switches_[level]) {
      const auto height = [&](double t) {
        point_[level] = axis(level).place(t);
        return term(point_.data());
      };
      const auto is_above = [&height](double t) { return height(t) > 0; };
      add_nearest_approaches(grid, height);
      bool was_above = is_above(grid[0]);
      for (size_t i = 1; i < grid.size(); ++i) {
        if (is_above(grid[i]) == was_above) continue;
        double low = grid[i - 1];
        double high = grid[i];
        for (int bit = 0; bit < DBL_MANT_DIG; ++bit)
          (is_above((low + high) / 2) == was_above ? low : high) = (low + high) / 2;
        ends.push_back(high);
        grid.insert(grid.begin() + static_cast<long>(i++), high);
        was_above = !was_above;
      }
    }
    std::ranges::sort(ends);
    return ends;
  }

  // The Gauss-Kronrod rule, with QUADPACK's estimate of its error.
  Panel panel(size_t level, double low, double high) {
    using Kronrod = boost::math::quadrature::gauss_kronrod<double, 21>;
    using Gauss = boost::math::quadrature::gauss<double, 10>;
    constexpr double kCaution = 200;
    spend_steps(std::ssize(Kronrod::abscissa()) / 2);
    const double radius = (high - low) / 2;
    RoughMean fine;
    double coarse = 0;
    for (size_t i = 0; i < Kronrod::abscissa().size(); ++i) {
      for (int side = i == 0 ? 1 : -1; side <= 1; side += 2) {
        const RoughMean value = integrand(level, low + radius * (1 + side * Kronrod::abscissa()[i]));
        add_to(fine, value, radius * Kronrod::weights()[i]);
        if (i % 2 == 1) coarse += radius * Gauss::weights()[i / 2] * value.value;
      }
    }
    const double share = fine.size > 0 ? std::min(1.0, kCaution * std::abs(fine.value - coarse) / fine.size) : 0;
    return {low, high, fine, fine.size * share * std::sqrt(share)};
  }

  RoughMean integral(size_t level) {
    const std::vector<double> ends = panel_ends(level);
    std::vector<Panel> panels;
    RoughMean total;
    for (size_t i = 1; i < ends.size(); ++i) {
      if (ends[i] > ends[i - 1]) panels.push_back(panel(level, ends[i - 1], ends[i]));
    }
    while (!panels.empty() && panels.size() < kMostPanels) {
      double error = 0;
      double size = 0;
      for (const Panel& each : panels) {
        error += each.own_error;
        size += each.mean.size;
      }
      if (!(error > (axes_.size() == 1 ? kToleranceOfOne : kToleranceOfTwo) * size)) break;
      Panel& worst = *std::ranges::max_element(panels, {}, &Panel::own_error);
      const Panel right = panel(level, (worst.low + worst.high) / 2, worst.high);
      worst = panel(level, worst.low, right.low);
      panels.push_back(right);
    }
    double highest = 0;
    for (const Panel& each : panels) {
      add_to(total, each.mean, 1);
      total.error += each.own_error;
      if (each.high > each.low) highest = std::max(highest, each.mean.size / (each.high - each.low));
    }
    // A double places a jump or a pole only so well.
    constexpr double kErrorOfPlace = 32 * DBL_EPSILON;
    total.error += kErrorOfPlace * highest;
    // What lies beyond the ends is judged by the integrand there.
    total.error += integrand(level, ends.front()).size + integrand(level, ends.back()).size;
    return total;
  }

  DoubleFunction f_;
  std::vector<std::vector<Weighted>> lists_;
  std::vector<bool> are_cut_;  // The list ends before the support does.
  std::vector<Axis> axes_;
  std::vector<std::vector<DoubleFunction>> switches_;  // By the innermost variable that they hold.
  std::vector<double> point_;
};

std::optional<RoughMean> by_nested_rule(const Expr& f, Variables variables, double least_weight,
                                        const Resolver& resolve) {
  std::ranges::stable_partition(variables, [](const Variable& x) { return x.law.is_discrete(); });
  Exprs symbols;
  std::vector<GslDistribution> laws;
  std::vector<std::vector<Weighted>> lists;
  std::vector<bool> are_cut;
  std::vector<Axis> axes;
  size_t room = kMostPoints;
  for (const Variable& x : variables) {
    const std::optional<GslDistribution> rough = x.law.in_doubles();
    if (!rough) return std::nullopt;
    symbols.push_back(x.symbol);
    laws.push_back(*rough);
    if (x.law.is_discrete()) {
      auto values = likely_values(x.law, *rough, least_weight, room);
      if (!values) return std::nullopt;
      room /= values->size();
      are_cut.push_back(values->back().x < to_double(x.law.high()) && values->back().weight < DBL_EPSILON);
      lists.push_back(*std::move(values));
    } else {
      room /= kPointsOfQuadrature;
      if (room == 0) return std::nullopt;
      axes.emplace_back(x.law, *rough);
    }
  }
  // The outer rule can pass over a kink that lies just inside a panel.
  constexpr double kErrorOfUnseenKink = 1e-7;
  const double unseen = axes.size() > 1 ? kErrorOfUnseenKink : 0;
  RoughMean mean = NestedRule(f, symbols, std::move(lists), std::move(are_cut), std::move(axes), resolve).from(0);
  mean.error += unseen * mean.size;
  for (const GslDistribution& law : laws) mean.error += law.likely_error(mean.size) * mean.size;
  return mean;
}

}  // namespace

bool RoughMean::has_settled() const {
  constexpr double kLargestSettledError = 1e-5;  // Relative.
  return std::isfinite(size) && error <= kLargestSettledError * size;
}

std::optional<RoughMean> by_quadrature(const Expr& f, const Variables& variables, const Resolver& resolve) {
  const Variables own = occurring_in(f, variables);
  std::vector<std::pair<Expr, Exprs>> terms;
  for (const Expr& term : own.size() > 1 ? terms_of(expand(f)) : Exprs())
    terms.push_back(independent_factors(term, own));
  const auto has_all = [&own](const Expr& e) { return occurring_in(e, own).size() == own.size(); };
  if (terms.empty() ||
      std::ranges::any_of(terms, [&](const auto& term) { return std::ranges::any_of(term.second, has_all); })) {
    const std::optional<RoughMean> whole = by_nested_rule(f, own, kLeastWeight, resolve);
    return whole ? whole : by_nested_rule(f, own, kLeastWeightOfMany, resolve);
  }
  RoughMean total;
  std::map<Expr, std::optional<RoughMean>> known;
  for (const auto& [constant, groups] : terms) {
    RoughMean product{1, 1, 0};
    for (const Expr& group : groups) {
      if (!known.contains(group)) known[group] = by_quadrature(group, own, resolve);
      const std::optional<RoughMean>& factor = known[group];
      if (!factor) return std::nullopt;
      product = {product.value * factor->value, product.size * factor->size,
                 product.error * factor->size + product.size * factor->error};
    }
    add_to(total, product, to_double(constant));
  }
  return total;
}

std::optional<RoughMean> by_simulation(const Expr& f, const Variables& variables, const Resolver& resolve) {
  constexpr double kLargestShareOfOne = 0.02;  // Of the variance. With less, the mean is nearly normal.
  constexpr size_t kDrawsAtOnce = 10'000;      // So that many variables need little memory.
  Exprs symbols;
  std::vector<GslDistribution> laws;
  for (const Variable& x : occurring_in(f, variables)) {
    const std::optional<GslDistribution> rough = x.law.in_doubles();
    if (!rough) return std::nullopt;
    symbols.push_back(x.symbol);
    laws.push_back(*rough);
  }
  const DoubleFunction function = in_doubles(f, symbols, resolve);
  std::vector<double> values;
  std::vector<double> point(laws.size());
  for (unsigned long seed = 1; std::ssize(values) < kSimulatedDraws;) {
    spend_steps(static_cast<long>(kDrawsAtOnce * laws.size() / 10));
    std::vector<std::vector<double>> draws;
    for (const GslDistribution& law : laws) {
      if (draws.emplace_back(law.draws(kDrawsAtOnce, seed++)).empty()) return std::nullopt;
    }
    for (size_t i = 0; i < kDrawsAtOnce; ++i) {
      std::ranges::transform(draws, point.begin(), [i](const std::vector<double>& own) { return own[i]; });
      values.push_back(function(point.data()));
    }
  }
  RoughMean mean;
  for (const double value : values) add_to(mean, {value, std::abs(value), 0}, 1.0 / kSimulatedDraws);
  double scatter = 0;
  double largest = 0;
  for (const double value : values) {
    scatter += (value - mean.value) * (value - mean.value);
    largest = std::max(largest, (value - mean.value) * (value - mean.value));
  }
  mean.error = std::sqrt(scatter) / kSimulatedDraws;
  const bool varies = std::ranges::min(values) < std::ranges::max(values);
  return varies && largest < kLargestShareOfOne * scatter ? std::optional(mean) : std::nullopt;
}

}  // namespace reckon::chance
