// If b = c*a^k for positive constants, then b^x = c^x*a^(k*x) for each x. A negative base gives up (-1)^x first.
#include <algorithm>
#include <cmath>
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/vanishing.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

constexpr long kHighestRelatedPower = 6;
constexpr size_t kMostRelatedBases = 6;  // Each pair is compared.

bool is_constant_sum(const Expr& e) { return e.is(Kind::add); }

bool is_power_of_irrational_sum(const Expr& e) {
  return e.is(Kind::pow) && e[1].has_symbols() && !e[0].has_symbols() && any_part(e[0], is_constant_sum) &&
         (e[0].known(kPositive) || e[0].known(kNegative));
}

// c and k, where c has no sum in it.
std::optional<std::pair<Expr, long>> as_multiple_of_power(const Expr& b, const Expr& a) {
  for (long size = 0; size <= kHighestRelatedPower; ++size) {
    for (const long k : {size, -size}) {
      const Expr c = rationalize(b * pow(a, -k));
      if (!any_part(c, is_constant_sum) && c.known(kPositive) && is_zero_by_algebra(b - c * pow(a, k)))
        return std::pair(c, k);
    }
  }
  return std::nullopt;
}

}  // namespace

Expr with_shared_constant_bases(const Expr& e) {
  const auto size_of = [](const Expr& power) { return power[0].known(kNegative) ? -power[0] : power[0]; };
  Exprs bases = mapped(parts_where(e, is_power_of_irrational_sum), size_of);
  if (bases.size() < 2 || bases.size() > kMostRelatedBases) return e;
  // A power of a unit is further from 1 than the unit.
  std::ranges::stable_sort(bases, {}, [](const Expr& b) { return std::abs(std::log(to_double(b))); });
  return rewrite_up(e, [&](const Expr& part) {
    if (!is_power_of_irrational_sum(part)) return part;
    const Expr sign = part[0].known(kNegative) ? pow(-1, part[1]) : 1;
    for (const Expr& base : bases) {
      if (const auto found = as_multiple_of_power(size_of(part), base))
        return sign * pow(found->first, part[1]) * pow(base, found->second * part[1]);
    }
    return part;
  });
}

}  // namespace reckon
