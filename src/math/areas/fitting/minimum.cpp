#include "math/areas/fitting/minimum.h"

#include <bit>
#include <cmath>
#include "math/areas/fitting/tape.h"
#include "math/arith/decimal.h"
#include "math/kernel/decimals.h"
#include "math/term/derivative.h"
#include "math/term/effort.h"
#include "math/term/print.h"
// After FLINT's own.
#include <arb_mat.h>

namespace reckon::fitting {
namespace {

using Balls = std::vector<Ball>;

struct RealMatrix : Owned<arb_mat_struct, arb_mat_clear> {
  RealMatrix(slong rows, slong columns) : Owned(arb_mat_init, rows, columns) {}
  arb_ptr operator()(slong row, slong column) { return arb_mat_entry(*this, row, column); }
  Ball at(slong row, slong column) const {
    Ball entry;
    acb_set_arb(entry, arb_mat_entry(*this, row, column));
    return entry;
  }
};

Ball size_of(const Ball& x) { return Ball::power_of_two(std::lround(std::ceil(std::clamp(x.log_size(), -1e6, 1e6)))); }

// By Cholesky's method, which reads the lower half. It succeeds only if each symmetric matrix within the balls is
// positive definite.
bool invert_definite(RealMatrix& inverse, const RealMatrix& m) { return arb_mat_spd_inv(inverse, m, precision()) != 0; }

// The second derivatives follow the first, as the lower half of their matrix, by rows.
Tape tape_with_curvature(const Problem& problem) {
  Exprs all = mapped(problem.parameters, [&problem](const Expr& p) { return derivative(problem.model, p); });
  for (size_t j = 0; j < problem.parameters.size(); ++j) {
    for (size_t k = 0; k <= j; ++k) all.push_back(derivative(all[j], problem.parameters[k]));
  }
  return {problem, all};
}

// The sum of squares about some values, with half its gradient and the lower half of half its Hessian.
struct Expansion {
  Expansion(const Tape& tape, const Balls& values);

  slong size;
  Ball squares;
  Ball of_data;  // The sum of the squares of the ys.
  Balls gradient = Balls(size);
  RealMatrix normal{size, size};  // J'J.
  RealMatrix hessian{size, size};
  std::optional<size_t> row_without_value;
};

Expansion::Expansion(const Tape& tape, const Balls& values) : size(std::ssize(values)) {
  const Problem& problem = tape.problem;
  Run<Ball> run(tape);
  run.set_parameters(values);
  Balls point(problem.variables.size());
  for (size_t row = 0; row < problem.rows(); ++row) {
    check_effort();
    for (size_t v = 0; v < point.size(); ++v) point[v] = enclose(problem.columns[v][row]);
    run.set_point(point);
    const Ball y = enclose(problem.ys[row]);
    const Ball residual = run.output(0) - y;
    if (!residual.finite() && !row_without_value) row_without_value = row;
    acb_addmul(squares, residual, residual, precision());
    acb_addmul(of_data, y, y, precision());
    for (slong j = 0, second = size + 1; j < size; ++j) {
      arb_addmul(acb_real_ptr(gradient[j]), residual.re(), run.output(j + 1).re(), precision());
      for (slong k = 0; k <= j; ++k, ++second) {
        arb_addmul(normal(j, k), run.output(j + 1).re(), run.output(k + 1).re(), precision());
        if (acb_is_zero(run.output(second)) == 0)
          arb_addmul(hessian(j, k), residual.re(), run.output(second).re(), precision());
      }
    }
  }
  arb_mat_add(hessian, hessian, normal, precision());
}

// A step of Newton's method. Each parameter has a unit, in which a change raises the sum of squares by about 1.
struct NewtonStep {
  Balls change;
  Balls units;
  Ball length;  // A bound on each change, in its unit.

