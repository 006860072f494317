// Changes of variable that make the coefficients of y'' + p*y' + q*y = 0 rational. In t = g(x), they are
// (g'' + p*g')/g'^2 and q/g'^2. The candidates for g are the powers, exponentials, logarithms and waves that the
// equation holds. A factor may first be taken out of y, to leave the normal form in x or in t.
#include "math/areas/higher_order/linear.h"

#include <set>

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

struct PowerSum {
  Exprs exponents;
  Exprs coefficients;
};

// Of the numerator and of the denominator, with exponents counted from one in the denominator.
std::optional<std::array<PowerSum, 2>> power_sums(const Expr& e, const Expr& s) {
  const auto [above, below] = numerator_and_denominator(e);
  std::array<PowerSum, 2> sums;
  for (size_t side = 0; side < 2; ++side) {
    for (const auto& [part, coefficient] : collect_terms(side == 0 ? above : below, {s})) {
      const auto [base, exponent] = part == 1 ? std::pair(s, Expr(0)) : base_and_exponent(part);
      if (base != s || contains(exponent, s)) return std::nullopt;
      sums[side].exponents.push_back(exponent);
      sums[side].coefficients.push_back(coefficient);
    }
  }
  const Expr origin = sums[1].exponents[0];
  for (PowerSum& sum : sums)
    sum.exponents = mapped(sum.exponents, [&origin](const Expr& k) { return expand(k - origin); });
  return sums;
}

// The greatest of which each is a whole multiple.
std::optional<Expr> common_unit(Exprs multiples) {
  std::erase(multiples, Expr(0));
  if (multiples.empty()) return std::nullopt;
  Integer above = 0;
  Integer below = 1;
  for (const Expr& each : multiples) {
    const Expr ratio = cancel(each / multiples[0]);
    if (!ratio.is_number()) return std::nullopt;
    above = gcd(above, ratio.value().get_num());
    below = lcm(below, ratio.value().get_den());
  }
  const Expr unit = expand(multiples[0] * above / below);
  return looks_negative(unit) ? -unit : unit;
}

struct NewVariable {
  Expr g;
  std::function<std::optional<Expr>(const Expr&)> in_t;
  std::function<std::optional<Expr>(const Expr&)> part_in_x;  // For the parts that need more than t = g.
  bool folds = false;  // It turns back at an ordinary point, where a solution in t may get a corner.
};

// t is a power of `base`, which `in_s` writes as s.
std::optional<NewVariable> power_of(const Expr& base, const std::function<Expr(const Expr&)>& in_s, const Expr& s,
                                    const Exprs& invariants, const Expr& x, const Expr& t) {
  for (const Expr& invariant : invariants) {
    const Expr scaled = in_s(invariant * pow(base / derivative(base, x), 2));
    const std::optional<Expr> step = contains(scaled, x) ? std::nullopt : step_of_powers(scaled, s);
    if (!step) continue;
    const auto [root, scale] = base.is_exp() ? std::pair(base[0], *step * base[1]) : std::pair(base, *step);
    const auto part_in_x = [t, root = root, scale = scale](const Expr& e) -> std::optional<Expr> {
      if (e == log(t)) return scale * log(root);
      if (!e.is(Kind::pow) || e[0] != t) return std::nullopt;
      return pow(root, tidy(cancel(scale * e[1])));
    };
    return NewVariable{pow(root, scale), [=](const Expr& e) { return in_power_of(in_s(e), s, *step, t); }, part_in_x};
  }
  return std::nullopt;
}

Expr in_powers_of_e(const Expr& e, const Expr& x) {
  return rewrite_up(in_exponentials(e, kHyperbolic), [&x](const Expr& part) {
    return part.is(Kind::pow) && contains(part[1], x) ? exp(part[1] * log(part[0])) : part;
  });
}

