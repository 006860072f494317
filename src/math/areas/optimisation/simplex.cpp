#include "math/areas/optimisation/simplex.h"

#include <algorithm>
#include <cmath>
#include "math/arith/flint_matrix.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kBitsOfLargestBound = 300;  // GLPK gets no greater bound, so that its products stay finite.
constexpr long kEntriesPerPivotStep = 8;   // Of the rows, which an exact pivot goes through a few times.
constexpr long kStepsOfPivot = 20;

long bits_of_form(const LinearForm& form) {
  size_t bits = 0;
  for (const auto& entry : form) bits = std::max(bits, mpz_sizeinbase(entry.second.get_mpz_t(), 2));
  return static_cast<long>(bits);
}

// Divided by 2^bits, as each row is by about its greatest coefficient.
double shrunk(const Rational& value, long bits) {
  long above = 0;
  long below = 0;
  const double ratio = mpz_get_d_2exp(&above, value.get_num_mpz_t()) / mpz_get_d_2exp(&below, value.get_den_mpz_t());
  const long exponent = above - below - bits;
  return exponent < -kBitsOfLargestBound ? 0 : std::ldexp(ratio, std::min(exponent, kBitsOfLargestBound));
}

std::vector<std::pair<size_t, double>> shrunk(const LinearForm& form) {
  const long bits = bits_of_form(form);
  std::vector<std::pair<size_t, double>> entries;
  for (const auto& [column, coefficient] : form) entries.emplace_back(column, shrunk(coefficient, bits));
  return entries;
}

std::vector<double> floating_cost(size_t columns, const LinearForm& cost) {
  std::vector<double> all(columns);
  for (const auto& [column, value] : shrunk(cost)) all[column] = value;
  return all;
}

Rational bound_in(const LinearRow& row) { return -row.constant * row.form[0].second; }  // Its coefficient is 1 or -1.

// The places of the rows that bound a column, or a row, most tightly.
struct LineBounds {
  std::optional<size_t> low;
  std::optional<size_t> high;
};

}  // namespace

// A point at which as many independent rows are tight as there are columns.
class ExactVertex {
 public:
  ExactVertex(ExactSimplex& simplex, const std::vector<const LinearRow*>& rows) : simplex_(simplex), rows_(rows) {
    for (const LinearRow* row : rows) entries_ += std::ssize(row->form);
    if (!start_where_glpk_ends()) start_at_origin();
  }

  Relaxation run() && {
    for (;;) {
      spend_steps(kStepsOfPivot + entries_ / kEntriesPerPivotStep);
      if (!locate()) {
        start_at_origin();
        continue;
      }
      const ScaledVector multipliers = as_combination(simplex_.cost_);
      const std::optional<size_t> leaving = first_to_leave(multipliers);
      if (const std::optional<size_t> violated = first_violated()) {
        if (auto none = enter(*violated, leaving ? nullptr : &multipliers)) return *std::move(none);
      } else if (!leaving) {
        return {point_, {}, weights_of(multipliers, 1), multipliers.below};
      } else if (auto ray = leave(*leaving, -sgn(multipliers.above[*leaving]))) {
        return {point_, *std::move(ray)};
      }
    }
  }

 private:
  struct Tight {
    const LinearRow* row;
    std::optional<size_t> place = {};  // With none it is a pin: it only holds its form at 0, and may leave either way.
    std::optional<size_t> twin = {};   // The opposite bound, where the two make an equation.

    bool is_equation() const { return place && (twin || row->sense == RowSense::equal); }
    bool may_leave(int direction) const { return place ? direction > 0 && !is_equation() : direction != 0; }
  };

  size_t columns() const { return simplex_.axes_.size(); }

  void start_at_origin() {
    tight_.clear();
    for (const LinearRow& axis : simplex_.axes_) tight_.push_back({&axis});
  }

