#include "math/kernel/normal_form.h"

#include <algorithm>
#include <map>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/arith/vanishing.h"
#include "math/term/algebra.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Expr split_logarithm(const Expr& e) {
  if (!e.is_call("log")) return e;
  const Expr& u = e[0];
  if (u.is(Kind::pow) && u[0].known(kNonnegative) && u[1].known(kReal)) return u[1] * split_logarithm(log(u[0]));
  if (u.is(Kind::pow) && u[0].known(kReal) && u[1].is_integer() && u[1].integer() % 2 == 0)
    return u[1] * log(abs(u[0]));
  Exprs terms;
  if (u.is_number() && u.value() > 0) {
    for (const auto& [prime, count] : small_factors(u.value().get_num())) terms.push_back(count * log(prime));
    for (const auto& [prime, count] : small_factors(u.value().get_den())) terms.push_back(-count * log(prime));
    return add(terms);
  }
  if (!u.is(Kind::mul)) return e;
  Exprs rest;
  for (const Expr& factor : u.args()) {
    if (factor.known(kNonnegative)) {
      terms.push_back(split_logarithm(log(factor)));
    } else {
      rest.push_back(factor);
    }
  }
  return add(terms) + log(mul(rest));
}

// Splits f(rest + n), for whole n, by the function's recurrence.
Expr by_recurrence(std::string_view name, const Expr& argument) {
  const Expr whole = expand(argument);
  const Expr constant = whole.is(Kind::add) && whole[0].is_number() ? whole[0] : 0;
  const long steps = Expr(floor_of(constant.value())).small_integer().value_or(0);
  constexpr long kLongestRecurrence = 50;  // Each step adds a factor to be multiplied out.
  const Expr rest = whole - steps;
  // At a pole of f(rest), an identity still holds as a limit, but only if rest can move off the pole: (-1)^n cannot.
  const auto moves_with = [&rest](const Expr& x) { return is_rational_function(rest, x); };
  const bool is_safe = rest.known(kPositive) || std::ranges::all_of(symbols_of(rest), moves_with);
  if (std::abs(steps) > kLongestRecurrence || !is_safe) return call(name, {whole});
  Expr value = call(name, {rest});
  for (long k = std::min(steps, 0L); k < std::max(steps, 0L); ++k) {
    const long side = steps > 0 ? 1 : -1;
    value = name == "gamma" ? value * pow(rest + k, side) : value + side / (rest + k);
  }
  return value;
}

// Waves and gammas have rewrites of their own. The definition of acot has no value at 0.
Expr in_basic_functions(const Expr& e) {
  const auto with_atan = [](const Expr& own) {
    return own.is_call("acot") && own[0].known(kNonzero) ? call("atan", {1 / own[0]}) : own;
  };
  return by_definitions(has_call(e, "acot") ? rewrite_up(e, with_atan) : e, [](const Function& function) {
    return Heads("acos asec acsc erfc asinh atanh acosh conj fibonacci").contains(Head::named(function.name));
  });
}

bool divides_by_logarithm(const Expr& e) { return e.is(Kind::pow) && e[1] == -1 && has_call(e[0], "log"); }

// exp(exponent). The ring knows the order of (-1)^(1/5), and not that of exp(i*pi/5).
Expr with_root_of_unity_apart(const Expr& exponent) {
  for (const Expr& term : terms_of(exponent)) {
    if (const Expr turns = term / (imaginary_unit() * pi()); turns.is_number())
      return pow(-1, turns) * exp(exponent - term);
  }
  return exp(exponent);
}

// Equal arguments must be written alike before the ring can see that two generators are one.
Expr with_normal_arguments(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    // The logarithm of the base may cancel, as in 4^(log(5)/log(4)).
    if (part.is(Kind::pow) && !part.is_exp() && part[0].known(kPositive) && any_part(part[1], divides_by_logarithm))
      return exp(expand(cancel(part[1] * split_logarithm(log(part[0])))));
    if (part.is_exp() && contains(part[1], pi())) return with_root_of_unity_apart(expand(part[1]));
    if (part.is(Kind::pow) && !part[1].is_integer()) {
      return pow(part[0].is(Kind::add) ? factored(part[0]) : part[0], expand(part[1]));
    }
    if (!part.is(Kind::call) || !is_scalar(part)) return part;
    const bool multiplicative = part.is_among("log abs sign");
    const Expr inner = map_args(part, [&](const Expr& arg) {
      return !is_scalar(arg) ? arg : multiplicative ? factored(arg) : cancel(arg);
    });
    // An odd function gives up the sign of a sum, but not of a product with a sum in it.
    if (inner.is_among("erf erfi Si Shi fresnels fresnelc")) return map_args(inner, expand);
    if (inner.is_call("abs") && inner[0].is(Kind::mul))
      return mul(mapped(inner[0].args(), [](const Expr& f) { return abs(f); }));
    return split_logarithm(inner);
  });
}

