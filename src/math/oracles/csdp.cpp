#include "math/oracles/csdp.h"

#include <cmath>
#include <cstdio>
#include <deque>
#include <numeric>
// After <cstdio>, which it needs.
#include <csdp/declarations.h>
#include "math/arith/attempt.h"

// This takes the place of CSDP's own, which reads a file and turns printing on. The tolerances are tighter
// than its own, since the rank of the result is read off it, and no run that needs more rounds ends well.
extern "C" void initparams(paramstruc* params, int* pprintlevel) {
  *params = {.axtol = 1e-10,
             .atytol = 1e-10,
             .objtol = 1e-10,
             .pinftol = 1e8,
             .dinftol = 1e8,
             .maxiter = 40,
             .minstepfrac = 0.9,
             .maxstepfrac = 0.97,
             .minstepp = 1e-8,
             .minstepd = 1e-8,
             .usexzgap = 1,
             .tweakgap = 0,
             .affine = 0,
             .perturbobj = 0,
             .fastmode = 0};
  *pprintlevel = 0;
}

namespace reckon {
namespace {

constexpr int kCsdpInfeasible = 1;
constexpr double kCsdpDiverged = 1e30;  // Far beyond any entry of use, and far from overflow in what follows.
constexpr double kCsdpMargin = 4;  // Between the steps that a problem is charged and the time at which it is ended.

// CSDP counts from 1. It runs in a fork, whose end frees what it has allocated.
class CsdpProblem {
 public:
  CsdpProblem(const std::vector<int>& sizes, const std::vector<BlockEquation>& equations) : sizes_(sizes) {
    for (const int size : sizes) {
      objective_.push_back(
          {.data = {.mat = numbers_.emplace_back(size * size).data()}, .blockcategory = MATRIX, .blocksize = size});
    }
    for (const BlockEquation& equation : equations) take(equation);
  }

  std::optional<Expr> solve() {
    const int order = std::accumulate(sizes_.begin(), sizes_.end(), 0);
    const int count = static_cast<int>(values_.size()) - 1;
    const blockmatrix objective{static_cast<int>(sizes_.size()), objective_.data()};
    blockmatrix primal{};
    blockmatrix dual{};
    double* multipliers = nullptr;
    double primal_value = 0;
    double dual_value = 0;
    initsoln(order, count, objective, values_.data(), constraints_.data(), &primal, &multipliers, &dual);
    if (easy_sdp(order, count, objective, values_.data(), constraints_.data(), 0, &primal, &multipliers, &dual,
                 &primal_value, &dual_value) == kCsdpInfeasible)
      return std::nullopt;
    Exprs entries;
    for (size_t block = 0; block < sizes_.size(); ++block) {
      for (int i = 0; i < sizes_[block]; ++i) {
        for (int j = 0; j <= i; ++j) {
          const double entry = primal.blocks[block + 1].data.mat[i * sizes_[block] + j];
          if (!(std::abs(entry) < kCsdpDiverged)) return std::nullopt;
          entries.emplace_back(Rational(entry));
        }
      }
    }
    return list(entries);
  }

 private:
  void take(const BlockEquation& equation) {
    values_.push_back(equation.value);
    sparseblock** link = &constraints_.emplace_back().blocks;
    for (auto entry = equation.entries.begin(); entry != equation.entries.end();) {
      const int block = entry->block;
      std::vector<double>& weights = numbers_.emplace_back(1);
      std::vector<int>& rows = places_.emplace_back(1);
      std::vector<int>& columns = places_.emplace_back(1);
      for (; entry != equation.entries.end() && entry->block == block; ++entry) {
        weights.push_back(entry->row == entry->column ? entry->weight : entry->weight / 2);  // CSDP mirrors it.
        rows.push_back(entry->row + 1);
        columns.push_back(entry->column + 1);
      }
      *link = &blocks_.emplace_back(sparseblock{.next = nullptr,
                                                .nextbyblock = nullptr,
                                                .entries = weights.data(),
                                                .iindices = rows.data(),
                                                .jindices = columns.data(),
                                                .numentries = static_cast<int>(weights.size()) - 1,
                                                .blocknum = block + 1,
                                                .blocksize = sizes_[block],
                                                .constraintnum = static_cast<int>(values_.size()) - 1,
                                                .issparse = 1});
      link = &(*link)->next;
    }
  }

  const std::vector<int>& sizes_;
  std::vector<blockrec> objective_ = std::vector<blockrec>(1);
  std::vector<double> values_ = {0};
  std::vector<constraintmatrix> constraints_ = std::vector<constraintmatrix>(1);
  std::deque<sparseblock> blocks_;
  std::deque<std::vector<double>> numbers_;
  std::deque<std::vector<int>> places_;
};

// Each of some 25 rounds fills and factors a matrix with a row for each equation, and multiplies blocks a few times.
long steps_of_csdp(const std::vector<int>& sizes, const std::vector<BlockEquation>& equations) {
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
  const long steps = steps_of_csdp(sizes, equations);
  if (equations.empty() || kCsdpMargin * static_cast<double>(steps) > static_cast<double>(effort.steps))
    return std::nullopt;
  const std::optional<Expr> entries = consult("CSDP", effort, [&] {
    spend_steps(steps);
    return CsdpProblem(sizes, equations).solve();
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
