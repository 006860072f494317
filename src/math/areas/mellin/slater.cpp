// Slater's theorem. The poles on the left fall into rows, whose members are whole steps apart. Far enough along a row
// they all have one order. If that is 1, the ratio of neighbouring residues is rational, so they form a hypergeometric
// series. The few before that place are added one by one, whatever their orders.
#include "math/areas/mellin/barnes.h"

namespace reckon {
namespace {

// The sum of the residues at the place and left of it, over the first of them.
Expr series_from(const Barnes& integral, const Expr& place) {
  Exprs upper = {1};  // hyper has a factorial of its own.
  Exprs lower;
  for (const Expr& b : integral.left.above) lower.push_back(1 - b - place);
  for (const Expr& b : integral.left.below) upper.push_back(1 - b - place);
  for (const Expr& a : integral.right.above) upper.push_back(a - place);
  for (const Expr& a : integral.right.below) lower.push_back(a - place);
  GammaSide parameters{upper, lower};
  parameters.cancel_equal_offsets();
  std::sort(parameters.above.begin(), parameters.above.end());
  std::sort(parameters.below.begin(), parameters.below.end());
  return call("hyper", {list(parameters.above), list(parameters.below), pow(-1, integral.left.surplus()) * integral.z});
}

// The row is that of the poles of gamma(offset + s). Places are counted from -offset, to the right.
std::optional<Expr> sum_of_row(const Barnes& integral, const Expr& offset) {
  long first = 0;
  long settled = 0;
  long order = 0;
  for (const auto& [offsets, power] : {std::pair(&integral.left.above, 1), std::pair(&integral.left.below, -1)}) {
    for (const Expr& b : *offsets) {
      const std::optional<long> edge = whole_gap(offset - b);
      if (!edge) continue;
      order += power;
      settled = std::min(settled, *edge);
      if (power > 0) first = std::max(first, *edge);
    }
  }
  if (order > 1) return std::nullopt;
  for (const Exprs* offsets : {&integral.right.above, &integral.right.below}) {
    for (const Expr& a : *offsets) {
      if (!(a + offset).known(kPositive)) settled = std::min(settled, whole_gap(a + offset).value_or(1) - 1);
    }
  }
  Exprs terms;
  for (long k = first; k > settled; --k) {
    if (integral.is_left_of_path(k - offset)) terms.push_back(integral.residue(k - offset));
  }
  if (order == 1) terms.push_back(integral.residue(settled - offset) * series_from(integral, settled - offset));
  return add(terms);
}

}  // namespace

std::optional<Expr> sum_of_left_residues(const Barnes& integral) {
  Exprs rows;
  Exprs sums;
  for (const Expr& b : integral.left.above) {
    if (std::ranges::any_of(rows, [&b](const Expr& other) { return (b - other).is_integer(); })) continue;
    rows.push_back(b);
    const std::optional<Expr> sum = sum_of_row(integral, b);
    if (!sum) return std::nullopt;
    sums.push_back(*sum);
  }
  return add(sums);
}

}  // namespace reckon