  std::vector<LineBounds> bounds_of_lines() {
    std::vector<LineBounds> bounds(columns() + simplex_.lines_.size());
    for (size_t i = 0; i < rows_.size(); ++i) {
      const LinearRow& row = *rows_[i];
      if (row.form.size() > 1) {
        const auto [line, is_new] = simplex_.lines_.try_emplace(&row, bounds.size());
        if (is_new) simplex_.floating_.add_row(shrunk(row.form));
        if (is_new) bounds.emplace_back();
        bounds[line->second] = {i, row.sense == RowSense::equal ? std::optional(i) : std::nullopt};
      } else if (!row.form.empty()) {
        auto& [low, high] = bounds[row.form[0].first];
        const int side = row.sense == RowSense::equal ? 0 : sgn(row.form[0].second);
        if (side >= 0 && (!low || bound_in(row) > bound_in(*rows_[*low]))) low = i;
        if (side <= 0 && (!high || bound_in(row) < bound_in(*rows_[*high]))) high = i;
      }
    }
    return bounds;
  }

  double floating_bound(const std::optional<size_t>& place, double otherwise) const {
    if (!place) return otherwise;
    const LinearRow& row = *rows_[*place];
    return row.form.size() == 1 ? shrunk(bound_in(row), 0) : -shrunk(row.constant, bits_of_form(row.form));
  }

  Tight tight_at(const LineBounds& bounds, bool is_low) const {
    const size_t place = is_low || !bounds.high ? *bounds.low : *bounds.high;
    if (!bounds.low || !bounds.high || bounds.low == bounds.high ||
        bound_in(*rows_[*bounds.low]) != bound_in(*rows_[*bounds.high]))
      return {rows_[place], place};
    for (const size_t each : {*bounds.low, *bounds.high}) {
      if (rows_[each]->sense == RowSense::equal) return {rows_[each], each};
    }
    return {rows_[*bounds.low], bounds.low, bounds.high};
  }

  bool start_where_glpk_ends() {
    using Seat = FloatingSimplex::Seat;
    const std::vector<LineBounds> bounds = bounds_of_lines();
    std::vector<FloatingSimplex::Range> ranges;
    for (const auto& [low, high] : bounds)
      ranges.push_back({floating_bound(low, -HUGE_VAL), floating_bound(high, HUGE_VAL)});
    const std::optional<FloatingSimplex::Basis> basis = simplex_.floating_.solve(ranges);
    if (!basis) return false;
    std::vector<const LinearRow*> lines(bounds.size());
    for (size_t j = 0; j < columns(); ++j) lines[j] = &simplex_.axes_[j];
    for (const auto& [row, line] : simplex_.lines_) lines[line] = row;
    for (size_t k = 0; k < bounds.size(); ++k) {
      const Seat seat = basis->seats[k];
      if (seat == Seat::basic) continue;
      const bool is_pin = !bounds[k].low && !bounds[k].high;
      tight_.push_back(is_pin ? Tight{lines[k]} : tight_at(bounds[k], seat == Seat::at_low && bounds[k].low));
      if (basis->culprit == k) suspects_.push_back(tight_.back().row);
    }
    if (const auto k = basis->culprit; k && basis->seats[*k] == Seat::basic) {
      for (const std::optional<size_t>& place : {bounds[*k].low, bounds[*k].high}) {
        if (place) suspects_.push_back(rows_[*place]);
      }
    }
    return tight_.size() == columns();
  }

  // Only the first choice may depart from Bland's rule, which ends for certain.
  bool is_suspect(const LinearRow* row) const { return std::ranges::count(suspects_, row) > 0; }

  std::optional<size_t> first_violated() const {
    std::optional<size_t> first;
    for (size_t i = 0; i < rows_.size(); ++i) {
      if ((first && !is_suspect(rows_[i])) || rows_[i]->closure_holds_at(point_)) continue;
      first = i;
    }
    return first;
  }

