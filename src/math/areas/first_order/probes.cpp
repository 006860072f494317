// Functions that are linearly dependent are so at any points, and at generic points the converse holds. So elimination
// on their values finds which of them take part, whatever identities their roots and waves obey. Algebra is then needed
// only for those few, and only if a weight is no fraction.
#include "math/areas/first_order/probes.h"

#include <random>

#include "math/areas/first_order/shapes.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/term/flint_values.h"

namespace reckon::first_order {
namespace {

constexpr long kProbeBits = 384;
constexpr long kTrustedBits = 160;       // Elimination on a hundred columns loses fewer than the rest.
constexpr size_t kLongestFraction = 40;  // In bits. The values of the symbols are longer, and so cannot pass for one.
constexpr int kProbes = 4;
constexpr size_t kSpareRows = 2;

class ProbeValues {
 public:
  // From 1/4 to 2, where powers and exponentials are of one size.
  Ball next() { return Ball(0.25 + 1.75 * std::ldexp(static_cast<double>(bits_() >> 11), -53)); }
  Point point_for(const Exprs& symbols) {
    Point point;
    for (const Expr& symbol : symbols) point.emplace_back(symbol, next());
    return point;
  }

 private:
  std::mt19937_64 bits_;
};

bool holds_at_probes(const Expr& e, bool (*holds)(const Ball&)) {
  const Precision working(kProbeBits / 2);
  const Exprs symbols = symbols_of(e);
  ProbeValues values;
  for (int i = 0; i < kProbes; ++i) {
    const Ball value = enclose(e, values.point_for(symbols));
    if (!value.finite() || !holds(value)) return false;
  }
  return true;
}

std::vector<Point> points_of(const Ansatz& ansatz) {
  Exprs parts = ansatz.columns;
  for (const auto& entry : ansatz.definitions) parts.push_back(entry.second);
  ProbeValues values;
  std::vector<Point> points(ansatz.columns.size() + kSpareRows, values.point_for(symbols_of(list(parts))));
  for (Point& point : points) {
    for (const Expr& variable : {ansatz.x, ansatz.y}) point.emplace_back(variable, values.next());
    for (const auto& [name, part] : ansatz.definitions) point.emplace_back(name, enclose(part, point));
  }
  return points;
}

std::optional<Expr> as_fraction(const Ball& value) {
  if (value.middle().imaginary_part().log_size() > -kTrustedBits) return std::nullopt;
  const Rational middle = value.to_rational();
  const Rational margin(1, Integer(1) << kTrustedBits);
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq(middle - margin), Fmpq(middle + margin));
  const Rational fraction = to_rational(simplest);
  return bits_of(fraction) <= kLongestFraction ? std::optional<Expr>(fraction) : std::nullopt;
}

// The fractions are kept, and the other weights are solved for. None if that fails.
Exprs exact_weights(const Ansatz& ansatz, const std::vector<Ball>& values, const Scope& scope) {
  Exprs weights;
  Exprs unknowns;
  for (const Ball& value : values) {
    const std::optional<Expr> fraction = as_fraction(value);
    weights.push_back(fraction ? *fraction : unknowns.emplace_back(fresh_symbol()));
  }
  if (unknowns.empty()) return weights;
  const Expr total = substitute(combination(weights, ansatz.columns), ansatz.definitions);
  const std::map<Expr, Expr> rows =
      collect_terms(numerator_and_denominator(in_normal_waves(total)).first, {ansatz.x, ansatz.y});
  Matrix system(rows.size(), unknowns.size());
  Exprs right;
  for (const auto& row : rows) {
    std::map<Expr, Expr> entries = collect_terms(row.second, unknowns);
    for (size_t j = 0; j < unknowns.size(); ++j) system(right.size(), j) = entries[unknowns[j]];
    right.push_back(-entries[1]);
  }
  const std::optional<Exprs> solved = rows.empty() ? std::nullopt : solve_linear(system, right, scope);
  if (!solved) return {};
  Substitution found;
  for (size_t j = 0; j < unknowns.size(); ++j) found[unknowns[j]] = factored((*solved)[j]);
  return substitute(list(weights), found).args();
}

// A column's values, and the weights by which it comes from the given columns.
struct ReducedColumn {
  std::vector<Ball> values;
  std::vector<Ball> weights;
  size_t pivot = 0;

  void clear_pivot_of(const ReducedColumn& other) {
    const Ball factor = (values[other.pivot].middle() / other.values[other.pivot].middle()).middle();
    spend_steps(std::ssize(values));
    for (size_t i = 0; i < values.size(); ++i) acb_submul(values[i], factor, other.values[i], precision());
    for (size_t i = 0; i < other.weights.size(); ++i) acb_submul(weights[i], factor, other.weights[i], precision());
  }
  double choose_pivot() {  // Gives the logarithm of its size.
    for (Ball& value : values) value = value.middle();
    pivot = std::ranges::max_element(values, {}, &Ball::log_size) - values.begin();
    return values[pivot].log_size();
  }
};

}  // namespace

bool seems_zero(const Expr& e) {
  return e == 0 || holds_at_probes(e, [](const Ball& value) { return value.may_be_zero(); });
}

bool seems_nowhere_zero(const Expr& e) {
  return holds_at_probes(e, [](const Ball& value) { return !value.may_be_zero(); });
}

Expr combination(const Exprs& weights, const Exprs& items) {
  Exprs terms;
  for (size_t i = 0; i < weights.size(); ++i) terms.push_back(weights[i] * items[i]);
  return add(terms);
}

std::optional<Expr> from_dependence(const Ansatz& ansatz, const Scope& scope, const UseOfWeights& use) {
  const Precision working(kProbeBits);
  const std::vector<Point> points = points_of(ansatz);
  std::vector<ReducedColumn> independent;
  for (size_t j = 0; j < ansatz.columns.size(); ++j) {
    ReducedColumn column{{}, std::vector<Ball>(j + 1)};
    column.weights[j] = 1;
    for (const Point& point : points) column.values.push_back(enclose(ansatz.columns[j], point));
    if (!std::ranges::all_of(column.values, &Ball::finite)) continue;
    const bool is_nothing = std::ranges::all_of(column.values, &Ball::may_be_zero);
    const double size = column.choose_pivot();
    for (const ReducedColumn& earlier : independent) column.clear_pivot_of(earlier);
    if (!is_nothing && column.choose_pivot() > size - kTrustedBits) {
      independent.push_back(std::move(column));
      continue;
    }
    std::optional<Expr> found = unless_refused([&] {
      const Exprs weights = exact_weights(ansatz, column.weights, scope);
      return weights.empty() ? std::nullopt : use(weights);
    });
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace reckon::first_order
