#include "math/programs/names.h"

#include <algorithm>
#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/language/arguments.h"
#include "math/language/evaluator.h"
#include "math/term/constructs.h"

namespace reckon::programs {
namespace {

bool has_raw_parts(const Expr& raw) { return raw.size() > 0 && !raw.is_call("root_of") && !is_evaluated(raw); }

void gather_free(const Expr& raw, const Catalog& catalog, Names& free) {
  if (raw.is(Kind::symbol) || construct::is_defined_call(raw)) free.insert(raw.name());
  if (!has_raw_parts(raw)) return;
  if (construct::is_generator(raw)) {
    Names inner = free_names(raw[0], catalog);
    for (size_t i = raw.size(); i-- > 1;) {
      const bool is_loop = raw[i].is_named(construct::kLoop);
      for (const std::string& name : is_loop ? names_in(raw[i][0]) : Names()) inner.erase(name);
      gather_free(is_loop ? raw[i][1] : raw[i], catalog, inner);
    }
    return free.merge(inner);
  }
  if (raw.is_call(":=")) return gather_free(raw[1], catalog, free);
  const Binder binder = binder_of(raw, catalog);
  for (const Expr& arg : raw.args()) {
    if (!binder.removes) {
      gather_free(arg, catalog, free);
      continue;
    }
    // A bound lies outside the binder.
    const bool is_inside = &arg - raw.args().data() < 2 && !arg.is_call(":=");
    for (const std::string& name : free_names(arg, catalog)) {
      if (!is_inside || !binder.names.contains(name)) free.insert(name);
    }
  }
}

}  // namespace

Names free_names(const Expr& raw, const Catalog& catalog) {
  Names free;
  gather_free(raw, catalog, free);
  return free;
}

Names names_in(const Expr& pattern) {
  Names names;
  for (const Expr& symbol : symbols_of(pattern)) names.insert(symbol.name());
  return names;
}

Binder binder_of(const Expr& raw, const Catalog& catalog) {
  const Op* op = raw.is(Kind::call) && raw.size() > 1 ? catalog.find(raw.name()) : nullptr;
  if (op == nullptr || std::ranges::none_of(op->parameters, binds, &Parameter::takes)) return {};
  const auto given = unless_refused([&] { return match_arguments(*op, raw); });
  Binder binder{.is_summed = is_word_of(op->name, "sum product table")};
  for (size_t i = 0; i < given.size(); ++i) {
    const Takes takes = op->parameters[i].takes;
    const std::optional<Expr>& argument = given[i];
    if (!argument) continue;
    if (binds(takes) && !construct::is_generator(*argument)) binder.names.merge(names_in(*argument));
    binder.removes |=
        takes == Takes::unknowns || ((takes == Takes::bound || takes == Takes::point) && !raw.is_named("series"));
  }
  return binder;
}

std::vector<std::pair<Expr, Expr>> replacements_of(const Expr& raw) {
  if (!raw.is_named("subs") || raw.size() < 2) return {};
  std::vector<std::pair<Expr, Expr>> pairs;
  const Exprs targets = raw[1].is_list() ? raw[1].args() : Exprs{raw[1]};
  for (const Expr& target : targets) {
    if (raw.size() == 2 && target.is_among("= list") && target.size() == 2) pairs.emplace_back(target[0], target[1]);
    const bool is_paired = raw.size() > 2 && raw[1].is_list() && raw[2].is_list() && raw[2].size() == targets.size();
    if (raw.size() > 2)
      pairs.emplace_back(target, is_paired ? raw[2][static_cast<size_t>(&target - targets.data())] : raw[2]);
  }
  return pairs;
}

Expr with_value(const Expr& body, const Expr& pattern, const Expr& value) {
  const Expr loop = construct::make(construct::kLoop, {pattern, construct::make("list", {value})});
  return construct::make("next", {construct::make(construct::kGenerator, {body, loop})});
}

void for_each_part(const Expr& raw, const std::function<void(const Expr&)>& visit) {
  visit(raw);
  if (!has_raw_parts(raw)) return;
  for (const Expr& arg : raw.args()) for_each_part(arg, visit);
}

Expr rewritten(const Expr& raw, const std::function<std::optional<Expr>(const Expr&)>& change) {
  if (std::optional<Expr> changed = change(raw)) return *std::move(changed);
  if (!has_raw_parts(raw)) return raw;
  Exprs args = mapped(raw.args(), [&change](const Expr& arg) { return rewritten(arg, change); });
  const bool is_same =
      std::ranges::equal(args, raw.args(), [](const Expr& a, const Expr& b) { return a.same_node(b); });
  return is_same ? raw : Expr::raw(raw.kind(), std::move(args), raw.name());
}

}  // namespace reckon::programs
