#include "math/term/walk.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "math/term/facts.h"
#include "math/term/folds.h"

namespace reckon {
namespace {

bool is_leaf(const Expr& e) { return e.size() == 0 || (e.is(Kind::call) && (e.is_call("root_of") || is_template(e))); }

struct ByHash {
  size_t operator()(const Expr& e) const { return e.hash(); }
};

// A short list is searched, and only a long one gets an index.
class DistinctParts {
 public:
  void take(const Expr& e) {
    constexpr size_t kLongestSearched = 24;
    if (found.size() == kLongestSearched && index_.empty()) index_.insert(found.begin(), found.end());
    if (index_.empty() ? std::ranges::find(found, e) == found.end() : index_.insert(e).second) found.push_back(e);
  }

  Exprs found;

 private:
  std::unordered_set<Expr, ByHash> index_;
};

void collect(const Expr& e, const Predicate& wanted, DistinctParts& parts) {
  if (!is_leaf(e)) {
    for (const Expr& arg : e.args()) collect(arg, wanted, parts);
  }
  if (wanted(e)) parts.take(e);
}

void collect_symbols(const Expr& e, DistinctParts& parts) {
  if (e.is(Kind::symbol)) return parts.take(e);
  if (!e.has_symbols() || is_leaf(e)) return;
  for (const Expr& arg : e.args()) collect_symbols(arg, parts);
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
  if (e.is_among(heads)) return true;
  return !is_leaf(e) && std::ranges::any_of(e.args(), [&heads](const Expr& arg) { return has_call(arg, heads); });
}

Exprs parts_where(const Expr& e, const Predicate& wanted) {
  DistinctParts parts;
  collect(e, wanted, parts);
  return std::move(parts.found);
}

Exprs symbols_of(const Expr& e) {
  DistinctParts parts;
  collect_symbols(e, parts);
  std::sort(parts.found.begin(), parts.found.end());
  return std::move(parts.found);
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
  Exprs args;  // Empty until one of them changes.
  for (size_t i = 0; i < e.size(); ++i) {
    Expr changed = change(e.args()[i]);
    if (args.empty() && changed.same_node(e.args()[i]) && !e.is_raw()) continue;
    if (args.empty()) args = e.args();
    args[i] = std::move(changed);
  }
  return args.empty() ? e : rebuild(e, std::move(args));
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
  if (e == part) return value;
  if ((part.symbol_bits() & ~e.symbol_bits()) != 0 && !e.has_raw()) return e;
  return map_args(e, [&](const Expr& inner) { return substitute(inner, part, value); });
}

std::pair<Expr, Expr> split_free_factor(const Expr& e, const Expr& x) {
  if (!e.is(Kind::mul)) return contains(e, x) ? std::pair(Expr(1), e) : std::pair(e, Expr(1));
  Exprs free;
  Exprs bound;
  for (const Expr& factor : factors_of(e)) (contains(factor, x) ? bound : free).push_back(factor);
  const auto product = [&e](const Exprs& factors) {
    return factors.size() == 1 && !e.has_raw() ? factors[0] : mul(factors);
  };
  return free.empty() ? std::pair(Expr(1), e) : std::pair(product(free), product(bound));
}

}  // namespace reckon
