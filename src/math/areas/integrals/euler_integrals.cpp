// Integrals over (0, inf) or (0, 1) of sums of x^a*log(x)^k*g(x), by the Mellin transform of each g.
//
// The integral of x^h*f is the sum of those transforms wherever it converges, even if no term does alone. If it does so
// at h = 0, then by Abel's theorem its value is the constant term of that sum. This gives Dirichlet's and Frullani's
// integrals too. A factor log(u)^k is the k-th derivative of u^h under the integral sign.
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/mellin_kernels.h"
#include "math/areas/integrals/standard_forms.h"
#include "math/areas/mellin/laurent.h"
#include "math/areas/mellin/plain_forms.h"
#include "math/areas/mellin/products.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr size_t kMostMellinTerms = 600;  // A product of ten waves has about so many.

bool is_positive_inside(const Expr& u, const OpenRange& range, const Scope& scope) {
  if ((facts_inside(u, range, scope) & kPositive) == kPositive) return true;
  if (!u.is_among("sin cos") || !slope_and_offset(u[0], range.x) ||
      !symbols_except(list({u, range.from, range.to}), range.x).empty())
    return false;
  CasePremises premises(scope);
  return unless_refused(
      [&] { return zeros_inside(u, range, premises).empty() && sign_inside(u, range, premises) > 0; });
}

// Of a product, the x-dependent factors that are positive on the range, each as a base and an exponent; and the rest.
std::pair<std::vector<std::pair<Expr, Expr>>, Expr> positive_factors(const Expr& product, const OpenRange& range,
                                                                     const Scope& scope) {
  const Expr& x = range.x;
  std::vector<std::pair<Expr, Expr>> positive;
  Exprs rest;
  for (const Expr& factor : factors_of(product)) {
    auto [base, exponent] = base_and_exponent(factor);
    const bool is_split = contains(factor, x) && exponent.known(kReal) && is_positive_inside(base, range, scope);
    is_split ? positive.push_back({base, exponent}) : rest.push_back(factor);
  }
  return {positive, mul(rest)};
}

// A sum with its lowest power of x taken out, and over one denominator.
Expr with_power_taken_out(const Expr& sum, const Expr& x) {
  if (!sum.is(Kind::add) || !is_rational_function(sum, x)) return sum;
  const auto [above, below] = numerator_and_denominator(sum);
  const Exprs c = coefficients(above, x).value_or(Exprs());
  const long lowest = std::ranges::find_if(c, [](const Expr& each) { return each != 0; }) - c.begin();
  return lowest == 0 && !contains(below, x) ? sum : pow(x, lowest) * expand(above / pow(x, lowest)) / below;
}

// A wave with a phase, and a logarithm of a binomial, as sums of those that have Mellin transforms.
Expr with_plain_arguments(const Expr& term, const Expr& x, CasePremises& premises) {
  return rewrite_up(term, [&](const Expr& e) {
    if (!e.is_among("sin cos log") || !contains(e, x)) return e;
    const Expr level = collect_terms(expand(e[0]), {x})[1];
    const Expr rest = expand(e[0] - level);
    if (level == 0) return e;
    if (e.is_call("log")) return premises.sign(level) > 0 ? log(level) + log(1 + rest / level) : e;
    return formula(e.is_call("sin") ? "sin(u)*cos(v) + cos(u)*sin(v)" : "cos(u)*cos(v) - sin(u)*sin(v)", {level, rest});
  });
}

// Those of one power of x, which are better written as a sum.
bool has_several_waves(const Expr& term, const Expr& x) {
  std::set<Expr> powers;
  return std::ranges::any_of(factors_of(term), [&](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return base.is_among("sin cos") && contains(base, x) &&
           (exponent != 1 || !powers.insert(split_free_factor(base[0], x).second).second);
  });
}

enum class Factors : std::uint8_t { one, two };  // At most, in each term.

