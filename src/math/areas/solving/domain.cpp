#include "math/areas/solving/domain.h"

#include <set>

#include "base/text.h"
#include "math/term/domain.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

std::set<Expr> domain_of(const Exprs& formulas) {
  std::set<Expr> conditions;
  for (const Expr& part : parts_where(list(formulas), &Expr::has_symbols)) {
    for (const Expr& condition : real_domain(part)) {
      if (condition.has_symbols() && decide(condition) != true) conditions.insert(condition);
    }
  }
  return conditions;
}

}  // namespace

Exprs hidden_domain(const Exprs& written, const Exprs& remaining) {
  Exprs hidden;
  std::ranges::set_difference(std::set(written.begin(), written.end()), domain_of(remaining),
                              std::back_inserter(hidden), std::less<>());
  return hidden;
}

}  // namespace reckon
