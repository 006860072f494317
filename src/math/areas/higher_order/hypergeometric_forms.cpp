// Under a Moebius map s of x, u'' = r*u stays in normal form, with r/s'^2 in the place of r. Its invariant
// 1/4 + r*(s/s')^2 is then compared with those of the classical equations in t = s^k:
//
//   a + b*t            Bessel's, and Airy's if a = 1/4 and k = 3
//   a + b*t + c*t^2    Whittaker's, which is the confluent hypergeometric one
//   n(t)/(1 - t/h)^2   Gauss's, for n of degree 2 at most
//
// At each regular singular point, the invariant gives the square of the difference of the exponents.
#include "math/areas/higher_order/linear.h"

#include <set>

#include "math/areas/higher_order/second_order.h"
#include "math/arith/attempt.h"

#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

Expr hyper_series(const Exprs& upper, const Exprs& lower, const Expr& z) {
  const auto plain = [](const Expr& e) { return std::ranges::min({expand(e), tidy(expand(e))}, {}, &Expr::weight); };
  Exprs above;
  Exprs below = mapped(lower, plain);
  for (const Expr& a : mapped(upper, plain)) {
    const auto same = std::ranges::find(below, a);
    same == below.end() ? above.push_back(a) : void(below.erase(same));
  }
  return call("hyper", {list(above), list(below), z});
}

bool is_pole_of_series(const Expr& lower) {
  const Expr value = expand(lower);
  return value.is_integer() ? value.value() <= 0 : value.known(kInteger) && looks_negative(value);
}

size_t weight_of(const Exprs& solutions) { return list(solutions).weight(); }

struct Chart {
  const NormalForm& form;
  Expr s;
  Expr k;

  Expr root(const Expr& square) const { return root_showing_i(square, form.axis.scope); }
  Expr rate_of(const Expr& e) const { return derivative(e, form.axis.x) / e; }
  // What multiplies the special function: sqrt(s/s') and the drift, with a power of s and a function of this rate.
  Expr front(const Expr& exponent, const Expr& rate = 0) const {
    const Expr own = (exponent + rational(1, 2)) * rate_of(s) - rate_of(derivative(s, form.axis.x)) / 2;
    return growth_at_rate(own + rate + form.drift, form.axis);
  }

  Exprs bessel(const Expr& a, const Expr& b) const {
    const bool is_ordinary = a == rational(1, 4) && k.value() > 1;
    if (is_ordinary && k == 3) {
      const Expr z = expand(b * s) / pow(call("cbrt", {b}), 2);
      return {front(rational(-1, 2)) * call("airyai", {z}), front(rational(-1, 2)) * call("airybi", {z})};
    }
    if (is_ordinary && form.axis.start) {
      return mapped({rational(-1, 2), rational(1, 2)}, [&](const Expr& exponent) {
        return front(exponent) * hyper_series({}, {1 + 2 * exponent / k}, b * pow(s, k) / (k * k));
      });
    }
    const bool is_modified = contains(root(-b), imaginary_unit());
    const Expr order = 2 * root(a) / abs(k);
    const Exprs args = {tidy(order), tidy(2 * root(is_modified ? b : -b) / abs(k)) * pow(s, k / 2)};
    return {front(0) * call(is_modified ? "besseli" : "besselj", args),
            front(0) * call(is_modified ? "besselk" : "bessely", args)};
  }

  // The solutions at 0, and one at infinity. Kummer's transformation changes the sign of z.
  Exprs confluent(const Exprs& n, int sign) const {
    const Expr scale = sign * 2 * root(n[2]) / abs(k);
    const Expr z = tidy(scale) * pow(s, k);
    const Expr kappa = cancel(-n[1] / (k * k * scale));
    const Expr mu = root(n[0]) / abs(k);
    const Expr half = rational(1, 2);
    const Expr decay = -derivative(z, form.axis.x) / 2;
    Exprs solutions;
    for (const Expr& m : mu == 0 ? Exprs{0} : Exprs{-mu, mu}) {
      if (!is_pole_of_series(1 + 2 * m))
        solutions.push_back(front(k * m, decay) * hyper_series({half + m - kappa}, {1 + 2 * m}, z));
    }
    // Of the two at infinity, one is real, but it is a multiple of the first solution where the series of that ends.
    const int real_side = looks_negative(scale) ? -1 : 1;
    const int side = expand(half + mu - real_side * kappa).known(kInteger) ? -real_side : real_side;
    if (solutions.size() == 1) {
      solutions.push_back(front(k * (side * kappa - half), side * decay) *
                          hyper_series({half + mu - side * kappa, half - mu - side * kappa}, {}, -side / z));
    }
    return solutions;
  }