std::vector<NewVariable> powers_and_logarithms(const Exprs& c, const Exprs& invariants, const Expr& x, const Expr& t) {
  const Expr s = fresh_symbol(kPositive);
  const Expr all = in_powers_of_e(list(c), x);
  std::vector<NewVariable> changes;
  std::set<Expr> seen;
  for (const Expr& part : parts_where(all, [&x](const Expr& e) { return !is_rational_function(e, x); })) {
    std::optional<NewVariable> change;
    if (part.is_call("log")) {
      change = {part, [=](const Expr& e) { return std::optional(substitute(e, part, t)); },
                [](const Expr&) { return std::optional<Expr>(); }};
    } else if (part.is_exp()) {
      const Expr unit = collect_terms(expand(part[1]), {x}).rbegin()->first;
      const auto in_s = [=](const Expr& e) {
        return cancel(rewrite_up(in_powers_of_e(e, x), [&](const Expr& each) {
          const Expr count = each.is_exp() ? collect_terms(expand(each[1]), {x})[unit] : 0;
          return count == 0 ? each : pow(s, count) * exp(expand(each[1] - count * unit));
        }));
      };
      if (unit != 1 && seen.insert(exp(unit)).second) change = power_of(exp(unit), in_s, s, invariants, x, t);
    } else if (const auto line = part.is(Kind::pow) ? slope_and_offset(part[0], x) : std::nullopt) {
      const auto in_s = [=](const Expr& e) {
        return substitute(substitute(e, part[0], s), x, (s - line->second) / line->first);
      };
      if (seen.insert(part[0]).second) change = power_of(part[0], in_s, s, invariants, x, t);
    }
    if (change) changes.push_back(*change);
  }
  return changes;
}

// t is a function of the angle u. The sine and the cosine are written in t, as v, and in the root w of a quadratic.
struct WaveRow {
  std::string_view g;
  std::string_view sides;
  std::string_view quadratic;
  std::string_view root;
  std::string_view turning_angles;
};
constexpr std::array<WaveRow, 3> kCircularRows = {{{"sin(u)", "[v, w]", "1 - v^2", "cos(u)", "[pi/2, -pi/2]"},
                                                   {"cos(u)", "[w, v]", "1 - v^2", "sin(u)", "[0, pi]"},
                                                   {"tan(u)", "[v/w, 1/w]", "1 + v^2", "1/cos(u)", "[pi/2, -pi/2]"}}};
constexpr std::array<WaveRow, 3> kHyperbolicRows = {{{"tanh(u)", "[v/w, 1/w]", "1 - v^2", "1/cosh(u)", "[]"},
                                                     {"sinh(u)", "[v, w]", "1 + v^2", "cosh(u)", "[]"},
                                                     {"cosh(u)", "[w, v]", "v^2 - 1", "sinh(u)", "[0]"}}};

// The angle is this part of the one that the equation holds.
std::vector<NewVariable> waves(const Exprs& c, const Expr& part_of_angle, const Expr& x, const Expr& t) {
  const auto is_wave = [x](const Expr& e) { return e.is_among(kCircular | kHyperbolic) && contains(e, x); };
  const Exprs all = parts_where(list(c), is_wave);
  std::optional<Expr> angle = common_unit(mapped(all, [](const Expr& wave) { return wave[0]; }));
  if (angle) angle = *angle * part_of_angle;
  const auto line = angle ? slope_and_offset(*angle, x) : std::nullopt;
  if (!line) return {};
  const bool is_circular = all[0].is_among(kCircular);
  const Expr u = fresh_symbol();
  std::vector<NewVariable> changes;
  for (const WaveRow& row : is_circular ? kCircularRows : kHyperbolicRows) {
    const Expr quadratic = formula(row.quadratic, {u, t});
    const Expr sides = formula(row.sides, {u, t, sqrt(quadratic)});
    const auto in_t = [=](const Expr& e) {
      const Expr in_u = rewrite_up(
          e, [&](const Expr& part) { return is_wave(part) ? rebuild(part, {cancel(part[0] / *angle) * u}) : part; });
      return std::optional(substitute(
          expand_angles(in_sines_and_cosines(in_u)),
          {{call(is_circular ? "sin" : "sinh", {u}), sides[0]}, {call(is_circular ? "cos" : "cosh", {u}), sides[1]}}));
    };
    const Expr g = formula(row.g, {*angle});
    const auto part_in_x = [=](const Expr& e) -> std::optional<Expr> {
      if (e.is(Kind::call) && e.size() == 1 && e[0] == t && e.name() == "a" + g.name()) return *angle;
      const auto [base, exponent] = base_and_exponent(e);
      if (g.is_call("tanh") && !exponent.is_integer() && (base == 1 + t || base == 1 - t))
        return exp(expand((base - 1) / t * exponent * *angle)) * pow(call("cosh", {*angle}), -exponent);
      if (base != quadratic) return std::nullopt;
      const auto [root, side] = base_and_exponent(formula(row.root, {*angle}));
      return pow(root, expand(2 * side * exponent));
    };
    const auto is_ordinary = [&](const Expr& turn) {
      return unless_refused([&] { return substitute(list(c), x, (turn - line->second) / line->first).is_list(); });
    };
    changes.push_back({g, in_t, part_in_x, std::ranges::any_of(formula(row.turning_angles).args(), is_ordinary)});
  }
  return changes;
}

