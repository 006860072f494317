// Variable projection: the parameters in which the model is linear are solved for at each step, so only the others need
// a start, and the valleys along which a height makes up for a rate are straightened.
#include "math/areas/fitting/search.h"

#include <cmath>
#include <numeric>
#include "math/arith/enclose.h"
#include "math/oracles/curve_fitting.h"
#include "math/term/derivative.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

using Column = std::vector<double>;

double largest_in(const Column& column) {
  double largest = 0;
  for (const double x : column) largest = std::max(largest, std::abs(x));
  return largest;
}

double inner(const Column& a, const Column& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// Takes the part along a unit vector out of the column, and gives its length.
double remove_part(Column& column, const Column& unit) {
  const double part = inner(column, unit);
  for (size_t i = 0; i < column.size(); ++i) column[i] -= part * unit[i];
  return part;
}

struct Split {
  std::vector<size_t> linear;
  std::vector<size_t> others;
};

Split split_parameters(const Problem& problem) {
  Split split;
  Exprs linear;
  for (size_t j = 0; j < problem.parameters.size(); ++j) {
    linear.push_back(problem.parameters[j]);
    const bool is_linear = is_affine(problem.model, linear);
    (is_linear ? split.linear : split.others).push_back(j);
    if (!is_linear) linear.pop_back();
  }
  return split;
}

Tape tape_with_slopes(const Problem& problem, const std::vector<size_t>& parameters) {
  Exprs slopes;
  for (const size_t j : parameters) slopes.push_back(derivative(problem.model, problem.parameters[j]));
  return {problem, slopes};
}

struct Trial {
  std::vector<double> values;
  double squares;  // In units of the largest y. Infinite if the model has no value at a point.
};

class Projection {
 public:
  Projection(const Split& split, const Tape& basis, const Tape& slopes, const Samples& samples)
      : split_(split),
        samples_(samples),
        basis_(basis),
        slopes_(slopes),
        unit_(largest_in(samples.ys) > 0 ? largest_in(samples.ys) : 1),
        columns_(split.linear.size(), Column(samples.size())),
        residuals_(samples.size()) {}

  Trial trial(std::vector<double> values) {
    values_ = std::move(values);
    const double squares = project();
    return {values_, squares};
  }

  Trial descend(const Trial& from, int most_steps) {
    values_ = from.values;
    std::vector<double> start;
    for (const size_t j : split_.others) start.push_back(values_[j]);
    const auto residuals = [this](std::span<const double> at, std::span<double> out) {
      if (!std::isfinite(move_to(at))) return false;
      std::ranges::copy(residuals_, out.begin());
      return true;
    };
    // GSL asks for it only where it has just asked for the residuals.
    const auto jacobian = [this](std::span<const double> /*at*/, std::span<double> out) { return fill_jacobian(out); };
    const double squares = move_to(descend_squares({samples_.size(), residuals, jacobian}, start, most_steps));
    return squares <= from.squares ? Trial{values_, squares} : from;
  }

  double squares_about_mean() const {
    const double mean = std::reduce(samples_.ys.begin(), samples_.ys.end()) / samples_.size();
    double total = 0;
    for (const double y : samples_.ys) total += std::pow((y - mean) / unit_, 2);
    return total;
  }

 private:
  double move_to(std::span<const double> others) {
    for (size_t k = 0; k < others.size(); ++k) values_[split_.others[k]] = others[k];
    return project();
  }

  double project() {
    for (const size_t j : split_.linear) values_[j] = 0;
    basis_.set_parameters(values_);
    for (size_t i = 0; i < samples_.size(); ++i) {
      basis_.set_point(samples_.point(i));
      residuals_[i] = (basis_.output(0) - samples_.ys[i]) / unit_;
      for (size_t k = 0; k < columns_.size(); ++k) columns_[k][i] = basis_.output(k + 1);
    }
    solve_for_linear();
    const double squares = inner(residuals_, residuals_);
    const bool is_finite = std::ranges::all_of(values_, [](double x) { return std::isfinite(x); });
    return is_finite && std::isfinite(squares) ? squares : HUGE_VAL;
  }

  // The modified method of Gram and Schmidt. A column that depends on earlier ones becomes 0, as does its parameter.
  void solve_for_linear() {
    constexpr double kLeastNewPart = 1e-12;  // Less is mostly rounding.
    const size_t count = columns_.size();
    std::vector<Column> triangle(count, Column(count));
    Column right(count);
    Column scales(count);
    for (size_t k = 0; k < count; ++k) {
      Column& column = columns_[k];
      scales[k] = largest_in(column) > 0 ? largest_in(column) : 1;
      for (double& x : column) x /= scales[k];
      for (size_t j = 0; j < k; ++j) triangle[j][k] = remove_part(column, columns_[j]);
      const double length = std::sqrt(inner(column, column));
      triangle[k][k] = length < kLeastNewPart ? HUGE_VAL : length;
      for (double& x : column) x /= triangle[k][k];
      right[k] = -remove_part(residuals_, column);
    }
    for (size_t k = count; k-- > 0;) {
      for (size_t j = k + 1; j < count; ++j) right[k] -= triangle[k][j] * right[j];
      right[k] /= triangle[k][k];
      values_[split_.linear[k]] = right[k] * unit_ / scales[k];
    }
  }

  // Kaufman's: it leaves out a part that is small with the residuals, and gives the gradient exactly.
  bool fill_jacobian(std::span<double> by_rows) {
    const size_t count = split_.others.size();
    std::vector<Column> slopes(count, Column(samples_.size()));
    slopes_.set_parameters(values_);
    for (size_t i = 0; i < samples_.size(); ++i) {
      slopes_.set_point(samples_.point(i));
      for (size_t k = 0; k < count; ++k) slopes[k][i] = slopes_.output(k + 1) / unit_;
    }
    for (size_t k = 0; k < count; ++k) {
      for (const Column& unit : columns_) remove_part(slopes[k], unit);
      for (size_t i = 0; i < samples_.size(); ++i) by_rows[i * count + k] = slopes[k][i];
    }
    return std::ranges::all_of(by_rows, [](double x) { return std::isfinite(x); });
  }

  const Split& split_;
  const Samples& samples_;
  Run<double> basis_;
  Run<double> slopes_;
  double unit_;
  std::vector<double> values_;
  std::vector<Column> columns_;
  Column residuals_;
};

double in_doubles(const Expr& datum) {
  const double value = datum.is_number() ? datum.value().get_d() : to_double(datum);
  if (!std::isfinite(value)) fail(Fault::unable, "{} is past the range of doubles. Rescale the data.", quote(datum));
  return value;
}

std::vector<size_t> rising_rows(const Problem& problem) {
  Column first;
  for (const Expr& x : problem.columns[0].args()) first.push_back(in_doubles(x));
  std::vector<size_t> rows(problem.rows());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, {}, [&first](size_t row) { return first[row]; });
  return rows;
}

