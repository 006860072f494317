#include "math/oracles/glpk.h"

#include <glpk.h>
#include <cmath>
#include <csetjmp>
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr int kPivotsPerRound = 1000;       // The meter and the deadline are read between rounds.
constexpr int kPivotsPerLine = 50;          // For each row and column. Beyond that it is going round in circles.
constexpr long kEntriesPerGlpkStep = 1000;  // Of the matrix, in one pivot.

// GLPK ends the process at an error, unless a hook leaves by a jump. All of its problems are then lost.
std::jmp_buf glpk_escape;
long glpk_generation = 0;

void leave_glpk(void* /*unused*/) { std::longjmp(glpk_escape, 1); }

int kind_of_range(const FloatingSimplex::Range& range) {
  if (std::isinf(range.low)) return std::isinf(range.high) ? GLP_FR : GLP_UP;
  return std::isinf(range.high) ? GLP_LO : range.low < range.high ? GLP_DB : GLP_FX;
}

FloatingSimplex::Seat seat_of(int status, double reduced_cost) {
  using Seat = FloatingSimplex::Seat;
  if (status == GLP_BS || status == GLP_NF) return status == GLP_BS ? Seat::basic : Seat::at_zero;
  return status == GLP_NU || (status == GLP_NS && reduced_cost < 0) ? Seat::at_high : Seat::at_low;
}

}  // namespace

// The work may own nothing that has a destructor.
template <typename Work>
bool FloatingSimplex::guarded(const Work& work) {
  if (!is_alive()) return false;
  if (setjmp(glpk_escape) != 0) {
    glp_free_env();
    ++glpk_generation;
    return false;
  }
  glp_term_out(GLP_OFF);
  glp_error_hook(leave_glpk, nullptr);
  work();
  return true;
}

bool FloatingSimplex::is_alive() const { return generation_ == glpk_generation; }

FloatingSimplex::FloatingSimplex(std::vector<double> cost) : cost_(std::move(cost)), generation_(glpk_generation) {
  guarded([this] {
    problem_ = glp_create_prob();
    glp_add_cols(problem_, static_cast<int>(cost_.size()));
    set_cost(true);
  });
}

FloatingSimplex::~FloatingSimplex() {
  if (is_alive()) glp_delete_prob(problem_);
}

void FloatingSimplex::set_cost(bool is_counted) {
  for (size_t j = 0; j < cost_.size(); ++j)
    glp_set_obj_coef(problem_, static_cast<int>(j + 1), is_counted ? cost_[j] : 0);
}

void FloatingSimplex::add_row(const std::vector<std::pair<size_t, double>>& entries) {
  std::vector<int> columns = {0};  // GLPK counts from 1.
  std::vector<double> values = {0};
  for (const auto& [column, value] : entries) {
    columns.push_back(static_cast<int>(column + 1));
    values.push_back(value);
  }
  guarded([&] {
    glp_set_mat_row(problem_, glp_add_rows(problem_, 1), static_cast<int>(entries.size()), columns.data(),
                    values.data());
  });
}

bool FloatingSimplex::iterate() {
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.meth = GLP_DUALP;
  settings.it_lim = kPivotsPerRound;
  const int most = kPivotsPerLine * (glp_get_num_rows(problem_) + glp_get_num_cols(problem_));
  int outcome = GLP_EITLIM;
  for (int pivots = 0; outcome == GLP_EITLIM && pivots < most; pivots += kPivotsPerRound) {
    const int before = glp_get_it_cnt(problem_);
    if (!guarded([&] { outcome = glp_simplex(problem_, &settings); })) return false;
    spend_steps(static_cast<long>(glp_get_it_cnt(problem_) - before) * glp_get_num_nz(problem_) / kEntriesPerGlpkStep);
    if (glp_get_prim_stat(problem_) == GLP_FEAS) settings.meth = GLP_PRIMAL;
  }
  if (outcome == 0) return true;
  guarded([this] { glp_std_basis(problem_); });
  return false;
}

FloatingSimplex::Basis FloatingSimplex::basis() const {
  const int rows = glp_get_num_rows(problem_);
  const int columns = glp_get_num_cols(problem_);
  Basis found;
  for (int j = 1; j <= columns; ++j)
    found.seats.push_back(seat_of(glp_get_col_stat(problem_, j), glp_get_col_dual(problem_, j)));
  for (int i = 1; i <= rows; ++i)
    found.seats.push_back(seat_of(glp_get_row_stat(problem_, i), glp_get_row_dual(problem_, i)));
  if (const int k = glp_get_status(problem_) == GLP_OPT ? 0 : glp_get_unbnd_ray(problem_); k > 0)
    found.culprit = k > rows ? k - rows - 1 : columns + k - 1;
  return found;
}

std::optional<FloatingSimplex::Basis> FloatingSimplex::solve(const std::vector<Range>& ranges) {
  const bool is_set = guarded([&] {
    for (size_t k = 0; k < ranges.size(); ++k) {
      const bool is_column = k < cost_.size();
      const auto set = is_column ? glp_set_col_bnds : glp_set_row_bnds;
      set(problem_, static_cast<int>(is_column ? k + 1 : k + 1 - cost_.size()), kind_of_range(ranges[k]), ranges[k].low,
          ranges[k].high);
    }
    if (!is_scaled_ && ranges.size() > cost_.size()) glp_scale_prob(problem_, GLP_SF_EQ | GLP_SF_2N);
    is_scaled_ = true;
  });
  if (!is_set || !iterate()) return std::nullopt;
  Basis found = basis();
  if (glp_get_status(problem_) != GLP_NOFEAS || found.culprit) return found;
  // Only the dual method names the row that cannot hold, and with no cost it can start from any basis.
  set_cost(false);
  if (iterate()) found = basis();
  if (is_alive()) set_cost(true);
  return found;
}

}  // namespace reckon
