// Parts, for a product T of whole powers of logarithms, inverse and special functions, which differentiation makes
// simpler. The integral of the other factors is R + L, where L holds such functions and R does not. R*T' is simpler
// than the integrand. What is left, L'*T, is a power rule where L' is a multiple of the slope of a factor of T, and
// else needs a function of higher weight.
#include <algorithm>

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::transcendental {
namespace {

constexpr Heads kIntegrals = kPrimitives | "elliptic_e elliptic_f elliptic_pi hyper appell_f1";

struct Primitive {
  Expr unit;  // a + b*function.
  Expr function;
  long power;
  Expr slope;  // Of the unit.
};

std::optional<std::vector<Primitive>> primitives_of(const Expr& product, const Expr& x) {
  std::vector<Primitive> found;
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const Affine form = affine(base, x);
    const long power = exponent.small_integer().value_or(0);
    if (!form.core.is_among(kPrimitives) || power < 1 || power > kHighestPower) return std::nullopt;

    found.push_back({base, form.core, power, form.scale * slope_of(form.core, x)});
  }
  return found;
}

// The slope of some inverse functions has two roots, or a root of a fraction. This differs from it only in sign.
Expr with_one_root(const Primitive& each, const Expr& x) {
  if (!each.function.is_among("acosh asech acsch asec acsc")) return each.slope;
  const Expr& u = each.function[0];
  const Expr square = each.function.is_call("asech") ? 1 - u * u : u * u + (each.function.is_call("acsch") ? 1 : -1);
  const Expr slope = affine(each.unit, x).scale * derivative(u, x) / sqrt(square);
  return each.function.is_call("acosh") ? slope : (each.function.is_call("asec") ? slope : -slope) / u;
}

// Of factor*T'.
std::optional<Expr> against_slope(const Expr& factor, const Expr& product, const std::vector<Primitive>& primitives,
                                  const Expr& x, Integrator& integrator) {
  Exprs terms;
  for (const Primitive& each : primitives) {
    const Expr rest = each.power * product / each.unit;
    const bool is_split = each.slope.is(Kind::add) && !is_algebraic(each.slope, x);
    for (const Expr& slope : is_split ? each.slope.args() : Exprs{with_one_root(each, x)}) {
      const bool is_whole = factor.is(Kind::add) && is_algebraic(factor * slope, x);
      const Expr whole = is_whole && !is_rational_function(factor, x) ? factored(factor) : factor;
      std::optional<Expr> found = is_whole ? integrator.integral(whole * slope * rest, x) : std::nullopt;
      if (!found && !(is_whole && is_rational_function(factor * slope, x))) {
        const auto times = [&](const Expr& term) { return mul({term, slope, rest}); };
        found = integral_of_terms(mapped(spread(factor, x), times), x, integrator);
      }
      if (!found) return std::nullopt;
      terms.push_back(is_split ? *found : scaled(quotient_of(each.slope, slope), *found, x));
    }
  }
  return add(terms);
}

// Of the first function times the slope of the second, by integrating power series term by term. Both are of u.
std::optional<Expr> by_series(const Expr& function, const Expr& other, const Expr& x) {
  static const std::map<std::string, std::string_view> sums = {
      {"erf log", "2*u*hyper([1/2, 1/2], [3/2, 3/2], -u^2)/sqrt(pi)"},
      {"erfc log", "log(u) - 2*u*hyper([1/2, 1/2], [3/2, 3/2], -u^2)/sqrt(pi)"},
      {"erfi log", "2*u*hyper([1/2, 1/2], [3/2, 3/2], u^2)/sqrt(pi)"},
      {"Ei log", "u*hyper([1, 1, 1], [2, 2, 2], u) + euler_gamma*log(u) + log(u^2)^2/8"},
      {"Si log", "u*hyper([1/2, 1/2], [3/2, 3/2, 3/2], -u^2/4)"},
      {"Shi log", "u*hyper([1/2, 1/2], [3/2, 3/2, 3/2], u^2/4)"},
      {"Ci log", "euler_gamma*log(u) + log(u)^2/2 - u^2*hyper([1, 1, 1], [3/2, 2, 2, 2], -u^2/4)/8"},
      {"Chi log", "euler_gamma*log(u) + log(u)^2/2 + u^2*hyper([1, 1, 1], [3/2, 2, 2, 2], u^2/4)/8"},
      {"fresnels log", "pi*u^3*hyper([3/4, 3/4], [3/2, 7/4, 7/4], -pi^2*u^4/16)/18"},
      {"fresnelc log", "u*hyper([1/4, 1/4], [1/2, 5/4, 5/4], -pi^2*u^4/16)"},
      {"erf erfi", "2*u^2*hyper([1, 1], [3/2, 2], u^2)/pi"},
      {"erfc erfi", "erfi(u) - 2*u^2*hyper([1, 1], [3/2, 2], u^2)/pi"},
      {"erfi erf", "2*u^2*hyper([1, 1], [3/2, 2], -u^2)/pi"},
      {"fresnels fresnelc", "fresnelc(u)*fresnels(u)/2 - pi*u^4*hyper([1, 1], [5/4, 7/4, 2], -pi^2*u^4/16)/24"},
      {"fresnelc fresnels", "fresnelc(u)*fresnels(u)/2 + pi*u^4*hyper([1, 1], [5/4, 7/4, 2], -pi^2*u^4/16)/24"}};
  const Expr& u = function.args().back();
  const auto sum = sums.find(function.name() + " " + other.name());
  if (sum == sums.end() && !(function.is_call("polylog") && other.is_call("log"))) return std::nullopt;
  const std::optional<Expr> ratio = constant_ratio(slope_of(other, x), slope_of(call(other.name(), {u}), x), x);
  if (!ratio) return std::nullopt;
  return *ratio * (sum == sums.end() ? call("polylog", {function[0] + 1, u}) : formula(sum->second, {u}));
}

struct Weighted {  // A term of L.
  Expr weight;     // Its derivative is 0.
  Expr function;
};

// atan(u/r)/r is even in r. With r = sqrt(-d) it is atanh(u/sqrt(d))/sqrt(d), whose polylogarithms need no i.
Weighted as_hyperbolic(const Weighted& term, const Expr& x) {
  for (const Expr& root : term.function.is_call("atan") ? factors_of(term.function[0]) : Exprs()) {
    if (contains(root, x) || !root.has_symbols() || !root.is(Kind::pow) || root[1].is_integer()) continue;
    if (!(2 * root[1]).is_integer()) continue;
    const auto turned = [&root](const Expr& e) {
      return rewrite_down(e, [&root](const Expr& part) -> std::optional<Expr> {
        if (!part.is(Kind::pow) || part[0] != root[0] || part[1].is_integer()) return std::nullopt;
        return pow(imaginary_unit(), 2 * part[1]) * pow(-root[0], part[1]);
      });
    };
    const Expr weight = turned(term.weight) * imaginary_unit();
    const auto [sign, function] = split_free_factor(call("atanh", {turned(term.function[0]) / imaginary_unit()}), x);
    if (!contains(weight, imaginary_unit())) return {sign * weight, function};
  }
  return term;
}

// Of only.unit times the slope of the function.
std::optional<Expr> by_exchanging(const Primitive& only, const Expr& function, const Expr& x, Integrator& integrator) {
  if (const std::optional<Expr> sum = by_series(only.function, function, x)) {
    const Affine form = affine(only.unit, x);
    return form.offset * function + form.scale * *sum;
  }
  if (!function.is_among(kInverses | "log")) return std::nullopt;
  const auto [constant, g] = split_free_factor(function * only.slope, x);
  // Parts would come back here.
  std::optional<Expr> found = only.function.is_call("polylog") ? integrator.integral(g, x) : std::nullopt;
  for (FamilyMethod* method : {by_inverse_function, by_logarithm, by_inner_function}) {
    if (!found && is_algebraic(only.slope, x)) found = unless_refused([&, &g = g] { return method(g, x, integrator); });
  }
  return found ? std::optional(only.unit * function - constant * *found) : std::nullopt;
}

std::optional<Expr> of_higher_weight(const Expr& amplitude, const std::vector<Weighted>& logarithms,
                                     const std::vector<Primitive>& primitives, const Expr& x, Integrator& integrator) {
  Exprs units;
  for (const Primitive& each : primitives) units.insert(units.end(), each.power, each.unit);
  const auto has_rational_slope = [&x](const Primitive& each) { return is_rational_function(each.slope, x); };
  if (is_rational_function(amplitude, x) && std::ranges::all_of(primitives, has_rational_slope))
    return by_splitting_logarithms(amplitude, units, x);
  if (units.size() > 1) return std::nullopt;
  Exprs terms;
  for (const Weighted& term : logarithms) {
    const auto [weight, function] = as_hyperbolic(term, x);
    const std::optional<Expr> found = by_exchanging(primitives[0], function, x, integrator);
    if (!found) return std::nullopt;
    terms.push_back(weight * *found);
  }
  return add(terms);
}

// Of product*each.slope.
std::optional<Expr> by_power_rule(const Expr& product, std::vector<Primitive> primitives, size_t index, const Expr& x,
                                  Integrator& integrator) {
  const Primitive each = primitives[index];
  const Expr raised = pow(each.unit, each.power + 1) / (each.power + 1);
  const Expr others = product / pow(each.unit, each.power);
  // A polylogarithm of any order can be raised instead, while the power falls.
  if (others.is_call("polylog")) {
    if (const std::optional<Expr> rate = constant_ratio(each.slope, slope_of(log(others[1]), x), x)) {
      Exprs terms;
      Expr factor = *rate;
      for (long k = each.power; k >= 0; factor = -factor * k * *rate, --k)
        terms.push_back(mul({factor, pow(each.unit, k), call("polylog", {others[0] + each.power - k + 1, others[1]})}));
      return add(terms);
    }
  }
  primitives.erase(primitives.begin() + static_cast<long>(index));
  const std::optional<Expr> rest = against_slope(raised, others, primitives, x, integrator);
  return rest ? std::optional(raised * others - *rest) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_primitives(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto [product, amplitude] = split_factors(f, [&x](const Expr& e) { return holds_call(e, kPrimitives, x); });
  const auto primitives = product == 1 ? std::nullopt : primitives_of(product, x);
  const std::optional<Expr> whole = primitives ? integrator.integral(amplitude, x) : std::nullopt;
  if (!whole) return std::nullopt;
  Exprs plain;
  Exprs terms;
  std::vector<Weighted> logarithms;
  Exprs slopes_done;
  for (const Expr& term : spread(*whole, x)) {
    const auto [function, weight] = split_factors(term, [&x](const Expr& e) { return holds_call(e, kIntegrals, x); });
    if (function == 1) {
      if (contains(term, x)) plain.push_back(term);
      continue;
    }
    if (!function.is_among(kPrimitives) || (contains(weight, x) && cancel(derivative(weight, x)) != 0))
      return std::nullopt;
    logarithms.push_back({weight, function});
    const Expr slope = slope_of(function, x);
    for (size_t k = 0; k < primitives->size(); ++k) {
      const std::optional<Expr> ratio = constant_ratio(slope, (*primitives)[k].slope, x);
      // The other factors must get simpler than this one gets harder.
      const auto is_higher = [&](const Primitive& e) { return e.power > 1 && e.unit != (*primitives)[k].unit; };
      if (!ratio || ((*primitives)[k].power == 1 && std::ranges::any_of(*primitives, is_higher))) continue;
      const std::optional<Expr> found = by_power_rule(product, *primitives, k, x, integrator);
      if (!found) return std::nullopt;
      terms.push_back(weight * *ratio * *found);
      slopes_done.push_back(weight * slope);
      logarithms.pop_back();
      break;
    }
  }
  if (plain.empty() && terms.empty()) return of_higher_weight(amplitude, logarithms, *primitives, x, integrator);
  // Differentiation lowers an order, and only a whole one comes to an end.
  const auto is_endless = [](const Primitive& e) {
    return e.function.is_among("polylog expint") && !e.function[0].is_integer();
  };
  if (!plain.empty() && std::ranges::any_of(*primitives, is_endless)) return std::nullopt;
  if (!plain.empty()) {
    const Expr r = add(plain);
    const std::optional<Expr> rest = against_slope(r, product, *primitives, x, integrator);
    if (!rest) return std::nullopt;
    terms.push_back(r * product - *rest);
  }
  Exprs slopes;
  for (const auto& [weight, function] : logarithms) slopes.push_back(weight * slope_of(function, x));
  if (!slopes.empty() && is_rational_function(amplitude, x) && is_rational_function(add(plain), x))
    slopes = {factored(amplitude - derivative(add(plain), x) - add(slopes_done))};
  for (const Expr& slope : slopes) {
    const std::optional<Expr> found = integrator.integral(slope * product, x);
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return gathered(add(terms), x);
}

}  // namespace reckon::transcendental
