// The values are eliminated from left to right. A row has a block of columns for the value at hand, one for the next,
// and one for each point that is tied, and last its right side.
#include "math/areas/numerical/linked_values.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::ode {
namespace {

// Makes the first `columns` columns upper triangular.
void rotate_to_triangle(std::vector<Vector>& rows, size_t columns) {
  for (size_t k = 0; k < columns; ++k) {
    for (size_t i = k + 1; i < rows.size(); ++i) {
      if (rows[i][k] == 0) continue;
      const Real radius = std::sqrt(rows[k][k] * rows[k][k] + rows[i][k] * rows[i][k]);
      const Real cosine = rows[k][k] / radius;
      const Real sine = rows[i][k] / radius;
      for (size_t j = k; j < rows[i].size(); ++j) {
        const Real upper = rows[k][j];
        rows[k][j] = cosine * upper + sine * rows[i][j];
        rows[i][j] = cosine * rows[i][j] - sine * upper;
      }
    }
  }
}

}  // namespace

std::vector<Vector> solve_linked(const std::vector<Link>& links, const Ties& ties) {
  const size_t n = ties.right.size();
  const size_t last_column = (2 + ties.matrices.size()) * n;
  std::map<size_t, size_t> blocks;  // The first column of each tied point.
  std::vector<Vector> rows(n, Vector(last_column + 1));
  for (const auto& [point, matrix] : ties.matrices) {
    const size_t first = (2 + blocks.size()) * n;
    blocks[point] = first;
    for (size_t k = 0; k < n * n; ++k) rows[k / n][first + k % n] = matrix[k];
  }
  for (size_t r = 0; r < n; ++r) rows[r][last_column] = ties.right[r];

  std::vector<std::vector<Vector>> triangles;
  for (size_t point = 0; point <= links.size(); ++point) {
    const auto block = blocks.find(point);
    for (Vector& row : rows) {
      for (size_t c = 0; c < n; ++c)
        row[c] = std::exchange(row[n + c], 0) + (block == blocks.end() ? 0 : std::exchange(row[block->second + c], 0));
    }
    for (size_t r = 0; r < n && point < links.size(); ++r) {
      Vector& row = rows.emplace_back(last_column + 1);
      for (size_t c = 0; c < n; ++c) row[c] = -links[point].matrix[r * n + c];
      row[n + r] = 1;
      row[last_column] = links[point].offset[r];
    }
    rotate_to_triangle(rows, n);
    const auto rest = rows.begin() + static_cast<long>(n);
    triangles.emplace_back(std::make_move_iterator(rows.begin()), std::make_move_iterator(rest));
    rows.erase(rows.begin(), rest);
  }

  std::vector<Vector> values(links.size() + 1);
  Vector known(last_column);  // The value of each column.
  for (size_t point = values.size(); point-- > 0;) {
    for (size_t r = n; r-- > 0;) {
      const Vector& row = triangles[point][r];
      Real rest = row[last_column];
      for (size_t j = r + 1; j < last_column; ++j) rest -= row[j] * known[j];
      known[r] = rest / row[r];
    }
    values[point].assign(known.begin(), known.begin() + static_cast<long>(n));
    std::ranges::copy(values[point], known.begin() + static_cast<long>(n));
    if (const auto block = blocks.find(point); block != blocks.end())
      std::ranges::copy(values[point], known.begin() + static_cast<long>(block->second));
  }
  return values;
}

}  // namespace reckon::ode
