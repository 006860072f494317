// The recurrence of gamma and the known first terms of zeta bring each pole out as a linear factor below a fraction
// bar. A power of the variable clears those, and what is left can be differentiated.
#include "math/areas/mellin/laurent.h"

#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kFurthestShift = 200;         // A recurrence is written out for so many steps.
constexpr long kLongestRecurrenceShown = 6;  // More factors read worse than a ratio of gammas.
constexpr long kPolesBesideZeta = 3;  // At most, in one product. Each raises the order of the terms that are needed.
constexpr std::string_view kUnknownCoefficient = "#zeta ";

// The terms of zeta(place + h, shift) from h^first on.
Expr unknown_rest(long place, const Expr& shift, const Expr& h, long first, long highest) {
  Exprs terms;
  for (long k = first; k <= highest + kPolesBesideZeta; ++k)
    terms.push_back(Expr::symbol(fmt::format("{}{} {} {}", kUnknownCoefficient, place, k, to_text(shift))) * pow(h, k));
  return add(terms);
}

Expr with_open_poles(const Expr& e, const Substitution& at_zero, long highest) {
  return rewrite_up(e, [&](const Expr& part) {
    if (!part.is_among("gamma zeta")) return part;
    const Expr u = expand(part[0]);
    const long place = expand(substitute(u, at_zero)).small_integer().value_or(2);
    if (place > 1 || place < -kFurthestShift || u == place) return part;
    if (part.is_call("gamma")) {
      Exprs below;
      for (long k = 0; k <= -place; ++k) below.push_back(u + k);
      return call("gamma", {u + std::ssize(below)}) / mul(below);
    }
    const Expr shift = part.size() > 1 ? part[1] : 1;
    const Expr h = u - place;
    if (place == 1) return 1 / h - call("digamma", {shift}) + unknown_rest(place, shift, h, 1, highest);
    if (place == 0)
      return formula("1/2 - u + v*(log(gamma(u)) - log(2*pi)/2)", {shift, h}) +
             unknown_rest(place, shift, h, 2, highest);
    return -bernoulli_polynomial(1 - place, shift) / (1 - place) + unknown_rest(place, shift, h, 1, highest);
  });
}

// e is the first divided by h to the power of the second, and the first is analytic at 0.
std::pair<Expr, long> cleared_of_poles(const Expr& e, const Expr& h) {
  if (!contains(e, h) || e.size() == 0 || e.is(Kind::call)) return {e, 0};
  if (e.is(Kind::pow)) {
    const std::optional<long> power = e[1].small_integer();
    if (!power) return {e, 0};
    if (const auto line = *power < 0 ? slope_and_offset(e[0], h) : std::nullopt; line && line->second == 0)
      return {pow(line->first, *power), -*power};
    const auto [base, order] = *power > 0 ? cleared_of_poles(e[0], h) : std::pair(e[0], 0L);
    return {pow(base, *power), order * *power};
  }
  std::vector<std::pair<Expr, long>> parts;
  long order = 0;
  for (const Expr& part : e.args()) {
    const long own = parts.emplace_back(cleared_of_poles(part, h)).second;
    order = e.is(Kind::mul) ? order + own : std::max(order, own);
  }
  Exprs args;
  for (const auto& [part, own] : parts) args.push_back(e.is(Kind::mul) ? part : part * pow(h, order - own));
  return {rebuild(e, args), order};
}

Expr polygamma_of(long order, const Expr& u) { return call("polygamma", {order, u}); }

std::optional<long> order_of_polygamma(const Expr& e) {
  return e.is_call("digamma") ? 0 : e.is_call("polygamma") ? e[0].small_integer() : std::nullopt;
}

Expr with_first_polygammas(const Expr& part) {
  if (const long s = part.is_call("zeta") && part.size() == 2 ? part[0].small_integer().value_or(0) : 0; s > 1)
    return with_first_polygammas(polygamma_of(s - 1, part[1])) * pow(-1, s) / call("factorial", {s - 1});
  const std::optional<long> order = order_of_polygamma(part);
  const Expr u = order ? part.args().back() : 0;
  if (!order || !u.is_number() || u.value() <= 1 || u.value() > kFurthestShift) return part;
  return with_first_polygammas(polygamma_of(*order, u - 1)) +
         formula("(-1)^u*factorial(u)/(v - 1)^(u + 1)", {*order, u});
}