Exprs basis_in(const NewVariable& change, const Exprs& c, const Abscissa& axis, const Expr& t) {
  const Expr& x = axis.x;
  const Expr slope = derivative(change.g, x);
  const Expr bend = derivative(slope, x) / slope;
  for (const Expr& rate : Exprs{0, -c[1] / 2, -(c[1] + bend) / 2}) {
    const Exprs own = gauged(c, rate, x);
    Exprs changed;
    for (const Expr& coefficient : {own[0] / (slope * slope), (own[1] + bend) / slope}) {
      const Expr in_t = cancel(change.in_t(cancel(coefficient)).value_or(x));
      if (!contains(in_t, x) && is_rational_function(in_t, t)) changed.push_back(in_t);
    }
    if (changed.size() < 2) continue;
    const auto start =
        unless_refused([&] { return std::optional(substitute(change.g, x, axis.start.value_or(rational(1, 2)))); });
    const Exprs basis = homogeneous_basis({changed[0], changed[1], 1}, {t, axis.scope, start});
    const Expr factor = basis.empty() ? 1 : growth_at_rate(cancel(rate), axis);
    return mapped(basis, [&](const Expr& solution) {
      const Expr in_x = substitute(rewrite_down(solution, change.part_in_x), t, change.g);
      return split_free_factor(factor * in_x, x).second;
    });
  }
  return {};
}

}  // namespace

std::optional<Expr> step_of_powers(const Expr& e, const Expr& s) {
  auto sums = power_sums(e, s);
  if (!sums) return std::nullopt;
  std::ranges::copy((*sums)[1].exponents, std::back_inserter((*sums)[0].exponents));
  return common_unit((*sums)[0].exponents);
}

std::optional<Expr> in_power_of(const Expr& e, const Expr& s, const Expr& step, const Expr& t) {
  const auto sums = power_sums(e, s);
  if (!sums) return std::nullopt;
  Exprs sides;
  for (const auto& [exponents, factors] : *sums) {
    Exprs terms;
    for (const Expr& exponent : exponents) {
      const Expr count = cancel(exponent / step);
      if (!count.is_integer()) return std::nullopt;
      terms.push_back(factors[terms.size()] * pow(t, count));
    }
    sides.push_back(add(terms));
  }
  return cancel(sides[0] / sides[1]);
}

Exprs basis_in_new_variable(const Exprs& c, const Abscissa& axis) {
  const Expr& x = axis.x;
  if (c.size() != 3 || (is_rational_function(c[0], x) && is_rational_function(c[1], x))) return {};
  const Expr t = fresh_symbol(kPositive);
  const Exprs normal = gauged(c, -c[1] / 2, x);
  if (is_rational_function(normal[0], x)) {
    const Expr factor = growth_at_rate(-c[1] / 2, axis);
    return mapped(homogeneous_basis(normal, axis), [&factor](const Expr& u) { return factor * u; });
  }
  Exprs best;
  std::tuple<bool, bool, size_t> best_cost;
  const auto may_branch = [&x](const Expr& e) { return has_branches(e) && contains(e, x); };
  for (const auto& changes :
       {waves(c, 1, x, t), waves(c, rational(1, 2), x, t), powers_and_logarithms(c, {normal[0], c[0]}, x, t)}) {
    for (const NewVariable& change : changes) {
      const Exprs basis = within(kThorough, [&] { return basis_in(change, c, axis, t); });
      const std::tuple cost(has_call(list(basis), "hyper"), change.folds && any_part(list(basis), may_branch),
                            list(basis).weight());
      if (basis.empty() || (!best.empty() && best_cost <= cost)) continue;
      best = basis;
      best_cost = cost;
    }
    if (!best.empty() && !std::get<1>(best_cost)) break;
  }
  return best;
}

}  // namespace reckon