Samples samples_of(const Problem& problem, const std::vector<size_t>& rows) {
  Samples samples{problem.variables.size()};
  for (const size_t row : rows) {
    for (const Expr& column : problem.columns) samples.xs.push_back(in_doubles(column[row]));
    samples.ys.push_back(in_doubles(problem.ys[row]));
  }
  return samples;
}

// Starts are compared on some of the points. They are drawn unevenly, so that a wave has no alias, and more densely
// about the extremes and the ends, so that a narrow peak and the edge of the model's domain are seen.
Samples thinned(const Samples& all) {
  constexpr double kPointsKept = 300;
  constexpr double kKeptAtExtreme = 8;
  const auto [low, high] = std::ranges::minmax_element(all.ys);
  std::minstd_rand random;
  Samples few{all.variables};
  for (auto y = all.ys.begin(); y != all.ys.end(); ++y) {
    const double distance = std::min({std::abs(y - low), std::abs(y - high), y - all.ys.begin(), all.ys.end() - 1 - y});
    const double share = std::max(kPointsKept / all.size(), kKeptAtExtreme / (distance + 1));
    if (random() > share * std::minstd_rand::modulus) continue;
    std::ranges::copy(all.point(y - all.ys.begin()), std::back_inserter(few.xs));
    few.ys.push_back(*y);
  }
  return few;
}

bool is_worse(const Trial& a, const Trial& b) {
  constexpr double kSameSquares = 1e-7;  // Descents to one minimum agree far better than this.
  constexpr double kSquaredRounding = 1e-24;
  return a.squares > b.squares * (1 + kSameSquares) + kSquaredRounding;
}

class Search {
 public:
  explicit Search(const Problem& problem) : problem_(problem) {}

  Found run() {
    const std::vector<Trial> minima = from_draws({});
    const std::vector<Trial> started = problem_.start.empty() ? std::vector<Trial>() : from_draws(problem_.start);
    if (minima.empty() && started.empty()) refuse_model();
    if (started.empty()) return {plainest(basis_, few_, best_on_all(minima).values), descents_};
    const Trial own = best_on_all(started);
    const Trial best = minima.empty() ? own : best_on_all(minima);
    if (!is_worse(own, best)) return {own.values, descents_};
    return {plainest(basis_, few_, best.values), descents_, own.values};
  }

 private:
  static constexpr int kMostSteps = 200;

