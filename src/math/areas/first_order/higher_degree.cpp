// f(x, y, p) = 0 is a surface, on which the solutions are the curves with dy = p*dx. Solving for one of the three gives
// a chart of it, and in the other two an equation of the first degree. For y = x*g(p) + h(p), which is Lagrange's
// equation, that is linear in x. For Clairaut's, where g(p) = p, it says that p is constant. A first integral in a
// chart gives a solution once p is eliminated. Singular solutions are envelopes, and lie where f_p = 0 too.
#include "math/areas/first_order/families.h"
#include "math/areas/first_order/isolation.h"
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/shapes.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

bool is_real_somewhere(const Expr& e, const Scope& scope) {
  constexpr size_t kSamples = 12;
  return std::ranges::any_of(sample_values(symbols_of(e), kSamples, scope),
                             [&e](const Substitution& sample) { return enclose(e, to_point(sample)).may_be_real(); });
}

// The constant of an elimination may be any multiple of the one that reads best.
Expr with_plain_constant(const Expr& y, const Expr& constant) {
  const auto plain = [](const Expr& e) { return preferring(lighter(expand(e), e), tidy(e)); };
  Expr best = plain(y);
  for (const Expr& scale : Exprs{2, rational(1, 2), 4, rational(1, 4)})
    best = lighter(best, plain(substitute(y, constant, scale * constant)));
  return best;
}

struct SurfaceChart {
  Expr solved;
  Expr value;
  Expr free;  // The two coordinates.
  Expr other;
};

class Surface {
 public:
  Surface(const SlopeEquation& equation, FieldSearch& search)
      : f_(equation.f), x_(equation.x), y_(equation.y), p_(equation.p), constant_(equation.constant), search_(search) {
    for (const Expr& value : zeros_in(f_, y_)) charts_.push_back({y_, value, x_, p_});
    for (const Expr& value : zeros_in(f_, x_)) charts_.push_back({x_, value, y_, p_});
    slopes_ = zeros_in(f_, p_);
    if (slopes_.empty() && (!is_polynomial(f_, p_) || (!contains(f_, x_) && !contains(f_, y_))))
      slopes_ = within(kGlance, [this] { return candidate_solutions(f_, p_, search_.scope).values; });
    slopes_ = substitute(list(slopes_), period_count(), 0).args();
    // Bars that come from a root choose one of its branches, and any will do.
    if (is_polynomial(f_, p_) && !has_call(f_, "abs"))
      slopes_ = substitute(list(slopes_), {{abs(x_), x_}, {abs(y_), y_}}).args();
  }

  std::vector<SolutionFamily> families() {
    std::vector<SolutionFamily> best;
    // The first of these that gives formulas is taken, or else the first that gives anything.
    const auto settles = [&best](const std::vector<SolutionFamily>& found) {
      const bool is_explicit =
          !found.empty() && std::ranges::none_of(found, [](const SolutionFamily& f) { return f.formulas.empty(); });
      if (best.empty() || is_explicit) best = found;
      return is_explicit;
    };
    const bool is_direct = !contains(f_, y_) || (slopes_.size() == 1 && is_rational_in_symbols(slopes_[0]));
    if (is_direct && settles(from_slopes())) return best;
    if (const auto product = constant_product(); product && settles(eliminated(*product, y_))) return best;
    for (const SurfaceChart& chart : charts_) {
      if (!is_polynomial(f_, chart.solved) || contains(derivative(f_, chart.solved), chart.solved)) continue;
      const std::optional<Expr> found = search_.first_integral(field_in(chart));
      if (found && settles(eliminated(*found, chart.free))) return best;
    }
    if (!is_direct) settles(from_slopes());
    return best;
  }

  Exprs singular_solutions() const {
    Exprs candidates;
    const Expr cleared = without_square_root(f_, p_).value_or(f_);
    const bool is_algebraic = is_polynomial(cleared, p_);
    if (is_algebraic) {
      for (const auto& entry : factorization(resultant(cleared, derivative(cleared, p_), p_)).factors)
        std::ranges::copy(zeros_in(entry.first, y_), std::back_inserter(candidates));
    }
    // Clairaut's envelope, and Lagrange's lines.
    for (const SurfaceChart& chart : charts_) {
      if (chart.solved != y_) continue;
      const SlopeField field = field_in(chart);
      for (const auto& [factor, count] : factorization(field.m == 0 ? field.n : field.m).factors) {
        for (const Expr& slope : count > 0 ? zeros_in(factor, p_) : Exprs()) {
          const auto y = unless_refused([&] { return std::optional(tidy(substitute(chart.value, p_, slope))); });
          if (y && (field.m != 0 || !is_algebraic)) candidates.push_back(*y);
        }
      }
    }
    Exprs kept;
    for (const Expr& candidate : candidates) {
      const Expr smooth = candidate.is_call("abs")      ? candidate[0]
                          : (-candidate).is_call("abs") ? -(-candidate)[0]
                                                        : candidate;
      const Expr y = is_polynomial(f_, p_) ? smooth : candidate;
      const auto is_same = [&y](const Expr& other) { return seems_zero(y - other); };
      if (is_real_somewhere(y, search_.scope) && solves(y) && std::ranges::none_of(kept, is_same)) kept.push_back(y);
    }
    return kept;
  }