class MellinSum {
 public:
  MellinSum(OpenRange range, Factors factors, CasePremises& premises)
      : range_(std::move(range)), factors_(factors), premises_(premises) {}

  std::optional<Expr> integral(const Expr& f) {
    if (!add_terms(with_split_powers(f, range_, premises_.scope()), 0)) return std::nullopt;
    const Expr total = add(values_);
    const Expr known = has_unknown_coefficients(total) ? expand(total) : total;
    return has_unknown_coefficients(known) ? std::nullopt : std::optional(known);
  }

 private:
  // Each way of breaking a term up is tried in turn.
  bool add_terms(const Expr& sum, int stage) {
    const Expr& x = range_.x;
    const Exprs terms = terms_of(sum);
    if (values_.size() + terms.size() > kMostMellinTerms) return false;
    return std::ranges::all_of(terms, [&](const Expr& term) {
      if (add_term(term)) return true;

      if (factors_ == Factors::two && !has_several_waves(term, x) && add_product(term)) return true;
      if (const Expr plain = factors_ == Factors::two ? with_plain_arguments(term, x, premises_) : term; plain != term)
        return add_terms(expand(plain), stage);
      if (const Expr flat = stage < 1 ? expand(term) : term; flat != term) return add_terms(flat, 1);
      if (const Expr waves = stage < 2 && has_call(term, "sin cos") ? products_to_sums(term) : term; waves != term)
        return add_terms(expand(waves), 2);
      if (stage < 3 && has_call(term, "sinh cosh")) return add_terms(expand(in_exponentials(term, "sinh cosh")), 3);
      Exprs ratio = factors_of(term);
      std::erase_if(ratio,
                    [&x](const Expr& factor) { return !is_rational_function(factor, x) || is_polynomial(factor, x); });
      if (stage >= 4 || ratio.size() < 2) return false;
      const Expr rest = term / mul(ratio);
      const auto [whole, fractions] = partial_fractions(mul(ratio), x);
      Exprs parts = {whole * rest};
      for (const PartialFraction& each : fractions) {
        for (const Expr& above : terms_of(expand(each.above)))
          parts.push_back(rest * above / pow(each.base, each.power));
      }
      return add_terms(add(parts), 4);
    });
  }

  bool add_term(const Expr& term) {
    const Expr& x = range_.x;
    const auto [coefficient, varying] = split_free_factor(term, x);
    const auto [rest, power, logarithms] = PowersApart(varying, x);
    const Expr s = power + 1 + h_;
    Expr g = 1;
    std::vector<std::pair<Expr, long>> orders = {{h_, logarithms}, {other_h_, 0}};
    for (const Expr& factor : factors_of(rest)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const long count = base.is_call("log") ? exponent.small_integer().value_or(0) : 0;
      if (count > 0 && count <= kHighestPowerOfLogarithm && orders[1].second == 0) {
        orders[1].second = count;
        g = g * pow(base[0], other_h_);
      } else {
        g = g * factor;
      }
    }
    const std::optional<Expr> transform =
        range_.is_finite() ? on_unit_range(g, s) : mellin_on_half_line(g, x, s, premises_);
    if (transform) values_.push_back(coefficient * laurent_derivative(*transform, orders));
    return transform.has_value();
  }

  bool add_product(const Expr& term) {
    const Expr& x = range_.x;
    const auto [coefficient, varying] = split_free_factor(term, x);
    const auto [g, power, logarithms] = PowersApart(varying, x);
    const auto transform =
        mellin_of_two({g, x, range_.is_finite(), power + 1 + h_, h_, logarithms > 0}, premises_.signs());
    if (transform) values_.push_back(coefficient * laurent_derivative(*transform, {{h_, logarithms}}));
    return transform.has_value();
  }