  // The ends of the descents, the lowest first. More starts are drawn until two agree on a close fit.
  std::vector<Trial> from_draws(const Substitution& start) {
    constexpr int kRounds = 3;
    constexpr double kCloseFit = 0.02;  // The share of the variance that it leaves.
    constexpr size_t kFirstDraws = 6;
    constexpr size_t kGrowth = 4;  // Of the draws, for each further parameter up to so many, and for each round.
    std::vector<double> values(problem_.parameters.size(), 1);
    ParameterSet given = 0;
    for (size_t j = 0; j < values.size(); ++j) {
      const auto own = start.find(problem_.parameters[j]);
      if (own == start.end()) continue;
      values[j] = to_double(own->second);
      given |= ParameterSet{1} << j;
    }
    const size_t open = std::ranges::count_if(split_.others, [given](size_t j) { return (given >> j & 1) == 0; });
    size_t draws = kFirstDraws * std::lround(std::pow(kGrowth, std::min(open, kGrowth)));
    std::vector<Trial> minima;
    for (int round = 1; round <= kRounds; ++round, draws *= kGrowth) {
      for (const Trial& trial : best_draws(values, given, open == 0 ? 1 : draws, round * (1 + 2 * open))) {
        minima.push_back(on_few_.descend(trial, kMostSteps));
        ++descents_;
      }
      std::ranges::stable_sort(minima, {}, &Trial::squares);
      if (open == 0 || (minima.size() > 1 && !is_worse(minima[1], minima[0]) &&
                        minima[0].squares <= kCloseFit * on_few_.squares_about_mean()))
        break;
    }
    return minima;
  }

  std::vector<Trial> best_draws(const std::vector<double>& values, ParameterSet given, size_t draws, size_t kept) {
    std::vector<Trial> trials;
    for (size_t k = 0; k < draws; ++k) {
      check_effort();
      Trial trial = on_few_.trial(starts_.draw(values, given));
      if (std::isfinite(trial.squares)) trials.push_back(std::move(trial));
    }
    std::ranges::stable_sort(trials, {}, &Trial::squares);
    const auto repeated = std::ranges::unique(trials, [](const Trial& a, const Trial& b) { return !is_worse(b, a); });
    trials.resize(std::min<size_t>(kept, repeated.begin() - trials.begin()));
    return trials;
  }

  // The order of the minima on some of the points need not be that on all.
  Trial best_on_all(const std::vector<Trial>& minima) {
    constexpr size_t kMostRivals = 3;
    if (few_.size() == all_.size()) return minima[0];
    Projection on_all(split_, basis_, slopes_, all_);
    std::vector<Trial> rivals;
    for (size_t k = 0; k < minima.size(); ++k) {
      if (k == 0 || is_worse(minima[k], minima[k - 1])) rivals.push_back(on_all.trial(minima[k].values));
    }
    std::ranges::stable_sort(rivals, {}, &Trial::squares);
    rivals.resize(std::min(rivals.size(), kMostRivals));
    std::erase_if(rivals, [least = rivals[0].squares](const Trial& rival) { return rival.squares > 2 * least; });
    for (Trial& rival : rivals) rival = on_all.descend(rival, kMostSteps / kMostRivals);
    return std::ranges::min(rivals, {}, &Trial::squares);
  }

  // Names a point at which no start gives the model a value, if there is one.
  [[noreturn]] void refuse_model() {
    constexpr int kDraws = 50;
    std::vector<bool> has_value(all_.size());
    Run<double> run(basis_);
    for (int k = 0; k < kDraws; ++k) {
      check_effort();
      run.set_parameters(starts_.draw(std::vector<double>(problem_.parameters.size(), 1), 0));
      for (size_t i = 0; i < all_.size(); ++i) {
        run.set_point(all_.point(i));
        has_value[i] = has_value[i] || std::isfinite(run.output(0));
      }
    }
    if (const auto none = std::ranges::find(has_value, false); none != has_value.end())
      problem_.refuse_point(rows_[none - has_value.begin()]);
    fail(Fault::unable, "No start was found at which the model is real at each point. Give one, as start=[1, 2].");
  }

  const Problem& problem_;
  Split split_ = split_parameters(problem_);
  Tape basis_ = tape_with_slopes(problem_, split_.linear);
  Tape slopes_ = tape_with_slopes(problem_, split_.others);
  std::vector<size_t> rows_ = rising_rows(problem_);
  Samples all_ = samples_of(problem_, rows_);
  Samples few_ = thinned(all_);
  Projection on_few_{split_, basis_, slopes_, few_};
  Starts starts_{basis_, all_};
  int descents_ = 0;
};

}  // namespace

Found search(const Problem& problem) { return Search(problem).run(); }

}  // namespace reckon::fitting