 private:
  Exprs zeros_in(const Expr& e, const Expr& v) const { return isolate(e, 0, v, search_.scope); }

  bool solves(const Expr& y) const {
    return unless_refused([&] { return !seems_nowhere_zero(substitute(f_, {{y_, y}, {p_, derivative(y, x_)}})); });
  }

  // dy - p*dx, for p as a function of the free variable.
  SlopeField field_in(const SurfaceChart& chart) const {
    const Substitution on_chart = {{chart.solved, chart.value}};
    const auto form = [&](const Expr& v) {
      return derivative(substitute(y_, on_chart), v) - p_ * derivative(substitute(x_, on_chart), v);
    };
    return {factored(form(chart.free)), factored(form(p_)), chart.free, p_};
  }

  // p*x^a*y^b*exp(c*x + d*y), if that is constant along the solutions. The equation is then Clairaut's in other
  // variables.
  std::optional<Expr> constant_product() const {
    if (charts_.empty() && slopes_.empty()) return std::nullopt;
    const SurfaceChart chart = charts_.empty() ? SurfaceChart{p_, slopes_[0], x_, y_} : charts_[0];
    const Expr bend = -(derivative(f_, x_) + p_ * derivative(f_, y_)) / derivative(f_, p_);
    const Ansatz ansatz{{bend / p_, 1 / x_, p_ / y_, 1, p_}, {{chart.solved, chart.value}}, chart.free, chart.other};
    return from_dependence(ansatz, search_.scope, [this](const Exprs& weights) -> std::optional<Expr> {
      if (weights[0] == 0) return std::nullopt;
      return exp_of_sum(combination(weights, {log(p_), log(x_), log(y_), x_, y_}) / weights[0], {x_, y_, p_});
    });
  }

  // From a first integral in p and the other variables.
  std::vector<SolutionFamily> eliminated(const Expr& first_integral, const Expr& free) const {
    Exprs formulas;
    const bool has_both = contains(first_integral, x_) && contains(first_integral, y_);
    const Exprs slopes = has_both || !contains(first_integral, free)
                             ? isolate(first_integral, constant_, p_, search_.scope)
                             : family_of(first_integral, free, p_, constant_, search_.scope).formulas;
    for (const Expr& slope : slopes) {
      const Expr relation = substitute(f_, p_, slope);
      const Expr plain = contains(slope, y_) && is_polynomial(f_, p_) ? factored(relation) : relation;
      for (const Expr& factor : factors_of(plain)) {
        const auto [base, exponent] = base_and_exponent(factor);
        if (looks_negative(exponent) || !contains(base, constant_)) continue;
        for (const Expr& y : zeros_in(base, y_)) {
          if (contains(y, constant_) && solves(y)) formulas.push_back(with_plain_constant(y, constant_));
        }
      }
    }
    if (!formulas.empty()) return {{std::nullopt, formulas}};
    std::vector<SolutionFamily> branches;
    for (const Expr& slope : slopes_) {
      const Expr level = with_split_powers(substitute(first_integral, p_, slope), x_, y_);
      if (!seems_zero(derivative(level, y_))) branches.push_back({in_plain_form(level, x_, y_), {}});
    }
    return branches;
  }

  std::vector<SolutionFamily> from_slopes() const {
    std::vector<SolutionFamily> branches;
    for (const Expr& slope : slopes_) {
      const std::optional<Expr> found = search_.first_integral({-slope, 1, x_, y_});
      if (!found) break;
      branches.push_back(family_of(*found, x_, y_, constant_, search_.scope));
    }
    return branches;
  }

  Expr f_;
  Expr x_;
  Expr y_;
  Expr p_;
  Expr constant_;
  FieldSearch& search_;
  std::vector<SurfaceChart> charts_;
  Exprs slopes_;
};

}  // namespace

void add_solutions_of_higher_degree(const SlopeEquation& equation, FieldSearch& search, FirstOrderSolutions& found) {
  Surface surface(equation, search);
  const std::vector<SolutionFamily> families = surface.families();
  if (families.empty()) return;
  std::ranges::copy(families, std::back_inserter(found.families));
  std::ranges::copy(within(kGlance, [&surface] { return surface.singular_solutions(); }),
                    std::back_inserter(found.singular));
}

}  // namespace reckon::first_order