  // At 1, terms that diverge may cancel too. So all have the same power of one binomial, whose exponent then goes to 0.
  // In a term that converges there for each exponent near its own, that power changes nothing.
  std::optional<Expr> on_unit_range(const Expr& g, const Expr& s) {
    const auto [base, exponent] = base_and_exponent(g);
    const Expr power = substitute(exponent, other_h_, 0);
    if (g == 1 || (power + 1).known(kPositive)) return mellin_on_unit_range(g, range_.x, s, premises_);
    if (!base.is(Kind::add) || singular_base_.value_or(base) != base) return std::nullopt;
    singular_base_ = base;
    return mellin_on_unit_range(pow(base, power + other_h_), range_.x, s, premises_);
  }

  OpenRange range_;
  Factors factors_;
  CasePremises& premises_;
  Expr h_ = fresh_symbol();
  Expr other_h_ = fresh_symbol();
  std::optional<Expr> singular_base_;
  Exprs values_;
};

std::optional<Expr> from_forms(const std::vector<Integral>& forms, const Integral& integral, Factors factors,
                               CasePremises& premises) {
  std::optional<std::pair<Expr, CasePremises>> found;
  for (const Integral& form : forms) {
    CasePremises own = premises;  // A form that leads nowhere leaves no conditions.
    const auto value = unless_refused([&] { return MellinSum(form.range(), factors, own).integral(form.f); });
    if (value && (!found || !has_call(*value, "hyper") || value->weight() < found->first.weight()))
      found = {*value, own};
    if (found && !has_call(found->first, "hyper")) break;
  }
  if (!found) return std::nullopt;
  premises = found->second;
  need_convergence(integral, premises);
  const bool is_special = factors == Factors::two || has_call(found->first, "besselk");
  const Expr value = is_special ? in_plain_form(found->first) : found->first;
  premises.need_value(value, integral.f, integral.x);
  if (is_special) return value;
  const Expr plain = with_reflections(value);
  return tidy(integral.f.known(kReal) ? real_form(plain) : plain);
}

}  // namespace

Expr with_split_powers(const Expr& f, const OpenRange& range, const Scope& scope) {
  const Expr& x = range.x;
  return rewrite_up(f, [&](const Expr& e) {
    const bool is_power = e.is(Kind::pow) && !e[1].is_integer();
    if (e.is(Kind::pow) && !is_power && e[1].known(kNegative)) return pow(with_power_taken_out(e[0], x), e[1]);
    if ((!is_power && !e.is_call("log")) || !contains(e, x) || e[0] == x) return e;
    if (e.is_exp()) {
      const std::map<Expr, Expr> terms = collect_terms(expand(e[1]), {x});
      const auto power = terms.find(log(x));
      return power == terms.end() ? e : pow(x, power->second) * exp(expand(e[1] - power->second * log(x)));
    }
    if (!contains(e[0], x)) return exp(e[1] * log(e[0]));
    const auto [positive, rest] = positive_factors(with_power_taken_out(e[0], x), range, scope);
    Exprs parts = {is_power ? pow(rest, e[1]) : log(rest)};
    for (const auto& [base, exponent] : positive)
      parts.push_back(is_power ? pow(base, exponent * e[1]) : exponent * log(base));
    return is_power ? mul(parts) : add(parts);
  });
}

std::optional<Expr> by_mellin_transforms(const Integral& integral, CasePremises& premises) {
  if (integral.low != 0 || integral.high != infinity()) return std::nullopt;
  const Expr t = integral.range().signed_variable();
  return from_forms({{substitute(integral.f, integral.x, t), t, 0, infinity()}}, integral, Factors::one, premises);
}

std::optional<Expr> by_euler_integrals(const Integral& integral, CasePremises& premises) {
  return from_forms(standard_forms(integral, premises), integral, Factors::one, premises);
}

std::optional<Expr> by_mellin_products(const Integral& integral, CasePremises& premises) {
  return from_forms(standard_forms(narrowed(integral, premises), premises), integral, Factors::two, premises);
}

}  // namespace reckon
