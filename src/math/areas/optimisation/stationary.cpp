#include "math/areas/optimisation/stationary.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include "math/areas/claims/cuts.h"
#include "math/areas/optimisation/faces.h"
#include "math/areas/optimisation/valleys.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/ball_matrix.h"
#include "math/kernel/system_roots.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kSpareBits = 200;
constexpr int kMostRefinements = 30;      // Each doubles the digits, once it is close.
constexpr double kDependent = 1e-7;       // What is left of a unit normal, apart from the earlier ones.
constexpr double kOffFlatMinimum = 1e-3;  // A descent may end so far from it.

BallMatrix values_of(const Matrix& terms, const Point& point) {
  BallMatrix values(terms.rows(), terms.columns());
  for (size_t i = 0; i < terms.rows(); ++i) {
    for (size_t j = 0; j < terms.columns(); ++j) values.set(i, j, enclose(terms(i, j), point));
  }
  return values;
}

// Of the margins whose gradients are independent, by Gram and Schmidt.
std::vector<size_t> independent_places(const Exprs& margins, const Exprs& variables, const Point& point) {
  std::vector<size_t> places;
  std::vector<Doubles> basis;
  const auto dot = [](const Doubles& a, const Doubles& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  for (size_t k = 0; k < margins.size(); ++k) {
    Doubles normal;
    for (const Expr& x : variables) normal.push_back(enclose(derivative(margins[k], x), point).to_double());
    const double length = std::sqrt(dot(normal, normal));
    for (const Doubles& unit : basis) {
      const double along = dot(normal, unit);
      for (size_t j = 0; j < unit.size(); ++j) normal[j] -= along * unit[j];
    }
    const double rest = std::sqrt(dot(normal, normal));
    if (!(rest > kDependent * length)) continue;
    for (double& entry : normal) entry /= rest;
    basis.push_back(normal);
    places.push_back(k);
  }
  return places;
}

bool refine_by_newton(const Exprs& equations, const Matrix& slopes, Point& point) {
  for (int round = 0; round < kMostRefinements; ++round) {
    const auto step = values_of(slopes, point).rough_solution(values_of(Matrix::column(equations), point));
    if (!step) return false;
    bool is_settled = true;
    for (size_t j = 0; j < point.size(); ++j) {
      Ball& x = point[j].second;
      x = (x - (*step)(j, 0)).middle();
      if (!x.finite() || !x.is_real()) return false;
      // The next step would be the square of this one.
      const double relative = (*step)(j, 0).log_size() - std::max(x.log_size(), 0.0);
      is_settled = is_settled && 2 * relative < -static_cast<double>(precision());
    }
    if (is_settled) return true;
  }
  return false;
}

// To a box in which the kernel proves that the equations have a solution.
bool widen_around_solution(const Exprs& equations, const Exprs& unknowns, Point& point) {
  Exprs centre;
  double size = 0;
  for (const auto& entry : point) {
    centre.emplace_back(entry.second.to_rational());
    size = std::max(size, entry.second.log_size());
  }
  const Expr radius = pow(2, std::lround(size) - precision() * 3 / 4);
  // No digits are asked for: this 0 stands for any number of the point's size.
  const Exprs shown(point.size(), Expr::decimal(0, pow(2, std::lround(size) + 4).value(), 1));
  if (!prove(has_common_zero_with_digits(equations, unknowns, shown, {}), {},
             {.certificate = {list(centre), list(Exprs(point.size())), radius}}))
    return false;
  for (auto& entry : point) entry.second = entry.second.widened(enclose(2 * radius));
  return true;
}

std::optional<StationaryPoint> by_lagrange_equations(const CostProblem& p, const Valley& valley) {
  Point point;
  for (size_t j = 0; j < p.variables.size(); ++j) point.emplace_back(p.variables[j], Ball(valley.place[j]));
  const SmoothFace face(p.cost, valley.tight, point);
  const std::vector<size_t> held = independent_places(face.margins, p.variables, point);
  StationaryPoint found{.exact = p.variables};
  Exprs unknowns = p.variables;
  Exprs equations;
  Expr lagrangian = face.cost;
  for (const size_t k : held) {
    unknowns.push_back(fresh_symbol());
    point.emplace_back(unknowns.back(), 0);
    lagrangian = lagrangian - unknowns.back() * face.margins[k];
    const Exprs own = symbols_of(face.margins[k]);
    if (const auto line = own.size() == 1 ? slope_and_offset(face.margins[k], own[0]) : std::nullopt)
      std::ranges::replace(found.exact, own[0], -line->second / line->first);
  }
  Matrix slopes(unknowns.size(), unknowns.size());
  for (size_t i = 0; i < unknowns.size(); ++i) {
    equations.push_back(derivative(lagrangian, unknowns[i]));
    for (size_t j = 0; j <= i; ++j) slopes(i, j) = slopes(j, i) = derivative(equations[i], unknowns[j]);
  }
  // With no multipliers yet the matrix may be singular, so they start at the best fit to the gradient.
  const size_t n = p.variables.size();
  if (!held.empty()) {
    Matrix normals(held.size(), n);
    for (size_t k = 0; k < normals.entries().size(); ++k) normals(k / n, k % n) = slopes(n + k / n, k % n);
    const BallMatrix across = values_of(normals, point);
    const BallMatrix gradient = values_of(Matrix::column({equations.begin(), equations.begin() + n}), point);
    const auto fit = (across * values_of(normals.transposed(), point)).rough_solution(across * gradient);
    if (!fit) return std::nullopt;
    for (size_t k = 0; k < held.size(); ++k) point[n + k].second = -(*fit)(k, 0);
  }
  if (!refine_by_newton(equations, slopes, point) || !widen_around_solution(equations, unknowns, point))
    return std::nullopt;

  found.lagrangian = p.cost;
  Exprs others = p.constraints;
  for (size_t k = 0; k < held.size(); ++k) {
    const Expr& constraint = face.tight[held[k]];
    const Ball& weight = point[n + k].second;
    if (constraint.is_among("< >") || (!constraint.is_call("=") && weight.negative())) return std::nullopt;
    if (std::erase(others, constraint) > 0 && !weight.may_be_zero())
      found.lagrangian = found.lagrangian - weight.to_rational() * margin_of(constraint);
  }
  point.resize(n);
  const auto may_hold = [&](const Expr& c) {
    const Truth there = holds(substitute(c, p.at(found.exact)), point);
    return there == Truth::yes || (there == Truth::unknown && !c.is_among("< > !="));
  };
  found.value = enclose(substitute(p.cost, p.at(found.exact)), point);
  if (!found.value.may_be_real() || !std::ranges::all_of(others, may_hold)) return std::nullopt;
  for (auto& entry : point) found.place.push_back(std::move(entry.second));
  return found;
}

// Krawczyk's test fails where the cost is as flat as y^4. So a variable is held at a short value if the cost's slope in
// it is 0 there whatever the others are.
Valley with_flat_variables_held(const CostProblem& p, Valley valley) {
  const Expr tight = list(valley.tight);
  for (size_t j = 0; j < p.variables.size(); ++j) {
    const Expr& x = p.variables[j];
    const Expr value = short_rational_near(valley.place[j], kOffFlatMinimum);
    if (contains(tight, x) || expand(substitute(derivative(p.cost, x), x, value)) != 0) continue;
    valley.place[j] = value.value().get_d();
    valley.tight.push_back(equation(x, value));
  }
  return valley;
}

}  // namespace

std::optional<StationaryPoint> enclose_stationary(const CostProblem& p, const Valley& valley) {
  if (auto point = unless_refused([&] { return by_lagrange_equations(p, valley); })) return point;
  return unless_refused([&] {
    const Valley held = with_flat_variables_held(p, valley);
    return held.tight.size() > valley.tight.size() ? by_lagrange_equations(p, held) : std::nullopt;
  });
}

long bits_of_stationary(const CostProblem& p) { return 2 * bits_for(p.scope.digits) + kSpareBits; }

Valley valley_around(const CostProblem& p, const Exprs& place) {
  const Point point = to_point(p.at(place));
  Valley valley{in_doubles(place), enclose(p.cost, point).to_double(), {}};
  for (size_t j = 0; j < place.size(); ++j) {
    if (p.variables[j].known(kInteger)) valley.tight.push_back(equation(p.variables[j], place[j]));
  }
  for (const bool equations : {true, false}) {
    for (const Expr& c : parts_where(list(p.constraints), is_relation)) {
      if (c.is_among("= <= >=") && c.is_call("=") == equations && enclose(margin_of(c), point).may_be_zero())
        valley.tight.push_back(c);
    }
  }
  return valley;
}

}  // namespace reckon
