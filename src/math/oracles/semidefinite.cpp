// DSDP is given nothing to minimise, so its path leads to the centre of the matrices that meet the equations.
#include "math/oracles/semidefinite.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
// After <cstdio>, which it needs.
#include <dsdp/dsdp5.h>
#include "math/arith/attempt.h"

// These take the place of DSDP's own, which print. Its functions also return their errors.
extern "C" void DSDPError(const char* /*function*/, int /*line*/, const char* /*file*/) {}
extern "C" int DSDPFError(void* /*object*/, const char* /*function*/, int /*line*/, const char* /*file*/,
                          const char* /*message*/, ...) {
  return 0;
}

namespace reckon {
namespace {

constexpr double kDsdpDiverged = 1e30;  // Far beyond any entry of use, and far from overflow in what follows.
constexpr double kDsdpMargin = 4;   // Between the steps that a problem is charged and the time at which it is ended.
constexpr double kDsdpGap = 1e-10;  // Tighter than its own, since the rank of the result is read off it.
constexpr int kDsdpRounds = 60;     // No run that needs more ends well.

// DSDP keeps the lower triangle of a block, row by row.
int packed_place(int row, int column) { return row * (row + 1) / 2 + column; }

// It runs in a fork, whose end frees what DSDP has allocated.
class DsdpProblem {
 public:
  DsdpProblem(const std::vector<int>& sizes, const std::vector<BlockEquation>& equations) : sizes_(sizes) {
    require(DSDPCreate(static_cast<int>(equations.size()), &solver_));
    require(DSDPCreateSDPCone(solver_, static_cast<int>(sizes.size()), &cone_));
    for (int block = 0; block < std::ssize(sizes); ++block) require(SDPConeSetBlockSize(cone_, block, sizes[block]));
    for (int i = 0; i < std::ssize(equations); ++i) take(equations[i], i + 1);
    require(DSDPSetGapTolerance(solver_, kDsdpGap));
    require(DSDPSetMaxIts(solver_, kDsdpRounds));
  }

  std::optional<Expr> solve() {
    DSDPSolutionType outcome = DSDP_PDUNKNOWN;
    require(DSDPSetup(solver_));
    require(DSDPSolve(solver_));
    require(DSDPComputeX(solver_));
    require(DSDPGetSolutionType(solver_, &outcome));
    if (outcome == DSDP_UNBOUNDED) return std::nullopt;  // Said of the dual, so no matrices meet the equations.
    Exprs entries;
    for (int block = 0; block < std::ssize(sizes_); ++block) {
      double* found = nullptr;
      int count = 0;
      require(SDPConeGetXArray(cone_, block, &found, &count));
      for (int i = 0; i < packed_place(sizes_[block], 0); ++i) {
        if (!(std::abs(found[i]) < kDsdpDiverged)) return std::nullopt;
        entries.emplace_back(Rational(found[i]));
      }
    }
    return list(entries);
  }

 private:
  static void require(int error) {
    if (error != 0) fail(Fault::unable, "DSDP could not solve the problem.");
  }

  // DSDP counts the equations from 1, and does not copy their entries.
  void take(const BlockEquation& equation, int number) {
    require(DSDPSetDualObjective(solver_, number, equation.value));
    for (auto entry = equation.entries.begin(); entry != equation.entries.end();) {
      const int block = entry->block;
      std::vector<std::pair<int, double>> own;
      for (; entry != equation.entries.end() && entry->block == block; ++entry) {
        const double weight = entry->row == entry->column ? entry->weight : entry->weight / 2;  // DSDP mirrors it.
        own.emplace_back(packed_place(entry->column, entry->row), weight);
      }
      std::ranges::sort(own);
      std::vector<int>& places = places_.emplace_back();
      std::vector<double>& weights = weights_.emplace_back();
      for (const auto& [place, weight] : own) {
        places.push_back(place);
        weights.push_back(weight);
      }
      require(SDPConeSetASparseVecMat(cone_, block, number, sizes_[block], 1, 0, places.data(), weights.data(),
                                      static_cast<int>(own.size())));
    }
  }

  const std::vector<int>& sizes_;
  DSDP solver_ = nullptr;
  SDPCone cone_ = nullptr;
  std::deque<std::vector<int>> places_;
  std::deque<std::vector<double>> weights_;
};

// Each of some 25 rounds fills and factors a matrix with a row for each equation, and multiplies blocks a few times.
long steps_of_dsdp(const std::vector<int>& sizes, const std::vector<BlockEquation>& equations) {
  constexpr double kRounds = 25;
  constexpr double kProductsOfBlocks = 20;
  constexpr double kOperationsInAStep = 2000;
  const auto count = static_cast<double>(equations.size());
  std::vector<double> entries(sizes.size());
  for (const BlockEquation& equation : equations) {
    for (const BlockEntry& entry : equation.entries) ++entries[entry.block];
  }
  double operations = count * count * count / 3;
  for (size_t block = 0; block < sizes.size(); ++block) {
    const double cube = std::pow(sizes[block], 3);
    operations += kProductsOfBlocks * cube + std::min(4 * entries[block] * entries[block], 4 * count * cube);
  }
  return static_cast<long>(kRounds * operations / kOperationsInAStep);
}

}  // namespace

std::optional<std::vector<DenseBlock>> semidefinite_point(Effort effort, const std::vector<int>& sizes,
                                                          const std::vector<BlockEquation>& equations) {
  const long steps = steps_of_dsdp(sizes, equations);
  if (equations.empty() || kDsdpMargin * static_cast<double>(steps) > static_cast<double>(effort.steps))
    return std::nullopt;
  const std::optional<Expr> entries = consult("DSDP", effort, [&] {
    spend_steps(steps);
    return DsdpProblem(sizes, equations).solve();
  });
  if (!entries) return std::nullopt;
  std::vector<DenseBlock> blocks;
  size_t next = 0;
  for (const int size : sizes) {
    DenseBlock& block = blocks.emplace_back(size, std::vector<double>(size));
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j <= i; ++j) block[i][j] = block[j][i] = (*entries)[next++].value().get_d();
    }
  }
  return blocks;
}

}  // namespace reckon
