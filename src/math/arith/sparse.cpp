#include "math/arith/sparse.h"

#include <algorithm>

#include "math/term/algebra.h"

namespace reckon {
namespace {

constexpr size_t kLeastEntries = 10'000;   // Below it, FLINT takes milliseconds.
constexpr size_t kEntriesPerNonzero = 16;  // With more nonzeros, rows fill up at once.

class Elimination {
 public:
  explicit Elimination(const Matrix& m)
      : columns_(m.columns()), rows_(m.rows()), words_left_(static_cast<long>(m.entries().size())) {
    for (size_t i = 0; i < m.entries().size(); ++i) {
      if (const Rational& entry = m.entries()[i].value(); entry != 0) rows_[i / columns_][i % columns_] = entry;
    }
  }

  // Makes each pivot 1, and clears what is below it.
  bool go_down() {
    for (size_t column = 0; column < columns_ && pivots_.size() < rows_.size(); ++column) {
      const size_t top = pivots_.size();
      const auto cost = [column](const Row& row) { return row.contains(column) ? row.size() : SIZE_MAX; };
      Row& shortest = *std::ranges::min_element(rows_.begin() + static_cast<long>(top), rows_.end(), {}, cost);
      if (!shortest.contains(column)) continue;
      const Rational pivot = shortest[column];
      scale_ *= &shortest == &rows_[top] ? pivot : Rational(-pivot);
      shortest.swap(rows_[top]);
      for (auto& entry : rows_[top]) entry.second /= pivot;
      pivots_.push_back(column);
      if (!clear(top, top + 1, rows_.size())) return false;
    }
    return true;
  }

  bool go_up() {
    for (size_t row = pivots_.size(); row-- > 0;) {
      if (!clear(row, 0, row)) return false;
    }
    return true;
  }

  Rational determinant() const { return pivots_.size() == rows_.size() ? scale_ : 0; }

  Echelon echelon() const {
    Matrix reduced(rows_.size(), columns_);
    for (size_t i = 0; i < rows_.size(); ++i) {
      for (const auto& [column, value] : rows_[i]) reduced(i, column) = value;
    }
    return {std::move(reduced), pivots_, {}};
  }

 private:
  using Row = std::map<size_t, Rational>;

  bool clear(size_t source, size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      const auto lead = rows_[i].find(pivots_[source]);
      if (lead == rows_[i].end()) continue;
      const Rational factor = lead->second;
      for (const auto& [column, value] : rows_[source]) {
        const Rational& entry = rows_[i][column] -= factor * value;
        words_left_ -= static_cast<long>(bits_of(entry) / GMP_LIMB_BITS) + 1;
        if (entry == 0) rows_[i].erase(column);
      }
      if (words_left_ < 0) return false;
    }
    return true;
  }

  size_t columns_;
  std::vector<Row> rows_;
  long words_left_;  // It may write a word for each entry of the matrix, so giving up has cost little.
  std::vector<size_t> pivots_;
  Rational scale_ = 1;
};

bool is_large_and_sparse(const Matrix& m) {
  const auto nonzeros =
      static_cast<size_t>(std::ranges::count_if(m.entries(), [](const Expr& e) { return e.value() != 0; }));
  return m.entries().size() >= kLeastEntries && nonzeros * kEntriesPerNonzero <= m.entries().size();
}

}  // namespace

std::optional<Rational> sparse_determinant(const Matrix& square) {
  if (!is_large_and_sparse(square)) return std::nullopt;
  Elimination elimination(square);
  return elimination.go_down() ? std::optional(elimination.determinant()) : std::nullopt;
}

std::optional<Echelon> sparse_row_reduce(const Matrix& m) {
  if (!is_large_and_sparse(m)) return std::nullopt;
  Elimination elimination(m);
  return elimination.go_down() && elimination.go_up() ? std::optional(elimination.echelon()) : std::nullopt;
}

}  // namespace reckon