  // The solutions at 0, and then those at 1. Euler's transformation changes the sign of mu.
  Exprs gauss(const Exprs& n, const Expr& h, int sign) const {
    const Expr w = tidy(pow(s, k) / h);
    const Expr lambda = 2 * root(n[0]) / abs(k);
    const Expr mu = sign * root(1 + 4 * from_coefficients(n, h) / (k * k));
    const Expr nu = 2 * root(n[2] * h * h) / abs(k);
    Exprs solutions;
    const auto take = [&](const Expr& l, const Expr& m, const Expr& lower, const Expr& argument) {
      if (solutions.size() == 2 || is_pole_of_series(lower)) return;
      const Expr middle = (1 + l + m) / 2;
      solutions.push_back(front(k * l / 2, (1 + m) * rate_of(1 - w) / 2) *
                          hyper_series({middle + nu / 2, middle - nu / 2}, {lower}, argument));
    };
    for (const Expr& l : lambda == 0 ? Exprs{0} : Exprs{-lambda, lambda}) take(l, mu, 1 + l, w);
    for (const Expr& m : {mu, -mu}) take(lambda, m, 1 + m, tidy(1 - w));
    return solutions;
  }

  Exprs solutions_for(const Expr& invariant, const Expr& t) const {
    const auto [above, below] = numerator_and_denominator(invariant);
    const Exprs d = coefficients(below, t).value_or(Exprs());
    if (d.empty() || d.size() > 3 || d[0] == 0) return {};
    const Expr h = d.size() == 1 ? 0 : cancel((1 - std::ssize(d)) * d[0] / d[1]);
    Exprs n = coefficients(cancel(h == 0 ? invariant : invariant * pow(1 - t / h, 2)), t).value_or(Exprs());
    if (n.empty() || n.size() > 3) return {};
    n.resize(3);
    n = mapped(n, cancel);
    if (h != 0) return std::ranges::min({gauss(n, h, 1), gauss(n, h, -1)}, {}, weight_of);
    if (n[1] == 0 || n[2] == 0) return n[2] == 0 ? bessel(n[0], n[1]) : Exprs();
    return std::ranges::min({confluent(n, 1), confluent(n, -1)}, {}, weight_of);
  }
};

// A centre of symmetry is the mean of the zeros of r, and of its poles. Other charts send two poles to 0 and infinity.
Exprs charts_for(const Expr& r, const Expr& x) {
  Exprs poles;
  Exprs charts = {x};
  const auto [above, below] = numerator_and_denominator(r);
  Expr distinct = 1;
  for (const auto& [factor, power] : factorization(below).factors) {
    distinct = distinct * factor;
    if (const auto line = slope_and_offset(factor, x)) poles.push_back(x + cancel(line->second / line->first));
  }
  for (const Expr& polynomial : {distinct, above}) {
    const Exprs c = coefficients(polynomial, x).value_or(Exprs());
    if (c.size() > 1) charts.push_back(x + cancel(c[c.size() - 2] / (c.back() * (std::ssize(c) - 1))));
  }
  charts.insert(charts.end(), poles.begin(), poles.end());
  for (size_t i = 0; i < poles.size(); ++i) {
    for (size_t j = 0; j < i; ++j) charts.push_back(poles[i] / poles[j]);
  }
  return charts;
}

Exprs solutions_in_chart(const NormalForm& form, const Expr& s) {
  const Expr& x = form.axis.x;
  const Expr v = fresh_symbol(kPositive);
  const auto [above, below] = numerator_and_denominator(s);
  const auto inverse = slope_and_offset(above - v * below, x);
  const Expr invariant =
      cancel(substitute(rational(1, 4) + form.r * pow(s / derivative(s, x), 2), x, -inverse->second / inverse->first));
  const std::optional<Expr> step = step_of_powers(invariant, v);
  for (const Expr& k : step ? Exprs{*step, -*step} : Exprs()) {
    const std::optional<Expr> in_t = in_power_of(invariant, v, k, v);
    Exprs found = in_t ? unless_refused([&] { return Chart{form, s, k}.solutions_for(*in_t, v); }) : Exprs();
    if (!found.empty()) return found;
  }
  return {};
}

