#include "math/areas/mellin/plain_forms.h"

#include <set>

#include "math/areas/mellin/barnes.h"
#include "math/areas/mellin/laurent.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/methods/contiguity.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr Heads kBesselFunctions = "besselj bessely besseli besselk";
constexpr long kWidestSpreadOfOrders = 8;   // Each step of the recurrence raises the degree of the coefficients.
constexpr size_t kHeaviestPlainForm = 600;  // A longer one gains little, and costs much.

std::optional<Expr> familiar_sum(const Expr& series, const Expr& z, bool is_negative) {
  GammaSide parameters{series[0].args(), series[1].args()};
  parameters.below.emplace_back(1);
  parameters.cancel_equal_offsets();
  const auto& [upper, lower] = parameters;
  const Expr k = fresh_symbol();
  std::vector<KnownSum> known = sums_akin_to(upper, lower, z, is_negative, k);
  // An elementary sum of this very series is plainer than a combination of others.
  std::ranges::stable_partition(known, [&k](const KnownSum& each) {
    return !contains(each.rational, k) && !has_call(each.sum, kBesselFunctions | "lowergamma");
  });
  const auto found = reduced_to_known(1, rising_ratio(upper, lower, k), z, known, k);
  if (!found) return std::nullopt;
  Exprs terms = {-substitute(found->g, k, 0)};
  for (size_t i = 0; i < found->sums.size(); ++i) terms.push_back(found->weights[i] * found->sums[i]);
  return add(terms);
}

Expr in_familiar_function(const Expr& series, const SignOf& sign) {
  const auto sum_at = [&series](const Expr& z, int side) {
    return unless_refused([&] { return familiar_sum(series, z, side < 0); });
  };
  const Expr& z = series[2];
  if (z.known(kPositive) || z.known(kNegative)) return sum_at(z, z.known(kPositive) ? 1 : -1).value_or(series);
  // The sign is asked for only if the form hangs on it.
  const Expr size = fresh_symbol(kPositive);
  const auto on_side = [&](int side) {
    const Expr sum = sum_at(side * size, side).value_or(series);
    const Expr other = substitute(sum, {{call("asinh", {sqrt(size)}), call("acosh", {sqrt(1 + size)})},
                                        {call("asin", {sqrt(size)}), call("acos", {sqrt(1 - size)})}});
    return std::ranges::min(substitute(list({sum, other}), size, side * z).args(), {}, &Expr::weight);
  };
  const Expr if_positive = on_side(1);
  const Expr if_negative = on_side(-1);
  const bool is_same = cancel(if_positive - if_negative) == 0;
  const int side = is_same ? 1 : sign(z);
  return side == 0 ? 1 : side > 0 ? if_positive : if_negative;
}

// Powers of products are spread over their factors, and a positive denominator leaves a power of a sum.
Expr with_flat_powers(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (part.is_among("gamma sin cos") || part.is_among(kBesselFunctions))
      return std::ranges::min({part, map_args(part, expand)}, {}, &Expr::weight);
    if (!part.is(Kind::pow) || part.is_exp() || part[1].is_integer()) return part;
    if (!part[0].is(Kind::add)) return part[0].known(kPositive) ? spread_power(part[0], part[1]) : part;
    const auto [above, below] = numerator_and_denominator(part[0]);
    Integer scale = 1;
    for (const Expr& term : terms_of(above)) scale = lcm(scale, split_coefficient(term).first.get_den());
    if (below.known(kNegative)) scale = -scale;
    if (!part[0].has_symbols() || !(scale * below).known(kPositive)) return part;
    return pow(scale * above, expand(part[1])) * spread_power(scale * below, -part[1]);
  });
}

// As a sum over its transcendental parts, each with its coefficient factored.
Expr by_transcendental_parts(const Expr& e) {
  std::map<Expr, Exprs> groups;
  for (const Expr& term : terms_of(expand(e))) {
    Exprs key = factors_of(term);
    std::erase_if(key, [](const Expr& factor) {
      return !factor.is_exp() && (!base_and_exponent(factor).first.is(Kind::call) || has_call(factor, "gamma abs"));
    });
    groups[mul(key)].push_back(term / mul(key));
  }
  Exprs terms;
  for (const auto& [key, coefficients] : groups) terms.push_back(key * tidy(add(coefficients)));
  return add(terms);
}

Expr shortest_form(const Expr& e) {
  return std::ranges::min({tidy(e), with_flat_powers(tidy(expand(e))), by_transcendental_parts(e)}, {}, &Expr::weight);
}

// By the recurrence, in the orders `lowest` and the next.
Expr in_two_orders(const Expr& function, const Expr& lowest) {
  const Expr& x = function[1];
  const auto of_order = [&](const Expr& order) { return call(function.name(), {order, x}); };
  const long steps = (function[0] - lowest).small_integer().value_or(0);
  // C(n + 1) is own*2*n/x*C(n) + earlier*C(n - 1).
  const int own = function.is_call("besseli") ? -1 : 1;
  const int earlier = function.is_among("besselj bessely") ? -1 : 1;
  std::pair<Expr, Expr> window(of_order(lowest), of_order(lowest + 1));
  for (long n = 1; n <= steps; ++n)
    window = {window.second, expand(own * 2 * (lowest + n) / x * window.second + earlier * window.first)};
  for (long n = 0; n > steps; --n)
    window = {expand(earlier * (window.second - own * 2 * (lowest + n) / x * window.first)), window.first};
  return window.first;
}

