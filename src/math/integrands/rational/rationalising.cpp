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
  const std::optional<Expr> found = integrator.integral(g, t);
  if (!found) return std::nullopt;
  const auto restored = [&](const Expr& e) -> std::optional<Expr> {
    if (e.is(Kind::add) && contains(e, t) && is_polynomial(e, t)) return restored_sum(substitute(e, t, value), x);
    return e == t ? std::optional(value) : std::nullopt;
  };
  return add(mapped(terms_of(*found), [&](const Expr& term) {
    const auto [coefficient, part] = split_free_factor(term, t);
    const Expr own = rewrite_down(part, restored);
    return coefficient * (own.is_call("log") ? split_logarithm(own[0], x) : own);
  }));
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
