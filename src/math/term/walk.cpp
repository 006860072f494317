#include "math/term/walk.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "math/term/facts.h"
#include "math/term/folds.h"

namespace reckon {
namespace {

bool is_leaf(const Expr& e) { return e.size() == 0 || e.is_call("root_of") || is_template(e); }

void collect(const Expr& e, const Predicate& wanted, std::set<Expr>& seen, Exprs& found) {
  if (!is_leaf(e)) {
    for (const Expr& arg : e.args()) collect(arg, wanted, seen, found);
  }
  if (wanted(e) && seen.insert(e).second) found.push_back(e);
}

// A branch that is not taken may be undefined, so it is dropped before anything is put into it.
Expr map_piecewise(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  Exprs args;
  for (size_t i = 0; i + 1 < e.size(); i += 2) {
    const Expr condition = change(e[i]);
    const std::optional<bool> holds = decide(condition);
    if (holds == false) continue;
    if (!holds) args.push_back(condition);
    args.push_back(change(e[i + 1]));
    if (holds) return call("piecewise", std::move(args));
  }
  args.push_back(change(e.args().back()));
  return call("piecewise", std::move(args));
}

}  // namespace

bool contains(const Expr& e, const Expr& part) {
  if ((part.symbol_bits() & ~e.symbol_bits()) != 0 || (part.has_symbols() && !e.has_symbols())) return false;
  if (e == part) return true;
  return !is_leaf(e) && std::ranges::any_of(e.args(), [&part](const Expr& arg) { return contains(arg, part); });
}

bool any_part(const Expr& e, const Predicate& wanted) {
  if (wanted(e)) return true;
  return !is_leaf(e) && std::ranges::any_of(e.args(), [&wanted](const Expr& arg) { return any_part(arg, wanted); });
}

bool has_call(const Expr& e, const Heads& heads) {
  return any_part(e, [&heads](const Expr& part) { return part.is_among(heads); });
}

Exprs parts_where(const Expr& e, const Predicate& wanted) {
  std::set<Expr> seen;
  Exprs found;
  collect(e, wanted, seen, found);
  return found;
}

Exprs symbols_of(const Expr& e) {
  if (!e.has_symbols()) return {};
  Exprs symbols = parts_where(e, [](const Expr& part) { return part.is(Kind::symbol); });
  std::sort(symbols.begin(), symbols.end());
  return symbols;
}

Exprs symbols_except(const Expr& e, const Expr& x) {
  Exprs symbols = symbols_of(e);
  std::erase(symbols, x);
  return symbols;
}

Expr rebuild(const Expr& e, Exprs args) {
  switch (e.kind()) {
    case Kind::add:
      return add(args);
    case Kind::mul:
      return mul(args);
    case Kind::pow:
      return pow(args[0], args[1]);
    case Kind::call:
      return call(e.name(), std::move(args));
    default:
      return e;
  }
}

Expr canonical(const Expr& e) { return e.has_raw() ? rebuild(e, mapped(e.args(), canonical)) : e; }

Expr map_args(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  if (is_leaf(e)) return e;
  if (e.is_call("piecewise")) return map_piecewise(e, change);
  Exprs args = mapped(e.args(), change);
  const bool same = std::ranges::equal(args, e.args(), [](const Expr& a, const Expr& b) { return a.same_node(b); });
  return same && !e.is_raw() ? e : rebuild(e, std::move(args));
}

Expr map_scalars(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  if (is_scalar(e)) return change(e);
  return map_args(e, [&change](const Expr& item) { return map_scalars(item, change); });
}

Expr rewrite_up(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  return change(map_args(e, [&change](const Expr& arg) { return rewrite_up(arg, change); }));
}

Expr rewrite_down(const Expr& e, const std::function<std::optional<Expr>(const Expr&)>& change) {
  if (std::optional<Expr> changed = change(e)) return *std::move(changed);
  return map_args(e, [&change](const Expr& arg) { return rewrite_down(arg, change); });
}

Expr substitute(const Expr& e, const Substitution& values) {
  if (values.empty()) return e;
  return rewrite_down(e, [&values](const Expr& part) -> std::optional<Expr> {
    const auto found = values.find(part);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  });
}

Expr substitute(const Expr& e, const Expr& part, const Expr& value) {
  return rewrite_down(e, [&](const Expr& inner) { return inner == part ? std::optional(value) : std::nullopt; });
}

std::pair<Expr, Expr> split_free_factor(const Expr& e, const Expr& x) {
  Exprs free;
  Exprs bound;
  for (const Expr& factor : factors_of(e)) (contains(factor, x) ? bound : free).push_back(factor);
  return free.empty() ? std::pair(Expr(1), e) : std::pair(mul(free), mul(bound));
}

}  // namespace reckon
