// A form is a sum of weights times squares if and only if it is the sum of weight*(b^T G b) over the weights, with each
// G positive semidefinite and b the monomials of the right degree. A solver finds the G in floating point. They can be
// rounded only if they are definite, and a zero of the form forbids that, so each b is first cut down: to the Newton
// polytope, to what vanishes at the zeros that a small grid shows, and then to the range of the G that was found.
#include <algorithm>
#include <cmath>
#include <numeric>
#include "math/arith/flint_matrix.h"
#include "math/oracles/semidefinite.h"
#include "math/positivity/gram_blocks.h"
#include "math/positivity/steps.h"
// After FLINT's own.
#include <flint/nmod_mat.h>

namespace reckon {
namespace {

constexpr int kMostFaces = 4;              // Each solution loses half of the digits of the one before.
constexpr double kNegligiblePivot = 1e-6;  // Beside the largest entry.
constexpr double kErrorOfRange = 2e-3;     // The range is good to about the square root of that.
constexpr int kBitsOfFactor = 40;          // Finer than the solver's own error.
// The last is just above the error of the solver.
constexpr std::array kMarginsOfGram = {1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8};
constexpr long kMostCellsOfSystem = 2'000'000;
constexpr ulong kPrimeForRank = 2'147'483'647;
constexpr long kCellOperationsInAStep = 1000;

// The entry of a G at a row and column adds its product to the form.
struct GramEntry {
  int block;
  int row;
  int column;
  std::vector<std::pair<long, Rational>> product;  // By the places of its monomials.
};

// The linear equations for the entries, one for each monomial, and a square part of them that has their rank.
class GramSystem {
 public:
  GramSystem(const std::vector<GramBlock>& blocks, const Poly& form) {
    column_of(form);
    for (int k = 0; k < std::ssize(blocks); ++k) {
      const std::vector<Poly>& basis = blocks[k].basis;
      for (int i = 0; i < std::ssize(basis); ++i) {
        const Poly left = blocks[k].weight * basis[i];
        for (int j = i; j < std::ssize(basis); ++j) entries.push_back({k, i, j, column_of(left * basis[j])});
      }
    }
    const long cells = std::ssize(entries) * std::ssize(monomials_);
    if (cells > kMostCellsOfSystem) fail(Fault::too_large, "There are too many squares to look for.");
    spend_steps(cells * std::ssize(monomials_) / kCellOperationsInAStep);
    std::vector<long> all(entries.size());
    std::iota(all.begin(), all.end(), 0);
    chosen = independent(all, false);
    for (const long monomial : independent(chosen, true)) rows_.emplace(monomial, rows_.size());
  }

  std::vector<GramEntry> entries;
  std::vector<long> chosen;

  std::vector<BlockEquation> equations(const Poly& form) {
    std::vector<BlockEquation> all(rows_.size());
    for (const GramEntry& entry : entries) {
      for (const auto& [row, value] : in_rows(entry.product))
        all[row].entries.push_back(
            {entry.block, entry.row, entry.column, (entry.row == entry.column ? 1 : 2) * value.get_d()});
    }
    for (const auto& [row, value] : in_rows(column_of(form))) all[row].value = value.get_d();
    return all;
  }

  // The multiples of the chosen products that add up to p, if any do.
  std::vector<Rational> solution(const Poly& p) {
    FmpqMat left(chosen.size(), chosen.size());
    FmpqMat right(chosen.size(), 1);
    FmpqMat found(chosen.size(), 1);
    for (long j = 0; j < std::ssize(chosen); ++j) {
      for (const auto& [row, value] : in_rows(entries[chosen[j]].product))
        fmpq_set_mpq(fmpq_mat_entry(left, row, j), value.get_mpq_t());
    }
    for (const auto& [row, value] : in_rows(column_of(p)))
      fmpq_set_mpq(fmpq_mat_entry(right, row, 0), value.get_mpq_t());
    spend_steps(std::ssize(chosen) * std::ssize(chosen));
    fmpq_mat_solve(found, left, right);
    std::vector<Rational> multiples;
    for (long j = 0; j < std::ssize(chosen); ++j) multiples.push_back(to_rational(fmpq_mat_entry(found, j, 0)));
    return multiples;
  }

 private:
  using Column = std::vector<std::pair<long, Rational>>;

