// u = g(x) for each part g of the integrand: either g' divides it, or x can be written in u.
#include <numeric>
#include <set>

#include "base/text.h"
#include "math/areas/antiderivatives/search.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/functions.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

// One branch of the solution of g(x) = value, where x occurs once or g is a ratio of linear terms.
std::optional<Expr> invert(const Expr& g, const Expr& x, const Expr& value) {
  if (g == x) return value;
  Exprs bound;
  Exprs free;
  for (const Expr& arg : g.args()) (contains(arg, x) ? bound : free).push_back(arg);
  if (bound.size() != 1) {
    const auto line =
        is_rational_function(g, x) ? slope_and_offset(numerator_and_denominator(g - value).first, x) : std::nullopt;
    return line ? std::optional(-line->second / line->first) : std::nullopt;
  }
  if (g.is(Kind::add)) return invert(bound[0], x, value - add(free));
  if (g.is(Kind::mul)) return invert(bound[0], x, value / mul(free));
  if (g.is(Kind::pow)) return invert(bound[0], x, bound[0] == g[0] ? pow(value, 1 / g[1]) : log(value) / log(g[0]));
  const Function* function = find_function(g);
  if (function == nullptr || function->inverses.empty() || g.is_among(kCircular | kHyperbolic | "cbrt"))
    return std::nullopt;
  return invert(bound[0], x, formula(function->inverses, {value})[0]);
}

// Also turns other powers of g's base into powers of u.
Expr replace_powers(const Expr& e, const Expr& g, const Expr& u, const Expr& x) {
  const std::pair<Expr, Expr> own = base_and_exponent(g);
  return rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    const auto [base, exponent] = base_and_exponent(part);
    if (base != own.first || !contains(part, x)) return std::nullopt;
    if (!contains(own.second, x)) {
      const Expr count = cancel(exponent / own.second);
      return contains(count, x) ? std::nullopt : std::optional(pow(u, count));
    }
    const Expr count = cancel(derivative(exponent, x) / derivative(own.second, x));
    return contains(count, x) ? std::nullopt
                              : std::optional(pow(u, count) * pow(base, expand(exponent - count * own.second)));
  });
}

std::set<Expr> candidates_in(const Expr& f, const Expr& x) {
  std::set<Expr> found;
  std::map<Expr, Integer> root_degrees;
  for (const Expr& radical : radicals_of(f, x)) {
    Integer& degree = root_degrees.try_emplace(radical[0], 1).first->second;
    degree = lcm(degree, radical[1].value().get_den());
  }
  for (const auto& [base, degree] : root_degrees) found.insert(pow(base, 1 / Expr(degree)));
  const Exprs exponentials =
      parts_where(f, [&x](const Expr& e) { return e.is(Kind::pow) && contains(e[1], x) && !contains(e[0], x); });
  const Ring ring(exponentials);
  found.insert(ring.generators().begin(), ring.generators().end());
  for (const Expr& part :
       parts_where(f, [&x](const Expr& e) { return contains(e, x) && (e.is(Kind::call) || e.is(Kind::pow)); })) {
    if (part.is(Kind::call) || part[0] == x) found.insert(part);
    for (const Expr& arg : part.args()) found.insert(split_free_factor(arg, x).second);
    // Completing the square, or the cube.
    const auto c = part.is(Kind::pow) && part[0].weight() < 40 ? coefficients(part[0], x) : std::nullopt;
    if (c && c->size() > 2) found.insert(x + (*c)[c->size() - 2] / (static_cast<long>(c->size() - 1) * c->back()));
  }
  found.insert({x * x, pow(x, 3), 1 / x});
  std::erase_if(found, [&x](const Expr& g) { return g == x || !contains(g, x) || !is_scalar(g); });
  return found;
}

// Roots and functions count for more than size.
size_t difficulty(const Expr& e, const Expr& x) {
  size_t total = e.weight();
  for (const Expr& part : parts_where(e, [&x](const Expr& p) {
         return contains(p, x) && (p.is(Kind::call) || (p.is(Kind::pow) && !p[1].is_integer()));
       })) {
    total += 25 + 2 * part.weight();
  }
  return total;
}

std::optional<Expr> in_new_variable(const Expr& f, const Expr& x, const Expr& g, const Expr& u) {
  const Expr quotient = f / factored(derivative(g, x));
  for (const Expr& form :
       {quotient, quotient.weight() < 150 ? factored_unless_steep(in_sines_and_cosines(quotient)) : quotient}) {
    if (const Expr h = replace_powers(form, g, u, x); !contains(h, x)) return h;
  }
  const auto inverse = invert(g, x, u);
  if (!inverse) return std::nullopt;
  const Expr h = substitute(replace_powers(f, g, u, x), x, *inverse) * derivative(*inverse, u);
  if (!has_call(h, "sin cos tan cot")) return cancel_everywhere(h);
  // Under a root, 1 - sin(u)^2 is a square.
  return cancel_everywhere(rewrite_up(in_sines_and_cosines(h), [](const Expr& e) {
    if (!e.is(Kind::pow) || !e[0].is(Kind::add)) return e;
    for (const char* name : {"sin", "cos"}) {
      const Expr base = without_squares_of(e[0], name);
      if (base.is(Kind::add) || any_part(base, [](const Expr& p) { return p.is(Kind::add); })) continue;
      return mul(mapped(factors_of(base), [&e](const Expr& factor) {
        return pow(base_and_exponent(factor).first, base_and_exponent(factor).second * e[1]);
      }));
    }
    return e;
  }));
}

}  // namespace

std::optional<Expr> by_substitution(const Expr& f, const Expr& x, Search& search) {
  std::multimap<size_t, std::array<Expr, 3>> options;
  const size_t before = difficulty(f, x);
  for (const Expr& g : candidates_in(f, x)) {
    const bool positive = g.known(kNonnegative) || (g.is(Kind::pow) && !g[1].is_integer());
    const Expr u = fresh_symbol(positive ? kPositive : kReal);
    const auto h = unless_refused([&] { return in_new_variable(f, x, g, u); });
    const bool removes_function = g.is(Kind::call) || (g.is(Kind::pow) && !g[1].is_integer());
    if (h && difficulty(*h, u) < (removes_function ? 2 * before + 20 : before + 3))
      options.emplace(difficulty(*h, u), std::array{*h, u, g});
  }
  int tries = 3;
  for (const auto& [cost, option] : options) {
    if (tries-- == 0) break;
    if (auto found = search.through(f, x, option[0], option[1], option[2])) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