Expr is_not_whole(const Expr& a) {
  const Expr offset = terms_of(expand(a))[0];
  const Expr rest = tidy(expand(offset.is_number() ? a - Expr(floor_of(offset.value())) : a));
  const Expr wave = sin(pi() * rest);
  return relation("!=", looks_negative(wave) ? -wave : wave, 0);
}

Expr off_poles_of_gamma(const Expr& a) {
  if (!a.known(kReal)) return is_not_whole(a);
  return a.known(kInteger) ? relation(">", a, 0) : call("or", {relation(">", a, 0), is_not_whole(a)});
}

}  // namespace

Exprs hypergeometric_candidates(const NormalForm& form) {
  const Abscissa& axis = form.axis;
  for (Expr s : charts_for(form.r, axis.x)) {
    if (axis.start && unless_refused([&] { return substitute(s, axis.x, *axis.start).known(kNegative); })) s = -s;
    if (Exprs found = unless_refused([&] { return solutions_in_chart(form, s); }); !found.empty()) return found;
  }
  return {};
}

// x^n*L is A(x*D) - x^k*B(x*D), so the coefficients of a series obey a recurrence with two terms.
Exprs basis_of_series(const Exprs& c, const Abscissa& axis) {
  const Expr& x = axis.x;
  const Expr s = fresh_symbol(0);
  const auto parts = collect_terms(numerator_and_denominator(on_power(c, x, s, x)).first, {x});
  if (parts.size() != 2 || !parts.contains(1)) return {};
  const auto& [power, far] = parts.begin()->first == 1 ? *parts.rbegin() : *parts.begin();
  const auto [base, k] = base_and_exponent(power);
  const Exprs a = *coefficients(parts.at(1), s);
  const Exprs b = *coefficients(far, s);
  if (base != x || a.size() != c.size()) return {};
  const auto all_roots = [&](const Expr& polynomial) {
    Exprs all;
    for (const Root& root : contains(polynomial, s) ? polynomial_roots(polynomial, s, axis.scope) : std::vector<Root>())
      all.insert(all.end(), root.multiplicity, root.value);
    return all;
  };
  const Exprs exponents = all_roots(parts.at(1));
  const Exprs far_exponents = all_roots(far);
  const Expr z = tidy(-b.back() / a.back() * pow(k, std::ssize(b) - std::ssize(a))) * power;
  Exprs basis;
  for (size_t i = 0; i < exponents.size(); ++i) {
    Exprs upper;
    Exprs lower;
    for (const Expr& other : far_exponents) upper.push_back((exponents[i] - other) / k);
    for (size_t j = 0; j < exponents.size(); ++j) {
      if (j != i) lower.push_back(expand(1 + (exponents[i] - exponents[j]) / k));
    }
    if (std::ranges::any_of(lower, &Expr::is_integer)) return {};
    basis.push_back(pow(x, exponents[i]) * hyper_series(upper, lower, z));
  }
  return basis;
}

// Series at one place are independent if their exponents, and so their lower parameters, are not whole numbers apart. A
// series at another place is a multiple of the first only where it ends.
Exprs conditions_of_independence(const Expr& formula, const Expr& x) {
  const Exprs all = parts_where(formula, [&x](const Expr& e) { return e.is_call("hyper") && contains(e, x); });
  const auto diverges = [](const Expr& series) { return series[0].size() > series[1].size() + 1; };
  const bool at_one_place =
      std::ranges::all_of(all, [&](const Expr& series) { return series[2] == all[0][2] && !diverges(series); });
  std::set<Expr> conditions;
  const auto need = [&conditions](const Expr& a, Expr (*condition)(const Expr&)) {
    if (a.has_symbols() && decide(condition(a)) != true) conditions.insert(condition(a));
  };
  for (const Expr& series : all) {
    for (const Expr& lower : series[1].args()) need(lower, at_one_place ? is_not_whole : off_poles_of_gamma);
    if (at_one_place || series[0].size() < 2) continue;
    need(series[0][0], off_poles_of_gamma);
    if (!diverges(series)) need(series[0][1], off_poles_of_gamma);
  }
  return {conditions.begin(), conditions.end()};
}

}  // namespace reckon
