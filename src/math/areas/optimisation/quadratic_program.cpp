// Convex quadratics under linear constraints, by the active-set method in rational numbers. It goes to the least point
// of the face that it is on, or to a constraint in the way, and lets go of a constraint whose multiplier is negative.
#include <algorithm>
#include "math/areas/claims/cuts.h"
#include "math/areas/optimisation/methods.h"
#include "math/areas/optimisation/proofs.h"
#include "math/arith/attempt.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

Rational inner_product(const Exprs& a, const Exprs& b) {
  Rational sum;
  for (size_t j = 0; j < b.size(); ++j) {
    if (sgn(a[j].value()) != 0) sum += a[j].value() * b[j].value();
  }
  return sum;
}

class ActiveSet {
 public:
  ActiveSet(const CostProblem& p, const Matrix& form, Exprs start) : p_(p), form_(form), place_(std::move(start)) {
    for (const Expr& c : p.constraints) {
      const Expr margin = margin_of(c);
      const Exprs normal = mapped(p.variables, [&margin](const Expr& x) { return derivative(margin, x); });
      walls_.push_back({c, normal, substitute(margin, p.at(place_)).value(), c.is_call("=")});
    }
  }

  std::optional<Candidate> run() && {
    for (;;) {
      const std::vector<Wall*> held = held_walls();
      const Exprs slope = gradient();
      const size_t n = place_.size();
      // Half the Hessian times the step, less the weighted normals, cancels half the gradient.
      Matrix system(n + held.size(), n + held.size());
      for (size_t j = 0; j < n; ++j) {
        for (size_t i = 0; i < n; ++i) system(i, j) = form_(i, j);
        for (size_t k = 0; k < held.size(); ++k) system(n + k, j) = system(j, n + k) = held[k]->normal[j];
      }
      Exprs right = mapped(slope, [](const Expr& e) { return -e; });
      right.resize(system.rows());
      spend_steps(static_cast<long>(system.entries().size()));
      const std::optional<Exprs> solution = solve_linear(system, right, {});
      const Exprs step =
          solution ? Exprs(solution->begin(), solution->begin() + std::ssize(place_)) : falling_line(system, slope);
      if (move_to_wall(step, solution.has_value())) continue;
      if (!solution) return without_bound(step);
      Exprs multipliers;
      for (size_t k = 0; k < held.size(); ++k)
        multipliers.push_back(list({-2 * (*solution)[n + k], held[k]->constraint}));
      const auto pulls = std::ranges::find_if(
          multipliers, [](const Expr& pair) { return !pair[1].is_call("=") && pair[0].value() < 0; });
      if (pulls == multipliers.end()) return answer(multipliers);
      held[pulls - multipliers.begin()]->is_held = false;
    }
  }

 private:
  struct Wall {
    Expr constraint;
    Exprs normal;
    Rational margin;  // At the place.
    bool is_held;
  };

  std::vector<Wall*> held_walls() {
    std::vector<Wall*> held;
    for (Wall& wall : walls_) {
      if (wall.is_held) held.push_back(&wall);
    }
    return held;
  }

  Exprs gradient() const {  // Half of it.
    Exprs slope;
    for (size_t i = 0; i < place_.size(); ++i)
      slope.emplace_back(Rational(inner_product(form_.row(i), place_) + form_(i, place_.size()).value()));
    return slope;
  }

  // Where the face has no least point, the cost falls along a line in it on which it has no curvature.
  Exprs falling_line(const Matrix& system, const Exprs& slope) const {
    for (Exprs line : null_space(system, {})) {
      line.resize(slope.size());
      const int sign = sgn(inner_product(slope, line));
      if (sign != 0) return mapped(line, [sign](const Expr& e) { return -sign * e; });
    }
    fail(Fault::unable, "The constraints that are held contradict each other.");
  }

  // Takes the step, or goes along an endless one, as far as the walls allow. True if one stops it.
  bool move_to_wall(const Exprs& step, bool is_finite) {
    std::optional<Rational> length = is_finite ? std::optional(Rational(1)) : std::nullopt;
    Wall* met = nullptr;
    std::vector<Rational> rates;
    for (Wall& wall : walls_) {
      const Rational& rate = rates.emplace_back(inner_product(wall.normal, step));
      if (rate >= 0 || (length && wall.margin >= -rate * *length)) continue;
      length = -wall.margin / rate;
      met = &wall;
    }
    if (!length) return false;
    for (size_t j = 0; j < step.size(); ++j) place_[j] = Rational(place_[j].value() + *length * step[j].value());
    for (size_t k = 0; k < walls_.size(); ++k) walls_[k].margin += *length * rates[k];
    if (met != nullptr) met->is_held = true;
    return met != nullptr;
  }

  Candidate without_bound(const Exprs& line) const {
    const Expr t = fresh_symbol(kPositive);
    Exprs way = place_;
    for (size_t j = 0; j < way.size(); ++j) way[j] = way[j] + line[j] * t;
    return along_ratios(p_, t, way, {});
  }

  std::optional<Candidate> answer(const Exprs& multipliers) const {
    const Placed best{substitute(p_.cost, p_.at(place_)), place_};
    const std::optional<Proof> proof =
        proof_of_least_value(p_, best, [&](const Goal& bound) { return bound_by_squares(p_, multipliers, bound); });
    if (!proof) return std::nullopt;
    Candidate found = p_.answer(best);
    found.proof = *proof;
    return found;
  }

  const CostProblem& p_;
  const Matrix& form_;
  Exprs place_;
  std::vector<Wall> walls_;
};

}  // namespace

std::optional<Candidate> by_convex_quadratic(const CostProblem& p) {
  const auto is_plain = [](const Expr& c) {
    return c.is_among("= < <= > >=") && !has_call(c, "abs min max floor ceil mod");
  };
  if (p.has_whole_variable() || !p.parameters.empty() || !std::ranges::all_of(p.constraints, is_plain))
    return std::nullopt;
  return within(kExhaustive, [&p]() -> std::optional<Candidate> {
    const std::optional<Matrix> form = quadratic_matrix(p.cost, p.variables);
    if (!form || !form->is_rational() || !completed_squares(*form, p.variables, {})) return std::nullopt;
    const std::optional<Exprs> start = some_vertex(p);
    return start ? ActiveSet(p, *form, *start).run() : std::nullopt;
  });
}

}  // namespace reckon