// A complex symbol becomes two real ones wherever its parts are taken.
Expr in_real_symbols(const Expr& e) {
  if (!has_call(e, "re im conj abs")) return e;
  Substitution parts;
  for (const Expr& symbol : symbols_of(e)) {
    if (!symbol.known(kReal)) parts[symbol] = fresh_symbol() + imaginary_unit() * fresh_symbol();
  }
  return substitute(e, parts);
}

// Where n is a negative whole number, binomial(n, k) is the limit of its gammas as n moves and k stays, and of no other
// approach. So each such n needs a symbol that moves it and is in no such k.
bool binomials_are_limits(const Expr& e) {
  const Exprs doubtful = parts_where(e, [](const Expr& part) {
    return part.is_call("binomial") && part[0].has_symbols() && !(part[0] + 1).known(kPositive);
  });
  const Expr bottoms = list(mapped(doubtful, [](const Expr& each) { return each[1]; }));
  const auto is_negative_whole = [](const Expr& part) {
    return part.is_call("binomial") && part[0].is_integer() && part[0].value() < 0;
  };
  return !any_part(e, is_negative_whole) && std::ranges::all_of(doubtful, [&bottoms](const Expr& each) {
    return std::ranges::any_of(symbols_of(each[0]), [&](const Expr& x) {
      const auto line = slope_and_offset(each[0], x);
      return line && line->first.is_number() && !contains(bottoms, x);
    });
  });
}

// The ring takes u^(a + 1) as u*u^a, which fails at u = 0 and a = -1. An identity still holds there as a limit, unless
// u is 0 on a whole region, as x + abs(x) is. Such a power is kept whole.
Expr with_powers_of_zero_named(const Expr& e) {
  const auto has_branches = [](const Expr& u) {
    return u.is_among("abs re im conj") || (u.is(Kind::pow) && !u[1].is_integer() && !u[0].known(kPositive));
  };
  // A square root has no negative real part.
  const auto is_positive_plus_root = [](const Expr& u) {
    return u.size() == 2 && u[0].known(kPositive) && u[1].is(Kind::pow) && u[1][1] == rational(1, 2);
  };
  const auto may_cancel = [&](const Expr& u) {
    return u.is(Kind::add) && !is_positive_plus_root(u) && any_part(u, has_branches);
  };
  Substitution names;
  for (const Expr& power : parts_where(e, [](const Expr& p) { return p.is(Kind::pow) && !p[1].is_number(); })) {
    if (power[0].known(kNonzero) || power[1].known(kNonzero)) continue;
    if (any_part(power[0], may_cancel) || reduces_to_zero(power[0])) names[power] = fresh_symbol(power.facts());
  }
  return names.empty() ? e : substitute(e, names);
}

}  // namespace

Expr expand_logarithms(const Expr& e) { return rewrite_up(e, split_logarithm); }

Expr in_shared_gammas(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is(Kind::call) || !part.has_symbols()) return part;
    const auto gamma = [](const Expr& u) { return by_recurrence("gamma", u); };
    if (part.is_call("gamma")) return gamma(part[0]);
    if (part.is_call("factorial")) return gamma(part[0] + 1);
    if (part.is_call("binomial")) return gamma(part[0] + 1) / (gamma(part[1] + 1) * gamma(part[0] - part[1] + 1));
    if (part.is_call("beta")) return gamma(part[0]) * gamma(part[1]) / gamma(part[0] + part[1]);
    if (part.is_call("harmonic")) return by_recurrence("digamma", part[0] + 1) + Expr::constant("euler_gamma");
    return part.is_call("digamma") ? by_recurrence("digamma", part[0]) : part;
  });
}

bool reduces_to_zero(const Expr& e) {
  if (e.is_number()) return e == 0;
  if (e.has_decimals() || e.has_infinity()) return false;
  return unless_refused([&e] {
    if (is_rational_in_symbols(e)) return is_zero_by_algebra(e);
    const Expr named = with_powers_of_zero_named(e);
    if (is_zero_by_algebra(named)) return true;
    const Expr plain = in_basic_functions(in_real_symbols(named));
    const Expr basic = binomials_are_limits(plain) ? in_shared_gammas(plain) : plain;
    const Expr waves = has_call(basic, "asin atan") ? expand_angles(basic) : basic;
    return is_zero_by_algebra(with_normal_arguments(in_exponentials(in_exponentials(waves, kCircular), kHyperbolic)));
  });
}

bool are_same_ratio(const Expr& a, const Expr& b) {
  const Ring ring({a, b});
  const Ratio left = ring.ratio(a);
  const Ratio right = ring.ratio(b);
  return (left.above * right.below - right.above * left.below).is_zero();
}

}  // namespace reckon