  std::optional<size_t> first_to_leave(const ScaledVector& multipliers) const {
    std::optional<size_t> first;
    for (size_t k = 0; k < tight_.size(); ++k) {
      if (!tight_[k].may_leave(-sgn(multipliers.above[k]))) continue;
      if (is_suspect(tight_[k].row)) return k;
      if (!first || tight_[k].place < tight_[*first].place) first = k;
    }
    return first;
  }

  // A step of the dual method. Without multipliers it is one for no cost. If no row can make way, none meets them all.
  std::optional<Relaxation> enter(size_t place, const ScaledVector* multipliers) {
    const LinearRow& row = *rows_[place];
    const int side = -sgn(row.scaled_margin(point_));
    const ScaledVector parts = as_combination(row.form);
    std::optional<size_t> best;
    std::pair<Rational, std::optional<size_t>> least;
    for (size_t k = 0; k < tight_.size(); ++k) {
      if (!tight_[k].may_leave(side * sgn(parts.above[k]))) continue;
      const std::pair own(multipliers != nullptr ? Rational(Rational(multipliers->above[k]) / abs(parts.above[k])) : 0,
                          tight_[k].place);
      if (best && own >= least) continue;
      best = k;
      least = own;
    }
    if (!best) {
      Relaxation none{.weights = weights_of(parts, -side)};
      none.weights.emplace_back(place, side * parts.below);
      return none;
    }
    tight_[*best] = {&row, place};
    suspects_.clear();
    return std::nullopt;
  }