  Column column_of(const Poly& p) {
    Column column;
    spend_steps(2 * p.length());
    p.for_each_term([&](const Rational& coefficient, const Exponents& exponents) {
      column.emplace_back(monomials_.try_emplace(exponents, monomials_.size()).first->second, coefficient);
    });
    return column;
  }

  Column in_rows(const Column& column) const {
    Column kept;
    for (const auto& [monomial, value] : column) {
      if (const auto row = rows_.find(monomial); row != rows_.end()) kept.emplace_back(row->second, value);
    }
    return kept;
  }

  // The places of independent products among these, or of independent monomials in them, by the rank modulo a prime.
  std::vector<long> independent(const std::vector<long>& places, bool of_monomials) const {
    const long count = std::ssize(places);
    const long height = std::ssize(monomials_);
    Owned<nmod_mat_struct, nmod_mat_clear> matrix(nmod_mat_init, of_monomials ? count : height,
                                                  of_monomials ? height : count, kPrimeForRank);
    for (long j = 0; j < count; ++j) {
      for (const auto& [i, value] : entries[places[j]].product) {
        const ulong below = mpz_fdiv_ui(value.get_den_mpz_t(), kPrimeForRank);
        const ulong above = mpz_fdiv_ui(value.get_num_mpz_t(), kPrimeForRank);
        nmod_mat_set_entry(matrix, of_monomials ? j : i, of_monomials ? i : j,
                           below == 0 ? 0 : above * n_invmod(below, kPrimeForRank) % kPrimeForRank);
      }
    }
    std::vector<long> pivots;
    const long rank = nmod_mat_rref(matrix);
    for (long column = 0; std::ssize(pivots) < rank; ++column) {
      if (nmod_mat_get_entry(matrix, std::ssize(pivots), column) != 0) pivots.push_back(column);
    }
    return pivots;
  }

  std::map<Exponents, long> monomials_;
  std::map<long, long> rows_;
};

// Cholesky's rows, the largest pivot first, for as long as the pivots exceed the floor. Each comes with its pivot's
// place.
std::vector<std::pair<size_t, std::vector<double>>> cholesky_rows(DenseBlock rest, double shift, double floor) {
  const size_t size = rest.size();
  spend_steps(static_cast<long>(size * size * size) / kCellOperationsInAStep);
  for (size_t i = 0; i < size; ++i) rest[i][i] -= shift;
  std::vector<std::pair<size_t, std::vector<double>>> rows;
  while (rows.size() < size) {
    size_t pivot = 0;
    for (size_t i = 0; i < size; ++i) pivot = rest[i][i] > rest[pivot][pivot] ? i : pivot;
    if (!(rest[pivot][pivot] > floor)) break;
    std::vector<double> row = rest[pivot];
    for (double& entry : row) entry /= std::sqrt(rest[pivot][pivot]);
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < size; ++j) rest[i][j] = i == pivot || j == pivot ? 0 : rest[i][j] - row[i] * row[j];
    }
    rows.emplace_back(pivot, std::move(row));
  }
  return rows;
}

Rational simplest_near(double value) {
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq(Rational(value - kErrorOfRange)), Fmpq(Rational(value + kErrorOfRange)));
  return to_rational(simplest);
}

Rational on_fine_grid(double value) { return Rational(std::round(std::ldexp(value, kBitsOfFactor))) >> kBitsOfFactor; }

Poly combination_of(const Ring& ring, const std::vector<Poly>& basis, const std::vector<double>& row,
                    Rational (*round)(double)) {
  Poly sum(ring);
  for (size_t i = 0; i < basis.size(); ++i) sum = sum + Poly(ring, round(row[i])) * basis[i];
  return sum;
}

// In reduced echelon form, a range that is rational has simple entries. Gives whether the basis has shrunk.
bool keep_to_range(const Ring& ring, GramBlock& block, const DenseBlock& gram, double floor) {
  auto rows = cholesky_rows(gram, 0, floor);
  if (rows.size() == block.basis.size()) return false;
  std::vector<Poly> basis;
  for (size_t k = rows.size(); k-- > 0;) {
    auto& [pivot, row] = rows[k];
    const double lead = row[pivot];
    for (double& entry : row) entry /= lead;
    for (size_t earlier = 0; earlier < k; ++earlier) {
      const double multiple = rows[earlier].second[pivot];
      for (size_t i = 0; i < row.size(); ++i) rows[earlier].second[i] -= multiple * row[i];
    }
    basis.push_back(combination_of(ring, block.basis, row, simplest_near));
  }
  block.basis = std::move(basis);
  return true;
}

