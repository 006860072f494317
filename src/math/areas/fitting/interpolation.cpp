#include "math/areas/fitting/interpolation.h"

#include "math/areas/fitting/fits.h"
#include "math/areas/fitting/linear.h"
#include "math/evidence/zero.h"
#include "math/term/print.h"

namespace reckon::fitting {
namespace {

constexpr long kMostInterpolatedPoints = 300;

struct Nodes {
  Exprs xs;
  Exprs ys;
};

// A point that is repeated counts once. As in SymPy, a flat list holds the values at 1, 2, 3 and so on.
Nodes nodes_of(const Interpolation& q) {
  const bool is_flat = q.points.is_list() && std::ranges::all_of(q.points.args(), is_scalar);
  if (q.points.size() == 0 || (is_flat ? q.var.is_list() : !has_size(q.points, q.points.size(), 2)))
    fail(Fault::bad_input, "Give pairs, as in interpolate([[0, 1], [2, 5]], x), or interpolate(zip(xs, ys), x).");
  in_range(std::ssize(q.points.args()), 1, kMostInterpolatedPoints);
  if (q.points.has_infinity()) fail(Fault::bad_input, "The points must be finite.");
  Nodes nodes;
  std::set<Expr> seen;
  for (const Expr& point : q.points.args()) {
    if (!is_flat && !seen.insert(point).second) continue;
    nodes.xs.push_back(is_flat ? std::ssize(nodes.xs) + 1 : point[0]);
    nodes.ys.push_back(is_flat ? point : point[1]);
  }
  return nodes;
}

std::optional<std::pair<size_t, size_t>> pair_at_one_place(const Nodes& nodes) {
  std::map<Expr, size_t> places;
  for (size_t i = 0; i < nodes.xs.size(); ++i) {
    const auto [earlier, is_new] = places.emplace(nodes.xs[i], i);
    if (!is_new) return std::pair(earlier->second, i);
  }
  return std::nullopt;
}

Matrix vandermonde(const Exprs& xs) {
  Matrix powers(xs.size(), xs.size());
  for (size_t i = 0; i < xs.size(); ++i) {
    for (size_t k = 0; k < xs.size(); ++k) powers(i, k) = k == 0 ? 1 : powers(i, k - 1) * xs[i];
  }
  return powers;
}

}  // namespace

Candidate find_interpolant(const Interpolation& q) {
  const Nodes nodes = nodes_of(q);
  const Expr place = place_of(q);
  if (place.is(Kind::symbol) && contains(q.points, place))
    fail(Fault::bad_input, "The points hold {}. Take another name for the variable.", quote(place));
  if (const auto pair = pair_at_one_place(nodes)) {
    return Candidate::no_value(fmt::format("No function has both {} and {} as its value at {}. Try polyfit.",
                                           quote(nodes.ys[pair->first]), quote(nodes.ys[pair->second]),
                                           quote(nodes.xs[pair->first])));
  }
  const Exprs coefficients = solve_square(vandermonde(nodes.xs), nodes.ys, q.scope);
  Candidate answer(polynomial_at(coefficients, place));
  answer.witnesses = coefficients;
  note_decimals(answer.value, q.points, q.scope.digits, answer.remarks);
  if (!place.has_symbols() && nodes.xs.size() > 2)
    answer.remarks.note(
        "It is the value of the one polynomial through all the points, not of lines between neighbours.");
  return answer;
}

// Through n points at different places there is just one polynomial of degree below n.
MaybeClaims claims_of_interpolant(const Interpolation& q, const Candidate& answer) {
  const Nodes nodes = nodes_of(q);
  const auto pair = pair_at_one_place(nodes);
  if (!answer.has_value() && pair)
    return MatrixClaims{{is_not_zero(nodes.ys[pair->first] - nodes.ys[pair->second], q.points)},
                        "two points differ only in height"};
  const Exprs& coefficients = answer.witnesses;
  if (!answer.has_value() || pair || coefficients.size() != nodes.xs.size() ||
      answer.value != polynomial_at(coefficients, place_of(q)))
    return std::nullopt;
  Exprs parts;
  for (size_t i = 0; i < nodes.xs.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (!nodes.xs[i].is_number() || !nodes.xs[j].is_number())
        parts.push_back(is_not_zero(nodes.xs[i] - nodes.xs[j], q.points));
    }
  }
  parts.push_back(needs_no_more(list(coefficients), q.points));
  parts.push_back(is_product(vandermonde(nodes.xs).to_expr(), column_of(coefficients), column_of(nodes.ys)));
  return MatrixClaims{parts, "it passes through each point, and its degree is below their number"};
}

}  // namespace reckon::fitting