  // A step of the primal method. Gives the direction if nothing stops it.
  std::optional<std::vector<Integer>> leave(size_t k, int direction) {
    std::vector<Rational> changes(tight_.size());
    changes[k] = direction;
    const ScaledVector edge = where_forms_are(changes).value_or(ScaledVector());
    std::optional<size_t> best;
    Rational least;
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Integer slope = edge.dot(rows_[i]->form);
      if (slope == 0 || (slope > 0 && rows_[i]->sense != RowSense::equal)) continue;
      const Rational room = Rational(rows_[i]->scaled_margin(point_)) / (abs(slope) * rows_[i]->constant.get_den());
      if (best && room >= least) continue;
      best = i;
      least = room;
    }
    if (!best) return edge.above;
    tight_[k] = {rows_[*best], best};
    suspects_.clear();
    return std::nullopt;
  }

  std::vector<std::pair<size_t, Integer>> weights_of(const ScaledVector& parts, int sign) const {
    std::vector<std::pair<size_t, Integer>> weights;
    for (size_t k = 0; k < tight_.size(); ++k) {
      const Integer weight = sign * parts.above[k];
      if (weight == 0) continue;
      const bool is_twin = weight < 0 && tight_[k].twin;
      weights.emplace_back(is_twin ? *tight_[k].twin : *tight_[k].place, is_twin ? Integer(-weight) : weight);
    }
    return weights;
  }

  // A tight bound fixes its column, so only the other rows and columns make a matrix. False if that is singular.
  bool locate() {
    fixed_by_.assign(columns(), std::nullopt);
    general_.clear();
    std::vector<Rational> levels;
    for (size_t k = 0; k < tight_.size(); ++k) {
      const LinearRow& row = *tight_[k].row;
      row.form.size() == 1 ? (void)(fixed_by_[row.form[0].first] = k) : general_.push_back(k);
      levels.emplace_back(tight_[k].place ? Rational(-row.constant) : 0);
    }
    loose_.clear();
    for (size_t j = 0; j < columns(); ++j) {
      if (!fixed_by_[j]) loose_.push_back(j);
    }
    std::optional<ScaledVector> point = loose_.size() == general_.size() ? where_forms_are(levels) : std::nullopt;
    if (!point) return false;
    point_ = *std::move(point);
    return true;
  }

  std::optional<ScaledVector> solved(const std::vector<Integer>& right, bool is_transposed) const {
    const auto size = std::ssize(loose_);
    ScaledVector solution;
    solution.above.resize(size);
    if (std::ranges::all_of(right, [](const Integer& each) { return each == 0; }) && (is_transposed || size == 0))
      return solution;
    FmpzMat matrix(size, size);
    FmpzMat given(size, 1);
    FmpzMat sought(size, 1);
    for (slong i = 0; i < size; ++i) {
      fmpz_set_mpz(fmpz_mat_entry(given, i, 0), right[i].get_mpz_t());
      for (const auto& [column, coefficient] : tight_[general_[i]].row->form) {
        if (fixed_by_[column]) continue;
        const slong j = std::ranges::lower_bound(loose_, column) - loose_.begin();
        fmpz_set_mpz(is_transposed ? fmpz_mat_entry(matrix, j, i) : fmpz_mat_entry(matrix, i, j),
                     coefficient.get_mpz_t());
      }
    }
    Fmpz below;
    if (fmpz_mat_solve(sought, below, matrix, given) == 0) return std::nullopt;
    const int sign = fmpz_sgn(below);
    solution.below = sign * to_integer(below);
    for (slong i = 0; i < size; ++i) solution.above[i] = sign * to_integer(fmpz_mat_entry(sought, i, 0));
    return solution;
  }

  // The point at which the form of each tight row has its level.
  std::optional<ScaledVector> where_forms_are(const std::vector<Rational>& levels) const {
    const ScaledVector whole(levels);
    ScaledVector point;
    point.above.resize(columns());
    for (size_t j = 0; j < columns(); ++j) {
      if (const auto k = fixed_by_[j]) point.above[j] = whole.above[*k] * tight_[*k].row->form[0].second;
    }
    std::vector<Integer> right;
    for (const size_t k : general_) right.emplace_back(whole.above[k] - point.dot(tight_[k].row->form));
    const std::optional<ScaledVector> rest = solved(right, false);
    if (!rest) return std::nullopt;
    for (Integer& each : point.above) each *= rest->below;
    for (size_t i = 0; i < loose_.size(); ++i) point.above[loose_[i]] = rest->above[i];
    point.below = whole.below * rest->below;
    return point;
  }

  // The weight of each tight row's form in this one.
  ScaledVector as_combination(const LinearForm& form) const {
    std::vector<Integer> left(columns());
    for (const auto& [column, coefficient] : form) left[column] = coefficient;
    std::vector<Integer> right;
    for (const size_t j : loose_) right.push_back(left[j]);
    const ScaledVector of_general = solved(right, true).value_or(ScaledVector());
    ScaledVector parts;
    parts.above.resize(tight_.size());
    parts.below = of_general.below;
    for (Integer& each : left) each *= parts.below;
    for (size_t i = 0; i < general_.size(); ++i) {
      const Integer& weight = parts.above[general_[i]] = of_general.above.at(i);
      for (const auto& [column, coefficient] : tight_[general_[i]].row->form)
        mpz_submul(left[column].get_mpz_t(), weight.get_mpz_t(), coefficient.get_mpz_t());
    }
    for (size_t j = 0; j < columns(); ++j) {
      if (const auto k = fixed_by_[j]) parts.above[*k] = left[j] * tight_[*k].row->form[0].second;
    }
    return parts;
  }

  ExactSimplex& simplex_;
  const std::vector<const LinearRow*>& rows_;
  long entries_ = 0;
  std::vector<Tight> tight_;
  std::vector<const LinearRow*> suspects_;       // Those that GLPK blames for having no optimum.
  std::vector<std::optional<size_t>> fixed_by_;  // For each column, among the tight rows.
  std::vector<size_t> general_;                  // The tight rows of several columns.
  std::vector<size_t> loose_;                    // The columns that no bound fixes.
  ScaledVector point_;
};

ExactSimplex::ExactSimplex(size_t columns, LinearForm cost)
    : cost_(std::move(cost)), floating_(floating_cost(columns, cost_)) {
  for (size_t j = 0; j < columns; ++j) axes_.push_back({{{j, 1}}});
}

Relaxation ExactSimplex::minimise(const std::vector<const LinearRow*>& rows) { return ExactVertex(*this, rows).run(); }

}  // namespace reckon