// Each G less a margin times the identity is factored and rounded. What is then missing is tiny, and the margin
// pays for it: 2*u*v = (u + v)^2 - u^2 - v^2.
std::optional<Expr> rounded_squares(const Ring& ring, const std::vector<GramBlock>& blocks,
                                    const std::vector<DenseBlock>& grams, GramSystem& system, Poly rest,
                                    const Rational& scale, double margin) {
  Exprs squares;
  const auto take = [&](const GramBlock& block, const Rational& multiple, const Poly& base) {
    rest = rest - Poly(ring, multiple) * block.weight * base * base;
    // The square of a monomial shows its own sign, and may be what makes the form positive.
    if (base.length() <= 1 && !block.failing) return;
    Exprs square = {as_numbers(Poly(ring, scale * multiple) * block.monomial), as_numbers(base)};
    if (block.failing) square.push_back(as_place(*block.failing));
    squares.push_back(list(square));
  };
  std::vector<std::vector<Rational>> spare;
  Poly margins(ring);
  for (size_t k = 0; k < blocks.size(); ++k) {
    for (const auto& row : cholesky_rows(grams[k], margin, 0))
      take(blocks[k], 1, combination_of(ring, blocks[k].basis, row.second, on_fine_grid));
    spare.emplace_back(blocks[k].basis.size(), on_fine_grid(margin));
    for (const Poly& base : blocks[k].basis) margins = margins + blocks[k].weight * base * base;
  }
  const std::vector<Rational> missing = system.solution(rest - Poly(ring, on_fine_grid(margin)) * margins);
  for (size_t n = 0; n < missing.size(); ++n) {
    const GramEntry& entry = system.entries[system.chosen[n]];
    const GramBlock& block = blocks[entry.block];
    if (entry.row == entry.column) {
      spare[entry.block][entry.row] += missing[n];
    } else if (missing[n] != 0) {
      const Rational half = abs(missing[n]) / 2;
      take(block, half, block.basis[entry.row] + Poly(ring, sgn(missing[n])) * block.basis[entry.column]);
      for (const int i : {entry.row, entry.column}) spare[entry.block][i] -= half;
    }
  }
  for (size_t k = 0; k < blocks.size(); ++k) {
    for (size_t i = 0; i < spare[k].size(); ++i) {
      if (spare[k][i] < 0) return std::nullopt;
      take(blocks[k], spare[k][i], blocks[k].basis[i]);
    }
  }
  return rest.is_zero() ? std::optional(list(squares)) : std::nullopt;
}

// The largest that leaves each G definite, among a few.
std::optional<double> margin_of(const std::vector<DenseBlock>& grams) {
  for (const double margin : kMarginsOfGram) {
    const auto is_definite = [margin](const DenseBlock& g) { return cholesky_rows(g, margin, 0).size() == g.size(); };
    if (std::ranges::all_of(grams, is_definite)) return margin;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Expr> squares_by_gram(const SignProblem& problem, const Poly& form, const std::vector<size_t>& failing) {
  const Ring& ring = *problem.ring;
  std::vector<GramBlock> blocks = gram_blocks(problem, form, failing);
  const Rational scale = largest_coefficient(form);
  const Poly scaled = Poly(ring, 1 / scale) * form;
  for (int face = 0; face < kMostFaces; ++face) {
    std::erase_if(blocks, [](const GramBlock& block) { return block.basis.empty(); });
    if (blocks.empty()) break;
    GramSystem system(blocks, scaled);
    std::vector<int> sizes;
    for (const GramBlock& block : blocks) sizes.push_back(static_cast<int>(block.basis.size()));
    const auto grams = semidefinite_point(kThorough, sizes, system.equations(scaled));
    if (!grams) break;
    if (const auto margin = margin_of(*grams)) {
      if (auto squares = rounded_squares(ring, blocks, *grams, system, scaled, scale, *margin)) return squares;
    }
    bool has_shrunk = false;
    for (size_t k = 0; k < blocks.size(); ++k)
      has_shrunk |= keep_to_range(ring, blocks[k], (*grams)[k], kNegligiblePivot);
    if (!has_shrunk) break;
  }
  return std::nullopt;
}

}  // namespace reckon
