// For a principal root r, A + B*r = 0 just where a power of it holds and A*B <= 0. A sum of real logarithms is 0 just
// where the product of their arguments is 1.
#include "math/areas/solving/reformulations.h"

#include "math/areas/solving/equation.h"
#include "math/arith/polynomial.h"
#include "math/term/domain.h"

namespace reckon {
namespace {

constexpr long kHighestRootRemoved = 12;  // A higher order gives a resultant too long to factor.

}  // namespace

Exprs without_domain_of(const Expr& part, Exprs needs) {
  for (const Expr& met : real_domain(part)) std::erase(needs, met);
  return needs;
}

std::optional<Reformulation> without_radical(const Expr& f, const Exprs& kernels, const Exprs& needs) {
  std::optional<Expr> outermost;
  for (const Expr& kernel : kernels) {
    const bool radical = kernel.is_call("cbrt") || (kernel.is(Kind::pow) && kernel[1].is_number() &&
                                                    kernel[1].value().get_den() <= kHighestRootRemoved);
    if (radical && (!outermost || kernel.weight() > outermost->weight())) outermost = kernel;
  }
  if (!outermost) return std::nullopt;
  const Expr t = fresh_symbol();
  const Expr degree = outermost->is(Kind::pow) ? 1 / (*outermost)[1] : 3;
  const Expr definition = numerator_and_denominator(pow(t, degree) - (*outermost)[0]).first;
  const Expr form = with_symbol(f, *outermost, t);
  const auto line = slope_and_offset(degree == 2 ? divide(form, definition, t).second : form, t);
  Exprs own = line && line->first.known(kNonzero) && degree == 2 ? without_domain_of(*outermost, needs) : needs;
  if (!line) own.push_back(equation(f, 0));
  if (line && outermost->is(Kind::pow)) own.push_back(relation("<=", line->first * line->second, 0));
  return Reformulation{resultant(form, definition, t), own};
}

std::optional<Reformulation> without_logarithms(const Expr& f, const Expr& x, const Exprs& needs) {
  if (!has_call(f, "log")) return std::nullopt;
  const std::map<Expr, Expr> terms = collect_terms(expand(f), {x});
  const auto last = std::find_if(terms.rbegin(), terms.rend(), [](const auto& t) { return t.first.is_call("log"); });
  if (last == terms.rend()) return std::nullopt;
  const Expr scale = last->second;
  // A multiple of x becomes an exponential, which helps only beside others.
  const bool has_exponentials = any_part(f, [&x](const Expr& e) { return e.is(Kind::pow) && contains(e[1], x); });
  Integer common = 1;
  for (const auto& [part, coefficient] : terms) {
    if (part == 1 || (part == x && has_exponentials)) continue;
    const Expr count = cancel(coefficient / scale);
    if (!part.is_call("log") || !count.is_number()) return std::nullopt;
    common = lcm(common, count.value().get_den());
  }
  Exprs product;
  for (const auto& [part, coefficient] : terms) {
    const Expr count = cancel(coefficient * common / scale);
    product.push_back(part.is_call("log") ? pow(part[0], count) : exp(expand(count * part)));
  }
  return Reformulation{mul(product) - 1, needs, scale};
}

std::optional<TwoProducts> two_products_of(const Expr& f, const Expr& x) {
  std::map<Expr, Exprs> groups;
  for (const Expr& term : terms_of(expand(f))) {
    Exprs exponent;
    Exprs rest;
    for (const Expr& factor : factors_of(term)) {
      const bool grows = factor.is(Kind::pow) && contains(factor[1], x) && factor[0].known(kPositive);
      (grows ? exponent : rest).push_back(grows ? factor[1] * log(factor[0]) : factor);
    }
    groups[expand(add(exponent))].push_back(mul(rest));
  }
  if (groups.size() != 2) return std::nullopt;
  return TwoProducts{factored(add(groups.begin()->second) / add(groups.rbegin()->second)),
                     groups.begin()->first - groups.rbegin()->first};
}

}  // namespace reckon