Expr with_elementary_orders(const Expr& e) {
  static const std::map<std::string, std::pair<std::string_view, std::string_view>> at_halves = {
      {"besselj", {"cos(u)", "sin(u)"}},
      {"bessely", {"sin(u)", "-cos(u)"}},
      {"besseli", {"cosh(u)", "sinh(u)"}},
      {"besselk", {"pi*exp(-u)/2", "pi*exp(-u)/2"}}};
  const Expr half = rational(1, 2);
  return rewrite_up(e, [&](const Expr& part) {
    const auto steps = part.is_among(kBesselFunctions) ? (part[0] + half).small_integer() : std::nullopt;
    if (!steps || std::abs(*steps) > kWidestSpreadOfOrders) return part;
    const auto& [below, above] = at_halves.at(part.name());
    const Expr scale = sqrt(2 / pi()) / sqrt(part[1]);
    return substitute(in_two_orders(part, -half),
                      {{call(part.name(), {-half, part[1]}), scale * formula(below, {part[1]})},
                       {call(part.name(), {half, part[1]}), scale * formula(above, {part[1]})}});
  });
}

// K is even in its order.
Expr with_positive_orders(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return part.is_call("besselk") && looks_negative(part[0]) ? call("besselk", {-part[0], part[1]}) : part;
  });
}

Expr with_few_orders(const Expr& e) {
  const Exprs functions = parts_where(e, [](const Expr& part) { return part.is_among(kBesselFunctions); });
  Expr best = e;
  std::set<Expr> tried;
  for (const Expr& function : functions.size() > 1 ? functions : Exprs()) {
    for (const Expr& lowest : {function[0], function[0] - 1}) {
      if (!tried.insert(lowest).second) continue;
      const Expr other = rewrite_up(e, [&lowest](const Expr& part) {
        const auto steps = part.is_among(kBesselFunctions) ? (part[0] - lowest).small_integer() : std::nullopt;
        return steps && std::abs(*steps) <= kWidestSpreadOfOrders ? in_two_orders(part, lowest) : part;
      });
      best = std::ranges::min({best, shortest_form(other)}, {}, &Expr::weight);
    }
  }
  return with_positive_orders(best);
}

// The recurrence, the reflection and the duplication of gamma, wherever they simplify the whole.
Expr with_few_gammas(const Expr& e) {
  static constexpr std::array kEqualForms = {"(u - 1)*gamma(u - 1)",
                                             "gamma(u + 1)/u",
                                             "pi/(sin(pi*u)*gamma(1 - u))",
                                             "2^(u - 1)*gamma(u/2)*gamma(u/2 + 1/2)/sqrt(pi)",
                                             "2^(1 - 2*u)*sqrt(pi)*gamma(2*u)/gamma(u + 1/2)",
                                             "2^(2 - 2*u)*sqrt(pi)*gamma(2*u - 1)/gamma(u - 1/2)"};
  const auto is_gamma = [](const Expr& part) { return part.is_call("gamma"); };
  // A change must cancel something, since most of them add poles that are not there.
  const auto cost = [&](const Expr& form) {
    const size_t gammas = parts_where(form, is_gamma).size();
    const size_t waves = parts_where(form, [](const Expr& part) { return part.is_among("sin cos"); }).size();
    const auto divisors =
        std::ranges::count_if(denominator_factors(form), [](const Expr& factor) { return !has_call(factor, "gamma"); });
    return std::pair(gammas + waves, divisors);
  };
  if (!has_call(e, "gamma")) return e;
  Expr best = std::ranges::min({tidy(e), tidy(with_reflections(e))}, {}, cost);
  for (const Expr& gamma : parts_where(best, is_gamma)) {
    for (const std::string_view text : kEqualForms) {
      if (!contains(best, gamma)) break;
      const Expr other = unless_refused([&] {
                           return std::optional(
                               tidy(with_flat_powers(substitute(best, gamma, expand_deep(formula(text, {gamma[0]}))))));
                         }).value_or(best);
      if (cost(other) < cost(best)) best = other;
    }
  }
  return best;
}

}  // namespace

Expr in_familiar_functions(const Expr& e, const SignOf& sign) {
  return rewrite_up(
      e, [&sign](const Expr& part) { return part.is_call("hyper") ? in_familiar_function(part, sign) : part; });
}

Expr with_gauss_sums(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("hyper") || part[2] != 1 || part[0].size() != 2 || part[1].size() != 1) return part;
    return formula("gamma(w)*gamma(w - u - v)/(gamma(w - u)*gamma(w - v))", {part[0][0], part[0][1], part[1][0]});
  });
}

Expr in_plain_form(const Expr& e) {
  if (e.weight() > kHeaviestPlainForm) return e;
  return with_few_orders(shortest_form(with_few_gammas(with_flat_powers(with_elementary_orders(e)))));
}

}  // namespace reckon
