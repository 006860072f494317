#include "math/areas/sums/term_changes.h"

#include <numeric>
#include <set>

#include "base/text.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/trigonometry.h"

namespace reckon {
namespace {

constexpr long kFarthestPower = 40;
constexpr size_t kFewChanges = 3;
constexpr long kShortRun = 26;

bool changes_fast(const Expr& e, const Expr& x) {
  return any_part(e, [&x](const Expr& p) {
    return p.is(Kind::pow) ? contains(p[1], x) : p.is(Kind::call) && !p.is_call("log") && contains(p, x);
  });
}

// Where one of these changes sign, an argument passes 0 or one summand overtakes another.
std::set<Expr> turning_parts(const Expr& f, const Expr& x) {
  std::set<Expr> parts;
  for (const Expr& node : parts_where(f, [&x](const Expr& e) { return e.size() > 0 && changes_fast(e, x); })) {
    for (size_t i = 0; node.is(Kind::add) && i < std::min<size_t>(node.size(), 8); ++i) {
      for (size_t j = 0; j < i; ++j) parts.insert(Expr::raw(Kind::add, {abs(node[i]), -abs(node[j])}));
    }
    if (node.is(Kind::add) || node.is(Kind::mul) || node.is_among(kCircular)) continue;
    for (const Expr& inner : parts_where(node, [&x](const Expr& e) { return e.is(Kind::add) && contains(e, x); }))
      parts.insert(inner);
  }
  return parts;
}

// The offsets at which the sign differs from the one before.
std::vector<long> sign_changes(const Expr& part, const Expr& x, const Expr& low, const std::vector<long>& offsets) {
  const Precision working(160);
  std::vector<long> changes;
  int before = 0;
  for (const long offset : offsets) {
    const Ball value = enclose(part, {{x, enclose(low + offset)}});
    const int sign = value.positive() ? 1 : value.negative() ? -1 : before;
    if (sign * before < 0) changes.push_back(offset);
    before = sign;
  }
  return changes;
}

}  // namespace

TermChanges term_changes(const Range& sum) {
  const Expr x = fresh_symbol();
  const Expr f = substitute(sum.term, sum.k, x);
  TermChanges found;
  if (!changes_fast(f, x)) return found;
  std::vector<long> spread;
  for (long power = 3; power <= kFarthestPower; ++power) spread.push_back((1403L << power) / 1024 + power % 3);
  for (const Expr& part : turning_parts(f, x)) {
    const std::vector<long> changes = sign_changes(part, x, sum.low, spread);
    if (!changes.empty() && changes.size() <= kFewChanges)
      found.last = std::max(found.last, static_cast<double>(changes.back()));
  }
  std::vector<long> run(kShortRun);
  std::iota(run.begin(), run.end(), 20);
  for (const Expr& part : critical_parts(f, x)) {
    // Half a step on, since sin(pi*k/2) is 0 at each step of floor(k/2).
    const Expr start = sum.low + rational(1, 2);
    const std::vector<long> changes = sign_changes(part, x, start, spread);
    if (changes.empty() || sign_changes(part, x, start, run).size() >= 2) continue;
    found.slow_steps |= changes.size() > kFewChanges;
    found.last = std::max(found.last, static_cast<double>(changes.size() > kFewChanges ? changes[0] : changes.back()));
  }
  return found;
}

}  // namespace reckon
