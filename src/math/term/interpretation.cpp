#include "math/term/interpretation.h"

#include <algorithm>
#include <set>

#include "math/term/derivative.h"
#include "math/term/folds.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

Expr formula_at(const Expr& pattern, Expr formula, const Expr& use) {
  for (const size_t place : derived_places(use)) formula = derivative(formula, pattern[place]);
  Substitution arguments;
  for (size_t i = 0; i < use.size(); ++i) arguments[pattern[i]] = use[i];
  return substitute(formula, arguments);
}

Expr interpreted_fold(const Interpretation& meaning, const Expr& e) {
  OpenFold fold = opened(e);
  fold = fold.between(meaning.of(fold.low), meaning.of(fold.high));
  const std::optional<Exprs> indices = fold.indices();
  if (!indices) return sealed(fold.of(meaning.of(fold.term)));
  Interpretation inner = meaning;
  return fold.joined(mapped(*indices, [&](const Expr& index) {
    inner.values[fold.k] = index;
    return inner.of(fold.term);
  }));
}

}  // namespace

bool is_pattern(const Expr& e) {
  const auto is_symbol = [](const Expr& arg) { return arg.is(Kind::symbol); };
  return is_unknown(e) && e.name() == unknown_name(e) && std::ranges::all_of(e.args(), is_symbol) &&
         std::set(e.args().begin(), e.args().end()).size() == e.size();
}

const Substitution::value_type* Interpretation::formula_for(const Expr& use) const {
  const auto found = std::ranges::find_if(formulas, [&use](const auto& row) {
    return row.first.size() == use.size() && row.first.name() == unknown_name(use);
  });
  return found == formulas.end() ? nullptr : &*found;
}

Expr Interpretation::of(const Expr& e) const {
  return rewrite_down(e, [this](const Expr& part) -> std::optional<Expr> {
    if (const auto given = values.find(part); given != values.end()) return given->second;
    if (is_fold(part)) return interpreted_fold(*this, part);
    const std::optional<Expr> written = is_unknown(part) ? part : formulas.empty() ? std::nullopt : as_member(part);
    if (!written || (part.is(Kind::symbol) && written->has_symbols())) return std::nullopt;
    const Exprs args = mapped(written->args(), [this](const Expr& arg) { return of(arg); });
    const Expr use = part.is(Kind::symbol) ? part : call(written->name(), args);
    if (const auto given = values.find(use); given != values.end()) return given->second;
    const auto* row = formula_for(*written);
    return row == nullptr ? use : formula_at(row->first, row->second, Expr::node(Kind::call, args, written->name()));
  });
}

}  // namespace reckon
