#include "math/areas/numerical/collocation.h"

#include <cmath>
#include "math/areas/numerical/float_lu.h"
#include "math/term/derivative.h"

namespace reckon::ode {
namespace {

Exprs symbols_of_conditions(const FirstOrderSystem& system) {
  Exprs symbols;
  for (const StateAtPlace& each : system.tied) symbols.push_back(each.symbol);
  return symbols;
}

Real sum_of_squares(const Vector& values) {
  Real total = 0;
  for (const Real value : values) total += value * value;
  return total;
}

Vector gap_at_end(const Spline& spline, size_t interval) {
  Vector gap = spline.value_by(interval, spline.rule->weights);
  for (size_t c = 0; c < gap.size(); ++c) gap[c] -= spline.values[interval + 1][c];
  return gap;
}

Real relative_size(const Spline& change, const Vector& scales) {
  Real most = 0;
  for (const Vector& value : change.values) {
    for (size_t c = 0; c < value.size(); ++c) most = std::max(most, std::abs(value[c]) / scales[c]);
  }
  return most;
}

}  // namespace

Collocation::Collocation(Field& field)
    : is_linear(field.system.is_linear()),
      shifts(field.size()),
      field_(field),
      conditions_(symbols_of_conditions(field.system)) {
  for (const Expr& condition : field.system.conditions) gaps_.push_back(conditions_.add(condition));
  for (const Expr& condition : field.system.conditions) {
    for (const StateAtPlace& each : field.system.tied)
      gradients_.push_back(conditions_.add(derivative(condition, each.symbol)));
  }
}

Ties Collocation::ties_at(const Spline& spline) {
  const std::vector<StateAtPlace>& tied = field_.system.tied;
  const size_t n = field_.size();
  for (FloatFormulas::Slot k = 0; k < tied.size(); ++k)
    conditions_[k] = spline.values[spline.index_of(tied[k].place)][tied[k].state];
  conditions_.run(0, conditions_.length(), Field::Switches::follow);
  const Vector& errors = conditions_.rounding_errors(conditions_.length());
  Ties ties;
  for (size_t r = 0; r < n; ++r) {
    ties.right.push_back(shifts[r] - conditions_[gaps_[r]] + (noisy_ ? errors[gaps_[r]] : 0));
    for (size_t k = 0; k < tied.size(); ++k) {
      Vector& matrix = ties.matrices.try_emplace(spline.index_of(tied[k].place), n * n).first->second;
      matrix[r * n + tied[k].state] += conditions_[gradients_[r * tied.size() + k]];
    }
  }
  return ties;
}

// f less the spline's slope, node by node.
Vector Collocation::defects_on(const Spline& spline, size_t interval, std::vector<Vector>* jacobians) {
  const CollocationRule& rule = *spline.rule;
  Vector defects;
  Vector slopes;
  Vector errors(field_.size());
  Vector drift;
  for (size_t j = 0; j < rule.stages(); ++j) {
    const Real t = spline.mesh[interval] + rule.nodes[j] * spline.width(interval);
    field_.evaluate(t, spline.value_by(interval, rule.rises[j]), Field::Switches::follow, slopes);
    if (noisy_) field_.rounding_errors(errors);
    for (size_t c = 0; c < slopes.size(); ++c)
      defects.push_back(strength * slopes[c] + errors[c] - spline.slopes[interval][defects.size()]);
    if (jacobians != nullptr) field_.differentiate(jacobians->emplace_back(), drift);
  }
  field_.count_operations(defects.size() * rule.stages() * 4);
  field_.spend();
  return defects;
}

Real Collocation::misfit_of(const Spline& spline) {
  Real total = sum_of_squares(ties_at(spline).right);
  for (size_t i = 0; i < spline.intervals(); ++i)
    total += spline.width(i) * spline.width(i) * sum_of_squares(defects_on(spline, i, nullptr)) +
             sum_of_squares(gap_at_end(spline, i));
  return total;
}

// The slopes of each interval are eliminated first, which leaves a link between the values at its ends.
Collocation::Linearised Collocation::linearise(const Spline& spline) {
  const CollocationRule& rule = *spline.rule;
  const size_t n = field_.size();
  const size_t size = rule.stages() * n;
  Linearised all;
  for (size_t i = 0; i < spline.intervals(); ++i) {
    const Real h = spline.width(i);
    std::vector<Vector> jacobians;
    const Vector defects = defects_on(spline, i, &jacobians);
    Vector matrix(size * size);
    Vector& responses = all.responses.emplace_back(n * size);
    for (size_t row = 0; row < size; ++row) {
      for (size_t c = 0; c < n; ++c) {
        const Real slope = responses[c * size + row] = strength * jacobians[row / n][row % n * n + c];
        for (size_t k = 0; k < rule.stages(); ++k) matrix[row * size + k * n + c] = -h * rule.rises[row / n][k] * slope;
      }
      matrix[row * size + row] += 1;
    }
    responses.insert(responses.end(), defects.begin(), defects.end());
    const FloatLu factors(std::move(matrix), size);
    field_.count_operations(factors.operations() + (n + 1) * size * size);
    Link& link = all.links.emplace_back(Link{Vector(n * n), gap_at_end(spline, i)});
    for (size_t c = 0; c <= n; ++c) {
      factors.solve(&responses[c * size]);
      for (size_t row = 0; row < size; ++row)
        (c < n ? link.matrix[row % n * n + c] : link.offset[row % n]) +=
            h * rule.weights[row / n] * responses[c * size + row];
      if (c < n) link.matrix[c * n + c] += 1;
    }
  }
  return all;
}

std::optional<Spline> Collocation::newton_change(const Spline& spline) {
  const Linearised all = linearise(spline);
  Spline change{.rule = spline.rule, .values = solve_linked(all.links, ties_at(spline))};
  if (!std::ranges::all_of(change.values, is_finite)) return std::nullopt;
  const size_t n = field_.size();
  const size_t size = spline.rule->stages() * n;
  for (size_t i = 0; i < spline.intervals(); ++i) {
    const Vector& responses = all.responses[i];
    Vector& slopes = change.slopes.emplace_back(responses.end() - static_cast<long>(size), responses.end());
    for (size_t c = 0; c < n; ++c) {
      for (size_t row = 0; row < size; ++row) slopes[row] += responses[c * size + row] * change.values[i][c];
    }
  }
  return change;
}

std::optional<Spline> Collocation::solve(Spline guess, bool noisy) {
  constexpr int kMostRounds = 60;
  constexpr Real kShortestShare = 1e-4L;  // Of a step of Newton's.
  // Sizes of a change, as shares of the solution's:
  constexpr Real kClose = 1e-4L;       // Whole steps converge from here.
  constexpr Real kConverged = 1e-10L;  // The next would be below the rounding.
  noisy_ = noisy;
  Real last_size = HUGE_VALL;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::optional<Spline> change = newton_change(guess);
    if (!change) break;
    Spline next = guess.moved(*change, 1);
    const Real size = relative_size(*change, next.scales());
    // A linear problem's second round only mends the rounding of the first.
    if (size < kConverged || (is_linear && round > 0) || (size < kClose && size > last_size / 2)) return next;
    last_size = size;
    if (!is_linear && size > kClose) {
      const Real misfit = misfit_of(guess);
      for (Real share = 1; !(misfit_of(next) < misfit); next = guess.moved(*change, share)) {
        share /= 2;
        if (share < kShortestShare) return std::nullopt;
      }
    }
    guess = std::move(next);
  }
  return std::nullopt;
}

std::vector<Vector> Collocation::change_for_gaps(const Spline& spline, const std::vector<Vector>& gaps) {
  noisy_ = true;
  Linearised all = linearise(spline);
  for (size_t i = 0; i < gaps.size(); ++i) all.links[i].offset = gaps[i];
  return solve_linked(all.links, ties_at(spline));
}

}  // namespace reckon::ode
