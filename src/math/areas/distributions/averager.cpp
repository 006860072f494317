// The order of the methods, and those that reduce one mean to simpler ones.
#include "math/areas/distributions/averager.h"

#include "math/areas/distributions/merging.h"
#include "math/areas/distributions/moments.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"

namespace reckon::chance {

Expr Averager::mean(const Expr& f, const Variables& variables) {
  const Variables own = occurring_in(f, variables);
  if (own.empty()) return f;
  const std::optional<Expr> value = first_of(
      {&Averager::by_table, &Averager::by_independence, &Averager::by_merging, &Averager::by_short_lists,
       &Averager::by_whole_pieces, &Averager::by_signed_pieces, &Averager::by_long_list, &Averager::by_truncation},
      f, own);
  if (!value) fail(Fault::unable, "{}", why_not_.empty() ? "No method applies. Try a simpler form." : why_not_);
  return *value;
}

std::optional<Expr> Averager::first_of(std::initializer_list<Method> methods, const Expr& f,
                                       const Variables& variables) {
  for (const Method method : methods) {
    const size_t before = conditions_.size();
    try {
      if (std::optional<Expr> value = (this->*method)(f, variables)) return value;
    } catch (const Failure& failure) {
      if (!is_refusal(failure)) throw;
      if (failure.fault() == Fault::unable) why_not_ = failure.what();
    }
    conditions_.resize(before);
  }
  return std::nullopt;
}

std::optional<Expr> Averager::by_table(const Expr& f, const Variables& variables) {
  const std::optional<Moment> moment = by_moments(f, variables, scope_);
  if (!moment || depends_on(moment->value, variables)) return std::nullopt;
  conditions_.insert(conditions_.end(), moment->conditions.begin(), moment->conditions.end());
  return moment->value;
}

// Means add, and those of independent factors multiply, as long as all are finite.
std::optional<Expr> Averager::by_independence(const Expr& f, const Variables& variables) {
  if (variables.size() < 2) return std::nullopt;
  std::vector<std::pair<Expr, Exprs>> terms;
  for (const Expr& term : terms_of(expand(f))) terms.push_back(independent_factors(term, variables));
  const auto has_all = [&variables](const Expr& e) { return occurring_in(e, variables).size() == variables.size(); };
  if (std::ranges::any_of(terms, [&](const auto& term) { return std::ranges::any_of(term.second, has_all); }))
    return std::nullopt;
  Exprs products;
  for (const auto& [constant, groups] : terms) {
    const Exprs means = mapped(groups, [&](const Expr& group) { return mean(group, variables); });
    if (!std::ranges::all_of(means, is_finite)) return std::nullopt;
    products.push_back(constant * mul(means));
  }
  return add(products);
}

std::optional<Expr> Averager::by_merging(const Expr& f, const Variables& variables) {
  if (variables.size() < 2) return std::nullopt;
  const Merged fewer = with_sums_merged(f, variables, scope_);
  return fewer.variables.size() < variables.size() ? std::optional(mean(fewer.f, fewer.variables)) : std::nullopt;
}

}  // namespace reckon::chance
