#include "math/areas/solving/domain.h"

#include <set>

#include "base/text.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

Exprs own_domain(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].is_number() && !e[1].is_integer() ? Exprs{relation(">=", e[0], 0)} : Exprs();
  if (!e.is(Kind::call) || e.size() != 1) return {};
  const auto among = [&e](std::string_view names) { return is_word_of(e.name(), names); };
  const Expr& u = e[0];
  if (among("log")) return {relation(">", u, 0)};
  if (among("asin acos")) return {relation(">=", u, -1), relation("<=", u, 1)};
  if (among("atanh")) return {relation(">", u, -1), relation("<", u, 1)};
  if (among("acosh")) return {relation(">=", u, 1)};
  if (among("asec acsc")) return {relation(">=", abs(u), 1)};
  if (among("tan sec")) return {relation("!=", cos(u), 0)};
  if (among("cot csc")) return {relation("!=", sin(u), 0)};
  if (among("coth csch")) return {relation("!=", u, 0)};
  return {};
}

std::set<Expr> domain_of(const Exprs& formulas) {
  std::set<Expr> conditions;
  for (const Expr& part : parts_where(list(formulas), &Expr::has_symbols)) {
    for (const Expr& condition : own_domain(part)) {
      if (condition.has_symbols() && decide(condition) != true) conditions.insert(condition);
    }
  }
  return conditions;
}

}  // namespace

Exprs hidden_domain(const Exprs& written, const Exprs& remaining) {
  Exprs hidden;
  std::ranges::set_difference(domain_of(written), domain_of(remaining), std::back_inserter(hidden), std::less<>());
  return hidden;
}

}  // namespace reckon
