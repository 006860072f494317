// Algebraic integrands that some change of variable makes rational: the order of the methods, and what they share.
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/rational/methods.h"
#include "math/integrands/rational/radicals.h"

namespace reckon::fractions {
namespace {

constexpr long kHighestIndex = 360;  // The new variable is raised to it. Roots up to the sixth need 60.

Expr restored_sum(const Expr& sum, const Expr& x) {
  return is_rational_function(sum, x) ? shortest({sum, factored(sum), cancel(sum)}) : shortest({sum, expand(sum)});
}

// But for a constant on each interval.
Expr split_logarithm(const Expr& argument, const Expr& x) {
  const Exprs factors = factors_of(split_free_factor(argument, x).second);
  return add(mapped(factors, [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return exponent * log(base);
  }));
}

// Puts a quotient of roots back for t.
class WayBack {
 public:
  WayBack(Expr t, Expr value, Expr x) : t_(std::move(t)), value_(std::move(value)), x_(std::move(x)) {
    for (const Expr& factor : factors_of(value_)) {
      if (factor.is(Kind::pow) && is_root_in(factor, x_) && factor[1].value() < 0) divisor_ = 1 / factor;
    }
  }

  Expr in_antiderivative(const Expr& e) const {
    return add(mapped(terms_of(e), [this](const Expr& term) {
      const auto [coefficient, part] = split_free_factor(term, t_);
      if (part.is(Kind::add) && !is_polynomial(part, t_)) return coefficient * in_antiderivative(part);
      if (part.is_call("log")) return coefficient * logarithm(part[0]);
      if (part.is_call("atanh") && may_stray_over_cut() && slope_and_offset(part[0], t_))
        return coefficient * (logarithm(1 + part[0]) - logarithm(1 - part[0])) / 2;
      return coefficient * in_formula(part);
    }));
  }

 private:
  Expr in_formula(const Expr& whole) const {
    return rewrite_down(whole, [this](const Expr& e) -> std::optional<Expr> {
      if (e.is(Kind::add) && contains(e, t_) && is_polynomial(e, t_))
        return restored_sum(substitute(e, t_, value_), x_);
      return e == t_ ? std::optional(value_) : std::nullopt;
    });
  }

  // Where both radicands are negative, t is real. A logarithm may then lie on its cut, where rounding picks the side.
  // With the divisor cleared it does not. Square and fourth roots have phases that cancel without rounding.
  bool may_stray_over_cut() const {
    return divisor_ != 1 && !is_polynomial(value_ * divisor_, x_) && !(4 * divisor_[1]).is_integer();
  }

  Expr logarithm(const Expr& argument) const {
    const auto line = divisor_ == 1 ? std::nullopt : slope_and_offset(argument, t_);
    if (!line) return split_logarithm(in_formula(argument), x_);
    return split_logarithm(line->first * value_ * divisor_ + line->second * divisor_, x_) -
           split_logarithm(divisor_, x_);
  }

  Expr t_;
  Expr value_;
  Expr x_;
  Expr divisor_ = 1;
};

}  // namespace

bool is_root_in(const Expr& e, const Expr& x) {
  return e.is(Kind::pow) && e[1].is_number() && !e[1].is_integer() && contains(e[0], x);
}

std::vector<Radicand> innermost_radicands(const Expr& f, const Expr& x) {
  std::vector<Radicand> found;
  for (const Expr& root : parts_where(f, [&x](const Expr& e) { return is_root_in(e, x); })) {
    if (!is_rational_function(root[0], x)) continue;
    auto own = std::ranges::find(found, root[0], &Radicand::base);
    if (own == found.end()) own = found.insert(own, {root[0], 1});
    const Integer index = lcm(Integer(own->index), root[1].value().get_den());
    if (index > kHighestIndex) fail(Fault::too_large, "A root is of too high an order.");
    own->index = index.get_si();
  }
  return found;
}

Expr in_new_variable(const Expr& f, const Radicand& radicand, const Expr& root, const Expr& x,
                     const Expr& old_variable) {
  return rewrite_down(f, [&](const Expr& e) -> std::optional<Expr> {
    if (e == radicand.base) return pow(root, radicand.index);
    if (e == x) return old_variable;
    if (!e.is(Kind::pow) || e[1].is_integer() || !contains(e[0], x)) return std::nullopt;
    if (e[0] == radicand.base && e[1].is_number()) return pow(root, e[1] * radicand.index);
    const Expr inner = in_new_variable(e[0], radicand, root, x, old_variable);
    return pow(shortest({cancel(inner), inner}), e[1]);
  });
}

std::optional<Expr> integral_through(const Expr& g, const Expr& t, const Expr& value, const Expr& x,
                                     Integrator& integrator) {
  // The integrator would set the constant factors aside, where they could not cancel.
  std::optional<Expr> found = by_rational_function(g, t, integrator);
  if (!found) found = integrator.integral(g, t);
  return found ? std::optional(WayBack(t, value, x).in_antiderivative(*found)) : std::nullopt;
}

std::optional<RootProduct> as_root_product(const Expr& f, const Expr& x) {
  Exprs rational;
  Exprs roots;
  for (const Expr& factor : factors_of(f)) {
    const bool is_root = is_root_in(factor, x);
    if (!is_rational_function(is_root ? factor[0] : factor, x)) return std::nullopt;
    (is_root ? roots : rational).push_back(factor);
  }
  return RootProduct{mul(rational), roots};
}

}  // namespace reckon::fractions

namespace reckon {

std::optional<Expr> by_rationalising(const Expr& f, const Expr& x, Integrator& integrator) {
  using namespace fractions;
  if (f.is(Kind::add) || f.has_decimals()) return std::nullopt;
  for (FamilyMethod* method :
       {by_root_of_line, by_roots_of_two_lines, by_root_of_quadratic, by_root_of_binomial, by_conjugates,
        by_euler_variable, by_quotient_with_root, by_reciprocal_symmetry, by_centred_variable}) {
    if (auto found = unless_refused([&] { return method(f, x, integrator); })) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