// gamma(u + 2) gives way to gamma(u), if that is there too.
Expr with_lowest_gammas(const Expr& e) {
  const auto is_gamma = [](const Expr& part) { return part.is_call("gamma") && part.has_symbols(); };
  const Expr plain =
      rewrite_up(e, [&](const Expr& part) { return is_gamma(part) ? call("gamma", {expand(part[0])}) : part; });
  const Exprs gammas = parts_where(plain, is_gamma);
  Substitution lowered;
  for (const Expr& high : gammas) {
    long furthest = 0;
    for (const Expr& low : gammas) {
      const long steps = (high[0] - low[0]).small_integer().value_or(0);
      if (steps <= furthest || steps > kLongestRecurrenceShown) continue;
      furthest = steps;
      Exprs factors = {low};
      for (long k = 0; k < steps; ++k) factors.push_back(low[0] + k);
      lowered[high] = mul(factors);
    }
  }
  return substitute(plain, lowered);
}

}  // namespace

Expr laurent_derivative(const Expr& e, const std::vector<std::pair<Expr, long>>& orders) {
  Substitution at_zero;
  long highest = 0;
  for (const auto& [h, order] : orders) {
    at_zero[h] = 0;
    highest += order;
  }
  Expr result = with_open_poles(e, at_zero, highest);
  for (const auto& [h, order] : orders) {
    const auto [analytic, pole] = cleared_of_poles(result, h);
    result = substitute(derivative(analytic, h, order + pole), h, 0) *
             formula("factorial(u)/factorial(u + v)", {order, pole});
  }
  return result;
}

bool has_unknown_coefficients(const Expr& e) {
  return any_part(
      e, [](const Expr& part) { return part.is(Kind::symbol) && part.name().starts_with(kUnknownCoefficient); });
}

Expr bernoulli_polynomial(long degree, const Expr& x) {
  Exprs terms;
  for (long k = 0; k <= degree; ++k)
    terms.push_back(call("binomial", {degree, k}) * bernoulli_number(k) * pow(x, degree - k));
  return add(terms);
}

Expr hurwitz_zeta(const Expr& s, const Expr& shift) {
  if (shift.is_number() && shift.value() > 1 && shift.value() <= kFurthestShift)
    return hurwitz_zeta(s, shift - 1) - pow(shift - 1, -s);
  return shift == rational(1, 2) ? (pow(2, s) - 1) * call("zeta", {s}) : call("zeta", {s, shift});
}

Expr with_reflections(const Expr& e) {
  const Expr plain = with_lowest_gammas(rewrite_up(e, with_first_polygammas));
  const Exprs kin = parts_where(plain, [](const Expr& part) { return part.is_among("gamma digamma polygamma"); });
  Substitution reflected;
  for (const Expr& first : kin) {
    for (const Expr& second : kin) {
      const Expr& u = first.args().back();
      const std::optional<long> order = order_of_polygamma(first);
      if (order != order_of_polygamma(second) || first.head() != second.head() || first == second ||
          reflected.contains(first) || expand(u + second.args().back()) != 1)
        continue;
      const Expr z = fresh_symbol();
      const Expr wave =
          order ? substitute(derivative(cos(z) / sin(z), z, *order), z, expand(pi() * u)) * pow(pi(), *order)
                : sin(expand(pi() * u));
      reflected[second] = order ? pow(-1, *order) * (first + pi() * wave) : pi() / (wave * first);
    }
  }
  const Expr other = reflected.empty() ? plain : expand(substitute(plain, reflected));
  const auto count = [](const Expr& form) {
    return parts_where(form, [](const Expr& part) { return part.is_among("gamma digamma polygamma"); }).size();
  };
  return count(other) + 1 < count(plain) ? other : plain;
}

}  // namespace reckon
