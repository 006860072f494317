// The terms for which the step has one value are added in closed form, if the rest of the term is rational. That rest
// has one sign in the end, so the partial sums inside a block lie between those at its ends.
#include "math/areas/sums/blocks.h"

#include <cmath>

#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/reflection.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

constexpr long kHighestBlockRoot = 8;
constexpr long kLongestFirstBlock = 3000;  // Its terms are added exactly.

// The k at which u is m. It is whole for each whole m from 0 on, and rises with m.
std::optional<Expr> index_where(const Expr& u, const Expr& k, const Expr& m) {
  const auto [scale, moving] = split_free_factor(u, k);
  if (moving.size() == 0 || !(moving[0] - k).is_integer()) return std::nullopt;
  const Expr offset = moving[0] - k;
  if (moving.is(Kind::pow) && scale == 1) {
    const long root = (1 / moving[1]).small_integer().value_or(0);
    return root > 1 && root <= kHighestBlockRoot ? std::optional(pow(m, root) - offset) : std::nullopt;
  }
  const Expr base = exp(1 / scale);
  return moving.is_call("log") && base.is_integer() && base.value() > 1 ? std::optional(pow(base, m) - offset)
                                                                        : std::nullopt;
}

}  // namespace

std::optional<SeriesBlocks> in_blocks(const Expr& term, const Expr& k, const Scope& scope) {
  const Exprs steps = parts_where(term, [&k](const Expr& e) { return e.is_among("floor ceil") && contains(e, k); });
  const Expr m = fresh_symbol(kInteger | kNonnegative);
  const std::optional<Expr> place = steps.size() == 1 ? index_where(steps[0][0], k, m) : std::nullopt;
  if (!place) return std::nullopt;
  const auto [level, rational] = split_free_factor(substitute(term, steps[0], m), k);
  if (contains(rational, m) || !is_rational_in_symbols(rational) || !symbols_except(rational, k).empty())
    return std::nullopt;
  const Expr start = steps[0].is_call("floor") ? *place : substitute(*place, m, m - 1) + 1;  // Of the block of m.
  const Ball at_first = enclose(substitute(steps[0][0], k, 0));
  if (!at_first.finite() || !at_first.is_real() || at_first.log_size() > std::log2(kLongestFirstBlock))
    return std::nullopt;
  long first = std::max(std::lround(at_first.to_double()) - 1, 1L);
  while (substitute(start, m, first).known(kNegative)) ++first;
  const Expr count = substitute(start, m, first);
  if (!count.is_integer() || count.value() > kLongestFirstBlock) return std::nullopt;
  Exprs head;
  for (long j = 0; j < count.value(); ++j) {
    long own = first - 1;
    while (own > 0 && substitute(start, m, own).value() > j) --own;
    head.push_back(substitute(level * rational, {{m, own}, {k, j}}));
  }
  Premises premises(scope);
  const Expr total = reflected(rational_antidifference(rational, k, premises));
  const Expr block = expand_deep(substitute(total, k, substitute(start, m, m + 1)) - substitute(total, k, start));
  return SeriesBlocks{add(head), substitute(level * block, m, k + first)};
}

}  // namespace reckon
