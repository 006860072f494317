#include "math/areas/distributions/variables.h"

#include <algorithm>

namespace reckon::chance {
namespace {

Facts facts_of_values(const Distribution& d) {
  if (!d.is_discrete())
    return d.low().known(kNonnegative) ? kPositive : d.high().known(kNonpositive) ? kNegative : kReal;
  return kInteger | (d.low().known(kPositive) ? kPositive : d.low().known(kNonnegative) ? kNonnegative : 0);
}

}  // namespace

Variable::Variable(Distribution distribution)
    : symbol(fresh_symbol(facts_of_values(distribution))), law(std::move(distribution)) {}

bool depends_on(const Expr& e, const Variables& variables) {
  return e.has_symbols() && std::ranges::any_of(variables, [&e](const Variable& x) { return contains(e, x.symbol); });
}

Variables occurring_in(const Expr& e, const Variables& variables) {
  const Exprs symbols = symbols_of(e);
  Variables found;
  std::ranges::copy_if(variables, std::back_inserter(found),
                       [&symbols](const Variable& x) { return std::ranges::count(symbols, x.symbol) > 0; });
  return found;
}

std::pair<Expr, Exprs> independent_factors(const Expr& product, const Variables& variables) {
  Exprs constants;
  Exprs groups;
  Exprs factors;
  for (const Expr& factor : factors_of(product)) {
    const bool is_product = factor.is(Kind::pow) && factor[0].known(kPositive) && !factor[0].has_symbols();
    for (const Expr& term : is_product ? terms_of(factor[1]) : Exprs()) factors.push_back(pow(factor[0], term));
    if (!is_product) factors.push_back(factor);
  }
  for (Expr group : factors) {
    const Variables own = occurring_in(group, variables);
    std::erase_if(groups, [&](const Expr& other) {
      const bool is_linked = depends_on(other, own);
      if (is_linked) group = group * other;
      return is_linked;
    });
    (own.empty() ? constants : groups).push_back(group);
  }
  return {mul(constants), groups};
}

std::optional<long> count_of_values(const Distribution& d) {
  if (!d.is_discrete() || !d.low().is_integer() || !d.high().is_integer()) return std::nullopt;
  return (d.high() - d.low() + 1).small_integer();
}

Expr sum_of_means(const Exprs& means) {
  const auto has = [&means](const Expr& mean) { return std::ranges::count(means, mean) > 0; };
  if (std::ranges::all_of(means, is_finite)) return add(means);
  if (has(no_mean()) || (has(infinity()) && has(-infinity()))) return no_mean();
  return has(infinity()) ? infinity() : -infinity();
}

}  // namespace reckon::chance