  Ball reach(size_t j) const { return Ball(2) * length * units[j]; }
};

std::optional<NewtonStep> newton_step(const RealMatrix& hessian, const Balls& gradient) {
  const slong size = std::ssize(gradient);
  RealMatrix inverse(size, size);
  if (!invert_definite(inverse, hessian)) return std::nullopt;
  NewtonStep step{Balls(size), Balls(size), 0};
  for (slong j = 0; j < size; ++j) {
    for (slong k = 0; k < size; ++k) step.change[j] = step.change[j] - inverse.at(j, k) * gradient[k];
    step.units[j] = Ball::of(acb_sqrt, size_of(inverse.at(j, j))).middle();
    if (!step.change[j].finite()) return std::nullopt;
    const Ball own = step.change[j] / step.units[j];
    if (own.log_size() > step.length.log_size()) step.length = size_of(own);
  }
  return step;
}

// The later ones are for a problem that is badly conditioned, and for a value that may be 0.
std::array<long, 3> working_precisions(long digits) {
  constexpr long kGuardBits = 64;
  const long first = bits_for(digits) + kGuardBits;
  return {first, 3 * first, 9 * first};
}

// No ball shows that a value is 0. It is printed so if it is far too small to change any digit of the curve.
bool is_negligible(const Ball& value, const Ball& unit, const Expansion& at, long digits) {
  return value.may_be_zero() && value.log_size() <= unit.log_size() + at.of_data.log_size() / 2 - bits_for(digits);
}

// Those whose slopes are nearly combinations of the others': the inverse of the slopes' correlations is huge for them.
Exprs undetermined(const Problem& problem, Expansion& at) {
  constexpr long kRidgeBits = 70;       // It keeps the matrix invertible.
  constexpr double kInflatedBits = 27;  // A standard error is then ten thousand times what it would be alone.
  RealMatrix correlations(at.size, at.size);
  for (slong j = 0; j < at.size; ++j) {
    for (slong k = 0; k <= j; ++k) {
      const Ball cosine = at.normal.at(j, k) / Ball::of(acb_sqrt, at.normal.at(j, j) * at.normal.at(k, k));
      const Ball ridge = j == k ? Ball::power_of_two(-kRidgeBits) : 0;
      arb_set(correlations(j, k), ((cosine.finite() ? cosine.middle() : 0) + ridge).re());
    }
  }
  RealMatrix inverse(at.size, at.size);
  Exprs names;
  if (!invert_definite(inverse, correlations)) return names;
  for (slong j = 0; j < at.size; ++j) {
    if (inverse.at(j, j).log_size() > kInflatedBits) names.push_back(problem.parameters[j]);
  }
  return names;
}

Ball model_at(const Problem& problem, const Balls& values, size_t row) {
  Point point = to_point(problem.point(row));
  for (size_t j = 0; j < values.size(); ++j) point.emplace_back(problem.parameters[j], values[j]);
  return enclose(problem.model, point);
}

[[noreturn]] void refuse_values(const Tape& tape, const Balls& values, long digits) {
  const Problem& problem = tape.problem;
  const Precision working(working_precisions(digits)[1]);
  Expansion at(tape, values);
  // At a corner it has a value, but is not smooth.
  if (at.row_without_value && !model_at(problem, values, *at.row_without_value).may_be_real())
    problem.refuse_point(*at.row_without_value);
  const Exprs names = at.row_without_value ? Exprs() : undetermined(problem, at);
  if (problem.is_polynomial) fail(Fault::unable, "The xs are too few or too close for this degree. Lower it.");
  const std::string cause = names.empty()       ? "No smooth minimum could be confirmed"
                            : names.size() == 1 ? fmt::format("The data do not fix {}", names_text(names))
                                                : fmt::format("The data cannot tell {} apart", names_text(names));
  if (is_affine(problem.model, problem.parameters))
    fail(Fault::unable, "{}. Use fewer parameters, or more data.", cause);
  fail(Fault::unable, "{} near {}, the best fit found. {}", cause, settings_text(problem.parameters, values),
       names.empty() ? "It may lie at a corner of the model, or a parameter may have no bound. Try another model."
                     : "Give a parameter a value, or use a simpler model.");
}

Balls box_around(const Balls& centre, const NewtonStep& step) {
  Balls box;
  for (size_t j = 0; j < centre.size(); ++j) box.push_back(centre[j].widened(step.reach(j)));
  return box;
}

Solution solution_at(const Tape& tape, const Balls& values, const NewtonStep& step, Expansion& at, long digits) {
  const Problem& problem = tape.problem;
  const Balls box = box_around(values, step);
  Solution solution{{}, at.squares};
  RealMatrix inverse(at.size, at.size);
  // A slope may vanish at the minimum, as that of a^2*x does, and is then mere noise beside it.
  const bool has_errors = is_affine(problem.model, problem.parameters)
                              ? invert_definite(inverse, at.normal)
                              : invert_definite(inverse, Expansion(tape, box).normal);
  Ball gain;  // The sum of squares is from before the step.
  for (slong j = 0; j < at.size; ++j) {
    const Ball& value = box[j];
    solution.values.push_back(value.may_be_zero() ? 0 : to_decimal(value, digits));
    if (value.may_be_zero() && acb_is_zero(value) == 0) {
      solution.notes.push_back(fmt::format("{} is 0 to within 1e{}.",
                                           problem.is_polynomial ? "A coefficient" : problem.parameters[j].name(),
                                           std::ceil(value.log_size() * std::log10(2.0))));
    }
    solution.spreads.push_back(has_errors ? inverse.at(j, j) : Ball::unknown());
    gain = gain + step.change[j] * at.gradient[j];
  }
  solution.squares = at.squares.widened(Ball(2) * gain);
  return solution;
}

// Each step doubles the digits, once the first few have come near.
int most_newton_steps(long digits) {
  constexpr int kStepsToComeNear = 8;
  return kStepsToComeNear + static_cast<int>(std::bit_width(static_cast<unsigned long>(digits)));
}

// The tape is a second evaluator of terms, so it is compared with the trusted one.
bool tape_is_faithful(const Tape& tape, const Balls& values) {
  const Problem& problem = tape.problem;
  const size_t row = problem.rows() / 2;
  Run<Ball> run(tape);
  run.set_parameters(values);
  Balls variables;
  for (const Expr& column : problem.columns) variables.push_back(enclose(column[row]));
  run.set_point(variables);
  return (model_at(problem, values, row) - run.output(0)).may_be_zero();
}

// Interval Newton: if the step from the centre stays in the box for each Hessian on it, a stationary point lies within
// the step's balls. With each of those Hessians positive definite, it is the only one, and a minimum.
std::optional<Balls> enclose_minimum(const Tape& tape, const Balls& centre, const Expansion& at,
                                     const NewtonStep& step) {
  const Expansion over_box(tape, box_around(centre, step));
  const std::optional<NewtonStep> any = newton_step(over_box.hessian, at.gradient);
  if (!any) return std::nullopt;
  Balls minimum;
  for (size_t j = 0; j < centre.size(); ++j) {
    if (arb_contains(Ball(0).widened(step.reach(j)).re(), any->change[j].re()) == 0) return std::nullopt;
    minimum.push_back(centre[j] + any->change[j]);
  }
  return minimum;
}

}  // namespace

Solution refine(const Problem& problem, const std::vector<double>& near, long digits) {
  constexpr long kSpareBits = 8;          // For what is computed from the result.
  constexpr double kHarmlessRise = 1e-6;  // With more, the steps have strayed to a worse minimum.
  const Tape tape = tape_with_curvature(problem);
  const Balls first(near.begin(), near.end());
  const auto precisions = working_precisions(digits);
  for (const long bits : precisions) {
    const Precision working(bits);
    Balls values = first;
    double last_length = HUGE_VAL;
    std::optional<Ball> most_squares;
    for (int count = most_newton_steps(digits); count-- > 0;) {
      Expansion at(tape, values);
      if (at.row_without_value) refuse_values(tape, first, digits);
      if (!most_squares) most_squares = at.squares * Ball(1 + kHarmlessRise);
      const std::optional<NewtonStep> step = newton_step(at.hessian, at.gradient);
      if (!step) break;
      const bool has_stalled = count == 0 || step->length.log_size() >= last_length;
      last_length = step->length.log_size();
      bool is_done = true;
      for (size_t j = 0; j < values.size(); ++j) {
        values[j] = (values[j] + step->change[j]).middle();
        const Ball value = values[j].widened(step->reach(j));
        const bool is_all_there_is = has_stalled && bits == precisions.back() && problem.has_rounded_data();
        is_done &= acb_is_zero(value) != 0 ||
                   value.accuracy() >= (is_all_there_is ? 0 : bits_for(digits)) + kSpareBits ||
                   (has_stalled && bits > precisions.front() && is_negligible(value, step->units[j], at, digits));
      }
      if (is_done && !(at.squares - *most_squares).positive()) return solution_at(tape, values, *step, at, digits);
      if (is_done || has_stalled) break;
    }
  }
  refuse_values(tape, first, digits);
}

Check test_minimum(const Problem& problem, const Exprs& values, long digits) {
  const auto is_shown = [](const Expr& e) { return e == 0 || e.is(Kind::decimal); };
  if (values.size() != problem.parameters.size() || !std::ranges::all_of(values, is_shown)) return refuted();
  const Tape tape = tape_with_curvature(problem);
  for (const long bits : working_precisions(digits)) {
    const Precision working(bits);
    Balls centre;
    for (const Expr& value : values) centre.push_back(Ball(value.value()).middle());
    if (!tape_is_faithful(tape, centre)) return refuted();
    const Expansion at(tape, centre);
    const std::optional<NewtonStep> step = newton_step(at.hessian, at.gradient);
    const std::optional<Balls> minimum = step ? enclose_minimum(tape, centre, at, *step) : std::nullopt;
    bool agrees = minimum.has_value();
    for (size_t j = 0; j < values.size() && agrees; ++j) {
      const Ball& own = (*minimum)[j];
      agrees = values[j] == 0 ? is_negligible(own, step->units[j], at, digits) : has_digits(own, values[j]);
    }
    if (!agrees) continue;
    return tested(fmt::format("interval Newton encloses {} minimum of the sum of squares with these digits",
                              is_affine(problem.model, problem.parameters) ? "the one" : "a strict local"));
  }
  return refuted();
}

}  // namespace reckon::fitting
